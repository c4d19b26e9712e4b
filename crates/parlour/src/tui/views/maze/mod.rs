//! The maze on screen: walking it, and the ways into its lessons and its editor.

mod actions;
mod board;
mod carving;
mod draft;
pub mod editor;
mod look;
mod marks;
mod minimap;
mod progress;
mod scripts;
mod site;
mod solving;

use std::collections::HashMap;
use std::time::{Duration, Instant};

use anyhow::Result;
use parlour_core::{Budget, Cell, Direction, Engine, Game, Kind, OptionSpec, Options, Session, text};
use parlour_maze::{Advice, MAX_CELLS, Maze, MazeEngine, Print, Prospect, Solver, Stride, Trail};
use ratatui::layout::{Position, Rect, Size};

use self::actions::{EDIT, MAP, RUNNING, RUNS, ZOOM};
use self::board::{Board, Picture, Zoom, furnished};
use self::carving::Carving;
use self::editor::Editor;
use self::look::Look;
use self::solving::Solving;
use crate::store::settings::Settings;
use crate::tui::action::{ARROWS, Action, CONFIRM, Offer};
use crate::tui::canvas::Canvas;
use crate::tui::input::{Button, Gesture, Input};
use crate::tui::lesson::WatchRequest;
use crate::tui::reel::{Reel, reel};
use crate::tui::view::{Response, Reveal, Scene, View, scripted};
use crate::tui::widgets::panel::Figure;

/// How many squares off the trail a click reaches, and a drag.
const CLICK_REACH: u32 = 20;
const DRAG_REACH: u32 = 4;
const GLIDE: Duration = Duration::from_millis(100);

#[derive(Clone)]
pub struct MazeView {
    board: Board,
    trail: Trail,
    /// Whether the arrows run.
    running: bool,
    zoomed_out: bool,
    /// The squares of the last run or click, and when it was made.
    glide: Option<(Vec<Cell>, Instant)>,
}

impl MazeView {
    /// Plays moves that are all legal, and glides the ball along them.
    fn travel(&mut self, game: &Maze, moves: Vec<Direction>) -> Response<Direction> {
        let (grid, ball) = (game.position().grid(), game.position().ball());
        let squares =
            moves.iter().scan(ball, |square, &direction| grid.step(*square, direction).inspect(|&next| *square = next));
        self.glide = (moves.len() > 1).then(|| (squares.collect(), Instant::now()));
        Response::Play(moves)
    }

    fn go(&mut self, game: &Maze, direction: Direction, runs: bool) -> Response<Direction> {
        let run = Some(game.position().run(direction)).filter(|run| runs && !run.is_empty());
        self.travel(game, run.unwrap_or_else(|| vec![direction]))
    }

    /// Runs the only way that is not back, or else straight on.
    fn run_on(&mut self, game: &Maze) -> Response<Direction> {
        let (open, last) = (game.legal_moves(), game.walk().last().copied());
        let onward: Vec<_> = open.iter().copied().filter(|direction| Some(direction.opposite()) != last).collect();
        match (&onward[..], &open[..], last) {
            (&[only], ..) | (_, &[only], _) => self.go(game, only, true),
            (_, _, Some(ahead)) if open.contains(&ahead) => self.go(game, ahead, true),
            ([], ..) => Response::Refuse("the ball is walled in".into()),
            _ => Response::Say(format!("There is a choice here: go {}.", text::either(onward))),
        }
    }

    fn point(&mut self, game: &Maze, at: Position, is_click: bool) -> Response<Direction> {
        let grid = game.position().grid();
        let Some(target) = self.board.square_at(at, grid) else { return Response::Pass };
        let reach = if is_click { CLICK_REACH } else { DRAG_REACH };
        let route = grid.is_floor(target).then(|| self.trail.route(game, target, reach)).flatten();
        match route {
            Some(moves) => self.travel(game, moves),
            None if !is_click => Response::Done,
            None if self.trail.is_fogged(target) => Response::Refuse(format!("{target} is in the fog")),
            None if !grid.is_floor(target) => Response::Refuse(format!("{target} is a wall")),
            None => Response::Refuse(format!("the ball knows no way to {target}: click nearer to its trail")),
        }
    }
}

