//! Single precision, carried in a host `f64`.
//!
//! In memory a single is three mantissa bytes, lowest first, and an exponent byte `e`. The
//! mantissa's top bit is always 1, so the sign takes its place. The value is 0.1mmm… × 2^(e-128),
//! or zero whenever `e` is 0.
//!
//! Results round to nearest with ties away from zero, which rules out `f32`. An `f64` has room
//! for the whole of a sum or product, and rounding it takes an add and a mask.
//!
//! Known inaccuracy: Overflow is judged on the result. Microsoft's multiply and divide judge it
//! on the exponents alone, and so refuse some results within a factor of four of the limit.

use serde::{Deserialize, Serialize};

use crate::basic::{Error, Result};

/// How many more mantissa bits an `f64` has than a single.
const SPARE_BITS: u32 = 29;
/// An `f64`'s exponent field, less the exponent byte of the same value.
const EXPONENT_OFFSET: i32 = 1022 - 128;
const FRACTION_MASK: u32 = 0x7F_FFFF;

/// Always holds a value that the format can hold exactly, and never negative zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Serialize, Deserialize)]
#[serde(from = "[u8; 4]", into = "[u8; 4]")]
#[repr(transparent)]
pub struct Single(f64);

impl Single {
    pub const ZERO: Self = Self(0.0);
    pub const ONE: Self = Self(1.0);

    #[inline]
    pub const fn from_bytes(bytes: [u8; 4]) -> Self {
        if bytes[3] == 0 {
            return Self::ZERO;
        }
        let word = u32::from_le_bytes(bytes);
        let sign = (bytes[2] >> 7) as u64;
        let exponent = bytes[3] as u64 + EXPONENT_OFFSET as u64;
        let fraction = (word & FRACTION_MASK) as u64;
        Self(f64::from_bits(sign << 63 | exponent << 52 | fraction << SPARE_BITS))
    }

    #[inline]
    pub const fn to_bytes(self) -> [u8; 4] {
        if self.0 == 0.0 {
            return [0; 4];
        }
        let bits = self.0.to_bits();
        let sign = (bits >> 63) as u32;
        let fraction = (bits >> SPARE_BITS) as u32 & FRACTION_MASK;
        ((exponent_byte(self.0) as u32) << 24 | sign << 23 | fraction).to_le_bytes()
    }

    /// For a value that is known to fit, such as a whole number of up to 24 bits.
    #[inline]
    pub const fn from_exact(value: f64) -> Self {
        Self(value)
    }

    /// The nearest single. Too small a value becomes zero, and too large is an Overflow.
    #[inline]
    pub const fn round(value: f64) -> Result<Self> {
        let bits = value.to_bits().wrapping_add(1 << (SPARE_BITS - 1));
        let rounded = f64::from_bits(bits >> SPARE_BITS << SPARE_BITS);
        match exponent_byte(rounded) {
            1..=255 => Ok(Self(rounded)),
            ..=0 => Ok(Self::ZERO),
            _ => Err(Error::OVERFLOW),
        }
    }

    #[inline]
    pub const fn to_f64(self) -> f64 {
        self.0
    }

    /// Rounds down: -1.5 gives -2.
    #[inline]
    pub fn to_i16(self) -> Result<i16> {
        if !(-32768.0..32768.0).contains(&self.0) {
            return Err(Error::OVERFLOW);
        }
        let toward_zero = self.0 as i32;
        Ok((toward_zero - i32::from(f64::from(toward_zero) > self.0)) as i16)
    }

    #[inline]
    pub fn add(self, other: Self) -> Result<Self> {
        let gap = exponent_byte(self.0) - exponent_byte(other.0);
        let (larger, smaller) = if gap < 0 { (other, self) } else { (self, other) };
        // The smaller operand is shifted into a register with one guard byte, and whatever
        // falls off the end is lost before the rounding.
        match gap.unsigned_abs() {
            0..=8 => Self::round(self.0 + other.0),
            gap @ 9..=24 => {
                let lost = SPARE_BITS + gap - 8;
                Self::round(larger.0 + f64::from_bits(smaller.0.to_bits() >> lost << lost))
            }
            _ => Ok(larger),
        }
    }

    #[inline]
    pub fn sub(self, other: Self) -> Result<Self> {
        self.add(other.neg())
    }

    #[inline]
    pub fn mul(self, other: Self) -> Result<Self> {
        Self::round(self.0 * other.0)
    }

    #[inline]
    pub fn div(self, other: Self) -> Result<Self> {
        if other == Self::ZERO {
            return Err(Error::DIVISION_BY_ZERO);
        }
        Self::round(self.0 / other.0)
    }

    #[inline]
    pub fn neg(self) -> Self {
        // Unlike the minus operator, a subtraction leaves zero positive.
        Self(0.0 - self.0)
    }

    #[inline]
    pub fn abs(self) -> Self {
        Self(self.0.abs())
    }

    /// -1, 0 or 1, as `SGN` gives.
    #[inline]
    pub fn signum(self) -> i16 {
        i16::from(self.0 > 0.0) - i16::from(self.0 < 0.0)
    }

    #[inline]
    pub fn floor(self) -> Self {
        Self(self.0.floor())
    }

    #[inline]
    pub fn trunc(self) -> Self {
        // Adding zero turns the negative zero that -0.5 leaves into a plain one.
        Self(self.0.trunc() + 0.0)
    }
}

/// The exponent byte that `value` would have. Outside 1 to 255, the format can't hold it.
#[inline]
const fn exponent_byte(value: f64) -> i32 {
    (value.to_bits() >> 52 & 0x7FF) as i32 - EXPONENT_OFFSET
}

impl From<i16> for Single {
    #[inline]
    fn from(value: i16) -> Self {
        Self(value.into())
    }
}

impl From<[u8; 4]> for Single {
    fn from(bytes: [u8; 4]) -> Self {
        Self::from_bytes(bytes)
    }
}

impl From<Single> for [u8; 4] {
    fn from(value: Single) -> Self {
        value.to_bytes()
    }
}
