//! The hooks, and whatever answers them.

use std::fmt;
use std::rc::Rc;

use super::{Fact, Memory, Scene};
use crate::cards::{Generator, OwnTotals};
use crate::table::{Move, Moves, Odds, Offers, Reminder, Stakes, Transfer, Verdict, Wager};
use crate::text::{Place, Result};

/// A question for a script. A script's function that has a hook's name is that hook.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Hook {
    Score,
    Stakes,
    DealerRaises,
    Offers,
    Opening,
    Outright,
    Moves,
    DealerHits,
    DealerCalls,
    Showdown,
    BankPasses,
    AfterRound,
    Decide,
    Bet,
    SideBet,
    Stake,
    Accept,
    Swap,
    PlayingCount,
    BettingCount,
    Settle,
}

impl Hook {
    pub const OF_GAMES: [Hook; 12] = [
        Hook::Score,
        Hook::Stakes,
        Hook::DealerRaises,
        Hook::Offers,
        Hook::Opening,
        Hook::Outright,
        Hook::Moves,
        Hook::DealerHits,
        Hook::DealerCalls,
        Hook::Showdown,
        Hook::BankPasses,
        Hook::AfterRound,
    ];
    pub const OF_STRATEGIES: [Hook; 8] = {
        use Hook::{Accept, Bet, BettingCount, Decide, PlayingCount, SideBet, Stake, Swap};
        [Decide, Bet, SideBet, Stake, Accept, Swap, PlayingCount, BettingCount]
    };

    /// In the order of [`Purpose`](crate::table::Purpose).
    pub const OF_COUNTS: [Hook; 2] = [Hook::PlayingCount, Hook::BettingCount];
    pub const MAX_PARAMETERS: usize = 3;
    pub const COUNT: usize = Hook::Settle as usize + 1;

    /// In the order of the variants.
    pub fn all() -> impl Iterator<Item = Hook> + Clone {
        Hook::OF_GAMES.into_iter().chain(Hook::OF_STRATEGIES).chain([Hook::Settle])
    }

    pub fn named(name: &str) -> Option<Hook> {
        Hook::all().find(|hook| hook.name() == name)
    }

    pub fn name(self) -> &'static str {
        self.signature().0
    }

    pub fn parameters(self) -> &'static [&'static str] {
        self.signature().1
    }

    /// The question that the hook answers, and what it must give.
    pub fn help(self) -> &'static str {
        match self {
            Hook::Stakes => {
                "Which multiples of the bet may be staked, at the `\"stake\"` step of `DEAL`? Gives a list or a range of whole numbers up to 100, where 0 folds."
            }
            Hook::DealerRaises => {
                "Does the banker double every stake, at the `\"raise\"` step of `DEAL`? Sees all the banker's cards so far. Gives true, false or `at_will(…)`."
            }
            Hook::AfterRound => {
                "What happens before the next round? May pay and remember. Gives a list of any of `PASS_BANK`, `PASS_LEAD` and `SHUFFLE`, or nothing."
            }
            Hook::Score => {
                "What does this hand count? Here `hand.total` goes by `VALUES` alone. Gives a total, a list of all that the hand may count, or nothing to go by `VALUES`."
            }
            Hook::DealerCalls => {
                "Does this hand have its showdown now? Is asked before each choice or draw of the dealer's. Gives true, false or `at_will(…)`."
            }
            Hook::Offers => {
                "What is offered after the deal? Gives a list of any of `INSURE` and `SURRENDER`, which are put in that order."
            }
            Hook::Opening => {
                "Does the hand end before anyone plays? This is the peek, so it sees the hole card. Gives a verdict, or nothing to play on."
            }
            Hook::Outright => {
                "Does the hand end now? Is asked whenever the hand has changed. Gives a verdict, or nothing to play on."
            }
            Hook::Moves => {
                "What may the hand do? Gives a list of moves. A single move is made without asking, and `[]` stands."
            }
            Hook::DealerHits => {
                "Does the dealer draw another card against this hand? Gives true, false or `at_will(…)`."
            }
            Hook::Showdown => "Who wins, once the dealer has finished? Gives a verdict.",
            Hook::BankPasses => {
                "Does this hand's seat take the bank after the round? Is asked only where a seat holds the bank. Gives true or false."
            }
            Hook::Decide => {
                "Which move does the hand make? Gives a move, or a list from which the first legal move is made."
            }
            Hook::Bet => {
                "How much is bet on the next round? Gives whole units, 0 to watch, a list to play several hands, or `LEAVE`."
            }
            Hook::SideBet => {
                "How much is staked on the side bet of this name? Gives whole units for each hand, or 0 to pass."
            }
            Hook::Stake => {
                "How many times the bet is staked? The largest allowed multiple that is not above the answer is taken, or else the smallest."
            }
            Hook::Accept => "Is this offer taken? Gives true or false.",
            Hook::Swap => "Are the second cards of these two hands switched? Gives true or false.",
            Hook::PlayingCount => {
                "Which whole number is `table.playing_count`? It may depend only on the shoe."
            }
            Hook::BettingCount => {
                "Which whole number is `table.betting_count`? It may depend only on the shoe."
            }
            Hook::Settle => "How does the side bet end? Gives a verdict, or nothing to lose.",
        }
    }

    fn signature(self) -> (&'static str, &'static [&'static str]) {
        const HANDS: &[&str] = &["hand", "dealer"];
        match self {
            Hook::Stakes => ("stakes", HANDS),
            Hook::Offers => ("offers", HANDS),
            Hook::Opening => ("opening", HANDS),
            Hook::Outright => ("outright", HANDS),
            Hook::Moves => ("moves", HANDS),
            Hook::DealerHits => ("dealer_hits", HANDS),
            Hook::DealerCalls => ("dealer_calls", HANDS),
            Hook::Score => ("score", &["hand"]),
            Hook::Showdown => ("showdown", HANDS),
            Hook::BankPasses => ("bank_passes", HANDS),
            Hook::DealerRaises => ("dealer_raises", &["dealer"]),
            Hook::AfterRound => ("after_round", &["round"]),
            Hook::Decide => ("decide", &["hand", "table"]),
            Hook::Bet => ("bet", &["table"]),
            Hook::SideBet => ("side_bet", &["name", "table"]),
            Hook::Stake => ("stake", &["hand", "table"]),
            Hook::Accept => ("accept", &["offer", "hand", "table"]),
            Hook::Swap => ("swap", &["first", "second", "table"]),
            Hook::PlayingCount => ("playing_count", &["table"]),
            Hook::BettingCount => ("betting_count", &["table"]),
            Hook::Settle => ("settle", HANDS),
        }
    }
}

