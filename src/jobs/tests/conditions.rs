//! A condition in Rhai for every fact, from which the crossed tests write their hooks.
//!
//! The matches here have no catch-all arm, so a new fact does not compile until it has joined those tests. Each
//! condition is true of some ordinary rounds and false of others, where the table has the feature that it reads.

use strum::IntoEnumIterator;

use crate::hooks::{FactName, HandFactName, TableFactName};

/// Conditions on the hand of this name, such as `hand`, `dealer` or `table.others[0]`. The hand may be empty.
/// The game must have an action called `own`.
pub(super) fn on_hand(name: &str) -> Vec<String> {
    let condition = |fact| match fact {
        HandFactName::Len => Some("$.len > 2"),
        HandFactName::Total => Some("$.total > 7"),
        HandFactName::Soft => Some("$.soft"),
        HandFactName::Busted => Some("$.busted"),
        HandFactName::Pair => Some("$.pair"),
        HandFactName::Natural => Some("$.natural"),
        HandFactName::Splits => Some("$.splits > 0"),
        HandFactName::SplitFrom => Some("$.split_from > 3"),
        HandFactName::Index => Some("$.index == 1"),
        HandFactName::Doubles => Some("$.doubles > 0"),
        HandFactName::Surrendered => Some("$.surrendered"),
        HandFactName::Free => Some("$.free"),
        HandFactName::Switched => Some("$.switched"),
        HandFactName::Stake => Some("$.stake > 1"),
        HandFactName::Did => Some(r#"$.did(action("own"))"#),
        HandFactName::Unhit => Some("$.did(HIT)"),
        HandFactName::Flipped => Some("$.shown.len < $.len"),
        HandFactName::Tally => Some("score($.cards) > 8"),
        HandFactName::TallyWithout => Some("$.shown.total > 5"),
        HandFactName::Suited => Some("$.suited"),
        HandFactName::CountOfRank => Some(r#"$.count("K") > 0"#),
        HandFactName::CountOfSuit => Some(r#"$.count("H") > 0"#),
        HandFactName::CountOfCard => Some(r#"$.count("KD") > 0"#),
        HandFactName::ValueAt => Some("$.len > 0 && $.cards[-1].value > 4"),
        HandFactName::RankAt => Some(r#"$.len > 0 && $.cards[0].rank == "K""#),
        HandFactName::SuitAt => Some(r#"$.len > 0 && $.cards[0].suit == "S""#),
        // A script reads this one through `table`.
        HandFactName::Raised => None,
        // Only the engine and `best` read these.
        HandFactName::Ended | HandFactName::Worths => None,
    };
    HandFactName::iter().filter_map(condition).map(|text| format!("({})", text.replace('$', name))).collect()
}

/// Conditions that a game's hook or a side bet can test, where it is given `hand` and `dealer`.
pub(super) fn of_games() -> Vec<String> {
    [on_hand("hand"), on_hand("dealer")].concat()
}

/// Conditions that only a game's hook can test, where it is given `hand`.
pub(super) fn of_tables() -> Vec<String> {
    let conditions = |fact| -> &[&str] {
        match fact {
            TableFactName::Sight => &[
                "hand.round.hands.some(|other| other.total > 8)",
                "hand.round.hands[-1].count(\"K\") > 0",
                "hand.round.dealer.total > 4",
            ],
            TableFactName::Seats => &["hand.round.seats.len > 2"],
            TableFactName::SeatAt => &["hand.round.seats[0] == hand.seat"],
            TableFactName::SeatOf => &["hand.seat.hands.len > 1"],
            TableFactName::BetOf => &["hand.bet > 1"],
            TableFactName::VerdictOf => &["hand.round.hands[0].verdict?.outcome == \"lose\""],
            TableFactName::Name => &["hand.seat.name == \"you\""],
            TableFactName::Bankroll => &["hand.seat.bankroll % 2.0 < 1.0"],
            TableFactName::PlaceOf => &["hand.seat.place == 1"],
            TableFactName::Kitty => &["hand.round.kitty > 2"],
            TableFactName::Pot => &["hand.round.pot > 6"],
            TableFactName::Number => &["hand.round.number % 2 == 0"],
            TableFactName::Recall => {
                &["hand.round.recall(\"n\", 0) > 0", "hand.round.recall(hand.seat, ()) != ()"]
            }
            // `round.kitty` reads these after a payment, which the tests write out.
            TableFactName::Shortfall | TableFactName::BankingPlayer => &[],
        }
    };
    TableFactName::iter().flat_map(conditions).map(|text| format!("({text})")).collect()
}

/// Conditions that a strategy's hook can test, where it is given `hand` and `table`.
pub(super) fn of_strategies() -> Vec<String> {
    let one = |text: &str| vec![format!("({text})")];
    let conditions = |fact| match fact {
        FactName::Hand => [on_hand("hand"), on_hand("table.dealer"), one("table.raised")].concat(),
        FactName::Others => one("table.others.len > 1"),
        FactName::Other => {
            let guarded = |condition| format!("(table.others.len > 0 && {condition})");
            on_hand("table.others[0]").into_iter().map(guarded).collect()
        }
        FactName::Upcard => one("table.upcard > 4"),
        FactName::Stakes => one("table.stakes.len > 2"),
        FactName::Can => one("table.can(DOUBLE)"),
        FactName::IsFree => one("table.is_free(DOUBLE)"),
        FactName::CardsLeft => one("table.cards_left % 2 == 0"),
        FactName::Unseen => one(r#"table.unseen("K") % 2 == 0"#),
        FactName::RunningCount => one("table.running_count > 0"),
        FactName::TrueCount => one("table.true_count > 0"),
        FactName::PlayingCount => one("table.playing_count < 0"),
        FactName::CountReaches => one("table.count_reaches(1)"),
        FactName::BettingCount => one("table.betting_count > 0"),
        FactName::Bankroll => one("table.bankroll % 2.0 < 1.0"),
        FactName::LastBet => one("table.last_bet > 1"),
        FactName::LastNet => one("table.last_net > 0"),
        FactName::Pot => one("table.pot > 6"),
        FactName::Recall => one(r#"table.recall("n", 0) > 0"#),
        FactName::Remember => one(r#"{ table.remember("n", hand.len % 2); hand.len > 2 }"#),
        FactName::Lot => [one("table.chance(0.3)"), one("table.pick([1, 2, 3]) == 2")].concat(),
        FactName::Random => one("2.0 * table.random() < 1.0"),
        FactName::Print => one("{ if hand.len > 3 { print(hand.len); } hand.len > 2 }"),
        FactName::Kitty => one("table.kitty > 2"),
        FactName::Place => one("table.place == 1"),
        // These are arguments of `swap`, `accept` and `side_bet`, which the tests write out.
        FactName::Second | FactName::Offer | FactName::SideBet => Vec::new(),
        // Only a game reads these.
        FactName::Table => Vec::new(),
        // The engine notes these: the first for a move that a bankroll cannot cover, the second for a crowded memory.
        FactName::Withheld | FactName::Unnumbered => Vec::new(),
    };
    FactName::iter().flat_map(conditions).collect()
}
