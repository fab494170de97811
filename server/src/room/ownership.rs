//! Who sets a room's rules.

use minoduel_shared::{
    Time,
    protocol::{Notice, PlayerId, Refusal},
};

use super::{MemberId, Room};
use crate::outbox::ConnId;

impl Room {
    pub(super) fn owner(&self) -> Option<MemberId> {
        if self.booking.is_some() {
            return None;
        }
        self.roster
            .owner
            .filter(|&id| self.roster.is_visitor(id))
            .or_else(|| self.roster.caretaker())
    }

    /// Not counting someone who only has it because nobody else does.
    pub fn owner_id(&self, now: Time) -> Option<PlayerId> {
        self.awaited_owner(now).or_else(|| Some(self.roster.get(self.roster.owner?)?.player))
    }

    fn awaited_owner(&self, now: Time) -> Option<PlayerId> {
        self.former_owner.filter(|&(_, until)| now < until).map(|(player, _)| player)
    }

    /// Gives a room that its owner has left to someone who is taking part, if there is anyone.
    pub(super) fn pass_on_if_left(&mut self) {
        if self.booking.is_some() || self.roster.owner.is_some_and(|id| self.roster.is_visitor(id))
        {
            return;
        }
        let players = self.seating.seated().chain(self.seating.queue());
        let people = players.filter(|&id| !self.roster[id].bot && self.roster.is_visitor(id));
        // Someone who is here, then someone who has a seat, then whoever came first.
        let heir = people
            .min_by_key(|&id| (self.roster[id].conn.is_none(), !self.seating.is_seated(id), id));
        if std::mem::replace(&mut self.roster.owner, heir) != heir {
            self.changed();
        }
    }

    pub(super) fn return_to_former_owner(&mut self, now: Time, id: MemberId) {
        if self.awaited_owner(now) == Some(self.roster[id].player) && self.roster.is_visitor(id) {
            self.former_owner = None;
            self.set_owner(id);
        }
    }

    pub(super) fn hand_over(&mut self, player: PlayerId) -> Result<(), Refusal> {
        let heir = self.roster.by_player(player).ok_or(Refusal::NoSuchMember)?;
        if self.roster[heir].bot || !self.roster.is_visitor(heir) {
            return Err(Refusal::CannotOwn);
        }
        self.set_owner(heir);
        Ok(())
    }

    /// The host, on this connection, becomes the owner.
    pub fn take_over(&mut self, now: Time, conn: ConnId) -> Result<(), Refusal> {
        let id = self.roster.by_conn(conn).ok_or(Refusal::NotInRoom)?;
        if self.booking.is_some() {
            return Err(Refusal::NoOwner);
        }
        if self.roster.by_player(self.roster[id].player) != Some(id) {
            return Err(Refusal::Anonymous);
        }
        self.roster.count_as_visitor(id);
        self.former_owner = None;
        self.set_owner(id);
        self.advance(now);
        Ok(())
    }

    fn set_owner(&mut self, id: MemberId) {
        self.roster.owner = Some(id);
        self.notify_all(Notice::NewOwner(self.roster[id].name.clone()));
        self.changed();
    }

    pub(super) fn require_owner(&self, id: MemberId) -> Result<(), Refusal> {
        if self.owner() == Some(id) { Ok(()) } else { Err(Refusal::NotOwner) }
    }
}
