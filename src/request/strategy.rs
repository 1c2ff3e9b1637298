//! A strategy of any kind, loaded for one game.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Matchup;
use super::best::BestPlay;
use crate::chart::{self, Chart, ChartFile, ChartPlayer};
use crate::hooks::{Caching, Player};
use crate::host::{Entrant, Host};
use crate::learnt::LearntPlayer;
use crate::script::{
    BEST, DefaultPlayer, FileRole, GameScript, HOUSE, LEARNT, Lineage, Override, Owner, Role, Setting,
    StrategyScript, check_ending, is_data_path, is_path, path_from,
};
use crate::text::{Error, Recipe, Result, Source, did_you_mean};

#[derive(Clone)]
pub struct Strategy {
    /// The name that the strategy was asked for by.
    pub name: String,
    /// The strategy's limits, if it is an entrant.
    pub entrant: Option<Arc<Entrant>>,
    form: Form,
}

#[derive(Clone)]
enum Form {
    /// The game's own `decide`.
    House,
    Script(StrategyScript),
    /// A chart, with the files that it was read from.
    Chart(ChartPlayer, Vec<PathBuf>),
    /// The solver's play, with the strategy that plays instead if the solver refuses the game.
    Best(Arc<BestPlay>, Option<Box<Strategy>>),
    /// The play that the matchup has learnt.
    Learnt,
}

/// What loading a strategy needs besides its name.
#[derive(Clone, Copy)]
pub struct Loader<'a> {
    pub game: &'a GameScript,
    /// A script takes the overrides that name one of its settings, and that are for `owner`.
    pub overrides: &'a [Override],
    pub owner: &'a Owner,
    pub host: &'a Host,
}

impl Loader<'_> {
    /// The strategy that plays the game when none is named.
    pub fn default_strategy(self) -> Result<Strategy> {
        match &self.game.default_player {
            DefaultPlayer::Own => self.load(HOUSE, None, None),
            DefaultPlayer::Named(name, folder) => self
                .load(name, folder.as_deref(), None)
                .map_err(|error| error.at(self.game.strategy_place.clone())),
            DefaultPlayer::Best => {
                let form = Form::Best(Arc::default(), Some(self.load(LEARNT, None, None)?.into()));
                Ok(Strategy { name: BEST.to_owned(), entrant: None, form })
            }
        }
    }

    pub fn load_entrant(self, entrant: &Arc<Entrant>) -> Result<Strategy> {
        let strategy = Loader { host: &entrant.host(self.host), ..self }.load(&entrant.name, None, None)?;
        Ok(Strategy { entrant: Some(entrant.clone()), ..strategy })
    }

    /// `folder` is where a path starts from, and `text` stands in for a file of that name.
    pub fn load(self, name: &str, folder: Option<&Path>, text: Option<&Source>) -> Result<Strategy> {
        let form = match text {
            Some(text) if name.to_lowercase().ends_with(".csv") => Form::Chart(
                self.chart(name, &[ChartFile { name: name.to_owned(), bytes: text.text().into() }])?,
                Vec::new(),
            ),
            None if name.eq_ignore_ascii_case(BEST) => Form::Best(Arc::default(), None),
            None if name.eq_ignore_ascii_case(LEARNT) => Form::Learnt,
            None if name.eq_ignore_ascii_case(HOUSE) && self.game.has_own_decide => Form::House,
            None if name.eq_ignore_ascii_case(HOUSE) => {
                return Err(Error::new("this game has no play of its own")
                    .note("`house` is a game's own `decide`; name another strategy, or none"));
            }
            None if is_data_path(name) => {
                check_ending(name)?;
                let path = path_from(folder, name);
                let player = self.chart(&path.display().to_string(), &chart::open(&path, "chart")?);
                let player = player.map_err(|error| match FileRole::of_data(&path) {
                    Some(FileRole::Deck) => FileRole::Deck.misplaced(name, Role::Strategy),
                    _ => error,
                })?;
                Form::Chart(player, chart::files_at(&path).unwrap_or_default())
            }
            _ => {
                let lineage = Lineage::named(name, folder, Role::Strategy, text).map_err(|error| {
                    if is_path(name) { error } else { error.notes(did_you_mean(name, [BEST, LEARNT, HOUSE])) }
                })?;
                let overrides = lineage.own_overrides(self.overrides, self.owner);
                Form::Script(StrategyScript::load(lineage, &overrides, self.game, self.host)?)
            }
        };
        Ok(Strategy { name: name.to_owned(), entrant: None, form })
    }

    fn chart(self, name: &str, files: &[ChartFile]) -> Result<ChartPlayer> {
        let (chart, passed_over) = Chart::read(name, files, &self.game.house)?;
        let mut rules = self.game.rules(Caching::On, &self.host.muted())?;
        let (player, never_splits) = ChartPlayer::new(name, &chart, &mut rules)?;
        for warning in passed_over.iter().chain(&never_splits) {
            self.host.warn(warning);
        }
        Ok(player)
    }
}

