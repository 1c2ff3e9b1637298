//! All that a hook may look at, and how each fact is read from it.

use std::cell::{Cell, RefCell};

use super::round_view::Vantage;
use super::{Fact, HandFact, RoundView};
use crate::cards::Card;
use crate::table::{
    Account, Count, Hand, Layout, Marks, Money, Move, Moves, Purpose, Question, Reply, Shape, ShapeId,
    Shapes, Side, Stake, Stakes,
};
use crate::text::Result;

/// A hand's cards, with its shape.
#[derive(Clone, Copy, Default)]
pub struct HandView<'a> {
    pub cards: &'a [Card],
    pub shape: ShapeId,
}

impl<'a> From<&'a Hand> for HandView<'a> {
    #[inline]
    fn from(hand: &'a Hand) -> HandView<'a> {
        HandView { cards: hand.cards(), shape: hand.shape() }
    }
}

/// The cards of another hand that may be seen, and their shape.
type SeenHand<'a> = (std::borrow::Cow<'a, [Card]>, Shape);

/// Stands in for the playing count, to learn what a player would do at each count.
#[derive(Clone, Copy)]
struct StandInCount {
    count: i32,
    /// Without counts of its own, the player's true count and betting count are its playing count too.
    has_own_counts: bool,
}

/// What a player knows besides the cards on the table. There is no hole card in it, and no shoe.
#[derive(Clone, Copy)]
pub struct TableView<'a> {
    pub moves: Moves,
    /// The moves that the rules allow, but that the seat cannot pay for.
    pub withheld: Moves,
    pub offer: Option<Move>,
    pub stakes: Option<Stakes>,
    /// The number and the name of the side bet that is to be staked.
    pub side_bet: Option<(usize, &'a str)>,
    pub stake: Stake,
    pub pot: Money,
    pub kitty: Money,
    /// The seat's place in the order of play, before the deal. In a round, the layout tells that.
    pub place: usize,
    /// What the house would reply, if the banker is asked.
    pub houses_way: Option<Reply>,
    /// The layout, which holds more than may be seen, and the place in it of the hand asked about.
    /// The banker has none.
    round: Option<(&'a Layout, Option<usize>)>,
    /// The two cards that the spot's first split parted, if there has been one.
    pub parted: Option<[Card; 2]>,
    pub count: Count<'a>,
    supposed_count: Option<StandInCount>,
    /// Stand in for the results of the next lots, to learn what a player would do after each.
    pub(super) supposed_lots: Option<&'a [u16]>,
    pub account: &'a Account,
}

impl<'a> TableView<'a> {
    /// With no question put, and nothing on the table but the bet.
    #[inline]
    pub fn new(count: Count<'a>, account: &'a Account) -> TableView<'a> {
        TableView {
            withheld: Moves::NONE,
            pot: Money::ZERO,
            kitty: Money::ZERO,
            place: 0,
            houses_way: None,
            moves: Moves::NONE,
            offer: None,
            stakes: None,
            side_bet: None,
            round: None,
            stake: Stake::ONE,
            parted: None,
            count,
            supposed_count: None,
            supposed_lots: None,
            account,
        }
    }

    pub fn supposing(self, playing_count: i32, has_own_counts: bool, lots: &'a [u16]) -> TableView<'a> {
        let supposed_count = Some(StandInCount { count: playing_count, has_own_counts });
        TableView { supposed_count, supposed_lots: Some(lots), ..self }
    }

    /// The true, the playing or the betting count.
    #[inline]
    pub fn read_count(&self, fact: Fact) -> Result<i32> {
        if let Some(StandInCount { count, has_own_counts }) = self.supposed_count
            && fact.is_count_for(Purpose::Playing, has_own_counts)
        {
            return Ok(count);
        }
        match fact {
            Fact::PlayingCount | Fact::CountReaches(_) => self.count.wanted_for(Purpose::Playing),
            Fact::BettingCount => self.count.wanted_for(Purpose::Betting),
            _ => Ok(self.count.true_count()),
        }
    }

    /// Seats the player behind a hand.
    #[inline]
    pub fn take_hand(&mut self, layout: &'a Layout, hand: usize) {
        self.stake = layout.hands[hand].stake;
        self.parted = layout.spot_of(hand).parted;
        self.round = Some((layout, Some(hand)));
    }

    pub fn take_bank(&mut self, layout: &'a Layout) {
        self.round = Some((layout, None));
    }

    /// The cards that the hand's spot was dealt.
    #[inline]
    pub fn opening(&self, dealt: usize) -> Option<&'a [Card]> {
        self.round.and_then(|(layout, hand)| layout.opening(hand?, dealt))
    }

    /// See [`Layout::discards_of`].
    pub fn discards(&self, marks: Marks) -> [&'a [Card]; 2] {
        self.round.and_then(|(layout, hand)| Some(layout.discards_of(hand?, marks))).unwrap_or_default()
    }

    #[inline]
    pub fn ask(&mut self, question: Question) {
        self.houses_way = question.houses_way();
        match question {
            Question::Offer(offer) => self.offer = Some(offer),
            Question::Move(moves) => self.moves = moves,
            Question::Bank(_) | Question::Call(_) => self.moves = Moves::HIT_OR_STAND,
            Question::Stake(stakes) => self.stakes = Some(stakes),
            Question::Switch | Question::Raise(_) | Question::Forced(_) => {}
        }
    }

    /// A fact that is not about the cards on the table.
    #[inline]
    pub fn read(&self, fact: Fact) -> i64 {
        match fact {
            Fact::Offer => self.offer.map_or(-1, |offer| offer.index() as i64),
            Fact::Stakes(half) => self.stakes.map_or(0, |stakes| stakes.0[usize::from(half)] as i64),
            Fact::Can(wanted) => self.moves.can(wanted).into(),
            Fact::Withheld => self.withheld.0.into(),
            Fact::IsFree(wanted) => self.moves.is_free(wanted).into(),
            Fact::CardsLeft => self.count.cards_left().into(),
            Fact::Unseen(cards) => self.count.unseen_of(cards).into(),
            Fact::SideBet => self.side_bet.map_or(-1, |side_bet| side_bet.0 as i64),
            Fact::RunningCount => self.count.running().into(),
            // No answer is kept under the value of a count that fails, so the script will meet the fault.
            Fact::TrueCount | Fact::PlayingCount | Fact::CountReaches(_) | Fact::BettingCount => {
                self.read_count(fact).map_or(i64::MIN, |count| fact.at_count(count))
            }
            Fact::Bankroll => self.account.bankroll.as_fact(),
            Fact::Pot => self.pot.as_fact(),
            Fact::Kitty => self.kitty.as_fact(),
            Fact::Place => match self.round {
                Some((layout, Some(hand))) => layout.place_of(layout.hands[hand].seat) as i64,
                Some((layout, None)) => layout.seats_in_play().count() as i64,
                None => self.place as i64,
            },
            Fact::LastBet => self.account.last_bet.into(),
            Fact::LastNet => self.account.last_net.as_fact(),
            Fact::Hand(..)
            | Fact::Others
            | Fact::Other(..)
            | Fact::Second(_)
            | Fact::Upcard
            | Fact::Table(_) => 0,
            Fact::Recall(_)
            | Fact::Lot(..)
            | Fact::Remember
            | Fact::Unnumbered
            | Fact::Random
            | Fact::Print => 0,
        }
    }
}

