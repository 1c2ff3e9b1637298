//! One table as the solver or the learnt play knows it: its edge, its best play, and the price of a decision there.

use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::Arc;

use crate::host::Host;
use crate::learnt::ChoicePoint;
use crate::request::Matchup;
use crate::round::Ask;
use crate::sitting::{Occupant, Sitting};
use crate::solve::{Company, Effort, Equilibrium, Knowledge, NextCard, Position, Solved, Solver, Summary};
use crate::table::{Pot, Question, Reply, Side};
use crate::text::{Error, ErrorKind, Result};

/// How many pots have their equilibrium kept.
const KEPT_EQUILIBRIA: usize = 16;

/// Each reply and its value for each unit of the bet, best first.
pub type Options = Vec<(Reply, f64)>;

/// A difference of this many standard errors between two estimates is well beyond the noise.
const BEYOND_NOISE: f64 = 4.0;

/// What is known of the replies to a question.
pub struct Prices {
    pub options: Options,
    /// If the values are estimates: for each option, how far it must lie below the first to be surely worse.
    pub margins: Option<Vec<f64>>,
}

/// What a seat knows when it is asked.
pub(super) struct Positions {
    /// The hand that is asked about; for a switch, both hands as they are and then as they would be.
    hands: Vec<Position>,
    company: Company,
    knowledge: Knowledge,
    point: ChoicePoint,
    /// The pot as it stands, with the bet that has been made.
    pot: Option<Pot>,
    /// The solver knows only the game's own shoe, so it cannot price a round that has gone past that shoe.
    has_fresh_cards: bool,
}

/// What is known of one table. Each answer is worked out when it is first needed.
pub struct Study {
    pub(super) matchup: Matchup,
    solver: Option<Solver>,
    solved: Option<Rc<Solved>>,
    /// The edge of the table with the best play, or why the table has no exact edge.
    edge: Option<Result<f64>>,
    /// The best play of both sides for the latest pots, other than a fresh one at the smallest bet.
    equilibria: VecDeque<(Option<Pot>, Option<Arc<Equilibrium>>)>,
}

/// The hand that is asked about, and every other card that its seat has seen since the shuffle.
fn position(sitting: &Sitting, ask: Ask) -> Position {
    let layout = sitting.layout();
    let playing = &layout.hands[ask.hand];
    let hand = playing.hand.cards();
    let face_up = layout.face_up.cards();
    let mut seen = sitting.count(ask.seat).seen();
    for card in hand.iter().chain(face_up) {
        if let Some(place) = seen.iter().rposition(|each| each == card) {
            seen.remove(place);
        }
    }
    let opening = layout.opening(ask.hand, sitting.house().opening_cards()).unwrap_or(hand);
    Position {
        hand: hand.to_vec(),
        marks: sitting.rules().shapes.get(Side::Player, playing.hand.shape()).marks,
        stake: playing.stake,
        opening: opening.to_vec(),
        face_up: face_up.to_vec(),
        seen,
    }
}

/// What the next card may do to the hand that is asked for a move, in a game with no dealer and no bets.
pub fn next_card(sitting: &Sitting, ask: Ask) -> Option<NextCard> {
    let Question::Move(_) = ask.question else { return None };
    if sitting.shoe().has_fresh_cards() {
        return None;
    }
    NextCard::of(&position(sitting, ask), sitting.house())
}

pub(super) fn positions(sitting: &Sitting, ask: Ask) -> Positions {
    let (company, knowledge, point) = sitting.show(sitting.round(), ask, |scene| {
        (Company::of(scene), Knowledge::of(ask.question, scene), ChoicePoint::of(ask.question, scene))
    });
    let pot = Pot::facing(sitting.layout(), ask.hand);
    let has_fresh_cards = sitting.shoe().has_fresh_cards();
    if ask.question != Question::Switch {
        let hands = vec![position(sitting, ask)];
        return Positions { hands, company, knowledge, point, pot, has_fresh_cards };
    }
    let kept = [0, 1].map(|next| position(sitting, Ask { hand: ask.hand + next, ..ask }));
    let switched = [0, 1].map(|which| {
        let given = kept[which].hand[1];
        let taken = kept[1 - which].hand[1];
        let mut position = kept[which].clone();
        position.hand[1] = taken;
        position.opening[1] = taken;
        position.marks.switched = true;
        if let Some(card) = position.seen.iter_mut().rfind(|card| **card == taken) {
            *card = given;
        }
        position
    });
    Positions { hands: [kept, switched].concat(), company, knowledge, point, pot, has_fresh_cards }
}

