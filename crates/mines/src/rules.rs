//! A game of Minesweeper, and what each move does to it.

use std::sync::{Arc, OnceLock};

use parlour_core::{Cell, Error, Observer, Result, Silent, refuse, text};

use crate::shape::Spot;
use crate::{Action, Autopsy, Deal, Layout, Move, Position, Settings, Start, Tile};

#[derive(Clone, Debug)]
pub struct Mines {
    pub(crate) position: Position,
    /// None until the first cell is opened.
    pub(crate) layout: Option<Arc<Layout>>,
    /// None where the board or the position was given.
    pub(crate) settings: Option<Settings>,
    pub(crate) clicks: usize,
    /// How many cells the last move opened, if that move lost the game.
    pub(crate) last_opened: usize,
    /// Screens ask for these in every frame, and each takes a pass over the board.
    effort: OnceLock<Effort>,
    pub(crate) autopsy: OnceLock<Option<Autopsy>>,
}

/// What a move did.
#[derive(Clone, Debug)]
pub struct Event {
    pub play: Move,
    /// How many safe cells it opened; [`Position::last_opened`] names them.
    pub opened: usize,
    /// What the cell showed before.
    pub before: Tile,
    marks: Vec<Spot>,
    dealt: bool,
}

/// The figures that players compare.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effort {
    pub three_bv: usize,
    /// How much of the 3BV is done.
    pub solved: usize,
    pub clicks: usize,
}

impl Effort {
    /// The 3BV done for each click, in percent; chording can take it past 100.
    pub fn efficiency(self) -> f64 {
        100.0 * self.solved as f64 / self.clicks.max(1) as f64
    }
}

impl Mines {
    pub(crate) fn new(position: Position, layout: Option<Layout>, settings: Option<Settings>) -> Self {
        let (effort, autopsy) = Default::default();
        Self { position, layout: layout.map(Arc::new), settings, clicks: 0, last_opened: 0, effort, autopsy }
    }

    /// A game whose mines are laid when the first cell is opened.
    pub fn undealt(settings: Settings) -> Result<Self> {
        let position = Position::hidden(settings.shape, settings.mines)?;
        Ok(Self::new(position, None, Some(settings)))
    }

    /// A game on a given board, with its first cell open if it names one.
    pub fn on_board(layout: Layout, first: Option<Cell>) -> Result<Self> {
        let mut position = Position::hidden(layout.shape(), layout.mines())?;
        if let Some(first) = first {
            if layout.has_mine(layout.shape().check(first)?) {
                refuse!("the first cell, {first}, is a mine");
            }
            let _ = position.flood(layout.shape().spot(first), &layout, &mut Vec::new(), &mut Silent);
        }
        Ok(Self::new(position, Some(layout), None))
    }

    /// A game that starts in the middle. Without a layout, one that fits is dealt with the next cell.
    pub(crate) fn resumed(position: Position, layout: Option<Layout>) -> Result<Self> {
        layout.iter().try_for_each(|layout| check_fit(layout, &position))?;
        Ok(Self::new(position, layout, None))
    }

    /// Where the mines are, once they are dealt.
    pub fn layout(&self) -> Option<&Layout> {
        self.layout.as_deref()
    }

    /// None where the board was given and not dealt.
    pub fn start(&self) -> Option<Start> {
        self.settings.map(|settings| settings.start)
    }

    pub fn effort(&self) -> Option<Effort> {
        let layout = self.layout()?;
        Some(*self.effort.get_or_init(|| {
            let solved = layout.clicks_among(|spot| !self.position.at(spot).is_covered());
            Effort { three_bv: layout.three_bv(), solved, clicks: self.clicks }
        }))
    }

    /// Whether this move is the one that lays the mines.
    pub(crate) fn deals(&self, play: Move) -> bool {
        self.layout.is_none()
            && matches!(play.action, Action::Open | Action::Chord)
            && self.position.check(play).is_ok()
    }

