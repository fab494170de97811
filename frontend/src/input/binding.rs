//! What a key can be bound to.

use minoduel_shared::engine::Action;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binding {
    Act(Action),
    Targeting,
    NextSeat,
    Pause,
    Retry,
    Chat,
    Help,
}

/// Each binding's name in a file, and what it does.
const BINDINGS: [(Binding, &str, &str); Binding::COUNT] = [
    (Binding::Act(Action::Left), "left", "Move left"),
    (Binding::Act(Action::Right), "right", "Move right"),
    (Binding::Act(Action::Down), "soft_drop", "Soft drop"),
    (Binding::Act(Action::HardDrop), "hard_drop", "Hard drop"),
    (Binding::Act(Action::Clockwise), "turn_right", "Rotate clockwise"),
    (Binding::Act(Action::Anticlockwise), "turn_left", "Rotate counter-clockwise"),
    (Binding::Act(Action::HalfTurn), "half_turn", "Rotate 180"),
    (Binding::Act(Action::Hold), "hold", "Hold"),
    (Binding::Act(Action::LeftWall), "left_wall", "To left wall"),
    (Binding::Act(Action::RightWall), "right_wall", "To right wall"),
    (Binding::Act(Action::Floor), "floor", "Sonic drop"),
    (Binding::Targeting, "targeting", "Targeting mode"),
    (Binding::NextSeat, "next_seat", "Pick a seat"),
    (Binding::Pause, "pause", "Pause (solo)"),
    (Binding::Retry, "retry", "Retry (solo)"),
    (Binding::Chat, "chat", "Chat"),
    (Binding::Help, "help", "Help"),
];

impl Binding {
    pub const COUNT: usize = 17;

    pub fn all() -> impl Iterator<Item = Self> {
        BINDINGS.iter().map(|row| row.0)
    }

    /// Its name in a file.
    pub fn name(self) -> &'static str {
        BINDINGS.iter().find(|row| row.0 == self).map_or("", |row| row.1)
    }

    pub fn description(self) -> &'static str {
        BINDINGS.iter().find(|row| row.0 == self).map_or("", |row| row.2)
    }
}
