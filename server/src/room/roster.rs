//! Who is in a room.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    ops::{Index, IndexMut},
    time::Duration,
};

use minoduel_shared::{
    Time,
    engine::Handicap,
    protocol::{Anonymous, Millis, Name, Role, Token},
};

use super::{Arrival, ConnId, MemberKind, requests};
use crate::{rate_limiter::RateLimiter, store::PlayerId};

/// How long a seat or a place in the queue is kept, outside a match, for someone whose link fell.
pub(super) const PLACE_TIMEOUT: Duration = Duration::from_secs(30);
/// A phone locks while its owner waits, so a place in the queue is kept this much longer.
pub(super) const DORMANT_TIMEOUT: Duration = Duration::from_secs(270);

/// Rises in the order of arrival.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct MemberId(u64);

#[derive(Debug)]
pub(super) struct Member {
    pub name: Name,
    pub token: Token,
    pub bot: bool,
    pub is_anonymous: bool,
    /// Long absent from the queue. They keep their place, and nothing waits for them.
    pub is_dormant: bool,
    /// Who they are on the ladder, unless they are a guest.
    pub player: Option<PlayerId>,
    pub conn: Option<ConnId>,
    pub round_trip: Option<Millis>,
    pub wins: u32,
    /// It goes with the person, so that a beginner keeps it through the queue.
    pub handicap: Handicap,
    pub chat_limiter: RateLimiter,
}

#[derive(Debug, Default)]
pub(super) struct Roster {
    // Boxed because a tree's node has room for eleven, and most rooms hold two.
    members: BTreeMap<MemberId, Box<Member>>,
    by_conn: HashMap<ConnId, MemberId>,
    by_name: HashMap<Name, MemberId>,
    by_token: HashMap<Token, MemberId>,
    visitors: BTreeSet<MemberId>,
    server_bots: BTreeSet<MemberId>,
    tvs: BTreeSet<MemberId>,
    /// Those without a connection, by when they lose their place.
    absent: BTreeSet<(Time, MemberId)>,
    arrivals: u64,
}

impl Roster {
    pub fn add(&mut self, arrival: Arrival) -> MemberId {
        self.arrivals += 1;
        let id = MemberId(self.arrivals);
        let name = self.unused(&arrival.hello.name);
        let is_anonymous = matches!(arrival.kind, MemberKind::Anonymous(_));
        self.by_conn.insert(arrival.conn, id);
        self.by_name.extend((!is_anonymous).then(|| (name.clone(), id)));
        self.by_token.insert(arrival.hello.token, id);
        match arrival.kind {
            MemberKind::Visitor => self.count_as_visitor(id),
            MemberKind::Bot => drop(self.server_bots.insert(id)),
            MemberKind::Anonymous(Anonymous::Tv) => drop(self.tvs.insert(id)),
            MemberKind::Anonymous(Anonymous::Viewer) | MemberKind::Follower => {}
        }
        // A second client under one name may be a friend at the same machine.
        let player = arrival.player.filter(|_| name == arrival.hello.name);
        let member = Member {
            name,
            player,
            token: arrival.hello.token,
            bot: arrival.hello.bot,
            is_anonymous,
            is_dormant: false,
            conn: Some(arrival.conn),
            round_trip: arrival.round_trip,
            wins: 0,
            handicap: Handicap::default(),
            chat_limiter: requests::member_chat_limiter(),
        };
        self.members.insert(id, Box::new(member));
        id
    }

    pub fn count_as_visitor(&mut self, id: MemberId) {
        self.visitors.insert(id);
    }

    /// Low numbers read best, but a crowd of one name must not make each newcomer try them all.
    fn unused(&self, wanted: &Name) -> Name {
        let numbers = (2..10).chain(self.arrivals..);
        let mut names = [wanted.clone()].into_iter().chain(numbers.map(|n| wanted.numbered(n)));
        names.find(|name| !self.by_name.contains_key(name)).unwrap_or_else(|| wanted.clone())
    }

