//! The Towers of Hanoi on screen.

mod board;
mod calls;
mod digits;
mod disc;
mod hand;
mod layout;
mod lesson;

use std::sync::{Arc, Mutex, PoisonError};

use anyhow::Result;
use parlour_core::{Game, Number, OptionSpec, Options, Session, text};
use parlour_hanoi::{Hanoi, MOST_DISCS, Move, Par, Shift};
use ratatui::layout::{Rect, Size};

use self::board::{Board, Flight};
use self::hand::Hand;
use self::layout::Layout;
use crate::store::settings::Settings;
use crate::tui::action::{CONFIRM, DOWN, LEFT, OVERLAY, Offer, RIGHT, UP};
use crate::tui::canvas::Canvas;
use crate::tui::input::Input;
use crate::tui::job::{BLINK, Job};
use crate::tui::lesson::WatchRequest;
use crate::tui::reel::Reel;
use crate::tui::theme::Tone;
use crate::tui::view::{Overlay, Response, Scene, View, scripted};
use crate::tui::widgets::panel::Figure;

#[derive(Clone, Default)]
pub struct HanoiView {
    hand: Hand,
    /// The last move's disc on its way.
    flight: Option<Flight>,
    /// Where the board was last drawn.
    layout: Option<Layout>,
    counts_down: bool,
    par: Arc<Mutex<ParSearch>>,
}

#[derive(Default)]
struct ParSearch {
    job: Option<Job<Par>>,
    found: Option<Par>,
}

impl HanoiView {
    /// None while a search for it runs.
    fn par(&self, game: &Hanoi) -> Option<Par> {
        let mut search = self.par.lock().unwrap_or_else(PoisonError::into_inner);
        if search.found.is_none() {
            let game = game.clone();
            search.found = if game.start().pegs() == 3 {
                Some(game.par(&Default::default()))
            } else {
                search.job.get_or_insert_with(|| Job::spawn(move |budget| game.par(budget)));
                Job::finish_within(&mut search.job, BLINK)
            };
        }
        search.found
    }
}

/// A number too long for the panel is grouped by spaces, at which it can wrap.
fn count(moves: impl ToString) -> String {
    let grouped = text::grouped(moves);
    if grouped.len() > 16 { grouped.replace(',', " ") } else { grouped }
}

impl View for HanoiView {
    type Game = Hanoi;

    const GESTURES: &'static [&'static str] = &[
        "Type a peg's digit to lift its top disc, then the digit of the peg to put it on. The same digit or Esc puts \
         it back. Or click one peg and then the other, or drag the disc.",
    ];
    const WATCH_OPTIONS: &'static [OptionSpec] = lesson::OPTIONS;
    const DAILY_OPTIONS: &'static [(&'static str, &'static str)] =
        &[("discs", "8"), ("pegs", "4"), ("scramble", "true")];
    const SPEED: f64 = 2.0;

    fn new(_: &Hanoi) -> Self {
        Self::default()
    }

    fn preview() -> parlour_core::Result<Session<Hanoi>> {
        scripted(&[("discs", "6")], 0, &["1-2", "1-3", "2-3", "1-2", "3-1", "3-2", "1-2", "1-3", "2-3"])
    }

    fn least_size(&self, game: &Hanoi) -> Size {
        Layout::least(game.position())
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, scene: &Scene<Hanoi>) {
        let layout = *self.layout.insert(Layout::new(area, scene.game.position()));
        let hand = Some(self.hand).filter(|_| scene.interactive && !scene.game.status().is_over());
        Board { layout, scene, hand, flight: self.flight }.draw(canvas);
    }

    fn figures(&self, scene: &Scene<Hanoi>) -> Vec<Figure> {
        let par = self.par(scene.game);
        let moves = scene.moves as u128;
        let tone = match par {
            Some(par) if moves > par.moves => Tone::Warn,
            Some(_) if scene.game.status().is_over() => Tone::Good,
            _ => Tone::Strong,
        };
        let mut figures = vec![
            Figure::new("Moves", text::grouped(moves)).tone(tone),
            match par {
                Some(par) => Figure::new(if par.is_proved { "Fewest" } else { "Best known" }, count(par.moves)),
                None => Figure::new("Fewest", "...").tone(Tone::Dim),
            },
        ];
        figures.extend(scene.clock.map(Figure::time));
        if self.counts_down && !scene.game.status().is_over() {
            let to_go = match scene.analysis.and_then(|analysis| analysis.value).map(|value| (value, value.number)) {
                Some((value, Number::Whole(moves))) if value.is_exact() => count(moves),
                Some((value, _)) => value.to_string(),
                None => "...".into(),
            };
            figures.push(Figure::new("To go", to_go).tone(Tone::Hint));
        }
        figures
    }

    fn offers(&self, game: &Hanoi) -> Vec<Offer> {
        if game.status().is_over() {
            return Vec::new();
        }
        vec![
            CONFIRM.offer_as(if self.hand.held.is_some() { "Drop" } else { "Lift" }, "Lift or drop a disc"),
            LEFT.offer_as("Left", "The peg to the left").footer(false),
            RIGHT.offer_as("Right", "The peg to the right").footer(false),
            UP.offer_as("Lift", "Lift a disc").footer(false),
            DOWN.offer_as("Drop", "Drop the disc").footer(false),
            OVERLAY.offer_as("To go", "Show the moves still needed"),
        ]
    }

    fn input(&mut self, input: Input, game: &Hanoi, _: &Settings) -> Response<Move> {
        if game.status().is_over() {
            return Response::Pass;
        }
        if input == Input::Action(OVERLAY) {
            self.counts_down = !self.counts_down;
            return Response::Done;
        }
        self.hand.input(input, game.position(), self.layout)
    }

    fn moved(&mut self, _: &Hanoi, shift: &Shift) {
        self.flight = Some(Flight::new(*shift, self.hand.let_go(shift.play), self.flight));
    }

    fn jumped(&mut self, _: &Hanoi) {
        self.hand.put_back();
        self.flight = None;
    }

    fn prompt(&self, game: &Hanoi) -> String {
        match self.hand.held {
            Some(peg) => format!("From {} to _", peg + 1),
            None => format!("{} Type two digits, click, or drag.", game.task()),
        }
    }

    fn overlay(&self) -> Overlay {
        if self.counts_down { Overlay::Analysed } else { Overlay::Off }
    }

    fn sequel(game: &Hanoi, options: &Options) -> Option<(&'static str, Options)> {
        let start = Some(game.start()).filter(|start| start.discs() < MOST_DISCS)?;
        let taller =
            options.clone().with("discs", start.discs() + 1).and_then(|taller| taller.with("pegs", start.pegs()));
        Some(("One disc more", taller.ok()?))
    }

    fn lesson(request: WatchRequest<Hanoi>) -> Result<Box<dyn Reel>> {
        lesson::choose(request)
    }
}
