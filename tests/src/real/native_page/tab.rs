//! One tab: its history, its storage, and the page's module while it is on the page.

use std::{cell::RefCell, collections::BTreeMap, ops::ControlFlow, rc::Rc, time::UNIX_EPOCH};

use minoduel_frontend::{
    analysis::Task,
    app::{Command, Event, Worker},
    input::{Key, KeyEvent},
};
use minoduel_platform::clock;
use minoduel_shared::codec;
use minoduel_web_module::{
    Location, Request, Scope, Shell, SocketEvent, Stores, scene_change, view::Scene,
};
use serde_json::Value;
use url::Url;

use super::{
    link::{Link, News},
    view,
};
use crate::real::web_page::Entries;

/// By origin.
pub type Storage = Rc<RefCell<BTreeMap<String, Entries>>>;

struct MemoryStores {
    origin: String,
    local: Storage,
    session: Storage,
}

impl MemoryStores {
    fn of(&self, scope: Scope) -> &Storage {
        match scope {
            Scope::Browser => &self.local,
            Scope::Tab => &self.session,
        }
    }
}

impl Stores for MemoryStores {
    fn get(&self, scope: Scope, key: &str) -> Option<String> {
        self.of(scope).borrow().get(&self.origin)?.get(key).cloned()
    }

    fn set(&mut self, scope: Scope, key: &str, text: Option<&str>) -> bool {
        let mut storage = self.of(scope).borrow_mut();
        let entries = storage.entry(self.origin.clone()).or_default();
        match text {
            Some(text) => entries.insert(key.to_owned(), text.to_owned()),
            None => entries.remove(key),
        };
        true
    }
}

pub struct Tab {
    /// The last is where it is.
    history: Vec<Url>,
    stores: MemoryStores,
    pub shell: Option<Shell>,
    /// With the number that the module has for it, and one that no other socket has had.
    socket: Option<(u32, u64, Link)>,
    /// The last view, as the scripts get it.
    pub page: Value,
    /// What has been typed into the dialog's field.
    typed: String,
    pub downloads: Vec<(String, Vec<u8>)>,
    /// What it has written to the console.
    pub log: Vec<String>,
}

fn date() -> u64 {
    UNIX_EPOCH.elapsed().unwrap().as_millis() as u64
}

impl Tab {
    pub fn new(local: Storage) -> Self {
        let stores = MemoryStores { origin: String::new(), local, session: Storage::default() };
        let history = vec!["about:blank".parse().unwrap()];
        Self {
            history,
            stores,
            shell: None,
            socket: None,
            page: Value::Null,
            typed: String::new(),
            downloads: Vec::new(),
            log: Vec::new(),
        }
    }

    fn url(&self) -> &Url {
        self.history.last().unwrap()
    }

    pub fn hash(&self) -> String {
        self.url()
            .fragment()
            .filter(|it| !it.is_empty())
            .map(|it| format!("#{it}"))
            .unwrap_or_default()
    }

    pub fn entries(&self, scope: Scope) -> Entries {
        self.stores.of(scope).borrow().get(&self.stores.origin).cloned().unwrap_or_default()
    }

    pub fn set_entries(&self, scope: Scope, entries: Entries) {
        self.stores.of(scope).borrow_mut().insert(self.stores.origin.clone(), entries);
    }

    pub fn go(&mut self, url: Url) {
        let from = self.url().clone();
        let is_within = url.fragment().is_some();
        if url != from {
            self.history.push(url);
        }
        self.arrive(&from, is_within);
    }

    pub fn back(&mut self) {
        let from = self.history.pop().unwrap();
        self.arrive(&from, true);
    }

    /// A change of the hash alone loads nothing.
    fn arrive(&mut self, from: &Url, is_within: bool) {
        let is_same_page =
            from[..url::Position::AfterPath] == self.url()[..url::Position::AfterPath];
        match (self.hash(), &mut self.shell) {
            (hash, Some(shell)) if is_within && is_same_page => shell.navigate(&hash),
            _ => self.load(),
        }
    }

    pub fn close(&mut self) {
        if let Some(mut shell) = self.shell.take() {
            shell.close();
        }
        (self.socket, self.page) = Default::default();
    }

    pub fn load(&mut self) {
        self.close();
        self.stores.origin = self.url().origin().ascii_serialization();
        if self.url().path() == "/" {
            let MemoryStores { origin, local, session } = &self.stores;
            let stores = Box::new(MemoryStores {
                origin: origin.clone(),
                local: local.clone(),
                session: session.clone(),
            });
            let location = Location {
                url: format!("{origin}/"),
                hash: &self.hash(),
                is_exported: false,
                languages: "en".to_owned(),
                version: minoduel_web::VERSION.to_owned(),
            };
            self.shell = Some(Shell::new(clock::now(), date(), stores, location));
        }
    }

