//! What is proved of a lead.

use std::fmt;
use std::ops::Neg;

/// The least and the most that a lead can be. Both are odd or both even, as the number of boxes in play is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bounds {
    pub low: i32,
    pub high: i32,
}

impl Bounds {
    pub(crate) fn unknown(boxes: u8) -> Self {
        Self { low: -i32::from(boxes), high: boxes.into() }
    }

    pub fn exact(self) -> Option<i32> {
        (self.low == self.high).then_some(self.low)
    }

    /// Whether the lead is at least the target, if these bounds tell.
    pub(crate) fn reaches(self, target: i32) -> Option<bool> {
        (self.low >= target || self.high < target).then_some(self.low >= target)
    }

    /// The target nearest to a guess that these bounds leave open.
    pub(crate) fn target_near(self, guess: i32) -> Option<i32> {
        (self.low < self.high).then(|| guess.clamp(self.low + 1, self.high))
    }

    pub(crate) fn and(self, other: Self) -> Self {
        Self { low: self.low.max(other.low), high: self.high.min(other.high) }
    }

    /// The bounds of the better of two moves.
    pub(crate) fn or(self, other: Self) -> Self {
        Self { low: self.low.max(other.low), high: self.high.max(other.high) }
    }

    pub(crate) fn plus(self, boxes: i32) -> Self {
        Self { low: self.low + boxes, high: self.high + boxes }
    }
}

impl Neg for Bounds {
    type Output = Self;

    fn neg(self) -> Self {
        Self { low: -self.high, high: -self.low }
    }
}

impl fmt::Display for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.exact() {
            Some(0) => write!(f, "0"),
            Some(lead) => write!(f, "{lead:+}"),
            None => write!(f, "between {:+} and {:+}", self.low, self.high),
        }
    }
}
