//! The links that follow a question to a player.
//!
//! A reply that the cards settle is simply given. A reply that also goes by the playing count or by a lot gets a
//! fork, whose links are learnt by supposing each count or each result in turn.

use std::cell::Cell;
use std::collections::BTreeMap;

use super::Learner;
use super::knowledge::Known;
use crate::hooks::{self, Asker, Fact, Lot, Scene};
use crate::round::{Ask, Round, Want};
use crate::sim::fast::automaton::Fork;
use crate::sim::fast::link::Link;
use crate::table::{Move, Purpose, Question, Reply};

/// The forks of one reply may draw this many lots, and tell this many results of those apart.
const MAX_LOTS: usize = 4;
const MAX_RESULTS: usize = 64;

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

/// One question whose forks are being learnt.
struct Inquiry<'a> {
    round: &'a mut Round,
    ask: Ask,
    known: Known,
    /// The link of each reply that has been followed.
    followed: BTreeMap<Reply, Link>,
}

/// A player's reply, with the facts that it went by and that are neither known nor supposed.
struct Consulted {
    reply: Reply,
    unsettled: Vec<Fact>,
}

impl Supposed<'_> {
    /// Whether forks have room for the lots that are supposed, and for the further lots among these facts.
    fn has_room_for_lots(&self, facts: &[Fact]) -> bool {
        let results = |fact: &Fact| if let Fact::Lot(_, lot) = fact { usize::from(lot.results()) } else { 1 };
        let all_results = facts.iter().map(results).fold(1 << self.lots.len(), usize::saturating_mul);
        self.lots.len() < MAX_LOTS && all_results <= MAX_RESULTS
    }
}

