//! One of the tables that play a run's shuffles, on one thread.

use std::ops::ControlFlow;
use std::rc::Rc;

use super::Plan;
use super::automaton::{Aim, Automaton, Chain, Ending, Recalled, Twin, Walk};
use super::bets::Bets;
use super::luck::LuckMeter;
use super::side_memory::SideMemory;
use super::totals::{Counts, Score, Sheet};
use crate::cards::Stream;
use crate::hooks::{Player, Settles, SideRules, SlowPath};
use crate::round::Table;
use crate::table::{Count, Purse, SeatId, Wager};
use crate::text::Result;

/// No more rounds than this are followed before they are entered.
const MOST_RECALLED: usize = 256;

pub struct Entrant {
    pub table: Table,
    /// By seat.
    pub players: Vec<Box<dyn Player>>,
    /// By seat, or none.
    automata: Vec<Rc<Automaton>>,
    /// The automaton of a table with one hand and no side bets, and its chain unless the player counts.
    lone: Option<Rc<Automaton>>,
    chain: Option<Chain>,
    /// Room for the rounds that an automaton has followed, and for their bets and counts.
    recalled: Vec<Recalled>,
    recalled_bets: Vec<(u32, Counts)>,
    luck: Option<LuckMeter>,
    bets: Vec<Bets>,
    side_memories: Vec<SideMemory>,
}

impl Entrant {
    pub fn new(table: Table, players: Vec<Box<dyn Player>>) -> Entrant {
        Entrant {
            bets: (0..players.len()).map(Bets::new).collect(),
            table,
            players,
            automata: Vec::new(),
            lone: None,
            chain: None,
            recalled: vec![Recalled::default(); MOST_RECALLED],
            recalled_bets: Vec::new(),
            luck: None,
            side_memories: Vec::new(),
        }
    }

    /// Learns from a twin, which prints nothing, to tell the luck of each round if the plan is adjusted.
    /// If it `recalls`, it also plays most rounds from memory where that pays. Such rounds are not left
    /// on the table to be looked at. `likes` has, for each seat, the first that plays as it does.
    pub fn learn_from(&mut self, mut twin: Entrant, likes: &[SeatId], plan: &Plan, recalls: bool) {
        let rules = &mut self.table.rules;
        // An automaton tells neither the final hands nor the stake that was chosen in the deal.
        let sees_more = |side_bet: &SideRules| {
            side_bet.settles == Settles::AtTheEnd || rules.house.stakes_after.is_some()
        };
        let recalls = recalls && !rules.house.switch && !rules.side_bets.iter().any(sees_more);
        let aim = match plan.adjusted {
            true => Aim::Luck,
            false if recalls => {
                Aim::Speed(plan.rounds.saturating_mul((likes.len() * rules.house.hands) as u64))
            }
            false => return,
        };
        let mut automata: Vec<Rc<Automaton>> = Vec::new();
        // A banker has the last seat, and is part of every punter's automaton.
        let (banker, table) = (&mut twin.table.banker().and_then(|_| twin.players.pop()), &mut twin.table);
        for (player, &like) in twin.players.iter_mut().zip(likes) {
            let learn =
                || Automaton::learn(Twin { table, player: &mut **player, banker }, rules, aim).map(Rc::new);
            let Some(learnt) = automata.get(like).cloned().or_else(learn) else { return };
            automata.push(learnt);
        }
        self.luck = plan.adjusted.then(|| LuckMeter::new(automata.clone(), table, banker, rules));
        if !recalls {
            return;
        }
        self.lone = automata
            .first()
            .filter(|_| likes.len() * rules.house.hands == 1 && rules.side_bets.is_empty())
            .cloned();
        self.chain =
            self.lone.as_deref().filter(|_| self.players[0].counter().is_none()).and_then(Chain::new);
        self.automata = automata;
        self.side_memories =
            (0..rules.side_bets.len()).map(|side_bet| SideMemory::new(side_bet, &rules.house)).collect();
    }

    pub fn purse(&self) -> &Purse {
        &self.table.purses[self.table.you]
    }

    #[inline]
    pub fn is_broke(&self) -> bool {
        self.table.is_broke(self.table.you)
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
        if plan.adjusted {
            self.table.shoe.look_further();
        }
        self.bets[self.table.you].is_flat = plan.flat;
        self.keep_counts();
        for (player, places) in self.players.iter_mut().zip(-(self.table.you as isize)..) {
            player.begin_trip(plan.seed.of_seat(places).generator(Stream::Choices, trip));
        }
    }

    /// Has the shoe keep each player's count.
    pub fn keep_counts(&mut self) {
        for (seat, player) in self.players.iter().enumerate() {
            self.table.shoe.count_for(seat, player.counter());
        }
    }

