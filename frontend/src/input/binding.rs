//! What a key can be bound to.

use minoduel_shared::engine::Action;
use minoduel_words::say;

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

/// Each binding's name in a file.
const BINDINGS: [(Binding, &str); Binding::COUNT] = [
    (Binding::Act(Action::Left), "left"),
    (Binding::Act(Action::Right), "right"),
    (Binding::Act(Action::Down), "soft_drop"),
    (Binding::Act(Action::HardDrop), "hard_drop"),
    (Binding::Act(Action::Clockwise), "turn_right"),
    (Binding::Act(Action::Anticlockwise), "turn_left"),
    (Binding::Act(Action::HalfTurn), "half_turn"),
    (Binding::Act(Action::Hold), "hold"),
    (Binding::Act(Action::LeftWall), "left_wall"),
    (Binding::Act(Action::RightWall), "right_wall"),
    (Binding::Act(Action::Floor), "floor"),
    (Binding::Targeting, "targeting"),
    (Binding::NextSeat, "next_seat"),
    (Binding::Pause, "pause"),
    (Binding::Retry, "retry"),
    (Binding::Chat, "chat"),
    (Binding::Help, "help"),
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
        match self {
            Self::Act(Action::Left) => say!(action_left),
            Self::Act(Action::Right) => say!(action_right),
            Self::Act(Action::Down) => say!(action_soft_drop),
            Self::Act(Action::HardDrop) => say!(action_hard_drop),
            Self::Act(Action::Clockwise) => say!(action_clockwise),
            Self::Act(Action::Anticlockwise) => say!(action_anticlockwise),
            Self::Act(Action::HalfTurn) => say!(action_half_turn),
            Self::Act(Action::Hold) => say!(action_hold),
            Self::Act(Action::LeftWall) => say!(action_left_wall),
            Self::Act(Action::RightWall) => say!(action_right_wall),
            Self::Act(Action::Floor) => say!(action_floor),
            Self::Act(_) => "",
            Self::Targeting => say!(action_targeting),
            Self::NextSeat => say!(action_next_seat),
            Self::Pause => say!(action_pause),
            Self::Retry => say!(action_retry),
            Self::Chat => say!(chat),
            Self::Help => say!(help),
        }
    }
}
