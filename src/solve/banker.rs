//! Asks a strategy that holds the bank, and tells the solver which facts of the two hands its answer went by.

use super::refusal;
use crate::hooks::{Fact, HandFact, HandView, Player, Rules, Scene, TableView, Trace};
use crate::table::{Account, Count, Hand, Layout, Marks, Move, Question, Shoe, Side, face_up};
use crate::text::Result;

/// A strategy that draws for the dealer where that is at will.
pub struct ScriptedBanker {
    player: Box<dyn Player>,
    /// Whether the strategy has been seen to look at the punters' hands.
    pub reads_the_punters: bool,
}

impl ScriptedBanker {
    pub fn new(player: Box<dyn Player>) -> ScriptedBanker {
        ScriptedBanker { player, reads_the_punters: false }
    }

    /// Whether the banker draws against one punter's hand. `shoe` is a fresh one, which the banker may not look at.
    pub fn hits(&mut self, [hand, dealer]: [HandView; 2], shoe: &Shoe, rules: &mut Rules) -> Result<bool> {
        let marks = rules.shapes.get(Side::Player, hand.shape).marks;
        let down = marks.face_down(hand.cards.len(), &rules.house);
        let (mut layout, account, trace) = (Layout::default(), Account::default(), Trace::default());
        layout.place(0, 1);
        layout.open_hands();
        (layout.hands[0].hand, layout.hands[0].down) = (Hand::of(hand.cards, hand.shape), down);
        let mut table = TableView::new(Count::new(shoe, &[], 0), &account);
        table.ask(Question::Bank(Move::Stand));
        table.take_bank(&layout);

        let shape = rules.shapes.of(Side::Player, dealer.cards, Marks::of_banker(&rules.house, marks.raised));
        let own = HandView { shape, ..dealer };
        let made = self.player.decide(&Scene {
            shapes: &rules.shapes,
            hand: own,
            dealer: HandView::default(),
            table: Some(&table),
            trace: Some(&trace),
        });

        let note = |side, fact| rules.trace.iter().for_each(|trace| trace.note(Fact::Hand(side, fact)));
        let refused = |fact: Fact, why: &str| {
            Err(refusal(format!("the banker cannot be solved: `decide` reads `{fact}`, {why}")))
        };
        for fact in trace.take() {
            self.reads_the_punters |= matches!(fact, Fact::Others | Fact::Other(..));
            match fact {
                Fact::Hand(Side::Player, HandFact::Raised) => note(Side::Player, HandFact::Raised),
                Fact::Hand(Side::Player, fact) => note(Side::Dealer, fact),
                Fact::Hand(Side::Dealer, _) | Fact::Upcard | Fact::Can(_) | Fact::IsFree(_) | Fact::Print => {
                }
                Fact::Others | Fact::Other(..) if marks.splits > 0 => {
                    return refused(fact, "and a split puts several hands on the table");
                }
                Fact::Others => note(Side::Player, HandFact::Splits),
                Fact::Other(_, read) if read.is_about_suits() => {
                    return refused(fact, "and so goes by the suits of the punter's cards");
                }
                Fact::Other(_, read) => {
                    let places = face_up(0..hand.cards.len() as u8, down);
                    let needed = [HandFact::Len, HandFact::Flipped].into_iter().chain(behind(
                        read,
                        down,
                        places.collect(),
                    ));
                    needed.for_each(|fact| note(Side::Player, fact));
                }
                _ => return refused(fact, "and so depends on more than the cards on the table"),
            }
        }
        Ok(made? == Move::Hit)
    }
}

/// The facts of a whole hand that settle one fact of its face-up cards, which lie at these places.
fn behind(read: HandFact, down: u16, places: Vec<u8>) -> Vec<HandFact> {
    let at = |shown: u8, fact: fn(u8) -> HandFact| {
        places.get(usize::from(shown)).map(|&place| fact(place)).into_iter().collect()
    };
    let of_each = |fact: fn(u8) -> HandFact| places.iter().map(move |&place| fact(place));
    match read {
        _ if down == 0 => vec![read],
        HandFact::Len => Vec::new(),
        HandFact::Total | HandFact::Soft | HandFact::Busted | HandFact::Pair | HandFact::Tally => {
            vec![HandFact::TallyWithout(down)]
        }
        HandFact::Natural => {
            vec![HandFact::TallyWithout(down), HandFact::Natural, HandFact::Unhit, HandFact::Switched]
        }
        HandFact::ValueAt(shown) => at(shown, HandFact::ValueAt),
        HandFact::RankAt(shown) => at(shown, HandFact::RankAt),
        HandFact::CountOfRank(_) => of_each(HandFact::RankAt).collect(),
        HandFact::CountOfCard(_) => of_each(HandFact::RankAt).chain(of_each(HandFact::SuitAt)).collect(),
        of_marks => vec![of_marks],
    }
}
