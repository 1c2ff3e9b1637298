//! The values of options, read from text.

use std::net::SocketAddr;
use std::time::Duration;

use crate::cards::Seed;
use crate::table::Money;
use crate::text::{Error, rounds};

#[derive(Clone)]
pub struct MoveList(pub Vec<String>);

/// Parses a value and gives any fault in one line, since clap frames a message in its own way.
pub fn brief<T: std::str::FromStr<Err = Error>>(text: &str) -> Result<T, String> {
    text.parse().map_err(|error: Error| error.in_one_line())
}

pub fn moves(text: &str) -> Result<MoveList, String> {
    Ok(MoveList(text.split([',', ' ']).filter(|word| !word.is_empty()).map(String::from).collect()))
}

pub fn address_and_port(text: &str) -> Result<SocketAddr, String> {
    text.parse().map_err(|_| "give an address in figures and a port, as in 192.168.1.20:2121".to_owned())
}

pub fn seed(text: &str) -> Result<Seed, String> {
    text.parse().map(Seed).map_err(|_| "a seed is a whole number, 0 or more".to_owned())
}

pub fn percentage(text: &str) -> Result<f64, String> {
    crate::text::percentage(text)
        .ok_or_else(|| "give a percentage above 0 with its sign, as in 0.005%".to_owned())
}

pub fn risk(text: &str) -> Result<f64, String> {
    percentage(text)
        .ok()
        .filter(|&risk| risk < 1.0)
        .ok_or_else(|| "give a percentage between 0 and 100 with its sign, as in 5%".to_owned())
}

pub fn money(text: &str) -> Result<Money, String> {
    let units = text.parse().ok().or_else(|| rounds(text).ok().map(|units| units as f64));
    units
        .filter(|units| (1.0..=1e15).contains(units))
        .map(Money::nearest)
        .ok_or_else(|| "a bankroll is a plain number, 1 or more, as in 5000".to_owned())
}

pub fn seconds(text: &str) -> Result<Duration, String> {
    text.parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .filter(|time| !time.is_zero())
        .ok_or_else(|| "give a number of seconds above 0, as in 30".to_owned())
}

pub fn spread(text: &str) -> Result<u32, String> {
    text.parse()
        .ok()
        .filter(|&bet| bet > 0)
        .ok_or_else(|| "give one number, as in 12 for a spread of 1 to 12".to_owned())
}