    /// Plays a move, and shows the observer each call of the flood fill. If the observer stops it, the flood is left
    /// half done, and the game is good only for taking the move back.
    pub fn play_observed(
        &mut self,
        play: Move,
        deal: Option<&Deal>,
        observer: &mut impl Observer<Cell>,
    ) -> Result<Event> {
        self.position.check(play)?;
        match (self.deals(play), deal) {
            (true, Some(Deal(layout))) => {
                self.check_deal(layout, play.cell)?;
                self.layout = Some(Arc::clone(layout));
            }
            (true, None) => refuse!("the first cell needs a layout of mines to be dealt with it"),
            (false, Some(_)) => refuse!("mines are dealt only with the first cell"),
            (false, None) => {}
        }
        let spot = self.position.shape().spot(play.cell);
        let before = self.position.at(spot);
        let open_before = self.position.open_count();
        let mut marks = Vec::new();
        let toggled = |tile| if before == tile { Tile::Hidden } else { tile };
        match (play.action, &self.layout) {
            (Action::Flag, _) => self.position.put(spot, toggled(Tile::Flag)),
            (Action::Mark, _) => self.position.put(spot, toggled(Tile::Mark)),
            (_, Some(layout)) => {
                let around = self.position.shape().around(spot);
                for &target in if before.can_open() { std::slice::from_ref(&spot) } else { &around } {
                    if self.position.at(target).can_open() {
                        let _ = self.position.flood(target, layout, &mut marks, observer);
                    }
                }
            }
            (_, None) => unreachable!("a move that opens cells has dealt the mines"),
        }
        self.clicks += 1;
        (self.effort, self.autopsy) = Default::default();
        self.last_opened = self.position.open_count() - open_before;
        Ok(Event { play, opened: self.last_opened, before, marks, dealt: deal.is_some() })
    }

    fn check_deal(&self, layout: &Layout, first: Cell) -> Result<()> {
        check_fit(layout, &self.position)?;
        let spot = layout.shape().spot(first);
        match self.start() {
            Some(_) if layout.is_mine(spot) => refuse!("the layout has a mine on the first cell, {first}"),
            Some(Start::Opening | Start::NoGuess) if layout.number(spot) > 0 => {
                refuse!("the layout has a mine beside the first cell, {first}, which must be a zero")
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn reverse(&mut self, event: &Event) {
        self.clicks -= 1;
        (self.effort, self.autopsy) = Default::default();
        if let Action::Flag | Action::Mark = event.play.action {
            return self.position.put(self.position.shape().spot(event.play.cell), event.before);
        }
        self.position.cover_again(event.opened);
        for &spot in &event.marks {
            self.position.put(spot, Tile::Mark);
        }
        if event.dealt {
            self.layout = None;
        }
    }
}

fn check_fit(layout: &Layout, position: &Position) -> Result<()> {
    let (shape, mines) = (position.shape(), position.mines());
    if (layout.shape(), layout.mines()) != (shape, mines) {
        refuse!("the layout is {}x{}, but the board is {shape}x{mines}", layout.shape(), layout.mines());
    }
    let fits = |spot: Spot| match position.at(spot) {
        Tile::Open(number) => !layout.is_mine(spot) && layout.number(spot) == number,
        _ => layout.is_mine(spot),
    };
    match position.opened().iter().chain(position.hits()).find(|&&spot| !fits(spot)) {
        Some(&spot) => refuse!("the layout does not fit the open cell at {}", shape.cell(spot)),
        None => Ok(()),
    }
}

impl Position {
    /// Says why a move is illegal, if it is.
    pub fn check(&self, Move { action, cell }: Move) -> Result<()> {
        if self.status().is_over() {
            return Err(Error::game_over());
        }
        match (action, self.tile(self.shape().check(cell)?)) {
            (Action::Open | Action::Chord, Tile::Open(number)) => {
                let around = self.shape().neighbours(cell).map(|neighbour| self.tile(neighbour));
                let flags = around.clone().filter(|&tile| tile == Tile::Flag).count();
                if !around.clone().any(Tile::can_open) {
                    refuse!("{cell} is already open, with nothing left to open around it");
                }
                if flags != usize::from(number) {
                    let flags = text::counted(flags, "flag");
                    refuse!("the {number} at {cell} has {flags} around it, and a chord needs exactly {number}");
                }
                Ok(())
            }
            (_, Tile::Open(_)) => refuse!("{cell} is open, so it takes no {}", action.name()),
            (Action::Chord, _) => refuse!("{cell} is hidden, and only a number can be chorded"),
            (Action::Open, Tile::Flag) => refuse!("{cell} has a flag: take it off to open the cell"),
            _ => Ok(()),
        }
    }

    /// The cells that a legal move opens before any flood.
    pub fn targets(&self, play: Move) -> Vec<Cell> {
        match play.action {
            Action::Flag | Action::Mark => Vec::new(),
            _ if self.tile(play.cell).can_open() => vec![play.cell],
            _ => self.shape().neighbours(play.cell).filter(|&cell| self.tile(cell).can_open()).collect(),
        }
    }
}
