//! Breadth-first search, from one end or from both.

use parlour_core::{Flow, Observer, Step};

use super::{Ending, Entry, Note, Outcome, Task, report};
use crate::Grid;
use crate::bits::{Bits, Labels};

/// A search that spreads one level at a time. In place of a parent, a square keeps its distance modulo 3: neighbours
/// differ by one at most, so that is enough to find the way back.
pub(crate) struct Wave {
    unseen: Bits,
    /// One more than the distance modulo 3, for the squares that have left the queue.
    phases: Labels<2>,
    /// The front of the queue: its first `width` squares, all at the distance `depth`.
    level: Vec<u32>,
    width: usize,
    depth: u64,
    /// The back of the queue.
    next: Vec<u32>,
    note: Note,
}

impl Wave {
    pub fn new(mut unseen: Bits, sources: impl Iterator<Item = usize>) -> Self {
        let level: Vec<u32> = sources.inspect(|&source| unseen.clear(source)).map(|source| source as u32).collect();
        let phases = Labels::new(unseen.len());
        Self { unseen, phases, width: level.len(), level, depth: 0, next: Vec::new(), note: Note::Plain }
    }

    fn announce(&self, grid: &Grid, observer: &mut impl Observer<Entry>) -> Flow {
        self.level.iter().try_for_each(|&source| {
            report(observer, Step::Visit, grid, source as usize, self.note)?;
            report(observer, Step::Push, grid, source as usize, self.note)
        })
    }

    pub fn is_spent(&self) -> bool {
        self.width == 0
    }

    /// A square's distance modulo 3, once it has left the queue.
    pub fn phase(&self, index: usize) -> Option<u64> {
        u64::from(self.phases.get(index)).checked_sub(1)
    }

    /// Takes one level from the queue and adds the next. It stops at a target, and returns it.
    #[inline]
    pub fn spread<O: Observer<Entry>>(
        &mut self,
        grid: &Grid,
        is_target: impl Fn(usize) -> bool,
        observer: &mut O,
    ) -> Flow<Option<usize>> {
        if self.next.len() < 4 * self.width {
            self.next.resize(4 * self.width, 0);
        }
        let (label, offsets) = (self.label(), grid.offsets());
        let mut added = 0;
        for &square in &self.level[..self.width] {
            let square = square as usize;
            report(observer, Step::Pop, grid, square, self.note)?;
            self.phases.add(square, label);
            if is_target(square) {
                return Ok(Some(square));
            }
            for offset in offsets {
                // Walls are unpredictable, so every neighbour is written, and only a new one is kept.
                let neighbour = square.wrapping_add_signed(offset);
                let is_new = self.unseen.take(neighbour);
                self.next[added] = neighbour as u32;
                added += usize::from(is_new);
                if O::WATCHING && is_new {
                    report(observer, Step::Visit, grid, neighbour, self.note)?;
                    report(observer, Step::Push, grid, neighbour, self.note)?;
                }
            }
        }
        std::mem::swap(&mut self.level, &mut self.next);
        (self.width, self.depth) = (added, self.depth + 1);
        Ok(None)
    }

    fn label(&self) -> u8 {
        (self.depth % 3) as u8 + 1
    }

    /// The steps from a square that has left the queue to the nearest source: each way, and where it leads.
    pub fn way_back(&self, grid: &Grid, mut square: usize) -> impl Iterator<Item = (usize, usize)> + use<'_> {
        const NEARER: [u8; 4] = [u8::MAX, 3, 1, 2];
        let offsets = grid.offsets();
        let mut label = self.phases.get(square);
        std::iter::from_fn(move || {
            label = NEARER[usize::from(label & 3)];
            let is_nearer =
                |way: usize| usize::from(self.phases.get(square.wrapping_add_signed(offsets[way])) == label) << way;
            let way = (is_nearer(0) | is_nearer(1) | is_nearer(2) | is_nearer(3)).trailing_zeros() as usize;
            square = square.wrapping_add_signed(*offsets.get(way)?);
            Some((way, square))
        })
    }

    /// The headings from the nearest source to a square that has left the queue.
    fn way_to(&self, grid: &Grid, square: usize) -> Vec<u8> {
        let mut headings = Vec::with_capacity(self.depth as usize);
        headings.extend(self.way_back(grid, square).map(|(way, _)| way as u8 ^ 1));
        headings.reverse();
        headings
    }
}

/// Searches the given floor, which may be less than the maze has.
pub(super) fn solve(task: &Task, floor: Bits, observer: &mut impl Observer<Entry>) -> Flow<Ending> {
    let mut wave = Wave::new(floor, [task.start].into_iter());
    wave.announce(task.grid, observer)?;
    while !wave.is_spent() {
        if let Some(goal) = wave.spread(task.grid, |square| task.is_goal(square), observer)? {
            return Ok((task.found(wave.way_to(task.grid, goal)), wave.unseen));
        }
    }
    Ok((Outcome::NoExit, wave.unseen))
}

/// Spreads from the start and from the goals in turn, until one wave takes a square that the other has reached.
pub(super) fn solve_from_both_ends(task: &Task, observer: &mut impl Observer<Entry>) -> Flow<Ending> {
    let grid = task.grid;
    let mut forward = Wave::new(grid.floor.clone(), [task.start].into_iter());
    let mut backward = Wave { note: Note::FromGoal, ..Wave::new(grid.floor.clone(), task.goals.iter().copied()) };
    forward.announce(grid, observer)?;
    backward.announce(grid, observer)?;
    let (mut mover, mut other) = (&mut forward, &mut backward);
    let mut meeting = None;
    while meeting.is_none() && !mover.is_spent() {
        meeting = mover.spread(grid, |square| !other.unseen.get(square), observer)?;
        (mover, other) = (other, mover);
    }
    let mut outcome = Outcome::NoExit;
    if let Some(square) = meeting {
        // The square is still in this wave's queue.
        mover.phases.add(square, mover.label());
        let mut headings = forward.way_to(grid, square);
        headings.extend(backward.way_back(grid, square).map(|(way, _)| way as u8));
        outcome = task.found(headings);
    }
    forward.unseen.words_mut().iter_mut().zip(backward.unseen.words()).for_each(|(word, other)| *word &= other);
    Ok((outcome, forward.unseen))
}
