//! Drawing one disc, or one layer of a folded stack.

use parlour_hanoi::Disc;
use ratatui::layout::{Position as Point, Rect};
use ratatui::style::{Color, Modifier, Style};

use super::layout::{Layer, Layout};
use crate::store::settings::ThemeName;
use crate::tui::canvas::{Canvas, row, width};
use crate::tui::theme::{Theme, Tone, blend, rgb};

const RAINBOW: [u32; 9] = [0xf25f5c, 0xf79a3e, 0xf5d547, 0x7ccf5f, 0x2ec4b6, 0x4aa3f0, 0x7b78f2, 0xb86ee8, 0xf07ab8];
/// Okabe and Ito's colours, light and dark by turns.
const COLOUR_BLIND: [u32; 7] = [0xf0e442, 0x0072b2, 0xe69f00, 0x009e73, 0x56b4e9, 0xd55e00, 0xcc79a7];
const NAMED: [Color; 6] = [Color::Red, Color::Yellow, Color::Green, Color::Cyan, Color::Blue, Color::Magenta];

pub fn colour(theme: &Theme, disc: Disc) -> Color {
    let palette: &[u32] = if theme.name == ThemeName::ColourBlind { &COLOUR_BLIND } else { &RAINBOW };
    let disc = usize::from(disc);
    theme.colour(palette[disc % palette.len()], NAMED[disc % NAMED.len()])
}

/// `at` is the middle of its top row. A lit one is pointed at from both sides.
pub fn draw(canvas: &mut Canvas, layout: &Layout, layer: &Layer, at: Point, is_lit: bool) {
    let theme = canvas.theme;
    let (reach, tint) = (layout.reach(layer.largest), colour(theme, layer.largest));
    let body = Rect::new(at.x.saturating_sub(reach / 2), at.y, reach / 2 * 2 + 1, layout.thickness);
    let style = theme.solid(tint).add_modifier(Modifier::BOLD);
    canvas.pattern(body, if layer.count > 1 { theme.symbol("═", "=") } else { " " }, style);
    let has_rim = layout.thickness > 1 && theme.has_shades() && !theme.is_ascii();
    if has_rim {
        canvas.pattern(row(body, body.height - 1), "▄", Style::new().bg(tint).fg(blend(tint, rgb(0), 0.25)));
    }
    let has_half_columns = reach % 2 == 1 && !theme.is_ascii();
    let sides = |gap: u16| [body.x.saturating_sub(1 + gap), body.right() + gap];
    if has_half_columns {
        for (x, half) in sides(0).into_iter().zip(["▐", "▌"]) {
            canvas.pattern(Rect { x, width: 1, ..body }, half, Style::new().fg(tint).bg(theme.background));
        }
    }
    let middle = at.y + (layout.thickness - 1) / 2;
    let label = label(layer, body.width);
    canvas.text(at.x.saturating_sub(width(&label) / 2), middle, &label, style);
    if is_lit {
        for (x, pointer) in sides(has_half_columns.into()).into_iter().zip(["►", "◄"]) {
            canvas.pattern(Rect::new(x, middle, 1, 1), pointer, theme.style(Tone::Hint).bg(theme.background));
        }
    }
}

/// A disc's number. A fold gives its range if no disc is missing from it and there is room, and else its count.
fn label(layer: &Layer, room: u16) -> String {
    let range = format!("{}-{}", layer.smallest + 1, layer.largest + 1);
    match layer.count {
        1 => (layer.largest + 1).to_string(),
        count if count == usize::from(layer.largest - layer.smallest) + 1 && width(&range) <= room => range,
        count => format!("×{count}"),
    }
}
