//! Going through a recorded game, with or without its review.

use std::time::Duration;

use parlour_core::{Assist, Direction, Game, Session, text};
use ratatui::layout::{Rect, Size};

use super::hint::Hint;
use super::play::Play;
use super::puzzle::{Attempt, Task};
use super::review::Review;
use crate::store::sitting::Sitting;
use crate::tui::action::*;
use crate::tui::canvas::{Canvas, row, split_bottom};
use crate::tui::input::{Button, Gesture, Input};
use crate::tui::job::Thinker;
use crate::tui::screen::{Context, Message, Screen};
use crate::tui::theme::Tone;
use crate::tui::view::{Scene, View};
use crate::tui::widgets::pace::Pace;
use crate::tui::widgets::panel::{self, Figure};

pub struct Replay<V: View> {
    /// Seeking undoes and redoes its moves.
    session: Session<V::Game>,
    total: usize,
    view: V,
    pace: Pace,
    review: Option<Review<V::Game>>,
    thinker: Thinker<V::Game>,
    /// In a review, the better move and why.
    hint: Hint<V::Game>,
    timeline: Rect,
}

impl<V: View> Replay<V> {
    fn new(mut session: Session<V::Game>, pace: Pace) -> Self {
        session.forget_undone();
        let (total, view) = (session.turns().len(), V::new(session.start()));
        let thinker = Thinker::new(session.options(), session.seed());
        let mut replay =
            Self { session, total, view, pace, review: None, thinker, hint: Hint::default(), timeline: Rect::ZERO };
        replay.seek(0);
        replay
    }

    pub fn playing(session: Session<V::Game>, speed: Option<f64>) -> Self {
        Self::new(session, Pace::new(speed.unwrap_or(V::SPEED), true))
    }

    pub fn reviewing(session: Session<V::Game>) -> Self {
        let mut replay = Self::new(session, Pace::new(V::SPEED, false));
        replay.start_review();
        replay
    }

    fn start_review(&mut self) {
        let mut whole = self.session.clone();
        whole.seek(self.total);
        self.review = Some(Review::start(whole));
        self.pace.pause();
    }

    fn at(&self) -> usize {
        self.session.turns().len()
    }

    fn seek(&mut self, moves: usize) {
        let steps_on = moves == self.at() + 1;
        self.session.seek(moves);
        match self.session.turns().last().filter(|_| steps_on && moves <= self.total) {
            Some(turn) => self.view.moved(self.session.game(), &turn.event),
            None => self.view.jumped(self.session.game()),
        }
        self.hint = Hint::default();
    }

    fn go_to(&mut self, moves: usize) {
        self.pace.pause();
        self.seek(moves);
    }

    fn take_over(&mut self, context: &mut Context) {
        if self.session.game().status().is_over() {
            return context.refuse("the game is over here: step back first");
        }
        let mut session = self.session.clone();
        session.forget_undone();
        session.assists.insert(Assist::Takeover);
        if self.review.is_some() {
            context.open(Box::new(Attempt::<V>::new(Task::retry(session))));
        } else {
            let clock = Duration::from_millis(session.turns().last().map_or(0, |turn| turn.ms));
            context.switch_to(Box::new(Play::<V>::new(Sitting::begin(session, clock, &context.store))));
        }
    }

    fn jump_to_error(&mut self, forwards: bool, context: &mut Context) {
        let Some(review) = &self.review else { return };
        match review.nearest_error(self.at(), forwards) {
            Some(index) => self.go_to(index),
            None if !review.is_done() => {
                context.say(Message::new(Tone::Dim, "The review had found none there yet: try again."))
            }
            None => context.say(Message::new(
                Tone::Good,
                format!("No mistake {} this move.", if forwards { "after" } else { "before" }),
            )),
        }
    }

    fn draw_timeline(&self, canvas: &mut Canvas, area: Rect) {
        let theme = canvas.theme;
        let knob = (usize::from(area.width.saturating_sub(1)) * self.at() / self.total.max(1)) as u16;
        canvas.pattern(area, "─", theme.style(Tone::Dim));
        canvas.pattern(Rect { width: knob, ..area }, theme.symbol("━", "="), theme.style(Tone::Accent));
        if let Some(review) = &self.review {
            review.draw_marks(canvas, area);
        }
        canvas.text(area.x + knob, area.y, theme.symbol("●", "O"), theme.style(Tone::Strong));
    }
}

impl<V: View> Screen for Replay<V> {
    fn title(&self) -> (String, String) {
        let kind = if self.review.is_some() { "review" } else { "replay" };
        (V::Game::INFO.title.into(), format!("{kind}, {}", self.session.game().setting()))
    }

    fn status(&self) -> Option<Message> {
        (self.review.is_none() || self.pace.is_running()).then(|| self.pace.status())
    }

