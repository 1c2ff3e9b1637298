//! Holds a script to a model. Both play the same varied rounds, side by side.

use super::examples::state_of_round;
use super::replay::with_table;
use crate::cards::{Card, Generator, Notation, Seed, Stream, below, shuffle};
use crate::hooks;
use crate::host::Host;
use crate::request::{Matchup, RandomPlayer};
use crate::round::Ask;
use crate::script::Role;
use crate::sitting::{Funding, Sitting, unwatched};
use crate::table::{House, Reply, Shoe};
use crate::text::{Error, ErrorKind, Recipe, Result, listed};

pub const ROUNDS_OF_LIKENESS: u64 = 200_000;
/// So many differences are enough to have found a short one.
const MOST_DIFFERENCES: u32 = 2_000;
/// A new deck is taken once fewer cards than this are left for each hand, the dealer's included.
const CARDS_FOR_A_HAND: usize = 8;
/// What a game carries from round to round is cleared after so many decks.
const DECKS_OF_A_TRIP: u64 = 20;

/// A round that the two scripts play differently.
struct Difference {
    cards: Vec<Card>,
    /// Those that were given before the difference showed.
    replies: Vec<Reply>,
    outcomes: UnlikeEnds,
    /// Whether the round goes alike if it is the first at a table.
    needs_earlier_rounds: bool,
}

/// What happens with the model, and what happens with the other script.
struct UnlikeEnds {
    in_words: [String; 2],
    /// Whether either table has stopped with an error.
    has_error: bool,
}

/// Why the two tables have not played a round to its end alike.
enum Divergence {
    Unlike(UnlikeEnds),
    /// Both have stopped with the same error, as when the deck runs out.
    BothStop,
    /// A script has a fault, or the work has been interrupted. The number is the place of the table.
    Fault(usize, Error),
}

type InStep<T> = std::result::Result<T, Divergence>;

/// The model's table and the other script's.
struct SideBySide {
    sittings: [Sitting; 2],
    role: Role,
    /// The replies of the round under way.
    replies: Vec<Reply>,
}

/// The fault of a game or a strategy that is unlike the model, if it is.
pub fn difference_from(model: &Matchup, other: &Matchup, role: Role, host: &Host) -> Result<Option<Error>> {
    let names =
        [model, other].map(|each| if role == Role::Game { &each.game_name } else { &each.strategy.name });
    let unlike = Error::new(format!("`{}` differs from `{}`", names[1], names[0]));
    let Some(found) = shortest_difference([model, other], role, host)? else {
        let shoe = |house: &House| (house.shoe(), house.is_infinite(), house.penetration, house.burn);
        let advice = "the rounds go alike, but the shoes do not: compare DECKS, RANKS, PENETRATION and BURN";
        return Ok((shoe(&model.game.house) != shoe(&other.game.house)).then(|| unlike.note(advice)));
    };
    let cards = Notation::RankFirst.cards(&found.cards);
    let moves: Vec<String> = found.replies.iter().map(|&reply| model.game.house.labels.ours(reply)).collect();
    let after = if moves.is_empty() {
        String::new()
    } else {
        format!(", and the moves are {}", listed(&moves, "and"))
    };
    let unlike = unlike.note(format!("the cards are {cards}{after}")).notes(
        names.iter().zip(&found.outcomes.in_words).map(|(name, outcome)| format!("with `{name}`, {outcome}")),
    );
    if found.needs_earlier_rounds {
        return Ok(Some(unlike.note("the difference shows only after earlier rounds")));
    }
    let recipe = match (role, other.seats.len()) {
        (Role::Game, 1) => other.recipe("deal", false).with("cards", cards).with("moves", moves.join(",")),
        (Role::Game, seats) => {
            let people: Vec<String> = ('A'..).take(seats).map(|name| format!("@{name}")).collect();
            Recipe::job("play").of(&other.game_name).with("seats", people.join(",")).with("cards", cards)
        }
        _ => other.recipe("deal", true).with("cards", cards),
    };
    Ok(Some(unlike.advise("to see it", recipe)))
}

