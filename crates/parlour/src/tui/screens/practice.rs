//! Practice: one puzzle after another, made by the engine or taken from the player's own blunders.

use std::sync::{Arc, Mutex, PoisonError};

use parlour_core::{Budget, Difficulty, Game, Seed, Session, Verdict};
use ratatui::layout::{Rect, Size};

use super::puzzle::{Attempt, Task};
use crate::review::judge_all;
use crate::setup::random_seed;
use crate::store::Store;
use crate::store::sitting::Found;
use crate::store::summary::{Summary, summaries};
use crate::tui::action::{CONFIRM, NEW, OPTIONS, Offer};
use crate::tui::canvas::Canvas;
use crate::tui::input::Input;
use crate::tui::job::Job;
use crate::tui::screen::{Context, Message, Screen};
use crate::tui::theme::Tone;
use crate::tui::view::View;
use crate::tui::widgets::panel::Figure;
use crate::{games, words};

/// How many of the latest games are searched for blunders.
const GAMES_SEARCHED: usize = 30;

pub struct Practice<V: View> {
    /// None for the player's own blunders.
    difficulty: Option<Difficulty>,
    seed: Seed,
    blunders: Arc<Mutex<Blunders<V::Game>>>,
    making: Option<Job<Option<Task<V::Game>>>>,
    attempt: Option<Attempt<V>>,
    /// Puzzles left behind, and how many of them were solved at the first try.
    seen: usize,
    clean: usize,
}

impl<V: View> Practice<V> {
    pub fn new(difficulty: Option<Difficulty>, seed: Option<Seed>, store: &Store) -> Self {
        let blunders = Arc::new(Mutex::new(Blunders { store: store.clone(), games: None, current: None }));
        let seed = seed.unwrap_or_else(random_seed);
        let difficulty = difficulty.filter(|_| V::Game::INFO.has_puzzles);
        let mut practice = Self { difficulty, seed, blunders, making: None, attempt: None, seen: 0, clean: 0 };
        practice.make();
        practice
    }

    fn make(&mut self) {
        let (difficulty, seed, blunders) = (self.difficulty, self.seed, Arc::clone(&self.blunders));
        self.making = Some(Job::spawn(move |budget| match difficulty {
            Some(difficulty) => V::Game::puzzle(difficulty, seed).map(|puzzle| Task::puzzle(puzzle, seed)),
            None => blunders.lock().unwrap_or_else(PoisonError::into_inner).next(budget),
        }));
    }

    fn result(&self) -> Option<bool> {
        self.attempt.as_ref()?.result()
    }

    fn next(&mut self) {
        self.clean += usize::from(self.result() == Some(true));
        self.seen += usize::from(self.attempt.take().is_some());
        self.seed.0 = self.seed.0.wrapping_add(1);
        self.make();
    }

    fn kind(&self) -> &'static str {
        self.difficulty.map_or("own blunders", |difficulty| Difficulty::NAMES[difficulty as usize])
    }
}

impl<V: View> Screen for Practice<V> {
    fn title(&self) -> (String, String) {
        let seed = self.difficulty.map(|_| format!("  seed {}", self.seed)).unwrap_or_default();
        (V::Game::INFO.title.into(), format!("practice, {}{seed}", self.kind()))
    }

    fn offers(&self) -> Vec<Offer> {
        let mut offers = self.attempt.as_ref().map(Screen::offers).unwrap_or_default();
        if !self.is_typing() {
            let at =
                offers.iter().position(|offer| offer.action == crate::tui::action::TAKE_OVER).unwrap_or(offers.len());
            let next = self.result().map(|_| CONFIRM.offer_as("Next", "The next puzzle"));
            let level =
                V::Game::INFO.has_puzzles.then_some(OPTIONS.offer_as("Level", "Easy, medium, hard, own blunders"));
            let has_more = self.attempt.is_some() || self.difficulty.is_some();
            let skip = NEW.offer_as("Skip", "Another puzzle").footer(has_more && next.is_none());
            offers.splice(at..at, next.into_iter().chain([skip]).chain(level));
        }
        offers
    }

