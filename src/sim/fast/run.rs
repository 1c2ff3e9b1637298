//! Plays a run of rounds at once, at a table of one bet where no round carries anything over to the next.
//!
//! No link depends on money, so the cards of a whole run are followed first, and the bets are asked for afterwards.
//! The run is cut short at the first bet that the automaton cannot play.

use std::ops::Range;
use std::rc::Rc;

use super::LuckMeter;
use super::automaton::{Automaton, Ending, Fork};
use super::chain::Chain;
use super::link::Link;
use super::walk::Bet;
use crate::hooks::{Feature, Memory, Rules};
use crate::sim::plan::Plan;
use crate::sim::stats::{AlikeRounds, Score, Sheet};
use crate::sitting::{Funding, KnownRun, Sitting};
use crate::table::{Account, Count, Money, Shoe};

/// No more rounds than this are followed before they are paid.
pub(super) const LONGEST_RUN: usize = 256;

/// The last rounds of a trip are quicker with their cards ready, which matters in a trip that is shorter than this.
const LONG_TRIP: u64 = 4000;

/// The features of the tables that are played in runs.
const HANDLED: &[Feature] =
    &[Feature::StakeStep, Feature::RaiseStep, Feature::Actions, Feature::HiddenCards, Feature::Bankroll];

/// One round of a run.
#[derive(Clone, Copy, Default)]
pub struct KnownRound {
    /// The number of its ending.
    pub ending: u32,
    /// How many of the undealt cards the run has taken when the round ends.
    pub end: u16,
    /// How many lots the player has drawn by then.
    pub lots: u16,
}

#[derive(Clone, Copy)]
struct BetAtCount {
    bet: u32,
    betting_count: i32,
}

pub struct Runs {
    automaton: Rc<Automaton>,
    /// A quicker form of the automaton, unless the player counts cards or draws lots.
    chain: Option<Chain>,
    /// Whether a run of several rounds shuffles its own cards, and so needs none to be ready.
    pub shuffles_as_it_goes: bool,
    /// Room for the rounds of a run, and for their bets.
    rounds: Box<[KnownRound; LONGEST_RUN]>,
    bets: Vec<BetAtCount>,
    /// By ending, the rounds whose entries on the sheet are not complete yet.
    ended: Vec<AlikeRounds>,
}

impl Runs {
    /// Gives nothing if the table cannot be played in runs.
    pub fn new(automaton: &Rc<Automaton>, sitting: &Sitting, plan: &Plan) -> Option<Runs> {
        let stakes_ride = automaton.endings.iter().any(|ending| ending.rides > 0);
        if stakes_ride || !sitting.features(Funding::of(plan.bankroll)).are_within(HANDLED) {
            return None;
        }
        let forks_often = sitting.shoe().counter(sitting.you()).is_some() || automaton.draws_lots;
        let chain = if forks_often { None } else { Chain::new(automaton) };
        Some(Runs {
            automaton: automaton.clone(),
            // The luck meter looks at all of a shoe's cards once they are shuffled.
            shuffles_as_it_goes: chain.is_some() && !plan.adjusted && plan.trip >= LONG_TRIP,
            chain,
            rounds: Box::new([KnownRound::default(); _]),
            bets: Vec::new(),
            ended: vec![AlikeRounds::default(); automaton.endings.len()],
        })
    }

    /// Plays and pays as many of the next rounds as it can, up to `most`, and returns how many. It stops at a round
    /// whose bet or whose ending it does not know.
    #[inline(never)]
    pub fn play(
        &mut self,
        sitting: &mut Sitting,
        most: u64,
        luck: Option<&LuckMeter>,
        sheet: &mut Sheet,
    ) -> u64 {
        let you = sitting.you();
        if !sitting.seats()[you].riding.is_empty() {
            return 0;
        }
        let Ok(betting_count) = sitting.betting_count(you, 0) else { return 0 };
        let first_bet = sitting.known_bet(betting_count);
        // The lots of a run's moves are drawn before its bets are asked for, so those bets may not draw any.
        if self.automaton.draws_lots && first_bet.is_none() {
            return 0;
        }

        let followed = self.follow(sitting, most);
        let rounds = &self.rounds[..followed];
        let mut payer = Payer { automaton: &self.automaton, ended: &mut self.ended, luck, sheet };
        let has_limit = sitting.ledger().limit(you).is_some();
        self.bets.clear();
        match first_bet {
            Some(bet) if !has_limit && sitting.shoe().counter(you).is_none() => {
                let same_bet = BetAtCount { bet, betting_count };
                return payer.pay(rounds.iter().map(|&round| (round, same_bet)), sitting);
            }
            Some(_) if !has_limit => look_up_bets(rounds, sitting, &mut self.bets),
            _ => ask_for_bets(rounds, &self.automaton, sitting, &mut self.bets),
        }
        payer.pay(rounds.iter().copied().zip(self.bets.iter().copied()), sitting)
    }

