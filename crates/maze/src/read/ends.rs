//! Settling the start and the goals: what the user passes, else the file's marks, else its format's custom.

use parlour_core::{Cell, Error, Result, refuse, text};

use super::{Drawing, Guidance, Kind};
use crate::{Grid, Layout};

/// Floor squares next to each other on the border.
type Gap = Vec<Cell>;

pub(super) fn settle(drawing: Drawing, guidance: &Guidance) -> Result<Layout> {
    let unit = drawing.unit();
    let Drawing { grid, starts, mut goals, kind } = drawing;
    let start = match (guidance.start, &starts[..]) {
        (Some(place), _) => Some(unit.locate(&grid, place, "start")?),
        (None, [first, second, ..]) => {
            let [first, second] = [first, second].map(|&square| unit.place(square).unwrap_or(square));
            refuse!("the maze has more than one start, at {first} and {second}: keep one, or pass --start ROW,COLUMN")
        }
        (None, _) => starts.first().copied(),
    };
    if let Some(place) = guidance.goal {
        goals = vec![unit.locate(&grid, place, "goal")?];
    }
    let (start, goals) = match start {
        Some(start) if !goals.is_empty() => (start, goals),
        _ => by_custom(&grid, kind, start, goals)?,
    };
    Layout::new(grid, start, goals, unit)
}

/// Supplies the start, the goals or both.
fn by_custom(grid: &Grid, kind: Kind, start: Option<Cell>, goals: Vec<Cell>) -> Result<(Cell, Vec<Cell>)> {
    let mut gaps = if kind == Kind::Map { Vec::new() } else { gaps(grid) };
    let found = gaps.len();
    match kind {
        Kind::Cells => gaps.iter_mut().flatten().for_each(|square| *square = cell_beside(grid, *square)),
        Kind::Image => gaps = top_and_bottom(grid).unwrap_or(gaps),
        _ => {}
    }
    let middle = |gap: &Gap| gap[(gap.len() - 1) / 2];
    let is_taken = |gap: &Gap| gap.iter().any(|square| start == Some(*square) || goals.contains(square));
    let free: Vec<&Gap> = gaps.iter().filter(|gap| gaps.len() > 2 || !is_taken(gap)).collect();
    match (start, &free[..]) {
        (None, [entrance, exit]) if goals.is_empty() => Ok((middle(entrance), exit.to_vec())),
        (None, [entrance]) if !goals.is_empty() => Ok((middle(entrance), goals)),
        (Some(start), [exit]) => Ok((start, exit.to_vec())),
        (None, [entrance, _]) if kind == Kind::Image => Ok((middle(entrance), goals)),
        (Some(start), [_, exit]) if kind == Kind::Image => Ok((start, exit.to_vec())),
        _ if kind == Kind::Cells => {
            Ok((start.unwrap_or(Cell::new(grid.rows() - 2, 1)), if goals.is_empty() { centre(grid) } else { goals }))
        }
        _ => Err(unsettled(kind, start.is_some(), !goals.is_empty(), found)),
    }
}

fn unsettled(kind: Kind, has_start: bool, has_goal: bool, gaps: usize) -> Error {
    let (missing, marks, flags) = match (has_start, has_goal) {
        (true, _) => ("goal", "G", "--goal ROW,COLUMN"),
        (_, true) => ("start", "S", "--start ROW,COLUMN"),
        _ => ("start or goal", "S and G", "--start ROW,COLUMN and --goal ROW,COLUMN"),
    };
    let gaps = if gaps == 0 { "no gap".to_owned() } else { text::counted(gaps, "gap") };
    Error::new(match kind {
        Kind::Map => format!("a MovingAI map has no {missing}: pass {flags} (x,y in a .scen file is y+1,x+1)"),
        Kind::Image => format!("the image shows no {missing}, with {gaps} in its border: pass {flags}"),
        _ => format!("the maze has no {missing} marked, and {gaps} in its border: mark {marks}, or pass {flags}"),
    })
}

/// The gaps in the border, in reading order. One may go round a corner.
fn gaps(grid: &Grid) -> Vec<Gap> {
    let (bottom, right) = (grid.rows() - 1, grid.cols() - 1);
    let mut border: Vec<Cell> = (0..=right).map(|col| Cell::new(0, col)).collect();
    border.extend((1..=bottom).map(|row| Cell::new(row, right)));
    if bottom > 0 && right > 0 {
        border.extend((0..right).rev().map(|col| Cell::new(bottom, col)));
        border.extend((1..bottom).rev().map(|row| Cell::new(row, 0)));
        let first_wall = border.iter().position(|&square| !grid.is_floor(square));
        border.rotate_left(first_wall.unwrap_or(0));
    }
    let mut gaps = runs_of_floor(grid, &border);
    gaps.sort();
    gaps
}

/// The one gap in the top row and the one in the bottom row.
fn top_and_bottom(grid: &Grid) -> Option<Vec<Gap>> {
    let only_gap = |row: u32| {
        let squares: Vec<Cell> = (0..grid.cols()).map(|col| Cell::new(row, col)).collect();
        let [gap] = <[Gap; 1]>::try_from(runs_of_floor(grid, &squares)).ok()?;
        (gap.len() < squares.len()).then_some(gap)
    };
    Some(vec![only_gap(0)?, only_gap(grid.rows() - 1)?])
}

fn runs_of_floor(grid: &Grid, squares: &[Cell]) -> Vec<Gap> {
    let runs = squares.split(|&square| !grid.is_floor(square)).filter(|run| !run.is_empty());
    let mut runs: Vec<Gap> = runs.map(<[Cell]>::to_vec).collect();
    runs.iter_mut().for_each(|run| run.sort_unstable());
    runs
}

/// The cell that a square is, or that it borders.
pub(super) fn cell_beside(grid: &Grid, square: Cell) -> Cell {
    Cell::new((square.row | 1).min(grid.rows() - 2), (square.col | 1).min(grid.cols() - 2))
}

/// The one, two or four cells in the middle.
fn centre(grid: &Grid) -> Vec<Cell> {
    let middles = |squares: u32| [(squares / 2 - 1) | 1, (squares / 2) | 1];
    middles(grid.rows()).into_iter().flat_map(|row| middles(grid.cols()).map(|col| Cell::new(row, col))).collect()
}
