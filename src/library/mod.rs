//! The Rust library's way in: a [`Game`], and a file for each thing that can be asked of it.

mod cache;
mod deal;
mod simulate;
mod sit;
mod solve;

pub use deal::DealRequest;
pub use simulate::SimulateRequest;
pub use sit::{SitRequest, ThreadedSitting};
pub use solve::SolveRequest;

use cache::Workers;

use crate::jobs::Loaded;

use crate::request::Request;
use crate::script::Override;
use crate::table::Money;
use crate::text::{Error, Result, Source};

/// A game, with any settings that differ from its script's.
///
/// It is compiled once and used many times, from any number of threads. Its clones and its requests
/// share what is compiled, which is kept on a few threads that end when the last of them is dropped.
#[derive(Clone, Debug)]
pub struct Game {
    request: Request,
    workers: Workers,
}

impl Game {
    /// Checks a built-in game, or the script at a path: a name with `/` or `.` in it. Each `run`
    /// reads the file again, and compiles it again if it has changed.
    ///
    /// ```
    /// let error = vingt_un::Game::load("blackjak").unwrap_err();
    /// assert!(error.to_string().contains("did you mean `blackjack`?"));
    /// ```
    pub fn load(name: &str) -> Result<Game> {
        Game::checked(Request::of_game(name))
    }

    /// Checks a game's script. `name` is what errors and results call it. A path in the script starts
    /// from the current folder.
    ///
    /// ```
    /// let text = r#"const EXTENDS = "blackjack"; const DECKS = 1;"#;
    /// let game = vingt_un::Game::from_source("one deck", text)?;
    /// assert_eq!(game.simulate(1000).run()?.results[0].game, "one deck");
    /// # Ok::<(), vingt_un::Error>(())
    /// ```
    pub fn from_source(name: &str, text: &str) -> Result<Game> {
        let mut request = Request::of_game(name);
        request.game_text = Some(Source::new(name, text));
        Game::checked(request)
    }

    fn checked(request: Request) -> Result<Game> {
        let game = Game { request, workers: Workers::default() };
        game.clone().run(|_| Ok(()))?;
        Ok(game)
    }

    /// Overrides a setting, as `--set` does. It may be a strategy's, so it is checked by `run`.
    #[must_use]
    pub fn set(mut self, name: &str, value: impl ToString) -> Game {
        self.request.overrides.push(Override::new(name, &value.to_string()));
        self
    }

    /// Names the seats in the order of play: strategies, `you`, and at a sitting people as `@Ann`.
    ///
    /// ```
    /// let game = vingt_un::Game::load("blackjack")?.seats(["stand-at", "you"]).side_bet("21+3");
    /// let round = game.deal().cards("KS 9H QH 8D KH JH 10H").run()?;
    /// assert_eq!((round.others[0].net, round.net, round.side_bets[0].net), (-1.0, 8.0, 9.0));
    /// # Ok::<(), vingt_un::Error>(())
    /// ```
    #[must_use]
    pub fn seats(mut self, seats: impl IntoIterator<Item: ToString>) -> Game {
        self.request.seats = seats.into_iter().map(|seat| seat.to_string()).collect();
        self
    }

    /// Gives the bank to a strategy or, at a sitting, to `you` or a person such as `@Ann`.
    #[must_use]
    pub fn bank(mut self, banker: &str) -> Game {
        self.request.bank = Some(banker.to_owned());
        self
    }

    /// Offers a side bet: a built-in one, or the script at a path.
    #[must_use]
    pub fn side_bet(mut self, name: &str) -> Game {
        self.request.side_bets.push(name.to_owned());
        self
    }

    fn run<R: Send + 'static>(
        self,
        work: impl FnOnce(&mut Loaded) -> Result<R> + Send + 'static,
    ) -> Result<R> {
        self.workers.run(self.request, work)
    }
}

fn bankroll(units: f64) -> Result<Money> {
    if !(1.0..=1e15).contains(&units) {
        return Err(Error::usage(format!("{units} is not a bankroll")).note("give from 1 to 1e15 units"));
    }
    Ok(Money::nearest(units))
}
