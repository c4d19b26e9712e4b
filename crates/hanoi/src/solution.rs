//! A solution of any length in a few legs, and the walk through it from any move.

use parlour_core::{Flow, Observer, Step, Stopped};

use crate::{Disc, Leg, Position, Shift};

#[derive(Clone, Debug)]
pub struct Solution {
    start: Position,
    legs: Vec<Leg>,
    length: u128,
    is_shortest: bool,
}

impl Solution {
    pub(crate) fn new(start: Position, legs: Vec<Leg>) -> Self {
        Self { start, length: legs.iter().map(Leg::length).sum(), legs, is_shortest: false }
    }

    pub(crate) fn of_shifts(start: Position, shifts: impl IntoIterator<Item = Shift>) -> Self {
        Self::new(start, shifts.into_iter().map(Leg::Shift).collect())
    }

    pub(crate) fn proved(self) -> Self {
        Self { is_shortest: true, ..self }
    }

    /// The same moves from a start that differs only in discs that they leave alone.
    pub(crate) fn starting_from(self, start: Position) -> Self {
        Self { start, ..self }
    }

    /// A classic solution from its end to its start.
    pub(crate) fn reversed(self) -> Self {
        Self { start: self.end(), legs: self.legs.into_iter().rev().map(Leg::reversed).collect(), ..self }
    }

    pub fn start(&self) -> &Position {
        &self.start
    }

    pub fn end(&self) -> Position {
        self.legs.iter().fold(self.start, |position, leg| leg.applied_to(position))
    }

    pub fn legs(&self) -> &[Leg] {
        &self.legs
    }

    pub fn length(&self) -> u128 {
        self.length
    }

    /// Whether it is proved that no solution is shorter.
    pub fn is_shortest(&self) -> bool {
        self.is_shortest
    }

    /// Runs the recursion from the move after the first `skip`. A transfer is reported as a call and a return, and a
    /// move as a visit; the calls that are open at that move are reported first.
    pub fn walk(&self, skip: u128, observer: &mut impl Observer<Leg>) -> Flow {
        self.stride(skip, 0, observer)
    }

    /// Like [`Self::walk`], but a transfer of at most `grain` moves is one visit.
    pub(crate) fn stride(&self, mut skip: u128, grain: u128, observer: &mut impl Observer<Leg>) -> Flow {
        self.legs.iter().try_for_each(|&leg| leg.walk(&mut skip, grain, observer))
    }

    /// The move after the first `skip`.
    pub fn shift(&self, skip: u128) -> Option<Shift> {
        let mut found = None;
        let _stopped = self.walk(skip, &mut |step| {
            let Step::Visit(Leg::Shift(shift)) = step else { return Ok(()) };
            found = Some(shift);
            Err(Stopped)
        });
        found
    }

    /// The first move of a disc, and the position in which it is made.
    pub fn first_move_of(&self, disc: Disc) -> Option<(Position, Shift)> {
        first_move_of(disc, self.start, self.legs.iter().copied())
    }
}

impl Leg {
    fn walk(self, skip: &mut u128, grain: u128, observer: &mut impl Observer<Self>) -> Flow {
        if *skip > 0 && *skip >= self.length() {
            *skip -= self.length();
            return Ok(());
        }
        match self {
            Self::Transfer(transfer) if *skip > 0 || transfer.length() > grain => {
                observer.see(Step::Call(self))?;
                transfer.parts().try_for_each(|part| part.walk(skip, grain, observer))?;
                observer.see(Step::Return(self))
            }
            _ => observer.see(Step::Visit(self)),
        }
    }

    /// Visits every move, for a leg that is known to be short.
    pub(crate) fn for_each_shift(self, mut visit: impl FnMut(Shift)) {
        let _never_stopped = self.walk(&mut 0, 0, &mut |step| {
            if let Step::Visit(Self::Shift(shift)) = step {
                visit(shift);
            }
            Ok(())
        });
    }
}

fn first_move_of(disc: Disc, mut position: Position, legs: impl Iterator<Item = Leg>) -> Option<(Position, Shift)> {
    for leg in legs {
        match leg {
            Leg::Shift(shift) if shift.disc == disc => return Some((position, shift)),
            Leg::Transfer(transfer) if transfer.discs().contains(&disc) => {
                return first_move_of(disc, position, transfer.parts());
            }
            _ => position = leg.applied_to(position),
        }
    }
    None
}