/// Collects the facts that hooks and players read.
#[derive(Default)]
pub struct Trace {
    reads: RefCell<Vec<Fact>>,
    /// How many of Rhai's operations the hooks have taken, where no answer was remembered.
    pub operations: Cell<u64>,
    /// Whether it may miss the facts that the shapes settle, which lets the grids be used.
    pub(super) is_beyond_shapes: bool,
}

impl Trace {
    pub fn beyond_shapes() -> Trace {
        Trace { is_beyond_shapes: true, ..Trace::default() }
    }

    pub fn note(&self, fact: Fact) {
        self.reads.borrow_mut().push(fact);
    }

    /// The reads since it was last asked.
    pub fn take(&self) -> Vec<Fact> {
        self.reads.take()
    }

    /// The reads themselves, for a caller that empties the list so often that its room is worth keeping.
    pub fn reads(&self) -> std::cell::RefMut<'_, Vec<Fact>> {
        self.reads.borrow_mut()
    }
}

/// All that one hook may look at.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub shapes: &'a Shapes,
    pub hand: HandView<'a>,
    pub dealer: HandView<'a>,
    /// For a strategy's hooks.
    pub table: Option<&'a TableView<'a>>,
    /// For a game's hooks, in the real round.
    pub round: Option<&'a RoundView<'a>>,
    pub trace: Option<&'a Trace>,
}

