//! A room for duels: two seats and a queue, where the winner stays.

use minoduel_shared::{
    Time,
    lockstep::Referee,
    protocol::{Notice, Unrated},
    versus::MatchSettings,
};

use crate::room::{
    booking::Booking,
    common::Common,
    interface::RoomContext,
    matches::{Duel, Kind, Match},
    member_id::MemberId,
    settings::RoomSettings,
};

#[derive(Debug, Default)]
pub(in crate::room) struct Duels {
    /// The pair who have been told that a guest's match is unrated.
    warned: Option<[MemberId; 2]>,
}

impl Duels {
    pub(super) fn advance(now: Time, room: &mut Common) -> bool {
        if room.is_playing() {
            return false;
        }
        while let Some(id) = room.seating.late(now) {
            room.unseat(now, id);
        }
        room.seat_the_queue(now);
        Self::start(now, room, None)
    }

    /// Starts a duel if both are ready. Returns whether they are.
    pub(super) fn start(now: Time, room: &mut Common, booking: Option<&Booking>) -> bool {
        let Some(pair) = room.seating.ready_pair() else { return false };
        if !room.may_start() {
            return false;
        }
        let terms = room.next_terms(booking.cloned());
        let (RoomSettings { rules, options, .. }, members) =
            (room.settings, pair.map(|id| &room.roster[id]));
        let handicaps = members.map(|it| it.handicap);
        let settings = MatchSettings { rules, handicaps, first_to: options.first_to };
        let RoomContext { lag_allowance, timing, rated_players, .. } = &*room.context;
        let referee =
            Referee::new(now, settings, terms.seed, terms.first_round, *lag_allowance, timing);
        let (players, names) = (members.map(|it| it.player), members.map(|it| it.name.clone()));
        let is_rated = unrated(room, pair).is_none() && members.iter().all(|it| it.owns_name);
        let (ratings, busy) = match is_rated.then(|| rated_players.lock(players)) {
            Some(Ok(ratings)) => (Some(ratings), None),
            Some(Err(seat)) => (None, Some(names[seat].clone())),
            None => (None, None),
        };
        let duel = Kind::Duel(Box::new(Duel::new(referee, names, ratings)));
        room.begin_match(Match::new(terms, duel, pair.map(Some).into(), players.into()));
        if let Some(name) = busy {
            room.notify_all(Notice::NotRated(Unrated::PlayingElsewhere(name)));
        }
        true
    }

    pub(super) fn give_way(room: &mut Common, losers: &[MemberId]) {
        if room.is_anyone_waiting() {
            losers.iter().for_each(|&id| room.seating.send_to_the_back(id));
        }
    }

    /// Tells a pair once if their match is unrated for the reason that the room's state leaves out.
    pub(super) fn warn_of_a_guest(&mut self, room: &mut Common) {
        // A seat that is kept for someone does not know who they are until they have come.
        let have_come = |pair: &[MemberId; 2]| {
            pair.iter().all(|&id| room.roster[id].conn.is_some() || self.warned == Some(*pair))
        };
        let pair =
            room.seating.pair().filter(|pair| have_come(pair) && unrated(room, *pair).is_none());
        if std::mem::replace(&mut self.warned, pair) == pair {
            return;
        }
        let guest = pair.iter().flatten().map(|&id| &room.roster[id]).find(|it| !it.owns_name);
        if let Some(guest) = guest {
            let notice = Notice::WillBeUnrated(Unrated::Guest(guest.name.clone()));
            pair.into_iter().flatten().for_each(|id| room.notify(id, notice.clone()));
        }
    }

    pub(super) fn forget_warning(&mut self, id: MemberId) {
        self.warned.take_if(|pair| pair.contains(&id));
    }
}

fn unrated(room: &Common, pair: [MemberId; 2]) -> Option<Unrated> {
    let (RoomSettings { rules, options, .. }, members) =
        (&room.settings, pair.map(|id| &room.roster[id]));
    let has_bot = members.iter().any(|member| member.bot);
    Unrated::find(rules, options, members.map(|member| member.handicap), has_bot)
}
