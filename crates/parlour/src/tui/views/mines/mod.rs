//! Minesweeper on screen.

mod board;
mod lesson;
mod look;
mod mouse;
mod notes;

use std::time::Duration;

use anyhow::Result;
use parlour_core::text::percent;
use parlour_core::{Cell, Game, Session, Status, text};
use parlour_mines::{Action as Deed, Event, Mines, Move, Reason, Start, Tile};
use ratatui::layout::{Rect, Size};

use self::board::{Board, Picture};
use self::lesson::Sweep;
use self::look::{Light, Lights};
use self::mouse::Mouse;
use crate::store::settings::Settings;
use crate::tui::action::{ARROWS, Action, CONFIRM, OVERLAY, Offer};
use crate::tui::canvas::Canvas;
use crate::tui::input::{Gesture, Input};
use crate::tui::lesson::WatchRequest;
use crate::tui::reel::{Reel, reel};
use crate::tui::theme::Tone;
use crate::tui::view::{Overlay, Response, Reveal, Scene, View, scripted};
use crate::tui::widgets::panel::Figure;
use crate::words;

const FLAG: Action = Action::new("flag", "f", "Flag", "Put or remove a flag");
const MARK: Action = Action::new("mark", "x", "Mark", "Put or remove a ?");
/// Cells that one notch of the wheel scrolls.
const WHEEL_STEP: i32 = 3;

#[derive(Clone)]
pub struct MinesView {
    board: Board,
    mouse: Mouse,
    cursor: Cell,
    /// The cell kept in view. The mouse moves the cursor and not this, or the board would slide from under it.
    anchor: Cell,
    shows_risk: bool,
}

impl View for MinesView {
    type Game = Mines;

    const ACTIONS: &'static [Action] = &[FLAG, MARK];
    const GESTURES: &'static [&'static str] =
        &["Left click opens, right click flags; the middle button, or both, chord. The face starts a new game."];
    const DAILY_OPTIONS: &'static [(&'static str, &'static str)] = &[("level", "intermediate")];
    const SPEED: f64 = 6.0;

    fn new(start: &Mines) -> Self {
        let cursor = start.position().shape().centre();
        Self { board: Board::default(), mouse: Mouse::default(), cursor, anchor: cursor, shows_risk: false }
    }

    fn preview() -> parlour_core::Result<Session<Mines>> {
        let options = [("width", "20"), ("height", "11"), ("mines", "30"), ("start", "opening")];
        let mut session = scripted::<Mines>(&options, 3, &["open 6,10"])?;
        let (position, layout) = (session.game().position().clone(), session.game().layout().cloned());
        for cell in position.shape().cells().filter(|&cell| board::open_neighbours(&position, cell) > 2) {
            if layout.as_ref().is_some_and(|layout| layout.has_mine(cell)) {
                session.play(Deed::Flag.at(cell), 0)?;
            }
        }
        Ok(session)
    }

    fn least_size(&self, game: &Mines) -> Size {
        board::least_size(game.position().shape())
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, scene: &Scene<Mines>) {
        let is_playing = scene.interactive && !scene.game.status().is_over();
        let mut lights = Lights::default();
        match (scene.reason(), scene.reveal) {
            (Some(reason), Reveal::Move) => lights.explain(reason),
            (Some(reason), _) => lights.set(reason.focus(), Light::Clue),
            (None, _) => {}
        }
        lights.set(scene.played.map(|played| played.cell), Light::Played);
        lights.set(scene.best().map(|best| best.cell), Light::Best);
        lights.set(scene.game.autopsy().and_then(|autopsy| autopsy.safe), Light::Best);
        lights.set(self.mouse.held_down(scene.game.position()), Light::Pressed);
        let hinted = scene.best().map(|best| best.cell).or_else(|| scene.reason()?.focus().first().copied());
        let shown = scene.played.or(scene.last.map(|event| event.play)).filter(|_| !scene.interactive);
        let picture = Picture {
            lights,
            risks: scene.analysis.filter(|_| self.shows_risk).map(|analysis| &analysis.findings),
            cursor: is_playing.then_some(self.cursor),
            follow: hinted.or(shown.map(|play| play.cell)).unwrap_or(self.anchor),
            clock: scene.clock,
            restarts: scene.interactive && scene.clock.is_some(),
            ..Picture::of(scene.game)
        };
        self.board.draw(canvas, area, &picture);
    }

    fn figures(&self, scene: &Scene<Mines>) -> Vec<Figure> {
        if scene.game.status().is_over() {
            return result(scene.game, scene.clock);
        }
        let position = scene.game.position();
        let mut figures: Vec<Figure> = scene.clock.map(Figure::time).into_iter().collect();
        figures.push(Figure::new("Mines", text::grouped(position.unflagged())));
        figures.push(Figure::new("To open", text::grouped(position.safe_left())));
        figures.push(Figure::new("Clicks", text::grouped(scene.moves)));
        figures.extend(scene.interactive.then(|| Figure::new("Cell", self.cursor)));
        if self.shows_risk {
            let findings = scene.analysis.map(|analysis| &analysis.findings);
            let risk = findings.and_then(|findings| findings.probabilities[position.shape().index(self.cursor)]);
            let about = if findings.is_some_and(|findings| findings.estimated) { "about " } else { "" };
            figures.push(Figure::new("Risk", risk.map_or("-".into(), |risk| format!("{about}{}", percent(risk)))));
        }
        figures
    }

    fn offers(&self, game: &Mines) -> Vec<Offer> {
        if game.status().is_over() {
            return ARROWS.to_vec();
        }
        let risk = OVERLAY.offer_as("Risk", "Shade the cells by risk");
        [&ARROWS[..], &[CONFIRM.offer_as("Open", "Open a cell, or chord"), FLAG.offer(), risk, MARK.offer()]].concat()
    }

    fn input(&mut self, input: Input, game: &Mines, settings: &Settings) -> Response<Move> {
        let shape = game.position().shape();
        if let Some(direction) = input.direction() {
            if game.status().is_over() {
                self.board.scroll(direction, WHEEL_STEP);
            } else {
                self.cursor = self.cursor.step(direction, shape.height(), shape.width()).unwrap_or(self.cursor);
                self.anchor = self.cursor;
            }
            return Response::Done;
        }
        match input {
            Input::Mouse(Gesture::Scroll(direction), _) => self.board.scroll(direction, WHEEL_STEP),
            _ if game.status().is_over() => return Response::Pass,
            Input::Action(CONFIRM) => return Response::Play(vec![Deed::Open.at(self.cursor)]),
            Input::Action(FLAG) => return Response::Play(vec![Deed::Flag.at(self.cursor)]),
            Input::Action(MARK) => return Response::Play(vec![Deed::Mark.at(self.cursor)]),
            Input::Action(OVERLAY) => self.shows_risk = !self.shows_risk,
            Input::Mouse(gesture, at) => {
                let cell = self.board.cell_at(at);
                let before = self.cursor;
                self.cursor = cell.unwrap_or(before);
                if gesture == Gesture::Hover && self.cursor == before {
                    return Response::Pass;
                }
                return self.mouse.respond(gesture, cell, game.position(), settings.marks);
            }
            _ => return Response::Pass,
        }
        Response::Done
    }

    fn moved(&mut self, game: &Mines, event: &Event) {
        self.board.ripple(game.position(), event);
        if self.cursor != event.play.cell {
            (self.cursor, self.anchor) = (event.play.cell, event.play.cell);
        }
    }

    fn jumped(&mut self, _: &Mines) {
        self.board.settle();
        self.mouse = Mouse::default();
    }

    fn prompt(&self, game: &Mines) -> String {
        let position = game.position();
        match (game.start().filter(|_| position.open_count() == 0), position.tile(self.cursor)) {
            (Some(Start::NoGuess), _) => "Open any cell. From there, this board never needs a guess.",
            (Some(_), _) => "Open any cell: the first is never a mine.",
            _ if self.shows_risk => "Each cell beside a number shows its chance of a mine, in percent.",
            (_, Tile::Open(_)) => "Open a number whose flags are all placed to clear the cells around it.",
            _ => "Left click opens a cell and right click flags it; or move with the arrows.",
        }
        .into()
    }

    fn overlay(&self) -> Overlay {
        if self.shows_risk { Overlay::Analysed } else { Overlay::Off }
    }

    fn lesson(request: WatchRequest<Mines>) -> Result<Box<dyn Reel>> {
        Ok(reel(Sweep::new(request)))
    }
}

