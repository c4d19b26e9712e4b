//! The recursion's call stack, rebuilt from its steps, and the pseudocode that goes with it.

use parlour_core::Step;
use parlour_hanoi::{Leg, Position, Recipe, Transfer, Variant};

use crate::tui::widgets::structure::Structure;

const CLASSIC: &[&str] =
    &["tower(n, a, b):", "  tower(n-1, a, c)", "  move n from a to b", "  tower(n-1, c, b)", "tower(0, ..): nothing"];
const RESTRICTED: &[&str] = &[
    "tower(n, a, b):",
    " if a leads to b:",
    "  tower(n-1, a, c)",
    "  move n from a to b",
    "  tower(n-1, c, b)",
    " else:",
    "  tower(n-1, a, b)",
    "  move n from a to c",
    "  tower(n-1, b, a)",
    "  move n from c to b",
    "  tower(n-1, a, b)",
];
const FRAME_STEWART: &[&str] = &[
    "tower(n, a, b):",
    " if 3 pegs or n = 1:",
    "  tower(n-1, a, c)",
    "  move n from a to b",
    "  tower(n-1, c, b)",
    " else, for the best k:",
    "  tower(k, a, c)",
    "  tower(n-k, a, b) no c",
    "  tower(k, c, b)",
];
/// Where the second branch begins, in the listings that have two.
const ELSE_LINE: usize = 6;

#[derive(Clone, Copy)]
pub struct Call {
    pub transfer: Transfer,
    /// How many of its parts have begun.
    parts: usize,
    /// The moves made within it.
    pub moves: u128,
}

#[derive(Clone, Default)]
pub struct Calls {
    /// The outermost first.
    pub open: Vec<Call>,
}

impl Calls {
    pub fn follow(&mut self, step: Step<Leg>) {
        if let (Step::Call(_) | Step::Visit(_), Some(caller)) = (step, self.open.last_mut()) {
            caller.parts += 1;
        }
        match step {
            Step::Call(Leg::Transfer(transfer)) => self.open.push(Call { transfer, parts: 0, moves: 0 }),
            Step::Visit(_) => self.open.iter_mut().for_each(|call| call.moves += 1),
            _ => drop(self.open.pop()),
        }
    }

    pub fn code(rules: &Position) -> &'static [&'static str] {
        match rules.variant() {
            Variant::Classic if rules.pegs() == 3 => CLASSIC,
            Variant::Classic => FRAME_STEWART,
            Variant::Cyclic | Variant::Adjacent => RESTRICTED,
        }
    }

    /// The line at which the innermost call stands.
    pub fn line(&self, rules: &Position) -> Option<usize> {
        let call = self.open.last()?;
        let Some(part) = call.parts.checked_sub(1) else { return Some(0) };
        let first = match call.transfer.recipe() {
            Recipe::Straight if Self::code(rules) == CLASSIC => 1,
            Recipe::Straight => 2,
            Recipe::Roundabout | Recipe::Split => ELSE_LINE,
        };
        // A single disc makes none of the calls between its moves.
        Some(first + if call.transfer.height == 1 { 2 * part + 1 } else { part })
    }

    pub fn structure(&self) -> Structure {
        let name = |Call { transfer, .. }: &Call| {
            format!("tower({}, {}, {})", transfer.height, transfer.from + 1, transfer.to + 1)
        };
        Structure::stack("Call stack", self.open.iter().map(name))
    }
}

#[cfg(test)]
mod tests {
    use parlour_hanoi::Solver;

    use super::*;

    #[test]
    fn the_lit_line_is_the_one_that_runs() {
        for (pegs, variant) in
            [(3, Variant::Classic), (3, Variant::Cyclic), (3, Variant::Adjacent), (5, Variant::Classic)]
        {
            let start = Position::new(pegs, variant, &[0; 7]).unwrap();
            let mut calls = Calls::default();
            let mut check = |step| {
                calls.follow(step);
                let lit = calls.line(&start).map(|line| Calls::code(&start)[line]);
                match step {
                    Step::Call(_) => assert_eq!(lit, Some("tower(n, a, b):")),
                    Step::Visit(Leg::Shift(shift)) => {
                        let call = calls.open.last().unwrap().transfer;
                        let name = |peg| {
                            if peg == call.from {
                                'a'
                            } else if peg == call.to {
                                'b'
                            } else {
                                'c'
                            }
                        };
                        assert_eq!(
                            lit.unwrap(),
                            format!("  move n from {} to {}", name(shift.play.from), name(shift.play.to))
                        );
                    }
                    _ => assert!(lit.is_none_or(|lit| lit.starts_with("  tower("))),
                }
                Ok(())
            };
            Solver::default().plan(&start).walk(0, &mut check).unwrap();
            assert!(calls.open.is_empty());
        }
    }
}
