//! Sets reports as text or as HTML, and draws hands.

mod cards;
mod html;
mod text;

pub use cards::hands;
pub use html::page;
pub use text::{padded, text, wrapped};
