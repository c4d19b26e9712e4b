//! Where the discs are, and the rules for moving them.

use std::ops::{Range, RangeInclusive};

use parlour_core::{Result, refuse};

use crate::{Peg, PegSet};

pub const MOST_DISCS: u8 = 64;
pub const MOST_PEGS: u8 = 8;
pub(crate) const DISC_COUNTS: RangeInclusive<usize> = 1..=MOST_DISCS as usize;
pub(crate) const PEG_COUNTS: RangeInclusive<usize> = 3..=MOST_PEGS as usize;

pub type Disc = u8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Variant {
    Classic,
    Cyclic,
    Adjacent,
}

impl Variant {
    /// Share codes hold a variant's place in this list.
    pub const ALL: [Self; 3] = [Self::Classic, Self::Cyclic, Self::Adjacent];
    pub const NAMES: &'static [&'static str] = &["classic", "cyclic", "adjacent"];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    /// Whether a disc may go straight from one peg to another.
    pub fn links(self, from: Peg, to: Peg) -> bool {
        match self {
            Self::Classic => from != to,
            Self::Cyclic => to == (from + 1) % 3,
            Self::Adjacent => from.abs_diff(to) == 1,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    pub from: Peg,
    pub to: Peg,
}

impl Move {
    pub fn reversed(self) -> Self {
        Self { from: self.to, to: self.from }
    }

    pub fn touches(self, peg: Peg) -> bool {
        self.from == peg || self.to == peg
    }
}

/// A move, with the disc that makes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shift {
    pub disc: Disc,
    pub play: Move,
}

impl Shift {
    pub fn new(disc: Disc, from: Peg, to: Peg) -> Self {
        Self { disc, play: Move { from, to } }
    }

