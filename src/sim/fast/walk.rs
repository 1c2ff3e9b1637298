//! Follows the links of automata through the cards of one round. Playing a round and measuring its luck both
//! go through this one follower, and differ only in their [`Observer`].
//!
//! Hands share nothing but the shoe and the dealer. So each hand is followed to the end of its turn, and then
//! all the hands are given the dealer's cards.

use arrayvec::ArrayVec;

use super::automaton::{Automaton, Ending, Fork, Places};
use super::link::{Agreement, Cards, Link};
use crate::cards::Card;
use crate::hooks::Memory;
use crate::sitting::Seat;
use crate::table::{House, SeatId, Shoe, Step};

/// More hands than this are left to the sitting.
pub const MAX_HANDS: usize = 24;

/// Something that rides on the cards of a spot.
#[derive(Clone, Copy)]
pub struct Bet<'a> {
    pub automaton: &'a Automaton,
    pub spot: usize,
    /// A side bet has no seat, and draws no card.
    pub seat: Option<SeatId>,
    /// The spot whose second card the hand has. That is another spot only after a switch.
    pub second_card_from: usize,
    /// Where the seat's lots come from, if the automaton draws any.
    pub memory: Option<&'a Memory>,
}

impl<'a> Bet<'a> {
    #[inline(always)]
    pub fn of_seat(automaton: &'a Automaton, spot: usize, seat: SeatId, seats: &'a [Seat]) -> Bet<'a> {
        let memory =
            if automaton.draws_lots { seats[seat].player().and_then(|player| player.memory()) } else { None };
        Bet { automaton, spot, seat: Some(seat), second_card_from: spot, memory }
    }

    pub fn on_the_side(automaton: &'a Automaton, spot: usize) -> Bet<'a> {
        Bet { automaton, spot, seat: None, second_card_from: spot, memory: None }
    }
}

/// Is told of each card that a walk passes. A card is given by its index among the round's cards.
pub trait Observer<'a> {
    /// Whether the walk takes a link that is only a guess, and takes the nearest count that a fork has.
    const FOLLOWS_GUESSES: bool = false;

    /// The next cards are drawn at the playing count that has this index among the automaton's counts.
    fn at_count(&mut self, _automaton: &'a Automaton, _count: usize) {}

    /// One of the opening cards that are looked up together, whose links start at `row`.
    fn opening_card(&mut self, _step: usize, _row: usize, _card: usize) {}

    fn card(&mut self, _state: Link, _card: usize) {}

    fn lot(&mut self, _fork: Link, _result: usize) {}

    /// The cards since the last call were drawn for the bet of this index.
    fn end_of_cards(&mut self, _bet: usize) {}
}

/// The observer of a walk that plays a round.
impl Observer<'_> for () {}

/// A hand whose turn is over. Its link leads to an ending, or to a state that wants a card of the dealer's.
#[derive(Clone, Copy)]
struct PlayedOut {
    /// The index of the hand's bet.
    bet: usize,
    link: Link,
}

pub struct Walk<'a, O> {
    shoe: &'a Shoe,
    /// How many of the shoe's undealt cards come before the round.
    from: usize,
    /// The cards from the round's first on.
    cards: &'a [Card],
    /// The bets of the spots come first, in the order of play.
    bets: &'a [Bet<'a>],
    spots: usize,
    /// How many cards the deal takes.
    dealt: usize,
    /// How many cards the round has taken so far.
    pub used: usize,
    /// How many cards the round has taken when the turns of the hands are over.
    pub used_by_hands: usize,
    /// By seat, how many lots have been drawn.
    pub lots: [u16; House::MAX_SEATS + 1],
    /// How often the spot that is being played has split.
    splits: u8,
    /// The hands whose turns are over.
    hands: ArrayVec<PlayedOut, MAX_HANDS>,
    pub observer: O,
}

