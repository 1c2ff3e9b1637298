//! The cards and stakes on the table.

use super::{
    Hand, HandChange, Hidden, House, Marks, Money, MovingHand, Odds, Party, Payout, ShapeId, Shapes, Side,
    Stake, Surroundings, Transfer, VerdictId, first_places, net_of,
};
use crate::cards::Card;
use crate::text::{Error, Result};

/// The most hands that splitting may make of one.
pub const MAX_HANDS: usize = 64;

/// A seat's place in the order of play, from 0.
pub type SeatId = usize;

/// The place of one bet, and of the hands that are played for it.
#[derive(Clone, Copy, Debug)]
pub struct Spot {
    pub seat: SeatId,
    pub bet: u32,
    /// The two cards that its first split parted.
    pub parted: Option<[Card; 2]>,
    /// The cards that it was dealt, from when a split or a discard has changed them.
    pub opening: Option<[Card; House::MAX_OPENING_CARDS]>,
    /// The places in [`Layout::discards`] of those that it made before its first split.
    pub unsplit_discards: [usize; 2],
    pub insurance: Option<Insurance>,
    /// What it won or lost in all, once the round is over.
    pub payout: Payout,
    /// The part of its winnings that the pot could not pay.
    pub unpaid: Money,
    /// How many times its bet rides on to the next round.
    pub rides: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct Insurance {
    /// It is half of this many bets.
    pub multiple: u16,
    pub odds: Odds,
    /// What it won or lost, once the round is over.
    pub payout: Payout,
}

/// A side bet on one spot.
#[derive(Clone, Copy, Debug)]
pub struct SideStake {
    /// Which of the table's side bets it is.
    pub side_bet: usize,
    pub spot: usize,
    pub stake: u32,
    /// Neither is to be shown before the round is over. With no verdict, the bet is lost.
    pub verdict: Option<VerdictId>,
    pub payout: Payout,
}

#[derive(Clone, Copy, Debug)]
pub struct PlayerHand {
    pub hand: Hand,
    /// Its place in [`Layout::spots`].
    pub spot: usize,
    /// The seat of that spot.
    pub seat: SeatId,
    pub stake: Stake,
    /// The cards that it is to be dealt before anything more is asked of it.
    pub owed: u8,
    /// Whether those cards are dealt face down.
    pub is_owed_down: bool,
    /// A bit for the place of each card that is face down.
    pub down: u16,
    /// Its turn has ended without a verdict.
    pub stood: bool,
    pub verdict: Option<VerdictId>,
}

/// All that lies on the table in one round.
#[derive(Clone, Debug, Default)]
pub struct Layout {
    /// Both are in the order of play.
    pub spots: Vec<Spot>,
    pub hands: Vec<PlayerHand>,
    pub dealer: Hand,
    /// Those of the dealer's opening cards that were dealt face up.
    pub face_up: Hand,
    pub hidden: Vec<Hidden>,
    pub side_stakes: Vec<SideStake>,
    pub discards: Vec<Card>,
    /// By seat, the most that each may have at stake. It is empty where there is no limit.
    pub limits: Vec<Money>,
    /// The seat that holds the bank, if one does.
    pub banker: Option<SeatId>,
    /// How many rounds this banker has dealt, this one included.
    pub number: u32,
    /// What the pot holds before the payouts, if the game has a pot.
    pub pot: Option<Money>,
    pub is_raised: bool,
    /// While the banker is asked: the shape of the dealer's cards, as a player's hand.
    pub bankers_shape: ShapeId,
    pub surroundings: Surroundings,
    /// The money that the game has moved after the round.
    pub transfers: Vec<Transfer>,
}

impl PlayerHand {
    #[inline]
    fn new(spot: usize, seat: SeatId, stake: Stake) -> PlayerHand {
        PlayerHand {
            hand: Hand::default(),
            spot,
            seat,
            stake,
            owed: 0,
            is_owed_down: false,
            down: 0,
            stood: false,
            verdict: None,
        }
    }

    #[inline]
    pub fn has_folded(&self) -> bool {
        self.stake.whole() == 0
    }

    /// Its cards as other seats see them.
    pub fn faces(&self) -> impl Iterator<Item = Option<Card>> {
        let is_up = |place: u32| self.down.checked_shr(place).unwrap_or(0) & 1 == 0;
        self.hand.cards().iter().zip(0..).map(move |(&card, place)| is_up(place).then_some(card))
    }
}

impl Insurance {
    /// What it costs for each unit of the bet.
    #[inline(always)]
    pub fn stake(&self) -> Payout {
        Payout::INSURANCE_STAKE.times(self.multiple.into())
    }

