//! Hanoi as one of parlour's games.

use std::cmp::Ordering;
use std::sync::{Arc, OnceLock};

use parlour_core::{
    Budget, Error, Game, Info, Kind, Limit, NoDeal, OptionSpec, Options, Ranking, Result, Seed, Status, text,
};

use crate::{HanoiEngine, MOST_DISCS, MOST_PEGS, Move, Peg, Position, Shift, Solver, Variant, notation};

/// The screen waits for the ending, so a search for its par gets a few milliseconds.
const ENDING_WORK: u64 = 50_000;

const OPTIONS: &[OptionSpec] = &[
    OptionSpec::new("discs", Kind::Whole { min: 1, max: MOST_DISCS as u32 }, "Discs in the tower")
        .short('n')
        .default("5"),
    OptionSpec::new("pegs", Kind::Whole { min: 3, max: MOST_PEGS as u32 }, "Pegs to move them between").default("3"),
    OptionSpec::new("variant", Kind::Choice(Variant::NAMES), "Which pegs a disc may move between").default("classic"),
    OptionSpec::new("scramble", Kind::Flag, "Start with the discs spread at random"),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hanoi {
    start: Position,
    position: Position,
    /// Shared by every copy of the game, since finding it may take a search.
    par: Arc<OnceLock<Par>>,
}

/// The fewest moves that are known to win from the start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Par {
    pub moves: u128,
    pub is_proved: bool,
}

impl Hanoi {
    pub fn new(start: Position) -> Self {
        Self { start, position: start, par: Arc::default() }
    }

    pub fn start(&self) -> &Position {
        &self.start
    }

    /// Works out the par, and keeps it unless a greater budget might do better.
    pub fn par(&self, budget: &Budget) -> Par {
        self.par.get().copied().unwrap_or_else(|| {
            let solution = Solver::default().nearest_win(&self.start, budget);
            let par = Par { moves: solution.length(), is_proved: solution.is_shortest() };
            let is_final = par.is_proved || budget.limit == Limit::Usual && !budget.cancel.is_cancelled();
            if is_final { *self.par.get_or_init(|| par) } else { par }
        })
    }

    /// What wins, as a sentence.
    pub fn task(&self) -> String {
        let pegs = self.position.winning_pegs();
        match pegs.count() {
            1 | 2 => format!("Move the whole tower to peg {}.", text::either(pegs.iter().map(|peg| peg + 1))),
            _ => "Move the whole tower to any peg but the first.".into(),
        }
    }
}

fn variant(options: &Options) -> Variant {
    Variant::ALL[options.choice("variant").unwrap_or(0)]
}

impl Game for Hanoi {
    const INFO: &'static Info = &Info {
        name: "hanoi",
        aliases: &[],
        title: "Towers of Hanoi",
        summary: "Move a tower of discs, never a larger onto a smaller",
        rules: &[
            "Move one top disc at a time, and never onto a smaller disc. You win when the whole tower stands on any \
             peg but the first. Try to do it in the fewest moves.",
            "In the cyclic variant a disc moves only to the next peg, and from the last to the first. In the adjacent \
             variant it moves only to a neighbouring peg. Both end on the last peg.",
        ],
        notation: "the peg to take from and the peg to put on, as in 1-3",
        example: ("3:1121", "the number of pegs, then the peg of each disc from the smallest"),
        options: OPTIONS,
        ranking: Ranking::ShortestWin,
        lists_moves: true,
        has_puzzles: false,
    };

    type Position = Position;
    type Move = Move;
    type Deal = NoDeal;
    type Event = Shift;
    type Engine = HanoiEngine;

    fn deal(options: &Options, seed: Seed) -> Result<Self> {
        let count = |name| options.whole(name).unwrap_or(0) as usize;
        let (pegs, mut places) = (count("pegs"), vec![0; count("discs")]);
        // The largest disc stays on the first peg, so that every disc has its part in the solution.
        if let (true, Some((_, smaller @ [_, ..]))) = (options.flag("scramble"), places.split_last_mut()) {
            let mut rng = seed.for_start();
            while pegs > 1 && smaller.iter().all(|&peg| peg == 0) {
                smaller.fill_with(|| rng.below(pegs) as Peg);
            }
        }
        Position::new(pegs, variant(options), &places).map(Self::new)
    }

    fn load(bytes: &[u8], options: &Options) -> Result<Self> {
        Position::read(bytes, variant(options)).map(Self::new)
    }

    fn pack(&self) -> Vec<u8> {
        self.position.pack()
    }

    fn unpack(bytes: &[u8], _: &Options) -> Result<Self> {
        Position::unpack(bytes).map(Self::new)
    }

    fn position(&self) -> &Position {
        &self.position
    }

    fn status(&self) -> Status {
        if self.position.is_won() { Status::Won } else { Status::Playing }
    }

    fn legal_moves(&self) -> Vec<Move> {
        if self.position.is_won() { Vec::new() } else { self.position.shifts().map(|shift| shift.play).collect() }
    }

    fn parse_move(position: &Position, written: &str) -> Result<Move> {
        notation::read_move(written, position.pegs())
    }

    fn move_name(_: &Position, played: Move) -> String {
        played.to_string()
    }

    fn play(&mut self, played: Move, _: Option<&NoDeal>) -> Result<Shift> {
        if self.position.is_won() {
            return Err(Error::game_over());
        }
        let shift = self.position.check(played)?;
        self.position = self.position.after(shift);
        Ok(shift)
    }

    fn take_back(&mut self, shift: &Shift) {
        self.position = self.position.after(shift.reversed());
    }

    fn setting(&self) -> String {
        let start = &self.start;
        let parts = [
            Some(text::counted(start.discs(), "disc")),
            (start.pegs() > 3).then(|| text::counted(start.pegs(), "peg")),
            (start.variant() != Variant::Classic).then(|| start.variant().name().into()),
            (!start.is_standard_start()).then(|| "scrambled".into()),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }

    fn diagram(&self) -> String {
        let line = |peg: Peg| {
            let discs: Vec<_> = self.position.stack(peg).map(|disc| (disc + 1).to_string()).collect();
            format!("Peg {}: {}", peg + 1, if discs.is_empty() { "empty".into() } else { discs.join(" ") })
        };
        (0..self.position.pegs()).map(line).collect::<Vec<_>>().join("\n")
    }

    fn narrate(&self, shift: &Shift) -> String {
        format!("Moved {shift}.")
    }

    fn ending(&self, moves_made: usize) -> String {
        let solved = format!("Solved in {}", text::counted(moves_made, "move"));
        let par = self.par(&Budget::new(Limit::Work(ENDING_WORK)));
        let fewest = text::grouped(par.moves);
        match ((moves_made as u128).cmp(&par.moves), par.is_proved) {
            (Ordering::Less, _) => format!("{solved}."),
            (Ordering::Equal, true) => format!("{solved}, the fewest possible."),
            (Ordering::Equal, false) => format!("{solved}, as few as the engine found."),
            (Ordering::Greater, true) => format!("{solved}. The fewest possible is {fewest}."),
            (Ordering::Greater, false) => format!("{solved}. It can be done in {fewest}."),
        }
    }
}
