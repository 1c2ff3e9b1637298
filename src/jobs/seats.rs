//! Who sits at a table, and the side bets that it offers.

use super::contender::{Contender, Found};
use super::{Matchup, Selection};
use crate::hooks::{Caching, Player, Rules};
use crate::host::Host;
use crate::round::Table;
use crate::script::{GameScript, Lineage, Override, Owner, Role, SideBetScript};
use crate::sim::Entrant;
use crate::solve::Solver;
use crate::table::{SeatId, Shoe};
use crate::text::{Error, Recipe, Result};

/// The seat that the matchup's strategy plays.
pub const YOU: &str = "you";

#[derive(Clone)]
pub struct Seat {
    /// No other seat has it.
    pub name: String,
    pub occupant: Occupant,
}

#[derive(Clone)]
pub enum Occupant {
    You,
    /// One more person at the keyboard.
    Friend,
    /// With the name that it was asked for by.
    Strategy(String, Contender),
}

impl Seat {
    pub fn is_person(&self) -> bool {
        !matches!(self.occupant, Occupant::Strategy(..))
    }
}

impl Selection {
    /// Those that are listed, or else the game's default strategy in each seat before yours.
    pub(super) fn seat(&self, game: &GameScript, host: &Host) -> Result<Vec<Seat>> {
        let default = game.default_strategy().0;
        let mut entries: Vec<&str> = self.seats.iter().map(|entry| entry.trim()).collect();

        if entries.is_empty() {
            entries.extend(
                std::iter::repeat_n(default, game.house.seats - 1)
                    .chain([if self.banking_person().is_some() { default } else { YOU }]),
            );
        } else if entries.len() != game.house.seats {
            return Err(Error::usage(format!(
                "{} seats are listed, but `SEATS` is {}",
                entries.len(),
                game.house.seats
            ))
            .note("leave `SEATS` out, since the list says how many there are"));
        }
        let banker = self
            .banking_person()
            .filter(|person| !entries.iter().any(|entry| entry.eq_ignore_ascii_case(person)));
        entries.extend(banker);
        let mut seats: Vec<Seat> = Vec::new();
        for (place, &entry) in entries.iter().enumerate() {
            let same =
                |others: &[&str]| others.iter().filter(|other| other.eq_ignore_ascii_case(entry)).count();
            let (name, occupant) = match entry.strip_prefix('@') {
                Some(name) => (friends_name(name)?, Occupant::Friend),
                None if entry.eq_ignore_ascii_case(YOU) => (YOU.to_owned(), Occupant::You),
                None => {
                    let known =
                        entries.iter().position(|&other| other == entry).and_then(|first| seats.get(first));
                    let load = || {
                        let found = if self.seats.is_empty() {
                            Found::default_of(game, host)
                        } else {
                            Found::named(entry, None, game, host)
                        };
                        Ok(Occupant::Strategy(entry.to_owned(), found?.load(&[], game, host)?))
                    };
                    let name = if same(&entries) > 1 {
                        format!("{entry} {}", same(&entries[..=place]))
                    } else {
                        entry.to_owned()
                    };
                    (name, known.map_or_else(load, |known| Ok::<_, Error>(known.occupant.clone()))?)
                }
            };
            if seats.iter().any(|seat| seat.name.eq_ignore_ascii_case(&name)) {
                return Err(Error::usage(format!("`{name}` has two seats")).advise(
                    "give each person one seat; to play two hands at it",
                    Recipe::setting("HANDS", 2),
                ));
            }
            seats.push(Seat { name, occupant });
        }
        if !seats.iter().any(Seat::is_person) {
            return Err(Error::usage("none of the seats is yours").advise(
                "put `you` among them",
                Recipe::default().with("seats", format!("{},you", entries.join(","))),
            ));
        }
        Ok(seats)
    }

    /// Each with the overrides that it takes: `NAME=…`, or `side-bet.NAME=…`.
    pub(super) fn offer_side_bets(
        &self,
        overrides: &[Override],
        game: &GameScript,
        host: &Host,
    ) -> Result<Vec<(SideBetScript, Vec<Override>)>> {
        let mut loaded: Vec<(SideBetScript, Vec<Override>)> = Vec::new();
        for path in &self.side_bets {
            let (name, lineage) =
                (SideBetScript::name_of(path), Lineage::named(path, None, Role::SideBet, host)?);
            if loaded.iter().any(|other| other.0.name == name) {
                return Err(Error::usage(format!("two side bets are named `{name}`"))
                    .note("name each once, or rename a file"));
            }
            let bare = |change: &Override| {
                let own = change.name.rsplit_once('.').filter(|parts| parts.0.eq_ignore_ascii_case(&name));
                Override { name: own.map_or(&*change.name, |parts| parts.1).to_owned(), ..change.clone() }
            };
            let takes =
                |change: &&Override| change.owner.is_none() && lineage.takes(&bare(change), Owner::Game);
            let taken: Vec<Override> = overrides.iter().filter(takes).cloned().collect();
            let script = SideBetScript::load(
                path,
                lineage.clone(),
                &taken.iter().map(bare).collect::<Vec<_>>(),
                game,
                host,
            )?;
            loaded.push((script, taken));
        }
        Ok(loaded)
    }
}

