//! The rough values of side bets, for measuring their luck. The argument in [`luck`](super::luck) holds for them too.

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
    /// A level for each opening card that is no hole card. It has a value for the ids of all such cards so far.
    OnTheDeal(Vec<Vec<f32>>),
    /// How the side bet goes beside a hand that stands at once.
    AtTheEnd(Box<Automaton>),
    Unknown,
}

struct Stander;

impl Player for Stander {
    fn decide(&mut self, scene: &Scene) -> Result<Move> {
        if scene.moves().can(Move::Stand) {
            return Ok(Move::Stand);
        }
        Ok(scene.moves().iter().next().unwrap_or(Move::Stand))
    }
}

impl SideValues {
    /// This may replace the player of the scratch sitting's first seat.
    pub fn learn(side_bet: usize, scratch: &mut Sitting) -> SideValues {
        match scratch.rules().side_bets[side_bet].settles {
            Settles::AtTheEnd => {
                scratch.give_player(0, "", Box::new(Stander));
                let automaton = Automaton::learn(scratch, 0, Aim::LuckOfSideBet(side_bet));
                automaton.map_or(SideValues::Unknown, |automaton| SideValues::AtTheEnd(Box::new(automaton)))
            }
            Settles::OnTheDeal => SideValues::of_every_deal(side_bet, scratch.rules_mut()),
        }
    }

    fn of_every_deal(side_bet: usize, rules: &mut Rules) -> SideValues {
        let house = rules.house.clone();
        let cards = house.deal.len() - house.dealt(Step::Hole);
        if cards > MAX_CARDS {
            return SideValues::Unknown;
        }
        let mut levels: Vec<_> = (1..=cards as u32).map(|cards| vec![0.0; Card::IDS.pow(cards)]).collect();
        let mut deals = EveryDeal { side_bet, deck: house.deck(), rules };
        match deals.value(&house.deal, Default::default(), &mut levels, 0) {
            Ok(_) => SideValues::OnTheDeal(levels),
            Err(_) => SideValues::Unknown,
        }
    }
}

/// Settles a side bet on every deal.
struct EveryDeal<'a> {
    side_bet: usize,
    deck: Vec<Card>,
    rules: &'a mut Rules,
}

impl EveryDeal<'_> {
    /// The mean payout, with these steps to come. It fills in the levels for the cards that follow those at `place`.
    fn value(
        &mut self,
        steps: &[Step],
        hands: [Hand; 2],
        levels: &mut [Vec<f32>],
        place: usize,
    ) -> Result<f32> {
        let Some((&step, later_steps)) = steps.split_first() else {
            let (_, payout) = self.rules.settle(self.side_bet, &hands[0], &hands[1])?;
            return Ok(payout.units() as f32);
        };
        if step == Step::Hole {
            // A middling card stands for any hole card.
            let hands = self.with_card(hands, step, self.deck[self.deck.len() / 8])?;
            return self.value(later_steps, hands, levels, place);
        }
        let (level, later_levels) = levels.split_first_mut().expect("each card but a hole card has a level");
        let mut sum = 0.0;
        for card in self.deck.clone() {
            let place = place * Card::IDS + card.id();
            let hands = self.with_card(hands, step, card)?;
            level[place] = self.value(later_steps, hands, later_levels, place)?;
            sum += level[place];
        }
        Ok(sum / self.deck.len() as f32)
    }

    fn with_card(&mut self, mut hands: [Hand; 2], step: Step, card: Card) -> Result<[Hand; 2]> {
        hands[step.side() as usize].take(card, step.side(), &mut self.rules.shapes)?;
        Ok(hands)
    }
}

/// The luck of a side bet that settles on the deal, in the round whose bets are on the table.
pub fn luck_of_deal(levels: &[Vec<f32>], side: &SideStake, sitting: &Sitting) -> f64 {
    let shoe = sitting.shoe();
    let count = Count::new(shoe, &[], sitting.you());
    let mut copies_left = count.unseen().map(|cards| cards as f32);
    let mut cards_left = count.cards_left() as f32;
    let mut cards = shoe.undealt().iter();
    let mut levels = levels.iter();
    let mut place = 0;
    let mut luck = 0.0;
    for &step in &sitting.house().deal {
        let is_players = step.side() == Side::Player;
        let cards_in_step = if is_players { sitting.layout().spots.len() } else { 1 };
        for (spot, card) in cards.by_ref().take(cards_in_step).enumerate() {
            let has_level = step == Step::Up || is_players && spot == side.spot;
            if has_level && let Some(level) = levels.next() {
                let values = &level[place * Card::IDS..][..Card::IDS];
                let sum: f32 = values.iter().zip(&copies_left).map(|(value, copies)| value * copies).sum();
                luck = luck + values[card.id()] - sum / cards_left;
                place = place * Card::IDS + card.id();
            }
            if !shoe.is_infinite() {
                copies_left[card.id()] -= 1.0;
                cards_left -= 1.0;
            }
        }
    }
    f64::from(luck) * f64::from(side.stake)
}
