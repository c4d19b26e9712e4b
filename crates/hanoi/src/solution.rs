//! A solution of any length in a few legs, and the walk through it from any move.

use parlour_core::{Flow, Observer, Step, Stopped};

use crate::{Leg, Position, Shift};

#[derive(Clone, Debug)]
pub struct Solution {
    start: Position,
    legs: Vec<Leg>,
    length: u128,
    is_shortest: bool,
}

impl Solution {
    pub(crate) fn new(start: Position, legs: Vec<Leg>, is_shortest: bool) -> Self {
        Self { start, length: legs.iter().map(Leg::length).sum(), legs, is_shortest }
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
    pub fn walk(&self, mut skip: u128, observer: &mut impl Observer<Leg>) -> Flow {
        self.legs.iter().try_for_each(|&leg| walk(leg, &mut skip, observer))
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

    /// Every move, for a solution that is known to be short.
    pub(crate) fn shifts(&self) -> Vec<Shift> {
        let mut shifts = Vec::new();
        let _never_stopped = self.walk(0, &mut |step| {
            if let Step::Visit(Leg::Shift(shift)) = step {
                shifts.push(shift);
            }
            Ok(())
        });
        shifts
    }
}

fn walk(leg: Leg, skip: &mut u128, observer: &mut impl Observer<Leg>) -> Flow {
    if *skip > 0 && *skip >= leg.length() {
        *skip -= leg.length();
        return Ok(());
    }
    let Leg::Transfer(transfer) = leg else { return observer.see(Step::Visit(leg)) };
    observer.see(Step::Call(leg))?;
    transfer.parts().try_for_each(|part| walk(part, skip, observer))?;
    observer.see(Step::Return(leg))
}
