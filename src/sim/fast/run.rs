//! Plays a run of rounds at once, at a table of one bet where no round carries anything over to the next.

use std::ops::ControlFlow;

use super::automaton::{Automaton, Ending, KnownRound};
use super::walk::Bet;
use super::{FastPath, LONGEST_RUN, LuckMeter};
use crate::hooks::{Rules, TableView};
use crate::sim::stats::{AlikeRounds, Score, Sheet};
use crate::sitting::{Sitting, betting_count};
use crate::table::{Account, Count, Money, Wager};

impl FastPath {
    /// At a table of one bet, plays and pays as many of the next rounds as it can, up to `most`, and returns how
    /// many. It stops at a round whose bet or whose ending it does not know.
    #[inline(never)]
    pub fn play_run(
        &mut self,
        sitting: &mut Sitting,
        most: u64,
        luck: Option<&LuckMeter>,
        sheet: &mut Sheet,
    ) -> u64 {
        let (you, automaton) = (sitting.you, &*self.automata[0]);
        let (shoe, known_bets) = (&sitting.shoe, &sitting.seats[you].known_bets);
        let (true, Ok(count)) =
            (self.plays_runs && sitting.seats[you].riding.is_empty(), betting_count(you, shoe, 0))
        else {
            return 0;
        };
        let bet_at = |count: i32| Some(sitting.rules.house.within_limits(known_bets.at(count)?));
        // The lots of a run's moves are drawn before its bets are asked for, so those bets may not draw any.
        if automaton.draws_lots && bet_at(count).is_none() {
            return 0;
        }

        let room = &mut self.rounds[..most.min(LONGEST_RUN as u64) as usize];
        let chain = self.chain.as_ref().filter(|_| most > 1 && shoe.cards_to_cut() > 1);
        let memory = Bet::of_seat(automaton, 0, you, &sitting.seats).memory;
        let ended = match chain.map_or(ControlFlow::Continue(0), |chain| chain.follow(shoe, room)) {
            ControlFlow::Continue(known) => automaton.follow(shoe, memory, room, known),
            ControlFlow::Break(ended) => ended,
        };
        let rounds = &room[..ended];
        let starts =
            std::iter::once(0).chain(rounds.iter().map(|round| round.end as usize)).take(rounds.len());
        let with_bet = |count: i32| Some((bet_at(count)?, count));

        self.bets.clear();
        match (shoe.counter(you), bet_at(count).filter(|_| sitting.ledger.limit(you).is_none())) {
            (_, None) => ask_for_bets(rounds, automaton, sitting, &mut self.bets),
            (None, Some(bet)) => {
                return pay_run(
                    rounds.iter().map(|&round| (round, (bet, count))),
                    automaton,
                    luck,
                    sitting,
                    sheet,
                    &mut self.ended,
                );
            }
            (Some(counter), _) if counter.own.is_some() => {
                self.bets.extend(starts.map_while(|start| with_bet(betting_count(you, shoe, start).ok()?)));
            }
            (Some(_), _) => {
                let true_count = Count::new(shoe, &[], you).true_counts();
                self.bets.extend(starts.map_while(|start| with_bet(true_count(start))));
            }
        }
        pay_run(
            rounds.iter().copied().zip(self.bets.iter().copied()),
            automaton,
            luck,
            sitting,
            sheet,
            &mut self.ended,
        )
    }

    /// A run only counts its rounds by their endings. This enters all that follows from those counts.
    pub fn enter_runs(&mut self, sheet: &mut Sheet, rules: &Rules) {
        for (ending, alike) in
            self.automata[0].endings.iter().zip(&mut self.ended).filter(|each| each.1.rounds > 0)
        {
            let alike = std::mem::take(alike);
            sheet.enter_alike(ending.payout, alike);
            sheet.enter_staked(u64::from(ending.halves_paid) * alike.wagered);
            sheet.enter_hands(ending.verdict, ending.stake, alike.rounds, rules);
        }
    }
}

