//! The exact value of a side bet: every way that its cards can fall, with `settle` asked about each.
//!
//! For a bet on the deal, cards are told apart only as finely as `settle` is seen to look, and the count
//! starts again when it looks closer. A bet on the dealer's final hand uses the solver's own hands and
//! suits. Cards are alike wherever they lie in a shoe, so those that the player draws do not matter.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::graph::Graph;
use super::oracle::unfollowed_refusal;
use super::reads::HandRead;
use super::shown::Shown;
use super::stock::runs_out;
use super::{Attempt, Solver, refusal};
use crate::cards::{Card, Scoring};
use crate::hooks::{Aspect, HandFact, HandView, Hook, Rules, Settles, Trace};
use crate::host::Host;
use crate::table::{Hand, Payout, Side, Verdict};
use crate::text::{Error, Result};

/// The most ways that are gone through: a few seconds' work.
const MAX_WAYS: usize = 10_000_000;

pub struct SideValue {
    pub name: String,
    pub ev: f64,
    /// The best paid first. No verdict is a plain loss.
    pub outcomes: Vec<SideEnding>,
    /// The effects of removal, if those have been worked out.
    pub removal: Vec<(crate::cards::Rank, f64)>,
}

pub struct SideEnding {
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
        match fact.aspect() {
            // No card changes the marks that a hand has when the deal is over.
            Aspect::Size | Aspect::Marks => Grain::Unread,
            Aspect::Score
            | Aspect::ScoreAndMarks
            | Aspect::ScoreWithout(_)
            | Aspect::Worths
            | Aspect::WorthAt(_) => Grain::Worth,
            Aspect::RankAt(_) | Aspect::CountOfRank(_) => Grain::Rank,
            Aspect::SuitAt(_) | Aspect::Suits | Aspect::CountOfCard(_) => Grain::Card,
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
    /// For each step of the deal.
    grains: Vec<Grain>,
    has_looked_closer: bool,
    /// For each grain, the cards of each of its classes.
    classes: [Vec<Vec<Card>>; 4],
    left: [f64; Card::IDS],
    ways: usize,
    outcomes: Outcomes,
}

/// What each verdict pays, and its chance.
type Outcomes = FxHashMap<Option<Verdict>, (Payout, f64)>;

impl Solver {
    /// For a game that has just been solved, with the same cards `seen`.
    pub fn price(&mut self, side_bet: usize, seen: &[Card]) -> Result<SideValue> {
        let rules = &self.oracle.rules.side_bets[side_bet];
        let name = rules.name.clone();
        let outcomes = match rules.settles {
            Settles::OnTheDeal => self.outcomes_of_the_deal(side_bet, seen)?,
            Settles::AtTheEnd => {
                self.begin(Shown { elsewhere: seen.to_vec(), ..Shown::default() }, false);
                self.refining(|solver| solver.outcomes_of_the_dealers_hand(side_bet))?
            }
        };
        let outcome = |(verdict, (pays, chance))| SideEnding { verdict, pays, chance };
        let mut outcomes: Vec<SideEnding> = outcomes.into_iter().map(outcome).collect();
        outcomes.sort_by(|a, b| b.pays.cmp(&a.pays).then(a.chance.total_cmp(&b.chance)));
        Ok(SideValue {
            name,
            ev: outcomes.iter().map(|each| each.chance * each.pays.units()).sum(),
            outcomes,
            removal: Vec::new(),
        })
    }

    /// Plays the dealer's hand out in every way, one card at a time.
    fn outcomes_of_the_dealers_hand(&mut self, side_bet: usize) -> Attempt<Outcomes> {
        let house = self.oracle.rules.house.clone();
        let shoe = self.shoe();
        let no_hand = Hand::default();
        let name = self.oracle.rules.side_bets[side_bet].name.clone();
        if self.oracle.banker.is_some() {
            return Err(cannot_price(&name, "the banker draws at will").into());
        }
        let players = self.one_hand_of_each_class();
        let opening = house.deal.len() - house.opening_cards();
        let Solver { oracle, dealers, host, .. } = self;
        oracle.pace(0, 1);
        let mut level = BTreeMap::from([(Graph::EMPTY, 1.0)]);
        let mut outcomes = Outcomes::default();
        while !level.is_empty() {
            for (id, chance) in std::mem::take(&mut level) {
                host.check_interrupt()?;
                let dealer = dealers.witness(id);
                let out = dealers.nodes[id].key.pile;
                let hands = [(&no_hand).into(), dealer];
                if out.len() < opening || opening > 0 && oracle.dealer_hits(hands)? {
                    if !shoe.has(1, out) {
                        return Err(runs_out().into());
                    }
                    for kind in shoe.kinds_left(out) {
                        *level.entry(dealers.after(id, kind, oracle)?).or_insert(0.0) +=
                            chance * shoe.chance(kind, out);
                    }
                    continue;
                }
                if oracle.may_insure && out.len() < 2 {
                    return Err(cannot_price(&name, "insurance may give the dealer one more card").into());
                }
                for player in &players {
                    if oracle.dealer_hits([player.into(), dealer])? {
                        return Err(cannot_price(
                            &name,
                            "the dealer draws further against some hands than others",
                        )
                        .into());
                    }
                }
                let mut answers = Vec::new();
                let settle = |rules: &mut Rules, hand: HandView, dealer: HandView| {
                    Ok(settled(rules, side_bet, hand, dealer))
                };
                oracle.ask(Hook::Settle, hands, settle, |share, answer| answers.push((share, answer)))?;
                // A fault may come of being shown no hand, so a read of the hand is the first reason to give.
                if let Some(read) = oracle.reads.iter().find(|read| read.side == Side::Player) {
                    return Err(
                        cannot_price(&name, &format!("it settles at the end, and reads `{read}`")).into()
                    );
                }
                for (share, answer) in answers {
                    let (verdict, pays) = answer?;
                    outcomes.entry(verdict).or_insert((pays, 0.0)).1 += chance * share;
                }
            }
        }
        Ok(outcomes)
    }

