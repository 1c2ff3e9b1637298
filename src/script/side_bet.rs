//! A side bet's script, loaded and checked for one game.

use std::path::Path;

use super::answers::HookScript;
use super::catalog::{Role, is_path};
use super::context::Context;
use super::program::Program;
use super::{GameScript, Lineage, Override, Setting, house};
use crate::hooks::{Caching, Settles, SideRules};
use crate::host::Host;
use crate::table::{House, Side, Step};
use crate::text::{Error, Result, plural};

#[derive(Clone, Debug)]
pub struct SideBetScript {
    /// The name or the path by which the side bet was asked for.
    pub path: String,
    /// What the side bet is called at the table.
    pub name: String,
    pub settings: Vec<Setting>,
    pub lineage: Lineage,
    settles: Settles,
    overrides: Vec<Override>,
}

impl SideBetScript {
    /// A file's name is its stem.
    pub fn name_of(path: &str) -> String {
        match Path::new(path).file_stem() {
            Some(stem) if is_path(path) => stem.to_string_lossy().into_owned(),
            _ => path.to_lowercase(),
        }
    }

    pub fn load(
        path: &str,
        lineage: Lineage,
        overrides: &[Override],
        game: &GameScript,
        host: &Host,
    ) -> Result<SideBetScript> {
        let program = compile(&lineage, overrides, &game.house, host)?;
        let name = SideBetScript::name_of(path);
        program.lint(Role::SideBet)?;
        program.evaluate_settings()?;
        let (settles, needs) = house::side_bet(&program)?;
        if let Some(lack) = lack(&needs, &game.house.deal) {
            return Err(Error::new(format!(
                "the side bet `{name}` needs {lack}, which this game does not deal"
            ))
            .at(program.definition_of("NEEDS"))
            .note("play it at another game, or change the game's `DEAL`"));
        }
        let settings = program.context.settings.public();
        Ok(SideBetScript {
            path: path.to_owned(),
            name,
            settings,
            lineage,
            settles,
            overrides: overrides.to_vec(),
        })
    }

    /// Every mistake that shows without running anything.
    pub fn faults(lineage: &Lineage, host: &Host) -> Result<Vec<Error>> {
        Ok(Program::compile(lineage, Context::of_hooks(host), &[])?.faults(Role::SideBet))
    }

    pub fn is_same(&self, other: &SideBetScript) -> bool {
        self.name == other.name
            && self.lineage.has_same_text(&other.lineage)
            && self.overrides == other.overrides
    }

    pub fn rules(&self, game: &GameScript, caching: Caching, host: &Host) -> Result<SideRules> {
        let program = compile(&self.lineage, &self.overrides, &game.house, host)?
            .repeating(Program::evaluate_settings)?;
        let script = HookScript::new(program, &game.house);
        Ok(SideRules::new(&self.name, self.settles, Box::new(script), caching))
    }
}

fn compile(lineage: &Lineage, overrides: &[Override], house: &House, host: &Host) -> Result<Program> {
    let context = Context::of_hooks(host);
    context.follow(house);
    Program::compile(lineage, context, overrides)
}

/// The first need that a deal does not meet. Any of the dealer's cards serves as a hole card.
fn lack(needs: &[Step], deal: &[Step]) -> Option<String> {
    let of =
        |steps: &[Step], side| steps.iter().copied().filter(|step| step.side() == side).collect::<Vec<_>>();
    for (side, whom) in [(Side::Player, "the player"), (Side::Dealer, "the dealer")] {
        let needed = of(needs, side).len();
        if of(deal, side).len() < needed {
            return Some(format!("{} for {whom}", plural(needed, "opening card")));
        }
    }
    let mut dealers_cards = of(needs, Side::Dealer).into_iter().zip(of(deal, Side::Dealer));
    let is_hidden = dealers_cards.any(|both| both == (Step::Up, Step::Hole));
    is_hidden.then(|| "an upcard".to_owned())
}