impl<'a, O: Observer<'a>> Walk<'a, O> {
    #[inline(always)]
    pub fn new(shoe: &'a Shoe, from: usize, spots: usize, bets: &'a [Bet<'a>], observer: O) -> Walk<'a, O> {
        let cards = shoe.undealt().get(from..).unwrap_or_default();
        let dealt = bets[0].automaton.cards_dealt(spots);
        Walk {
            shoe,
            from,
            cards,
            bets,
            spots,
            dealt,
            used: dealt,
            used_by_hands: dealt,
            lots: [0; _],
            splits: 0,
            hands: ArrayVec::new(),
            observer,
        }
    }

    /// Goes no further than this many of the round's cards.
    #[inline(always)]
    pub fn within(self, cards: usize) -> Self {
        Walk { cards: &self.cards[..cards.min(self.cards.len())], ..self }
    }

    /// Follows the deal and every hand's turn. Gives nothing if the cards or the links run out.
    #[inline(always)]
    pub fn follow_turns(&mut self) -> Option<()> {
        let mut starts = ArrayVec::<Link, MAX_HANDS>::new();
        for bet in 0..self.bets.len().min(MAX_HANDS) {
            starts.push(self.deal(bet)?);
            self.observer.end_of_cards(bet);
        }
        for bet in 0..self.bets.len() {
            self.splits = 0;
            let mut link = *starts.get(bet)?;
            // Most turns have no split, and this saves them a call.
            if !O::FOLLOWS_GUESSES {
                link = self.draw(bet, link, Cards::Own)?;
                if link.is_state_or_ending() {
                    self.hands.try_push(PlayedOut { bet, link }).ok()?;
                    continue;
                }
            }
            self.follow_turn(bet, link)?;
        }
        Some(())
    }

    /// For a round of one bet, which has no other hand to wait for and goes straight on to the dealer's cards.
    /// Only after a split are hands left that wait for the dealer.
    #[inline(always)]
    pub fn follow_alone(&mut self) -> Option<()> {
        let start = self.deal(0)?;
        let link = self.draw(0, start, Cards::OwnAndDealers)?;
        if link.is_state_or_ending() { Some(()) } else { self.follow_turn(0, link) }
    }

    /// Gives each hand that waits, and that is `wanted`, the dealer's cards for as far as its own links go.
    #[inline]
    pub fn follow_dealer_for_each(&mut self, wanted: impl Fn(usize) -> bool) {
        let first_card = self.used;
        while let Some(PlayedOut { bet, link }) = self.hands.pop() {
            if wanted(bet) {
                self.used = first_card;
                self.note_count(bet, self.used);
                self.draw(bet, link, Cards::OwnAndDealers);
            }
        }
    }

    /// The link after a spot's opening cards and the dealer's.
    #[inline(always)]
    fn deal(&mut self, bet: usize) -> Option<Link> {
        let Bet { automaton, spot, second_card_from, .. } = self.bets[bet];
        let cards = self.cards.get(..self.dealt)?;
        let place = |step: usize, places: Places| {
            places.of_spot(if Some(step) == automaton.second_card { second_card_from } else { spot })
        };
        if !O::FOLLOWS_GUESSES
            && let Some(steps) = &automaton.usual_deal
        {
            let mut row = 0;
            for (step, step_place) in steps.iter().enumerate() {
                row =
                    row * automaton.kinds + automaton.kind(cards[place(step, step_place.among(self.spots))]);
            }
            return Some(automaton.links[row]);
        }

        // The count changes once the last card that is no hole card has been dealt.
        let last_seen = automaton.deal.iter().rposition(|&step| step != Step::Hole);
        self.note_count(bet, 0);
        let mut row = 0;
        let mut link = Link::UNKNOWN;
        for (step, places) in automaton.places(self.spots).enumerate() {
            let card = place(step, places);
            if step < automaton.opening {
                row *= automaton.kinds;
                self.observer.opening_card(step, row, card);
                row += automaton.kind(cards[card]);
                if step + 1 == automaton.opening {
                    link = automaton.links[row];
                }
            } else {
                while O::FOLLOWS_GUESSES
                    && let Some(&Fork::Guess(guess)) = automaton.fork(link)
                {
                    link = guess;
                }
                if !link.is_state() {
                    break;
                }
                self.observer.card(link, card);
                link = automaton.after(link, cards[card]);
            }
            if Some(step) == last_seen {
                self.note_count(bet, self.dealt);
            }
        }
        Some(link)
    }

    /// Gives nothing if the cards or the links run out.
    fn follow_turn(&mut self, bet: usize, mut link: Link) -> Option<()> {
        let Bet { automaton, seat, .. } = self.bets[bet];
        loop {
            if seat.is_some() {
                self.note_count(bet, self.used);
                link = self.draw(bet, link, Cards::Own)?;
            }
            if seat.is_none() || link.is_state_or_ending() {
                return self.hands.try_push(PlayedOut { bet, link }).ok();
            }
            let &Fork::Split(split) = automaton.fork(link)? else { return None };
            let [first, second] = automaton.splits[split];
            self.splits = self.splits.checked_add(1)?;
            self.follow_turn(bet, first)?;
            link = second;
        }
    }

    /// Draws these cards until the hand ends, splits, wants another card, or comes to a link that cannot be followed.
    #[inline(always)]
    fn draw(&mut self, bet: usize, mut link: Link, cards: Cards) -> Option<Link> {
        let automaton = self.bets[bet].automaton;
        let reached = loop {
            if link.wants(cards) {
                let Some(&card) = self.cards.get(self.used) else { break None };
                self.observer.card(link, self.used);
                link = automaton.after(link, card);
                self.used += 1;
                continue;
            }
            link = match automaton.fork(link) {
                Some(&Fork::Guess(guess)) if O::FOLLOWS_GUESSES => guess,
                Some(&Fork::Resplit { again, most_splits, otherwise }) if O::FOLLOWS_GUESSES => {
                    if self.splits < most_splits { again } else { otherwise }
                }
                Some(Fork::Count { is_offer, links }) => {
                    let counted = if *is_offer { self.dealt } else { self.used };
                    let index = if O::FOLLOWS_GUESSES {
                        self.nearest_count(bet, counted)
                    } else {
                        self.count(bet, counted)? as usize
                    };
                    *links.get(index)?
                }
                Some(Fork::Lot { lot, links }) => {
                    let drawn = &mut self.lots[self.bets[bet].seat?];
                    let result = usize::from(lot.result(self.bets[bet].memory?.random((*drawn).into())));
                    *drawn += 1;
                    self.observer.lot(link, result);
                    links[result]
                }
                _ => break Some(link),
            };
        };
        self.observer.end_of_cards(bet);
        reached
    }

    #[inline(always)]
    fn note_count(&mut self, bet: usize, cards: usize) {
        if O::FOLLOWS_GUESSES {
            let count = self.nearest_count(bet, cards);
            self.observer.at_count(self.bets[bet].automaton, count);
        }
    }

    /// The playing count after this many of the round's cards, less the lowest count that the forks have.
    #[inline(always)]
    fn count(&self, bet: usize, cards: usize) -> Option<i32> {
        let Bet { automaton, seat, .. } = self.bets[bet];
        automaton.count(self.shoe, seat?, self.spots, self.from..self.from + cards)
    }

    #[inline(always)]
    fn nearest_count(&self, bet: usize, cards: usize) -> usize {
        let counts = self.bets[bet].automaton.counts.len();
        let count = if counts > 1 { self.count(bet, cards) } else { None };
        count.map_or(counts / 2, |count| (count.max(0) as usize).min(counts - 1))
    }
}

impl Walk<'_, ()> {
    /// Plays the round to its end. Gives nothing if the sitting has to play it.
    #[inline(always)]
    pub fn play(&mut self) -> Option<()> {
        if self.bets.len() > 1 {
            self.follow_turns()?;
        } else {
            let mut link = self.deal(0)?;
            // The processor guesses wrongly where each loop ends, so one loop takes both sides' cards, up to any fork.
            let automaton = self.bets[0].automaton;
            let mut used = self.used;
            let mut used_by_hand = used;
            while link.is_state() {
                used_by_hand += usize::from(link.wants(Cards::Own));
                link = automaton.after(link, *self.cards.get(used)?);
                used += 1;
            }
            self.used = used;
            self.used_by_hands = used_by_hand;
            if link.is_state_or_ending() {
                self.hands.push(PlayedOut { bet: 0, link });
                return Some(());
            }
            if used > used_by_hand {
                return None;
            }
            let link = self.draw(0, link, Cards::Own)?;
            if link.is_state_or_ending() {
                // A hand that has not split has the dealer's cards to itself.
                self.used_by_hands = self.used;
                let end = self.draw(0, link, Cards::OwnAndDealers)?;
                self.hands.push(PlayedOut { bet: 0, link: end });
                return end.is_state_or_ending().then_some(());
            }
            self.follow_turn(0, link)?;
        }
        self.used_by_hands = self.used;
        self.follow_dealer_for_all()
    }

    /// Gives the dealer's cards to all the hands that wait for them. The dealer draws while any hand that has stood
    /// calls for a card, so the round is known only if all those hands end on the same card.
    #[inline(always)]
    fn follow_dealer_for_all(&mut self) -> Option<()> {
        // The loops over the hands take no branch, since the processor would guess branches here wrongly.
        let mut is_any_waiting = false;
        let mut has_ended_early = false;
        for hand in &self.hands {
            is_any_waiting |= hand.link.is_state();
            has_ended_early |= self.bets[hand.bet].automaton.ends_after_standing(hand.link);
        }
        if !is_any_waiting {
            return Some(());
        }
        if has_ended_early {
            return None;
        }

        loop {
            let card = *self.cards.get(self.used)?;
            self.used += 1;
            let mut links = Agreement::OF_NO_LINKS;
            for hand in &mut self.hands {
                let is_waiting = hand.link.is_state();
                hand.link = self.bets[hand.bet].automaton.after_if_state(hand.link, card);
                links.add_if(is_waiting, hand.link);
            }
            if !links.are_all_states() {
                return links.are_all_endings().then_some(());
            }
        }
    }

    /// For a round that has been played: each hand's spot, and how the hand ended.
    #[inline(always)]
    pub fn endings(&self) -> impl Iterator<Item = (usize, Ending)> {
        self.hands.iter().map(|hand| {
            let Bet { automaton, spot, .. } = self.bets[hand.bet];
            (spot, automaton.endings[hand.link.ending()])
        })
    }
}
