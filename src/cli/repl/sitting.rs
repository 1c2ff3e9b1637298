//! A person's time at one table.
//!
//! A round cannot pause, so it is played again from its start after each answer, and stops at the
//! first question that has none.

use crate::cards::{CardList, Seed, Stream};
use crate::host::Host;
use crate::jobs::{Choice, Matchup};
use crate::round::{Money, Move, Moves, Payout, Player, Question, Recall, Rules, Scene, Shoe, Table, Tags};
use crate::text::{Error, ErrorKind, Result};

pub struct Sitting {
    pub choice: Choice,
    pub matchup: Matchup,
    pub rules: Rules,
    /// Rules that wait for the round to end.
    pub next: Option<Matchup>,
    /// Between rounds, or at the start of the one under way.
    pub table: Table,
    pub bet: u32,
    live: Option<Live>,
    strategy: Option<Box<dyn Player>>,
    deck: Option<CardList>,
    seed: Seed,
    shoes: u64,
    host: Host,
}

/// A round that waits for an answer.
struct Live {
    answers: Vec<Option<Move>>,
    table: Table,
    question: Question,
}

struct Replay<'a> {
    answers: std::slice::Iter<'a, Option<Move>>,
    open: Option<Question>,
}

impl Replay<'_> {
    fn answer(&mut self, question: Question) -> Result<Option<Move>> {
        self.answers.next().copied().ok_or_else(|| {
            self.open = Some(question);
            Error::interrupted()
        })
    }
}

impl Player for Replay<'_> {
    fn decide(&mut self, scene: &Scene) -> Result<Move> {
        Ok(self.answer(Question::Move(scene.moves()))?.unwrap_or(Move::Stand))
    }

    fn accept(&mut self, offer: Move, _: &Scene) -> Result<bool> {
        Ok(self.answer(Question::Offer(offer))?.is_some())
    }
}

impl Sitting {
    pub fn new(
        choice: Choice,
        deck: Option<CardList>,
        seed: Seed,
        bankroll: Money,
        host: &Host,
    ) -> Result<Sitting> {
        let matchup = choice.matchup(host)?;
        let house = &matchup.game.house;
        let shoe = match matchup.deck(deck.clone())? {
            Some(cards) => Shoe::fixed(house, Tags::default(), cards),
            None => Shoe::shuffled(house, Tags::default(), seed.generator(Stream::Cards, 0)),
        };
        let (table, rules) = (Table::new(shoe, bankroll), matchup.game.rules(Recall::Remember, host)?);
        Ok(Sitting {
            choice,
            matchup,
            rules,
            next: None,
            table,
            bet: 1,
            live: None,
            strategy: None,
            deck,
            seed,
            shoes: 0,
            host: host.clone(),
        })
    }

    pub fn question(&self) -> Option<Question> {
        self.live.as_ref().map(|live| live.question)
    }

    /// The table as it stands.
    pub fn now(&self) -> &Table {
        self.live.as_ref().map_or(&self.table, |live| &live.table)
    }

    /// Loads a choice without taking it up, so that a fault in it loses nothing.
    pub fn load(&self, choice: &Choice) -> Result<Matchup> {
        let matchup = choice.matchup(&self.host)?;
        matchup.deck(self.deck.clone())?;
        Ok(matchup)
    }

    /// Plays by this from now on. A round under way must be one of the same game.
    pub fn take_up(&mut self, matchup: Matchup) -> Result<()> {
        let (old, new) = (self.matchup.game.house.clone(), &matchup.game.house);
        let keeps_shoe = (old.decks, &old.ranks, old.penetration) == (new.decks, &new.ranks, new.penetration);
        if self.live.is_none() {
            self.rules = matchup.game.rules(Recall::Remember, &self.host)?;
        }
        self.bet = self.bet.min(new.max_bet);
        (self.matchup, self.strategy, self.next) = (matchup, None, None);
        if !keeps_shoe {
            self.renew_shoe();
        }
        Ok(())
    }

    fn renew_shoe(&mut self) {
        let house = &self.matchup.game.house;
        self.shoes += 1;
        self.table.shoe = match self.deck {
            Some(_) => Shoe::fixed(house, Tags::default(), self.table.shoe.undealt().to_vec()),
            None => Shoe::shuffled(house, Tags::default(), self.seed.generator(Stream::Cards, self.shoes)),
        };
    }

    /// Drops the round under way, at no cost to the bankroll, and renews the shoe.
    pub fn abandon(&mut self) {
        if let Some(live) = self.live.take() {
            self.table.shoe = live.table.shoe;
            self.renew_shoe();
        }
    }

