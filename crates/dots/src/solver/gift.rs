//! The arithmetic of being offered boxes: take them all and move, or hand some back and make the other side move.

use std::ops::{Add, Sub};

use super::Bounds;
use super::pieces::LONG;

/// What a player is offered: boxes, and how many of them must be handed back to keep control, if that can be done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Gift {
    pub boxes: u8,
    pub handout: u8,
}

impl Gift {
    /// A chain of two is opened in the middle, so that it cannot be declined.
    pub fn chain(boxes: u8) -> Self {
        Self { boxes, handout: if boxes >= LONG { 2 } else { 0 } }
    }

    /// The receiver's lead, given the lead of whoever has to move once the boxes are gone.
    pub fn worth<T>(self, rest: T) -> T
    where
        T: Copy + PartialOrd + From<u8> + Add<Output = T> + Sub<Output = T>,
    {
        let (boxes, handout) = (T::from(self.boxes), T::from(self.handout));
        let (by_taking, by_declining) = (boxes + rest, boxes - handout - handout - rest);
        if self.handout > 0 && by_declining > by_taking { by_declining } else { by_taking }
    }

    #[inline]
    pub fn worth_within(self, rest: Bounds) -> Bounds {
        if self.handout == 0 {
            return rest.plus(self.boxes.into());
        }
        let least_at = (-i32::from(self.handout) + (rest.low & 1)).max(rest.low).min(rest.high);
        Bounds { low: self.worth(least_at), high: self.worth(rest.low).max(self.worth(rest.high)) }
    }

    /// The lead to test the rest for, so as to learn whether the gift is worth the target; none once that is known.
    #[inline]
    pub fn question(self, rest: Bounds, target: i32) -> Option<i32> {
        self.worth_within(rest).reaches(target).is_none().then(|| {
            let by_taking = target - i32::from(self.boxes);
            if rest.high >= by_taking { by_taking } else { 1 - by_taking - 2 * i32::from(self.handout) }
        })
    }
}
