//! The commands that look at the game and leave the table as it is.

use super::Session;
use crate::cards::Seed;
use crate::cli::report::{self, wrapped};
use crate::cli::terminal::{BOLD, paint, say};
use crate::jobs::{self, Choice, Matchup};
use crate::round::Recall;
use crate::script::Setting;
use crate::sim::Plan;
use crate::text::{Error, Result, plural};

/// The strategy whose tags `count` uses, if the loaded one has none.
const COUNTER: &str = "hi-lo";

impl Session {
    /// With the changes that wait for the round to end.
    fn latest(&self) -> &Matchup {
        self.sitting.next.as_ref().unwrap_or(&self.sitting.matchup)
    }

    pub(super) fn show_rules(&self) {
        let matchup = self.latest();
        let line = |setting: &Setting| {
            let changed = if setting.overridden { " (set)" } else { "" };
            let head = wrapped("  ", &format!("{} = {}{changed}", setting.name, setting.literal));
            if setting.help.is_empty() {
                head
            } else if head.len() < 30 {
                wrapped(&format!("{head:31}"), &setting.help)
            } else {
                format!("{head}\n{}", wrapped(&" ".repeat(31), &setting.help))
            }
        };
        say(paint(
            BOLD,
            wrapped("", format!("{}. {}", matchup.game_name, matchup.game.lineage.summary()).trim_end()),
        ));
        // A game that plays by its own `decide` has no use for the `STRATEGY` that it inherits.
        let is_idle = |setting: &&Setting| {
            setting.name == "STRATEGY"
                && matches!(matchup.game.default_player, crate::script::DefaultPlayer::Own)
        };
        matchup
            .game
            .settings
            .iter()
            .filter(|setting| !is_idle(setting))
            .for_each(|setting| say(line(setting)));
        say(paint(BOLD, wrapped("", &format!("The strategy is {}.", matchup.strategy_name))));
        matchup.contender.settings().iter().for_each(|setting| say(line(setting)));
    }

    pub(super) fn show_count(&mut self) -> Result<()> {
        let (name, tags) = match self.sitting.strategy_tags()? {
            Some(tags) => (self.sitting.matchup.strategy_name.as_str(), tags),
            None => {
                let counter = Choice {
                    strategies: vec![COUNTER.to_owned()],
                    ..Choice::of_game(crate::script::DEFAULT_GAME)
                }
                .matchup(&self.host)?;
                (COUNTER, counter.sitter(Recall::Remember, &self.host)?.player.tags().unwrap_or_default())
            }
        };
        let mut shoe = self.sitting.now().shoe.clone();
        shoe.retag(tags);
        let count = shoe.count();
        let signed = |count: i32| if count == 0 { "0".to_owned() } else { format!("{count:+}") };
        let shuffle = if shoe.is_due() && self.sitting.question().is_none() {
            " The next round starts with a shuffle."
        } else {
            ""
        };
        let counts =
            format!("Running count {}, true count {}", signed(count.running()), signed(count.true_count()));
        say(wrapped(
            "",
            &format!(
                "{counts} ({name}), with {} unseen.{shuffle}",
                plural(count.cards_left() as usize, "card")
            ),
        ));
        Ok(())
    }

    pub(super) fn simulate(&mut self, rounds: u64) -> Result<()> {
        let (plan, matchups) =
            (Plan::new(rounds, Seed::drawn_from(&mut self.chance)), [self.latest().clone()]);
        let simulation = jobs::simulate(&matchups, &plan, Recall::Remember, None, &self.host)?.0;
        say(report::text(&report::simulation(&simulation, &matchups, &plan)));
        Ok(())
    }

    pub(super) fn show_chart(&mut self) -> Result<()> {
        let game = &self.sitting.matchup.game;
        let solved = self.coach.solved(&self.sitting.matchup, &self.host)?;
        say(report::text(&report::chart_sections(&solved.summary, &game.house.scoring)));
        say(format!("With the best play, the player's edge is {}.", report::percent(solved.best, 4)));
        Ok(())
    }

    pub(super) fn hint(&mut self) -> Result<()> {
        if self.drill.is_some() {
            return Err(Error::usage("there are no hints in a drill")
                .note("make your best guess, and the values are shown"));
        }
        let question = self
            .sitting
            .question()
            .ok_or_else(|| Error::usage("there is no hand to give a hint for").note("type `deal` first"))?;
        say(report::text(&[report::move_table(&self.coach.options(&self.sitting, question, &self.host)?)]));
        Ok(())
    }

    pub(super) fn switch_coach(&mut self, on: Option<bool>) {
        self.coach.is_on = on.unwrap_or(self.coach.is_on);
        say(if self.coach.is_on {
            "The coach is on, and speaks after a mistake."
        } else {
            "The coach is off."
        });
    }

    pub(super) fn show_stats(&mut self) -> Result<()> {
        let name = &self.sitting.matchup.game_name;
        let ([wins, losses, pushes], net) = self.coach.score(name);
        let rounds = plural((wins + losses + pushes) as usize, "round");
        let bankroll = if self.sitting.rules.house.bets {
            format!(" Bankroll: {}.", self.sitting.table.purse.bankroll)
        } else {
            String::new()
        };
        say(paint(
            BOLD,
            wrapped(
                "",
                &format!(
                    "{rounds} of {name}: {wins} won, {losses} lost, {pushes} level. Net: {net:+}.{bankroll}"
                ),
            ),
        ));
        if wins + losses + pushes == 0 {
            return Ok(());
        }
        let account = self
            .coach
            .account(name, &self.host)
            .map_err(|error| error.note("so the result cannot be split into luck and mistakes"))?;
        say(format!("  {:+10.3}  the game's edge on your bets, with the best play", account.edge + 0.0));
        say(format!("  {:+10.3}  mistakes ({})", 0.0 - account.cost, account.mistakes));
        say(format!("  {:+10.3}  luck", net.units() - account.edge + account.cost));
        if account.unpriced > 0 {
            say(format!("Luck includes {} left unpriced.", plural(account.unpriced, "decision")));
        }
        Ok(())
    }
}
