//! Keeps score, and prices each decision against the solver.

use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use super::Stats;
use super::response::{Account, Graded, Options};
use crate::host::Host;
use crate::jobs::Matchup;
use crate::round::{Ask, Table};

use crate::solve::{Company, Position, Solved, Solver};
use crate::table::{Money, Payout, Question, Reply, Side};
use crate::text::{Error, ErrorKind, Result};

/// A smaller difference between two moves is rounding.
const NOTHING: f64 = 1e-9;
/// How many decisions wait to be priced. Earlier ones go unpriced, so that `stats` is quick.
const MOST_WAITING: usize = 2000;

/// What a seat knows when it is asked.
struct Positions {
    /// The hand that is asked about; for a switch, both hands as they are and then as they would be.
    hands: Vec<Position>,
    company: Company,
}

struct Decision {
    /// The seat's name.
    seat: String,
    positions: Positions,
    question: Question,
    reply: Reply,
    bet: u32,
    /// In units, once it has been worked out.
    cost: Option<f64>,
}

/// What one seat has played under one set of rules.
#[derive(Default)]
struct Score {
    /// Lost, level and won.
    rounds: [u64; 3],
    net: Money,
    wagered: u64,
    of_side_bets: Money,
    of_bank: Money,
    /// Of the decisions that no longer wait.
    mistakes: usize,
    cost: f64,
    unpriced: usize,
}

/// One set of rules, and all that was played under it.
struct Study {
    name: String,
    matchup: Matchup,
    solver: Option<Solver>,
    solved: Option<Rc<Solved>>,
    /// The edge of the table with the best play, or why the table has no exact edge.
    edge: Option<Result<f64>>,
    scores: BTreeMap<String, Score>,
    waiting: VecDeque<Decision>,
}

/// What the coach holds a reply against.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Goes {
    #[default]
    Unheard,
    BySolver,
    ByStrategy,
}

#[derive(Default)]
pub struct Coach {
    pub goes: Goes,
    /// By the seat's name, while it goes by the strategy.
    pub graded: BTreeMap<String, Graded>,
    studies: Vec<Study>,
    /// Those of the round under way.
    open: Vec<Decision>,
}

/// The hand that is asked about, and every other card that its seat has seen since the shuffle.
fn position(table: &Table, ask: Ask) -> Position {
    let (layout, playing) = (&table.round.layout, &table.round.layout.hands[ask.hand]);
    let (hand, face_up) = (playing.hand.cards(), layout.face_up.cards());
    let mut seen = table.count(ask.seat).seen();
    for card in hand.iter().chain(face_up) {
        seen.iter().rposition(|each| each == card).map(|place| seen.remove(place));
    }
    let opening = layout.opening(ask.hand, table.rules.house.opening_cards()).unwrap_or(hand);
    Position {
        hand: hand.to_vec(),
        marks: table.rules.shapes.get(Side::Player, playing.hand.shape()).marks,
        stake: playing.stake,
        opening: opening.to_vec(),
        face_up: face_up.to_vec(),
        seen,
    }
}

fn positions(table: &Table, ask: Ask) -> Positions {
    let company = table.show(ask, Company::of);
    if ask.question != Question::Switch {
        return Positions { hands: vec![position(table, ask)], company };
    }
    let kept = [0, 1].map(|next| position(table, Ask { hand: ask.hand + next, ..ask }));
    let switched = [0, 1].map(|which| {
        let (mut position, [given, taken]) =
            (kept[which].clone(), [which, 1 - which].map(|each| kept[each].hand[1]));
        (position.hand[1], position.opening[1], position.marks.switched) = (taken, taken, true);
        position.seen.iter_mut().rfind(|card| **card == taken).into_iter().for_each(|card| *card = given);
        position
    });
    Positions { hands: [kept, switched].concat(), company }
}

/// Each reply to a punter's question, with its value.
fn values(solver: &mut Solver, hands: &[Position], question: Question) -> Result<Options> {
    let mut advice = |place: usize| solver.advise(&hands[place]);
    Ok(match question {
        Question::Move(_) | Question::Bank(_) => {
            advice(0)?.moves.into_iter().map(|(each, value)| (Reply::Move(each), value)).collect()
        }
        Question::Switch => vec![
            (Reply::Keep, advice(0)?.value + advice(1)?.value),
            (Reply::Switch, advice(2)?.value + advice(3)?.value),
        ],
        Question::Offer(offer) => {
            let weighed = advice(0)?.offers.into_iter().filter(|weighed| weighed.0 == offer);
            weighed
                .flat_map(|(_, [take, decline])| [(Reply::Decline, decline), (Reply::Move(offer), take)])
                .collect()
        }
        Question::Stake(_) => {
            let stakes = solver.advise_stake(&hands[0])?;
            stakes.into_iter().map(|(multiple, value)| (Reply::Stake(multiple), value)).collect()
        }
    })
}

