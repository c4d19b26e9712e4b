//! The rules: a board, its score, and what a move does to them.

use parlour_core::{
    Difficulty, Direction, Error, Fields, Game, Info, Kind, OptionSpec, Options, Puzzle, Ranking, Result, Score, Seed,
    Status, refuse, text,
};
use serde_json::json;

use crate::board::{Board, LARGEST_SIZE, Rank, SMALLEST_SIZE, Spawn, WINNING_RANK, face};
use crate::engine::Expectimax;
use crate::slide::Slid;

const USUAL_SIZE: u32 = 4;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Twenty48 {
    board: Board,
    score: u64,
}

/// What a move did. A long game keeps tens of thousands, so it holds only what the board after it cannot tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Event {
    pub direction: Direction,
    pub spawn: Spawn,
    occupied_before: u64,
    merged: u64,
}

impl Event {
    /// The board before this move, given the one after it.
    pub fn board_before(&self, after: &Board) -> Board {
        after.with(after.index(self.spawn.cell()), 0).unslide(self.direction, self.occupied_before, self.merged)
    }

    /// Whether the tile on this cell was made by this move.
    pub fn merged_at(&self, index: usize) -> bool {
        self.merged >> index & 1 == 1
    }

    pub fn points(&self, after: &Board) -> u64 {
        self.made(after).map(face).sum()
    }

    /// Whether this move made the game's first 2048.
    pub fn wins(&self, after: &Board) -> bool {
        after.top_rank() == WINNING_RANK && self.board_before(after).top_rank() < WINNING_RANK
    }

    fn made(&self, after: &Board) -> impl Iterator<Item = Rank> {
        after.ranks().iter().enumerate().filter(|(index, _)| self.merged_at(*index)).map(|(_, rank)| *rank)
    }
}

impl Twenty48 {
    pub fn points(&self) -> u64 {
        self.score
    }

    pub fn has_won(&self) -> bool {
        self.board.top_rank() >= WINNING_RANK
    }
}

impl From<Board> for Twenty48 {
    fn from(board: Board) -> Self {
        Self { board, score: 0 }
    }
}

impl Board {
    /// Slides, or says why that is no move.
    pub(crate) fn legal_slide(&self, direction: Direction) -> Result<Slid> {
        match self.slide(direction) {
            Some(slid) => Ok(slid),
            None if self.is_stuck() => Err(Error::game_over()),
            None => refuse!("nothing moves {direction}: try {}", text::either(self.slides().map(|(other, _)| other))),
        }
    }
}

