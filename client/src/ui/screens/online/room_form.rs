//! A room's options and rules: to make a room, to change one, or only to read.

use crossterm::event::KeyCode;
use minoduel_shared::{
    engine::{Handicap, Preset, Rules},
    fields::{HasFields, Slot},
    lockstep::RoomView,
    protocol::{ClientMessage, JoinRequest, Name, Role, RoomOptions, RoomSetup},
    versus::Seat,
};

use super::dialog::{Choice, Outcome};
use crate::ui::{
    canvas::Canvas,
    widgets::{
        form::{self, Control, Form, Row},
        page,
    },
    words,
};

#[derive(Clone, Debug)]
enum Purpose {
    Create {
        name: String,
        password: String,
    },
    /// With the name and handicap of whoever has each seat.
    Change([Option<(Name, Handicap)>; 2]),
}

#[derive(Clone, Debug)]
struct Values {
    purpose: Purpose,
    preset: Preset,
    options: RoomOptions,
    /// Only what differs from these is sent, so an older server is not told of newer options.
    options_before: RoomOptions,
    rules: Rules,
}

pub struct RoomForm {
    form: Form,
    values: Values,
    editable: bool,
}

impl Values {
    fn rows(&mut self, editable: bool) -> Vec<Row<'_>> {
        let button = |label| Row::new(label, Control::Button(String::new()));
        let (mut rows, mut handicaps) = (Vec::new(), Vec::new());
        match &mut self.purpose {
            Purpose::Create { name, password } => rows.extend([
                button("Create the room"),
                Row::new("Name", Control::Text(name, 16, "choose one")),
                Row::new("Password", Control::Text(password, 200, "none")),
            ]),
            Purpose::Change(seats) => {
                rows.extend(editable.then(|| button("Apply")));
                for (name, handicap) in seats.iter_mut().flatten() {
                    handicaps.extend(Row::fields(handicap, |field| {
                        format!("{name}: {}", field.replace('_', " "))
                    }));
                }
            }
        }
        rows.push(Row::new("Preset", Control::Field(Slot::Choice(&mut self.preset))));
        rows.extend(Row::fields(&mut self.options, words::label));
        rows.extend(handicaps);
        rows.extend(Row::fields(&mut self.rules, words::label));
        if !editable {
            for row in &mut rows {
                if let Control::Field(slot) = &row.control {
                    row.control = Control::Button(slot.label());
                }
            }
        }
        rows
    }

    fn requests(&self) -> Option<Vec<ClientMessage>> {
        let setup = RoomSetup {
            options: self.options.changes_from(&self.options_before),
            rules: Some(self.rules.changes()),
        };
        Some(match &self.purpose {
            Purpose::Create { name, password } => {
                let (room, password) = (Some(name.parse().ok()?), password.parse().ok());
                vec![ClientMessage::Enter(JoinRequest { room, role: Role::Play, password, setup })]
            }
            Purpose::Change(seats) => {
                let handicaps = Seat::BOTH.into_iter().filter_map(|seat| {
                    Some(ClientMessage::SetHandicap {
                        seat: seat.into(),
                        handicap: seats[seat].as_ref()?.1.changes(),
                    })
                });
                handicaps.chain([ClientMessage::Configure(setup)]).collect()
            }
        })
    }
}

impl RoomForm {
    pub fn for_new_room(name: Name) -> Self {
        let purpose = Purpose::Create { name: name.to_string(), password: String::new() };
        let values = Values {
            purpose,
            preset: Preset::default(),
            options: RoomOptions::default(),
            options_before: RoomOptions::default(),
            rules: Rules::default(),
        };
        Self { form: Form::default(), values, editable: true }
    }

    pub fn for_room(room: &RoomView) -> Self {
        let seats = Seat::BOTH.map(|seat| {
            Some((room.state.seats[seat].as_ref()?.name.clone(), room.handicaps[seat]))
        });
        let (purpose, preset) = (Purpose::Change(seats), room.rules.nearest_preset());
        let values = Values {
            purpose,
            preset,
            options: room.options,
            options_before: room.options,
            rules: room.rules,
        };
        Self { form: Form::default(), values, editable: room.is_mine() && !room.state.playing }
    }

    pub fn update(&mut self, code: KeyCode) -> Outcome {
        let preset = self.values.preset;
        let outcome = self.form.update(code, &mut self.values.rows(self.editable));
        if self.values.preset != preset {
            self.values.rules = self.values.preset.into();
        }
        match outcome {
            form::Outcome::Back => return Outcome::Chosen(Choice::Resume),
            form::Outcome::Button(_, KeyCode::Enter) if self.editable => {
                match self.values.requests() {
                    Some(requests) => return Outcome::Send(requests),
                    None => self.form.error = Some("the room needs a name".to_owned()),
                }
            }
            _ => {}
        }
        Outcome::Open
    }

    pub fn takes_text(&self) -> bool {
        self.form.is_typing()
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let (title, help) = match (&self.values.purpose, self.editable) {
            (Purpose::Create { .. }, _) => ("New room", "Enter on the top row creates it."),
            (Purpose::Change(_), true) => {
                ("Rules and options", "Nothing changes until you apply, on the top row.")
            }
            (Purpose::Change(_), false) => {
                ("Rules and options", "The room's owner can change these between matches.")
            }
        };
        let mut inside = page::popup(canvas, title, 52, 20);
        let (mut values, height) = (self.values.clone(), inside.height);
        self.form.draw(&mut inside.part(0, 0, 52, height - 1), &values.rows(self.editable), help);
        let hints = [("↑↓", "choose"), ("Esc", "back"), ("←→", "change"), ("Enter", "type")];
        page::hints(
            &mut inside.part(1, height - 1, 52, 1),
            &hints[..if self.editable { 4 } else { 2 }],
        );
    }
}
