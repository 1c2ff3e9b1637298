//! Learns an automaton, by dealing the plain round every kind of card wherever it wants one.
//!
//! This is done at a table of its own, whose scripts print nothing, so the real one is left as it was.
//! States are numbered from the last card back, and those with the same links become one. That leaves
//! few enough of them to stay in the processor's cache.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::{Automaton, COUNTS, ENDS, Ending, FORKS, Fork, Link, PLAIN};
use crate::cards::{Card, Rank};
use crate::hooks::{self, Fact, HandFact, Hook, Player, Rules, Scene, Trace};
use crate::round::{Ask, Outline, Round, Table, Want};
use crate::table::{Question, Reply, Side, Step};
use crate::text::{ErrorKind, Result};

/// The first cards of a round are looked up together, in at most this many links.
const MAX_OPENINGS: usize = 30_000;
/// No more cards than this are tried, which bounds the time and the memory.
const MAX_TRIES: u64 = 2_000_000;

/// Splits are rare and their hands are many, so only a run of this many rounds learns them.
const ROUNDS_FOR_SPLITS: u64 = 10_000_000;

struct Learner<'a> {
    automaton: Automaton,
    table: &'a mut Table,
    player: &'a mut dyn Player,
    banker: &'a mut Option<Box<dyn Player>>,
    /// Numbers the verdicts.
    real: &'a mut Rules,
    /// A card of each kind.
    cards: Vec<Card>,
    /// The ranks that are a kind of their own.
    lone_ranks: Vec<Rank>,
    /// Whether all the opening cards so far are of those, but for hole cards.
    shows_lone_ranks: bool,
    tries_left: u64,
    learns_splits: bool,
    /// Hands of one shape are told apart by the worths of their cards.
    by_worths: bool,
    /// Rounds to deal to, so that no memory is asked for.
    spare: Vec<Round>,
    met: FxHashMap<(Outline, Vec<i64>), Link>,
    states: FxHashMap<(bool, Vec<Link>), Link>,
    endings: FxHashMap<Ending, Link>,
    forks: FxHashMap<Fork, Link>,
}

/// What is known of the cards at a link.
#[derive(Clone, Copy, PartialEq)]
enum Known {
    /// The kind of each, since they were looked up together.
    Kinds,
    Shapes,
}

/// A reply, and whether what is known settles it.
enum Consulted {
    Settled(Reply),
    ByCount(Reply),
    Unsettled,
}

fn number<T: Clone + Eq + Hash>(
    item: T,
    first: Link,
    all: &mut Vec<T>,
    known: &mut FxHashMap<T, Link>,
) -> Link {
    *known.entry(item.clone()).or_insert_with(|| {
        all.push(item);
        first + all.len() as Link - 1
    })
}

impl Automaton {
    /// Learns from `table` and `player`, for use at the table that has the `real` rules. Gives nothing
    /// if that would not pay over this many rounds: a card tried costs about as much as a plain round.
    pub fn learn(
        table: &mut Table,
        player: &mut dyn Player,
        banker: &mut Option<Box<dyn Player>>,
        real: &mut Rules,
        rounds: u64,
    ) -> Option<Automaton> {
        // That is slower to learn, and pays only in a shoe so small that a few cards often change the play.
        let by_worths =
            player.goes_by_worths() && (1..=2).contains(&real.house.decks) && rounds >= ROUNDS_FOR_SPLITS;
        let mut attempt = |by_worths| Automaton::attempt(table, player, banker, real, rounds, by_worths);
        by_worths.then(|| attempt(true)).flatten().or_else(|| attempt(false))
    }

