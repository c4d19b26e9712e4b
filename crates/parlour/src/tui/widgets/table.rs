//! A list whose rows have columns.

use ratatui::layout::{Margin, Rect, Size};

use super::list::List;
use crate::tui::canvas::{Canvas, centre, split_top};
use crate::tui::theme::Tone;

const WIDEST: u16 = 110;
const GAP: u16 = 2;

pub struct Column {
    pub heading: &'static str,
    /// None for the one that takes what is left.
    width: Option<u16>,
    pub to_the_right: bool,
}

impl Column {
    pub const fn left(heading: &'static str, width: u16) -> Self {
        Self { heading, width: Some(width), to_the_right: false }
    }

    pub const fn right(heading: &'static str, width: u16) -> Self {
        Self { heading, width: Some(width), to_the_right: true }
    }

    pub const fn rest(heading: &'static str) -> Self {
        Self { heading, width: None, to_the_right: false }
    }
}

#[derive(Default)]
pub struct Table {
    pub list: List,
}

impl Table {
    pub fn draw<const N: usize>(
        &mut self,
        canvas: &mut Canvas,
        area: Rect,
        columns: &[Column; N],
        len: usize,
        if_empty: &str,
        cells: impl Fn(usize) -> [(String, Tone); N],
    ) {
        let area = centre(area.inner(Margin::new(1, 0)), Size::new(WIDEST, area.height));
        let (heading, rows) = split_top(split_top(area, 1).1, 1);
        draw_row(canvas, heading, columns, columns.each_ref().map(|column| (column.heading.into(), Tone::Accent)));
        self.list.draw(canvas, rows, len, 1, |canvas, index, line| draw_row(canvas, line, columns, cells(index)));
        if len == 0 {
            canvas.centred(rows, if_empty, canvas.theme.style(Tone::Dim));
        }
    }
}

fn draw_row<const N: usize>(canvas: &mut Canvas, line: Rect, columns: &[Column; N], cells: [(String, Tone); N]) {
    let rest = line.width.saturating_sub(columns.iter().map(|column| column.width.unwrap_or(0) + GAP).sum::<u16>());
    let mut x = line.x + 1;
    for (column, (text, tone)) in columns.iter().zip(cells) {
        let (place, style) = (Rect { x, width: column.width.unwrap_or(rest), ..line }, canvas.theme.style(tone));
        if column.to_the_right {
            canvas.right_aligned(place.right(), place.y, &text, style);
        } else {
            canvas.clipped(place, |canvas| canvas.text(x, place.y, &text, style));
        }
        x = place.right() + GAP;
    }
}