    pub fn set_clock(&mut self) {
        self.shell.iter_mut().for_each(|shell| shell.set_clock(clock::now(), date()));
    }

    pub fn hear(&mut self, socket: u64, news: News) {
        let (Some(shell), true) =
            (&mut self.shell, self.socket.as_ref().is_some_and(|it| it.1 == socket))
        else {
            return;
        };
        match news {
            News::About(text) => shell.server_answered(&text),
            News::Opened => shell.on_socket(SocketEvent::Opened),
            News::Received(frame) => shell.on_socket(SocketEvent::Received(&frame)),
            News::Closed(why) => shell.on_socket(SocketEvent::Closed(why)),
        }
    }

    /// `connect` opens a socket to an address, and gives it with a number of its own.
    pub fn update(&mut self, connect: impl FnOnce(String) -> (u64, Link)) {
        let port = self.url().port().unwrap_or_default();
        let Some(shell) = &mut self.shell else { return };
        let update = shell.update().map(|it| {
            (it.page.map(|page| serde_json::to_value(page).unwrap()), it.requests, it.socket)
        });
        while let Some(frame) = shell.next_frame() {
            self.socket.iter().for_each(|(.., link)| _ = link.send(frame.clone()));
        }
        let Some((page, requests, wanted)) = update else { return };
        self.page = page.unwrap_or(self.page.take());
        if wanted != self.socket.as_ref().map(|it| it.0) {
            self.socket = wanted.map(|number| {
                let (serial, link) = connect(format!("127.0.0.1:{port}"));
                (number, serial, link)
            });
        }
        for request in requests {
            match request {
                Request::ShowAddress { hash, push } => {
                    let url = self.url().join(&hash).unwrap();
                    self.history.truncate(self.history.len() - usize::from(!push));
                    self.history.push(url);
                }
                Request::Download { name, bytes } => self.downloads.push((name, bytes)),
                Request::Log { text } => self.log.push(text),
                Request::Analyse { worker, task: Some(task), .. } => {
                    self.analyse(Worker::ALL[worker], &task)
                }
                _ => {}
            }
        }
    }

    /// A browser does this in a worker.
    fn analyse(&mut self, worker: Worker, task: &[u8]) {
        let app = &mut self.shell.as_mut().unwrap().app;
        codec::decode::<Task>(task).unwrap().run(|answer| {
            app.handle(Event::Analysed(worker, answer));
            ControlFlow::Continue(())
        });
    }

    /// What is around the canvas, and what the canvas says of itself.
    pub fn text(&self) -> String {
        let scene = self
            .shell
            .as_ref()
            .and_then(|it| Some(scene_change(&it.app, &mut Scene::default())?.description));
        format!("{}\n{}", view::text(&self.page), scene.unwrap_or_default())
    }

    /// Presses a button, or gives a field a text.
    pub fn operate(&mut self, label: &str, text: Option<String>) -> Result<(), String> {
        let control = view::control(&self.page, label)
            .ok_or_else(|| format!("there is no {label}:\n{}", view::text(&self.page)))?;
        self.shell.as_mut().unwrap().press(control["id"].as_u64().unwrap() as u32, text);
        Ok(())
    }

    /// By WebDriver's character for the key.
    pub fn tap(&mut self, letter: char) {
        let key = match letter {
            '\u{e007}' => Key::Enter,
            '\u{e00c}' => Key::Esc,
            '\u{e012}' => Key::Left,
            '\u{e014}' => Key::Right,
            _ => Key::Char(letter),
        };
        let (dialog, app) = (self.page["dialog"].clone(), &mut self.shell.as_mut().unwrap().app);
        match key {
            _ if dialog.is_null() => {
                if let Some(key) = app.key_for(key, Some(letter)) {
                    app.handle(Event::Key(KeyEvent::Press { key, repeat: false }));
                    app.handle(Event::Key(KeyEvent::Release(key)));
                }
            }
            Key::Esc => app.handle(Event::Command(Command::CloseDialog)),
            Key::Enter => {
                let (controls, typed) = (view::controls(&dialog), std::mem::take(&mut self.typed));
                if !typed.is_empty() {
                    self.operate(&view::text(&controls[0]["label"]), Some(typed)).unwrap();
                }
                self.operate(&view::text(&dialog["buttons"][0]["label"]), None).unwrap();
            }
            _ => self.typed.push(letter),
        }
    }
}