/// Each reply to a punter's question, with its value.
fn values(solver: &mut Solver, hands: &[Position], question: Question) -> Result<Options> {
    let mut advice = |place: usize| solver.advise(&hands[place]);
    Ok(match question {
        Question::Move(_) | Question::Bank(_) | Question::Raise(_) | Question::Call(_) => {
            advice(0)?.moves.into_iter().map(|(each, value)| (Reply::Move(each), value)).collect()
        }
        Question::Forced(_) => unreachable!("a reply that is no choice is not priced"),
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
    pub(super) fn new(matchup: &Matchup) -> Study {
        Study {
            matchup: matchup.clone(),
            solver: None,
            solved: None,
            edge: None,
            equilibria: VecDeque::new(),
        }
    }

    /// Frees all that is large. The edge is kept, and the rest is worked out again if it is needed.
    pub(super) fn put_away(&mut self) {
        self.solver = None;
        self.solved = None;
        self.equilibria.clear();
    }

    /// The solver, for questions about a whole round.
    fn solver(&mut self, host: &Host) -> Result<&mut Solver> {
        self.solver_for(Pot::fresh(&self.matchup.game.house), host)
    }

    fn solver_for(&mut self, pot: Option<Pot>, host: &Host) -> Result<&mut Solver> {
        let mut solver = self.solver.take().map_or_else(|| self.matchup.solver(host), Ok)?;
        solver.play_for(pot);
        Ok(self.solver.insert(solver))
    }

    pub fn solved(&mut self, host: &Host) -> Result<Rc<Solved>> {
        let solved = match self.solved.take() {
            Some(solved) => solved,
            None => Rc::new(self.solver(host)?.solve(&[], None)?),
        };
        Ok(self.solved.insert(solved).clone())
    }

    /// The best play of both sides, if the people at the table play against that.
    pub fn opposing_equilibrium(&self, host: &Host) -> Result<Option<Arc<Equilibrium>>> {
        if self.matchup.faces_best(self.matchup.you(), Occupant::Person) {
            self.matchup.equilibrium_in_play(host)
        } else {
            Ok(None)
        }
    }

    pub fn edge(&mut self, host: &Host) -> Result<f64> {
        if let Some(equilibrium) = self.opposing_equilibrium(host)? {
            return Ok(equilibrium.bounds.middle());
        }
        if let Some(known) = &self.edge {
            return known.clone();
        }
        self.matchup.check_that_no_hand_switches()?;
        let best = self.solved(host)?.best;
        let edge = self.solver(host)?.check_that_one_hand_tells_the_edge(&[], best, None).map(|()| best);
        host.check_interrupt()?;
        self.edge.insert(edge).clone()
    }

    /// The replies to the question that the sitting waits on, and how often each is best made if that is left to chance.
    pub fn hint(&mut self, sitting: &Sitting, ask: Ask, host: &Host) -> Result<(Prices, Vec<(Reply, f64)>)> {
        let positions = positions(sitting, ask);
        let prices = self.prices(&positions, ask.question, host)?;
        if prices.margins.is_some() {
            return Ok((prices, Vec::new()));
        }
        let equilibrium = self.equilibrium_for(ask.question, positions.pot, host)?;
        let mix = equilibrium.and_then(|equilibrium| equilibrium.mix(&positions.knowledge));
        Ok((prices, mix.unwrap_or_default()))
    }

    /// The chart of the learnt play, if the solver has none for this table.
    pub fn learnt_chart(&mut self, host: &Host) -> Result<Option<Summary>> {
        let is_refused = |solved: Result<_>| solved.is_err_and(|error| error.kind() == ErrorKind::Refused);
        if !self.matchup.side_bet_follows_play && !is_refused(self.solved(host)) {
            return Ok(None);
        }
        Ok(Some(self.matchup.fully_learnt_play(host)?.summary(&self.matchup.game.house)))
    }

    /// The solver's values, or else the estimates of the learnt play.
    pub(super) fn prices(
        &mut self,
        positions: &Positions,
        question: Question,
        host: &Host,
    ) -> Result<Prices> {
        let may_be_learnt = !question.is_for_banker();
        if !(may_be_learnt && self.matchup.side_bet_follows_play) {
            match self.options(positions, question, host) {
                Err(error) if may_be_learnt && error.kind() == ErrorKind::Refused => {}
                solved => return solved.map(|options| Prices { options, margins: None }),
            }
        }
        let estimates = self.matchup.fully_learnt_play(host)?.estimates(&positions.point);
        let best =
            estimates.first().ok_or_else(|| Error::refused("the learnt play has never met this hand"))?;
        Ok(Prices {
            options: estimates.iter().map(|each| (each.reply, each.value)).collect(),
            margins: Some(estimates.iter().map(|each| BEYOND_NOISE * each.se.hypot(best.se)).collect()),
        })
    }

    /// The equilibrium that prices the replies to a question where the punter faces this pot, if one does.
    fn equilibrium_for(
        &mut self,
        question: Question,
        pot: Option<Pot>,
        host: &Host,
    ) -> Result<Option<Arc<Equilibrium>>> {
        let of_table = self.equilibrium_of_table(question, host)?;
        if of_table.is_none() || pot == Pot::fresh(&self.matchup.game.house) {
            return Ok(of_table);
        }
        if let Some((_, known)) = self.equilibria.iter().find(|known| known.0 == pot) {
            return Ok(known.clone());
        }
        // A pot changes with every round, so only a game that needs the full effort gets it.
        let found = match self.matchup.find_equilibrium_for(pot, Effort::BRIEF, host) {
            Err(error) if error.kind() == ErrorKind::Refused => {
                self.matchup.find_equilibrium_for(pot, Effort::FULL, host)?
            }
            found => found?,
        };
        let equilibrium = found.map(|(_, equilibrium)| Arc::new(equilibrium));
        self.equilibria.push_front((pot, equilibrium.clone()));
        self.equilibria.truncate(KEPT_EQUILIBRIA);
        Ok(equilibrium)
    }

    /// A banker's replies are priced against the best punter, whoever the punter is.
    fn equilibrium_of_table(&self, question: Question, host: &Host) -> Result<Option<Arc<Equilibrium>>> {
        let Some(way) = question.houses_way() else { return self.opposing_equilibrium(host) };
        let found = if self.matchup.has_one_punter() {
            self.matchup.equilibrium(host)
        } else {
            Err(Error::usage("there is no one best way to bank against several hands"))
        };
        found.map_err(|error| {
            error.note(format!("the house would {}", self.matchup.game.house.labels.word(way)))
        })
    }

    fn options(&mut self, positions: &Positions, question: Question, host: &Host) -> Result<Options> {
        let mut options = match self.equilibrium_for(question, positions.pot, host)? {
            Some(equilibrium) => equilibrium
                .values(&positions.knowledge)
                .ok_or_else(|| Error::refused("the best play never comes to this hand with this stake"))?,
            None if positions.has_fresh_cards => {
                return Err(Error::refused("the round has gone on with a second set of cards"));
            }
            None => self
                .solver_for(positions.pot, host)?
                .in_company(&positions.company, |solver| values(solver, &positions.hands, question))?,
        };
        // The solver also values the moves and the stakes that the seat cannot pay for.
        options.retain(|(reply, _)| question.replies().contains(reply));
        options.sort_by(|a, b| b.1.total_cmp(&a.1));
        if options.is_empty() {
            Err(Error::refused("the solver has no values for this hand"))
        } else {
            Ok(options)
        }
    }
}
