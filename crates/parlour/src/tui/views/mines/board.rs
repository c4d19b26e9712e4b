//! Draws the minefield with its rulers, mine counter, face and clock.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use parlour_core::{Cell, Direction, Game, Status};
use parlour_mines::{Event, Findings, LONGEST_SIDE, Mines, Position, Shape, Tile};
use ratatui::layout::{Position as Point, Rect, Size};
use ratatui::style::{Color, Modifier, Style};

use super::look::{Face, Light, Lights, Look, covered_colour};
use crate::tui::action::NEW;
use crate::tui::canvas::{Canvas, centre, width};
use crate::tui::theme::{Tone, blend};
use crate::tui::widgets::viewport::Viewport;

/// Above the board: the counters and the ruler.
const ROWS_ABOVE: u16 = 2;
const LEAST_HEADER: u16 = 20;
const RIPPLE: Duration = Duration::from_millis(140);
/// A larger flood is not animated.
const LARGEST_RIPPLE: usize = 4096;

/// All that is drawn.
pub struct Picture<'a> {
    pub game: &'a Mines,
    /// A lesson's game is won before its last flood has been shown.
    pub status: Status,
    pub lights: Lights,
    pub risks: Option<&'a Findings>,
    pub cursor: Option<Cell>,
    /// The cell to keep in view.
    pub follow: Cell,
    pub clock: Option<Duration>,
    /// Whether the face starts a new game.
    pub restarts: bool,
    /// In a lesson, row by row: what a cell shows in place of its tile.
    pub masks: &'a [Option<Face>],
}

impl<'a> Picture<'a> {
    pub fn of(game: &'a Mines) -> Self {
        let follow = game.position().shape().centre();
        Self {
            game,
            status: game.status(),
            lights: Lights::default(),
            risks: None,
            cursor: None,
            follow,
            clock: None,
            restarts: false,
            masks: &[],
        }
    }

    fn face(&self, cell: Cell) -> Face {
        let position = self.game.position();
        if let Some(&Some(mask)) = self.masks.get(position.shape().index(cell)) {
            return mask;
        }
        let has_mine = || self.game.layout().is_some_and(|layout| layout.has_mine(cell));
        match (position.tile(cell), self.status) {
            (Tile::Open(number), _) => Face::Open(number),
            (Tile::Hit, _) => Face::Hit,
            (Tile::Flag, Status::Lost) if !has_mine() => Face::WrongFlag,
            (Tile::Flag, _) | (_, Status::Won) => Face::Flag,
            (_, Status::Lost) if has_mine() => Face::Mine,
            (Tile::Mark, _) => Face::Mark,
            _ => Face::Hidden,
        }
    }
}

#[derive(Clone, Default)]
pub struct Board {
    viewport: Viewport,
    ripple: Option<Ripple>,
}

/// The cells of the last flood, which fade open outwards from the click.
#[derive(Clone)]
struct Ripple {
    began: Instant,
    from: Cell,
    cells: HashSet<Cell>,
    reach: f32,
}

fn distance(from: Cell, to: Cell) -> f32 {
    (from.row.abs_diff(to.row) as f32).hypot(from.col.abs_diff(to.col) as f32)
}

pub fn open_neighbours(position: &Position, cell: Cell) -> usize {
    position.shape().neighbours(cell).filter(|&near| matches!(position.tile(near), Tile::Open(_))).count()
}

fn ruler_width(shape: Shape) -> u16 {
    (shape.height().ilog10() as u16 + 1).max(2)
}

pub fn least_size(shape: Shape) -> Size {
    Size::new(LEAST_HEADER + 2 + ruler_width(shape), ROWS_ABOVE + 1 + shape.height().min(5) as u16)
}

impl Board {
    pub fn cell_at(&self, at: Point) -> Option<Cell> {
        self.viewport.cell_at(at)
    }

    pub fn scroll(&mut self, direction: Direction, cells: i32) {
        self.viewport.scroll(direction, cells);
    }