    pub fn pays(&self, dealer_has_natural: bool) -> Payout {
        Payout::of_insurance(self.odds, dealer_has_natural).times(self.multiple.into())
    }
}

impl Spot {
    #[inline]
    pub fn net(&self) -> Money {
        self.payout.on_bet(self.bet) - self.unpaid
    }
}

impl Layout {
    #[inline(always)]
    pub fn clear(&mut self) {
        self.spots.clear();
        self.hands.clear();
        self.dealer.clear();
        self.face_up.clear();
        self.hidden.clear();
        self.side_stakes.clear();
        self.discards.clear();
        self.limits.clear();
        self.transfers.clear();
        self.is_raised = false;
    }

    /// As cloning, but into the memory that it has.
    pub fn copy(&mut self, other: &Layout) {
        let Layout {
            spots,
            hands,
            dealer,
            face_up,
            hidden,
            side_stakes,
            discards,
            limits,
            banker,
            number,
            pot,
            is_raised,
            bankers_shape: _,
            // These do not change within a round, and the fast path follows no answer that goes by them.
            surroundings: _,
            transfers: _,
        } = other;
        self.limits.clone_from(limits);
        self.discards.clone_from(discards);
        self.banker = *banker;
        self.number = *number;
        self.pot = *pot;
        self.is_raised = *is_raised;
        self.side_stakes.clone_from(side_stakes);
        self.spots.clone_from(spots);
        self.hands.clone_from(hands);
        self.hidden.clone_from(hidden);
        self.dealer = *dealer;
        self.face_up = *face_up;
    }

    /// The layout as it was when the bets had been placed.
    pub fn before_the_deal(&self) -> Layout {
        let side_stakes =
            self.side_stakes.iter().map(|&side| SideStake { verdict: None, payout: Payout::ZERO, ..side });
        let mut layout = Layout {
            limits: self.limits.clone(),
            banker: self.banker,
            number: self.number,
            pot: self.pot,
            surroundings: self.surroundings.clone(),
            side_stakes: side_stakes.collect(),
            ..Layout::default()
        };
        self.spots.iter().for_each(|spot| layout.place(spot.seat, spot.bet));
        layout
    }

    /// Puts a bet on the next spot.
    #[inline(always)]
    pub fn place(&mut self, seat: SeatId, bet: u32) {
        const EMPTY: Spot = Spot {
            seat: 0,
            bet: 0,
            parted: None,
            opening: None,
            unsplit_discards: [0; 2],
            insurance: None,
            payout: Payout::ZERO,
            unpaid: Money::ZERO,
            rides: 0,
        };
        // A spot that is filled in first and then pushed stalls the processor on the copy.
        let spot = self.spots.push_mut(EMPTY);
        spot.seat = seat;
        spot.bet = bet;
    }

    /// Gives each spot a hand with no cards.
    #[inline(always)]
    pub fn open_hands(&mut self) {
        let spots = self.spots.iter().enumerate();
        self.hands.extend(spots.map(|(place, spot)| PlayerHand::new(place, spot.seat, Stake::ONE)));
    }

    #[inline(always)]
    pub fn spot_of(&self, hand: usize) -> &Spot {
        &self.spots[self.hands[hand].spot]
    }

    #[inline]
    pub fn spots_of(&self, seat: SeatId) -> impl Iterator<Item = &Spot> + Clone {
        self.spots.iter().filter(move |spot| spot.seat == seat)
    }

    /// Each with its place in `hands`.
    #[inline]
    pub fn hands_of(&self, seat: SeatId) -> impl Iterator<Item = (usize, &PlayerHand)> + Clone {
        self.hands.iter().enumerate().filter(move |(_, each)| each.seat == seat)
    }

    /// The places of the hands that have no verdict.
    #[inline]
    pub fn undecided_hands(&self) -> impl Iterator<Item = usize> {
        self.hands.iter().enumerate().filter(|(_, each)| each.verdict.is_none()).map(|(hand, _)| hand)
    }

    /// The seats that have a bet, in the order of play.
    #[inline]
    pub fn seats_in_play(&self) -> impl Iterator<Item = SeatId> {
        self.spots.chunk_by(|a, b| a.seat == b.seat).map(|spots| spots[0].seat)
    }

    /// A seat's place among those. A banker comes after them all.
    pub fn place_of(&self, seat: SeatId) -> usize {
        self.seats_in_play().take_while(|&other| other != seat).count()
    }

    /// A hand's place among those of its seat.
    pub fn index_at_seat(&self, hand: usize) -> usize {
        self.hands_of(self.hands[hand].seat).take_while(|each| each.0 < hand).count()
    }

