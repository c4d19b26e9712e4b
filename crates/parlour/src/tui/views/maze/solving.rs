//! The lesson of one solver, or a race of two on the same maze.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, sync_channel};

use parlour_core::{Cell, Flow, Result, Step, Stopped, refuse, text};
use parlour_maze::{Layout, Outcome, Position, Search, Solver, Unit};
use ratatui::layout::{Rect, Size};

use super::board::{self, Board, Picture, Zoom, furnished};
use super::progress::{Event, Progress};
use super::scripts;
use crate::tui::canvas::{Canvas, split_right, split_top};
use crate::tui::lesson::{Feed, Lesson, Notes, Staging};
use crate::tui::screen::Message;
use crate::tui::theme::Tone;
use crate::tui::widgets::panel::Figure;
use crate::tui::widgets::structure::Structure;

pub const HOW_TO_START: &str = "Space or F1 starts.";

#[derive(Clone)]
pub struct Solving {
    layout: Arc<Layout>,
    lanes: Vec<(Progress, Board)>,
}

/// Reads `A,B`.
pub fn racers(written: &str) -> Result<[Solver; 2]> {
    match written.split(',').collect::<Vec<_>>()[..] {
        [first, second] => Ok([first.parse()?, second.parse()?]),
        _ => refuse!(
            "a race needs two solvers with a comma between them, such as a-star,breadth-first, not {}",
            text::quote(written)
        ),
    }
}

impl Solving {
    /// The solvers set out from the ball.
    pub fn new(position: &Position, solvers: &[Solver]) -> Result<Self> {
        let mut layout = position.layout().clone();
        if position.ball() != layout.start() {
            layout =
                Arc::new(Layout::new(layout.grid().clone(), position.ball(), layout.goals().to_vec(), Unit::Square)?);
        }
        let lane = |&solver: &Solver| {
            let progress = Progress::new(solver, layout.grid());
            let zoom = if progress.walks() && solvers.len() == 1 { Zoom::Whole } else { Zoom::Overview };
            (progress, Board::new(zoom))
        };
        let lanes = solvers.iter().map(lane).collect();
        Ok(Self { layout, lanes })
    }

    fn race_result(&self) -> Option<String> {
        let result = |(progress, _): &(Progress, Board)| {
            let (title, visited) = (scripts::of_solver(progress.solver).title, text::grouped(progress.visited));
            Some(format!(
                "{title} visited {visited} and {}",
                match progress.outcome.as_deref()? {
                    Outcome::Found(path) => format!("found a path of {}", text::grouped(path.steps())),
                    Outcome::NoExit => "found no exit".into(),
                    Outcome::GaveUp => "gave up".into(),
                }
            ))
        };
        Some(format!("The race is over: {}.", self.lanes.iter().map(result).collect::<Option<Vec<_>>>()?.join("; ")))
    }
}

fn solve(layout: &Layout, solver: Solver, mut send: impl FnMut(Event) -> Flow) -> Flow {
    let solution = Search::from(solver).observe(layout, &mut |step| send(Event::Step(step)))?;
    send(Event::Ended(Arc::new(solution.outcome)))
}

/// Runs each solver on a thread of its own, and lets them visit one square each in turn.
fn race(layout: &Layout, solvers: &[Solver], feed: &Feed<(usize, Event)>) -> Flow {
    std::thread::scope(|scope| {
        let start = |&solver: &Solver| {
            let (sender, events) = sync_channel(Solving::AHEAD);
            scope.spawn(move || solve(layout, solver, |event| sender.send(event).map_err(|_| Stopped)));
            events
        };
        let lanes: Vec<Receiver<Event>> = solvers.iter().map(start).collect();
        let mut is_on = true;
        while std::mem::take(&mut is_on) {
            for (lane, events) in lanes.iter().enumerate() {
                for event in events {
                    let ends_turn = matches!(event, Event::Step(Step::Visit(_)));
                    feed.send((lane, event))?;
                    if ends_turn {
                        is_on = true;
                        break;
                    }
                }
            }
        }
        Ok(())
    })
}

