//! A game script, loaded and checked.

use std::path::PathBuf;
use std::sync::Arc;

use super::answers::HookScript;
use super::catalog::Role;
use super::context::Context;
use super::file::{Readable, check_script_path};
use super::lineage::Lineage;
use super::lint::Unread;
use super::program::Program;
use super::{Example, Override, Setting, StrategyScript, house};
use crate::hooks::{Caching, Hook, Rules, ScriptPlayer, own_score};
use crate::host::Host;

use crate::table::{House, Scorer};
use crate::text::{Error, Place, Result};

/// Who plays when no strategy is named.
#[derive(Clone, Debug)]
pub enum DefaultPlayer {
    /// The game's own `decide`.
    Own,
    /// Its `STRATEGY`, and the folder that a path starts from.
    Named(String, Option<PathBuf>),
    /// The best play, or the learnt play if the solver refuses the game. The script asks for that, or it has changed
    /// rules that its inherited `STRATEGY` knows nothing of.
    Best,
}

/// Everything needed to start the game on any thread.
#[derive(Clone, Debug)]
pub struct GameScript {
    pub house: Arc<House>,
    pub settings: Vec<Setting>,
    pub default_player: DefaultPlayer,
    /// Where `STRATEGY` is set.
    pub strategy_place: Option<Place>,
    pub has_own_decide: bool,
    has_own_score: bool,
    pub lineage: Lineage,
    /// How many of the lineage's files, from the first, change nothing but settings.
    settings_only: usize,
    overrides: Vec<Override>,
    unread: Vec<Unread>,
}

impl GameScript {
    /// Overrides that name none of its settings are ignored.
    pub fn load(lineage: Lineage, overrides: &[Override], host: &Host) -> Result<GameScript> {
        let program = Program::compile(&lineage, Context::of_hooks(host), overrides)?;
        let unread = program.lint(Role::Game)?;
        evaluate(&program)?;
        program.tags()?;
        Ok(GameScript {
            house: Arc::new(house::house(&program)?),
            settings: program.context.settings.public(),
            default_player: default_player(&program)?,
            strategy_place: program.context.settings.depth("STRATEGY").and(program.definition_of("STRATEGY")),
            settings_only: settings_only(&program),
            has_own_score: program.defines(Hook::Score),
            has_own_decide: program.depth_of("decide").is_some(),
            lineage,
            overrides: overrides.to_vec(),
            unread,
        })
    }

    /// The name of the strategy that plays when none is named.
    pub fn default_strategy(&self) -> &str {
        match &self.default_player {
            DefaultPlayer::Own => super::HOUSE,
            DefaultPlayer::Best => super::BEST,
            DefaultPlayer::Named(name, _) => name,
        }
    }

    /// Whether this is the game of that name or path, or a child or a copy of it that changes only settings.
    pub fn has_the_rules_of(&self, name: &str) -> bool {
        let files = self.lineage.files().iter().take(self.settings_only + 1);
        if files.clone().any(|file| file.is_named(name)) {
            return true;
        }
        let Ok(original) = Lineage::named(name, None, Role::Game, None) else { return false };
        (0..files.len()).any(|depth| self.lineage.has_copy_at(depth, &original))
    }

    /// Warns of each setting that neither the game nor any of these strategies reads.
    pub fn warn_of_unread(&self, strategies: &[&StrategyScript], host: &Host) {
        let is_read = |name: &str| strategies.iter().any(|strategy| strategy.quotes(name));
        self.unread.iter().filter(|each| !is_read(&each.name)).for_each(|each| host.warn(&each.warning));
    }

    /// Every mistake that shows without running anything.
    pub fn faults(lineage: &Lineage, host: &Host) -> Result<Vec<Error>> {
        let program = Program::compile(lineage, Context::of_hooks(host), &[])?;
        Ok(program.faults(Role::Game))
    }

    pub(super) fn program(&self, host: &Host) -> Result<Program> {
        Program::compile(&self.lineage, Context::of_hooks(host), &self.overrides)?.repeating(evaluate)
    }

    /// Each of the script's own examples, or what is wrong with it.
    pub fn examples(&self, host: &Host) -> Result<Vec<Result<Example>>> {
        self.program(host)?.examples()
    }

    pub fn rules(&self, caching: Caching, host: &Host) -> Result<Rules> {
        let script = HookScript::new(self.program(host)?, &self.house);
        Ok(Rules::new(self.house.clone(), Box::new(script), self.scorer(caching, host)?, caching))
    }

    pub(super) fn scorer(&self, caching: Caching, host: &Host) -> Result<Scorer> {
        let mut scorer = Scorer::plain(self.house.scoring);
        if self.has_own_score {
            let script = HookScript::new(self.program(host)?, &self.house);
            scorer.own = Some(own_score(Box::new(script), scorer.scoring, caching));
        }
        Ok(scorer)
    }

    /// Whether both have the same text and the same settings.
    pub fn is_same(&self, other: &GameScript) -> bool {
        self.lineage.has_same_text(&other.lineage) && self.overrides == other.overrides
    }

    /// The game's own `decide`, as a player.
    pub fn own_player(&self, caching: Caching, host: &Host) -> Result<ScriptPlayer> {
        let program = self.program(host)?;
        program.context.game.replace(Some(program.context.settings.clone()));
        super::strategy::player(program, self, caching)
    }
}

fn evaluate(program: &Program) -> Result<()> {
    program.context.defines_actions.set(true);
    program.context.scoring.set(super::scoring::scoring(program)?);
    program.evaluate_settings().inspect(|()| program.context.defines_actions.set(false))
}

/// The depth of the first file that replaces a function: one of an ancestor's, or the default of a hook.
fn settings_only(program: &Program) -> usize {
    let layers = &program.layers;
    let replaces = |depth: usize, name: &str| {
        Hook::named(name).is_some() || layers[depth + 1..].iter().any(|above| above.function(name).is_some())
    };
    (0..layers.len())
        .take_while(|&depth| !layers[depth].functions.iter().any(|own| replaces(depth, own.0)))
        .count()
}

/// The more derived of `decide` and `STRATEGY` wins; an override is the most derived of all.
fn default_player(program: &Program) -> Result<DefaultPlayer> {
    let settings = &program.context.settings;
    let name = house::text(program, "STRATEGY")?;
    let Some(depth) = settings.depth("STRATEGY") else { return Ok(DefaultPlayer::Named(name, None)) };
    if program.depth_of("decide").is_some_and(|own| own <= depth) {
        return Ok(DefaultPlayer::Own);
    }
    let folder = program.lineage.files()[depth].folder();
    check_script_path(&name, folder, Readable::ScriptOrChart)
        .map_err(|error| settings.blame("STRATEGY", error))?;
    let folder = folder.map(PathBuf::from);
    Ok(if settings_only(program) < depth || name.eq_ignore_ascii_case(super::BEST) {
        DefaultPlayer::Best
    } else {
        DefaultPlayer::Named(name, folder)
    })
}
