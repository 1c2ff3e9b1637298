//! Tab completion.

use rustyline::completion::{Completer, FilenameCompleter, Pair};
use rustyline::{Context, Helper, Highlighter, Hinter, Validator};

use crate::commands::{Prompt, command_names};
use crate::script::{Assistant, BEST, LEARNT, Role, built_ins};
use crate::table::Question;
use crate::text::Source;

/// What may be typed just now.
#[derive(Helper, Highlighter, Hinter, Validator)]
pub struct Words {
    commands: Vec<&'static str>,
    moves: Vec<String>,
    settings: Vec<String>,
    people: Vec<String>,
}

impl Words {
    pub(super) fn of(prompt: &Prompt, more_commands: &[&'static str]) -> Words {
        let moves = match prompt.question() {
            Some(Question::Offer(offer)) => vec![offer.to_string(), "yes".to_owned(), "no".to_owned()],
            question => {
                question.iter().flat_map(|each| each.replies()).map(|each| prompt.word(each)).collect()
            }
        };
        let people = prompt.sitting().people().map(|seat| prompt.sitting().seats()[seat].name.clone());
        Words {
            commands: command_names().chain(more_commands.iter().copied()).collect(),
            moves,
            people: people.collect(),
            settings: prompt.matchup().settings().keys().cloned().collect(),
        }
    }

    /// Completes the last name in a line of Rhai.
    fn of_rhai(&self, line: &str) -> (usize, Vec<Pair>) {
        let (start, symbols) =
            Assistant::new(&Source::new("input", line), None, Some(Role::FreeForm)).completions(line.len());
        let follows_a_dot = line[..start].ends_with('.');
        let settings = if follows_a_dot { &[][..] } else { &self.settings };
        let settings = settings.iter().map(|name| (name.clone(), name.clone()));
        let names = symbols.into_iter().map(|symbol| (symbol.usage, symbol.name)).chain(settings);
        let fitting = names.filter(|(_, name)| name.starts_with(&line[start..]));
        (start, fitting.map(|(display, replacement)| Pair { display, replacement }).collect())
    }
}

impl Completer for Words {
    type Candidate = Pair;

    fn complete(&self, line: &str, end: usize, _: &Context) -> rustyline::Result<(usize, Vec<Pair>)> {
        let (path_start, paths) = FilenameCompleter::new().complete_path(line, end)?;
        let names_a_script = ["game ", "strategy ", "side ", "show ", "deck "]
            .iter()
            .any(|command| line[..end].starts_with(command));
        let start =
            if names_a_script { path_start } else { line[..end].rfind(' ').map_or(0, |space| space + 1) };
        let before: Vec<&str> = line[..start].split_whitespace().collect();
        let typed = line[start..end].to_lowercase();
        let moves = self.moves.iter().map(String::as_str);
        let settings = self.settings.iter().map(String::as_str);
        let commands = self.commands.iter().copied();
        let of_role =
            |role| built_ins().filter(move |script| script.role() == Some(role)).map(|script| script.name);
        let mut words: Vec<&str> = match before[..] {
            [] if typed.is_empty() && !self.moves.is_empty() => moves.collect(),
            [] => moves.chain(commands).collect(),
            ["game"] => {
                built_ins().filter(|script| script.is_playable_game()).map(|script| script.name).collect()
            }
            ["strategy"] => of_role(Role::Strategy).chain([BEST, LEARNT]).collect(),
            ["side"] => of_role(Role::SideBet).collect(),
            ["show"] => built_ins().map(|script| script.name).collect(),
            ["rules"] => vec!["all"],
            ["help"] => settings.chain(commands).collect(),
            ["edit"] => vec!["strategy"],
            ["set"] => settings.collect(),
            ["bank" | "bet" | "buy-in" | "rename"] => self.people.iter().map(String::as_str).collect(),
            ["coach"] => vec!["on", "off", "strategy"],
            ["drill"] => vec!["count", "indices"],
            _ => Vec::new(),
        };
        words.dedup();
        let matching = words.into_iter().filter(|word| word.to_lowercase().starts_with(&typed));
        let mut found: Vec<Pair> =
            matching.map(|word| Pair { display: word.to_owned(), replacement: format!("{word} ") }).collect();
        if names_a_script {
            let endings = ["/", ".rhai", ".csv", ".tsv", ".txt", ".xlsx", ".ods"];
            let is_useful = |path: &Pair| endings.iter().any(|ending| path.replacement.ends_with(ending));
            found.extend(paths.into_iter().filter(is_useful));
        }
        if found.is_empty() && !before.first().is_some_and(|word| self.commands.contains(word)) {
            return Ok(self.of_rhai(&line[..end]));
        }
        Ok((start, found))
    }
}
