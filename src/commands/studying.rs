//! The commands that look at the game, and leave the table as it is.

use super::{CountNow, Prompt, Response};
use crate::cards::Seed;
use crate::hooks::Caching;
use crate::jobs::simulate;
use crate::request::Matchup;
use crate::script::script_text;
use crate::sim::Plan;
use crate::table::{Count, Counter, Purpose};
use crate::text::{Error, Result};
use crate::trainer::{Coaching, next_card};

/// The strategy whose count is used, if the loaded one has none.
const USUAL_COUNT: &str = "hi-lo";

impl Prompt {
    /// The table with the loaded strategy if that keeps a count, and else with the usual count.
    pub(super) fn counting_matchup(&mut self) -> Result<Matchup> {
        match self.table.counter_of(self.seat())? {
            Some(_) => Ok(self.matchup().clone()),
            None => self.matchup().played_by(USUAL_COUNT, None, self.table.host()),
        }
    }

    /// The count to show or to drill, with the name of its strategy.
    pub(super) fn counter(&mut self) -> Result<(String, Counter)> {
        let counting = self.counting_matchup()?;
        let name = counting.strategy.acting().name.clone();
        let counter = counting.player(&counting.strategy, Caching::On, self.table.host())?.counter();
        let counter = counter.ok_or_else(|| Error::new(format!("`{name}` has no `TAGS`")))?;
        Ok((name, counter))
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
}
