//! The coach who holds a person's moves, bets and insurance against the loaded strategy.

use super::coach::Goes;
use super::{Event, Sitting};
use crate::hooks::Hook;
use crate::round::Ask;
use crate::table::{Purpose, Reply, SeatId, Wager};
use crate::text::{Result, listed, signed};

impl Sitting {
    pub(super) fn grade_reply(&mut self, ask: Ask, reply: Reply) -> Result<()> {
        if self.coach.goes == Goes::ByStrategy {
            let wanted = self.strategys_reply(ask)?.0;
            let [wanted, reply] = [wanted, reply].map(|reply| self.labels().word(reply));
            self.grade(
                ask.seat,
                Purpose::Playing,
                (wanted != reply).then(|| format!("{wanted}, not {reply}")),
            )?;
        }
        Ok(())
    }

    /// Before the bets are placed.
    pub(super) fn grade_bet(&mut self, seat: SeatId) -> Result<()> {
        if self.coach.goes != Goes::ByStrategy
            || !self.table.rules.house.bets
            || !self.matchup.strategy_of(seat).1.has(Hook::Bet)
        {
            return Ok(());
        }
        let (player, table) = self.strategy(seat)?;
        let wanted = table.before_the_deal(seat, None, |scene| player.bet(scene))?;
        let [allowed, bet] =
            [wanted.on(0), self.chairs[seat].bet].map(|bet| self.table.allowed(seat, bet, 0));
        let fault = match wanted {
            Wager::Each(_) => (allowed != bet).then(|| format!("bet {allowed}, not {bet}")),
            Wager::Hands(bets) => {
                (bets[..] != [bet]).then(|| format!("bet {}, not {bet}", listed(bets, "and")))
            }
            Wager::Leave => (bet > 0).then(|| "leave this shoe".to_owned()),
        };
        self.grade(seat, Purpose::Betting, fault)
    }

    /// `fault` is what the strategy would do instead.
    fn grade(&mut self, seat: SeatId, purpose: Purpose, fault: Option<String>) -> Result<()> {
        let graded = self.coach.graded.entry(self.table.names[seat].clone()).or_default();
        (graded.asked, graded.right) = (graded.asked + 1, graded.right + usize::from(fault.is_none()));
        let Some(fault) = fault else { return Ok(()) };
        let count =
            self.table.shoe.counter(seat).map(|_| self.table.count(seat).wanted_for(purpose)).transpose()?;
        let at = count.map_or(String::new(), |count| format!("at a count of {}, ", signed(count)));
        self.news
            .events
            .push(Event::Coach { text: format!("{at}{} would {fault}.", self.matchup.strategy_of(seat).0) });
        Ok(())
    }
}