impl<'a> Scene<'a> {
    /// For a hook of a game or of a side bet.
    #[inline]
    pub fn of_game(
        shapes: &'a Shapes,
        hand: HandView<'a>,
        dealer: HandView<'a>,
        trace: Option<&'a Trace>,
    ) -> Scene<'a> {
        Scene { shapes, hand, dealer, table: None, round: None, trace }
    }

    /// For a question that is about no hand, such as a bet.
    #[inline]
    pub fn without_hands(shapes: &'a Shapes, table: &'a TableView<'a>) -> Scene<'a> {
        let none = HandView::default();
        Scene { shapes, hand: none, dealer: none, table: Some(table), round: None, trace: None }
    }

    pub fn side(&self, side: Side) -> HandView<'a> {
        if side == Side::Player { self.hand } else { self.dealer }
    }

    #[inline]
    pub fn shape(&self, side: Side) -> &'a Shape {
        self.shapes.get(side, self.side(side).shape)
    }

    /// The moves open to a player.
    #[inline]
    pub fn moves(&self) -> Moves {
        self.table.map_or(Moves::NONE, |table| table.moves)
    }

    /// A hand, without the face-down cards that are out of sight.
    fn seen(&self, layout: &'a Layout, hand: usize, sight: Vantage) -> SeenHand<'a> {
        let each = &layout.hands[hand];
        let shape = *self.shapes.get(Side::Player, each.hand.shape());
        if each.down == 0 || sight == Vantage::All || sight == Vantage::OfSeat(layout.hands[hand].seat) {
            return (each.hand.cards().into(), shape);
        }
        let cards: Vec<Card> = each.faces().flatten().collect();
        let marks = Marks { unhit: shape.marks.unhit - each.down.count_ones() as i8, ..shape.marks };
        let tally = self.shapes.scorer().tally_in_view(&cards, marks);
        (cards.into(), Shape { tally, marks })
    }

    /// The layout that [`Scene::other`] looks at, with the place of the hand that it leaves out and how much it may see.
    #[inline]
    fn view_of_others(&self) -> Option<(&'a Layout, Option<usize>, Vantage)> {
        if let Some((layout, own)) = self.table.and_then(|table| table.round) {
            let sight = own.map_or(Vantage::None, |own| Vantage::OfSeat(layout.hands[own].seat));
            return Some((layout, own, sight));
        }
        self.round.map(|round| (round.layout, None, round.sight()))
    }

    /// The layout of one of the other hands, with the hand's place in it and how much may be seen.
    #[inline]
    fn find_other(&self, place: u8) -> Option<(&'a Layout, usize, Vantage)> {
        let (layout, own, sight) = self.view_of_others()?;
        let place = usize::from(place);
        let hand = if own.is_some_and(|own| own <= place) { place + 1 } else { place };
        (hand < layout.hands.len()).then_some((layout, hand, sight))
    }

    /// The hands on the table in the order of play: the others for a strategy, and all of them for a game.
    #[cfg(test)]
    pub fn others(&self) -> impl Iterator<Item = SeenHand<'a>> {
        (0..).map_while(|place| self.other(place))
    }

    /// One of the hands on the table, by its place in the order of play. A strategy's own hand is not counted.
    pub fn other(&self, place: u8) -> Option<SeenHand<'a>> {
        let (layout, hand, sight) = self.find_other(place)?;
        Some(self.seen(layout, hand, sight))
    }

    /// The other hands that have no verdict. Each is its cards and marks if it has stood with all its cards in view.
    pub fn undecided_others(&self) -> impl Iterator<Item = Option<(&'a [Card], Marks)>> {
        self.table.and_then(|table| table.round).into_iter().flat_map(move |(layout, own)| {
            let seat = own.map(|own| layout.hands[own].seat);
            let others = layout
                .hands
                .iter()
                .enumerate()
                .filter(move |(place, each)| Some(*place) != own && each.verdict.is_none());
            others.map(move |(place, each)| {
                let is_known = each.stood && (each.down == 0 || seat == Some(layout.hands[place].seat));
                is_known.then(|| (each.hand.cards(), self.shapes.get(Side::Player, each.hand.shape()).marks))
            })
        })
    }

    /// The next hand, if it is of the same seat.
    pub fn second(&self) -> Option<SeenHand<'a>> {
        let (layout, own) = self.table?.round?;
        let next = own? + 1;
        let seat = layout.hands[own?].seat;
        let is_same_seat = next < layout.hands.len() && layout.hands[next].seat == seat;
        is_same_seat.then(|| self.seen(layout, next, Vantage::OfSeat(seat)))
    }

    /// The move of a player who cannot pay for any move that it wants: to hit if no card can bust the hand,
    /// and otherwise to stand.
    pub fn move_without_money(&self) -> Option<Move> {
        let tally = self.shape(Side::Player).tally;
        let scoring = self.shapes.scoring();
        let can_bust = Card::all().any(|card| scoring.add(tally, scoring.worth(card)).busted());
        let preferred = if can_bust { [Move::Stand, Move::Hit] } else { [Move::Hit, Move::Stand] };
        preferred.into_iter().chain(self.moves().iter()).find(|&each| self.moves().can(each))
    }

    /// The value of the first face-up card, or 0.
    pub fn upcard(&self) -> u8 {
        self.dealer.cards.first().map_or(0, |&card| self.shapes.scoring().value(card))
    }

    pub fn read(&self, fact: Fact) -> i64 {
        match fact {
            Fact::Others => self
                .view_of_others()
                .map_or(0, |(layout, own, _)| layout.hands.len() as i64 - i64::from(own.is_some())),
            Fact::Other(place, fact) => match self.find_other(place) {
                Some((layout, hand, _)) if layout.hands[hand].down == 0 => {
                    let hand = &layout.hands[hand].hand;
                    fact.read(
                        hand.cards(),
                        self.shapes.get(Side::Player, hand.shape()),
                        self.shapes.scoring(),
                    )
                }
                _ => self.read_of(|| self.other(place), fact),
            },
            // No answer is kept under this value, so the script will be refused the table.
            Fact::Table(fact) => self.round.map_or(i64::MIN, |round| round.read(fact)),
            Fact::Second(fact) => self.read_of(|| self.second(), fact),
            Fact::Hand(side, fact) => {
                fact.read(self.side(side).cards, self.shape(side), self.shapes.scoring())
            }
            Fact::Upcard => self.upcard().into(),
            _ => self.table.map_or(0, |table| table.read(fact)),
        }
    }

    /// A hand that is not there reads as −1.
    #[inline(never)]
    fn read_of(&self, hand: impl FnOnce() -> Option<SeenHand<'a>>, fact: HandFact) -> i64 {
        hand().map_or(-1, |(cards, shape)| fact.read(&cards, &shape, self.shapes.scoring()))
    }

    /// Tells the trace, if there is one, that these facts were read.
    #[inline]
    pub fn note(&self, facts: &[Fact]) {
        if let Some(trace) = self.trace {
            trace.reads.borrow_mut().extend_from_slice(facts);
        }
    }
}
