//! The selection and scroll of a list of rows.

use parlour_core::Direction;
use ratatui::layout::Rect;

use crate::tui::action::{DOWN, FIRST, LAST, PAGE_DOWN, PAGE_UP, UP};
use crate::tui::canvas::{Canvas, row};
use crate::tui::input::{Gesture, Input};
use crate::tui::theme::Tone;

#[derive(Clone, Default)]
pub struct List {
    pub selected: usize,
    first: usize,
    page: usize,
}

impl List {
    /// Moves the selection by key, wheel or a click on a row. Returns false for other input.
    pub fn input(&mut self, input: Input, len: usize) -> bool {
        let selected = match input {
            Input::Action(UP) | Input::Mouse(Gesture::Scroll(Direction::Up), _) => self.selected.saturating_sub(1),
            Input::Action(DOWN) | Input::Mouse(Gesture::Scroll(Direction::Down), _) => self.selected + 1,
            Input::Action(PAGE_UP) => self.selected.saturating_sub(self.page),
            Input::Action(PAGE_DOWN) => self.selected + self.page,
            Input::Action(FIRST) => 0,
            Input::Action(LAST) => len,
            Input::Pick(index) if index < len => index,
            _ => return false,
        };
        self.selected = selected.min(len.saturating_sub(1));
        true
    }

    /// Draws the rows in view, each `spacing` below the last, and lights the selected one.
    pub fn draw(
        &mut self,
        canvas: &mut Canvas,
        area: Rect,
        len: usize,
        spacing: u16,
        mut draw_row: impl FnMut(&mut Canvas, usize, Rect),
    ) {
        self.page = usize::from(area.height.div_ceil(spacing)).max(1);
        self.selected = self.selected.min(len.saturating_sub(1));
        self.first = self.first.clamp((self.selected + 1).saturating_sub(self.page), self.selected);
        self.first = self.first.min(len.saturating_sub(self.page));
        for (offset, index) in (0..).zip((self.first..len).take(self.page)) {
            let line = row(area, offset * spacing);
            canvas.button(line, Input::Pick(index));
            canvas.clipped(line, |canvas| draw_row(canvas, index, line));
            if index == self.selected {
                canvas.restyle(line, canvas.theme.solid(canvas.theme.accent));
            }
        }
        let arrow = canvas.theme.style(Tone::Accent);
        for (more, y, symbol) in
            [(self.first > 0, area.y, "▲"), (self.first + self.page < len, area.bottom().saturating_sub(1), "▼")]
        {
            if more {
                canvas.text(area.right(), y, symbol, arrow);
            }
        }
    }
}
