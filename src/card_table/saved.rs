//! A table as it is saved: all that lasts from round to round, with no seed and no card.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::fitting::{Bots, fit};
use super::{CardSupply, CardTable};
use crate::host::Host;
use crate::host::files::is_same_file;
use crate::request::{Request, is_person};
use crate::script::{Override, is_path};
use crate::sitting::{Accounts, Change, Occupant, SideStakes, YOU, is_same_name, strategy_and_number};
use crate::table::Money;
use crate::text::{Error, Result};
use crate::trainer::Coaching;

const FORMAT: u32 = 1;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct SavedTable {
    format: u32,
    pub game: String,
    #[serde(flatten)]
    pub choices: GameChoices,
    /// As `--seats` takes them. There are none where the game's `SEATS` count.
    pub seats: Vec<String>,
    /// Who was given the bank, as `--bank` takes it. The accounts say who holds the bank now.
    pub bank: Option<String>,
    pub other_games: BTreeMap<String, GameChoices>,
    pub coaching: Coaching,
    /// What a newcomer starts with.
    pub bankroll: Money,
    pub accounts: Accounts,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub invitation: Option<Invitation>,
}

/// How the phones find a table that has been served, and their seats at it.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Invitation {
    /// The last part of the table's address.
    pub code: String,
    pub port: u16,
    pub gives_hints: bool,
    pub phones: Vec<SavedPhone>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct SavedPhone {
    pub name: String,
    /// It is made from the phone's secret, which cannot be worked out from it.
    pub digest: String,
}

/// What stays with one game, and comes back with it.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct GameChoices {
    pub strategy: Option<String>,
    /// Each is `NAME=VALUE`.
    pub settings: Vec<String>,
    pub side_bets: Vec<String>,
    /// Each person's stakes on those side bets, while another game is played. The accounts have those of the present game.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub side_stakes: Vec<SideStakes>,
}

/// Stores a table, in place of what it stored before.
pub type Keeper = Box<dyn FnMut(&SavedTable) -> Result<()>>;

pub(super) struct Keeping {
    keeper: Keeper,
    /// What the keeper has last stored.
    stored: Option<SavedTable>,
    /// Whether the keeper has failed since then.
    has_failed: bool,
}

pub(super) fn is_same_script(one: &str, other: &str) -> bool {
    one == other || is_path(one) && is_path(other) && is_same_file(Path::new(one), Path::new(other))
}

impl GameChoices {
    pub(super) fn of(request: &Request) -> GameChoices {
        GameChoices {
            strategy: request.strategies.first().cloned(),
            settings: request.overrides.iter().map(Override::to_string).collect(),
            side_bets: request.side_bets.clone(),
            side_stakes: Vec::new(),
        }
    }

    /// These choices as they are put away, with what everyone has staked on their side bets.
    pub fn with_stakes_of(self, accounts: &Accounts) -> GameChoices {
        if self.side_bets.is_empty() {
            self
        } else {
            GameChoices { side_stakes: accounts.side_stakes(), ..self }
        }
    }

    /// Takes a game's choices out of those that are kept.
    pub(super) fn take(kept: &mut BTreeMap<String, GameChoices>, game: &str) -> GameChoices {
        let name = kept.keys().find(|name| is_same_script(name, game)).cloned();
        name.and_then(|name| kept.remove(&name)).unwrap_or_default()
    }

    /// These choices under the name of their game, unless nothing was chosen.
    pub(super) fn kept_for(self, game: &str) -> Option<(String, GameChoices)> {
        (self != GameChoices::default()).then(|| (game.to_owned(), self))
    }

    pub(super) fn added_to(self, request: Request) -> Result<Request> {
        let overrides = self.settings.iter().map(|setting| setting.parse()).collect::<Result<_>>()?;
        Ok(Request {
            strategies: Vec::from_iter(self.strategy),
            overrides,
            side_bets: self.side_bets,
            ..request
        })
    }

    fn scripts_mut(&mut self) -> impl Iterator<Item = &mut String> {
        self.strategy.iter_mut().chain(&mut self.side_bets)
    }
}

impl SavedTable {
    /// A table of this game at which no one has played yet.
    pub fn new(game: &str, bankroll: Money) -> SavedTable {
        SavedTable {
            format: FORMAT,
            game: game.to_owned(),
            choices: GameChoices::default(),
            seats: Vec::new(),
            bank: None,
            other_games: BTreeMap::new(),
            coaching: Coaching::default(),
            bankroll,
            accounts: Accounts::default(),
            invitation: None,
        }
    }

    /// The error's message says what is wrong with the text, and does not say where the text is from.
    pub fn from_json(text: &str) -> Result<SavedTable> {
        #[derive(Deserialize)]
        struct Version {
            format: u32,
        }
        let not_a_table = |fault: serde_json::Error| Error::new(format!("it is not a saved table: {fault}"));
        let Version { format } = serde_json::from_str(text).map_err(not_a_table)?;
        if format != FORMAT {
            return Err(Error::new(format!("it has format {format}, which only a later vingtun reads")));
        }
        let table: SavedTable = serde_json::from_str(text).map_err(not_a_table)?;
        table.check_accounts().map(|()| table)
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("a table has only text as the keys of its maps") + "\n"
    }

