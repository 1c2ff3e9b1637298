//! Keeps each person's hidden cards from the others at one keyboard.

use std::io::{self, IsTerminal};

use super::draw;
use super::input::Input;
use crate::cli::terminal::clear_screen;
use crate::commands::{News, Prompt};
use crate::report::prompt::events;
use crate::round::Event;
use crate::text::Result;

/// Where another person is asked and a card is hidden, clears the screen and waits for that person. Returns whether
/// the table may be drawn now.
pub fn pass_the_keyboard(prompt: &mut Prompt, news: &mut News, input: &mut Input) -> Result<bool> {
    let is_shared_screen = io::stdin().is_terminal() && io::stdout().is_terminal();
    if let Some(name) = prompt.awaited_person().filter(|_| is_shared_screen) {
        // What the coach says of a move gives the hand away.
        let advice: Vec<Event> =
            news.events.extract_if(.., |event| matches!(event, Event::Coach { .. })).collect();
        if !advice.is_empty() {
            draw::tell(events(&advice, prompt));
            input.ask("Press Enter to hide your cards. ")?;
        }
        clear_screen();
        if input.ask(&format!("Pass the keyboard to {name}, and press Enter. "))?.is_none() {
            return Ok(false);
        }
    }
    prompt.hand_over();
    Ok(true)
}
