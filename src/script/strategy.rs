//! A strategy script, loaded and checked for one game.

use std::collections::BTreeSet;

use super::answers::HookScript;
use super::catalog::{COUNTER, Role};
use super::context::Context;
use super::file::Origin;
use super::layer::Layer;
use super::program::Program;
use super::{Example, GameScript, Lineage, Override, Setting, WrittenFor};
use crate::hooks::{Caching, CountHooks, Hook, Script, ScriptPlayer};
use crate::host::Host;
use crate::text::{Error, Result};

#[derive(Clone, Debug)]
pub struct StrategyScript {
    pub settings: Vec<Setting>,
    pub written_for: Option<WrittenFor>,
    pub lineage: Lineage,
    overrides: Vec<Override>,
    /// Every text that the script has in quotes.
    texts: BTreeSet<String>,
}

impl StrategyScript {
    /// Overrides that name none of its settings are ignored.
    pub fn load(
        lineage: Lineage,
        overrides: &[Override],
        game: &GameScript,
        host: &Host,
    ) -> Result<StrategyScript> {
        let program = compile(&lineage, overrides, game, host)?;
        program.lint(Role::Strategy)?;
        program.evaluate_settings()?;
        program.tags()?;
        Ok(StrategyScript {
            settings: program.context.settings.public(),
            written_for: program.written_for()?,
            texts: program.layers.iter().flat_map(Layer::texts).collect(),
            lineage,
            overrides: overrides.to_vec(),
        })
    }

    /// Every mistake that shows without running anything.
    pub fn faults(lineage: &Lineage, game: &GameScript, host: &Host) -> Result<Vec<Error>> {
        Ok(compile(lineage, &[], game, host)?.faults(Role::Strategy))
    }

    /// Whether the script has this name in quotes, as it must to read a setting of the game.
    pub(super) fn quotes(&self, name: &str) -> bool {
        self.texts.contains(name)
    }

    pub fn player(&self, game: &GameScript, caching: Caching, host: &Host) -> Result<ScriptPlayer> {
        player(self.program(game, host)?, game, caching)
    }

    /// Each of the script's own examples, or what is wrong with it.
    pub fn examples(&self, game: &GameScript, host: &Host) -> Result<Vec<Result<Example>>> {
        self.program(game, host)?.examples()
    }

    /// The text of the count's hooks, and of all that they need.
    pub fn text_of_count_hooks(&self, game: &GameScript, host: &Host) -> Result<String> {
        self.program(game, host)?.text_of_count_hooks()
    }

    /// The hooks that a user wrote, and `bet` if it is any but that of `counter`, which follows `RAMP`.
    pub fn own_hooks(&self, game: &GameScript, host: &Host) -> Result<Vec<Hook>> {
        let program = self.program(game, host)?;
        let files = self.lineage.files();
        let is_own = |hook: &Hook| match program.depth_of(hook.name()).map(|depth| &files[depth].origin) {
            Some(Origin::BuiltIn(script)) => *hook == Hook::Bet && script.name != COUNTER,
            _ => true,
        };
        Ok(Hook::all().filter(|&hook| program.defines(hook)).filter(is_own).collect())
    }

    fn program(&self, game: &GameScript, host: &Host) -> Result<Program> {
        compile(&self.lineage, &self.overrides, game, host)?.repeating(Program::evaluate_settings)
    }
}

pub(super) fn player(program: Program, game: &GameScript, caching: Caching) -> Result<ScriptPlayer> {
    let tags = program.tags()?;
    let hooks = Hook::OF_COUNTS.map(|hook| program.defines(hook));
    program.context.caching.set(caching);
    let script = HookScript::new(program, &game.house);
    let scripts = hooks.map(|has_it| has_it.then(|| Box::new(script.clone()) as Box<dyn Script>));
    let counts = hooks.contains(&true).then(|| CountHooks::new(scripts, caching));
    Ok(ScriptPlayer::new(Box::new(script), tags, counts, caching))
}

fn compile(lineage: &Lineage, overrides: &[Override], game: &GameScript, host: &Host) -> Result<Program> {
    let context = Context::of_hooks(host);
    context.follow(&game.house);
    context.game.replace(Some(game.program(&host.muted())?.context.settings.clone()));
    Program::compile(lineage, context, overrides)
}
