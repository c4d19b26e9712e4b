//! Colours and symbols, and what this terminal can show of them.

use ratatui::style::{Color, Modifier, Style};
use termprofile::{DetectorSettings, TermProfile};

use crate::store::settings::{Colours, Settings, Symbols, ThemeName};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Depth {
    Mono,
    Ansi16,
    Ansi256,
    True,
}

/// What a piece of text means, which the theme turns into a look.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tone {
    #[default]
    Plain,
    Dim,
    Strong,
    Accent,
    Good,
    Warn,
    Bad,
    Hint,
}

#[derive(Clone, Debug)]
pub struct Theme {
    pub name: ThemeName,
    pub depth: Depth,
    /// Never `Auto`.
    pub symbols: Symbols,
    pub animation: bool,
    pub background: Color,
    /// Side panels and boards.
    pub surface: Color,
    /// Bars and buttons.
    pub raised: Color,
    pub text: Color,
    pub dim: Color,
    pub accent: Color,
    pub good: Color,
    pub warn: Color,
    pub bad: Color,
    pub hint: Color,
}

pub const fn rgb(hex: u32) -> Color {
    Color::from_u32(hex)
}

/// A colour `share` of the way from one to the other. Named colours cannot mix, so the nearer one serves.
pub fn blend(from: Color, to: Color, share: f32) -> Color {
    let mix = |from: u8, to: u8| (f32::from(from) + (f32::from(to) - f32::from(from)) * share).round() as u8;
    match (from, to) {
        (Color::Rgb(r1, g1, b1), Color::Rgb(r2, g2, b2)) => Color::Rgb(mix(r1, r2), mix(g1, g2), mix(b1, b2)),
        _ if share < 0.5 => from,
        _ => to,
    }
}

/// Black or white, whichever reads better on this colour.
pub fn ink_on(background: Color) -> Color {
    use Color::{Black, Blue, DarkGray, LightBlue, Magenta, Red, Rgb, White};
    match background {
        Rgb(r, g, b) if 299 * u32::from(r) + 587 * u32::from(g) + 114 * u32::from(b) > 135_000 => rgb(0x14161c),
        Rgb(..) => rgb(0xffffff),
        Black | Blue | DarkGray | LightBlue | Magenta | Red => White,
        _ => Black,
    }
}

impl Theme {
    pub fn new(settings: &Settings) -> Self {
        let name = settings.theme;
        let depth = match settings.colours {
            _ if name == ThemeName::Monochrome => Depth::Mono,
            Colours::Auto => terminal_depth(),
            Colours::True => Depth::True,
            Colours::Ansi256 => Depth::Ansi256,
            Colours::Ansi16 => Depth::Ansi16,
        };
        let symbols = match settings.symbols {
            Symbols::Auto if locale_is_utf8() => Symbols::Unicode,
            Symbols::Auto => Symbols::Ascii,
            chosen => chosen,
        };
        let [background, surface, raised, text, dim, accent, good, warn, bad, hint] = palette(name, depth);
        let animation = settings.animation;
        Self { name, depth, symbols, animation, background, surface, raised, text, dim, accent, good, warn, bad, hint }
    }

    /// With no colours, only symbols, bold, underline and reverse tell things apart.
    pub fn is_mono(&self) -> bool {
        self.depth == Depth::Mono
    }

    pub fn is_ascii(&self) -> bool {
        self.symbols == Symbols::Ascii
    }

    pub fn is_light(&self) -> bool {
        self.name == ThemeName::Light
    }

    /// Whether shades can be told apart, which takes 256 colours or more.
    pub fn has_shades(&self) -> bool {
        self.depth >= Depth::Ansi256
    }

    /// A colour, and the named one that stands for it where there are only 16.
    pub fn colour(&self, hex: u32, named: Color) -> Color {
        if self.has_shades() { rgb(hex) } else { named }
    }

    pub fn symbol<'a>(&self, unicode: &'a str, ascii: &'a str) -> &'a str {
        if self.is_ascii() { ascii } else { unicode }
    }

    pub fn tint(&self, tone: Tone) -> Color {
        match tone {
            Tone::Plain | Tone::Strong => self.text,
            Tone::Dim => self.dim,
            Tone::Accent => self.accent,
            Tone::Good => self.good,
            Tone::Warn => self.warn,
            Tone::Bad => self.bad,
            Tone::Hint => self.hint,
        }
    }

    /// Text on whatever is behind it.
    pub fn style(&self, tone: Tone) -> Style {
        let style = Style::new().fg(self.tint(tone));
        if matches!(tone, Tone::Plain | Tone::Dim) { style } else { style.add_modifier(Modifier::BOLD) }
    }

    /// A solid block with readable text, in reverse where there are no colours.
    pub fn solid(&self, colour: Color) -> Style {
        let style = Style::new().bg(colour).fg(ink_on(colour));
        if self.is_mono() { style.add_modifier(Modifier::REVERSED) } else { style }
    }
}

fn palette(name: ThemeName, depth: Depth) -> [Color; 10] {
    use Color::*;
    const DARK: [u32; 10] =
        [0x14161c, 0x1f232d, 0x323846, 0xe4e7ee, 0x939cae, 0x62aeff, 0x6fd687, 0xf2c14e, 0xff7070, 0xd79bff];
    const LIGHT: [u32; 10] =
        [0xfaf8f2, 0xebe8df, 0xd5d1c5, 0x22252c, 0x5f6470, 0x1560c0, 0x1a7a37, 0x9a6200, 0xc4242b, 0x8236c4];
    // Good and bad are blue and orange, which stay apart under every common kind of colour blindness.
    const COLOUR_BLIND: [u32; 10] =
        [0x14161c, 0x1f232d, 0x323846, 0xe4e7ee, 0x939cae, 0x9cc9ff, 0x56b4e9, 0xf0e442, 0xf08a24, 0xe09cc4];
    let few = depth < Depth::Ansi256;
    match name {
        ThemeName::Light if few => [Gray, Gray, Cyan, Black, Black, Blue, Blue, Magenta, Red, Magenta],
        ThemeName::ColourBlind if few => {
            [Black, Black, Blue, White, Gray, LightCyan, LightBlue, LightYellow, Yellow, LightMagenta]
        }
        _ if few => [Black, Black, Blue, White, Gray, LightCyan, LightGreen, LightYellow, LightRed, LightMagenta],
        ThemeName::Light => LIGHT.map(rgb),
        ThemeName::ColourBlind => COLOUR_BLIND.map(rgb),
        ThemeName::Dark | ThemeName::Monochrome => DARK.map(rgb),
    }
}

fn terminal_depth() -> Depth {
    if variable("NO_COLOR").is_some() {
        return Depth::Mono;
    }
    // Asking tmux means starting a process, which the first frame cannot wait for.
    match TermProfile::detect(&std::io::stdout(), DetectorSettings::new().enable_tmux_info(false)) {
        TermProfile::TrueColor => Depth::True,
        TermProfile::Ansi256 => Depth::Ansi256,
        TermProfile::Ansi16 => Depth::Ansi16,
        TermProfile::NoColor | TermProfile::NoTty => Depth::Mono,
    }
}

fn locale_is_utf8() -> bool {
    let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(variable);
    locale.map_or(cfg!(windows), |locale| locale.to_ascii_lowercase().replace('-', "").contains("utf8"))
}

fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}
