//! Asks a strategy that holds the bank, and tells the solver which facts of the two hands its answer went by.

use super::refusal;
use crate::hooks::{
    Asker, Aspect, Dependence, Fact, HandFact, HandView, Holder, Player, Rules, Scene, TableView, Trace,
};
use crate::table::{Account, Count, Hand, Layout, Marks, Move, Question, Shoe, Side, face_up};
use crate::text::{Error, Result};

/// A strategy that draws for the dealer where that is at will.
pub struct ScriptedBanker {
    player: Box<dyn Player>,
    /// Whether the strategy has been seen to look at the punters' hands.
    pub reads_the_punters: bool,
}

/// The one punter's hand that the banker is shown.
#[derive(Clone, Copy)]
struct ShownPunter {
    marks: Marks,
    len: usize,
    /// A bit for the place of each face-down card.
    down: u16,
}

impl ScriptedBanker {
    pub fn new(player: Box<dyn Player>) -> ScriptedBanker {
        ScriptedBanker { player, reads_the_punters: false }
    }

    /// Whether the banker draws against one punter's hand. `shoe` is a fresh one, which the banker may not look at.
    pub fn hits(&mut self, [hand, dealer]: [HandView; 2], shoe: &Shoe, rules: &mut Rules) -> Result<bool> {
        let marks = rules.shapes.get(Side::Player, hand.shape).marks;
        let len = hand.cards.len();
        let punter = ShownPunter { marks, len, down: marks.face_down(len, &rules.house) };
        let mut layout = Layout::default();
        layout.place(0, 1);
        layout.open_hands();
        layout.hands[0].hand = Hand::of(hand.cards, hand.shape);
        layout.hands[0].down = punter.down;

        let account = Account::default();
        let mut table = TableView::new(Count::new(shoe, &[], 0), &account);
        table.ask(Question::Bank(Move::Stand));
        table.take_bank(&layout);
        let shape = rules.shapes.of(Side::Player, dealer.cards, Marks::of_banker(&rules.house, marks.raised));
        let trace = Trace::default();
        let made = self.player.decide(&Scene {
            shapes: &rules.shapes,
            hand: HandView { shape, ..dealer },
            dealer: HandView::default(),
            table: Some(&table),
            round: None,
            trace: Some(&trace),
        });

        for fact in trace.take() {
            self.pass_on(fact, punter, rules)?;
        }
        Ok(made? == Move::Hit)
    }

    /// Notes a read of the banker's as the reads that `dealer_hits` would make to learn the same, or refuses it.
    fn pass_on(&mut self, fact: Fact, punter: ShownPunter, rules: &Rules) -> Result<()> {
        let note = |side, fact| rules.trace.iter().for_each(|trace| trace.note(Fact::Hand(side, fact)));
        let unfollowed = || refused(fact, "and so depends on more than the cards on the table");
        match fact.dependence(Asker::Banker) {
            Dependence::Nothing | Dependence::Question | Dependence::Output => {}
            Dependence::Hand(holder @ (Holder::Punter | Holder::Dealer), _) => {
                let Fact::Hand(_, read) = fact else { return Err(unfollowed()) };
                note(if holder == Holder::Punter { Side::Player } else { Side::Dealer }, read);
            }
            Dependence::NumberOfHands | Dependence::Hand(Holder::AnotherSeat, _)
                if punter.marks.splits > 0 =>
            {
                return Err(refused(fact, "and a split puts several hands on the table"));
            }
            Dependence::NumberOfHands => {
                self.reads_the_punters = true;
                note(Side::Player, HandFact::Splits);
            }
            Dependence::Hand(Holder::AnotherSeat, _) => {
                let Fact::Other(_, read) = fact else { return Err(unfollowed()) };
                let Some(needed) = punter.facts_behind(read) else {
                    return Err(refused(fact, "and so goes by the suits of the punter's cards"));
                };
                self.reads_the_punters = true;
                for fact in [HandFact::Len, HandFact::Flipped].into_iter().chain(needed) {
                    note(Side::Player, fact);
                }
            }
            Dependence::Hand(Holder::PuntersSecondHand, _)
            | Dependence::Upcard
            | Dependence::Stakes
            | Dependence::Shoe
            | Dependence::Money
            | Dependence::Table
            | Dependence::Memory
            | Dependence::Unrepeatable => return Err(unfollowed()),
        }
        Ok(())
    }
}

fn refused(fact: Fact, why: &str) -> Error {
    refusal(format!("the banker cannot be solved: `decide` reads `{fact}`, {why}"))
}

impl ShownPunter {
    /// The facts of the whole hand that settle one fact of its face-up cards. There are none for a fact of suits.
    fn facts_behind(self, read: HandFact) -> Option<Vec<HandFact>> {
        let places: Vec<u8> = face_up(0..self.len as u8, self.down).collect();
        let at = |shown: u8, fact: fn(u8) -> HandFact| {
            Vec::from_iter(places.get(usize::from(shown)).map(|&place| fact(place)))
        };
        let of_each = |fact: fn(u8) -> HandFact| places.iter().map(move |&place| fact(place));
        let shown_score = HandFact::TallyWithout(self.down);
        Some(match read.aspect() {
            Aspect::Suits | Aspect::SuitAt(_) => return None,
            _ if self.down == 0 => vec![read],
            Aspect::Size => Vec::new(),
            Aspect::Marks => vec![read],
            Aspect::Score => vec![shown_score],
            Aspect::ScoreAndMarks => vec![shown_score, read, HandFact::Unhit, HandFact::Switched],
            Aspect::ScoreWithout(_) | Aspect::Worths => of_each(HandFact::ValueAt).collect(),
            Aspect::WorthAt(shown) => at(shown, HandFact::ValueAt),
            Aspect::RankAt(shown) => at(shown, HandFact::RankAt),
            Aspect::CountOfRank(_) => of_each(HandFact::RankAt).collect(),
            Aspect::CountOfCard(_) => of_each(HandFact::RankAt).chain(of_each(HandFact::SuitAt)).collect(),
        })
    }
}
