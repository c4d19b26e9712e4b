//! The whole of a large maze shrunk: in a corner of the board with the part in view lit, or in place of the board.

use parlour_core::Cell;
use parlour_maze::Grid;
use ratatui::layout::{Margin, Position, Rect, Size};
use ratatui::style::{Color, Modifier, Style};

use super::board::{Picture, has_pixels};
use super::look::Look;
use crate::tui::canvas::{Canvas, centre};
use crate::tui::theme::{Theme, Tone, blend};

/// The most squares that are looked at for one pixel.
const SAMPLES: u32 = 40;

#[derive(Clone)]
pub struct Minimap {
    frame: Rect,
    /// The squares across a character; twice as many go down one.
    across: u32,
}

impl Minimap {
    /// As large as fits, in the middle of the area.
    pub fn filling(area: Rect, grid: &Grid) -> Self {
        let [columns, lines] = [area.width, area.height].map(|room| u32::from(room.saturating_sub(2).max(1)));
        let across = grid.cols().div_ceil(columns).max(grid.rows().div_ceil(2 * lines));
        let size = Size::new(grid.cols().div_ceil(across) as u16 + 2, grid.rows().div_ceil(2 * across) as u16 + 2);
        Self { frame: centre(area, size), across }
    }

    /// In the top right corner, unless that would hide `avoided`.
    pub fn in_corner(board: Rect, grid: &Grid, avoided: Option<Rect>) -> Self {
        let room = Rect::new(0, 0, (board.width / 4).clamp(4, 40) + 2, (board.height / 3).clamp(2, 20) + 2);
        let Self { mut frame, across } = Self::filling(room, grid);
        (frame.x, frame.y) = (board.right().saturating_sub(frame.width), board.y);
        if avoided.is_some_and(|avoided| avoided.intersects(frame.outer(Margin::new(6, 3)))) {
            frame.x = board.x;
        }
        Self { frame, across }
    }

    /// The first square under a character.
    fn corner(&self, at: Position) -> Cell {
        let (right, down) = (at.x.saturating_sub(self.frame.x + 1), at.y.saturating_sub(self.frame.y + 1));
        Cell::new(u32::from(down) * 2 * self.across, u32::from(right) * self.across)
    }

    pub fn square_at(&self, at: Position) -> Option<Cell> {
        self.frame.contains(at).then(|| self.corner(at))
    }

    /// `window` is the first and the last square in view. Returns the area that the map takes.
    pub fn draw(&self, canvas: &mut Canvas, picture: &Picture, window: Option<[Cell; 2]>) -> Rect {
        let theme = canvas.theme;
        canvas.fill(self.frame, Style::new().bg(theme.background));
        canvas.border(self.frame, theme.style(Tone::Dim));
        for at in self.frame.inner(Margin::new(1, 1)).positions() {
            let Cell { row, col } = self.corner(at);
            let [upper, lower] =
                [row, row + self.across].map(|row| Patch::new(picture, Cell::new(row, col), self.across, window));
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
        self.frame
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
    fn new(picture: &Picture, corner: Cell, side: u32, window: Option<[Cell; 2]>) -> Self {
        let meets = |first: Cell, last: Cell| {
            first.row < corner.row + side
                && corner.row <= last.row
                && first.col < corner.col + side
                && corner.col <= last.col
        };
        // The diagonal meets every straight wall or trail that crosses the patch. An odd step meets cells and
        // walls alike.
        let offsets = (0..side).step_by(side.div_ceil(SAMPLES) as usize | 1);
        let samples = offsets.map(|offset| Cell::new(corner.row + offset, corner.col + offset));
        let landmarks =
            picture.landmarks.iter().chain([&picture.focus]).copied().filter(|&square| meets(square, square));
        let (mut look, mut walls, mut count) = (Look::Fog, 0.0, 0.0_f32);
        for seen in samples.filter(|&square| picture.grid.contains(square)).chain(landmarks).map(picture.look) {
            (look, walls, count) = (look.max(seen), walls + f32::from(seen == Look::Wall), count + 1.0);
        }
        Self {
            look,
            wall_share: walls / count.max(1.0),
            in_view: window.is_some_and(|[first, last]| meets(first, last)),
        }
    }

    fn colour(&self, theme: &Theme) -> Color {
        match self.look {
            Look::Fog | Look::Wall | Look::Floor => {
                let ground = blend(self.look.pixel(theme), Look::Wall.pixel(theme), self.wall_share.sqrt().min(0.5));
                blend(ground, theme.text, if self.in_view { 0.45 } else { 0.0 })
            }
            look => look.pixel(theme),
        }
    }
}
