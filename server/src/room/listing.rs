//! What the lobby knows of a room.

use std::sync::Arc;

use minoduel_shared::protocol::{PlayerId, RoomSummary};

use super::{ActiveMatch, Room};
use crate::identity::SecretHash;

/// How much a room is worth watching. Each field counts before those below it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Interest {
    /// A match is on, and is not paused.
    pub is_live: bool,
    pub is_playing: bool,
    /// Those with a seat who are not bots.
    pub people: u8,
    pub has_players: bool,
}

/// What leads someone back to their seat or their place in the queue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Holder {
    Client(SecretHash),
    /// A player, while they are not connected.
    Absent(PlayerId),
}

#[derive(Clone, Debug)]
pub struct Listing {
    pub summary: Arc<RoomSummary>,
    pub password: Option<SecretHash>,
    pub is_unlisted: bool,
    pub holders: Vec<Holder>,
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

impl Room {
    pub fn listing(&self) -> Listing {
        let placed = || self.seating.seated().chain(self.seating.queue());
        let owner = self.roster.owner.filter(|&id| !self.seating.has_place(id));
        let players = placed().chain(owner).filter_map(|id| Some(self.roster.get(id)?.player));
        let holders = placed().flat_map(|id| {
            let member = &self.roster[id];
            let absent = member.conn.is_none().then_some(Holder::Absent(member.player));
            absent.into_iter().chain([Holder::Client(member.client)])
        });
        let in_play = self.active.as_ref().filter(|_| self.is_playing());
        let callable = self.seating.queue().filter(|&id| !self.roster[id].is_dormant);
        let is_open =
            self.password.is_none() && !self.is_for_battles() && self.seating.taken() == 1;
        let lone = self.seating.seated().next().filter(|_| is_open).map(|id| &self.roster[id]);
        let yields = |&id: &_| self.is_for_battles() && self.roster[id].bot_level.is_some();
        let yielding = self.seating.seated().filter(yields);
        Listing {
            summary: Arc::new(RoomSummary {
                name: self.name.clone(),
                players: self.seating.seated().map(|id| self.roster[id].name.clone()).collect(),
                playing: self.is_in_round(),
                queue: self.seating.queue().count() as u32,
                spectators: self.spectators(),
                rules: self.settings.label(),
                first_to: self.settings.options.first_to,
                locked: self.password.is_some(),
                seats: self.settings.options.seats,
                teams: self.settings.options.teams as u32,
            }),
            password: self.password,
            is_unlisted: self.is_unlisted,
            holders: holders.collect(),
            players: players.collect(),
            free_seats: if self.closed.is_some() {
                0
            } else {
                (self.seating.free() + yielding.count()).saturating_sub(callable.count())
            },
            waiting: lone
                .filter(|it| it.conn.is_some() && !it.bot)
                .map(|it| self.context.ratings.of(Some(it.player))),

            is_booked: self.booking.is_some(),
            takes_spectators: self.takes_spectators(),
            interest: Interest {
                is_live: self.is_in_round() && in_play.is_some_and(|active| !active.is_paused()),
                is_playing: self.is_in_round(),
                people: self.seating.seated().filter(|&id| !self.roster[id].bot).count() as u8,
                has_players: self.seating.taken() > 0,
            },
            deserted: self.is_deserted().then(|| in_play.map_or(0, ActiveMatch::ticks)),
        }
    }

    /// The listing, if it has changed since it was last taken.
    pub fn take_listing(&mut self) -> Option<Listing> {
        std::mem::take(&mut self.publishing.listing_changed).then(|| self.listing())
    }
}