fn shortest_difference(matchups: [&Matchup; 2], role: Role, host: &Host) -> Result<Option<Difference>> {
    let house = &*matchups[0].game.house;
    let mut tables = SideBySide::of(matchups, role, &host.muted())?;
    let mut lots = Seed(0).generator(Stream::Choices, 0);
    let mut player = RandomPlayer(Seed(0).generator(Stream::Choices, 1));
    let mut shoe = house.shoe();
    let reserve = CARDS_FOR_A_HAND * (house.seats * house.hands + 1);
    let mut rounds = 0;
    let mut decks = 0;
    let mut differences = 0;
    let mut clearest: Option<Difference> = None;
    while rounds < ROUNDS_OF_LIKENESS && differences < MOST_DIFFERENCES {
        host.check_interrupt()?;
        if decks % DECKS_OF_A_TRIP == 0 {
            tables.start_afresh();
        }
        vary(&mut shoe, &mut lots);
        tables.deal_from(&shoe, house);
        decks += 1;
        let played = loop {
            rounds += 1;
            let played = tables.play_round(|sitting, ask| {
                sitting.show(sitting.round(), ask, |scene| hooks::ask(&mut player, ask.question, scene))
            });
            if played.is_err() || tables.sittings[0].shoe().undealt().len() < reserve {
                break played;
            }
        };
        match played {
            Ok(()) => continue,
            Err(Divergence::Fault(side, error)) => {
                return Err(with_table(error, matchups[side], &tables.sittings[side]));
            }
            Err(Divergence::BothStop) => {}
            Err(Divergence::Unlike(outcomes)) => {
                differences += 1;
                clearest = Some(tables.clearer_difference(clearest, outcomes, house));
            }
        }
        tables.start_afresh();
    }
    Ok(clearest)
}

/// Shuffles the cards. In half the decks, the cards of a few ranks then go to the top, so that rare hands come up.
fn vary(cards: &mut [Card], lots: &mut Generator) {
    shuffle(cards, lots);
    if below(lots, 2) == 0 {
        let favoured: Vec<_> = cards.iter().take(1 + below(lots, 4)).map(|card| card.rank()).collect();
        cards.sort_by_key(|card| !favoured.contains(&card.rank()));
    }
}

impl Difference {
    /// The difference that ranks lowest is the easiest to follow.
    fn rank(&self) -> (bool, bool, usize) {
        (self.needs_earlier_rounds, self.outcomes.has_error, self.cards.len())
    }
}

impl Divergence {
    fn unlike(in_words: [String; 2]) -> Divergence {
        Divergence::Unlike(UnlikeEnds { in_words, has_error: false })
    }
}

impl SideBySide {
    fn of(matchups: [&Matchup; 2], role: Role, host: &Host) -> Result<SideBySide> {
        let [model, other] = matchups.map(|matchup| {
            let mut matchup = matchup.clone();
            if role == Role::Game {
                matchup.seats.iter_mut().for_each(|seat| seat.1 = None);
            }
            matchup.arrangement_for_people(host).map(Sitting::new)
        });
        Ok(SideBySide { sittings: [model?, other?], role, replies: Vec::new() })
    }

    fn start_afresh(&mut self) {
        for sitting in &mut self.sittings {
            sitting.forget_shapes_if_many();
            sitting.start_afresh(Seed(0), 0, Funding::Credit);
        }
    }

    fn deal_from(&mut self, cards: &[Card], house: &House) {
        for sitting in &mut self.sittings {
            sitting.change_shoe(Shoe::fixed(house, cards.to_vec()));
        }
    }

    /// Takes one step at each table.
    fn at_both<T>(&mut self, step: impl FnMut(&mut Sitting) -> Result<T>) -> InStep<[T; 2]> {
        let errors = match self.sittings.each_mut().map(step) {
            [Ok(model), Ok(other)] => return Ok([model, other]),
            results => results.map(Result::err),
        };
        for (side, error) in errors.iter().enumerate() {
            if let Some(error) = error
                && (error.has_place() || error.kind() == ErrorKind::Interrupted)
            {
                return Err(Divergence::Fault(side, error.clone()));
            }
        }
        let in_words = [0, 1].map(|side| match &errors[side] {
            Some(error) => error.message().to_owned(),
            None => state_of_round(&self.sittings[side]),
        });
        if in_words[0] == in_words[1] {
            return Err(Divergence::BothStop);
        }
        Err(Divergence::Unlike(UnlikeEnds { in_words, has_error: true }))
    }

