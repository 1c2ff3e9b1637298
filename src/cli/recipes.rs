//! An error's advice, as it is typed.

use crate::text::{Recipe, quoted, quoted_name};

/// A command to copy, or the options to add to one.
pub fn at_a_shell(recipe: &Recipe) -> Option<String> {
    let job = recipe.job.map(|job| format!("vingtun {job}"));
    let options = recipe.inputs.iter().map(|(name, value)| match *name {
        "strategy" => format!("-s {}", quoted_name(value)),
        "deck" => format!("-f {}", quoted_name(value)),
        "flat" => format!("--{name}"),
        _ => format!("--{name} {}", quoted(value)),
    });
    let words = job.into_iter().chain(recipe.game.as_deref().map(quoted_name)).chain(options);
    Some(words.collect::<Vec<_>>().join(" "))
}

/// The command or the options to give in an error of this job.
pub fn after_job(job: &'static str, recipe: &Recipe) -> Option<String> {
    if recipe.suits_any_job {
        return at_a_shell(&Recipe { job: Some(job), ..recipe.clone() });
    }
    at_a_shell(recipe)
}

/// At the table an option is a command, such as `set DECKS=2`. Another job still takes a shell.
pub fn at_the_table(recipe: &Recipe) -> Option<String> {
    recipe.job.and_then(|_| at_a_shell(recipe))
}
