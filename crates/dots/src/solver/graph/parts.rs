//! Splitting a graph into parts that do not affect each other in Nimstring. Nobody wants to cut a long link there,
//! so one that joins two junctions may as well be two that each lead to the ground.

use super::{End, GROUND, Graph, LONG, Pieces};

impl Graph {
    /// Becomes the part of another graph that holds a junction, and marks the part's junctions in `numbers`.
    pub fn take_part(&mut self, whole: &Self, junction: u8, numbers: &mut [u8; 256]) {
        let mut members = [GROUND; 256];
        (self.count, self.pieces) = (1, Pieces::NONE);
        (members[1], numbers[usize::from(junction)]) = (junction, 1);
        let mut next = 1;
        while next <= self.count {
            self.ends[usize::from(next)] = whole.ends[usize::from(members[usize::from(next)])].map(|end| {
                if end.is_used() && end.length >= LONG {
                    return End { to: GROUND, length: LONG, ..end };
                }
                if end.to != GROUND && numbers[usize::from(end.to)] == GROUND {
                    self.count += 1;
                    (members[usize::from(self.count)], numbers[usize::from(end.to)]) = (end.to, self.count);
                }
                End { to: numbers[usize::from(end.to)], ..end }
            });
            next += 1;
        }
        // Nimstring counts no boxes; this only leaves cuts enough to subtract from.
        self.boxes = u8::MAX;
    }
}
