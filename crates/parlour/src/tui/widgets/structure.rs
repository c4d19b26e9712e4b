//! An algorithm's live data structure: a stack, a queue or a table.

use parlour_core::text;
use ratatui::layout::Rect;
use ratatui::style::Modifier;

use super::panel::Figure;
use crate::tui::canvas::{Canvas, row, split_top, width};
use crate::tui::theme::Tone;

/// No window shows more rows than this, so no more are put into words.
const MOST_ROWS: usize = 120;

#[derive(Clone)]
pub struct Structure {
    title: String,
    body: Body,
}

#[derive(Clone)]
enum Body {
    /// Linked nodes from the busy end, the far end's node, how many there are, and what the two ends are called.
    Nodes {
        near: Vec<String>,
        far: Option<String>,
        count: usize,
        ends: [&'static str; 2],
    },
    Table(Vec<Figure>),
}

impl Structure {
    /// Takes the items from the bottom up, as a `Vec` holds them. Only those that can be seen are looked at.
    pub fn stack<T: ToString>(title: &str, items: impl DoubleEndedIterator<Item = T> + ExactSizeIterator) -> Self {
        Self::nodes(title, items.rev(), ["top", "bottom"])
    }

    /// Takes the items from the front, which leaves next.
    pub fn queue<T: ToString>(title: &str, items: impl DoubleEndedIterator<Item = T> + ExactSizeIterator) -> Self {
        Self::nodes(title, items, ["front", "back"])
    }

    pub fn table(title: &str, rows: impl IntoIterator<Item = Figure>) -> Self {
        Self { title: title.into(), body: Body::Table(rows.into_iter().take(MOST_ROWS).collect()) }
    }

    fn nodes<T: ToString>(
        title: &str,
        mut items: impl DoubleEndedIterator<Item = T> + ExactSizeIterator,
        ends: [&'static str; 2],
    ) -> Self {
        let count = items.len();
        let far = items.next_back().map(|item| item.to_string());
        let near = items.take(MOST_ROWS).map(|item| item.to_string()).collect();
        Self { title: title.into(), body: Body::Nodes { near, far, count, ends } }
    }

    /// The rows that would show all of it, if that does not change from step to step.
    pub fn fixed_rows(&self) -> Option<u16> {
        if let Body::Table(rows) = &self.body { Some(rows.len() as u16 + 1) } else { None }
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let theme = canvas.theme;
        let (heading, body) = split_top(area, 1);
        canvas.clipped(area, |canvas| {
            canvas.text(heading.x, heading.y, &self.title, theme.style(Tone::Accent));
            match &self.body {
                Body::Table(rows) => drop(super::panel::draw_figures(canvas, body, rows, 0)),
                Body::Nodes { far: None, .. } => drop(canvas.text(body.x, body.y, "empty", theme.style(Tone::Dim))),
                Body::Nodes { near, far: Some(far), count, ends } => {
                    canvas.right_aligned(heading.right(), heading.y, &text::grouped(count), theme.style(Tone::Strong));
                    draw_nodes(canvas, body, near, far, *count, *ends);
                }
            }
        });
    }
}

/// The far end rests on the last row, as a stack does on its bottom; what does not fit is left out of the middle.
fn draw_nodes(canvas: &mut Canvas, area: Rect, near: &[String], far: &str, count: usize, ends: [&str; 2]) {
    let theme = canvas.theme;
    let room = usize::from(area.height);
    let shown =
        if count <= room.min(MOST_ROWS) { count - 1 } else { room.saturating_sub(2).clamp(1, near.len().max(1)) };
    let left_out = (count - 1).saturating_sub(shown);
    let gap = format!("{} more", text::grouped(left_out));
    let mut lines: Vec<(&str, bool)> = near.iter().take(shown).map(|item| (item.as_str(), true)).collect();
    lines.extend((left_out > 0).then_some((gap.as_str(), false)));
    lines.push((far, true));
    let mark_width = width(ends[0]).max(width(ends[1]));
    let node_width = area.width.saturating_sub(mark_width + 3).min(24);
    let top = area.height.saturating_sub(lines.len() as u16);
    for (index, (label, is_node)) in lines.iter().enumerate() {
        let line = row(area, top + index as u16);
        let node = Rect { width: node_width, ..line };
        let (is_first, is_last) = (index == 0, index + 1 == lines.len());
        let style = match is_node {
            true if is_first => theme.solid(theme.accent).add_modifier(Modifier::BOLD),
            true if !theme.is_mono() => theme.solid(theme.raised),
            _ => theme.style(Tone::Dim),
        };
        canvas.fill(node, style);
        canvas.centred(node, label, style);
        let link = match (is_first, is_last) {
            (true, true) => "  ",
            (true, false) => "─┐",
            (false, true) => "◄┘",
            (false, false) if *is_node => "◄┤",
            (false, false) => " :",
        };
        let x = canvas.text(node.right(), line.y, link, theme.style(Tone::Dim));
        let mark = if is_last {
            ends[1]
        } else if is_first {
            ends[0]
        } else {
            ""
        };
        canvas.text(x + 1, line.y, mark, theme.style(Tone::Dim));
    }
}
