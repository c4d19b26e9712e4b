//! One line of typed text, and a move typed on it.

use parlour_core::Game;

use crate::tui::action::{BACK, CONFIRM, Offer};
use crate::tui::input::Input;
use crate::tui::screen::Message;
use crate::tui::theme::Tone;
use crate::tui::view::Response;

/// Longer than any share code that a person would paste.
const LONGEST: usize = 1 << 16;

#[derive(Clone, Default)]
pub struct LineEditor {
    text: String,
}

impl LineEditor {
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into() }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Returns false for input that is not typing.
    pub fn input(&mut self, input: Input) -> bool {
        match input {
            Input::Char(character) if self.text.len() < LONGEST => self.text.push(character),
            Input::Char(_) => {}
            Input::Erase => drop(self.text.pop()),
            _ => return false,
        }
        true
    }

    /// The last characters, and the caret.
    pub fn shown(&self, most: usize) -> String {
        let start = self.text.char_indices().rev().take(most).last().map_or(0, |(index, _)| index);
        format!("{}_", &self.text[start..])
    }
}

/// A move being typed in the game's notation.
#[derive(Default)]
pub struct MoveEntry(Option<LineEditor>);

impl MoveEntry {
    pub fn open(&mut self) {
        self.0 = Some(LineEditor::default());
    }

    pub fn is_open(&self) -> bool {
        self.0.is_some()
    }

    pub fn offers() -> Vec<Offer> {
        vec![CONFIRM.offer_as("Play", "Play the move"), BACK.offer_as("Cancel", "Stop typing")]
    }

    pub fn message<G: Game>(&self) -> Option<Message> {
        let editor = self.0.as_ref()?;
        Some(Message::new(Tone::Accent, format!("Type {}: {}", G::INFO.notation, editor.shown(30))))
    }

    /// Takes all input while it is open.
    pub fn input<G: Game>(&mut self, input: Input, game: &G) -> Response<G::Move> {
        let Some(editor) = &mut self.0 else { return Response::Pass };
        if editor.input(input) || matches!(input, Input::Mouse(..)) {
            return Response::Done;
        }
        let typed = self.0.take().filter(|editor| input == CONFIRM.into() && !editor.text.trim().is_empty());
        match typed.map(|editor| G::parse_move(game.position(), editor.text.trim())) {
            Some(Ok(play)) => Response::Play(vec![play]),
            Some(Err(fault)) => Response::Refuse(fault.to_string()),
            None => Response::Done,
        }
    }
}
