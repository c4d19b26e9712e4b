//! What screens draw on. Everything is clipped, so no drawing can fail, and text never becomes control codes.

use std::time::{Duration, Instant};

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::{Color, Style};
use unicode_width::UnicodeWidthStr;

use super::input::Input;
use super::keymap::Keymap;
use super::theme::{Theme, Tone};

/// The time between two frames of an animation.
pub const FRAME: Duration = Duration::from_millis(16);

pub struct Canvas<'a> {
    pub theme: &'a Theme,
    pub keymap: &'a Keymap,
    buffer: &'a mut Buffer,
    clip: Rect,
    pub(super) drawn: Drawn,
}

/// What a frame asks of the event loop.
#[derive(Default)]
pub(super) struct Drawn {
    buttons: Vec<(Rect, Input)>,
    pub redraw_at: Option<Instant>,
}

impl Drawn {
    pub fn button_at(&self, at: Position) -> Option<Input> {
        self.buttons.iter().rev().find(|(area, _)| area.contains(at)).map(|(_, input)| *input)
    }
}

impl<'a> Canvas<'a> {
    pub fn new(buffer: &'a mut Buffer, theme: &'a Theme, keymap: &'a Keymap) -> Self {
        Self { theme, keymap, clip: buffer.area, buffer, drawn: Drawn::default() }
    }

    /// Runs `draw` with everything outside `area` left alone.
    pub fn clipped<T>(&mut self, area: Rect, draw: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.clip;
        self.clip = outer.intersection(area);
        let result = draw(self);
        self.clip = outer;
        result
    }

    /// Replaces all that is in the area with one symbol.
    pub fn pattern(&mut self, area: Rect, symbol: &str, style: Style) {
        let area = area.intersection(self.clip);
        if area.is_empty() {
            return;
        }
        for y in area.top()..area.bottom() {
            let first = self.buffer.index_of(area.x, y);
            for cell in &mut self.buffer.content[first..first + usize::from(area.width)] {
                cell.modifier = Default::default();
                cell.set_symbol(symbol).set_style(style);
            }
        }
    }

    pub fn fill(&mut self, area: Rect, style: Style) {
        self.pattern(area, " ", style);
    }

    /// Changes the style of what is already drawn.
    pub fn restyle(&mut self, area: Rect, style: Style) {
        self.buffer.set_style(area.intersection(self.clip), style);
    }

    /// Writes one line, and returns the column after it. What the style leaves unset stays as it was.
    pub fn text(&mut self, x: u16, y: u16, text: &str, style: Style) -> u16 {
        let end = x.saturating_add(width(text));
        let hidden = usize::from(self.clip.x.saturating_sub(x));
        let start = Position::new(x.max(self.clip.x), y);
        if let Some((visible, _)) = text.char_indices().nth(hidden).filter(|_| self.clip.contains(start)) {
            self.buffer.set_stringn(start.x, y, &text[visible..], usize::from(self.clip.right() - start.x), style);
        }
        end
    }

    /// Writes one line in the middle of the area.
    pub fn centred(&mut self, area: Rect, text: &str, style: Style) {
        let x = area.x + area.width.saturating_sub(width(text)) / 2;
        self.clipped(area, |canvas| canvas.text(x, area.y + area.height.saturating_sub(1) / 2, text, style));
    }

    /// Writes one line that ends before column `right`, and returns where it starts.
    pub fn right_aligned(&mut self, right: u16, y: u16, text: &str, style: Style) -> u16 {
        let x = right.saturating_sub(width(text));
        self.text(x, y, text, style);
        x
    }

    /// Writes wrapped text from the top of the area, and returns the rows that it took.
    pub fn paragraph(&mut self, area: Rect, text: &str, style: Style) -> u16 {
        let lines = wrap(text, area.width);
        self.clipped(area, |canvas| {
            for (y, line) in (area.top()..area.bottom()).zip(&lines) {
                canvas.text(area.x, y, line, style);
            }
        });
        lines.len().min(area.height.into()) as u16
    }