    /// Between rounds, bounds the memory of a game with endless kinds of hand.
    pub fn forget_shapes_if_many(&mut self) {
        if self.table.rules.forget_shapes_if_many() {
            self.players.iter_mut().for_each(|player| player.forget_shapes());
        }
    }

    /// Plays the next round, and enters it on the sheet. Returns false if you left the shoe instead.
    pub fn play(&mut self, sheet: &mut Sheet) -> Result<bool> {
        let mut left = 1;
        self.play_some(sheet, &mut left).map(|()| left == 0)
    }

    /// Plays on, no further than the shuffle, and counts the rounds off those that are `left`.
    #[inline]
    pub fn play_some(&mut self, sheet: &mut Sheet, left: &mut u64) -> Result<()> {
        if self.table.shoe.begin_round() {
            self.luck.iter_mut().for_each(|luck| luck.after_shuffle(&self.table.shoe));
        }
        // What a limited bankroll may bet depends on the round before.
        let most = if self.table.is_limited { 1 } else { *left };
        let recalled = self.recall(most, sheet);
        *left -= recalled;
        if recalled == 0 || recalled < most && !self.table.shoe.is_due() {
            self.table.shoe.begin_round();
            *left -= u64::from(self.play_in_full(sheet)?);
        }
        Ok(())
    }

    /// Plays as many of a lone hand's next rounds from memory as it can, and returns how many.
    #[inline(never)]
    fn recall(&mut self, most: u64, sheet: &mut Sheet) -> u64 {
        let (you, table) = (&self.bets[self.table.you], &mut self.table);
        let (Some(lone), Ok((counts, Some(wanted)))) = (&self.lone, you.known(&table.shoe, 0)) else {
            return 0;
        };
        let room = &mut self.recalled[..most.min(MOST_RECALLED as u64) as usize];
        let chain = self.chain.as_ref().filter(|_| most > 1 && table.shoe.cards_to_cut() > 1);
        let ended = match chain.map_or(ControlFlow::Continue(0), |chain| chain.recall(&table.shoe, room)) {
            ControlFlow::Continue(known) => lone.recall(&table.shoe, room, known),
            ControlFlow::Break(ended) => ended,
        };
        let (rounds, luck) = (&room[..ended], self.luck.as_ref());
        let Some(counter) = table.shoe.counter(table.you) else {
            let bet = table.allowed(table.you, wanted, 0);
            return settle(rounds.iter().map(|&round| (round, (bet, counts))), lone, luck, table, sheet);
        };
        let starts =
            std::iter::once(0).chain(rounds.iter().map(|round| round.end as usize)).take(rounds.len());
        let bet = |counts: Counts| Some((table.allowed(table.you, you.at(counts[0])?, 0), counts));
        let bets = &mut self.recalled_bets;
        bets.clear();
        if counter.own.is_some() {
            bets.extend(starts.map_while(|start| bet(you.known(&table.shoe, start).ok()?.0)));
        } else {
            let true_count = Count::new(&table.shoe, &[], table.you).true_counts();
            bets.extend(starts.map_while(|start| bet([true_count(start); 2])));
        }
        settle(rounds.iter().copied().zip(bets.iter().copied()), lone, luck, table, sheet)
    }

    #[inline]
    fn wager(&mut self, seat: SeatId) -> Result<Wager> {
        match self.bets[seat].known(&self.table.shoe, 0)? {
            (_, Some(bet)) => Ok(Wager::Each(bet)),
            ([count, _], None) => self.ask_for_wager(seat, count),
        }
    }

    fn ask_for_wager(&mut self, seat: SeatId, count: i32) -> Result<Wager> {
        let (player, bets) = (&mut self.players[seat], &mut self.bets[seat]);
        self.table.before_the_deal(seat, None, |scene| {
            let wager = player.bet(scene)?;
            bets.go_by_count = bets.go_by_count && player.bets_by_count(scene);
            bets.remember(count, &wager);
            Ok(wager)
        })
    }

    /// Returns false if you leave. The others cannot, and stake no side bets.
    fn take_bets(&mut self) -> Result<bool> {
        let (you, yours) = (self.table.you, self.wager(self.table.you)?);
        if yours == Wager::Leave && self.table.shoe.leave() {
            return Ok(false);
        }
        for seat in self.table.punters() {
            if seat == you {
                self.table.bet(seat, &yours);
            } else {
                self.wager(seat).map(|wager| self.table.bet(seat, &wager))?;
            }
        }
        for side_bet in 0..self.table.rules.side_bets.len() {
            let stake =
                self.table.before_the_deal(you, Some(side_bet), |scene| self.players[you].side_bet(scene))?;
            self.table.bet_on_the_side(you, side_bet, stake);
        }
        Ok(true)
    }

