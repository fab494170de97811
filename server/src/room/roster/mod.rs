//! Who is in a room.

mod saved;

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    ops::{Index, IndexMut},
    time::Duration,
};

use minoduel_shared::{
    Time,
    battle::Team,
    bot::Level,
    engine::Handicap,
    protocol::{Anonymous, Millis, Name, Role, Token, VERSION},
};
use rand::RngExt;
use serde::{Deserialize, Serialize};

pub(super) use self::saved::SavedRoster;
use super::{Arrival, MemberKind, requests};
use crate::{
    name_key::NameKey,
    origin::{Address, Distance},
    outbox::ConnId,
    rate_limiter::RateLimiter,
    secret::SecretHash,
    store::PlayerId,
};

/// How long a seat or a place in the queue is kept, outside a match, for someone whose link fell.
pub(super) const PLACE_TIMEOUT: Duration = Duration::from_secs(30);
/// A phone locks while its owner waits, so a place in the queue is kept this much longer.
pub(super) const DORMANT_TIMEOUT: Duration = Duration::from_secs(270);

/// Rises in the order of arrival.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct MemberId(u64);

#[derive(Debug)]
pub(super) struct Member {
    pub name: Name,
    pub token: SecretHash,
    pub bot: bool,
    /// If it is one of the server's own bots.
    pub bot_level: Option<Level>,
    /// Unknown after a crash, until they are back.
    pub address: Option<Address>,
    pub distance: Distance,
    pub arrived_at: Time,
    /// They have asked for whichever match is on, and not for this room.
    pub follows_matches: bool,
    /// Long absent from the queue. They keep their place, and nothing waits for them.
    pub is_dormant: bool,
    /// Who they are on the ladder, unless they are a guest.
    pub player: Option<PlayerId>,
    pub conn: Option<ConnId>,
    pub round_trip: Option<Millis>,
    pub wins: u32,
    /// It goes with the person, so that a beginner keeps it through the queue.
    pub handicap: Handicap,
    pub team_pick: Option<Team>,
    /// Of the protocol that they speak.
    pub version: u32,
    pub chat_limiter: RateLimiter,
}

#[derive(Debug, Default)]
pub(super) struct Roster {
    // Boxed because a tree's node has room for eleven, and most rooms hold two.
    members: BTreeMap<MemberId, Box<Member>>,
    by_conn: HashMap<ConnId, MemberId>,
    by_name: HashMap<NameKey, MemberId>,
    by_token: HashMap<SecretHash, MemberId>,
    /// All but the anonymous.
    named: BTreeSet<MemberId>,
    visitors: BTreeSet<MemberId>,
    server_bots: BTreeSet<MemberId>,
    tvs: BTreeSet<MemberId>,
    /// Those without a connection, by when they lose their place.
    absent: BTreeSet<(Time, MemberId)>,
    arrivals: u64,
    /// Who was given the room, if anyone. It is theirs while they are a visitor.
    pub chosen_owner: Option<MemberId>,
}

impl Member {
    fn new(now: Time, name: Name, token: SecretHash, distance: Distance) -> Self {
        Self {
            name,
            token,
            bot: false,
            bot_level: None,
            address: None,
            distance,
            arrived_at: now,
            follows_matches: false,
            is_dormant: false,
            player: None,
            conn: None,
            round_trip: None,
            wins: 0,
            handicap: Handicap::default(),
            team_pick: None,
            version: VERSION,
            chat_limiter: requests::member_chat_limiter(),
        }
    }
}

impl Roster {
    pub fn add(&mut self, now: Time, arrival: Arrival) -> MemberId {
        let Arrival { conn, origin, hello, player, kind, round_trip, version, request, .. } =
            arrival;
        self.arrivals += 1;
        let id = MemberId(self.arrivals);
        // A second client under one name may be a friend at the same machine. Two owners whose
        // names only look alike are both themselves.
        let namesake = self.by_name(&hello.name).map(|id| self[id].player);
        let is_second = namesake.is_some_and(|other| other.is_none() || other == player);
        let member = Member {
            bot: hello.bot,
            follows_matches: MemberKind::of(&request) == MemberKind::Follower,
            address: Some(origin.address),
            player: player.filter(|_| !is_second),
            conn: Some(conn),
            round_trip,
            version,
            ..Member::new(now, self.unused(&hello.name), hello.token.into(), origin.distance)
        };
        self.by_conn.insert(conn, id);
        self.insert(id, member, kind);
        id
    }

    /// Adds someone who has yet to come, under a token that nobody has.
    pub fn expect(&mut self, now: Time, name: Name, random: &mut impl RngExt) -> MemberId {
        self.arrivals += 1;
        let (id, token) = (MemberId(self.arrivals), Token(random.random()).into());
        self.insert(id, Member::new(now, name, token, Distance::Network), MemberKind::Visitor);
        self.disconnect(now, id);
        id
    }

