//! A room's options and rules: to make a room, to change one, or only to read.

use minoduel_session::Session;
use minoduel_shared::{
    battle::{Team, Teams},
    engine::{Handicap, Preset, Rules},
    fields::{Choice, HasFields, Slot},
    protocol::{JoinRequest, Name, PlayerId, Role, RoomOptions, RoomSetup, TextError},
};

use super::command::Command;
use crate::form::{Control, Group, Row};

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
    pub(super) fn for_new_room(session: &Session, taken: Vec<Name>) -> Self {
        let purpose = Purpose::Create {
            name: session.name().map(Name::to_string).unwrap_or_default(),
            password: String::new(),
            taken,
        };
        Self::new(purpose, RoomOptions::default(), Rules::default())
    }

    pub(super) fn for_room(session: &Session) -> Option<Self> {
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
                for SeatTerms { name, handicap, team, .. } in seats {
                    let team = (team.1 != Teams::None)
                        .then(|| Row::new("Team", Control::Field(Slot::Choice(team))));
                    handicaps.extend(team.into_iter().chain(Row::fields(handicap)).map(|row| {
                        Row {
                            label: format!("{name}: {}", row.label.to_lowercase()),
                            group: Group::Handicaps,
                            ..row
                        }
                    }));
                }
            }
        }

        rows.push(Row::new("Preset", Control::Field(Slot::Choice(&mut self.preset))));

        rows.extend(Row::fields(&mut self.options));
        let rules = Row::fields(&mut self.rules).map(|row| Row { group: Group::Rules, ..row });
        // A battle's many handicaps would push the rules out of sight.
        match self.options_before.is_for_battles() {
            true => rows.extend(rules.chain(handicaps)),
            false => rows.extend(handicaps.into_iter().chain(rules)),
        }
        for row in rows.iter_mut().filter(|_| !self.is_editable) {
            if let Control::Field(slot) = &row.control {
                row.control = Control::Button(slot.label());
            }
        }
        rows
    }

    /// What the button of an editable form does, or why it cannot.
    pub fn submit(&self) -> Result<Command, String> {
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
                    TextError::Empty => "the room needs a name".to_owned(),
                    why => format!("the room's name: {why}"),
                })?);
                if let Some(name) = room.as_ref().filter(|name| taken.contains(name)) {
                    return Err(format!("there is a room called {name}; choose another name"));
                }
                let password = (!password.trim().is_empty()).then(|| password.parse());
                Command::Enter(JoinRequest {
                    password: password.transpose().map_err(|why| format!("the password: {why}"))?,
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
            (Purpose::Change(_), true) if self.interrupts => {
                "New rules or options call this battle off."
            }
            (Purpose::Change(_), true) => "Nothing changes until you apply, on the top row.",
            (Purpose::Change(_), false) => "The room's owner can change these between matches.",
        }
    }
}
