//! The app as a person uses it, against scripted messages and a backend in memory.

mod local_duels;
mod month;
mod offline;
#[path = "../../../../session/src/tests/script.rs"]
#[allow(dead_code, reason = "the session's own tests use the rest")]
mod script;
mod server;

use minoduel_session::{Event, Session};
use minoduel_shared::{
    Time,
    protocol::{Hello, Line, Refusal, Reply, Request, Welcome, Who},
};

use self::script::*;
use super::{
    App, Command, Effect, Event as AppEvent,
    view::{Button, DialogView, ListView, ScreenView},
};
use crate::{
    Device, DeviceKind,
    input::{Key, KeyEvent},
    online::{ServerKind, TvView},
    settings::Settings,
};

const NOW: Time = Time::ZERO;

struct Person {
    app: App,
    /// Those that have been asked for since the test last looked.
    effects: Vec<Effect>,
}

impl Person {
    fn at(kind: DeviceKind) -> Self {
        let settings = Settings { name: Some(name("ann")), ..Settings::defaults(kind) };
        Self { app: App::new(NOW, Device::new(kind, || 1), settings), effects: Vec::new() }
    }

    fn connecting(session: Session) -> Self {
        let mut person = Self::at(DeviceKind::Terminal);
        let server = ServerKind::Remote {
            address: "den.example".to_owned(),
            page_url: "http://den.example/".to_owned(),
        };
        person.handle(AppEvent::Connecting { session: Box::new(session), server, matches: None });
        shake_hands(person.session(), NOW, 1);
        person
    }

    /// Ann, who has the server's password.
    fn welcomed(greeting: Welcome) -> Self {
        let hello = Hello {
            password: Some(Line::lossy("sesame")),
            ..Hello::new(Who::Person(name("ann")), TOKEN)
        };
        let mut person = Self::connecting(Session::with_hello(NOW, hello, None));
        welcome(person.session(), NOW, greeting);
        person.effects();
        person
    }

    fn session(&mut self) -> &mut Session {
        self.app.session_mut().unwrap()
    }

    fn settle(&mut self) -> &mut Self {
        while let Some(effect) = self.app.poll_effect() {
            match effect {
                Effect::Identify(_, command) => self.app.handle(AppEvent::Approved(command)),
                effect => self.effects.push(effect),
            }
        }
        self
    }

    fn effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.settle().effects)
    }

    fn handle(&mut self, event: AppEvent) -> &mut Self {
        self.app.handle(event);
        self.settle()
    }

    fn command(&mut self, command: impl Into<Command>) -> &mut Self {
        self.handle(AppEvent::Command(command.into()))
    }

    fn key(&mut self, key: Key) -> &mut Self {
        self.handle(AppEvent::Key(KeyEvent::Press { key, repeat: false }))
            .handle(AppEvent::Key(KeyEvent::Release(key)))
    }

    fn wait(&mut self, millis: u64) -> &mut Self {
        for _ in 0..millis / 10 {
            self.app.set_clock(self.app.now() + script::millis(10), 0);
            self.settle();
        }
        self
    }

    #[track_caller]
    fn answer(&mut self, request: Request, reply: Result<Reply, Refusal>) -> &mut Self {
        let (ids, asked) = requests(self.settle().session(), NOW);
        let index = asked.iter().position(|it| *it == request).expect("it has been asked");
        answer(self.session(), NOW, ids[index], reply);
        self.settle()
    }

    #[track_caller]
    fn dialog(&mut self) -> DialogView {
        self.settle().app.view().dialog.expect("a dialog is open")
    }

    #[track_caller]
    fn list(&mut self) -> ListView {
        let ScreenView::List(list) = self.settle().app.screen_view() else {
            panic!("it is no list")
        };
        *list
    }

    fn tv(&mut self) -> TvView {
        let app = &self.settle().app;
        app.online().unwrap().tv_view(app.context())
    }

    /// Presses the button that has this label or description, in the dialog or else in the list.
    #[track_caller]
    fn choose(&mut self, label: &str) -> &mut Self {
        let buttons: Vec<Button> = match self.settle().app.view().dialog {
            Some(dialog) => dialog
                .sections
                .into_iter()
                .flat_map(|it| it.buttons)
                .chain(dialog.buttons)
                .collect(),
            None => {
                let list = self.list();
                let in_rows = list.rows.into_iter().flat_map(|row| row.buttons);
                list.tabs.into_iter().chain(in_rows).chain(list.buttons).collect()
            }
        };
        let is_it = |it: &Button| it.label == label || it.description.as_deref() == Some(label);
        self.command(buttons.into_iter().find(is_it).expect("it is offered").command)
    }

    #[track_caller]
    fn fill(&mut self, label: &str, text: &str) -> &mut Self {
        let field = self.dialog().fields().find(|it| it.label == label).expect("it is there").field;
        self.command(Command::Edit(field, text.to_owned()))
    }

    /// Answers the prompt that is open.
    #[track_caller]
    fn type_in(&mut self, text: &str) -> &mut Self {
        let label = self.dialog().sections[0].fields[0].label.clone();
        self.fill(&label, text).command(Command::Submit)
    }
}
