//! One game with one strategy and one set of settings, loaded and checked.

use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use serde_json::{Map, Value};

use super::entry_of_person;
use super::shared::Shared;
use super::strategy::{Loader, Strategy};
use super::written_for::GameSettings;
use crate::cards::{Card, CardList};
use crate::hooks::{Caching, Player, Rules};
use crate::host::Host;
use crate::learnt::LearntPlay;
use crate::script::{DefaultPlayer, GameScript, Override, Owner, Setting, SideBetScript, path_from};
use crate::sitting::{Arrangement, Occupant, Seat, Sitting, YOU};
use crate::solve::{Equilibrium, Solver};
use crate::table::{Reply, SeatId};
use crate::text::{Error, Recipe, Result, Source};

#[derive(Clone)]
pub struct Matchup {
    pub game_name: String,
    pub game: GameScript,
    /// The strategy of your seat, and of every other person's.
    pub strategy: Strategy,
    /// Whether that strategy was asked for by name.
    pub is_named: bool,
    /// Each seat's name, with its strategy unless a person sits there. A strategy that holds the bank comes last.
    pub seats: Vec<(String, Option<Strategy>)>,
    /// The seats as they were listed, if they were.
    pub listed_seats: Vec<String>,
    pub side_bets: Vec<SideBetScript>,
    /// The seat that holds the bank at first, if one does.
    pub bank: Option<SeatId>,
    /// The overrides that one of the matchup's scripts has taken.
    pub overrides: Vec<Override>,
    /// The overrides that come from a sweep.
    pub swept: Vec<Override>,
    /// The `GAME_SETTINGS` of the first strategy, which is this one or one that it is compared with.
    pub game_settings: GameSettings,
    /// What tells the matchup from the others that it is compared with.
    pub label: String,
    /// Says so if the table's limits spoil the strategy's bets.
    pub(super) note_on_bets: Option<String>,
    /// The best play of a banker and one punter, once that has been needed.
    pub(super) equilibrium: Arc<Shared<Option<Arc<Equilibrium>>>>,
    /// The play of `learnt`, once that has been needed.
    pub(super) learnt: Arc<Shared<Arc<LearntPlay>>>,
    /// Whether a side bet depends on how the hand is played. The solver's play takes no heed of such a bet.
    pub side_bet_follows_play: bool,
}

impl Matchup {
    /// The one matchup of a job that compares nothing.
    pub fn only(matchups: &[Matchup]) -> Result<&Matchup> {
        match matchups {
            [only] => Ok(only),
            _ => {
                Err(Error::usage("only one strategy can play here").note("`sim` and `solve` compare several"))
            }
        }
    }

    /// The seat that results are about: yours, or else the first person's.
    pub fn you(&self) -> SeatId {
        let people = || (0..self.seats.len()).filter(|&seat| self.seats[seat].1.is_none());
        people().find(|&seat| self.seats[seat].0 == YOU).or(people().next()).unwrap_or(0)
    }

    pub fn strategy_of(&self, seat: SeatId) -> &Strategy {
        self.seats[seat].1.as_ref().unwrap_or(&self.strategy)
    }

    /// A seat as a list of seats names it: `you`, `@Ann` or a strategy.
    pub fn entry_of(&self, seat: SeatId) -> String {
        match &self.seats[seat] {
            (_, Some(strategy)) => strategy.name.clone(),
            (name, None) => entry_of_person(name),
        }
    }

    /// The strategy that holds the bank, if a strategy does.
    pub fn banker(&self) -> Option<&Strategy> {
        self.seats[self.bank?].1.as_ref()
    }

    pub fn person_banks(&self) -> bool {
        self.bank.is_some() && self.banker().is_none()
    }

    /// The name of the first person other than you, if there is one.
    pub fn friend(&self) -> Option<&str> {
        self.seats
            .iter()
            .find(|(name, strategy)| strategy.is_none() && name != YOU)
            .map(|seat| seat.0.as_str())
    }

    /// The same table with no people: the strategy plays their seats, and the house holds a bank that they held.
    pub fn without_people(mut self) -> Matchup {
        let you = self.you();
        if self.person_banks() {
            self.bank = None;
        }
        for (_, strategy) in &mut self.seats {
            strategy.get_or_insert_with(|| self.strategy.clone());
        }
        self.seats[you] = (YOU.to_owned(), None);
        self
    }

