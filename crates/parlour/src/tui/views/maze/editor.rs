//! The editor: draw walls, move the start and the goal, see a solver cope with every change, and save.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use parlour_core::{Audience, Cancel, Cell, Options, Stopped, text};
use parlour_maze::{Layout, Maze, Outcome, Position, Search, Solver};
use ratatui::layout::{Position as Point, Rect, Size};
use ratatui::style::Modifier;

use super::actions::{MAP, PUT_GOAL, PUT_START, SAVE, SOLVER};
use super::board::{self, Board, Picture, bare};
use super::draft::{Draft, End, Version};
use super::look::Look;
use super::progress::{Event, Progress};
use super::{MazeView, scripts, solving};
use crate::cli::games::maze::output;
use crate::setup::{Setup, Source};
use crate::tui::action::{ARROWS, Action, BACK, CONFIRM, HELP, NEW, Offer, REDO, TAKE_OVER, UNDO, WATCH};
use crate::tui::canvas::Canvas;
use crate::tui::input::{Button, Gesture, Input};
use crate::tui::job::{BLINK, Job};
use crate::tui::screen::{Context, Message, Screen};
use crate::tui::screens::{Destination, WatchSetup};
use crate::tui::theme::Tone;
use crate::tui::view::View;
use crate::tui::widgets::line_editor::LineEditor;
use crate::tui::widgets::panel::{self, Figure};
use crate::{files, games};

pub struct Editor {
    draft: Draft,
    board: Board,
    cursor: Cell,
    /// Where the keys last left the cursor. To follow the mouse would scroll the maze under it.
    focus: Cell,
    /// What the mouse is doing while a button is down.
    stroke: Option<Stroke>,
    solver: Solver,
    /// What the latest search was given, its result once that is in, and the last result until then.
    asked: Option<(Version, Solver)>,
    solving: Option<Job<Option<Progress>>>,
    solved: Option<Progress>,
    saved: Version,
    file_name: String,
    /// The file name, while it is being typed.
    naming: Option<LineEditor>,
    /// The file that the user has saved to or agreed to replace.
    replaceable: Option<PathBuf>,
}

#[derive(Clone, Copy)]
enum Stroke {
    Paint { floor: bool },
    Carry(End),
}

