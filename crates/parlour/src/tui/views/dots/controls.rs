//! The ways to draw an edge: the cursor, the mouse, an edge's number, and the key that takes a run of boxes.

use parlour_core::{Direction, Game};
use parlour_dots::{Dot, Dots, Edge, Offer, Size};
use ratatui::layout::Position;

use super::{DotsView, NUMBERS, TAKE};
use crate::tui::action::{BACK, CONFIRM, OVERLAY};
use crate::tui::input::{Button, Gesture, Input};
use crate::tui::view::Response;

impl DotsView {
    pub(super) fn respond(&mut self, input: Input, game: &Dots) -> Response<Edge> {
        let size = game.size();
        if let Input::Mouse(gesture, at) = input {
            return self.point(gesture, at, game);
        }
        let tens = self.tens.take();
        match input {
            Input::Action(OVERLAY) => {
                (self.shows_chains, self.shows_numbers) = match (self.shows_chains, self.shows_numbers) {
                    (false, false) => (true, false),
                    (true, false) => (false, size.has_labels()),
                    _ => (false, false),
                };
            }
            Input::Action(NUMBERS) => self.shows_numbers ^= true,
            _ if game.status().is_over() => return Response::Pass,
            Input::Action(CONFIRM) => return Response::Play(vec![self.cursor]),
            Input::Action(TAKE) => return self.take(game),
            Input::Action(BACK) | Input::Erase if tens.is_some() => (),
            Input::Char(digit @ '0'..='9') => return self.type_digit(tens, u32::from(digit) - u32::from('0'), size),
            _ => {
                let Some(direction) = input.direction() else { return Response::Pass };
                self.cursor = step(size, self.cursor, direction);
                self.focus = Some(self.cursor);
            }
        }
        Response::Done
    }

    fn type_digit(&mut self, tens: Option<u32>, digit: u32, size: Size) -> Response<Edge> {
        if tens.is_none() && size.has_labels() {
            self.tens = Some(digit);
            return Response::Done;
        }
        match size.parse_edge(&(10 * tens.unwrap_or(0) + digit).to_string()) {
            Ok(edge) => self.draw_edge(edge),
            Err(refusal) => Response::Refuse(refusal.to_string()),
        }
    }

    fn draw_edge(&mut self, edge: Edge) -> Response<Edge> {
        (self.cursor, self.tens) = (edge, None);
        Response::Play(vec![edge])
    }

    /// Takes boxes up to the choice of declining the last ones, and those too if the key is pressed again there.
    fn take(&mut self, game: &Dots) -> Response<Edge> {
        let (position, offer) = (*game.position(), Offer::of(game.position()));
        if offer.edges.is_empty() {
            return Response::Refuse("no box is on offer".into());
        }
        if self.stopped_at == Some(position) {
            return Response::Play(offer.edges);
        }
        let run = offer.free_run().to_vec();
        if let Some(handout) = offer.handout.filter(|_| run.len() < offer.edges.len()) {
            self.stopped_at = Some(run.iter().copied().fold(position, parlour_dots::Position::with));
            self.cursor = handout.edge;
        }
        Response::Play(run)
    }

    fn point(&mut self, gesture: Gesture, at: Position, game: &Dots) -> Response<Edge> {
        // Anywhere in a box with one open side means that side.
        let last_side = self.layout.box_at(at).filter(|&cell| game.position().open_count(cell) == 1);
        let edge = last_side.and_then(|cell| game.position().open_sides(cell).next()).or(self.layout.edge_at(at));
        match (gesture, edge) {
            (Gesture::Scroll(direction), _) => self.layout.scroll(direction),
            _ if game.status().is_over() => return Response::Pass,
            (Gesture::Hover, Some(edge)) if edge != self.cursor => self.cursor = edge,
            (Gesture::Press(Button::Left), Some(edge)) => return self.draw_edge(edge),
            (Gesture::Press(Button::Left), None) => self.held_dot = self.layout.dot_at(at),
            (Gesture::Release(Button::Left), _) => {
                let dots = self.held_dot.take().zip(self.layout.dot_at(at));
                let edge = dots.and_then(|(from, to)| game.size().between(from, to));
                return edge.map_or(Response::Pass, |edge| self.draw_edge(edge));
            }
            _ => return Response::Pass,
        }
        Response::Done
    }
}

/// Left and right keep to a row of edges; up and down alternate between horizontal and vertical ones.
fn step(size: Size, edge: Edge, direction: Direction) -> Edge {
    let ([dot, _], (down, right)) = (size.dots(edge), direction.offset());
    let line = (2 * dot.row + u32::from(!size.is_horizontal(edge))).saturating_add_signed(down).min(2 * size.rows());
    let col = dot.col.saturating_add_signed(right);
    match line % 2 {
        0 => size.right_of(Dot::new(line / 2, col.min(size.cols() - 1))),
        _ => size.below(Dot::new(line / 2, col.min(size.cols()))),
    }
}
