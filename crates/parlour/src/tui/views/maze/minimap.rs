//! The whole of a large maze in a corner of the board, with the part in view lit.

use parlour_core::Cell;
use parlour_maze::Grid;
use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::{Modifier, Style};

use super::board::{Picture, has_pixels};
use super::look::Look;
use crate::tui::canvas::Canvas;
use crate::tui::theme::{Theme, Tone, blend};

/// How many squares are looked at along each side of a pixel.
const SAMPLES: u32 = 4;

#[derive(Clone)]
pub struct Minimap {
    /// Inside the frame.
    area: Rect,
    /// The squares across a character, and down one.
    across: u32,
    down: u32,
}

impl Minimap {
    /// In the top right corner, unless that would hide `avoided`.
    pub fn new(board: Rect, grid: &Grid, avoided: Option<Rect>) -> Self {
        let (columns, lines) = ((board.width / 4).clamp(4, 40), (board.height / 3).clamp(2, 20));
        let across = grid.cols().div_ceil(columns.into()).max(grid.rows().div_ceil(2 * u32::from(lines)));
        let (width, height) = (grid.cols().div_ceil(across) as u16 + 2, grid.rows().div_ceil(2 * across) as u16 + 2);
        let mut frame = Rect::new(board.right().saturating_sub(width), board.y, width, height);
        if avoided.is_some_and(|avoided| avoided.intersects(frame.outer(Margin::new(6, 3)))) {
            frame.x = board.x;
        }
        Self { area: frame.inner(Margin::new(1, 1)), across, down: 2 * across }
    }

    /// The frame counts as the nearest part of the map.
    pub fn square_at(&self, at: Position) -> Option<Cell> {
        let (right, down) = (at.x.saturating_sub(self.area.x), at.y.saturating_sub(self.area.y));
        let square =
            Cell::new(u32::from(down) * self.down + self.down / 2, u32::from(right) * self.across + self.across / 2);
        self.frame().contains(at).then_some(square)
    }

    fn frame(&self) -> Rect {
        self.area.outer(Margin::new(1, 1))
    }

    /// `window` is the first and the last square in view.
    pub fn draw(&self, canvas: &mut Canvas, picture: &Picture, window: [Cell; 2]) {
        let theme = canvas.theme;
        canvas.fill(self.frame(), Style::new().bg(theme.background));
        canvas.border(self.frame(), theme.style(Tone::Dim));
        for at in self.area.positions() {
            let (top, left) = (u32::from(at.y - self.area.y) * self.down, u32::from(at.x - self.area.x) * self.across);
            let [upper, lower] =
                [top, top + self.across].map(|top| Patch::new(picture, Cell::new(top, left), self.across, window));
            if has_pixels(theme) {
                canvas.pixels(at.x, at.y, upper.colour(theme), lower.colour(theme));
                continue;
            }
            let place = Rect::new(at.x, at.y, 1, 1);
            upper.look.max(lower.look).max(Look::Floor).draw(canvas, place);
            if upper.in_view || lower.in_view {
                canvas.restyle(place, Style::new().fg(theme.text).add_modifier(Modifier::REVERSED));
            }
        }
    }
}

/// The squares under one pixel.
struct Patch {
    /// The most striking of them.
    look: Look,
    wall_share: f32,
    in_view: bool,
}

impl Patch {
    fn new(picture: &Picture, corner: Cell, side: u32, [first, last]: [Cell; 2]) -> Self {
        let meets = |first: Cell, last: Cell| {
            first.row < corner.row + side
                && corner.row <= last.row
                && first.col < corner.col + side
                && corner.col <= last.col
        };
        // An odd step meets cells and walls alike.
        let offsets = || (0..side).step_by((side / SAMPLES) as usize | 1);
        let samples =
            offsets().flat_map(|down| offsets().map(move |right| Cell::new(corner.row + down, corner.col + right)));
        let landmarks =
            picture.landmarks.iter().chain([&picture.focus]).copied().filter(|&square| meets(square, square));
        let (mut look, mut walls, mut count) = (Look::Fog, 0.0, 0.0_f32);
        for seen in samples.filter(|&square| picture.grid.contains(square)).chain(landmarks).map(picture.look) {
            (look, walls, count) = (look.max(seen), walls + f32::from(seen == Look::Wall), count + 1.0);
        }
        Self { look, wall_share: walls / count.max(1.0), in_view: meets(first, last) }
    }

    fn colour(&self, theme: &Theme) -> ratatui::style::Color {
        match self.look {
            Look::Fog | Look::Wall | Look::Floor => {
                let ground = blend(self.look.pixel(theme), Look::Wall.pixel(theme), self.wall_share * 0.5);
                blend(ground, theme.text, if self.in_view { 0.3 } else { 0.0 })
            }
            look => look.pixel(theme),
        }
    }
}
