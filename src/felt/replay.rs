//! Goes through what has happened in a round, and gives a still for each step that a person should see by itself.
//!
//! The stills on the way are worked out from the events. The last still is taken from the table's own view, so a screen
//! always ends at the truth.

use super::seats::Scenery;
use crate::cards::Card;
use crate::round::{Event, Occurrence};
use crate::sitting::{HandInPlay, PlayerId};
use crate::table::{Money, Move, Reply, SeatId};

/// The pause before each kind of step, in milliseconds.
const DEALT_CARD: u16 = 240;
const DEALT_CARD_AT_A_FULL_TABLE: u16 = 130;
const DRAWN_CARD: u16 = 300;
const DEALERS_CARD: u16 = 650;
const NEXT_TURN: u16 = 250;
const BOTS_THOUGHT: u16 = 650;
const RESULT: u16 = 550;

/// A table with more hands than this is full.
const FEW_HANDS: usize = 4;

/// The table at one moment.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Still {
    /// How many milliseconds after the last still this one is shown.
    pub pause: u16,
    /// The hands of each seat.
    pub hands: Vec<Vec<LyingHand>>,
    pub dealer: LyingHand,
    pub turn: Option<HandPlace>,
    pub money: MoneyOnShow,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum HandPlace {
    Dealer,
    Hand { seat: SeatId, hand: usize },
}

#[derive(Clone, Default, PartialEq)]
pub(super) struct LyingHand {
    /// A card that is face down has no face.
    pub faces: Vec<Option<Card>>,
    pub stake: u64,
    /// The hand's last move, or else the reason for its verdict.
    pub remark: Option<String>,
    /// What the hand has won, once the round is over.
    pub won: Option<Money>,
}

#[derive(Clone, Default, PartialEq)]
pub(super) struct MoneyOnShow {
    pub chips: Vec<(PlayerId, Money)>,
    pub pot: Option<Money>,
    pub kitty: Option<Money>,
}

impl Still {
    /// The same table with its cards cleared away.
    pub fn cleared(self) -> Still {
        Still { money: self.money, ..Still::default() }
    }

    pub fn at(&self, place: HandPlace) -> Option<&LyingHand> {
        match place {
            HandPlace::Dealer => Some(&self.dealer),
            HandPlace::Hand { seat, hand } => self.hands.get(seat)?.get(hand),
        }
    }

    fn at_mut(&mut self, place: HandPlace) -> Option<&mut LyingHand> {
        match place {
            HandPlace::Dealer => Some(&mut self.dealer),
            HandPlace::Hand { seat, hand } => self.hands.get_mut(seat)?.get_mut(hand),
        }
    }
}

/// The stills from `start` until now. Without a start, there is only the present one.
pub(super) fn stills(start: Option<Still>, fresh: &[Occurrence<PlayerId>], scenery: &Scenery) -> Vec<Still> {
    let Some(start) = start.filter(|_| scenery.has_cards()) else {
        return vec![present(&Still::default(), scenery)];
    };
    let mut replay = followed(start, fresh, scenery);
    let has_news = fresh.iter().any(|each| each.as_told_to(scenery.viewer).is_some());
    replay.now = present(&replay.now, scenery);
    replay.show(if has_news && scenery.is_over() { RESULT } else { 0 });
    replay.stills
}

/// Follows these events from a still, as the viewer is told them.
pub(super) fn followed<'a>(
    mut now: Still,
    events: &[Occurrence<PlayerId>],
    scenery: &'a Scenery,
) -> Replay<'a> {
    now.hands.resize(scenery.view.seats.len(), Vec::new());
    let mut replay = Replay { scenery, stills: vec![now.clone()], now, follows_a_person: false };
    for event in events.iter().filter_map(|each| each.as_told_to(scenery.viewer)) {
        replay.follow(event);
    }
    replay
}

