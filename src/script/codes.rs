//! The whole numbers that stand for a script's numbers and flags in a strategy's memory.
//!
//! | Value | Code |
//! |---|---|
//! | The whole numbers 0, -1, 1, -2 and so on | The odd numbers 1, 3, 5, 7 and so on |
//! | `false` and `true` | 2 and 4 |
//! | A decimal number | The bits in which it differs from NaN, which are never few |

use rhai::Dynamic;

/// Only a number that is smaller than this has a code of its own.
const LIMIT: f64 = (1_u64 << 40) as f64;

/// A code below this one is never that of a decimal number.
const FIRST_DECIMAL_CODE: u64 = 1 << 44;
const FALSE_CODE: u64 = 2;
const TRUE_CODE: u64 = 4;
/// The even codes from this one on are left for other values, and so is 0.
pub const FIRST_FREE_CODE: u64 = 6;

/// The code of a flag, or of a number that is not too large.
pub fn encode(value: &Dynamic) -> Option<u64> {
    if let Ok(whole) = value.as_int() {
        let zigzag = (whole << 1 ^ whole >> 63).cast_unsigned();
        return ((whole as f64).abs() < LIMIT).then_some(zigzag << 1 | 1);
    }
    if let Ok(decimal) = value.as_float() {
        return (decimal.abs() < LIMIT).then_some(decimal.to_bits() ^ f64::NAN.to_bits());
    }
    let flag = value.as_bool().ok()?;
    Some(if flag { TRUE_CODE } else { FALSE_CODE })
}

/// The value for which [`encode`] has given this code, if it has.
pub fn decode(code: u64) -> Option<Dynamic> {
    match code {
        FIRST_DECIMAL_CODE.. => Some(f64::from_bits(code ^ f64::NAN.to_bits()).into()),
        FALSE_CODE | TRUE_CODE => Some((code == TRUE_CODE).into()),
        _ if code & 1 == 1 => {
            let zigzag = (code >> 1).cast_signed();
            Some((zigzag >> 1 ^ -(zigzag & 1)).into())
        }
        _ => None,
    }
}
