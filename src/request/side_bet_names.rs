//! Refuses a key of a counter's `SIDE_BET_AT` that names no side bet. The side bet that was meant would be staked in
//! every round.

use super::Matchup;
use crate::script::{COUNTER, Role, built_ins};
use crate::text::{Error, Result, did_you_mean, listed};

/// A key may name a built-in side bet, or one that the table offers.
pub(super) fn check(matchup: &Matchup) -> Result<()> {
    let Some(script) = matchup.strategy.script() else { return Ok(()) };
    if !script.lineage.is_named(COUNTER) && !script.lineage.extends(COUNTER) {
        return Ok(());
    }
    let setting = script.settings.iter().find(|setting| setting.name == "SIDE_BET_AT");
    let Some(counts) = setting.and_then(|setting| setting.json.as_object()) else { return Ok(()) };

    let mut names: Vec<&str> = matchup.side_bets.iter().map(|side_bet| side_bet.name.as_str()).collect();
    for built_in in built_ins().filter(|script| script.role() == Some(Role::SideBet)) {
        if !names.contains(&built_in.name) {
            names.push(built_in.name);
        }
    }
    for key in counts.keys().filter(|key| !names.contains(&key.as_str())) {
        let respelt = key.to_lowercase().replace(['_', ' '], "-");
        // At a table with no side bets, the key may well be the name of a file that another table offers.
        if matchup.side_bets.is_empty() && !names.contains(&respelt.as_str()) {
            continue;
        }
        let advice = did_you_mean(&respelt, names.iter().copied()).unwrap_or_else(|| {
            format!("the side bets are {}", listed(names.iter().map(|name| format!("`{name}`")), "and"))
        });
        let strategy = &matchup.strategy.name;
        return Err(Error::new(format!("`SIDE_BET_AT` of `{strategy}` names `{key}`, which is no side bet"))
            .note(advice)
            .note("put the name in quotes, as in #{ \"lucky-ladies\": 7 }"));
    }
    Ok(())
}