    #[inline(never)]
    fn play_in_full(&mut self, sheet: &mut Sheet) -> Result<bool> {
        self.table.round.clear();
        let counts = self.bets[self.table.you].known(&self.table.shoe, 0)?.0;
        if !self.take_bets()? {
            return Ok(false);
        }
        let (you, luck) = (self.table.you, self.luck.as_ref().map(|luck| luck.of_bets(&self.table)));
        if !self.walk(sheet)? {
            self.table.play(&mut self.players)?;
            for (_, hand) in self.table.round.layout.hands_of(you) {
                if let Some(verdict) = hand.verdict {
                    sheet.enter_hand(verdict, hand.stake.whole() as u16, &self.table.rules);
                }
            }
        }
        let layout = &self.table.round.layout;
        let mut score = Score::of(layout.spots_of(you).map(|spot| (spot.payout, spot.bet)));
        layout.side_stakes.iter().for_each(|side| sheet.enter_side_bet(side, &mut score));
        luck.into_iter().for_each(|luck| sheet.enter_luck(luck, score, counts));
        sheet.enter(std::iter::once((score, counts)));
        Ok(true)
    }

    /// Plays the bets on the layout from memory and settles them, if it can.
    fn walk(&mut self, sheet: &mut Sheet) -> Result<bool> {
        let Table { shoe, round, rules, you, .. } = &mut self.table;
        let (Some(any), spots) = (self.automata.first(), &mut round.layout.spots) else { return Ok(false) };
        let used = {
            let (mut walk, count) = (Walk::new(shoe), spots.len());
            // Where it could, `recall` has already tried this.
            let is_untried = self.lone.is_none() || !self.bets[*you].go_by_count;
            let room = &mut self.recalled[..1];
            let alone = (count == 1 && is_untried && any.recall(shoe, room, 0) == 1).then(|| room[0]);
            if alone.is_none()
                && walk.play(spots.iter().map(|spot| (spot.seat, &*self.automata[spot.seat]))).is_none()
            {
                return Ok(false);
            }
            for side in &mut round.layout.side_stakes {
                let deal = any.opening_cards(shoe.undealt(), side.spot, count);
                // A fault is left for the plain round to meet, with the cards on the table.
                let Ok(settled) = self.side_memories[side.side_bet].settle(deal, rules) else {
                    return Ok(false);
                };
                (side.verdict, side.payout) = settled;
            }
            let mut enter = |(spot, ending): (usize, Ending)| {
                spots[spot].payout += ending.payout;
                if spots[spot].seat == *you {
                    sheet.enter_hand(ending.verdict, ending.stake, rules);
                }
            };
            match alone {
                Some(round) => enter((0, any.ending_of(round))),
                None => walk.endings().for_each(enter),
            }
            alone.map_or(walk.used, |round| round.end as usize)
        };
        shoe.skip(used);
        self.table.settle();
        Ok(true)
    }
}

/// Enters and pays a lone hand's rounds, each with its bet and counts. Returns how many.
#[inline(always)]
fn settle(
    rounds: impl DoubleEndedIterator<Item = (Recalled, (u32, Counts))> + ExactSizeIterator + Clone,
    lone: &Automaton,
    luck: Option<&LuckMeter>,
    table: &mut Table,
    sheet: &mut Sheet,
) -> u64 {
    let played = rounds.clone().map(|(round, (bet, counts))| (lone.ending_of(round), bet, counts));
    let score = |ending: Ending, bet| Score::of([(ending.payout, bet)].into_iter());
    // Each of these loops is quicker for being apart from the other.
    sheet.enter(played.clone().map(|(ending, bet, counts)| (score(ending, bet), counts)));
    let mut purse = table.purses[table.you];
    for (ending, bet, _) in played.clone() {
        purse.settle(bet, ending.payout.on_bet(bet));
        sheet.enter_hand(ending.verdict, ending.stake, &table.rules);
    }
    table.purses[table.you] = purse;

    let ends = rounds.map(|round| round.0.end as usize);
    if let Some(luck) = luck {
        for (start, (ending, bet, counts)) in std::iter::once(0).chain(ends.clone()).zip(played) {
            sheet.enter_luck(luck.of_lone_bet(&table.shoe, start, bet), score(ending, bet), counts);
        }
    }
    let [end, start] = [0, 1].map(|back| ends.clone().nth_back(back).unwrap_or(0));
    table.shoe.skip_rounds(start);
    table.shoe.skip(end - start);
    ends.len() as u64
}
