//! What is known of each cell, kept up to date as cells open, and the rules that need one or two numbers.

use crate::shape::{Shape, Spot, set_bits};
use crate::{Position, Tile};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Known {
    Unknown,
    Mine,
    /// Proved safe, with its number still unseen.
    Safe,
    Open,
    Border,
}

/// A number, less what is known around it: `need` mines lie among the neighbours in `unknown`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Clue {
    pub spot: Spot,
    /// A bit for each direction.
    pub unknown: u8,
    pub need: i8,
}

/// The number at this spot cannot be met.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Conflict(pub Spot);

/// What two numbers prove together: the cells that only `more` touches are mines, and those of `fewer` are safe.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Difference {
    pub more: Clue,
    pub fewer: Clue,
}

#[derive(Clone, Copy)]
struct Fact {
    known: Known,
    unknown: u8,
    /// The number, once it is seen, less the known mines around it.
    need: i8,
    /// Whether it waits in `singles` and in `pairs`.
    waiting: [bool; 2],
}

#[derive(Clone)]
pub(crate) struct Knowledge {
    shape: Shape,
    facts: Vec<Fact>,
    /// Numbers that have changed since each rule last looked at them.
    singles: Vec<Spot>,
    pairs: Vec<Spot>,
    /// Every number that has unknown neighbours, and some that no longer do.
    numbers: Vec<Spot>,
    /// Cells that were proved safe, of which some may be open by now.
    safe: Vec<Spot>,
    unknown: usize,
    /// Negative if the numbers prove more mines than there are.
    mines_left: isize,
}

/// Each set of directions as bits of a grid that is eight wide.
const WINDOWS: [u64; 256] = {
    let mut windows = [0; 256];
    let mut bits = 0;
    while bits < 256 {
        windows[bits as usize] = (bits & 7) | (bits & 8) << 5 | (bits & 16) << 6 | (bits >> 5) << 16;
        bits += 1;
    }
    windows
};

/// The directions of a window whose top left is the lowest bit.
fn directions(window: u64) -> u8 {
    ((window & 7) | (window >> 5 & 8) | (window >> 6 & 16) | (window >> 16 & 7) << 5) as u8
}

impl Knowledge {
    pub fn new(shape: Shape, mines: usize) -> Self {
        let border = Fact { known: Known::Border, unknown: 0, need: 0, waiting: [false; 2] };
        let mut facts = shape.grid(Fact { known: Known::Unknown, unknown: u8::MAX, ..border }, border);
        for cell in shape.rim() {
            let on_board = shape.around(shape.spot(cell)).map(|neighbour| facts[neighbour].known == Known::Unknown);
            facts[shape.spot(cell)].unknown = (0..8).map(|direction| u8::from(on_board[direction]) << direction).sum();
        }
        let [singles, pairs, numbers, safe] = [(); 4].map(|()| Vec::with_capacity(64));
        Self { shape, facts, singles, pairs, numbers, safe, unknown: shape.area(), mines_left: mines as isize }
    }

