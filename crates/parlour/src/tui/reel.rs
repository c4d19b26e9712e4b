//! Runs a lesson forwards and backwards in bounded memory: a window of recent steps, and a rerun for older ones.

use std::collections::VecDeque;
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::{Duration, Instant};

use parlour_core::Cancel;
use ratatui::layout::Rect;

use super::canvas::Canvas;
use super::job::spawn_behind;
use super::lesson::{Feed, Lesson, Notes, Staging};
use super::screen::Message;

/// How many steps back need no rerun.
const WINDOW: usize = 1024;
/// The longest that stepping may keep a key waiting.
const SLICE: Duration = Duration::from_millis(2);

/// A running lesson of any kind.
pub trait Reel {
    /// Moves towards a step for a short while; call it again until [`Self::at`] is there or the lesson has ended.
    fn seek(&mut self, step: u64);
    fn at(&self) -> u64;
    fn has_ended(&self) -> bool;
    fn staging(&self) -> Staging;
    fn draw(&mut self, canvas: &mut Canvas, area: Rect);
    fn notes(&self) -> Notes;
    fn caption(&self) -> Message;
    /// Whether the opening steps are still on their way.
    fn is_opening(&self) -> bool;
    /// Whether the picture waits for the algorithm, and not the other way round.
    fn is_starved(&self) -> bool;
}

pub fn reel<L: Lesson>(lesson: L) -> Box<dyn Reel> {
    Box::new(Running::new(lesson))
}

struct Running<L: Lesson> {
    first: L,
    /// The picture after `dropped` steps, which `window` follows.
    base: L,
    dropped: u64,
    window: VecDeque<L::Step>,
    /// The picture after `applied` steps of the window.
    shown: L,
    applied: usize,
    /// None once the algorithm has returned.
    steps: Option<Receiver<L::Step>>,
    cancel: Cancel,
}

impl<L: Lesson> Running<L> {
    fn new(first: L) -> Self {
        let (sender, steps) = sync_channel(L::AHEAD);
        let cancel = Cancel::default();
        let (algorithm, feed) = (first.algorithm(), Feed { sender, cancel: cancel.clone() });
        spawn_behind(move || algorithm(&feed));
        let (base, shown) = (first.clone(), first.clone());
        Self { first, base, dropped: 0, window: VecDeque::new(), shown, applied: 0, steps: Some(steps), cancel }
    }

    fn steps_shown(&self) -> u64 {
        self.dropped + self.applied as u64
    }

    /// Whether the window holds a step that is not yet shown, after asking the algorithm for one if need be.
    fn has_next(&mut self, patience: Duration) -> bool {
        if self.applied == self.window.len() {
            match self.steps.as_ref().map(|steps| steps.recv_timeout(patience)) {
                Some(Ok(step)) => self.window.push_back(step),
                Some(Err(RecvTimeoutError::Disconnected)) => self.steps = None,
                Some(Err(RecvTimeoutError::Timeout)) | None => {}
            }
        }
        self.applied < self.window.len()
    }

    fn step_on(&mut self) {
        self.shown.apply(&self.window[self.applied]);
        self.applied += 1;
        if self.applied > WINDOW
            && let Some(oldest) = self.window.pop_front()
        {
            self.base.apply(&oldest);
            self.dropped += 1;
            self.applied -= 1;
        }
    }

    fn rewind(&mut self, target: u64) {
        if target < self.dropped {
            *self = Self::new(self.first.clone());
        } else {
            self.applied = (target - self.dropped) as usize;
            self.shown = self.base.clone();
            self.window.iter().take(self.applied).for_each(|step| self.shown.apply(step));
            self.shown.settle();
        }
    }
}

impl<L: Lesson> Drop for Running<L> {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}

impl<L: Lesson> Reel for Running<L> {
    fn seek(&mut self, step: u64) {
        let target = step.saturating_add(L::OPENING_STEPS as u64);
        if target < self.steps_shown() {
            self.rewind(target);
        }
        let (began, before) = (Instant::now(), self.steps_shown());
        let mut patience = SLICE;
        while self.has_next(if self.steps_shown() < target { patience } else { Duration::ZERO })
            && self.steps_shown() < target
            && !patience.is_zero()
        {
            self.step_on();
            patience = SLICE.saturating_sub(began.elapsed());
        }
        if self.steps_shown() > before + 1 {
            self.shown.settle();
        }
    }

    fn at(&self) -> u64 {
        self.steps_shown().saturating_sub(L::OPENING_STEPS as u64)
    }

    fn has_ended(&self) -> bool {
        self.steps.is_none() && self.applied == self.window.len()
    }

    fn staging(&self) -> Staging {
        self.shown.staging()
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        self.shown.draw(canvas, area);
    }

    fn notes(&self) -> Notes {
        self.shown.notes()
    }

    fn caption(&self) -> Message {
        self.shown.caption()
    }

    fn is_opening(&self) -> bool {
        self.steps_shown() < L::OPENING_STEPS as u64 && !self.has_ended()
    }

    fn is_starved(&self) -> bool {
        self.applied == self.window.len()
    }
}

#[cfg(test)]
mod tests {
    use parlour_core::Flow;

    use super::*;
    use crate::tui::theme::Tone;

    /// Adds up 1, 2, 3 and so on.
    #[derive(Clone)]
    struct Sum(u64);

    impl Lesson for Sum {
        type Step = u64;

        fn algorithm(&self) -> impl FnOnce(&Feed<u64>) -> Flow + Send + 'static {
            |feed: &Feed<u64>| (1..=10_000).try_for_each(|number| feed.send(number))
        }

        fn apply(&mut self, number: &u64) {
            self.0 += number;
        }

        fn staging(&self) -> Staging {
            Staging { title: String::new(), speed: 1.0, waits: false, least: Default::default() }
        }

        fn draw(&mut self, _: &mut Canvas, _: Rect) {}

        fn notes(&self) -> Notes {
            Notes::default()
        }

        fn caption(&self) -> Message {
            Message::new(Tone::Plain, self.0.to_string())
        }
    }

    #[test]
    fn any_step_can_be_reached_again_with_a_bounded_window() {
        let mut running = Running::new(Sum(0));
        for step in [5, 4, 9000, 8999, 8000, 100, 0, 10_000, 3] {
            running.seek(step);
            while running.at() != step {
                running.seek(step);
            }
            assert_eq!(running.shown.0, step * (step + 1) / 2);
            assert!(running.window.len() <= WINDOW + 1);
        }
    }
}