/// Lists the bet and the betting count of each round of a run, where a bet depends on how the rounds before it
/// went. The list stops at a bet that the automaton cannot play, and the sitting then places that bet.
#[inline(never)]
fn ask_for_bets(
    rounds: &[KnownRound],
    automaton: &Automaton,
    sitting: &mut Sitting,
    bets: &mut Vec<(u32, i32)>,
) {
    let you = sitting.you;
    let (mut account, has_limit) = (*sitting.ledger.account(you), sitting.ledger.limit(you).is_some());
    let (Sitting { seats, shoe, rules, .. }, mut start) = (sitting, 0);
    let (seat, house) = (&mut seats[you], &*rules.house);
    for &round in rounds {
        let Ok(count) = betting_count(you, shoe, start) else { return };
        let is_broke = has_limit && account.bankroll < Money::whole(house.min_bet.into());
        if is_broke || automaton.draws_lots && seat.known_bets.at(count).is_none() {
            return;
        }
        let is_covered =
            |bet| !has_limit || account.bankroll >= Money::whole(u64::from(bet) * automaton.most_at_stake);
        let wager = match seat.known_bets.at(count) {
            Some(bet) => Ok(Wager::Each(bet)),
            None => seat.ask_for_bet(
                count,
                &TableView::new(Count::new(shoe, &[], you).after(start), &account),
                &rules.shapes,
            ),
        };
        let bet = match wager {
            Ok(Wager::Each(bet)) if is_covered(house.within_limits(bet)) => house.within_limits(bet),
            other => return seat.known_bets.next = Some(other),
        };
        let net = automaton.ending_of(round).payout.on_bet(bet);
        (account, start) =
            (Account { bankroll: account.bankroll + net, last_bet: bet, last_net: net }, round.end.into());
        bets.push((bet, count));
    }
}

/// Enters and pays a run of rounds, each with its bet and its counts. Returns how many there are.
#[inline(always)]
fn pay_run(
    rounds: impl DoubleEndedIterator<Item = (KnownRound, (u32, i32))> + ExactSizeIterator + Clone,
    automaton: &Automaton,
    luck: Option<&LuckMeter>,
    sitting: &mut Sitting,
    sheet: &mut Sheet,
    ended: &mut [AlikeRounds],
) -> u64 {
    let played = rounds.clone().map(|(round, (bet, count))| (automaton.ending_of(round), bet, count));
    let Some((last, last_bet, _)) = played.clone().next_back() else { return 0 };
    let score = |ending: Ending, bet| Score::of([(ending.payout, bet)].into_iter());
    sheet.enter_swings(played.clone().map(|(ending, bet, count)| (score(ending, bet), count)));
    let (mut net, last_net) = (Money::ZERO, last.payout.on_bet(last_bet));
    for (round, (bet, _)) in rounds.clone() {
        net += automaton.ending_of(round).payout.on_bet(bet);
        let alike = &mut ended[round.ending as usize];
        alike.rounds += 1;
        alike.watched += u64::from(bet == 0);
        alike.wagered += u64::from(bet);
    }
    sitting.ledger.pay(sitting.you, net - last_net);
    sitting.ledger.settle(sitting.you, last_bet, last_net);
    if let Some(banker) = sitting.banker {
        sitting.ledger.pay(banker, last_net - net);
        sitting.ledger.settle(banker, 0, Money::ZERO - last_net);
    }

    let rounds = rounds.map(|round| round.0);
    if let Some(luck) = luck {
        for (before, (ending, bet, count)) in
            std::iter::once(KnownRound::default()).chain(rounds.clone()).zip(played)
        {
            sheet.enter_luck(luck.of_one_bet(sitting, before, bet), score(ending, bet), count);
        }
    }
    let [last, before] = [0, 1].map(|back| rounds.clone().nth_back(back).unwrap_or_default());
    sitting.shoe.skip_rounds(before.end.into());
    sitting.shoe.skip((last.end - before.end).into());
    if let Some(memory) = Bet::of_seat(automaton, 0, sitting.you, &sitting.seats).memory {
        memory.use_lots(last.lots.into());
    }
    rounds.len() as u64
}
