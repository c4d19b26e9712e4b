//! The view of Dots and Boxes.

mod controls;
mod layout;
mod paint;
mod picture;

use std::time::{Duration, Instant};

use parlour_core::{Analysis, Game, Session, text};
use parlour_dots::{ChainCount, Dot, Dots, Edge, Event, Method, Position};
use ratatui::layout::{Rect, Size};
use ratatui::style::Color;

use self::layout::Layout;
use self::paint::Painter;
use self::picture::{Picture, side_colours};
use crate::store::settings::Settings;
use crate::tui::action::{ARROWS, Action, CONFIRM, OVERLAY, Offer};
use crate::tui::canvas::Canvas;
use crate::tui::input::Input;
use crate::tui::lesson::Notes;
use crate::tui::theme::Tone;
use crate::tui::view::{Overlay, Response, Scene, View, scripted};
use crate::tui::widgets::panel::Figure;

const TAKE: Action = Action::new("take-boxes", "f", "Take", "Take a run of free boxes");
const NUMBERS: Action = Action::new("edge-numbers", "e", "Numbers", "Show the edges' numbers");
const FILLING: Duration = Duration::from_millis(120);
const CODE: &[&str] =
    &["count chains and loops", "try: search to the end", "else: solve Nimstring", "else: sample games"];

#[derive(Clone)]
pub struct DotsView {
    layout: Layout,
    cursor: Edge,
    /// The edge to keep in view: the cursor or the last move, whichever changed last.
    focus: Option<Edge>,
    /// The first digit of an edge's number.
    tens: Option<u32>,
    /// The dot from which the mouse is being dragged.
    held_dot: Option<Dot>,
    /// Where the key that takes boxes left the choice of declining to the player.
    stopped_at: Option<Position>,
    shows_chains: bool,
    shows_numbers: bool,
    closed_at: Option<Instant>,
    /// The sides' colours as they were last drawn.
    colours: [Color; 2],
}

/// Whether the engine is showing its own game.
fn is_lesson(scene: &Scene<Dots>) -> bool {
    !scene.interactive && scene.played.is_none() && scene.analysis.is_some()
}

impl View for DotsView {
    type Game = Dots;