    fn insert(&mut self, id: MemberId, mut member: Member, kind: MemberKind) {
        if !matches!(kind, MemberKind::Anonymous(_)) {
            self.by_name.insert(NameKey::of(&member.name), id);
            self.by_token.insert(member.token, id);
            self.named.insert(id);
        }
        match kind {
            MemberKind::Visitor => _ = self.count_as_visitor(id),
            MemberKind::Bot(level) => {
                member.bot_level = Some(level);
                self.server_bots.insert(id);
            }
            MemberKind::Anonymous(Anonymous::Tv) => drop(self.tvs.insert(id)),
            MemberKind::Anonymous(Anonymous::Viewer) | MemberKind::Follower => {}
        }
        self.members.insert(id, Box::new(member));
    }

    /// Returns whether they did not already.
    pub fn count_as_visitor(&mut self, id: MemberId) -> bool {
        if let Some(member) = self.members.get_mut(&id) {
            member.follows_matches = false;
        }
        self.visitors.insert(id)
    }

    /// Low numbers read best, but a crowd of one name must not make each newcomer try them all.
    fn unused(&self, wanted: &Name) -> Name {
        let numbers = (2..10).chain(self.arrivals..);
        let mut names = [wanted.clone()].into_iter().chain(numbers.map(|n| wanted.numbered(n)));
        names.find(|name| self.by_name(name).is_none()).unwrap_or_else(|| wanted.clone())
    }

    /// Gives a member a new connection. Returns the one that it replaces, which is heard no more.
    pub fn reconnect(&mut self, id: MemberId, arrival: &Arrival) -> Option<ConnId> {
        let old = self.unlink(id);
        self.by_conn.insert(arrival.conn, id);
        self[id].conn = Some(arrival.conn);
        (self[id].address, self[id].distance) =
            (Some(arrival.origin.address), arrival.origin.distance);
        self[id].version = arrival.version;
        self[id].round_trip = arrival.round_trip.or(self[id].round_trip);
        let token = arrival.hello.token.into();
        let old_token = std::mem::replace(&mut self[id].token, token);
        self.by_token.remove(&old_token);
        self.by_token.insert(token, id);
        if std::mem::take(&mut self[id].is_dormant) || arrival.kind == MemberKind::Visitor {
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
        if self.named.remove(&id) {
            self.by_name.remove(&NameKey::of(&member.name));
            self.by_token.remove(&member.token);
        }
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
        self.by_name.get(&NameKey::of(name)).copied()
    }

    /// The member that an arrival is already. The anonymous have no place to come back to.
    pub fn find(&self, arrival: &Arrival) -> Option<MemberId> {
        let known = self.by_token.get(&arrival.hello.token.into()).copied();
        let is_named = !matches!(arrival.kind, MemberKind::Anonymous(_));
        known.or_else(|| self.absent_self(arrival)).filter(|_| is_named)
    }

    /// The absent member who is this very person, come to play from another device, or this very
    /// bot, after a crash.
    fn absent_self(&self, arrival: &Arrival) -> Option<MemberId> {
        let player = arrival.player.filter(|_| arrival.request.role == Role::Play);
        self.absent().map(|(_, id)| id).find(|&id| match arrival.kind {
            MemberKind::Bot(level) => self[id].bot_level == Some(level),
            _ => player.is_some() && self[id].player == player,
        })
    }

    /// Nobody loses their place before `time`.
    pub fn keep_places_until(&mut self, time: Time) {
        self.absent = self.absent().map(|(due, id)| (due.max(time), id)).collect();
    }

    pub fn is_visitor(&self, id: MemberId) -> bool {
        self.visitors.contains(&id)
    }

    /// Whoever was given the room, or the person who has been here longest, or failing that the bot.
    pub fn owner(&self) -> Option<MemberId> {
        let person = self.visitors.iter().find(|&&id| !self[id].bot);
        self.chosen_owner
            .filter(|&id| self.is_visitor(id))
            .or(person.or(self.visitors.first()).copied())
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

    pub fn get(&self, id: MemberId) -> Option<&Member> {
        self.members.get(&id).map(|member| &**member)
    }

    /// That of someone who has left is not known, and is taken to be the greatest.
    pub fn distance(&self, id: MemberId) -> Distance {
        self.get(id).map_or(Distance::Network, |member| member.distance)
    }

    pub fn contains(&self, id: MemberId) -> bool {
        self.members.contains_key(&id)
    }

    pub fn named(&self) -> impl Iterator<Item = MemberId> {
        self.named.iter().copied()
    }

    pub fn connected(&self) -> usize {
        self.by_conn.len()
    }

    /// Not counting TVs or the server's bots.
    pub fn people_connected(&self) -> usize {
        let bots = self.server_bots.iter().filter(|&&id| self[id].conn.is_some()).count();
        self.connected() - bots - self.tvs.len()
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
