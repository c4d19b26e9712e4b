//! The maze's own keys, in play and in the editor.

use crate::tui::action::Action;

pub const RUNNING: Action = Action::new("maze-running", "f", "Run", "Arrows run, or step again");
/// In the order of `Direction::ALL`.
pub const RUNS: [Action; 4] = [
    Action::new("maze-run-up", "K W", "Run up", "Run up"),
    Action::new("maze-run-down", "J S", "Run down", "Run down"),
    Action::new("maze-run-left", "H A", "Run left", "Run left"),
    Action::new("maze-run-right", "L D", "Run right", "Run right"),
];
pub const ZOOM: Action = Action::new("maze-zoom", "z", "Zoom", "Zoom out, or in again");
pub const MAP: Action = Action::new("maze-map", "m", "Map", "Hide or show the minimap");
pub const EDIT: Action = Action::new("maze-edit", "e", "Edit", "Edit a copy of this maze");
pub const PUT_START: Action = Action::new("maze-start", "b", "Ball", "Put the ball at the cursor");
pub const PUT_GOAL: Action = Action::new("maze-goal", "x", "Goal", "Put the goal at the cursor");
pub const SOLVER: Action = Action::new("maze-solver", "tab", "Solver", "Try the next solver");
pub const SAVE: Action = Action::new("maze-save", "ctrl-s f2", "Save", "Save to a file");

pub const ALL: &[Action] =
    &[RUNNING, RUNS[0], RUNS[1], RUNS[2], RUNS[3], ZOOM, MAP, EDIT, PUT_START, PUT_GOAL, SOLVER, SAVE];
