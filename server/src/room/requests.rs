//! What a member can ask of their room.

use std::time::Duration;

use minoduel_shared::{
    Time,
    engine::Handicap,
    fields::HasFields,
    protocol::{ClientMessage, Line, Name, Role, ServerMessage},
    versus::Seat,
};

use super::{MemberId, Output, Room};
use crate::{rate_limiter::RateLimiter, refusal::Refusal};

const ROOM_CHAT_BURST: u32 = 20;
/// Someone who has just come may be the same person with a fresh limit. For this long they share
/// only half of the room's burst, so that they cannot silence those who were there.
const NEWCOMER_TIME: Duration = Duration::from_secs(10);

pub(super) fn member_chat_limiter() -> RateLimiter {
    RateLimiter::new(1, 5)
}

/// A line goes to everyone, so a crowd that talks must not crowd out the frames.
pub(super) fn room_chat_limiter() -> RateLimiter {
    RateLimiter::new(5, ROOM_CHAT_BURST)
}

impl Room {
    pub(super) fn request(
        &mut self,
        now: Time,
        id: MemberId,
        message: ClientMessage,
    ) -> Result<(), Refusal> {
        match message {
            ClientMessage::Inputs(inputs) => {
                if let (Some(seat), Some(active)) = (self.playing_seat(id), &mut self.active) {
                    active.referee.receive(now, seat, inputs).map_err(Refusal::BeyondWindow)?;
                }
            }
            ClientMessage::Leave => self.remove(now, id, None),
            ClientMessage::Ready(revision) => self.ready(id, revision)?,
            ClientMessage::Resign(which) => {
                if self.active.as_ref().is_some_and(|active| active.id == which) {
                    self.forfeit(now, id);
                }
            }
            ClientMessage::Resync => self.send_snapshot(now, id),
            ClientMessage::Chat(text) => self.chat(now, id, text)?,
            ClientMessage::TakeRole(role) => {
                if self.roster.count_as_visitor(id) {
                    self.changed();
                }
                match (role, self.seating.has_place(id)) {
                    (Role::Play, false) => self.seating.enqueue(id).map(|()| self.changed())?,
                    (Role::Watch, true) => self.stand_up(now, id),
                    _ => {}
                }
            }
            ClientMessage::Configure(setup) => {
                self.require_owner_between_matches(id)?;
                self.settings = self.settings.with(&setup)?;
                self.revise(now, Some(id));
            }
            ClientMessage::SetHandicap { seat, handicap } => {
                self.require_owner_between_matches(id)?;
                let seated = self.seating.seats()[Seat::from(seat)].ok_or(Refusal::EmptySeat)?;
                self.roster[seated.id].handicap = Handicap::from_fields(&handicap)?;
                self.revise(now, Some(id));
            }
            ClientMessage::AddBot { level } => {
                self.require_owner(id)?;
                let level = level.try_into().map_err(|_| Refusal::NoSuchLevel)?;
                self.outputs.push(Output::AddBot { level, asked_by: self.roster[id].conn });
            }
            ClientMessage::Remove(name) => self.send_out(now, id, name)?,
            // These are answered before they reach a room.
            ClientMessage::Hello(_)
            | ClientMessage::Ping { .. }
            | ClientMessage::ListRooms { .. }
            | ClientMessage::Enter(_)
            | ClientMessage::Claim(_)
            | ClientMessage::ListPlayers { .. }
            | ClientMessage::ListMatches { .. }
            | ClientMessage::FetchReplay { .. } => {}
        }
        Ok(())
    }

    fn ready(&mut self, id: MemberId, revision: Option<u32>) -> Result<(), Refusal> {
        if self.is_playing() || !self.seating.is_seated(id) {
            return Ok(());
        }
        match revision {
            Some(_) if self.draining => return Err(Refusal::Stopping),
            Some(revision) if revision != self.settings.revision => {
                return Err(Refusal::TermsChanged);
            }
            _ => self.seating.set_ready(id, revision.is_some()),
        }
        self.changed();
        Ok(())
    }

    fn chat(&mut self, now: Time, id: MemberId, text: Line) -> Result<(), Refusal> {
        if !self.roster[id].chat_limiter.spend(now) {
            return Err(Refusal::ChatTooFast("one line from each person"));
        }
        let is_newcomer = now < self.roster[id].arrived_at + NEWCOMER_TIME;
        let kept_back = if is_newcomer { ROOM_CHAT_BURST / 2 } else { 0 };
        if !(self.chat_limiter.has(now, kept_back + 1) && self.chat_limiter.spend(now)) {
            return Err(Refusal::ChatTooFast("five lines in a room"));
        }
        self.broadcast(&ServerMessage::Chat { from: self.roster[id].name.clone(), text });
        Ok(())
    }

    fn send_out(&mut self, now: Time, owner: MemberId, name: Name) -> Result<(), Refusal> {
        self.require_owner(owner)?;
        let id = self.roster.by_name(&name).filter(|&id| id != owner);
        let id = id.ok_or(Refusal::NoSuchPerson(name))?;
        // Otherwise an owner could win any match by removing the opponent.
        if self.playing_seat(id).is_some() {
            return Err(Refusal::MatchOn);
        }
        self.kick(now, id);
        Ok(())
    }

    fn require_owner(&self, id: MemberId) -> Result<(), Refusal> {
        (self.roster.owner() == Some(id)).then_some(()).ok_or(Refusal::NotOwner)
    }

    fn require_owner_between_matches(&self, id: MemberId) -> Result<(), Refusal> {
        self.require_owner(id)?;
        (!self.is_playing()).then_some(()).ok_or(Refusal::MatchOn)
    }
}
