//! Exact values, learnt only by asking a game's hooks. `docs/solving.md` explains the method.
//!
//! Hole cards are dealt last, and those that `opening` would have stopped get weight 0. So values
//! in this module are not normalised: each is the mean of the net times "the round got this far".
//!
//! # The order of the work
//!
//! [`Solver::solve`], in `whole`, does this for each set of upcards:
//!
//! 1. `stakes` lists the opening hands, with each stake that they may have. `opening` asks about the peek and
//!    the offers for each opening hand, and those that the peek treats alike make a subgame. Early surrenders,
//!    which escape the peek, get a pass of their own.
//! 2. Each subgame gets one `pass` from its opening hands:
//!    1. It lists every hand that can follow, and requests each value of standing.
//!    2. `splits` values each split. It makes passes of its own over the split hands: first to pick
//!       their plays and then, if any splits again, to value those plays beside the other hands.
//!    3. `dealer` works out all the requests together, through `classes` and `chances`.
//!    4. It values the list from the last cards back, and picks each hand's best move.
//! 3. The offers are weighed against playing on, and `best` keeps the picks.
//! 4. The list is followed forwards, with the chance of holding each hand: by `summary` for the
//!    chart, by `departures` for what a strategy gives away, and by `survey` for `tune`.
//!
//! [`Solver::advise`], in `position`, takes steps 1 and 2 for one hand. Every question to a hook goes
//! through `oracle`, which refuses the facts that `reads` does not name. A question that reads something new
//! halts the work: these upcards start again if
//! the classes were too coarse, and the whole solve does if the detail was. `work` counts all that is done, and
//! says when the game is too large.
//!
//! Where the banker chooses too, [`Solver::equilibrium`] finds the best play of both sides by another method.
//!
//! # Words
//!
//! | Word | Meaning |
//! |---|---|
//! | kind | Cards that no hook has told apart, such as 10, J, Q and K |
//! | pile | Some cards, counted by kind. `out` is the pile that has left the stock |
//! | stock | The shoe, counted by kind, with the hole cards still in it |
//! | detail | How finely hands are told apart: which ranks, which places, which marks |
//! | sight | The cards on which a stake is chosen |
//! | witness | One real card or hand, shown to a hook for all that the detail takes for the same |
//! | class | Hands that agree on all that one hook reads: `dealer_hits` or `showdown` |
//! | drawing | All the hands that the dealer can end with, against some classes of the player's |
//! | suiting | One way that the suits which a hook reads can fall |
//! | subgame | The play against one set of upcards, of the opening hands that the peek treats alike |
//! | pass | One valuing of some hands, its roots, and of all that can follow them |
//! | pattern | One term of a split's value: which second cards are split again, or taken off |

mod banker;
mod best;
mod best_in_company;
mod by_move;
mod chances;
mod classes;
mod company;
mod dealer;
mod departures;
mod detail;
mod endings;
mod equilibrium;
mod graph;
mod kinds;
mod next_card;
mod opening;
mod oracle;
mod pass;
mod position;
mod reads;
mod shown;
mod side_bets;
mod splits;
mod stakes;
mod stock;
mod subgame;
mod suit_stages;
mod suits;
mod summary;
mod survey;
mod whole;
mod work;

pub use best::{Best, Policy};
pub use best_in_company::{BestInCompany, CompanyPlays};
pub use company::Company;
pub use departures::Departure;
pub use equilibrium::{Bounds, ChartedChoice, Effort, Equilibrium, Knowledge};
pub use next_card::NextCard;
pub use position::{Advice, Position};
pub use side_bets::SideValue;
pub use summary::{CloseCall, Decisions, Summary};
pub use survey::{Situation, Survey, SurveyTerms, Weighed};
pub use whole::Solved;

use banker::ScriptedBanker;
use classes::Classes;
use company::StandingHands;
use detail::Detail;
use graph::Graph;
use oracle::Oracle;
use shown::Shown;
use stock::Stock;
use subgame::Notes;
use whole::Charting;
use work::{Task, Workload};

use crate::hooks::{Feature, Features, Player, Rules, Settles};
use crate::host::Host;
use crate::table::{Hand, Pot, Side};
use crate::text::{Error, Result};

/// The features that the solver has been shown to handle.
const HANDLED: &[Feature] = &[
    Feature::StakeStep,
    Feature::RaiseStep,
    Feature::Pot,
    Feature::Actions,
    Feature::HiddenCards,
    // The solver values one hand. `company` tells whether that value holds beside the other hands.
    Feature::SeveralHands,
    Feature::Switch,
    // The solver values one round, and this hook is asked once that round has been paid.
    Feature::AfterRound,
    Feature::SideBet(Settles::OnTheDeal),
    Feature::SideBet(Settles::AtTheEnd),
    Feature::StrategyBanks,
];

/// Why work on some face-up cards stopped.
enum Halt {
    /// A hook reads a fact that the classes of hands did not go by.
    Reclassify,
    /// A hook tells apart hands that were taken for the same.
    Refine,
    Fail(Error),
}

