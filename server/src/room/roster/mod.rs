//! Who is in a room.

mod chat;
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
    protocol::{self, Millis, Name, PlayerId, Refusal, Role, Token},
};
use rand::RngExt;

use self::chat::{MemberChat, RoomChat};
pub(super) use self::saved::{SavedMember, SavedRoster};
use super::{
    interface::{Arrival, MemberKind},
    member_id::MemberId,
    seating::Seating,
};
use crate::{
    identity::{Address, Distance, NameKey, Profile, SecretHash},
    outbox::ConnId,
};

/// How long a seat or a place in the queue is kept, outside a match, for someone whose link fell.
pub(super) const PLACE_TIMEOUT: Duration = Duration::from_secs(30);
/// A phone locks while its owner waits, so a place in the queue is kept this much longer.
pub(super) const DORMANT_TIMEOUT: Duration = Duration::from_secs(270);

#[derive(Debug)]
pub(super) struct Member {
    /// Nobody else in the room has it, so a second client of one player has one of its own.
    pub player: PlayerId,
    pub name: Name,
    /// Only then are their duels rated.
    pub owns_name: bool,
    /// The token of their running program.
    pub client: SecretHash,
    /// Unknown after a crash, until they are back.
    pub device: Option<SecretHash>,
    pub bot: bool,
    /// If it is one of the server's own bots.
    pub bot_level: Option<Level>,
    /// Unknown after a crash, until they are back.
    pub address: Option<Address>,
    pub distance: Distance,
    /// When their link last fell.
    pub dropped_at: Time,
    /// They have asked for whichever match is on, and not for this room.
    pub follows_matches: bool,
    /// Long absent from the queue. They keep their place, and nothing waits for them.
    pub is_dormant: bool,

    pub conn: Option<ConnId>,
    pub round_trip: Option<Millis>,
    pub wins: u32,
    /// It goes with the person, so that a beginner keeps it through the queue.
    pub handicap: Handicap,
    pub team_pick: Option<Team>,
    chat: MemberChat,
}

#[derive(Debug, Default)]
pub(super) struct Roster {
    // Boxed because a tree's node has room for eleven, and most rooms hold two.
    members: BTreeMap<MemberId, Box<Member>>,
    by_conn: HashMap<ConnId, MemberId>,
    by_name: HashMap<NameKey, MemberId>,
    by_client: HashMap<SecretHash, MemberId>,
    by_player: HashMap<PlayerId, MemberId>,
    /// All but the anonymous.
    named: BTreeSet<MemberId>,
    visitors: BTreeSet<MemberId>,
    server_bots: BTreeSet<MemberId>,
    tvs: BTreeSet<MemberId>,
    /// Those without a connection, by when they lose their place.
    absent: BTreeSet<(Time, MemberId)>,
    arrivals: u64,
    /// The room is theirs while they are a visitor.
    pub owner: Option<MemberId>,
    chat: RoomChat,
}

impl Member {
    fn new(
        now: Time,
        player: PlayerId,
        name: Name,
        client: SecretHash,
        distance: Distance,
    ) -> Self {
        Self {
            player,
            name,
            owns_name: false,
            client,
            device: None,
            bot: false,
            bot_level: None,
            address: None,
            distance,
            dropped_at: now,
            follows_matches: false,
            is_dormant: false,
            conn: None,
            round_trip: None,
            wins: 0,
            handicap: Handicap::default(),
            team_pick: None,
            chat: MemberChat::new(now),
        }
    }

    pub fn label(&self) -> protocol::Member {
        protocol::Member { id: self.player, name: self.name.clone() }
    }
}

impl Roster {
    /// `name` is that of its profile, but for the server's bots in a battle.
    pub fn add(&mut self, now: Time, arrival: &Arrival, name: &Name) -> MemberId {
        let Arrival { conn, ref profile, kind, ref request, round_trip, .. } = *arrival;
        self.arrivals += 1;
        let id = MemberId(self.arrivals);
        // A second client of one player may be a friend at the same machine.
        let is_second = kind.is_named() && self.by_player(profile.id).is_some();
        let player = if is_second { self.guest_id(profile.client) } else { profile.id };
        let member = Member {
            owns_name: profile.owns_name() && !is_second,
            device: Some(profile.device),
            bot: profile.is_bot,
            follows_matches: MemberKind::of(request) == MemberKind::Follower,
            address: Some(profile.origin.address),
            conn: Some(conn),
            round_trip,
            ..Member::new(now, player, self.unused(name), profile.client, profile.origin.distance)
        };
        self.by_conn.insert(conn, id);
        self.insert(id, member, kind);
        id
    }

    /// The id under which a second client of one player is here. A member that the client once was may
    /// still have its first choice.
    fn guest_id(&self, client: SecretHash) -> PlayerId {
        let mut hash = SecretHash::of(&[b"second client", &client.0]);
        while self.by_player(hash.player_id()).is_some() {
            hash = hash.next();
        }
        hash.player_id()
    }

    /// Adds someone who has yet to come, as a player that nobody is.
    pub fn expect(&mut self, now: Time, name: Name, random: &mut impl RngExt) -> MemberId {
        self.arrivals += 1;
        let (id, client) = (MemberId(self.arrivals), SecretHash::from(Token(random.random())));
        self.insert(
            id,
            Member::new(now, client.player_id(), name, client, Distance::Network),
            MemberKind::Visitor,
        );
        self.disconnect(now, id);
        id
    }

