//! Play, pause and speed, as a watch and a replay share them.

use std::time::{Duration, Instant};

use crate::tui::action::{Action, CONFIRM, FASTER, Offer, PAUSE, SLOWER, START, STEP_BACK, STEP_ON};
use crate::tui::canvas::{Canvas, FRAME};
use crate::tui::screen::Message;
use crate::tui::theme::Tone;

const SPEEDS: [f64; 13] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 15.0, 30.0, 60.0, 200.0, 1000.0, 10_000.0, f64::INFINITY];

pub struct Pace {
    /// Steps a second.
    speed: f64,
    /// When the last step fell due; None while paused.
    since: Option<Instant>,
}

impl Pace {
    pub fn new(speed: f64, running: bool) -> Self {
        Self { speed, since: running.then(Instant::now) }
    }

    pub fn is_running(&self) -> bool {
        self.since.is_some()
    }

    pub fn pause(&mut self) {
        self.since = None;
    }

    pub fn offers(&self) -> [Offer; 7] {
        [
            CONFIRM.offer_as(if self.is_running() { "Pause" } else { "Start" }, START.help),
            STEP_BACK.offer(),
            STEP_ON.offer(),
            SLOWER.offer(),
            FASTER.offer(),
            START.offer().footer(false),
            PAUSE.offer_as(PAUSE.label, START.help).footer(false),
        ]
    }

    /// Returns false for an action that is not about pace.
    pub fn act(&mut self, action: Action) -> bool {
        match action {
            CONFIRM | START | PAUSE => self.since = self.since.xor(Some(Instant::now())),
            SLOWER => self.speed = SPEEDS.into_iter().rfind(|speed| *speed < self.speed).unwrap_or(self.speed),
            FASTER => self.speed = SPEEDS.into_iter().find(|speed| *speed > self.speed).unwrap_or(self.speed),
            _ => return false,
        }
        self.forget_time();
        true
    }

    /// Counts from now, so that no steps are owed for time spent elsewhere or at another speed.
    pub fn forget_time(&mut self) {
        self.since = self.since.map(|_| Instant::now());
    }

    /// How many steps have fallen due since the last call.
    pub fn due(&mut self) -> u64 {
        let Some(since) = &mut self.since else { return 0 };
        if self.speed.is_infinite() {
            return u64::MAX;
        }
        let steps = (since.elapsed().as_secs_f64() * self.speed).floor();
        *since += Duration::from_secs_f64(steps / self.speed);
        steps as u64
    }

    /// Asks for a frame when the next step falls due, but no more often than the screen needs.
    pub fn schedule(&self, canvas: &mut Canvas) {
        if let Some(since) = self.since {
            canvas.redraw_in(Duration::from_secs_f64(1.0 / self.speed).saturating_sub(since.elapsed()).max(FRAME));
        }
    }

    pub fn status(&self) -> Message {
        let speed = if self.speed.is_infinite() { "full speed".into() } else { format!("{} a second", self.speed) };
        Message::new(Tone::Plain, if self.is_running() { speed } else { format!("{speed}, paused") })
    }
}
