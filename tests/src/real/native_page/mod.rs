//! The page's module with no browser around it. It runs natively, with its storage in memory and real
//! sockets, so a test of what the page decides costs a fraction of one in a browser.

mod link;
mod tab;
mod view;

use std::{
    sync::mpsc::{self, RecvTimeoutError, Sender},
    time::Duration,
};

use minoduel_frontend::app::{Event, view::ScreenView};
use minoduel_frontend::online::PageView;
use minoduel_platform::clock;
use minoduel_web_module::Scope;
use serde_json::Value;

use self::tab::{Storage, Tab};
use super::{WebPage, eventually, web_page::Entries};

/// `None` ends the thread.
type Work = Option<Box<dyn FnOnce(&mut Tabs) + Send>>;

struct Tabs {
    all: Vec<Tab>,
    current: usize,
    local: Storage,
    sockets_so_far: u64,
    sender: Sender<Work>,
}

impl Tabs {
    fn turn_to(&mut self, index: usize) {
        self.current = index;
        for (at, tab) in self.all.iter_mut().enumerate() {
            tab.shell.iter_mut().for_each(|shell| shell.set_hidden(at != index));
        }
    }

    fn add(&mut self) {
        self.all.push(Tab::new(self.local.clone()));
        self.turn_to(self.all.len() - 1);
    }

    /// Does `work`, and all that follows from it in every tab.
    fn step(&mut self, work: impl FnOnce(&mut Self)) {
        let before = self.local.borrow().clone();
        self.all.iter_mut().for_each(Tab::set_clock);
        work(self);
        self.update();
        if *self.local.borrow() != before && self.all.len() > 1 {
            self.all
                .iter_mut()
                .flat_map(|tab| &mut tab.shell)
                .for_each(|shell| shell.storage_changed());
            self.update();
        }
    }

    fn update(&mut self) {
        for (index, tab) in self.all.iter_mut().enumerate() {
            tab.update(|address| {
                self.sockets_so_far += 1;
                let (serial, sender) = (self.sockets_so_far, self.sender.clone());
                let tell = move |news| {
                    _ = sender.send(Some(Box::new(move |tabs| tabs.all[index].hear(serial, news))))
                };
                (serial, link::open(address, tell))
            });
        }
    }
}

/// Its tabs run on a thread of their own, so that they play on while a test waits for something else.
pub struct NativePage(Sender<Work>);

impl NativePage {
    pub fn start() -> Self {
        let (sender, queue) = mpsc::channel::<Work>();
        let own = sender.clone();
        std::thread::spawn(move || {
            let mut tabs = Tabs {
                all: Vec::new(),
                current: 0,
                local: Storage::default(),
                sockets_so_far: 0,
                sender: own,
            };
            tabs.add();
            loop {
                let deadline =
                    tabs.all.iter().flat_map(|tab| &tab.shell).map(|shell| shell.deadline()).min();
                match queue.recv_timeout(
                    deadline.map_or(Duration::MAX, |it| it.saturating_sub(clock::now())),
                ) {
                    Ok(Some(work)) => tabs.step(work),
                    Err(RecvTimeoutError::Timeout) => tabs.step(|_| {}),
                    Ok(None) | Err(RecvTimeoutError::Disconnected) => return,
                }
            }
        });
        Self(sender)
    }

    fn with_tabs<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Tabs) -> T + Send + 'static,
    ) -> T {
        let (answer, outcome) = mpsc::channel();
        self.0.send(Some(Box::new(move |tabs| _ = answer.send(work(tabs))))).unwrap();
        outcome.recv().expect("the page has panicked")
    }

    fn with<T: Send + 'static>(&self, work: impl FnOnce(&mut Tab) -> T + Send + 'static) -> T {
        self.with_tabs(|tabs| work(&mut tabs.all[tabs.current]))
    }

    #[track_caller]
    fn operate(&self, label: &str, text: Option<&str>) -> &Self {
        eventually(|| {
            let (label, text) = (label.to_owned(), text.map(str::to_owned));
            self.with(move |tab| tab.operate(&label, text))
        });
        self
    }
}

impl Drop for NativePage {
    fn drop(&mut self) {
        _ = self.0.send(None);
    }
}

