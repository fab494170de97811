//! The servers that can be found, and a field for one that cannot.

use std::task::{self, Poll, ready};

use futures::FutureExt;
use minoduel_frontend::{
    input::{Key, KeyEvent},
    wording,
};
use minoduel_shared::protocol::{DEFAULT_PORT, JoinRequest, Role};

use super::online::OnlineScreen;
use crate::{
    address::Address,
    disk::Job,
    net::{Destination, Found, Link, LinkError, Search, Source, Status},
    storage::recent_servers,
    terminal::Focus,
    ui::{
        canvas::Canvas,
        context::Context,
        screen::{Next, Screen},
        widgets::{list::Cursor, page, text_field::TextField},
    },
};

enum State {
    /// A server is being visited.
    Resting,
    LoadingRecent(Job<Vec<Address>>),
    Searching(Search),
}

pub struct Servers {
    role: Role,
    state: State,
    found: Vec<Found>,
    cursor: Cursor,
    address: TextField,
    error: Option<String>,
}

impl Servers {
    pub fn new(cx: &Context, role: Role) -> Self {
        Self {
            state: State::LoadingRecent(cx.disk.run(recent_servers)),
            ..Self::without_search(role)
        }
    }

    pub fn without_search(role: Role) -> Self {
        let address = TextField::new("", 200);
        Self {
            role,
            state: State::Resting,
            found: Vec::new(),
            cursor: Cursor::default(),
            address,
            error: None,
        }
    }

    /// A player chooses a room once they are there.
    fn request(&self) -> Option<Destination> {
        (self.role == Role::Watch).then(|| Destination::Room(JoinRequest::new(None, Role::Watch)))
    }

    /// Keeps one row for each address and each announced server, with the servers that answer first.
    pub fn note(&mut self, mut news: Found) {
        let selected = self.cursor.pick(&self.found).filter(|found| found.status.is_ok());
        let selected = selected.map(|found| found.address.clone());
        self.found
            .retain(|old| old.id.is_none() || old.id != news.id || old.address == news.address);
        if let Some(old) = self.found.iter().position(|found| found.address == news.address) {
            news.source = news.source.min(self.found.remove(old).source);
        }
        if news.source != Source::ThisMachine || !matches!(news.status, Err(LinkError::Refused(_)))
        {
            self.found.push(news);
        }
        self.found
            .sort_by_key(|found| (found.status.is_err(), found.source, found.address.to_string()));
        self.cursor.select(
            self.found
                .iter()
                .position(|found| Some(&found.address) == selected.as_ref())
                .unwrap_or(0),
        );
    }

    fn go(&mut self, cx: &Context) -> Next {
        let typed = Some(self.address.text()).filter(|text| !text.is_empty());
        let chosen = self.cursor.pick(&self.found).map(|found| Ok(found.address.clone()));
        match typed.map(|text| text.parse::<Address>()).or(chosen) {
            Some(Ok(address)) => {
                self.state = State::Resting;
                let link = Link::start(address, None);
                return Next::push(OnlineScreen::remote(cx, link, self.request(), None));
            }
            Some(Err(error)) => self.error = Some(error.to_string()),
            None => {}
        }
        Next::Stay
    }
}

fn row(found: &Found) -> (String, String) {
    let place = match found.source {
        Source::ThisMachine => "this machine".to_owned(),
        Source::Lan => found.address.to_string(),
        Source::Recent => format!("{}, recent", found.address),
    };
    match &found.status {
        Ok(Status { name, round_trip, has_password, people }) => {
            let ping = format!("{} ms", round_trip.as_millis());
            let details = match people {
                Some(people) => format!("{}, {ping}", wording::count(*people, "player", "players")),
                None if *has_password => format!("has a password, {ping}"),
                None => ping,
            };
            (format!("{name} ({place})"), details)
        }
        Err(LinkError::Version { .. }) => (place, "another version".to_owned()),
        Err(_) => (place, "no answer".to_owned()),
    }
}

impl Screen for Servers {
    fn key(&mut self, event: KeyEvent, cx: &mut Context) -> Next {
        match event {
            KeyEvent::Press { key: Key::Esc, .. } => return Next::Pop,
            KeyEvent::Press { key: Key::Enter, repeat: false } => return self.go(cx),
            KeyEvent::Press { key: key @ (Key::Up | Key::Down), .. } => {
                self.cursor.update(key, self.found.len());
            }
            KeyEvent::Press { key, .. } => {
                self.error = None;
                self.address.update(key);
            }
            _ => {}
        }
        Next::Stay
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let theme = &cx.theme;
        let title = if self.role == Role::Play { "Join a game" } else { "Watch" };
        let hints = [("↑↓", "choose"), ("Enter", "connect"), ("Esc", "back")];
        let mut body = page::frame(canvas, title, "looking for servers…", &hints);
        let listed = (self.found.len() as i32).min(body.height - 4);
        let rows: Vec<_> = self.found.iter().map(row).collect();
        self.cursor.draw(&mut body.part(0, 0, body.width, listed), &rows);

        let mut body = body.part(1, listed + i32::from(listed > 0), body.width - 1, body.height);
        self.address.draw(
            &mut body.part(0, 0, body.width, 1),
            if listed > 0 { "Or an address:" } else { "Address:" },
        );
        let selected = self.cursor.pick(&self.found).and_then(|found| found.status.as_ref().err());
        let mut y = 2;
        if let Some(error) = self.error.clone().or(selected.map(LinkError::to_string)) {
            y = body.paragraph(y, &wording::capitalised(&error), theme.bad) + 1;
        }
        if self.found.iter().all(|found| found.status.is_err()) {
            y = body.paragraph(
                y,
                "No server found yet. If one is running, check that:",
                theme.text,
            );
            for check in [
                format!(
                    "- its firewall lets in TCP {DEFAULT_PORT} (or its own port) and UDP 5353;"
                ),
                "- on macOS, the terminal has the Local Network permission;".to_owned(),
                "- it is on this subnet, and not on a guest Wi-Fi.".to_owned(),
                "The host's screen shows the address to type.".to_owned(),
            ] {
                y = body.paragraph(y, &check, theme.dim);
            }
            if let State::Searching(Search { lan_problem: Some(problem), .. }) = &self.state {
                body.paragraph(y + 1, problem, theme.warn);
            }
        }
    }

    fn tick(&mut self, cx: &mut Context) -> Next {
        if let State::Resting = self.state {
            self.state = State::LoadingRecent(cx.disk.run(recent_servers));
        }
        Next::Stay
    }

    fn poll(&mut self, task: &mut task::Context<'_>, _: &mut Context) -> Poll<Next> {
        match &mut self.state {
            State::Resting => return Poll::Pending,
            State::LoadingRecent(job) => {
                let recent = ready!(job.poll_unpin(task))
                    .inspect_err(|error| self.error = Some(format!("{error:#}")));
                self.state = State::Searching(Search::start(recent.unwrap_or_default()));
            }
            State::Searching(search) => {
                let found = ready!(search.poll_found(task));
                self.note(found);
            }
        }
        Poll::Ready(Next::Stay)
    }

    fn focus(&self) -> Focus {
        Focus::Text
    }
}
