//! A round, as a person at the table sees it.

use std::cmp::Ordering;

use super::{Hands, Line, Section, Tone};
use crate::cards::Card;
use crate::jobs::YOU;
use crate::round::{Ask, Table};
use crate::table::{House, Layout, Money, Payout, PlayerHand, Question, SeatId, Step};
use crate::text::printable;

/// The most of a seat's name that is shown beside its cards.
const NAME_WIDTH: usize = 16;

#[derive(Clone, Copy)]
pub struct RoundView<'a> {
    table: &'a Table,
    layout: &'a Layout,
    house: &'a House,
    /// While the round is under way.
    asked: Option<Ask>,
    /// How many of the dealer's cards are shown, while the dealer's turn is gone through.
    dealer_cards: Option<usize>,
}

/// One of the things that a seat wins or loses in a round: a hand, insurance or a side bet.
struct Part {
    name: String,
    payout: Payout,
    stake: u32,
    /// The total of a hand that is bust.
    bust_with: Option<String>,
    reason: Option<String>,
}

impl Part {
    /// As in `hand 2 loses 10 with 25 (bust)`.
    fn told(&self, house: &House) -> String {
        let net = self.payout.on_bet(self.stake);
        let amount = if house.bets { format!(" {}", net.max(Money::ZERO - net)) } else { String::new() };
        let did = match self.payout.cmp(&Payout::ZERO) {
            Ordering::Greater => format!("wins{amount}"),
            Ordering::Less => format!("loses{amount}"),
            Ordering::Equal => "is level".to_owned(),
        };
        let total = self.bust_with.as_ref().map_or(String::new(), |total| format!(" with {total}"));
        let reason = self.reason.as_ref().map_or(String::new(), |reason| format!(" ({reason})"));
        format!("{} {did}{total}{reason}", self.name)
    }
}

