//! Tests of the product as people use it: through the `vingtun` binary, or the library.

#[cfg(target_os = "linux")]
mod address_space;
mod architecture;
mod best_banker;
mod bots;
mod broken;
mod charts;
mod commands;
mod company;
mod compat;
mod counting;
mod crossed_solving;
mod crossings;
mod decks;
mod defaults;
#[cfg(unix)]
mod docs;
mod editing;
mod entrants;
mod examples;
mod game_night;
mod games;
mod headlines;
mod home;
mod house_rules;
mod language;
mod lasting;
mod learning;
mod library;
mod lsp;
mod money;
mod omissions;
#[cfg(unix)]
mod outputs;
mod precision;
mod prizes;
mod recall;
mod repl;
mod scripts;
mod serve;
mod serve_client;
mod serve_guards;
mod serve_secrets;
mod side_bets;
mod simulation;
mod slips;
mod solving;
mod strategies;
mod support;
mod tables;
#[cfg(unix)]
mod terminal;
mod workbooks;
