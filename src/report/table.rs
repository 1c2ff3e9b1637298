//! The hands of a [`View`], each with its label, its score and its remark, ready for a front end to draw.

use crate::cards::{Card, Suit, Tally};
use crate::sitting::{DealerHand, HandInPlay, View, YOU};
use crate::table::{House, Question, Scorer, SeatId};
use crate::text::printable;

/// The most of a seat's name that is shown beside its cards.
const NAME_WIDTH: usize = 16;

pub struct DrawnTable {
    pub dealer: Option<DrawnHand>,
    pub players: Vec<DrawnHand>,
}

#[derive(Default)]
pub struct DrawnHand {
    pub label: String,
    /// A card that is face down has no face.
    pub cards: Vec<Option<Face>>,
    /// The same cards on one line, as the game writes them.
    pub written: String,
    pub score: String,
    pub remark: String,
    pub is_active: bool,
    /// Whether to draw the hand small, so that a full table fits a screen.
    pub is_small: bool,
}

pub struct Face {
    pub rank: &'static str,
    pub suit: char,
    /// As a screen reader says it.
    pub name: String,
    pub is_red: bool,
}

impl Face {
    pub fn of(card: Card) -> Face {
        let rank = card.rank().name();
        let pictures = [("A", "ace"), ("J", "jack"), ("Q", "queen"), ("K", "king")];
        let spoken = pictures.into_iter().find(|each| each.0 == rank).map_or(rank, |each| each.1);
        let of_suit =
            |suit: Suit| format!("{spoken} of {}", ["spades", "hearts", "clubs", "diamonds"][suit as usize]);
        Face {
            rank,
            suit: card.suit().map_or('★', Suit::symbol),
            name: card.suit().map_or("joker".to_owned(), of_suit),
            is_red: matches!(card.suit(), Some(Suit::Hearts | Suit::Diamonds)),
        }
    }
}

/// As in "17" or "soft 17". It is empty while no card is in view.
pub fn score_in_words(tally: Tally, house: &House) -> String {
    if tally.len() == 0 {
        return String::new();
    }
    let is_soft = tally.soft() && tally.len() > 1 && tally.total() < house.scoring.target();
    format!("{}{}", if is_soft { "soft " } else { "" }, house.scoring.written(tally.total()))
}

impl DrawnHand {
    fn of(label: String, faces: &[Option<Card>], tally: Tally, house: &House) -> DrawnHand {
        let written: Vec<String> =
            faces.iter().map(|face| face.map_or("??".to_owned(), |card| house.notation.card(card))).collect();
        DrawnHand {
            label,
            cards: faces.iter().map(|face| face.map(Face::of)).collect(),
            written: written.join(house.notation.separator()),
            score: score_in_words(tally, house),
            ..DrawnHand::default()
        }
    }
}

/// What a seat is called in a sentence or beside its cards.
pub(super) fn name_of(seat: SeatId, view: &View, house: &House) -> String {
    let name = &view.seats[seat].name;
    printable(if name == YOU { &house.player } else { name })
}

fn shortened(name: &str) -> String {
    name.chars().take(NAME_WIDTH).collect()
}

impl DrawnTable {
    pub fn of(view: &View, house: &House) -> DrawnTable {
        draw(view, None, house)
    }

    /// A round that is over, as it stood before each card that the dealer drew.
    pub fn of_dealers_turn(view: &View, house: &House) -> Vec<DrawnTable> {
        let dealt = house.deal.len() - house.opening_cards();
        (dealt..view.dealer.faces.len()).map(|cards| draw(view, Some(cards), house)).collect()
    }

    /// A hand against the face-up cards, outside any round.
    pub(super) fn of_exercise(hand: &[Card], face_up: &[Card], house: &House) -> DrawnTable {
        let scorer = &Scorer::plain(house.scoring);
        let (dealer, hand) = (DealerHand::showing(face_up, house, scorer), HandInPlay::face_up(hand, scorer));
        let dealer = DrawnHand::of(house.labels.dealer().to_owned(), &dealer.faces, dealer.tally, house);
        let hand = DrawnHand::of(printable(&house.player), &hand.faces, hand.tally, house);
        DrawnTable { dealer: house.has_dealer().then_some(dealer), players: vec![hand] }
    }

