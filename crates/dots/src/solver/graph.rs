//! A position with no box on offer, as a graph. Boxes with three or four open sides are junctions; the runs of boxes
//! with two open sides between them are links, which keep only their length.

use parlour_core::Cell;

use super::pieces::{LONG, Piece, Pieces};
use crate::{Edge, Position, Size};

/// The border of the board. It is junction 0, so that links to it need no special case; its own ends mean nothing.
pub const GROUND: u8 = 0;

/// One end of a link: where the other end is, and how many boxes lie between.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(4))]
pub struct End {
    pub to: u8,
    slot: u8,
    pub length: u8,
}

impl End {
    /// The fourth end of a junction that has only three.
    pub const UNUSED: Self = Self { to: GROUND, slot: 0, length: u8::MAX };

    pub fn is_used(self) -> bool {
        self.length != Self::UNUSED.length
    }
}

/// A move. All edges of one link lead to the same graph, and only the best way to open it counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cut {
    Link { junction: u8, slot: u8 },
    Piece(Piece),
}

/// What a player is offered: boxes, and how many of them must be handed back to keep control, if that can be done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Gift {
    pub boxes: u8,
    pub handout: u8,
}

impl Gift {
    fn chain(boxes: u8) -> Self {
        Self { boxes, handout: if boxes >= LONG { 2 } else { 0 } }
    }

    /// The receiver's lead, given the lead of whoever has to move once the boxes are gone.
    pub fn worth(self, rest: i32) -> i32 {
        let (boxes, handout) = (i32::from(self.boxes), i32::from(self.handout));
        if handout == 0 { boxes + rest } else { boxes - handout + (rest + handout).abs() }
    }
}

#[derive(Clone)]
pub struct Graph {
    /// Junctions are numbered from 1 to this.
    count: u8,
    pub pieces: Pieces,
    /// Any byte is an index, which spares the bounds checks.
    ends: [[End; 4]; 256],
}

impl Graph {
    pub const EMPTY: Self = Self { count: 0, pieces: Pieces::NONE, ends: [[End::UNUSED; 4]; 256] };

    /// The graph of a position in which no box has three sides.
    pub fn of(position: &Position) -> Self {
        let size = position.size();
        let mut graph = Self::EMPTY;
        let mut numbers = [GROUND; Size::MOST_BOXES];
        let junctions = size.boxes().filter(|&cell| position.open_count(cell) > 2);
        for cell in junctions.clone() {
            graph.count += 1;
            numbers[size.index(cell)] = graph.count;
        }
        let mut seen = [false; Size::MOST_BOXES];
        for cell in junctions {
            for (slot, side) in position.open_sides(cell).enumerate() {
                let (length, last, stop) = follow(position, cell, side, &mut seen);
                let far_slot = stop.and_then(|stop| position.open_sides(stop).position(|side| side == last));
                let to = stop.map_or(GROUND, |stop| numbers[size.index(stop)]);
                graph.ends[usize::from(numbers[size.index(cell)])][slot] =
                    End { to, slot: far_slot.unwrap_or(0) as u8, length };
            }
        }
        for cell in size.boxes().filter(|&cell| position.open_count(cell) == 2) {
            if !std::mem::replace(&mut seen[size.index(cell)], true) {
                let (mut length, mut is_loop) = (1, false);
                for side in position.open_sides(cell) {
                    let (more, _, stop) = follow(position, cell, side, &mut seen);
                    (length, is_loop) = (length + more, stop.is_some());
                    if is_loop {
                        break;
                    }
                }
                graph.pieces.add(if is_loop { Piece::Loop(length) } else { Piece::Chain(length) });
            }
        }
        graph
    }

    fn end(&mut self, junction: u8, slot: u8) -> &mut End {
        &mut self.ends[usize::from(junction)][usize::from(slot & 3)]
    }