impl Study {
    fn solver(&mut self, host: &Host) -> Result<&mut Solver> {
        let solver = self.solver.take().map_or_else(|| self.matchup.solver(host), Ok)?;
        Ok(self.solver.insert(solver))
    }

    fn solved(&mut self, host: &Host) -> Result<Rc<Solved>> {
        let solved =
            self.solved.take().map_or_else(|| self.solver(host)?.solve(&[], None).map(Rc::new), Ok)?;
        Ok(self.solved.insert(solved).clone())
    }

    fn edge(&mut self, host: &Host) -> Result<f64> {
        if let Some(known) = &self.edge {
            return known.clone();
        }
        self.matchup.check_that_no_hand_switches()?;
        let best = self.solved(host)?.best;
        let edge = self.solver(host)?.check_that_one_hand_tells_the_edge(&[], best).map(|()| best);
        host.check_interrupt()?;
        self.edge.insert(edge).clone()
    }

    fn options(&mut self, positions: &Positions, question: Question, host: &Host) -> Result<Options> {
        if let Question::Bank(way) = question {
            let way = self.matchup.game.house.labels.word(Reply::Move(way));
            return Err(Error::usage("only the play against the bank is solved")
                .note(format!("the house would {way}")));
        }
        let mut options = self
            .solver(host)?
            .in_company(&positions.company, |solver| values(solver, &positions.hands, question))?;
        options.sort_by(|a, b| b.1.total_cmp(&a.1));
        if options.is_empty() {
            Err(Error::new("the solver has no values for this hand"))
        } else {
            Ok(options)
        }
    }

    /// The best reply, and what the one given lost against it for a bet of 1.
    fn price(&mut self, decision: &mut Decision, host: &Host) -> Result<(Reply, f64)> {
        let options = self.options(&decision.positions, decision.question, host)?;
        let loss = options
            .iter()
            .find(|option| option.0 == decision.reply)
            .map_or(0.0, |option| options[0].1 - option.1);
        let loss = if loss > NOTHING { loss } else { 0.0 };
        decision.cost = Some(loss * f64::from(decision.bet));
        Ok((options[0].0, loss))
    }

    fn enter(&mut self, decision: &Decision) {
        let score = self.scores.entry(decision.seat.clone()).or_default();
        score.unpriced += usize::from(decision.cost.is_none());
        score.mistakes += usize::from(decision.cost > Some(0.0));
        score.cost += decision.cost.unwrap_or(0.0);
    }
}

fn study<'a>(studies: &'a mut Vec<Study>, matchup: &Matchup) -> &'a mut Study {
    let known = studies
        .iter()
        .position(|study| study.name == matchup.game_name && study.matchup.is_same_table(matchup));
    let place = known.unwrap_or(studies.len());
    studies.extend(known.is_none().then(|| Study {
        name: matchup.game_name.clone(),
        matchup: matchup.clone(),
        solver: None,
        solved: None,
        edge: None,
        scores: BTreeMap::new(),
        waiting: VecDeque::new(),
    }));
    &mut studies[place]
}

impl Coach {
    /// Forgets the scores, but not what it has solved.
    pub fn start_afresh(&mut self) {
        self.open.clear();
        self.graded.clear();
        self.studies.iter_mut().for_each(|study| (study.scores, study.waiting) = Default::default());
    }

    pub fn solved(&mut self, matchup: &Matchup, host: &Host) -> Result<Rc<Solved>> {
        study(&mut self.studies, matchup).solved(host)
    }

    pub fn edge(&mut self, matchup: &Matchup, host: &Host) -> Result<f64> {
        study(&mut self.studies, matchup).edge(host)
    }

    pub fn options(&mut self, matchup: &Matchup, table: &Table, ask: Ask, host: &Host) -> Result<Options> {
        study(&mut self.studies, matchup).options(&positions(table, ask), ask.question, host)
    }

