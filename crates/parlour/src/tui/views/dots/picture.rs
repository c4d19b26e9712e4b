//! What each box and edge should look like in a scene.

use parlour_core::{Cell, Game};
use parlour_dots::{Chain, ChainCount, Dots, Edge, Offer};
use ratatui::style::Color;

use crate::store::settings::ThemeName;
use crate::tui::theme::{Theme, Tone, blend, rgb};
use crate::tui::view::{Reveal, Scene};

/// The fill of a shaded box in a dark theme and in a light one, and its ink where there are no shades.
struct Shade(u32, u32, Tone);

const SHORT_CHAIN: Shade = Shade(0x3a3f4c, 0xd0cdc4, Tone::Dim);
const LONG_CHAIN: Shade = Shade(0x7d7410, 0xffe08a, Tone::Warn);
const LOOP: Shade = Shade(0x0c7a5a, 0xaaf0c4, Tone::Good);
const ON_OFFER: Shade = Shade(0x87205f, 0xffafd7, Tone::Bad);
const LIT: Shade = Shade(0x7a50af, 0xd7afff, Tone::Hint);

pub fn side_colours(theme: &Theme) -> [Color; 2] {
    let [first, second] = match theme.name {
        ThemeName::Light => [0x1f6fd6, 0xd6452b],
        ThemeName::ColourBlind => [0x56b4e9, 0xf08a24],
        _ => [0x4da3ff, 0xff7a5c],
    };
    let blue = if theme.is_light() { Color::Blue } else { Color::Cyan };
    [theme.colour(first, blue), theme.colour(second, Color::Red)]
}

/// The colours of owned boxes. Like the shades, they keep their hue in 256 colours, which blends would not.
fn side_fills(theme: &Theme) -> [Color; 2] {
    match theme.name {
        _ if !theme.has_shades() => side_colours(theme),
        ThemeName::Light => [0xaed2ff, 0xffbcae].map(rgb),
        ThemeName::ColourBlind => [0x0d5aa0, 0x8f5400].map(rgb),
        _ => [0x0d5aa0, 0x962a22].map(rgb),
    }
}

pub fn cursor_colour(theme: &Theme) -> Color {
    if theme.is_light() { theme.good } else { theme.colour(0xffee4a, Color::Yellow) }
}

#[derive(Clone, Default)]
pub struct Tile {
    pub fill: Option<Color>,
    pub text: String,
    pub ink: Option<Color>,
    /// Whether it is shown in reverse where there are no colours.
    pub is_lit: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stroke {
    Open,
    Drawn,
    Last,
    Best,
    /// The move under review.
    Played,
}

#[derive(Clone, Copy)]
pub struct Line {
    pub stroke: Stroke,
    pub colour: Color,
}

pub struct Picture {
    /// In the order of the board's boxes, and of its edges.
    pub tiles: Vec<Tile>,
    pub lines: Vec<Line>,
}

impl Picture {
    /// The boxes that the last move closed have got `progress` of their colour.
    pub fn new(scene: &Scene<Dots>, theme: &Theme, shows_chains: bool, progress: f32) -> Self {
        let (game, size) = (scene.game, scene.game.size());
        let track = if theme.has_shades() { blend(theme.surface, theme.raised, 0.6) } else { theme.surface };
        let line = |edge| match game.position().is_drawn(edge) {
            true => Line { stroke: Stroke::Drawn, colour: blend(theme.surface, theme.dim, 0.8) },
            false => Line { stroke: Stroke::Open, colour: track },
        };
        let tile = |cell| match game.position().open_count(cell) {
            0 => Tile { fill: Some(track), text: "·".into(), ink: Some(theme.dim), is_lit: false },
            _ => Tile::default(),
        };
        let mut picture = Self { tiles: size.boxes().map(tile).collect(), lines: size.edges().map(line).collect() };
        picture.add_moves(game, theme, progress);
        if shows_chains {
            picture.add_chains(game, theme);
        }
        picture.add_hint(scene, theme);
        picture
    }

    fn add_moves(&mut self, game: &Dots, theme: &Theme, progress: f32) {
        let colours = side_colours(theme);
        for (age, event) in game.history().iter().rev().enumerate() {
            let (colour, progress) = (colours[event.side], if age == 0 { progress } else { 1.0 });
            self.lines[event.edge.index()] = match age {
                0 => Line { stroke: Stroke::Last, colour: blend(colour, theme.text, 0.7) },
                _ => Line { stroke: Stroke::Drawn, colour },
            };
            let fill = blend(theme.surface, side_fills(theme)[event.side], progress);
            for cell in event.closed() {
                let text = game.symbol(event.side).into();
                self.tiles[game.size().index(cell)] = Tile { fill: Some(fill), text, ink: None, is_lit: false };
            }
        }
    }

    /// Each box of a chain shows the chain's length, with a ring for a loop; a box on offer shows a `!`.
    fn add_chains(&mut self, game: &Dots, theme: &Theme) {
        for chain in ChainCount::of(game.position()).chains {
            let Chain { boxes, is_loop, .. } = &chain;
            let (shade, ring) = match () {
                () if *is_loop => (LOOP, "○"),
                () if chain.is_long() => (LONG_CHAIN, ""),
                () => (SHORT_CHAIN, ""),
            };
            self.shade(game, boxes, theme, shade, &format!("{ring}{}", boxes.len()));
        }
        self.shade(game, &Offer::of(game.position()).boxes, theme, ON_OFFER, "!");
    }

    fn add_hint(&mut self, scene: &Scene<Dots>, theme: &Theme) {
        if let Some(reason) = scene.reason() {
            let lit = if scene.reveal == Reveal::Place { reason.focus() } else { &reason.boxes };
            self.shade(scene.game, lit, theme, LIT, "•");
            lit.iter().for_each(|&cell| self.tiles[scene.game.size().index(cell)].is_lit = true);
        }
        for (edge, stroke, colour) in
            [(scene.played, Stroke::Played, theme.bad), (scene.best(), Stroke::Best, theme.hint)]
        {
            if let Some(edge) = edge {
                self.lines[edge.index()] = Line { stroke, colour };
            }
        }
    }

    /// Shades boxes and the open edges between them, so that a chain reads as one shape. Text already there stays.
    fn shade(&mut self, game: &Dots, boxes: &[Cell], theme: &Theme, Shade(dark, light, tone): Shade, text: &str) {
        let (size, fill) = (game.size(), theme.has_shades().then(|| rgb(if theme.is_light() { light } else { dark })));
        for &cell in boxes {
            let tile = &mut self.tiles[size.index(cell)];
            (tile.fill, tile.ink) = (fill, fill.is_none().then(|| theme.tint(tone)));
            if tile.text.is_empty() {
                tile.text = text.into();
            }
            let is_inner = |side: &Edge| size.across(cell, *side).is_some_and(|next| boxes.contains(&next));
            for side in game.position().open_sides(cell).filter(is_inner) {
                self.lines[side.index()].colour = fill.unwrap_or(theme.surface);
            }
        }
    }
}
