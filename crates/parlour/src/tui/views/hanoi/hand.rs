//! Making a move by digits, arrows, clicks or dragging.

use parlour_hanoi::{Move, Peg, Position};
use ratatui::layout::Position as Point;

use super::layout::Layout;
use crate::tui::action::{BACK, CONFIRM, DOWN, LEFT, RIGHT, UP};
use crate::tui::input::{Button, Gesture, Input};
use crate::tui::view::Response;
use crate::words;

#[derive(Clone, Copy, Default)]
pub struct Hand {
    /// The peg that the hand is over.
    pub cursor: Peg,
    /// The peg whose top disc is lifted.
    pub held: Option<Peg>,
    /// Where that disc has been dragged.
    pub dragged_to: Option<Point>,
    /// Whether the press that lifted it has not yet been released.
    is_gripping: bool,
    /// The move that was last asked for, and where its disc was then.
    dropped: Option<(Move, Release)>,
}

/// Where a disc left the hand.
#[derive(Clone, Copy)]
pub enum Release {
    Over(Peg),
    At(Point),
}

impl Hand {
    pub fn put_back(&mut self) {
        *self = Self { cursor: self.cursor, ..Self::default() };
    }

    /// Empties the hand after a move, and says where the disc was if the hand made that move.
    pub fn let_go(&mut self, made: Move) -> Option<Release> {
        let release = self.dropped.filter(|(asked, _)| *asked == made).map(|(_, release)| release);
        self.put_back();
        release
    }

    pub fn input(&mut self, input: Input, position: &Position, layout: Option<Layout>) -> Response<Move> {
        let (pegs, is_holding) = (position.pegs(), self.held.is_some());
        match input {
            Input::Char('0') => return Response::Refuse(format!("There is no peg 0: the pegs are 1 to {pegs}.")),
            Input::Char(digit @ '1'..='9') => return self.touch(digit as u8 - b'1', position),
            Input::Action(CONFIRM) => return self.touch(self.cursor, position),
            Input::Action(UP) if !is_holding => return self.touch(self.cursor, position),
            Input::Action(DOWN) if is_holding => return self.touch(self.cursor, position),
            Input::Action(UP | DOWN) => {}
            Input::Action(LEFT) => self.cursor = (self.cursor + pegs - 1) % pegs,
            Input::Action(RIGHT) => self.cursor = (self.cursor + 1) % pegs,
            Input::Action(BACK) | Input::Erase if is_holding => self.put_back(),
            Input::Mouse(gesture, at) => {
                return self.point(gesture, at, layout.and_then(|layout| layout.peg_at(at)), position);
            }
            _ => return Response::Pass,
        }
        Response::Done
    }

    fn point(&mut self, gesture: Gesture, at: Point, peg: Option<Peg>, position: &Position) -> Response<Move> {
        match (gesture, peg) {
            (Gesture::Press(Button::Left), Some(peg)) => {
                let response = self.touch(peg, position);
                self.is_gripping = self.held.is_some();
                return response;
            }
            (Gesture::Drag(Button::Left), _) if self.is_gripping => {
                (self.dragged_to, self.cursor) = (Some(at), peg.unwrap_or(self.cursor));
            }
            (Gesture::Release(Button::Left), None) if self.is_gripping => self.put_back(),
            (Gesture::Release(Button::Left), Some(peg)) if self.is_gripping => {
                if self.held != Some(peg) {
                    return self.touch(peg, position);
                }
                // A click, however shaky, leaves the disc lifted.
                (self.is_gripping, self.dragged_to) = (false, None);
            }
            (Gesture::Press(Button::Right), _) if self.held.is_some() => self.put_back(),
            (Gesture::Hover, Some(peg)) if peg != self.cursor => self.cursor = peg,
            _ => return Response::Pass,
        }
        Response::Done
    }

    /// Lifts from a peg, drops on it, or puts the disc back.
    fn touch(&mut self, peg: Peg, position: &Position) -> Response<Move> {
        let (held, release) = (self.held, self.dragged_to.map_or(Release::Over(self.cursor), Release::At));
        self.put_back();
        if peg < position.pegs() {
            self.cursor = peg;
        }
        match held {
            None => match position.lift(peg) {
                Ok(_) => self.held = Some(peg),
                Err(refusal) => return Response::Refuse(words::sentence(&refusal.to_string())),
            },
            Some(from) if from == peg => {}
            Some(from) => {
                let play = Move { from, to: peg };
                self.dropped = Some((play, release));
                return Response::Play(vec![play]);
            }
        }
        Response::Done
    }
}
