//! The analysis of the position on screen, and how much of it the hint key has given away.

use parlour_core::{Analysis, Game, Reason, Result};

use crate::tui::action::HINT;
use crate::tui::job::{Job, Thinker};
use crate::tui::screen::{Context, Message};
use crate::tui::theme::Tone;
use crate::tui::view::{Reveal, Scene};
use crate::words;

pub struct Hint<G: Game> {
    /// Presses of the key: one points, two explain, three play. They may run ahead of the engine.
    presses: usize,
    job: Option<Job<Result<Analysis<G>>>>,
    answer: Option<Result<Analysis<G>>>,
}

impl<G: Game> Default for Hint<G> {
    fn default() -> Self {
        Self { presses: 0, job: None, answer: None }
    }
}

impl<G: Game> Hint<G> {
    /// A hint that shows its move as soon as it has one.
    pub fn revealed() -> Self {
        Self { presses: 2, ..Self::default() }
    }

    pub fn press(&mut self) {
        self.presses += 1;
    }

    pub fn is_asked(&self) -> bool {
        self.presses > 0
    }

    /// Starts the analysis if the hint or something else `needs` it, and collects it when it is done.
    pub fn update(&mut self, thinker: &Thinker<G>, game: &G, needed: bool) {
        if (needed || self.is_asked()) && self.answer.is_none() && !game.status().is_over() {
            self.job.get_or_insert_with(|| thinker.analyse(game));
            self.answer = Job::finish_within(&mut self.job, crate::tui::job::BLINK);
        }
    }

    pub fn analysis(&self) -> Option<&Analysis<G>> {
        self.answer.as_ref()?.as_ref().ok()
    }

    /// The move that the third press asked for, and the hint for the position after it, with the presses left over.
    pub fn move_to_play(&self) -> Option<(G::Move, Self)> {
        let next = Self { presses: self.presses.checked_sub(3)?, ..Self::default() };
        Some((self.analysis()?.best?, next))
    }

    pub fn lay_over<'a>(&'a self, scene: Scene<'a, G>) -> Scene<'a, G> {
        let reveal = [Reveal::Nothing, Reveal::Place, Reveal::Move][self.presses.min(2)];
        Scene { analysis: self.analysis(), reveal, ..scene }
    }

    pub fn message(&self, game: &G, context: &Context) -> Option<Message> {
        let key = context.key(HINT);
        let text = match (self.presses, &self.answer) {
            (0, _) => return None,
            (_, None) => return Some(Message::new(Tone::Dim, "Thinking...")),
            (_, Some(Err(fault))) => return Some(Message::refusal(fault)),
            (1, Some(Ok(analysis))) if analysis.best.is_some() => {
                format!("{} ({key}: the move)", analysis.reason.pointer())
            }
            (_, Some(Ok(analysis))) => words::advice(game.position(), analysis),
        };
        Some(Message::new(Tone::Hint, text))
    }
}
