//! Says why a position cannot exist.

use parlour_core::{Budget, Error, Meter, text};

use super::proof::{Number, SHRINKING_WORK, shrink};
use crate::Position;
use crate::shape::Spot;
use crate::solver::{Clue, Count, Counter, Knowledge, Wide};

/// So many numbers are named.
const MOST_NAMED: usize = 8;

/// `near` is where the solver found that numbers conflict; without it, they conflict with the mine count.
pub(crate) fn conflict(position: &Position, near: Option<Spot>) -> Error {
    let mut knowledge = Knowledge::of(position);
    let cause = lone_fault(position, &knowledge).unwrap_or_else(|| match near {
        Some(near) => clashing_numbers(position, knowledge.clues().collect(), near),
        None => wrong_total(position, knowledge),
    });
    Error::new(format!("the position is impossible: {cause}"))
}

fn lone_fault(position: &Position, knowledge: &Knowledge) -> Option<String> {
    position.opened().iter().find_map(|&spot| {
        let (clue, number) = (knowledge.clue(spot), Number::at(position, spot));
        let hits = number.shown as i8 - clue.need;
        let room = clue.unknown.count_ones() as i8;
        match () {
            () if clue.need < 0 => Some(format!("the {number} touches {}", text::counted(hits, "mine"))),
            () if clue.need > room => {
                Some(format!("the {number} touches {}", text::counted(room + hits, "hidden cell")))
            }
            () => None,
        }
    })
}

fn clashing_numbers(position: &Position, clues: Vec<Clue>, near: Spot) -> String {
    let mut counter = Counter::<Wide>::default();
    let clash = |clues: &[Clue], meter: &mut Meter| {
        matches!(counter.count_only(position.shape(), clues.iter().copied(), meter), Count::BadGroup(_))
    };
    let clues = shrink(position.shape(), clues, near, &mut Budget::default().meter(SHRINKING_WORK), clash);
    if clues.len() > MOST_NAMED {
        return format!("the {} and the numbers linked to it cannot all be met", Number::at(position, near));
    }
    let named = text::all_of(clues.iter().map(|clue| format!("the {}", Number::at(position, clue.spot))));
    format!("{named} cannot {} be met", if clues.len() == 2 { "both" } else { "all" })
}

fn wrong_total(position: &Position, mut knowledge: Knowledge) -> String {
    let mines = position.mines();
    let mut counter = Counter::<Wide>::default();
    let _ = knowledge.apply_singles();
    if counter.count(&mut knowledge, &mut Budget::default().meter(SHRINKING_WORK)) == Count::BadTotal {
        let (fewest, most) = counter.frontier_mines();
        let known = (mines as isize - knowledge.mines_left()) as usize;
        let (fewest, most) = (known + fewest, known + most + counter.interior);
        if mines < fewest {
            return format!("the numbers need at least {}, but the board has {mines}", text::counted(fewest, "mine"));
        }
        if mines > most {
            return format!("the numbers leave room for {}, but the board has {mines}", text::counted(most, "mine"));
        }
    }
    format!("the numbers cannot be met with exactly {}", text::counted(mines, "mine"))
}
