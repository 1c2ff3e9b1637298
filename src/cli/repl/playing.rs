//! The commands that play: dealing, moving, betting, and changing the game.

use super::Session;
use super::command::Answer;
use crate::cli::report::{RoundView, wrapped};
use crate::cli::scripts::listing;
use crate::cli::terminal::{BOLD, DIM, is_fancy, paint, say};
use crate::jobs::Choice;
use crate::round::{Money, Move, Moves, Payout, Question};
use crate::script::{Override, Owner};
use crate::text::{Error, Result, listed, printable};

/// `hit (h), stand (s) or double (d)?`
pub fn ask_moves(moves: Moves) -> String {
    let name =
        |each: Move| format!("{}{each} ({})", if moves.is_free(each) { "free " } else { "" }, each.letter());
    paint(BOLD, wrapped("", &format!("{}?", listed(moves.iter().map(name), "or"))))
}

pub fn not_legal(answer: Answer, moves: Moves) -> Error {
    let error = match answer {
        Answer::Move(wanted) => Error::usage(format!("you cannot {wanted} now")),
        _ => Error::usage("nothing is being offered"),
    };
    error.note(format!("you may {}", listed(moves.iter(), "or")))
}

impl Session {
    pub(super) fn show_round(&self) {
        let (table, rules) = (self.sitting.now(), &self.sitting.rules);
        let Some(question) = self.sitting.question() else { return };
        say(RoundView::under_way(&table.round, rules).hands(is_fancy()));
        say(match question {
            Question::Move(moves) => ask_moves(moves),
            Question::Offer(Move::Insure) if rules.house.bets => paint(
                BOLD,
                format!("insure for {}? yes (y) or no (n)", Payout::INSURANCE_STAKE.on_bet(table.round.bet)),
            ),
            Question::Offer(offer) => paint(BOLD, format!("{offer}? yes (y) or no (n)")),
        });
    }

    /// Shows the next question, or else settles up.
    fn carry_on(&mut self) -> Result<()> {
        if self.sitting.question().is_some() {
            self.show_round();
            return Ok(());
        }
        let (table, rules) = (&self.sitting.table, &self.sitting.rules);
        let view = RoundView::finished(&table.round, rules);
        if table.shoe.has_turned_over() {
            say(paint(DIM, "The shoe ran out, and its discards were shuffled."));
        }
        say(format!("{}\n{}", view.hands(is_fancy()), view.headline()));
        if rules.house.bets {
            say(format!("Bankroll: {}.", table.purse.bankroll));
        }
        self.coach.end_round(&table.round, &self.sitting.matchup);
        self.take_up_waiting_rules()
    }

    fn take_up_waiting_rules(&mut self) -> Result<()> {
        self.sitting.next.take().map_or(Ok(()), |next| self.sitting.take_up(next))
    }

    pub(super) fn deal(&mut self) -> Result<()> {
        self.begin(|session| Ok(session.sitting.bet))?;
        self.carry_on()
    }

    fn begin(&mut self, bet: impl FnOnce(&mut Session) -> Result<u32>) -> Result<()> {
        if self.sitting.question().is_some() {
            return Err(Error::usage("this round is not over")
                .note("make a move, or type `auto` to let the strategy finish it"));
        }
        self.stop_drill();
        self.take_up_waiting_rules()?;
        if self.sitting.begin_round()?
            && self.sitting.rules.house.penetration > 0.0
            && !self.sitting.rules.house.is_infinite()
        {
            say(paint(DIM, "The shoe is shuffled."));
        }
        let bet = bet(self)?;
        self.check_bet(bet)?;
        self.sitting.deal(if self.sitting.rules.house.bets { bet } else { 1 })
    }

    fn check_bet(&self, bet: u32) -> Result<()> {
        let bankroll = self.sitting.table.purse.bankroll;
        if !self.sitting.rules.house.bets || Money::whole(bet.into()) <= bankroll.max(Money::ZERO) {
            return Ok(());
        }
        let hint = match bankroll.covers() {
            0 => "`bet 0` plays on for no stake".to_owned(),
            most => format!("bet less, as in `bet {most}`"),
        };
        Err(Error::usage(format!("your bankroll of {bankroll} does not cover a bet of {bet}")).note(hint))
    }

    pub(super) fn answer(&mut self, answer: Answer) -> Result<()> {
        let question = self
            .sitting
            .question()
            .ok_or_else(|| Error::usage("no round is under way").note("type `deal`, or press Enter"))?;
        let (chosen, moves) = match (question, answer) {
            (Question::Offer(_), Answer::No) => (None, Moves::NONE),
            (Question::Offer(offer), _) if answer == Answer::Yes || answer == Answer::Move(offer) => {
                (Some(offer), Moves::NONE)
            }
            (Question::Offer(offer), _) => {
                return Err(Error::usage(format!("first say whether to {offer}")).note("answer yes or no"));
            }
            (Question::Move(moves), Answer::Move(wanted)) if moves.can(wanted) => (Some(wanted), moves),
            (Question::Move(moves), _) => return Err(not_legal(answer, moves)),
        };
        if let Some((wanted, (needed, spare))) =
            chosen.and_then(|wanted| Some((wanted, self.sitting.shortfall(wanted, moves)?)))
        {
            return Err(Error::usage(format!(
                "your bankroll does not cover it: to {wanted} takes {needed} more, and you have {spare} left"
            ))
            .note("make another move"));
        }
        self.make(question, chosen)?;
        self.carry_on()
    }

