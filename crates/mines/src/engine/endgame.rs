//! Perfect play when few layouts remain: the guess that wins in the most of them.

use std::ops::Range;

use parlour_core::Meter;
use rustc_hash::FxHashMap;

use crate::position::stamp;
use crate::shape::{Shape, Spot, set_bits};

/// A layout has a bit for each cell.
pub(super) const MOST_CELLS: usize = 64;
/// Bounds the memory, whatever the budget.
const MOST_REMEMBERED: usize = 1 << 21;

struct Case {
    mines: u64,
    /// Bit planes of the numbers that the safe cells show.
    numbers: [u64; 4],
    key: u64,
}

#[derive(Clone, Copy)]
struct Bound {
    wins: u32,
    is_exact: bool,
}

/// The search ran out of work.
pub(super) struct Unfinished;

#[derive(Default)]
pub(crate) struct Endgame {
    cases: Vec<Case>,
    /// A stack of sets of cases.
    members: Vec<u32>,
    /// A stack of lists of guesses: how many cases each loses at once, and its cell.
    guesses: Vec<(u32, u8)>,
    /// A stack of lists of the sets into which a number splits a set.
    parts: Vec<Part>,
    remembered: FxHashMap<u64, Bound>,
    work_left: u64,
}

#[derive(Clone, Copy)]
struct Part {
    start: u32,
    len: u32,
    key: u64,
    /// No play wins more of its cases.
    most: u32,
}

/// What the cells can tell about a set of cases.
struct Survey {
    /// Cells that can show more than one number. Opening any other is all risk and no gain.
    telling: u64,
    risky: u64,
}

impl Endgame {
    /// Takes the layouts of these cells, whose other neighbours must all be known.
    pub fn set_up(&mut self, shape: Shape, cells: &[Spot], layouts: &[u64], work: u64) {
        let neighbours: Vec<u64> = cells.iter().map(|&spot| shape.neighbour_bits(spot, cells)).collect();
        self.cases.clear();
        self.cases.extend(layouts.iter().enumerate().map(|(index, &mines)| {
            let mut numbers = [0; 4];
            for mine in set_bits(mines) {
                let mut carry = neighbours[mine] & !mines;
                for plane in &mut numbers {
                    (*plane, carry) = (*plane ^ carry, *plane & carry);
                }
            }
            Case { mines, numbers, key: stamp(index, 0) }
        }));
        self.members.clear();
        self.members.extend(0..layouts.len() as u32);
        self.guesses.clear();
        self.parts.clear();
        self.remembered.clear();
        self.work_left = work;
    }

    /// The best cell to open, and how many layouts it wins.
    pub fn solve(&mut self, meter: &mut Meter) -> Result<(usize, u32), Unfinished> {
        let all = 0..self.cases.len();
        let survey = self.survey(all.clone());
        if survey.telling == 0 {
            // Only luck is left, and it wins the one layout that the player bets on.
            let losses = |&cell: &usize| self.cases.iter().filter(|case| case.mines >> cell & 1 == 1).count();
            return Ok((set_bits(survey.risky).min_by_key(losses).unwrap_or(0), 1));
        }
        self.best_guess(all, survey.telling, 0, meter)
    }

    /// How many layouts are won by opening this cell and playing perfectly from there.
    pub fn wins_after(&mut self, cell: usize, meter: &mut Meter) -> Result<u32, Unfinished> {
        self.open(0..self.cases.len(), cell, 0, meter)
    }

    fn survey(&self, set: Range<usize>) -> Survey {
        let (mut risky, mut ones, mut zeros) = (0, [0; 4], [0; 4]);
        for &member in &self.members[set] {
            let case = &self.cases[member as usize];
            risky |= case.mines;
            for plane in 0..4 {
                ones[plane] |= case.numbers[plane];
                zeros[plane] |= !(case.numbers[plane] | case.mines);
            }
        }
        Survey { telling: (0..4).fold(0, |telling, plane| telling | ones[plane] & zeros[plane]), risky }
    }

