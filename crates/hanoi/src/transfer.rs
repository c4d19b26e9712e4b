//! The recursion that moves a tower: the textbook's on three pegs, and Frame and Stewart's on more.

use std::fmt::{self, Display};
use std::ops::Range;
use std::sync::LazyLock;

use crate::notation::name_discs;
use crate::{Disc, MOST_DISCS, MOST_PEGS, Peg, PegSet, Position, Shift, Variant};

const HEIGHTS: usize = MOST_DISCS as usize + 1;

/// One call of the recursion: take a tower of consecutive discs to another peg.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Transfer {
    pub smallest: Disc,
    pub height: u8,
    pub from: Peg,
    pub to: Peg,
    /// The pegs that it may use: those that hold no smaller disc.
    pub pegs: PegSet,
    pub variant: Variant,
}

/// Which branch of the recursion a transfer takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Recipe {
    /// The smaller discs wait on the spare peg while the largest moves.
    Straight,
    /// The largest disc must stop on the spare peg.
    Roundabout,
    /// Some smaller discs wait on a spare peg while all the others move without it.
    Split,
}

/// A part of a solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leg {
    Shift(Shift),
    Transfer(Transfer),
}

impl Leg {
    pub fn length(&self) -> u128 {
        match self {
            Self::Shift(_) => 1,
            Self::Transfer(transfer) => transfer.length(),
        }
    }

    pub(crate) fn reversed(self) -> Self {
        match self {
            Self::Shift(shift) => Self::Shift(shift.reversed()),
            Self::Transfer(transfer) => Self::Transfer(transfer.reversed()),
        }
    }

    /// Where this leg leaves a position.
    pub fn applied_to(&self, position: Position) -> Position {
        match self {
            Self::Shift(shift) => position.after(*shift),
            Self::Transfer(transfer) => position.with(transfer.discs(), transfer.to),
        }
    }
}

impl Transfer {
    /// Takes the smallest discs of a game from one peg to another.
    pub fn new(rules: &Position, height: u8, from: Peg, to: Peg) -> Self {
        Self { smallest: 0, height, from, to, pegs: rules.all_pegs(), variant: rules.variant() }
    }

    pub fn discs(&self) -> Range<Disc> {
        self.smallest..self.smallest + self.height
    }

    /// The peg where smaller discs wait.
    pub fn spare(&self) -> Peg {
        self.pegs.spare(self.from, self.to)
    }

    pub fn length(&self) -> u128 {
        match self.variant {
            Variant::Classic => frame_stewart(self.height, self.pegs.count()),
            variant => RESTRICTED[variant as usize - 1][usize::from(self.height)][self.route()],
        }
    }

    fn route(&self) -> usize {
        usize::from(self.from * 3 + self.to)
    }

    /// Whether no shorter way exists. Bousch proved it for four pegs. With more, it is known while no disc moves more
    /// than four times: all but one disc a spare peg must move twice before the largest does, and twice after.
    pub fn is_proved_shortest(&self) -> bool {
        let pegs = self.pegs.count();
        pegs <= 4 || self.height <= pegs * (pegs - 1) / 2
    }

    /// The transfer that undoes this one, where the variant allows it.
    pub(crate) fn reversed(self) -> Self {
        Self { from: self.to, to: self.from, ..self }
    }

    pub fn recipe(&self) -> Recipe {
        if !self.variant.links(self.from, self.to) {
            Recipe::Roundabout
        } else if self.pegs.count() <= 3 || self.height == 1 {
            Recipe::Straight
        } else {
            Recipe::Split
        }
    }

    /// The body of the recursion: the smaller calls and the moves of this one, in order.
    pub fn parts(&self) -> impl Iterator<Item = Leg> + use<> {
        let Self { from, to, height, smallest, .. } = *self;
        let spare = self.spare();
        let top = |height, from, to| (height > 0).then_some(Leg::Transfer(Self { height, from, to, ..*self }));
        let largest = |from, to| Some(Leg::Shift(Shift::new(smallest + height - 1, from, to)));
        let rest = height - 1;
        let parts = match self.recipe() {
            Recipe::Straight => [top(rest, from, spare), largest(from, to), top(rest, spare, to), None, None],
            Recipe::Roundabout => [
                top(rest, from, to),
                largest(from, spare),
                top(rest, to, from),
                largest(spare, to),
                top(rest, from, to),
            ],
            Recipe::Split => {
                let parked = SPLITS[usize::from(self.pegs.count())][usize::from(height)].parked;
                let pegs = self.pegs.without(spare);
                let bottom = Self { smallest: smallest + parked, height: height - parked, pegs, ..*self };
                [top(parked, from, spare), Some(Leg::Transfer(bottom)), top(parked, spare, to), None, None]
            }
        };
        parts.into_iter().flatten()
    }
}

impl Display for Transfer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} from peg {} to peg {}", name_discs(self.discs()), self.from + 1, self.to + 1)
    }
}

impl Display for Leg {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Shift(shift) => shift.fmt(f),
            Self::Transfer(transfer) => transfer.fmt(f),
        }
    }
}

/// The moves that the classic recursion takes for a tower of this height.
pub(crate) fn frame_stewart(height: u8, pegs: u8) -> u128 {
    SPLITS[usize::from(pegs)][usize::from(height)].length.into()
}

/// A proved least number of moves that bring `smaller` discs onto the disc that has just landed beneath them: half of
/// a transfer, or else two moves for all but one disc a spare peg.
pub(crate) fn fewest_after_landing(smaller: u8, pegs: u8) -> usize {
    match pegs {
        4 => (frame_stewart(smaller + 1, pegs) / 2) as usize,
        _ => (2 * smaller - smaller.min(pegs - 2)).into(),
    }
}

/// How many discs wait on a spare peg while the others move without it, and the moves that all of it takes.
#[derive(Clone, Copy, Default)]
struct Split {
    parked: u8,
    length: u64,
}

/// By the number of pegs, then by height.
static SPLITS: LazyLock<Vec<[Split; HEIGHTS]>> = LazyLock::new(|| {
    let mut splits = vec![[Split::default(); HEIGHTS]; usize::from(MOST_PEGS) + 1];
    splits[2][1].length = 1;
    for pegs in 3..splits.len() {
        for height in 1..HEIGHTS {
            let split = |parked: usize| {
                let (top, bottom) = (splits[pegs][parked].length, splits[pegs - 1][height - parked].length);
                Split { parked: parked as u8, length: top.saturating_mul(2).saturating_add(bottom) }
            };
            let fewest_parked = if pegs == 3 { height - 1 } else { 1 };
            let all_but_one = split(height - 1);
            let best = (fewest_parked..height).rev().map(split).min_by_key(|split| split.length);
            splits[pegs][height] = best.unwrap_or(all_but_one);
        }
    }
    splits
});

/// The lengths of cyclic and of adjacent transfers, by height and then by route.
static RESTRICTED: LazyLock<[[[u128; 9]; HEIGHTS]; 2]> = LazyLock::new(|| {
    [Variant::Cyclic, Variant::Adjacent].map(|variant| {
        let mut lengths = [[0; 9]; HEIGHTS];
        for height in 1..=MOST_DISCS {
            for (from, to) in [(0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1)] {
                let transfer = Transfer { smallest: 0, height, from, to, pegs: PegSet::first(3), variant };
                let length = |leg| match leg {
                    Leg::Shift(_) => 1,
                    Leg::Transfer(part) => lengths[usize::from(part.height)][part.route()],
                };
                lengths[usize::from(height)][transfer.route()] = transfer.parts().map(length).sum();
            }
        }
        lengths
    })
});
