//! A room's state, checked and read from one client's side.

use std::time::Duration;

use crate::{
    Time, commentary,
    engine::{Handicap, Rules},
    fields::HasFields,
    protocol::{Name, ProtocolError, Role, RoomOptions, RoomState, SeatState},
    versus::Seat,
};

/// The room that a client is in.
#[derive(Clone, Debug)]
pub struct RoomView {
    pub name: Name,
    /// The client's name here.
    pub me: Name,
    pub state: RoomState,
    received_at: Time,
    pub options: RoomOptions,
    pub rules: Rules,
    pub handicaps: [Handicap; 2],
}

impl RoomView {
    pub(super) fn new(
        now: Time,
        (name, me): (Name, Name),
        state: &RoomState,
    ) -> Result<Self, ProtocolError> {
        let handicap = |seat: &Option<SeatState>| match seat {
            Some(seat) => Handicap::from_fields(&seat.handicap),
            None => Ok(Handicap::default()),
        };
        Ok(Self {
            name,
            me,
            state: state.clone(),
            received_at: now,
            options: RoomOptions::from_fields(&state.options)?,
            rules: Rules::from_fields(&state.rules)?,
            handicaps: [handicap(&state.seats[0])?, handicap(&state.seats[1])?],
        })
    }

    pub fn my_seat(&self) -> Option<(Seat, &SeatState)> {
        let mine = |seat: Seat| Some((seat, self.state.seats[seat].as_ref()?));
        Seat::BOTH.into_iter().filter_map(mine).find(|(_, seat)| seat.name == self.me)
    }

    /// The client's place in the queue, from 1.
    pub fn my_place(&self) -> Option<usize> {
        self.state.queue.iter().position(|name| *name == self.me).map(|index| index + 1)
    }

    pub fn my_role(&self) -> Role {
        if self.my_seat().is_some() || self.my_place().is_some() { Role::Play } else { Role::Watch }
    }

    /// What a seat has left to get ready, if it is being timed.
    pub fn time_to_ready(&self, seat: &SeatState, now: Time) -> Option<Duration> {
        Some((self.received_at + seat.ready_within?.into()).saturating_sub(now))
    }

    /// What matches are played by, and a list, perhaps empty, of how that differs from its preset.
    pub fn terms_in_words(&self) -> (String, String) {
        let preset = self.rules.nearest_preset();
        let mut changes = self.rules.changes_from(&preset.into());
        changes.extend(self.options.seed.map(|seed| ("seed".to_owned(), seed.to_string())));
        (
            format!("{preset:?} rules, first to {}", self.options.first_to),
            commentary::fields(&changes),
        )
    }

    pub fn is_mine(&self) -> bool {
        self.state.owner.as_ref() == Some(&self.me)
    }
}
