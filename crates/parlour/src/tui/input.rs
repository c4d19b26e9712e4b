//! What the user did, as screens and views get it.

pub use crossterm::event::MouseButton as Button;
use crossterm::event::{MouseEvent, MouseEventKind};
use parlour_core::Direction;
use ratatui::layout::Position;

use super::action::Action;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    /// An offered action, by its key or its button.
    Action(Action),
    /// A character that is no action's key, such as a digit; or any character while text is being typed.
    Char(char),
    /// Backspace.
    Erase,
    /// A click on a button that the screen numbered itself.
    Pick(usize),
    Mouse(Gesture, Position),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gesture {
    Press(Button),
    Drag(Button),
    Release(Button),
    Hover,
    Scroll(Direction),
}

impl From<Action> for Input {
    fn from(action: Action) -> Self {
        Self::Action(action)
    }
}

impl From<MouseEvent> for Input {
    fn from(event: MouseEvent) -> Self {
        let gesture = match event.kind {
            MouseEventKind::Down(button) => Gesture::Press(button),
            MouseEventKind::Drag(button) => Gesture::Drag(button),
            MouseEventKind::Up(button) => Gesture::Release(button),
            MouseEventKind::Moved => Gesture::Hover,
            MouseEventKind::ScrollUp => Gesture::Scroll(Direction::Up),
            MouseEventKind::ScrollDown => Gesture::Scroll(Direction::Down),
            MouseEventKind::ScrollLeft => Gesture::Scroll(Direction::Left),
            MouseEventKind::ScrollRight => Gesture::Scroll(Direction::Right),
        };
        Self::Mouse(gesture, Position::new(event.column, event.row))
    }
}

impl Input {
    /// The direction of an arrow key or of its letter.
    pub fn direction(self) -> Option<Direction> {
        match self {
            Self::Action(action) => action.direction(),
            _ => None,
        }
    }
}
