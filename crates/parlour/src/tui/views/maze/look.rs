//! What a square can look like: a colour, and a symbol that says the same without it.

use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier, Style};

use crate::tui::canvas::{Canvas, row};
use crate::tui::theme::{Theme, blend, ink_on};

/// From the least to the most striking, which is what the minimap keeps of several squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Look {
    Fog,
    Wall,
    Floor,
    /// Floor in one of Kruskal's or Eller's sets, with a number that picks its colour.
    Set(u8),
    /// Searched, and done with.
    Spent,
    /// The same, by the search from the goal.
    SpentFromGoal,
    /// A dead end that is filled in, or that a hint warns of.
    DeadEnd,
    /// On the stack, or on the way back to the start.
    Thread,
    /// In the queue.
    Frontier,
    /// A wall that a generator has just decided to keep.
    Kept,
    Path,
    Hinted,
    Played,
    /// The best move, by its place in `Direction::ALL`.
    Best(u8),
    Start,
    Goal,
    Ball,
}

impl Look {
    /// The ground, and the ink on it.
    pub fn colours(self, theme: &Theme) -> (Color, Color) {
        let floor = if theme.has_shades() { theme.surface } else { theme.background };
        // For a dark theme and a light one, each near a different one of the 256 colours; and for 16 colours.
        let (dark, light, few) = match self {
            Self::Fog => return (theme.background, if theme.has_shades() { theme.raised } else { Color::DarkGray }),
            Self::Floor => return (floor, floor),
            Self::Wall => (0x8089ad, 0x565e85, if theme.is_light() { Color::Black } else { Color::Gray }),
            Self::Set(number) => {
                let colour = SET_COLOURS[usize::from(number) % SET_COLOURS.len()];
                (colour, colour, FEW_SET_COLOURS[usize::from(number) % FEW_SET_COLOURS.len()])
            }
            Self::Spent => (0x5f0a14, 0xffd7d7, floor),
            Self::SpentFromGoal => (0x0a5a28, 0xb5f5b5, floor),
            Self::DeadEnd => (0x871a22, 0xffafaf, Color::Red),
            Self::Thread | Self::Start => (0x0a5fa8, 0x8fd3ff, Color::Blue),
            Self::Frontier => (0x5fd7ff, 0x00afd7, Color::Cyan),
            Self::Kept | Self::Played => (0xff5f5f, 0xff5f5f, Color::Red),
            Self::Path => (0x10a85f, 0x5fd787, Color::Green),
            Self::Hinted => (0x5f1a8f, 0xd7afff, Color::Magenta),
            Self::Best(_) => (0xd79bff, 0xaf5fff, Color::Magenta),
            Self::Goal => (0x00872a, 0x00872a, Color::Green),
            Self::Ball => (0xffd23d, 0xffaf00, Color::Yellow),
        };
        let ground = theme.colour(if theme.is_light() { light } else { dark }, few);
        let ink = match self {
            Self::Wall if !theme.is_ascii() => ground,
            _ if self < Self::Played && theme.has_shades() => blend(ground, ink_on(ground), 0.4),
            _ => ink_on(ground),
        };
        (ground, ink)
    }

    /// The colour of a square that is too small for a symbol.
    pub fn pixel(self, theme: &Theme) -> Color {
        if self == Self::Goal { theme.text } else { self.colours(theme).0 }
    }

    /// For a square of one column, and for one of two.
    fn symbols(self, theme: &Theme) -> [&'static str; 2] {
        match self {
            Self::Fog => ["░", "░░"],
            Self::Wall => ["█", "██"],
            Self::Floor | Self::Set(_) => [" ", "  "],
            Self::Spent | Self::SpentFromGoal => ["·", "··"],
            Self::DeadEnd | Self::Kept => ["x", "xx"],
            Self::Thread if theme.is_ascii() => ["o", "oo"],
            Self::Thread => ["•", "••"],
            Self::Frontier => ["?", "??"],
            Self::Path => ["*", "**"],
            Self::Hinted => ["+", "++"],
            Self::Played => ["!", "!!"],
            Self::Best(direction) => [["▲", "▲▲"], ["▼", "▼▼"], ["◄", "◄◄"], ["►", "►►"]][usize::from(direction)],
            Self::Start => ["S", "[]"],
            Self::Goal => ["G", if theme.is_ascii() || theme.is_mono() { "GG" } else { "▀▄" }],
            Self::Ball => ["@", "()"],
        }
    }

    pub fn draw(self, canvas: &mut Canvas, place: Rect) {
        let theme = canvas.theme;
        let (ground, ink) = self.colours(theme);
        let mut style = Style::new().bg(ground).fg(ink);
        if self >= Self::Played {
            style = style.add_modifier(Modifier::BOLD);
        }
        let [narrow, wide] = self.symbols(theme);
        match self {
            Self::Fog | Self::Wall | Self::Floor => canvas.pattern(place, narrow, style),
            _ if place.width == 1 => canvas.pattern(place, narrow, style),
            Self::Goal => (0..place.height)
                .for_each(|line| canvas.centred(row(place, line), &wide.repeat(place.height.into()), style)),
            Self::Ball if place.height > 1 && !theme.is_ascii() => draw_disc(canvas, place, ground),
            _ => {
                canvas.fill(place, style);
                canvas.centred(place, wide, style);
            }
        }
    }
}

/// All darker or stronger than a wall.
const SET_COLOURS: [u32; 12] = [
    0xaf0000, 0xd75f00, 0x878700, 0x008700, 0x00af87, 0x005f87, 0x0000af, 0x5f00af, 0xaf0087, 0x5f0000, 0x005f00,
    0xff5f87,
];
const FEW_SET_COLOURS: [Color; 5] = [Color::Red, Color::Green, Color::Blue, Color::Magenta, Color::Cyan];

/// A square with its corners cut off.
fn draw_disc(canvas: &mut Canvas, place: Rect, colour: Color) {
    let style = Style::new().fg(colour).bg(Look::Floor.pixel(canvas.theme));
    canvas.pattern(place, "█", style.bg(colour));
    for (y, left, right) in [(place.top(), "▟", "▙"), (place.bottom() - 1, "▜", "▛")] {
        canvas.text(place.left(), y, left, style);
        canvas.text(place.right() - 1, y, right, style);
    }
}
