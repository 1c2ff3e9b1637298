//! A round, as a person at the table sees it.

use anstyle::{AnsiColor, Style};

use crate::cards::{Card, Notation, Suit};
use crate::cli::terminal::{BOLD, DIM, GREEN, RED, WIDTH, paint};
use crate::hooks::Rules;
use crate::round::{Ask, Table};
use crate::table::{House, Layout, Money, Payout, PlayerHand, Spot, Step};
use crate::text::printable;

const CARD_WIDTH: usize = 5;
const BACK: Style = AnsiColor::Blue.on_default();

#[derive(Clone, Copy)]
pub struct RoundView<'a> {
    round: &'a Layout,
    rules: &'a Rules,
    /// The hand that is asked about, while the round is under way.
    asked: Option<usize>,
    /// How many of the dealer's cards are shown, while the dealer's turn is gone through.
    dealer_cards: Option<usize>,
}

/// One hand on the table. A hole card is `None`.
struct Line {
    label: String,
    cards: Vec<Option<Card>>,
    score: String,
    remark: String,
    is_active: bool,
}

impl<'a> RoundView<'a> {
    pub fn finished(table: &'a Table) -> RoundView<'a> {
        RoundView { round: &table.round.layout, rules: &table.rules, asked: None, dealer_cards: None }
    }

    /// With the hole cards hidden.
    pub fn under_way(table: &'a Table, ask: Ask) -> RoundView<'a> {
        RoundView { asked: Some(ask.hand), ..RoundView::finished(table) }
    }

    /// A finished round as it stood before each card that the dealer drew.
    pub fn dealers_turn(self) -> impl Iterator<Item = RoundView<'a>> {
        let dealt = self.rules.house.dealt(Step::Up) + self.rules.house.dealt(Step::Hole);
        (dealt..self.round.dealer.cards().len())
            .map(move |cards| RoundView { dealer_cards: Some(cards), ..self })
    }

    fn is_over(&self) -> bool {
        self.asked.is_none() && self.dealer_cards.is_none()
    }

    fn spot(&self) -> &Spot {
        &self.round.spots[0]
    }

    fn player(&self) -> String {
        printable(&self.rules.house.player)
    }

    fn reasons(&self) -> String {
        let mut reasons: Vec<&str> = self
            .round
            .hands
            .iter()
            .filter_map(|hand| Some(&*self.rules.verdict(hand.verdict?).reason))
            .collect();
        reasons.dedup();
        let insurance = |won| if won > Payout::ZERO { "insurance pays" } else { "insurance is lost" };
        reasons.extend(self.spot().insurance.map(insurance));
        reasons.join("; ")
    }

    /// Who won, and why.
    pub fn headline(&self) -> String {
        let (house, net) = (&self.rules.house, self.spot().net());
        let amount = if house.bets { format!(" {}", net.max(Money::ZERO - net)) } else { String::new() };
        let (style, winner) = match self.spot().payout.cmp(&Payout::ZERO) {
            std::cmp::Ordering::Greater => (GREEN, format!("The {} wins{amount}", self.player())),
            std::cmp::Ordering::Less => (RED, format!("The dealer wins{amount}")),
            std::cmp::Ordering::Equal => (
                Style::new(),
                if self.round.hands.len() > 1 || self.spot().insurance.is_some() { "Even" } else { "Push" }
                    .to_owned(),
            ),
        };
        let text = match (house.has_dealer(), house.bets) {
            (true, _) => format!("{winner}: {}.", self.reasons()),
            (false, true) => format!("Result: {} ({net:+}).", self.reasons()),
            (false, false) => format!("Result: {}.", self.reasons()),
        };
        paint(style.bold(), super::wrapped("", &text))
    }

    /// The winner, then each hand's cards, and nothing else.
    pub fn plain(&self) -> String {
        let house = &self.rules.house;
        let winner = match self.spot().payout.cmp(&Payout::ZERO) {
            _ if !house.has_dealer() => self.reasons(),
            std::cmp::Ordering::Greater => self.player(),
            std::cmp::Ordering::Less => "dealer".to_owned(),
            std::cmp::Ordering::Equal => "push".to_owned(),
        };
        let hands = self
            .round
            .hands
            .iter()
            .map(|each| format!("{}: {}", self.player(), house.notation.cards(each.hand.cards())));
        let dealer = house
            .has_dealer()
            .then(|| format!("dealer: {}", house.notation.cards(self.round.dealer.cards())));
        std::iter::once(winner).chain(hands).chain(dealer).collect::<Vec<_>>().join("\n")
    }

    /// Each hand and its score. Drawn, the dealer sits across the table; as text, comes last.
    pub fn hands(&self, drawn: bool) -> String {
        let lines =
            self.round.hands.iter().enumerate().map(|(index, hand)| self.player_line(index, hand)).collect();
        set(lines, self.dealer_line(), &self.rules.house, drawn)
    }

    /// A hand against the face-up cards, outside any round.
    pub fn sketch(hand: &[Card], face_up: &[Card], house: &House, drawn: bool) -> String {
        set(
            vec![Line::of(printable(&house.player), hand, house)],
            Line::of_dealer(face_up, house),
            house,
            drawn,
        )
    }

    fn dealer_line(&self) -> Line {
        let (cards, house) = (self.round.dealer.cards(), &self.rules.house);
        match self.asked {
            None => Line::of("dealer".to_owned(), &cards[..self.dealer_cards.unwrap_or(cards.len())], house),
            Some(_) => Line::of_dealer(self.round.face_up.cards(), house),
        }
    }

    fn player_line(&self, index: usize, each: &PlayerHand) -> Line {
        let (spot, bets, is_split) = (self.spot(), self.rules.house.bets, self.round.hands.len() > 1);
        let [stake, free] =
            [each.stake.whole(), each.stake.free.into()].map(|times| u64::from(times) * u64::from(spot.bet));
        let mut remarks = Vec::new();
        if bets && (!self.is_over() || is_split || each.stake.whole() > 1) {
            remarks.push(if free > 0 {
                format!("stake {stake} ({free} free)")
            } else {
                format!("stake {stake}")
            });
        }
        if let Some(id) = each.verdict.filter(|_| is_split && self.dealer_cards.is_none()) {
            let (verdict, net) = (self.rules.verdict(id), self.rules.payout(id, each.stake).on_bet(spot.bet));
            remarks.push(format!(
                "{}: {}",
                if bets { format!("{net:+}") } else { verdict.outcome.name().to_owned() },
                verdict.reason
            ));
        }
        remarks.extend(
            (index == 0 && spot.insurance.is_some() && !self.is_over()).then(|| "insured".to_owned()),
        );
        let label = if is_split { format!("hand {}", index + 1) } else { self.player() };
        let is_active = is_split && self.asked == Some(index);
        Line {
            remark: remarks.join(", "),
            is_active,
            ..Line::of(label, each.hand.cards(), &self.rules.house)
        }
    }
}

fn set(mut lines: Vec<Line>, dealer: Line, house: &House, drawn: bool) -> String {
    if house.has_dealer() {
        lines.insert(if drawn { 0 } else { lines.len() }, dealer);
    }
    let indent = lines.iter().map(|line| line.label.chars().count()).max().unwrap_or(0) + 3;
    lines
        .iter()
        .map(|line| if drawn { line.drawn(indent) } else { line.written(house.notation) })
        .collect::<Vec<_>>()
        .join("\n")
}

impl Line {
    fn of(label: String, cards: &[Card], house: &House) -> Line {
        let tally = house.scoring.tally(cards);
        let is_soft = tally.soft() && tally.len() > 1 && tally.total() < house.scoring.target();
        let score = if cards.is_empty() {
            String::new()
        } else {
            format!("{}{}", if is_soft { "soft " } else { "" }, tally.total())
        };
        Line {
            label,
            cards: cards.iter().copied().map(Some).collect(),
            score,
            remark: String::new(),
            is_active: false,
        }
    }