type Attempt<T> = std::result::Result<T, Halt>;

impl From<Error> for Halt {
    fn from(error: Error) -> Halt {
        Halt::Fail(error)
    }
}

fn refusal(why: impl Into<String>) -> Error {
    Error::refused(why).note_for_terminal("`vingtun sim` measures what cannot be solved exactly")
}

/// Solves one game. What it has learnt of the rules makes later questions quicker.
pub struct Solver {
    features: Features,
    oracle: Oracle,
    hands: Graph,
    dealers: Graph,
    classes: Classes,
    notes: Notes,
    host: Host,
    /// Whether the question is a strategy's value, which is exact even where no play is known to be best.
    values_strategy: bool,
    charting: Charting,
    doubt: Option<Error>,
    /// The terms of the survey that is being made.
    terms: Option<SurveyTerms>,
    /// The other hands at the table that wait for the dealer.
    waiting: Vec<Hand>,
    standing_hands: StandingHands,
}

impl Solver {
    /// Refuses a table that has a feature which the solver does not handle.
    pub fn new(rules: Rules, banker: Option<Box<dyn Player>>, host: &Host) -> Result<Solver> {
        let features = rules.features().with_if(banker.is_some(), Feature::StrategyBanks);
        if let Some(feature) = features.first_beyond(HANDLED) {
            return Err(refusal(format!("the game cannot be solved: it has {feature}")));
        }
        let mut oracle = Oracle::new(rules);
        oracle.banker = banker.map(ScriptedBanker::new);
        let [hands, dealers] = [Side::Player, Side::Dealer].map(Graph::new);
        Ok(Solver {
            features,
            oracle,
            hands,
            dealers,
            classes: Classes::default(),
            notes: Notes::default(),
            host: host.clone(),
            values_strategy: false,
            charting: Charting::Wanted,
            doubt: None,
            terms: None,
            waiting: Vec::new(),
            standing_hands: StandingHands::default(),
        })
    }

    /// Has the later questions be about a hand that faces this pot. A new solver plays for [`Pot::fresh`].
    pub fn play_for(&mut self, pot: Option<Pot>) {
        if self.oracle.pot != pot {
            self.oracle.pot = pot;
            self.standing_hands = StandingHands::default();
            self.forget_hands();
        }
    }

    /// Whether a strategy draws for the dealer.
    pub fn has_banker(&self) -> bool {
        self.oracle.banker.is_some()
    }

    fn detail(&self) -> &Detail {
        &self.oracle.detail
    }

    /// The shoe of the present question, which still holds the cards of both hands.
    fn shoe(&self) -> Stock {
        match self.terms.as_ref().and_then(|terms| terms.shares.as_ref()) {
            Some(shares) => Stock::infinite(&self.detail().kinds, shares),
            None => Stock::new(&self.oracle.rules.house, &self.detail().kinds, &self.oracle.shown.elsewhere),
        }
    }

    /// Runs `work` again each time that it finds a finer detail to matter.
    fn refining<T>(&mut self, mut work: impl FnMut(&mut Solver) -> Attempt<T>) -> Result<T> {
        loop {
            match self.reclassifying(&mut work) {
                Ok(done) => return Ok(done),
                Err(Halt::Fail(error)) => return Err(error),
                Err(_) => self.forget_hands(),
            }
        }
    }

    fn forget_hands(&mut self) {
        [self.hands, self.dealers] = [Side::Player, Side::Dealer].map(Graph::new);
        self.notes = Notes::default();
        self.classes.forget_hands();
    }

    /// Starts on a new question.
    fn begin(&mut self, shown: Shown, values_strategy: bool) {
        self.oracle.workload = Workload::default();
        self.show(shown, values_strategy);
    }

    /// Where suits are read, the answers about the cards that were shown before do not serve for these.
    fn show(&mut self, shown: Shown, values_strategy: bool) {
        self.values_strategy = values_strategy;
        if self.oracle.reads_suits() {
            self.forget_hands();
        }
        self.oracle.show(shown);
    }

    /// Whatever was finished under coarser classes was checked against them, and still holds.
    fn reclassifying<T>(&mut self, mut work: impl FnMut(&mut Solver) -> Attempt<T>) -> Attempt<T> {
        loop {
            match work(self) {
                Err(Halt::Reclassify) => self.classes.forget_hands(),
                other => return other,
            }
        }
    }

    /// A resplit changes what the other hands are worth, so the best play is not one for each hand alone.
    fn doubt_best_play(&mut self) -> Result<()> {
        let doubt = self.oracle.resplits_refusal();
        if !self.values_strategy {
            return Err(doubt);
        }
        self.doubt = Some(doubt);
        Ok(())
    }

    fn spend(&mut self, task: Task, times: usize) -> Result<()> {
        self.oracle.workload.add(task, times);
        self.check_workload()
    }

    fn check_workload(&self) -> Result<()> {
        self.host.check_interrupt()?;
        if self.oracle.workload.is_too_much() { Err(self.detail().too_large()) } else { Ok(()) }
    }
}
