//! What can be typed at a table. A [`Prompt`] is one keyboard at a [`CardTable`]. It takes [`Command`]s, carries them
//! out, and gives [`Response`]s and events. It never prints, so the terminal, `play --json`, the library and the page
//! share it.

mod betting;
mod changes;
mod command;
mod drills;
mod edges;
mod keyboard;
mod playing;
mod report;
mod response;
mod studying;
mod typed;
mod workbench;

#[cfg(feature = "cli")]
pub use command::split_words;
pub use command::{COMMANDS, Command, SettingsShown, Topic, names as command_names};
pub use keyboard::{News, Parting};
pub use report::{Asks, Report};
pub use response::{CountNow, Response};
pub use typed::Typed;

use edges::Edges;
use keyboard::Keyboard;
use playing::Autoplay;

use crate::card_table::{Audience, CardTable};
use crate::cards::{Generator, Stream};
use crate::jobs::runner;
use crate::request::{Matchup, Request};
use crate::script::{Console, GameScript};
use crate::sitting::{PlayerId, Sitting, View};
use crate::table::{Labels, Question, Reply, SeatId};
use crate::text::{Error, Result};
use crate::trainer::{CountDrill, Drill, Exercise};

pub struct Prompt {
    pub table: CardTable,
    manner: Manner,
    keyboard: Keyboard,
    autoplay: Autoplay,
    drill: Option<Drill>,
    /// Runs the lines that are Rhai.
    pub console: Console,
    /// For drills, and for the seeds of simulations.
    chance: Generator,
    /// The last rules whose edges were worked out, with those edges.
    known_edges: Option<(GameScript, Option<Edges>)>,
}

/// How a prompt speaks. The default suits a program.
#[derive(Clone, Copy, Default)]
pub struct Manner {
    /// Whether a change is explained, with a setting's help and the edge before and after.
    pub explains_changes: bool,
    /// Whether a stake is asked for and typed in chips, and not as a multiple of the bet.
    pub stakes_in_chips: bool,
    /// Whether the people share a screen, so that the keyboard must be handed over before a hidden card is shown.
    pub guards_secrets: bool,
}

impl Prompt {
    pub fn at(mut table: CardTable, manner: Manner) -> Result<Prompt> {
        if manner.guards_secrets {
            table.keep_secrets_from(Audience::OtherPeople);
        }
        let mut console = Console::new(table.seed(), runner(), table.host())?;
        console.follow(&table.matchup().game)?;
        Ok(Prompt {
            chance: table.seed().generator(Stream::Script, 1),
            table,
            manner,
            keyboard: Keyboard::default(),
            autoplay: Autoplay::default(),
            drill: None,
            console,
            known_edges: None,
        })
    }