impl Game for Twenty48 {
    const INFO: &'static Info = &Info {
        name: "2048",
        aliases: &[],
        title: "2048",
        summary: "Slide and merge tiles to make 2048, then keep going",
        rules: &[
            "A move slides every tile as far as it goes. Two equal tiles that meet merge into their sum, which is \
             added to the score. Tiles merge from the wall inwards, and only once in a move.",
            "After each move a new tile appears on an empty cell: a 2, or one time in ten a 4.",
            "Making 2048 wins, and you may keep going. The game ends when nothing can move.",
        ],
        notation: "up, down, left or right",
        example: ("0 2 0 0/0 0 4 0/0 0 0 0/0 0 0 2", "the rows from the top, with 0 for an empty cell"),
        options: &[OptionSpec::new(
            "size",
            Kind::Whole { min: SMALLEST_SIZE as u32, max: LARGEST_SIZE as u32 },
            "Cells along a side of the board",
        )
        .default("4")],
        ranking: Ranking::HighestScore,
        lists_moves: true,
        has_puzzles: true,
    };

    type Position = Board;
    type Move = Direction;
    type Deal = Spawn;
    type Event = Event;
    type Engine = Expectimax;

    fn deal(options: &Options, seed: Seed) -> Result<Self> {
        let size = options.whole("size").unwrap_or(USUAL_SIZE);
        Ok(Board::opening(size as usize, &mut seed.for_start()).into())
    }

    fn load(bytes: &[u8], _: &Options) -> Result<Self> {
        Board::read(bytes).map(Self::from)
    }

    fn pack(&self) -> Vec<u8> {
        self.board.to_bytes()
    }

    fn unpack(bytes: &[u8], _: &Options) -> Result<Self> {
        Board::from_bytes(bytes).map(Self::from)
    }

    fn position(&self) -> &Board {
        &self.board
    }

    fn status(&self) -> Status {
        match () {
            () if self.board.empty_cells().next().is_some() || !self.board.is_stuck() => Status::Playing,
            () if self.has_won() => Status::Won,
            () => Status::Lost,
        }
    }

    fn score(&self) -> Option<Score> {
        Some(Score::Points(self.score))
    }

    fn legal_moves(&self) -> Vec<Direction> {
        self.board.slides().map(|(direction, _)| direction).collect()
    }

    fn parse_move(_: &Board, written: &str) -> Result<Direction> {
        written.parse()
    }

    fn move_name(_: &Board, played: Direction) -> String {
        played.to_string()
    }

    fn roll(&self, played: Direction, seed: Seed, moves_made: u64) -> Result<Option<Spawn>> {
        Ok(self.board.legal_slide(played)?.board.roll(&mut seed.for_move(moves_made)))
    }

    fn play(&mut self, direction: Direction, deal: Option<&Spawn>) -> Result<Event> {
        let Slid { board, points, merged } = self.board.legal_slide(direction)?;
        let Some(&spawn) = deal else { refuse!("the move lacks its new tile") };
        let (cell, size) = (spawn.cell(), board.size());
        if usize::from(spawn.row.max(spawn.col)) >= size {
            refuse!("the new tile at {cell} is off the {size}x{size} board");
        }
        if board.ranks()[board.index(cell)] != 0 {
            refuse!("the new tile at {cell} is not on an empty cell");
        }
        let event = Event { direction, spawn, occupied_before: self.board.occupied(), merged };
        self.board = board.with(board.index(cell), spawn.rank);
        self.score += points;
        Ok(event)
    }

    fn take_back(&mut self, event: &Event) {
        self.score -= event.points(&self.board);
        self.board = event.board_before(&self.board);
    }

    fn setting(&self) -> String {
        format!("{0}x{0}", self.board.size())
    }

    fn diagram(&self) -> String {
        self.board.diagram()
    }

    fn narrate(&self, event: &Event) -> String {
        let made: Vec<u64> = event.made(&self.board).map(face).collect();
        let merges = if made.is_empty() { String::new() } else { format!(" and made {}", text::all_of(made)) };
        let win = if event.wins(&self.board) { " That wins, and you may keep going." } else { "" };
        format!("Slid {}{merges}; a new {} is at {}.{win}", event.direction, face(event.spawn.rank), event.spawn.cell())
    }

    fn ending(&self, moves_made: usize) -> String {
        format!(
            "No move is left. {} in {}, and the largest tile is {}.",
            text::counted(self.score, "point"),
            text::counted(moves_made, "move"),
            face(self.board.top_rank())
        )
    }

    fn state_fields(&self) -> Fields {
        let after = self.board.slides().map(|(direction, slid)| {
            (direction.to_string(), json!({ "board": slid.board.faces(), "points": slid.points }))
        });
        Fields::from_iter([("board".into(), json!(self.board.faces())), ("after".into(), after.collect())])
    }

    fn tally(&self) -> Vec<(String, f64)> {
        let top = self.board.top_rank();
        let least_of_note = if self.board.size() == SMALLEST_SIZE { 7 } else { 9 };
        (least_of_note..=top).map(|rank| (format!("reached_{}", face(rank)), 1.0)).collect()
    }

    fn puzzle(difficulty: Difficulty, seed: Seed) -> Option<Puzzle<Self>> {
        crate::puzzle::generate(difficulty, seed)
    }
}
