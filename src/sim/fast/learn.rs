//! Learns an automaton, by dealing the sitting every kind of card wherever it wants one.
//!
//! This is done at a scratch sitting, whose scripts print nothing, so the real one is left as it was.
//! States are numbered from the last card back, and those with the same links become one. That leaves
//! few enough of them to stay in the processor's cache.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::automaton::{Automaton, ENDS, Ending, FORKS, Fork, Link, PLAIN};
use super::counts::CountSurvey;
use super::switches::Switches;
use crate::cards::{Card, Rank};
use crate::hooks::{self, Fact, HandFact, Hook, Rules, Scene, Trace};
use crate::round::{Ask, Outline, Round, Want};
use crate::sitting::{Occupant, Sitting};
use crate::table::{Money, Move, Numbering, Payout, Purpose, Question, Reply, SeatId, Side, SideStake, Step};
use crate::text::{ErrorKind, Result};

/// The first cards of a round are looked up together, in at most this many links.
const MAX_OPENINGS: usize = 30_000;
/// No more cards than this are tried, which bounds the time and the memory.
const MAX_TRIES: u64 = 2_000_000;

/// Splits are rare and their hands are many, so only a run of this many rounds learns them.
const ROUNDS_FOR_SPLITS: u64 = 10_000_000;

/// The forks of one reply may tell this many results of lots apart.
const MAX_RESULTS: usize = 64;
/// A limit on splits is looked for up to this many.
const MAX_SPLITS: u8 = 7;

/// What an automaton is for.
#[derive(Clone, Copy, PartialEq)]
pub enum Aim {
    /// To play this many hands. A card tried costs about as much as a sitting.
    Speed(u64),
    /// To play them and to tell their luck, however many they are.
    Luck,
    /// To play this many hands that have just been switched.
    AfterSwitch(u64),
    /// To tell the luck of this side bet alone.
    LuckOfSideBet(usize),
}

impl Aim {
    pub(super) fn hands(self) -> u64 {
        if let Aim::Speed(hands) | Aim::AfterSwitch(hands) = self { hands } else { u64::MAX }
    }
}

struct Learner<'a> {
    automaton: Automaton,
    /// The sitting to learn at, and the seat whose play is learnt.
    scratch: &'a mut Sitting,
    seat: SeatId,
    /// The rules of the sitting that will use the automaton, which number the verdicts.
    real: &'a mut Rules,
    /// A card of each kind.
    cards: Vec<Card>,
    /// The ranks that are a kind of their own.
    unique_ranks: Vec<Rank>,
    /// Whether all the opening cards so far are of those, but for hole cards.
    shows_unique_ranks: bool,
    tries_left: u64,
    usual_count: i32,
    /// The largest stake that has been on offer in the deal.
    largest_stake: u16,
    has_own_counts: bool,
    aim: Aim,
    /// Splits are learnt only until they have taken this many more tries, so that the rest of the game has enough.
    tries_for_splits: u64,
    /// The split that is being learnt.
    split: Link,
    /// Hands of one shape are told apart by the worths of their cards.
    by_worths: bool,
    /// Rounds to deal to, so that no memory is asked for.
    spare: Vec<Round>,
    met: FxHashMap<StateKey, Link>,
    splits: FxHashMap<[Option<StateKey>; 2], Link>,
    states: FxHashMap<(bool, Vec<Link>), Link>,
    endings: Numbering<Ending>,
    forks: Numbering<Fork>,
}

/// Tells the rounds that go on alike.
type StateKey = (Outline, Vec<i64>);

/// What is known of the cards at a link.
#[derive(Clone, Copy, PartialEq)]
enum Known {
    /// The kind of each, since they were looked up together.
    Kinds,
    Shapes,
}

/// What a reply is taken to go by, beyond the cards.
#[derive(Clone, Default)]
struct Supposed<'a> {
    /// Without one, the player is shown the usual count.
    count: Option<&'a SupposedCount>,
    /// The results of the player's first lots.
    lots: Vec<u16>,
}

struct SupposedCount {
    count: i32,
    /// The replies that have been given at the count also hold at each higher count below this one.
    holds_below: Cell<i32>,
}

