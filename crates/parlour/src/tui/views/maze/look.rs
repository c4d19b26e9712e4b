//! What a square can look like: a colour, and a symbol that says the same without it.

use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier, Style};

use crate::tui::canvas::{Canvas, row};
use crate::tui::theme::{Theme, blend, ink_on, rgb};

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
        let wall =
            if theme.is_light() { theme.colour(0x4b556b, Color::Black) } else { theme.colour(0x5a6788, Color::Gray) };
        let tinted = |ink: Color, share: f32| (if theme.has_shades() { blend(floor, ink, share) } else { floor }, ink);
        let solid = |hex: u32, named: Color| (theme.colour(hex, named), ink_on(theme.colour(hex, named)));
        match self {
            Self::Fog => (theme.background, if theme.has_shades() { theme.raised } else { Color::DarkGray }),
            Self::Wall if theme.is_ascii() => (wall, blend(wall, floor, 0.25)),
            Self::Wall => (wall, wall),
            Self::Floor => (floor, floor),
            Self::Set(number) => tinted(rgb(SET_COLOURS[usize::from(number) % SET_COLOURS.len()]), 0.7),
            Self::Spent => (tinted(theme.bad, 0.16).0, theme.dim),
            Self::SpentFromGoal => tinted(theme.good, 0.2),
            Self::DeadEnd => tinted(theme.bad, 0.3),
            Self::Thread if theme.has_shades() => (blend(floor, rgb(0x1e9bff), 0.62), theme.text),
            Self::Thread => (Color::Blue, Color::White),
            Self::Frontier => solid(0x4fc3f7, Color::Cyan),
            Self::Kept | Self::Played => solid(0xf0625d, Color::Red),
            Self::Path if theme.has_shades() => (blend(floor, theme.good, 0.75), ink_on(theme.good)),
            Self::Path => (Color::Green, Color::Black),
            Self::Hinted => tinted(theme.hint, 0.45),
            Self::Best(_) => solid(0xd79bff, Color::Magenta),
            Self::Start => tinted(theme.accent, 0.35),
            Self::Goal => (theme.colour(0x14703a, Color::Green), theme.colour(0xffffff, Color::White)),
            Self::Ball => solid(0xffc53d, Color::Yellow),
        }
    }

    /// The colour of a square that is too small for a symbol.
    pub fn pixel(self, theme: &Theme) -> Color {
        if self == Self::Goal { theme.good } else { self.colours(theme).0 }
    }

    /// For a square of one column, and for one of two.
    fn symbols(self, theme: &Theme) -> [&'static str; 2] {
        match self {
            Self::Fog => ["░", "░░"],
            Self::Wall => ["█", "██"],
            Self::Floor | Self::Set(_) => [" ", "  "],
            Self::Spent | Self::SpentFromGoal => ["·", "··"],
            Self::DeadEnd | Self::Kept => ["x", "><"],
            Self::Thread => ["•", "••"],
            Self::Frontier => ["?", "??"],
            Self::Path => ["=", "=="],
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

const SET_COLOURS: [u32; 12] = [
    0xe6574f, 0xf08a24, 0xe8c93a, 0x9ccc3c, 0x3cb96a, 0x2fc4b2, 0x3fa9f5, 0x8f9bff, 0xa96bf0, 0xe667c8, 0xc79a6b,
    0xd8dde6,
];

/// A square with its corners cut off.
fn draw_disc(canvas: &mut Canvas, place: Rect, colour: Color) {
    let style = Style::new().fg(colour).bg(Look::Floor.pixel(canvas.theme));
    canvas.pattern(place, "█", style.bg(colour));
    for (y, corner) in [(place.top(), "▄"), (place.bottom() - 1, "▀")] {
        canvas.text(place.left(), y, corner, style);
        canvas.text(place.right() - 1, y, corner, style);
    }
}
