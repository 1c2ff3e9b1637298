//! What lasts from one round to the next, and what feeds a round its cards and its replies.

use super::{Ask, Round, Want};
use crate::hooks::{self, HandView, Player, Rules, Scene, TableView};
use crate::table::{Count, Money, Payout, Purse, Question, Reply, SeatId, Shoe, SideStake, Wager};
use crate::text::Result;

pub struct Table {
    pub rules: Rules,
    pub shoe: Shoe,
    /// Both are by seat.
    pub names: Vec<String>,
    pub purses: Vec<Purse>,
    /// The seat that results are about.
    pub you: SeatId,
    /// Whether a bet is [cut to the bankroll](Purse).
    pub is_limited: bool,
    /// The round under way, or the last one. After an error it shows how far the round got.
    pub round: Round,
}

impl Table {
    /// With no limit on anyone's money.
    pub fn new(rules: Rules, shoe: Shoe, names: Vec<String>, you: SeatId) -> Table {
        let purses = vec![Purse::default(); names.len()];
        Table { rules, shoe, names, purses, you, is_limited: false, round: Round::default() }
    }

    /// Starts every seat afresh: with this bankroll as its limit, or with 0 and no limit.
    pub fn fill_purses(&mut self, bankroll: Option<Money>) {
        self.purses.fill(Purse::new(bankroll.unwrap_or_default()));
        self.is_limited = bankroll.is_some();
    }

    /// Clears the last round away, and shuffles if that is due.
    #[inline]
    pub fn begin_round(&mut self) {
        self.round.clear();
        self.shoe.begin_round();
    }

    #[inline]
    pub fn count(&self, seat: SeatId) -> Count<'_> {
        Count::new(&self.shoe, &self.round.layout.hidden, seat)
    }

    /// Shows `look` what a seat sees before the deal, when it is asked for its bet or for a side bet.
    #[inline]
    pub fn before_the_deal<T>(
        &self,
        seat: SeatId,
        side_bet: Option<usize>,
        look: impl FnOnce(&Scene) -> T,
    ) -> T {
        let (mut table, none) = (TableView::new(self.count(seat), &self.purses[seat]), HandView::default());
        table.side_bet = side_bet.map(|number| (number, self.rules.side_bets[number].name.as_str()));
        look(&Scene {
            shapes: &self.rules.shapes,
            hand: none,
            dealer: none,
            table: Some(&table),
            trace: None,
        })
    }

    /// A bet as the table's limits and the seat's bankroll allow it, beside what it has `staked`.
    #[inline]
    pub fn allowed(&self, seat: SeatId, bet: u32, staked: u64) -> u32 {
        let (house, bet) = (&self.rules.house, self.rules.house.within_limits(bet));
        if self.is_limited { self.purses[seat].cut(bet, staked, house.min_bet) } else { bet }
    }

    /// Whether a limited bankroll is short of the least bet.
    #[inline]
    pub fn is_broke(&self, seat: SeatId) -> bool {
        self.is_limited && self.purses[seat].is_broke(self.rules.house.min_bet)
    }

    #[inline]
    pub fn banker(&self) -> Option<SeatId> {
        self.round.layout.banker
    }

    /// The seats that bet: all but the banker's.
    #[inline]
    pub fn punters(&self) -> impl Iterator<Item = SeatId> + Clone + use<> {
        let banker = self.banker();
        (0..self.names.len()).filter(move |&seat| Some(seat) != banker)
    }

    /// Seats bet in the order of play.
    #[inline(always)]
    pub fn bet(&mut self, seat: SeatId, wager: &Wager) {
        let mut staked = 0;
        for hand in 0..wager.hands(self.rules.house.hands) {
            let bet = self.allowed(seat, wager.on(hand), staked);
            self.round.layout.place(seat, bet);
            staked += u64::from(bet);
        }
    }

    /// Puts a side bet on each of the seat's spots that has a bet. It has no least size.
    pub fn bet_on_the_side(&mut self, seat: SeatId, side_bet: usize, stake: u32) {
        let (layout, stake) = (&mut self.round.layout, stake.min(self.rules.house.max_bet));
        for spot in 0..layout.spots.len() {
            let stake =
                if self.is_limited { self.purses[seat].cut(stake, layout.staked(seat), 1) } else { stake };
            if layout.spots[spot].seat == seat && layout.spots[spot].bet > 0 && stake > 0 {
                layout.side_stakes.push(SideStake {
                    side_bet,
                    spot,
                    stake,
                    verdict: None,
                    payout: Payout::ZERO,
                });
            }
        }
    }

    /// Starts the round, once the bets are made.
    #[inline]
    pub fn start(&mut self) -> Result<()> {
        self.round.start(&mut self.rules)
    }

    #[inline]
    pub fn deal_card(&mut self) -> Result<()> {
        self.round.take_card(self.shoe.draw()?, &mut self.rules)
    }

    /// Shows `look` what the seat sees that is asked.
    #[inline]
    pub fn show<T>(&self, ask: Ask, look: impl FnOnce(&Scene) -> T) -> T {
        self.show_in(&self.round, ask, look)
    }

    /// The same, for a round that is not on the table.
    #[inline]
    pub fn show_in<T>(&self, round: &Round, ask: Ask, look: impl FnOnce(&Scene) -> T) -> T {
        let (layout, playing) = (&round.layout, &round.layout.hands[ask.hand]);
        let mut table = TableView::new(self.count(ask.seat), &self.purses[ask.seat]);
        table.ask(ask.question);
        let (hand, dealer) = if let Question::Bank(_) = ask.question {
            table.take_bank(layout);
            ((&layout.bankers_hand).into(), HandView::default())
        } else {
            table.take_hand(layout, ask.hand);
            ((&playing.hand).into(), (&layout.face_up).into())
        };
        look(&Scene { shapes: &self.rules.shapes, hand, dealer, table: Some(&table), trace: None })
    }

    /// What a player would reply.
    #[inline]
    pub fn consult(&self, ask: Ask, player: &mut dyn Player) -> Result<Reply> {
        self.show(ask, |scene| hooks::ask(player, ask.question, scene))
    }

    #[inline]
    pub fn reply(&mut self, reply: Reply) -> Result<()> {
        self.round.take_reply(reply, &mut self.rules)
    }

    /// Deals until a seat has to be asked. If the round ends first, it is settled.
    #[inline]
    pub fn carry_on(&mut self) -> Result<Option<Ask>> {
        loop {
            match self.round.want() {
                Want::Card => self.deal_card()?,
                Want::Reply(ask) => return Ok(Some(ask)),
                Want::Nothing => {
                    self.settle();
                    return Ok(None);
                }
            }
        }
    }

    /// Enters a round that is over in the purses.
    #[inline]
    pub fn settle(&mut self) {
        let layout = &self.round.layout;
        for spots in layout.spots.chunk_by(|a, b| a.seat == b.seat) {
            let (bet, net) =
                spots.iter().fold((0, Money::ZERO), |(bet, net), spot| (spot.bet.max(bet), net + spot.net()));
            let seat = spots[0].seat;
            self.purses[seat].settle(bet, if layout.side_stakes.is_empty() { net } else { layout.net(seat) });
        }
        if let Some(banker) = layout.banker {
            self.purses[banker].settle(0, layout.net(banker));
        }
    }

    /// Plays a round whose bets are made, with a player for each seat.
    pub fn play(&mut self, players: &mut [Box<dyn Player>]) -> Result<()> {
        self.start()?;
        while let Some(ask) = self.carry_on()? {
            self.reply(self.consult(ask, &mut *players[ask.seat])?)?;
        }
        Ok(())
    }
}
