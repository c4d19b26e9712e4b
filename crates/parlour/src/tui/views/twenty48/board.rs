//! Draws the board: tiles that slide, merge and appear, the wipe at the end, and what a hint lays over them.

use std::time::{Duration, Instant};

use parlour_core::text::percent;
use parlour_core::{Direction, Game};
use parlour_twenty48::{Board, Event, Twenty48};
use ratatui::layout::Rect;
use ratatui::style::Style;

use super::layout::{Layout, spiral_place};
use super::tile::{self, Look};
use crate::tui::action::ARROWS;
use crate::tui::canvas::{Canvas, row};
use crate::tui::theme::Tone;
use crate::tui::view::Scene;

const SLIDE: Duration = Duration::from_millis(80);
const SETTLE: Duration = Duration::from_millis(80);
const WIPE: Duration = Duration::from_millis(700);

/// The last move, while it may still be in motion.
#[derive(Clone, Copy)]
pub struct Motion {
    pub event: Event,
    pub began: Instant,
    /// False when moves come too fast for sliding tiles to be followed.
    pub slides: bool,
}

impl Motion {
    pub fn after(earlier: Option<Self>, event: Event) -> Self {
        Self { event, began: Instant::now(), slides: earlier.is_none_or(|earlier| earlier.began.elapsed() > SLIDE / 2) }
    }
}

pub fn draw(canvas: &mut Canvas, layout: &Layout, scene: &Scene<Twenty48>, motion: Option<Motion>) {
    let board = scene.game.position();
    canvas.fill(layout.board, Style::new().bg(tile::board_colour(canvas.theme)));
    if !canvas.theme.has_shades() {
        canvas.border(layout.board, canvas.theme.style(Tone::Dim));
    }
    let mut progress = |length, motion: Option<Motion>| motion.map_or(1.0, |last| canvas.progress(last.began, length));
    let sliding = motion.filter(|motion| motion.slides);
    let (slid, settled) = (progress(SLIDE, sliding), 2.0 * progress(SLIDE + SETTLE, sliding) - 1.0);
    let wiped = if scene.game.status().is_over() { progress(WIPE, motion) } else { 0.0 };
    if let Some(Motion { event, .. }) = sliding.filter(|_| slid < 1.0) {
        return draw_sliding(canvas, layout, board, &event, slid);
    }
    for (index, &rank) in board.ranks().iter().enumerate() {
        let look = match sliding.filter(|_| settled < 1.0) {
            _ if (spiral_place(index, board.size()) as f32) < wiped * board.ranks().len() as f32 => Look::Wiped,
            Some(Motion { event, .. }) if event.merged_at(index) => Look::Flashing(1.0 - settled),
            Some(Motion { event, .. }) if event.spawn.cell() == board.cell(index) => Look::Arriving(settled),
            _ => Look::Usual,
        };
        tile::draw(canvas, layout.spot(index), layout.tile, rank, look);
    }
    if wiped == 1.0 {
        draw_notice(canvas, layout, "Game over", Tone::Bad);
    } else if scene.interactive && scene.last.is_some_and(|event| event.wins(board)) {
        draw_notice(canvas, layout, "You win! Keep going?", Tone::Good);
    }
    for index in scene.reason().iter().flat_map(|reason| &reason.cells) {
        light(canvas, layout.surround(*index));
    }
}

fn draw_sliding(canvas: &mut Canvas, layout: &Layout, after: &Board, event: &Event, share: f32) {
    for index in 0..after.ranks().len() {
        tile::draw(canvas, layout.spot(index), layout.tile, 0, Look::Usual);
    }
    // Tiles set off at once, so that the first frame already answers the key.
    let eased = 0.2 + 0.8 * share * (2.0 - share);
    event.board_before(after).slide_reporting(event.direction, |travel| {
        let spot = layout.spot(travel.from).towards(layout.spot(travel.to), eased);
        tile::draw(canvas, spot, layout.tile, travel.rank, Look::Usual);
    });
}

/// A notice in the gap above the middle row, where it hides no number.
fn draw_notice(canvas: &mut Canvas, layout: &Layout, words: &str, tone: Tone) {
    let pitch = layout.tile.height + 1;
    let line = row(layout.board, layout.board.height / pitch / 2 * pitch);
    canvas.fill(line, canvas.theme.solid(canvas.theme.tint(tone)));
    canvas.centred(line, words, Style::new().bold());
}

/// Brackets on both sides of a tile.
fn light(canvas: &mut Canvas, surround: Rect) {
    let theme = canvas.theme;
    let style = Style::new().fg(theme.hint).bold();
    let sides = Rect { y: surround.y + 1, height: surround.height - 2, width: 1, ..surround };
    canvas.pattern(sides, theme.symbol("▐", "["), style);
    canvas.pattern(Rect { x: surround.right() - 1, ..sides }, theme.symbol("▌", "]"), style);
}

/// An arrow on each side that can be clicked. The best move's is lit, and with `chances` each shows its chance.
pub fn draw_arrows(canvas: &mut Canvas, layout: &Layout, scene: &Scene<Twenty48>, chances: bool) {
    let theme = canvas.theme;
    for (direction, _) in scene.game.position().slides() {
        let (unicode, ascii) = [("▲", "^"), ("▼", "v"), ("◄", "<"), ("►", ">")][direction as usize];
        let (area, arrow) = (layout.label(direction), theme.symbol(unicode, ascii));
        let outlook = scene.analysis.filter(|_| chances).and_then(|analysis| analysis.findings.outlook(direction));
        let (style, word) = match Some(direction) {
            play if play == scene.best() => (theme.solid(theme.hint).bold(), "best"),
            play if play == scene.played => (theme.solid(theme.warn).bold(), "played"),
            _ if outlook.is_some() => (theme.style(Tone::Strong), ""),
            _ if scene.interactive => (theme.style(Tone::Dim), ""),
            _ => continue,
        };
        let words = outlook.map_or(word.into(), |outlook| percent(outlook.chance.unwrap_or(1.0 - outlook.risk)));
        if style.bg.is_some() {
            canvas.fill(area, style);
        }
        if matches!(direction, Direction::Up | Direction::Down) {
            canvas.centred(area, format!("{arrow} {words}").trim_end(), style);
        } else {
            canvas.centred(row(area, 0), arrow, style);
            canvas.centred(row(area, 1), if area.width < 5 { "" } else { &words }, style);
        }
        if scene.interactive {
            canvas.button(area, ARROWS[direction as usize].action);
        }
    }
}
