//! The mouse as the classic game has it: a cell opens on release, and sliding off cancels.

use parlour_core::Cell;
use parlour_mines::{Action, Move, Position, Tile};

use crate::tui::input::{Button, Gesture};
use crate::tui::view::Response;
use crate::words::sentence;

#[derive(Clone, Default)]
pub struct Mouse {
    /// The move that a release would make, and whether the pointer is still on its cell.
    pending: Option<(Move, bool)>,
    is_right_down: bool,
}

impl Mouse {
    /// With `marks`, a right click goes on from a flag to a `?`.
    pub fn respond(
        &mut self,
        gesture: Gesture,
        cell: Option<Cell>,
        position: &Position,
        marks: bool,
    ) -> Response<Move> {
        match (gesture, cell) {
            (Gesture::Press(_), None) => return Response::Pass,
            (Gesture::Press(Button::Right), Some(cell)) if self.pending.is_none() => {
                self.is_right_down = true;
                return match position.tile(cell) {
                    Tile::Open(_) => Response::Done,
                    Tile::Flag | Tile::Mark if marks => Response::Play(vec![Action::Mark.at(cell)]),
                    _ => Response::Play(vec![Action::Flag.at(cell)]),
                };
            }
            (Gesture::Press(button), Some(cell)) => {
                let action = if button == Button::Left && !self.is_right_down { Action::Open } else { Action::Chord };
                self.pending = Some((action.at(cell), true));
            }
            (Gesture::Drag(_), _) => self.pending = self.pending.map(|(play, _)| (play, cell == Some(play.cell))),
            (Gesture::Release(_), _) => {
                if let Some((play, _)) = std::mem::take(self).pending.filter(|(play, _)| cell == Some(play.cell)) {
                    return click(play, position);
                }
            }
            // With no button down, any release has been missed.
            _ => *self = Self::default(),
        }
        Response::Done
    }

    /// The cells that look pressed.
    pub fn held_down(&self, position: &Position) -> Vec<Cell> {
        match self.pending {
            Some((play, true)) if position.tile(play.cell) != Tile::Flag => position.targets(play),
            _ => Vec::new(),
        }
    }
}

/// Players click numbers just to see their neighbours pressed, so a click that does nothing rings no bell.
fn click(play: Move, position: &Position) -> Response<Move> {
    match position.check(play) {
        Ok(()) => Response::Play(vec![play]),
        Err(fault) => Response::Say(sentence(&fault.to_string())),
    }
}