    /// It is never given a hole card, so it cannot show one.
    fn of_dealer(face_up: &[Card], house: &House) -> Line {
        let mut shown = face_up.iter().copied();
        let cards = house
            .deal
            .iter()
            .filter(|&&whom| whom != Step::Player)
            .map(|&whom| if whom == Step::Up { shown.next() } else { None });
        Line { cards: cards.collect(), ..Line::of("dealer".to_owned(), face_up, house) }
    }

    fn written(&self, notation: Notation) -> String {
        let cards: Vec<String> = self
            .cards
            .iter()
            .map(|card| card.map_or_else(|| "??".to_owned(), |card| notation.card(card)))
            .collect();
        let score = if self.score.is_empty() { String::new() } else { format!(" ({})", self.score) };
        let text = format!("{}: {}{score} {}", self.label, cards.join(notation.separator()), self.remark);
        format!("{}{}", text.trim_end(), if self.is_active { "  <- playing" } else { "" })
    }

    /// Three rows for each shelf of cards, with the score and the remark beside the last.
    fn drawn(&self, indent: usize) -> String {
        const BESIDE: usize = 26;
        let mut rows = Vec::new();
        for shelf in self.cards.chunks((WIDTH.saturating_sub(indent + BESIDE) / CARD_WIDTH).max(1)) {
            let label = if rows.is_empty() {
                format!("{} {}", if self.is_active { "▶" } else { " " }, self.label)
            } else {
                String::new()
            };
            let label = paint(if self.is_active { BOLD } else { Style::new() }, format!("{label:indent$}"));
            let edge = |edge: &str| format!("{:indent$}{}", "", paint(DIM, edge.repeat(shelf.len())));
            rows.extend([
                edge("╭───╮"),
                label + &shelf.iter().map(|&card| face(card)).collect::<String>()[..],
                edge("╰───╯"),
            ]);
        }
        let (last, room) = (
            rows.len() - 1,
            WIDTH.saturating_sub(indent + 1 + CARD_WIDTH * self.cards.len()).max(BESIDE - 1),
        );
        rows[last - 1] += &format!(" {}", paint(BOLD, &self.score));
        if self.remark.chars().count() > room {
            rows.push(super::wrapped(&" ".repeat(indent), &self.remark));
        } else if !self.remark.is_empty() {
            rows[last] += &format!(" {}", self.remark);
        }
        rows.join("\n")
    }
}

fn face(card: Option<Card>) -> String {
    let inside = card.map_or_else(
        || paint(BACK, "▒▒▒"),
        |card| {
            paint(
                if matches!(card.suit(), Suit::Hearts | Suit::Diamonds) {
                    AnsiColor::Red
                } else {
                    AnsiColor::Black
                }
                .on(AnsiColor::BrightWhite),
                format!("{:>2}{}", card.rank().name(), card.suit().symbol()),
            )
        },
    );
    format!("{0}{inside}{0}", paint(DIM, "│"))
}
