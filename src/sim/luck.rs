//! The luck of your bets in each round. [`automaton::luck`](super::automaton) has the method.

use std::rc::Rc;

use arrayvec::ArrayVec;

use super::automaton::{Aim, Automaton, Bet, Luck, Surprises, Twin};
use crate::cards::Card;
use crate::hooks::{Player, Rules, Scene, Settles};
use crate::round::Table;
use crate::table::{Count, Hand, House, Move, Shoe, Side, SideStake, Step};
use crate::text::Result;

/// With more cards than this, the values of a side bet by the very cards would be too many.
const MAX_CARDS: usize = 3;
/// Bets beyond this many are left with their luck in.
const MAX_BETS: usize = House::MAX_SEATS.pow(2) + House::MAX_SEATS;

pub struct LuckMeter {
    /// By seat.
    automata: Vec<Rc<Automaton>>,
    surprises: Surprises,
    side_bets: Vec<SideValues>,
}

/// The rough values of one side bet.
enum SideValues {
    /// For each opening card that is no hole card, by the ids of those so far.
    OnTheDeal(Vec<Vec<f32>>),
    /// Beside a hand that stands at once.
    AtTheEnd(Box<Automaton>),
    Unknown,
}

struct Stander;

impl Player for Stander {
    fn decide(&mut self, scene: &Scene) -> Result<Move> {
        let moves = scene.moves();
        Ok(moves.iter().next().filter(|_| !moves.can(Move::Stand)).unwrap_or(Move::Stand))
    }
}

impl SideValues {
    fn learn(
        side_bet: usize,
        table: &mut Table,
        banker: &mut Option<Box<dyn Player>>,
        real: &mut Rules,
    ) -> SideValues {
        let cards = real.house.deal.len() - real.house.dealt(Step::Hole);
        let values = match real.side_bets[side_bet].settles {
            Settles::AtTheEnd => {
                let twin = Twin { table, player: &mut Stander, banker };
                Automaton::learn(twin, real, Aim::LuckOfSideBet(side_bet))
                    .map(Box::new)
                    .map(SideValues::AtTheEnd)
            }
            Settles::OnTheDeal if cards > MAX_CARDS => None,
            Settles::OnTheDeal => {
                let mut levels: Vec<_> =
                    (1..=cards as u32).map(|cards| vec![0.0; Card::IDS.pow(cards)]).collect();
                table.rules.trace = None;
                let mut deals = Deals { side_bet, deck: real.house.deck(), rules: &mut table.rules };
                let valued = deals.value(&real.house.deal, Default::default(), &mut levels, 0);
                valued.ok().map(|_| SideValues::OnTheDeal(levels))
            }
        };
        values.unwrap_or(SideValues::Unknown)
    }
}

/// Settles a side bet on every deal.
struct Deals<'a> {
    side_bet: usize,
    deck: Vec<Card>,
    rules: &'a mut Rules,
}

impl Deals<'_> {
    /// The mean payout, with these steps to come. It fills in the levels from `place` on.
    fn value(
        &mut self,
        steps: &[Step],
        hands: [Hand; 2],
        levels: &mut [Vec<f32>],
        place: usize,
    ) -> Result<f32> {
        let Some((&step, steps)) = steps.split_first() else {
            return Ok(self.rules.settle(self.side_bet, &hands[0], &hands[1])?.1.units() as f32);
        };
        let after = |deals: &mut Deals, card, levels: &mut [Vec<f32>], place| {
            let mut hands = hands;
            hands[step.side() as usize].take(card, step.side(), &mut deals.rules.shapes)?;
            deals.value(steps, hands, levels, place)
        };
        let (false, [level, levels @ ..]) = (step == Step::Hole, &mut *levels) else {
            // A middling card stands for any hole card.
            return after(self, self.deck[self.deck.len() / 8], levels, place);
        };
        let mut sum = 0.0;
        for card in self.deck.clone() {
            let place = place * Card::IDS + card.id();
            level[place] = after(self, card, levels, place)?;
            sum += level[place];
        }
        Ok(sum / self.deck.len() as f32)
    }
}

