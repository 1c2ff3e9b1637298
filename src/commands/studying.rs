//! The commands that look at the game or practise it, and leave the table as it is.

use super::command::{Topic, Typed};
use super::{CountNow, Prompt, Response};
use crate::cards::Seed;
use crate::hooks::Caching;
use crate::jobs::{simulate, trace};
use crate::script::script_text;
use crate::sim::Plan;
use crate::table::{Count, Counter, Purpose};
use crate::text::{Error, Result, signed};
use crate::trainer::{Coaching, CountDrill, Drill, Exercise, index_plays, next_card};

/// The strategy whose count is used, if the loaded one has none.
const USUAL_COUNT: &str = "hi-lo";

impl Prompt {
    /// The count of the strategy that is loaded.
    fn own_counter(&mut self) -> Result<Option<Counter>> {
        if self.matchup.strategy.is_best() {
            return Ok(None);
        }
        self.sitting.with_player(self.seat(), |player, _| Ok(player.counter()))
    }

    /// The count to show or to drill, with the name of its strategy.
    fn counter(&mut self) -> Result<(String, Counter)> {
        if let Some(own) = self.own_counter()? {
            return Ok((self.matchup.strategy.acting().name.clone(), own));
        }
        let usual = self.matchup.played_by(USUAL_COUNT, None, &self.host)?;
        let counter = usual.player(&usual.strategy, Caching::On, &self.host)?.counter();
        Ok((
            USUAL_COUNT.to_owned(),
            counter.ok_or_else(|| Error::new(format!("`{USUAL_COUNT}` has no `TAGS`")))?,
        ))
    }

    pub(super) fn count(&mut self) -> Result<Response> {
        let ((strategy, counter), seat) = (self.counter()?, self.seat());
        let (mut shoe, tags) = (self.sitting.shoe().clone(), counter.tags);
        shoe.count_for(seat, Some(counter));
        let count = Count::new(&shoe, &self.sitting.layout().hidden, seat);
        Ok(Response::Count(CountNow {
            strategy,
            running_count: tags.points(count.running()),
            true_count: count.true_count(),
            playing_count: count.wanted_for(Purpose::Playing)?,
            betting_count: count.wanted_for(Purpose::Betting)?,
            cards_left: count.cards_left(),
            shuffle_is_due: shoe.is_due() && self.sitting.ask().is_none(),
        }))
    }

    pub(super) fn simulate(&mut self, rounds: u64) -> Result<Response> {
        let plan = Plan { adjusted: true, ..Plan::new(rounds, Seed::drawn_from(&mut self.chance)) };
        let matchup = self.latest().clone().without_people();
        let simulation = simulate(std::slice::from_ref(&matchup), &plan, None, &self.host)?.0;
        Ok(Response::Simulated(Box::new((simulation, matchup, plan))))
    }

    pub(super) fn chart(&mut self) -> Result<Response> {
        let study = self.coach.study(&self.matchup);
        let banks_alone = self.matchup.has_one_punter()
            && self.sitting.banker().is_some_and(|seat| self.sitting.seats()[seat].is_person());
        let equilibrium = if banks_alone {
            self.matchup.equilibrium_in_play(&self.host)?
        } else {
            study.opposing_equilibrium(&self.host)?
        };
        if let Some(equilibrium) = equilibrium {
            return Ok(Response::BothCharts(equilibrium));
        }
        Ok(Response::Chart(study.solved(&self.host)?, study.edge(&self.host).ok()))
    }

    pub(super) fn hint(&mut self) -> Result<Response> {
        if self.drill.is_some() {
            return Err(Error::usage("there are no hints in a drill")
                .note("make your best guess, and the answer is shown"));
        }
        let ask = self
            .sitting
            .ask()
            .ok_or_else(|| Error::usage("there is no hand to give a hint for").note("type `deal` first"))?;
        let (options, mix) = self.coach.study(&self.matchup).hint(&self.sitting, ask, &self.host)?;
        Ok(Response::Hint(options, mix, next_card(&self.sitting, ask)))
    }

    pub(super) fn why(&mut self) -> Result<Response> {
        if self.sitting.ask().is_some() {
            return Err(Error::usage("`why` waits until the round is over, since it shows the hidden cards")
                .note("finish the round first"));
        }
        if self.sitting.layout().hands.is_empty() {
            return Err(Error::usage("no round has been played under these rules").note("type `deal` first"));
        }
        let is_strategys = |reply: usize| self.by_strategy.get(reply) == Some(&true);
        trace(&self.matchup, &self.sitting, is_strategys, &self.host).map(Response::Why)
    }