    /// Notes a reply that is about to be given, and returns what the coach says of it. Unless the
    /// coach goes by the solver, it is priced later.
    pub fn watch(
        &mut self,
        matchup: &Matchup,
        table: &Table,
        ask: Ask,
        reply: Reply,
        host: &Host,
    ) -> Result<Option<String>> {
        if let Question::Bank(_) = ask.question {
            return Ok(None);
        }
        let (seat, labels) = (table.names[ask.seat].clone(), &table.rules.house.labels);
        let (positions, bet) = (positions(table, ask), table.round.layout.spot_of(ask.hand).bet);
        let mut decision = Decision { seat, positions, question: ask.question, reply, bet, cost: None };
        let remark = match (self.goes == Goes::BySolver)
            .then(|| study(&mut self.studies, matchup).price(&mut decision, host))
        {
            Some(Ok((best, loss))) if loss > 0.0 => {
                let [best, reply] = [best, reply].map(|reply| labels.word(reply));
                Some(format!("{best} was better. To {reply} cost {:.2}% of the bet.", 100.0 * loss))
            }
            Some(Err(error)) if error.kind() == ErrorKind::Interrupted => return Err(error),
            Some(Err(error)) => {
                Some(format!("no price for this, since {}. `coach off` silences this.", error.message()))
            }
            _ => None,
        };
        self.open.push(decision);
        Ok(remark)
    }

    pub fn void_round(&mut self) {
        self.open.clear();
    }

    pub fn end_round(&mut self, matchup: &Matchup, table: &Table) {
        let (study, layout) = (study(&mut self.studies, matchup), &table.round.layout);
        for spots in layout.spots.chunk_by(|a, b| a.seat == b.seat) {
            let seat = spots[0].seat;
            let (score, net) = (study.scores.entry(table.names[seat].clone()).or_default(), layout.net(seat));
            layout.side_stakes_of(seat).for_each(|side| score.of_side_bets += side.payout.on_bet(side.stake));
            // A round that is only watched goes by how it would have paid.
            let watched = || spots.iter().fold(Payout::ZERO, |sum, spot| sum + spot.payout).on_bet(1);
            let wagered: u64 = spots.iter().map(|spot| u64::from(spot.bet)).sum();
            let sign = if wagered == 0 { watched() } else { net }.cmp(&Money::ZERO);
            score.rounds[(sign as isize + 1) as usize] += 1;
            (score.net, score.wagered) = (score.net + net, score.wagered + wagered);
        }
        if let Some(banker) = layout.banker {
            let (score, net) =
                (study.scores.entry(table.names[banker].clone()).or_default(), layout.net(banker));
            score.rounds[(net.cmp(&Money::ZERO) as isize + 1) as usize] += 1;
            (score.net, score.of_bank) = (score.net + net, score.of_bank + net);
        }
        study.waiting.extend(self.open.drain(..));
        while study.waiting.len() > MOST_WAITING {
            study.waiting.pop_front().inspect(|decision| study.enter(decision));
        }
    }

    /// At the game of this name, under any settings.
    pub fn stats(&self, name: &str, seat: &str) -> Stats {
        let scores =
            self.studies.iter().filter(|study| study.name == name).filter_map(|study| study.scores.get(seat));
        let [losses, pushes, wins] =
            [0, 1, 2].map(|sign| scores.clone().map(|score| score.rounds[sign]).sum());
        let net = scores.fold(Money::ZERO, |net, score| net + score.net);
        Stats {
            name: seat.to_owned(),
            game: name.to_owned(),
            wins,
            losses,
            pushes,
            net,
            bankroll: None,
            account: None,
            graded: self.graded.get(seat).copied(),
            standings: Vec::new(),
        }
    }

    pub fn account(&mut self, name: &str, seat: &str, host: &Host) -> Result<Account> {
        let mut account = Account::default();
        for study in
            self.studies.iter_mut().filter(|study| study.name == name && study.scores.contains_key(seat))
        {
            let edge = study.edge(host)?;
            while let Some(mut decision) = study.waiting.pop_front_if(|_| !host.is_interrupted()) {
                if decision.cost.is_none() {
                    // One that cannot be priced is counted as that.
                    study.price(&mut decision, host).ok();
                }
                study.enter(&decision);
            }
            let score = &study.scores[seat];
            account.edge += edge * score.wagered as f64;
            account.mistakes += score.mistakes;
            account.cost += score.cost;
            account.side_bets += score.of_side_bets.units();
            account.bank += score.of_bank.units();
            account.luck += (score.net - score.of_side_bets - score.of_bank).units()
                - edge * score.wagered as f64
                + score.cost;
            account.unpriced += score.unpriced;
        }
        host.check_interrupt().map(|()| account)
    }
}
