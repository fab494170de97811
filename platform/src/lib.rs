//! What minoduel's client and server both need of the operating system. It promises nothing to
//! other programs.

#![doc(hidden)]

pub mod addresses;
pub mod bot;
pub mod clock;
pub mod command_line;
pub mod discovery;
pub mod folders;
pub mod public_url;
pub mod qr;
pub mod signals;
pub mod websocket;
