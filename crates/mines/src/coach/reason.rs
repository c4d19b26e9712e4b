//! Why a move is best: a typed claim, and the sentence that comes from it.

use std::fmt;

use parlour_core::text::percent;
use parlour_core::{Cell, Status, text};

use super::{Deduction, Proof, Rule};

#[derive(Clone, Debug)]
pub enum Reason {
    Over(Status),
    /// Nothing is open yet.
    First {
        cell: Cell,
        is_corner: bool,
    },
    /// `cell` is one of the proof's safe cells. `unplaced` mines are not among those that it takes as given.
    Certain {
        cell: Cell,
        proof: Proof,
        unplaced: usize,
    },
    Guess {
        cell: Cell,
        safety: f64,
        grounds: Grounds,
    },
}

/// Why a guess was chosen.
#[derive(Clone, Debug)]
pub enum Grounds {
    /// Nothing else on the board can ever tell these cells apart.
    Unavoidable(Vec<Cell>),
    /// Perfect play in these cells, which nothing else touches, wins `wins` of their layouts.
    Pocket { cells: Vec<Cell>, wins: u32, layouts: u32 },
    /// Perfect play wins `wins` of all the layouts that remain.
    Endgame { wins: u32, layouts: u32 },
    /// `progress` is the chance that the guess is safe and proves another cell safe; `safer` is the safest cell, if
    /// that is another.
    LookAhead { progress: f64, safer: Option<(Cell, f64)> },
    /// The budget allowed no look ahead.
    Safest,
    /// The frontier was too hard to count, so the safety is an estimate.
    Estimate,
}

impl Reason {
    /// The cell to open.
    pub fn cell(&self) -> Option<Cell> {
        match *self {
            Self::Over(_) => None,
            Self::First { cell, .. } | Self::Certain { cell, .. } | Self::Guess { cell, .. } => Some(cell),
        }
    }

    /// The cells to look at, which do not give the move away.
    pub fn focus(&self) -> Vec<Cell> {
        match self {
            Self::Certain { proof, .. } => proof.crux().numbers.iter().map(|number| number.cell).collect(),
            Self::Guess { grounds: Grounds::Unavoidable(cells) | Grounds::Pocket { cells, .. }, .. } => cells.clone(),
            _ => Vec::new(),
        }
    }
}

impl parlour_core::Reason for Reason {
    fn pointer(&self) -> String {
        match self {
            Self::Over(_) => self.to_string(),
            Self::First { .. } => "Nothing is known yet. Think about which cell is likely to open the most.".into(),
            Self::Certain { proof, .. } => match (proof.crux().rule, &proof.crux().numbers[..]) {
                (Rule::Single, [number]) => format!("Look at the {number}: which of its neighbours must be mines?"),
                (Rule::Pair, [first, second]) => format!("Compare the {first} with the {second}."),
                (Rule::Group, _) => format!("Take {} together.", group_name(proof.crux())),
                _ => "The numbers alone are not enough: count the mines that are left.".into(),
            },
            Self::Guess { grounds: Grounds::Estimate, .. } => {
                "No safe cell was found. Look for the lowest risk.".into()
            }
            Self::Guess { grounds: Grounds::Unavoidable(_) | Grounds::Pocket { .. }, .. } => {
                "No cell is surely safe. Look for cells about which no other number can ever tell anything.".into()
            }
            Self::Guess { .. } => {
                "No cell is surely safe. Look for a low risk, where the number would tell you something.".into()
            }
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Over(Status::Won) => f.write_str("Every safe cell is open."),
            Self::Over(_) => f.write_str("A mine was opened, so the game is over."),
            Self::First { cell, is_corner: true } => {
                write!(
                    f,
                    "Nothing is known yet. A corner such as {cell} has the fewest neighbours, so it is the likeliest zero."
                )
            }
            Self::First { cell, .. } => {
                write!(
                    f,
                    "Nothing is known yet. Where the first cell is sure to be a zero, {cell} leaves its opening room to spread."
                )
            }
            Self::Certain { cell, proof, unplaced } => explain_proof(f, *cell, proof, *unplaced),
            Self::Guess { cell, safety, grounds } => explain_guess(f, *cell, &percent(*safety), grounds),
        }
    }
}

impl Deduction {
    /// A sentence on the mines that one or two numbers prove.
    pub fn on_mines(&self) -> String {
        match (&self.numbers[..], &self.mines[..]) {
            ([number], [_]) => format!("The {number} touches just 1 hidden cell: a mine."),
            ([number], mines) => format!("The {number} touches just {} hidden cells: all mines.", mines.len()),
            (numbers, mines) => {
                let numbers = text::all_of(numbers.iter().map(|number| format!("the {number}")));
                match mines {
                    [mine] => format!("Together, {numbers} force a mine at {mine}."),
                    [one, other] => format!("Together, {numbers} force mines at {one} and {other}."),
                    _ => format!("Together, {numbers} force {} mines beside the first.", mines.len()),
                }
            }
        }
    }
}

