//! Watching the solver: the numbers that it combines, the risks when logic runs out, and each flood call by call.

use std::sync::Arc;

use parlour_core::{Analysis, Cell, Engine, Error, Flow, Game, Result, Status, Step as Call, Stopped, text};
use parlour_mines::{Deal, Deduction, Mines, Move, Reason, Solver, Tile};
use ratatui::layout::Rect;

use super::board::{self, Board, Picture};
use super::look::{Face, Light};
use super::{MinesView, notes};
use crate::tui::canvas::Canvas;
use crate::tui::lesson::{Feed, Lesson, Notes, Staging, WatchRequest};
use crate::tui::screen::Message;
use crate::tui::theme::Tone;
use crate::tui::view::View;
use crate::tui::widgets::panel::Figure;

/// No more of the call stack than this is lit.
const MOST_LIT_CALLS: usize = 4096;

#[derive(Clone)]
pub enum Step {
    /// Mines that the next move's proof needs.
    Prove(Deduction),
    Decide(Arc<Analysis<Mines>>),
    Play(Move, Option<Deal>),
    Flood(Call<Cell>),
    Fail(Error),
}

#[derive(Clone)]
pub struct Sweep {
    /// Its game and move count follow the steps.
    request: WatchRequest<Mines>,
    board: Board,
    /// Flags on the proved mines, and covers on the cells that the flood has yet to reach.
    masks: Vec<Option<Face>>,
    unreached: usize,
    calls: Vec<Cell>,
    guesses: usize,
    follow: Cell,
    last: Option<Step>,
    narration: String,
}

impl Sweep {
    pub fn new(request: WatchRequest<Mines>) -> Self {
        let shape = request.game.position().shape();
        let (board, masks, calls, narration) = (Board::default(), vec![None; shape.area()], Vec::new(), String::new());
        Self { request, board, masks, unreached: 0, calls, guesses: 0, follow: shape.centre(), last: None, narration }
    }

    fn mask(&mut self, cell: Cell, face: Option<Face>) {
        self.masks[self.request.game.position().shape().index(cell)] = face;
    }

    fn play(&mut self, play: Move, deal: Option<&Deal>) {
        let Ok(event) = self.request.game.play(play, deal) else { return };
        self.request.moves_made += 1;
        self.narration = self.request.game.narrate(&event);
        if event.opened > 1 {
            self.unreached = event.opened;
            let position = self.request.game.position();
            position
                .last_opened(event.opened)
                .for_each(|cell| self.masks[position.shape().index(cell)] = Some(Face::Hidden));
        }
    }

    fn is_flooding(&self) -> bool {
        self.unreached > 0 || !self.calls.is_empty()
    }
}

/// Plays the game out. The outer result is the engine's or the rules' refusal.
fn sweep(request: WatchRequest<Mines>, feed: &Feed<Step>) -> Result<Flow> {
    let WatchRequest { mut game, options, seed, limit, .. } = request;
    let (mut solver, budget) = (Solver::seeded(&options, seed), feed.budget(limit));
    let shape = game.position().shape();
    let mut is_proved = vec![false; shape.area()];
    loop {
        let mut analysis = solver.analyse(game.position(), &budget)?;
        if !matches!(analysis.reason, Reason::Guess { .. }) {
            // Steps are kept for going back, and only a guess shows these, which grow with the board.
            (analysis.findings, analysis.moves) = Default::default();
        }
        let Some(play) = analysis.best else { return Ok(Ok(())) };
        let mut steps = Vec::new();
        if let Reason::Certain { proof, .. } = &analysis.reason {
            for step in &proof.steps {
                let news =
                    step.mines.iter().filter(|&&cell| !std::mem::replace(&mut is_proved[shape.index(cell)], true));
                steps.extend((news.count() > 0).then(|| Step::Prove(step.clone())));
            }
        }
        let deal = game.roll(play, seed, 0)?;
        steps.extend([Step::Decide(Arc::new(analysis)), Step::Play(play, deal.clone())]);
        if steps.into_iter().try_for_each(|step| feed.send(step)).is_err() {
            return Ok(Err(Stopped));
        }
        let event = game.play(play, deal.as_ref())?;
        if event.opened > 1 {
            game.take_back(&event);
            game.play_observed(play, deal.as_ref(), &mut |call| feed.send(Step::Flood(call)))?;
        }
    }
}

impl Lesson for Sweep {
    type Step = Step;

