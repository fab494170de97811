//! The list of a server's rooms.

use minoduel_frontend::{
    input::Key,
    online::{Command, LobbyRow, LobbyView, OnlineView},
};
use minoduel_shared::protocol::Name;

use crate::ui::{
    canvas::{Canvas, padded, width_of},
    widgets::{list::Cursor, page},
};

#[derive(Default)]
pub struct LobbyList {
    cursor: Cursor,
    /// The room or the tournament that it is on.
    selected: [Option<Name>; 2],
}

fn subject(row: &LobbyRow) -> [Option<Name>; 2] {
    [row.room.clone(), row.tournament.clone()]
}

impl LobbyList {
    /// Keeps the cursor on its room as the list changes.
    pub fn follow(&mut self, lobby: &LobbyView) {
        let is_selected =
            |row: &LobbyRow| self.selected != [None, None] && subject(row) == self.selected;
        if let Some(index) = lobby.rows.iter().position(is_selected) {
            self.cursor.select(index);
        }
        self.selected = self.cursor.pick(&lobby.rows).map(subject).unwrap_or_default();
    }

    pub fn update(&mut self, key: Key, lobby: &LobbyView) -> Option<Command> {
        self.cursor.update(key, lobby.rows.len());
        let row = self.cursor.pick(&lobby.rows)?;
        self.selected = subject(row);
        match key {
            Key::Enter => Some(row.command.clone()),
            _ => (key.us_char() == Some('w')).then(|| row.watch()),
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, view: &OnlineView, lobby: &LobbyView) {
        let (theme, verb) =
            (canvas.theme, self.cursor.pick(&lobby.rows).map_or("", |row| row.verb));
        let hints = [("↑↓", "choose"), ("Enter", verb), ("W", "watch"), ("Esc", "back")];
        let mut body = page::frame(canvas, &view.server, &lobby.population, &hints);
        let top = lobby.greeting.as_ref().map_or(0, |greeting| {
            body.part(1, 0, body.width - 1, 2).paragraph(0, greeting, theme.text).min(2) + 1
        });
        let name_width = lobby
            .rows
            .iter()
            .filter_map(|row| row.room.as_deref())
            .map(width_of)
            .max()
            .unwrap_or(0);
        let rows = lobby.rows.iter().map(|row| {
            let name = row.room.as_ref().map(|name| padded(name, name_width + 2));
            (name.unwrap_or_default() + &row.label, row.details.clone())
        });
        let foot = body.height - 2;
        self.cursor.draw(&mut body.part(0, top, body.width, foot - top), &rows.collect::<Vec<_>>());
        if let Some(status) = &view.status {
            body.part(1, foot, body.width, 2).paragraph(0, &status.text, theme.style(status));
        }
    }
}