    /// Plays one round at both tables, until they part. A game gets its replies from `choose`.
    fn play_round(&mut self, mut choose: impl FnMut(&Sitting, Ask) -> Result<Reply>) -> InStep<()> {
        let by_strategy = self.role == Role::Strategy;
        self.replies.clear();
        self.at_both(|sitting| {
            sitting.take_bets(by_strategy, &mut unwatched)?;
            sitting.start(&mut unwatched)
        })?;
        let bets = self.sittings.each_ref().map(|sitting| sitting.layout().staked(sitting.you()));
        if bets[0] != bets[1] {
            return Err(Divergence::unlike(bets.map(|bet| format!("the bet is {bet}"))));
        }
        while self.stand_alike() {
            let Some(ask) = self.sittings[0].ask() else { return Ok(()) };
            let replies = if by_strategy {
                self.at_both(|sitting| sitting.consult(ask))?
            } else {
                [choose(&self.sittings[0], ask).map_err(|error| Divergence::Fault(0, error))?; 2]
            };
            if replies[0] != replies[1] {
                return Err(Divergence::unlike(replies.map(|reply| self.reply_in_words(ask, reply))));
            }
            self.replies.push(replies[0]);
            self.at_both(|sitting| sitting.reply(ask, replies[0], None, &mut unwatched))?;
        }
        Err(Divergence::unlike(self.sittings.each_ref().map(state_of_round)))
    }

    fn reply_in_words(&self, ask: Ask, reply: Reply) -> String {
        let sitting = &self.sittings[0];
        let hand = Notation::RankFirst.cards(sitting.layout().hands[ask.hand].hand.cards());
        format!("the reply for {hand} is {}", sitting.house().labels.ours(reply))
    }

    /// Whether both tables have dealt the same cards and wait for the same reply, or have paid the same.
    fn stand_alike(&self) -> bool {
        let [model, other] = &self.sittings;
        let money = |sitting: &Sitting, seat| {
            let layout = sitting.layout();
            (layout.net(seat) + layout.net_of_payments(seat), sitting.seats()[seat].riding.clone())
        };
        let have_paid_alike =
            || (0..model.seats().len()).all(|seat| money(model, seat) == money(other, seat));
        model.seats().len() == other.seats().len()
            && model.shoe().on_table().len() == other.shoe().on_table().len()
            && model.ask() == other.ask()
            && (model.ask().is_some() || have_paid_alike())
    }

    /// The longer of the two tables' lists.
    fn cards_dealt(&self) -> &[Card] {
        let [model, other] = self.sittings.each_ref().map(|sitting| sitting.shoe().on_table());
        if other.len() > model.len() { other } else { model }
    }

    /// The round on the tables, unless the `known` difference is as easy to follow.
    fn clearer_difference(
        &mut self,
        known: Option<Difference>,
        outcomes: UnlikeEnds,
        house: &House,
    ) -> Difference {
        let cards = self.cards_dealt().to_vec();
        let mut found =
            Difference { cards, replies: self.replies.clone(), outcomes, needs_earlier_rounds: false };
        let is_clearer = |found: &Difference| known.as_ref().is_none_or(|known| found.rank() < known.rank());
        if is_clearer(&found) {
            found.needs_earlier_rounds = !self.differ_when_fresh(&found, house);
        }
        if is_clearer(&found) { found } else { known.unwrap_or(found) }
    }

    /// Plays a round again, to see whether it differs at fresh tables too.
    fn differ_when_fresh(&mut self, round: &Difference, house: &House) -> bool {
        self.start_afresh();
        self.deal_from(&round.cards, house);
        let mut listed = round.replies.iter().copied();
        let again = self.play_round(|_, ask| {
            let legal = ask.question.replies();
            Ok(listed.next().filter(|reply| legal.contains(reply)).unwrap_or(legal[0]))
        });
        matches!(again, Err(Divergence::Unlike(outcomes)) if outcomes.has_error == round.outcomes.has_error)
    }
}
