//! Keeps score, and prices each decision against the solver.

use std::collections::VecDeque;

use super::sitting::Sitting;
use crate::cli::report::wrapped;
use crate::cli::terminal::{YELLOW, complain, paint, say};
use crate::host::Host;
use crate::jobs::Matchup;
use crate::round::{Dealt, Holding, Money, Move, Payout, Question, Round, Side};
use crate::script::GameScript;
use crate::solve::{Position, Solved, Solver};
use crate::text::{Error, ErrorKind, Result};

/// A smaller difference between two moves is rounding.
const NOTHING: f64 = 1e-9;

/// How many decisions wait to be priced. Earlier ones go unpriced, so that `stats` is quick.
const MOST_WAITING: usize = 2000;

/// Each answer and its value for a bet of 1, best first.
pub type Options = Vec<(&'static str, f64)>;

struct Decision {
    position: Position,
    question: Question,
    chosen: Option<Move>,
    /// The moves that the bankroll did not cover.
    barred: Vec<&'static str>,
    bet: u32,
    /// In units, once it has been worked out.
    cost: Option<f64>,
}

/// All that was played under one set of rules.
struct Study {
    name: String,
    /// Wins, losses and pushes.
    rounds: [u64; 3],
    net: Money,
    account: Account,
    game: GameScript,
    solver: Option<Solver>,
    solved: Option<Solved>,
    wagered: u64,
    waiting: VecDeque<Decision>,
}

#[derive(Default)]
pub struct Coach {
    pub is_on: bool,

    studies: Vec<Study>,
    /// Those of the round under way, and which study they are for.
    open: Vec<(usize, Decision)>,
}

/// The parts of a result that are not luck, in units.
#[derive(Default)]
pub struct Account {
    pub edge: f64,
    pub mistakes: usize,
    pub cost: f64,
    /// Decisions that the solver could not price.
    pub unpriced: usize,
}

/// The active hand, and every other card shown since the shuffle.
fn position(sitting: &Sitting) -> Position {
    let (table, house) = (sitting.now(), &sitting.rules.house);
    let (round, active) = (&table.round, &table.round.hands[table.round.active]);
    let (hand, face_up) = (active.hand.cards(), round.face_up.cards());
    let mut seen: Vec<_> = table.shoe.count().seen().collect();
    for card in hand.iter().chain(face_up) {
        if let Some(place) = seen.iter().rposition(|each| each == card) {
            seen.remove(place);
        }
    }
    Position {
        hand: hand.to_vec(),
        marks: sitting.rules.shapes.get(Side::Player, active.hand.shape()).marks,
        stake: active.stake,
        opening: if round.parted.is_empty() { hand } else { &round.parted }[..house.dealt(Dealt::Player)]
            .to_vec(),
        face_up: face_up.to_vec(),
        seen,
    }
}

impl Study {
    fn solver(&mut self, host: &Host) -> Result<&mut Solver> {
        let solver = self.solver.take().map_or_else(|| self.game.solver(host), Ok)?;
        Ok(self.solver.insert(solver))
    }

    fn solved(&mut self, host: &Host) -> Result<&Solved> {
        let solved = self.solved.take().map_or_else(|| self.solver(host)?.solve(&[], None), Ok)?;
        Ok(self.solved.insert(solved))
    }

    fn options(&mut self, position: &Position, question: Question, host: &Host) -> Result<Options> {
        let advice = self.solver(host)?.advise(position)?;
        let mut options: Options = match question {
            Question::Move(_) => advice.moves.iter().map(|&(each, value)| (each.name(), value)).collect(),
            Question::Offer(offer) => {
                let weighed = advice.offers.iter().filter(|weighed| weighed.0 == offer);
                weighed
                    .flat_map(|&(_, [take, decline])| {
                        [(Move::name_of_answer(None), decline), (offer.name(), take)]
                    })
                    .collect()
            }
        };
        options.sort_by(|a, b| b.1.total_cmp(&a.1));
        if options.is_empty() {
            Err(Error::new("the solver has no values for this hand"))
        } else {
            Ok(options)
        }
    }

    /// The best answer, and what the one given lost against it for a bet of 1.
    fn price(&mut self, decision: &mut Decision, host: &Host) -> Result<(&'static str, f64)> {
        let mut options = self.options(&decision.position, decision.question, host)?;
        options.retain(|option| !decision.barred.contains(&option.0));
        let loss = options
            .iter()
            .find(|option| option.0 == Move::name_of_answer(decision.chosen))
            .map_or(0.0, |option| options[0].1 - option.1);
        let loss = if loss > NOTHING { loss } else { 0.0 };
        decision.cost = Some(loss * f64::from(decision.bet));
        Ok((options.first().map_or("", |best| best.0), loss))
    }
}

impl Account {
    fn enter(&mut self, decision: &Decision) {
        self.unpriced += usize::from(decision.cost.is_none());
        self.mistakes += usize::from(decision.cost > Some(0.0));
        self.cost += decision.cost.unwrap_or(0.0);
    }
}

impl Coach {
    /// The wins, losses and pushes at the game of this name, and the net.
    pub fn score(&self, name: &str) -> ([u64; 3], Money) {
        let studies = self.studies.iter().filter(|study| study.name == name);
        studies.fold(Default::default(), |(rounds, net), study| {
            (std::array::from_fn(|kind| rounds[kind] + study.rounds[kind]), net + study.net)
        })
    }

    fn study(&mut self, Matchup { game, game_name, .. }: &Matchup) -> usize {
        self.studies.iter().position(|study| study.game.is_same(game)).unwrap_or_else(|| {
            self.studies.push(Study {
                name: game_name.clone(),
                rounds: [0; 3],
                net: Money::ZERO,
                account: Account::default(),
                game: game.clone(),
                solver: None,
                solved: None,
                wagered: 0,
                waiting: VecDeque::new(),
            });
            self.studies.len() - 1
        })
    }

    pub fn solved(&mut self, matchup: &Matchup, host: &Host) -> Result<&Solved> {
        let study = self.study(matchup);
        self.studies[study].solved(host)
    }

    pub fn options(&mut self, sitting: &Sitting, question: Question, host: &Host) -> Result<Options> {
        let study = self.study(&sitting.matchup);
        self.studies[study].options(&position(sitting), question, host)
    }

    /// Notes an answer that is about to be given. Unless the coach is on, it is priced later.
    pub fn watch(
        &mut self,
        sitting: &Sitting,
        question: Question,
        chosen: Option<Move>,
        host: &Host,
    ) -> Result<()> {
        let study = self.study(&sitting.matchup);
        let mut decision = Decision {
            position: position(sitting),
            question,
            chosen,
            barred: sitting.unaffordable(question).map(Move::name).collect(),
            bet: sitting.now().round.bet,
            cost: None,
        };
        match self.is_on.then(|| self.studies[study].price(&mut decision, host)) {
            Some(Ok((best, loss))) if loss > 0.0 => {
                let remark = format!(
                    "Coach: {best} was better. To {} cost {:.2}% of the bet.",
                    Move::name_of_answer(chosen),
                    100.0 * loss
                );
                say(paint(YELLOW, wrapped("", &remark)));
            }
            Some(Err(error)) if error.kind() == ErrorKind::Interrupted => return Err(error),
            Some(Err(error)) => {
                complain(&error.note("the coach cannot price this move; `coach off` silences it"))
            }
            _ => {}
        }
        self.open.push((study, decision));
        Ok(())
    }

    pub fn void_round(&mut self) {
        self.open.clear();
    }

    pub fn end_round(&mut self, round: &Round, matchup: &Matchup) {
        let study = self.study(matchup);
        let study = &mut self.studies[study];
        study.rounds[match round.payout.cmp(&Payout::ZERO) {
            std::cmp::Ordering::Greater => 0,
            std::cmp::Ordering::Less => 1,
            std::cmp::Ordering::Equal => 2,
        }] += 1;
        study.net += round.net();
        study.wagered += u64::from(round.bet);
        study.waiting.extend(self.open.drain(..).map(|open| open.1));
        let excess = study.waiting.len().saturating_sub(MOST_WAITING);
        study.waiting.drain(..excess).for_each(|decision| study.account.enter(&decision));
    }

    pub fn account(&mut self, name: &str, host: &Host) -> Result<Account> {
        let mut account = Account::default();
        for study in self.studies.iter_mut().filter(|study| study.name == name && study.wagered > 0) {
            account.edge += study.solved(host)?.best * study.wagered as f64;
            while let Some(mut decision) = study.waiting.pop_front_if(|_| !host.is_interrupted()) {
                if decision.cost.is_none() {
                    // One that cannot be priced is counted as that.
                    study.price(&mut decision, host).ok();
                }
                study.account.enter(&decision);
            }
            account.unpriced += study.account.unpriced;
            account.mistakes += study.account.mistakes;
            account.cost += study.account.cost;
        }
        host.check_interrupt().map(|()| account)
    }
}
