//! Who plays what. Every front end fills in a [`Request`] with the names that its user gave, and loading the
//! request gives a [`Matchup`] for each game, strategy and swept value. A matchup opens a sitting or a solver.

mod best;
mod best_banker;
mod learnt;
mod load;
mod matchup;
mod seating;
mod shared;
mod side_bet_names;
mod strategy;
mod sweep;
mod trial;
mod written_for;

pub use matchup::Matchup;
pub use seating::{entry_of_person, is_person, name_of_person};
pub use sweep::Sweep;
pub use trial::RandomPlayer;

use std::sync::Arc;

use crate::host::Entrant;
use crate::script::{BEST, Lineage, Override, Role};
use crate::text::{Result, Source};

/// Equal requests load alike, as long as no file changes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Request {
    /// Names or paths. If there are none, the first strategy's game is played.
    pub games: Vec<String>,
    /// Names or paths. If there are none, each game's default strategy plays.
    pub strategies: Vec<String>,
    /// More strategies, which have no say in the game or its settings.
    pub entrants: Vec<Arc<Entrant>>,
    /// Whether `best` takes the place of the default strategy, in a game that is played for money.
    pub prefers_best: bool,
    pub overrides: Vec<Override>,
    pub sweeps: Vec<Sweep>,
    /// The seats in the order of play: strategies, `you`, and people as `@Ann`.
    /// If there are none, the game's `SEATS` count.
    pub seats: Vec<String>,
    pub side_bets: Vec<String>,
    /// A strategy, `you` or `@Ann`. Without a banker, the house draws its own way.
    pub bank: Option<String>,
    /// Scripts and charts that are in no file. A text is found by its name, before any file or built-in script.
    /// `EXTENDS` never finds one, so a text may extend the script whose name it takes.
    pub game_text: Option<Source>,
    pub strategy_texts: Vec<Source>,
}

impl Request {
    pub fn of_game(game: &str) -> Request {
        Request { games: vec![game.to_owned()], ..Request::default() }
    }

    /// Adds a strategy by its name, or by its text if that is given.
    pub fn add_strategy(&mut self, name: &str, text: Option<&str>) {
        self.strategies.push(name.to_owned());
        self.strategy_texts.extend(text.map(|text| Source::new(name, text)));
    }

    /// Changes a setting, in place of any earlier change of the same setting.
    pub fn set(&mut self, change: Override) {
        self.overrides.retain(|earlier| !earlier.is_of_same_setting(&change));
        self.overrides.push(change);
    }

    /// The request with this strategy alone.
    pub fn played_by(self, name: &str, text: Option<&str>) -> Request {
        let mut request = Request { strategies: Vec::new(), strategy_texts: Vec::new(), ..self };
        request.add_strategy(name, text);
        request
    }

    /// The request with the best play, if no strategy is named.
    pub fn or_best(self) -> Request {
        if self.strategies.is_empty() && self.entrants.is_empty() { self.played_by(BEST, None) } else { self }
    }

    /// The request for the value of a whole round. If no strategy is named, `best` plays. But a game with no dealer
    /// and no bets has nothing to be best at, so there the game's own strategy plays.
    pub fn for_solving(self) -> Request {
        Request { prefers_best: true, ..self }
    }

    /// Every value that is set or swept.
    pub fn given_settings(&self) -> impl Iterator<Item = &Override> {
        self.overrides.iter().chain(self.sweeps.iter().flat_map(|sweep| &sweep.0))
    }

    fn game_lineage(&self, name: &str) -> Result<Lineage> {
        Lineage::named(name, None, Role::Game, self.game_text.as_ref().filter(|text| text.name() == name))
    }

    fn strategy_text(&self, name: &str) -> Option<&Source> {
        self.strategy_texts.iter().find(|text| text.name() == name)
    }
}
