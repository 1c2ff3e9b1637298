//! The commands that practise a game. A drill has cards of its own, and leaves the table as it is.

use super::command::{CARDS_TO_COUNT, Topic};
use super::typed::Typed;
use super::{Prompt, Response};
use crate::hooks::Caching;
use crate::request::Matchup;
use crate::sitting::Funding;
use crate::text::{Error, Result, signed};
use crate::trainer::{CountDrill, Drill, Exercise, index_plays};

impl Prompt {
    /// The drills that teach something of the game on the table. The game is solved to find that out.
    pub fn fitting_drills(&mut self) -> Vec<Topic> {
        let house = self.matchup().game.house.clone();
        let host = self.table.host().clone();
        let has_best_play = house.is_for_money() && self.table.study().solved(&host).is_ok();
        let has_count = !house.is_infinite()
            && house.penetration > 0.0
            && self.counting_matchup().is_ok_and(|counting| counting.other_game_of_strategy().is_none());
        let drills = [
            (Topic::CloseCalls, has_best_play),
            (Topic::Count(CARDS_TO_COUNT), has_count),
            (Topic::Indices, has_best_play && has_count),
        ];
        drills.into_iter().filter_map(|(topic, fits)| fits.then_some(topic)).collect()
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
                let about = "These are close decisions, each from a freshly shuffled shoe.".to_owned();
                (Drill::of_hands(pool, &house.scoring, &mut self.chance), about)
            }
            Topic::Indices => {
                let counting = self.counting_matchup()?;
                let about = format!("These are the index plays of {}.", counting.strategy.name);
                (Drill::of_hands(self.index_plays(counting)?, &house.scoring, &mut self.chance), about)
            }
            Topic::Count(cards) => {
                let (name, counter) = self.counter()?;
                let counting = CountDrill::new(&house, counter, cards, &mut self.chance)?;
                let start = signed(counting.start);
                let about = format!("Keep the count of {name} through a fresh shoe, starting from {start}.");
                (Drill::of_counting(counting), about)
            }
        };
        self.stop_drill();
        self.drill = Some(drill);
        self.table.notice(format!("{about} Type stop to end the drill."));
        Ok(Response::AskAgain)
    }

    /// The strategy is asked at a sitting of its own, so that the table's strategy stays as it is.
    fn index_plays(&mut self, counting: Matchup) -> Result<Vec<Exercise>> {
        let name = counting.strategy.name.clone();
        if let Some(game) = counting.other_game_of_strategy() {
            return Err(Error::usage(format!("the index plays of {name} are for {game}"))
                .note(format!("type `game {game}`, or load a strategy that counts at this game")));
        }
        let host = self.table.host().clone();
        let solved = self.table.study().solved(&host)?;
        let mut sitting = counting.without_people().sitting(Caching::On, &host)?;
        sitting.start_afresh(self.table.seed(), 0, Funding::Credit);
        let pool = index_plays(&mut sitting, &solved, &mut self.chance, &host)?;
        if pool.is_empty() {
            return Err(Error::usage(format!("{name} has no index plays on an opening hand"))
                .note("load a strategy that has some, as in `strategy hi-lo`"));
        }
        Ok(pool)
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