impl WebPage for NativePage {
    fn url(&self, address: &str) -> String {
        format!("http://{}/", address.replace("127.0.0.1", "minoduel.test"))
    }

    fn go(&self, url: &str) -> &Self {
        let url = url.parse().unwrap();
        self.with(|tab| tab.go(url));
        self
    }

    fn reload(&self) -> &Self {
        self.with(Tab::load);
        self
    }

    fn back(&self) -> &Self {
        self.with(Tab::back);
        self
    }

    fn hash(&self) -> String {
        self.with(|tab| tab.hash())
    }

    fn new_tab(&self) -> Value {
        self.with_tabs(|tabs| {
            let before = tabs.current;
            tabs.add();
            before.into()
        })
    }

    fn turn_to(&self, tab: &Value) -> &Self {
        let index = tab.as_u64().unwrap() as usize;
        self.with_tabs(move |tabs| tabs.turn_to(index));
        self
    }

    fn replace_tab(&self) -> &Self {
        self.with(Tab::close);
        self.new_tab();
        self
    }

    fn crash_tab(&self) -> &Self {
        self.with(|tab| tab.shell = None);
        self.replace_tab()
    }

    fn text(&self) -> String {
        self.with(|tab| tab.text())
    }

    fn watch_log(&self) -> &Self {
        self.with(|tab| tab.log.clear());
        self
    }

    fn log(&self) -> Vec<String> {
        self.with(|tab| tab.log.clone())
    }

    fn takes_keys(&self) -> bool {
        self.with(|tab| match tab.shell.as_ref().filter(|it| it.app.is_live()).map(|it| it.app.screen_view()) {
            Some(ScreenView::Server(view)) => matches!(view.page, PageView::Match(live) if live.overlay.is_none() && live.game.players[0].board.countdown.is_none()),
            Some(ScreenView::Solo(view, _)) => view.board.countdown.is_none(),
            Some(ScreenView::Duel(view)) => view.game.players[0].board.countdown.is_none(),
            _ => false,
        })
    }

    #[track_caller]
    fn value(&self, label: &str) -> String {
        eventually(|| {
            let page = self.with(|tab| tab.page.clone());
            let value = if label == "The link" {
                &page["dialog"]["link"]
            } else {
                &view::control(&page, label).unwrap_or(&Value::Null)["value"]
            };
            value
                .as_str()
                .map(str::to_owned)
                .ok_or_else(|| format!("there is no {label}:\n{}", view::text(&page)))
        })
    }

    #[track_caller]
    fn press(&self, label: &str) -> &Self {
        self.operate(label, None)
    }

    /// Only the scripts fold anything.
    #[track_caller]
    fn unfold(&self, label: &str) -> &Self {
        self.sees(label)
    }

    #[track_caller]
    fn fill(&self, label: &str, text: &str) -> &Self {
        self.operate(label, Some(text))
    }

    #[track_caller]
    fn choose(&self, label: &str, value: &str) -> &Self {
        self.fill(label, value)
    }

    #[track_caller]
    fn check(&self, label: &str) -> &Self {
        self.fill(label, "true")
    }

    fn tap(&self, keys: &str) -> &Self {
        keys.chars().for_each(|letter| self.with(move |tab| tab.tap(letter)));
        self
    }

    fn drop_file(&self, name: &str, bytes: &[u8]) -> &Self {
        let event = Event::ReplayFile { name: name.to_owned(), contents: Ok(bytes.to_vec()) };
        self.with(|tab| tab.shell.as_mut().unwrap().app.handle(event));
        self
    }

    fn saved_file(&self, button: &str) -> (String, String) {
        self.press(button);
        let (name, bytes) = eventually(|| {
            self.with(|tab| tab.downloads.pop()).ok_or("no file is saved".to_owned())
        });
        (name, String::from_utf8(bytes).unwrap())
    }

    fn entries(&self, scope: Scope) -> Entries {
        self.with(move |tab| tab.entries(scope))
    }

    fn set_entries(&self, scope: Scope, entries: Entries) -> &Self {
        self.with(move |tab| tab.set_entries(scope, entries));
        self
    }
}
