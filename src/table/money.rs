//! Exact amounts. A betting unit is cut into so many parts that any usual odds pay a whole number.

use std::fmt;
use std::ops::{Add, AddAssign, Sub};
use std::str::FromStr;

use crate::text::{Error, Result};

/// 2^4 · 3^2 · 5^3 · 7 · 11 · 13 · 17 · 19: a multiple of every number up to 22, and of 1,000.
const PARTS: i64 = 5_819_814_000;

/// What a verdict pays on one unit of stake, written `"3:2"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Odds(i64);

impl Odds {
    pub const EVEN: Odds = Odds(PARTS);
    /// With [`Stake::MAX`] and the most hands there can be, this keeps a [`Payout`] within 64 bits.
    pub const MAX: i64 = 5000;

    pub const OF_INSURANCE: Odds = Odds(2 * PARTS);

    /// Whether half a unit can be paid at them exactly.
    pub fn pays_on_a_half(self) -> bool {
        self.0 % 2 == 0
    }

    pub fn won(self) -> Payout {
        Payout(self.0)
    }

    pub fn lost(self) -> Payout {
        Payout(-self.0)
    }
}

/// In lowest terms.
impl fmt::Display for Odds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut common = PARTS;
        let mut rest = self.0;
        while rest > 0 {
            (common, rest) = (rest, common % rest);
        }
        write!(f, "{}:{}", self.0 / common, PARTS / common)
    }
}

impl FromStr for Odds {
    type Err = Error;

    fn from_str(text: &str) -> Result<Odds> {
        let whole = |part: &str| part.trim().parse::<u32>().ok().map(i128::from);
        let Some((Some(paid), Some(staked @ 1..))) = text.split_once(':').map(|(a, b)| (whole(a), whole(b)))
        else {
            return Err(Error::new(format!("`{text}` is not odds"))
                .note("odds are two whole numbers with a colon between them, as in \"3:2\" or \"6:5\""));
        };
        let parts = paid * i128::from(PARTS);
        if paid > staked * i128::from(Odds::MAX) {
            Err(Error::new(format!("odds of `{text}` are too long"))
                .note(format!("the most is {}:1", Odds::MAX)))
        } else if parts % staked != 0 {
            Err(Error::new(format!("odds of `{text}` cannot be paid exactly"))
                .note("after the colon use a number up to 22, or one that divides 1000"))
        } else {
            Ok(Odds((parts / staked) as i64))
        }
    }
}

/// An amount won or lost for each unit of the bet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Payout(i64);

impl Payout {
    pub const ZERO: Payout = Payout(0);
    /// Insurance stakes half the bet.
    pub const INSURANCE_STAKE: Payout = Payout(PARTS / 2);

    pub fn of_insurance(odds: Odds, dealer_has_natural: bool) -> Payout {
        Payout(if dealer_has_natural { odds.0 / 2 } else { -PARTS / 2 })
    }

    #[inline]
    pub fn times(self, count: u32) -> Payout {
        Payout(self.0 * i64::from(count))
    }

    #[inline]
    pub fn on_bet(self, bet: u32) -> Money {
        Money(i128::from(self.0) * i128::from(i64::from(bet)))
    }

    #[inline]
    pub fn units(self) -> f64 {
        self.0 as f64 / PARTS as f64
    }

    /// As [`Payout::units`], but for the last bit, and quicker.
    #[inline]
    pub fn roughly(self) -> f64 {
        self.0 as f64 * (1.0 / PARTS as f64)
    }
}

impl Add for Payout {
    type Output = Payout;

    #[inline]
    fn add(self, other: Payout) -> Payout {
        Payout(self.0 + other.0)
    }
}

impl AddAssign for Payout {
    #[inline]
    fn add_assign(&mut self, other: Payout) {
        self.0 += other.0;
    }
}

/// An exact number of betting units.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Money(i128);

impl Money {
    pub const ZERO: Money = Money(0);
    /// The most that one player may bring to a table. A saved table holds every whole amount up to this exactly.
    pub const MOST_BOUGHT: Money = Money(1_000_000_000_000_000 * PARTS as i128);

    pub fn whole(units: u64) -> Money {
        Money(i128::from(units) * i128::from(PARTS))
    }

    /// So many times a bet.
    #[inline]
    pub fn of_bets(times: u32, bet: u32) -> Money {
        Money::whole(u64::from(times) * u64::from(bet))
    }

    /// The nearest amount to a number of units that a person typed.
    pub fn nearest(units: f64) -> Money {
        Money((units * 1000.0).round() as i128 * i128::from(PARTS / 1000))
    }

    /// The nearest amount that odds can pay.
    pub fn of_units(units: f64) -> Money {
        let parts_of_a_unit = (units.fract() * PARTS as f64).round();
        Money(units.trunc() as i128 * i128::from(PARTS) + parts_of_a_unit as i128)
    }

    /// One of so many equal shares. Any remainder is less than a thousand-millionth of a unit for each share.
    pub fn share(self, shares: usize) -> Money {
        Money(self.0 / shares as i128)
    }

    #[inline]
    pub fn units(self) -> f64 {
        /// It is a call of its own, or the compiler would use the slow conversion for every amount.
        #[cold]
        #[inline(never)]
        fn of_many(parts: i128) -> f64 {
            parts as f64
        }
        i64::try_from(self.0).map_or_else(|_| of_many(self.0), |parts| parts as f64) / PARTS as f64
    }

