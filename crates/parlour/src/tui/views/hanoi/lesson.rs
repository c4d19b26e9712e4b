//! Watching Hanoi: the recursion with its call stack, and the counter that gives the same moves.

use std::sync::Arc;

use anyhow::Result;
use parlour_core::{Flow, Game, Kind, OptionSpec, Step, text};
use parlour_hanoi::{Counter, Hanoi, Leg, Solution, Solver, name_discs};
use ratatui::layout::{Rect, Size};

use super::HanoiView;
use super::calls::Calls;
use super::digits::{self, Digits};
use crate::tui::canvas::{Canvas, split_top};
use crate::tui::lesson::{Feed, Lesson, Notes, Staging, WatchRequest};
use crate::tui::reel::{Reel, reel};
use crate::tui::screen::Message;
use crate::tui::self_play::SelfPlay;
use crate::tui::theme::Tone;
use crate::tui::view::{Scene, View};
use crate::tui::widgets::panel::Figure;
use crate::tui::widgets::structure::Structure;

pub const OPTIONS: &[OptionSpec] = &[
    OptionSpec::new("algorithm", Kind::Choice(&["recursion", "counter", "engine"]), "What finds the moves"),
    OptionSpec::new("calls", Kind::Flag, "Make each call and return of the recursion a step of its own"),
];

const COUNTER_CODE: &[&str] = &[
    "for m in 1 .. 2^n - 1:",
    "  d = lowest 1 bit of m",
    "  move disc d one peg:",
    "    left if n-d is even",
    "    or else right",
];
const COUNTER_LINE: usize = 2;
const NUMBERS_AHEAD: u64 = 40;

pub fn choose(request: WatchRequest<Hanoi>) -> Result<Box<dyn Reel>> {
    let (position, shows_calls) = (request.game.position(), request.watch_options.flag("calls"));
    let method = match request.watch_options.word("algorithm") {
        Some("engine") => None,
        Some("counter") => Some(Method::Counter(Counter::new(position)?)),
        named => {
            // Where search may do better than the recursion, the engine plays unless the recursion was asked for.
            let plan = Solver::default().plan(position);
            let suits = named.is_some() || shows_calls || plan.is_shortest() || position.is_standard_start();
            suits.then(|| Method::Recursion(Arc::new(plan)))
        }
    };
    let Some(method) = method else { return Ok(reel(SelfPlay::<HanoiView>::new(request))) };
    let WatchRequest { game, moves_made, .. } = request;
    let (view, calls) = (HanoiView::new(&game), Calls::default());
    Ok(reel(Solving { method, shows_calls, game, moves_made, view, calls, latest: None }))
}

#[derive(Clone)]
enum Method {
    Recursion(Arc<Solution>),
    Counter(Counter),
}

#[derive(Clone)]
struct Solving {
    method: Method,
    shows_calls: bool,
    game: Hanoi,
    moves_made: usize,
    view: HanoiView,
    calls: Calls,
    latest: Option<Step<Leg>>,
}

impl Solving {
    fn has_digits(&self) -> bool {
        let position = self.game.position();
        position.pegs() == 3 && Digits::new(position.variant(), position.discs(), 0).is_some()
    }

    /// The count of the whole game's moves if they are one transfer, and else of the outermost call's.
    fn digits(&self) -> Option<Digits> {
        let (position, outermost) = (self.game.position(), self.calls.open.first());
        let (discs, moves) = match (&self.method, outermost) {
            (Method::Recursion(_), Some(call)) => (call.transfer.height, call.moves),
            (Method::Recursion(plan), None) if !plan.start().is_standard_start() => return None,
            (Method::Recursion(plan), None) => (position.discs(), if position.is_won() { plan.length() } else { 0 }),
            (Method::Counter(_), _) => (position.discs(), self.moves_made as u128),
        };
        Digits::new(position.variant(), discs, moves).filter(|_| self.has_digits())
    }

