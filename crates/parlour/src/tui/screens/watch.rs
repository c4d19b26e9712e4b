//! Watching an algorithm: the controls, and the notes beside the board. Nothing here is saved.

use anyhow::Result;
use parlour_core::{Game, text};
use ratatui::layout::{Rect, Size};

use super::options::OptionsScreen;
use crate::tui::action::{FIRST, LAST, OPTIONS, Offer, STEP_BACK, STEP_ON};
use crate::tui::canvas::{Canvas, FRAME, row, split_right, split_top};
use crate::tui::input::Input;
use crate::tui::lesson::{Notes, WatchRequest};
use crate::tui::reel::Reel;
use crate::tui::screen::{Context, Message, Screen};
use crate::tui::theme::Tone;
use crate::tui::view::View;
use crate::tui::widgets::pace::Pace;
use crate::tui::widgets::panel;

const NOTES_COLUMNS: u16 = 26;

pub struct Watch {
    game: &'static parlour_core::Info,
    reel: Box<dyn Reel>,
    /// Opens the form of the other lessons on this board, if the game has any.
    other_lessons: Option<Box<dyn Fn() -> OptionsScreen>>,
    pace: Pace,
    /// The step that should be on screen, which the algorithm may not have reached.
    wanted: u64,
    /// Whether `wanted` was asked for by key, and so must be reached however long that takes.
    seeking: bool,
}

/// The board's area and that of the notes.
pub fn split(area: Rect) -> (Rect, Rect) {
    split_right(area, (area.width / 4).clamp(NOTES_COLUMNS, 40))
}

impl Watch {
    pub fn new<V: View>(request: WatchRequest<V::Game>, speed: Option<f64>) -> Result<Self> {
        let watch = Self::of::<V>(V::lesson(request.clone())?, speed);
        let other_lessons = move || {
            let request = request.clone();
            OptionsScreen::lesson(V::Game::INFO, request.watch_options.clone(), move |watch_options, context| {
                if let Some(watch) =
                    context.check(Self::new::<V>(WatchRequest { watch_options, ..request.clone() }, speed))
                {
                    context.close();
                    context.replace(Box::new(watch));
                }
            })
        };
        Ok(if V::WATCH_OPTIONS.is_empty() {
            watch
        } else {
            Self { other_lessons: Some(Box::new(other_lessons)), ..watch }
        })
    }

    pub fn of<V: View>(reel: Box<dyn Reel>, speed: Option<f64>) -> Self {
        let staging = reel.staging();
        let pace = Pace::new(speed.unwrap_or(staging.speed), !staging.waits);
        Self { game: V::Game::INFO, reel, other_lessons: None, pace, wanted: 0, seeking: false }
    }

    fn is_behind(&self) -> bool {
        self.reel.is_opening() || self.reel.at() != self.wanted && !self.reel.has_ended()
    }

    fn seek(&mut self, step: u64) {
        self.pace.pause();
        (self.wanted, self.seeking) = (step, true);
        self.reel.seek(step);
    }
}

impl Screen for Watch {
    fn title(&self) -> (String, String) {
        (self.game.title.into(), self.reel.staging().title)
    }

    fn status(&self) -> Option<Message> {
        Some(self.pace.status())
    }

    fn offers(&self) -> Vec<Offer> {
        let lessons = self.other_lessons.as_ref().map(|_| OPTIONS.offer_as("Lesson", "Choose another algorithm"));
        self.pace.offers().into_iter().chain(lessons).chain([FIRST.offer(), LAST.offer()]).collect()
    }

    fn about(&self) -> Vec<String> {
        let watching = "What you see comes from the algorithm as it really runs. The lit line of code is the one at \
                        work. Watching changes no saved game.";
        [watching].iter().chain(self.game.rules).map(|paragraph| (*paragraph).to_owned()).collect()
    }

    fn least_size(&self) -> Size {
        let board = self.reel.staging().least;
        Size::new(board.width + NOTES_COLUMNS, board.height.max(12))
    }

    fn update(&mut self, _: &mut Context) {
        let due = self.pace.due();
        if due > 0 {
            // Steps that a slow algorithm could not give in time are not owed.
            let from = if self.seeking { self.wanted } else { self.reel.at() };
            self.wanted = from.saturating_add(due);
        }
        self.reel.seek(self.wanted);
        if self.reel.has_ended() {
            self.wanted = self.reel.at();
            self.pace.pause();
        }
        self.seeking &= self.is_behind();
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        let (board, side) = split(area);
        canvas.clipped(board, |canvas| self.reel.draw(canvas, board));
        draw_notes(canvas, side, &self.reel.notes());
        self.pace.schedule(canvas);
        if self.is_behind() {
            canvas.redraw_in(if self.reel.is_starved() { FRAME / 4 } else { std::time::Duration::ZERO });
        }
    }

    fn message(&self, _: &Context) -> Message {
        if self.seeking && self.wanted.abs_diff(self.reel.at()) > 1 {
            return Message::new(Tone::Dim, format!("Running ahead: step {}...", text::grouped(self.reel.at())));
        }
        self.reel.caption()
    }

    fn input(&mut self, input: Input, context: &mut Context) -> bool {
        let from = if self.seeking && self.wanted < u64::MAX { self.wanted } else { self.reel.at() };
        match input {
            Input::Action(STEP_BACK) => self.seek(from.saturating_sub(1)),
            Input::Action(STEP_ON) => self.seek(from + 1),
            Input::Action(OPTIONS) if let Some(form) = &self.other_lessons => context.open(Box::new(form())),
            Input::Action(FIRST) => self.seek(0),
            Input::Action(LAST) => self.seek(u64::MAX),
            Input::Action(action) if self.pace.act(action) => self.wanted = from,
            _ => return false,
        }
        true
    }

    fn set_hidden(&mut self, _: bool) {
        self.pace.forget_time();
    }
}

fn draw_notes(canvas: &mut Canvas, area: Rect, notes: &Notes) {
    let theme = canvas.theme;
    let inside = panel::draw_background(canvas, area);
    let gap = u16::from(inside.height > 24);
    let (code, rest) = split_top(split_top(inside, gap).1, notes.code.len() as u16);
    for (index, line) in notes.code.iter().enumerate() {
        let place = row(code, index as u16);
        let style = if notes.line == Some(index) { theme.solid(theme.warn) } else { theme.style(Tone::Plain) };
        canvas.fill(place, style);
        canvas.clipped(place, |canvas| canvas.text(place.x, place.y, line, style));
    }
    let mut rest = split_top(panel::draw_figures(canvas, split_top(rest, 1).1, &notes.counters, 0), gap).1;
    for (index, structure) in notes.structures.iter().enumerate() {
        let share = rest.height / (notes.structures.len() - index) as u16;
        let (place, below) = split_top(rest, structure.fixed_rows().map_or(share, |rows| rows.min(share)));
        structure.draw(canvas, place);
        rest = split_top(below, gap).1;
    }
}
