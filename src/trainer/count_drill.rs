//! Runs through a shoe of its own, some cards at a time, and asks for the running count.

use crate::cards::{Card, Generator, Seed, Stream};
use crate::table::{Count, Counter, House, Purpose, Shoe, Tags};
use crate::text::{Error, Result, listed, plural, signed};

pub struct CountDrill {
    shoe: Shoe,
    tags: Tags,
    /// Where the count of a fresh shoe stands, which is not 0 for some that need no division.
    pub start: i32,
    at_a_time: usize,
}

impl CountDrill {
    pub fn new(
        house: &House,
        counter: Counter,
        at_a_time: usize,
        chance: &mut Generator,
    ) -> Result<CountDrill> {
        if house.is_infinite() {
            return Err(Error::usage("an infinite deck has no count").note("type `set DECKS 6` first"));
        }
        let (mut shoe, tags) =
            (Shoe::shuffled(house, Seed::drawn_from(chance).generator(Stream::Cards, 0)), counter.tags);
        shoe.count_for(0, Some(counter));
        shoe.look_further();
        let start = Count::new(&shoe, &[], 0).wanted_for(Purpose::Playing)?;
        let mut drill = CountDrill { shoe, tags, start, at_a_time };
        drill.deal();
        Ok(drill)
    }

    pub fn cards(&self) -> &[Card] {
        self.shoe.on_table()
    }

    pub fn tags(&self) -> Tags {
        self.tags
    }

    fn running(&self) -> f64 {
        f64::from(self.start) + self.tags.points(self.count().running())
    }

    /// As in "The count was +1, and these cards count +1, 0 and -1."
    pub fn sum_in_words(&self) -> String {
        let tags: Vec<f64> = self.cards().iter().map(|&card| self.tags.of(card)).collect();
        let before = self.running() - tags.iter().sum::<f64>();
        let these = if tags.len() == 1 { "this card counts" } else { "these cards count" };
        format!(
            "The count was {}, and {these} {}.",
            signed(before),
            listed(tags.into_iter().map(signed), "and")
        )
    }

    fn count(&self) -> Count<'_> {
        Count::new(&self.shoe, &[], 0)
    }

    pub fn deal(&mut self) {
        self.shoe.begin_round();
        self.shoe.skip(self.at_a_time.min(self.shoe.undealt().len()));
    }

    /// The running count, and what else there is to say of it.
    pub fn answer(&self) -> Result<(f64, String)> {
        let running = self.running();
        let playing = self.count().wanted_for(Purpose::Playing)?;
        let unseen = plural(self.count().cards_left() as usize, "card");
        let mut why = format!(
            "The running count is {}, and with {unseen} unseen the playing count is {}.",
            signed(running),
            signed(playing)
        );
        if self.shoe.is_due() {
            why += &format!(" The shoe is shuffled: start again from {}.", signed(self.start));
        }
        Ok((running, why))
    }
}
