//! Asks the hooks about one witness, and makes sure that the answer holds for all it stands for.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::banker::ScriptedBanker;
use super::detail::{Detail, Witness};
use super::reads::{HandRead, Unfollowed};
use super::shown::{Shown, ShownStart};
use super::suit_stages::SuitStages;
use super::suits::{SuitQuestion, Suiting};
use super::work::{Task, Workload};
use super::{Attempt, Halt, refusal};
use crate::cards::Card;
use crate::hooks::{BankersChoice, Fact, HandFact, HandView, Hook, Player, Rules, Scene, TableView};
use crate::table::{
    Account, Count, Cover, DealStep, Hand, Marks, Move, Moves, Pot, Question, Reply, Shoe, Side, Stake,
    Stakes,
};
use crate::text::{Error, Recipe, Result, listed};

/// The most times that hooks are asked again with other suits in one solve, and how many of those
/// may go to the first face-up cards, for which most suitings are worked out.
const MAX_SUITED_CALLS: usize = 40_000_000;
const FIRST_SUITED_CALLS: usize = 8_000_000;
const MAX_KEPT_SUITINGS: usize = 500_000;

const SPLITS: Fact = Fact::Hand(Side::Player, HandFact::Splits);

/// A verdict, averaged over suits.
#[derive(Clone, Copy, Debug, Default)]
pub struct MeanVerdict {
    /// The mean net on each paid and each free unit of stake, with no verdict counting 0.
    pub on_paid: f64,
    pub on_free: f64,
    /// The chance of no verdict.
    pub goes_on: f64,
}

impl MeanVerdict {
    #[inline]
    pub fn net(&self, stake: Stake) -> f64 {
        self.on_paid * f64::from(stake.paid) + self.on_free * f64::from(stake.free)
    }
}

pub struct Oracle {
    pub rules: Rules,
    pub detail: Detail,
    /// What the last question read.
    pub reads: Vec<HandRead>,
    pub shown: Shown,
    pub workload: Workload,
    /// The pot that the hand faces, with the hand's bet.
    pub pot: Option<Pot>,
    /// Who draws for the dealer where that is at will, if not the house.
    pub banker: Option<ScriptedBanker>,
    /// Whether the rules have been seen to leave a choice to the banker, and to let a hand fold.
    pub banker_has_choice: bool,
    pub may_fold: bool,
    /// Whether the rules have been seen to offer insurance.
    pub may_insure: bool,
    /// How many cards each hand had in the last question.
    lens: [usize; 2],
    suitings: FxHashMap<SuitQuestion, Rc<[Suiting]>>,
    kept_suitings: usize,
    suited_calls: usize,
    allowed_suited_calls: usize,
    pub suit_stages: SuitStages,
    /// The game's reads that tell one split hand from another.
    split_reads: Vec<(Hook, Fact)>,
    /// A strategy is shown a fresh table, and refused if it looks at it.
    shoe: Rc<Shoe>,
}

/// A hand's marks, with a note that one fact of them has been read.
fn marks_of(hand: HandView, read: HandFact, rules: &Rules) -> Marks {
    rules.trace.iter().for_each(|trace| trace.note(Fact::Hand(Side::Player, read)));
    rules.shapes.get(Side::Player, hand.shape).marks
}

/// The most that the pot pays on each unit of a hand's stake, where the hand wins at these odds.
fn most_paid_on_a_unit(pot: Pot, odds: f64, hand: HandView, rules: &Rules) -> Result<f64> {
    let longest_odds = if pot.is_shared() { rules.longest_odds().max(1.0) } else { odds };
    // The stakes are no more than the pot holds, unless some of a stake is free.
    if longest_odds <= 1.0 && !marks_of(hand, HandFact::Free, rules).free {
        return Ok(f64::INFINITY);
    }
    let most = pot.most_paid(longest_odds) / f64::from(marks_of(hand, HandFact::Stake, rules).stake);
    if pot.is_shared() && odds > most {
        return Err(refusal(
            "this hand cannot be solved: the other hands may leave the pot too small to pay it",
        ));
    }
    Ok(most)
}

impl Oracle {
    pub fn new(mut rules: Rules) -> Oracle {
        rules.trace = Some(Default::default());
        Oracle {
            detail: Detail::new(&rules.house),
            pot: Pot::fresh(&rules.house),
            shoe: Rc::new(Shoe::fixed(&rules.house, Vec::new())),
            rules,
            reads: Vec::new(),
            shown: Shown::default(),
            workload: Workload::default(),
            banker: None,
            banker_has_choice: false,
            may_fold: false,
            may_insure: false,
            lens: [0; 2],
            suitings: FxHashMap::default(),
            kept_suitings: 0,
            suited_calls: 0,
            allowed_suited_calls: 0,
            suit_stages: SuitStages::default(),
            split_reads: Vec::new(),
        }
    }

