//! A game's share code, with nothing round it that would spoil a selection.

use std::path::Path;

use parlour_core::{Game, Session};
use ratatui::layout::{Margin, Rect};

use crate::files;
use crate::store::share;
use crate::tui::action::{BACK, CONFIRM, Offer};
use crate::tui::canvas::{Canvas, split_top};
use crate::tui::input::Input;
use crate::tui::screen::{Context, Message, Screen};
use crate::tui::theme::Tone;

pub struct Share {
    info: &'static parlour_core::Info,
    code: String,
    record: String,
}

impl Share {
    pub fn open<G: Game>(session: &Session<G>, record: &Path, context: &mut Context) {
        if let Some(code) = context.check(share::encode(session)) {
            context.open(Box::new(Self { info: G::INFO, code, record: files::name(record) }));
        }
    }
}

impl Screen for Share {
    fn title(&self) -> (String, String) {
        (self.info.title.into(), "share code".into())
    }

    fn offers(&self) -> Vec<Offer> {
        vec![CONFIRM.offer_as("Copy", "Copy the code"), BACK.offer()]
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        let how = format!(
            "A friend gets this game from its start with `parlour {} --from CODE`, or by typing the code in the menu:",
            self.info.name
        );
        let record = format!("Your moves are in {}", self.record);
        let mut rest = area.inner(Margin::new(1, 1));
        for (text, tone) in [(&how, Tone::Plain), (&self.code, Tone::Accent), (&record, Tone::Dim)] {
            let rows = canvas.paragraph(rest, text, canvas.theme.style(tone));
            rest = split_top(rest, rows + 1).1;
        }
    }

    fn message(&self, _: &Context) -> Message {
        Message::new(Tone::Dim, "To select the code with the mouse, hold Shift.")
    }

    fn input(&mut self, input: Input, context: &mut Context) -> bool {
        if input == CONFIRM.into() {
            context.copy(&self.code);
            context.say(Message::new(Tone::Good, "Sent to the clipboard, if this terminal allows that."));
        }
        input == CONFIRM.into()
    }
}
