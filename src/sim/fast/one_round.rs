//! Plays one round whose bets are on the table, with any number of hands and side bets.

use arrayvec::ArrayVec;

use super::FastPath;
use super::walk::{Bet, MAX_HANDS, Walk};
use crate::cards::Card;
use crate::hooks::{AfterRound, Fact, HandFact, Rules, Settles};
use crate::round::pay_from_pot;
use crate::sim::stats::Sheet;
use crate::sitting::Sitting;
use crate::table::{Hand, Layout, Money, Payout, Side};

/// The hands that a round has ended with, as far as its cards tell them. Hooks that look back on the round are
/// answered from their caches, where these hands settle the answer.
#[derive(Default)]
pub struct FinalHands {
    /// Whether there is only one punter's hand, and it holds all the cards that it was dealt. That hand is `only`.
    has_only: bool,
    only: Hand,
    punters: usize,
    dealer: Hand,
}

impl FastPath {
    /// Plays and pays the round, if it can.
    pub fn play_round(&mut self, sitting: &mut Sitting, sheet: &mut Sheet) -> bool {
        let Some((used, after)) = self.try_round(sitting, sheet) else { return false };
        sitting.shoe.skip(used);
        sitting.settle();
        sitting.go_on(None, after);
        true
    }

    /// Gives how many cards the round takes, and what the game does after it.
    #[inline]
    fn try_round(&mut self, sitting: &mut Sitting, sheet: &mut Sheet) -> Option<(usize, AfterRound)> {
        let Sitting { shoe, round, rules, ledger, you, seats, .. } = sitting;
        let (layout, cards) = (&mut round.layout, shoe.undealt());
        let for_pot = match &mut self.pots {
            Some(pots) => Some(pots.automaton(layout, rules)?),
            None => None,
        };
        let mut bets = ArrayVec::<Bet, MAX_HANDS>::new();
        for (spot, each) in layout.spots.iter().enumerate() {
            let automaton = for_pot.unwrap_or(&self.automata[each.seat]);
            if !layout.limits.is_empty() && !automaton.is_covered(layout.staked(each.seat), each.seat, ledger)
            {
                return None;
            }
            bets.try_push(Bet::of_seat(automaton, spot, each.seat, seats)).ok()?;
        }
        if rules.house.switch || self.draws_lots {
            arrange_seats(&mut bets, cards, rules.house.switch)?;
        }
        let mut walk = Walk::new(shoe, 0, bets.len(), &bets, ());
        walk.play()?;

        // A fault is left for the sitting to meet, with the cards on the table.
        let mut used = walk.used;
        let draws_on =
            layout.side_stakes.iter().any(|side| rules.side_bets[side.side_bet].settles == Settles::AtTheEnd);
        let hands = &mut self.final_hands;
        if draws_on || rules.has_after_round {
            hands.fill(&walk, &bets, cards, draws_on.then_some(&mut used), rules)?;
        }
        for side in &mut layout.side_stakes {
            (side.verdict, side.payout) = match rules.side_bets[side.side_bet].settles {
                Settles::AtTheEnd => rules.known_settlement(side.side_bet, |fact| hands.read(fact, rules))?,
                _ => self.side_memories[side.side_bet]
                    .settle(bets[0].automaton.opening_cards(cards, side.spot, bets.len()), rules)
                    .ok()?,
            };
        }
        for (spot, ending) in walk.endings() {
            layout.spots[spot].payout += ending.payout;
            layout.spots[spot].rides += u32::from(ending.stake) * u32::from(ending.rides);
        }
        pay_from_pot(layout, rules);
        let after =
            if rules.has_after_round { hands.after_round(layout, rules)? } else { AfterRound::default() };

        for (spot, ending) in walk.endings().filter(|(spot, _)| layout.spots[*spot].seat == *you) {
            sheet.enter_staked(u64::from(ending.halves_paid) * u64::from(layout.spots[spot].bet));
            sheet.enter_hands(ending.verdict, ending.stake, 1, rules);
        }
        for bet in bets.iter().filter(|_| self.draws_lots) {
            if let (Some(memory), Some(seat)) = (bet.memory, bet.seat) {
                memory.use_lots(walk.lots[seat].into());
            }
        }
        Some((used, after))
    }
}

