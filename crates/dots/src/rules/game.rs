//! A game in progress: the position, whose turn it is, and who drew and owns what.

use parlour_core::{
    Cell, Difficulty, Error, Fields, Game, Info, NoDeal, Options, Puzzle, Result, Score, Seed, Status, refuse, text,
};

use super::{Edge, Level, Position, Size, diagram, setup};
use crate::DotsEngine;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dots {
    position: Position,
    side: usize,
    /// The moves made since the start.
    history: Vec<Event>,
    players: [Option<Level>; 2],
    symbols: [char; 2],
}

/// An edge, who drew it, and the boxes that it closed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Event {
    pub edge: Edge,
    pub side: usize,
    closed: [Option<Cell>; 2],
}

impl Event {
    pub fn closed(&self) -> impl Iterator<Item = Cell> + use<> {
        self.closed.into_iter().flatten()
    }
}

impl Dots {
    /// A game in which the first side moves, and boxes already closed belong to nobody.
    pub fn new(position: Position, options: &Options) -> Result<Self> {
        let (players, symbols) = (setup::players(options), setup::symbols(options)?);
        Ok(Self { position, side: 0, history: Vec::new(), players, symbols })
    }

    pub fn size(&self) -> Size {
        self.position.size()
    }

    /// The moves made since the start, in order.
    pub fn history(&self) -> &[Event] {
        &self.history
    }

    /// Who owns each box, in the order of [`Size::boxes`].
    pub fn owners(&self) -> Vec<Option<usize>> {
        let mut owners = vec![None; self.size().boxes().count()];
        for event in &self.history {
            event.closed().for_each(|cell| owners[self.size().index(cell)] = Some(event.side));
        }
        owners
    }

    pub fn scores(&self) -> [u64; 2] {
        [0, 1].map(|side| self.history.iter().filter(|event| event.side == side).flat_map(Event::closed).count() as u64)
    }

    pub fn symbol(&self, side: usize) -> char {
        self.symbols[side]
    }

    /// `human`, or the computer's level.
    pub fn player(&self, side: usize) -> &'static str {
        setup::player_name(self.players[side])
    }
}

impl Game for Dots {
    const INFO: &'static Info = &setup::INFO;

    type Position = Position;
    type Move = Edge;
    type Deal = NoDeal;
    type Event = Event;
    type Engine = DotsEngine;

    fn deal(options: &Options, _: Seed) -> Result<Self> {
        Self::new(Position::empty(setup::size(options)?), options)
    }

    fn load(bytes: &[u8], options: &Options) -> Result<Self> {
        Self::new(Position::read(bytes)?, options)
    }

    fn pack(&self) -> Vec<u8> {
        self.position.pack()
    }

    fn unpack(bytes: &[u8], options: &Options) -> Result<Self> {
        Self::new(Position::unpack(bytes)?, options)
    }

    fn position(&self) -> &Position {
        &self.position
    }

    fn status(&self) -> Status {
        if self.position.edges_left() > 0 {
            return Status::Playing;
        }
        match self.scores() {
            [first, second] if first > second => Status::Won,
            [first, second] if first < second => Status::Lost,
            _ => Status::Drawn,
        }
    }

    fn score(&self) -> Option<Score> {
        Some(Score::Sides(self.scores()))
    }

    fn side(&self) -> usize {
        self.side
    }

    fn is_computer(&self, side: usize) -> bool {
        self.players[side].is_some()
    }

    fn legal_moves(&self) -> Vec<Edge> {
        self.position.open_edges().collect()
    }

    fn parse_move(position: &Position, written: &str) -> Result<Edge> {
        position.size().parse_edge(written)
    }

    fn move_name(position: &Position, played: Edge) -> String {
        position.size().edge_name(played)
    }

    fn play(&mut self, edge: Edge, _: Option<&NoDeal>) -> Result<Event> {
        self.position.check_move(edge)?;
        let closed = {
            let mut closed = self.position.closed_by(edge);
            [closed.next(), closed.next()]
        };
        let event = Event { edge, side: self.side, closed };
        self.position = self.position.with(edge);
        self.side ^= usize::from(closed[0].is_none());
        self.history.push(event);
        Ok(event)
    }

    fn take_back(&mut self, event: &Event) {
        self.position = self.position.without(event.edge);
        self.side = event.side;
        self.history.pop();
    }

    fn setting(&self) -> String {
        format!("{}, {} v {}", self.size(), self.player(0), self.player(1))
    }

    fn diagram(&self) -> String {
        diagram::draw(self)
    }

    fn narrate(&self, event: &Event) -> String {
        let drew = format!("{} drew {}", self.symbol(event.side), self.size().edge_name(event.edge));
        match event.closed().count() {
            0 => format!("{drew}."),
            boxes => format!("{drew} and took {}.", text::counted(boxes, "box")),
        }
    }

    fn ending(&self, _: usize) -> String {
        let scores = self.scores();
        if scores[0] == scores[1] {
            return format!("A draw, with {} each.", text::counted(scores[0], "box"));
        }
        let winner = usize::from(scores[1] > scores[0]);
        let boxes = text::counted(scores[winner], "box");
        format!("{} ({}) wins by {boxes} to {}.", self.symbol(winner), self.player(winner), scores[1 - winner])
    }

    fn state_fields(&self) -> Fields {
        Fields::from_iter([("turn".to_owned(), (self.side + 1).into())])
    }

    fn puzzle(difficulty: Difficulty, seed: Seed) -> Option<Puzzle<Self>> {
        crate::engine::puzzle(difficulty, seed).ok()
    }
}

impl Position {
    /// Says why an edge cannot be drawn.
    pub(crate) fn check_move(&self, edge: Edge) -> Result<()> {
        if self.edges_left() == 0 {
            return Err(Error::game_over());
        }
        if edge.index() >= self.size().edge_count() {
            refuse!("that edge is not on a {} board", self.size());
        }
        if self.is_drawn(edge) {
            refuse!("the edge {} is already drawn", self.size().edge_name(edge));
        }
        Ok(())
    }
}