    fn numbers_ahead(&self, counter: Counter) -> Structure {
        let (made, discs) = (self.moves_made as u64, usize::from(self.game.position().discs()));
        let row = |number: u64| {
            let shift = counter.shift(number);
            let bits = format!("{number:00$b}", discs.min(10));
            let figure =
                Figure::new(&bits[bits.len().saturating_sub(10)..], format!("disc {} {}", shift.disc + 1, shift.play));
            figure.tone(if number == made { Tone::Good } else { Tone::Plain })
        };
        Structure::table("m in binary", (made.max(1)..=counter.last_number().min(made + NUMBERS_AHEAD)).map(row))
    }
}

impl Lesson for Solving {
    /// All that the algorithm did since the last picture.
    type Step = Vec<Step<Leg>>;

    fn algorithm(&self) -> impl FnOnce(&Feed<Self::Step>) -> Flow + Send + 'static {
        let (method, shows_calls) = (self.method.clone(), self.shows_calls);
        move |feed: &Feed<Self::Step>| {
            let mut steps = Vec::new();
            let mut observer = |step| {
                steps.push(step);
                if shows_calls || matches!(step, Step::Visit(_)) {
                    feed.send(std::mem::take(&mut steps))
                } else {
                    Ok(())
                }
            };
            match method {
                Method::Recursion(plan) => plan.walk(0, &mut observer)?,
                Method::Counter(counter) => counter.walk(&mut observer)?,
            }
            if steps.is_empty() { Ok(()) } else { feed.send(steps) }
        }
    }

    fn apply(&mut self, steps: &Self::Step) {
        for &step in steps {
            self.calls.follow(step);
            self.latest = Some(step);
            if let Step::Visit(Leg::Shift(shift)) = step
                && self.game.play(shift.play, None).is_ok()
            {
                self.moves_made += 1;
                self.view.moved(&self.game, &shift);
            }
        }
    }

    fn settle(&mut self) {
        self.view.jumped(&self.game);
    }

    fn staging(&self) -> Staging {
        let name = match self.method {
            Method::Counter(_) => "binary counter",
            Method::Recursion(_) if self.game.position().pegs() > 3 => "Frame-Stewart",
            Method::Recursion(_) => "recursion",
        };
        let board = self.view.least_size(&self.game);
        let least = Size { height: board.height + if self.has_digits() { digits::ROWS } else { 0 }, ..board };
        Staging { title: format!("{name}, {}", self.game.setting()), speed: HanoiView::SPEED, waits: false, least }
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        let (strip, board) = split_top(area, if self.has_digits() { digits::ROWS } else { 0 });
        if let Some(digits) = self.digits() {
            digits.draw(canvas, strip);
        }
        self.view.draw(canvas, board, &Scene::new(&self.game, self.moves_made, None));
    }

    fn notes(&self) -> Notes {
        let position = self.game.position();
        let (code, line, structure) = match self.method {
            Method::Recursion(_) => (Calls::code(position), self.calls.line(position), self.calls.structure()),
            Method::Counter(counter) => {
                let line = self.latest.filter(|_| !position.is_won()).map(|_| COUNTER_LINE);
                (COUNTER_CODE, line, self.numbers_ahead(counter))
            }
        };
        let counters = self.view.figures(&Scene::new(&self.game, self.moves_made, None));
        Notes { code, line, counters, structures: vec![structure] }
    }

    fn caption(&self) -> Message {
        if self.game.status().is_over() {
            return Message::ending(&self.game, self.moves_made);
        }
        let text = match self.latest {
            None => self.game.task(),
            Some(Step::Call(leg)) => format!("Call: take {leg}."),
            Some(Step::Return(Leg::Transfer(done))) => {
                format!("Return: peg {} now has {}.", done.to + 1, name_discs(done.discs()))
            }
            Some(step) => {
                let reason = self.digits().and_then(Digits::clause).unwrap_or_default();
                format!("Move {}: {}{reason}.", text::grouped(self.moves_made), step.item())
            }
        };
        Message::new(Tone::Plain, text)
    }
}
