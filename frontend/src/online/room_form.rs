//! A room's options and rules: to make a room, to change one, or only to read.

use minoduel_shared::{
    engine::{Handicap, Preset, Rules},
    fields::{HasFields, Slot},
    protocol::{JoinRequest, Name, Role, RoomOptions, RoomSetup, TextError},
    versus::Seat,
};

use super::command::Command;
use crate::{
    form::{Control, Group, Row},
    session::RoomInfo,
};

#[derive(Clone, Debug)]
enum Purpose {
    Create {
        name: String,
        password: String,
        /// The rooms that there are. To name one would be to enter it.
        taken: Vec<Name>,
    },
    /// With whoever has each seat that is taken.
    Change(Vec<(Seat, Name, Handicap)>),
}

#[derive(Clone, Debug)]
pub struct RoomForm {
    purpose: Purpose,
    is_editable: bool,
    preset: Preset,
    options: RoomOptions,
    /// Only what differs from these is sent, so an older server is not told of newer options.
    options_before: RoomOptions,
    rules: Rules,
}

impl RoomForm {
    pub(super) fn for_new_room(name: &Name, taken: Vec<Name>) -> Self {
        let purpose = Purpose::Create { name: name.to_string(), password: String::new(), taken };
        Self::new(purpose, true, RoomOptions::default(), Rules::default())
    }

    pub(super) fn for_room(room: &RoomInfo) -> Self {
        let seated = |seat: Seat| {
            Some((seat, room.state.seats[seat].as_ref()?.name.clone(), room.handicaps[seat]))
        };
        let purpose = Purpose::Change(Seat::BOTH.into_iter().filter_map(seated).collect());
        Self::new(purpose, room.is_mine() && !room.state.playing, room.options, room.rules)
    }

    fn new(purpose: Purpose, is_editable: bool, options: RoomOptions, rules: Rules) -> Self {
        Self {
            purpose,
            is_editable,
            preset: rules.nearest_preset(),
            options,
            options_before: options,
            rules,
        }
    }

    /// Lets `work` read or change the rows. A change of preset brings all its rules with it.
    pub fn with_rows<T>(&mut self, work: impl FnOnce(&mut [Row]) -> T) -> T {
        let preset = self.preset;
        let outcome = work(&mut self.rows());
        if self.preset != preset {
            self.rules = self.preset.into();
        }
        outcome
    }

    fn rows(&mut self) -> Vec<Row<'_>> {
        let (mut rows, mut handicaps) = (Vec::new(), Vec::new());
        match &mut self.purpose {
            Purpose::Create { name, password, .. } => rows.extend([
                Row::button("Create the room"),
                Row::new(
                    "Name",
                    Control::Text { text: name, max_columns: 16, placeholder: "choose one" },
                ),
                Row::new(
                    "Password",
                    Control::Text { text: password, max_columns: 200, placeholder: "none" },
                ),
            ]),
            Purpose::Change(seats) => {
                rows.extend(self.is_editable.then(|| Row::button("Apply")));
                for (_, name, handicap) in seats {
                    handicaps.extend(Row::fields(handicap).map(|row| Row {
                        label: format!("{name}: {}", row.label.to_lowercase()),
                        group: Group::Handicaps,
                        ..row
                    }));
                }
            }
        }
        rows.push(Row::new("Preset", Control::Field(Slot::Choice(&mut self.preset))));
        rows.extend(Row::fields(&mut self.options));
        rows.extend(handicaps);
        rows.extend(Row::fields(&mut self.rules).map(|row| Row { group: Group::Rules, ..row }));
        for row in rows.iter_mut().filter(|_| !self.is_editable) {
            if let Control::Field(slot) = &row.control {
                row.control = Control::Button(slot.label());
            }
        }
        rows
    }

    /// What the button of an editable form does, or why it cannot.
    pub fn submit(&self) -> Result<Command, String> {
        let options = self.options.changes_from(&self.options_before);
        let setup = RoomSetup { options, rules: Some(self.rules.changes()) };
        Ok(match &self.purpose {
            Purpose::Create { name, password, taken } => {
                let room = Some(name.parse().map_err(|why| match why {
                    TextError::Empty => "the room needs a name".to_owned(),
                    why => format!("the room's name: {why}"),
                })?);
                if let Some(name) = room.as_ref().filter(|name| taken.contains(name)) {
                    return Err(format!("there is a room called {name}; choose another name"));
                }
                let password = (!password.trim().is_empty()).then(|| password.parse());
                Command::Enter(JoinRequest {
                    room,
                    role: Role::Play,
                    password: password.transpose().map_err(|why| format!("the password: {why}"))?,
                    setup,
                })
            }
            Purpose::Change(seats) => {
                let handicaps = seats.iter().map(|&(seat, _, handicap)| (seat, handicap)).collect();
                Command::Configure { setup, handicaps }
            }
        })
    }

    pub fn is_editable(&self) -> bool {
        self.is_editable
    }

    pub fn title(&self) -> &'static str {
        if matches!(self.purpose, Purpose::Create { .. }) {
            "New room"
        } else {
            "Rules and options"
        }
    }

    pub fn help(&self) -> &'static str {
        match (&self.purpose, self.is_editable) {
            (Purpose::Create { .. }, _) => "Enter on the top row creates it.",
            (Purpose::Change(_), true) => "Nothing changes until you apply, on the top row.",
            (Purpose::Change(_), false) => "The room's owner can change these between matches.",
        }
    }
}