/// The squares that a hint or a review lights.
fn highlights(scene: &Scene<Maze>) -> HashMap<Cell, Look> {
    let position = scene.game.position();
    let beside = |direction: Direction| position.grid().step(position.ball(), direction);
    let mut lit = HashMap::new();
    if let Some(Advice::Go { way, others, .. }) = scene.reason() {
        if scene.reveal == Reveal::Move {
            lit.extend(way.iter().map(|&square| (square, Look::Hinted)));
            for (_, prospect) in others {
                let Prospect::DeadEnd(squares) = prospect else { continue };
                lit.extend(squares.iter().map(|&square| (square, Look::DeadEnd)));
            }
        } else {
            lit.extend(position.grid().exits(position.ball()).map(|(_, square)| (square, Look::Hinted)));
        }
    }
    if let Some(best) = scene.best() {
        lit.extend(scene.played.and_then(beside).map(|square| (square, Look::Played)));
        lit.extend(beside(best).map(|square| (square, Look::Best(best as u8))));
    }
    lit
}

impl View for MazeView {
    type Game = Maze;

    const ACTIONS: &'static [Action] = actions::ALL;
    const GESTURES: &'static [&'static str] =
        &["A run follows the corridor to the next junction. Click or drag to walk anywhere on the trail, along a \
         straight line, or a short way past them. The wheel and the minimap scroll a large maze."];
    const WATCH_OPTIONS: &'static [OptionSpec] = &[
        Solver::OPTION.default("backtracker"),
        OptionSpec::new(
            "race",
            Kind::Text(|names| solving::racers(names).map(drop)),
            "Race two solvers, such as bfs,a-star",
        ),
        OptionSpec::new("carve", Kind::Flag, "Watch the generator carve the maze"),
    ];
    const SPEED: f64 = 15.0;

    fn new(start: &Maze) -> Self {
        Self { board: Board::default(), trail: Trail::new(start), running: false, zoomed_out: false, glide: None }
    }

    fn preview() -> parlour_core::Result<Session<Maze>> {
        let mut session = scripted::<Maze>(&[("width", "11"), ("height", "7")], 6, &[])?;
        let mut engine = MazeEngine::default();
        for _ in 0..44 {
            if let Some(best) = engine.choose(session.game().position(), 0, &Budget::default())? {
                session.play(best, 0)?;
            }
        }
        Ok(session)
    }

    fn fit(options: &mut Options, board: Size) {
        for (name, squares) in [("width", board.width / 2), ("height", board.height)] {
            let cells = u32::from(squares.saturating_sub(1) / 2).clamp(2, MAX_CELLS);
            if options.whole(name).is_none() {
                options.set(name, &cells.to_string()).expect("the size is in range");
            }
        }
    }

    fn least_size(&self, _: &Maze) -> Size {
        board::LEAST_SIZE
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, scene: &Scene<Maze>) {
        let position = scene.game.position();
        let (layout, lit) = (position.layout(), highlights(scene));
        let gliding = self.glide.as_ref().and_then(|(squares, began)| {
            squares.get((canvas.progress(*began, GLIDE) * squares.len() as f32) as usize).copied()
        });
        let ball = gliding.unwrap_or(position.ball());
        let look = |square: Cell| {
            let print =
                self.trail.print(square).map(|print| if print == Print::Thread { Look::Thread } else { Look::Spent });
            let mark = lit.get(&square).copied().or(print);
            match furnished(layout, Some(ball), square, mark) {
                Look::Wall | Look::Floor if self.trail.is_fogged(square) && !position.is_won() => Look::Fog,
                look => look,
            }
        };
        self.board.zoom = match () {
            () if self.zoomed_out => Zoom::Far,
            () if scene.interactive => Zoom::Near,
            () => Zoom::Whole,
        };
        self.board.draw(
            canvas,
            area,
            &Picture { grid: layout.grid(), look: &look, focus: ball, landmarks: board::goals(layout) },
        );
    }

    fn figures(&self, scene: &Scene<Maze>) -> Vec<Figure> {
        let mut figures = vec![
            Figure::new("Moves", text::grouped(scene.moves)),
            Figure::new("Retraced", text::grouped(self.trail.retraced())),
            Figure::new("Ball", scene.game.position().ball()),
        ];
        figures.extend(scene.clock.map(Figure::time));
        figures
    }

    fn offers(&self, game: &Maze) -> Vec<Offer> {
        let is_large = self.board.scrolls() || self.zoomed_out;
        let mut offers = Vec::new();
        if !game.status().is_over() {
            offers.extend(ARROWS);
            offers.push(RUNNING.offer_as(if self.running { "Step" } else { "Run " }, RUNNING.help));
            offers.push(CONFIRM.offer_as("Run on", "Run on from here").footer(false));
            offers.extend(RUNS.map(|run| run.offer().footer(false)));
        }
        offers.extend([EDIT.offer(), ZOOM.offer().footer(is_large), MAP.offer().footer(false)]);
        offers
    }

    fn input(&mut self, input: Input, game: &Maze, _: &Settings) -> Response<Direction> {
        let is_playing = !game.status().is_over();
        match input {
            Input::Action(RUNNING) => self.running = !self.running,
            Input::Action(ZOOM) => self.zoomed_out = !self.zoomed_out,
            Input::Action(MAP) => self.board.hides_map = !self.board.hides_map,
            Input::Action(EDIT) if game.has_fog() && is_playing => {
                return Response::Refuse("the editor would lift the fog: find the goal first".into());
            }
            Input::Action(EDIT) => return Response::Open(Box::new(Editor::new(game.position().layout(), None))),
            Input::Action(CONFIRM) if is_playing => return self.run_on(game),
            Input::Action(action) => {
                let run = RUNS.iter().position(|run| *run == action).map(|index| Direction::ALL[index]);
                let Some(direction) = run.or(action.direction()) else { return Response::Pass };
                return self.go(game, direction, self.running != run.is_some());
            }
            Input::Mouse(Gesture::Scroll(direction), _) => self.board.scroll(direction),
            Input::Mouse(Gesture::Press(Button::Left) | Gesture::Drag(Button::Left), at)
                if self.board.scroll_by_map(at) => {}
            Input::Mouse(Gesture::Press(Button::Left), at) if is_playing => return self.point(game, at, true),
            Input::Mouse(Gesture::Drag(Button::Left), at) if is_playing => return self.point(game, at, false),
            _ => return Response::Pass,
        }
        Response::Done
    }

    fn moved(&mut self, game: &Maze, stride: &Stride) {
        self.trail.step(game.position().grid(), stride.direction);
    }

    fn jumped(&mut self, game: &Maze) {
        self.trail.follow(game);
        self.glide = None;
    }

    fn prompt(&self, _: &Maze) -> String {
        let arrows = if self.running { "The arrows run to the next junction" } else { "The arrows step" };
        format!("Bring the ball to the goal. {arrows}; or click where it should go.")
    }

    fn lesson(request: WatchRequest<Maze>) -> Result<Box<dyn Reel>> {
        let asked = &request.watch_options;
        let solver: Solver = asked.word("algorithm").unwrap_or_default().parse()?;
        let racers = asked.word("race").map(solving::racers).transpose()?;
        let lessons = [solver != Solver::Backtracker, racers.is_some(), asked.flag("carve")];
        anyhow::ensure!(
            lessons.iter().filter(|asked| **asked).count() < 2,
            "pass only one of --algorithm, --race and --carve"
        );
        if asked.flag("carve") {
            return Ok(reel(Carving::new(&request)?));
        }
        Ok(reel(Solving::new(request.game.position(), racers.as_ref().map_or(&[solver], |racers| &racers[..]))?))
    }
}
