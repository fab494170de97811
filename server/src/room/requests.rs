//! What a member can ask of their room.

use std::time::Duration;

use minoduel_shared::{
    Time,
    battle::Team,
    engine::Handicap,
    fields::HasFields,
    protocol::{ClientMessage, Fields, Line, Name, Role, RoomSetup, ServerMessage},
};

use super::{ActiveMatch, MemberId, Output, Room};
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
                if let Some(active) = &mut self.active {
                    active.receive(now, id, inputs).map_err(Refusal::BeyondWindow)?;
                    // Only with inputs does a seat count as back in a battle.
                    if active.battle().is_some() && active.is_paused() {
                        self.hear(now, id);
                    }
                }
            }
            ClientMessage::Target(targeting) => {
                if let Some(ActiveMatch::Battle(battle)) = &mut self.active
                    && let Some(seat) = battle.seat_of(id)
                {
                    battle.referee.set_targeting(now, seat, targeting);
                }
            }
            ClientMessage::Leave => self.remove(now, id, None),
            ClientMessage::Ready(revision) => self.ready(id, revision)?,
            ClientMessage::Resign(which) => {
                if self.match_id() == Some(which) {
                    self.forfeit(now, id);
                }
            }
            ClientMessage::GiveUp(which, round) => {
                if self.active.as_ref().is_some_and(|it| (it.id(), it.round()) == (which, round)) {
                    self.forfeit(now, id);
                }
            }
            ClientMessage::EndRound(round) => {
                self.require_owner(id)?;
                self.cut_round_short(now, round)?;
            }
            ClientMessage::Resync => self.send_snapshot(now, id),
            ClientMessage::Chat(text) => self.chat(now, id, text)?,
            ClientMessage::TakeRole(_) if self.booking.is_some() => return Err(Refusal::SeatsKept),
            ClientMessage::HandOver(name) => {
                self.require_owner(id)?;
                let heir = self.roster.by_name(&name).ok_or(Refusal::NoSuchPerson(name))?;
                if self.roster[heir].bot || !self.roster.is_visitor(heir) {
                    return Err(Refusal::CannotOwn);
                }
                self.set_owner(heir);
            }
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
            ClientMessage::Configure(setup) => self.configure(now, id, &setup)?,
            ClientMessage::SetHandicap { seat, handicap } => {
                let seated = self.seating.seats()[seat as usize].map(|seated| seated.id);
                self.set_handicap(now, id, seated, &handicap)?;
            }
            ClientMessage::SetHandicapOf { name, handicap } => {
                self.set_handicap(now, id, self.seated_as(&name), &handicap)?;
            }
            ClientMessage::PickTeam { name, team } => self.pick_team(id, &name, team)?,
            ClientMessage::AddBot { level } => self.add_bots(id, level, 1)?,
            ClientMessage::FillWithBots { level } => {
                self.add_bots(id, level, self.seating.free().max(1))?
            }
            ClientMessage::Remove(name) => self.send_out(now, id, name)?,
            // These are answered before they reach a room.
            ClientMessage::Hello(_)
            | ClientMessage::Ping { .. }
            | ClientMessage::ListRooms { .. }
            | ClientMessage::Enter(_)
            | ClientMessage::Claim(_)
            | ClientMessage::Credentials(_)
            | ClientMessage::Tournament(_)
            | ClientMessage::Host(_)
            | ClientMessage::NextOpponent
            | ClientMessage::ListWins
            | ClientMessage::ListPlayers { .. }
            | ClientMessage::ListMatches { .. }
            | ClientMessage::FetchReplay { .. } => {}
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
        let needed = settings.version_needed();
        let old = self.roster.iter().filter(|(_, member)| member.version < needed);
        let old: Vec<_> = old.map(|(id, _)| id).collect();
        if let Some(&id) = old.iter().find(|&&id| id == owner || self.seating.has_place(id)) {
            return Err(Refusal::TooOld(self.roster[id].name.clone()));
        }
        old.into_iter().for_each(|id| self.remove(now, id, Some(Refusal::Upgrade)));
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

    fn seated_as(&self, name: &Name) -> Option<MemberId> {
        self.roster.by_name(name).filter(|&id| self.seating.is_seated(id))
    }

    fn set_handicap(
        &mut self,
        now: Time,
        owner: MemberId,
        seated: Option<MemberId>,
        handicap: &Fields,
    ) -> Result<(), Refusal> {
        self.require_owner_between_matches(owner)?;
        self.roster[seated.ok_or(Refusal::EmptySeat)?].handicap = Handicap::from_fields(handicap)?;
        self.revise(now, Some(owner));
        Ok(())
    }

    fn pick_team(&mut self, asker: MemberId, name: &Name, team: Option<u8>) -> Result<(), Refusal> {
        let id = self.seated_as(name).ok_or(Refusal::EmptySeat)?;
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

    pub(super) fn owner(&self) -> Option<MemberId> {
        self.roster.owner().filter(|_| self.booking.is_none())
    }

    pub(super) fn set_owner(&mut self, id: MemberId) {
        self.roster.chosen_owner = Some(id);
        self.notify_all("new_owner", &format!("the room's owner is now {}", self.roster[id].name));
        self.changed();
    }

    fn require_owner(&self, id: MemberId) -> Result<(), Refusal> {
        (self.owner() == Some(id)).then_some(()).ok_or(Refusal::NotOwner)
    }

    fn require_owner_between_matches(&self, id: MemberId) -> Result<(), Refusal> {
        self.require_owner(id)?;
        (!self.is_in_round()).then_some(()).ok_or(Refusal::MatchOn)
    }
}
