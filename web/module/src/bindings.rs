//! What the scripts call. A script sets the clock, tells of an event, and then calls `update`, as it
//! also does at the deadline.

use std::time::Duration;

use minoduel_frontend::{
    analysis::Answer,
    app::{Command, Event, Worker},
    input::{Binding, Key, KeyEvent, Pointer},
    online, replay,
};
use minoduel_shared::{
    Time, codec,
    protocol::{JoinRequest, Role},
    replay::Replay,
    tetrio::TetrioError,
};
use minoduel_words::{Catalog, say};
use wasm_bindgen::prelude::*;

use crate::{
    json::json,
    language::{self, Labels},
    render::{scene_change, view::Scene},
    settings,
    shell::{Location, Shell},
    socket::SocketEvent,
    storage::{Scope, Storage, Stores},
};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_namespace = localStorage, js_name = getItem)]
    fn get_local(key: &str) -> Result<Option<String>, JsValue>;
    #[wasm_bindgen(catch, js_namespace = localStorage, js_name = setItem)]
    fn set_local(key: &str, value: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(catch, js_namespace = localStorage, js_name = removeItem)]
    fn remove_local(key: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(catch, js_namespace = sessionStorage, js_name = getItem)]
    fn get_session(key: &str) -> Result<Option<String>, JsValue>;
    #[wasm_bindgen(catch, js_namespace = sessionStorage, js_name = setItem)]
    fn set_session(key: &str, value: &str) -> Result<(), JsValue>;
}

struct BrowserStores;

impl Stores for BrowserStores {
    fn get(&self, scope: Scope, key: &str) -> Option<String> {
        match scope {
            Scope::Browser => get_local(key),
            Scope::Tab => get_session(key),
        }
        .ok()?
    }

    fn set(&mut self, scope: Scope, key: &str, text: Option<&str>) -> bool {
        match (scope, text) {
            (Scope::Browser, Some(text)) => set_local(key, text).is_ok(),
            (Scope::Browser, None) => remove_local(key).is_ok(),
            (Scope::Tab, text) => set_session(key, text.unwrap_or("null")).is_ok(),
        }
    }
}

/// The code of the language to fetch before the app starts. `of_browser` has commas between its languages.
#[wasm_bindgen(js_name = firstLanguage)]
pub fn first_language(of_browser: &str) -> String {
    let settings = settings::load(&Storage::new(Box::new(BrowserStores)));
    language::wanted(&settings, of_browser).code().to_owned()
}

/// Takes a language's file. Gives `Labels` as JSON.
#[wasm_bindgen(js_name = useWords)]
pub fn use_words(file: String) -> String {
    Catalog::from_page_file(file).install();
    json(&Labels::in_use())
}

fn time(millis: f64) -> Time {
    Duration::try_from_secs_f64(millis / 1000.0).unwrap_or_default()
}

#[wasm_bindgen]
pub struct App {
    shell: Shell,
    scene: Scene,
    /// When the event in hand happened.
    stamp: Time,
}

impl App {
    fn handle(&mut self, event: Event) {
        self.shell.app.handle(event);
    }

    fn key(&mut self, event: KeyEvent, gamepad: Option<usize>) {
        self.handle(Event::KeyAt { at: self.stamp, event, gamepad });
    }

    fn answer(&mut self, worker: usize, answer: Answer) {
        if let Some(&worker) = Worker::ALL.get(worker) {
            self.handle(Event::Analysed(worker, answer));
        }
    }

    fn command(&mut self, command: impl Into<Command>) {
        self.handle(Event::Command(command.into()));
    }
}

#[wasm_bindgen]
#[allow(non_snake_case, reason = "these are the names that the scripts use")]
impl App {
    /// `url` is the page's own address up to its `hash`, and `version` that of its files.
    #[wasm_bindgen(constructor)]
    pub fn new(
        now: f64,
        date: f64,
        url: String,
        hash: &str,
        version: String,
        is_exported: bool,
        languages: String,
    ) -> Self {
        let shell = Shell::new(
            time(now),
            date as u64,
            Box::new(BrowserStores),
            Location { url, hash, version, is_exported, languages },
        );
        Self { shell, scene: Scene::default(), stamp: time(now) }
    }

