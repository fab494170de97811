//! One file for each screen.

mod confirm_quit;
mod help;
mod invitation;
mod menu;
mod name_code;
mod online;
mod practice;
mod replays;
mod servers;
mod settings;
mod share;
mod solo_game;
mod solo_menu;

pub use {
    confirm_quit::{ConfirmQuit, Stakes},
    menu::Menu,
    online::OnlineScreen,
    practice::PracticeScreen,
    replays::Viewer,
    solo_game::{SoloOptions, SoloScreen},
    solo_menu::SoloMenu,
};

#[cfg(test)]
pub use {invitation::Invitation, name_code::NameCodeScreen, servers::Servers};