/// An automaton for each punter's seat, for use at the sitting that has the `real` rules. `alike` has, for each
/// seat, the first seat that plays as it does. Gives nothing if the table is too large to learn.
pub fn learn(
    scratch: &mut Sitting,
    real: &mut Rules,
    alike: &[SeatId],
    aim: Aim,
) -> Option<Vec<Rc<Automaton>>> {
    scratch.load_players().ok()?;
    let mut automata: Vec<Rc<Automaton>> = Vec::new();
    scratch.round.layout.pot = real.house.pot.map(|pot| Money::whole(pot.into()));
    // A strategy that banks for the house has the last seat, and is part of every punter's automaton.
    let punters = scratch.seats.iter().filter(|seat| seat.occupant != Occupant::House).count();
    for (seat, &first) in alike.iter().enumerate().take(punters) {
        automata.push(if first < seat {
            automata[first].clone()
        } else {
            let automaton = Automaton::learn(scratch, seat, real, aim)?;
            Rc::new(Automaton {
                switches: Switches::learn(&automaton, scratch, seat, real, aim).map(Box::new),
                ..automaton
            })
        });
    }
    Some(automata)
}

impl Automaton {
    pub(super) fn learn(
        scratch: &mut Sitting,
        seat: SeatId,
        real: &mut Rules,
        aim: Aim,
    ) -> Option<Automaton> {
        let rounds = aim.hands();
        // That is slower to learn, and pays only in a shoe so small that a few cards often change the play.
        let by_worths = scratch.seats[seat].player.as_ref()?.goes_by_worths()
            && (1..=2).contains(&real.house.decks)
            && rounds >= ROUNDS_FOR_SPLITS;
        let mut attempt = |by_worths| Automaton::attempt(scratch, seat, real, aim, rounds, by_worths);
        by_worths.then(|| attempt(true)).flatten().or_else(|| attempt(false))
    }

    fn attempt(
        scratch: &mut Sitting,
        seat: SeatId,
        real: &mut Rules,
        aim: Aim,
        rounds: u64,
        by_worths: bool,
    ) -> Option<Automaton> {
        let (house, counter) = (real.house.clone(), scratch.seats[seat].player.as_ref()?.counter());
        let (worth, deck) = (|card: Card| house.scoring.worth(card), house.deck());
        let of_each_kind: Vec<Vec<Card>> = (house.samples().into_iter())
            .map(|sample| deck.iter().copied().filter(|&card| worth(card) == worth(sample)).collect())
            .collect();
        let mut kind_of = [0; Card::INDICES];
        for (alike, kind) in of_each_kind.iter().zip(0..) {
            alike.iter().for_each(|card| kind_of[card.index()] = kind);
        }
        // They are of several suits, so that no guess takes a suit bonus for the usual thing.
        let cards: Vec<Card> =
            of_each_kind.iter().zip(0..).map(|(alike, kind)| alike[kind % alike.len()]).collect();
        let is_unique = |rank: &Rank| {
            let (own, others): (Vec<Card>, _) =
                house.deck().into_iter().partition(|card| card.rank() == *rank);
            own.iter().all(|&card| others.iter().all(|&other| worth(card) != worth(other)))
        };
        let opening = house.deal.len().min(MAX_OPENINGS.ilog(cards.len().max(2)) as usize);
        let links = vec![PLAIN; cards.len().pow(opening as u32)];
        let holes = (0..house.deal.len()).filter(|&step| house.deal[step] == Step::Hole).map(|step| {
            let players = house.deal[..step].iter().filter(|step| step.side() == Side::Player).count();
            (step - players, players)
        });
        scratch.rules.trace = Some(Trace::beyond_shapes());
        let tries = rounds.min(if by_worths { 3 * MAX_TRIES } else { MAX_TRIES });
        let mut learner = Learner {
            automaton: Automaton {
                kind_of,
                kinds: cards.len(),
                deal: house.deal.clone(),
                holes: holes.collect(),
                second_card: (0..house.deal.len())
                    .filter(|&step| house.deal[step].side() == Side::Player)
                    .nth(1)
                    .unwrap_or(usize::MAX),
                draws_lots: false,
                hides_cards: house.hides_cards(),
                switches: None,
                opening,
                links,
                states: Vec::new(),
                counts: 0..1,
                values: Vec::new(),
                endings: Vec::new(),
                forks: Vec::new(),
                splits: Vec::new(),
                most_at_stake: 0,
            },
            unique_ranks: Rank::all().filter(is_unique).collect(),
            tries_left: tries,
            usual_count: 0,
            largest_stake: 1,
            has_own_counts: counter.as_ref().is_some_and(|counter| counter.own.is_some()),
            aim,
            split: PLAIN,
            splits: FxHashMap::default(),
            by_worths,
            shows_unique_ranks: true,
            tries_for_splits: if rounds >= ROUNDS_FOR_SPLITS && opening == house.deal.len() {
                tries / 2
            } else {
                0
            },
            spare: Vec::new(),
            met: FxHashMap::default(),
            states: FxHashMap::default(),
            endings: Numbering::default(),
            forks: Numbering::default(),
            scratch,
            seat,
            real,
            cards,
        };
        let counts = CountSurvey::survey(&learner.automaton, &house, counter)?;
        (learner.automaton.counts, learner.usual_count) = (counts.range.clone(), counts.usual());
        let mut round = Round::default();
        round.layout.place(0, 1);
        (round.layout.banker, round.layout.pot) = (learner.scratch.banker, learner.scratch.round.layout.pot);
        if let Aim::LuckOfSideBet(side_bet) = aim {
            let side = SideStake { side_bet, spot: 0, stake: 1, verdict: None, payout: Payout::ZERO };
            round.layout.side_stakes.push(side);
        }
        round.start(&mut learner.scratch.rules).ok()?;
        learner.open(round, 0, 0, true);
        learner.automaton.endings.extend(learner.endings.drain(..));
        learner.automaton.forks.extend(learner.forks.drain(..));
        learner.automaton.draws_lots =
            learner.automaton.forks.iter().any(|fork| matches!(fork, Fork::Lot { .. }));
        let valued = counts.range.clone().enumerate().filter(|_| learner.guesses() && learner.tries_left > 0);
        let values =
            valued.map(|(place, count)| learner.automaton.work_out_values(place, &counts.shares(count)));
        let values = values.collect();
        // Each of two split hands may be offered a double, insurance, or the action that adds most.
        let stakes =
            learner.automaton.endings.iter().map(|ending| ending.stake).fold(learner.largest_stake, u16::max);
        let most_added = house.actions.iter().map(|(_, action)| action.add).max().unwrap_or(0);
        let most_at_stake = 2 * u64::from(stakes) * (3 + u64::from(most_added));
        (learner.tries_left > 0).then_some(Automaton { values, most_at_stake, ..learner.automaton })
    }
}

