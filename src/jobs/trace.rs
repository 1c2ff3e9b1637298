//! Why a round went as it did: each question that was put to a script, with the answer.
//!
//! The round is played again from its cards and its replies, under rules that cache nothing and keep a journal.
//! So a round that no one asks about costs nothing.

use serde::Serialize;

use crate::cards::Card;
use crate::hooks::{AfterRound, Answer, Answered, Caching, Hook, Journal};
use crate::host::Host;
use crate::request::Matchup;
use crate::round::{Ask, Round, Want};
use crate::script::script_name;
use crate::sitting::{Sitting, heir};
use crate::table::{House, Marks, Move, Party, Question, Reply, Scorer, SeatId, Surroundings, Wager};
use crate::text::{Error, Place, Result};

/// One question to a script.
#[derive(Clone, Debug, Serialize)]
pub struct TraceLine {
    pub hook: &'static str,
    /// Where the most derived version of the hook is defined. A strategy that is no script has no line.
    pub script: String,
    pub line: Option<usize>,
    /// As a script would write it.
    pub answer: String,
    hand: Vec<String>,
    dealer: Vec<String>,
    /// The cards that the answer went by, for people.
    #[serde(skip)]
    pub cards: String,
}

/// The trace of the sitting's last round, which must be over. `is_strategys` tells, by the index of a reply in
/// that round, whether a strategy gave the reply.
pub fn trace(
    matchup: &Matchup,
    sitting: &Sitting,
    is_strategys: impl Fn(usize) -> bool,
    host: &Host,
) -> Result<Vec<TraceLine>> {
    let journal = Journal::default();
    let table = &TracedTable {
        house: &matchup.game.house,
        scorer: sitting.rules().shapes.scorer(),
        around: &sitting.layout().surroundings,
    };
    let mut rules = matchup.rules(Caching::Off, &host.muted())?;
    rules.keep_journal(&journal);
    let mut round = Round::default();
    round.layout = sitting.layout().before_the_deal();

    let of_strategy = |seat: SeatId, hook, hands, answer| {
        let place = sitting.seats()[seat].player().and_then(|player| player.place_of(hook));
        TraceLine::of(Answered { hook, place, hands, answer }, &sitting.seats()[seat].strategy, table)
    };
    let bets = round.layout.spots.iter().filter(|spot| !sitting.seats()[spot.seat].is_person());
    let bets = bets.map(|spot| {
        of_strategy(spot.seat, Hook::Bet, Default::default(), Answer::Wager(Wager::Each(spot.bet)))
    });
    let mut lines: Vec<TraceLine> = bets.filter(|line| line.line.is_some()).collect();

    let mut cards = sitting.shoe().on_table().iter();
    let mut replies = sitting.round().replies.iter().enumerate();
    let lost = || Error::usage("the last round is no longer on the table").note("play another round first");
    let of_game = || journal.take().into_iter().map(|answered| TraceLine::of(answered, "", table));
    round.start(&mut rules)?;
    loop {
        lines.extend(of_game());
        match round.want() {
            Want::Card => round.take_card(*cards.next().ok_or_else(lost)?, &mut rules)?,
            Want::Reply(ask) => {
                let (index, &(seat, reply)) = replies.next().ok_or_else(lost)?;
                if is_strategys(index) && !sitting.seats()[seat].follows_the_house(ask.question) {
                    let (hook, answer) = as_answer(ask.question, reply);
                    lines.push(of_strategy(seat, hook, shown_to(ask, &round), answer));
                }
                round.take_reply(reply, &mut rules)?;
            }
            Want::Nothing => break,
        }
    }
    if sitting.bank_can_pass() {
        heir(&round.layout, &mut rules)?;
    }
    rules.after_round(&round.layout)?;
    lines.extend(of_game());
    Ok(lines)
}

fn shown_to(ask: Ask, Round { layout, .. }: &Round) -> [(Vec<Card>, bool); 2] {
    let hands = match ask.question {
        Question::Bank(_) | Question::Call(_) | Question::Raise(_) => [&[][..], layout.dealer.cards()],
        _ => [layout.hands[ask.hand].hand.cards(), layout.face_up.cards()],
    };
    hands.map(|cards| (cards.to_vec(), true))
}

