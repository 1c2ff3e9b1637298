//! The exact value of a side bet: every way that its cards can fall, with `settle` asked about each.
//!
//! Cards are told apart only as finely as `settle` is seen to look, and the count starts again when
//! it looks closer. Cards are alike wherever they lie in a shoe, so the order in which they are drawn
//! does not matter, and nor do those that the player draws in between.

use rustc_hash::{FxHashMap, FxHashSet};

use super::classes::signature;
use super::{Solver, refusal};
use crate::cards::{Card, Scoring};
use crate::hooks::{Fact, HandFact, HandView, Rules, Settles, Trace};
use crate::host::Host;
use crate::table::{Hand, Payout, Side, Verdict};
use crate::text::{Error, Result};

/// The most ways that are gone through: a few seconds' work.
const MAX_WAYS: usize = 10_000_000;

pub struct SideValue {
    pub name: String,
    pub ev: f64,
    /// The best paid first. No verdict is a plain loss.
    pub outcomes: Vec<SideOutcome>,
}

pub struct SideOutcome {
    pub verdict: Option<Verdict>,
    pub pays: Payout,
    pub chance: f64,
}

/// How finely a card is told from others. Each grain's classes lie within those of the one before.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Grain {
    Unread,
    Worth,
    Rank,
    Card,
}

impl Grain {
    fn of(fact: HandFact) -> Grain {
        match fact {
            _ if fact.is_about_suits() => Grain::Card,
            HandFact::RankAt(_) | HandFact::CountOfRank(_) => Grain::Rank,
            HandFact::CountOfCard(_) => Grain::Card,
            HandFact::Len => Grain::Unread,
            _ => Grain::Worth,
        }
    }

    fn are_alike(self, a: Card, b: Card, scoring: &Scoring) -> bool {
        let agree = [true, scoring.worth(a) == scoring.worth(b), a.rank() == b.rank(), a == b];
        agree[..=self as usize].iter().all(|&agrees| agrees)
    }
}

struct Pricing<'a> {
    rules: &'a mut Rules,
    host: &'a Host,
    side_bet: usize,
    /// For a bet on the deal, each step's; for one on the dealer's final hand, one for all its cards.
    grains: Vec<Grain>,
    has_looked_closer: bool,
    /// For each grain, the cards of each of its classes.
    classes: [Vec<Vec<Card>>; 4],
    left: [f64; Card::IDS],
    /// One hand of each kind that `dealer_hits` tells apart.
    players: Vec<Hand>,
    checked: FxHashSet<usize>,
    ways: usize,
    outcomes: FxHashMap<Option<Verdict>, (Payout, f64)>,
}

impl Solver {
    /// For a game that has just been solved, with the same cards `seen`.
    pub fn price(&mut self, side_bet: usize, seen: &[Card]) -> Result<SideValue> {
        let (mut kinds, mut players) = (FxHashSet::default(), Vec::new());
        for id in 0..self.hands.nodes.len() {
            let witness = self.hands.witness(id);
            let tally = self.oracle.rules.shapes.get(Side::Player, witness.shape).tally;
            let is_whole = tally.len() >= self.oracle.rules.house.opening_cards() && !tally.busted();
            if is_whole && kinds.insert(signature(&self.classes.watched, Side::Player, witness, &self.oracle))
            {
                players.push(Hand::of(witness.cards, witness.shape));
            }
        }
        let (house, rules) = (self.oracle.rules.house.clone(), &mut self.oracle.rules);
        let mut left = [0.0; Card::IDS];
        house.shoe().iter().for_each(|card| left[card.id()] += 1.0);
        seen.iter().filter(|_| !house.is_infinite()).for_each(|card| left[card.id()] -= 1.0);
        let classes = [Grain::Unread, Grain::Worth, Grain::Rank, Grain::Card].map(|grain| {
            let mut classes: Vec<Vec<Card>> = Vec::new();
            for card in Card::every().filter(|card| left[card.id()] > 0.0) {
                match classes.iter_mut().find(|class| grain.are_alike(class[0], card, &house.scoring)) {
                    Some(class) => class.push(card),
                    None => classes.push(vec![card]),
                }
            }
            classes
        });
        let (name, settles) = (rules.side_bets[side_bet].name.clone(), rules.side_bets[side_bet].settles);
        if settles == Settles::AtTheEnd && self.oracle.banker.is_some() {
            return Err(refusal(format!("the side bet `{name}` cannot be solved: the banker draws at will")));
        }
        let mut pricing = Pricing {
            grains: if settles == Settles::OnTheDeal {
                vec![Grain::Unread; house.deal.len()]
            } else {
                vec![Grain::Worth]
            },
            host: &self.host,
            has_looked_closer: true,
            checked: FxHashSet::default(),
            ways: 0,
            outcomes: FxHashMap::default(),
            rules,
            side_bet,
            classes,
            left,
            players,
        };
        while std::mem::take(&mut pricing.has_looked_closer) {
            pricing.outcomes.clear();
            match settles {
                Settles::OnTheDeal => {
                    // The finest come first, so that each later class has a known number of cards left.
                    let mut steps: Vec<usize> = (0..house.deal.len()).collect();
                    steps.sort_by_key(|&step| std::cmp::Reverse(pricing.grains[step]));
                    pricing.deal(&steps, &mut vec![house.deck()[0]; house.deal.len()], 1.0)?
                }
                Settles::AtTheEnd => pricing.draw(Hand::default(), 1.0)?,
            }
        }
        let outcome = |(verdict, (pays, chance))| SideOutcome { verdict, pays, chance };
        let mut outcomes: Vec<SideOutcome> = pricing.outcomes.into_iter().map(outcome).collect();
        outcomes.sort_by(|a, b| b.pays.cmp(&a.pays).then(a.chance.total_cmp(&b.chance)));
        Ok(SideValue {
            name,
            ev: outcomes.iter().map(|each| each.chance * each.pays.units()).sum(),
            outcomes,
        })
    }
}

