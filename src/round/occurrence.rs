//! An event as it is recorded: whole, with who may see it. It is censored as it is read.

use super::Event;
use crate::table::SeatId;

/// A round knows the holder of a secret by their seat. A table that outlasts its seats knows them by their identity.
#[derive(Clone, Debug, PartialEq)]
pub enum Occurrence<Holder = SeatId> {
    /// Everyone is told the same.
    Open(Event),
    /// One player is told something other than the rest. Either may be told nothing.
    Secret { holder: Holder, to_holder: Option<Event>, to_others: Option<Event> },
}

impl<Holder: Copy + PartialEq> Occurrence<Holder> {
    /// An event that only one player is told of.
    pub fn private(holder: Holder, event: Event) -> Self {
        Occurrence::Secret { holder, to_holder: Some(event), to_others: None }
    }

    /// What a player is told. Someone who only watches is no player.
    pub fn as_told_to(&self, player: Option<Holder>) -> Option<&Event> {
        match self {
            Occurrence::Open(event) => Some(event),
            Occurrence::Secret { holder, to_holder, .. } if Some(*holder) == player => to_holder.as_ref(),
            Occurrence::Secret { to_others, .. } => to_others.as_ref(),
        }
    }

    /// As [`Occurrence::as_told_to`], for the last reader.
    pub fn into_told_to(self, player: Option<Holder>) -> Option<Event> {
        match self {
            Occurrence::Open(event) => Some(event),
            Occurrence::Secret { holder, to_holder, .. } if Some(holder) == player => to_holder,
            Occurrence::Secret { to_others, .. } => to_others,
        }
    }

    /// The one player who is told anything, if the others are told nothing.
    pub fn only_hearer(&self) -> Option<Holder> {
        match self {
            Occurrence::Secret { holder, to_others: None, .. } => Some(*holder),
            _ => None,
        }
    }

    /// The same, with its holder known in another way.
    pub fn held_by<Other>(self, identify: impl FnOnce(Holder) -> Other) -> Occurrence<Other> {
        match self {
            Occurrence::Open(event) => Occurrence::Open(event),
            Occurrence::Secret { holder, to_holder, to_others } => {
                Occurrence::Secret { holder: identify(holder), to_holder, to_others }
            }
        }
    }
}