    /// `now` is on the clock of `performance.now()`, and `date` on that of `Date.now()`.
    pub fn setClock(&mut self, now: f64, date: f64) {
        self.stamp = time(now);
        self.shell.set_clock(self.stamp, date as u64);
    }

    /// Gives an `Update` as JSON, if there is anything new.
    pub fn update(&mut self) -> Option<String> {
        self.shell.update().as_ref().map(json)
    }

    /// On the clock of `performance.now()`.
    pub fn deadline(&self) -> f64 {
        self.shell.deadline().as_secs_f64() * 1000.0
    }

    /// Gives a `SceneChange` as JSON, if the scene is not what it was when last asked for.
    pub fn sceneChange(&mut self) -> Option<String> {
        scene_change(&self.shell.app, &mut self.scene).as_ref().map(json)
    }

    pub fn setTouch(&mut self, is_touch: bool) {
        self.shell.app.device_mut().pointer =
            if is_touch { Pointer::Touch } else { Pointer::Mouse };
    }

    pub fn setHidden(&mut self, is_hidden: bool) {
        self.shell.set_hidden(is_hidden);
    }

    pub fn navigate(&mut self, hash: &str) {
        self.shell.navigate(hash);
    }

    pub fn storageChanged(&mut self) {
        self.shell.storage_changed();
    }

    pub fn close(&mut self) {
        self.shell.close();
    }

    pub fn serverAnswered(&mut self, text: &str) {
        self.shell.server_answered(text);
    }

    pub fn workerAnswered(&mut self, version: String) {
        self.shell.worker_answered(version);
    }

    pub fn socketOpened(&mut self) {
        self.shell.on_socket(SocketEvent::Opened);
    }

    pub fn receive(&mut self, frame: &[u8]) {
        self.shell.on_socket(SocketEvent::Received(frame));
    }

    pub fn socketClosed(&mut self, reason: String) {
        self.shell.on_socket(SocketEvent::Closed(reason));
    }

    pub fn nextFrame(&mut self) -> Option<Vec<u8>> {
        self.shell.next_frame()
    }

    /// A key has gone down, or a button of the `gamepad` with this number. Returns whether it was used.
    pub fn keyDown(
        &mut self,
        code: &str,
        typed: &str,
        repeat: bool,
        gamepad: Option<usize>,
    ) -> bool {
        let key = self.shell.app.key_for(Key::of_code(code), typed.parse().ok());
        key.map(|key| self.key(KeyEvent::Press { key, repeat }, gamepad)).is_some()
    }

    pub fn keyUp(&mut self, code: &str, gamepad: Option<usize>) {
        self.key(KeyEvent::Release(Key::of_code(code)), gamepad);
    }

    pub fn unplugged(&mut self, gamepad: usize) {
        self.handle(Event::Unplugged(gamepad));
    }

    /// A finger has gone down on the button for the binding of this name, or has left it.
    pub fn touch(&mut self, name: &str, is_down: bool) {
        if let Some(key) = Binding::all().find(|it| it.name() == name).map(Key::Touch) {
            let press = KeyEvent::Press { key, repeat: false };
            self.key(if is_down { press } else { KeyEvent::Release(key) }, None);
        }
    }

    pub fn loseFocus(&mut self) {
        self.handle(Event::Key(KeyEvent::FocusLost));
    }

    pub fn isBound(&self, code: &str) -> bool {
        self.shell.app.keymaps().iter().any(|keys| keys.lookup(Key::of_code(code)).is_some())
    }

