//! Arrays of one bit, or a few, for each square.

/// Eight bytes of 0 or 1 as the bits of one, from the lowest. The product carries each to its place in the top byte.
#[inline(always)]
pub(crate) fn gather(eight: [u8; 8]) -> u8 {
    (u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}

/// One bit for each square.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Bits(Vec<u64>);

impl Bits {
    pub fn new(len: usize) -> Self {
        Self(vec![0; len.div_ceil(64)])
    }

    pub fn len(&self) -> usize {
        self.0.len() * 64
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> bool {
        self.0[index / 64] >> (index % 64) & 1 == 1
    }

    #[inline(always)]
    pub fn set(&mut self, index: usize) {
        self.0[index / 64] |= 1 << (index % 64);
    }

    /// Sets the bit without a branch, for conditions that the processor cannot predict.
    #[inline(always)]
    pub fn set_if(&mut self, index: usize, condition: bool) {
        self.0[index / 64] |= u64::from(condition) << (index % 64);
    }

    #[inline(always)]
    pub fn clear(&mut self, index: usize) {
        self.0[index / 64] &= !(1 << (index % 64));
    }

    /// Clears the bit, and says whether it was set.
    #[inline(always)]
    pub fn take(&mut self, index: usize) -> bool {
        let was_set = self.get(index);
        self.clear(index);
        was_set
    }

    /// Bit `i` of the result is the bit at `offsets[i]` from `index`.
    #[inline(always)]
    pub fn around(&self, index: usize, offsets: [isize; 4]) -> usize {
        let bit = |way: usize| usize::from(self.get(index.wrapping_add_signed(offsets[way]))) << way;
        bit(0) | bit(1) | bit(2) | bit(3)
    }

    pub fn words(&self) -> &[u64] {
        &self.0
    }

    pub fn words_mut(&mut self) -> &mut [u64] {
        &mut self.0
    }
}

/// A number of `WIDTH` bits for each square, at first 0. `WIDTH` divides 8.
pub(crate) struct Labels<const WIDTH: usize>(Vec<u8>);

impl<const WIDTH: usize> Labels<WIDTH> {
    const IN_A_BYTE: usize = 8 / WIDTH;

    pub fn new(len: usize) -> Self {
        Self(vec![0; len.div_ceil(Self::IN_A_BYTE)])
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> u8 {
        self.0[index / Self::IN_A_BYTE] >> (index % Self::IN_A_BYTE * WIDTH) & ((1 << WIDTH) - 1)
    }

    /// The sum must fit in `WIDTH` bits.
    #[inline(always)]
    pub fn add(&mut self, index: usize, amount: u8) {
        self.0[index / Self::IN_A_BYTE] += amount << (index % Self::IN_A_BYTE * WIDTH);
    }
}
