//! Turns the difference between two frames into bytes that this terminal can show.

use std::fmt::Write;

use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier};
use termprofile::TermProfile;
use unicode_width::UnicodeWidthStr;

use super::theme::{Depth, Theme, ink_on};

/// The escape codes that turn `shown` into `wanted`; none if they are the same.
/// Crossterm is not used here because it sends the 16 named colours as 256-colour codes.
pub fn paint(shown: &Buffer, wanted: &Buffer, theme: &Theme) -> String {
    let mut out = String::new();
    let mut cursor = None;
    let mut pen: Option<Pen> = None;
    let mut last_look = None;
    for (x, y, cell) in shown.diff(wanted) {
        if cursor != Some((x, y)) {
            let _ = write!(out, "\x1b[{};{}H", y + 1, x + 1);
        }
        let look = (cell.fg, cell.bg, cell.modifier, is_block(cell));
        if last_look.replace(look) != Some(look) {
            let next = Pen::new(cell, theme.depth);
            next.write(pen.replace(next), &mut out);
        }
        let symbol = if theme.is_ascii() { to_ascii(cell.symbol()) } else { cell.symbol() };
        out.push_str(symbol);
        // Terminals disagree on the width of wide symbols and circled digits, so the cursor is placed again after them.
        let width_is_sure = symbol.width() == 1 && !symbol.starts_with(|c| matches!(c, '①'..='⑳' | '■'));
        cursor = width_is_sure.then_some((x + 1, y));
    }
    out
}

#[derive(Clone, Copy, PartialEq)]
struct Pen {
    fg: Color,
    bg: Color,
    modifier: Modifier,
}

impl Pen {
    fn new(cell: &Cell, depth: Depth) -> Self {
        let profile = match depth {
            Depth::Mono => TermProfile::NoColor,
            Depth::Ansi16 => TermProfile::Ansi16,
            Depth::Ansi256 => TermProfile::Ansi256,
            Depth::True => TermProfile::TrueColor,
        };
        let [fg, bg] = [cell.fg, cell.bg].map(|colour| profile.adapt_color(colour).unwrap_or(Color::Reset));
        let text_vanished = depth == Depth::Ansi16 && fg == bg && cell.fg != cell.bg && !is_block(cell);
        Self { fg: if text_vanished { ink_on(bg) } else { fg }, bg, modifier: cell.modifier }
    }

    fn write(self, before: Option<Self>, out: &mut String) {
        if before == Some(self) {
            return;
        }
        out.push_str("\x1b[");
        let before = before.filter(|before| before.modifier == self.modifier).unwrap_or_else(|| {
            out.push_str("0;");
            let codes = [
                (Modifier::BOLD, "1;"),
                (Modifier::DIM, "2;"),
                (Modifier::UNDERLINED, "4;"),
                (Modifier::REVERSED, "7;"),
            ];
            out.extend(
                codes.into_iter().filter(|(modifier, _)| self.modifier.contains(*modifier)).map(|(_, code)| code),
            );
            Self { fg: Color::Reset, bg: Color::Reset, ..self }
        });
        for (colour, was, base) in [(self.fg, before.fg, 30), (self.bg, before.bg, 40)] {
            if colour != was {
                write_colour(colour, base, out);
            }
        }
        out.pop();
        out.push('m');
    }
}

fn write_colour(colour: Color, base: usize, out: &mut String) {
    use Color::*;
    const NAMED: [Color; 16] = [
        Black,
        Red,
        Green,
        Yellow,
        Blue,
        Magenta,
        Cyan,
        Gray, //
        DarkGray,
        LightRed,
        LightGreen,
        LightYellow,
        LightBlue,
        LightMagenta,
        LightCyan,
        White,
    ];
    let _ = match (colour, NAMED.iter().position(|named| *named == colour)) {
        (Rgb(r, g, b), _) => write!(out, "{};2;{r};{g};{b};", base + 8),
        (Indexed(index), _) => write!(out, "{};5;{index};", base + 8),
        (_, Some(index)) => write!(out, "{};", base + index % 8 + 60 * (index / 8)),
        (_, None) => write!(out, "{};", base + 9),
    };
}

fn is_block(cell: &Cell) -> bool {
    cell.symbol().starts_with(|c| matches!(c, '▀'..='▟'))
}

/// The nearest ASCII, so that only views that can do better need to know of the ASCII mode.
fn to_ascii(symbol: &str) -> &str {
    match symbol.chars().next().unwrap_or(' ') {
        _ if symbol.is_ascii() => symbol,
        '─' | '━' | '╌' | '┄' | '–' | '−' => "-",
        '═' => "=",
        '│' | '┃' | '║' | '╎' | '┆' => "|",
        '─'..='╿' => "+",
        '░' | '▒' | '⋮' => ":",
        '▁'..='▃' => "_",
        '▀'..='▟' | '■' => "#",
        '·' | '…' => ".",
        '•' | '●' | '◆' | '★' => "*",
        '○' => "o",
        '←' | '◄' | '‹' => "<",
        '→' | '►' | '›' => ">",
        '↑' | '▲' => "^",
        '↓' | '▼' => "v",
        '×' => "x",
        _ if symbol.width() > 1 => "??",
        _ => "?",
    }
}