    fn offers(&self) -> Vec<Offer> {
        let own = match self.review {
            Some(_) => {
                vec![NEXT_MISTAKE.offer(), PREVIOUS_MISTAKE.offer(), TAKE_OVER.offer_as("Retry", "Try this move again")]
            }
            None => vec![TAKE_OVER.offer(), REVIEW.offer()],
        };
        let steps =
            [LEFT.offer_as("Back", STEP_BACK.help).footer(false), RIGHT.offer_as("Step", STEP_ON.help).footer(false)];
        let pace = self.pace.offers();
        let order =
            if self.review.is_some() { [&own[..], &pace[1..], &pace[..1]] } else { [&pace[..3], &own[..], &pace[3..]] };
        [&order.concat()[..], &steps, &JUMPS].concat()
    }

    fn about(&self) -> Vec<String> {
        let seeking = "Click or drag on the line under the board to go to any move.".to_owned();
        std::iter::once(seeking).chain(self.review.as_ref().map(|_| Review::<V::Game>::explanation())).collect()
    }

    fn least_size(&self) -> Size {
        let board = self.view.least_size(self.session.game());
        panel::with_panel(Size::new(board.width, (board.height + 2).max(12)))
    }

    fn update(&mut self, context: &mut Context) {
        let due = self.pace.due();
        if due > 0 {
            self.seek(self.at().saturating_add(due.try_into().unwrap_or(usize::MAX)));
        }
        if self.at() == self.total {
            self.pace.pause();
        }
        let (at, running) = (self.at(), self.pace.is_running());
        if let Some(review) = &mut self.review {
            context.check(review.update());
            if !running && !self.hint.is_asked() && review.get(at).is_some_and(|reviewed| reviewed.is_error()) {
                self.hint = Hint::revealed();
            }
        }
        self.hint.update(&self.thinker, self.session.game(), false);
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        // A verdict with its reason may take a third line of the message, which covers the last row.
        let (left, side) = panel::split(area);
        let (board, foot) = split_bottom(left, 1 + u16::from(self.review.is_some()));
        self.timeline = row(foot, 0).inner(ratatui::layout::Margin::new(2, 0));
        let clock = Duration::from_millis(self.session.turns().last().map_or(0, |turn| turn.ms));
        let played = self.session.undone().first().filter(|_| self.review.is_some()).map(|turn| turn.play);
        let scene = self.hint.lay_over(Scene { clock: Some(clock), played, ..Scene::of(&self.session) });
        canvas.clipped(board, |canvas| self.view.draw(canvas, board, &scene));
        let position = Figure::new("At", format!("{}/{}", text::grouped(self.at()), text::grouped(self.total)));
        match &self.review {
            Some(review) => review.draw_panel(canvas, side, self.at(), position),
            None => panel::draw(canvas, side, &[vec![position], self.view.figures(&scene)].concat()),
        }
        self.draw_timeline(canvas, self.timeline);
        self.pace.schedule(canvas);
    }

    fn message(&self, _: &Context) -> Message {
        let game = self.session.game();
        match (&self.review, self.session.undone().first(), self.session.turns().last()) {
            (Some(review), Some(next), _) => review.message(self.at(), game, next.play, self.hint.analysis()),
            _ if game.status().is_over() => Message::ending(game, self.at()),
            (_, None, _) => Message::new(Tone::Dim, "The record ends here, with the game unfinished."),
            (_, _, Some(last)) => Message::new(Tone::Plain, game.narrate(&last.event)),
            _ => Message::new(Tone::Dim, "The start of the game."),
        }
    }

    fn input(&mut self, input: Input, context: &mut Context) -> bool {
        let (at, page) = (self.at(), self.total.div_ceil(10));
        match input {
            Input::Action(STEP_BACK | LEFT) | Input::Mouse(Gesture::Scroll(Direction::Up), _) => {
                self.go_to(at.saturating_sub(1))
            }
            Input::Action(STEP_ON | RIGHT) | Input::Mouse(Gesture::Scroll(Direction::Down), _) => self.go_to(at + 1),
            Input::Action(PAGE_UP) => self.go_to(at.saturating_sub(page)),
            Input::Action(PAGE_DOWN) => self.go_to(at + page),
            Input::Action(FIRST) => self.go_to(0),
            Input::Action(LAST) => self.go_to(self.total),
            Input::Action(NEXT_MISTAKE) => self.jump_to_error(true, context),
            Input::Action(PREVIOUS_MISTAKE) => self.jump_to_error(false, context),
            Input::Action(TAKE_OVER) => self.take_over(context),
            Input::Action(REVIEW) => self.start_review(),
            Input::Pick(index) => self.go_to(index),
            Input::Mouse(Gesture::Press(Button::Left) | Gesture::Drag(Button::Left), at) if at.y == self.timeline.y => {
                let last_column = usize::from(self.timeline.width.max(2) - 1);
                self.go_to((usize::from(at.x.saturating_sub(self.timeline.x)) * self.total).div_ceil(last_column));
            }
            Input::Action(action) if self.pace.act(action) => {
                if self.pace.is_running() && at == self.total {
                    self.seek(0);
                }
            }
            _ => return false,
        }
        true
    }

    fn set_hidden(&mut self, _: bool) {
        self.pace.forget_time();
    }
}