    pub fn ripple(&mut self, position: &Position, event: &Event) {
        self.ripple = (2..=LARGEST_RIPPLE).contains(&event.opened).then(|| {
            let (from, cells): (_, HashSet<Cell>) = (event.play.cell, position.last_opened(event.opened).collect());
            let reach = cells.iter().map(|&cell| distance(from, cell)).fold(1.0, f32::max);
            Ripple { began: Instant::now(), from, cells, reach }
        });
    }

    pub fn settle(&mut self) {
        self.ripple = None;
    }

    pub fn draw(&mut self, canvas: &mut Canvas, area: Rect, picture: &Picture) {
        // The first view of a large board has the followed cell in its middle.
        let margin = if self.viewport.rows().is_empty() { LONGEST_SIDE } else { 2 };
        let (field, tile) = self.lay_out(area, picture.game.position().shape());
        self.viewport.follow(picture.follow, margin);
        let progress = self.ripple.as_ref().map_or(1.0, |ripple| canvas.progress(ripple.began, RIPPLE));
        let theme = canvas.theme;
        for (cell, place) in self.viewport.cells() {
            let is_odd = tile.height == 1 && (cell.row + cell.col) % 2 == 1;
            let (face, light) = (picture.face(cell), picture.lights.at(cell));
            let mut look = Look::of(theme, face, is_odd);
            if let Some(ripple) = self.ripple.as_ref().filter(|ripple| progress < 1.0 && ripple.cells.contains(&cell)) {
                let opened = (2.0 * progress - distance(ripple.from, cell) / ripple.reach).clamp(0.0, 1.0);
                look.paper = blend(covered_colour(theme, is_odd), look.paper, opened);
            }
            let position = picture.game.position();
            if let Some(risk) = picture.risks.and_then(|risks| risks.probabilities[position.shape().index(cell)]) {
                let is_telling = risk == 0.0 || risk == 1.0 || open_neighbours(position, cell) > 0;
                look = look.with_risk(theme, risk, face == Face::Hidden && is_telling);
            }
            if let Some(light) = light {
                look = look.lit(theme, light, face);
            }
            if picture.cursor == Some(cell) && light != Some(Light::Pressed) {
                look = look.under_cursor(theme, light.is_some());
            }
            draw_tile(canvas, place, &look);
        }
        self.draw_rulers(canvas, field, picture.cursor.unwrap_or(picture.follow));
        self.viewport.draw_arrows(canvas);
        let inked = field.width.saturating_sub(u16::from(tile.height > 1));
        let bar = inked.max(LEAST_HEADER);
        let x = (field.x + inked / 2).saturating_sub(bar / 2);
        draw_header(canvas, Rect::new(x, field.y.saturating_sub(ROWS_ABOVE), bar, 1), picture);
    }

    /// The area of the cells in view, and the size of one: the largest square at which the whole board fits.
    fn lay_out(&mut self, area: Rect, shape: Shape) -> (Rect, Size) {
        let ruler = ruler_width(shape);
        let (across, down) = (area.width.saturating_sub(ruler), area.height.saturating_sub(ROWS_ABOVE));
        // Larger tiles come only with a free row above and below.
        let fitting = (u32::from(across) / (2 * shape.width())).min(u32::from(down.saturating_sub(2)) / shape.height());
        let scale = fitting.clamp(1, 3) as u16;
        let [side_arrow, low_arrow] = [2 * shape.width() > across.into(), shape.height() > down.into()].map(u16::from);
        let (x, y) = (area.x + ruler + side_arrow, area.y + ROWS_ABOVE);
        let room = Rect::new(x, y, across.saturating_sub(2 * side_arrow), down.saturating_sub(low_arrow));
        let tile = Size::new(2 * scale, scale);
        (self.viewport.layout(room, shape.height(), shape.width(), tile), tile)
    }