    /// Two square pixels in one character. It needs colours and Unicode.
    pub fn pixels(&mut self, x: u16, y: u16, upper: Color, lower: Color) {
        self.pattern(Rect::new(x, y, 1, 1), if upper == lower { " " } else { "▀" }, Style::new().fg(upper).bg(lower));
    }

    /// A line round the edge of the area.
    pub fn border(&mut self, area: Rect, style: Style) {
        if area.width < 2 || area.height < 2 {
            return;
        }
        let line = "─".repeat(usize::from(area.width - 2));
        self.text(area.x, area.y, &format!("┌{line}┐"), style);
        self.text(area.x, area.bottom() - 1, &format!("└{line}┘"), style);
        for y in area.y + 1..area.bottom() - 1 {
            self.text(area.x, y, "│", style);
            self.text(area.right() - 1, y, "│", style);
        }
    }

    /// A framed notice in the middle of the area, over whatever is there.
    pub fn banner(&mut self, area: Rect, heading: &str, lines: &[&str], tone: Tone) {
        let widest = lines.iter().chain([&heading]).map(|line| width(line)).max().unwrap_or(0);
        let frame = centre(area, Size::new(widest + 6, lines.len() as u16 + 3));
        self.fill(frame, Style::new().bg(self.theme.surface));
        self.border(frame, self.theme.style(tone));
        self.centred(row(frame, 1), heading, self.theme.style(tone));
        for (index, line) in (2..).zip(lines) {
            self.centred(row(frame, index), line, self.theme.style(Tone::Plain));
        }
    }

    /// Makes a click on the area arrive as this input.
    pub fn button(&mut self, area: Rect, input: impl Into<Input>) {
        self.drawn.buttons.push((area.intersection(self.clip), input.into()));
    }

    /// Asks for another frame. Without this, nothing is drawn until something happens.
    pub fn redraw_in(&mut self, wait: Duration) {
        let at = Instant::now() + wait;
        self.drawn.redraw_at = Some(self.drawn.redraw_at.map_or(at, |earlier| earlier.min(at)));
    }

    /// How far an animation has come, from 0 to 1, asking for frames until it is done. 1 if animation is off.
    pub fn progress(&mut self, began: Instant, length: Duration) -> f32 {
        let elapsed = began.elapsed();
        if !self.theme.animation || elapsed >= length {
            return 1.0;
        }
        self.redraw_in(FRAME);
        elapsed.div_duration_f32(length)
    }
}

pub fn width(text: &str) -> u16 {
    text.width().try_into().unwrap_or(u16::MAX)
}

pub fn wrap(text: &str, columns: u16) -> Vec<std::borrow::Cow<'_, str>> {
    let options = textwrap::Options::new(columns.max(1).into()).word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(text, options)
}

/// A rectangle of this size, or as much as fits, in the middle of the area.
pub fn centre(area: Rect, size: Size) -> Rect {
    let (width, height) = (size.width.min(area.width), size.height.min(area.height));
    Rect::new(area.x + (area.width - width) / 2, area.y + (area.height - height) / 2, width, height)
}

/// One row of the area; empty if it has no such row.
pub fn row(area: Rect, index: u16) -> Rect {
    Rect::new(area.x, area.y.saturating_add(index), area.width, u16::from(index < area.height))
}

/// The first `rows` of the area, and the rest.
pub fn split_top(area: Rect, rows: u16) -> (Rect, Rect) {
    let rows = rows.min(area.height);
    (Rect { height: rows, ..area }, Rect { y: area.y + rows, height: area.height - rows, ..area })
}

/// All but the last `rows` of the area, and those.
pub fn split_bottom(area: Rect, rows: u16) -> (Rect, Rect) {
    split_top(area, area.height.saturating_sub(rows))
}

/// All but the last `columns` of the area, and those.
pub fn split_right(area: Rect, columns: u16) -> (Rect, Rect) {
    let rest = area.width.saturating_sub(columns);
    (Rect { width: rest, ..area }, Rect { x: area.x + rest, width: area.width - rest, ..area })
}