    /// Cards that are no one's hand.
    pub(super) fn of_cards(cards: &[Card], house: &House) -> DrawnTable {
        let cards = DrawnHand::of(
            "cards".to_owned(),
            &Vec::from_iter(cards.iter().copied().map(Some)),
            Tally::EMPTY,
            house,
        );
        DrawnTable { dealer: None, players: vec![cards] }
    }
}

/// `dealer_cards` is how many of the dealer's cards to show, while the dealer's turn is gone through.
fn draw(view: &View, dealer_cards: Option<usize>, house: &House) -> DrawnTable {
    let is_bankers_turn = view.ask.is_some_and(|ask| ask.question.is_for_banker());
    let has_several_punters = view.seats.len() - usize::from(view.banker.is_some()) > 1;
    let has_several_hands = view.seats.iter().map(|seat| seat.hands.len()).sum::<usize>() > 1;
    let mut players = Vec::new();
    for (seat, each) in view.order_of_play().map(|seat| (seat, &view.seats[seat])) {
        let (name, is_yours) = (shortened(&name_of(seat, view, house)), each.name == YOU);
        for (index, hand) in each.hands.iter().enumerate() {
            let label = match (has_several_punters || !is_yours, each.hands.len() > 1) {
                (true, true) => format!("{name}, hand {}", index + 1),
                (false, true) => format!("hand {}", index + 1),
                (_, false) => name.clone(),
            };
            let mut drawn = DrawnHand::of(label, &hand.faces, hand.tally, house);
            if hand.faces.contains(&None) && !drawn.score.is_empty() {
                drawn.score.insert_str(0, "shows ");
            }
            drawn.remark =
                remarks(view, (seat, index), has_several_hands || !is_yours, dealer_cards.is_some(), house)
                    .join(", ");
            drawn.is_active = has_several_hands
                && !is_bankers_turn
                && view.ask.is_some_and(|ask| (ask.seat, ask.hand) == (seat, index));
            drawn.is_small = has_several_punters && (seat != view.seat || view.ask.is_none() && !is_yours);
            players.push(drawn);
        }
    }
    let (title, faces) = (house.labels.dealer(), &view.dealer.faces);
    let holder = view.banker.map(|seat| &view.seats[seat].name).filter(|name| *name != title);
    let label = holder.map_or(title.to_owned(), |name| format!("{title} ({})", shortened(&printable(name))));
    let dealer = DealerHand::of(faces[..dealer_cards.unwrap_or(faces.len())].to_vec(), &view.scorer);
    let dealer =
        DrawnHand { is_active: is_bankers_turn, ..DrawnHand::of(label, &dealer.faces, dealer.tally, house) };
    DrawnTable { dealer: house.has_dealer().then_some(dealer), players }
}

/// What rides on the hand of this seat and index. A hand `in_company` also has its result, which a headline
/// gives for your only hand.
fn remarks(
    view: &View,
    (seat, index): (SeatId, usize),
    in_company: bool,
    dealer_is_drawing: bool,
    house: &House,
) -> Vec<String> {
    let (own, is_over) = (&view.seats[seat], view.ask.is_none() && !dealer_is_drawing);
    let HandInPlay { stake, free_stake, bet, spot, stood, won, outcome, ref reason, .. } = own.hands[index];
    let turn_of = |seat| view.order_of_play().position(|other| other == seat);
    let is_unstaked = view.ask.is_some_and(|ask| {
        matches!(ask.question, Question::Stake(_)) && (turn_of(ask.seat), ask.hand) <= (turn_of(seat), index)
    });
    let mut remarks = Vec::new();
    if house.bets && is_unstaked {
        remarks.push(format!("bet {stake}"));
    } else if house.bets && (!is_over || in_company || stake > u64::from(bet)) {
        remarks.push(if free_stake > 0 {
            format!("stake {stake} ({free_stake} free)")
        } else {
            format!("stake {stake}")
        });
    }
    if let (Some(outcome), Some(reason), true) =
        (outcome, reason, in_company && !(dealer_is_drawing && stood))
    {
        let result = if house.bets { format!("{won:+}") } else { outcome.name().to_owned() };
        remarks.push(format!("{result}: {reason}"));
    }
    if !is_over && own.hands.iter().position(|other| other.spot == spot) == Some(index) {
        for side in own.side_bets.iter().filter(|side| side.spot == spot) {
            remarks.push(format!("{} on {}", side.stake, printable(&side.name)));
        }
    }
    remarks
}