impl Pricing<'_> {
    /// Takes a card of each class out of the shoe in turn, and gives it to `next` with its chance.
    fn each_card(
        &mut self,
        grain: Grain,
        mut next: impl FnMut(&mut Self, Card, f64) -> Result<()>,
    ) -> Result<()> {
        let (all, taken) = (self.left.iter().sum::<f64>(), f64::from(!self.rules.house.is_infinite()));
        if all == 0.0 {
            return Err(super::stock::runs_out());
        }
        for class in 0..self.classes[grain as usize].len() {
            let class = self.classes[grain as usize][class].iter().copied();
            let count: f64 = class.clone().map(|card| self.left[card.id()]).sum();
            if let Some(card) =
                class.clone().find(|card| self.left[card.id()] > 0.0).filter(|_| !self.has_looked_closer)
            {
                self.left[card.id()] -= taken;
                next(self, card, count / all)?;
                self.left[card.id()] += taken;
            }
        }
        Ok(())
    }

    fn deal(&mut self, steps: &[usize], cards: &mut [Card], chance: f64) -> Result<()> {
        if let Some((&step, later)) = steps.split_first() {
            return self.each_card(self.grains[step], |pricing, card, share| {
                cards[step] = card;
                pricing.deal(later, cards, chance * share)
            });
        }
        let (house, mut hands) = (self.rules.house.clone(), [Hand::default(); 2]);
        for (&card, step) in cards.iter().zip(&house.deal) {
            hands[step.side() as usize].take(card, step.side(), &mut self.rules.shapes)?;
        }
        self.settle(hands, chance)?;
        for (side, fact) in self.reads() {
            if fact == HandFact::Stake && house.stakes_after.is_some() {
                return Err(self.refusal("it reads `hand.stake`, which the player chooses"));
            }
            let steps = (0..house.deal.len()).filter(|&step| house.deal[step].side() == side);
            for (step, _) in steps.zip(0..).filter(|each| fact.place().is_none_or(|place| place == each.1)) {
                self.look(step, fact);
            }
        }
        Ok(())
    }

    fn draw(&mut self, dealer: Hand, chance: f64) -> Result<()> {
        let opening = self.rules.house.deal.iter().filter(|step| step.side() == Side::Dealer).count();
        let (hits, view) = (dealer.cards().len() < opening, HandView::from(&dealer));
        let hits = hits || opening > 0 && self.rules.dealer_hits(HandView::default(), view)?;
        if !hits
            && opening > 0
            && (self.grains[0] > Grain::Worth || self.checked.insert(dealer.shape().index()))
        {
            for player in &self.players {
                if self.rules.dealer_hits(player.into(), view)? {
                    return Err(self.refusal("the dealer draws further against some hands than others"));
                }
            }
        }
        self.reads().into_iter().filter(|read| read.0 == Side::Dealer).for_each(|read| self.look(0, read.1));
        if hits {
            return self.each_card(self.grains[0], |pricing, card, share| {
                let mut longer = dealer;
                longer.take(card, Side::Dealer, &mut pricing.rules.shapes)?;
                pricing.draw(longer, chance * share)
            });
        }
        // Its fault may come of being shown no hand, which is itself the reason to give.
        let settled = self.settle([Hand::default(), dealer], chance);
        for (side, fact) in self.reads() {
            if side == Side::Player {
                return Err(
                    self.refusal(&format!("it settles at the end, and reads `{}`", Fact::Hand(side, fact)))
                );
            }
            self.look(0, fact);
        }
        settled
    }

    fn settle(&mut self, [hand, dealer]: [Hand; 2], chance: f64) -> Result<()> {
        self.host.check_interrupt()?;
        self.ways += 1;
        if self.ways > MAX_WAYS {
            return Err(self.refusal("the cards that it reads can fall in too many ways"));
        }
        let (verdict, pays) = self.rules.settle(self.side_bet, &hand, &dealer)?;
        let verdict = verdict.map(|id| self.rules.side_bets[self.side_bet].verdict(id).clone());
        self.outcomes.entry(verdict).or_insert((pays, 0.0)).1 += chance;
        Ok(())
    }

    fn reads(&self) -> Vec<(Side, HandFact)> {
        let reads = self.rules.trace.iter().flat_map(Trace::take);
        reads
            .filter_map(|read| if let Fact::Hand(side, fact) = read { Some((side, fact)) } else { None })
            .collect()
    }

    fn look(&mut self, place: usize, fact: HandFact) {
        self.has_looked_closer |= Grain::of(fact) > self.grains[place];
        self.grains[place] = self.grains[place].max(Grain::of(fact));
    }

    fn refusal(&self, why: &str) -> Error {
        refusal(format!(
            "the side bet `{}` cannot be solved: {why}",
            self.rules.side_bets[self.side_bet].name
        ))
    }
}
