//! The standings, with each person's luck told from their mistakes.

use super::Evening;
use crate::report::{self, Section, number, word};
use crate::sitting::{Occupant, YOU};
use crate::text::Result;
use crate::trainer::Standing;

impl Evening {
    /// They leave out the seat that waits for the first person.
    pub(super) fn standings(&self) -> Vec<Standing> {
        let mut standings = Standing::all_at(self.table().sitting());
        standings.retain(|each| each.name != YOU);
        standings
    }

    /// Prices the moves of the rounds that are over, which may take some seconds. Returns the standings for the host, and
    /// keeps the luck and the mistakes for the phones.
    pub(super) fn reckon(&mut self) -> Vec<Section> {
        let mut sections = Vec::from_iter(report::standings(&self.standings()));
        match self.luck_and_mistakes() {
            Ok(reckoning) => self.reckoning = reckoning,
            Err(error) => {
                let cause = error.message();
                sections.push(Section::Note(format!(
                    "The results cannot be split into luck and mistakes: {cause}."
                )));
            }
        }
        self.has_changed = true;
        sections.extend(self.reckoning.iter().cloned());
        sections
    }

    fn luck_and_mistakes(&mut self) -> Result<Vec<Section>> {
        let accounts = self.table().sitting().accounts();
        let mut rows =
            vec![vec![word("at this game"), number("luck"), number("mistakes"), number("their cost")]];
        let mut has_banked = false;
        for person in accounts.everyone().filter(|each| each.occupant == Occupant::Person) {
            let Some(breakdown) = self.prompt.table.breakdown_of(person.id)? else { continue };
            has_banked |= breakdown.bank != 0.0;
            rows.push(vec![
                word(&person.name),
                number(format!("{:+.1}", breakdown.luck + 0.0)),
                number(breakdown.mistakes),
                number(format!("{:.1}", breakdown.cost)),
            ]);
        }
        if rows.len() == 1 {
            return Ok(Vec::new());
        }
        let mut meaning = "Luck is what the cards gave beyond what they give on average.".to_owned();
        if has_banked {
            meaning += " Rounds as banker are left out.";
        }
        Ok(vec![Section::Gap, Section::Table(rows), Section::Note(meaning)])
    }
}