    /// Fills in the next rounds, up to `most`, and returns how many.
    #[inline(always)]
    fn follow(&mut self, sitting: &mut Sitting, most: u64) -> usize {
        let most = most.min(LONGEST_RUN as u64) as usize;
        if let Some(chain) = &self.chain
            && most > 1
            && sitting.shoe().cards_to_cut() > 1
        {
            return chain.follow(sitting, most, &mut self.rounds);
        }
        let memory = Bet::of_seat(&self.automaton, 0, sitting.you(), sitting.seats()).memory;
        self.automaton.follow_rounds(sitting.shoe(), memory, &mut self.rounds[..most])
    }

    /// A run only counts its rounds by their endings. This enters all that follows from those counts.
    pub fn complete(&mut self, sheet: &mut Sheet, rules: &Rules) {
        for (ending, ended) in self.automaton.endings.iter().zip(&mut self.ended) {
            if ended.rounds > 0 {
                let alike = std::mem::take(ended);
                sheet.enter_alike(ending.payout, alike);
                sheet.enter_staked(u64::from(ending.halves_paid) * alike.wagered);
                sheet.enter_hands(ending.verdict, ending.stake, alike.rounds, rules);
            }
        }
    }
}

impl Automaton {
    /// Follows the rounds of a single hand up to the shuffle, or until one cannot be told from its ending
    /// alone. It goes on until `rounds` is full, and tells how many rounds there are.
    ///
    /// The processor often guesses wrongly where a round ends, and then starts its work again. So this
    /// loop does as little as it can, and all else is left for afterwards.
    #[inline(never)]
    fn follow_rounds(&self, shoe: &Shoe, memory: Option<&Memory>, rounds: &mut [KnownRound]) -> usize {
        let cards = shoe.undealt();
        let cut = shoe.cards_to_cut();
        let links = &self.links[..];
        let kinds = self.kinds;
        let mut next = 0;
        let mut lots = 0;
        for (ended, round) in rounds.iter_mut().enumerate() {
            let first = next;
            next += self.opening;
            let opening = match cards.get(first..next) {
                // The usual deal is unrolled, so that its four cards are looked up side by side.
                Some(&[a, b, c, d]) => {
                    self.kind(a) * kinds.pow(3)
                        + self.kind(b) * kinds.pow(2)
                        + self.kind(c) * kinds
                        + self.kind(d)
                }
                Some(opening) => opening.iter().fold(0, |number, &card| number * kinds + self.kind(card)),
                None => return ended,
            };
            let mut link = links[opening];
            loop {
                while link.is_state() {
                    let Some(&card) = cards.get(next) else { return ended };
                    link = links[link.row() + self.kind(card)];
                    next += 1;
                }
                if link.is_state_or_ending() {
                    break;
                }
                let after = match (self.fork(link), memory) {
                    (Some(Fork::Lot { lot, links }), Some(memory)) => {
                        let result = lot.result(memory.random(lots));
                        lots += 1;
                        links.get(usize::from(result)).copied()
                    }
                    _ => self.by_count(link, shoe, first..next),
                };
                let Some(after) = after else { return ended };
                link = after;
            }
            *round = KnownRound { ending: link.ending() as u32, end: next as u16, lots: lots as u16 };
            if next >= cut {
                return ended + 1;
            }
        }
        rounds.len()
    }

    /// Which way a single hand goes, if the link is a fork by the count.
    #[inline(never)]
    fn by_count(&self, link: Link, shoe: &Shoe, round: Range<usize>) -> Option<Link> {
        let Fork::Count { links, .. } = self.fork(link)? else { return None };
        links.get(self.count(shoe, 0, 1, round)? as usize).copied()
    }

    #[inline(always)]
    fn ending_of(&self, round: KnownRound) -> Ending {
        self.endings[round.ending as usize]
    }
}