    fn about(&self) -> Vec<String> {
        self.attempt.as_ref().map(Screen::about).unwrap_or_default()
    }

    fn least_size(&self) -> Size {
        self.attempt.as_ref().map_or(Size::new(40, 8), Screen::least_size)
    }

    fn update(&mut self, context: &mut Context) {
        if let Some(task) = Job::finish(&mut self.making) {
            self.attempt = task.map(Attempt::new);
        }
        if let Some(attempt) = &mut self.attempt {
            attempt.update(context);
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        let (clean, seen) =
            (self.clean + usize::from(self.result() == Some(true)), self.seen + usize::from(self.result().is_some()));
        let (heading, line) = match (&mut self.attempt, &self.making, self.difficulty) {
            (Some(attempt), ..) => {
                return attempt.draw_with(canvas, area, &[Figure::new("First try", format!("{clean}/{seen}"))]);
            }
            (_, Some(_), Some(_)) => ("Making a puzzle", "The engine checks its answer."),
            (_, Some(_), None) => ("Looking for blunders", "The engine reviews your games."),
            (_, None, Some(_)) => ("No puzzle from this seed", "Skip to the next."),
            (_, None, None) => ("No blunders to practise", "Those of your latest games come back here."),
        };
        canvas.banner(area, heading, &[line], Tone::Accent);
    }

    fn message(&self, context: &Context) -> Message {
        self.attempt.as_ref().map(|attempt| attempt.message(context)).unwrap_or_default()
    }

    fn input(&mut self, input: Input, context: &mut Context) -> bool {
        match input {
            Input::Action(NEW) => self.next(),
            Input::Action(CONFIRM) if self.result().is_some() => self.next(),
            Input::Action(OPTIONS) => {
                self.difficulty =
                    Difficulty::ALL.get(self.difficulty.map_or(0, |difficulty| difficulty as usize + 1)).copied();
                self.next();
            }
            _ => return self.attempt.as_mut().is_some_and(|attempt| attempt.input(input, context)),
        }
        true
    }

    fn is_typing(&self) -> bool {
        self.attempt.as_ref().is_some_and(Screen::is_typing)
    }
}

/// The player's blunders, the latest game first, found one game at a time.
struct Blunders<G: Game> {
    store: Store,
    /// The games not yet reviewed, the next one last; None until they are listed.
    games: Option<Vec<Summary>>,
    /// The game under study, when it was played, and its blunders not yet offered.
    current: Option<(Session<G>, String, Vec<usize>)>,
}

impl<G: Game> Blunders<G> {
    fn next(&mut self, budget: &Budget) -> Option<Task<G>> {
        loop {
            if let Some((session, date, indices)) = &mut self.current
                && let Some(index) = indices.pop()
            {
                let mut before = session.clone();
                let played = before.move_name(before.turns()[index].play);
                before.seek(index);
                before.forget_undone();
                return Some(Task::own(
                    before,
                    format!("On {date} you blundered here with {played}. Find a better move."),
                ));
            }
            let games = self.games.get_or_insert_with(|| {
                let mut all = summaries(&self.store, games::of::<G>(), None);
                all.retain(|summary| summary.outcome.as_ref().is_ok_and(|outcome| outcome.status.is_over()));
                all.split_off(all.len().saturating_sub(GAMES_SEARCHED))
            });
            let summary = games.pop()?;
            let Ok(Found { session, .. }) = Found::<G>::peek(&summary.path(&self.store, G::INFO.name)) else {
                continue;
            };
            let found = Mutex::new(Vec::new());
            let reviewed = judge_all(&session, budget, crate::cores(), |index, reviewed| {
                if reviewed.counts && reviewed.verdict == Verdict::Blunder {
                    found.lock().unwrap_or_else(PoisonError::into_inner).push(index);
                }
            });
            if budget.cancel.is_cancelled() {
                games.push(summary);
                return None;
            }
            let mut indices = found.into_inner().unwrap_or_else(PoisonError::into_inner);
            indices.sort_unstable_by(|one, other| other.cmp(one));
            self.current = reviewed.ok().map(|()| (session, words::date(summary.started()), indices));
        }
    }
}