/// The table as it stands. The view does not say what each hand last did, so that comes from the still before.
fn present(before: &Still, scenery: &Scenery) -> Still {
    let view = &scenery.view;
    let last_move = |place| before.at(place).and_then(|hand| hand.remark.clone());
    let lying = |seat: SeatId, hand: usize, each: &HandInPlay| LyingHand {
        faces: each.faces.clone(),
        stake: each.stake,
        remark: each.reason.clone().or_else(|| last_move(HandPlace::Hand { seat, hand })),
        won: scenery.is_over().then_some(each.won),
    };
    let hands_of = |seat: SeatId| {
        view.seats[seat].hands.iter().enumerate().map(|(hand, each)| lying(seat, hand, each)).collect()
    };
    let turn = view.ask.map(|ask| match ask.question.is_for_banker() {
        true => HandPlace::Dealer,
        false => HandPlace::Hand { seat: ask.seat, hand: ask.hand },
    });
    let remark = if scenery.is_over() { None } else { last_move(HandPlace::Dealer) };
    Still {
        pause: 0,
        hands: (0..view.seats.len()).map(hands_of).collect(),
        dealer: LyingHand { faces: view.dealer.faces.clone(), remark, ..LyingHand::default() },
        turn,
        money: scenery.money(),
    }
}

pub(super) struct Replay<'a> {
    scenery: &'a Scenery<'a>,
    pub now: Still,
    stills: Vec<Still>,
    /// Whether the last step was a person's move. A card that a person has asked for comes at once.
    follows_a_person: bool,
}

