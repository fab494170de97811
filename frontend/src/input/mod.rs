//! From keys to a player's actions.

pub mod codes;
pub mod handling;
mod key;
mod keyboard;
mod keymap;
mod layouts;
pub mod tetrio;

pub use handling::Handling;
pub use key::{Key, KeyError, KeyEvent};
pub(crate) use keyboard::{Frozen, Keyboard};
pub use keyboard::{PlayerInput, Pointer};
pub use keymap::{Binding, Keymap};