    pub fn show(&mut self, shown: Shown) {
        self.forget_suitings();
        self.shown = shown;
    }

    fn forget_suitings(&mut self) {
        self.suitings = FxHashMap::default();
        self.kept_suitings = 0;
    }

    /// Starts on the next of `all` sets of face-up cards. A solve that is on its way to the limit is
    /// refused as soon as that shows.
    pub fn pace(&mut self, done: usize, all: usize) {
        if done == 0 {
            self.suited_calls = 0;
        }
        self.allowed_suited_calls = FIRST_SUITED_CALLS + (MAX_SUITED_CALLS - FIRST_SUITED_CALLS) / all * done;
    }

    /// Forgets what hooks have read while they were asked directly.
    pub fn drop_reads(&self) {
        self.rules.trace.iter().for_each(|trace| drop(trace.take()));
    }

    pub fn reads_suits(&self) -> bool {
        self.suit_stages.has_reads()
    }

    /// Asks `opening`, `outright` or `showdown`.
    pub fn judge(&mut self, hook: Hook, hand: Witness, dealer: Witness) -> Attempt<MeanVerdict> {
        let mut mean = MeanVerdict::default();
        let mut ends = false;
        let pot = self.pot;
        let pays = |rules: &mut Rules, hand: HandView, dealer: HandView| {
            let Some(verdict) = rules.judge(hook, hand, dealer)? else { return Ok(None) };
            if rules.verdict(verdict).rides > 0 {
                return Err(refusal("the game cannot be solved: a stake may ride on to the next round"));
            }
            let pays =
                [Stake::ONE, Stake::ONE.matched(true)].map(|stake| rules.payout(verdict, stake).units());
            let most = match pot {
                Some(pot) if pays[0] > 0.0 => most_paid_on_a_unit(pot, pays[0], hand, rules)?,
                _ => f64::INFINITY,
            };
            Ok(Some(pays.map(|pays| pays.min(most))))
        };
        self.ask(hook, [hand, dealer], pays, |chance, pays| match pays {
            Some([on_paid, on_free]) => {
                mean.on_paid += chance * on_paid;
                mean.on_free += chance * on_free;
                ends = true;
            }
            None => mean.goes_on += chance,
        })?;
        if !ends {
            mean.goes_on = 1.0;
        } else if mean.goes_on > 0.0 {
            self.suit_stages.note_ending(hook, hand.cards.len())?;
        }
        Ok(mean)
    }

    /// The legal moves that the pot covers.
    pub fn moves(&mut self, hands: [Witness; 2]) -> Attempt<Moves> {
        let pot = self.pot;
        self.steer(Hook::Moves, hands, |rules, hand, dealer| {
            let legal = rules.moves(hand, dealer)?;
            let Some(pot) = pot else { return Ok(legal) };
            if legal.can(Move::Split) {
                return Err(refusal("the game cannot be solved: split hands share one pot"));
            }
            if legal.iter().all(|made| rules.house.cost_of(made, legal, Marks::NONE) == 0) {
                return Ok(legal);
            }
            let marks = marks_of(hand, HandFact::Stake, rules);
            Ok(pot.cover(marks.stake).moves(legal, marks, &rules.house))
        })
    }

    /// The legal stakes that the pot covers.
    pub fn stakes(&mut self, hands: [Witness; 2]) -> Attempt<Stakes> {
        if !self.rules.house.has_stakes() {
            return Ok(Stakes::ONE);
        }
        let legal = self.steer(Hook::Stakes, hands, |rules, hand, dealer| rules.stakes(hand, dealer))?;
        self.may_fold |= legal.may_fold();
        Ok(self.pot.map_or(legal, |pot| pot.cover(1).stakes(legal)))
    }

    /// The marks of a hand with this stake once the banker has raised.
    pub fn raised_marks(&self, multiple: u16) -> Marks {
        let cover = self.pot.map(|pot| pot.cover(multiple));
        Marks::raised_to(Cover::raised_stake(cover, multiple))
    }

    /// What the game says of the raise, where these are the dealer's opening cards.
    pub fn raise(&mut self, dealt: &[Card]) -> Attempt<BankersChoice> {
        let house = &self.rules.house;
        let Some((before, _)) = house.cards_around(DealStep::Raise) else {
            return Ok(BankersChoice { by_house: false, at_will: false });
        };
        let cards = &dealt[..before.iter().filter(|step| step.side() == Side::Dealer).count()];
        let nothing = Hand::default();
        let shape = self.rules.shapes.of(Side::Dealer, cards, Marks::NONE);
        let dealer = Witness { cards, shape, ordered: cards.len(), origin: ShownStart::Deal };
        let choice =
            self.steer(Hook::DealerRaises, [(&nothing).into(), dealer], |rules, nothing, dealer| {
                rules.raise(nothing, dealer)
            })?;
        self.banker_has_choice |= choice.at_will;
        Ok(choice)
    }