pub fn counters(progress: &Progress) -> [Figure; 2] {
    let path = match progress.outcome.as_deref() {
        Some(Outcome::Found(path)) => Figure::new("Path", text::grouped(path.steps())).tone(Tone::Good),
        Some(Outcome::NoExit) => Figure::new("Path", "no exit").tone(Tone::Warn),
        Some(Outcome::GaveUp) => Figure::new("Path", "gave up").tone(Tone::Warn),
        None => Figure::new("Path", "-").tone(Tone::Dim),
    };
    [Figure::new("Visited", text::grouped(progress.visited)), path]
}

impl Lesson for Solving {
    /// A lane, and what happened in it.
    type Step = (usize, Event);

    fn algorithm(&self) -> impl FnOnce(&Feed<Self::Step>) -> Flow + Send + 'static {
        let layout = self.layout.clone();
        let solvers: Vec<Solver> = self.lanes.iter().map(|(progress, _)| progress.solver).collect();
        move |feed: &Feed<Self::Step>| match solvers[..] {
            [solver] => solve(&layout, solver, |event| feed.send((0, event))),
            _ => race(&layout, &solvers, feed),
        }
    }

    fn apply(&mut self, (lane, event): &Self::Step) {
        self.lanes[*lane].0.apply(event);
    }

    fn staging(&self) -> Staging {
        let titles: Vec<_> = self.lanes.iter().map(|(progress, _)| scripts::of_solver(progress.solver).title).collect();
        let lanes = self.lanes.len() as u16;
        let least = Size::new(board::LEAST_SIZE.width * lanes, board::LEAST_SIZE.height + 1);
        Staging { title: titles.join(" v "), speed: [15.0, 60.0][self.lanes.len() - 1], waits: true, least }
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        let (layout, is_race) = (&*self.layout, self.lanes.len() > 1);
        let (left, right) = split_right(area, area.width / 2);
        let areas = if is_race { [left, right].map(|lane| split_top(lane, 1).1) } else { [area; 2] };
        for ((progress, board), lane) in self.lanes.iter_mut().zip(areas) {
            let has_begun = progress.ball.is_some() || progress.visited > 0;
            let ball = if has_begun { progress.ball } else { Some(layout.start()) };
            let look = |square: Cell| furnished(layout, ball, square, progress.marks.get(square));
            let picture = Picture {
                grid: layout.grid(),
                look: &look,
                focus: ball.unwrap_or(layout.start()),
                landmarks: board::goals(layout),
            };
            let taken = canvas.clipped(lane, |canvas| board.draw(canvas, lane, &picture));
            if is_race {
                let heading = Rect::new(lane.x, taken.y.saturating_sub(1), lane.width, 1);
                canvas.centred(heading, scripts::of_solver(progress.solver).title, canvas.theme.style(Tone::Accent));
            }
        }
    }

    fn notes(&self) -> Notes {
        if let [(progress, _)] = &self.lanes[..] {
            let code = scripts::of_solver(progress.solver).code;
            return Notes {
                code,
                line: progress.line(),
                counters: counters(progress).into(),
                structures: progress.structures(),
            };
        }
        let lane = |(progress, _): &(Progress, Board)| {
            let table = Structure::table(scripts::of_solver(progress.solver).title, counters(progress));
            std::iter::once(table).chain(progress.structures().into_iter().take(1))
        };
        Notes { structures: self.lanes.iter().flat_map(lane).collect(), ..Notes::default() }
    }

    fn caption(&self) -> Message {
        let progress = &self.lanes[0].0;
        let is_race = self.lanes.len() > 1;
        let idea = if is_race {
            "The two take turns, and visit one square each."
        } else {
            scripts::of_solver(progress.solver).idea
        };
        match (progress.sentence(), progress.outcome.as_deref()) {
            (None, _) => Message::new(Tone::Plain, format!("{idea} {HOW_TO_START}")),
            _ if is_race => self
                .race_result()
                .map_or_else(|| Message::new(Tone::Dim, idea), |result| Message::new(Tone::Good, result)),
            (Some(sentence), None) => Message::new(Tone::Plain, sentence),
            (Some(sentence), Some(Outcome::Found(_))) => Message::new(Tone::Good, sentence),
            (Some(sentence), Some(_)) => Message::new(Tone::Warn, sentence),
        }
    }
}
