//! The servers that can be found, and a field for one that cannot.

use std::task::{self, Poll};

use crossterm::event::KeyCode;
use minoduel_shared::protocol::{DEFAULT_PORT, JoinRequest, Role};

use super::Online;
use crate::{
    net::{Address, Found, LinkError, Search, Source},
    saved::recent_servers,
    ui::{
        canvas::Canvas,
        screen::{Context, Event, Next, Screen},
        widgets::{list::Cursor, page, text_field::TextField},
        words,
    },
};

pub struct Servers {
    role: Role,
    /// It rests while a server is being visited.
    search: Option<Search>,
    found: Vec<Found>,
    cursor: Cursor,
    address: TextField,
    error: Option<String>,
}

impl Servers {
    pub fn new(cx: &Context, role: Role) -> Self {
        let mut servers = Self::without_search(role);
        servers.search(cx);
        servers
    }

    pub fn without_search(role: Role) -> Self {
        let address = TextField::new("", 200);
        Self {
            role,
            search: None,
            found: Vec::new(),
            cursor: Cursor::default(),
            address,
            error: None,
        }
    }

    fn search(&mut self, cx: &Context) {
        let recent =
            recent_servers(&cx.home).inspect_err(|error| self.error = Some(format!("{error:#}")));
        self.search = Some(Search::start(recent.unwrap_or_default()));
    }

    /// Keeps one row for each address, with the servers that answer first.
    fn note(&mut self, mut news: Found) {
        let selected = self.cursor.pick(&self.found).filter(|found| found.status.is_ok());
        let selected = selected.map(|found| found.address.clone());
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

    fn go(&mut self, cx: &mut Context) -> Next {
        let typed = Some(self.address.text()).filter(|text| !text.is_empty());
        let address =
            match (typed.map(|text| text.parse::<Address>()), self.cursor.pick(&self.found)) {
                (Some(Ok(address)), _) => address,
                (Some(Err(error)), _) => {
                    self.error = Some(error.to_string());
                    return Next::Stay;
                }
                (None, Some(found)) => found.address.clone(),
                (None, None) => return Next::Stay,
            };
        self.search = None;
        let entry = (self.role == Role::Watch).then(|| JoinRequest::new(None, Role::Watch));
        Next::push(Online::remote(cx, address, None, entry))
    }
}

fn row(found: &Found) -> (String, String) {
    let place = match found.source {
        Source::ThisMachine => "this machine".to_owned(),
        Source::Lan => found.address.to_string(),
        Source::Recent => format!("{}, recent", found.address),
    };
    match &found.status {
        Ok((name, ping, people)) => (
            format!("{name} ({place})"),
            format!("{}, {} ms", words::count(*people, "player", "players"), ping.as_millis()),
        ),
        Err(LinkError::Version { .. }) => (place, "another version".to_owned()),
        Err(_) => (place, "no answer".to_owned()),
    }
}

impl Screen for Servers {
    fn update(&mut self, event: Event, cx: &mut Context) -> Next {
        match event {
            Event::Found(found) => self.note(found),
            Event::Tick if self.search.is_none() => self.search(cx),
            Event::Key { code: KeyCode::Esc, .. } => return Next::Pop,
            Event::Key { code: KeyCode::Enter, repeat: false } => return self.go(cx),
            Event::Key { code: code @ (KeyCode::Up | KeyCode::Down), .. } => {
                self.cursor.update(code, self.found.len());
            }
            Event::Key { code, .. } => {
                self.error = None;
                self.address.update(code);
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
            y = body.paragraph(y, &words::capitalised(&error), theme.bad) + 1;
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
            if let Some(trouble) =
                self.search.as_ref().and_then(|search| search.lan_trouble.as_ref())
            {
                body.paragraph(y + 1, trouble, theme.warn);
            }
        }
    }

    fn poll_news(&mut self, task: &mut task::Context<'_>) -> Poll<Event> {
        self.search
            .as_mut()
            .map_or(Poll::Pending, |search| search.poll_found(task).map(Event::Found))
    }

    fn takes_text(&self) -> bool {
        true
    }
}
