//! Whether the server has restarted, and whether there is a newer page. A server says so before each
//! socket, and for an exported page its service worker does.

use minoduel_frontend::app::{App, Event};
use minoduel_words::say;
use serde::Deserialize;

use crate::{
    request::Request,
    storage::{Scope, Storage},
};

const RUN: &str = "run";
const RELOADED_FOR: &str = "reloaded_for";

#[derive(Deserialize)]
struct About {
    version: String,
    run: String,
    url: Option<String>,
}

pub struct Versions {
    /// That of the page's files.
    own: String,
    /// That of the server or the service worker, if it is another.
    newer: Option<String>,
}

impl Versions {
    pub fn new(own: String) -> Self {
        Self { own, newer: None }
    }

    /// Takes the answer to `page/about`. Returns whether it is one.
    pub fn hear(&mut self, app: &mut App, storage: &mut Storage, text: &str) -> bool {
        let Ok(About { version, run, url }) = serde_json::from_str(text) else { return false };
        url.into_iter().for_each(|url| app.handle(Event::PageUrl(url)));
        if version != self.own {
            // The page that this one reloads as will say that the server has restarted.
            self.newer = Some(version);
            return true;
        }
        let has_restarted =
            storage.load::<String>(Scope::Tab, RUN).is_some_and(|before| before != run);
        storage.save(Scope::Tab, RUN, &run);
        if has_restarted
            && app.online().is_some_and(|it| !it.is_tv() && it.session().join_request().is_some())
        {
            app.handle(Event::Notice(say!(server_restarted).to_owned()));
        }
        true
    }

    /// The service worker has every file of this `version`, and will give it at the next load.
    pub fn hear_worker(&mut self, app: &mut App, version: String) {
        app.device_mut().works_offline = true;
        self.newer = Some(version).filter(|it| *it != self.own);
    }

    /// This is a new visit, to which earlier restarts of the server are nothing.
    pub fn forget_run(storage: &mut Storage) {
        storage.save(Scope::Tab, RUN, &());
    }

    /// A game with no server, practice or a replay is not cut short for it.
    pub fn reload_if_outdated(&mut self, app: &mut App, storage: &mut Storage) -> Option<Request> {
        let version = self.newer.take_if(|_| app.is_idle())?;
        // If a cache on the way keeps giving the old page, reloading again would never end.
        let is_first_try =
            storage.load::<String>(Scope::Tab, RELOADED_FOR).is_none_or(|tried| tried != version);
        if is_first_try && storage.save(Scope::Tab, RELOADED_FOR, &version) {
            return Some(Request::Reload);
        }
        app.handle(Event::Notice(say!(page_outdated).to_owned()));
        None
    }
}