    fn insert(&mut self, id: MemberId, mut member: Member, kind: MemberKind) {
        if kind.is_named() {
            self.by_name.insert(NameKey::of(&member.name), id);
            self.by_client.insert(member.client, id);
            self.by_player.insert(member.player, id);
            self.named.insert(id);
        }
        match kind {
            MemberKind::Visitor => _ = self.count_as_visitor(id),
            MemberKind::Bot(level) => {
                member.bot_level = Some(level);
                self.server_bots.insert(id);
            }
            MemberKind::Tv => drop(self.tvs.insert(id)),
            MemberKind::Viewer | MemberKind::Follower => {}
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
        let Profile { origin, device, client, .. } = *arrival.profile;
        (self[id].address, self[id].distance) = (Some(origin.address), origin.distance);
        self[id].device = Some(device);
        self[id].round_trip = arrival.round_trip.or(self[id].round_trip);
        self.set_client(id, client);
        if std::mem::take(&mut self[id].is_dormant) || arrival.kind == MemberKind::Visitor {
            self.count_as_visitor(id);
        }
        old
    }

    pub fn disconnect(&mut self, now: Time, id: MemberId) {
        self[id].dropped_at = now;
        self.keep_place(now, id);
    }

    /// Gives an absent member the whole time to come back.
    pub fn keep_place(&mut self, now: Time, id: MemberId) {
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
            self.forget_client(id, member.client);
            self.by_player.remove(&member.player);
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

    pub fn by_client(&self, client: SecretHash) -> Option<MemberId> {
        self.by_client.get(&client).copied()
    }

    pub fn by_player(&self, player: PlayerId) -> Option<MemberId> {
        self.by_player.get(&player).copied()
    }

    /// The member that an arrival is already: the same client, the same player come to play after
    /// being absent or from another device, or after a crash the same bot of the server's. The
    /// anonymous have no place to come back to.
    pub fn find(&self, arrival: &Arrival, seating: &Seating) -> Option<MemberId> {
        let profile = &arrival.profile;
        let has_moved = |&id: &MemberId| {
            let Member { conn, device, .. } = self[id];
            match seating.has_place(id) {
                true => {
                    arrival.request.role == Role::Play
                        && (conn.is_none() || device != Some(profile.device))
                }
                false => conn.is_none(),
            }
        };
        match arrival.kind {
            MemberKind::Viewer | MemberKind::Tv => None,
            MemberKind::Bot(level) => {
                self.absent().map(|(_, id)| id).find(|&id| self[id].bot_level == Some(level))
            }
            MemberKind::Visitor | MemberKind::Follower => self
                .by_client(profile.client)
                .or_else(|| self.by_player(profile.id).filter(has_moved)),
        }
    }

    /// To `wanted`, or to a variant if someone else here has that.
    pub fn rename(&mut self, id: MemberId, wanted: &Name) {
        self.by_name.remove(&NameKey::of(&self[id].name));
        self[id].name = self.unused(wanted);
        self.by_name.insert(NameKey::of(&self[id].name), id);
    }

    pub fn set_client(&mut self, id: MemberId, client: SecretHash) {
        let before = std::mem::replace(&mut self[id].client, client);
        self.forget_client(id, before);
        self.by_client.insert(client, id);
    }

    /// The client may have gone on to a booked seat, as another player.
    fn forget_client(&mut self, id: MemberId, client: SecretHash) {
        if self.by_client(client) == Some(id) {
            self.by_client.remove(&client);
        }
    }

    /// Nobody else here is that player.
    pub fn set_player(&mut self, id: MemberId, player: PlayerId) {
        let before = std::mem::replace(&mut self[id].player, player);
        self.by_player.remove(&before);
        self.by_player.insert(player, id);
    }

    /// Makes a member a second client of their player, so that another can be the first.
    pub fn make_second(&mut self, id: MemberId) {
        self.set_player(id, self.guest_id(self[id].client));
        self[id].owns_name = false;
        self.rename(id, &self.unused(&self[id].name));
    }

    /// Nobody loses their place before `time`.
    pub fn keep_places_until(&mut self, time: Time) {
        self.absent = self.absent().map(|(due, id)| (due.max(time), id)).collect();
    }

    pub fn is_visitor(&self, id: MemberId) -> bool {
        self.visitors.contains(&id)
    }

    /// The owner. While nobody who plays has the room, it is left to the person who has been here
    /// longest, or failing that the bot.
    pub fn acting_owner(&self) -> Option<MemberId> {
        let person = || self.visitors.iter().find(|&&id| !self[id].bot);
        let owner = self.owner.filter(|&id| self.is_visitor(id));
        owner.or_else(|| person().or(self.visitors.first()).copied())
    }

    /// Someone who stays only while there is a visitor, if there is none.
    pub fn stranded(&self) -> Option<MemberId> {
        if !self.visitors.is_empty() {
            return None;
        }
        let dormant = || self.absent().map(|(_, id)| id).find(|&id| self[id].is_dormant);
        self.server_bots.first().copied().or_else(dormant)
    }

    /// Counts a line of chat against its member's limit and the room's.
    pub fn spend_chat(&mut self, now: Time, id: MemberId) -> Result<(), Refusal> {
        let member = self.members.get_mut(&id).ok_or(Refusal::NotInRoom)?;
        self.chat.spend(now, &mut member.chat)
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
