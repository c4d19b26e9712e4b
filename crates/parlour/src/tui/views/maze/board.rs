//! Draws a grid of squares as large as it fits, scrolls one that does not, and finds the square under the mouse.

use parlour_core::{Cell, Direction};
use parlour_maze::{Grid, Layout};
use ratatui::layout::{Position, Rect, Size};

use super::look::Look;
use super::minimap::Minimap;
use crate::tui::canvas::Canvas;
use crate::tui::theme::Theme;
use crate::tui::widgets::viewport::Viewport;

pub const LEAST_SIZE: Size = Size::new(22, 9);
/// The most rows that a square takes.
const LARGEST_TILE: u32 = 4;
const SQUARES_A_NOTCH: i32 = 3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Zoom {
    /// Squares are at least two columns wide.
    #[default]
    Near,
    /// Squares are one column wide, and half a row high if the terminal allows.
    Far,
    /// Far if that alone shows the whole maze.
    Whole,
    /// As much of the maze as can be shown, shrunk if need be: for an algorithm that leaps about too much to follow.
    Overview,
}

/// What a board shows.
pub struct Picture<'a> {
    pub grid: &'a Grid,
    pub look: &'a dyn Fn(Cell) -> Look,
    /// The square to keep in view.
    pub focus: Cell,
    /// Squares that the minimap must not lose.
    pub landmarks: &'a [Cell],
}

#[derive(Clone, Default)]
pub struct Board {
    pub zoom: Zoom,
    pub hides_map: bool,
    viewport: Viewport,
    /// Whether each of the viewport's rows is two rows of squares.
    halved: bool,
    minimap: Option<Minimap>,
}

/// A square with nothing on it.
pub fn bare(grid: &Grid, square: Cell) -> Look {
    if grid.is_floor(square) { Look::Floor } else { Look::Wall }
}

/// The ball, the start and the goals, and otherwise the mark, if there is one.
pub fn furnished(layout: &Layout, ball: Option<Cell>, square: Cell, mark: Option<Look>) -> Look {
    match bare(layout.grid(), square) {
        Look::Wall => Look::Wall,
        _ if ball == Some(square) => Look::Ball,
        _ if layout.is_goal(square) => Look::Goal,
        floor if square == layout.start() => mark.unwrap_or(floor).max(Look::Start),
        floor => mark.unwrap_or(floor),
    }
}

/// As many goals as the minimap has time for.
pub fn goals(layout: &Layout) -> &[Cell] {
    &layout.goals()[..layout.goals().len().min(16)]
}

pub fn has_pixels(theme: &Theme) -> bool {
    theme.has_shades() && !theme.is_ascii()
}

impl Board {
    pub fn new(zoom: Zoom) -> Self {
        Self { zoom, ..Self::default() }
    }

    /// Whether part of the maze is out of view.
    pub fn scrolls(&self) -> bool {
        !self.viewport.shows_all()
    }

    /// Returns the area that the maze takes.
    pub fn draw(&mut self, canvas: &mut Canvas, area: Rect, picture: &Picture) -> Rect {
        let (theme, rows, cols) = (canvas.theme, picture.grid.rows(), picture.grid.cols());
        let (width, height) = (u32::from(area.width), u32::from(area.height));
        let tile = (width / 2 / cols).min(height / rows).min(LARGEST_TILE) as u16;
        let far_fits = cols <= width && rows <= height << u8::from(has_pixels(theme));
        let is_far = match self.zoom {
            Zoom::Near => false,
            Zoom::Far => true,
            Zoom::Whole => tile == 0 && far_fits,
            Zoom::Overview if cols > 2 * width || rows > 4 * height => {
                return Minimap::filling(area, picture.grid).draw(canvas, picture, None);
            }
            Zoom::Overview => tile == 0,
        };
        self.halved = is_far && has_pixels(theme);
        let size = if is_far { Size::new(1, 1) } else { Size::new(2 * tile.max(1), tile.max(1)) };
        let taken = self.viewport.layout(area, rows.div_ceil(self.rows_in_one()), cols, size);
        self.viewport.follow(self.folded(picture.focus), height / 3);

        for (cell, place) in self.viewport.cells() {
            if self.halved {
                let pixel = |row: u32| {
                    if row < rows { (picture.look)(Cell::new(row, cell.col)).pixel(theme) } else { theme.background }
                };
                canvas.pixels(place.x, place.y, pixel(2 * cell.row), pixel(2 * cell.row + 1));
            } else {
                (picture.look)(cell).draw(canvas, place);
            }
        }
        let shows_map = self.scrolls() && !self.hides_map;
        self.minimap = shows_map.then(|| Minimap::in_corner(area, picture.grid, self.place(picture.focus)));
        if let Some(minimap) = &self.minimap {
            minimap.draw(canvas, picture, Some(self.window()));
        }
        taken
    }

    fn rows_in_one(&self) -> u32 {
        1 + u32::from(self.halved)
    }

    fn folded(&self, square: Cell) -> Cell {
        Cell::new(square.row / self.rows_in_one(), square.col)
    }

    /// The first and the last square in view.
    fn window(&self) -> [Cell; 2] {
        let (rows, cols, scale) = (self.viewport.rows(), self.viewport.cols(), self.rows_in_one());
        [
            Cell::new(rows.start * scale, cols.start),
            Cell::new((rows.end * scale).saturating_sub(1), cols.end.saturating_sub(1)),
        ]
    }

    pub fn place(&self, square: Cell) -> Option<Rect> {
        self.viewport.place(self.folded(square))
    }

    /// Of two squares in one character, the upper unless only the lower is floor. None on the minimap.
    pub fn square_at(&self, at: Position, grid: &Grid) -> Option<Cell> {
        let is_on_map = self.minimap.as_ref().is_some_and(|minimap| minimap.square_at(at).is_some());
        let cell = self.viewport.cell_at(at).filter(|_| !is_on_map)?;
        let upper = Cell::new(cell.row * self.rows_in_one(), cell.col);
        Some(grid.step(upper, Direction::Down).filter(|_| self.halved && !grid.is_floor(upper)).unwrap_or(upper))
    }

    pub fn scroll(&mut self, direction: Direction) {
        self.viewport.scroll(direction, SQUARES_A_NOTCH);
    }

    /// Scrolls to the place that the minimap shows here, and says whether the minimap is here.
    pub fn scroll_by_map(&mut self, at: Position) -> bool {
        let Some(target) = self.minimap.as_ref().and_then(|minimap| minimap.square_at(at)) else { return false };
        let (target, rows, cols) = (self.folded(target), self.viewport.rows(), self.viewport.cols());
        self.viewport.scroll(Direction::Down, target.row as i32 - rows.start.midpoint(rows.end) as i32);
        self.viewport.scroll(Direction::Right, target.col as i32 - cols.start.midpoint(cols.end) as i32);
        true
    }
}
