//! Watches a sitting, keeps each seat's score, and prices each person's decisions.

use std::collections::{BTreeMap, VecDeque};

use super::grading;
use super::stats::{Breakdown, Graded, Standing, Stats};
use super::study::{Positions, Prices, Study, positions};
use crate::host::Host;
use crate::request::Matchup;
use crate::round::{Ask, Event};
use crate::sitting::{Moment, PlayerId, Sitting};
use crate::table::{Money, Question, Reply, SeatId};
use crate::text::{ErrorKind, Result};

/// A smaller difference between two moves is rounding.
const ROUNDING: f64 = 1e-9;
/// How many decisions wait to be priced. Earlier ones go unpriced, so that `stats` is quick.
const MOST_WAITING: usize = 2000;

/// What the coach holds a reply against, when it speaks.
#[derive(Clone, Copy, Default, PartialEq, Eq, serde::Deserialize, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Coaching {
    #[default]
    Off,
    BySolver,
    ByStrategy,
}

#[derive(Default)]
pub struct Coach {
    pub coaching: Coaching,
    graded: BTreeMap<PlayerId, Graded>,
    /// A record for each table that has been played.
    records: Vec<Record>,
    /// The index of the current table's record. No other record keeps its solver.
    current: usize,
    /// The decisions of the round under way.
    this_round: Vec<CoachedDecision>,
}

/// All that was played at one table.
struct Record {
    study: Study,
    scores: BTreeMap<PlayerId, SeatScore>,
    /// The decisions that are not in the scores yet.
    waiting: VecDeque<CoachedDecision>,
}

#[derive(Default)]
struct SeatScore {
    /// The rounds lost, level and won.
    rounds: [u64; 3],
    net: Money,
    wagered: u64,
    /// The edge and the luck in this breakdown are left at 0.
    breakdown: Breakdown,
}

struct CoachedDecision {
    player: PlayerId,
    positions: Positions,
    question: Question,
    reply: Reply,
    bet: u32,
    /// What the decision cost in units, once that has been worked out.
    cost: Option<f64>,
}

/// How a reply compares with the best one.
struct Shortfall {
    best: Reply,
    /// The loss for a bet of 1. It is 0 unless the reply is surely worse.
    loss: f64,
    is_estimated: bool,
}

impl CoachedDecision {
    /// Works out the decision's cost.
    fn price(&mut self, study: &mut Study, host: &Host) -> Result<Shortfall> {
        let Prices { options, margins } = study.prices(&self.positions, self.question, host)?;
        let mut loss = 0.0;
        if let Some(given) = options.iter().position(|option| option.0 == self.reply) {
            let behind = options[0].1 - options[given].1;
            if behind > margins.as_ref().map_or(ROUNDING, |margins| margins[given]) {
                loss = behind;
            }
        }
        self.cost = Some(loss * f64::from(self.bet));
        Ok(Shortfall { best: options[0].0, loss, is_estimated: margins.is_some() })
    }
}

impl Record {
    fn price_waiting(&mut self, host: &Host) {
        while !host.is_interrupted()
            && let Some(mut decision) = self.waiting.pop_front()
        {
            if decision.cost.is_none() {
                // A decision that cannot be priced is counted as unpriced.
                decision.price(&mut self.study, host).ok();
            }
            self.enter(decision);
        }
    }

    fn enter(&mut self, decision: CoachedDecision) {
        let breakdown = &mut self.scores.entry(decision.player).or_default().breakdown;
        breakdown.unpriced += usize::from(decision.cost.is_none());
        breakdown.mistakes += usize::from(decision.cost > Some(0.0));
        breakdown.cost += decision.cost.unwrap_or(0.0);
    }
}

/// Has the coach speak of what a seat has done, by name where several people sit.
pub(super) fn say(text: String, seat: SeatId, sitting: &mut Sitting) {
    let text = if sitting.people().count() > 1 {
        format!("for {}, {text}", sitting.seats()[seat].name)
    } else {
        text
    };
    sitting.confide(seat, Event::Coach { text });
}

