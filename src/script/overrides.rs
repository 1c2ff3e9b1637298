//! `--set NAME=VALUE`.

use std::fmt;
use std::str::FromStr;

use rhai::{Dynamic, Engine};

use super::api;
use crate::text::{Error, Result};

/// Which script a name such as `game.DECKS` means.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Owner {
    Game,
    Strategy,
    /// The strategy that holds the bank.
    Bank,
    /// The side bet of this name.
    SideBet(String),
}

impl Owner {
    fn named(prefix: &str) -> Owner {
        let named = [Owner::Game, Owner::Strategy, Owner::Bank]
            .into_iter()
            .find(|owner| prefix.eq_ignore_ascii_case(&owner.to_string()));
        named.unwrap_or_else(|| Owner::SideBet(prefix.to_owned()))
    }

    pub fn in_words(&self) -> String {
        match self {
            Owner::Game | Owner::Strategy => format!("the {self}"),
            Owner::Bank => "the banker".to_owned(),
            Owner::SideBet(name) => format!("the side bet `{name}`"),
        }
    }

    fn is(&self, other: &Owner) -> bool {
        self.to_string().eq_ignore_ascii_case(&other.to_string())
    }
}

/// The owner as it is written before a setting's name.
impl fmt::Display for Owner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Owner::Game => "game",
            Owner::Strategy => "strategy",
            Owner::Bank => "bank",
            Owner::SideBet(name) => name,
        })
    }
}

/// A new value for a setting, still as text: its type is that of the setting's default.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Override {
    pub owner: Option<Owner>,
    pub name: String,
    pub value: String,
}

impl Override {
    pub fn new(name: &str, value: &str) -> Override {
        let name = name.trim();
        let (owner, name) =
            name.rsplit_once('.').map_or((None, name), |(owner, name)| (Some(Owner::named(owner)), name));
        Override { owner, name: name.to_owned(), value: value.trim().to_owned() }
    }

    /// Names ignore case, and `-` equals `_`.
    pub fn names(&self, setting: &str) -> bool {
        !setting.starts_with('_') && self.name.replace('-', "_").eq_ignore_ascii_case(setting)
    }

    /// Whether the override may be for this owner's script. A name without an owner may be for any script but the banker's.
    pub fn is_for(&self, owner: &Owner) -> bool {
        self.owner.as_ref().map_or(*owner != Owner::Bank, |own| own.is(owner))
    }

    pub fn is_of_same_setting(&self, other: &Override) -> bool {
        let may_share_an_owner = match (&self.owner, &other.owner) {
            (Some(owner), _) => other.is_for(owner),
            (_, Some(owner)) => self.is_for(owner),
            _ => true,
        };
        may_share_an_owner && self.names(&other.name.replace('-', "_"))
    }

    pub(super) fn read(&self, default: &Dynamic, engine: &Engine) -> Result<Dynamic> {
        let text = self.value.as_str();
        let digits = text.replace('_', "");
        let unquoted = ['"', '\''].iter().find_map(|&quote| text.strip_prefix(quote)?.strip_suffix(quote));
        let value = if default.is_string() {
            Some(unquoted.unwrap_or(text).into())
        } else if default.is_bool() {
            text.to_lowercase().parse::<bool>().ok().map(Dynamic::from)
        } else if default.is_int() {
            digits.parse::<i64>().ok().map(Dynamic::from)
        } else if default.is_float() {
            crate::text::fraction(&digits).map(Dynamic::from)
        } else {
            engine.eval_expression::<Dynamic>(text).ok().filter(|value| value.type_id() == default.type_id())
        };
        value.ok_or_else(|| {
            let wanted = if default.is_float() { "a number" } else { api::kind_of(default) };
            let hint = (default.is_float() && text.ends_with('%'))
                .then(|| "write a share, as in 0.75 for 75%".to_owned());
            Error::usage(format!("the setting `{}` must be {wanted}, and `{text}` is not", self.name))
                .note(format!("its default is {}", api::literal(default)))
                .notes(hint)
        })
    }
}

impl FromStr for Override {
    type Err = Error;

    fn from_str(text: &str) -> Result<Override> {
        match text.split_once('=') {
            Some((name, value)) if !name.trim().is_empty() => Ok(Override::new(name, value)),
            _ => Err(Error::usage(format!("`{text}` is not NAME=VALUE"))
                .note("write it without spaces, as in DECKS=2")),
        }
    }
}

impl fmt::Display for Override {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let owner = self.owner.as_ref().map_or(String::new(), |owner| format!("{owner}."));
        write!(f, "{owner}{}={}", self.name, self.value)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    fn read(text: &str, default: impl Into<Dynamic>) -> Result<Dynamic> {
        text.parse::<Override>()?.read(&default.into(), &Engine::new_raw())
    }

    #[test]
    fn a_name_ignores_case_and_dashes_but_never_reaches_a_private_setting() {
        assert!(Override::new("Game.stand-at", "1").names("STAND_AT"));
        assert!(!Override::new("_chart", "1").names("_CHART"));
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn a_value_takes_the_type_of_its_default(number: i32, list: Vec<i16>) {
            let text = format!("N={number}");
            prop_assert_eq!(read(&text, 0_i64).unwrap().as_int(), Ok(number.into()));
            prop_assert_eq!(read(&text, 0.5).unwrap().as_float(), Ok(number.into()));
            prop_assert_eq!(read(&text, "text").unwrap().to_string(), number.to_string());
            prop_assert!(read(&text, true).is_err() && read(&text, rhai::Array::new()).is_err());
            let read_list = read(&format!("N={list:?}"), rhai::Array::new()).unwrap().into_typed_array::<i64>().unwrap();
            prop_assert_eq!(read_list, list.into_iter().map(i64::from).collect::<Vec<_>>());
        }

        #[test]
        fn any_text_gives_the_right_type_or_an_error(text in "[a-zA-Z.=é]{0,6}=?[-0-9a-z\\[\\]#{}:,\"'._ é]{0,14}") {
            for default in [Dynamic::from(1_i64), 0.5.into(), true.into(), "a".into(), rhai::Map::new().into()] {
                prop_assert!(read(&text, default.clone()).map_or(true, |value| value.type_id() == default.type_id()));
            }
        }
    }
}