    pub(super) fn show(&self, name: Option<String>) -> Result<Response> {
        let text = match name {
            Some(name) => script_text(&name)?,
            None => self.latest().game.lineage.files()[0].source.text().to_owned(),
        };
        Ok(Response::Value(text.trim_end().to_owned()))
    }

    pub(super) fn switch_coach(&mut self, coaching: Option<Coaching>) -> Response {
        self.coach.coaching = coaching.unwrap_or(self.coach.coaching);
        Response::Said(match self.coach.coaching {
            Coaching::Off => "The coach is off.".to_owned(),
            Coaching::BySolver if !self.matchup.game.house.is_for_money() => {
                "The coach is on, but has no move to price in a game with no bet.".to_owned()
            }
            Coaching::BySolver => "The coach is on, and speaks after a mistake.".to_owned(),
            Coaching::ByStrategy => format!(
                "The coach speaks where you do not play or bet as {} would.",
                self.matchup.strategy.name
            ),
        })
    }

    pub(super) fn start_drill(&mut self, topic: Topic) -> Result<Response> {
        if self.sitting.ask().is_some() {
            return Err(Error::usage("this round is not over").note("finish it, and then drill"));
        }
        let house = self.matchup.game.house.clone();
        let (drill, about) = match topic {
            Topic::CloseCalls if !house.is_for_money() => {
                return Err(Error::usage("a game with no bet has no best play to drill")
                    .note("change to a game that has one, as in `game blackjack`"));
            }
            Topic::CloseCalls => {
                let pool = Exercise::close_calls(&*self.coach.study(&self.matchup).solved(&self.host)?)?;
                (
                    Drill::of_hands(pool, &house.scoring, &mut self.chance),
                    "These are close decisions, each from a freshly shuffled shoe.".to_owned(),
                )
            }
            Topic::Indices => {
                let about = format!("These are the index plays of {}.", self.matchup.strategy.name);
                (Drill::of_hands(self.index_plays()?, &house.scoring, &mut self.chance), about)
            }
            Topic::Count(cards) => {
                let (name, counter) = self.counter()?;
                let counting = CountDrill::new(&house, counter, cards, &mut self.chance)?;
                let about = format!(
                    "Keep the count of {name} through a fresh shoe, starting from {}.",
                    signed(counting.start)
                );
                (Drill::of_counting(counting), about)
            }
        };
        self.stop_drill();
        self.drill = Some(drill);
        self.sitting.notice(format!("{about} Type stop to end the drill."));
        Ok(Response::AskAgain)
    }

    fn index_plays(&mut self) -> Result<Vec<Exercise>> {
        let name = self.matchup.strategy.name.clone();
        let none = |place: &str| {
            Error::usage(format!("{name} has no index plays{place}"))
                .note("load a strategy that has some, as in `strategy hi-lo`")
        };
        self.own_counter()?.ok_or_else(|| none(""))?;
        let solved = self.coach.study(&self.matchup).solved(&self.host)?;
        let pool = index_plays(&mut self.sitting, &solved, &mut self.chance, &self.host)?;
        if pool.is_empty() { Err(none(" on an opening hand")) } else { Ok(pool) }
    }

    pub(super) fn reply_to_drill(&mut self, typed: Typed) -> Result<Response> {
        let asks_for_count = || {
            Error::usage("this drill asks for the running count").note("type a number, as in -2, or `stop`")
        };
        let reply = typed.reply_to(self.question().ok_or_else(asks_for_count)?, self.labels())?;
        let drilled = self
            .drill
            .as_mut()
            .and_then(|drill| drill.take_reply(reply, &self.matchup.game.house, &mut self.chance));
        Ok(drilled.map_or(Response::Nothing, Response::Drilled))
    }

    pub(super) fn tell_count(&mut self, told: f64) -> Result<Response> {
        let drilled = self.drill.as_mut().map_or(Ok(None), |drill| drill.take_count(told))?;
        Ok(drilled.map_or(Response::Nothing, Response::Drilled))
    }

    pub(super) fn stop_drill(&mut self) {
        if let Some(drill) = self.drill.take() {
            self.sitting.notice(format!("The drill is over: {} right of {}.", drill.right, drill.asked));
        }
    }
}
