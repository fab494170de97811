//! The selected row of any list.

use minoduel_frontend::{
    app::{
        Command, ListId,
        view::{Button, ListView},
    },
    input::{Cursor, Key},
};

use crate::ui::widgets::text_field::TextField;

/// Further rows are asked for when the cursor is this near the end.
const LOOK_AHEAD: usize = 20;

#[derive(Default)]
struct Place {
    id: ListId,
    /// The place of the tab that is in view.
    tab: Option<usize>,
    cursor: Cursor,
    /// Of the row that the person has moved to. The cursor stays on it as the list changes.
    key: Option<String>,
    asked_for: Option<Command>,
}

#[derive(Default)]
pub struct ListCursors {
    /// The list in view is the last. Those before it are come back to.
    places: Vec<Place>,
    pub typed: TextField,
}

fn pressed(buttons: &[Button], key: Key) -> Option<Command> {
    let key = Some(key.us_char().map_or(key, Key::Char));
    buttons.iter().find(|button| button.key == key).map(|button| button.command.clone())
}

impl ListCursors {
    pub fn cursor(&self) -> Cursor {
        self.places.last().map(|place| place.cursor).unwrap_or_default()
    }

    pub fn follow(&mut self, list: &ListView) -> Option<Command> {
        match self.places.iter().position(|place| place.id == list.id) {
            Some(index) => self.places.truncate(index + 1),
            None => {
                self.places.push(Place { id: list.id.clone(), ..Place::default() });
                if list.field.is_some() {
                    self.typed = TextField::default();
                }
            }
        }
        let place = self.places.last_mut()?;
        let tab = list.tabs.iter().position(|it| it.is_primary);
        let row_of = |key: &Option<String>| {
            list.rows.iter().position(|row| key.is_some() && row.key == *key)
        };
        // Otherwise the cursor would be on whatever has taken the place of a row that has gone.
        let is_gone = place.key.is_some() && row_of(&place.key).is_none();
        if std::mem::replace(&mut place.tab, tab) != tab || is_gone && tab.is_some() {
            let main = list.rows.iter().find(|row| row.buttons.iter().any(|it| it.is_primary));
            place.key = main.and_then(|row| row.key.clone());
        }
        if let Some(index) = row_of(&place.key) {
            place.cursor.select(index);
        }
        let more = Some(list.more.as_ref()?.command.clone());
        if place.cursor.index(list.rows.len()) + LOOK_AHEAD < list.rows.len()
            || place.asked_for == more
        {
            return None;
        }
        place.asked_for.clone_from(&more);
        more
    }

    pub fn press(&mut self, list: &ListView, key: Key) -> Option<Vec<Command>> {
        let place = self.places.last_mut()?;
        let row = place.cursor.pick(&list.rows);
        let command = match (key, &list.field, row.and_then(|row| row.field.as_ref())) {
            (Key::Enter, Some(field), _) if !self.typed.text().is_empty() => {
                Some(Command::Edit(field.field, self.typed.text()))
            }
            (_, Some(_), _) if !matches!(key, Key::Up | Key::Down | Key::Enter | Key::Esc) => {
                self.typed.press(key);
                None
            }
            (Key::Left | Key::Right, _, Some(field)) => {
                Some(Command::Step { field: field.field, up: key == Key::Right })
            }
            (Key::Tab, ..) => pressed(&list.tabs, key),
            (Key::Up | Key::Down | Key::PageUp | Key::PageDown | Key::Home | Key::End, ..) => {
                place.cursor.update(key, list.rows.len());
                place.key = place.cursor.pick(&list.rows).and_then(|row| row.key.clone());
                None
            }
            _ => Some(
                row.and_then(|row| pressed(&row.buttons, key)).or(pressed(&list.buttons, key))?,
            ),
        };
        Some(Vec::from_iter(command))
    }
}
