//! The commands that look at the game or practise it, and leave the table as it is.

use super::command::Topic;
use super::typed::Typed;
use super::{CountNow, Prompt, Response};
use crate::cards::Seed;
use crate::hooks::Caching;
use crate::jobs::simulate;
use crate::script::script_text;
use crate::sim::Plan;
use crate::table::{Count, Counter, Purpose};
use crate::text::{Error, Result, signed};
use crate::trainer::{Coaching, CountDrill, Drill, Exercise, next_card};

/// The strategy whose count is used, if the loaded one has none.
const USUAL_COUNT: &str = "hi-lo";

impl Prompt {
    /// The count to show or to drill, with the name of its strategy.
    fn counter(&mut self) -> Result<(String, Counter)> {
        if let Some(own) = self.table.counter_of(self.seat())? {
            return Ok((self.matchup().strategy.acting().name.clone(), own));
        }
        let usual = self.matchup().played_by(USUAL_COUNT, None, self.table.host())?;
        let counter = usual.player(&usual.strategy, Caching::On, self.table.host())?.counter();
        Ok((
            USUAL_COUNT.to_owned(),
            counter.ok_or_else(|| Error::new(format!("`{USUAL_COUNT}` has no `TAGS`")))?,
        ))
    }

    pub(super) fn count(&mut self) -> Result<Response> {
        let ((strategy, counter), seat) = (self.counter()?, self.seat());
        let (mut shoe, tags) = (self.sitting().shoe().clone(), counter.tags);
        shoe.count_for(seat, Some(counter));
        let count = Count::new(&shoe, &self.sitting().layout().hidden, seat);
        Ok(Response::Count(CountNow {
            strategy,
            running_count: tags.points(count.running()),
            true_count: count.true_count(),
            playing_count: count.wanted_for(Purpose::Playing)?,
            betting_count: count.wanted_for(Purpose::Betting)?,
            cards_left: count.cards_left(),
            shuffle_is_due: shoe.is_due() && self.sitting().ask().is_none(),
        }))
    }

    pub(super) fn simulate(&mut self, rounds: u64) -> Result<Response> {
        let plan = Plan { adjusted: true, ..Plan::new(rounds, Seed::drawn_from(&mut self.chance)) };
        let matchup = self.latest().clone().without_people();
        let simulation = simulate(std::slice::from_ref(&matchup), &plan, None, self.table.host())?.0;
        Ok(Response::Simulated(Box::new((simulation, matchup, plan))))
    }

    pub(super) fn chart(&mut self) -> Result<Response> {
        let (sitting, host) = (self.sitting(), &self.table.host().clone());
        let person_banks = sitting.banker().is_some_and(|seat| sitting.seats()[seat].is_person());
        let equilibrium = if person_banks && self.matchup().has_one_punter() {
            self.matchup().equilibrium_in_play(host)?
        } else {
            self.table.study().opposing_equilibrium(host)?
        };
        if let Some(equilibrium) = equilibrium {
            return Ok(Response::BothCharts(equilibrium));
        }
        let study = self.table.study();
        if let Some(summary) = study.learnt_chart(host)? {
            return Ok(Response::LearntChart(Box::new(summary)));
        }
        Ok(Response::Chart(study.solved(host)?, study.edge(host).ok()))
    }

    pub(super) fn hint(&mut self) -> Result<Response> {
        if self.drill.is_some() {
            return Err(Error::usage("there are no hints in a drill")
                .note("make your best guess, and the answer is shown"));
        }
        let ask = self
            .sitting()
            .ask()
            .ok_or_else(|| Error::usage("there is no hand to give a hint for").note("type `deal` first"))?;
        let (prices, mix) = self.table.hint(ask)?;
        Ok(Response::Hint(prices, mix, next_card(self.sitting(), ask)))
    }

    pub(super) fn show(&self, name: Option<String>) -> Result<Response> {
        let text = match name {
            Some(name) => script_text(&name)?,
            None => self.latest().game.lineage.files()[0].source.text().to_owned(),
        };
        Ok(Response::Value(text.trim_end().to_owned()))
    }

    pub(super) fn switch_coach(&mut self, coaching: Option<Coaching>) -> Response {
        self.table.switch_coach(coaching.unwrap_or(self.table.coaching()));
        Response::Said(match self.table.coaching() {
            Coaching::Off => "The coach is off.".to_owned(),
            Coaching::BySolver if !self.matchup().game.house.is_for_money() => {
                "The coach is on, but has no move to price in a game with no bet.".to_owned()
            }
            Coaching::BySolver => "The coach is on, and speaks after a mistake.".to_owned(),
            Coaching::ByStrategy => format!(
                "The coach speaks where you do not play or bet as {} would.",
                self.matchup().strategy.name
            ),
        })
    }

    pub(super) fn start_drill(&mut self, topic: Topic) -> Result<Response> {
        if self.sitting().ask().is_some() {
            return Err(Error::usage("this round is not over").note("finish it, and then drill"));
        }
        let house = self.matchup().game.house.clone();
        let (drill, about) = match topic {
            Topic::CloseCalls if !house.is_for_money() => {
                return Err(Error::usage("a game with no bet has no best play to drill")
                    .note("change to a game that has one, as in `game blackjack`"));
            }
            Topic::CloseCalls => {
                let host = self.table.host().clone();
                let pool = Exercise::close_calls(&*self.table.study().solved(&host)?)?;
                (
                    Drill::of_hands(pool, &house.scoring, &mut self.chance),
                    "These are close decisions, each from a freshly shuffled shoe.".to_owned(),
                )
            }
            Topic::Indices => {
                let about = format!("These are the index plays of {}.", self.matchup().strategy.name);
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
        self.table.notice(format!("{about} Type stop to end the drill."));
        Ok(Response::AskAgain)
    }

    fn index_plays(&mut self) -> Result<Vec<Exercise>> {
        let name = self.matchup().strategy.name.clone();
        let none = |place: &str| {
            Error::usage(format!("{name} has no index plays{place}"))
                .note("load a strategy that has some, as in `strategy hi-lo`")
        };
        self.table.counter_of(self.seat())?.ok_or_else(|| none(""))?;
        let pool = self.table.index_plays(&mut self.chance)?;
        if pool.is_empty() { Err(none(" on an opening hand")) } else { Ok(pool) }
    }

    pub(super) fn reply_to_drill(&mut self, typed: Typed) -> Result<Response> {
        let asks_for_count = || {
            Error::usage("this drill asks for the running count").note("type a number, as in -2, or `stop`")
        };
        let question = self.question().ok_or_else(asks_for_count)?;
        let reply = typed.reply_to(question, self)?;
        if !question.replies().contains(&reply) {
            return Err(Error::usage(format!("you cannot {} now", self.word(reply)))
                .note(self.choices_in_words(question)));
        }
        let drilled = self
            .drill
            .as_mut()
            .and_then(|drill| drill.take_reply(reply, &self.table.matchup().game.house, &mut self.chance));
        Ok(drilled.map_or(Response::Nothing, Response::Drilled))
    }

    pub(super) fn tell_count(&mut self, told: f64) -> Result<Response> {
        let drilled = self.drill.as_mut().map_or(Ok(None), |drill| drill.take_count(told))?;
        Ok(drilled.map_or(Response::Nothing, Response::Drilled))
    }

    pub(super) fn stop_drill(&mut self) {
        if let Some(drill) = self.drill.take() {
            self.table.notice(format!("The drill is over: {} right of {}.", drill.right, drill.asked));
        }
    }
}