    /// Asks a hook whose answer steers the round, and so must not depend on suits.
    pub fn steer<T: PartialEq>(
        &mut self,
        hook: Hook,
        hands: [Witness; 2],
        call: impl FnMut(&mut Rules, HandView, HandView) -> Result<T>,
    ) -> Attempt<T> {
        let mut agreed = None;
        let mut differs = false;
        self.ask(hook, hands, call, |_, answer| {
            differs |= agreed.as_ref().is_some_and(|earlier| *earlier != answer);
            agreed = Some(answer);
        })?;
        match agreed {
            Some(answer) if !differs => Ok(answer),
            _ => Err(self.suits_refusal(hook, "suits change the play itself, not just a payout").into()),
        }
    }

    pub fn consult(
        &mut self,
        player: &mut dyn Player,
        hands: [Witness; 2],
        question: Question,
    ) -> Attempt<Reply> {
        let shoe = self.shoe.clone();
        let account = Account::default();
        let mut table = TableView::new(Count::new(&shoe, &[], 0), &account);
        table.ask(question);
        let hook = match question {
            Question::Offer(_) => Hook::Accept,
            Question::Stake(_) => Hook::Stake,
            Question::Switch => Hook::Swap,
            Question::Forced(only) => return Ok(only),
            Question::Move(_) | Question::Bank(_) | Question::Raise(_) | Question::Call(_) => Hook::Decide,
        };
        let has_pot = self.pot.is_some();
        self.steer(hook, hands, |rules, hand, dealer| {
            if has_pot && let Question::Move(covered) = question {
                table.withheld = rules.moves(hand, dealer)?.less(covered);
            }
            let shapes = &rules.shapes;
            let trace = rules.trace.as_ref();
            crate::hooks::ask(
                player,
                question,
                &Scene { shapes, hand, dealer, table: Some(&table), round: None, trace },
            )
        })
    }

    pub fn dealer_hits(&mut self, hands: [Witness; 2]) -> Attempt<bool> {
        let mut banker = self.banker.take();
        let shoe = self.shoe.clone();
        let mut has_choice = false;
        let hits = self.steer(Hook::DealerHits, hands, |rules, hand, dealer| {
            let draw = rules.draw(hand, dealer)?;
            has_choice |= draw.at_will;
            match &mut banker {
                Some(banker) if draw.at_will => banker.hits([hand, dealer], &shoe, rules),
                _ => Ok(draw.by_house),
            }
        });
        self.banker = banker;
        self.banker_has_choice |= has_choice;
        hits
    }

    /// Gives `each` the answer, or the answer for each way that the suits can fall, with its chance.
    pub fn ask<T>(
        &mut self,
        hook: Hook,
        hands: [Witness; 2],
        mut call: impl FnMut(&mut Rules, HandView, HandView) -> Result<T>,
        mut each: impl FnMut(f64, T),
    ) -> Attempt<()> {
        let held = |side: usize, cards| HandView { cards, shape: hands[side].shape };
        self.workload.add(Task::Question, 1);
        self.reads.clear();
        self.lens = hands.map(|hand| hand.cards.len());
        let answer = call(&mut self.rules, held(0, hands[0].cards), held(1, hands[1].cards));
        if answer.is_err() {
            // A script that looks beyond the two hands may fail only because the solver shows it nothing there.
            self.take_reads(hook)?;
        }
        let answer = answer?;
        let mut suit_reads = self.examine(hook, hands)?;
        if suit_reads.is_empty() {
            each(1.0, answer);
            return Ok(());
        }
        let mut cards = hands.map(|hand| hand.cards.to_vec());
        loop {
            let question =
                SuitQuestion::new(hands, &suit_reads, &self.detail.kinds, &self.shown, &self.rules.house);
            let suitings = self.suitings(hook, &question)?;
            self.workload.add(Task::Suiting, suitings.len());
            let ask = |(suits, _): &Suiting| {
                question.dress(&mut cards, suits, &self.detail.kinds);
                call(
                    &mut self.rules,
                    HandView { cards: &cards[0], shape: hands[0].shape },
                    HandView { cards: &cards[1], shape: hands[1].shape },
                )
            };
            let answers: Vec<T> = suitings.iter().map(ask).collect::<Result<_>>()?;
            let now_read = self.examine(hook, hands)?;
            if now_read.len() == suit_reads.len() {
                suitings.iter().zip(answers).for_each(|(suiting, answer)| each(suiting.1, answer));
                let marks = self.rules.shapes.get(Side::Player, hands[0].shape).marks;
                return Ok(self.suit_stages.note_read(hook, suit_reads[0], hands[0].cards.len(), marks)?);
            }
            suit_reads = now_read;
        }
    }