/// Lists a counter's bet in each round of a run, for as long as the bet at the round's count is known.
#[inline(always)]
fn look_up_bets(rounds: &[KnownRound], sitting: &Sitting, bets: &mut Vec<BetAtCount>) {
    let you = sitting.you();
    let ends = rounds.iter().map(|round| usize::from(round.end));
    let starts = std::iter::once(0).chain(ends).take(rounds.len());
    let bet_at = |betting_count| Some(BetAtCount { bet: sitting.known_bet(betting_count)?, betting_count });
    if sitting.shoe().counter(you).is_some_and(|counter| counter.own.is_none()) {
        let true_count_after = Count::new(sitting.shoe(), &[], you).true_counts();
        bets.extend(starts.map_while(|start| bet_at(true_count_after(start))));
    } else {
        bets.extend(starts.map_while(|start| bet_at(sitting.betting_count(you, start).ok()?)));
    }
}

/// Lists the bet in each round of a run, where a bet depends on how the rounds before it went. The list stops at a
/// bet that the automaton cannot play, and the sitting then places that bet.
#[inline(never)]
fn ask_for_bets(
    rounds: &[KnownRound],
    automaton: &Automaton,
    sitting: &mut Sitting,
    bets: &mut Vec<BetAtCount>,
) {
    let you = sitting.you();
    let has_limit = sitting.ledger().limit(you).is_some();
    let smallest_bet = Money::whole(sitting.house().min_bet.into());
    let mut account = *sitting.ledger().account(you);
    let mut start = 0;
    for &round in rounds {
        if has_limit && account.bankroll < smallest_bet {
            return;
        }
        let Ok(betting_count) = sitting.betting_count(you, start) else { return };
        if automaton.draws_lots && sitting.known_bet(betting_count).is_none() {
            return;
        }
        let is_covered = |bet: u32| !has_limit || automaton.is_covered(bet.into(), account.bankroll);
        let Some(bet) = sitting.bet_ahead(start, betting_count, &account, is_covered) else { return };
        bets.push(BetAtCount { bet, betting_count });

        let net = automaton.ending_of(round).payout.on_bet(bet);
        account = Account { bankroll: account.bankroll + net, last_bet: bet, last_net: net };
        start = round.end.into();
    }
}

/// Enters a run on the sheet, and has the sitting pay it.
struct Payer<'a> {
    automaton: &'a Automaton,
    ended: &'a mut [AlikeRounds],
    luck: Option<&'a LuckMeter>,
    sheet: &'a mut Sheet,
}

impl Payer<'_> {
    /// Returns how many rounds there are.
    #[inline(always)]
    fn pay(
        &mut self,
        rounds: impl DoubleEndedIterator<Item = (KnownRound, BetAtCount)> + ExactSizeIterator + Clone,
        sitting: &mut Sitting,
    ) -> u64 {
        let automaton = self.automaton;
        let mut from_the_end = rounds.clone().rev();
        let Some((last, BetAtCount { bet: last_bet, .. })) = from_the_end.next() else { return 0 };
        let before_last = from_the_end.next().map(|(round, _)| round).unwrap_or_default();

        let endings = &automaton.endings[..];
        let ended = &mut self.ended[..endings.len()];
        let payout = |round: KnownRound| endings[round.ending as usize].payout;
        let score = |round, bet| Score::of(std::iter::once((payout(round), bet)));
        let mut net = Money::ZERO;
        // One pass over the rounds is quicker than two.
        self.sheet.enter_swings(rounds.clone().map(|(round, BetAtCount { bet, betting_count })| {
            let payout = payout(round);
            net += payout.on_bet(bet);
            let alike = &mut ended[round.ending as usize];
            alike.rounds += 1;
            alike.watched += u64::from(bet == 0);
            alike.wagered += u64::from(bet);
            (Score::of(std::iter::once((payout, bet))), betting_count)
        }));
        if let Some(luck) = self.luck {
            let mut before = KnownRound::default();
            for (round, BetAtCount { bet, betting_count }) in rounds.clone() {
                self.sheet.enter_luck(
                    luck.of_one_bet(sitting, before, bet),
                    score(round, bet),
                    betting_count,
                );
                before = round;
            }
        }

        if let Some(memory) = Bet::of_seat(automaton, 0, sitting.you(), sitting.seats()).memory {
            memory.use_lots(last.lots.into());
        }
        sitting.settle_known_run(KnownRun {
            rounds: rounds.len() as u32,
            net,
            last_bet,
            last_net: payout(last).on_bet(last_bet),
            cards_before_last: before_last.end.into(),
            cards: last.end.into(),
        });
        rounds.len() as u64
    }
}