impl Strategy {
    /// The strategy that really plays: this one, or its fallback once the solver has refused the game.
    pub fn acting(&self) -> &Strategy {
        match &self.form {
            Form::Best(best, Some(fallback)) if best.refusal().is_some() => fallback,
            _ => self,
        }
    }

    pub fn script(&self) -> Option<&StrategyScript> {
        if let Form::Script(script) = &self.form { Some(script) } else { None }
    }

    pub fn settings(&self) -> &[Setting] {
        self.script().map_or(&[], |script| &script.settings)
    }

    /// If both strategies are `best` at one table, the game is then solved only once for the two.
    pub(super) fn share_best_play_of(&mut self, other: &Strategy) {
        if let (Form::Best(own, _), Form::Best(others, _)) = (&mut self.form, &other.form) {
            *own = others.clone();
        }
    }

    pub fn is_best(&self) -> bool {
        matches!(self.acting().form, Form::Best(..))
    }

    pub fn is_learnt(&self) -> bool {
        matches!(self.acting().form, Form::Learnt)
    }

    /// Whether vingtun works the play out from the rules. Such a play fits any game, and takes a while to load.
    pub fn is_worked_out(&self) -> bool {
        matches!(self.form, Form::Best(..) | Form::Learnt)
    }

    /// Whether this is `best`, in a game that is known to leave a choice to the banker.
    pub(super) fn would_choose_as_banker(&self) -> bool {
        matches!(&self.form, Form::Best(best, _) if best.banker_has_choice())
    }

    /// The strategy's own file comes first.
    pub fn files(&self) -> Vec<PathBuf> {
        match &self.form {
            Form::Script(script) => script.lineage.paths().collect(),
            Form::Chart(_, files) => files.clone(),
            Form::House | Form::Best(..) | Form::Learnt => Vec::new(),
        }
    }

    /// Whether a user wrote the strategy, as a script or as a chart.
    pub(super) fn is_written(&self) -> bool {
        matches!(self.form, Form::Script(_) | Form::Chart(..))
    }

    /// Says where `best` does not make the best play. See [`BestPlay::note`].
    pub(super) fn note(&self, sees_all_hands: bool) -> Option<String> {
        let Form::Best(best, _) = &self.form else { return None };
        match best.refusal() {
            Some(refusal) => Some(format!(
                "`{}` plays in place of `best`, since {}.",
                self.acting().name,
                refusal.message()
            )),
            None => best.note(sees_all_hands),
        }
    }

    pub(super) fn player(&self, matchup: &Matchup, caching: Caching, host: &Host) -> Result<Box<dyn Player>> {
        match &self.form {
            Form::House => Ok(Box::new(matchup.game.own_player(caching, host)?)),
            Form::Script(script) => {
                let host = self.entrant.as_ref().map_or_else(|| host.clone(), |entrant| entrant.host(host));
                Ok(Box::new(script.player(&matchup.game, caching, &host)?))
            }
            Form::Chart(chart, _) => Ok(Box::new(chart.clone())),
            Form::Learnt => Ok(Box::new(LearntPlayer(matchup.learnt_play(host)?))),
            Form::Best(best, fallback) => {
                let make_solver = |ignores_banker: bool, host: &Host| {
                    let banker = if ignores_banker { None } else { matchup.banker() };
                    matchup.solver_with(banker, host)
                };
                let house = &matchup.game.house;
                let has_later_seat = (1..matchup.seats.len()).any(|seat| matchup.strategy_of(seat).is_best());
                let follows_open_hands = (has_later_seat || house.hands > 1) && !house.hides_cards();
                best.player(&make_solver, follows_open_hands, host).or_else(|error| match fallback {
                    Some(fallback) if best.refusal().is_some() => fallback.player(matchup, caching, host),
                    _ => Err(error.suggest(
                        "the strategy `best` needs the game solved, and `learnt` does not",
                        Recipe::default().with("strategy", LEARNT),
                    )),
                })
            }
        }
    }
}