    /// After `auto`, [`Prompt::play_on`] makes the strategy's moves one at a time.
    pub fn obey(&mut self, command: Command) -> Result<Response> {
        self.autoplay = Autoplay::default();
        // An example is of the last round, under the rules that it was played by.
        if !matches!(command, Command::Example(_)) {
            self.table.take_up_waiting_change();
        }
        if matches!(command, Command::Reply(_) | Command::Auto(_) | Command::Hint | Command::Count) {
            self.check_is_handed_over()?;
        }
        match command {
            Command::Quit => Ok(Response::Quit),
            Command::Help => Ok(Response::Help),
            Command::Explain(name) => self.explain_name(&name),
            Command::Rhai(line) => self.run_rhai(&line),
            Command::Deck(given) => self.change_deck(given.as_deref()),
            Command::Example(name) => self.example(&name),
            Command::Blank if let Some(Question::Forced(only)) = self.question() => {
                self.reply(Typed::Reply(only)).map(|()| Response::Nothing)
            }
            Command::Blank if self.table.is_in_a_round() || self.drill.is_some() => Ok(Response::AskAgain),
            Command::TellCount(count) => self.tell_count(count),
            Command::Blank | Command::Deal => self.deal(false).map(|()| Response::Nothing),
            Command::Reply(typed) if self.drill.is_some() => self.reply_to_drill(typed),
            Command::Reply(typed) => self.reply(typed).map(|()| Response::Nothing),
            Command::Auto(rounds) => self.start_autoplay(rounds).map(|()| Response::Nothing),
            Command::Bet(who, units) => self.bet(who.as_deref(), units),
            Command::Side(name, who, units) => self.stake_side_bet(&name, who.as_deref(), units),
            Command::BuyIn(who, units) => self.buy_in(who.as_deref(), units),
            Command::Seats(seats) => self.change_seats(seats),
            Command::Rename(old, new) => self.rename(&old, &new),
            Command::Bank(who) => self.change_bank(who.as_deref()),
            Command::Seed(seed) => Ok(self.start_afresh(seed)),
            Command::Game(None) | Command::Strategy(None) => {
                Ok(Response::Listing(self.latest().clone().into()))
            }
            Command::Game(Some(name)) => self.change_game(&name),
            Command::Script(name) => self.change_script(Request::of_game(&name)),
            Command::Strategy(Some(name)) => self.change_strategy(&name),
            Command::Set(change) => self.change_setting(change),
            Command::Reload => self.reload("Reloaded."),
            Command::Why => self.table.trace().map(Response::Why),
            Command::Show(name) => self.show(name),
            Command::Edit(_) | Command::Save(_) => {
                Err(Error::usage("`edit` and `save` are for a person at a terminal"))
            }
            Command::Rules(shown) => Ok(Response::Rules(self.latest().clone().into(), shown)),
            Command::Count => self.count(),
            Command::Sim(rounds) => self.simulate(rounds),
            Command::Stats => self.table.stats(self.seat()).map(Response::Stats),
            Command::Hint => self.hint(),
            Command::Coach(coaching) => Ok(self.switch_coach(coaching)),
            Command::Chart => self.chart(),
            Command::Drill(topic) => self.start_drill(topic),
            Command::Stop => {
                self.stop_drill();
                Ok(Response::Nothing)
            }
        }
    }

    pub fn sitting(&self) -> &Sitting {
        self.table.sitting()
    }

    /// What is being played.
    pub fn matchup(&self) -> &Matchup {
        self.table.matchup()
    }

    /// The same, with the changes that wait for the round to end.
    pub fn latest(&self) -> &Matchup {
        self.table.latest()
    }

    /// What a round or a drill waits for. What may be replied tells something of the hand, so there is no question
    /// until the keyboard has been handed over.
    pub fn question(&self) -> Option<Question> {
        let ask = self.sitting().ask().filter(|_| self.awaited_person().is_none());
        self.exercise().map(|exercise| exercise.question).or(ask.map(|ask| ask.question))
    }

    /// The seat that commands are about: the one that is asked, or else yours.
    pub fn seat(&self) -> SeatId {
        self.sitting().ask().map_or(self.sitting().you(), |ask| ask.seat)
    }

    /// The person in that seat.
    fn author(&self) -> PlayerId {
        self.sitting().seats()[self.seat()].id
    }

    /// The table as that seat sees it.
    pub fn view(&self) -> View {
        self.sitting().view(self.seat())
    }

    pub fn is_in_a_drill(&self) -> bool {
        self.drill.is_some()
    }

    /// The hand that a drill asks about.
    pub fn exercise(&self) -> Option<&Exercise> {
        self.drill.as_ref()?.exercise()
    }

    /// The drill under way, if it asks for the count.
    pub fn count_drill(&self) -> Option<&CountDrill> {
        self.drill.as_ref()?.counting()
    }

    pub fn labels(&self) -> &Labels {
        &self.matchup().game.house.labels
    }

    /// What is typed to stake one bet on the hand that is asked about.
    pub fn stake_of_one_bet(&self) -> u32 {
        let ask = self.sitting().ask().filter(|_| self.manner.stakes_in_chips);
        ask.map_or(1, |ask| self.sitting().layout().spot_of(ask.hand).bet.max(1))
    }

    /// A reply to the question that waits, as it is typed here.
    pub fn word(&self, reply: Reply) -> String {
        match (reply, self.sitting().seats()) {
            (Reply::Call(seat), seats) if let Some(called) = seats.get(usize::from(seat)) => {
                format!("call {}", called.name)
            }
            _ => self.labels().word_at_bet(reply, self.stake_of_one_bet()),
        }
    }
}
