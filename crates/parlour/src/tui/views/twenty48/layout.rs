//! Where the board and its tiles go on the screen.

use parlour_core::Direction;
use ratatui::layout::{Rect, Size};

use crate::tui::canvas::centre;

/// The columns on each side for an arrow and its chance.
const SIDE_LABEL: u16 = 6;
const NARROWEST_TILE: u16 = 5;

#[derive(Clone, Copy, Debug, Default)]
pub struct Layout {
    pub board: Rect,
    pub tile: Size,
    size: u16,
    gap: u16,
    /// A tile of even height starts half a row down, which puts its number in its middle.
    staggered: bool,
    area: Rect,
}

/// A tile's top left corner. Half rows are about as tall as columns are wide.
#[derive(Clone, Copy, Debug)]
pub struct Spot {
    pub x: u16,
    pub half_row: u16,
}

impl Spot {
    pub fn towards(self, other: Self, share: f32) -> Self {
        let mix = |from: u16, to: u16| (f32::from(from) * (1.0 - share) + f32::from(to) * share).round() as u16;
        Self { x: mix(self.x, other.x), half_row: mix(self.half_row, other.half_row) }
    }
}

impl Layout {
    pub fn least_size(size: u16) -> Size {
        Size::new(size * (NARROWEST_TILE + 1) + 1, 2 * size + 1)
    }

    /// The largest board that fits, with tiles as near to square as their numbers allow.
    pub fn new(area: Rect, size: u16, has_half_rows: bool) -> Self {
        let columns = area.width.saturating_sub(2 * SIDE_LABEL);
        let gap = if columns >= size * 10 + 2 { 2 } else { 1 };
        let widest = (columns.saturating_sub(gap) / size).saturating_sub(gap).max(NARROWEST_TILE);
        let fits = |height: &u16| match height % 2 {
            1 => size * (height + 1) < area.height,
            _ => has_half_rows && size * (height + 1) + 2 <= area.height,
        };
        let height = (1..=widest / 2).rfind(fits).unwrap_or(1);
        let width = (2 * height + 2 + height / 7).min(widest);
        let staggered = height % 2 == 0;
        let outer = Size::new(size * (width + gap) + gap, size * (height + 1) + u16::from(!staggered));
        Self { board: centre(area, outer), tile: Size::new(width, height), size, gap, staggered, area }
    }

    pub fn spot(&self, index: usize) -> Spot {
        let (row, col) = (index as u16 / self.size, index as u16 % self.size);
        Spot {
            x: self.board.x + self.gap + col * (self.tile.width + self.gap),
            half_row: 2 * (self.board.y + 1 + row * (self.tile.height + 1)) - u16::from(self.staggered),
        }
    }

    /// A tile and the gaps round it.
    pub fn surround(&self, index: usize) -> Rect {
        let Spot { x, half_row } = self.spot(index);
        let rows = self.tile.height + 2 - u16::from(self.staggered);
        Rect::new(x - 1, (half_row - 1) / 2, self.tile.width + 2, rows)
    }

    /// The place of a move's arrow: beside the board, or on its rim where there is no room.
    pub fn label(&self, direction: Direction) -> Rect {
        let Self { board, area, .. } = *self;
        let across = |y| Rect::new(board.x + board.width.saturating_sub(12) / 2, y, 12, 1);
        let beside = |x, width| Rect::new(x, board.y + board.height.saturating_sub(1) / 2, width, 2);
        let side = SIDE_LABEL.min(board.x - area.x).max(1);
        match direction {
            Direction::Up => across(board.y.saturating_sub(1).max(area.y)),
            Direction::Down => across(board.bottom().min(area.bottom().saturating_sub(1))),
            Direction::Left => beside(board.x.saturating_sub(side).max(area.x), side),
            Direction::Right => beside(board.right().min(area.right().saturating_sub(side)), side),
        }
    }
}

/// How many cells come before this one on a spiral that runs clockwise from the top left to the middle.
pub fn spiral_place(index: usize, size: usize) -> usize {
    let (row, col) = (index / size, index % size);
    let ring = row.min(col).min(size - 1 - row).min(size - 1 - col);
    let (side, along) = (size - 2 * ring, row + col - 2 * ring);
    size * size - side * side + if row <= col { along } else { 4 * (side - 1) - along }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_spiral_runs_clockwise_to_the_middle() {
        let places: Vec<_> = (0..16).map(|index| spiral_place(index, 4)).collect();
        assert_eq!(places, [0, 1, 2, 3, 11, 12, 13, 4, 10, 15, 14, 5, 9, 8, 7, 6]);
    }
}