impl Editor {
    pub fn new(layout: &Layout, file_name: Option<&str>) -> Self {
        let draft = Draft::new(layout);
        let (board, stroke, asked, solving, solved, naming, replaceable) = Default::default();
        let (saved, file_name) = (draft.now.clone(), file_name.unwrap_or("maze.txt").to_owned());
        let (cursor, solver) = (layout.start(), Solver::BreadthFirst);
        Self {
            draft,
            board,
            cursor,
            focus: cursor,
            stroke,
            solver,
            asked,
            solving,
            solved,
            saved,
            file_name,
            naming,
            replaceable,
        }
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Result<()> {
        let (now, cursor) = (&mut self.draft.now, self.cursor);
        match action {
            CONFIRM if now.is_end(cursor) => anyhow::bail!("the ball and the goal need floor under them"),
            CONFIRM => now.paint(cursor, cursor, !now.grid.is_floor(cursor)),
            PUT_START => now.put(End::Start, cursor)?,
            PUT_GOAL => now.put(End::Goal, cursor)?,
            NEW => now.clear(),
            UNDO => self.draft.undo()?,
            REDO => self.draft.redo()?,
            SOLVER => self.solver = Solver::ALL[(self.solver as usize + 1) % Solver::ALL.len()],
            MAP => self.board.hides_map = !self.board.hides_map,
            SAVE => self.naming = Some(LineEditor::new(&self.file_name)),
            WATCH | TAKE_OVER => self.leave_for(action, context)?,
            _ => {
                let next =
                    action.direction().and_then(|direction| cursor.step(direction, now.grid.rows(), now.grid.cols()));
                self.cursor = next.unwrap_or(cursor);
                self.focus = self.cursor;
            }
        }
        self.draft.settle();
        Ok(())
    }

    /// Watches the solver on this maze, or plays it.
    fn leave_for(&self, action: Action, context: &mut Context) -> Result<()> {
        let position = Position::new(self.draft.now.layout()?.into()).to_string();
        let setup = Setup::of(Source::Board(files::Board::in_place(&position)));
        let watch_options =
            Some(Options::new(MazeView::WATCH_OPTIONS, Audience::Player).with("algorithm", self.solver.name())?);
        let destination = match action {
            WATCH => Destination::Watch(WatchSetup { setup, watch_options, ..WatchSetup::default() }),
            _ => Destination::Play(setup),
        };
        context.go(games::of::<Maze>(), destination);
        Ok(())
    }

    fn mouse(&mut self, gesture: Gesture, at: Point) {
        let now = &mut self.draft.now;
        let square = self.board.square_at(at, &now.grid);
        match (gesture, square) {
            (Gesture::Scroll(direction), _) => return self.board.scroll(direction),
            (Gesture::Press(button), Some(square)) => {
                self.cursor = square;
                self.stroke = Some(match button {
                    Button::Left if square == now.start => Stroke::Carry(End::Start),
                    Button::Left if now.is_goal(square) => Stroke::Carry(End::Goal),
                    _ => Stroke::Paint { floor: button != Button::Left || !now.grid.is_floor(square) },
                });
            }
            (Gesture::Press(_) | Gesture::Drag(_), None) if self.stroke.is_none() && self.board.scroll_by_map(at) => {}
            (Gesture::Release(_), _) => {
                self.stroke = None;
                self.draft.settle();
                return;
            }
            (Gesture::Drag(_), _) => {}
            _ => return,
        }
        let Some((stroke, square)) = self.stroke.zip(square) else { return };
        match stroke {
            Stroke::Paint { floor } => now.paint(self.cursor, square, floor),
            // While it is over a wall, it stays on the last floor.
            Stroke::Carry(end) if square != self.cursor => now.put(end, square).unwrap_or_default(),
            Stroke::Carry(_) => {}
        }
        self.cursor = square;
    }

    fn save(&mut self, name: &str, context: &mut Context) -> Result<()> {
        anyhow::ensure!(!name.is_empty(), "a file needs a name");
        let path = Path::new(name);
        if self.replaceable.replace(path.to_owned()).as_deref() != Some(path) && path.exists() {
            let key = context.key(CONFIRM);
            context.say(Message::new(Tone::Warn, format!("{name} is there already. {key} again replaces it.")));
            return Ok(());
        }
        output::save(&self.draft.now.layout()?, None, None, path)?;
        (self.saved, self.file_name, self.naming) = (self.draft.now.clone(), name.to_owned(), None);
        context.say(Message::new(Tone::Good, format!("Saved as {name}.")));
        Ok(())
    }

    fn look(&self, square: Cell) -> Look {
        let now = &self.draft.now;
        match bare(&now.grid, square) {
            _ if square == now.start => Look::Ball,
            _ if now.is_goal(square) => Look::Goal,
            Look::Floor => self.solved.as_ref().and_then(|solved| solved.marks.get(square)).unwrap_or(Look::Floor),
            wall => wall,
        }
    }
}

/// None if it is cancelled.
fn solve(version: &Version, solver: Solver, cancel: &Cancel) -> Option<Progress> {
    let layout = version.layout().ok()?;
    let mut progress = Progress::new(solver, layout.grid());
    let solution = Search::from(solver).observe(&layout, &mut |step| {
        progress.apply(&Event::Step(step));
        if cancel.is_cancelled() { Err(Stopped) } else { Ok(()) }
    });
    progress.apply(&Event::Ended(Arc::new(solution.ok()?.outcome)));
    Some(progress)
}

impl Screen for Editor {
    fn title(&self) -> (String, String) {
        let (grid, state) = (&self.draft.now.grid, if self.draft.now == self.saved { "" } else { ", not saved" });
        ("Maze editor".into(), format!("{}  {}x{} squares{state}", self.file_name, grid.cols(), grid.rows()))
    }

    fn offers(&self) -> Vec<Offer> {
        if self.naming.is_some() {
            return vec![CONFIRM.offer_as("Save", SAVE.help), BACK.offer_as("Cancel", "Do not save")];
        }
        let own = [
            SOLVER.offer(),
            SAVE.offer(),
            WATCH.offer_as("Watch", "Watch the solver's steps"),
            TAKE_OVER.offer_as("Play", "Play this maze"),
            UNDO.offer_as("Undo", "Take back a change"),
            NEW.offer_as("Clear", "Take away all inner walls"),
            CONFIRM.offer_as("Wall", "Build or take away a wall"),
            PUT_START.offer(),
            PUT_GOAL.offer(),
            REDO.offer_as("Redo", "Make it again"),
            MAP.offer().footer(false),
        ];
        [&own[..], &ARROWS].concat()
    }

