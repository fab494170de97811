//! The browser page. It holds no rule: it sends key events and draws the views that it is sent.
//!
//! Its socket is private. It changes with the page, which comes from the same binary.

mod assets;
mod browser;
mod camera;
mod invitation;
mod requests;
mod socket;
mod view;

pub use {assets::asset, camera::Cameras, socket::serve};