fn group_name(step: &Deduction) -> String {
    match &step.numbers[..] {
        [first, _, _, _, .., last] => {
            format!("the {} linked numbers from {} to {}", step.numbers.len(), first.cell, last.cell)
        }
        numbers => format!("the numbers at {}", text::all_of(numbers.iter().map(|number| number.cell))),
    }
}

fn explain_proof(f: &mut fmt::Formatter<'_>, cell: Cell, proof: &Proof, unplaced: usize) -> fmt::Result {
    let (last, crux) = (&proof.last, proof.crux());
    match (last.rule, &last.numbers[..], &proof.steps[..]) {
        (Rule::Single, [number], []) => write!(f, "The {number} touches no mine, so {cell} is safe."),
        (Rule::Single, [number], _) if crux.rule == Rule::Pair => {
            write!(f, "{} So the {number} is complete, and {cell} is safe.", crux.on_mines())
        }
        (Rule::Single, [number], [step]) => {
            write!(f, "{} That completes the {number}, so {cell} is safe.", step.on_mines())
        }
        (Rule::Single, [number], _) => {
            let mines = text::counted(number.shown, "mine");
            write!(
                f,
                "The {number} touches {mines} forced by numbers with no cell to spare. That completes it, so {cell} is safe."
            )
        }
        (Rule::Pair, [more, fewer], _) => {
            let touches =
                |given: &&Cell| given.row.abs_diff(fewer.cell.row).max(given.col.abs_diff(fewer.cell.col)) == 1;
            let found = last.given.iter().filter(touches).count();
            let mines = text::counted(usize::from(fewer.shown) - found, if found > 0 { "more mine" } else { "mine" });
            write!(f, "The {more} must put {mines} in the cells that it shares with the {fewer}. ")?;
            write!(f, "That completes the latter, so {cell} is safe.")
        }
        (Rule::Group, ..) => {
            let start = if last.given.is_empty() { "No" } else { "With the certain mines in place, no" };
            write!(f, "{start} way to meet {} puts a mine at {cell}.", group_name(last))
        }
        _ if unplaced == 0 => write!(f, "Every mine is already pinned down by the numbers, so {cell} is safe."),
        _ => {
            let mines = text::counted(unplaced, "mine");
            write!(
                f,
                "Count the mines: no way to meet the numbers with exactly the {mines} still to find puts one at {cell}."
            )
        }
    }
}

fn explain_guess(f: &mut fmt::Formatter<'_>, cell: Cell, safety: &str, grounds: &Grounds) -> fmt::Result {
    match grounds {
        Grounds::Unavoidable(cells) => write!(
            f,
            "No other cell can ever tell these {} apart, so a guess must come, and its number may help. {cell} is {safety} safe.",
            cells.len()
        ),
        Grounds::Pocket { wins, layouts, .. } => write!(
            f,
            "Nothing outside can help this pocket. {cell} is {safety} safe, and clears {} of its {} layouts; no cell does better.",
            text::grouped(wins),
            text::grouped(layouts)
        ),
        Grounds::Endgame { wins, layouts } => write!(
            f,
            "No cell is surely safe. {cell} is {safety} safe, and goes on to win {} of the {} layouts left; no cell wins more.",
            text::grouped(wins),
            text::grouped(layouts)
        ),
        Grounds::LookAhead { safer: Some((safer, most)), .. } if percent(*most) != safety => write!(
            f,
            "No cell is surely safe. {cell} is {safety} safe against {} for {safer}, but what it could show looks likelier to lead to a win.",
            percent(*most)
        ),
        Grounds::LookAhead { progress, .. } if *progress > 0.0 => write!(
            f,
            "No cell is surely safe. {cell} is {safety} safe, and about {} of the time it proves another cell safe too.",
            percent(progress.min(0.999))
        ),
        Grounds::LookAhead { .. } => {
            write!(f, "No cell is surely safe. {cell} is {safety} safe, and looks the likeliest to lead to a win.")
        }
        Grounds::Safest => {
            write!(f, "No cell is surely safe. {cell} is {safety} safe, and the budget left no room to look further.")
        }
        Grounds::Estimate => write!(
            f,
            "The frontier is too hard to count within the budget. By an estimate, {cell} is the safest, at about {safety}."
        ),
    }
}
