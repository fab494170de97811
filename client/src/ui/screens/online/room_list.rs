//! A server's rooms, kept up to date.

use std::time::Duration;

use crossterm::event::KeyCode;
use minoduel_shared::{
    Time,
    protocol::{ClientMessage, JoinRequest, Role, RoomList, RoomSummary},
};
use ratatui::style::Style;

use super::records::Book;
use crate::{
    config::Keys,
    ui::{
        canvas::Canvas,
        widgets::{list::Cursor, page},
        words,
    },
};

/// A little less than the time between pings, which are what wake the screen.
const REFRESH: Duration = Duration::from_millis(900);
/// Nobody scrolls further, and each page counts against the server's limit on requests.
const MAX_ROOMS: usize = 500;
const ACTIONS: [(&str, &str); 5] = [
    ("Play now", "take any free seat"),
    ("New room", "choose its rules"),
    ("Watch", "follow whichever match is on"),
    ("Leaderboard", "the ratings on this server"),
    ("Match history", "and each one's replay"),
];

pub enum Pick {
    Enter(JoinRequest),
    Create,
    Records(Book),
}

#[derive(Debug, Default)]
pub struct RoomListView {
    list: RoomList,
    /// The pages so far of the next list.
    arriving: Vec<RoomSummary>,
    cursor: Cursor,
    ask_at: Time,
}

impl RoomListView {
    pub fn poll(&mut self, now: Time) -> Option<ClientMessage> {
        (now >= self.ask_at).then(|| {
            self.ask_at = now + REFRESH;
            self.arriving.clear();
            ClientMessage::ListRooms { offset: 0 }
        })
    }

    /// Takes a page. Returns the request for the next, if there is one.
    pub fn receive(&mut self, page: RoomList) -> Option<ClientMessage> {
        let is_last = page.rooms.is_empty();
        self.arriving.extend(page.rooms);
        if !is_last && self.arriving.len() < MAX_ROOMS.min(page.total as usize) {
            return Some(ClientMessage::ListRooms { offset: self.arriving.len() as u32 });
        }
        let selected = self.selected().map(|room| room.name.clone());
        self.list = RoomList { rooms: std::mem::take(&mut self.arriving), ..page };
        if let Some(index) =
            self.list.rooms.iter().position(|room| Some(&room.name) == selected.as_ref())
        {
            self.cursor.select(ACTIONS.len() + index);
        }
        None
    }

    fn len(&self) -> usize {
        ACTIONS.len() + self.list.rooms.len()
    }

    fn selected(&self) -> Option<&RoomSummary> {
        self.list.rooms.get(self.cursor.index(self.len()).checked_sub(ACTIONS.len())?)
    }

    pub fn update(&mut self, code: KeyCode) -> Option<Pick> {
        let room = self.selected().map(|room| room.name.clone());
        let role = match (code, self.cursor.index(self.len())) {
            (KeyCode::Enter, 1) => return Some(Pick::Create),
            (KeyCode::Enter, 2) => Role::Watch,
            (KeyCode::Enter, 3) => return Some(Pick::Records(Book::Leaderboard)),
            (KeyCode::Enter, 4) => return Some(Pick::Records(Book::History)),
            (KeyCode::Enter, _) => Role::Play,
            _ if Keys::place_of(code) == Some('w') => Role::Watch,
            _ => {
                self.cursor.update(code, self.len());
                return None;
            }
        };
        Some(Pick::Enter(JoinRequest::new(room, role)))
    }

    pub fn draw(
        &self,
        canvas: &mut Canvas,
        server: &str,
        greeting: Option<&str>,
        status: Option<(String, Style)>,
    ) {
        let theme = canvas.theme;
        let people = words::count(self.list.people, "person", "people");
        let aside = format!("{people} in {}", words::count(self.list.total, "room", "rooms"));
        let enter = match self.selected() {
            Some(room) if room.players.len() < 2 => "take a seat",
            Some(_) => "queue",
            None => "go",
        };
        let mut body = page::frame(
            canvas,
            server,
            &aside,
            &[("↑↓", "choose"), ("Enter", enter), ("W", "watch"), ("Esc", "back")],
        );
        let top = greeting.map_or(0, |greeting| {
            body.part(1, 0, body.width - 1, 2).paragraph(0, greeting, theme.text).min(2) + 1
        });

        let actions = ACTIONS.iter().map(|&(label, about)| (label.to_owned(), about.to_owned()));
        let name_width = self
            .list
            .rooms
            .iter()
            .map(|room| crate::ui::canvas::width_of(&room.name))
            .max()
            .unwrap_or(0);
        let rooms = self.list.rooms.iter().map(|room| {
            (
                format!("{}  {}", words::padded(&room.name, name_width), words::pairing(room)),
                words::room_details(room),
            )
        });
        let foot = body.height - 2;
        self.cursor.draw(
            &mut body.part(0, top, body.width, foot - top),
            &actions.chain(rooms).collect::<Vec<_>>(),
        );
        if let Some((text, style)) = status {
            body.part(1, foot, body.width, 2).paragraph(0, &text, style);
        }
    }
}