    /// The same table with another strategy in your seat, by its name or by its text.
    pub fn played_by(&self, name: &str, text: Option<&Source>, host: &Host) -> Result<Matchup> {
        let loader =
            Loader { game: &self.game, overrides: &[], owner: &Owner::Strategy, host: &host.muted() };
        Ok(Matchup { strategy: loader.load(name, None, text)?, note_on_bets: None, ..self.clone() })
    }

    /// The files that the table was loaded from, and those of the game's own strategy, which the game needs even
    /// while another plays.
    pub fn files(&self) -> Vec<PathBuf> {
        let loader =
            Loader { game: &self.game, overrides: &[], owner: &Owner::Strategy, host: &Host::default() };
        let own = loader.default_strategy();
        let strategies =
            self.seats.iter().flat_map(|seat| &seat.1).chain([&self.strategy]).chain(own.as_ref().ok());
        let mut files: Vec<PathBuf> = strategies.flat_map(Strategy::files).collect();
        files.extend(self.game.lineage.paths());
        files.extend(self.side_bets.iter().flat_map(|side_bet| side_bet.lineage.paths()));
        if let DefaultPlayer::Named(name, folder) = &self.game.default_player {
            // The game's own strategy may be one that does not load.
            files.push(path_from(folder.as_deref(), name));
        }
        files
    }

    /// For each seat, the first seat that has the same strategy with the same settings.
    pub fn first_seats_that_play_alike(&self) -> Vec<SeatId> {
        let play = |seat: SeatId| {
            let strategy = self.strategy_of(seat).acting();
            (&strategy.name, Vec::from_iter(strategy.settings().iter().map(|setting| &setting.literal)))
        };
        (0..self.seats.len())
            .map(|seat| (0..seat).find(|&other| play(other) == play(seat)).unwrap_or(seat))
            .collect()
    }

    /// Whether both have the same rules, seats, banker and side bets.
    pub fn is_same_table(&self, other: &Matchup) -> bool {
        let [own, others] = [self, other].map(|matchup| {
            let seats =
                Vec::from_iter(matchup.seats.iter().map(|(name, strategy)| (name, strategy.is_none())));
            let banker = matchup.banker().map(|banker| {
                (&banker.name, Vec::from_iter(banker.settings().iter().map(|each| &each.literal)))
            });
            (seats, matchup.bank, banker, matchup.side_bets.len())
        });
        own == others
            && self.game.is_same(&other.game)
            && self.side_bets.iter().zip(&other.side_bets).all(|(own, others)| own.is_same(others))
    }

    /// Each script's settings, with the owner that `--set` knows the script by.
    pub(super) fn settings_by_owner(&self) -> Vec<(Owner, &[Setting])> {
        let mut all =
            vec![(Owner::Game, &self.game.settings[..]), (Owner::Strategy, self.strategy.settings())];
        all.extend(self.side_bets.iter().map(|each| (Owner::SideBet(each.name.clone()), &each.settings[..])));
        all.extend(self.banker().map(|banker| (Owner::Bank, banker.settings())));
        all
    }

    /// The game's settings go by their bare names, and so do the strategy's unless the game has the same name.
    /// All others have their owner's name before them, as in `bank.AT`.
    pub fn settings(&self) -> Map<String, Value> {
        let mut all = Map::new();
        for (owner, settings) in self.settings_by_owner() {
            for Setting { name, json, .. } in settings {
                let is_bare = matches!(owner, Owner::Game | Owner::Strategy) && !all.contains_key(name);
                all.insert(if is_bare { name.clone() } else { format!("{owner}.{name}") }, json.clone());
            }
        }
        all
    }

    /// The setting that an override changes.
    pub fn setting_of(&self, change: &Override) -> Option<&Setting> {
        let scripts = self.settings_by_owner().into_iter().filter(|(owner, _)| change.is_for(owner));
        scripts.flat_map(|(_, settings)| settings).find(|setting| change.names(&setting.name))
    }

    /// Whether an override is of one of the strategy's settings.
    pub fn is_strategys(&self, change: &Override) -> bool {
        self.strategy.script().is_some_and(|script| script.lineage.takes(change, &Owner::Strategy))
    }

    /// Reads a list of moves, in the game's words or ours.
    pub fn replies(&self, words: &[String]) -> Result<Vec<Reply>> {
        words.iter().map(|word| self.game.house.labels.reply(word)).collect()
    }

    /// A fixed deck, checked against the game's shoe.
    pub fn deck(&self, list: Option<CardList>) -> Result<Option<Vec<Card>>> {
        let list = list.map(CardList::not_empty).transpose()?;
        self.game.house.admit(&list)?;
        Ok(list.map(|list| list.cards()))
    }

