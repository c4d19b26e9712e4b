//! The counter that names each move's disc: a digit for each disc, in that disc's colour.

use parlour_hanoi::{Disc, Variant};
use ratatui::layout::{Rect, Size};
use ratatui::style::Modifier;

use super::disc;
use crate::tui::canvas::{Canvas, centre, row};
use crate::tui::theme::Tone;

pub const ROWS: u16 = 3;

/// The moves made of a transfer on three pegs.
#[derive(Clone, Copy)]
pub struct Digits {
    pub moves: u128,
    discs: u8,
    base: u128,
}

impl Digits {
    /// A classic transfer counts in binary and an adjacent one in ternary. A cyclic one has no such counter.
    pub fn new(variant: Variant, discs: u8, moves: u128) -> Option<Self> {
        let base = match variant {
            Variant::Classic => 2,
            Variant::Adjacent => 3,
            Variant::Cyclic => return None,
        };
        Some(Self { moves, discs, base })
    }

    fn digit(self, disc: Disc) -> u128 {
        self.moves / self.base.pow(disc.into()) % self.base
    }

    /// The lowest digit that is not 0, which has just gone up.
    fn risen(self) -> Option<Disc> {
        (0..self.discs).find(|&disc| self.digit(disc) != 0)
    }

    pub fn clause(self) -> Option<String> {
        let (digit, verb) = if self.base == 2 { ("bit", "turns on") } else { ("digit", "goes up") };
        Some(format!(", as {digit} {} of the counter {verb}", self.risen()? + 1))
    }

    pub fn draw(self, canvas: &mut Canvas, area: Rect) {
        let theme = canvas.theme;
        let title = if self.base == 2 { "Binary " } else { "Ternary" };
        let room = area.width.saturating_sub(title.len() as u16 + 3);
        let pitch = [4, 2].into_iter().find(|pitch| pitch * u16::from(self.discs) <= room).unwrap_or(1);
        // No watch lasts until the digits that do not fit have changed.
        let shown = u16::from(self.discs).min(room);
        let strip = centre(row(area, 1), Size::new(title.len() as u16 + 1 + shown * pitch, 1));
        canvas.text(strip.x, strip.y, title, theme.style(Tone::Dim));
        for disc in 0..shown as Disc {
            let x = strip.right() - (u16::from(disc) + 1) * pitch;
            let tile = Rect { x, width: (pitch - 1).max(1), ..strip };
            let style = match self.digit(disc) {
                0 => theme.style(Tone::Dim).bg(theme.surface),
                _ => theme.solid(disc::colour(theme, disc)).add_modifier(Modifier::BOLD),
            };
            canvas.fill(tile, style);
            canvas.centred(tile, &self.digit(disc).to_string(), style);
            if self.risen() == Some(disc) {
                let end = canvas.text(x + tile.width / 2, strip.y + 1, "▲", theme.style(Tone::Strong));
                canvas.right_aligned(end - 2, strip.y + 1, &format!("disc {}", disc + 1), theme.style(Tone::Plain));
            }
        }
    }
}