    fn about(&self) -> Vec<String> {
        let paragraphs = [
            "Drag from the floor to build walls, and from a wall, or with the right button, to take them away. Drag \
             the ball and the goal to move them.",
            "The solver runs again after every change, and shows its path and the squares that it visited.",
            "A file's extension chooses its format: .png, .svg, .posts, or anything else for a grid of characters.",
        ];
        paragraphs.map(String::from).into()
    }

    fn least_size(&self) -> Size {
        panel::with_panel(board::LEAST_SIZE)
    }

    fn update(&mut self, _: &mut Context) {
        let (version, solver) = (self.draft.now.clone(), self.solver);
        let is_new = self.asked.as_ref().is_none_or(|asked| asked.0 != version || asked.1 != solver);
        if is_new {
            self.asked = Some((version.clone(), solver));
            self.solving = Some(Job::spawn(move |budget| solve(&version, solver, &budget.cancel)));
        }
        if let Some(solved) = Job::finish_within(&mut self.solving, BLINK * u32::from(is_new)) {
            self.solved = solved;
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        let (place, side) = panel::split(area);
        let (mut board, now) = (self.board.clone(), &self.draft.now);
        let picture = Picture {
            grid: &now.grid,
            look: &|square| self.look(square),
            focus: self.focus,
            landmarks: &[now.start, now.goals[0]],
        };
        canvas.clipped(place, |canvas| board.draw(canvas, place, &picture));
        if let Some(cursor) = board.place(self.cursor).filter(|_| !now.is_end(self.cursor)) {
            let theme = canvas.theme;
            let style = if now.grid.is_floor(self.cursor) {
                theme.style(Tone::Warn).bg(theme.background)
            } else {
                theme.solid(theme.text)
            };
            canvas.fill(cursor, style);
            canvas.centred(cursor, "[]", style.add_modifier(Modifier::BOLD));
        }
        self.board = board;
        let mut figures = vec![
            Figure::new("Cursor", self.cursor),
            Figure::new("", scripts::of_solver(self.solver).title).tone(Tone::Accent),
        ];
        figures.extend(self.solved.iter().flat_map(solving::counters));
        panel::draw(canvas, side, &figures);
    }

    fn message(&self, _: &Context) -> Message {
        if let Some(naming) = &self.naming {
            return Message::new(Tone::Accent, format!("Save as: {}", text::printable(&naming.shown(60))));
        }
        let solved = self.solved.as_ref().filter(|_| self.solving.is_none());
        match solved.and_then(|solved| solved.sentence().zip(solved.outcome.as_deref())) {
            Some((sentence, Outcome::Found(_))) => Message::new(
                Tone::Dim,
                sentence + " Drag to build or take away walls, or to move the ball or the goal.",
            ),
            Some((sentence, _)) => Message::new(Tone::Warn, sentence),
            None => Message::new(Tone::Dim, "Solving..."),
        }
    }

    fn input(&mut self, input: Input, context: &mut Context) -> bool {
        match (input, &mut self.naming) {
            (Input::Action(CONFIRM), Some(naming)) => {
                let name = naming.text().trim().to_owned();
                let saved = self.save(&name, context);
                context.check(saved);
            }
            (Input::Action(BACK), Some(_)) => (self.naming, self.replaceable) = (None, None),
            (_, Some(naming)) => return naming.input(input),
            (Input::Action(BACK | HELP), None) => return false,
            (Input::Action(action), None) => {
                let acted = self.act(action, context);
                context.check(acted);
            }
            (Input::Mouse(gesture, at), None) => self.mouse(gesture, at),
            _ => return false,
        }
        true
    }

    fn unsaved_work(&self, context: &Context) -> Option<String> {
        (self.draft.now != self.saved).then(|| format!("The changes are not saved: {} saves them.", context.key(SAVE)))
    }

    fn is_typing(&self) -> bool {
        self.naming.is_some()
    }
}