    /// A whole number that tells amounts apart, and is small for the usual ones. It is the number of half units
    /// where that is whole, and otherwise the bits of [`Money::units`], which are never that small.
    #[inline]
    pub fn as_fact(self) -> i64 {
        match i64::try_from(self.0) {
            Ok(parts) if parts % (PARTS / 2) == 0 => parts / (PARTS / 2),
            _ => self.units().to_bits() as i64,
        }
    }

    /// The units of the amount that [`Money::as_fact`] has given this number for.
    pub fn units_of_fact(fact: i64) -> f64 {
        if fact.unsigned_abs() <= u32::MAX.into() { fact as f64 / 2.0 } else { f64::from_bits(fact as u64) }
    }

    /// How many whole times this amount holds a bet. Any amount holds a bet of 0 without end.
    #[inline]
    pub fn times(self, bet: u32) -> u32 {
        self.covers().checked_div(bet).unwrap_or(u32::MAX)
    }

    /// The largest bet that this amount covers.
    pub fn covers(self) -> u32 {
        // Dividing 64 bits is far quicker than dividing 128.
        let units =
            i64::try_from(self.0).map_or_else(|_| self.0 / i128::from(PARTS), |parts| (parts / PARTS).into());
        units.clamp(0, u32::MAX.into()) as u32
    }
}

impl Add for Money {
    type Output = Money;

    fn add(self, other: Money) -> Money {
        Money(self.0 + other.0)
    }
}

impl std::iter::Sum for Money {
    fn sum<I: Iterator<Item = Money>>(amounts: I) -> Money {
        amounts.fold(Money::ZERO, Money::add)
    }
}

impl Sub for Money {
    type Output = Money;

    fn sub(self, other: Money) -> Money {
        Money(self.0 - other.0)
    }
}

impl AddAssign for Money {
    #[inline]
    fn add_assign(&mut self, other: Money) {
        self.0 += other.0;
    }
}

/// As a number of units.
impl serde::Serialize for Money {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        // A large whole amount is divided as a whole number, so that it is written exactly.
        let parts = i128::from(PARTS);
        serializer.serialize_f64(if self.0 % parts == 0 { (self.0 / parts) as f64 } else { self.units() })
    }
}

/// From a number of units, to the nearest amount that odds can pay.
impl<'de> serde::Deserialize<'de> for Money {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> std::result::Result<Money, D::Error> {
        let units = f64::deserialize(deserializer)?;
        if units.abs() > 1e24 {
            return Err(serde::de::Error::custom("the amount is too large"));
        }
        Ok(Money::of_units(units))
    }
}

/// Up to four decimals. `{:+}` signs all but zero.
impl fmt::Display for Money {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if f.sign_plus() && self.0 > 0 { "+" } else { "" };
        write!(f, "{sign}{}", (self.units() * 1e4).round() / 1e4 + 0.0)
    }
}

/// What rides on a hand, in multiples of the bet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Stake {
    pub paid: u16,
    /// Wins like a paid stake, and costs nothing when lost.
    pub free: u16,
}

impl Stake {
    pub const ONE: Stake = Stake { paid: 1, free: 0 };
    pub const MAX: u32 = 4096;

    pub fn whole(self) -> u32 {
        u32::from(self.paid) + u32::from(self.free)
    }

    /// A second stake as large as this one, for a double or a split.
    pub fn matched(self, free: bool) -> Stake {
        let whole = self.paid + self.free;
        if free { Stake { paid: 0, free: whole } } else { Stake { paid: whole, free: 0 } }
    }

    /// For an action.
    pub fn raised(self, by: u32) -> Result<Stake> {
        if self.whole() + by > Stake::MAX {
            return Err(Error::new(format!("a hand's stake has grown past {} times the bet", Stake::MAX))
                .note("limit the action in `moves`, with `hand.stake` or `hand.did`"));
        }
        Ok(Stake { paid: self.paid + by as u16, ..self })
    }

    #[inline]
    pub fn doubled(self, free: bool) -> Result<Stake> {
        if 2 * self.whole() > Stake::MAX {
            return Err(Error::new(format!("a hand's stake has doubled past {} times the bet", Stake::MAX))
                .note("limit doubling in `moves`, with `hand.doubles`"));
        }
        let added = self.matched(free);
        Ok(Stake { paid: self.paid + added.paid, free: self.free + added.free })
    }
}

/// A seat's money between rounds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Account {
    pub bankroll: Money,
    /// The largest opening bet of the seat's last round, and what that round won or lost.
    pub last_bet: u32,
    pub last_net: Money,
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    #[test]
    fn a_million_payouts_at_six_to_five_add_up_exactly() {
        let payout = "6:5".parse::<Odds>().unwrap().won().on_bet(1);
        assert_eq!((0..1_000_000).fold(Money::ZERO, |sum, _| sum + payout), Money::whole(1_200_000));
    }

    #[test]
    fn what_is_not_odds_is_refused() {
        for text in ["", "3", "3/2", "3:0", "-3:2", "1.5:1", "3:2:1", "3 to 2", "1:23", "5001:1"] {
            assert!(text.parse::<Odds>().is_err(), "{text}");
        }
    }

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn odds_pay_their_numerator_on_a_bet_of_their_denominator(paid in 0..5000u64, staked in 1..=22u32) {
            let odds: Odds = format!("{paid}:{staked}").parse().unwrap();
            prop_assert_eq!(odds.won().on_bet(staked), Money::whole(paid));
        }

        #[test]
        fn any_text_is_odds_in_range_or_an_error(text in "[0-9]{0,12}[ :/.+-]{0,2}[0-9]{0,12}") {
            if let Ok(odds) = text.parse::<Odds>() {
                prop_assert!((0.0..=5000.0).contains(&odds.won().units()));
            }
        }
    }
}
