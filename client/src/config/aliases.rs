//! The players' words, which a file may use in place of a setting's own name.

use minoduel_shared::fields::fold;

/// By section. A rules file has none.
const ALIASES: [(Option<&str>, &str, &str); 12] = [
    (Some("handling"), "sdf", "soft_drop"),
    (Some("handling"), "dcd", "das_cut"),
    (Some("keys"), "move_left", "left"),
    (Some("keys"), "move_right", "right"),
    (Some("keys"), "rotate_cw", "turn_right"),
    (Some("keys"), "rotate_clockwise", "turn_right"),
    (Some("keys"), "rotate_ccw", "turn_left"),
    (Some("keys"), "rotate_counter_clockwise", "turn_left"),
    (Some("keys"), "rotate_180", "half_turn"),
    (Some("keys"), "sonic_drop", "floor"),
    (None, "garbage_delay", "travel"),
    (None, "rotate_180", "half_turn"),
];

/// The setting's own name if `key` is an alias in this section, and otherwise `key`.
pub(super) fn resolve<'a>(section: Option<&str>, key: &'a str) -> &'a str {
    let (section, folded) = (section.map(fold), fold(key));
    // Each of two players has such sections too.
    let kind = section
        .as_deref()
        .map(|name| name.trim_start_matches("player1").trim_start_matches("player2"));
    let alias = ALIASES.iter().find(|alias| alias.0 == kind && fold(alias.1) == folded);
    alias.map_or(key, |alias| alias.2)
}

/// The section that `key` is an alias in.
pub(super) fn section_of(key: &str) -> Option<&'static str> {
    ALIASES.iter().find(|alias| fold(alias.1) == fold(key))?.0
}
