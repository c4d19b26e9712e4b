//! What the player sees, and the flood fill that uncovers it.

use std::fmt::{self, Write};

use parlour_core::{Cell, Flow, Observer, Result, Status, Step, refuse, text};

use crate::Layout;
use crate::shape::{Shape, Spot};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    Hidden,
    Flag,
    Mark,
    /// The number of mines around it.
    Open(u8),
    /// A mine that was opened.
    Hit,
    /// Off the board.
    Border,
}

impl Tile {
    pub fn is_covered(self) -> bool {
        matches!(self, Self::Hidden | Self::Flag | Self::Mark)
    }

    /// A flag blocks opening; a mark does not.
    pub fn can_open(self) -> bool {
        matches!(self, Self::Hidden | Self::Mark)
    }

    pub fn symbol(self) -> char {
        match self {
            Self::Hidden => '.',
            Self::Flag => 'F',
            Self::Mark => '?',
            Self::Open(number) => char::from(b'0' + number),
            Self::Hit => '*',
            Self::Border => ' ',
        }
    }
}

#[derive(Clone, Debug)]
pub struct Position {
    shape: Shape,
    mines: usize,
    tiles: Vec<Tile>,
    flags: usize,
    hits: Vec<Spot>,
    /// The open cells, oldest first. With the fingerprint, it lets an engine read only what is new.
    opened: Vec<Spot>,
    fingerprint: u64,
}

impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        (self.shape, self.mines) == (other.shape, other.mines) && self.tiles == other.tiles
    }
}

impl Position {
    /// A board with every cell hidden.
    pub fn hidden(shape: Shape, mines: usize) -> Result<Self> {
        if mines >= shape.area() {
            refuse!("a {shape} board holds from 0 to {}, not {mines}", text::counted(shape.area() - 1, "mine"));
        }
        let tiles = shape.grid(Tile::Hidden, Tile::Border);
        Ok(Self { shape, mines, tiles, flags: 0, hits: Vec::new(), opened: Vec::new(), fingerprint: 0 })
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    pub fn mines(&self) -> usize {
        self.mines
    }

    /// The mine counter: mines less flags, which may be negative.
    pub fn unflagged(&self) -> i64 {
        self.mines as i64 - self.flags as i64
    }

    pub fn open_count(&self) -> usize {
        self.opened.len()
    }

    /// The safe cells that are still to be opened.
    pub fn safe_left(&self) -> usize {
        (self.shape.area() - self.mines).saturating_sub(self.opened.len())
    }

    pub fn tile(&self, cell: Cell) -> Tile {
        if self.shape.contains(cell) { self.at(self.shape.spot(cell)) } else { Tile::Border }
    }

    /// The `count` cells that were opened last, oldest first.
    pub fn last_opened(&self, count: usize) -> impl Iterator<Item = Cell> {
        self.opened[self.opened.len().saturating_sub(count)..].iter().map(|&spot| self.shape.cell(spot))
    }

    pub fn status(&self) -> Status {
        match () {
            () if !self.hits.is_empty() => Status::Lost,
            () if self.safe_left() == 0 => Status::Won,
            () => Status::Playing,
        }
    }

    #[inline]
    pub(crate) fn at(&self, spot: Spot) -> Tile {
        self.tiles[spot]
    }

    pub(crate) fn opened(&self) -> &[Spot] {
        &self.opened
    }

    pub(crate) fn hits(&self) -> &[Spot] {
        &self.hits
    }

    /// The exclusive or of [`stamp`] over the open cells.
    pub(crate) fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    /// Changes a covered cell.
    #[inline]
    pub(crate) fn put(&mut self, spot: Spot, tile: Tile) {
        let before = std::mem::replace(&mut self.tiles[spot], tile);
        self.flags -= usize::from(before == Tile::Flag);
        match tile {
            Tile::Flag => self.flags += 1,
            Tile::Hit => self.hits.push(spot),
            Tile::Open(number) => {
                self.opened.push(spot);
                self.fingerprint ^= stamp(spot, number);
            }
            _ => {}
        }
    }

    /// Covers the `count` cells that were opened last, and every mine that was hit.
    pub(crate) fn cover_again(&mut self, count: usize) {
        for spot in self.opened.drain(self.opened.len() - count..).chain(self.hits.drain(..)) {
            if let Tile::Open(number) = std::mem::replace(&mut self.tiles[spot], Tile::Hidden) {
                self.fingerprint ^= stamp(spot, number);
            }
        }
    }

    /// Opens a cell, and floods from a zero. It is the textbook recursion with its call stack on the heap, so no board
    /// can overflow it. The spots of the marks that it removes join `marks`.
    pub(crate) fn flood<O: Observer<Cell>>(
        &mut self,
        start: Spot,
        layout: &Layout,
        marks: &mut Vec<Spot>,
        observer: &mut O,
    ) -> Flow {
        let shape = self.shape;
        let mut report = |step: fn(Cell) -> Step<Cell>, spot| match O::WATCHING {
            true => observer.see(step(shape.cell(spot))),
            false => Ok(()),
        };
        // Each call that waits: its cell, and the direction that it tries next.
        let mut calls: Vec<(Spot, usize)> = Vec::new();
        let mut spot = start;
        loop {
            report(Step::Call, spot)?;
            if self.tiles[spot] == Tile::Mark {
                marks.push(spot);
            }
            let tile = if layout.is_mine(spot) { Tile::Hit } else { Tile::Open(layout.number(spot)) };
            self.put(spot, tile);
            report(Step::Visit, spot)?;
            if tile == Tile::Open(0) {
                calls.push((spot, 0));
            } else {
                report(Step::Return, spot)?;
            }
            spot = loop {
                let Some((caller, tried)) = calls.last_mut() else { return Ok(()) };
                let around = shape.around(*caller);
                if let Some(direction) = (*tried..8).find(|&direction| self.tiles[around[direction]].can_open()) {
                    *tried = direction + 1;
                    break around[direction];
                }
                report(Step::Return, *caller)?;
                calls.pop();
            };
        }
    }
}

/// A well-mixed number for one open cell.
#[inline]
pub(crate) fn stamp(spot: Spot, number: u8) -> u64 {
    let mixed = (spot as u64 * 16 + u64::from(number) + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let mixed = (mixed ^ (mixed >> 32)).wrapping_mul(0xd6e8_feb8_6659_fd93);
    mixed ^ (mixed >> 32)
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.shape, self.mines)?;
        for cell in self.shape.cells() {
            if cell.col == 0 {
                f.write_char(if cell.row == 0 { ':' } else { '/' })?;
            }
            f.write_char(self.tile(cell).symbol())?;
        }
        Ok(())
    }
}
