//! One of the tables that play a run's shuffles, on one thread.

use super::Plan;
use super::automaton::{Automaton, Walk};
use super::totals::{Score, Sheet};
use crate::cards::{Seed, Stream};
use crate::hooks::{Player, Rules, SlowPath};
use crate::round::Table;
use crate::table::{Purse, SeatId};
use crate::text::Result;

const TABLED_COUNTS: usize = 64;

pub struct Entrant {
    pub table: Table,
    /// By seat.
    pub players: Vec<Box<dyn Player>>,
    /// The seat that the results are about.
    pub you: SeatId,
    automaton: Option<Automaton>,
    /// Your bets that depend on nothing but the true count, from `-TABLED_COUNTS / 2` up.
    bets: [Option<u32>; TABLED_COUNTS],
    /// Whether every bet so far has been one of those.
    bets_by_count: bool,
    counts: bool,
}

impl Entrant {
    pub fn new(rules: Rules, player: Box<dyn Player>) -> Entrant {
        let shoe = Plan::new(0, Seed(0)).shoe(&rules.house, 0);
        Entrant {
            table: Table::new(rules, shoe),
            counts: player.tags().is_some(),
            players: vec![player],
            you: 0,
            automaton: None,
            bets: [None; TABLED_COUNTS],
            bets_by_count: true,
        }
    }

    /// Learns from a twin, which prints nothing, to play most rounds from memory, unless that would
    /// not pay over this many. Such rounds are not left on the table to be looked at.
    pub fn learn_from(&mut self, mut twin: Entrant, rounds: u64) {
        self.automaton =
            Automaton::learn(&mut twin.table, &mut *twin.players[self.you], &mut self.table.rules, rounds);
    }

    pub fn counts(&self) -> bool {
        self.counts
    }

    pub fn purse(&self) -> &Purse {
        &self.table.purses[self.you]
    }

    /// Whether a limited bankroll is gone.
    #[inline]
    pub fn is_broke(&self) -> bool {
        self.table.is_limited && self.purse().is_broke()
    }

    pub fn slow_paths(&self, calls: u64) -> impl Iterator<Item = SlowPath> {
        let of_players = self.players.iter().flat_map(move |player| player.slow_paths(calls));
        self.table.rules.slow_paths(calls).into_iter().chain(of_players)
    }

    /// A fresh shoe, and fresh bankrolls and memories.
    pub fn begin_trip(&mut self, plan: &Plan, trip: u64) {
        self.table.round.clear();
        self.table.fill_purses(plan.bankroll);
        self.table.shoe = plan.shoe(&self.table.rules.house, trip);
        self.keep_counts();
        for player in &mut self.players {
            player.begin_trip(plan.seed.generator(Stream::Choices, trip));
        }
    }

    /// Has the shoe keep each player's count.
    pub fn keep_counts(&mut self) {
        for (seat, player) in self.players.iter().enumerate() {
            self.table.shoe.count_for(seat, player.tags());
        }
    }

    /// Between rounds, bounds the memory of a game with endless kinds of hand.
    pub fn forget_shapes_if_many(&mut self) {
        if self.table.rules.forget_shapes_if_many() {
            self.players.iter_mut().for_each(|player| player.forget_shapes());
        }
    }

    /// Plays the next round, and enters it on the sheet.
    #[inline]
    pub fn play(&mut self, sheet: &mut Sheet) -> Result<()> {
        self.table.shoe.begin_round();
        let true_count = if self.counts { self.table.count(self.you).true_count() } else { 0 };
        let place = (true_count + TABLED_COUNTS as i32 / 2) as usize;
        let bet = match self.bets.get(place) {
            Some(&Some(known)) => known,
            _ => self.ask_bet(place)?,
        };
        let recalled = self.automaton.as_ref().and_then(|known| known.recall(&self.table.shoe));
        let Some((ending, cards)) = recalled else { return self.play_out(bet, true_count, sheet) };
        let bet = self.table.allowed(self.you, bet);
        self.table.shoe.skip(cards);
        self.table.purses[self.you].settle(bet, ending.payout.on_bet(bet));
        sheet.enter(Score::of([(ending.payout, bet)].into_iter()), true_count);
        sheet.enter_hand(ending.verdict, &self.table.rules);
        Ok(())
    }

    #[inline(never)]
    fn ask_bet(&mut self, place: usize) -> Result<u32> {
        let player = &mut self.players[self.you];
        self.table.round.clear();
        self.table.before_the_deal(self.you, |scene| {
            let bet = player.bet(scene)?;
            self.bets_by_count = self.bets_by_count && player.bets_by_count(scene);
            if let Some(known) = self.bets.get_mut(place).filter(|_| self.bets_by_count) {
                *known = Some(bet);
            }
            Ok(bet)
        })
    }

    #[inline(never)]
    fn play_out(&mut self, bet: u32, true_count: i32, sheet: &mut Sheet) -> Result<()> {
        self.table.round.clear();
        self.table.bet(self.you, bet);
        if self.walk(sheet).is_none() {
            self.table.play(&mut self.players)?;
            for verdict in self.table.round.layout.hands_of(self.you).filter_map(|each| each.1.verdict) {
                sheet.enter_hand(verdict, &self.table.rules);
            }
        }
        let layout = &self.table.round.layout;
        sheet.enter(Score::of(layout.spots_of(self.you).map(|spot| (spot.payout, spot.bet))), true_count);
        Ok(())
    }

    /// Plays the bets on the layout from memory, if it can, and settles them.
    fn walk(&mut self, sheet: &mut Sheet) -> Option<()> {
        let (automaton, Table { shoe, round, rules, .. }) = (self.automaton.as_ref()?, &mut self.table);
        let (mut walk, spots) = (Walk::new(shoe), &mut round.layout.spots);
        walk.play(spots.iter().map(|spot| (spot.seat, automaton)))?;
        for (spot, ending) in walk.endings() {
            spots[spot].payout += ending.payout;
            if spots[spot].seat == self.you {
                sheet.enter_hand(ending.verdict, rules);
            }
        }
        let used = walk.used;
        drop(walk);
        shoe.skip(used);
        self.table.settle();
        Some(())
    }
}
