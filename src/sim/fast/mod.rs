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
mod switches;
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
use crate::cards::Card;
use crate::hooks::{Caching, Rules, Settles};
use crate::sitting::{Sitting, betting_count};
use crate::table::{Account, Count, Hand, Money, Side, Wager};

/// Fewer rounds than this are over before any game could be learnt.
const FEW_ROUNDS: u64 = 100_000;
/// No more rounds than this are followed before they are paid.
const LONGEST_RUN: usize = 256;

/// Whether a run may use the fast path at all. This is the only place that decides it.
pub fn may_be_used(sitting: &Sitting, plan: &Plan, is_logged: bool) -> bool {
    // An automaton does not tell the stake that was chosen in the deal, which a side bet may read.
    let hides_stakes = sitting.rules.house.stakes_after.is_some() && !sitting.rules.side_bets.is_empty();
    plan.caching == Caching::On
        && plan.rounds >= FEW_ROUNDS
        // A log needs each round's cards on the table.
        && !is_logged
        // An automaton knows one banker.
&& !sitting.bank_can_pass() && !hides_stakes
}

pub struct FastPath {
    /// By seat.
    automata: Vec<Rc<Automaton>>,
    /// Whether the table has one hand and no side bet, so that whole runs of rounds can be played at once.
    has_one_bet: bool,
    draws_lots: bool,
    /// For such a table, unless the player counts cards or draws lots.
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
            chain: if has_one_bet && sitting.shoe.counter(sitting.you).is_none() && !automata[0].draws_lots {
                Chain::new(&automata[0])
            } else {
                None
            },
            draws_lots: automata.iter().any(|automaton| automaton.draws_lots),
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
        pay_run(rounds.iter().copied().zip(self.bets.iter().copied()), automaton, luck, sitting, sheet)
    }

    /// Plays and pays the round whose bets are on the table, if it can.
    pub fn play_round(&mut self, sitting: &mut Sitting, sheet: &mut Sheet) -> bool {
        self.try_round(sitting, sheet).is_some()
    }

    #[inline]
    fn try_round(&mut self, sitting: &mut Sitting, sheet: &mut Sheet) -> Option<()> {
        let Sitting { shoe, round, rules, ledger, you, seats, .. } = sitting;
        let layout = &mut round.layout;
        let mut bets = ArrayVec::<Bet, MAX_HANDS>::new();
        for (spot, each) in layout.spots.iter().enumerate() {
            let automaton = &*self.automata[each.seat];
            if !layout.limits.is_empty() && !automaton.is_covered(layout.staked(each.seat), each.seat, ledger)
            {
                return None;
            }
            bets.try_push(Bet::of_seat(automaton, spot, each.seat, seats)).ok()?;
        }
        if rules.house.switch || self.draws_lots {
            for own in bets.chunk_by_mut(|a, b| a.seat == b.seat) {
                // All of a seat's hands get their offers before any is played, so the walk would draw its lots out of order.
                if own.len() > 1 && own[0].automaton.draws_lots {
                    return None;
                }
                if let ([first, second], true) = (own, rules.house.switch) {
                    let switches = first.automaton.switches.as_ref()?;
                    if switches.are_made(shoe.undealt(), first.spot, layout.spots.len())? {
                        (first.automaton, second.automaton) = (&switches.switched, &switches.switched);
                        (first.second_card_from, second.second_card_from) = (second.spot, first.spot);
                    }
                }
            }
        }
        let mut walk = Walk::new(shoe, 0, bets.len(), &bets, ());
        walk.play()?;
        let (cards, mut used, mut dealer) = (shoe.undealt(), walk.used, None);
        for side in &mut layout.side_stakes {
            let deal = bets[0].automaton.opening_cards(cards, side.spot, bets.len());
            // A fault is left for the sitting to meet, with the cards on the table.
            (side.verdict, side.payout) = if rules.side_bets[side.side_bet].settles == Settles::OnTheDeal {
                self.side_memories[side.side_bet].settle(deal, rules).ok()?
            } else {
                if dealer.is_none() {
                    let dealt = deal.filter(|each| each.0.side() == Side::Dealer).map(|each| each.1);
                    let so_far = dealt.chain(cards[walk.used_by_hands..used].iter().copied());
                    dealer = Some(whole_hand_of_dealer(so_far, cards, &mut used, rules)?);
                }
                rules.settlement_by_dealer(side.side_bet, dealer.as_ref()?)?
            };
        }
        for (spot, ending) in walk.endings() {
            layout.spots[spot].payout += ending.payout;
            if layout.spots[spot].seat == *you {
                sheet.enter_hand(ending.verdict, ending.stake, rules);
            }
        }
        for bet in bets.iter().filter(|_| self.draws_lots) {
            if let (Some(memory), Some(seat)) = (bet.memory, bet.seat) {
                memory.use_lots(walk.lots[seat].into());
            }
        }
        drop(walk);
        drop(bets);
        shoe.skip(used);
        sitting.settle();
        Some(())
    }
}

/// The dealer's hand, drawn to its end for a side bet that waits for it. More cards are `used` for that.
#[inline]
fn whole_hand_of_dealer(
    so_far: impl Iterator<Item = Card>,
    cards: &[Card],
    used: &mut usize,
    rules: &mut Rules,
) -> Option<Hand> {
    let mut dealer = Hand::default();
    for card in so_far {
        dealer.take(card, Side::Dealer, &mut rules.shapes).ok()?;
    }
    while !dealer.cards().is_empty() && rules.dealer_hits(&Hand::default(), &dealer).ok()? {
        dealer.take(*cards.get(*used)?, Side::Dealer, &mut rules.shapes).ok()?;
        *used += 1;
    }
    Some(dealer)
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
        let bet = match seat.wager(count, Count::new(shoe, &[], you).after(start), &account, &rules.shapes) {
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