    /// The wins in a set of cases if they are more than `to_beat`; otherwise a bound on them that is not.
    fn wins(&mut self, part: Part, to_beat: u32, meter: &mut Meter) -> Result<u32, Unfinished> {
        if part.len == 1 {
            return Ok(1);
        }
        if let Some(bound) = self.remembered.get(&part.key).filter(|bound| bound.is_exact || bound.wins <= to_beat) {
            return Ok(bound.wins);
        }
        let set = part.start as usize..(part.start + part.len) as usize;
        let Survey { telling, risky } = self.survey(set.clone());
        let wins = match (telling, telling & !risky) {
            (0, _) => return Ok(1),
            (_, 0) => self.best_guess(set, telling, to_beat, meter)?.1,
            _ if part.len == 2 => return Ok(2),
            (_, free) => self.open(set, free.trailing_zeros() as usize, to_beat, meter)?,
        };
        if self.remembered.len() < MOST_REMEMBERED {
            self.remembered.insert(part.key, Bound { wins, is_exact: wins > to_beat });
        }
        Ok(wins)
    }

    fn best_guess(
        &mut self,
        set: Range<usize>,
        cells: u64,
        to_beat: u32,
        meter: &mut Meter,
    ) -> Result<(usize, u32), Unfinished> {
        let mut losses = [0; MOST_CELLS];
        for &member in &self.members[set.clone()] {
            set_bits(self.cases[member as usize].mines & cells).for_each(|cell| losses[cell % MOST_CELLS] += 1);
        }
        let first = self.guesses.len();
        self.guesses.extend(set_bits(cells).map(|cell| (losses[cell], cell as u8)));
        self.guesses[first..].sort_unstable();
        let mut best = (0, 0);
        for index in first..self.guesses.len() {
            let (losses, cell) = self.guesses[index];
            let (survivors, to_beat) = (set.len() as u32 - losses, to_beat.max(best.1));
            let is_hopeless = survivors <= to_beat;
            let wins = if is_hopeless { survivors } else { self.open(set.clone(), cell.into(), to_beat, meter)? };
            if wins > best.1 {
                best = (cell.into(), wins);
            }
            if is_hopeless {
                break;
            }
        }
        self.guesses.truncate(first);
        Ok(best)
    }

    /// Splits a set by the number that a cell shows, and adds up the wins as [`Self::wins`] gives them.
    fn open(&mut self, set: Range<usize>, cell: usize, to_beat: u32, meter: &mut Meter) -> Result<u32, Unfinished> {
        const MINE: usize = 9;
        let work = set.len() as u64 / 4 + 4;
        self.work_left = self.work_left.checked_sub(work).filter(|_| meter.spend(work)).ok_or(Unfinished)?;
        let shown = |case: &Case| {
            let number = (0..4).map(|plane| (case.numbers[plane] >> cell & 1) << plane).sum::<u64>();
            (number + MINE as u64 * (case.mines >> cell & 1)) as usize % 16
        };
        let (mut sizes, mut keys, mut seen) = ([0u32; 16], [0u64; 16], 0u64);
        for &member in &self.members[set.clone()] {
            let case = &self.cases[member as usize];
            let number = shown(case);
            sizes[number] += 1;
            keys[number] ^= case.key;
            seen |= 1 << number;
        }
        let (first_member, first_part) = (self.members.len(), self.parts.len());
        let (mut places, mut start, mut most) = ([0; 16], first_member as u32, 0);
        for number in set_bits(seen & !(1 << MINE)) {
            let (len, key) = (sizes[number], keys[number]);
            let known = if len > 2 { self.remembered.get(&key) } else { None };
            let part = Part { start, len, key, most: known.map_or(len, |bound| bound.wins) };
            self.parts.push(part);
            (places[number], start, most) = (start, start + len, most + part.most);
        }
        if most > to_beat {
            places[MINE] = start;
            self.members.resize(first_member + set.len(), 0);
            for index in set {
                let member = self.members[index];
                let place = &mut places[shown(&self.cases[member as usize])];
                self.members[*place as usize] = member;
                *place += 1;
            }
            self.parts[first_part..].sort_unstable_by_key(|part| part.len);
            for index in first_part..self.parts.len() {
                let part = self.parts[index];
                let others = most - part.most;
                most = others + self.wins(part, to_beat.saturating_sub(others), meter)?;
                if most <= to_beat {
                    break;
                }
            }
        }
        self.members.truncate(first_member);
        self.parts.truncate(first_part);
        Ok(most)
    }
}
