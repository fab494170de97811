//! What the server's bots are called in a battle, where only a name's first letters may fit.

use minoduel_shared::{bot::Level, protocol::Name};

use crate::room::roster::Roster;

const NICKNAMES: [&str; 20] = [
    "Axle", "Bolt", "Cog", "Dial", "Echo", "Fuse", "Gear", "Hex", "Ion", "Jack", "Knob", "Lens",
    "Mast", "Nut", "Ohm", "Pin", "Rivet", "Spool", "Tack", "Volt",
];

/// The first that is free. They are numbered once all are taken.
pub(super) fn unused(roster: &Roster, level: Level) -> Name {
    let numbered = |number: u32| if number > 1 { number.to_string() } else { String::new() };
    let mut nicknames =
        (1..).flat_map(|number| NICKNAMES.map(|it| format!("{it}{} ", numbered(number))));
    let is_free = |it: &String| !roster.iter().any(|(_, member)| member.name.starts_with(it));
    Name::lossy(&format!("{}Lv{level}", nicknames.find(is_free).unwrap_or_default()))
}
