//! Keeps each person's hidden cards from the others at one keyboard.

use std::time::{Duration, Instant};

use super::draw;
use super::input::Input;
use crate::cli::terminal::clear_screen;
use crate::commands::Prompt;
use crate::text::Result;

/// No one passes a keyboard this quickly. An answer that comes sooner was typed ahead, or is a key that is held down.
const LEAST_WAIT: Duration = Duration::from_millis(400);

/// Where another person is asked and a card is hidden, clears the screen and waits for that person. Returns whether
/// the table may be drawn now.
pub fn pass_the_keyboard(prompt: &mut Prompt, input: &mut Input) -> Result<bool> {
    let Some(name) = prompt.awaited_person().map(String::from) else { return Ok(true) };
    if let Some(parting) = prompt.take_parting() {
        draw::parting(&parting, prompt);
        wait_for_enter("Press Enter to hide your cards. ", input)?;
    }
    clear_screen();
    let is_ready = wait_for_enter(&format!("Pass the keyboard to {name}, and press Enter. "), input)?;
    if is_ready {
        prompt.hand_over();
    }
    Ok(is_ready)
}

/// Returns false if the person backs out.
fn wait_for_enter(question: &str, input: &mut Input) -> Result<bool> {
    loop {
        let asked = Instant::now();
        if input.ask(question)?.is_none() {
            return Ok(false);
        }
        if asked.elapsed() >= LEAST_WAIT {
            return Ok(true);
        }
    }
}
