//! What can be open over a view, and takes the keys while it is.

use minoduel_frontend::{
    input::Key,
    online::{self, Command, Menu, MenuItem, Prompt},
    wording,
};

use crate::ui::{
    canvas::{Area, Canvas, width_of, wrap},
    widgets::{
        form::{self, Form},
        list::{Cursor, adjustable},
        page, prompt,
        text_field::TextField,
    },
};

const MAX_LINE_COLUMNS: i32 = 200;

pub enum Dialog {
    Menu(Menu, Cursor),
    Chat(TextField),
    /// With why its answer was not taken.
    Prompt(Prompt, TextField, Option<String>),
    Form(Box<online::Form>, Form),
}

pub enum Outcome {
    Open,
    Closed(Option<Command>),
}

impl Dialog {
    pub fn menu(menu: Menu) -> Self {
        Self::Menu(menu, Cursor::default())
    }

    pub fn chat(draft: &str) -> Self {
        Self::Chat(TextField::new(draft, MAX_LINE_COLUMNS))
    }

    pub fn prompt(prompt: Prompt) -> Self {
        let field = TextField::new(&prompt.initial_text(), MAX_LINE_COLUMNS).selected();
        Self::Prompt(prompt, field, None)
    }

    pub fn form(values: Box<online::Form>) -> Self {
        Self::Form(values, Form::default())
    }

    pub fn update(&mut self, key: Key) -> Outcome {
        match (self, key) {
            (Self::Form(values, form), _) => {
                match values.with_rows(|rows| form.update(key, rows)) {
                    form::Outcome::Back => return Outcome::Closed(None),
                    form::Outcome::Button(_, Key::Enter) if values.is_editable() => {
                        match values.submit() {
                            Ok(command) => return Outcome::Closed(Some(command)),
                            Err(why) => form.error = Some(why),
                        }
                    }
                    _ => {}
                }
            }
            (_, Key::Esc) => return Outcome::Closed(None),
            (Self::Menu(Menu { items, .. }, cursor), Key::Enter) => {
                return Outcome::Closed(cursor.pick(items).map(|item| item.command.clone()));
            }
            (Self::Menu(Menu { items, .. }, cursor), Key::Left | Key::Right) => {
                let index = cursor.index(items.len());
                if let Some(item) = items.get_mut(index) {
                    item.adjust(key == Key::Right);
                }
            }
            (Self::Menu(Menu { items, .. }, cursor), _) => drop(cursor.update(key, items.len())),
            (Self::Chat(field), Key::Enter) => {
                return Outcome::Closed(field.text().parse().ok().map(Command::Chat));
            }
            (Self::Prompt(prompt, field, error), Key::Enter) => {
                match Command::from_answer(prompt, &field.text()) {
                    Ok(command) => return Outcome::Closed(Some(command)),
                    Err(why) => *error = Some(wording::capitalised(&why)),
                }
            }
            (Self::Chat(field) | Self::Prompt(_, field, _), _) => field.update(key),
        }
        Outcome::Open
    }

    pub fn takes_text(&self) -> bool {
        match self {
            Self::Menu(..) => false,
            Self::Chat(_) | Self::Prompt(..) => true,
            Self::Form(_, form) => form.is_typing(),
        }
    }

    /// A menu goes `between_boards` if it fits, since the game does not stop for it. A form hides
    /// the room, so it shows the `reminder`.
    pub fn draw(&self, canvas: &mut Canvas, between_boards: Option<Area>, reminder: Option<&str>) {
        let (theme, whole) =
            (canvas.theme, Area { x: 0, y: 0, width: canvas.width, height: canvas.height });
        let last_row = Area { y: whole.height - 1, height: 1, ..whole };
        match self {
            Self::Menu(Menu { title, lines, items }, cursor) => {
                let value =
                    |item: &MenuItem| item.value().as_deref().map(adjustable).unwrap_or_default();
                let rows: Vec<_> =
                    items.iter().map(|item| (item.label.clone(), value(item))).collect();
                let widths =
                    rows.iter().map(|(label, value)| width_of(label) + width_of(value) + 5);
                let text_width = lines.iter().map(|line| width_of(line).min(whole.width - 6));
                let width = widths.chain(text_width).fold((width_of(title) + 2).max(14), i32::max);
                let mut text: Vec<_> = lines.iter().flat_map(|line| wrap(line, width)).collect();
                text.truncate((whole.height - 3 - rows.len().min(4) as i32).max(0) as usize);
                let top = text.len() as i32 + i32::from(!text.is_empty());
                let mut place = canvas
                    .within(between_boards.filter(|area| width + 4 <= area.width).unwrap_or(whole));
                let mut inside = page::popup(&mut place, title, width, top + rows.len() as i32);
                (0..).zip(&text).for_each(|(y, line)| _ = inside.text(0, y, line, theme.text));
                cursor.draw(&mut inside.part(0, top, width, inside.height), &rows);
                if let Some(note) = cursor.pick(items).and_then(MenuItem::note) {
                    page::toast(&mut canvas.within(last_row), &note, theme.accent);
                }
            }
            Self::Chat(field) => field.draw(&mut canvas.within(last_row), "Say:"),
            Self::Prompt(asked, field, error) => {
                let (label, verb) = asked.words();
                prompt::draw(
                    canvas,
                    [asked.title(), label, verb],
                    &asked.text(),
                    field,
                    error.as_deref(),
                );
            }
            Self::Form(values, form) => {
                let mut inside = page::popup(canvas, values.title(), 52, 20);
                let foot = inside.height - 1;
                values.clone().with_rows(|rows| {
                    form.draw(&mut inside.part(0, 0, 52, foot), rows, values.help())
                });
                let hints =
                    [("↑↓", "choose"), ("Esc", "back"), ("←→", "change"), ("Enter", "type")];
                page::hints(
                    &mut inside.part(1, foot, 52, 1),
                    &hints[..if values.is_editable() { 4 } else { 2 }],
                );
                if let Some(reminder) = reminder {
                    page::toast(&mut canvas.within(last_row), reminder, theme.warn);
                }
            }
        }
    }
}
