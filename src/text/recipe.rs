//! Advice on what to ask for, as data, since each front end has its own way of asking.

use std::fmt;

/// A job and its inputs, or just inputs to add to what was asked. It displays in plain words.
#[derive(Clone, Debug, Default)]
pub struct Recipe {
    pub job: Option<&'static str>,
    /// Whether the job that was asked for would do as well, if a front end knows which that was.
    pub suits_any_job: bool,
    pub game: Option<String>,
    pub inputs: Vec<(&'static str, String)>,
}

impl Recipe {
    pub fn job(job: &'static str) -> Recipe {
        Recipe { job: Some(job), ..Recipe::default() }
    }

    /// The job that was asked for, or else a simulation.
    pub fn same_job() -> Recipe {
        Recipe { suits_any_job: true, ..Recipe::job("sim") }
    }

    pub fn setting(name: &str, value: impl fmt::Display) -> Recipe {
        Recipe::default().with("set", format!("{name}={value}"))
    }

    /// Writes the best play as a chart.
    pub fn export() -> Recipe {
        Recipe::job("solve").of("GAME").with("export", "chart.csv")
    }

    /// In words such as "set DECKS to 2", if all that it asks for is one setting.
    pub fn as_change_of_setting(&self) -> Option<String> {
        let (None, [("set", change)]) = (self.job, &self.inputs[..]) else { return None };
        let (name, value) = change.split_once('=')?;
        Some(format!("set `{name}` to {value}"))
    }

    pub fn of(self, game: &str) -> Recipe {
        Recipe { game: Some(game.to_owned()), ..self }
    }

    pub fn with(self, input: &'static str, value: impl ToString) -> Recipe {
        self.with_each(input, [value])
    }

    pub fn with_each(mut self, input: &'static str, values: impl IntoIterator<Item: ToString>) -> Recipe {
        self.inputs.extend(values.into_iter().map(|value| (input, value.to_string())));
        self
    }
}

impl fmt::Display for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let part = |name: &str, value: &str| {
            let needs_quotes = value.is_empty() || value.contains([' ', ',']);
            if needs_quotes { format!("{name} \"{value}\"") } else { format!("{name} {value}") }
        };
        let job = self.job.map(|job| self.game.as_ref().map_or(job.to_owned(), |game| part(job, game)));
        let inputs = self.inputs.iter().map(|(name, value)| part(name, value));
        f.write_str(&job.into_iter().chain(inputs).collect::<Vec<_>>().join(", "))
    }
}
