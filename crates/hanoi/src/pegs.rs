//! Pegs, and sets of them.

pub type Peg = u8;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct PegSet(u8);

impl PegSet {
    /// The first `count` pegs.
    pub fn first(count: u8) -> Self {
        Self(((1u16 << count) - 1) as u8)
    }

    pub fn contains(self, peg: Peg) -> bool {
        self.0 >> peg & 1 == 1
    }

    pub fn without(self, peg: Peg) -> Self {
        Self(self.0 & !(1 << peg))
    }

    pub fn count(self) -> u8 {
        self.0.count_ones() as u8
    }

    pub fn iter(self) -> impl DoubleEndedIterator<Item = Peg> + Clone {
        (0..u8::BITS as u8).filter(move |&peg| self.contains(peg))
    }

    /// The lowest peg other than these two. The set must hold one.
    pub fn spare(self, one: Peg, other: Peg) -> Peg {
        self.without(one).without(other).0.trailing_zeros() as Peg
    }
}

impl FromIterator<Peg> for PegSet {
    fn from_iter<I: IntoIterator<Item = Peg>>(pegs: I) -> Self {
        Self(pegs.into_iter().fold(0, |set, peg| set | 1 << peg))
    }
}
