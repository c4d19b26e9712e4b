//! Numbers of layouts. A float holds them while at most 1,000 cells are unknown; past that they need a wider exponent.

use std::ops::{Add, Mul};

pub(crate) trait Weight: Copy + Add<Output = Self> + Mul<Output = Self> + Send + 'static {
    const ZERO: Self;
    const ONE: Self;

    /// A modest positive number.
    fn of(number: f64) -> Self;

    fn from_wide(wide: Wide) -> Self;

    fn is_zero(self) -> bool;

    /// This as a share of `whole`, which is not zero.
    fn over(self, whole: Self) -> f64;

    fn log2(self) -> f64;
}

impl Weight for f64 {
    const ZERO: Self = 0.0;
    const ONE: Self = 1.0;

    #[inline]
    fn of(number: f64) -> Self {
        number
    }

    fn from_wide(wide: Wide) -> Self {
        wide.over(Wide::ONE)
    }

    #[inline]
    fn is_zero(self) -> bool {
        self == 0.0
    }

    #[inline]
    fn over(self, whole: Self) -> f64 {
        self / whole
    }

    fn log2(self) -> f64 {
        libm::log2(self)
    }
}

/// `digits * BASE^scale`, with `digits` in `1..BASE` unless it is zero. It never overflows or rounds to zero.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Wide {
    digits: f64,
    scale: i32,
}

impl Wide {
    const BASE_BITS: i32 = 256;
    const BASE: f64 = f64::from_bits((1023 + Self::BASE_BITS as u64) << 52);

    #[inline]
    fn new(digits: f64, scale: i32) -> Self {
        match digits {
            0.0 => Self::ZERO,
            ..1.0 => Self { digits: digits * Self::BASE, scale: scale - 1 },
            Self::BASE.. => Self { digits: digits / Self::BASE, scale: scale + 1 },
            _ => Self { digits, scale },
        }
    }

    pub fn divided_by(self, divisor: Self) -> Self {
        Self::new(self.digits / divisor.digits, self.scale - divisor.scale)
    }
}

impl Add for Wide {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        let (large, small) = if self.scale >= other.scale { (self, other) } else { (other, self) };
        match large.scale - small.scale {
            0 => Self::new(large.digits + small.digits, large.scale),
            1 => Self::new(large.digits + small.digits / Self::BASE, large.scale),
            _ => large,
        }
    }
}

impl Mul for Wide {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        Self::new(self.digits * other.digits, self.scale + other.scale)
    }
}

impl Weight for Wide {
    const ZERO: Self = Self { digits: 0.0, scale: -(1 << 20) };
    const ONE: Self = Self { digits: 1.0, scale: 0 };

    #[inline]
    fn of(number: f64) -> Self {
        Self::new(number, 0)
    }

    fn from_wide(wide: Wide) -> Self {
        wide
    }

    #[inline]
    fn is_zero(self) -> bool {
        self.digits == 0.0
    }

    fn over(self, whole: Self) -> f64 {
        libm::scalbn(self.digits / whole.digits, (self.scale - whole.scale) * Self::BASE_BITS)
    }

    fn log2(self) -> f64 {
        libm::log2(self.digits) + f64::from(self.scale * Self::BASE_BITS)
    }
}
