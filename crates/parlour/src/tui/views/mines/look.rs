//! How each kind of cell looks in each theme.

use std::collections::HashMap;

use parlour_core::Cell;
use parlour_mines::Deduction;
use ratatui::style::{Color, Modifier, Style};

use crate::store::settings::{Symbols, ThemeName};
use crate::tui::theme::{Theme, blend, ink_on};

/// What a cell shows.
#[derive(Clone, Copy, PartialEq)]
pub enum Face {
    Hidden,
    Flag,
    Mark,
    Open(u8),
    Hit,
    /// After a loss.
    Mine,
    WrongFlag,
}

/// Why a cell stands out.
#[derive(Clone, Copy, PartialEq)]
pub enum Light {
    Clue,
    ProvedMine,
    ProvedSafe,
    Best,
    Played,
    Pressed,
    /// The flood fill's calls that wait, and the one that runs.
    Waiting,
    Running,
}

#[derive(Default)]
pub struct Lights(HashMap<Cell, Light>);

impl Lights {
    pub fn set(&mut self, cells: impl IntoIterator<Item = Cell>, light: Light) {
        self.0.extend(cells.into_iter().map(|cell| (cell, light)));
    }

    pub fn deduce(&mut self, step: &Deduction) {
        self.set(step.numbers.iter().map(|number| number.cell), Light::Clue);
        self.set(step.given.iter().chain(&step.mines).copied(), Light::ProvedMine);
        self.set(step.safe.iter().copied(), Light::ProvedSafe);
    }

    pub fn at(&self, cell: Cell) -> Option<Light> {
        self.0.get(&cell).copied()
    }

    pub fn has(&self, light: Light) -> bool {
        self.0.values().any(|&other| other == light)
    }
}

/// A cell's two characters and colours. The first is a sign that repeats what the colour says, and the second is
/// the face, which keeps it clear of the row numbers.
pub struct Look {
    glyphs: [char; 2],
    pub ink: Color,
    pub paper: Color,
    modifier: Modifier,
}

const NAMED_NUMBERS: [Color; 8] = [
    Color::LightBlue,
    Color::Green,
    Color::LightRed,
    Color::Magenta,
    Color::Yellow,
    Color::Cyan,
    Color::White,
    Color::Gray,
];
const NAMED_NUMBERS_ON_LIGHT: [Color; 8] =
    [Color::Blue, Color::Green, Color::Red, Color::Magenta, Color::Red, Color::Blue, Color::Black, Color::Black];
/// The classic blue, green, red, navy, maroon, teal, black and grey, and the same made bright enough for a dark board.
const NUMBERS_ON_LIGHT: [u32; 8] = [0x0000ff, 0x007b00, 0xe00000, 0x00007b, 0x7b0000, 0x007b7b, 0x000000, 0x666666];
const NUMBERS_ON_DARK: [u32; 8] = [0x5fb0ff, 0x5fd068, 0xff6b6b, 0xa48bff, 0xe0955f, 0x3fd0d0, 0xffffff, 0xa8a8a8];
const NUMBERS_COLOUR_BLIND: [u32; 8] = [0x56b4e9, 0xf0e442, 0xf08a24, 0xe09cc4, 0x2fd0a0, 0x9cc9ff, 0xffffff, 0xa8a8a8];

pub fn covered_colour(theme: &Theme, is_odd: bool) -> Color {
    // Near-greys, because a palette of 256 has fine steps only there.
    let shades = if theme.is_light() { [0xbabec6, 0xadb1b9] } else { [0x9a9fa9, 0x8c919b] };
    theme.colour(shades[usize::from(is_odd)], if theme.is_light() { Color::Cyan } else { Color::Blue })
}

fn open_colour(theme: &Theme, is_odd: bool) -> Color {
    let shades = if theme.is_light() { [0xf0eee9, 0xe7e5e0] } else { [0x252a36, 0x212530] };
    theme.colour(shades[usize::from(is_odd)], theme.background)
}

fn number_colour(theme: &Theme, number: u8) -> Color {
    let (shades, named) = match theme.name {
        ThemeName::Light => (NUMBERS_ON_LIGHT, NAMED_NUMBERS_ON_LIGHT),
        ThemeName::ColourBlind => (NUMBERS_COLOUR_BLIND, NAMED_NUMBERS),
        _ => (NUMBERS_ON_DARK, NAMED_NUMBERS),
    };
    theme.colour(shades[usize::from(number - 1)], named[usize::from(number - 1)])
}

/// Consoles with few colours have few symbols too.
fn glyph(theme: &Theme, rich: char, plain: char) -> char {
    if theme.is_ascii() || !theme.has_shades() { plain } else { rich }
}

