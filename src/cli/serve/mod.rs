//! `vingtun serve`: one table, the phones of the people at it, and the host's prompt.
//!
//! Three threads share the work, and none waits for another's slow steps:
//!
//! - The `evening` owns the table. It takes one [`TableErrand`](errands::TableErrand) at a time, and then sends each screen what
//!   has changed on it.
//! - The `network` speaks HTTP. It refuses what it should, and turns the rest into errands.
//! - The `desk` reads the host's commands. It studies the game at a table of its own, and sends on only what must be done
//!   at the real one.

mod address;
mod bulletin;
mod desk;
mod errands;
mod evening;
mod greeting;
mod keys;
mod network;

use bulletin::Bulletin;
use desk::Desk;
use errands::Inbox;

use super::args::ServeArgs;
use super::repl::{Input, draw};
use super::terminal::receive_ctrl_z;
use crate::host::Host;
use crate::text::Result;

pub fn serve(args: ServeArgs, host: &Host) -> Result<()> {
    let (listen, is_for_a_program, is_for_one_round) = (args.listen, args.play.json, args.play.once);
    let mut input = Input::open();
    let (inbox, errands) = Inbox::new();

    receive_ctrl_z(false);
    let bulletin = Bulletin::start(input.printer());
    let opened = evening::start(args, errands, bulletin.poster(), host)?;
    let listening = address::listen(listen, opened.port)?;
    let entrance = listening.entrance(&opened.code);
    let network = network::start(listening.listeners, &entrance, inbox.clone())?;
    receive_ctrl_z(true);

    let mut desk = Desk::open(inbox, entrance, &bulletin, host)?;
    desk.greet(is_for_a_program);
    let served = desk.attend((!is_for_one_round).then_some(input));
    desk.close();
    let parting_words = opened.thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
    network.finish();
    bulletin.finish();
    draw::tell(parting_words?);
    served
}
