//! The rules: a ball steps from square to square until it reaches a goal.

use std::fmt::Write;
use std::sync::{Arc, OnceLock};

use parlour_core::{
    Cell, Direction, Error, Fields, Game, Info, NoDeal, Options, Ranking, Result, Seed, Status, refuse, text,
};

use crate::{Distances, Guidance, Layout, MazeEngine, Plan, Position, options, pack, read};

#[derive(Clone, Debug)]
pub struct Maze {
    position: Position,
    /// The moves so far, from which the screen draws the trail.
    walk: Arc<Vec<Direction>>,
    fog: bool,
    known: Arc<Known>,
}

/// What the screen asks for in every frame, and a large maze takes a while to tell.
#[derive(Debug, Default)]
struct Known {
    fewest_moves: OnceLock<Option<u64>>,
    is_lattice: OnceLock<bool>,
}

/// One move of the ball.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stride {
    pub from: Cell,
    pub to: Cell,
    pub direction: Direction,
}

impl Maze {
    pub fn new(layout: Layout, options: &Options) -> Result<Self> {
        let position = Position::new(Arc::new(layout));
        if position.is_won() {
            refuse!("the start is on the goal, so there is nothing to play");
        }
        Ok(Self { position, walk: Arc::default(), fog: options.flag("fog"), known: Arc::default() })
    }

    pub fn walk(&self) -> &[Direction] {
        &self.walk
    }

    /// Whether the screen hides what the ball has not seen.
    pub fn has_fog(&self) -> bool {
        self.fog
    }

    /// The fewest moves from the start to a goal, if there is a way.
    fn fewest_moves(&self) -> Option<u64> {
        let layout = self.position.layout();
        *self.known.fewest_moves.get_or_init(|| Distances::new(layout.clone()).of(layout.start()))
    }
}

impl Game for Maze {
    const INFO: &'static Info = &Info {
        name: "maze",
        aliases: &[],
        title: "Maze",
        summary: "Walk a maze, or watch the algorithms that carve and solve it",
        rules: &[
            "Bring the ball to the goal in as few moves as you can. A move is one square up, down, left or right, and \
             never through a wall.",
            "The ball leaves a trail: the way back to the start looks different from the dead ends that you have left.",
        ],
        notation: "a direction: up, down, left or right",
        example: ("#####/#S.G#/#####", "the rows, with # for a wall, S for the ball and G for a goal"),
        options: options::OPTIONS,
        ranking: Ranking::FastestWin,
        lists_moves: true,
        has_puzzles: false,
    };

    type Position = Position;
    type Move = Direction;
    type Deal = NoDeal;
    type Event = Stride;
    type Engine = MazeEngine;

    fn deal(options: &Options, seed: Seed) -> Result<Self> {
        Self::new(Plan::from_options(options)?.generate(seed)?, options)
    }

    fn load(bytes: &[u8], options: &Options) -> Result<Self> {
        if let Some(layout) = pack::read_line(bytes) {
            return Self::new(layout?, options);
        }
        Self::new(read::to_play(bytes, &Guidance::from_options(options)?)?, options)
    }

    fn start_line(&self) -> String {
        let layout = self.position.layout();
        pack::line_if_huge(layout).unwrap_or_else(|| Position::new(layout.clone()).to_string())
    }

    fn examine(bytes: &[u8], options: &Options) -> Result<(Position, Fields)> {
        let layout = read::to_examine(bytes, &Guidance::from_options(options)?)?;
        Ok((Position::new(Arc::new(layout)), Fields::new()))
    }

    fn pack(&self) -> Vec<u8> {
        pack::pack(self.position.layout())
    }

    fn unpack(bytes: &[u8], options: &Options) -> Result<Self> {
        Self::new(pack::unpack(bytes)?, options)
    }

    fn position(&self) -> &Position {
        &self.position
    }

    fn status(&self) -> Status {
        if self.position.is_won() { Status::Won } else { Status::Playing }
    }

    fn legal_moves(&self) -> Vec<Direction> {
        let is_open = |&direction: &Direction| self.position.grid().step(self.position.ball, direction).is_some();
        Direction::ALL.into_iter().filter(|_| !self.position.is_won()).filter(is_open).collect()
    }

    fn parse_move(_: &Position, written: &str) -> Result<Direction> {
        written.parse()
    }

    fn move_name(_: &Position, played: Direction) -> String {
        played.to_string()
    }

    fn play(&mut self, direction: Direction, _: Option<&NoDeal>) -> Result<Stride> {
        if self.position.is_won() {
            return Err(Error::game_over());
        }
        let from = self.position.ball;
        let Some(to) = self.position.grid().step(from, direction) else {
            match self.legal_moves() {
                open if open.is_empty() => refuse!("the ball at {from} is walled in"),
                open => refuse!("a wall blocks the way {direction} from {from}: go {}", text::either(open)),
            }
        };
        self.position.ball = to;
        Arc::make_mut(&mut self.walk).push(direction);
        Ok(Stride { from, to, direction })
    }

    fn take_back(&mut self, stride: &Stride) {
        self.position.ball = stride.from;
        Arc::make_mut(&mut self.walk).pop();
    }

    fn setting(&self) -> String {
        let grid = self.position.grid();
        let fog = if self.fog { ", fog" } else { "" };
        if *self.known.is_lattice.get_or_init(|| grid.is_lattice()) {
            format!("{}x{}{fog}", grid.cols() / 2, grid.rows() / 2)
        } else {
            format!("{}x{} squares{fog}", grid.cols(), grid.rows())
        }
    }

    /// Of a large maze, the part around the ball.
    fn diagram(&self) -> String {
        let window = |middle: u32, most: u32, size: u32| {
            let first = middle.saturating_sub(most / 2).min(size.saturating_sub(most));
            first..size.min(first + most)
        };
        let (grid, ball) = (self.position.grid(), self.position.ball);
        let (rows, cols) = (window(ball.row, 41, grid.rows()), window(ball.col, 71, grid.cols()));
        let margin = rows.end.to_string().len();
        let units: String = cols.clone().filter_map(|col| char::from_digit((col + 1) % 10, 10)).collect();
        let mut diagram = format!("Columns {} to {}\n{:margin$} {units}", cols.start + 1, cols.end, "");
        let mut bytes = Vec::new();
        for row in rows {
            self.position.layout().write_row(row, ball, &mut bytes);
            let squares = String::from_utf8_lossy(&bytes[cols.start as usize..cols.end as usize]);
            let _ = write!(diagram, "\n{:margin$} {squares}", row + 1);
        }
        diagram
    }

    fn narrate(&self, stride: &Stride) -> String {
        let moved = format!("The ball went {} to {}", stride.direction, stride.to);
        match self.legal_moves() {
            open if open.is_empty() => format!("{moved}, the goal."),
            open if open.len() == 1 => format!("{moved}, a dead end."),
            open => format!("{moved}; it can go {}.", text::either(open)),
        }
    }

    fn ending(&self, moves_made: usize) -> String {
        let moves = text::counted(moves_made, "move");
        match self.fewest_moves() {
            Some(fewest) if fewest >= moves_made as u64 => format!("Out in {moves}, the fewest possible."),
            Some(fewest) => format!("Out in {moves}; the shortest way takes {}.", text::grouped(fewest)),
            None => "This maze has no exit.".into(),
        }
    }
}
