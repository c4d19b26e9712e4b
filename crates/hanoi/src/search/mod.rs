//! Exact search on four or more pegs. Its unit of work is one bundle of positions expanded.

mod block;
mod key;
mod pattern;
mod towers;
mod wave;

use parlour_core::Meter;

use self::block::Layout;
use self::pattern::Pattern;
pub(crate) use self::towers::{Nearby, TowerSearch};
use self::wave::Wave;
use crate::{Position, Shift};

/// As many as a key and a block hold on any number of pegs.
pub(crate) const MOST_SEARCHED_DISCS: u8 = 23;

#[derive(Clone, Copy, Debug)]
pub(crate) struct OutOfBudget;

/// A shortest solution that moves only the first `discs` discs, or None if none is shorter than `known`. No floor
/// holds on the way to a position that is not a tower, so this searches from both ends.
pub(crate) fn between(
    [start, goal]: [&Position; 2],
    discs: u8,
    known: u32,
    meter: &mut Meter,
) -> Result<Option<Vec<Shift>>, OutOfBudget> {
    let layout = Layout::new(start.pegs(), 0..discs);
    // Without floors a pattern prunes little, so it is kept small.
    let entries = layout.first_pattern_entries();
    let mut side = |source: &Position, end: &Position| {
        Ok((Wave::new(&layout, &[*source]), Pattern::new(&[*end], &layout, entries, meter)?))
    };
    let (mut forth, mut back) = (side(start, goal)?, side(goal, start)?);
    while forth.0.depth() + back.0.depth() + 1 < known && forth.0.width().min(back.0.width()) > 0 {
        let is_forth = forth.0.width() <= back.0.width();
        let ((narrower, pattern), (wider, _)) = if is_forth { (&mut forth, &back) } else { (&mut back, &forth) };
        narrower.advance(known - 1, |key| pattern.fewest_moves(key), meter)?;
        if let Some(shared) = narrower.meeting(wider) {
            let middle = layout.member(shared, *start);
            return Ok(Some([forth.0.way_to(middle), back.0.way_back(middle)].concat()));
        }
    }
    Ok(None)
}
