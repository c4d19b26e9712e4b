//! What `watch` shows: an algorithm that really runs, on its own thread, and a picture built from its steps.

use std::sync::mpsc::SyncSender;

use parlour_core::{Analysis, Budget, Cancel, Flow, Game, Limit, Options, Seed, Stopped};
use ratatui::layout::{Rect, Size};

use super::canvas::Canvas;
use super::screen::Message;
use super::theme::Tone;
use super::widgets::panel::Figure;
use super::widgets::structure::Structure;

/// The picture so far. Stepping back clones an earlier picture and applies the steps since, so a lesson is a pure
/// function of its steps, and its algorithm gives the same steps each time that it runs.
pub trait Lesson: Clone + 'static {
    type Step: Send + 'static;

    /// How many steps the algorithm may run ahead of the picture. Keep it small where steps cost thought.
    const AHEAD: usize = 4096;
    /// Steps that set the stage, which are shown before the lesson starts.
    const OPENING_STEPS: usize = 0;

    /// The algorithm, from its beginning. This is called on the lesson as it was made.
    fn algorithm(&self) -> impl FnOnce(&Feed<Self::Step>) -> Flow + Send + 'static;

    fn apply(&mut self, step: &Self::Step);

    /// The picture was rebuilt and not stepped to: drop animations.
    fn settle(&mut self) {}

    fn staging(&self) -> Staging;

    fn draw(&mut self, canvas: &mut Canvas, area: Rect);

    fn notes(&self) -> Notes;

    /// What is happening, or how it ended.
    fn caption(&self) -> Message;
}

pub struct Staging {
    /// The algorithm's name, for the title bar.
    pub title: String,
    /// Steps a second, unless the user says otherwise.
    pub speed: f64,
    /// Whether it waits for a key before it starts.
    pub waits: bool,
    /// The least area for the board.
    pub least: Size,
}

/// Where an algorithm sends its steps. Sending blocks while the picture is far behind.
pub struct Feed<T> {
    pub(super) sender: SyncSender<T>,
    pub(super) cancel: Cancel,
}

impl<T> Feed<T> {
    pub fn send(&self, step: T) -> Flow {
        self.sender.send(step).map_err(|_| Stopped)
    }

    /// A budget that is cancelled when the watch closes.
    pub fn budget(&self, limit: Limit) -> Budget {
        Budget { cancel: self.cancel.clone(), ..Budget::new(limit) }
    }
}

/// What to watch.
#[derive(Clone)]
pub struct WatchRequest<G: Game> {
    /// The game before any move.
    pub start: G,
    /// The game to go on from: the start, or a copy of the user's game.
    pub game: G,
    pub moves_made: usize,
    /// Whether the options and the seed dealt the start, so that they can deal it again.
    pub is_dealt: bool,
    pub options: Options,
    /// Values for the view's `WATCH_OPTIONS`.
    pub watch_options: Options,
    pub seed: Seed,
    pub limit: Limit,
}

/// What stands beside the board, in 24 columns or more.
#[derive(Clone, Default)]
pub struct Notes {
    /// A few lines of pseudocode, each at most 23 columns.
    pub code: &'static [&'static str],
    /// The line that is running.
    pub line: Option<usize>,
    pub counters: Vec<Figure>,
    /// They share the rows that are left.
    pub structures: Vec<Structure>,
}

impl Notes {
    /// The engine's candidates with their values.
    pub fn candidates<G: Game>(game: &G, analysis: &Analysis<G>) -> Self {
        let rows = analysis.moves.iter().map(|candidate| {
            let tone = if Some(candidate.play) == analysis.best { Tone::Good } else { Tone::Plain };
            Figure::new(G::move_name(game.position(), candidate.play), candidate.value).tone(tone)
        });
        Self { structures: vec![Structure::table("Candidates", rows)], ..Self::default() }
    }
}
