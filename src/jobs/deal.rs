//! One round, and its record.

use serde::Serialize;

use super::{FORMAT, Matchup};
use crate::cards::{Card, Seed};
use crate::host::Host;
use crate::round::{Hand, Listed, Money, Move, Outcome, Payout, Recall, Round, Rules, Shoe, Table};
use crate::sim::{DEFAULT_TRIP, FailedRound, Plan};
use crate::text::{Error, Result};

/// Which round to deal, and who plays it.
#[derive(Clone, Debug, Default)]
pub struct DealOrder {
    /// A fixed deck, first card first, that the game's shoe could hold.
    pub cards: Option<Vec<Card>>,
    /// Made instead of the strategy's.
    pub moves: Option<Vec<Move>>,
    /// If not given, a fresh one; but a fixed deck plays the same every time.
    pub seed: Option<Seed>,
    /// Which round of that seed's simulation, from 1, with its trips and bankroll.
    pub round: Option<u64>,
    pub trip: Option<u64>,
    pub bankroll: Option<Money>,
}

/// A round that has been played.
pub struct Dealing {
    pub table: Table,
    pub rules: Rules,
    /// If it was shuffled.
    pub seed: Option<Seed>,
}

/// One round. Amounts are in betting units, from the player's side; cards are written rank first.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Deal {
    format: u32,
    /// What shuffled the shoe, unless the deck was fixed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<u64>,
    /// Which round of that seed's simulation it is, from 1, if it is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub round: Option<u64>,
    /// Which trip that round is in, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trip: Option<u64>,
    /// The opening bet.
    pub bet: u32,
    /// What the round won or lost in all.
    pub net: f64,
    /// The player's hands, in the order played.
    pub hands: Vec<PlayedHand>,
    /// The dealer's hand, which is empty in a game with no dealer.
    pub dealer: DealerHand,
    /// Insurance, if it was taken.
    pub side_bets: Vec<SideBet>,
}

/// One of the player's hands, and how it ended.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct PlayedHand {
    /// In the order drawn, as in `"10S"`.
    pub cards: Vec<String>,
    /// Its score.
    pub total: u32,
    /// All that rode on it.
    pub stake: u64,
    /// The part of the stake that was free.
    pub free_stake: u64,
    /// Whether it won.
    pub outcome: Outcome,
    /// Why, in the game's words.
    pub reason: String,
    /// What it won or lost.
    pub net: f64,
}

/// The dealer's hand at the end of a round.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct DealerHand {
    /// In the order drawn.
    pub cards: Vec<String>,
    /// Its score.
    pub total: u32,
}

/// A bet beside the hands.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SideBet {
    /// `"insurance"`.
    pub name: String,
    /// What it cost.
    pub stake: f64,
    /// What it won or lost.
    pub net: f64,
}

impl Deal {
    pub(crate) fn of(round: &Round, rules: &Rules, seed: Option<Seed>) -> Deal {
        let names = |hand: &Hand| hand.cards().iter().map(Card::to_string).collect();
        let total = |hand: &Hand| rules.house.scoring.tally(hand.cards()).total();
        let hands = round.hands.iter().filter_map(|each| {
            let verdict = rules.verdict(each.verdict?);
            Some(PlayedHand {
                cards: names(&each.hand),
                total: total(&each.hand),
                stake: u64::from(each.stake.whole()) * u64::from(round.bet),
                free_stake: u64::from(each.stake.free) * u64::from(round.bet),
                outcome: verdict.outcome,
                reason: verdict.reason.to_string(),
                net: rules.payout(each.verdict?, each.stake).on_bet(round.bet).units(),
            })
        });
        let [stake, net] =
            [Payout::INSURANCE_STAKE, round.insurance].map(|amount| amount.on_bet(round.bet).units());
        Deal {
            format: FORMAT,
            seed: seed.map(|seed| seed.0),
            round: None,
            trip: None,
            bet: round.bet,
            net: round.net().units(),
            hands: hands.collect(),
            dealer: DealerHand { cards: names(&round.dealer), total: total(&round.dealer) },
            side_bets: round
                .insured
                .then(|| SideBet { name: "insurance".to_owned(), stake, net })
                .into_iter()
                .collect(),
        }
    }
}

impl Deal {
    /// As this round of a simulation whose trips have this length.
    pub(crate) fn numbered(self, round: Option<u64>, trip: u64) -> Deal {
        Deal { round, trip: round.map(|round| round.div_ceil(trip)), ..self }
    }
}

impl Dealing {
    pub fn record(&self) -> Deal {
        Deal::of(&self.table.round, &self.rules, self.seed)
    }
}

impl DealOrder {
    fn plan(&self) -> Plan {
        Plan {
            trip: self.trip.unwrap_or(DEFAULT_TRIP),
            bankroll: self.bankroll,
            ..Plan::new(1, self.seed.unwrap_or(Seed(0)))
        }
    }
}

pub fn deal(matchup: &Matchup, order: &DealOrder, host: &Host) -> Result<Dealing> {
    let order =
        DealOrder { seed: order.seed.or_else(|| order.cards.is_none().then(Seed::random)), ..order.clone() };
    let (dealing, played) = play(matchup, &order, host)?;
    let Err(error) = played else { return Ok(dealing) };
    let cards = dealing.table.shoe.on_table().to_vec();
    Err(match &order.moves {
        _ if !error.has_place() && order.cards.is_some() => error,
        Some(moves) => matchup.with_moves(error, &cards, moves),
        None => matchup.with_round(
            error,
            &FailedRound { sitter: 0, number: order.round.unwrap_or(1), cards },
            &order.plan(),
            host,
        ),
    })
}

/// Returns the table however the round went, and then how it went.
pub(super) fn play(matchup: &Matchup, order: &DealOrder, host: &Host) -> Result<(Dealing, Result<()>)> {
    let (plan, house) = (order.plan(), &matchup.game.house);
    let seed = order.cards.is_none().then_some(plan.seed);
    let fixed = |tags| order.cards.clone().map(|cards| Shoe::fixed(house, tags, cards));
    if let Some(moves) = &order.moves {
        let mut table = Plan::new(1, plan.seed).table(house, Default::default(), 0);
        table.shoe = fixed(Default::default()).unwrap_or(table.shoe);
        let (mut rules, mut listed) = (matchup.game.rules(Recall::Remember, host)?, Listed::new(moves));
        let played = table.play_next(&mut rules, &mut listed).and_then(|()| listed.finish());
        return Ok((Dealing { table, rules, seed }, played));
    }
    let mut sitter = matchup.sitter(Recall::Remember, host)?;
    let before = order.round.unwrap_or(1) - 1;
    let mut table = sitter.begin_trip(&plan, before / plan.trip);
    table.shoe = fixed(sitter.player.tags().unwrap_or_default()).unwrap_or(table.shoe);
    let played = (0..=before % plan.trip).try_for_each(|_| {
        host.check_interrupt()?;
        if plan.bankroll.is_some() && table.purse.is_broke() {
            return Err(Error::new("the bankroll is gone before that round")
                .note("ask for an earlier round, or give a larger --bankroll"));
        }
        table.begin_round();
        let true_count = table.shoe.count().true_count();
        sitter.play(&mut table, true_count, plan.bankroll.is_some())
    });
    Ok((Dealing { table, rules: sitter.rules, seed }, played))
}