    /// Row and column numbers, so that a hint's cells can be found. Those of `marked` stand out.
    fn draw_rulers(&self, canvas: &mut Canvas, field: Rect, marked: Cell) {
        let (rows, cols) = (self.viewport.rows(), self.viewport.cols());
        let style = |is_marked| canvas.theme.style(if is_marked { Tone::Accent } else { Tone::Dim });
        let [plain, lit] = [false, true].map(style);
        let gap = u16::from(field.x > width(&rows.end.to_string()));
        for row in rows.clone() {
            let Some(place) = self.viewport.place(Cell::new(row, cols.start)) else { continue };
            let style = if row == marked.row { lit } else { plain };
            canvas.right_aligned(field.x - gap, place.y + (place.height - 1) / 2, &(row + 1).to_string(), style);
        }
        for col in cols.clone() {
            let Some(place) = self.viewport.place(Cell::new(rows.start, col)) else { continue };
            let label = (col + 1).to_string();
            // Where the numbers would run together, every fifth is enough.
            let has_room = place.width > width(&(col + 2).min(cols.end).to_string());
            let is_clear = (col + 1).is_multiple_of(5)
                && u32::from(place.width) * col.abs_diff(marked.col) > (col.max(marked.col) + 1).ilog10() + 1;
            let is_under_arrow = rows.start > 0 && (place.x + 1).abs_diff(field.x + field.width / 2) < 3;
            if (has_room || is_clear || col == marked.col) && !is_under_arrow {
                let style = if col == marked.col { lit } else { plain };
                canvas.right_aligned(place.x + (place.width / 2).max(2), field.y.saturating_sub(1), &label, style);
            }
        }
    }
}

/// A large tile leaves a gap on its right and half a row below it.
fn draw_tile(canvas: &mut Canvas, place: Rect, look: &Look) {
    let (theme, text) = (canvas.theme, look.text(canvas.theme));
    if place.height == 1 {
        canvas.text(place.x, place.y, &text, look.style());
        return;
    }
    let body = Rect { width: place.width - 1, height: place.height - 1, ..place };
    canvas.fill(body, look.style().remove_modifier(Modifier::UNDERLINED));
    if theme.has_shades() && !theme.is_ascii() {
        canvas.pattern(
            Rect { y: body.bottom(), height: 1, ..body },
            "▀",
            Style::new().fg(look.paper).bg(theme.background),
        );
    }
    canvas.centred(Rect { y: body.bottom() - 1, height: 1, ..body }, text.trim(), look.style());
}

fn draw_header(canvas: &mut Canvas, bar: Rect, picture: &Picture) {
    let theme = canvas.theme;
    let display = Style::new().fg(theme.colour(0xff5a4f, Color::LightRed)).bg(theme.colour(0x08090c, Color::Black));
    let display = display.add_modifier(Modifier::BOLD);
    let status = picture.status;
    let flagged = picture.masks.iter().filter(|&&mask| mask == Some(Face::Flag)).count() as i64;
    let unflagged = if status == Status::Won { 0 } else { picture.game.position().unflagged() - flagged };
    canvas.fill(bar, Style::new().bg(if theme.has_shades() { theme.raised } else { theme.background }));
    canvas.text(bar.x, bar.y, &format!(" {unflagged:03} "), display);
    if let Some(clock) = picture.clock {
        canvas.right_aligned(bar.right(), bar.y, &format!(" {:03} ", clock.as_secs()), display);
    }
    let face = match status {
        Status::Won => " 8-) ",
        Status::Lost => " X-( ",
        _ if picture.lights.has(Light::Pressed) => " :-o ",
        _ => " :-) ",
    };
    let button = centre(bar, Size::new(width(face), 1));
    canvas.text(
        button.x,
        button.y,
        face,
        theme.solid(theme.colour(0xffd24a, Color::Yellow)).add_modifier(Modifier::BOLD),
    );
    if picture.restarts {
        canvas.button(button, NEW);
    }
}