impl Lights {
    /// Lights all that a reason rests on.
    fn explain(&mut self, reason: &Reason) {
        self.set(reason.focus(), Light::Clue);
        if let Reason::Certain { proof, .. } = reason {
            // A lone step is named in the sentence, as the hardest is.
            let lone = proof.steps.first().filter(|_| proof.steps.len() == 1);
            for step in lone.into_iter().chain([proof.crux(), &proof.last]) {
                self.deduce(step);
            }
        }
    }
}

/// The figures of a finished game.
fn result(game: &Mines, clock: Option<Duration>) -> Vec<Figure> {
    let mut figures: Vec<Figure> =
        clock.map(|clock| Figure::new("Time", words::exact_clock(clock))).into_iter().collect();
    let Some(effort) = game.effort() else { return figures };
    figures.push(match game.status() {
        Status::Won => Figure::new("3BV", effort.three_bv),
        _ => Figure::new("3BV", format!("{}/{}", effort.solved, effort.three_bv)),
    });
    figures.extend(clock.map(|clock| match clock.as_millis() {
        0 => Figure::new("3BV/s", "-"),
        _ => Figure::new("3BV/s", format!("{:.2}", effort.solved as f64 / clock.as_secs_f64())),
    }));
    figures.push(Figure::new("Clicks", text::grouped(effort.clicks)));
    figures.push(Figure::new("Efficiency", format!("{:.0}%", effort.efficiency())));
    figures.extend(game.autopsy().map(|autopsy| match autopsy.safe.is_none() && autopsy.risk < 1.0 {
        true if autopsy.estimated => Figure::new("Guess", "unclear"),
        true => Figure::new("Guess", "forced").tone(Tone::Good),
        false => Figure::new("Guess", "needless").tone(Tone::Bad),
    }));
    figures
}
