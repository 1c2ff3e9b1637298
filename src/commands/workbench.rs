//! The commands for trying rules out: a fixed deck, an example, help with a name, and Rhai.

use std::path::Path;

use super::command::{COMMANDS, names};
use super::{Prompt, Response};
use crate::cards::{Card, CardList};
use crate::host::files;
use crate::script::{Assistant, NATIVE, Role, Symbol, SymbolKind, built_ins, is_data_path};
use crate::text::{Error, Result, did_you_mean, plural};

impl Prompt {
    /// `given` is a deck file or a list of cards. Without it, the cards are shuffled again.
    pub(super) fn change_deck(&mut self, given: Option<&str>) -> Result<Response> {
        let deck = match given {
            Some(file) if files::exists(file) || is_data_path(file) => Some(CardList::read(Path::new(file))?),
            Some(cards) => Some(CardList::parse("deck", cards)?),
            None => None,
        };
        let said = match &deck {
            Some(deck) => {
                let cards = plural(deck.entries().len(), "card");
                format!(
                    "From the next round on, the deck is fixed, with {cards}. Type deck to shuffle again."
                )
            }
            None => "From the next round on, the cards are shuffled.".to_owned(),
        };
        self.table.change_deck(deck)?;
        Ok(Response::Said(said))
    }

    pub(super) fn example(&self, name: &str) -> Result<Response> {
        Ok(Response::Value(format!("{},", self.table.example(name)?)))
    }

    pub(super) fn run_rhai(&mut self, line: &str) -> Result<Response> {
        let value = self.console.run(line, self.cards_in_view()?)?;
        Ok(value.map_or(Response::Nothing, Response::Value))
    }

    /// The hand that is asked about, or else your first hand, and the dealer's. Neither has a card that the person at the
    /// keyboard may not see.
    fn cards_in_view(&self) -> Result<[Vec<Card>; 2]> {
        if self.awaited_person().is_some() {
            return Ok(Default::default());
        }
        let view = self.view();
        let layout = self.sitting().layout();
        let punters_ask = self.sitting().ask().filter(|ask| !ask.question.is_for_banker());
        let hand =
            view.seats[self.seat()].hands.get(punters_ask.map_or(0, |ask| layout.index_at_seat(ask.hand)));
        let read = |cards: &[String]| CardList::parse("hand", &cards.join(" ")).map(|list| list.cards());
        Ok([read(hand.map_or(&[], |hand| &hand.cards))?, read(&view.dealer.cards)?])
    }

    /// Explains whatever has a name: a command, a built-in script, a setting, a hook, a type or a function.
    pub(super) fn explain_name(&self, name: &str) -> Result<Response> {
        let table = self.latest();
        let wanted = name.trim_end_matches("()");
        let is_wanted = |known: &str| known.eq_ignore_ascii_case(wanted);
        let commands = COMMANDS.iter().zip(names()).filter(|(_, word)| is_wanted(word));
        let mut lines: Vec<String> =
            commands.map(|((usage, meaning), _)| format!("{usage}: {meaning}")).collect();

        let scripts = built_ins().map(|script| (script.name, script.summary())).chain(NATIVE);
        let named = scripts.clone().filter(|(name, _)| is_wanted(name));
        lines.extend(named.map(|(name, summary)| format!("{name}: {summary}")));

        let settings = table.game.settings.iter().chain(table.strategy.settings());
        let set: Vec<_> = settings.clone().filter(|setting| is_wanted(&setting.name)).collect();
        lines.extend(set.iter().map(|each| format!("{} = {}: {}", each.name, each.literal, each.help)));

        let script = &table.game.lineage.files()[0];
        let symbols = Assistant::new(&script.source, script.folder(), Some(Role::Game)).every_symbol();
        let is_relevant = |symbol: &&Symbol| match symbol.owner {
            _ if symbol.kind == SymbolKind::Setting && !set.is_empty() => false,
            Some(owner) => {
                is_wanted(owner) || is_wanted(&symbol.name) || is_wanted(&format!("{owner}.{}", symbol.name))
            }
            None => is_wanted(&symbol.name),
        };
        let mut found: Vec<&Symbol> = symbols.iter().filter(is_relevant).collect();
        found.sort_by_key(|symbol| symbol.owner.is_some());
        lines.extend(found.iter().map(|symbol| format!("{}: {}", symbol.usage, symbol.help)));

        if lines.is_empty() {
            let words = names().chain(scripts.map(|(name, _)| name));
            let known =
                symbols.iter().map(|symbol| symbol.name.as_str()).chain(words.map(|word| word as &str));
            return Err(Error::usage(format!("nothing here is called `{wanted}`"))
                .notes(did_you_mean(wanted, known))
                .note("`help` lists the commands, and `rules all` lists the settings"));
        }
        let lines: Vec<&str> = lines.iter().map(|line| line.trim_end_matches([':', ' '])).collect();
        Ok(Response::Said(lines.join("\n")))
    }
}