impl Coach {
    /// Forgets the scores, but not what it has solved.
    pub fn start_afresh(&mut self) {
        self.this_round.clear();
        self.graded.clear();
        for record in &mut self.records {
            record.scores.clear();
            record.waiting.clear();
        }
    }

    /// Forgets the decisions of a round that has been called off.
    pub fn void_round(&mut self) {
        self.this_round.clear();
    }

    pub fn study(&mut self, matchup: &Matchup) -> &mut Study {
        &mut self.record(matchup).study
    }

    fn record(&mut self, matchup: &Matchup) -> &mut Record {
        let is_of_this_table = |known: &Record| {
            known.study.matchup.game_name == matchup.game_name && known.study.matchup.is_same_table(matchup)
        };
        let index = self.records.iter().position(is_of_this_table).unwrap_or_else(|| {
            self.records.push(Record {
                study: Study::new(matchup),
                scores: BTreeMap::new(),
                waiting: VecDeque::new(),
            });
            self.records.len() - 1
        });
        if index != self.current {
            self.records[self.current].study.put_away();
            self.current = index;
        }
        &mut self.records[index]
    }

    /// Follows one moment of a sitting at this table. What the coach says goes among the sitting's events.
    pub fn watch(
        &mut self,
        moment: Moment,
        sitting: &mut Sitting,
        matchup: &Matchup,
        host: &Host,
    ) -> Result<()> {
        if self.coaching == Coaching::ByStrategy {
            grading::grade(moment, sitting, &mut self.graded)
                .map_err(|error| error.note("`coach off` plays on without the strategy"))?;
        }
        match moment {
            // A move has no price where nothing is bet.
            Moment::Reply { .. } if !sitting.house().is_for_money() => {}
            Moment::Reply { ask, reply, .. } => {
                if let Some(text) = self.note_decision(ask, reply, sitting, matchup, host)? {
                    say(text, ask.seat, sitting);
                }
            }
            Moment::RoundOver => self.end_round(sitting, matchup),
            Moment::Bet(_) => {}
        }
        Ok(())
    }

    /// Returns what the coach says of a reply. Unless the coach goes by the solver, the reply is priced later.
    fn note_decision(
        &mut self,
        ask: Ask,
        reply: Reply,
        sitting: &Sitting,
        matchup: &Matchup,
        host: &Host,
    ) -> Result<Option<String>> {
        let bet = sitting.layout().spot_of(ask.hand).bet;
        let mut decision = CoachedDecision {
            player: sitting.seats()[ask.seat].id,
            positions: positions(sitting, ask),
            question: ask.question,
            reply,
            bet,
            cost: None,
        };
        let priced = (self.coaching == Coaching::BySolver).then(|| decision.price(self.study(matchup), host));
        let remark = match priced {
            Some(Ok(Shortfall { best, loss, is_estimated })) if loss > 0.0 => {
                let [best, reply] = [best, reply].map(|reply| sitting.house().labels.word_at_bet(reply, bet));
                let percent = 100.0 * loss;
                let cost = if is_estimated { format!("about {percent:.0}") } else { format!("{percent:.2}") };
                Some(format!("{best} was better. To {reply} cost {cost}% of the bet."))
            }
            Some(Err(error)) if error.kind() == ErrorKind::Interrupted => return Err(error),
            Some(Err(error)) => {
                Some(format!("this move has no price, since {}. `coach off` silences this.", error.message()))
            }
            _ => None,
        };
        // What a seat wins as the banker is not split into luck and mistakes.
        if !ask.question.is_for_banker() {
            self.this_round.push(decision);
        }
        Ok(remark)
    }

    fn end_round(&mut self, sitting: &Sitting, matchup: &Matchup) {
        let decisions = std::mem::take(&mut self.this_round);
        let layout = sitting.layout();
        let record = self.record(matchup);
        for seat in layout.seats_in_play().chain(layout.banker) {
            let score = record.scores.entry(sitting.seats()[seat].id).or_default();
            let net = layout.net(seat);
            score.rounds[(sitting.result_of(seat) as isize + 1) as usize] += 1;
            score.net += net + layout.net_of_payments(seat);
            score.wagered += layout.spots_of(seat).map(|spot| u64::from(spot.bet)).sum::<u64>();
            let side_stakes = layout.side_stakes_of(seat);
            score.breakdown.side_bets +=
                side_stakes.map(|side| side.payout.on_bet(side.stake).units()).sum::<f64>();
            if layout.banker == Some(seat) {
                score.breakdown.bank += net.units();
            }
        }
        record.waiting.extend(decisions);
        while record.waiting.len() > MOST_WAITING
            && let Some(oldest) = record.waiting.pop_front()
        {
            record.enter(oldest);
        }
    }