    /// Gives a member a new connection. Returns the one that it replaces, which is heard no more.
    pub fn reconnect(&mut self, id: MemberId, arrival: &Arrival) -> Option<ConnId> {
        let old = self.unlink(id);
        self.by_conn.insert(arrival.conn, id);
        self[id].conn = Some(arrival.conn);
        let old_token = std::mem::replace(&mut self[id].token, arrival.hello.token);
        self.by_token.remove(&old_token);
        self.by_token.insert(arrival.hello.token, id);
        if std::mem::take(&mut self[id].is_dormant) {
            self.count_as_visitor(id);
        }
        old
    }

    pub fn disconnect(&mut self, now: Time, id: MemberId) {
        self.unlink(id);
        self.absent.insert((now + PLACE_TIMEOUT, id));
    }

    pub fn make_dormant(&mut self, now: Time, id: MemberId) {
        self.unlink(id);
        self.visitors.remove(&id);
        self[id].is_dormant = true;
        self.absent.insert((now + DORMANT_TIMEOUT, id));
    }

    /// Returns the member's connection.
    pub fn remove(&mut self, id: MemberId) -> Option<ConnId> {
        let conn = self.unlink(id);
        let member = self.members.remove(&id)?;
        if !member.is_anonymous {
            self.by_name.remove(&member.name);
        }
        self.by_token.remove(&member.token);
        self.visitors.remove(&id);
        self.server_bots.remove(&id);
        self.tvs.remove(&id);
        conn
    }

    fn unlink(&mut self, id: MemberId) -> Option<ConnId> {
        self.absent.retain(|&(_, absent)| absent != id);
        let conn = self[id].conn.take()?;
        self.by_conn.remove(&conn);
        Some(conn)
    }

    pub fn by_conn(&self, conn: ConnId) -> Option<MemberId> {
        self.by_conn.get(&conn).copied()
    }

    pub fn by_name(&self, name: &Name) -> Option<MemberId> {
        self.by_name.get(name).copied()
    }

    pub fn by_token(&self, token: Token) -> Option<MemberId> {
        self.by_token.get(&token).copied()
    }

    /// The absent member who is this very person, come to play from another device.
    pub fn absent_self(&self, arrival: &Arrival) -> Option<MemberId> {
        let player = arrival.player.filter(|_| arrival.request.role == Role::Play)?;
        self.absent().map(|(_, id)| id).find(|&id| self[id].player == Some(player))
    }

    /// The person who has been here longest, or failing that the bot.
    pub fn owner(&self) -> Option<MemberId> {
        let person = self.visitors.iter().find(|&&id| !self[id].bot);
        person.or(self.visitors.first()).copied()
    }

    pub fn has_visitor(&self) -> bool {
        !self.visitors.is_empty()
    }

    /// Someone who stays only while there is a visitor.
    pub fn dependant(&self) -> Option<MemberId> {
        let dormant = || self.absent().map(|(_, id)| id).find(|&id| self[id].is_dormant);
        self.server_bots.first().copied().or_else(dormant)
    }

    pub fn absent(&self) -> impl Iterator<Item = (Time, MemberId)> {
        self.absent.iter().copied()
    }

    pub fn iter(&self) -> impl Iterator<Item = (MemberId, &Member)> {
        self.members.iter().map(|(&id, member)| (id, &**member))
    }

    pub fn tvs(&self) -> u32 {
        self.tvs.len() as u32
    }

    /// Not counting TVs.
    pub fn len(&self) -> usize {
        self.members.len() - self.tvs.len()
    }
}

impl Index<MemberId> for Roster {
    type Output = Member;

    fn index(&self, id: MemberId) -> &Member {
        &self.members[&id]
    }
}

impl IndexMut<MemberId> for Roster {
    fn index_mut(&mut self, id: MemberId) -> &mut Member {
        self.members
            .get_mut(&id)
            .expect("a member leaves the seats and the queue before the roster")
    }
}