    const ACTIONS: &'static [Action] = &[TAKE, NUMBERS];
    const GESTURES: &'static [&'static str] = &[
        "Click an edge, drag from dot to dot, or type an edge's two-digit number.",
        "The overlay gives each chain's length, rings loops, and shows who wants the number of long chains (three \
         boxes or more) to end up odd or even.",
    ];
    const SPEED: f64 = 2.0;

    fn new(start: &Dots) -> Self {
        let size = start.size();
        let centre = size.right_of(Dot::new(size.rows() / 2, size.cols() / 2));
        let open = start.position().open_edges().min_by_key(|edge| edge.index().abs_diff(centre.index()));
        Self {
            layout: Layout::new(size),
            cursor: open.unwrap_or(centre),
            focus: None,
            tens: None,
            held_dot: None,
            stopped_at: None,
            shows_chains: false,
            shows_numbers: false,
            closed_at: None,
            colours: [Color::Reset; 2],
        }
    }

    fn preview() -> parlour_core::Result<Session<Dots>> {
        let moves =
            "10 50 11 56 20 12 21 58 27 52 63 33 64 36 70 37 24 55 71 29 74 35 79 14 61 30 39 15 51 16 57 75 69 34 73";
        scripted(&[], 0, &moves.split(' ').collect::<Vec<_>>())
    }

    fn least_size(&self, game: &Dots) -> Size {
        Layout::least_size(game.size())
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, scene: &Scene<Dots>) {
        let (game, size) = (scene.game, scene.game.size());
        let lit = scene.reason().and_then(|reason| reason.focus().first()).map(|&cell| size.sides(cell)[0]);
        self.layout.arrange(area, scene.best().or(lit).or(scene.played).or(self.focus));
        self.colours = side_colours(canvas.theme);
        let progress = self.closed_at.map_or(1.0, |began| canvas.progress(began, FILLING));
        let picture = Picture::new(scene, canvas.theme, self.shows_chains || is_lesson(scene), progress);
        let mut painter = Painter { canvas, layout: &self.layout, board: size };
        painter.board(&picture, (scene.interactive && !game.status().is_over()).then_some(self.cursor));
        if self.shows_numbers || self.tens.is_some() {
            painter.labels(game.position().open_edges(), self.tens);
        }
    }

    fn figures(&self, scene: &Scene<Dots>) -> Vec<Figure> {
        let (game, mover) = (scene.game, scene.game.side());
        let is_playing = !game.status().is_over();
        let score = |side: usize| {
            let player = if is_lesson(scene) && !game.is_computer(side) { "engine" } else { game.player(side) };
            let arrow = if is_playing && side == mover { '►' } else { ' ' };
            Figure::new(format!("{arrow} {} {player}", game.symbol(side)), game.scores()[side])
                .colour(self.colours[side])
        };
        let last = game.history().last().map_or("-".into(), |event| game.size().edge_name(event.edge));
        let turn = if is_playing { game.symbol(mover) } else { '-' };
        let mut figures = vec![score(0), score(1), Figure::new("Turn", turn), Figure::new("Last", last)];
        if is_playing && (self.shows_chains || is_lesson(scene)) {
            let count = ChainCount::of(game.position());
            let wants_odd = if count.mover_wants_odd { mover } else { 1 - mover };
            figures.push(Figure::new("Long chains", count.long_chains).tone(Tone::Warn));
            figures.extend([0, 1].map(|side| {
                Figure::new(format!("{} wants", game.symbol(side)), if side == wants_odd { "odd" } else { "even" })
            }));
        }
        figures
    }

    fn offers(&self, game: &Dots) -> Vec<Offer> {
        let can_take = game.size().boxes().any(|cell| game.position().open_count(cell) == 1);
        let mut offers = ARROWS.to_vec();
        if !game.status().is_over() {
            offers.extend([CONFIRM.offer_as("Draw", "Draw the edge"), TAKE.offer().footer(can_take)]);
            offers.push(OVERLAY.offer_as("Chains", "Chains, then edge numbers"));
            offers.extend(game.size().has_labels().then_some(NUMBERS.offer()));
        }
        offers
    }

    fn input(&mut self, input: Input, game: &Dots, _: &Settings) -> Response<Edge> {
        self.respond(input, game)
    }

    fn moved(&mut self, _: &Dots, event: &Event) {
        self.focus = Some(event.edge);
        self.closed_at = event.closed().next().map(|_| Instant::now());
    }

    fn jumped(&mut self, game: &Dots) {
        (self.tens, self.held_dot, self.stopped_at, self.closed_at) = (None, None, None, None);
        self.focus = Some(game.history().last().map_or(self.cursor, |event| event.edge));
    }

    fn prompt(&self, game: &Dots) -> String {
        let (mover, size) = (game.symbol(game.side()), game.size());
        if let Some(tens) = self.tens {
            return format!("Edge {tens}_: type its second digit.");
        }
        if let Some(handout) = parlour_dots::Offer::of(game.position()).handout
            && self.stopped_at.as_ref() == Some(game.position())
        {
            let (boxes, edge) = (text::counted(handout.boxes.len(), "box"), size.edge_name(handout.edge));
            return format!(
                "Press again to take the last {boxes}, or give them away with {edge} and make your opponent move next."
            );
        }
        let last = game.history().last().map_or_else(String::new, |event| game.narrate(event) + " ");
        match game.is_computer(game.side()) {
            true => format!("{last}{mover} is thinking..."),
            false if size.has_labels() => {
                format!("{last}{mover} to move: click an edge, use the cursor, or type its number.")
            }
            false => format!("{last}{mover} to move: click an edge, or use the cursor."),
        }
    }

    fn overlay(&self) -> Overlay {
        if self.shows_chains { Overlay::Drawn } else { Overlay::Off }
    }

    fn notes(game: &Dots, analysis: &Analysis<Dots>) -> Notes {
        let findings = &analysis.findings;
        let line = match findings.method {
            Method::Search => 1,
            Method::Nimstring => 2,
            Method::Sampling => 3,
        };
        let expected = Figure::new("Expected line", findings.line.join(" ")).tone(Tone::Plain);
        Notes { code: CODE, line: Some(line), counters: vec![expected], ..Notes::candidates(game, analysis) }
    }
}