fn friends_name(name: &str) -> Result<String> {
    let is_plain = name.starts_with(char::is_alphabetic)
        && name.chars().all(|c| c.is_alphanumeric() || "-_'".contains(c));
    match is_plain && name.chars().count() <= 16 {
        true => Ok(name.to_owned()),
        false => Err(Error::usage(format!("`@{name}` is not a name"))
            .note("write one word of up to 16 letters, as in @Ann")),
    }
}

impl Matchup {
    /// The seat that results are about: yours, or else the first person's.
    pub fn you(&self) -> SeatId {
        let yours = self.seats.iter().position(|seat| matches!(seat.occupant, Occupant::You));
        yours.or(self.seats.iter().position(Seat::is_person)).unwrap_or(0)
    }

    /// The strategy of a seat, with its name. A person's is the matchup's.
    pub fn strategy_of(&self, seat: SeatId) -> (&str, &Contender) {
        let (name, contender) = self.seated(seat);
        contender.stand_in().unwrap_or((name, contender))
    }

    /// The strategy that was asked for in a seat, although another may stand in for it.
    pub(super) fn seated(&self, seat: SeatId) -> (&str, &Contender) {
        match &self.seats[seat].occupant {
            Occupant::Strategy(name, contender) => (name, contender),
            Occupant::You | Occupant::Friend => (&self.strategy_name, &self.contender),
        }
    }

    /// With its strategy in the seat of each person, and the results about the first or you.
    pub fn without_friends(mut self) -> Matchup {
        let bank_passes = self.bank_passes();
        let (you, stand_in) =
            (self.you(), Occupant::Strategy(self.strategy_name.clone(), self.contender.clone()));
        self.seats
            .iter_mut()
            .filter(|seat| seat.is_person())
            .for_each(|seat| seat.occupant = stand_in.clone());
        self.bank = self.bank.filter(|_| !bank_passes);
        self.seats[you] = Seat { name: YOU.to_owned(), occupant: Occupant::You };
        self
    }

    /// For each seat, the first that plays as it does.
    pub fn likes(&self) -> Vec<SeatId> {
        let way = |seat: SeatId| {
            let (name, contender) = self.strategy_of(seat);
            (name, contender.settings().iter().map(|setting| &setting.literal).collect::<Vec<_>>())
        };
        (0..self.seats.len())
            .map(|seat| (0..seat).find(|&other| way(other) == way(seat)).unwrap_or(seat))
            .collect()
    }

    /// Whether both have the same rules, seats and side bets.
    pub fn is_same_table(&self, other: &Matchup) -> bool {
        let [own, others] =
            [self, other].map(|matchup| matchup.seats.iter().map(|seat| (&seat.name, seat.is_person())));
        let has_same_side_bets = self.side_bets.len() == other.side_bets.len()
            && self.side_bets.iter().zip(&other.side_bets).all(|(own, others)| own.is_same(others));
        let [bank, others_bank] = [self, other].map(|matchup| {
            (
                matchup.bank,
                matchup.bankers_strategy().map(|banker| banker.0),
                matchup.bankers_settings().collect::<Vec<_>>(),
            )
        });
        self.game.is_same(&other.game) && bank == others_bank && own.eq(others) && has_same_side_bets
    }

    fn rules(&self, caching: Caching, host: &Host) -> Result<Rules> {
        let mut rules = self.game.rules(caching, host)?;
        rules.side_bets =
            self.side_bets.iter().map(|each| each.rules(&self.game, caching, host)).collect::<Result<_>>()?;
        Ok(rules)
    }

    /// What scripts print while they are being solved is dropped.
    pub fn solver(&self, host: &Host) -> Result<Solver> {
        let banker = self
            .bankers_strategy()
            .map(|banker| banker.1.player(self, Caching::On, &host.muted()))
            .transpose()?;
        Ok(Solver::new(self.rules(Caching::On, &host.muted())?, banker, host))
    }

    /// With no cards in its shoe yet.
    pub fn table(&self, caching: Caching, host: &Host) -> Result<Table> {
        let names = self.seats.iter().map(|seat| seat.name.clone()).collect();
        let mut table = Table::new(
            self.rules(caching, host)?,
            Shoe::fixed(&self.game.house, Vec::new()),
            names,
            self.you(),
        );
        table.round.layout.banker = self.bank;
        Ok(table)
    }

    pub fn entrant(&self, caching: Caching, host: &Host) -> Result<Entrant> {
        self.entrant_with(self.contender.player(self, caching, host)?, caching, host)
    }

    /// With this player in your seat.
    pub fn entrant_with(&self, yours: Box<dyn Player>, caching: Caching, host: &Host) -> Result<Entrant> {
        self.check_that_no_person_banks()?;
        let mut yours = Some(yours);
        let player = |seat: &Seat| match &seat.occupant {
            Occupant::Strategy(_, contender) => contender.player(self, caching, host),
            Occupant::You | Occupant::Friend => yours.take().filter(|_| seat.name == YOU).ok_or_else(|| {
                Error::usage(format!(
                    "`@{}` is a person, who can only sit at a table that is played",
                    seat.name
                ))
                .note("list strategies, and `you` for the seat that the results are about")
            }),
        };
        let players = self.seats.iter().map(player).collect::<Result<_>>()?;
        Ok(Entrant::new(self.table(caching, host)?, players))
    }
}
