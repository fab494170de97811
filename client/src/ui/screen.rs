//! What a screen is: state, an `update` that takes an event, and a `draw` that decides nothing.

use std::task::{self, Poll};

use crossterm::event::KeyCode;
use minoduel_platform::{clock, folders::Folders};
use minoduel_shared::{Time, protocol::Name};
use tokio::task::JoinHandle;

use super::{canvas::Canvas, theme::Theme};
use crate::{
    config::Config,
    host::Host,
    net::{Found, LinkEvent},
    terminal::Capabilities,
};

#[derive(Debug)]
pub enum Event {
    /// A key went down, or repeats. Most terminals cannot say which.
    Key {
        code: KeyCode,
        repeat: bool,
    },
    Release(KeyCode),
    /// Keys now go elsewhere, so no release will come for those that are down.
    FocusLost,
    /// The screen's deadline has come, or it is on top again.
    Tick,
    Link(LinkEvent),
    Found(Found),
    /// The screen is about to be dropped.
    Close {
        on_purpose: bool,
    },
}

pub enum Next {
    Stay,
    /// Stays, and nothing on the screen has changed that the next tick will not draw.
    Unchanged,
    Push(Box<dyn Screen>),
    Pop,
    /// Closes every screen above this one.
    Raise,
    /// Quits, after a warning if others would be dropped.
    Quit,
    QuitAnyway,
}

impl Next {
    pub fn push(screen: impl Screen + 'static) -> Self {
        Self::Push(Box::new(screen))
    }
}

pub trait Screen {
    fn update(&mut self, event: Event, cx: &mut Context) -> Next;

    fn draw(&self, canvas: &mut Canvas, cx: &Context);

    /// When it needs an [`Event::Tick`]. Screens beneath the top one get theirs too.
    fn deadline(&self, _cx: &Context) -> Option<Time> {
        None
    }

    /// An event from something that the screen has started.
    fn poll_news(&mut self, _task: &mut task::Context<'_>) -> Poll<Event> {
        Poll::Pending
    }

    /// Whether the screen beneath it shows through.
    fn is_popup(&self) -> bool {
        false
    }

    /// Whether a text field has the keys.
    fn takes_text(&self) -> bool {
        false
    }

    /// Whether this screen is a client of the server that this program hosts.
    fn is_hosts_own_client(&self) -> bool {
        false
    }
}

/// What all screens share.
pub struct Context {
    /// The time of the event in hand.
    pub now: Time,
    pub home: Folders,
    pub config: Config,
    /// From `--name`.
    pub name: Option<Name>,
    pub capabilities: Capabilities,
    pub theme: Theme,
    /// Whether the terminal has ever reported a key's release. Nothing else proves that it does.
    pub releases: bool,
    pub bell: bool,
    /// Where games without a server get their seeds.
    pub seeds: fn() -> u64,
    pub host: Option<Host>,
    /// The tasks of every link, so that their last messages get out before the program ends.
    pub links: Vec<JoinHandle<()>>,
}

impl Context {
    pub fn new(
        home: Folders,
        config: Config,
        name: Option<Name>,
        capabilities: Capabilities,
    ) -> Self {
        let theme = Theme::new(config.look.theme, capabilities);
        let (now, links) = (clock::now(), Vec::new());
        Self {
            now,
            home,
            config,
            name,
            capabilities,
            theme,
            releases: false,
            bell: false,
            seeds: rand::random,
            host: None,
            links,
        }
    }

    pub fn player_name(&self) -> Name {
        self.name.clone().unwrap_or_else(|| self.config.player_name())
    }
}
