//! A small bar graph of a series.

use std::ops::Range;

use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::tui::canvas::Canvas;
use crate::tui::theme::Tone;

/// Which of `len` values a column stands for.
pub fn span(column: u16, columns: u16, len: usize) -> Range<usize> {
    let edge = |column: u16| usize::from(column) * len / usize::from(columns.max(1));
    edge(column)..edge(column + 1).max(edge(column) + 1).min(len)
}

/// Draws `len` values across the area. `bar` gives the value and tone of a span of them, if it has one yet.
pub fn draw(canvas: &mut Canvas, area: Rect, len: usize, bar: impl Fn(Range<usize>) -> Option<(f64, Tone)>) {
    const EIGHTHS: [&str; 8] = ["▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"];
    let bars: Vec<_> = (0..area.width).map(|column| bar(span(column, area.width, len))).collect();
    let values = || bars.iter().flatten().map(|(value, _)| *value);
    let (low, high) = (values().fold(0.0, f64::min), values().fold(0.0, f64::max));
    for (x, bar) in (area.x..).zip(&bars) {
        let Some((value, tone)) = bar else { continue };
        let share = if high > low { (value - low) / (high - low) } else { 0.0 };
        let eighths = (share * f64::from((area.height * 8).saturating_sub(1))).round() as usize;
        for (level, y) in (area.top()..area.bottom()).rev().enumerate().take(eighths / 8 + 1) {
            canvas.text(x, y, EIGHTHS[(eighths - level * 8).min(7)], Style::new().fg(canvas.theme.tint(*tone)));
        }
    }
}
