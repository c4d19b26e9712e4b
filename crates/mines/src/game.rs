//! Minesweeper as the rest of parlour sees it.

use std::fmt::{self, Write};
use std::str::FromStr;
use std::sync::Arc;

use parlour_core::{
    Budget, Cell, Difficulty, Engine, Error, Fields, Game, Info, Options, Puzzle, Ranking, Result, Seed, Silent,
    Status, text,
};

use crate::formats::{self, Contents};
use crate::generate::layout_for;
use crate::settings::{OPTIONS, size_name};
use crate::{Action, Event, Layout, Mines, Move, Position, Settings, Solver, Start, Tile, coach};

/// The layout that chance lays with the first cell. It prints as a Tatham game ID, which is how records keep it.
#[derive(Clone, Debug)]
pub struct Deal(pub(crate) Arc<Layout>);

impl fmt::Display for Deal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&formats::write_game_id(&self.0, None))
    }
}

impl FromStr for Deal {
    type Err = Error;

    fn from_str(written: &str) -> Result<Self> {
        Ok(Self(Arc::new(formats::read_game_id(written)?.0)))
    }
}

impl Game for Mines {
    const INFO: &'static Info = &Info {
        name: "mines",
        aliases: &["minesweeper"],
        title: "Minesweeper",
        summary: "Open every safe cell, with the numbers as your only clues",
        rules: &[
            "Open every cell that hides no mine. A number counts the mines in the eight cells around it, and a zero \
             opens its neighbours by itself. Open a mine and you lose.",
            "A flag notes a mine and blocks opening; a ? is only a reminder. Opening a number whose flags are all \
             placed opens its other neighbours: a chord.",
            "The first cell is never a mine. On a no-guess board, logic alone is enough from there on.",
        ],
        notation: "open, flag, mark or chord, then a row and a column, as in open 2,3",
        example: ("4x2x2:01../01..", "width, height and mines, then the rows with . for a hidden cell"),
        options: OPTIONS,
        ranking: Ranking::FastestWin,
        lists_moves: false,
        has_puzzles: true,
    };
    const HIDES_BOARD: bool = true;

    type Position = Position;
    type Move = Move;
    type Deal = Deal;
    type Event = Event;
    type Engine = Solver;

    fn deal(options: &Options, _: Seed) -> Result<Self> {
        Self::undealt(Settings::of(options)?)
    }

    fn load(bytes: &[u8], options: &Options) -> Result<Self> {
        match formats::read(bytes)? {
            Contents::Board(layout, first) => Self::on_board(layout, first),
            Contents::Both(layout, position) => Self::resumed(position, Some(layout)),
            Contents::Position(position) if position.opened().is_empty() && position.hits().is_empty() => {
                let settings = Settings::new(position.shape(), position.mines(), Start::of(options))?;
                Ok(Self::new(position, None, Some(settings)))
            }
            Contents::Position(position) => {
                Solver::new(options).survey(&position, &Budget::default())?;
                Self::resumed(position, None)
            }
        }
    }

    fn start_line(&self) -> String {
        match (self.layout(), self.as_board()) {
            (_, Some((layout, first))) => formats::write_game_id(layout, first),
            (Some(layout), None) => format!("{};{}", formats::write_game_id(layout, None), self.position),
            (None, None) if self.position.shape().spots().all(|spot| self.position.at(spot) == Tile::Hidden) => {
                format!("{}x{}", self.position.shape(), self.position.mines())
            }
            (None, None) => self.position.to_string(),
        }
    }

    fn examine(bytes: &[u8], _: &Options) -> Result<(Position, Fields)> {
        let game = match formats::read(bytes)? {
            Contents::Position(position) => return Ok((position, Fields::new())),
            Contents::Board(layout, first) => Self::on_board(layout, first)?,
            Contents::Both(layout, position) => Self::resumed(position, Some(layout))?,
        };
        let fields = game.layout().map(|layout| ("3bv".to_owned(), layout.three_bv().into()));
        Ok((game.position, fields.into_iter().collect()))
    }

    fn dealing_move(&self) -> Option<Move> {
        Some(Action::Open.at(self.settings?.shape.centre())).filter(|&play| self.deals(play))
    }

    fn pack(&self) -> Vec<u8> {
        match self.as_board() {
            Some((layout, first)) => formats::pack(layout, first),
            None => self.start_line().into_bytes(),
        }
    }

    fn unpack(bytes: &[u8], options: &Options) -> Result<Self> {
        if bytes.first().is_some_and(u8::is_ascii_digit) {
            return Self::load(bytes, options);
        }
        let (layout, first) = formats::unpack(bytes)?;
        Self::on_board(layout, first)
    }

    fn position(&self) -> &Position {
        &self.position
    }

    fn status(&self) -> Status {
        self.position.status()
    }

    fn legal_moves(&self) -> Vec<Move> {
        let actions = |cell| match self.position.tile(cell) {
            Tile::Open(_) => [Action::Chord].as_slice(),
            _ => &[Action::Open, Action::Flag, Action::Mark],
        };
        let moves = self.position.shape().cells().flat_map(|cell| actions(cell).iter().map(move |a| a.at(cell)));
        moves.filter(|&play| self.position.check(play).is_ok()).collect()
    }

    fn parse_move(_: &Position, written: &str) -> Result<Move> {
        written.parse()
    }

    fn move_name(_: &Position, played: Move) -> String {
        played.to_string()
    }

    fn roll(&self, played: Move, seed: Seed, _: u64) -> Result<Option<Deal>> {
        if !self.deals(played) {
            return Ok(None);
        }
        let layout = match self.settings {
            Some(settings) => settings.lay_mines(played.cell, seed)?,
            None => layout_for(&self.position, seed)?,
        };
        Ok(Some(Deal(Arc::new(layout))))
    }

    fn play(&mut self, played: Move, deal: Option<&Deal>) -> Result<Event> {
        self.play_observed(played, deal, &mut Silent)
    }

    fn take_back(&mut self, event: &Event) {
        self.reverse(event);
    }

    fn setting(&self) -> String {
        let size = size_name(self.position.shape(), self.position.mines());
        format!("{size}, {}", self.start().map_or("given board", Start::name))
    }

    fn diagram(&self) -> String {
        let shape = self.position.shape();
        let [margin, pitch] = [shape.height(), shape.width()].map(|side| side.ilog10() as usize + 1);
        let mut lines = " ".repeat(margin + 1);
        for col in 1..=shape.width() {
            let _ = write!(lines, " {col:>pitch$}");
        }
        for cell in shape.cells() {
            if cell.col == 0 {
                let _ = write!(lines, "\n{:>margin$}:", cell.row + 1);
            }
            let tile = self.position.tile(cell);
            let missed =
                self.status() == Status::Lost && tile.can_open() && self.layout().is_some_and(|l| l.has_mine(cell));
            let _ = write!(lines, " {:>pitch$}", if missed { 'M' } else { tile.symbol() });
        }
        format!("{lines}\nMines less flags: {}", self.position.unflagged())
    }

    fn narrate(&self, event: &Event) -> String {
        let cell = event.play.cell;
        if let Some(&hit) = self.position.hits().first() {
            return format!("{} is a mine.", self.position.shape().cell(hit));
        }
        match (event.play.action, self.position.tile(cell)) {
            (_, Tile::Flag) => format!("Flagged {cell}."),
            (_, Tile::Mark) => format!("Marked {cell} with a ?."),
            (_, Tile::Open(number)) if event.before.can_open() && event.opened == 1 => {
                format!("{cell} shows {number}.")
            }
            (_, Tile::Open(_)) => format!("Opened {} from {cell}.", text::counted(event.opened, "cell")),
            (action, _) => format!("Took the {} off {cell}.", action.name()),
        }
    }

    fn ending(&self, moves_made: usize) -> String {
        let outcome = match self.autopsy() {
            Some(autopsy) => autopsy.to_string(),
            None if self.status() == Status::Lost => "A mine was opened.".to_owned(),
            None => format!("Cleared in {}.", text::counted(moves_made, "click")),
        };
        match self.effort() {
            Some(effort) => {
                format!(
                    "{outcome} 3BV {} of {}, efficiency {:.0}%.",
                    effort.solved,
                    effort.three_bv,
                    effort.efficiency()
                )
            }
            None => outcome,
        }
    }

    fn puzzle(difficulty: Difficulty, seed: Seed) -> Option<Puzzle<Self>> {
        coach::puzzle(difficulty, seed)
    }

    fn tally(&self) -> Vec<(String, f64)> {
        let safe = self.position.open_count() + self.position.safe_left();
        let three_bv = self.layout().map_or(0, Layout::three_bv);
        vec![("3bv".into(), three_bv as f64), ("cleared".into(), self.position.open_count() as f64 / safe as f64)]
    }
}

impl Mines {
    /// The layout and first cell, if the open cells are just what that cell opens.
    fn as_board(&self) -> Option<(&Layout, Option<Cell>)> {
        let layout = self.layout()?;
        let first = self.position.opened().first().map(|&spot| layout.shape().cell(spot));
        let fresh = Self::on_board(layout.clone(), first).ok()?;
        (fresh.position == self.position).then_some((layout, first))
    }
}