    /// A spot's place among those of its seat.
    pub fn spot_at_seat(&self, spot: usize) -> usize {
        self.spots[..spot].iter().filter(|other| other.seat == self.spots[spot].seat).count()
    }

    #[inline]
    pub fn side_stakes_of(&self, seat: SeatId) -> impl Iterator<Item = &SideStake> + Clone {
        self.side_stakes.iter().filter(move |side| self.spots[side.spot].seat == seat)
    }

    /// The cards that a hand's spot was dealt, where the deal is of this many.
    #[inline]
    pub fn opening(&self, hand: usize, dealt: usize) -> Option<&[Card]> {
        self.spot_of(hand).opening.as_ref().map_or(self.hands[hand].hand.cards(), |cards| cards).get(..dealt)
    }

    /// For the hand whose turn it is: its own discards, and those from before its spot's first split.
    pub fn discards_of(&self, hand: usize, marks: Marks) -> [&[Card]; 2] {
        let [from, to] = self.spot_of(hand).unsplit_discards;
        [
            &self.discards[self.discards.len().saturating_sub(marks.discarded.into())..],
            &self.discards[from..to],
        ]
    }

    /// What a seat has won on its bets, side bets included. The banker's is all that the others lose.
    #[inline]
    pub fn net(&self, seat: SeatId) -> Money {
        if self.banker == Some(seat) {
            let punters = self.seats_in_play().filter(|&other| other != seat);
            return punters.fold(Money::ZERO, |net, other| net - self.net(other));
        }
        let sides = self.side_stakes_of(seat).map(|side| side.payout.on_bet(side.stake));
        self.spots_of(seat).map(Spot::net).chain(sides).fold(Money::ZERO, |sum, net| sum + net)
    }

    /// What the game's payments after the round have brought a seat.
    #[inline]
    pub fn net_of_payments(&self, seat: SeatId) -> Money {
        net_of(&self.transfers, Party::Seat(seat))
    }

    /// What the kitty holds after those payments, once it has been used.
    pub fn kitty_after(&self) -> Option<Money> {
        let is_used = self.transfers.iter().any(|each| each.to == Party::Kitty);
        let before = self.surroundings.kitty.or(is_used.then_some(Money::ZERO))?;
        Some(before + net_of(&self.transfers, Party::Kitty))
    }

    /// Has the game's own `score` count every hand as it is now.
    #[inline(never)]
    pub fn score(&mut self, shapes: &mut Shapes) -> Result<()> {
        // A hand is not counted while it waits for cards that a move has brought it.
        for each in self.hands.iter_mut().filter(|each| each.owed == 0) {
            each.hand.score(Side::Player, shapes)?;
        }
        self.dealer.score(Side::Dealer, shapes)?;
        self.face_up.score(Side::Dealer, shapes)
    }

    /// What the pot holds after the payouts.
    #[inline]
    pub fn pot_after(&self) -> Option<Money> {
        Some(self.spots.iter().fold(self.pot?, |pot, spot| pot - spot.net()))
    }

    /// What a spot has paid for its stakes and its insurance, in halves of its bet.
    pub fn halves_at_stake(&self, spot: usize) -> u32 {
        let stakes: u32 =
            self.hands.iter().filter(|each| each.spot == spot).map(|each| u32::from(each.stake.paid)).sum();
        2 * stakes + self.spots[spot].insurance.map_or(0, |insurance| insurance.multiple.into())
    }

    /// All that a seat has bet before the deal.
    pub fn staked(&self, seat: SeatId) -> u64 {
        self.spots_of(seat)
            .map(|spot| spot.bet)
            .chain(self.side_stakes_of(seat).map(|side| side.stake))
            .map(u64::from)
            .sum()
    }

    /// Swaps the second cards of this hand and the next.
    pub fn switch(&mut self, hand: usize, shapes: &mut Shapes) -> Result<()> {
        let before = [self.hands[hand].hand, self.hands[hand + 1].hand];
        for (which, each) in self.hands[hand..][..2].iter_mut().enumerate() {
            let marks = Marks { switched: true, ..shapes.get(Side::Player, each.hand.shape()).marks };
            each.hand.clear();
            each.hand.mark(shapes, |_| marks);
            for place in 0..before[which].cards().len() {
                let from = if place == 1 { 1 - which } else { which };
                each.hand.take(before[from].cards()[place], Side::Player, shapes)?;
            }
        }
        Ok(())
    }

    pub fn stake(&mut self, hand: usize, multiple: u16, shapes: &mut Shapes) {
        self.hands[hand].stake = Stake { paid: multiple, free: 0 };
        self.hands[hand].hand.mark(shapes, |_| Marks::staked(multiple));
    }

