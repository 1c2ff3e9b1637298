//! A number or a flag of a script, in a form that is quick to work with and to remember.
//!
//! An operation gives the same result as Rhai's, or else gives nothing. Whole numbers are held as floats too,
//! which is exact within [`LIMIT`].

use std::cmp::Ordering;

use rhai::Dynamic;

use super::api::order_of_numbers;

/// Every scalar is smaller than this. Two whole numbers of such a size never differ by a mere rounding error.
const LIMIT: f64 = (1_u64 << 40) as f64;

/// A code below this one is never that of a decimal number.
const DECIMAL_CODES: u64 = 1 << 44;
const FALSE_CODE: u64 = 2;
const TRUE_CODE: u64 = 4;
/// The even codes from this one on are left for values that are not scalars, and so is 0.
pub const FIRST_FREE_CODE: u64 = 6;

/// In this order, the larger of two kinds of number is the kind of their sum.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Whole,
    Decimal,
    Flag,
    Nothing,
}

#[derive(Clone, Copy, Debug)]
pub struct Scalar {
    kind: Kind,
    number: f64,
}

impl Scalar {
    /// Rhai's `()`.
    pub const NOTHING: Scalar = Scalar { kind: Kind::Nothing, number: 0.0 };

    #[inline(always)]
    fn of_number(kind: Kind, number: f64) -> Option<Scalar> {
        (kind <= Kind::Decimal && number.abs() < LIMIT).then_some(Scalar { kind, number })
    }

    #[inline(always)]
    pub fn whole(number: i64) -> Option<Scalar> {
        Scalar::of_number(Kind::Whole, number as f64)
    }

    #[inline(always)]
    pub fn decimal(number: f64) -> Option<Scalar> {
        Scalar::of_number(Kind::Decimal, number)
    }

    #[inline(always)]
    pub fn flag(flag: bool) -> Scalar {
        Scalar { kind: Kind::Flag, number: f64::from(u8::from(flag)) }
    }

    pub fn of(value: &Dynamic) -> Option<Scalar> {
        let as_flag = || value.as_bool().ok().map(Scalar::flag);
        value
            .as_int()
            .map(Scalar::whole)
            .or(value.as_float().map(Scalar::decimal))
            .unwrap_or_else(|_| as_flag())
    }

    pub fn dynamic(self) -> Dynamic {
        match self.kind {
            Kind::Whole => (self.number as i64).into(),
            Kind::Decimal => self.number.into(),
            Kind::Flag => (self.number != 0.0).into(),
            Kind::Nothing => Dynamic::UNIT,
        }
    }

    /// Tells scalars apart in a strategy's memory. The whole numbers 0, -1, 1, -2 and so on have the odd codes. A
    /// decimal number has the bits in which it differs from NaN, and those are never few.
    #[inline(always)]
    pub fn code(self) -> Option<u64> {
        let whole = self.number as i64;
        match self.kind {
            Kind::Whole => Some((whole << 1 ^ whole >> 63).cast_unsigned() << 1 | 1),
            Kind::Decimal => Some(self.number.to_bits() ^ f64::NAN.to_bits()),
            Kind::Flag => Some(if whole == 0 { FALSE_CODE } else { TRUE_CODE }),
            Kind::Nothing => None,
        }
    }

    #[inline(always)]
    pub fn of_code(code: u64) -> Option<Scalar> {
        match code {
            DECIMAL_CODES.. => Scalar::decimal(f64::from_bits(code ^ f64::NAN.to_bits())),
            FALSE_CODE | TRUE_CODE => Some(Scalar::flag(code == TRUE_CODE)),
            _ if code & 1 == 1 => Scalar::whole((code >> 2).cast_signed() ^ -(code >> 1 & 1).cast_signed()),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn as_flag(self) -> Option<bool> {
        (self.kind == Kind::Flag).then_some(self.number != 0.0)
    }

    /// A decimal number serves where it is whole, as it does in an answer of the interpreter.
    #[inline(always)]
    pub fn as_units(self) -> Option<u32> {
        let is_whole = self.kind <= Kind::Decimal && self.number as i64 as f64 == self.number;
        (is_whole && self.number >= 0.0).then_some(self.number as u32)
    }

    /// The result is whole if both numbers are.
    #[inline(always)]
    pub fn combine(self, other: Scalar, operation: impl Fn(f64, f64) -> f64) -> Option<Scalar> {
        Scalar::of_number(self.kind.max(other.kind), operation(self.plain(), other.plain()))
    }

    /// Floats have a negative zero, and whole numbers do not. Adding zero takes its sign away.
    #[inline(always)]
    fn plain(self) -> f64 {
        if self.kind == Kind::Whole { self.number + 0.0 } else { self.number }
    }

    pub fn divide(self, other: Scalar) -> Option<Scalar> {
        let is_whole = self.kind.max(other.kind) == Kind::Whole;
        self.combine(other, |a, b| if is_whole { (a / b).trunc() } else { a / b })
    }

    /// For an operation that Rhai has for both kinds of number, and that keeps the kind.
    #[inline(always)]
    pub fn map(self, operation: impl Fn(f64) -> f64) -> Option<Scalar> {
        Scalar::of_number(self.kind, operation(self.number))
    }

    #[inline(always)]
    pub fn as_decimal(self) -> Option<f64> {
        (self.kind == Kind::Decimal).then_some(self.number)
    }

    #[inline(always)]
    pub fn as_number(self) -> Option<f64> {
        (self.kind <= Kind::Decimal).then_some(self.plain())
    }

    #[inline(always)]
    pub fn order(self, other: Scalar) -> Option<Ordering> {
        order_of_numbers(self.as_number()?, other.as_number()?)
    }

    #[inline(always)]
    pub fn equals(self, other: Scalar) -> Option<bool> {
        match (self.as_flag(), other.as_flag()) {
            (Some(a), Some(b)) => Some(a == b),
            _ => self.order(other).map(Ordering::is_eq),
        }
    }
}
