//! Draws a picture: in solid half-block pixels, or with line characters where there are few colours or no Unicode.

use parlour_dots::{Dot, Edge, Size as Board};
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Modifier, Style};

use super::layout::{Layout, middle};
use super::picture::{Line, Picture, Stroke, Tile, cursor_colour};
use crate::tui::canvas::{Canvas, width};
use crate::tui::theme::{Tone, ink_on};

pub struct Painter<'a, 'b> {
    pub canvas: &'a mut Canvas<'b>,
    pub layout: &'a Layout,
    pub board: Board,
}

impl Painter<'_, '_> {
    /// A row of dots lies in the lower half of its characters, so what is above it reaches one row down.
    fn is_solid(&self) -> bool {
        self.canvas.theme.has_shades() && !self.canvas.theme.is_ascii()
    }

    fn fill(&mut self, part: Rect, colour: Color) {
        let height = part.height + u16::from(self.is_solid());
        self.canvas.fill(self.layout.show(Rect { height, ..part }), Style::new().bg(colour));
    }

    fn pattern(&mut self, part: Rect, symbol: &str, style: Style) {
        self.canvas.pattern(self.layout.show(part), symbol, style);
    }

    fn write(&mut self, at: Position, text: &str, style: Style) {
        let place = self.layout.show(Rect::new(at.x, at.y, 1, 1));
        if !place.is_empty() {
            self.canvas.text(place.x, place.y, text, style);
        }
    }

    pub fn board(&mut self, picture: &Picture, cursor: Option<Edge>) {
        let (board, theme) = (self.board, self.canvas.theme);
        self.canvas.fill(self.layout.table(), Style::new().bg(theme.surface));
        for (cell, tile) in board.boxes().zip(&picture.tiles) {
            self.tile(self.layout.inside(cell), tile);
        }
        for (edge, line) in board.edges().zip(&picture.lines) {
            match self.is_solid() {
                true => self.solid_edge(edge, *line, cursor == Some(edge)),
                false => self.thin_edge(edge, *line, cursor == Some(edge)),
            }
        }
        let ends = cursor.map(|edge| board.dots(edge));
        for dot in (0..=board.rows()).flat_map(|row| (0..=board.cols()).map(move |col| Dot::new(row, col))) {
            let colour = if ends.is_some_and(|ends| ends.contains(&dot)) { cursor_colour(theme) } else { theme.text };
            let symbol = if self.is_solid() { "▄" } else { theme.symbol("•", "+") };
            self.pattern(self.layout.dot(dot), symbol, Style::new().fg(colour));
        }
        self.coordinates(ends);
        self.layout.draw_arrows(self.canvas);
    }

    fn tile(&mut self, inside: Rect, tile: &Tile) {
        if let Some(fill) = tile.fill {
            self.fill(inside, fill);
        }
        let ink = tile.ink.or(tile.fill.map(ink_on)).unwrap_or(self.canvas.theme.text);
        let centre = middle(inside);
        let at = Position::new(centre.x.saturating_sub(width(&tile.text) / 2), centre.y);
        self.write(at, &tile.text, Style::new().fg(ink).add_modifier(Modifier::BOLD));
        if tile.is_lit && self.canvas.theme.is_mono() {
            self.canvas.restyle(self.layout.show(inside), Style::new().add_modifier(Modifier::REVERSED));
        }
    }

    /// An edge that is only pointed at is dashed, so that it cannot be taken for a drawn one.
    fn solid_edge(&mut self, edge: Edge, line: Line, has_cursor: bool) {
        let stroke = line.stroke;
        let (theme, part) = (self.canvas.theme, self.layout.edge(edge));
        let is_marked = matches!(stroke, Stroke::Best | Stroke::Played);
        let (ground, dashes) = match stroke {
            Stroke::Open if has_cursor => (line.colour, Some(cursor_colour(theme))),
            _ if is_marked => (theme.surface, Some(line.colour)),
            _ => (line.colour, None),
        };
        if self.board.is_horizontal(edge) {
            self.pattern(part, "▄", Style::new().fg(ground));
        } else {
            self.fill(part, ground);
        }
        let Some(colour) = dashes else { return };
        // Down a vertical edge, the half blocks leave their own gaps.
        let stride = if self.board.is_horizontal(edge) { 2 } else { 1 };
        for place in part.positions().skip(stride - 1).step_by(stride) {
            self.pattern(Rect::new(place.x, place.y, 1, 1), "▄", Style::new().fg(colour));
        }
        if is_marked {
            let mark = if stroke == Stroke::Best { "*" } else { "x" };
            self.write(middle(part), mark, theme.solid(colour).add_modifier(Modifier::BOLD));
        }
    }

    fn thin_edge(&mut self, edge: Edge, line: Line, has_cursor: bool) {
        let theme = self.canvas.theme;
        let [across, down] = match line.stroke {
            Stroke::Open if has_cursor => ["·", ":"],
            Stroke::Open => return,
            Stroke::Drawn => ["━", "┃"],
            Stroke::Last => ["═", theme.symbol("║", "#")],
            Stroke::Best => ["*", "*"],
            Stroke::Played => ["x", "x"],
        };
        let style = if has_cursor { theme.solid(cursor_colour(theme)) } else { Style::new().fg(line.colour) };
        self.pattern(self.layout.edge(edge), if self.board.is_horizontal(edge) { across } else { down }, style);
    }

    /// The letters below the board and the numbers beside it; those of the cursor's dots stand out.
    fn coordinates(&mut self, ends: Option<[Dot; 2]>) {
        let (theme, area) = (self.canvas.theme, self.layout.area);
        let style = |is_cursor: &dyn Fn(&Dot) -> bool| {
            theme.style(if ends.iter().flatten().any(is_cursor) { Tone::Strong } else { Tone::Dim })
        };
        for col in 0..=self.board.cols() {
            let line = self.layout.show(Rect { height: u16::MAX / 2, ..self.layout.dot(Dot::new(0, col)) });
            if !line.is_empty() {
                let name = self.board.column_name(col).to_string();
                self.canvas.text(line.x, self.layout.table().bottom() - 1, &name, style(&|dot| dot.col == col));
            }
        }
        for row in 0..=self.board.rows() {
            let line = self.layout.show(Rect { width: u16::MAX / 2, ..self.layout.dot(Dot::new(row, 0)) });
            if !line.is_empty() {
                let name = self.board.row_name(row).to_string();
                self.canvas.right_aligned(area.x.saturating_sub(1), line.y, &name, style(&|dot| dot.row == row));
            }
        }
    }

    /// Numbers the open edges; once a digit is typed, those that start with it stand out.
    pub fn labels(&mut self, open: impl Iterator<Item = Edge>, tens: Option<u32>) {
        let theme = self.canvas.theme;
        for edge in open {
            let Some(label) = self.board.label(edge) else { return };
            let style = match tens {
                Some(tens) if label / 10 == tens => theme.solid(cursor_colour(theme)).add_modifier(Modifier::BOLD),
                _ => theme.style(Tone::Dim).bg(theme.surface),
            };
            self.write(self.layout.middle(edge), &label.to_string(), style);
        }
    }
}
