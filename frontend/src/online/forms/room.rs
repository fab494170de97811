//! A room's options and rules: to make a room, to change one, or only to read.

use minoduel_session::Session;
use minoduel_shared::{
    battle::{Team, Teams},
    engine::{Handicap, Preset, Rules},
    fields::{Choice, HasFields, Slot},
    protocol::{JoinRequest, Name, PlayerId, Role, RoomOptions, RoomSetup, TextError},
};
use minoduel_words::say;

use crate::{
    form::{Control, FieldId, Form, FormWords, Group, Row},
    online::command::Command,
    view::{Text, Tone},
    wording,
};

/// A team that someone is put in, or `None` to leave that to the server.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct TeamPick(Option<Team>, Teams);

impl Choice for TeamPick {
    fn names(&self) -> Vec<&'static str> {
        ["any"].into_iter().chain(self.1.all().iter().map(|&team| team.into())).collect()
    }

    fn name(&self) -> &'static str {
        self.0.map_or("any", Into::into)
    }

    fn choose(&mut self, index: usize) {
        self.0 = index.checked_sub(1).map(|index| self.1.all()[index]);
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct SeatTerms {
    id: PlayerId,
    name: Name,
    handicap: Handicap,
    team: TeamPick,
    before: (Handicap, TeamPick),
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Purpose {
    Create {
        name: String,
        password: String,
        /// The rooms that there are. To name one would be to enter it.
        taken: Vec<Name>,
    },
    /// With whoever has each seat that is taken.
    Change(Vec<SeatTerms>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RoomForm {
    purpose: Purpose,
    is_editable: bool,

    /// Whether a change would call off a battle that is between its rounds.
    interrupts: bool,
    preset: Preset,
    options: RoomOptions,
    /// Only what differs from these is sent.
    options_before: RoomOptions,
    rules: Rules,
}

impl RoomForm {
    pub fn for_new_room(session: &Session, taken: Vec<Name>) -> Self {
        let purpose = Purpose::Create {
            name: session
                .name()
                .map(|own| own.first_variant(|it| !taken.contains(it)).to_string())
                .unwrap_or_default(),
            password: String::new(),
            taken,
        };
        Self::new(purpose, RoomOptions::default(), Rules::default())
    }

    pub fn for_room(session: &Session) -> Option<Self> {
        let room = session.room()?;
        let seats = room.state.seats.iter().enumerate().filter_map(|(at, seat)| {
            let (handicap, team) =
                (room.handicaps[at], TeamPick(room.picked_team(at), room.options.teams));
            Some(SeatTerms {
                id: seat.as_ref()?.id,
                name: seat.as_ref()?.name.clone(),
                handicap,
                team,
                before: (handicap, team),
            })
        });
        Some(Self {
            is_editable: room.is_mine() && !room.state.playing,
            interrupts: session.game().is_some_and(|game| !game.is_over()),
            ..Self::new(Purpose::Change(seats.collect()), room.options, room.rules)
        })
    }

    fn new(purpose: Purpose, options: RoomOptions, rules: Rules) -> Self {
        Self {
            purpose,
            is_editable: true,

            interrupts: false,
            preset: rules.nearest_preset(),
            options,
            options_before: options,
            rules,
        }
    }
}

impl Form for RoomForm {
    type Command = Command;

    fn words(&self) -> FormWords {
        let dim = |text| Some(Text::new(text, Tone::Dim));
        let words = FormWords::new(say!(rules_and_options), say!(apply));
        match self.purpose {
            Purpose::Create { .. } => FormWords::new(say!(new_room), say!(create_room)),
            Purpose::Change(_) if !self.is_editable => {
                FormWords { help: dim(say!(only_owner_changes)), submit: None, ..words }
            }
            Purpose::Change(_) if self.interrupts => {
                FormWords { help: dim(say!(change_cancels_battle)), ..words }
            }
            Purpose::Change(_) => FormWords { help: dim(say!(apply_help)), ..words },
        }
    }

    /// A preset brings all its rules with it.
    fn changed(&mut self, id: FieldId) {
        if id == FieldId::Named("rules") {
            self.rules = self.preset.into();
        }
    }

    fn rows(&mut self) -> Vec<Row<'_>> {
        let (mut rows, mut handicaps) = (Vec::new(), Vec::new());
        match &mut self.purpose {
            Purpose::Create { name, password, .. } => rows.extend([
                Row::new(
                    FieldId::Name,
                    say!(room_name),
                    Control::Text { text: name, placeholder: "" },
                )
                .with_help(say!(room_name_help)),
                Row::new(
                    FieldId::Password,
                    say!(password),
                    Control::Text { text: password, placeholder: say!(none) },
                )
                .with_help(say!(room_password_help)),
            ]),
            Purpose::Change(seats) => {
                for SeatTerms { id, name, handicap, team, .. } in seats {
                    let mut slots = handicap.slots();
                    if team.1 != Teams::None {
                        slots.insert(0, ("team", Slot::Choice(team)));
                    }
                    handicaps.extend(slots.into_iter().map(|(field, slot)| {
                        Row::handicap(FieldId::Seat(*id, field), name, field, slot)
                    }));
                }
            }
        }
        rows.push(Row::named("rules", Slot::Choice(&mut self.preset)));
        rows.extend(Row::fields(&mut self.options).map(|row| row.rare_among(&["teams", "seed"])));
        rows.extend(handicaps);
        rows.extend(Row::fields(&mut self.rules).map(|row| Row { group: Group::Rules, ..row }));
        if !self.is_editable {
            for row in &mut rows {
                if let Control::Slot(slot) = &row.control {
                    row.control = Control::Fixed(wording::value(row.name, slot));
                }
            }
        }
        rows
    }

    fn submit(&self) -> Result<Command, String> {
        // A room that goes back to duels has no more use for its teams.
        let is_left_over =
            !self.options.is_for_battles() && self.options.teams == self.options_before.teams;
        let teams = if is_left_over { Teams::None } else { self.options.teams };
        let options = RoomOptions { teams, ..self.options };
        options.check().map_err(|why| why.to_string())?;
        let options = options.changes_from(&self.options_before);
        let setup = RoomSetup { options, rules: Some(self.rules.changes()) };
        Ok(match &self.purpose {
            Purpose::Create { name, password, taken } => {
                let room = Some(name.parse().map_err(|why| match why {
                    TextError::Empty => say!(room_needs_name).to_owned(),
                    why => say!(labelled, label = say!(room_name), value = why),
                })?);
                if let Some(name) = room.as_ref().filter(|name| taken.contains(name)) {
                    return Err(say!(room_exists, name));
                }
                let password = (!password.trim().is_empty()).then(|| password.parse());
                Command::Enter(JoinRequest {
                    password: password
                        .transpose()
                        .map_err(|why| say!(labelled, label = say!(password), value = why))?,
                    setup,
                    ..JoinRequest::new(room, Role::Play)
                })
            }
            Purpose::Change(seats) => {
                let handicaps = seats.iter().filter(|seat| seat.handicap != seat.before.0);
                let teams = seats.iter().filter(|seat| seat.team != seat.before.1);
                Command::Configure {
                    setup,
                    handicaps: handicaps.map(|seat| (seat.id, seat.handicap)).collect(),
                    teams: teams.map(|seat| (seat.id, seat.team.0)).collect(),
                }
            }
        })
    }
}