impl Learner<'_> {
    /// Gives the replies that the round wants between two opening cards. Returns whether the cards settle those
    /// replies, or nothing if the round cannot be followed further.
    pub(super) fn reply_within_the_deal(&mut self, round: &mut Round, known: Known) -> Option<bool> {
        let mut is_sure = true;
        while let Want::Reply(ask) = round.want() {
            let Consulted { reply, unsettled } = self.consult(round, ask, &Supposed::default(), known)?;
            let taken = round.take_reply(reply, self.scratch.rules_mut());
            is_sure &= self.is_settled(taken, known)? && unsettled.is_empty();
            if self.skips_cards(round) {
                return None;
            }
        }
        Some(is_sure)
    }

    pub(super) fn link_of_question(&mut self, round: &mut Round, ask: Ask, known: Known) -> Link {
        self.inquire(&mut Inquiry { round, ask, known, followed: BTreeMap::new() }, &Supposed::default())
    }

    /// Forks on the first thing that the reply goes by and that is not supposed yet, where a fork can tell that thing.
    fn inquire(&mut self, inquiry: &mut Inquiry, supposed: &Supposed) -> Link {
        let Inquiry { ask, known, .. } = *inquiry;
        let Some(Consulted { reply, unsettled }) = self.consult(inquiry.round, ask, supposed, known) else {
            return Link::UNKNOWN;
        };
        // A fork knows the count and the lots only of a punter, after the deal.
        let may_fork = matches!(ask.question, Question::Offer(_) | Question::Switch | Question::Move(_));
        match unsettled.first() {
            Some(&fact) if may_fork && self.is_playing_count(fact) => self.fork_by_count(inquiry, supposed),
            Some(&Fact::Lot(_, lot)) if may_fork && supposed.has_room_for_lots(&unsettled) => {
                self.fork_by_lot(lot, inquiry, supposed)
            }
            _ => self.if_sure(unsettled.is_empty(), |learner| learner.follow(reply, inquiry, supposed)),
        }
    }

    fn is_playing_count(&self, fact: Fact) -> bool {
        fact.is_count_for(Purpose::Playing, self.has_own_counts)
    }

    fn fork_by_count(&mut self, inquiry: &mut Inquiry, supposed: &Supposed) -> Link {
        let mut counts = self.automaton.counts.clone();
        let mut links = Vec::new();
        while !counts.is_empty() {
            let lowest = SupposedCount { count: counts.start, holds_below: Cell::new(counts.end) };
            let link = self.inquire(inquiry, &Supposed { count: Some(&lowest), ..supposed.clone() });
            counts.start = lowest.holds_below.get();
            links.extend((lowest.count..counts.start).map(|_| link));
        }
        self.fork(Fork::Count { is_offer: matches!(inquiry.ask.question, Question::Offer(_)), links })
    }

    fn fork_by_lot(&mut self, lot: Lot, inquiry: &mut Inquiry, supposed: &Supposed) -> Link {
        let mut links = Vec::new();
        for result in 0..lot.results() {
            let mut with_result = supposed.clone();
            with_result.lots.push(result);
            links.push(self.inquire(inquiry, &with_result));
        }
        self.fork(Fork::Lot { lot, links })
    }

    /// The link after a reply. The round is copied first only if a fork above this reply needs the round again.
    fn follow(&mut self, reply: Reply, inquiry: &mut Inquiry, supposed: &Supposed) -> Link {
        if supposed.count.is_none() && supposed.lots.is_empty() {
            return self.link_of_reply(inquiry.round, reply, inquiry.known);
        }
        if let Some(&link) = inquiry.followed.get(&reply) {
            return link;
        }
        let link = self.link_of_reply(&mut inquiry.round.clone(), reply, inquiry.known);
        inquiry.followed.insert(reply, link);
        link
    }

    fn link_of_reply(&mut self, round: &mut Round, reply: Reply, known: Known) -> Link {
        if reply == Reply::Move(Move::Split)
            && self.aim.wants_guesses()
            && let Some(split) = self.split
        {
            return self.link_of_resplit(round, split);
        }
        let taken = round.take_reply(reply, self.scratch.rules_mut());
        let Some(is_settled) = self.is_settled(taken, known) else { return Link::UNKNOWN };
        // At a full table, the card that shows whether insurance wins comes after all others.
        let waits = reply == Reply::Move(Move::Insure) && round.layout.dealer.cards().len() < 2;
        self.if_sure(is_settled && !waits, |learner| learner.link(round, known))
    }

    fn consult(&mut self, round: &Round, ask: Ask, supposed: &Supposed, known: Known) -> Option<Consulted> {
        if !supposed.lots.is_empty() {
            self.tries_left = self.tries_left.saturating_sub(1);
        }
        if self.tries_left == 0 {
            return None;
        }
        if let Question::Stake(stakes) = ask.question {
            self.largest_stake = stakes.iter().fold(self.largest_stake, u16::max);
        }
        let seat = if ask.question.is_for_banker() { ask.seat } else { self.seat };
        if self.scratch.seats()[seat].follows_the_house(ask.question) {
            return Some(Consulted { reply: ask.question.houses_way()?, unsettled: Vec::new() });
        }

        let count = supposed.count.map_or(self.counts.usual_count(), |supposed| supposed.count);
        let reply = self.scratch.with_player(seat, |player, scratch| {
            scratch.show(round, ask, |scene| {
                let table =
                    scene.table.map(|table| table.supposing(count, self.has_own_counts, &supposed.lots));
                let trace = scratch.rules().trace.as_ref();
                hooks::ask(player, ask.question, &Scene { table: table.as_ref(), trace, ..*scene })
            })
        });

        let mut unsettled = self.unsettled_reads(Asker::of(ask.question), known);
        unsettled
            .retain(|&fact| !matches!(fact, Fact::Lot(nth, _) if usize::from(nth) < supposed.lots.len()));
        if let Some(supposed) = supposed.count {
            for fact in unsettled.extract_if(.., |fact| self.is_playing_count(*fact)) {
                supposed.holds_below.update(|below| below.min(fact.next_change(count)));
            }
        }
        Some(Consulted { reply: self.unless_failed(reply)?, unsettled })
    }
}