impl Look {
    /// `is_odd` chequers the board, so that cells of one colour can be told apart.
    pub fn of(theme: &Theme, face: Face, is_odd: bool) -> Self {
        let (covered, open) = (covered_colour(theme, is_odd), open_colour(theme, is_odd));
        let is_circled = theme.symbols == Symbols::Circled;
        let (symbol, ink, paper) = match face {
            Face::Hidden if is_circled || !theme.has_shades() => (
                if theme.is_ascii() { '#' } else { '■' },
                theme.colour(0x565b66, if theme.is_light() { Color::Gray } else { Color::LightBlue }),
                covered,
            ),
            Face::Hidden => (' ', theme.text, covered),
            Face::Flag => (
                glyph(theme, '⚑', 'F'),
                theme.colour(0xb00008, if theme.is_light() { Color::Red } else { Color::LightYellow }),
                covered,
            ),
            Face::Mark => ('?', ink_on(covered), covered),
            Face::Open(0) => (if theme.is_ascii() { '.' } else { '·' }, blend(open, theme.dim, 0.5), open),
            Face::Open(number) => {
                let symbol = char::from_u32(if is_circled { '①' } else { '1' } as u32 + u32::from(number) - 1);
                (symbol.unwrap_or(' '), number_colour(theme, number), open)
            }
            Face::Hit => return Self::solid(theme, ['!', '*'], theme.bad),
            Face::Mine => (glyph(theme, '●', '*'), theme.colour(0x0c0d12, ink_on(covered)), covered),
            Face::WrongFlag => return Self::solid(theme, [' ', glyph(theme, '✗', 'X')], theme.warn),
        };
        let modifier = if matches!(face, Face::Hidden | Face::Open(0)) { Modifier::empty() } else { Modifier::BOLD };
        Self { glyphs: [' ', symbol], ink, paper, modifier }
    }

    fn solid(theme: &Theme, glyphs: [char; 2], paper: Color) -> Self {
        let modifier = if theme.is_mono() { Modifier::BOLD | Modifier::REVERSED } else { Modifier::BOLD };
        Self { glyphs, ink: ink_on(paper), paper, modifier }
    }

    /// Shades a covered cell by its chance of a mine and, if `is_labelled`, writes that in percent.
    pub fn with_risk(self, theme: &Theme, risk: f64, is_labelled: bool) -> Self {
        let percent = ((100.0 * risk).round() as u8).clamp(1, 99);
        let glyphs = match risk {
            _ if !is_labelled => self.glyphs,
            0.0 => [' ', glyph(theme, '✓', 'o')],
            1.0 => [' ', '!'],
            _ => [percent / 10, percent % 10].map(|digit| char::from(b'0' + digit)),
        };
        let heat = match risk as f32 {
            risk @ ..0.3 => blend(theme.good, theme.warn, risk / 0.3),
            risk => blend(theme.warn, theme.bad, ((risk - 0.3) / 0.5).min(1.0)),
        };
        let is_certain = risk == 0.0 || risk == 1.0;
        let paper = blend(
            self.paper,
            heat,
            if is_certain {
                1.0
            } else if is_labelled {
                0.75
            } else {
                0.4
            },
        );
        // Without colours, the underline tells a risk from a number.
        let modifier = if theme.is_mono() && is_labelled { Modifier::UNDERLINED } else { Modifier::empty() };
        Self { glyphs, ink: ink_on(paper), paper, modifier }
    }

    pub fn lit(self, theme: &Theme, light: Light, face: Face) -> Self {
        let own = self.glyphs[1];
        let sign = |sign| if face == Face::Hidden { [' ', sign] } else { [sign, own] };
        match light {
            Light::Clue => Self::solid(theme, self.glyphs, theme.hint),
            Light::ProvedMine => Self::solid(theme, sign('!'), theme.bad),
            Light::ProvedSafe => Self::solid(theme, sign(glyph(theme, '✓', 'o')), blend(self.paper, theme.good, 0.55)),
            Light::Best => Self::solid(theme, sign('+'), theme.good),
            Light::Played => Self::solid(theme, sign('>'), theme.warn),
            Light::Pressed => Self::of(theme, Face::Open(0), false),
            Light::Waiting => Self::solid(theme, self.glyphs, theme.colour(0x1f5fa8, Color::Magenta)),
            Light::Running => Self::solid(theme, ['>', own], theme.accent),
        }
    }

    /// `keeps_colour` leaves a lit cell's meaning visible.
    pub fn under_cursor(self, theme: &Theme, keeps_colour: bool) -> Self {
        let pointer = if self.glyphs[0] == ' ' { glyph(theme, '▸', '>') } else { self.glyphs[0] };
        let light = theme.colour(
            if theme.is_light() { 0x1560c0 } else { 0xf2f5fb },
            if theme.is_light() { Color::Blue } else { Color::Gray },
        );
        Self::solid(theme, [pointer, self.glyphs[1]], if keeps_colour { self.paper } else { light })
    }

    /// Many fonts draw a circled digit wider than a column, so in that set the face comes first, with room after it.
    pub fn text(&self, theme: &Theme) -> String {
        match self.glyphs {
            [sign, face] if theme.symbols == Symbols::Circled && !sign.is_ascii_digit() => {
                String::from_iter([face, if matches!(sign, '▸' | '>') { '<' } else { sign }])
            }
            glyphs => String::from_iter(glyphs),
        }
    }

    pub fn style(&self) -> Style {
        Style::new().fg(self.ink).bg(self.paper).add_modifier(self.modifier)
    }
}
