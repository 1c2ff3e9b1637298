//! Tells the host where the table is, and what to try if a phone cannot reach it.

use std::net::IpAddr;

use anstyle::AnsiColor;
use qrcode::render::unicode::Dense1x2;
use qrcode::{EcLevel, QrCode};

use super::address::Entrance;
use crate::cli::terminal::{BOLD, is_fancy, paint, say};
use crate::cli::typeset::wrapped;

pub fn qr_code(entrance: &Entrance) -> QrCode {
    QrCode::with_error_correction_level(entrance.url(), EcLevel::L).expect("an address fits in a QR code")
}

/// A camera wants dark squares on a light ground. Without colours, the terminal is taken to be dark.
fn qr_code_in_text(entrance: &Entrance) -> String {
    let code = qr_code(entrance);
    let mut renderer = code.render::<Dense1x2>();
    if !is_fancy() {
        return renderer.dark_color(Dense1x2::Light).light_color(Dense1x2::Dark).build();
    }
    let ink = AnsiColor::Black.on(AnsiColor::BrightWhite);
    renderer.build().lines().map(|line| paint(ink, line)).collect::<Vec<_>>().join("\n")
}

pub fn tell_address(entrance: &Entrance) {
    say(qr_code_in_text(entrance));
    say(format!("The table is at {}", paint(BOLD, entrance.url())));
    say(wrapped("", advice(entrance.address.ip())));
    if !entrance.others.is_empty() {
        say("To serve the table at another address of this computer, start it with:");
    }
    for adapter in &entrance.others {
        let option = format!("  --listen {}:{}  ", adapter.address, entrance.address.port());
        say(wrapped(&option, &format!("({})", adapter.name)));
    }
}

fn advice(address: IpAddr) -> &'static str {
    let is_private = match address {
        IpAddr::V4(address) => address.is_private() || address.is_link_local(),
        IpAddr::V6(address) => address.is_unique_local() || address.is_unicast_link_local(),
    };
    if address.is_loopback() {
        "Only this computer can open that address. For phones, join a Wi-Fi network and leave out --listen, or give \
         --listen this computer's address on that network."
    } else if is_private {
        "If a phone cannot open it, put the phone on this computer's network and not on a guest network, turn off any \
         VPN, and let vingtun through this computer's firewall."
    } else {
        "That is not a private address, so strangers may be able to reach it. The traffic is not encrypted."
    }
}
