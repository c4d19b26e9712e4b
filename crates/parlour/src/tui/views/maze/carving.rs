//! The lesson of a generator.

use std::sync::Arc;

use anyhow::{Result, ensure};
use parlour_core::{Cell, Flow, Game, Seed, Step, Stopped, text};
use parlour_maze::Generator::{AldousBroder, Division, Kruskal, Prim, Wilson};
use parlour_maze::{Layout, Maze, Plan, Work};
use ratatui::layout::Rect;

use super::board::{self, Board, Picture, Zoom, furnished};
use super::scripts;
use super::site::Site;
use super::solving::HOW_TO_START;
use crate::tui::canvas::Canvas;
use crate::tui::lesson::{Feed, Lesson, Notes, Staging, WatchRequest};
use crate::tui::screen::Message;
use crate::tui::theme::Tone;
use crate::tui::widgets::panel::Figure;

#[derive(Clone)]
pub struct Carving {
    plan: Plan,
    seed: Seed,
    /// The maze that the same plan and seed dealt, for its start and goal.
    finished: Arc<Layout>,
    site: Site,
    board: Board,
    /// Counted when the generator has ended.
    dead_ends: Option<usize>,
}

pub enum Event {
    Step(Step<Work>),
    Ended { dead_ends: usize },
}

impl Carving {
    pub fn new(request: &WatchRequest<Maze>) -> Result<Self> {
        ensure!(request.is_dealt, "--carve shows a generator at work, so it takes a seed and not --from or --daily");
        let (plan, finished) = (Plan::from_options(&request.options)?, request.start.position().layout().clone());
        let leaps = matches!(plan.generator, Kruskal | Prim | Division);
        Ok(Self {
            plan,
            seed: request.seed,
            finished,
            site: Site::new(&plan)?,
            board: Board::new(if leaps { Zoom::Overview } else { Zoom::Whole }),
            dead_ends: None,
        })
    }

    fn cells(&self) -> u32 {
        self.plan.width * self.plan.height
    }
}

impl Lesson for Carving {
    type Step = Event;

    fn algorithm(&self) -> impl FnOnce(&Feed<Event>) -> Flow + Send + 'static {
        let (plan, seed) = (self.plan, self.seed);
        move |feed: &Feed<Event>| {
            let mut grid = plan.solid().map_err(|_| Stopped)?;
            plan.carve(&mut grid, seed, &mut |step| feed.send(Event::Step(step)))?;
            feed.send(Event::Ended { dead_ends: grid.dead_ends() })
        }
    }

    fn apply(&mut self, event: &Event) {
        match *event {
            Event::Step(step) => self.site.apply(step),
            Event::Ended { dead_ends } => self.dead_ends = Some(dead_ends),
        }
    }

    fn staging(&self) -> Staging {
        let speed = match self.plan.generator {
            Division => 8.0,
            Wilson | AldousBroder => 60.0,
            _ => 30.0,
        };
        let title = format!("{} carves, seed {}", scripts::of_generator(self.plan.generator).title, self.seed);
        Staging { title, speed, waits: true, least: board::LEAST_SIZE }
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        let (layout, has_ended) = (&*self.finished, self.dead_ends.is_some());
        let look = |square: Cell| {
            if has_ended { furnished(layout, Some(layout.start()), square, None) } else { self.site.look(square) }
        };
        let focus = self.site.focus.unwrap_or(layout.start());
        self.board.draw(canvas, area, &Picture { grid: layout.grid(), look: &look, focus, landmarks: &[] });
    }

    fn notes(&self) -> Notes {
        Notes {
            code: scripts::of_generator(self.plan.generator).code,
            line: self.site.line.filter(|_| self.dead_ends.is_none()),
            counters: vec![
                Figure::new("Cells", text::grouped(self.cells())),
                Figure::new("Passages", text::grouped(self.site.passages)),
            ],
            structures: vec![self.site.structure()],
        }
    }

    fn caption(&self) -> Message {
        let idea = scripts::of_generator(self.plan.generator).idea;
        match self.dead_ends {
            Some(dead_ends) => {
                let share = 100.0 * dead_ends as f64 / f64::from(self.cells());
                let (passages, dead_ends) =
                    (text::counted(self.site.passages, "passage"), text::counted(dead_ends, "dead end"));
                Message::new(
                    Tone::Good,
                    format!("Carved: {passages}, and {dead_ends}, which is {share:.0}% of the cells."),
                )
            }
            None if self.site.is_braiding => Message::new(Tone::Plain, "Braiding: dead ends are opened into loops."),
            None if self.site.focus.is_none() => Message::new(Tone::Plain, format!("{idea} {HOW_TO_START}")),
            None => Message::new(Tone::Plain, idea),
        }
    }
}
