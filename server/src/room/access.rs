//! Who may come into a room.

use std::collections::VecDeque;

use minoduel_shared::{
    Time,
    protocol::{KICK_TIME, PlayerId, Refusal},
};

use super::{
    interface::{Arrival, MemberKind},
    member_id::MemberId,
    roster::{Member, Roster},
};
use crate::identity::{Address, Profile, SecretHash};

/// Beyond this the oldest is let in again.
const MAX_BARRED: usize = 256;

#[derive(Debug)]
pub(super) struct Access {
    pub password: Option<SecretHash>,
    /// The room is left out of the room list.
    pub is_unlisted: bool,
    /// Why it takes nobody more, while it waits for the store to have its last match.
    pub closed: Option<Refusal>,
    barred: VecDeque<Barred>,
}

#[derive(Debug)]
struct Barred {
    since: Time,
    player: PlayerId,
    client: SecretHash,
    /// These two are left out if someone else in the room shares them.
    device: Option<SecretHash>,
    address: Option<Address>,
}

impl Barred {
    /// Their address keeps out only players who are new to the server.
    fn keeps_out(&self, who: &Profile) -> bool {
        let is_newcomer = who.label.is_some() && who.known_since > self.since;
        self.player == who.id
            || self.client == who.client
            || self.device == Some(who.device)
            || (is_newcomer && self.address == Some(who.origin.address))
    }
}

impl Access {
    pub fn new(password: Option<SecretHash>) -> Self {
        Self { password, is_unlisted: false, closed: None, barred: VecDeque::new() }
    }

    pub fn is_locked(&self) -> bool {
        self.password.is_some()
    }

    /// For someone who is not a member yet.
    pub fn check(&self, now: Time, arrival: &Arrival) -> Result<(), Refusal> {
        if matches!(arrival.kind, MemberKind::Bot(_)) || arrival.profile.is_host {
            return Ok(());
        }
        if self.is_locked() && arrival.password != self.password {
            return Err(Refusal::Password);
        }
        let barred = self.barred.iter().rfind(|barred| barred.keeps_out(&arrival.profile));
        match barred.map(|it| it.since + KICK_TIME) {
            Some(until) if until > now => Err(Refusal::Barred((until - now).as_secs() + 1)),
            _ => Ok(()),
        }
    }

    /// Keeps a member out for a while, once they have been put out.
    pub fn bar(&mut self, now: Time, roster: &Roster, id: MemberId) {
        let member = &roster[id];
        if member.bot_level.is_some() {
            return;
        }
        let is_own = |shares: &dyn Fn(&Member) -> bool| {
            roster.iter().all(|(other, it)| other == id || !shares(it))
        };
        // All on the server's machine share its address, so that tells nobody apart.
        let address = member
            .address
            .filter(|&address| !address.is_loopback() && is_own(&|it| it.address == Some(address)));
        let device = member.device.filter(|&device| is_own(&|it| it.device == Some(device)));
        let (player, client) = (member.player, member.client);
        self.barred.push_back(Barred { since: now, player, client, device, address });
        self.barred.drain(..self.barred.len().saturating_sub(MAX_BARRED));
    }
}