    fn attempt(
        table: &mut Table,
        player: &mut dyn Player,
        banker: &mut Option<Box<dyn Player>>,
        real: &mut Rules,
        rounds: u64,
        by_worths: bool,
    ) -> Option<Automaton> {
        let (house, mut kind_of, mut cards) = (real.house.clone(), [0; Card::INDICES], Vec::<Card>::new());
        let worth = |card: Card| house.scoring.worth(card);
        for card in house.deck() {
            let kind = cards.iter().position(|&known| worth(known) == worth(card)).unwrap_or(cards.len());
            cards.extend((kind == cards.len()).then_some(card));
            kind_of[card.index()] = kind as u8;
        }
        let is_lone = |rank: &Rank| {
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
        table.rules.trace = Some(Trace::beyond_shapes());
        let mut learner = Learner {
            automaton: Automaton {
                kind_of,
                kinds: cards.len(),
                deal: house.deal.clone(),
                holes: holes.collect(),
                opening,

                links,
                endings: Vec::new(),
                forks: Vec::new(),
            },
            lone_ranks: Rank::all().filter(is_lone).collect(),
            tries_left: rounds.min(if by_worths { 3 * MAX_TRIES } else { MAX_TRIES }),
            by_worths,
            shows_lone_ranks: true,
            learns_splits: rounds >= ROUNDS_FOR_SPLITS && opening == house.deal.len(),
            spare: Vec::new(),
            met: FxHashMap::default(),
            states: FxHashMap::default(),
            endings: FxHashMap::default(),
            forks: FxHashMap::default(),
            table,
            player,
            banker,
            real,
            cards,
        };
        let mut round = Round::default();
        round.layout.place(0, 1);
        round.layout.banker = learner.table.banker();
        round.start(&mut learner.table.rules).ok()?;
        learner.open(round, 0, 0);
        (learner.tries_left > 0).then_some(learner.automaton)
    }
}

impl Learner<'_> {
    /// Fills in the links of all the openings that start with the round's cards.
    fn open(&mut self, mut round: Round, cards: usize, place: usize) {
        if cards == self.automaton.opening {
            self.automaton.links[place] = self.link(&mut round, Known::Kinds);
            return;
        }
        if let Want::Reply(ask) = round.want() {
            let Consulted::Settled(stake) = self.consult(&round, ask, 0, Known::Kinds) else { return };
            let taken = round.take_reply(stake, &mut self.table.rules);
            if !self.unknown_reads(Known::Kinds).is_empty() | self.passed(taken).is_none() {
                return;
            }
        }
        let (so_far, is_hole) = (self.shows_lone_ranks, self.automaton.deal[cards] == Step::Hole);
        for kind in 0..self.cards.len() {
            self.shows_lone_ranks = so_far && (is_hole || self.lone_ranks.contains(&self.cards[kind].rank()));
            if let Some(next) = self.deal(&round, kind, Known::Kinds) {
                self.open(next, cards + 1, place * self.cards.len() + kind);
            }
        }
    }

    /// The round after a card, unless that reads more than is known.
    fn deal(&mut self, round: &Round, kind: usize, known: Known) -> Option<Round> {
        self.tries_left = self.tries_left.checked_sub(1)?;
        if self.table.rules.shapes.are_many() {
            self.tries_left = 0;
        }
        let mut next = self.spare.pop().unwrap_or_default();
        next.copy(round);
        let taken = next.take_card(self.cards[kind], &mut self.table.rules);
        (self.unknown_reads(known).is_empty() & self.passed(taken).is_some()).then_some(next)
    }

    /// A fault is left for the plain round to meet. One in a script may be slow to show, so it also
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
        let mut reads = self.table.rules.trace.as_ref().map(Trace::take).unwrap_or_default();
        reads.retain(|&fact| match fact {
            Fact::Hand(_, HandFact::Worths) if known == Known::Kinds || self.by_worths => false,
            Fact::Upcard | Fact::Hand(_, HandFact::ValueAt(_)) if known == Known::Kinds => false,
            Fact::Hand(Side::Player, HandFact::RankAt(_)) if known == Known::Kinds => !self.shows_lone_ranks,
            Fact::Hand(_, HandFact::CountOfRank(rank)) if known == Known::Kinds => {
                !self.lone_ranks.contains(&rank)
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
            _ => !fact.is_settled_by_shapes(shows_one_card),
        });
        reads
    }

    fn link(&mut self, round: &mut Round, known: Known) -> Link {
        match (round.want(), &round.layout.hands[..]) {
            (Want::Reply(ask), _) => self.link_of_question(round, ask, known),
            (Want::Card, [_, _]) if known == Known::Kinds && self.learns_splits => {
                let hands = [0, 1].map(|hand| self.link(&mut round.alone(hand), Known::Shapes));
                self.fork(Fork::Split(hands))
            }
            (Want::Card, _) => round.outline().map_or(PLAIN, |outline| self.state(round, outline)),
            (Want::Nothing, hands) => {
                let Some(verdict) = round.outline().and(hands[0].verdict) else { return PLAIN };
                let verdict = self.real.number(self.table.rules.verdict(verdict).clone());
                let ending = Ending { payout: round.layout.spots[0].payout, verdict, stood: hands[0].stood };
                if verdict.lasts() {
                    number(ending, ENDS, &mut self.automaton.endings, &mut self.endings)
                } else {
                    PLAIN
                }
            }
        }
    }

