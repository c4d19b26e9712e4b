//! Where the dots, edges and boxes are on the screen, and which of them is under the mouse.

use parlour_core::{Cell, Direction};
use parlour_dots::{Dot, Edge, Size as Board};
use ratatui::layout::{Position, Rect, Size};

use crate::tui::canvas::Canvas;
use crate::tui::widgets::viewport::Viewport;

/// The rows from one dot to the next. There are twice as many columns, which makes boxes square.
const LEAST_PITCH: u16 = 2;
const MOST_PITCH: u16 = 9;
/// The columns on either side of the dots, which hold the rows' numbers.
const GUTTER: u16 = 4;

/// The board is a grid of characters in a viewport, so that it scrolls where even the least pitch does not fit.
#[derive(Clone)]
pub struct Layout {
    board: Board,
    pitch: u16,
    arrow_rows: u16,
    viewport: Viewport,
    /// The part of the screen that shows dots, edges and boxes.
    pub area: Rect,
}

impl Layout {
    pub fn new(board: Board) -> Self {
        Self { board, pitch: LEAST_PITCH, arrow_rows: 0, viewport: Viewport::default(), area: Rect::ZERO }
    }

    /// Room for three rows and columns of boxes.
    pub fn least_size(board: Board) -> Size {
        let [rows, cols] = [board.rows(), board.cols()].map(|count| count.min(3) as u16 * LEAST_PITCH);
        Size::new(2 * cols + 1 + 2 * GUTTER, rows + 4)
    }

    /// Places the board, scrolled so as to show an edge.
    pub fn arrange(&mut self, area: Rect, focus: Option<Edge>) {
        let (rows, cols) = (self.board.rows() as u16, self.board.cols() as u16);
        let (width, height) = (area.width.saturating_sub(2 * GUTTER), area.height.saturating_sub(1));
        let pitch = (height.saturating_sub(1) / rows).min(width.saturating_sub(1) / (2 * cols));
        self.pitch = pitch.clamp(LEAST_PITCH, MOST_PITCH);
        let (tall, wide) = (rows * self.pitch + 1, cols * 2 * self.pitch + 1);
        // A board that scrolls keeps a row above it and one below for the arrows.
        self.arrow_rows = u16::from(tall > height);
        let room =
            Rect::new(area.x + GUTTER, area.y + self.arrow_rows, width, height.saturating_sub(2 * self.arrow_rows));
        self.area = self.viewport.layout(room, tall.into(), wide.into(), Size::new(1, 1));
        if let Some(middle) = focus.map(|edge| self.middle(edge)) {
            self.viewport.follow(Cell::new(middle.y.into(), middle.x.into()), u32::from(LEAST_PITCH) + 1);
        }
    }

    pub fn scroll(&mut self, direction: Direction) {
        self.viewport.scroll(direction, LEAST_PITCH.into());
    }

    pub fn draw_arrows(&self, canvas: &mut Canvas) {
        self.viewport.draw_arrows(canvas);
    }

    /// The board with its margins. The last row is for the columns' letters.
    pub fn table(&self) -> Rect {
        let Rect { x, y, width, height } = self.area;
        Rect::new(
            x.saturating_sub(GUTTER),
            y.saturating_sub(self.arrow_rows),
            width + 2 * GUTTER,
            height + 2 * self.arrow_rows + 1,
        )
    }

    /// Where a dot is on the whole board. [`Self::show`] turns such places into the screen's.
    pub fn dot(&self, dot: Dot) -> Rect {
        Rect::new(dot.col as u16 * 2 * self.pitch, dot.row as u16 * self.pitch, 1, 1)
    }

    pub fn edge(&self, edge: Edge) -> Rect {
        let start = self.dot(self.board.dots(edge)[0]);
        match self.board.is_horizontal(edge) {
            true => Rect { x: start.x + 1, width: 2 * self.pitch - 1, ..start },
            false => Rect { y: start.y + 1, height: self.pitch - 1, ..start },
        }
    }

    pub fn inside(&self, cell: Cell) -> Rect {
        let corner = self.dot(cell);
        Rect::new(corner.x + 1, corner.y + 1, 2 * self.pitch - 1, self.pitch - 1)
    }

    pub fn middle(&self, edge: Edge) -> Position {
        middle(self.edge(edge))
    }

    /// What can be seen of a part of the board.
    pub fn show(&self, part: Rect) -> Rect {
        let (left, top) = (self.viewport.cols().start as u16, self.viewport.rows().start as u16);
        let seen = part.intersection(Rect { x: left, y: top, ..self.area });
        if seen.is_empty() {
            return Rect::ZERO;
        }
        Rect { x: self.area.x + seen.x - left, y: self.area.y + seen.y - top, ..seen }
    }

    /// The nearest dot, and how far right of it and below it a place is, in columns.
    fn nearest_dot(&self, at: Position) -> Option<(Dot, i32, i32)> {
        // A click just beside the board counts as on its border.
        let x = at.x.max(self.area.left()).min(self.area.right().checked_sub(1)?);
        let cell = self.viewport.cell_at(Position::new(x, at.y)).filter(|_| x.abs_diff(at.x) <= 1)?;
        let (pitch, x, y) = (2 * u32::from(self.pitch), cell.col, 2 * cell.row);
        let dot = Dot::new((y + pitch / 2) / pitch, (x + pitch / 2) / pitch);
        Some((dot, x as i32 - (dot.col * pitch) as i32, y as i32 - (dot.row * pitch) as i32))
    }

    pub fn dot_at(&self, at: Position) -> Option<Dot> {
        self.nearest_dot(at).filter(|&(_, right, down)| down == 0 && right.abs() <= 1).map(|(dot, ..)| dot)
    }

    /// The nearest edge, unless two are as near.
    pub fn edge_at(&self, at: Position) -> Option<Edge> {
        let (dot, right, down) = self.nearest_dot(at)?;
        let direction = match right.abs().cmp(&down.abs()) {
            std::cmp::Ordering::Equal => return None,
            std::cmp::Ordering::Greater if right < 0 => Direction::Left,
            std::cmp::Ordering::Greater => Direction::Right,
            std::cmp::Ordering::Less if down < 0 => Direction::Up,
            std::cmp::Ordering::Less => Direction::Down,
        };
        self.board.between(dot, dot.step(direction, self.board.rows() + 1, self.board.cols() + 1)?)
    }

    pub fn box_at(&self, at: Position) -> Option<Cell> {
        self.board.boxes().find(|&cell| self.show(self.inside(cell)).contains(at))
    }
}

pub fn middle(area: Rect) -> Position {
    Position::new(area.x + area.width / 2, area.y + area.height / 2)
}