impl Learner<'_> {
    fn guesses(&self) -> bool {
        matches!(self.aim, Aim::Luck | Aim::LuckOfSideBet(_))
    }

    /// The link that `learn` gives, which is only a guess unless the way to it is sure.
    fn if_sure(&mut self, is_sure: bool, learn: impl FnOnce(&mut Self) -> Link) -> Link {
        match is_sure {
            true => learn(self),
            false if self.guesses() => {
                let guess = learn(self);
                self.fork(Fork::Guess(guess))
            }
            false => PLAIN,
        }
    }

    /// Fills in the links of all the openings that start with the round's cards.
    fn open(&mut self, mut round: Round, cards: usize, place: usize, mut is_sure: bool) {
        if self.skips_cards(&round) {
            return;
        }
        if cards == self.automaton.opening {
            self.automaton.links[place] =
                self.if_sure(is_sure, |learner| learner.link(&mut round, Known::Kinds));
            return;
        }
        while let Want::Reply(ask) = round.want() {
            let Some((stake, unknown)) = self.consult(&round, ask, &Supposed::default(), Known::Kinds) else {
                return;
            };
            let taken = round.take_reply(stake, &mut self.scratch.rules);
            let Some(is_settled) = self.is_settled(taken, Known::Kinds) else { return };
            is_sure &= is_settled && unknown.is_empty();
            if self.skips_cards(&round) {
                return;
            }
        }
        let (so_far, is_hole) = (self.shows_unique_ranks, self.automaton.deal[cards] == Step::Hole);
        for kind in (0..self.cards.len()).take(if is_sure || self.guesses() { usize::MAX } else { 0 }) {
            self.shows_unique_ranks =
                so_far && (is_hole || self.unique_ranks.contains(&self.cards[kind].rank()));
            if let Some((next, is_settled)) = self.deal(&round, kind, Known::Kinds) {
                self.open(next, cards + 1, place * self.cards.len() + kind, is_sure && is_settled);
            }
        }
    }

    /// Whether the hand has folded before its last opening card. The other cards then lie elsewhere in the shoe than
    /// an automaton looks for them.
    fn skips_cards(&self, round: &Round) -> bool {
        let house = &self.real.house;
        round.layout.hands[0].has_folded() && house.cards_at_stakes()[0] < house.opening_cards()
    }

    /// The round after a card, and whether what is known settles that.
    fn deal(&mut self, round: &Round, kind: usize, known: Known) -> Option<(Round, bool)> {
        self.tries_left = self.tries_left.checked_sub(1)?;
        if self.scratch.rules.shapes.are_many() {
            self.tries_left = 0;
        }
        let mut next = self.spare.pop().unwrap_or_default();
        next.copy(round);
        let (card, rules) = (self.cards[kind], &mut self.scratch.rules);
        let taken = if matches!(self.aim, Aim::AfterSwitch(_)) {
            next.take_card_for_switched_hand(card, rules)
        } else {
            next.take_card(card, rules)
        };
        Some((next, self.is_settled(taken, known)?))
    }

    /// Of a step of the round, unless it failed.
    fn is_settled(&mut self, step: Result<()>, known: Known) -> Option<bool> {
        let is_settled = self.unknown_reads(known).is_empty();
        self.passed(step).map(|()| is_settled)
    }

    /// A fault is left for the sitting to meet. One in a script may be slow to show, so it also
    /// ends the learning.
    fn passed<T>(&mut self, result: Result<T>) -> Option<T> {
        if result.as_ref().is_err_and(|error| error.has_place() || error.kind() == ErrorKind::Interrupted) {
            self.tries_left = 0;
        }
        result.ok()
    }

    /// Takes the facts that have been read, and keeps those that what is known does not settle.
    fn unknown_reads(&mut self, known: Known) -> Vec<Fact> {
        let shows_one_card = self.real.house.dealt(Step::Up) <= 1;
        let mut reads = self.scratch.rules.trace.as_ref().map(Trace::take).unwrap_or_default();
        reads.retain(|&fact| match fact {
            Fact::Hand(_, HandFact::Worths) if known == Known::Kinds || self.by_worths => false,
            Fact::Upcard | Fact::Hand(_, HandFact::ValueAt(_)) if known == Known::Kinds => false,
            Fact::Hand(Side::Player, HandFact::RankAt(_)) if known == Known::Kinds => {
                !self.shows_unique_ranks
            }
            Fact::Hand(_, HandFact::CountOfRank(rank)) if known == Known::Kinds => {
                !self.unique_ranks.contains(&rank)
            }
            Fact::Hand(_, HandFact::CountOfCard(card)) if known == Known::Kinds => {
                let house = &self.real.house;
                house
                    .deck()
                    .into_iter()
                    .any(|other| other != card && house.scoring.worth(other) == house.scoring.worth(card))
            }
            // The game was asked for them, and its reads have been seen to.
            Fact::Stakes(_) => false,
            _ => !fact.dependence(hooks::Asker::Punter).is_settled_by_shapes(shows_one_card),
        });
        reads
    }

    fn link(&mut self, round: &mut Round, known: Known) -> Link {
        match (round.want(), &round.layout.hands[..]) {
            _ if self.skips_cards(round) => PLAIN,
            (Want::Reply(ask), _) => {
                self.link_of_question(round, ask, known, &Supposed::default(), &mut BTreeMap::new())
            }
            (Want::Card, [_, _]) if known == Known::Kinds && self.tries_for_splits > 0 => {
                self.link_of_split(round)
            }

            (Want::Card, _) => self.key(round).map_or(PLAIN, |key| self.state(round, key)),
            (Want::Nothing, [only]) => {
                let Some(verdict) = only.verdict else { return PLAIN };
                let verdict = self.real.number(self.scratch.rules.verdict(verdict).clone());
                let payout =
                    round.layout.side_stakes.first().map_or(round.layout.spots[0].payout, |side| side.payout);
                let ending = Ending {
                    payout,
                    verdict,
                    stake: only.stake.whole() as u16,
                    halves_paid: round.layout.halves_at_stake(0) as u16,
                    stood: only.stood,
                    rides: self.real.verdict(verdict).rides,
                };
                if verdict.lasts() { ENDS + self.endings.insert_full(ending).0 as Link } else { PLAIN }
            }
            (Want::Nothing, _) => PLAIN,
        }
    }

    fn link_of_split(&mut self, round: &Round) -> Link {
        let mut hands = [0, 1].map(|hand| round.alone(hand));
        let (keys, place) = (hands.each_ref().map(|hand| self.key(hand)), self.automaton.splits.len());
        if let Some(&known) = self.splits.get(&keys) {
            return known;
        }
        self.split = self.fork(Fork::Split(place));
        self.splits.insert(keys, self.split);
        self.automaton.splits.push([PLAIN; 2]);
        let tries = self.tries_left;
        self.automaton.splits[place] = hands.each_mut().map(|hand| self.link(hand, Known::Shapes));
        self.tries_for_splits = self.tries_for_splits.saturating_sub(tries - self.tries_left);
        std::mem::replace(&mut self.split, PLAIN)
    }

    /// A later split changes the marks of the other hands, but mostly goes as the first did.
    fn link_of_resplit(&mut self, round: &Round) -> Link {
        let at_limit = (2..=MAX_SPLITS).find_map(|splits| {
            let mut later = round.clone();
            later.suppose_splits(splits, &mut self.scratch.rules).ok()?;
            let may_split = matches!(later.want(), Want::Reply(Ask { question: Question::Move(moves), .. }) if moves.can(Move::Split));
            (!may_split).then_some((splits, later))
        });
        self.unknown_reads(Known::Shapes);
        let (most_splits, otherwise) = at_limit
            .map_or((u8::MAX, PLAIN), |(splits, mut later)| (splits, self.link(&mut later, Known::Shapes)));
        self.fork(Fork::Resplit { again: self.split, most_splits, otherwise })
    }

    fn state(&mut self, round: &Round, key: StateKey) -> Link {
        if let Some(&link) = self.met.get(&key) {
            return link;
        }
        let row: Vec<Link> = (0..self.cards.len()).map(|kind| self.link_of_card(round, kind)).collect();
        let (Automaton { links, states, .. }, is_dealers) = (&mut self.automaton, round.wants_dealers_card());
        let link = *self.states.entry((is_dealers, row)).or_insert_with_key(|(_, row)| {
            links.extend((links.len() % 2 != usize::from(is_dealers)).then_some(PLAIN));
            let state = links.len() as Link;
            links.extend(row);
            states.push(state);
            state
        });
        self.met.extend(self.key(round).map(|key| (key, link)));
        link
    }

    /// Of a hand that has stood, only what the game has been seen to read of such hands matters. That
    /// list only grows, so a key made after a state is learnt holds all that the state depends on.
    fn key(&self, round: &Round) -> Option<StateKey> {
        let (only, rules) = (&round.layout.hands[0], &self.scratch.rules);
        let outline = round.outline(rules.shapes.scoring())?;
        let shape = rules.shapes.get(Side::Player, only.hand.shape());
        if !only.stood {
            let worths = self
                .by_worths
                .then(|| HandFact::Worths.read(only.hand.cards(), shape, rules.shapes.scoring()));
            return Some((outline, worths.into_iter().collect()));
        }
        let facts =
            [Hook::DealerHits, Hook::Showdown].into_iter().flat_map(|hook| rules.facts_of_hands(hook));
        Some((
            outline.without_hand(),
            facts.map(|fact| fact.read(&[], shape, rules.shapes.scoring())).collect(),
        ))
    }

    fn link_of_card(&mut self, round: &Round, kind: usize) -> Link {
        let Some((mut next, is_settled)) = self.deal(round, kind, Known::Shapes) else { return PLAIN };
        let link = self.if_sure(is_settled, |learner| learner.link(&mut next, Known::Shapes));
        self.spare.push(next);
        link
    }

    fn fork(&mut self, fork: Fork) -> Link {
        FORKS + self.forks.insert_full(fork).0 as Link
    }

    /// Forks on the first thing that the reply goes by and that is not `supposed` yet, where a fork can tell that
    /// thing. `after` keeps the link of each reply that has been followed.
    fn link_of_question(
        &mut self,
        round: &mut Round,
        ask: Ask,
        known: Known,
        supposed: &Supposed,
        after: &mut BTreeMap<Reply, Link>,
    ) -> Link {
        let Some((reply, unknown)) = self.consult(round, ask, supposed, known) else { return PLAIN };
        // A fork knows the count and the lots only of a punter, after the deal.
        let may_fork = !matches!(ask.question, Question::Stake(_)) && !ask.question.is_for_banker();
        let results = |fact: &Fact| if let Fact::Lot(_, lot) = fact { usize::from(lot.results()) } else { 1 };
        let fork = match unknown.first() {
            Some(fact) if may_fork && fact.is_count_for(Purpose::Playing, self.has_own_counts) => {
                let (mut counts, mut links) = (self.automaton.counts.clone(), Vec::new());
                while !counts.is_empty() {
                    let count = SupposedCount { count: counts.start, holds_below: Cell::new(counts.end) };
                    let supposed = Supposed { count: Some(&count), ..supposed.clone() };
                    let link = self.link_of_question(round, ask, known, &supposed, after);
                    counts.start = count.holds_below.get();
                    links.extend((count.count..counts.start).map(|_| link));
                }
                Fork::Count { is_offer: matches!(ask.question, Question::Offer(_)), links }
            }
            Some(&Fact::Lot(_, lot))
                if may_fork
                    && unknown.iter().map(results).fold(1 << supposed.lots.len(), usize::saturating_mul)
                        <= MAX_RESULTS
                    && supposed.lots.len() < 4 =>
            {
                let with = |result| {
                    let supposed = Supposed { lots: [&supposed.lots[..], &[result]].concat(), ..*supposed };
                    self.link_of_question(round, ask, known, &supposed, after)
                };
                Fork::Lot { lot, links: (0..lot.results()).map(with).collect() }
            }
            // The round is needed again only if there is a fork above this reply.
            first if supposed.count.is_none() && supposed.lots.is_empty() => {
                return self.if_sure(first.is_none(), |learner| learner.link_of_reply(round, reply, known));
            }
            first => {
                return self.if_sure(first.is_none(), |learner| {
                    *after
                        .entry(reply)
                        .or_insert_with(|| learner.link_of_reply(&mut round.clone(), reply, known))
                });
            }
        };
        self.fork(fork)
    }

    fn link_of_reply(&mut self, round: &mut Round, reply: Reply, known: Known) -> Link {
        if reply == Reply::Move(Move::Split) && self.split != PLAIN && self.guesses() {
            return self.link_of_resplit(round);
        }
        let taken = round.take_reply(reply, &mut self.scratch.rules);
        let Some(is_settled) = self.is_settled(taken, known) else { return PLAIN };
        // At a full table, the card that shows whether insurance wins comes after all others.
        let waits = reply == Reply::Move(Move::Insure) && round.layout.dealer.cards().len() < 2;
        self.if_sure(is_settled && !waits, |learner| learner.link(round, known))
    }

    /// The player's reply, and what the reply goes by that is neither known nor supposed.
    fn consult(
        &mut self,
        round: &Round,
        ask: Ask,
        supposed: &Supposed,
        known: Known,
    ) -> Option<(Reply, Vec<Fact>)> {
        self.tries_left = self.tries_left.saturating_sub(u64::from(!supposed.lots.is_empty()));
        if self.tries_left == 0 {
            return None;
        }
        let count = supposed.count.map_or(self.usual_count, |supposed| supposed.count);
        if let Question::Stake(stakes) = ask.question {
            self.largest_stake = stakes.iter().fold(self.largest_stake, u16::max);
        }
        let seat = if ask.question.is_for_banker() { ask.seat } else { self.seat };
        if self.scratch.seats[seat].follows_the_house(ask.question) {
            return Some((ask.question.houses_way()?, Vec::new()));
        }
        let reply = self.scratch.with_player(seat, |player, scratch| {
            scratch.show(round, ask, |scene| {
                let table =
                    scene.table.map(|table| table.supposing(count, self.has_own_counts, &supposed.lots));
                hooks::ask(
                    player,
                    ask.question,
                    &Scene { table: table.as_ref(), trace: scratch.rules.trace.as_ref(), ..*scene },
                )
            })
        });
        let mut unknown = self.unknown_reads(known);
        unknown.retain(|&fact| match (fact, supposed.count) {
            (Fact::Lot(nth, _), _) => usize::from(nth) >= supposed.lots.len(),
            (_, Some(supposed)) if fact.is_count_for(Purpose::Playing, self.has_own_counts) => {
                supposed.holds_below.update(|below| below.min(fact.next_change(count)));
                false
            }
            _ => true,
        });
        Some((self.passed(reply)?, unknown))
    }
}