impl Replay<'_> {
    /// Shows the table as it now stands, after a pause. With no pause, the last step is amended.
    fn show(&mut self, pause: u16) {
        self.follows_a_person = false;
        match &mut self.stills[..] {
            [_, .., last] if pause == 0 => *last = Still { pause: last.pause, ..self.now.clone() },
            _ => self.stills.push(Still { pause, ..self.now.clone() }),
        }
    }

    fn follow(&mut self, event: &Event) {
        match *event {
            Event::Bet { seat, bet } => {
                self.now.hands[seat].push(LyingHand { stake: bet.into(), ..LyingHand::default() });
                self.show(0);
            }
            Event::Card { seat, hand, ref card } => {
                let place =
                    seat.zip(hand).map_or(HandPlace::Dealer, |(seat, hand)| HandPlace::Hand { seat, hand });
                self.deal(place, card.as_ref().and_then(|card| card.parse().ok()));
            }
            Event::Turn { seat, ref card } => self.turn_up(seat, card.parse().ok()),
            Event::Move { seat, hand, ref word, ref label, .. } => self.make(seat, hand, word, label),
            Event::Forced { seat, ref label } => {
                let hand = match self.now.turn {
                    Some(HandPlace::Hand { seat: playing, hand }) if playing == seat => hand,
                    _ => 0,
                };
                self.make(seat, hand, label, label);
            }
            Event::Verdict { seat, hand, ref reason, .. } => {
                if let Some(hand) = self.now.at_mut(HandPlace::Hand { seat, hand }) {
                    hand.remark = Some(reason.clone());
                }
            }
            _ => {}
        }
    }

    fn deal(&mut self, place: HandPlace, face: Option<Card>) {
        let (view, house) = (&self.scenery.view, self.scenery.house());
        let hands = self.now.hands.iter().flatten().count();
        let Some(hand) = self.now.at_mut(place) else { return };
        let held = hand.faces.len();
        let opening_cards = match place {
            HandPlace::Dealer => house.deal.len() - house.opening_cards(),
            HandPlace::Hand { .. } => house.opening_cards(),
        };
        // A banker who may look at a hole card sees it from the start.
        let looks = place == HandPlace::Dealer && view.banker == Some(view.seat);
        hand.faces.push(if looks { view.dealer.faces.get(held).copied().flatten() } else { face });

        let pause = match place {
            _ if held >= opening_cards && self.follows_a_person => 0,
            _ if held < opening_cards && hands > FEW_HANDS => DEALT_CARD_AT_A_FULL_TABLE,
            _ if held < opening_cards => DEALT_CARD,
            HandPlace::Dealer => {
                self.now.turn = Some(HandPlace::Dealer);
                DEALERS_CARD
            }
            HandPlace::Hand { .. } => DRAWN_CARD,
        };
        self.show(pause);
    }

    /// The event does not say which of a seat's hidden cards is turned, so the table as it stands must tell.
    fn turn_up(&mut self, seat: Option<SeatId>, face: Option<Card>) {
        let view = &self.scenery.view;
        let (lying, at_last): (Vec<&mut LyingHand>, Vec<&[Option<Card>]>) = match seat {
            Some(seat) => (
                self.now.hands[seat].iter_mut().collect(),
                view.seats[seat].hands.iter().map(|hand| &hand.faces[..]).collect(),
            ),
            None => (vec![&mut self.now.dealer], vec![&view.dealer.faces]),
        };
        let slots = lying.into_iter().zip(at_last).flat_map(|(hand, faces)| {
            let is_this_card = move |index: usize| faces.get(index) == Some(&face);
            hand.faces.iter_mut().enumerate().map(move |(index, slot)| (slot, is_this_card(index)))
        });
        let hidden = slots.filter(|(slot, _)| slot.is_none());
        let Some((slot, _)) = hidden.min_by_key(|&(_, is_this_card)| !is_this_card) else { return };
        *slot = face;
        if seat.is_none() {
            self.now.turn = Some(HandPlace::Dealer);
        }
        self.show(if seat.is_none() { DEALERS_CARD } else { DRAWN_CARD });
    }

    fn make(&mut self, seat: SeatId, hand: usize, word: &str, label: &str) {
        let scenery = self.scenery;
        let reply = scenery.house().labels.reply(word).ok();
        // It goes without saying that an offer is declined.
        if matches!(reply, Some(Reply::Decline | Reply::Keep | Reply::Pass)) {
            return;
        }
        let place = if scenery.view.banker == Some(seat) {
            HandPlace::Dealer
        } else {
            HandPlace::Hand { seat, hand }
        };
        let is_bot = !scenery.table.sitting().seats()[seat].is_person();
        if self.now.turn.replace(place) != Some(place) && is_bot {
            self.show(NEXT_TURN);
        }
        if let Some(lying) = self.now.at_mut(place) {
            lying.remark = Some(scenery.names.put_into(label));
            lying.stake = scenery.view.seats[seat].hands.get(hand).map_or(lying.stake, |each| each.stake);
        }
        if let Some(reply) = reply {
            self.move_cards(seat, hand, reply);
        }
        self.show(if is_bot { BOTS_THOUGHT } else { 0 });
        self.follows_a_person = !is_bot && reply != Some(Reply::Move(Move::Stand));
    }

    /// Does what a reply does to cards that have been dealt already.
    fn move_cards(&mut self, seat: SeatId, hand: usize, reply: Reply) {
        let hands = &mut self.now.hands[seat];
        match (reply, hands.get_mut(hand..).unwrap_or_default()) {
            (Reply::Move(Move::Split), [pair, ..]) => {
                let second = LyingHand { faces: Vec::from_iter(pair.faces.pop()), ..pair.clone() };
                hands.insert(hand + 1, second);
            }
            (Reply::Switch, [first, second, ..]) => {
                if let (Some(one), Some(other)) = (first.faces.get_mut(1), second.faces.get_mut(1)) {
                    std::mem::swap(one, other);
                }
            }
            (Reply::Move(made), [lying, ..]) => {
                let discards = self.scenery.house().actions.of(made).map_or(0, |action| action.discard);
                lying.faces.truncate(lying.faces.len().saturating_sub(discards.into()));
            }
            _ => {}
        }
    }
}
