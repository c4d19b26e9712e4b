//! What stands beside the board in a watch: the code that runs, and what it works on.

use parlour_core::text::percent;
use parlour_core::{Analysis, Cell, Step, text};
use parlour_mines::{Deduction, Mines, Position, Reason, Rule};

use crate::tui::lesson::Notes;
use crate::tui::theme::Tone;
use crate::tui::widgets::panel::Figure;
use crate::tui::widgets::structure::Structure;

/// The first four lines are in the order of [`Rule`].
const SOLVING: &[&str] = &[
    "try one number",
    "else two numbers",
    "else a group of them",
    "else the mine count",
    "else weigh the risks",
    "open the cell",
];
const GUESSING_LINE: usize = 4;
const OPENING_LINE: usize = 5;

const FLOODING: &[&str] =
    &["open(cell):", "  show its number", "  if it is 0:", "    for hidden near:", "      open(near)", "  return"];

/// So many numbers are listed, which leaves room for the conclusion.
const MOST_NUMBERS: usize = 7;

fn solving(line: usize, structures: Vec<Structure>) -> Notes {
    Notes { code: SOLVING, line: Some(line), structures, ..Notes::default() }
}

pub fn opening() -> Notes {
    solving(OPENING_LINE, Vec::new())
}

/// Each number as a constraint: so many mines in so many undecided cells.
pub fn deduction(position: &Position, step: &Deduction) -> Notes {
    let constraints = step.numbers.iter().take(MOST_NUMBERS).map(|number| {
        let covered = position.shape().neighbours(number.cell).filter(|&cell| position.tile(cell).is_covered());
        let known = covered.clone().filter(|cell| step.given.binary_search(cell).is_ok()).count();
        let (mines, cells) = (usize::from(number.shown) - known, covered.count() - known);
        Figure::new(number.to_string(), format!("{mines} in {}", text::counted(cells, "cell")))
    });
    let more =
        step.numbers.len().checked_sub(MOST_NUMBERS + 1).map(|more| Figure::new(format!("and {} more", more + 1), ""));
    let total = (step.rule == Rule::MineCount).then(|| Figure::new("Mines left", position.mines() - step.given.len()));
    let conclusions = [("So: mines", &step.mines, Tone::Bad), ("So: safe", &step.safe, Tone::Good)];
    let conclusions = conclusions.into_iter().filter_map(|(label, cells, tone)| match cells[..] {
        [] => None,
        [cell] => Some(Figure::new(label, cell).tone(tone)),
        _ => Some(Figure::new(label, text::counted(cells.len(), "cell")).tone(tone)),
    });
    solving(
        step.rule as usize,
        vec![Structure::table("Mines still needed", constraints.chain(more).chain(total).chain(conclusions))],
    )
}

pub fn decision(position: &Position, analysis: &Analysis<Mines>) -> Notes {
    match &analysis.reason {
        Reason::Certain { proof, .. } => deduction(position, &proof.last),
        Reason::Guess { .. } => {
            let rows = analysis.moves.iter().map(|candidate| {
                let tone = if Some(candidate.play) == analysis.best { Tone::Good } else { Tone::Plain };
                Figure::new(candidate.play.cell.to_string(), percent(1.0 - candidate.value.number.to_f64())).tone(tone)
            });
            solving(GUESSING_LINE, vec![Structure::table("Chance of a mine", rows)])
        }
        _ => opening(),
    }
}

pub fn flood(step: Option<Step<Cell>>, calls: &[Cell]) -> Notes {
    let line = match step {
        Some(Step::Call(_)) if calls.len() > 1 => 4,
        Some(Step::Visit(_)) => 1,
        Some(Step::Return(_)) => 5,
        _ => 0,
    };
    let stack = Structure::stack("Call stack", calls.iter().map(|cell| format!("open({cell})")));
    Notes { code: FLOODING, line: Some(line), structures: vec![stack], ..Notes::default() }
}