impl<'a> RoundView<'a> {
    pub fn finished(table: &'a Table) -> RoundView<'a> {
        RoundView {
            table,
            layout: &table.round.layout,
            house: &table.rules.house,
            asked: None,
            dealer_cards: None,
        }
    }

    /// With the hole cards hidden.
    pub fn under_way(table: &'a Table, ask: Ask) -> RoundView<'a> {
        RoundView { asked: Some(ask), ..RoundView::finished(table) }
    }

    /// A finished round as it stood before each card that the dealer drew.
    pub fn dealers_turn(self) -> impl Iterator<Item = RoundView<'a>> {
        let dealt = self.house.dealt(Step::Up) + self.house.dealt(Step::Hole);
        (dealt..self.layout.dealer.cards().len())
            .map(move |cards| RoundView { dealer_cards: Some(cards), ..self })
    }

    fn is_over(&self) -> bool {
        self.asked.is_none() && self.dealer_cards.is_none()
    }

    fn name(&self, seat: SeatId) -> String {
        printable(if self.table.names[seat] == YOU { &self.house.player } else { &self.table.names[seat] })
    }

    /// A seat that only watches goes by how its hands would have paid.
    fn result(&self, seat: SeatId) -> Ordering {
        match self.layout.staked(seat) {
            0 => self
                .layout
                .spots_of(seat)
                .fold(Payout::ZERO, |sum, spot| sum + spot.payout)
                .cmp(&Payout::ZERO),
            _ => self.layout.net(seat).cmp(&Money::ZERO),
        }
    }

    /// The seat's hands, insurance and side bets.
    fn parts(&self, seat: SeatId) -> Vec<Part> {
        let (layout, rules) = (self.layout, &self.table.rules);
        let has_several_hands = layout.hands_of(seat).count() > 1;
        let hands = layout.hands_of(seat).zip(1..).filter_map(|((_, each), number)| {
            let (verdict, tally) = (each.verdict?, self.house.scoring.tally(each.hand.cards()));
            let payout = rules.payout(verdict, each.stake);
            Some(Part {
                name: if has_several_hands { format!("hand {number}") } else { "the hand".to_owned() },
                payout,
                stake: layout.spots[each.spot].bet,
                bust_with: tally.busted().then(|| self.house.scoring.written(tally.total())),
                reason: Some(rules.verdict(verdict).reason.to_string()),
            })
        });
        let insurance = layout.spots_of(seat).filter_map(|spot| {
            Some(Part {
                name: "insurance".to_owned(),
                payout: spot.insurance?.payout,
                stake: spot.bet,
                bust_with: None,
                reason: None,
            })
        });
        let side_bets = layout.side_stakes_of(seat).map(|side| {
            let side_bet = &rules.side_bets[side.side_bet];
            let reason = side.verdict.map(|id| side_bet.verdict(id).reason.to_string());
            Part {
                name: printable(&side_bet.name),
                payout: side.payout,
                stake: side.stake,
                bust_with: None,
                reason,
            }
        });
        hands.chain(insurance).chain(side_bets).collect()
    }

    /// The reasons of the seat's verdicts.
    fn why(&self, seat: SeatId) -> String {
        let mut reasons: Vec<String> = self.parts(seat).into_iter().filter_map(|part| part.reason).collect();
        reasons.dedup();
        reasons.join("; ")
    }

    /// How a seat did, and why.
    pub fn headline(&self, seat: SeatId) -> Section {
        let (house, net, name) = (self.house, self.layout.net(seat), self.name(seat));
        let amount = if house.bets { format!(" {}", net.max(Money::ZERO - net)) } else { String::new() };
        if self.layout.banker == Some(seat) {
            let (tone, did) = [(Tone::Loss, "loses"), (Tone::Level, "is even"), (Tone::Win, "wins")]
                [(net.cmp(&Money::ZERO) as isize + 1) as usize];
            let whose = if self.table.names[seat] == YOU { "Your".to_owned() } else { format!("{name}'s") };
            return Section::Toned(
                tone,
                format!("{whose} bank {did}{}.", if net == Money::ZERO { "" } else { &amount }),
            );
        }
        let (is_you, result, parts) = (self.table.names[seat] == YOU, self.result(seat), self.parts(seat));
        let subject = if is_you { format!("The {name}") } else { name.clone() };
        let (tone, did) = match result {
            Ordering::Greater => (Tone::Win, format!("wins{amount}")),
            Ordering::Less => (Tone::Loss, format!("loses{amount}")),
            Ordering::Equal => (Tone::Level, "is even".to_owned()),
        };
        let (why, whose) = (self.why(seat), if is_you { "Result" } else { &name });
        let text = match &parts[..] {
            [_] if !house.has_dealer() && house.bets => format!("{whose}: {why} ({net:+})."),
            [_] if !house.has_dealer() => format!("{whose}: {why}."),
            [Part { bust_with: Some(total), .. }] => format!("{subject} {did} with {total}: {why}."),
            [_] if is_you && result == Ordering::Less => {
                format!("The {} wins{amount}: {why}.", house.labels.dealer())
            }
            [_] if is_you && result == Ordering::Equal => format!("Push: {why}."),
            [_] => format!("{subject} {did}: {why}."),
            _ => {
                let parts: Vec<String> = parts.iter().map(|part| part.told(house)).collect();
                format!("{subject} {did} in all: {}.", parts.join("; "))
            }
        };
        Section::Toned(tone, text)
    }

    /// The winner, then your cards and the dealer's, and nothing else.
    pub fn plain(&self) -> String {
        let (house, you, dealer) = (self.house, self.table.you, self.house.labels.dealer());
        let winner = match self.result(you) {
            _ if !house.has_dealer() => self.why(you),
            Ordering::Greater => self.name(you),
            Ordering::Less => dealer.to_owned(),
            Ordering::Equal => "push".to_owned(),
        };
        let line = |name: &str, cards: &[Card]| format!("{name}: {}", house.notation.cards(cards));
        let hands = self.layout.hands_of(you).map(|(_, each)| line(&self.name(you), each.hand.cards()));
        let dealer = house.has_dealer().then(|| line(dealer, self.layout.dealer.cards()));
        std::iter::once(winner).chain(hands).chain(dealer).collect::<Vec<_>>().join("\n")
    }

    /// Each hand and its score.
    pub fn hands(&self) -> Hands {
        let lines = self.layout.hands.iter().enumerate().map(|(place, each)| self.player_line(place, each));
        Hands::new(lines.collect(), self.dealer_line(), self.house)
    }

    fn dealer_line(&self) -> Line {
        let (cards, dealer) = (self.layout.dealer.cards(), self.house.labels.dealer());
        let holder = self.layout.banker.map(|seat| &self.table.names[seat]).filter(|name| *name != dealer);
        let label = holder.map_or(dealer.to_owned(), |name| {
            format!("{dealer} ({})", printable(name).chars().take(NAME_WIDTH).collect::<String>())
        });
        if self.asked.is_none() || self.is_bankers_turn() {
            return Line {
                is_active: self.is_bankers_turn(),
                ..Line::of(label, &cards[..self.dealer_cards.unwrap_or(cards.len())], self.house)
            };
        }
        let mut line = Line { label, ..Line::of_dealer(self.layout.face_up.cards(), self.house) };
        line.cards.truncate(cards.len());
        line
    }

    fn is_bankers_turn(&self) -> bool {
        self.asked.is_some_and(|ask| matches!(ask.question, Question::Bank(_)))
    }

    fn player_line(&self, place: usize, each: &PlayerHand) -> Line {
        let (layout, seat) = (self.layout, self.layout.spot_of(place).seat);
        let (name, number) =
            (self.name(seat).chars().take(NAME_WIDTH).collect::<String>(), layout.place_at_seat(place) + 1);
        let label = match (
            self.table.punters().count() > 1 || self.table.names[seat] != YOU,
            layout.hands_of(seat).count() > 1,
        ) {
            (true, true) => format!("{name}, hand {number}"),
            (false, true) => format!("hand {number}"),
            (_, false) => name,
        };
        let in_view = self.asked.map_or(self.table.you, |ask| ask.seat);
        let is_one_of_friends = self.asked.is_none() && self.table.names[seat] != YOU;
        Line {
            remark: self.remarks(place, each).join(", "),
            is_active: layout.hands.len() > 1
                && !self.is_bankers_turn()
                && self.asked.is_some_and(|ask| ask.hand == place),
            is_small: self.table.punters().count() > 1 && (seat != in_view || is_one_of_friends),
            ..if seat == in_view {
                Line::of(label, each.hand.cards(), self.house)
            } else {
                Line::of_faces(label, each.faces().collect(), self.house)
            }
        }
    }

    fn remarks(&self, place: usize, each: &PlayerHand) -> Vec<String> {
        let (spot, bets, has_company) =
            (self.layout.spot_of(place), self.house.bets, self.layout.hands.len() > 1);
        let [stake, free] =
            [each.stake.whole(), each.stake.free.into()].map(|times| u64::from(times) * u64::from(spot.bet));
        let has_company = has_company || self.table.names[spot.seat] != YOU;
        let is_unstaked =
            self.asked.is_some_and(|ask| matches!(ask.question, Question::Stake(_)) && ask.hand <= place);
        let mut remarks = Vec::new();
        if bets && is_unstaked {
            remarks.push(format!("bet {stake}"));
        } else if bets && (!self.is_over() || has_company || each.stake.whole() > 1) {
            remarks.push(if free > 0 {
                format!("stake {stake} ({free} free)")
            } else {
                format!("stake {stake}")
            });
        }
        if let Some(id) = each.verdict.filter(|_| has_company && (self.dealer_cards.is_none() || !each.stood))
        {
            let (verdict, net) =
                (self.table.rules.verdict(id), self.table.rules.payout(id, each.stake).on_bet(spot.bet));
            let result = if bets { format!("{net:+}") } else { verdict.outcome.name().to_owned() };
            remarks.push(format!("{result}: {}", verdict.reason));
        }
        if !self.is_over()
            && self.layout.hands.iter().position(|other| other.spot == each.spot) == Some(place)
        {
            remarks.extend(spot.insurance.map(|_| "insured".to_owned()));
            let sides = self.layout.side_stakes.iter().filter(|side| side.spot == each.spot);
            remarks.extend(sides.map(|side| {
                format!("{} on {}", side.stake, printable(&self.table.rules.side_bets[side.side_bet].name))
            }));
        }
        remarks
    }
}
