//! Drawing the pegs, the stacks, the disc in the air, and what a hint points at.

use std::time::{Duration, Instant};

use parlour_core::Game;
use parlour_hanoi::{Aim, Disc, Hanoi, Move, Peg, Position, Reason, Shift, Variant, name_discs};
use ratatui::layout::{Position as Point, Rect};
use ratatui::style::{Color, Modifier, Style};

use super::disc;
use super::hand::{Hand, Release};
use super::layout::{Layer, Layout};
use crate::tui::canvas::{Canvas, width};
use crate::tui::theme::{Theme, Tone};
use crate::tui::view::Scene;

const PLAYED_FLIGHT: Duration = Duration::from_millis(120);
/// A move that somebody else makes must be followed by eye.
const WATCHED_FLIGHT: Duration = Duration::from_millis(300);

#[derive(Clone, Copy)]
pub struct Flight {
    shift: Shift,
    /// None if the disc comes straight from its stack.
    release: Option<Release>,
    began: Instant,
    length: Duration,
}

impl Flight {
    /// Where moves come quickly, each lands before the next is likely to begin.
    pub fn new(shift: Shift, release: Option<Release>, last: Option<Self>) -> Self {
        let usual = if release.is_some() { PLAYED_FLIGHT } else { WATCHED_FLIGHT };
        let length = last.map_or(usual, |last| usual.min(last.began.elapsed() * 2 / 3));
        Self { shift, release, began: Instant::now(), length }
    }
}

pub struct Board<'a> {
    pub layout: Layout,
    pub scene: &'a Scene<'a, Hanoi>,
    /// None unless the user can move.
    pub hand: Option<Hand>,
    pub flight: Option<Flight>,
}

