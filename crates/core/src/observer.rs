//! How an algorithm shows its work. It is written once and reports steps; `solve` ignores them, `--trace` prints them
//! and `watch` draws them.

use std::fmt;

/// One thing that an algorithm did to an item: a cell, a call's arguments, a constraint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step<T> {
    /// The item joins the stack, queue or heap.
    Push(T),
    /// The item leaves it.
    Pop(T),
    /// The algorithm acts on the item: marks a cell, carves a passage, moves a disc.
    Visit(T),
    Call(T),
    Return(T),
}

impl<T> Step<T> {
    pub fn item(&self) -> &T {
        let (Self::Push(item) | Self::Pop(item) | Self::Visit(item) | Self::Call(item) | Self::Return(item)) = self;
        item
    }

    pub fn name(&self) -> &'static str {
        match self {
            Self::Push(_) => "push",
            Self::Pop(_) => "pop",
            Self::Visit(_) => "visit",
            Self::Call(_) => "call",
            Self::Return(_) => "return",
        }
    }
}

impl<T: fmt::Display> fmt::Display for Step<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.name(), self.item())
    }
}

/// The observer has seen enough.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stopped;

/// An observed algorithm passes [`Stopped`] up with `?`.
pub type Flow<T = ()> = Result<T, Stopped>;

pub trait Observer<T> {
    /// False if steps are thrown away, so that an algorithm can skip work that only an observer needs.
    const WATCHING: bool = true;

    /// Takes a step. Blocking pauses the algorithm.
    fn see(&mut self, step: Step<T>) -> Flow;
}

/// The observer that compiles away.
pub struct Silent;

impl<T> Observer<T> for Silent {
    const WATCHING: bool = false;

    #[inline(always)]
    fn see(&mut self, _: Step<T>) -> Flow {
        Ok(())
    }
}

impl<T, F: FnMut(Step<T>) -> Flow> Observer<T> for F {
    #[inline]
    fn see(&mut self, step: Step<T>) -> Flow {
        self(step)
    }
}