    fn outcomes_of_the_deal(&mut self, side_bet: usize, seen: &[Card]) -> Result<Outcomes> {
        let house = self.oracle.rules.house.clone();
        let rules = &mut self.oracle.rules;
        let mut left = [0.0; Card::IDS];
        house.shoe().iter().for_each(|card| left[card.id()] += 1.0);
        if !house.is_infinite() {
            seen.iter().for_each(|card| left[card.id()] -= 1.0);
        }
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
        let mut pricing = Pricing {
            grains: vec![Grain::Unread; house.deal.len()],
            host: &self.host,
            has_looked_closer: true,
            ways: 0,
            outcomes: FxHashMap::default(),
            rules,
            side_bet,
            classes,
            left,
        };
        while std::mem::take(&mut pricing.has_looked_closer) {
            pricing.outcomes.clear();
            // The finest come first, so that each later class has a known number of cards left.
            let mut steps: Vec<usize> = (0..house.deal.len()).collect();
            steps.sort_by_key(|&step| std::cmp::Reverse(pricing.grains[step]));
            pricing.deal(&steps, &mut vec![house.deck()[0]; house.deal.len()], 1.0)?;
        }
        Ok(pricing.outcomes)
    }
}

/// A side bet's verdict, and what it pays.
fn settled(
    rules: &mut Rules,
    side_bet: usize,
    hand: HandView,
    dealer: HandView,
) -> Result<(Option<Verdict>, Payout)> {
    let (verdict, pays) = rules.settle(side_bet, hand, dealer)?;
    Ok((verdict.map(|id| rules.side_bets[side_bet].verdict(id).clone()), pays))
}

fn cannot_price(name: &str, why: &str) -> Error {
    refusal(format!("the side bet `{name}` cannot be solved: {why}"))
}

impl Pricing<'_> {
    /// Takes a card of each class out of the shoe in turn, and gives it to `next` with its chance.
    fn each_card(
        &mut self,
        grain: Grain,
        mut next: impl FnMut(&mut Self, Card, f64) -> Result<()>,
    ) -> Result<()> {
        let all = self.left.iter().sum::<f64>();
        let taken = f64::from(!self.rules.house.is_infinite());
        if all == 0.0 {
            return Err(runs_out());
        }
        for class in 0..self.classes[grain as usize].len() {
            if self.has_looked_closer {
                break;
            }
            let class = self.classes[grain as usize][class].iter().copied();
            let count: f64 = class.clone().map(|card| self.left[card.id()]).sum();
            if let Some(card) = class.clone().find(|card| self.left[card.id()] > 0.0) {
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
        let house = self.rules.house.clone();
        let mut hands = [Hand::default(); 2];
        for (&card, step) in cards.iter().zip(&house.deal) {
            hands[step.side() as usize].take(card, step.side(), &mut self.rules.shapes)?;
        }
        self.settle(hands, chance)?;
        for HandRead { side, fact, .. } in self.reads()? {
            if fact == HandFact::Stake && house.has_stakes() {
                return Err(self.refusal("it reads `hand.stake`, which the player chooses"));
            }
            if fact == HandFact::Stake && house.has_raise() {
                return Err(self.refusal("it reads `hand.stake`, which the banker may raise"));
            }
            let steps = (0..house.deal.len()).filter(|&step| house.deal[step].side() == side);
            for (step, _) in steps.zip(0..).filter(|each| fact.place().is_none_or(|place| place == each.1)) {
                self.look(step, fact);
            }
        }
        Ok(())
    }

    fn settle(&mut self, [hand, dealer]: [Hand; 2], chance: f64) -> Result<()> {
        self.host.check_interrupt()?;
        self.ways += 1;
        if self.ways > MAX_WAYS {
            return Err(self.refusal("the cards that the bet reads can fall in too many ways"));
        }
        let (verdict, pays) = settled(self.rules, self.side_bet, (&hand).into(), (&dealer).into())?;
        self.outcomes.entry(verdict).or_insert((pays, 0.0)).1 += chance;
        Ok(())
    }

    /// What `settle` has just read of the two hands.
    fn reads(&self) -> Result<Vec<HandRead>> {
        let mut reads = Vec::new();
        for fact in self.rules.trace.iter().flat_map(Trace::take) {
            reads.extend(HandRead::of(fact).map_err(|fact| unfollowed_refusal(Hook::Settle, fact))?);
        }
        Ok(reads)
    }

    fn look(&mut self, place: usize, fact: HandFact) {
        self.has_looked_closer |= Grain::of(fact) > self.grains[place];
        self.grains[place] = self.grains[place].max(Grain::of(fact));
    }

    fn refusal(&self, why: &str) -> Error {
        cannot_price(&self.rules.side_bets[self.side_bet].name, why)
    }
}
