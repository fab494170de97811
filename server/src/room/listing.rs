//! What the lobby knows of a room.

use std::sync::Arc;

use minoduel_shared::protocol::{PlayerId, RoomSummary};

use super::{common::Common, format::Format, settings};
use crate::identity::SecretHash;

/// How much a room is worth watching. Each field counts before those below it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Interest {
    /// A match is on, and is not paused.
    pub is_live: bool,
    /// A match is on, and someone in it is connected or has yet to come back after a restart.
    pub is_playing: bool,
    /// Those with a seat who are connected, and are not bots.
    pub people: u8,
    pub has_players: bool,
}

/// What leads someone back to their seat or their place in the queue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Occupant {
    Client(SecretHash),
    /// A player, while they are not connected.
    Absent(PlayerId),
}

#[derive(Clone, Debug)]
pub struct Listing {
    pub summary: Arc<RoomSummary>,
    pub password: Option<SecretHash>,
    pub is_unlisted: bool,
    pub occupants: Vec<Occupant>,
    /// Those with a place, and the owner.
    pub players: Vec<PlayerId>,
    /// Those that are not kept for someone in the queue, with those that bots only fill.
    pub free_seats: usize,
    /// The rating of one person who is alone in a duel that anyone may join.
    pub waiting: Option<u32>,
    pub is_booked: bool,
    pub takes_spectators: bool,
    pub interest: Interest,
    /// If nobody is connected, the ticks of play that closing the room would cut short.
    pub deserted: Option<u32>,
}

impl Listing {
    pub(super) fn of(room: &Common, format: &Format) -> Self {
        let Common { roster, seating, access, .. } = room;
        let owner = roster.owner.filter(|&id| !seating.has_place(id));
        let players = seating.placed().chain(owner).filter_map(|id| Some(roster.get(id)?.player));
        let occupants = seating.placed().flat_map(|id| {
            let member = &roster[id];
            let absent = member.conn.is_none().then_some(Occupant::Absent(member.player));
            absent.into_iter().chain([Occupant::Client(member.client)])
        });
        let (callable, is_for_battles) = (
            seating.queue().filter(|&id| !roster[id].is_dormant),
            matches!(format, Format::Battles(_)),
        );
        let yielding =
            seating.seated().filter(|&id| is_for_battles && roster[id].bot_level.is_some());
        let free_seats = (seating.free() + yielding.count()).saturating_sub(callable.count());
        let is_open = !access.is_locked() && !is_for_battles && seating.taken() == 1;
        let lone = seating.seated().map(|id| &roster[id]).find(|it| it.conn.is_some() && !it.bot);
        let (options, interest) = (room.settings.options, Interest::of(room));
        let ticks = room.in_play().map_or(0, |active| active.referee().ticks());
        Self {
            summary: Arc::new(RoomSummary {
                name: room.name.clone(),
                players: seating.seated().map(|id| roster[id].name.clone()).collect(),
                playing: interest.is_playing,
                queue: seating.queue().count() as u32,
                spectators: room.spectators(),
                rules: settings::label(&room.settings.rules),
                first_to: options.first_to,
                locked: access.is_locked(),
                seats: options.seats,
                teams: options.teams as u32,
                is_booked: format.booking().is_some(),
            }),
            password: access.password,
            is_unlisted: access.is_unlisted,
            occupants: occupants.collect(),
            players: players.collect(),
            free_seats: if access.closed.is_some() { 0 } else { free_seats },
            waiting: match lone {
                Some(lone) if is_open => Some(room.context.ratings.of(Some(lone.player))),
                _ => None,
            },
            is_booked: format.booking().is_some(),
            takes_spectators: room.takes_spectators(),
            interest,
            deserted: if room.is_deserted() { Some(ticks) } else { None },
        }
    }
}

impl Interest {
    fn of(room: &Common) -> Self {
        let is_here = |id| room.roster.get(id).is_some_and(|it| it.conn.is_some());
        let attended = room.in_play().filter(|active| {
            let referee = active.referee();
            // The server's bots are always connected, and only wait if nobody else is.
            let is_present =
                |id| is_here(id) && (room.roster[id].bot_level.is_none() || !referee.is_paused());
            let awaits_return = active.restored_at == Some(referee.ticks());
            !referee.is_between_rounds() && (awaits_return || active.members().any(is_present))
        });
        let present = || room.seating.seated().filter(|&id| is_here(id));
        Self {
            is_live: attended.is_some_and(|active| !active.referee().is_paused()),
            is_playing: attended.is_some(),
            people: present().filter(|&id| !room.roster[id].bot).count() as u8,
            has_players: present().next().is_some(),
        }
    }
}