    /// How to ask for a job at this table.
    pub fn recipe(&self, job: &'static str, with_strategy: bool) -> Recipe {
        let mut recipe = Recipe::job(job).of(&self.game_name);
        if with_strategy && self.is_named {
            recipe = recipe.with("strategy", &self.strategy.name);
        }
        let changes = self.overrides.iter().filter(|change| with_strategy || !self.is_strategys(change));
        recipe = recipe.with_each("set", changes);
        if !self.listed_seats.is_empty() {
            recipe = recipe.with("seats", self.listed_seats.join(","));
        }
        if self.bank.is_some() {
            recipe = recipe.with("bank", self.banker().map_or(YOU, |banker| &banker.name));
        }
        recipe.with_each("side", self.side_bets.iter().map(|side_bet| &side_bet.path))
    }

    pub fn rules(&self, caching: Caching, host: &Host) -> Result<Rules> {
        let mut rules = self.game.rules(caching, host)?;
        rules.side_bets =
            self.side_bets.iter().map(|each| each.rules(&self.game, caching, host)).collect::<Result<_>>()?;
        Ok(rules)
    }

    /// A player that follows a strategy at this table.
    pub fn player(&self, strategy: &Strategy, caching: Caching, host: &Host) -> Result<Box<dyn Player>> {
        strategy.player(self, caching, host)
    }

    /// What scripts print while they are being solved is dropped.
    pub fn solver(&self, host: &Host) -> Result<Solver> {
        self.solver_with(self.banker(), host)
    }

    /// The solver's own methods take a banker who is `best` for the house.
    pub(super) fn solver_with(&self, banker: Option<&Strategy>, host: &Host) -> Result<Solver> {
        let banker = banker.filter(|banker| !banker.is_best());
        let banker = banker.map(|banker| self.player(banker, Caching::On, &host.muted())).transpose()?;
        Solver::new(self.rules(Caching::On, &host.muted())?, banker, host)
    }

    /// The rules and the seats of a table at which the people make their own moves.
    pub fn arrangement_for_people(&self, host: &Host) -> Result<Arrangement> {
        self.arrangement(Occupant::Person, Caching::On, host)
    }

    /// A sitting at which the strategy plays your seat. No other person may have a seat at it.
    pub fn sitting(&self, caching: Caching, host: &Host) -> Result<Sitting> {
        if let Some(friend) = self.friend() {
            return Err(Error::usage(format!(
                "`@{friend}` is a person, and a person can sit only at the table of `play`"
            ))
            .note("list strategies, and `you` for the seat that the results are about"));
        }
        self.arrangement(Occupant::Bot, caching, host).map(Sitting::new)
    }

    /// `people` is how the seats of people are occupied.
    pub(super) fn arrangement(&self, people: Occupant, caching: Caching, host: &Host) -> Result<Arrangement> {
        let shared = Rc::new((self.clone(), host.clone()));
        let seat = |(seat, (name, strategy)): (SeatId, &(String, Option<Strategy>))| {
            let occupant = match strategy {
                None => people,
                Some(_) if self.bank == Some(seat) => Occupant::House,
                Some(_) => Occupant::Bot,
            };
            let shared = shared.clone();
            let load = move || {
                let (matchup, host) = &*shared;
                let player = matchup.player(matchup.strategy_of(seat), caching, host)?;
                let player = matchup.with_banking(player, seat, people, host)?;
                Ok((matchup.strategy_of(seat).acting().name.clone(), player))
            };
            Seat::new(name, occupant, Rc::new(load))
        };
        let seats = self.seats.iter().enumerate().map(seat).collect();
        Ok(Arrangement { rules: self.rules(caching, host)?, seats, you: self.you(), banker: self.bank })
    }

    pub fn check_that_no_person_banks(&self) -> Result<()> {
        if self.person_banks() {
            return Err(Error::usage("a bank that passes from seat to seat has no exact value")
                .note("give the bank to a strategy such as `best`, or to no one")
                .advise("or measure it", self.recipe("sim", true)));
        }
        Ok(())
    }

    /// The solver values one hand at a time, and a switch is worth several percent of a bet.
    pub fn check_that_no_hand_switches(&self) -> Result<()> {
        if self.game.house.switch && self.game.house.hands == 2 {
            return Err(Error::refused("a game in which two hands switch cards has no exact edge")
                .advise("measure it instead", self.recipe("sim", true))
                .advise("or value the moves of one hand, as in", Recipe::default().with("hand", "10S 6H")));
        }
        Ok(())
    }
}