impl fmt::Display for Hook {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// What a hook said, already checked to be of the kind that the hook must give.
#[derive(Clone, Debug)]
pub enum Answer {
    /// With the odds that insurance pays.
    Offers(Offers, Odds),
    Verdict(Option<Verdict>),
    Moves(Moves),
    Flag(bool),
    /// The banker may choose, and this says whether the house would hit or raise.
    AtWill(bool),
    Stakes(Stakes),
    Move(Move),
    Units(u32),
    Count(i16),
    Wager(Wager),
    AfterRound(Rc<AfterRound>),
    Score(OwnTotals),
}

/// What a game wants done between one round and the next.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct AfterRound {
    pub passes_bank: bool,
    pub passes_lead: bool,
    pub shuffles: bool,
    /// As the game asks for them, before any is cut to what its payer holds.
    pub transfers: Vec<Transfer>,
    pub reminders: Vec<Reminder>,
}

/// What a game's script does with the table, as far as reading the script can tell.
#[derive(Clone, Copy, Debug, Default)]
pub struct TableUse {
    pub pays: bool,
    pub passes_bank: bool,
    /// Whether it reads the round's number, and whether that number may change more than where the bank goes.
    pub reads_number: bool,
    pub plays_by_number: bool,
}

/// Something that answers hooks.
pub trait Script {
    /// Runs a hook, and adds to `reads` each fact that it reads, once, in the order first read.
    fn call(&mut self, hook: Hook, scene: &Scene, reads: &mut Vec<Fact>) -> Result<Answer>;

    /// Whether the script has a function for this hook.
    fn defines(&self, hook: Hook) -> bool;

    /// Whether the script has a function for this hook other than the one that every game starts from.
    fn replaces(&self, hook: Hook) -> bool {
        self.defines(hook)
    }

    /// Where a hook is written.
    fn place_of(&self, hook: Hook) -> Option<Place>;

    /// What one unit of stake can win or lose at most under the script's verdicts.
    fn longest_odds(&self) -> f64;

    fn table_use(&self) -> TableUse;

    /// The most that one of the script's payments may be, in units.
    fn largest_payment(&self) -> f64;

    /// How many of Rhai's operations the last call took.
    fn operations(&self) -> u64;

    /// The state that the script's calls read, and in which they list their effects.
    fn memory(&self) -> Rc<Memory>;

    /// Empties the script's memory and gives it its random numbers.
    fn begin_trip(&mut self, choices: Generator);
}
