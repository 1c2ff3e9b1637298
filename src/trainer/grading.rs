//! Holds a person's moves, bets and insurance against the strategy that is loaded.

use std::collections::BTreeMap;

use super::coach::say;
use super::stats::Graded;
use crate::hooks::Hook;
use crate::sitting::{Moment, PlayerId, Sitting};
use crate::table::{Purpose, SeatId, Wager};
use crate::text::{Result, listed, signed};

/// Says so if the strategy would do otherwise, and enters the mark.
pub(super) fn grade(
    moment: Moment,
    sitting: &mut Sitting,
    marks: &mut BTreeMap<PlayerId, Graded>,
) -> Result<()> {
    let (seat, purpose, instead) = match moment {
        Moment::Reply { ask, reply, is_their_own: true } => {
            let bet = sitting.layout().spot_of(ask.hand).bet;
            let [wanted, given] =
                [sitting.consult(ask)?, reply].map(|reply| sitting.house().labels.word_at_bet(reply, bet));
            (ask.seat, Purpose::Playing, (wanted != given).then(|| format!("{wanted}, not {given}")))
        }
        Moment::Bet(seat) if sitting.with_player(seat, |player, _| Ok(player.has(Hook::Bet)))? => {
            (seat, Purpose::Betting, other_bet(seat, sitting)?)
        }
        _ => return Ok(()),
    };
    let graded = marks.entry(sitting.seats()[seat].id).or_default();
    graded.asked += 1;
    let Some(instead) = instead else {
        graded.right += 1;
        return Ok(());
    };
    let mut at_count = String::new();
    if sitting.shoe().counter(seat).is_some() {
        let count = sitting.count(seat).wanted_for(purpose)?;
        at_count = format!("at a count of {}, ", signed(count));
    }
    let strategy = if let Moment::Reply { ask, .. } = moment {
        sitting.seats()[seat].strategy_for(ask.question)
    } else {
        &sitting.seats()[seat].strategy
    };
    say(format!("{at_count}{strategy} would {instead}."), seat, sitting);
    Ok(())
}

/// What the strategy would do, unless that is the bet that the person has chosen.
fn other_bet(seat: SeatId, sitting: &mut Sitting) -> Result<Option<String>> {
    let wanted = sitting.strategys_wager(seat)?;
    let [allowed, bet] = [wanted.on(0), sitting.seats()[seat].bet].map(|bet| sitting.allowed(seat, bet, 0));
    Ok(match wanted {
        Wager::Each(_) => (allowed != bet).then(|| format!("bet {allowed}, not {bet}")),
        Wager::Hands(bets) => (bets[..] != [bet]).then(|| format!("bet {}, not {bet}", listed(bets, "and"))),
        Wager::Leave => (bet > 0).then(|| "leave this shoe".to_owned()),
    })
}
