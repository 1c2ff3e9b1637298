//! `--sweep NAME=a,b,c`: several values of one setting, to be compared.

use std::str::FromStr;

use crate::script::Override;
use crate::text::{Error, Result};

/// An override for each value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sweep(pub(super) Vec<Override>);

impl FromStr for Sweep {
    type Err = Error;

    /// A comma within brackets or quotes is part of a value.
    fn from_str(text: &str) -> Result<Sweep> {
        let all: Override = text.parse()?;
        let mut depth = 0;
        let mut is_quoted = false;
        let is_separator = |letter: char| {
            is_quoted ^= letter == '"';
            if !is_quoted {
                depth += i32::from("[{(".contains(letter)) - i32::from("]})".contains(letter));
            }
            letter == ',' && depth == 0 && !is_quoted
        };
        let values: Vec<&str> = all.value.split(is_separator).map(str::trim).collect();
        if values.contains(&"") || depth != 0 || values.len() == 1 && all.value.starts_with(['[', '#']) {
            return Err(Error::usage(format!("`{text}` is not a list of values"))
                .note("put commas between the values, as in DECKS=1,2,6 or RAMP=[1,2,4],[1,4,8]"));
        }
        let with_value = |value: &str| Override { value: value.to_owned(), ..all.clone() };
        Ok(Sweep(values.into_iter().map(with_value).collect()))
    }
}

/// Every way to take one value of each sweep.
pub(super) fn combinations(sweeps: &[Sweep]) -> Vec<Vec<Override>> {
    sweeps.iter().fold(vec![Vec::new()], |so_far, sweep| {
        let longer = so_far
            .iter()
            .flat_map(|head| sweep.0.iter().map(|last| [&head[..], std::slice::from_ref(last)].concat()));
        longer.collect()
    })
}
