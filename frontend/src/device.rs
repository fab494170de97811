//! What the app runs on.

use minoduel_shared::timing::Timing;

use crate::input::Pointer;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeviceKind {
    Terminal,
    Browser,
}

/// A front end keeps this up to date.
#[derive(Clone, Debug)]
pub struct Device {
    pub kind: DeviceKind,
    pub pointer: Pointer,
    /// Whether it has been seen to report when a key comes up.
    pub reports_releases: bool,
    pub timing: Timing,
    /// Where games without a server get their seeds.
    pub new_seed: fn() -> u64,
    pub hosting: Hosting,
    /// Whether the browser has a copy of the page that opens with no network.
    pub works_offline: bool,
}

/// The servers that run inside this program.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hosting {
    pub serves_network: bool,
    pub serves_browser: bool,
    /// How many others are connected to them.
    pub guests: usize,
}

impl Device {
    pub fn new(kind: DeviceKind, new_seed: fn() -> u64) -> Self {
        let is_browser = kind == DeviceKind::Browser;
        let pointer = if is_browser { Pointer::Mouse } else { Pointer::None };
        Self {
            kind,
            pointer,
            reports_releases: is_browser,
            timing: Timing::DEFAULT,
            new_seed,
            hosting: Hosting::default(),
            works_offline: false,
        }
    }

    pub fn is_browser(&self) -> bool {
        self.kind == DeviceKind::Browser
    }
}
