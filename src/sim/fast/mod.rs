//! The fast path: rounds played from an [automaton](automaton) of the game, without asking any script.
//!
//! The fast path only peeks at the cards until it knows how a round ends. Wherever it cannot tell, it leaves
//! the sitting as it was, and the sitting plays that round. The results are the same either way.

mod automaton;
mod chain;
mod counts;
mod learn;
mod luck;
mod side_memory;
mod side_values;
mod values;
mod walk;

use std::ops::ControlFlow;
use std::rc::Rc;

use arrayvec::ArrayVec;

pub use learn::{Aim, learn};
pub use luck::LuckMeter;

use automaton::{Automaton, Ending, KnownRound};
use chain::Chain;
use side_memory::SideMemory;
use walk::{Bet, MAX_HANDS, Walk};

use super::plan::Plan;
use super::stats::{Score, Sheet};
use crate::hooks::{Caching, Settles, SideRules};
use crate::sitting::{Sitting, betting_count};
use crate::table::{Count, Money};

/// Fewer rounds than this are over before any game could be learnt.
const FEW_ROUNDS: u64 = 100_000;
/// No more rounds than this are followed before they are paid.
const LONGEST_RUN: usize = 256;

/// Whether a run may use the fast path at all. This is the only place that decides it.
pub fn may_be_used(sitting: &Sitting, plan: &Plan, is_logged: bool) -> bool {
    let house = &sitting.rules.house;
    // An automaton tells neither the final hands nor the stake that was chosen in the deal.
    let sees_too_much =
        |side_bet: &SideRules| side_bet.settles == Settles::AtTheEnd || house.stakes_after.is_some();
    plan.caching == Caching::On
        && plan.rounds >= FEW_ROUNDS
        // A log needs each round's cards on the table.
        && !is_logged
        // An automaton follows one hand, against one banker.
        && !house.switch
        && !sitting.bank_can_pass()
        && !sitting.rules.side_bets.iter().any(sees_too_much)
}

pub struct FastPath {
    /// By seat.
    automata: Vec<Rc<Automaton>>,
    /// Whether the table has one hand and no side bet, so that whole runs of rounds can be played at once.
    has_one_bet: bool,
    /// For such a table, unless the player count cards.
    chain: Option<Chain>,
    /// Room for a run of rounds, and for their bets and counts.
    rounds: Vec<KnownRound>,
    bets: Vec<(u32, i32)>,
    side_memories: Vec<SideMemory>,
}

impl FastPath {
    pub fn new(automata: Vec<Rc<Automaton>>, sitting: &Sitting) -> FastPath {
        let rules = &sitting.rules;
        let has_one_bet = !rules.house.has_several_hands() && rules.side_bets.is_empty();
        FastPath {
            chain: if has_one_bet && sitting.shoe.counter(sitting.you).is_none() {
                Chain::new(&automata[0])
            } else {
                None
            },
            automata,
            has_one_bet,
            rounds: vec![KnownRound::default(); LONGEST_RUN],
            bets: Vec::new(),
            side_memories: (0..rules.side_bets.len())
                .map(|side_bet| SideMemory::new(side_bet, &rules.house))
                .collect(),
        }
    }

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
        let (true, Ok(count)) = (self.has_one_bet, betting_count(you, shoe, 0)) else { return 0 };
        let bet_at = |count: i32| Some(sitting.rules.house.within_limits(known_bets.at(count)?));
        let Some(first_bet) =
            bet_at(count).filter(|&bet| automaton.is_covered(bet.into(), you, &sitting.ledger))
        else {
            return 0;
        };
        // Under table stakes, what may be staked depends on the round before.
        let most = if sitting.ledger.limit(you).is_some() { 1 } else { most };

