//! A window on a grid that may be larger than the screen: centring, scrolling and the cell under the mouse.

use std::ops::Range;

use parlour_core::{Cell, Direction};
use ratatui::layout::{Position, Rect, Size};

use crate::tui::canvas::{Canvas, centre};
use crate::tui::theme::Tone;

#[derive(Clone, Debug, Default)]
pub struct Viewport {
    rows: Axis,
    cols: Axis,
    cell: Size,
    area: Rect,
    followed: Option<Cell>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Axis {
    first: u32,
    shown: u32,
    count: u32,
}

impl Axis {
    fn range(self) -> Range<u32> {
        self.first..self.first + self.shown
    }

    fn scroll_to(&mut self, first: u32) {
        self.first = first.min(self.count - self.shown);
    }

    fn show(&mut self, index: u32, margin: u32) {
        let margin = margin.min(self.shown.saturating_sub(1) / 2);
        let earliest = (index + margin + 1).saturating_sub(self.shown);
        self.scroll_to(self.first.max(earliest).min(index.saturating_sub(margin)));
    }
}

impl Viewport {
    /// Places a grid of `rows` by `cols` cells, each `cell` characters large, and returns the area that it takes.
    pub fn layout(&mut self, area: Rect, rows: u32, cols: u32, cell: Size) -> Rect {
        let before = (self.rows.shown, self.cols.shown);
        for (axis, count, room) in
            [(&mut self.rows, rows, area.height / cell.height), (&mut self.cols, cols, area.width / cell.width)]
        {
            *axis = Axis { count, shown: count.min(room.into()), ..*axis };
            axis.scroll_to(axis.first);
        }
        if before != (self.rows.shown, self.cols.shown) {
            self.followed = None;
        }
        self.cell = cell;
        self.area = centre(area, Size::new(self.cols.shown as u16 * cell.width, self.rows.shown as u16 * cell.height));
        self.area
    }

    /// Scrolls to keep `margin` cells round this one in view, but only when it has moved, so the wheel can look away.
    pub fn follow(&mut self, cell: Cell, margin: u32) {
        if self.followed.replace(cell) != Some(cell) {
            self.rows.show(cell.row, margin);
            self.cols.show(cell.col, margin);
        }
    }

    pub fn scroll(&mut self, direction: Direction, cells: i32) {
        let (down, right) = direction.offset();
        self.rows.scroll_to(self.rows.first.saturating_add_signed(down * cells));
        self.cols.scroll_to(self.cols.first.saturating_add_signed(right * cells));
    }

    pub fn rows(&self) -> Range<u32> {
        self.rows.range()
    }

    pub fn cols(&self) -> Range<u32> {
        self.cols.range()
    }

    pub fn shows_all(&self) -> bool {
        self.rows.shown == self.rows.count && self.cols.shown == self.cols.count
    }

    /// Every cell in view, with where it is.
    pub fn cells(&self) -> impl Iterator<Item = (Cell, Rect)> {
        let cells = self.rows().flat_map(|row| self.cols().map(move |col| Cell::new(row, col)));
        cells.filter_map(|cell| Some((cell, self.place(cell)?)))
    }

    pub fn place(&self, cell: Cell) -> Option<Rect> {
        (self.rows().contains(&cell.row) && self.cols().contains(&cell.col)).then(|| {
            let x = self.area.x + (cell.col - self.cols.first) as u16 * self.cell.width;
            let y = self.area.y + (cell.row - self.rows.first) as u16 * self.cell.height;
            Rect::new(x, y, self.cell.width, self.cell.height)
        })
    }

    pub fn cell_at(&self, at: Position) -> Option<Cell> {
        self.area.contains(at).then(|| {
            let row = self.rows.first + u32::from((at.y - self.area.y) / self.cell.height);
            Cell::new(row, self.cols.first + u32::from((at.x - self.area.x) / self.cell.width))
        })
    }

    /// Arrows just outside each edge beyond which there is more.
    pub fn draw_arrows(&self, canvas: &mut Canvas) {
        let (area, style) = (self.area, canvas.theme.style(Tone::Accent));
        let (x, y) = (area.x + area.width / 2, area.y + area.height / 2);
        for (more, x, y, arrow) in [
            (self.rows.first > 0, x, area.y.saturating_sub(1), "▲"),
            (self.rows().end < self.rows.count, x, area.bottom(), "▼"),
            (self.cols.first > 0, area.x.saturating_sub(1), y, "◄"),
            (self.cols().end < self.cols.count, area.right(), y, "►"),
        ] {
            if more {
                canvas.text(x, y, arrow, style);
            }
        }
    }
}