    /// Returns whether the shoe was shuffled.
    pub fn begin_round(&mut self) -> Result<bool> {
        if self.table.shoe.is_spent() {
            return Err(Error::new("the fixed deck has no cards left")
                .note("start again, or play without a fixed deck"));
        }
        let is_due = self.table.shoe.is_due();
        self.table.begin_round();
        Ok(is_due)
    }

    pub fn deal(&mut self, bet: u32) -> Result<()> {
        self.replay(bet, Vec::new())
    }

    pub fn answer(&mut self, answer: Option<Move>) -> Result<()> {
        let Some(live) = &self.live else { return Ok(()) };
        self.replay(live.table.round.bet, [&live.answers[..], &[answer]].concat())
    }

    fn replay(&mut self, bet: u32, answers: Vec<Option<Move>>) -> Result<()> {
        let (mut table, mut replay) = (self.table.clone(), Replay { answers: answers.iter(), open: None });
        match (table.play(bet, &mut self.rules, &mut replay), replay.open) {
            (Ok(()), _) => {
                if !self.rules.house.bets {
                    table.purse.bankroll = self.table.purse.bankroll;
                }
                (self.table, self.live) = (table, None)
            }
            (Err(_), Some(question)) => self.live = Some(Live { answers, table, question }),
            (Err(error), None) if error.kind() == ErrorKind::Interrupted => return Err(error),
            (Err(error), None) => {
                let moves: Vec<Move> = answers.into_iter().flatten().collect();
                let error = if error.has_place() {
                    self.matchup.with_moves(error, table.shoe.on_table(), &moves)
                } else {
                    error
                };
                (self.table.shoe, self.live) = (table.shoe, None);
                self.renew_shoe();
                return Err(error.note("the round is void, and nothing was won or lost"));
            }
        }
        Ok(())
    }

    /// What the bankroll lacks for this move, if money is shown and it lacks anything.
    pub fn shortfall(&self, wanted: Move, moves: Moves) -> Option<(Money, Money)> {
        let round = &self.now().round;
        let needed = match wanted {
            Move::Insure => Payout::INSURANCE_STAKE.on_bet(round.bet),
            Move::Double | Move::Split if !moves.is_free(wanted) => {
                Money::whole(u64::from(round.hands[round.active].stake.whole()) * u64::from(round.bet))
            }
            _ => return None,
        };
        let spare = self.table.purse.bankroll - round.at_risk();
        (self.rules.house.bets && needed > spare).then_some((needed, spare))
    }

    /// The answers that the bankroll does not cover.
    pub fn unaffordable(&self, question: Question) -> impl Iterator<Item = Move> {
        let (offer, moves) = match question {
            Question::Offer(offer) => (Some(offer), Moves::NONE),
            Question::Move(moves) => (None, moves),
        };
        moves.iter().chain(offer).filter(move |&each| self.shortfall(each, moves).is_some())
    }

    /// The strategy, with the table counted by its tags.
    fn strategy(&mut self) -> Result<(&mut dyn Player, Table, &mut Rules)> {
        let mut table = self.now().clone();
        let strategy = match &mut self.strategy {
            Some(strategy) => strategy,
            empty => {
                let strategy = empty.insert(self.matchup.contender.player(
                    &self.matchup.game,
                    Recall::Remember,
                    &self.host,
                )?);
                strategy.begin_trip(self.seed.generator(Stream::Choices, self.shoes));
                strategy
            }
        };
        table.shoe.retag(strategy.tags().unwrap_or_default());
        Ok((&mut **strategy, table, &mut self.rules))
    }

    /// The person's bet, unless the strategy sizes its own.
    pub fn strategy_bet(&mut self) -> Result<u32> {
        if !self.matchup.contender.bets() {
            return Ok(self.bet);
        }
        let (strategy, table, rules) = self.strategy()?;
        table.before_the_deal(rules, |scene| strategy.bet(scene))
    }

    /// What the strategy would answer, among the moves that the bankroll covers.
    pub fn strategy_answer(&mut self, question: Question) -> Result<Option<Move>> {
        let question = match question {
            Question::Offer(_) if self.unaffordable(question).next().is_some() => return Ok(None),
            Question::Offer(_) => question,
            Question::Move(moves) => Question::Move(self.unaffordable(question).fold(moves, Moves::without)),
        };
        let (strategy, table, rules) = self.strategy()?;
        table.ask(question, rules, strategy)
    }

    /// The count that the strategy keeps.
    pub fn strategy_tags(&mut self) -> Result<Option<Tags>> {
        if self.matchup.contender.is_best() { Ok(None) } else { Ok(self.strategy()?.0.tags()) }
    }
}