    fn state(&mut self, round: &Round, outline: Outline) -> Link {
        if let Some(&link) = self.met.get(&self.key(round, outline)) {
            return link;
        }
        let row: Vec<Link> = (0..self.cards.len()).map(|kind| self.link_of_card(round, kind)).collect();
        let (links, is_dealers) = (&mut self.automaton.links, round.layout.hands[0].stood);
        let link = *self.states.entry((is_dealers, row)).or_insert_with_key(|(_, row)| {
            links.extend((links.len() % 2 != usize::from(is_dealers)).then_some(PLAIN));
            links.extend(row);
            (links.len() - row.len()) as Link
        });
        self.met.insert(self.key(round, outline), link);
        link
    }

    /// Of a hand that has stood, only what the game has been seen to read of such hands matters. That
    /// list only grows, so a key made after a state is learnt holds all that the state depends on.
    fn key(&self, round: &Round, outline: Outline) -> (Outline, Vec<i64>) {
        let (only, rules) = (&round.layout.hands[0], &self.table.rules);
        let shape = rules.shapes.get(Side::Player, only.hand.shape());
        if !only.stood {
            let worths = self
                .by_worths
                .then(|| HandFact::Worths.read(only.hand.cards(), shape, rules.shapes.scoring()));
            return (outline, worths.into_iter().collect());
        }
        let facts =
            [Hook::DealerHits, Hook::Showdown].into_iter().flat_map(|hook| rules.facts_of_hands(hook));
        (outline.without_hand(), facts.map(|fact| fact.read(&[], shape, rules.shapes.scoring())).collect())
    }

    fn link_of_card(&mut self, round: &Round, kind: usize) -> Link {
        let Some(mut next) = self.deal(round, kind, Known::Shapes) else { return PLAIN };
        let link = self.link(&mut next, Known::Shapes);
        self.spare.push(next);
        link
    }

    fn fork(&mut self, fork: Fork) -> Link {
        number(fork, FORKS, &mut self.automaton.forks, &mut self.forks)
    }

    fn link_of_question(&mut self, round: &mut Round, ask: Ask, known: Known) -> Link {
        match self.consult(round, ask, 0, known) {
            Consulted::Settled(reply) => self.link_of_reply(round, reply, known),
            Consulted::ByCount(_) => {
                let mut after = std::collections::BTreeMap::new();
                let link_at = |count| match self.consult(round, ask, count, known) {
                    Consulted::Settled(reply) | Consulted::ByCount(reply) => *after
                        .entry(reply)
                        .or_insert_with(|| self.link_of_reply(&mut round.clone(), reply, known)),
                    Consulted::Unsettled => PLAIN,
                };
                let links = COUNTS.map(link_at).collect();
                self.fork(Fork::Count { is_offer: matches!(ask.question, Question::Offer(_)), links })
            }
            Consulted::Unsettled => PLAIN,
        }
    }

    fn link_of_reply(&mut self, round: &mut Round, reply: Reply, known: Known) -> Link {
        let taken = round.take_reply(reply, &mut self.table.rules);
        if self.unknown_reads(known).is_empty() & self.passed(taken).is_some() {
            self.link(round, known)
        } else {
            PLAIN
        }
    }

    fn consult(&mut self, round: &Round, ask: Ask, true_count: i32, known: Known) -> Consulted {
        if self.tries_left == 0 {
            return Consulted::Unsettled;
        }
        let trace = self.table.rules.trace.as_ref();
        let reply = self.table.show_in(round, ask, |scene| {
            let table = scene.table.map(|table| table.supposing(true_count));
            let banker = self.banker.as_deref_mut().filter(|_| matches!(ask.question, Question::Bank(_)));
            let player: &mut dyn Player = if let Some(banker) = banker { banker } else { self.player };
            hooks::ask(player, ask.question, &Scene { table: table.as_ref(), trace, ..*scene })
        });
        match (self.passed(reply), self.unknown_reads(known)) {
            (Some(reply), reads) if reads.is_empty() => Consulted::Settled(reply),
            // A fork knows the count only of a punter, after the deal.
            _ if matches!(ask.question, Question::Stake(_) | Question::Bank(_)) => Consulted::Unsettled,
            (Some(reply), reads) if reads.iter().all(|&fact| fact == Fact::TrueCount) => {
                Consulted::ByCount(reply)
            }
            _ => Consulted::Unsettled,
        }
    }
}