/// Makes the switches. Gives nothing if a seat's hands cannot be followed one after the other.
#[inline]
fn arrange_seats(bets: &mut [Bet], cards: &[Card], may_switch: bool) -> Option<()> {
    let spots = bets.len();
    for own in bets.chunk_by_mut(|a, b| a.seat == b.seat) {
        // All of a seat's hands get their offers before any is played, so the walk would draw its lots out of order.
        if own.len() > 1 && own[0].automaton.draws_lots {
            return None;
        }
        if let ([first, second], true) = (own, may_switch) {
            let switches = first.automaton.switches.as_ref()?;
            if switches.are_made(cards, first.spot, spots)? {
                (first.automaton, second.automaton) = (&switches.switched, &switches.switched);
                (first.second_card_from, second.second_card_from) = (second.spot, first.spot);
            }
        }
    }
    Some(())
}

impl FinalHands {
    /// With `used`, the dealer draws on to the end for a side bet, and those cards are counted there.
    #[inline]
    fn fill(
        &mut self,
        walk: &Walk<()>,
        bets: &[Bet],
        cards: &[Card],
        used: Option<&mut usize>,
        rules: &mut Rules,
    ) -> Option<()> {
        let automaton = bets[0].automaton;
        self.punters = walk.endings().count();
        self.has_only =
            self.punters == 1 && rules.house.actions.iter().all(|(_, action)| action.discard == 0);
        self.only.clear();
        self.dealer.clear();
        let mut give = |side, card| match side {
            Side::Dealer => self.dealer.take(card, side, &mut rules.shapes).ok(),
            Side::Player if self.has_only => self.only.take(card, side, &mut rules.shapes).ok(),
            Side::Player => Some(()),
        };
        automaton.opening_cards(cards, 0, bets.len()).try_for_each(|(step, card)| give(step.side(), card))?;
        let (by_hands, by_dealer) = cards[..walk.used].split_at(walk.used_by_hands);
        by_hands[automaton.cards_dealt(bets.len())..]
            .iter()
            .try_for_each(|&card| give(Side::Player, card))?;
        by_dealer.iter().try_for_each(|&card| give(Side::Dealer, card))?;

        if let Some(used) = used {
            while !self.dealer.cards().is_empty() && rules.dealer_hits(&Hand::default(), &self.dealer).ok()? {
                self.dealer.take(*cards.get(*used)?, Side::Dealer, &mut rules.shapes).ok()?;
                *used += 1;
            }
        }
        Some(())
    }

    #[inline]
    fn read(&self, fact: Fact, rules: &Rules) -> Option<i64> {
        let (side, hand, fact) = match fact {
            Fact::Others => return Some(self.punters as i64),
            Fact::Hand(Side::Dealer, fact) => (Side::Dealer, &self.dealer, fact),
            // The hand has not been split, so these two follow from its cards. Its other marks are not known.
            Fact::Hand(Side::Player, fact) | Fact::Other(0, fact)
                if !matches!(
                    fact.aspect(),
                    crate::hooks::Aspect::Marks | crate::hooks::Aspect::ScoreAndMarks
                ) || matches!(fact, HandFact::Natural | HandFact::Splits) =>
            {
                (Side::Player, self.has_only.then_some(&self.only)?, fact)
            }
            _ => return None,
        };
        Some(fact.read(hand.cards(), rules.shapes.get(side, hand.shape()), rules.shapes.scoring()))
    }

    /// If the answer is not known, the payouts are taken back for the sitting to play the round.
    #[inline]
    fn after_round(&self, layout: &mut Layout, rules: &Rules) -> Option<AfterRound> {
        let after = rules.known_after_round(|fact| match fact {
            Fact::Pot => Some(layout.pot_after().unwrap_or_default().as_fact()),
            Fact::RoundNumber => Some(layout.number.into()),
            _ => self.read(fact, rules),
        });
        if after.is_none() {
            layout
                .spots
                .iter_mut()
                .for_each(|spot| (spot.payout, spot.unpaid, spot.rides) = (Payout::ZERO, Money::ZERO, 0));
        }
        after
    }
}