    /// Moves the trace into `reads`, and refuses a fact that the solver cannot follow.
    fn take_reads(&mut self, hook: Hook) -> Result<()> {
        let Some(trace) = &self.rules.trace else { return Ok(()) };
        for fact in trace.reads().drain(..) {
            let read = HandRead::of(fact).map_err(|unfollowed| unfollowed_refusal(hook, unfollowed))?;
            if let Some(read) = read
                && !self.reads.contains(&read)
            {
                self.reads.push(read);
            }
        }
        Ok(())
    }

    /// Takes the reads, checks that the detail covers them, and returns those of suits.
    fn examine(&mut self, hook: Hook, hands: [Witness; 2]) -> Attempt<Vec<HandRead>> {
        let operations = self.rules.trace.as_ref().map_or(0, |trace| trace.operations.take());
        self.workload.add(Task::Operation, operations as usize);
        if self.workload.is_too_much() {
            return Err(self.detail.too_large().into());
        }
        self.take_reads(hook)?;
        let is_split = self.rules.shapes.get(Side::Player, hands[0].shape).marks.splits > 0;
        if is_split && hook != Hook::Decide {
            self.note_split_reads(hook);
        }
        if self.detail.cover(hook, &self.reads, hands, is_split, &self.rules)? {
            self.forget_suitings();
            return Err(Halt::Refine);
        }
        Ok(self.reads.iter().copied().filter(|read| read.fact.is_about_suits()).collect())
    }

    fn note_split_reads(&mut self, hook: Hook) {
        for fact in [HandFact::Splits, HandFact::Index] {
            let is_read = self.reads.iter().any(|read| read.side == Side::Player && read.fact == fact);
            let entry = (hook, Fact::Hand(Side::Player, fact));
            if is_read && !self.split_reads.contains(&entry) {
                self.split_reads.push(entry);
            }
        }
    }

    fn suitings(&mut self, hook: Hook, question: &SuitQuestion) -> Result<Rc<[Suiting]>> {
        let known = self.suitings.get(question).cloned();
        self.suited_calls += known.as_ref().map_or(0, |known| known.len());
        let work_out = || question.suitings(&self.detail.kinds, &self.shown, &self.rules.house).map(Rc::from);
        let found = match known.clone().or_else(work_out) {
            Some(found) if self.suited_calls < self.allowed_suited_calls => found,
            _ => return Err(self.suits_refusal(hook, "the suits can fall in too many ways")),
        };
        if known.is_none() {
            // Working suitings out costs far more than asking about them.
            self.suited_calls += 4 * question.cards_read() * found.len();
            self.kept_suitings += found.len();
            if self.kept_suitings > MAX_KEPT_SUITINGS {
                self.forget_suitings();
            }
            self.suitings.insert(question.clone(), found.clone());
        }
        Ok(found)
    }

    pub fn resplits_refusal(&self) -> Error {
        // Nearly every game limits the number of hands so, and any other read says more.
        let telling = self
            .split_reads
            .iter()
            .filter(|&&read| read != (Hook::Moves, SPLITS) || self.split_reads.len() == 1);
        let reads = listed(telling.map(|(hook, fact)| format!("`{hook}` reads `{fact}`")), "and");
        let why = format!(
            "the best play cannot be solved: {reads}, \
            so splitting one hand again changes what the others are worth"
        );
        let mend = "it can be solved if `moves` allows only one split, and a strategy can be valued as it is";
        refusal(why).suggest(mend, Recipe::default().with("strategy", "STRATEGY"))
    }

    fn suits_refusal(&self, hook: Hook, why: &str) -> Error {
        let read = match self.reads.iter().rfind(|read| read.fact.is_about_suits()) {
            Some(read) => read.described(self.lens[read.side as usize]),
            None => "suits".to_owned(),
        };
        refusal(format!("this cannot be solved: `{hook}` reads {read}, and {why}"))
    }
}

pub fn unfollowed_refusal(hook: Hook, Unfollowed(fact): Unfollowed) -> Error {
    let (what, known) = match hook {
        _ if Hook::OF_STRATEGIES.contains(&hook) => ("strategy", "its own cards"),
        Hook::Settle => ("side bet", "one hand's cards"),
        _ => ("game", "one hand's cards"),
    };
    refusal(format!(
        "the {what} cannot be solved: `{hook}` reads `{fact}`, \
        and so depends on more than {known} and the dealer's"
    ))
}