impl Board<'_> {
    fn position(&self) -> &Position {
        self.scene.game.position()
    }

    fn aim(&self) -> Option<&Aim> {
        if let Some(Reason::Aim(aim)) = self.scene.reason() { Some(aim) } else { None }
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let layout = &self.layout;
        let airborne = self.held_disc().or_else(|| self.flying_disc(canvas));
        let lit = self.aim().map(|aim| aim.key.disc);
        self.draw_stand(canvas);
        for peg in self.position().all_pegs().iter() {
            let stack = self.position().stack(peg).filter(|&disc| airborne.is_none_or(|(away, _)| away != disc));
            for (below, layer) in layout.layers(&stack.collect::<Vec<_>>()).iter().enumerate() {
                let is_lit = lit.is_some_and(|lit| {
                    self.position().holds(peg, lit) && (layer.smallest..=layer.largest).contains(&lit)
                });
                disc::draw(canvas, layout, layer, Point::new(layout.pole(peg), layout.slot(below)), is_lit);
            }
            self.draw_labels(canvas, peg);
        }
        let best = self.scene.best();
        if let Some(played) = self.scene.played.filter(|&played| Some(played) != best) {
            let tone = if best.is_some() { Tone::Bad } else { Tone::Dim };
            self.draw_arrow(canvas, played, layout.arrow_row() - 1, "played", tone);
        }
        if let Some(best) = best {
            self.draw_arrow(canvas, best, layout.arrow_row(), "best", Tone::Hint);
        }
        if let Some((disc, at)) = airborne {
            disc::draw(canvas, layout, &Layer::of(disc), at, lit == Some(disc));
        }
    }

    fn held_disc(&self) -> Option<(Disc, Point)> {
        let hand = self.hand?;
        let disc = self.position().top(hand.held?)?;
        Some((disc, self.place_of(hand.dragged_to.map_or(Release::Over(hand.cursor), Release::At))))
    }

    fn place_of(&self, release: Release) -> Point {
        let layout = &self.layout;
        match release {
            Release::Over(peg) => Point::new(layout.pole(peg), layout.lane()),
            Release::At(at) => Point::new(
                at.x.clamp(layout.pole(0), layout.pole(self.position().last_peg())),
                at.y.min(layout.slot(0)).max(layout.area.y),
            ),
        }
    }

    /// Up from its stack, across, and down.
    fn flying_disc(&self, canvas: &mut Canvas) -> Option<(Disc, Point)> {
        let Flight { shift, release, began, length } = self.flight?;
        let progress = Some(canvas.progress(began, length)).filter(|&progress| progress < 1.0)?;
        let (layout, Move { from, to }) = (&self.layout, shift.play);
        let on_stack = |peg| {
            let below = self.position().stack(peg).filter(|&disc| disc != shift.disc).count();
            Point::new(layout.pole(peg), layout.slot(below))
        };
        let over = |peg| self.place_of(Release::Over(peg));
        let mut way = match release {
            None => vec![on_stack(from), over(from), over(to)],
            Some(Release::Over(peg)) => vec![over(peg), over(to)],
            Some(dragged) => vec![self.place_of(dragged)],
        };
        way.push(on_stack(to));
        Some((shift.disc, along(&way, progress)))
    }

    fn draw_stand(&self, canvas: &mut Canvas) {
        let (layout, theme) = (&self.layout, canvas.theme);
        let top = layout.arrow_row() + 1;
        for peg in self.position().all_pegs().iter() {
            let pole = Rect::new(layout.pole(peg), top, 1, layout.base() - top);
            let symbol = if theme.has_shades() { theme.symbol("█", "|") } else { "│" };
            canvas.pattern(pole, symbol, Style::new().fg(wood(theme)));
        }
        let base = Rect { y: layout.base(), height: 1, ..layout.board };
        canvas.pattern(base, if theme.is_mono() { "═" } else { theme.symbol("▀", "=") }, Style::new().fg(wood(theme)));
        let (link, gaps) = match self.position().variant() {
            Variant::Classic => return,
            Variant::Cyclic => ("►", 0..=3),
            Variant::Adjacent => ("◄─►", 1..=2),
        };
        for gap in gaps {
            canvas.text(
                base.x + (gap * layout.column).min(base.width - 1) - width(link) / 2,
                base.y + 1,
                link,
                theme.style(Tone::Dim),
            );
        }
    }

    /// The peg's digit, and under it what the peg is for.
    fn draw_labels(&self, canvas: &mut Canvas, peg: Peg) {
        let (layout, theme) = (&self.layout, canvas.theme);
        let mut write = |row: u16, text: &str, style| {
            canvas.text(layout.pole(peg).saturating_sub(width(text) / 2), layout.base() + row, text, style);
        };
        match self.hand {
            Some(hand) if hand.cursor == peg => {
                write(1, &format!("[{}]", peg + 1), theme.solid(theme.accent).add_modifier(Modifier::BOLD));
            }
            _ => write(1, &format!(" {} ", peg + 1), theme.style(Tone::Strong).bg(theme.raised)),
        }
        let short =
            |name: String| if layout.column > 12 { name } else { name.replace("discs ", "").replace("disc ", "") };
        match (self.aim().filter(|_| self.scene.best().is_some()), self.hand.and_then(|hand| hand.held)) {
            (Some(aim), _) if aim.key.play.to == peg => {
                write(2, &short(name_discs(aim.key.disc..aim.key.disc + 1)), theme.style(Tone::Hint));
            }
            (Some(aim), _) if aim.waiting.contains(peg) => {
                let discs = if aim.waiting.count() == 1 { short(name_discs(0..aim.key.disc)) } else { "wait".into() };
                write(2, &discs, theme.style(Tone::Hint));
            }
            (None, Some(from)) if self.position().check(Move { from, to: peg }).is_ok() => {
                write(2, "fits", theme.style(Tone::Good));
            }
            (None, None) if self.position().is_won() && self.position().top(peg).is_some() => {
                write(2, "done!", theme.style(Tone::Good));
            }
            (None, None) if !self.position().is_won() && self.position().winning_pegs().contains(peg) => {
                write(2, "goal", theme.style(Tone::Dim));
            }
            _ => {}
        }
    }

    fn draw_arrow(&self, canvas: &mut Canvas, play: Move, y: u16, label: &str, tone: Tone) {
        let (style, [from, to]) = (canvas.theme.style(tone), [play.from, play.to].map(|peg| self.layout.pole(peg)));
        let shaft = Rect::new(from.min(to), y, from.abs_diff(to) + 1, 1);
        canvas.pattern(shaft, "─", style);
        canvas.text(from, y, "●", style);
        canvas.text(to, y, if to > from { "►" } else { "◄" }, style);
        if shaft.width > width(label) + 4 {
            canvas.centred(shaft, &format!(" {label} "), style);
        }
    }
}

fn wood(theme: &Theme) -> Color {
    theme.colour(if theme.is_light() { 0xb39672 } else { 0x8a7358 }, theme.dim)
}

/// The point some share of the way along a line with corners. A row is about as long as two columns.
fn along(way: &[Point], share: f32) -> Point {
    let length = |leg: &[Point]| f32::from(leg[0].x.abs_diff(leg[1].x)) + 2.0 * f32::from(leg[0].y.abs_diff(leg[1].y));
    let mut left = share * way.windows(2).map(length).sum::<f32>();
    for leg in way.windows(2) {
        if left < length(leg) {
            let mix = |from: u16, to: u16| {
                (f32::from(from) + (f32::from(to) - f32::from(from)) * left / length(leg)).round() as u16
            };
            return Point::new(mix(leg[0].x, leg[1].x), mix(leg[0].y, leg[1].y));
        }
        left -= length(leg);
    }
    way[way.len() - 1]
}
