//! Plays one round whose bets are on the table, with any number of hands and side bets.
//!
//! Each hand follows its own seat's automaton. That is sound because no link depends on another hand, and because a
//! [walk](super::walk) gives up unless all the hands agree on how far the dealer draws.

use std::hint::select_unpredictable;
use std::rc::Rc;

use arrayvec::ArrayVec;

use super::automaton::{Automaton, Ending};
use super::final_hands::{EndedHands, Shares};
use super::side_memory::SideMemory;
use super::walk::{Bet, MAX_HANDS, Walk};
use crate::cards::Card;
use crate::hooks::Settles;
use crate::sim::stats::Sheet;
use crate::sitting::{SideResult, Sitting, SpotResult};
use crate::table::House;

pub struct OneRound {
    /// By seat.
    automata: Vec<Rc<Automaton>>,
    draws_lots: bool,
    /// By side bet.
    side_memories: Vec<SideMemory>,
    final_hands: EndedHands,
    /// For the round in hand: each hand's spot and ending, how many lots each seat has drawn, and the result of each
    /// side stake.
    endings: Vec<(usize, Ending)>,
    lots: [u16; House::MAX_SEATS + 1],
    side_results: Vec<SideResult>,
}

impl OneRound {
    pub fn new(automata: Vec<Rc<Automaton>>, sitting: &Sitting) -> OneRound {
        let side_bets = 0..sitting.rules().side_bets.len();
        OneRound {
            draws_lots: automata.iter().any(|automaton| automaton.draws_lots),
            automata,
            side_memories: side_bets.map(|side_bet| SideMemory::new(side_bet, sitting.house())).collect(),
            final_hands: EndedHands::default(),
            endings: Vec::new(),
            lots: [0; _],
            side_results: Vec::new(),
        }
    }

    /// Plays and pays the round. Gives nothing, and changes nothing, if the sitting has to play it.
    #[inline(always)]
    pub fn play(&mut self, sitting: &mut Sitting, sheet: &mut Sheet) -> Option<()> {
        let shares = self.follow_hands(sitting)?;
        let cards = self.settle_side_bets(shares, sitting)?;

        for &(spot, ending) in &self.endings {
            let spot = &sitting.layout().spots[spot];
            if spot.seat == sitting.you() {
                sheet.enter_staked(u64::from(ending.halves_paid) * u64::from(spot.bet));
                sheet.enter_hands(ending.verdict, ending.stake, 1, sitting.rules());
            }
        }
        if self.draws_lots {
            for (seat, &lots) in sitting.seats().iter().zip(&self.lots) {
                if let Some(memory) = seat.player().and_then(|player| player.memory()) {
                    memory.use_lots(lots.into());
                }
            }
        }
        let results = self.endings.iter().map(|&(spot, ending)| SpotResult {
            spot,
            payout: ending.payout,
            rides: u32::from(ending.stake) * u32::from(ending.rides),
        });
        sitting.settle_known_round(cards, results, &self.side_results);
        Some(())
    }

    /// Finds each hand's ending.
    #[inline(always)]
    fn follow_hands(&mut self, sitting: &Sitting) -> Option<Shares> {
        let layout = sitting.layout();
        let mut bets = ArrayVec::<Bet, MAX_HANDS>::new();
        for (spot, each) in layout.spots.iter().enumerate() {
            let automaton = &self.automata[each.seat];
            if let Some(&limit) = layout.limits.get(each.seat)
                && !automaton.is_covered(layout.staked(each.seat), limit)
            {
                return None;
            }
            bets.try_push(Bet::of_seat(automaton, spot, each.seat, sitting.seats())).ok()?;
        }
        if self.draws_lots && draws_lots_for_two_hands(&bets) {
            return None;
        }
        if sitting.house().switch {
            make_switches(&mut bets, sitting.shoe().undealt())?;
        }
        let mut walk = Walk::new(sitting.shoe(), 0, bets.len(), &bets, ());
        walk.play()?;
        self.endings.clear();
        for ending in walk.endings() {
            self.endings.push(ending);
        }
        if self.draws_lots {
            self.lots = walk.lots;
        }
        let hands = self.endings.len();
        Some(Shares { spots: bets.len(), hands, used_by_hands: walk.used_by_hands, used: walk.used })
    }

    /// Finds the result of each side stake. Returns how many cards the round takes in all. A fault is left for the
    /// sitting to meet, with the cards on the table.
    #[inline(always)]
    fn settle_side_bets(&mut self, shares: Shares, sitting: &mut Sitting) -> Option<usize> {
        let (layout, shoe, rules) = sitting.cards_and_rules();
        self.side_results.clear();
        if layout.side_stakes.is_empty() {
            return Some(shares.used);
        }
        let automaton = &self.automata[0];
        let spots = shares.spots;
        let dealer_draws_on =
            layout.side_stakes.iter().any(|side| rules.side_bets[side.side_bet].settles == Settles::AtTheEnd);
        let used = if dealer_draws_on {
            self.final_hands.lay_out(automaton, shoe.undealt(), shares, rules)?
        } else {
            shares.used
        };
        for side in &layout.side_stakes {
            let result = match rules.side_bets[side.side_bet].settles {
                Settles::AtTheEnd => {
                    rules.known_settlement(side.side_bet, |fact| self.final_hands.read(fact, rules))?
                }
                Settles::OnTheDeal => {
                    let deal = automaton.opening_cards(shoe.undealt(), side.spot, spots);
                    self.side_memories[side.side_bet].settle(deal, rules).ok()?
                }
            };
            self.side_results.push(result);
        }
        Some(used)
    }
}

/// All of a seat's hands get their offers before any is played, so a walk would draw such a seat's lots out of order.
fn draws_lots_for_two_hands(bets: &[Bet]) -> bool {
    bets.chunk_by(|a, b| a.seat == b.seat).any(|own| own.len() > 1 && own[0].automaton.draws_lots)
}

/// Gives nothing if it is not known whether a seat switches.
#[inline]
fn make_switches(bets: &mut [Bet], cards: &[Card]) -> Option<()> {
    let spots = bets.len();
    for own in bets.chunk_by_mut(|a, b| a.seat == b.seat) {
        let [first, second] = own else { continue };
        let switches = first.automaton.switches.as_ref()?;
        let are_made = switches.are_made(cards, first.spot, spots)?;
        let automaton = select_unpredictable(are_made, &switches.switched, first.automaton);
        first.automaton = automaton;
        second.automaton = automaton;
        first.second_card_from = select_unpredictable(are_made, second.spot, first.spot);
        second.second_card_from = select_unpredictable(are_made, first.spot, second.spot);
    }
    Some(())
}
