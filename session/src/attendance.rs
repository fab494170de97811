//! The tournament that a client follows, across connections.

use std::time::Duration;

use minoduel_shared::{
    Time,
    protocol::{
        Following, JoinRequest, Name, ProtocolError, Role, TournamentRequest, TournamentRole,
        TournamentState,
    },
};

use super::{Event, Session};
use crate::TournamentInfo;

#[derive(Debug, Default)]
pub(super) struct Attendance {
    following: Option<Following>,
    /// A request to sign up that has not been seen to take effect.
    signing_up: Option<Name>,
    /// What has come for the next state: whose it is, the client's role, and its age.
    pub announced: Option<(Option<Name>, TournamentRole, Duration)>,
    info: Option<Box<TournamentInfo>>,
    /// The call that has been answered on this connection.
    answered: Option<u32>,
}

impl Attendance {
    pub fn forget_sign_up(&mut self) {
        self.signing_up = None;
    }
}

impl Session {
    pub fn follow(&mut self, following: Option<Following>) {
        let attendance = &mut self.attendance;
        if following.as_ref().map(|it| &it.name) != attendance.following.as_ref().map(|it| &it.name)
        {
            *attendance = Attendance::default();
        }
        if std::mem::replace(&mut attendance.following, following.clone()) != following {
            self.request(TournamentRequest::Follow(following));
        }
    }

    /// Follows a tournament, or with no name the present one.
    pub fn attend(&mut self, name: Option<Name>, signs_up: bool) {
        let wants_boards = self.following().is_some_and(|it| it.wants_boards);
        self.follow(Some(Following { name: name.clone(), wants_boards }));
        if signs_up && let Some(name) = name {
            self.attendance.signing_up = Some(name.clone());
            self.request(TournamentRequest::SignUp(name));
        }
    }

    pub fn following(&self) -> Option<&Following> {
        self.attendance.following.as_ref()
    }

    pub fn tournament(&self) -> Option<&TournamentInfo> {
        self.attendance.info.as_deref()
    }

    /// What leads to the client's seat, if it is called and not there.
    pub fn way_to_match(&self) -> Option<JoinRequest> {
        let request = JoinRequest::existing(self.tournament()?.my_call()?.room.clone(), Role::Play);
        (self.current_request().as_ref() != Some(&request)).then_some(request)
    }

    /// The same, once for each call, and not in the middle of another match.
    pub fn answer_call(&mut self) -> Option<JoinRequest> {
        if !self.is_ready() || self.own_match().is_some() {
            return None;
        }
        let id = self.tournament()?.my_call()?.id;
        (self.attendance.answered.replace(id) != Some(id)).then(|| self.way_to_match())?
    }

    /// Asks a server that has just said welcome for all of it again.
    pub(super) fn attend_again(&mut self) {
        let Some(following) = self.attendance.following.clone() else { return };
        self.request(TournamentRequest::Follow(Some(following)));
        if let Some(name) = self.attendance.signing_up.clone() {
            self.request(TournamentRequest::SignUp(name));
        }
        // The calls that it knows may be from before a restart.
        self.attendance.info.iter_mut().for_each(|info| info.state.calls.clear());
        self.attendance.answered = None;
    }

    pub(super) fn update_tournament(
        &mut self,
        now: Time,
        state: Option<Box<TournamentState>>,
    ) -> Result<(), ProtocolError> {
        let Attendance { following: Some(following), signing_up, announced, info, .. } =
            &mut self.attendance
        else {
            return Ok(());
        };
        // It may have been on its way when the client turned to another.
        let Some((_, role, age)) = announced.take().filter(|(name, ..)| *name == following.name)
        else {
            return Ok(());
        };
        let new = state.map(|state| TournamentInfo::new(now, *state, role, age)).transpose()?;
        signing_up.take_if(|_| new.as_ref().is_none_or(|it| it.role.entrant.is_some()));
        let before = std::mem::replace(info, new.map(Box::new));
        self.events.push_back(match &following.name {
            Some(name) if info.is_none() => Event::NoSuchTournament(name.clone()),
            _ => Event::TournamentChanged { before: before.map(|it| Box::new(it.state)) },
        });
        Ok(())
    }
}