/// The strategy's hook that gives this reply, and what the hook has answered.
fn as_answer(question: Question, reply: Reply) -> (Hook, Answer) {
    match (question, reply) {
        (Question::Raise(_), _) => (Hook::DealerRaises, Answer::Flag(reply == Reply::Raise)),
        (_, Reply::Call(_)) => (Hook::DealerCalls, Answer::Flag(true)),
        (Question::Offer(_), _) => (Hook::Accept, Answer::Flag(reply != Reply::Decline)),
        (_, Reply::Move(made)) => (Hook::Decide, Answer::Move(made)),
        (_, Reply::Stake(multiple)) => (Hook::Stake, Answer::Units(multiple.into())),
        _ => (Hook::Swap, Answer::Flag(reply == Reply::Switch)),
    }
}

/// What is needed to put an answer into words.
struct TracedTable<'a> {
    house: &'a House,
    scorer: &'a Scorer,
    around: &'a Surroundings,
}

impl TraceLine {
    /// `strategy` names whoever has answered without a script.
    fn of(
        Answered { hook, place, hands, answer }: Answered,
        strategy: &str,
        table: &TracedTable,
    ) -> TraceLine {
        let house = table.house;
        let reads_neither = hands.iter().all(|hand| !hand.1);
        let described = |((cards, is_read), whose): (&(Vec<Card>, bool), &str)| {
            let total = house.scoring.written(table.scorer.tally_in_view(cards, Marks::NONE).total());
            ((*is_read || reads_neither) && !cards.is_empty())
                .then(|| format!("{whose} {} ({total})", house.notation.cards(cards)))
        };
        let cards: Vec<String> =
            hands.iter().zip([&house.player, house.labels.dealer()]).filter_map(described).collect();
        let [hand, dealer] = hands.map(|hand| hand.0.iter().map(Card::to_string).collect());
        TraceLine {
            hook: hook.name(),
            script: place.as_ref().map_or(strategy, |place| script_name(&place.source)).to_owned(),
            line: place.as_ref().map(Place::line),
            answer: written(&answer, table),
            hand,
            dealer,
            cards: cards.join(", "),
        }
    }
}

/// The payments and the reminders of `after_round`, and then its list.
fn written_after_round(after: &AfterRound, around: &Surroundings) -> String {
    let party = |party| match party {
        Party::Seat(seat) => around.name(seat),
        Party::Bank => "\"bank\"",
        Party::House => "\"house\"",
        Party::Kitty => "\"kitty\"",
    };
    let payments = after.transfers.iter().map(|each| {
        format!("pay({}, {}, {}, {:?}); ", party(each.from), party(each.to), each.amount, each.reason)
    });
    let reminders = after.reminders.iter().map(|each| format!("remember({:?}, {}); ", each.key, each.json));
    let words =
        [("PASS_BANK", after.passes_bank), ("PASS_LEAD", after.passes_lead), ("SHUFFLE", after.shuffles)];
    let list: Vec<&str> = words.iter().filter(|each| each.1).map(|each| each.0).collect();
    format!("{}[{}]", payments.chain(reminders).collect::<String>(), list.join(", "))
}

fn written(answer: &Answer, TracedTable { house, around, .. }: &TracedTable) -> String {
    let list = |items: Vec<String>| format!("[{}]", items.join(", "));
    let named = |made: Move| match house.actions.of(made) {
        Some(action) => format!("action(\"{}\")", action.name),
        None => made.name().to_uppercase(),
    };
    match answer {
        Answer::Offers(offers, _) => list(offers.iter().map(named).collect()),
        Answer::Verdict(None) => "nothing".to_owned(),
        Answer::Verdict(Some(verdict)) => verdict.to_string(),
        Answer::AfterRound(after) => written_after_round(after, around),
        Answer::Score(score) => house.scoring.written(score.total),
        Answer::Moves(moves) => list(
            moves
                .iter()
                .map(|each| if moves.is_free(each) { format!("free({})", named(each)) } else { named(each) })
                .collect(),
        ),
        Answer::Flag(flag) => flag.to_string(),
        Answer::AtWill(way) => format!("at_will({way})"),
        Answer::Stakes(stakes) => stakes.to_string(),
        Answer::Move(made) => named(*made),
        Answer::Units(units) => units.to_string(),
        Answer::Count(count) => count.to_string(),
        Answer::Wager(wager) => wager.on(0).to_string(),
    }
}
