//! From keys to a player's actions.

pub mod handling;
mod key;
mod keyboard;
mod keymap;
mod layouts;

pub use handling::Handling;
pub use key::{Key, KeyError, KeyEvent};
pub(crate) use keyboard::Keyboard;
pub use keyboard::{PlayerInput, Pointer};
pub use keymap::{Binding, Keymap};
