//! Where the pegs and discs go in an area, and how a stack that is too tall for it is folded.

use parlour_hanoi::{Disc, Peg, Position};
use ratatui::layout::{Position as Point, Rect, Size};

use crate::tui::canvas::centre;

/// Beside the discs and the lane above them: a row for arrows, the tips of the poles, the base, and two of labels.
const OTHER_ROWS: u16 = 5;
/// With fewer, a folded stack would show too little of its top.
const LEAST_SLOTS: u16 = 6;
const LEAST_COLUMN: u16 = 6;
const THICKEST: u16 = 4;

#[derive(Clone, Copy)]
pub struct Layout {
    /// All that was offered, where a click counts.
    pub area: Rect,
    pub board: Rect,
    /// The columns from one pole to the next.
    pub column: u16,
    /// The rows of a disc.
    pub thickness: u16,
    /// How many discs a pole has room for.
    slots: u16,
    pegs: u8,
    discs: u16,
}

/// Discs that share a slot: one, unless the stack is folded.
pub struct Layer {
    pub smallest: Disc,
    pub largest: Disc,
    pub count: usize,
}

impl Layer {
    pub fn of(disc: Disc) -> Self {
        Self { smallest: disc, largest: disc, count: 1 }
    }
}

impl Layout {
    pub fn least(position: &Position) -> Size {
        Size::new(
            (u16::from(position.pegs()) * LEAST_COLUMN + 2).max(26),
            LEAST_SLOTS.min(position.discs().into()) + 1 + OTHER_ROWS,
        )
    }

    pub fn new(area: Rect, position: &Position) -> Self {
        let (pegs, discs) = (position.pegs(), u16::from(position.discs()));
        let margins = (area.width / 24).max(2);
        let (columns, rows) =
            (area.width.saturating_sub(margins) / u16::from(pegs), area.height.saturating_sub(OTHER_ROWS));
        let thickness = (rows / (discs + 1)).min(columns / 8).clamp(1, THICKEST);
        let slots = (rows / thickness).saturating_sub(1).clamp(discs.min(2), discs);
        // Any wider, and the discs would look like planks.
        let column = columns.min(2 * (slots + 2) * (thickness + 1)).max(LEAST_COLUMN);
        let column = if thickness > 1 { column / 2 * 2 } else { column };
        let size = Size::new(column * u16::from(pegs) + 1 - column % 2, (slots + 1) * thickness + OTHER_ROWS);
        Self {
            area,
            board: Rect::from((centre(area, size).as_position(), size)),
            column,
            thickness,
            slots,
            pegs,
            discs,
        }
    }

    pub fn pole(&self, peg: Peg) -> u16 {
        self.board.x + u16::from(peg) * self.column + self.column / 2
    }

    pub fn peg_at(&self, at: Point) -> Option<Peg> {
        let peg = (at.x.saturating_sub(self.board.x) / self.column).min(u16::from(self.pegs) - 1);
        self.area.contains(at).then_some(peg as Peg)
    }

    /// The top row of a lifted disc.
    pub fn lane(&self) -> u16 {
        self.board.y
    }

    pub fn arrow_row(&self) -> u16 {
        self.board.y + self.thickness
    }

    pub fn base(&self) -> u16 {
        self.board.bottom() - 3
    }

    /// The top row of a disc with this many below it.
    pub fn slot(&self, below: usize) -> u16 {
        self.base() - (below as u16 + 1).min(self.slots) * self.thickness
    }

    /// How many discs at the top of a folded stack keep a slot each.
    fn unfolded(&self) -> u16 {
        if self.slots == self.discs { self.discs } else { self.slots.div_ceil(2) }
    }

    /// A stack, given from the bottom up, in as many layers as there are slots at most.
    pub fn layers(&self, stack: &[Disc]) -> Vec<Layer> {
        let (folded, top) = stack.split_at(stack.len().saturating_sub(self.unfolded().into()));
        let slots = usize::from(self.slots - self.unfolded()).min(folded.len());
        let edge = |slot: usize| (slot * folded.len()).div_ceil(slots);
        let fold = |slot| {
            let discs = &folded[edge(slot)..edge(slot + 1)];
            Layer { smallest: discs[discs.len() - 1], largest: discs[0], count: discs.len() }
        };
        (0..slots).map(fold).chain(top.iter().map(|&disc| Layer::of(disc))).collect()
    }

    /// How far a disc reaches to either side of its pole's column, in half columns. It follows the disc's place in
    /// the whole tower, so that a folded tower is still a pyramid.
    pub fn reach(&self, disc: Disc) -> u16 {
        let (unfolded, size) = (f32::from(self.unfolded()), f32::from(disc) + 1.0);
        let squeeze = f32::from(self.slots - self.unfolded()) / (f32::from(self.discs) - unfolded).max(1.0);
        let place = size.min(unfolded) + (size - unfolded).max(0.0) * squeeze;
        let widest = self.column - 2;
        let narrowest = (2 * self.thickness - 2).max(2);
        let room = f32::from(widest - narrowest) / f32::from((self.slots - 1).max(1));
        // Equal steps make straight sides. A thick disc has a rim, which half a column cannot show.
        let grain = if self.thickness > 1 && room >= 2.0 { 2.0 } else { 1.0 };
        let step = if room < 1.0 { room } else { (room.min(f32::from(widest) / 2.0) / grain).floor() * grain };
        widest - ((f32::from(self.slots) - place) * step).round() as u16
    }
}

#[cfg(test)]
mod tests {
    use parlour_hanoi::Variant;

    use super::*;

    #[test]
    fn every_tower_fits_and_shows_each_disc_once() {
        for (pegs, discs) in [3, 4, 8].into_iter().flat_map(|pegs| (1..=64).map(move |discs| (pegs, discs))) {
            let position = Position::new(pegs, Variant::Classic, &vec![0; discs]).unwrap();
            let stack: Vec<_> = position.stack(0).collect();
            for size in [Layout::least(&position), Size::new(54, 18), Size::new(62, 20), Size::new(200, 60)] {
                let layout = Layout::new(Rect::from((Point::ORIGIN, size)), &position);
                assert_eq!(layout.board.union(layout.area), layout.area);
                let layers = layout.layers(&stack);
                assert_eq!(layers.iter().map(|layer| layer.count).sum::<usize>(), discs);
                assert_eq!((layers.len(), layers[layers.len() - 1].count), (layout.slots.into(), 1));
                assert!((0..discs as u8).map(|disc| layout.reach(disc)).is_sorted());
                assert!(layout.reach(0) >= 2);
            }
        }
    }
}
