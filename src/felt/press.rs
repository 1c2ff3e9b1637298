//! What the controls of one person's play send back.

use serde::{Deserialize, Serialize};

use crate::card_table::{CardTable, QuestionNumber, TableAction};
use crate::sitting::PlayerId;
use crate::table::{Question, Reply, Stakes};
use crate::text::{Error, Result};

/// The script adds `chips` from the control's field.
#[derive(Deserialize, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Press {
    /// `choice` is a place in the list of the question's replies.
    Reply {
        person: PlayerId,
        to: QuestionNumber,
        choice: usize,
    },
    Stake {
        person: PlayerId,
        to: QuestionNumber,
        chips: u64,
    },
    Bet {
        person: PlayerId,
        chips: u32,
    },
    SideStake {
        person: PlayerId,
        side_bet: String,
        chips: u32,
    },
}

impl Press {
    /// The person for whom the control was drawn.
    pub fn person(&self) -> PlayerId {
        let (Press::Reply { person, .. }
        | Press::Stake { person, .. }
        | Press::Bet { person, .. }
        | Press::SideStake { person, .. }) = self;
        *person
    }

    /// What the author of the press asks of the table.
    pub fn action(self, table: &CardTable, author: PlayerId) -> Result<TableAction> {
        if self.person() != author {
            return Err(Error::usage("that is another person's seat").note("play your own seat"));
        }
        Ok(match self {
            Press::Bet { chips, .. } => TableAction::Bet(chips),
            Press::SideStake { side_bet, chips, .. } => TableAction::SideStake { side_bet, stake: chips },
            Press::Reply { to, choice, .. } => {
                let replies = table.question_to(author, to)?.question.replies();
                let reply = *replies.get(choice).ok_or_else(|| Error::usage("there is no such move"))?;
                TableAction::Reply { to, reply }
            }
            Press::Stake { to, chips, .. } => {
                let ask = table.question_to(author, to)?;
                let Question::Stake(stakes) = ask.question else {
                    return Err(Error::usage("no stake is asked for now"));
                };
                let bet = table.sitting().layout().spot_of(ask.hand).bet.max(1);
                TableAction::Reply { to, reply: stake_of(chips, stakes, bet)? }
            }
        })
    }
}

fn stake_of(chips: u64, stakes: Stakes, bet: u32) -> Result<Reply> {
    let multiple = stakes.iter().find(|&multiple| u64::from(multiple) * u64::from(bet) == chips);
    multiple.map(Reply::Stake).ok_or_else(|| {
        Error::usage(format!("you cannot stake {chips} now")).note(format!("stake {}", stakes.in_chips(bet)))
    })
}
