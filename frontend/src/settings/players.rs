//! The keys and the handling of two people who play on one device.

use minoduel_shared::versus::Seat;

use crate::{
    DeviceKind,
    input::{Binding, Handling, Keymap},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayerSettings {
    pub handling: Handling,
    pub keys: Keymap,
}

impl PlayerSettings {
    pub(crate) fn defaults(device: DeviceKind) -> [Self; 2] {
        let has_gamepad = device == DeviceKind::Browser;
        let player = |seat| Self {
            handling: Handling::default(),
            keys: Keymap::for_seat(seat, has_gamepad),
        };
        Seat::BOTH.map(player)
    }
}

/// Whose keys and handling are meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ControlSet {
    /// Of someone who has the device to themselves.
    Own,
    Player(Seat),
}

impl ControlSet {
    pub const ALL: [Self; 3] = [Self::Own, Self::Player(Seat::One), Self::Player(Seat::Two)];

    pub fn handling_section(self) -> &'static str {
        match self {
            Self::Own => "handling",
            Self::Player(seat) => ["player1_handling", "player2_handling"][seat],
        }
    }

    /// Under this, each binding's name has the names of its keys.
    pub fn keys_section(self) -> &'static str {
        match self {
            Self::Own => "keys",
            Self::Player(seat) => ["player1_keys", "player2_keys"][seat],
        }
    }

    /// Two players have only the moves.
    pub fn bindings(self) -> impl Iterator<Item = Binding> {
        Binding::all().filter(move |it| self == Self::Own || matches!(it, Binding::Act(_)))
    }

    /// The one that shares the keyboard with it.
    pub fn neighbour(self) -> Option<Self> {
        if let Self::Player(seat) = self { Some(Self::Player(seat.other())) } else { None }
    }
}