    /// Raises a hand's stake to this multiple.
    #[inline(always)]
    pub fn raise(&mut self, hand: usize, multiple: u16, shapes: &mut Shapes) {
        self.hands[hand].stake = Stake { paid: multiple, free: 0 };
        self.hands[hand].hand.mark(shapes, |_| Marks::raised_to(multiple));
    }

    /// Turns up those of a hand's cards that are face down, from this place on, and gives each to `tell`.
    #[inline]
    pub fn turn_up(&mut self, hand: usize, from: usize, mut tell: impl FnMut(Card)) {
        let holder = Some(self.hands[hand].seat);
        let each = &mut self.hands[hand];
        let mut turning = each.down & !first_places(from);
        each.down &= first_places(from);
        while turning != 0 {
            let card = each.hand.cards()[turning.trailing_zeros() as usize];
            turning &= turning - 1;
            let found = self.hidden.iter().position(|it| it.card == card && it.holder == holder);
            if let Some(place) = found {
                // The list is so short that this is quicker than `remove`.
                for next in place + 1..self.hidden.len() {
                    self.hidden.swap(next - 1, next);
                }
                self.hidden.pop();
            }
            tell(card);
        }
    }

    fn keep_opening(&mut self, hand: usize) {
        let spot = &mut self.spots[self.hands[hand].spot];
        let cards = self.hands[hand].hand.cards();
        spot.opening
            .get_or_insert_with(|| std::array::from_fn(|place| *cards.get(place).unwrap_or(&Card::JOKER)));
    }

    /// The hand as [`House::effect_of`] takes it.
    #[inline]
    pub fn moving(&self, hand: usize, shapes: &Shapes) -> MovingHand {
        let PlayerHand { hand, stake, .. } = &self.hands[hand];
        let marks = shapes.get(Side::Player, hand.shape()).marks;
        MovingHand { marks, stake: *stake, cards: hand.cards().len() }
    }

    /// Carries a change out, once the cards that it shows or discards have been turned up.
    #[inline]
    pub fn change(&mut self, hand: usize, change: HandChange, shapes: &mut Shapes) {
        let HandChange { shows: _, reveals: _, discards, marks, stake, owed, is_owed_down } = change;
        if discards > 0 {
            self.discard(hand, discards.into(), marks, shapes);
        } else {
            self.hands[hand].hand.mark(shapes, |_| marks);
        }
        let changed = &mut self.hands[hand];
        changed.stake = stake;
        changed.owed = owed;
        changed.is_owed_down = is_owed_down;
    }

    /// Takes so many of a hand's last cards away, and gives these marks to the hand that is left.
    fn discard(&mut self, hand: usize, count: usize, marks: Marks, shapes: &mut Shapes) {
        self.keep_opening(hand);
        let before = self.hands[hand].hand;
        let (kept, discards) = before.cards().split_at(before.cards().len() - count);
        self.discards.extend(discards);
        self.hands[hand].hand = Hand::of(kept, shapes.of(Side::Player, kept, marks));
    }

    /// The new hand goes next in line. `moves` never lists a split for other than two cards.
    pub fn split(
        &mut self,
        hand: usize,
        stakes: [Stake; 2],
        house: &House,
        shapes: &mut Shapes,
    ) -> Result<()> {
        let spot = self.hands[hand].spot;
        let pair = [0, 1].map(|place| self.hands[hand].hand.cards()[place]);
        let before = shapes.get(Side::Player, self.hands[hand].hand.shape()).marks;
        let splits = before.splits + 1;
        if usize::from(splits) == MAX_HANDS {
            let error = Error::new(format!("the round never ends: it has split into {MAX_HANDS} hands"))
                .note("limit splitting in `moves`, with `hand.splits`");
            return Err(shapes.blame(Side::Player, error));
        }
        if self.spots[spot].parted.is_none() {
            self.keep_opening(hand);
            self.spots[spot].parted = Some(pair);
            self.spots[spot].unsplit_discards =
                [self.discards.len() - usize::from(before.discarded), self.discards.len()];
        }
        self.hands[hand].stake = stakes[0];
        self.hands.insert(hand + 1, PlayerHand::new(spot, self.spots[spot].seat, stakes[1]));
        for (each, kept) in self.hands[hand..].iter_mut().zip(pair) {
            let marks = before.split(shapes.scoring().value(kept), each.stake, house);
            each.hand.clear();
            each.hand.mark(shapes, |_| marks);
            each.hand.take(kept, Side::Player, shapes)?;
            each.owed = 1;
        }
        for (each, index) in self.hands.iter_mut().filter(|each| each.spot == spot).zip(0..) {
            each.hand.mark(shapes, |marks| Marks { splits, index, ..marks });
        }
        Ok(())
    }
}
