//! The side panel of live figures.

use std::time::Duration;

use ratatui::layout::{Margin, Rect, Size};
use ratatui::style::{Color, Modifier, Style};

use crate::tui::canvas::{Canvas, split_right, split_top, width};
use crate::tui::theme::Tone;

/// Narrow enough for an expert minefield at 80 columns.
const NARROW: u16 = 18;
const WIDE: u16 = 26;

/// A label at the left and a value at the right, so that nothing shifts when the value gains a digit.
#[derive(Clone, Debug, Default)]
pub struct Figure {
    pub label: String,
    pub value: String,
    pub tone: Tone,
    /// A colour of the label's own, such as a player's.
    pub colour: Option<Color>,
}

impl Figure {
    pub fn new(label: impl Into<String>, value: impl ToString) -> Self {
        Self { label: label.into(), value: value.to_string(), tone: Tone::Strong, colour: None }
    }

    /// Whole seconds of a clock.
    pub fn time(clock: Duration) -> Self {
        Self::new("Time", crate::words::clock(clock))
    }

    pub fn tone(self, tone: Tone) -> Self {
        Self { tone, ..self }
    }

    pub fn colour(self, colour: Color) -> Self {
        Self { colour: Some(colour), ..self }
    }

    /// Draws at the top of the area, and returns the rows used: a value too long for its row goes below the label.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect) -> u16 {
        let theme = canvas.theme;
        let label =
            self.colour.map_or(theme.style(Tone::Dim), |colour| Style::new().fg(colour).add_modifier(Modifier::BOLD));
        canvas.clipped(area, |canvas| {
            canvas.text(area.x, area.y, &self.label, label);
            if width(&self.value) > area.width {
                return 1 + canvas.paragraph(split_top(area, 1).1, &self.value, theme.style(self.tone));
            }
            let drop = u16::from(!self.label.is_empty() && width(&self.label) + width(&self.value) >= area.width);
            canvas.right_aligned(area.right(), area.y + drop, &self.value, theme.style(self.tone));
            1 + drop
        })
    }
}

/// The board's area and the panel's.
pub fn split(area: Rect) -> (Rect, Rect) {
    split_right(area, if area.width < 100 { NARROW } else { WIDE })
}

/// The area that a board of this size needs with the panel beside it.
pub fn with_panel(board: Size) -> Size {
    Size::new((board.width + NARROW).max(40), board.height.max(8))
}

/// Fills the panel, and returns the area inside its margins.
pub fn draw_background(canvas: &mut Canvas, area: Rect) -> Rect {
    canvas.fill(area, Style::new().bg(canvas.theme.surface));
    if canvas.theme.has_shades() {
        return area.inner(Margin::new(1, 0));
    }
    canvas.pattern(Rect { width: 1, ..area }, "│", canvas.theme.style(Tone::Dim));
    split_right(area, area.width.saturating_sub(2)).1
}

/// Draws figures from the top, and returns the area left below them.
pub fn draw_figures(canvas: &mut Canvas, mut area: Rect, figures: &[Figure], gap: u16) -> Rect {
    for figure in figures {
        let rows = figure.draw(canvas, area);
        area = split_top(area, rows + gap).1;
    }
    area
}

pub fn draw(canvas: &mut Canvas, area: Rect, figures: &[Figure]) {
    let inside = split_top(draw_background(canvas, area), 1).1;
    draw_figures(canvas, inside, figures, u16::from(figures.len() * 2 < inside.height.into()));
}
