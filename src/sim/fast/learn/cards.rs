//! The links that follow a card: the opening cards, the states, the splits and the endings.

use super::knowledge::Known;
use super::{Aim, Learner};
use crate::hooks::{Asker, HandFact, Hook};
use crate::round::{Outline, Round, Want};
use crate::sim::fast::automaton::{Ending, Fork};
use crate::sim::fast::link::Link;
use crate::table::{Move, Question, Side, Step};

/// A limit on splits is looked for up to this many.
const MAX_SPLITS: u8 = 7;

/// Rounds with the same key go on alike.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct StateKey {
    outline: Outline,
    /// The values of those facts of the hand that matter beside the outline.
    facts: Vec<i64>,
}

/// Some of the cards that are looked up together.
#[derive(Clone, Copy)]
struct OpeningSoFar {
    cards: usize,
    /// Their kinds, read as the digits of a number.
    number: usize,
    /// See [`Known::Kinds`].
    tell_ranks: bool,
    /// Whether the kinds have settled every step of the round so far.
    is_sure: bool,
}

impl Learner<'_> {
    /// Fills in the links of the cards that are looked up together, and learns all that those lead to.
    pub(super) fn learn_openings(&mut self, round: Round) {
        self.open(round, OpeningSoFar { cards: 0, number: 0, tell_ranks: true, is_sure: true });
    }

    /// Learns all the openings that start with the round's cards.
    fn open(&mut self, mut round: Round, so_far: OpeningSoFar) {
        let known = Known::Kinds { tell_ranks: so_far.tell_ranks };
        if self.skips_cards(&round) {
            return;
        }
        if so_far.cards == self.automaton.opening {
            let link = self.if_sure(so_far.is_sure, |learner| learner.link(&mut round, known));
            self.automaton.links[so_far.number] = link;
            return;
        }
        let Some(are_replies_sure) = self.reply_within_the_deal(&mut round, known) else { return };
        let is_sure = so_far.is_sure && are_replies_sure;
        if !is_sure && !self.aim.wants_guesses() {
            return;
        }
        let is_hole = self.automaton.deal[so_far.cards] == Step::Hole;
        for kind in 0..self.cards.len() {
            let tell_ranks =
                so_far.tell_ranks && (is_hole || self.discernment.kind_tells_rank(self.cards[kind]));
            if let Some((next, is_settled)) = self.deal(&round, kind, Known::Kinds { tell_ranks }) {
                let number = so_far.number * self.cards.len() + kind;
                let is_sure = is_sure && is_settled;
                self.open(next, OpeningSoFar { cards: so_far.cards + 1, number, tell_ranks, is_sure });
            }
        }
    }

    /// Whether the hand has folded before its last opening card. The other cards then lie elsewhere in the shoe than
    /// an automaton looks for them.
    pub(super) fn skips_cards(&self, round: &Round) -> bool {
        let house = self.scratch.house();
        round.layout.hands[0].has_folded() && house.cards_at_stakes()[0] < house.opening_cards()
    }

    /// The round after a card of this kind, and whether what is known settles that step.
    fn deal(&mut self, round: &Round, kind: usize, known: Known) -> Option<(Round, bool)> {
        self.tries_left = self.tries_left.checked_sub(1)?;
        if self.scratch.rules().shapes.are_many() {
            self.tries_left = 0;
        }
        let mut next = self.spare_rounds.pop().unwrap_or_default();
        next.copy(round);
        let rules = self.scratch.rules_mut();
        let taken = match self.aim {
            Aim::AfterSwitch(_) => next.take_card_for_switched_hand(self.cards[kind], rules),
            _ => next.take_card(self.cards[kind], rules),
        };
        Some((next, self.is_settled(taken, known)?))
    }

    /// The link that says how the round goes on from here.
    pub(super) fn link(&mut self, round: &mut Round, known: Known) -> Link {
        if self.skips_cards(round) {
            return Link::UNKNOWN;
        }
        let learns_split = known != Known::Shapes && self.tries_for_splits > 0;
        match (round.want(), round.layout.hands.len()) {
            (Want::Reply(ask), _) => self.link_of_question(round, ask, known),
            (Want::Card, 1) => self.link_of_state(round),
            (Want::Card, 2) if learns_split => self.link_of_split(round),
            (Want::Nothing, 1) => self.link_of_ending(round),
            _ => Link::UNKNOWN,
        }
    }

    fn link_of_ending(&mut self, round: &Round) -> Link {
        let layout = &round.layout;
        let hand = &layout.hands[0];
        let Some(verdict) = hand.verdict.filter(|verdict| verdict.lasts()) else { return Link::UNKNOWN };
        let ending = Ending {
            // The round has a side stake only if that side bet is all that is being learnt.
            payout: layout.side_stakes.first().map_or(layout.spots[0].payout, |side| side.payout),
            verdict,
            stake: hand.stake.whole() as u16,
            halves_paid: layout.halves_at_stake(0) as u16,
            stood: hand.stood,
            rides: self.scratch.rules().verdict(verdict).rides,
        };
        Link::to_ending(self.endings.insert_full(ending).0)
    }

    /// The link to the state of a round that wants a card. A new state is learnt from its last cards back.
    fn link_of_state(&mut self, round: &Round) -> Link {
        let Some(key) = self.key(round) else { return Link::UNKNOWN };
        if let Some(&link) = self.state_of_key.get(&key) {
            return link;
        }
        let row: Vec<Link> = (0..self.cards.len()).map(|kind| self.link_of_card(round, kind)).collect();
        let automaton = &mut self.automaton;
        let entry = self.state_of_row.entry((round.wants_dealers_card(), row));
        let link = *entry.or_insert_with_key(|(wants_dealers_card, row)| {
            let state = Link::to_new_state(row, *wants_dealers_card, &mut automaton.links);
            automaton.states.push(state);
            state
        });
        // The key is made again, since the game may have read more facts while the row was learnt.
        if let Some(key) = self.key(round) {
            self.state_of_key.insert(key, link);
        }
        link
    }

    fn link_of_card(&mut self, round: &Round, kind: usize) -> Link {
        let Some((mut next, is_settled)) = self.deal(round, kind, Known::Shapes) else {
            return Link::UNKNOWN;
        };
        let link = self.if_sure(is_settled, |learner| learner.link(&mut next, Known::Shapes));
        self.spare_rounds.push(next);
        link
    }

    /// Of a hand that has stood, only what the game has been seen to read of such hands matters. That
    /// list only grows, so a key made after a state is learnt holds all that the state depends on.
    fn key(&self, round: &Round) -> Option<StateKey> {
        let rules = self.scratch.rules();
        let scoring = rules.shapes.scoring();
        let outline = round.outline(scoring)?;
        let playing = &round.layout.hands[0];
        let shape = rules.shapes.get(Side::Player, playing.hand.shape());
        let read = |fact: &HandFact| fact.read(playing.hand.cards(), shape, scoring);
        if playing.stood {
            let facts =
                [Hook::DealerHits, Hook::Showdown].into_iter().flat_map(|hook| rules.facts_of_hands(hook));
            return Some(StateKey { outline: outline.without_hand(), facts: facts.map(read).collect() });
        }
        let facts = if self.discernment.by_worths { vec![read(&HandFact::Worths)] } else { Vec::new() };
        Some(StateKey { outline, facts })
    }

    /// The link to the fork of a hand that has just split for the first time.
    fn link_of_split(&mut self, round: &Round) -> Link {
        let mut hands = [round.alone(0), round.alone(1)];
        let keys = hands.each_ref().map(|hand| self.key(hand));
        if let Some(&known) = self.split_of_keys.get(&keys) {
            return known;
        }
        let place = self.automaton.splits.len();
        self.automaton.splits.push([Link::UNKNOWN; 2]);
        let split = self.fork(Fork::Split(place));
        self.split_of_keys.insert(keys, split);

        let tries_before = self.tries_left;
        self.split = Some(split);
        self.automaton.splits[place] = hands.each_mut().map(|hand| self.link(hand, Known::Shapes));
        self.split = None;
        self.tries_for_splits = self.tries_for_splits.saturating_sub(tries_before - self.tries_left);
        split
    }

    /// A guess for a hand of this `split` that splits again. A later split changes the marks of the other hands, but
    /// mostly goes as the first did.
    pub(super) fn link_of_resplit(&mut self, round: &Round, split: Link) -> Link {
        let at_limit = self.first_round_that_may_not_split(round);
        self.unsettled_reads(Asker::Punter, Known::Shapes);
        let (most_splits, otherwise) = match at_limit {
            Some((splits, mut later)) => (splits, self.link(&mut later, Known::Shapes)),
            None => (u8::MAX, Link::UNKNOWN),
        };
        self.fork(Fork::Resplit { again: split, most_splits, otherwise })
    }

    /// The fewest splits after which the hand may not split again, with the round as it would then stand.
    fn first_round_that_may_not_split(&mut self, round: &Round) -> Option<(u8, Round)> {
        (2..=MAX_SPLITS).find_map(|splits| {
            let mut later = round.clone();
            later.suppose_splits(splits, self.scratch.rules_mut()).ok()?;
            if let Want::Reply(ask) = later.want()
                && let Question::Move(moves) = ask.question
                && moves.can(Move::Split)
            {
                return None;
            }
            Some((splits, later))
        })
    }
}
