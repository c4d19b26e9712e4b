//! A position with no box on offer, as a graph. Boxes with three or four open sides are junctions; the runs of boxes
//! with two open sides between them are links, which keep only their length.

mod build;
mod parts;

use super::gift::Gift;
use super::pieces::{LONG, Piece, Pieces};

/// The border of the board. It is junction 0, so that links to it need no special case; its own ends mean nothing.
pub const GROUND: u8 = 0;

/// One end of a link: where the other end is, and how many boxes lie between.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(4))]
pub struct End {
    pub to: u8,
    pub slot: u8,
    pub length: u8,
    /// One of the link's edges, roughly: it only serves to remember which moves did well.
    pub name: u8,
}

impl End {
    /// The fourth end of a junction that has only three.
    pub const UNUSED: Self = Self { to: GROUND, slot: 0, length: u8::MAX, name: 0 };

    pub fn is_used(self) -> bool {
        self.length != Self::UNUSED.length
    }

    /// Whether this, the end in the given place, is the one of its link's two ends that stands for it.
    #[inline]
    pub fn names_link(self, junction: u8, slot: u8) -> bool {
        self.is_used() & (u16::from_be_bytes([self.to, self.slot]) < u16::from_be_bytes([junction, slot]))
    }
}

/// A move. All edges of one link lead to the same graph, and only the best way to open it counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cut {
    Link { junction: u8, slot: u8 },
    Piece(Piece),
}

#[derive(Clone)]
pub struct Graph {
    /// Junctions are numbered from 1 to this.
    count: u8,
    /// The boxes in play, without the short chains that cancel.
    boxes: u8,
    pub pieces: Pieces,
    /// Any byte is an index, which spares the bounds checks.
    ends: [[End; 4]; 256],
}

impl Graph {
    pub const EMPTY: Self = Self { count: 0, boxes: 0, pieces: Pieces::NONE, ends: [[End::UNUSED; 4]; 256] };

    pub fn boxes(&self) -> u8 {
        self.boxes
    }

    /// The ends of junction 1 and onwards.
    pub fn junctions(&self) -> &[[End; 4]] {
        &self.ends[1..usize::from(self.count) + 1]
    }

    /// The number of links, a long one counting half: the work of a search grows exponentially with it.
    pub fn weight(&self) -> usize {
        let links = self.cuts().filter(|cut| matches!(cut, Cut::Link { .. }));
        links.map(|cut| if self.gift(cut).handout == 0 { 2 } else { 1 }).sum::<usize>() / 2
    }

    /// The work of looking up this many graphs of this size. One with eight junctions is the unit.
    #[inline]
    pub fn work_of(&self, look_ups: u64) -> u64 {
        (look_ups * (8 + u64::from(self.count))).div_ceil(16)
    }

    /// Becomes the graph that a move leaves in another, copying only the junctions in use.
    #[inline]
    pub fn follow(&mut self, parent: &Self, cut: Cut, gift: Gift) {
        (self.count, self.boxes, self.pieces) = (parent.count, parent.boxes, parent.pieces);
        self.ends[1..usize::from(parent.count) + 1].copy_from_slice(parent.junctions());
        self.cut(cut, gift);
    }

    fn add(&mut self, piece: Piece) {
        self.boxes -= self.pieces.add(piece);
    }

    fn end(&mut self, junction: u8, slot: u8) -> &mut End {
        &mut self.ends[usize::from(junction)][usize::from(slot & 3)]
    }

    /// A move for each link, and for each piece that can be best to open.
    pub fn cuts(&self) -> impl Iterator<Item = Cut> {
        let ends = (1..)
            .zip(self.junctions())
            .flat_map(|(junction, ends)| (0..).zip(ends).map(move |(slot, end)| (junction, slot, end)));
        let links = ends.filter(|&(junction, slot, end)| end.names_link(junction, slot));
        links.map(|(junction, slot, _)| Cut::Link { junction, slot }).chain(self.pieces.worth_opening().map(Cut::Piece))
    }

    #[inline]
    pub fn gift(&self, cut: Cut) -> Gift {
        match cut {
            Cut::Link { junction, slot } => {
                let stem = self.stem(junction, slot).map_or(0, |stem| 1 + self.end_at(junction, stem).length);
                Gift::chain(self.end_at(junction, slot).length + stem)
            }
            Cut::Piece(Piece::Chain(boxes)) => Gift::chain(boxes),
            Cut::Piece(Piece::Loop(boxes)) => Gift { boxes, handout: 4 },
        }
    }

    #[inline]
    pub fn end_at(&self, junction: u8, slot: u8) -> End {
        self.ends[usize::from(junction)][usize::from(slot & 3)]
    }

    /// Whether another link between the same two places is at least as good to cut: an equal one in an earlier slot,
    /// or a shorter one if what is left of the two is long either way, for then each box more changes the value of
    /// the rest by at most one.
    #[inline]
    pub fn is_dominated(&self, junction: u8, slot: u8) -> bool {
        let (ends, end) = (&self.ends[usize::from(junction)], self.end_at(junction, slot));
        let merged_is_long = !ends[3].is_used() & (merged_length(ends, end) >= LONG);
        let is_as_good = |(other_slot, other): (u8, &End)| {
            let is_twin = (other.length == end.length) & (other_slot < slot);
            let is_shorter = (other.length < end.length) & (merged_is_long | (other.length >= LONG));
            (other.to == end.to) & (is_twin | is_shorter)
        };
        (end.to != junction) & (0..).zip(ends).map(is_as_good).fold(false, |any, this| any | this)
    }

    /// If a link returns to a junction of three, the third end: the junction and that link fall with it.
    fn stem(&self, junction: u8, slot: u8) -> Option<u8> {
        let ends = &self.ends[usize::from(junction)];
        let end = ends[usize::from(slot & 3)];
        (end.to == junction && !ends[3].is_used()).then(|| 3 - slot - end.slot)
    }

    /// Makes a move, and removes the boxes that it offers.
    #[inline]
    pub fn cut(&mut self, cut: Cut, gift: Gift) {
        self.boxes -= gift.boxes;
        let (junction, slot) = match cut {
            Cut::Piece(piece) => return self.pieces.remove(piece),
            Cut::Link { junction, slot } => (junction, slot),
        };
        let stem = self.stem(junction, slot);
        let far = self.end_at(junction, stem.unwrap_or(slot));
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
    #[inline(always)]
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
            self.add(Piece::Loop(one.length + 1));
        } else if one.to == GROUND && other.to == GROUND {
            self.add(Piece::Chain(one.length + other.length + 1));
        } else {
            self.attach(one.to, one.slot, End { length: one.length + other.length + 1, ..other });
        }
        true
    }

    /// Writes both ends of a link.
    #[inline]
    fn attach(&mut self, junction: u8, slot: u8, end: End) {
        *self.end(end.to, end.slot) = End { to: junction, slot, ..end };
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

/// The length of the link that a junction of three becomes part of when it loses an end.
#[inline]
pub fn merged_length(ends: &[End; 4], lost: End) -> u8 {
    ends[..3].iter().fold(1u8, |sum, end| sum.wrapping_add(end.length)).wrapping_sub(lost.length)
}
