//! A hook's arguments are views of one [`Call`], and every look through them is noted as a read.

use std::cell::RefCell;
use std::rc::Rc;

use arrayvec::ArrayVec;
use rhai::Dynamic;
use scoped_tls_hkt::scoped_thread_local;

use super::hand::HandValue;
use super::round::RoundValue;
use super::rulings::MoveValue;
use super::table::TableValue;
use crate::cards::Card;
use crate::hooks::{AfterRound, Fact, HandFact, Hook, RoundView, Scene, TableFact};
use crate::script::context::Context;
use crate::table::{House, Move, OwnScore, Side, first_places};
use crate::text::{Error, Result};

/// Which hand in play a view is of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Whose {
    Side(Side),
    Other(u8),
    Second,
}

impl Whose {
    pub fn fact(self, fact: HandFact) -> Fact {
        match self {
            Whose::Side(side) => Fact::Hand(side, fact),
            Whose::Other(place) => Fact::Other(place, fact),
            Whose::Second => Fact::Second(fact),
        }
    }
}

// Rhai's values cannot borrow, so the scene of the call under way is lent to the thread. No view outlives its call.
scoped_thread_local!(static SCENE: for<'a> &'a Scene<'a>);

/// One call of a hook. Each fact is read from the [`Scene`] only when the script asks for it.
pub struct Call {
    pub context: Rc<Context>,
    pub hook: Hook,
    /// How many opening cards each side gets.
    dealt: [usize; 2],
    /// By side, a bit for the place of each opening card that is dealt face down.
    dealt_down: [u16; 2],
    /// The playing and the betting count, whose faults matter only if they are read. They may be hooks of the
    /// same script, so they are worked out before this call starts. A count that depends on this call is missing.
    counts: [Option<Result<i32>>; 2],
    /// The payments and the reminders that the call has listed.
    pub after_round: RefCell<AfterRound>,
    /// Whether this is a call of `after_round`, in a game that is known to pay.
    pub(super) may_pay: bool,
}

impl Call {
    pub fn during<T>(
        context: &Rc<Context>,
        hook: Hook,
        house: &House,
        may_pay: bool,
        scene: &Scene,
        run: impl FnOnce(&Rc<Call>) -> T,
    ) -> T {
        let count = |fact| match (hook, fact) {
            (Hook::PlayingCount, _) | (Hook::BettingCount, Fact::BettingCount) => None,
            _ => Some(scene.table.map_or(Ok(0), |table| table.read_count(fact))),
        };
        let call = Rc::new(Call {
            counts: [Fact::PlayingCount, Fact::BettingCount].map(count),
            context: context.clone(),
            hook,
            after_round: RefCell::default(),
            may_pay,
            dealt: [house.opening_cards(), house.deal.len() - house.opening_cards()],
            dealt_down: [Side::Player, Side::Dealer].map(|side| house.dealt_down(side)),
        });
        SCENE.set(scene, || run(&call))
    }

    pub fn read(&self, fact: Fact) -> i64 {
        if matches!(fact, Fact::PlayingCount | Fact::CountReaches(_) | Fact::BettingCount) {
            return self.read_count(fact).unwrap_or(i64::MIN);
        }
        self.context.note(fact);
        SCENE.with(|scene| self.context.memory.read(fact, scene))
    }

    /// Notes that the call goes by more than its two hands. It is an error unless it is a call of a game's hook in the
    /// real round. `how` completes a sentence about the hook.
    pub fn look_at_the_table(&self, how: &str) -> Result<()> {
        let hook = self.hook;
        if SCENE.with(|scene| scene.round.is_some()) {
            self.context.note(Fact::Table(TableFact::Sight));
            return Ok(());
        }
        let mistake = |only: &str| Error::new(format!("`{hook}` {how}, but {only}"));
        Err(match hook {
            Hook::Score => mistake("a score goes only by the hand's own cards and moves")
                .note("compare hands and seats in `outright` or `showdown`"),
            Hook::Settle => mistake("a side bet sees only its hand and the dealer's")
                .note("a game can pay for more, with `round.pay` in `after_round`"),
            _ if Hook::OF_STRATEGIES.contains(&hook) => {
                mistake("only a game's rules may, since that could show a hidden card")
                    .note("a strategy has `table.others`, `table.place`, `table.bankroll` and `table.kitty`")
            }
            _ => Error::refused(format!(
                "the game cannot be solved: `{hook}` {how}, and the solver does not follow that"
            ))
            .note_for_terminal("`vingtun sim` measures what cannot be solved exactly"),
        })
    }

    /// Only for a call that has [looked at the table](Call::look_at_the_table), or that has been given the round.
    pub(super) fn read_table(&self, fact: TableFact) -> i64 {
        self.read(Fact::Table(fact))
    }

    /// Looks at the round. The look is not noted as a read.
    pub(super) fn with_round<T: Default>(&self, look: impl FnOnce(&RoundView) -> T) -> T {
        SCENE.with(|scene| scene.round.map(look).unwrap_or_default())
    }

    /// A fact of the playing count or of the betting count.
    pub(super) fn read_count(&self, fact: Fact) -> Result<i64> {
        self.context.note(fact);
        let wanted = if fact == Fact::BettingCount { fact } else { Fact::PlayingCount };
        let Some(count) = self.counts[usize::from(wanted == Fact::BettingCount)].clone() else {
            return Err(Error::new(format!("`{}` cannot go by `{wanted}`, which depends on it", self.hook))
                .note("start from `table.running_count` or `table.true_count`"));
        };
        Ok(fact.at_count(count?))
    }

    pub(super) fn dealt(&self, whose: Whose) -> i64 {
        self.dealt[usize::from(whose == Whose::Side(Side::Dealer))] as i64
    }

    /// A bit for the place of each card that the hook sees, although the card is face down.
    pub(super) fn face_down(&self, whose: Whose) -> u16 {
        let down = match whose {
            Whose::Side(Side::Player) | Whose::Second => {
                self.dealt_down[0] ^ self.read(whose.fact(HandFact::Flipped)) as u16
            }
            Whose::Side(Side::Dealer) if matches!(self.hook, Hook::Opening | Hook::DealerRaises) => {
                self.dealt_down[1]
            }
            _ => return 0,
        };
        down & first_places(self.read(whose.fact(HandFact::Len)) as usize)
    }

    /// Looks at a hand's cards. The look is not noted as a read, so the caller must note what it has looked at.
    pub(super) fn with_cards<T>(&self, whose: Whose, look: impl FnOnce(&[Card]) -> T) -> T {
        SCENE.with(|scene| match whose {
            Whose::Side(side) => look(scene.side(side).cards),
            Whose::Other(place) => look(&scene.other(place).map(|hand| hand.0).unwrap_or_default()),
            Whose::Second => look(&scene.second().map(|hand| hand.0).unwrap_or_default()),
        })
    }
}

/// The `score` of the game that a script plays or judges, if that game has one.
pub fn own_score(context: &Context) -> Option<OwnScore> {
    if SCENE.is_set() && !context.is_free_form() {
        SCENE.with(|scene| scene.shapes.scorer().own.clone())
    } else {
        context.own_score.borrow().clone()
    }
}

/// A hook's arguments, in the order of [`Hook::parameters`].
pub fn arguments(hook: Hook, call: &Rc<Call>) -> ArrayVec<Dynamic, { Hook::MAX_PARAMETERS }> {
    let argument = |name: &&str| match *name {
        "hand" | "first" => Dynamic::from(HandValue::in_play(call, Whose::Side(Side::Player))),
        "dealer" => Dynamic::from(HandValue::in_play(call, Whose::Side(Side::Dealer))),
        "second" => Dynamic::from(HandValue::in_play(call, Whose::Second)),
        "name" => {
            call.context.note(Fact::SideBet);
            SCENE.with(|scene| {
                scene.table.and_then(|table| table.side_bet).map_or("", |side_bet| side_bet.1).into()
            })
        }
        "offer" => Dynamic::from(MoveValue::paid(Move::nth(call.read(Fact::Offer) as u32))),
        "round" => Dynamic::from(RoundValue(call.clone())),
        _ => Dynamic::from(TableValue(call.clone())),
    };
    hook.parameters().iter().map(argument).collect()
}

/// The call under way, if it is a call of this hook of a strategy and these are its own arguments.
pub fn call_of(hook: Hook, arguments: &[&mut Dynamic]) -> Option<Rc<Call>> {
    let call = arguments.last()?.read_lock::<TableValue>()?.0.clone();
    let is_view_of = |value: &Dynamic, whose| {
        value.read_lock().is_some_and(|hand| matches!(*hand, HandValue::InPlay { side, .. } if side == whose))
    };
    let is_own = |(name, value): (&&str, &&mut Dynamic)| match *name {
        "hand" | "first" => is_view_of(value, Whose::Side(Side::Player)),
        "second" => is_view_of(value, Whose::Second),
        "offer" => value
            .read_lock::<MoveValue>()
            .is_some_and(|offer| offer.odds.is_none() && offer.kind.index() as i64 == call.read(Fact::Offer)),
        name => name == "table",
    };
    (call.hook == hook && hook.parameters().iter().zip(arguments).all(is_own)).then_some(call)
}

/// Whether the value is a hook's own argument, which nothing can change.
pub fn is_view(value: &Dynamic) -> bool {
    let is_argument = |hand: &HandValue| matches!(hand, HandValue::InPlay { is_copy: false, .. });
    value.read_lock::<TableValue>().is_some()
        || value.read_lock::<RoundValue>().is_some()
        || value.read_lock().is_some_and(|hand| is_argument(&hand))
}
