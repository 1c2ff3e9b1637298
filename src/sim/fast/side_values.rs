//! The rough values of side bets, for measuring their luck.

use super::automaton::Automaton;
use super::learn::Aim;
use crate::cards::Card;
use crate::hooks::{Player, Rules, Scene, Settles};
use crate::sitting::Sitting;
use crate::table::{Count, Hand, Move, Side, SideStake, Step};
use crate::text::Result;

/// With more cards than this, the values of a side bet by the very cards would be too many.
const MAX_CARDS: usize = 3;

/// The rough values of one side bet.
pub enum SideValues {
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
    pub fn learn(side_bet: usize, scratch: &mut Sitting, real: &mut Rules) -> SideValues {
        let cards = real.house.deal.len() - real.house.dealt(Step::Hole);
        let values = match real.side_bets[side_bet].settles {
            Settles::AtTheEnd => {
                scratch.give_player(0, "", Box::new(Stander));
                Automaton::learn(scratch, 0, real, Aim::LuckOfSideBet(side_bet))
                    .map(Box::new)
                    .map(SideValues::AtTheEnd)
            }
            Settles::OnTheDeal if cards > MAX_CARDS => None,
            Settles::OnTheDeal => {
                let mut levels: Vec<_> =
                    (1..=cards as u32).map(|cards| vec![0.0; Card::IDS.pow(cards)]).collect();
                scratch.rules.trace = None;
                let mut deals = EveryDeal { side_bet, deck: real.house.deck(), rules: &mut scratch.rules };
                let valued = deals.value(&real.house.deal, Default::default(), &mut levels, 0);
                valued.ok().map(|_| SideValues::OnTheDeal(levels))
            }
        };
        values.unwrap_or(SideValues::Unknown)
    }
}

/// Settles a side bet on every deal.
struct EveryDeal<'a> {
    side_bet: usize,
    deck: Vec<Card>,
    rules: &'a mut Rules,
}

impl EveryDeal<'_> {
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
        let after = |deals: &mut EveryDeal, card, levels: &mut [Vec<f32>], place| {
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

/// The luck of a side bet that settles on the deal, in the round whose bets are on the table.
pub fn luck_of_deal(levels: &[Vec<f32>], side: &SideStake, sitting: &Sitting) -> f64 {
    let (count, mut cards) = (Count::new(&sitting.shoe, &[], sitting.you), sitting.shoe.undealt().iter());
    let (mut left, mut all) = (count.unseen().map(|cards| cards as f32), count.cards_left() as f32);
    let (mut levels, mut place, mut luck) = (levels.iter(), 0, 0.0);
    for &step in &sitting.rules.house.deal {
        let is_players = step.side() == Side::Player;
        for (spot, card) in
            cards.by_ref().take(if is_players { sitting.round.layout.spots.len() } else { 1 }).enumerate()
        {
            if (step == Step::Up || is_players && spot == side.spot)
                && let Some(level) = levels.next()
            {
                let values = &level[place * Card::IDS..][..Card::IDS];
                let mean = values.iter().zip(&left).map(|(value, cards)| value * cards).sum::<f32>() / all;
                (luck, place) = (luck + values[card.id()] - mean, place * Card::IDS + card.id());
            }
            if !sitting.shoe.is_infinite() {
                (left[card.id()], all) = (left[card.id()] - 1.0, all - 1.0);
            }
        }
    }
    f64::from(luck) * f64::from(side.stake)
}