    /// Calls back with every move that can be best.
    #[inline]
    pub fn for_each_cut(&self, mut visit: impl FnMut(Cut, Gift)) {
        for junction in 1..self.count + 1 {
            let ends = &self.ends[usize::from(junction)];
            for (slot, end) in (0..).zip(ends) {
                if end.is_used() && (end.to, end.slot) < (junction, slot) {
                    let stem = self.stem(junction, slot).map_or(0, |stem| 1 + ends[usize::from(stem)].length);
                    visit(Cut::Link { junction, slot }, Gift::chain(end.length + stem));
                }
            }
        }
        for piece in self.pieces.worth_opening() {
            let gift = match piece {
                Piece::Chain(boxes) => Gift::chain(boxes),
                Piece::Loop(boxes) => Gift { boxes, handout: 4 },
            };
            visit(Cut::Piece(piece), gift);
        }
    }

    /// If a link returns to a junction of three, the third end: the junction and that link fall with it.
    fn stem(&self, junction: u8, slot: u8) -> Option<u8> {
        let ends = &self.ends[usize::from(junction)];
        let end = ends[usize::from(slot & 3)];
        (end.to == junction && !ends[3].is_used()).then(|| 3 - slot - end.slot)
    }

    /// Makes a move, and removes the boxes that it offers.
    pub fn cut(&mut self, cut: Cut) {
        let (junction, slot) = match cut {
            Cut::Piece(piece) => return self.pieces.remove(piece),
            Cut::Link { junction, slot } => (junction, slot),
        };
        let stem = self.stem(junction, slot);
        let far = *self.end(junction, stem.unwrap_or(slot));
        let (near_is_gone, far_is_gone) = if far.to == junction {
            // Both ends leave a junction of four. Dropping the higher slot first keeps the lower one in place.
            self.drop_end(junction, slot.max(far.slot));
            (self.drop_end(junction, slot.min(far.slot)), false)
        } else {
            (stem.is_some() || self.drop_end(junction, slot), far.to != GROUND && self.drop_end(far.to, far.slot))
        };
        let gone = [if near_is_gone { junction } else { GROUND }, if far_is_gone { far.to } else { GROUND }];
        self.forget(gone[0].max(gone[1]));
        self.forget(gone[0].min(gone[1]));
    }

    /// Takes an end from a junction, and says whether that made it part of a link or a piece.
    #[inline]
    fn drop_end(&mut self, junction: u8, slot: u8) -> bool {
        let fourth = std::mem::replace(self.end(junction, 3), End::UNUSED);
        if fourth.is_used() {
            if slot != 3 {
                self.attach(junction, slot, fourth);
            }
            return false;
        }
        let (one, other) = (*self.end(junction, u8::from(slot == 0)), *self.end(junction, 2 - u8::from(slot == 2)));
        if one.to == junction {
            self.pieces.add(Piece::Loop(one.length + 1));
        } else if one.to == GROUND && other.to == GROUND {
            self.pieces.add(Piece::Chain(one.length + other.length + 1));
        } else {
            self.attach(one.to, one.slot, End { length: one.length + other.length + 1, ..other });
        }
        true
    }

    /// Writes both ends of a link.
    #[inline]
    fn attach(&mut self, junction: u8, slot: u8, end: End) {
        *self.end(end.to, end.slot) = End { to: junction, slot, length: end.length };
        *self.end(junction, slot) = end;
    }

    /// Gives the number of a junction that has gone to the last one.
    #[inline]
    fn forget(&mut self, gone: u8) {
        if gone == GROUND {
            return;
        }
        let last = self.count;
        self.count -= 1;
        if gone != last {
            for slot in 0..4 {
                let end = *self.end(last, slot);
                self.attach(gone, slot, end);
            }
        }
    }
}

/// Follows a run of two-sided boxes out of a box. Returns its length, its last edge, and the box that stops it.
fn follow(position: &Position, from: Cell, mut edge: Edge, seen: &mut [bool]) -> (u8, Edge, Option<Cell>) {
    let size = position.size();
    let (mut length, mut next) = (0, size.across(from, edge));
    while let Some(cell) = next.filter(|&cell| cell != from && position.open_count(cell) == 2) {
        seen[size.index(cell)] = true;
        length += 1;
        edge = position.open_sides(cell).find(|&side| side != edge).unwrap_or(edge);
        next = size.across(cell, edge);
    }
    (length, edge, next)
}