    /// A seat's result at the matchup's game, under any settings.
    pub fn stats(
        &mut self,
        seat: SeatId,
        sitting: &mut Sitting,
        matchup: &Matchup,
        host: &Host,
    ) -> Result<Stats> {
        let game = &matchup.game_name;
        let player = sitting.seats()[seat].id;
        let [losses, pushes, wins] =
            [0, 1, 2].map(|result| self.scores(game, player).map(|score| score.rounds[result]).sum());
        let mut breakdown = None;
        if wins + losses + pushes > 0 && sitting.house().is_for_money() {
            match self.breakdown(game, player, host) {
                Ok(found) => breakdown = Some(found),
                Err(error) if error.kind() == ErrorKind::Interrupted => return Err(error),
                Err(error) => {
                    let cause = error.message();
                    sitting.notice(format!("The result cannot be split into luck and mistakes: {cause}."));
                }
            }
        }
        let mut standings = Standing::all_at(sitting);
        if breakdown.is_some() {
            for standing in standings.iter_mut().filter(|standing| standing.is_person) {
                standing.mistakes =
                    self.breakdown(game, standing.player, host).ok().map(|each| each.mistakes);
            }
        }
        let is_alone =
            sitting.house().seats == 1 && !matchup.person_banks() && sitting.accounts().absent.is_empty();
        if is_alone {
            standings.clear();
        }
        Ok(Stats {
            name: sitting.seats()[seat].name.clone(),
            game: game.clone(),
            wins,
            losses,
            pushes,
            net: self.scores(game, player).map(|score| score.net).sum(),
            bankroll: sitting.house().bets.then(|| sitting.ledger().account(seat).bankroll),
            pot: sitting.ledger().pot(),
            breakdown,
            graded: self.graded.get(&player).copied(),
            standings,
        })
    }

    /// Gives nothing unless the player has played the matchup's game for money.
    pub fn breakdown_at(
        &mut self,
        matchup: &Matchup,
        player: PlayerId,
        host: &Host,
    ) -> Result<Option<Breakdown>> {
        let game = &matchup.game_name;
        if !matchup.game.house.is_for_money() || self.scores(game, player).next().is_none() {
            return Ok(None);
        }
        self.breakdown(game, player, host).map(Some)
    }

    fn scores(&self, game: &str, player: PlayerId) -> impl Iterator<Item = &SeatScore> {
        self.records
            .iter()
            .filter(move |record| record.study.matchup.game_name == game)
            .filter_map(move |record| record.scores.get(&player))
    }

    fn breakdown(&mut self, game: &str, player: PlayerId, host: &Host) -> Result<Breakdown> {
        let mut sum = Breakdown::default();
        for (index, record) in self.records.iter_mut().enumerate() {
            if record.study.matchup.game_name != game || !record.scores.contains_key(&player) {
                continue;
            }
            let edge = record.study.edge(host);
            if edge.is_ok() {
                record.price_waiting(host);
            }
            if index != self.current {
                record.study.put_away();
            }
            let edge = edge?;
            let SeatScore { net, wagered, ref breakdown, .. } = record.scores[&player];
            let Breakdown { mistakes, cost, side_bets, bank, unpriced, .. } = *breakdown;
            sum.edge += edge * wagered as f64;
            sum.luck += net.units() - side_bets - bank - edge * wagered as f64 + cost;
            sum.mistakes += mistakes;
            sum.cost += cost;
            sum.unpriced += unpriced;
            sum.side_bets += side_bets;
            sum.bank += bank;
        }
        host.check_interrupt()?;
        Ok(sum)
    }
}
