//! What a seat is asked in a round, and what it may reply.

use super::{Move, Moves, Stakes};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Question {
    /// There are at least two of these, as of the moves.
    Stake(Stakes),
    Offer(Move),
    /// Whether to swap the second cards of this hand and the next.
    Switch,
    Move(Moves),
    /// Whether the banker hits or stands, with the house's way.
    Bank(Move),
    /// Whether the banker raises, with the house's way.
    Raise(bool),
    /// Whether the banker calls a seat to its showdown, or else hits or stands.
    Call(CallChoice),
    /// There is no choice but this reply. It is asked for only so that the other seats cannot tell. A hand that has
    /// nothing on offer declines.
    Forced(Reply),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CallChoice {
    /// A bit for each seat that may be called.
    pub seats: u16,
    /// If not, the banker must draw once there is no one more to call.
    pub may_stand: bool,
    /// The first seat that the house would call, and whether the house would hit after its calls.
    pub house_calls: Option<u8>,
    pub house_hits: bool,
}

impl CallChoice {
    pub fn seats(self) -> impl Iterator<Item = u8> {
        (0..u16::BITS as u8).filter(move |seat| self.seats >> seat & 1 == 1)
    }
}

/// Its words are in [`Labels`](super::Labels).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Reply {
    /// A move made, or an offer taken.
    Move(Move),
    Decline,
    Switch,
    Keep,
    Raise,
    Pass,
    /// So many times the bet. A stake of 0 folds.
    Stake(u16),
    /// The banker has a showdown with this seat now.
    Call(u8),
}

impl Reply {
    pub const FOLD: Reply = Reply::Stake(0);

    pub fn of_raise(raises: bool) -> Reply {
        if raises { Reply::Raise } else { Reply::Pass }
    }
}

impl Question {
    /// What the house would reply, if the question is one for the banker.
    #[inline(always)]
    pub fn houses_way(self) -> Option<Reply> {
        match self {
            Question::Bank(way) => Some(Reply::Move(way)),
            Question::Raise(way) => Some(Reply::of_raise(way)),
            Question::Call(choice) => {
                let draw = Reply::Move(if choice.house_hits { Move::Hit } else { Move::Stand });
                Some(choice.house_calls.map_or(draw, Reply::Call))
            }
            Question::Forced(way @ (Reply::Raise | Reply::Pass)) => Some(way),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn is_for_banker(self) -> bool {
        self.houses_way().is_some()
    }

    /// The question as any other seat may know it. What may be replied tells something of the hand that is asked.
    pub fn as_others_know_it(self) -> Question {
        match self {
            Question::Stake(_) | Question::Forced(Reply::Stake(_)) => Question::Stake(Stakes::ONE),
            Question::Bank(_) | Question::Call(_) => Question::Bank(Move::Stand),
            Question::Raise(_) | Question::Forced(Reply::Raise | Reply::Pass) => Question::Raise(false),
            Question::Move(_) | Question::Offer(_) | Question::Forced(_) => Question::Move(Moves::NONE),
            Question::Switch => self,
        }
    }

    /// The reply for a person who gives none. It risks no more money and no bust, wherever the rules allow that.
    pub fn safest_reply(self) -> Reply {
        let replies = self.replies();
        let cautious =
            [Reply::Move(Move::Stand), Reply::Decline, Reply::Keep, Reply::Pass, Reply::Move(Move::Hit)];
        let safest = match self {
            Question::Bank(_) | Question::Call(_) => self.houses_way(),
            Question::Stake(_) => replies.iter().copied().find(|&stake| stake != Reply::FOLD),
            _ => cautious.into_iter().find(|reply| replies.contains(reply)),
        };
        safest.unwrap_or(replies[0])
    }

    /// All that may be replied.
    pub fn replies(self) -> Vec<Reply> {
        match self {
            Question::Stake(stakes) => stakes.iter().map(Reply::Stake).collect(),
            Question::Offer(offer) => vec![Reply::Move(offer), Reply::Decline],
            Question::Raise(_) => vec![Reply::Raise, Reply::Pass],
            Question::Forced(only) => vec![only],
            Question::Switch => vec![Reply::Switch, Reply::Keep],
            Question::Move(moves) => moves.iter().map(Reply::Move).collect(),
            Question::Bank(_) => Question::Move(Moves::HIT_OR_STAND).replies(),
            Question::Call(choice) => {
                let draws = [Move::Hit].into_iter().chain(choice.may_stand.then_some(Move::Stand));
                draws.map(Reply::Move).chain(choice.seats().map(Reply::Call)).collect()
            }
        }
    }
}