    const AHEAD: usize = 16;
    const OPENING_STEPS: usize = 1;

    fn algorithm(&self) -> impl FnOnce(&Feed<Step>) -> Flow + Send + 'static {
        let request = self.request.clone();
        move |feed: &Feed<Step>| sweep(request, feed).unwrap_or_else(|error| feed.send(Step::Fail(error)))
    }

    fn apply(&mut self, step: &Step) {
        match step {
            Step::Prove(deduction) => {
                self.follow = deduction.numbers.first().map_or(self.follow, |number| number.cell);
                for &cell in &deduction.mines {
                    let is_flagged = self.request.game.position().tile(cell) == Tile::Flag;
                    self.mask(cell, (!is_flagged).then_some(Face::Flag));
                }
            }
            Step::Decide(analysis) => {
                self.follow = analysis.reason.cell().unwrap_or(self.follow);
                self.guesses += usize::from(matches!(analysis.reason, Reason::Guess { .. }));
            }
            Step::Play(play, deal) => self.play(*play, deal.as_ref()),
            Step::Flood(Call::Call(cell)) => self.calls.push(*cell),
            Step::Flood(Call::Visit(cell)) => {
                self.mask(*cell, None);
                self.unreached -= 1;
            }
            Step::Flood(_) => drop(self.calls.pop()),
            Step::Fail(_) => {}
        }
        self.follow = self.calls.last().copied().unwrap_or(self.follow);
        self.last = Some(step.clone());
    }

    fn staging(&self) -> Staging {
        let game = &self.request.game;
        let least = board::least_size(game.position().shape());
        Staging {
            title: format!("the solver plays, {}", game.setting()),
            speed: 2.0 * MinesView::SPEED,
            waits: false,
            least,
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        let mut picture = Picture { follow: self.follow, masks: &self.masks, ..Picture::of(&self.request.game) };
        if self.is_flooding() {
            picture.status = Status::Playing;
        }
        match &self.last {
            Some(Step::Prove(deduction)) => picture.lights.deduce(deduction),
            Some(Step::Decide(analysis)) => {
                picture.lights.explain(&analysis.reason);
                picture.lights.set(analysis.reason.cell(), Light::Best);
                picture.risks = matches!(analysis.reason, Reason::Guess { .. }).then_some(&analysis.findings);
            }
            _ => {}
        }
        picture.lights.set(self.calls.iter().rev().take(MOST_LIT_CALLS).copied(), Light::Waiting);
        picture.lights.set(self.calls.last().copied(), Light::Running);
        self.board.draw(canvas, area, &picture);
    }

    fn notes(&self) -> Notes {
        let position = self.request.game.position();
        let notes = match &self.last {
            Some(Step::Prove(deduction)) => notes::deduction(position, deduction),
            Some(Step::Decide(analysis)) => notes::decision(position, analysis),
            Some(Step::Flood(call)) => notes::flood(Some(*call), &self.calls),
            _ if self.is_flooding() => notes::flood(None, &self.calls),
            _ => notes::opening(),
        };
        let to_open = text::grouped(position.safe_left() + self.unreached);
        Notes { counters: vec![Figure::new("To open", to_open), Figure::new("Guesses", self.guesses)], ..notes }
    }

    fn caption(&self) -> Message {
        let game = &self.request.game;
        let text = match &self.last {
            Some(Step::Fail(error)) => return Message::refusal(error),
            _ if game.status().is_over() && !self.is_flooding() => {
                return Message::ending(game, self.request.moves_made);
            }
            None => return Message::new(Tone::Dim, "Thinking..."),
            Some(Step::Prove(deduction)) => deduction.on_mines(),
            Some(Step::Decide(analysis)) => analysis.reason.to_string(),
            Some(Step::Play(play, _)) if self.is_flooding() => {
                format!("{} is a zero, so the flood fill starts.", play.cell)
            }
            Some(Step::Play(..)) => self.narration.clone(),
            Some(Step::Flood(Call::Call(cell))) => format!("{cell} is hidden: open({cell}) goes on the call stack."),
            Some(Step::Flood(Call::Visit(cell))) => match game.position().tile(*cell) {
                Tile::Open(0) => format!("{cell} is a zero, so every neighbour is safe to open."),
                tile => format!("{cell} shows {}, so the flood stops here.", tile.symbol()),
            },
            Some(Step::Flood(call)) => format!("open({}) is done, and returns.", call.item()),
        };
        Message::new(Tone::Plain, text)
    }
}
