//! The cards and stakes on the table, and what each move does to them.

use super::{Hand, Hidden, Marks, Money, Odds, Payout, Shapes, Side, Stake, VerdictId};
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
    pub insurance: Option<Insurance>,
    /// What it won or lost in all, once the round is over.
    pub payout: Payout,
}

#[derive(Clone, Copy, Debug)]
pub struct Insurance {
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
    pub stake: Stake,
    /// The cards that it is to be dealt before anything more is asked of it.
    pub owed: u8,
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
}

impl PlayerHand {
    #[inline]
    fn new(spot: usize, stake: Stake) -> PlayerHand {
        PlayerHand { hand: Hand::default(), spot, stake, owed: 0, stood: false, verdict: None }
    }
}

impl Spot {
    #[inline]
    pub fn net(&self) -> Money {
        self.payout.on_bet(self.bet)
    }
}

impl Layout {
    #[inline]
    pub fn clear(&mut self) {
        self.spots.clear();
        self.hands.clear();
        self.dealer.clear();
        self.face_up.clear();
        self.hidden.clear();
        self.side_stakes.clear();
    }

    /// As cloning, but into the memory that it has.
    pub fn copy(&mut self, Layout { spots, hands, dealer, face_up, hidden, side_stakes }: &Layout) {
        self.side_stakes.clone_from(side_stakes);
        self.spots.clone_from(spots);
        self.hands.clone_from(hands);
        self.hidden.clone_from(hidden);
        (self.dealer, self.face_up) = (*dealer, *face_up);
    }

    /// Puts a bet on the next spot.
    #[inline]
    pub fn place(&mut self, seat: SeatId, bet: u32) {
        self.hands.push(PlayerHand::new(self.spots.len(), Stake::ONE));
        self.spots.push(Spot { seat, bet, parted: None, insurance: None, payout: Payout::ZERO });
    }

    #[inline]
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
        self.hands.iter().enumerate().filter(move |(_, each)| self.spots[each.spot].seat == seat)
    }

    /// A hand's place among those of its seat.
    pub fn place_at_seat(&self, hand: usize) -> usize {
        self.hands_of(self.spot_of(hand).seat).take_while(|each| each.0 < hand).count()
    }

    /// A spot's place among those of its seat.
    pub fn spot_at_seat(&self, spot: usize) -> usize {
        self.spots[..spot].iter().filter(|other| other.seat == self.spots[spot].seat).count()
    }

    #[inline]
    pub fn side_stakes_of(&self, seat: SeatId) -> impl Iterator<Item = &SideStake> + Clone {
        self.side_stakes.iter().filter(move |side| self.spots[side.spot].seat == seat)
    }

    /// Side bets included.
    #[inline]
    pub fn net(&self, seat: SeatId) -> Money {
        let sides = self.side_stakes_of(seat).map(|side| side.payout.on_bet(side.stake));
        self.spots_of(seat).map(Spot::net).chain(sides).fold(Money::ZERO, |sum, net| sum + net)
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
            each.hand.clear();
            each.hand.mark(shapes, |fresh| Marks { switched: true, ..fresh });
            for place in 0..before[which].cards().len() {
                let from = if place == 1 { 1 - which } else { which };
                each.hand.take(before[from].cards()[place], Side::Player, shapes)?;
            }
        }
        Ok(())
    }

    pub fn surrender(&mut self, hand: usize, shapes: &mut Shapes) {
        self.hands[hand].hand.mark(shapes, |marks| Marks { surrendered: true, ..marks });
    }

    pub fn double(&mut self, hand: usize, free: bool, shapes: &mut Shapes) -> Result<()> {
        let doubled = &mut self.hands[hand];
        doubled.stake = doubled.stake.doubled(free).map_err(|error| shapes.blame(Side::Player, error))?;
        doubled.hand.mark(shapes, |marks| marks.doubled(free));
        doubled.owed = 1;
        Ok(())
    }

    /// The new hand goes next in line. `moves` never lists a split for other than two cards.
    pub fn split(&mut self, hand: usize, free: bool, shapes: &mut Shapes) -> Result<()> {
        let PlayerHand { spot, stake, .. } = self.hands[hand];
        let pair = [0, 1].map(|place| self.hands[hand].hand.cards()[place]);
        let before = shapes.get(Side::Player, self.hands[hand].hand.shape()).marks;
        let splits = before.splits + 1;
        if usize::from(splits) == MAX_HANDS {
            let error = Error::new(format!("the round never ends: it has split into {MAX_HANDS} hands"))
                .note("limit splitting in `moves`, with `hand.splits`");
            return Err(shapes.blame(Side::Player, error));
        }
        self.spots[spot].parted.get_or_insert(pair);
        self.hands.insert(hand + 1, PlayerHand::new(spot, stake.matched(free)));
        for (each, kept) in self.hands[hand..].iter_mut().zip(pair) {
            let (split_from, free) = (shapes.scoring().value(kept), each.stake.free > 0);
            each.hand.clear();
            each.hand.mark(shapes, |fresh| Marks { split_from, free, ..fresh });
            each.hand.take(kept, Side::Player, shapes)?;
            each.owed = 1;
        }
        for (each, index) in self.hands.iter_mut().filter(|each| each.spot == spot).zip(0..) {
            each.hand.mark(shapes, |marks| Marks { splits, index, ..marks });
        }
        Ok(())
    }
}