        let room = &mut self.rounds[..most.min(LONGEST_RUN as u64) as usize];
        let chain = self.chain.as_ref().filter(|_| most > 1 && shoe.cards_to_cut() > 1);
        let ended = match chain.map_or(ControlFlow::Continue(0), |chain| chain.follow(shoe, room)) {
            ControlFlow::Continue(known) => automaton.follow(shoe, room, known),
            ControlFlow::Break(ended) => ended,
        };
        let rounds = &room[..ended];
        let Some(counter) = shoe.counter(you) else {
            return pay_run(
                rounds.iter().map(|&round| (round, (first_bet, count))),
                automaton,
                luck,
                sitting,
                sheet,
            );
        };
        let starts =
            std::iter::once(0).chain(rounds.iter().map(|round| round.end as usize)).take(rounds.len());
        let with_bet = |count: i32| Some((bet_at(count)?, count));
        self.bets.clear();
        if counter.own.is_some() {
            self.bets.extend(starts.map_while(|start| with_bet(betting_count(you, shoe, start).ok()?)));
        } else {
            let true_count = Count::new(shoe, &[], you).true_counts();
            self.bets.extend(starts.map_while(|start| with_bet(true_count(start))));
        }
        pay_run(rounds.iter().copied().zip(self.bets.iter().copied()), automaton, luck, sitting, sheet)
    }

    /// Plays and pays the round whose bets are on the table, if it can.
    pub fn play_round(&mut self, sitting: &mut Sitting, sheet: &mut Sheet) -> bool {
        self.try_round(sitting, sheet).is_some()
    }

    #[inline]
    fn try_round(&mut self, sitting: &mut Sitting, sheet: &mut Sheet) -> Option<()> {
        let Sitting { shoe, round, rules, ledger, you, .. } = sitting;
        let layout = &mut round.layout;
        let mut bets = ArrayVec::<Bet, MAX_HANDS>::new();
        for (spot, each) in layout.spots.iter().enumerate() {
            let automaton = &*self.automata[each.seat];
            if !layout.limits.is_empty() && !automaton.is_covered(layout.staked(each.seat), each.seat, ledger)
            {
                return None;
            }
            bets.try_push(Bet { automaton, spot, seat: Some(each.seat) }).ok()?;
        }
        let mut walk = Walk::new(shoe, 0, bets.len(), &bets, ());
        walk.play()?;
        for side in &mut layout.side_stakes {
            let deal = bets[0].automaton.opening_cards(shoe.undealt(), side.spot, bets.len());
            // A fault is left for the sitting to meet, with the cards on the table.
            (side.verdict, side.payout) = self.side_memories[side.side_bet].settle(deal, rules).ok()?;
        }
        for (spot, ending) in walk.endings() {
            layout.spots[spot].payout += ending.payout;
            if layout.spots[spot].seat == *you {
                sheet.enter_hand(ending.verdict, ending.stake, rules);
            }
        }
        let used = walk.used;
        drop(walk);
        shoe.skip(used);
        sitting.settle();
        Some(())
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
) -> u64 {
    let played = rounds.clone().map(|(round, (bet, count))| (automaton.ending_of(round), bet, count));
    let Some((last, last_bet, _)) = played.clone().next_back() else { return 0 };
    let score = |ending: Ending, bet| Score::of([(ending.payout, bet)].into_iter());
    // Each of these loops is quicker for being apart from the other.
    sheet.enter(played.clone().map(|(ending, bet, count)| (score(ending, bet), count)));
    let (mut net, last_net) = (Money::ZERO, last.payout.on_bet(last_bet));
    for (ending, bet, _) in played.clone() {
        net += ending.payout.on_bet(bet);
        sheet.enter_hand(ending.verdict, ending.stake, &sitting.rules);
    }
    sitting.ledger.pay(sitting.you, net - last_net);
    sitting.ledger.settle(sitting.you, last_bet, last_net);
    if let Some(banker) = sitting.banker {
        sitting.ledger.pay(banker, last_net - net);
        sitting.ledger.settle(banker, 0, Money::ZERO - last_net);
    }

    let ends = rounds.map(|round| round.0.end as usize);
    if let Some(luck) = luck {
        for (start, (ending, bet, count)) in std::iter::once(0).chain(ends.clone()).zip(played) {
            sheet.enter_luck(luck.of_one_bet(&sitting.shoe, start, bet), score(ending, bet), count);
        }
    }
    let [end, start] = [0, 1].map(|back| ends.clone().nth_back(back).unwrap_or(0));
    sitting.shoe.skip_rounds(start);
    sitting.shoe.skip(end - start);
    ends.len() as u64
}