    fn make(&mut self, question: Question, chosen: Option<Move>) -> Result<()> {
        self.coach.watch(&self.sitting, question, chosen, &self.host)?;
        self.sitting.answer(chosen).inspect_err(|_| self.coach.void_round())
    }

    pub(super) fn auto(&mut self, rounds: u64) -> Result<()> {
        for _ in 0..rounds {
            self.host.check_interrupt()?;
            if self.sitting.question().is_none() {
                self.begin(|session| {
                    let covered = if session.sitting.rules.house.bets {
                        session.sitting.table.purse.bankroll.covers().max(1)
                    } else {
                        u32::MAX
                    };
                    Ok(session.sitting.strategy_bet()?.min(covered))
                })?;
            }
            let mut made = Vec::new();
            while let Some(question) = self.sitting.question() {
                let chosen = self
                    .sitting
                    .strategy_answer(question)
                    .map_err(|error| error.note("the round waits for your own move"))?;
                made.push(Move::name_of_answer(chosen));
                self.make(question, chosen)?;
            }
            if !made.is_empty() {
                say(wrapped(
                    "",
                    &format!("{} plays: {}.", self.sitting.matchup.strategy_name, made.join(", ")),
                ));
            }
            self.carry_on()?;
        }
        Ok(())
    }

    pub(super) fn bet(&mut self, units: Option<u64>) -> Result<()> {
        let house = self.sitting.rules.house.clone();
        if !house.bets {
            return Err(
                Error::usage("this game has no bets").note("type `set BETS true` to play it for money")
            );
        }
        if let Some(units) = units {
            let bet = units.min(house.max_bet.into()) as u32;
            self.check_bet(bet)?;
            self.sitting.bet = bet;
        }
        let limit =
            if units.is_some_and(|units| units > house.max_bet.into()) { ", the table limit" } else { "" };
        let from = if self.sitting.question().is_some() { " from the next round" } else { "" };
        say(format!(
            "The bet is {}{limit}{from}. Bankroll: {}.",
            self.sitting.bet, self.sitting.table.purse.bankroll
        ));
        Ok(())
    }

    pub(super) fn show_choices(&self) {
        let matchup = &self.sitting.matchup;
        say(format!(
            "{}\n\n{}",
            listing(),
            printable(&format!(
                "The game is {}, and the strategy is {}.",
                matchup.game_name, matchup.strategy_name
            ))
        ));
    }

    /// Another game starts afresh, with its own settings and strategy.
    pub(super) fn change_game(&mut self, name: String) -> Result<()> {
        let choice = Choice::of_game(&name);
        let matchup = self.sitting.load(&choice)?;
        if self.sitting.question().is_some() {
            self.sitting.abandon();
            self.coach.void_round();
            say("The round is called off.");
        }
        let done = format!("This is {name}. {}", matchup.game.lineage.summary());
        self.adopt(choice, matchup, done.trim_end())
    }

    pub(super) fn change_strategy(&mut self, name: String) -> Result<()> {
        let mut choice = Choice { strategies: vec![name.clone()], ..self.sitting.choice.clone() };
        choice.overrides.retain(|change| self.sitting.matchup.game.lineage.takes(change, Owner::Game));
        self.change(choice, &format!("The strategy is {name}."))
    }

    pub(super) fn change_setting(&mut self, change: Override) -> Result<()> {
        let (mut choice, done) = (
            self.sitting.choice.clone(),
            format!("{} is {}.", change.name.to_uppercase().replace('-', "_"), change.value),
        );
        choice.overrides.retain(|earlier| !earlier.is_of_same_setting(&change));
        choice.overrides.push(change);
        self.change(choice, &done)
    }

    pub(super) fn change(&mut self, choice: Choice, done: &str) -> Result<()> {
        let matchup = self.sitting.load(&choice).map_err(|error| error.note("nothing has changed"))?;
        self.adopt(choice, matchup, done)
    }

    fn adopt(&mut self, choice: Choice, matchup: crate::jobs::Matchup, done: &str) -> Result<()> {
        self.console.follow(&matchup.game)?;
        self.sitting.choice = choice;
        say(wrapped("", done));
        let is_same_game = matchup.game.is_same(&self.sitting.matchup.game);
        if !is_same_game {
            self.stop_drill();
        }
        if self.sitting.question().is_none() || is_same_game {
            return self.sitting.take_up(matchup);
        }
        say("The new rules start with the next round.");
        self.sitting.next = Some(matchup);
        Ok(())
    }
}
