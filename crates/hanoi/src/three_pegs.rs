//! Shortest solutions on three pegs, in closed form and in every variant.
//!
//! The largest disc that is out of place never returns to a peg, so it goes straight or by the third peg. Whenever it
//! moves, all smaller discs stand in one tower, which leaves smaller problems of the same kind.

use crate::{Leg, Position, Shift, Solution, Transfer};

pub(crate) fn solve(from: &Position, to: &Position) -> Solution {
    let mut legs = Vec::new();
    route(from, to, &mut legs);
    Solution::new(*from, legs).proved()
}

fn route(from: &Position, to: &Position, legs: &mut Vec<Leg>) {
    let Some(disc) = from.largest_difference(to) else { return };
    let (source, target) = (from.peg_of(disc), to.peg_of(disc));
    let ends_are_towers = [from, to].map(|end| end.tower(0..disc + 1).is_some());
    if ends_are_towers == [true, true] {
        return legs.push(Leg::Transfer(Transfer::new(from, disc + 1, source, target)));
    }
    let third = from.all_pegs().spare(source, target);
    let straight = [Shift::new(disc, source, target)];
    let roundabout = [Shift::new(disc, source, third), Shift::new(disc, third, target)];
    let is_allowed = |way: &[Shift]| way.iter().all(|shift| from.variant().links(shift.play.from, shift.play.to));
    if !is_allowed(&straight) {
        return follow(from, &roundabout, to, legs);
    }
    let begin = legs.len();
    follow(from, &straight, to, legs);
    // Going round can only pay when neither end is a tower, and so only in the outermost call.
    if is_allowed(&roundabout) && ends_are_towers == [false, false] {
        let mut other = Vec::new();
        follow(from, &roundabout, to, &mut other);
        let length = |legs: &[Leg]| legs.iter().map(Leg::length).sum::<u128>();
        if length(&other) < length(&legs[begin..]) {
            legs.splice(begin.., other);
        }
    }
}

/// The solution in which the largest disc that is out of place takes this way.
fn follow(from: &Position, way: &[Shift], to: &Position, legs: &mut Vec<Leg>) {
    let mut position = *from;
    for &shift in way {
        let cleared = position.with(0..shift.disc, from.all_pegs().spare(shift.play.from, shift.play.to));
        route(&position, &cleared, legs);
        legs.push(Leg::Shift(shift));
        position = cleared.after(shift);
    }
    route(&position, to, legs);
}
