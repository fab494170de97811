//! From keys to a player's actions.

mod binding;
mod cursor;
pub mod handling;
mod key;
mod keyboard;
mod keymap;

pub mod tetrio;

pub use binding::Binding;
pub use cursor::Cursor;
pub use handling::Handling;
pub use key::{Key, KeyError, KeyEvent, Source};
pub(crate) use keyboard::{Frozen, Keyboard, RESULT_GUARD};
pub use keyboard::{PlayerInput, Pointer};
pub use keymap::Keymap;
