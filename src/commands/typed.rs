//! A reply as it was typed, and what it means to the question that waits.

use super::Prompt;
use crate::table::{Question, Reply, Stakes};
use crate::text::{Error, Result, listed};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Typed {
    Yes,
    /// A stake in chips or in bets, as the prompt asks for stakes.
    Stake(u64),
    Reply(Reply),
}

impl Typed {
    /// Reads a line such as `25` or `stake 25`.
    pub(super) fn stake(line: &str) -> Option<Typed> {
        line.to_lowercase().trim_start_matches("stake").trim().parse().ok().map(Typed::Stake)
    }

    /// The reply that is meant. It may be a move or a stake that this hand may not make, since the table can best say why.
    pub(super) fn reply_to(self, question: Question, prompt: &Prompt) -> Result<Reply> {
        let error = match (self, question) {
            (Typed::Reply(reply), _) if question.replies().contains(&reply) => return Ok(reply),
            (Typed::Yes, Question::Forced(only)) => return Ok(only),
            (Typed::Stake(stake), Question::Stake(_) | Question::Forced(Reply::Stake(_))) => {
                let one_bet = u64::from(prompt.stake_of_one_bet());
                match u16::try_from(stake / one_bet) {
                    _ if stake % one_bet > 0 => {
                        Error::usage(format!("a stake goes up in steps of the bet, which is {one_bet}"))
                    }
                    Ok(multiple @ ..=Stakes::MAX) => return Ok(Reply::Stake(multiple)),
                    _ => Error::usage(format!("you cannot stake {stake} now")),
                }
            }
            (_, Question::Stake(_)) => Error::usage("first say what you stake"),
            (Typed::Yes, Question::Raise(_)) => return Ok(Reply::Raise),
            (Typed::Reply(Reply::Decline), Question::Raise(_)) => return Ok(Reply::Pass),
            (_, Question::Raise(_)) => Error::usage("first say whether to raise"),
            (Typed::Yes, Question::Switch) => return Ok(Reply::Switch),
            (Typed::Reply(Reply::Decline), Question::Switch) => return Ok(Reply::Keep),
            (_, Question::Switch) => Error::usage("first say whether to switch"),
            (Typed::Yes, Question::Offer(offer)) => return Ok(Reply::Move(offer)),
            (_, Question::Offer(offer)) => {
                let offer = prompt.labels().of(offer.name());
                return Err(Error::usage(format!("first say whether to {offer}")).note("answer yes or no"));
            }
            (Typed::Yes | Typed::Stake(_) | Typed::Reply(Reply::Decline), _) => {
                Error::usage("nothing is being offered")
            }
            (Typed::Reply(wanted), _) => return Ok(wanted),
        };
        Err(error.note(prompt.choices_in_words(question)))
    }
}

impl Prompt {
    /// As in "you may hit or stand".
    pub(super) fn choices_in_words(&self, question: Question) -> String {
        match question {
            Question::Forced(_) => "there is no choice here, so press Enter".to_owned(),
            Question::Stake(stakes) => format!("type {}", stakes.in_chips(self.stake_of_one_bet())),
            _ => format!(
                "you may {}",
                listed(question.replies().into_iter().map(|reply| self.word(reply)), "or")
            ),
        }
    }
}
