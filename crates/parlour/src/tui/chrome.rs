//! The window round every screen: title bar, message lines and clickable footer.

use parlour_core::text;
use ratatui::layout::{Margin, Rect, Size};
use ratatui::style::{Modifier, Style};

use super::action::{BACK, HELP, Offer, QUIT};
use super::canvas::{Canvas, row, split_bottom, split_top, width, wrap};
use super::screen::{Message, Screen};
use super::theme::Tone;

const MESSAGE_ROWS: u16 = 2;
/// The rows that a screen cannot draw on.
pub const ROWS: u16 = MESSAGE_ROWS + 2;

pub fn body(window: Rect) -> Rect {
    split_bottom(split_top(window, 1).1, MESSAGE_ROWS + 1).0
}

fn bar(canvas: &mut Canvas, area: Rect) {
    let style = canvas.theme.solid(canvas.theme.raised);
    canvas.fill(area, style);
}

pub fn draw_title(canvas: &mut Canvas, window: Rect, screen: &dyn Screen) {
    let (name, detail) = screen.title();
    let theme = canvas.theme;
    bar(canvas, row(window, 0));
    let badge = theme.solid(theme.accent).add_modifier(Modifier::BOLD);
    let x = canvas.text(0, 0, " parlour ", badge);
    let x = canvas.text(x + 1, 0, &name, theme.style(Tone::Strong));
    canvas.text(if name.is_empty() { x } else { x + 2 }, 0, &text::printable(&detail), theme.style(Tone::Dim));
    if let Some(status) = screen.status() {
        canvas.right_aligned(window.right(), 0, &format!("  {} ", status.text), theme.style(status.tone));
    }
}

/// A message too long for its lines grows upwards, over the screen, so that none of it is lost.
pub fn draw_message(canvas: &mut Canvas, window: Rect, message: &Message) {
    let text = text::printable(&message.text);
    let rows =
        wrap(&text, window.width.saturating_sub(2)).len().clamp(MESSAGE_ROWS.into(), window.height.max(2).into());
    let area = split_bottom(split_bottom(split_top(window, 1).1, 1).0, rows as u16).1;
    canvas.fill(area, Style::new().bg(canvas.theme.background));
    let style = canvas.theme.style(message.tone).remove_modifier(Modifier::BOLD);
    canvas.paragraph(area.inner(Margin::new(1, 0)), &text, style);
}

/// Help and the ways out keep the right end; the screen's own keys take what is left, and the help lists them all.
pub fn draw_footer(canvas: &mut Canvas, window: Rect, offers: &[Offer]) {
    let area = split_bottom(window, 1).1;
    bar(canvas, area);
    let span = |canvas: &Canvas, offer: &Offer| width(&canvas.keymap.shown_key(offer.action)) + width(offer.label) + 3;
    let (fixed, own): (Vec<&Offer>, Vec<&Offer>) =
        offers.iter().filter(|offer| offer.in_footer).partition(|offer| [HELP, BACK, QUIT].contains(&offer.action));
    let fixed_start = area.right().saturating_sub(fixed.iter().map(|offer| span(canvas, offer)).sum());
    for (offers, mut x, end) in [(own, 0, fixed_start), (fixed, fixed_start, area.right())] {
        for offer in offers {
            let span = span(canvas, offer);
            if x + span <= end {
                let key = canvas.keymap.shown_key(offer.action);
                let after_key = canvas.text(x + 1, area.y, &key, canvas.theme.style(Tone::Accent));
                canvas.text(after_key + 1, area.y, offer.label, canvas.theme.style(Tone::Plain));
                canvas.button(Rect::new(x, area.y, span, 1), offer.action);
                x += span;
            }
        }
    }
}

pub fn draw_too_small(canvas: &mut Canvas, window: Rect, needed: Size) {
    let text =
        format!("Window too small: needs {}x{}, has {}x{}.", needed.width, needed.height, window.width, window.height);
    let lines = wrap(&text, window.width);
    let top = window.height.saturating_sub(lines.len() as u16) / 2;
    for (index, line) in (top..).zip(lines) {
        canvas.centred(row(window, index), &line, canvas.theme.style(Tone::Warn));
    }
}
