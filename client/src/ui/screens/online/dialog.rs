//! What can be open over a view, and takes the keys while it is.

use crossterm::event::KeyCode;
use minoduel_shared::{
    bot::Level,
    protocol::{ClientMessage, JoinRequest, Name, Role},
};

use super::room_form::RoomForm;
use crate::ui::{
    canvas::{Area, Canvas, width_of},
    widgets::{
        list::{Cursor, adjustable},
        page,
        text_field::TextField,
    },
};

/// Something that a person can ask for in a room, by a key or from a menu.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Choice {
    Resume,
    Ready,
    SwitchView,
    Resign,
    Leave,
    Role(Role),
    TakeOffer,
    Options,
    AddBot(Level),
    RemoveSomeone,
    Remove(Name),
    Replay,
    Charts,
    Settings,
}

impl Choice {
    fn row(&self) -> (String, String) {
        let label = match self {
            Self::AddBot(level) => {
                return ("Add a bot".to_owned(), adjustable(&format!("level {level}")));
            }
            Self::Remove(name) => return (format!("Remove {name}"), String::new()),
            Self::Resume => "Resume",
            Self::Ready => "Ready",
            Self::SwitchView => "Switch view",
            Self::Resign => "Resign",
            Self::Leave => "Leave",
            Self::Role(Role::Play) | Self::TakeOffer => "Queue to play",
            Self::Role(Role::Watch) => "Only watch",
            Self::Options => "Rules and options",
            Self::RemoveSomeone => "Remove someone",
            Self::Replay => "Watch the replay",
            Self::Charts => "See the charts",
            Self::Settings => "Settings",
        };
        (label.to_owned(), String::new())
    }
}

pub enum Dialog {
    Menu(Vec<Choice>, Cursor),
    Chat(TextField),
    /// With the entry that was refused.
    Password(TextField, JoinRequest),
    Form(Box<RoomForm>),
}

/// All but `Open` close the dialog.
pub enum Outcome {
    Open,
    Send(Vec<ClientMessage>),
    Chosen(Choice),
}

impl Dialog {
    pub fn menu(choices: Vec<Choice>) -> Self {
        Self::Menu(choices, Cursor::default())
    }

    pub fn chat() -> Self {
        Self::Chat(TextField::new("", 200))
    }

    pub fn password(entry: JoinRequest) -> Self {
        Self::Password(TextField::new("", 200), entry)
    }

    pub fn update(&mut self, code: KeyCode) -> Outcome {
        match (self, code) {
            (Self::Form(form), _) => return form.update(code),
            (_, KeyCode::Esc) => return Outcome::Chosen(Choice::Resume),
            (Self::Menu(choices, cursor), KeyCode::Enter) => {
                return Outcome::Chosen(cursor.pick(choices).cloned().unwrap_or(Choice::Resume));
            }
            (Self::Menu(choices, cursor), KeyCode::Left | KeyCode::Right) => {
                let index = cursor.index(choices.len());
                if let Some(Choice::AddBot(level)) = choices.get_mut(index) {
                    *level = level.step(code == KeyCode::Right);
                }
            }
            (Self::Menu(choices, cursor), _) => drop(cursor.update(code, choices.len())),
            (Self::Chat(field), KeyCode::Enter) => {
                return Outcome::Send(
                    field.text().parse().map(ClientMessage::Chat).into_iter().collect(),
                );
            }
            (Self::Password(field, entry), KeyCode::Enter) => {
                let entry = JoinRequest { password: field.text().parse().ok(), ..entry.clone() };
                return Outcome::Send(vec![ClientMessage::Enter(entry)]);
            }
            (Self::Chat(field) | Self::Password(field, _), _) => field.update(code),
        }
        Outcome::Open
    }

    pub fn takes_text(&self) -> bool {
        match self {
            Self::Menu(..) => false,
            Self::Chat(_) | Self::Password(..) => true,
            Self::Form(form) => form.takes_text(),
        }
    }

    /// A menu that fits between the wells goes in `middle`, since the game does not stop for it.
    pub fn draw(&self, canvas: &mut Canvas, middle: Option<Area>) {
        let (theme, whole) =
            (canvas.theme, Area { x: 0, y: 0, width: canvas.width, height: canvas.height });
        match self {
            Self::Menu(choices, cursor) => {
                let rows: Vec<_> = choices.iter().map(Choice::row).collect();
                let widths =
                    rows.iter().map(|(label, value)| width_of(label) + width_of(value) + 5);
                let width = widths.max().unwrap_or(0).max(14);
                let mut place = canvas
                    .within(middle.filter(|middle| width + 4 <= middle.width).unwrap_or(whole));
                cursor.draw(&mut page::popup(&mut place, "Menu", width, rows.len() as i32), &rows);
            }
            Self::Chat(field) => {
                field.draw(&mut canvas.part(0, whole.height - 1, whole.width, 1), "Say:")
            }
            Self::Password(field, entry) => {
                let mut inside =
                    page::popup(canvas, entry.room.as_deref().unwrap_or("Room"), 34, 4);
                match entry.password {
                    Some(_) => inside.text(0, 0, "That is not its password.", theme.bad),
                    None => inside.text(0, 0, "This room has a password.", theme.text),
                };
                field.draw(&mut inside.part(0, 1, 34, 1), "Password:");
                page::hints(&mut inside.part(0, 3, 34, 1), &[("Enter", "go in"), ("Esc", "back")]);
            }
            Self::Form(form) => form.draw(canvas),
        }
    }
}