    /// Notes what a key types when it is pressed by itself.
    pub fn learnKey(&mut self, code: &str, typed: &str) {
        if let Ok(letter) = typed.parse() {
            self.handle(Event::KeyTypes(Key::of_code(code), letter));
        }
    }

    /// A button has been pressed, or a field has been given a `text`.
    pub fn press(&mut self, id: u32, text: Option<String>) {
        self.shell.press(id, text);
    }

    pub fn closeDialog(&mut self) {
        self.command(Command::CloseDialog);
    }

    pub fn say(&mut self, text: String) {
        self.command(Command::Say(text));
    }

    pub fn paint(&mut self, x: usize, y: usize, is_drag: bool) {
        self.command(Command::Paint { x, y, is_drag });
    }

    pub fn seek(&mut self, position: u32) {
        self.command(Command::Replay(replay::Command::Seek(position)));
    }

    /// A battle's small board has been clicked, or with no `seat` anywhere else.
    pub fn pickSeat(&mut self, seat: Option<usize>) {
        if seat.is_some() || !self.scene.has_own_board {
            self.command(Command::PickSeat(seat));
        }
    }

    pub fn pickMatch(&mut self, number: u32) {
        self.command(online::Command::ShowMatchMenu(number));
    }

    pub fn pickEntrant(&mut self, name: String) {
        self.command(online::Command::ShowEntrantMenu(name));
    }

    pub fn watchRoom(&mut self, name: &str) {
        if let Ok(name) = name.parse() {
            self.command(online::Command::Enter(JoinRequest::existing(name, Role::Watch)));
        }
    }

    /// `names` has one on each line.
    pub fn replaysListed(&mut self, names: &str) {
        self.handle(Event::Replays(names.lines().map(str::to_owned).collect()));
    }

    pub fn openReplay(&mut self, name: String, file: Vec<u8>) {
        self.handle(Event::ReplayFile { name, contents: Ok(file) });
    }

    /// Takes what the worker for TETR.IO's replays has posted, if it could run.
    pub fn openTetrio(&mut self, name: String, answer: Option<Vec<u8>>) {
        let decode =
            codec::decode_within::<{ 2 * Replay::MAX_BYTES }, Result<Vec<u8>, TetrioError>>;
        let contents = match answer.and_then(|answer| decode(&answer).ok()) {
            Some(outcome) => outcome.map_err(|why| why.to_string()),
            None => Err(say!(tetrio_not_loaded).to_owned()),
        };
        self.handle(Event::ReplayFile { name, contents });
    }

    pub fn replayPeeked(&mut self, name: String, file: Option<Vec<u8>>) {
        self.handle(Event::ReplayPeeked { name, file });
    }

    pub fn replayFailed(&mut self, name: String, why: String) {
        self.handle(Event::ReplayFile { name, contents: Err(why) });
    }

    /// A file of text, which is TETR.IO's settings or progress if it is named so, and otherwise a roster.
    pub fn openText(&mut self, name: String, text: String) {
        self.handle(text_file(name, Ok(text)));
    }

    pub fn textFailed(&mut self, name: String, why: String) {
        self.handle(text_file(name, Err(why)));
    }

    /// A request could not be carried out.
    pub fn failed(&mut self, why: String) {
        self.handle(Event::Failed(why));
    }

    /// Takes what a worker has posted.
    pub fn analysed(&mut self, worker: usize, answer: &[u8]) {
        let answer = codec::decode(answer).unwrap_or_else(|why| Answer::Failed(why.to_string()));
        self.answer(worker, answer);
    }

    pub fn analysisFailed(&mut self, worker: usize) {
        self.answer(worker, Answer::Failed(say!(analysis_failed).to_owned()));
    }
}

fn text_file(name: String, contents: Result<String, String>) -> Event {
    match name.to_ascii_lowercase().rsplit('.').next() {
        Some("ttc" | "json") => Event::SettingsFile { name, contents },
        Some("jsonl") => Event::ProgressFile { name, contents },
        _ => Event::RosterFile { name, contents },
    }
}