impl LuckMeter {
    /// The automata are by seat, and were learnt at the `twin` table with [`Aim::Luck`].
    pub fn new(
        automata: Vec<Rc<Automaton>>,
        twin: &mut Table,
        banker: &mut Option<Box<dyn Player>>,
        real: &mut Rules,
    ) -> LuckMeter {
        let side_bets =
            (0..real.side_bets.len()).map(|each| SideValues::learn(each, twin, banker, real)).collect();
        LuckMeter { surprises: Surprises::new(&automata[0], &real.house), automata, side_bets }
    }

    pub fn after_shuffle(&mut self, shoe: &Shoe) {
        self.surprises.look(&self.automata[0], shoe);
    }

    /// Of a round that starts `from` one of the undealt cards, at a table with one bet.
    #[inline(never)]
    pub fn of_lone_bet(&self, shoe: &Shoe, from: usize, bet: u32) -> Luck {
        let weight = Some(Luck { net: bet.into(), for_one: 1.0 });
        self.surprises.luck(
            shoe,
            from,
            1,
            &[Bet { automaton: &self.automata[0], spot: 0, seat: Some(0), weight }],
        )
    }

    /// Of the next round, whose bets are on the table.
    pub fn of_bets(&self, table: &Table) -> Luck {
        let (layout, shoe) = (&table.round.layout, &table.shoe);
        let for_one = (layout.spots_of(table.you).count() as f64).recip();
        let of_spots = layout.spots.iter().enumerate().map(|(spot, each)| {
            let weight = (each.seat == table.you).then_some(Luck { net: each.bet.into(), for_one });
            Bet { automaton: &self.automata[each.seat], spot, seat: Some(each.seat), weight }
        });
        let (mut bets, mut on_the_deal) = (of_spots.collect::<ArrayVec<_, MAX_BETS>>(), 0.0);
        for side in &layout.side_stakes {
            match &self.side_bets[side.side_bet] {
                SideValues::OnTheDeal(levels) => on_the_deal += luck_of_deal(levels, side, table),
                SideValues::AtTheEnd(automaton) if !bets.is_full() => {
                    let weight = Some(Luck { net: side.stake.into(), for_one: 0.0 });
                    bets.push(Bet { automaton, spot: side.spot, seat: None, weight });
                }
                SideValues::AtTheEnd(_) | SideValues::Unknown => {}
            }
        }
        let luck = self.surprises.luck(shoe, 0, layout.spots.len(), &bets);
        Luck { net: luck.net + on_the_deal, ..luck }
    }
}

fn luck_of_deal(levels: &[Vec<f32>], side: &SideStake, table: &Table) -> f64 {
    let (count, mut cards) = (Count::new(&table.shoe, &[], table.you), table.shoe.undealt().iter());
    let (mut left, mut all) = (count.unseen().map(|cards| cards as f32), count.cards_left() as f32);
    let (mut levels, mut place, mut luck) = (levels.iter(), 0, 0.0);
    for &step in &table.rules.house.deal {
        let is_players = step.side() == Side::Player;
        for (spot, card) in
            cards.by_ref().take(if is_players { table.round.layout.spots.len() } else { 1 }).enumerate()
        {
            if (step == Step::Up || is_players && spot == side.spot)
                && let Some(level) = levels.next()
            {
                let values = &level[place * Card::IDS..][..Card::IDS];
                let mean = values.iter().zip(&left).map(|(value, cards)| value * cards).sum::<f32>() / all;
                (luck, place) = (luck + values[card.id()] - mean, place * Card::IDS + card.id());
            }
            if !table.shoe.is_infinite() {
                (left[card.id()], all) = (left[card.id()] - 1.0, all - 1.0);
            }
        }
    }
    f64::from(luck) * f64::from(side.stake)
}
