//! What a member can ask of their room.

use std::time::Duration;

use minoduel_shared::{
    Time,
    battle::{Targeting, Team},
    engine::Handicap,
    fields::HasFields,
    lockstep::BeyondWindow,
    protocol::{
        Fields, Inputs, Line, Notice, PlayerId, Refusal, Role, RoomRequest, RoomSetup,
        ServerMessage,
    },
};

use super::{ActiveMatch, MemberId, Output, Room};
use crate::{limits::RateLimiter, outbox::ConnId};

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
    pub fn request(
        &mut self,
        now: Time,
        conn: ConnId,
        request: RoomRequest,
    ) -> Result<(), Refusal> {
        self.advance(now);
        let id = self.heard_from(now, conn).ok_or(Refusal::NotInRoom)?;
        let outcome = self.carry_out(now, id, request);
        self.advance(now);
        outcome
    }

    pub(super) fn take_inputs(&mut self, now: Time, id: MemberId, inputs: Inputs) {
        let Some(active) = &mut self.active else { return };
        match active.receive(now, id, inputs) {
            Err(BeyondWindow(end)) => self.notify(id, Notice::BeyondWindow(end)),
            // Only with inputs does a seat count as back in a battle.
            Ok(()) if active.battle().is_some() && active.is_paused() => self.hear(now, id),
            Ok(()) => {}
        }
    }

    pub(super) fn set_targeting(&mut self, now: Time, id: MemberId, targeting: Targeting) {
        if let Some(ActiveMatch::Battle(battle)) = &mut self.active
            && let Some(seat) = battle.seat_of(id)
        {
            battle.referee.set_targeting(now, seat, targeting);
        }
    }

    fn carry_out(&mut self, now: Time, id: MemberId, request: RoomRequest) -> Result<(), Refusal> {
        match request {
            RoomRequest::Chat(text) => self.chat(now, id, text),
            RoomRequest::Ready(revision) => self.ready(id, revision),
            RoomRequest::Resign(which, round) => {
                let is_meant = |it: &ActiveMatch| {
                    it.id() == which && round.is_none_or(|round| it.round() == round)
                };
                if self.active.as_ref().is_some_and(is_meant) {
                    self.forfeit(now, id);
                }
                Ok(())
            }
            RoomRequest::TakeRole(role) => self.take_role(now, id, role),
            RoomRequest::PickTeam(player, team) => self.pick_team(id, player, team),
            RoomRequest::Configure(setup) => self.configure(now, id, &setup),
            RoomRequest::SetHandicap(player, handicap) => {
                self.set_handicap(now, id, player, &handicap)
            }
            RoomRequest::AddBot { level } => self.add_bots(id, level, 1),
            RoomRequest::FillWithBots { level } => {
                self.add_bots(id, level, self.seating.free().max(1))
            }
            RoomRequest::Kick(player) => self.send_out(now, id, player),
            RoomRequest::HandOver(player) => {
                self.require_owner(id)?;
                self.hand_over(player)
            }
            RoomRequest::EndRound(round) => {
                self.require_owner(id)?;
                self.cut_round_short(now, round)
            }
        }
    }

    fn take_role(&mut self, now: Time, id: MemberId, role: Role) -> Result<(), Refusal> {
        if self.booking.is_some() {
            return Err(Refusal::SeatsKept);
        }
        if self.roster.count_as_visitor(id) {
            self.changed();
        }
        match (role, self.seating.has_place(id)) {
            (Role::Play, false) => self.seating.enqueue(id).map(|()| self.changed())?,
            (Role::Watch, true) => self.stand_up(now, id),
            _ => {}
        }
        Ok(())
    }

    fn ready(&mut self, id: MemberId, revision: Option<u32>) -> Result<(), Refusal> {
        let is_spent = self.booking.is_some() && self.active.is_some();
        if self.is_in_round() || is_spent || !self.seating.is_seated(id) {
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

    /// New settings between a battle's rounds call it off.
    fn configure(&mut self, now: Time, owner: MemberId, setup: &RoomSetup) -> Result<(), Refusal> {
        self.require_owner_between_matches(owner)?;
        let settings = self.settings.with(setup)?;

        if (settings.rules, settings.options) != (self.settings.rules, self.settings.options) {
            self.abort(now);
        }
        self.settings = settings;
        self.shrink_or_grow(now);
        self.revise(now, Some(owner));
        Ok(())
    }

    /// The server's bots are the first to lose their seats.
    fn shrink_or_grow(&mut self, now: Time) {
        let seats = self.settings.options.seats as usize;
        while self.seating.taken() > seats
            && let Some(bot) =
                self.seating.seated().filter(|&id| self.roster[id].bot_level.is_some()).last()
        {
            self.remove(now, bot, Some(Refusal::Removed));
        }
        self.seating.resize(seats);
    }

    fn seated_as(&self, player: PlayerId) -> Result<MemberId, Refusal> {
        self.roster
            .by_player(player)
            .filter(|&id| self.seating.is_seated(id))
            .ok_or(Refusal::EmptySeat)
    }

    fn set_handicap(
        &mut self,
        now: Time,
        owner: MemberId,
        player: PlayerId,
        handicap: &Fields,
    ) -> Result<(), Refusal> {
        self.require_owner_between_matches(owner)?;
        let id = self.seated_as(player)?;
        self.roster[id].handicap = Handicap::from_fields(handicap)?;
        self.revise(now, Some(owner));
        Ok(())
    }

    fn pick_team(
        &mut self,
        asker: MemberId,
        player: PlayerId,
        team: Option<u8>,
    ) -> Result<(), Refusal> {
        let id = self.seated_as(player)?;
        if id != asker {
            self.require_owner(asker)?;
        }
        if self.is_in_battle(id) {
            return Err(Refusal::TeamFixed);
        }
        let known = |number| {
            Team::numbered(number).filter(|it| self.settings.options.teams.all().contains(it))
        };
        self.roster[id].team_pick =
            team.map(|number| known(number).ok_or(Refusal::NoSuchTeam)).transpose()?;
        self.changed();
        Ok(())
    }

    fn add_bots(&mut self, owner: MemberId, level: u8, count: usize) -> Result<(), Refusal> {
        self.require_owner(owner)?;
        let level = level.try_into().map_err(|_| Refusal::NoSuchLevel)?;
        self.outputs.push(Output::AddBots { level, count, asked_by: self.roster[owner].conn });
        Ok(())
    }

    fn chat(&mut self, now: Time, id: MemberId, text: Line) -> Result<(), Refusal> {
        if !self.roster[id].chat_limiter.spend(now) {
            return Err(Refusal::ChatTooFast);
        }
        let is_newcomer = now < self.roster[id].arrived_at + NEWCOMER_TIME;
        let kept_back = if is_newcomer { ROOM_CHAT_BURST / 2 } else { 0 };
        if !(self.chat_limiter.has(now, kept_back + 1) && self.chat_limiter.spend(now)) {
            return Err(Refusal::RoomChatTooFast);
        }
        self.broadcast(&ServerMessage::Chat { from: self.roster[id].label(), text });
        Ok(())
    }

    fn send_out(&mut self, now: Time, owner: MemberId, player: PlayerId) -> Result<(), Refusal> {
        self.require_owner(owner)?;
        let id = self.roster.by_player(player).filter(|&id| id != owner);
        let id = id.ok_or(Refusal::NoSuchMember)?;
        // Otherwise an owner could win any match by removing the opponent.
        if self.is_in_play(id) {
            return Err(Refusal::MatchOn);
        }
        if self.is_in_battle(id)
            && let Some(ActiveMatch::Battle(battle)) = &mut self.active
        {
            battle.has_kicked = true;
        }
        self.kick(now, id);
        Ok(())
    }

    fn require_owner_between_matches(&self, id: MemberId) -> Result<(), Refusal> {
        self.require_owner(id)?;
        (!self.is_in_round()).then_some(()).ok_or(Refusal::MatchOn)
    }
}