    pub fn reversed(self) -> Self {
        Self { play: self.play.reversed(), ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// A bit for each disc on each peg.
    stacks: [u64; MOST_PEGS as usize],
    pegs: u8,
    discs: u8,
    variant: Variant,
}

impl Position {
    /// A position from each disc's peg, smallest disc first.
    pub fn new(pegs: usize, variant: Variant, places: &[Peg]) -> Result<Self> {
        if !PEG_COUNTS.contains(&pegs) {
            refuse!("there must be 3 to {MOST_PEGS} pegs, not {pegs}");
        }
        if variant != Variant::Classic && pegs != 3 {
            refuse!("the {} variant has 3 pegs, not {pegs}: only classic allows more", variant.name());
        }
        if !DISC_COUNTS.contains(&places.len()) {
            refuse!("there must be 1 to {MOST_DISCS} discs, not {}", places.len());
        }
        let mut stacks = [0; MOST_PEGS as usize];
        for (disc, &peg) in places.iter().enumerate() {
            if usize::from(peg) >= pegs {
                refuse!("disc {} is on peg {}, but the pegs are 1 to {pegs}", disc + 1, usize::from(peg) + 1);
            }
            stacks[usize::from(peg)] |= 1 << disc;
        }
        Ok(Self { stacks, pegs: pegs as u8, discs: places.len() as u8, variant })
    }

    pub fn pegs(&self) -> u8 {
        self.pegs
    }

    pub fn all_pegs(&self) -> PegSet {
        PegSet::first(self.pegs)
    }

    pub fn last_peg(&self) -> Peg {
        self.pegs - 1
    }

    pub fn discs(&self) -> u8 {
        self.discs
    }

    pub fn variant(&self) -> Variant {
        self.variant
    }

    pub fn peg_of(&self, disc: Disc) -> Peg {
        self.stacks.iter().take_while(|&&stack| stack >> disc & 1 == 0).count() as Peg
    }

    pub fn holds(&self, peg: Peg, disc: Disc) -> bool {
        self.stacks[usize::from(peg)] >> disc & 1 == 1
    }

    /// The discs on a peg, from the bottom up.
    pub fn stack(&self, peg: Peg) -> impl Iterator<Item = Disc> + use<> {
        let position = *self;
        (0..self.discs).rev().filter(move |&disc| position.holds(peg, disc))
    }

    pub fn top(&self, peg: Peg) -> Option<Disc> {
        let stack = *self.stacks.get(usize::from(peg))?;
        (stack != 0).then_some(stack.trailing_zeros() as Disc)
    }

    /// The pegs that hold any of these discs.
    pub fn pegs_of(&self, discs: Range<Disc>) -> PegSet {
        let wanted = disc_bits(discs);
        (0..self.pegs).filter(|&peg| self.stacks[usize::from(peg)] & wanted != 0).collect()
    }

    /// The peg that holds all of these discs, if one does.
    pub fn tower(&self, discs: Range<Disc>) -> Option<Peg> {
        let wanted = disc_bits(discs);
        (0..self.pegs).find(|&peg| self.stacks[usize::from(peg)] & wanted == wanted)
    }

    /// This position with these discs put on one peg.
    pub fn with(mut self, discs: Range<Disc>, peg: Peg) -> Self {
        let moved = disc_bits(discs);
        self.stacks = self.stacks.map(|stack| stack & !moved);
        self.stacks[usize::from(peg)] |= moved;
        self
    }

    /// The whole tower on one peg.
    pub fn gathered(self, peg: Peg) -> Self {
        self.with(0..self.discs, peg)
    }

    pub fn is_standard_start(&self) -> bool {
        self.tower(0..self.discs) == Some(0)
    }

    /// The pegs of these discs as three planes of bits, which tell nothing of the other discs.
    pub(crate) fn fingerprint(&self, discs: Range<Disc>) -> [u64; 3] {
        let [_, one, two, three, four, five, six, seven] = self.stacks;
        let wanted = disc_bits(discs);
        [one | three | five | seven, two | three | six | seven, four | five | six | seven].map(|plane| plane & wanted)
    }

    /// The largest disc that stands elsewhere in the other position.
    pub fn largest_difference(&self, other: &Self) -> Option<Disc> {
        let differing = self.stacks.iter().zip(other.stacks).fold(0, |all, (ours, theirs)| all | (ours ^ theirs));
        differing.checked_ilog2().map(|disc| disc as Disc)
    }

    /// The pegs on which the whole tower wins.
    pub fn winning_pegs(&self) -> PegSet {
        match self.variant {
            Variant::Classic => self.all_pegs().without(0),
            Variant::Cyclic | Variant::Adjacent => PegSet::from_iter([self.last_peg()]),
        }
    }

    /// The wins that can be the nearest, the last peg first. Once the largest disc is on a winning peg, no other is
    /// nearer: a solution that moves it on can be mirrored into a shorter one that does not.
    pub fn wins(&self) -> Vec<Self> {
        let (base, pegs) = (self.peg_of(self.discs - 1), self.winning_pegs());
        pegs.iter().rev().filter(|&peg| peg == base || !pegs.contains(base)).map(|peg| self.gathered(peg)).collect()
    }

    pub fn is_won(&self) -> bool {
        self.tower(0..self.discs).is_some_and(|peg| self.winning_pegs().contains(peg))
    }

    /// Every move that the rules allow, whether or not the game is won.
    pub fn shifts(&self) -> impl Iterator<Item = Shift> + use<> {
        let position = *self;
        let tops = (0..self.pegs).filter_map(move |from| Some((from, position.top(from)?)));
        tops.flat_map(move |(from, disc)| {
            (0..position.pegs)
                .filter(move |&to| position.variant.links(from, to) && position.top(to).is_none_or(|top| top > disc))
                .map(move |to| Shift::new(disc, from, to))
        })
    }

    /// The disc that can be lifted from a peg, or why there is none.
    pub fn lift(&self, peg: Peg) -> Result<Disc> {
        self.check_peg(peg)?;
        match self.top(peg) {
            Some(disc) => Ok(disc),
            None => refuse!("peg {} has no disc to move", peg + 1),
        }
    }

    /// The disc that a move takes, or the rule that it breaks.
    pub fn check(&self, play: Move) -> Result<Shift> {
        self.check_peg(play.to)?;
        let disc = self.lift(play.from)?;
        let (from, to) = (play.from + 1, play.to + 1);
        if from == to {
            refuse!("disc {} is already on peg {to}", disc + 1);
        }
        if !self.variant.links(play.from, play.to) {
            match self.variant {
                Variant::Cyclic => {
                    refuse!("in the cyclic game, a disc on peg {from} can only go to peg {}", from % 3 + 1)
                }
                _ => refuse!("in the adjacent game, a disc on peg {from} can only go to peg 2"),
            }
        }
        match self.top(play.to) {
            Some(top) if top < disc => refuse!("disc {} cannot go on disc {}, which is smaller", disc + 1, top + 1),
            _ => Ok(Shift { disc, play }),
        }
    }

    fn check_peg(&self, peg: Peg) -> Result<()> {
        if peg >= self.pegs {
            refuse!("there is no peg {}: the pegs are 1 to {}", usize::from(peg) + 1, self.pegs);
        }
        Ok(())
    }

    /// The position after a shift that is known to be legal, or after taking one back.
    pub fn after(mut self, shift: Shift) -> Self {
        self.stacks[usize::from(shift.play.from)] &= !(1 << shift.disc);
        self.stacks[usize::from(shift.play.to)] |= 1 << shift.disc;
        self
    }
}

fn disc_bits(discs: Range<Disc>) -> u64 {
    ((1u128 << discs.end) - (1u128 << discs.start)) as u64
}
