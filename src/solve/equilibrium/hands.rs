//! Hands as the two sides know them: as a pile of face-up cards and a pile of hidden ones, each in no order.

use super::unsolvable;
use crate::cards::Card;
use crate::hooks::{Aspect, HandFact, Hook};
use crate::solve::classes::{Signature, signature};
use crate::solve::detail::Witness;
use crate::solve::kinds::{Kind, Pile};
use crate::solve::oracle::Oracle;
use crate::solve::shown::ShownStart;
use crate::table::{House, Marks, ShapeId, Side, Step};
use crate::text::Result;

/// No game that is small enough to be solved has a longer hand.
pub const MOST_CARDS: usize = 40;

/// What both sides know.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct InView {
    /// The dealer's face-up cards, and the punter's.
    pub upcards: Pile,
    pub shown: Pile,
    /// Of the punter's hand. They tell the stake, any raise, and which moves have been made.
    pub marks: Marks,
}

/// What the punter knows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Holding {
    pub seen: InView,
    pub hidden: Pile,
}

impl InView {
    /// The dealer's face-up cards, the stake and any raise.
    pub fn at_first(self) -> InView {
        InView { upcards: self.upcards, shown: Pile::EMPTY, marks: self.marks.at_first() }
    }
}

fn is_down(place: usize, marks: Marks, house: &House) -> bool {
    marks.face_down(place + 1, house).checked_shr(place as u32) == Some(1)
}

impl Holding {
    pub fn len(self) -> usize {
        self.seen.shown.len() + self.hidden.len()
    }

    /// Every card that the punter knows to be out of the shoe.
    pub fn out(self) -> Pile {
        self.seen.upcards + self.seen.shown + self.hidden
    }

    pub fn with_card(mut self, kind: Kind, house: &House) -> Holding {
        let pile =
            if is_down(self.len(), self.seen.marks, house) { &mut self.hidden } else { &mut self.seen.shown };
        *pile = *pile + Pile::one(kind);
        self
    }

    pub fn with_upcard(mut self, kind: Kind) -> Holding {
        self.seen.upcards = self.seen.upcards + Pile::one(kind);
        self
    }

    pub fn with_marks(self, marks: Marks) -> Holding {
        Holding { seen: InView { marks, ..self.seen }, ..self }
    }

    /// With the marks as [`Scene::others`](crate::hooks::Scene::others) gives them, which count only face-up cards.
    pub fn as_the_banker_sees_it(self) -> InView {
        let marks = self.seen.marks;
        InView { marks: Marks { unhit: marks.unhit - self.hidden.len() as i8, ..marks }, ..self.seen }
    }
}

/// Real cards in one order, to be shown to a hook.
pub struct Sample {
    pub cards: Vec<Card>,
    shape: ShapeId,
    /// For each place, whether its card is the same in every order that the sample stands for.
    is_settled: Vec<bool>,
}

impl Sample {
    /// `sources` says for each place which of the two piles its card is from. A place is skipped if that pile is used up.
    fn new(
        side: Side,
        piles: [Pile; 2],
        sources: impl Iterator<Item = usize>,
        marks: Marks,
        oracle: &mut Oracle,
    ) -> Sample {
        let is_of_one_kind = piles.map(|pile| pile.kinds().min() == pile.kinds().max());
        let mut kinds = piles.map(Pile::kinds);
        let places = sources.filter_map(|pile| {
            Some((oracle.detail.kinds.witness(kinds[pile].next()?), is_of_one_kind[pile]))
        });
        let (cards, is_settled): (Vec<Card>, _) = places.unzip();
        Sample { shape: oracle.rules.shapes.of(side, &cards, marks), cards, is_settled }
    }

    pub fn of_punter(holding: Holding, oracle: &mut Oracle) -> Sample {
        let house = oracle.rules.house.clone();
        let marks = holding.seen.marks;
        let sources = (0..holding.len()).map(|place| usize::from(is_down(place, marks, &house)));
        Sample::new(Side::Player, [holding.seen.shown, holding.hidden], sources, marks, oracle)
    }

    /// `own` is the hole cards, and any that the dealer has drawn.
    pub fn of_dealer(upcards: Pile, own: Pile, oracle: &mut Oracle) -> Sample {
        let house = oracle.rules.house.clone();
        let dealt = house.deal.iter().filter(|step| step.side() == Side::Dealer);
        let sources =
            dealt.map(|&step| usize::from(step == Step::Hole)).chain(std::iter::repeat_n(1, own.len()));
        Sample::new(Side::Dealer, [upcards, own], sources, Marks::NONE, oracle)
    }

    /// Whether a fact is about one place, whose card differs between the orders that the sample stands for.
    fn hangs_on_order(&self, fact: HandFact) -> bool {
        matches!(fact.aspect(), Aspect::WorthAt(place) | Aspect::RankAt(place)
            if self.is_settled.get(usize::from(place)) == Some(&false))
    }

    /// For a punter's hand. A sample whose order matters never shares the answers of one whose order does not, so that
    /// its own reads are checked.
    pub fn signature(&self, facts: &[HandFact], oracle: &Oracle) -> Signature {
        let mut signature = signature(facts, Side::Player, self.witness(), oracle);
        signature.extend(facts.iter().map(|&fact| i64::from(self.hangs_on_order(fact))));
        signature
    }

    pub fn witness(&self) -> Witness<'_> {
        Witness { cards: &self.cards, shape: self.shape, ordered: self.cards.len(), origin: ShownStart::Deal }
    }
}

/// Refuses if the hook that has just been asked about these hands went by more than their piles.
pub fn check_reads(hook: Hook, hands: [&Sample; 2], oracle: &Oracle) -> Result<()> {
    for read in &oracle.reads {
        let goes_by = match read.fact.aspect() {
            Aspect::Suits | Aspect::SuitAt(_) => "suits",
            Aspect::WorthAt(_) | Aspect::RankAt(_) => {
                if !hands[read.side as usize].hangs_on_order(read.fact) {
                    continue;
                }
                "the order of the cards"
            }
            // A hook can leave out only the hidden cards, and those are a pile of their own.
            Aspect::ScoreWithout(_) => continue,
            Aspect::Size
            | Aspect::Score
            | Aspect::Marks
            | Aspect::ScoreAndMarks
            | Aspect::Worths
            | Aspect::CountOfRank(_)
            | Aspect::CountOfCard(_) => continue,
        };
        return Err(unsolvable(format!("`{hook}` reads `{read}`, and so goes by {goes_by}")));
    }
    Ok(())
}
