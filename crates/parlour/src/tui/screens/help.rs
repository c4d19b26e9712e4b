//! The help of any screen: its rules, and its keys as buttons.

use parlour_core::Direction;
use ratatui::layout::{Rect, Size};

use crate::tui::action::{BACK, CONFIRM, DOWN, HELP, Offer, UP};
use crate::tui::canvas::{Canvas, centre, row, width, wrap};
use crate::tui::input::{Gesture, Input};
use crate::tui::screen::{Context, Message, Screen};
use crate::tui::theme::Tone;

/// The columns that one key and its meaning take.
const KEY_COLUMNS: u16 = 38;
const GUTTER: u16 = 3;

/// Keys, their meaning, and the offer that a click runs.
type KeyLine = (String, &'static str, Option<usize>);

/// The columns that these lines need for their keys, and for their meanings.
fn widest(lines: &[KeyLine]) -> [u16; 2] {
    lines
        .iter()
        .fold([0, 0], |[keys, meaning], (shown, help, _)| [keys.max(width(shown) + 2), meaning.max(width(help))])
}

pub struct Help {
    title: String,
    paragraphs: Vec<String>,
    offers: Vec<Offer>,
    scroll: u16,
    /// Rows that did not fit at the last drawing.
    overflow: u16,
}

impl Help {
    pub fn new(screen: &dyn Screen, mut offers: Vec<Offer>) -> Self {
        offers.retain(|offer| offer.action != HELP);
        Self { title: screen.title().0, paragraphs: screen.about(), offers, scroll: 0, overflow: 0 }
    }

    /// Offers that mean the same share a line.
    fn key_lines(&self, canvas: &Canvas) -> Vec<KeyLine> {
        let keys = |offer: &Offer| canvas.keymap.shown_keys(offer.action).collect::<Vec<_>>();
        let arrows: Vec<_> = self
            .offers
            .iter()
            .filter(|offer| offer.action.direction().is_some() && offer.help == offer.action.help)
            .collect();
        let mut lines: Vec<KeyLine> = Vec::new();
        if arrows.len() == 4 {
            // Left, down, up and right spell hjkl.
            let sets = (0..)
                .map_while(|set| [2, 1, 0, 3].iter().map(|arrow| keys(arrows[*arrow]).get(set).cloned()).collect());
            let sets: Vec<String> = sets.map(|set: String| set.replace("aswd", "wasd")).collect();
            lines.push((sets.join(" "), "Move", None));
        }
        for (index, offer) in self.offers.iter().enumerate() {
            let shown = keys(offer).join(" ");
            match lines.iter_mut().find(|(_, help, _)| *help == offer.help) {
                _ if arrows.len() == 4 && offer.action.direction().is_some() => {}
                Some((others, ..)) => *others += &format!(" {shown}"),
                None => lines.push((shown, offer.help, Some(index))),
            }
        }
        lines
    }
}

impl Screen for Help {
    fn title(&self) -> (String, String) {
        (self.title.clone(), "help".into())
    }

    fn offers(&self) -> Vec<Offer> {
        let scrolls = self.overflow > 0;
        let close = |action: crate::tui::action::Action| action.offer_as("Close", "Close the help");
        vec![
            DOWN.offer().footer(scrolls),
            UP.offer().footer(scrolls),
            close(BACK),
            close(HELP).footer(false),
            close(CONFIRM).footer(false),
        ]
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        let theme = canvas.theme;
        let columns = area.width.saturating_sub(2).min(96);
        let keys = self.key_lines(canvas);
        let key_rows = keys.len().div_ceil(if columns < 2 * KEY_COLUMNS { 1 } else { 2 });
        let paragraphs: Vec<_> = self.paragraphs.iter().map(|paragraph| wrap(paragraph, columns)).collect();
        let spaced_rows = key_rows + paragraphs.iter().map(|lines| lines.len() + 1).sum::<usize>();
        let blank = std::borrow::Cow::default();
        let mut prose = if spaced_rows <= area.height.into() { paragraphs.join(&blank) } else { paragraphs.concat() };
        prose.extend((!prose.is_empty()).then_some(blank));
        let rows = (prose.len() + key_rows) as u16;
        let page = centre(area, Size::new(columns, rows));
        self.overflow = rows - page.height;
        self.scroll = self.scroll.min(self.overflow);
        let place = |index: usize| {
            (index as u16).checked_sub(self.scroll).map(|index| row(page, index)).filter(|line| !line.is_empty())
        };
        for (index, text) in prose.iter().enumerate() {
            if let Some(line) = place(index) {
                canvas.text(line.x, line.y, text, theme.style(Tone::Plain));
            }
        }
        let (left, right) = keys.split_at(key_rows);
        let wanted = |group| widest(group).into_iter().sum::<u16>();
        let room = columns.saturating_sub(if right.is_empty() { 0 } else { wanted(right) + 1 });
        let split = (wanted(left) + GUTTER).min(room).max(columns / 2);
        for (group, x, column_width) in [(left, 0, split), (right, split, columns - split)] {
            let [widest_keys, widest_meaning] = widest(group);
            let usual_indent = widest_keys.min(column_width.saturating_sub(widest_meaning + 1));
            for (index, (shown, help, offer)) in group.iter().enumerate() {
                let Some(line) = place(prose.len() + index) else { continue };
                let cell = Rect { x: line.x + x, width: column_width.saturating_sub(1), ..line };
                canvas.clipped(cell, |canvas| {
                    canvas.text(cell.x, cell.y, shown, theme.style(Tone::Accent));
                    canvas.text(cell.x + usual_indent.max(width(shown) + 1), cell.y, help, theme.style(Tone::Plain));
                });
                if let Some(offer) = offer {
                    canvas.button(cell, Input::Pick(*offer));
                }
            }
        }
    }

    fn message(&self, _: &Context) -> Message {
        let more = if self.scroll < self.overflow { "There is more below. " } else { "" };
        Message::new(Tone::Dim, format!("{more}A click on a key here, or in the footer, does what the key does."))
    }

    fn input(&mut self, input: Input, context: &mut Context) -> bool {
        match input {
            Input::Action(UP) | Input::Mouse(Gesture::Scroll(Direction::Up), _) => {
                self.scroll = self.scroll.saturating_sub(1)
            }
            Input::Action(DOWN) | Input::Mouse(Gesture::Scroll(Direction::Down), _) => {
                self.scroll = (self.scroll + 1).min(self.overflow)
            }
            Input::Action(HELP | CONFIRM) => context.close(),
            Input::Pick(index) => {
                context.close();
                context.run(self.offers[index].action);
            }
            _ => return false,
        }
        true
    }
}