    /// What a position shows, with nothing deduced. Flags are opinions, and count as hidden.
    pub fn of(position: &Position) -> Self {
        let mut knowledge = Self::new(position.shape(), position.mines());
        for spot in position.shape().spots() {
            match position.at(spot) {
                Tile::Open(number) => knowledge.reveal(spot, number),
                Tile::Hit => knowledge.settle(spot, true),
                _ => {}
            }
        }
        knowledge
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    #[inline]
    pub fn known(&self, spot: Spot) -> Known {
        self.facts[spot].known
    }

    /// The directions in which a cell's neighbours are unknown.
    #[inline]
    pub fn unknown_around(&self, spot: Spot) -> u8 {
        self.facts[spot].unknown
    }

    /// Whether a neighbour in these directions is safe and not yet open.
    pub fn touches_safe(&self, spot: Spot, directions: u8) -> bool {
        self.shape.among(spot, directions).any(|neighbour| self.known(neighbour) == Known::Safe)
    }

    /// The cells that are proved safe and not yet open.
    pub fn safe_spots(&self) -> impl Iterator<Item = Spot> {
        self.safe.iter().copied().filter(|&spot| self.known(spot) == Known::Safe)
    }

    pub fn unknown_count(&self) -> usize {
        self.unknown
    }

    pub fn mines_left(&self) -> isize {
        self.mines_left
    }

    pub fn spots(&self, known: Known) -> impl Iterator<Item = Spot> {
        self.shape.spots().filter(move |&spot| self.known(spot) == known)
    }

    #[inline]
    pub fn clue(&self, spot: Spot) -> Clue {
        Clue { spot, unknown: self.facts[spot].unknown, need: self.facts[spot].need }
    }

    /// The numbers that have unknown neighbours, in reading order. The rule for one number must have seen them.
    pub fn clues(&mut self) -> impl Iterator<Item = Clue> {
        self.numbers.retain(|&spot| self.facts[spot].unknown != 0);
        self.numbers.sort_unstable();
        self.numbers.iter().map(|&spot| self.clue(spot))
    }

    /// A cell that is proved safe and not yet open.
    #[inline]
    pub fn next_safe(&mut self) -> Option<Spot> {
        while self.facts[*self.safe.last()?].known != Known::Safe {
            self.safe.pop();
        }
        self.safe.last().copied()
    }

    /// Records that an unknown cell is a mine, or is safe.
    #[inline]
    pub fn settle(&mut self, spot: Spot, is_mine: bool) {
        self.facts[spot].known = if is_mine { Known::Mine } else { Known::Safe };
        self.unknown -= 1;
        self.mines_left -= isize::from(is_mine);
        if !is_mine {
            self.safe.push(spot);
        }
        let mut changed = 0;
        for (direction, neighbour) in self.shape.around(spot).into_iter().enumerate() {
            let fact = &mut self.facts[neighbour];
            fact.unknown &= !(0x80 >> direction);
            fact.need -= i8::from(is_mine);
            let starts_waiting = (fact.known == Known::Open) & !fact.waiting[0];
            fact.waiting[0] |= starts_waiting;
            changed |= u8::from(starts_waiting) << direction;
        }
        for neighbour in self.shape.among(spot, changed) {
            self.singles.push(neighbour);
        }
    }

    /// Records the number of a cell that is unknown or safe.
    #[inline]
    pub fn reveal(&mut self, spot: Spot, number: u8) {
        if self.known(spot) == Known::Unknown {
            self.settle(spot, false);
            self.safe.pop();
        }
        self.facts[spot].known = Known::Open;
        self.facts[spot].need += number as i8;
        if self.facts[spot].unknown != 0 {
            self.numbers.push(spot);
        } else if self.facts[spot].need == 0 {
            return;
        }
        self.look_again(spot);
    }

    /// Follows a mine being put on an unknown cell (`change` is 1) or taken off it (-1).
    pub fn shift_numbers(&mut self, spot: Spot, change: i8) {
        for neighbour in self.shape.around(spot) {
            if self.known(neighbour) == Known::Open {
                self.facts[neighbour].need += change;
                self.look_again(neighbour);
            }
        }
    }

    #[inline]
    fn look_again(&mut self, spot: Spot) {
        if !std::mem::replace(&mut self.facts[spot].waiting[0], true) {
            self.singles.push(spot);
        }
    }

    /// The next number that settles its neighbours by itself: none of them is a mine, or all are.
    #[inline]
    pub fn next_single(&mut self) -> Result<Option<Clue>, Conflict> {
        while let Some(spot) = self.singles.pop() {
            self.facts[spot].waiting[0] = false;
            let clue = self.clue(spot);
            if clue.unknown == 0 && clue.need == 0 {
                continue;
            }
            let room = clue.unknown.count_ones() as i8;
            if clue.need < 0 || clue.need > room {
                return Err(Conflict(spot));
            }
            if clue.need == 0 || clue.need == room {
                return Ok(Some(clue));
            }
            if !std::mem::replace(&mut self.facts[spot].waiting[1], true) {
                self.pairs.push(spot);
            }
        }
        Ok(None)
    }

    #[inline]
    pub fn settle_all(&mut self, clue: Clue, are_mines: bool) {
        for spot in self.shape.among(clue.spot, clue.unknown) {
            self.settle(spot, are_mines);
        }
    }

    /// Applies the rule for one number until it finds no more.
    pub fn apply_singles(&mut self) -> Result<(), Conflict> {
        while let Some(clue) = self.next_single()? {
            self.settle_all(clue, clue.need > 0);
        }
        Ok(())
    }

    /// Applies the rule for two numbers once, and says whether it found anything.
    pub fn apply_pair(&mut self) -> bool {
        while let Some(&spot) = self.pairs.last() {
            let found = self.differences(spot).next();
            if let Some(Difference { more, fewer }) = found {
                self.settle_all(more, true);
                self.settle_all(fewer, false);
                return true;
            }
            self.facts[spot].waiting[1] = false;
            self.pairs.pop();
        }
        false
    }

    /// What the number at this spot proves together with each number that shares cells with it.
    pub fn differences(&self, spot: Spot) -> impl Iterator<Item = Difference> + use<'_> {
        let is_forced = |more: Clue, fewer: Clue| more.need - fewer.need == more.unknown.count_ones() as i8;
        self.overlaps(spot).filter_map(move |(own, other)| match () {
            () if own.unknown | other.unknown == 0 => None,
            () if is_forced(own, other) => Some(Difference { more: own, fewer: other }),
            () if is_forced(other, own) => Some(Difference { more: other, fewer: own }),
            () => None,
        })
    }

    /// This spot and each number that shares unknown neighbours with it, both without the cells that they share.
    #[inline]
    pub fn overlaps(&self, spot: Spot) -> impl Iterator<Item = (Clue, Clue)> + use<'_> {
        const CENTRE: usize = 18;
        let own = self.clue(spot);
        let own_cells = WINDOWS[usize::from(own.unknown)] << CENTRE;
        // A window's top left corner stands for the number at its centre.
        let across = own_cells >> 2 | own_cells >> 1 | own_cells;
        let reach = across >> 16 | across >> 8 | across;
        set_bits(reach & !(1 << CENTRE)).filter_map(move |corner| {
            let other = self.shape.offset(spot, ((corner / 8) as isize - 2, (corner % 8) as isize - 2));
            if self.known(other) != Known::Open {
                return None;
            }
            let other = self.clue(other);
            let other_cells = WINDOWS[usize::from(other.unknown)] << corner;
            let own = Clue { unknown: directions((own_cells & !other_cells) >> CENTRE), ..own };
            Some((own, Clue { unknown: directions((other_cells & !own_cells) >> corner), ..other }))
        })
    }
}