    fn check_accounts(&self) -> Result<()> {
        let (accounts, mut ids) = (&self.accounts, BTreeSet::new());
        for (place, each) in accounts.everyone().enumerate() {
            let is_twice =
                accounts.everyone().take(place).any(|other| other.are_of(&each.name, each.occupant));
            if is_twice || !ids.insert(each.id) || each.id >= accounts.next_id {
                return Err(Error::new(format!(
                    "{} needs a name of their own, and an id of their own below `next_id`",
                    each.name
                )));
            }
        }
        if accounts.pot.is_some_and(|pot| pot < Money::ZERO) || self.bankroll < Money::ZERO {
            return Err(Error::new("its pot or its starting bankroll is below 0"));
        }
        Ok(())
    }

    pub fn has_named_person(&self) -> bool {
        let mut seated = self.accounts.seated.iter();
        seated.any(|each| each.occupant == Occupant::Person && !is_same_name(&each.name, YOU))
    }

    /// The same table with each path of a script or a chart written in another way.
    pub fn with_paths(mut self, rewrite: impl Fn(&str) -> String) -> SavedTable {
        let rewrite = |name: &str| if is_path(name) { rewrite(name) } else { name.to_owned() };
        self.other_games =
            self.other_games.into_iter().map(|(game, choices)| (rewrite(&game), choices)).collect();
        let choices = self.other_games.values_mut().chain([&mut self.choices]);
        let scripts = choices.flat_map(GameChoices::scripts_mut).chain([&mut self.game]);
        for name in scripts.chain(&mut self.seats).chain(&mut self.bank).filter(|name| !is_person(name)) {
            *name = rewrite(name);
        }
        let everyone = self.accounts.seated.iter_mut().chain(&mut self.accounts.absent);
        for bot in everyone.filter(|each| each.occupant == Occupant::Bot) {
            let (strategy, _) = strategy_and_number(&bot.name);
            bot.name = rewrite(strategy) + &bot.name[strategy.len()..];
        }
        self
    }
}

impl CardTable {
    /// Opens a table that has been saved, with a fresh shuffle. If `game` names another game than the saved one, that
    /// is a change of game. If it names none, the saved one is played.
    pub fn reopen(mut saved: SavedTable, game: Request, cards: CardSupply, host: &Host) -> Result<CardTable> {
        let name = game.games.first().unwrap_or(&saved.game).clone();
        let (mut change, mut bots) = (Change::WithinGame, Bots::Tried);
        if !is_same_script(&name, &saved.game) {
            (change, bots) = (Change::OfGame, Bots::Untried);
            let choices = GameChoices::take(&mut saved.other_games, &name);
            let left = std::mem::replace(&mut saved.choices, choices).with_stakes_of(&saved.accounts);
            saved.other_games.extend(left.kept_for(&saved.game));
        }
        let side_stakes = std::mem::take(&mut saved.choices.side_stakes);
        let seated = Request {
            game_text: game.game_text,
            seats: saved.seats,
            bank: saved.bank,
            ..Request::of_game(&name)
        };
        let (loaded, losses) = fit(saved.choices.added_to(seated)?, bots, &cards, host)?;

        let mut table = CardTable::of(loaded, cards, saved.bankroll, host);
        losses.into_iter().for_each(|loss| table.notice(loss));
        table.other_games = saved.other_games;
        table.invitation = saved.invitation;
        table.coach.coaching = saved.coaching;
        table.sitting.take_up_accounts(saved.accounts, change, table.funding());
        table.sitting.restore_side_stakes(&side_stakes);
        Ok(table)
    }

    /// The table as it would stand if any round that is under way were called off.
    pub fn saved(&self) -> SavedTable {
        SavedTable {
            choices: GameChoices::of(&self.request),
            seats: self.request.seats.clone(),
            bank: self.request.bank.clone(),
            other_games: self.other_games.clone(),
            coaching: self.coach.coaching,
            accounts: self.sitting.accounts_if_called_off(),
            invitation: self.invitation.clone(),
            ..SavedTable::new(&self.request.games[0], self.bankroll)
        }
    }

    pub fn invitation(&self) -> Option<&Invitation> {
        self.invitation.as_ref()
    }

    pub fn set_invitation(&mut self, invitation: Invitation) {
        self.invitation = Some(invitation);
        self.save();
    }

    /// Has the table stored now, and again after each round and each change.
    pub fn keep_with(&mut self, keeper: Keeper) -> Result<()> {
        self.keeping = Some(Keeping { keeper, stored: None, has_failed: false });
        self.store()
    }

    fn store(&mut self) -> Result<()> {
        let saved = self.keeping.as_ref().map(|_| self.saved());
        let (Some(keeping), Some(saved)) = (&mut self.keeping, saved) else { return Ok(()) };
        if keeping.stored.as_ref() != Some(&saved) {
            (keeping.keeper)(&saved).inspect_err(|_| keeping.has_failed = true)?;
        }
        (keeping.stored, keeping.has_failed) = (Some(saved), false);
        Ok(())
    }

    /// What has just been done stays done even if it cannot be stored, so a failure is told and is no error.
    pub(super) fn save(&mut self) {
        let is_told = self.keeping.as_ref().is_some_and(|keeping| keeping.has_failed);
        if let Err(error) = self.store()
            && !is_told
        {
            self.notice(format!("The table is not saved: {}.", error.message()));
        }
    }

    /// On leaving, it is an error if the table still cannot be stored.
    pub fn finish_saving(&mut self) -> Result<()> {
        self.store().map_err(|error| error.note("the file holds the table as it was when it was last saved"))
    }

    /// No round is dealt at a table whose last round has not been stored. So a full disk loses one round at most.
    pub(super) fn check_is_saved(&mut self) -> Result<()> {
        self.store().map_err(|error| error.note("no round is dealt until the table has been saved"))
    }
}
