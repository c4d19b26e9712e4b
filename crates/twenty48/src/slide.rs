//! The one slide routine, which serves every direction and size, and its inverse.

use parlour_core::Direction;

use crate::board::{Board, Rank, face};

/// Where one tile goes in a slide. Tiles that stay where they are have one too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Travel {
    pub from: usize,
    pub to: usize,
    /// The tile before any merge.
    pub rank: Rank,
}

/// A board after a slide and before the new tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slid {
    pub board: Board,
    pub points: u64,
    /// A bit for each cell that holds a tile made by this slide.
    pub merged: u64,
}

impl Board {
    /// None if nothing moves.
    pub fn slide(&self, direction: Direction) -> Option<Slid> {
        self.slide_reporting(direction, |_| {})
    }

    pub fn slide_reporting(&self, direction: Direction, mut report: impl FnMut(Travel)) -> Option<Slid> {
        let mut slid = Slid { board: Self::empty(self.size()), points: 0, merged: 0 };
        let (before, after) = (self.ranks(), slid.board.ranks_mut());
        for line in self.lines(direction) {
            let mut free = line.clone();
            let mut may_merge: Option<usize> = None;
            for from in line.filter(|&from| before[from] != 0) {
                let rank = before[from];
                let to = match may_merge.take() {
                    Some(to) if after[to] == rank => {
                        after[to] += 1;
                        slid.points += face(rank + 1);
                        slid.merged |= 1 << to;
                        to
                    }
                    _ => {
                        let to = free.next()?;
                        after[to] = rank;
                        may_merge = Some(to);
                        to
                    }
                };
                report(Travel { from, to, rank });
            }
        }
        (slid.board != *self).then_some(slid)
    }

    /// Each move that changes the board, and what it makes.
    pub fn slides(&self) -> impl Iterator<Item = (Direction, Slid)> {
        Direction::ALL.into_iter().filter_map(|direction| Some((direction, self.slide(direction)?)))
    }

    pub fn is_stuck(&self) -> bool {
        self.slides().next().is_none()
    }

    /// A bit for each cell that holds a tile.
    pub(crate) fn occupied(&self) -> u64 {
        self.ranks().iter().rev().fold(0, |bits, &rank| bits << 1 | u64::from(rank != 0))
    }

    /// The board that slid into this one, given the cells that it occupied and those where tiles merged.
    pub(crate) fn unslide(&self, direction: Direction, occupied: u64, merged: u64) -> Self {
        let mut before = Self::empty(self.size());
        for line in self.lines(direction) {
            let tiles = line.clone().flat_map(|cell| {
                let halved = (merged >> cell & 1) as u8;
                std::iter::repeat_n(self.ranks()[cell] - halved, 1 + usize::from(halved))
            });
            for (cell, rank) in line.filter(|cell| occupied >> cell & 1 == 1).zip(tiles) {
                before.ranks_mut()[cell] = rank;
            }
        }
        before
    }

    /// The cells of each row or column, from the wall that the tiles slide towards.
    pub(crate) fn lines(&self, direction: Direction) -> impl Iterator<Item = impl Iterator<Item = usize> + Clone> {
        let size = self.size() as isize;
        let (first, next_line, inwards) = match direction {
            Direction::Up => (0, 1, size),
            Direction::Down => (size * (size - 1), 1, -size),
            Direction::Left => (0, size, 1),
            Direction::Right => (size - 1, size, -1),
        };
        (0..size).map(move |line| (0..size).map(move |step| (first + line * next_line + step * inwards) as usize))
    }
}
