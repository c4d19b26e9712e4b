//! How one tile looks: its colours, and its number in small or large digits.

use parlour_twenty48::{Rank, face};
use ratatui::layout::{Rect, Size};
use ratatui::style::{Color, Modifier, Style};

use super::layout::Spot;
use crate::tui::canvas::{Canvas, width};
use crate::tui::theme::{Theme, Tone, blend, ink_on, rgb};

/// Background and ink from the 2 up: after the original game as far as 2048, but far enough apart to differ
/// in 256 colours. Larger tiles reuse the last six.
const SHADES: [(u32, u32); 17] = [
    (0xeee4da, 0x776e65),
    (0xedd9b0, 0x6b5f4f),
    (0xf2b179, 0x5c3a17),
    (0xf59563, 0xfffaf2),
    (0xf7705f, 0xfff6f0),
    (0xf6502a, 0xfff3ec),
    (0xedcf7a, 0x5e4b14),
    (0xedc850, 0x57430c),
    (0xe3b536, 0x4f3b05),
    (0xdea916, 0x453100),
    (0xffd21f, 0x3a2a00),
    (0xa864c8, 0xfdf4ff),
    (0x7b52cc, 0xf6f0ff),
    (0x3f6fd8, 0xf0f5ff),
    (0x1d94a8, 0xeefdff),
    (0x23955a, 0xf0fff5),
    (0x15130f, 0xffd21f),
];

/// The backgrounds that every 16-colour terminal has, but for black, which is the board.
const NAMED: [Color; 7] =
    [Color::Gray, Color::Cyan, Color::Green, Color::Yellow, Color::Red, Color::Magenta, Color::Blue];

/// The ten digits, three pixels by five, in octal from the top row down.
const DIGITS: [u16; 10] = [0o75557, 0o26227, 0o71747, 0o71717, 0o55711, 0o74717, 0o74757, 0o71111, 0o75757, 0o75717];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Look {
    Usual,
    /// Just merged: how much of its flash is left.
    Flashing(f32),
    /// Just dealt: how far it has faded in.
    Arriving(f32),
    /// The game is over.
    Wiped,
}

pub fn has_half_rows(theme: &Theme) -> bool {
    theme.has_shades() && !theme.is_ascii()
}

pub fn board_colour(theme: &Theme) -> Color {
    theme.colour(if theme.is_light() { 0xbbada0 } else { 0x4a443e }, Color::Black)
}

fn slot_colour(theme: &Theme) -> Color {
    theme.colour(if theme.is_light() { 0xcdc1b4 } else { 0x625a52 }, Color::Black)
}

/// Background and ink.
fn colours(theme: &Theme, rank: Rank, look: Look) -> (Color, Color) {
    let slot = slot_colour(theme);
    let Some(index) = usize::from(rank).checked_sub(1) else { return (slot, Color::Gray) };
    let (paper, ink) = match theme.has_shades() {
        true => {
            let (paper, ink) = SHADES[if index < SHADES.len() { index } else { 11 + (index - 11) % 6 }];
            (rgb(paper), rgb(ink))
        }
        false => (NAMED[index % NAMED.len()], ink_on(NAMED[index % NAMED.len()])),
    };
    match look {
        Look::Flashing(left) if theme.has_shades() => (blend(paper, rgb(0xffffff), 0.6 * left), ink),
        Look::Arriving(share) => (blend(slot, paper, share), blend(slot, ink, share)),
        Look::Wiped => (blend(paper, slot, 0.8), if theme.has_shades() { ink_on(slot) } else { Color::Gray }),
        _ => (paper, ink),
    }
}

/// Draws a tile, or the slot of an empty cell.
pub fn draw(canvas: &mut Canvas, spot: Spot, size: Size, rank: Rank, look: Look) {
    let theme = canvas.theme;
    let (paper, ink) = colours(theme, rank, look);
    let straddles = spot.half_row % 2 == 1 && has_half_rows(theme);
    let top = spot.half_row / 2;
    let body = Rect::new(spot.x, top + u16::from(straddles), size.width, size.height - u16::from(straddles));
    let is_solid = rank != 0 && look != Look::Wiped;
    let style = if is_solid { theme.solid(paper) } else { Style::new().bg(paper) }.fg(ink);
    canvas.fill(body, style);
    if straddles {
        for x in body.left()..body.right() {
            canvas.pixels(x, top, board_colour(theme), paper);
            canvas.pixels(x, body.bottom(), paper, board_colour(theme));
        }
    }
    let number = face(rank).to_string();
    match rank {
        0 if theme.has_shades() => {}
        0 => canvas.centred(body, ".", theme.style(Tone::Dim).fg(ink)),
        _ if has_half_rows(theme) && size.height >= 7 && 4 * width(&number) < size.width => {
            draw_large(canvas, body, &number, ink, paper);
        }
        _ => canvas.centred(body, &fitted(rank, size.width), style.add_modifier(Modifier::BOLD)),
    }
}

/// The number, or its power of two where it is too long.
fn fitted(rank: Rank, columns: u16) -> String {
    let number = face(rank).to_string();
    if width(&number) <= columns { number } else { format!("2^{rank}") }
}

fn draw_large(canvas: &mut Canvas, body: Rect, number: &str, ink: Color, paper: Color) {
    let pixels_across = 4 * width(number) - 1;
    let scale = ((body.width - 2) / pixels_across).min(body.height / 5).max(1);
    let (left, top) = ((body.width - scale * pixels_across) / 2, (2 * body.height - 5 * scale) / 2);
    let colour = |x: u16, half_row: u16| {
        let (across, down) = (x.checked_sub(left)? / scale, half_row.checked_sub(top)? / scale);
        let digit = DIGITS[usize::from(number.as_bytes().get(usize::from(across / 4))? - b'0')];
        (across % 4 < 3 && down < 5 && digit >> (14 - 3 * down - across % 4) & 1 == 1).then_some(ink)
    };
    for at in body.positions() {
        let [upper, lower] = [0, 1].map(|half| colour(at.x - body.x, 2 * (at.y - body.y) + half).unwrap_or(paper));
        canvas.pixels(at.x, at.y, upper, lower);
    }
}
