//! How a room tells its members about itself.

use std::time::Duration;

use minoduel_shared::{
    Time,
    fields::HasFields,
    protocol::{RoomState, SeatState, ServerMessage, TeamPlace},
};

use super::{
    common::Common,
    format::{Format, teams_of},
    interface::Delivery,
    member_id::MemberId,
};

/// How many of those who only watch are named in the room's state.
const WATCHERS_NAMED: usize = 24;
/// The state goes to everyone, so the pause between two grows with the crowd. However fast people
/// come and go, a room then sends at most a thousand such messages a second.
const PAUSE_PER_MEMBER: Duration = Duration::from_millis(1);
/// Each seat beyond a duel's two makes the state longer, and is sent it at once.
const PAUSE_PER_SEAT: Duration = Duration::from_millis(3);
const MIN_PAUSE: Duration = Duration::from_millis(20);

pub(super) fn publish_if_due(now: Time, room: &mut Common, format: &mut Format) {
    if room.publisher.state_changed {
        room.pass_on_if_left();
    }
    if room.publisher.deadline().is_some_and(|due| due <= now) {
        publish(now, room, format);
    }
}

fn publish(now: Time, room: &mut Common, format: &mut Format) {
    if room.publisher.state_changed {
        room.broadcast(&state(now, room, format));
        format.brief(room);
    }
    room.broadcast(&pings(room));
    let pause = MIN_PAUSE
        + PAUSE_PER_MEMBER * room.roster.len() as u32
        + PAUSE_PER_SEAT * room.seating.taken().saturating_sub(2) as u32;
    room.publisher.rest(now, pause);
}

/// A duel has begun, or a round of a battle. The state goes first, since the snapshots depend on it.
pub(super) fn announce_round(now: Time, room: &mut Common, format: &mut Format) {
    room.seating.begin_round();
    room.pass_on_if_left();
    room.changed();
    publish(now, room, format);
    room.send_snapshots(now);
}

/// Tells one member everything. The match comes before the state, so a client that gets the
/// state first knows that there is no match.
pub(super) fn catch_up(now: Time, room: &mut Common, format: &mut Format, id: MemberId) {
    let Some(conn) = room.roster[id].conn else { return };
    room.send_held_frames();
    room.pass_on_if_left();
    room.publisher.deliver(Delivery::Admit(conn));
    let entered = ServerMessage::Entered { room: room.name.clone(), me: room.roster[id].label() };
    room.publisher.send(conn, &entered);
    room.send_snapshot(now, id);
    for message in [state(now, room, format), pings(room)] {
        room.publisher.send(conn, &message);
    }
    format.brief_again(id);
}

fn pings(room: &Common) -> ServerMessage {
    let seats = room.seating.seats().iter();
    ServerMessage::Pings(seats.map(|&seat| room.roster[seat?.id].round_trip).collect())
}

fn team_places(room: &Common) -> Vec<Option<TeamPlace>> {
    if room.settings.options.teams.all().is_empty() {
        return Vec::new();
    }
    let mut teams = teams_of(room, &room.seating.seated().collect::<Vec<_>>()).into_iter();
    let places = room.seating.seats().iter().map(|&seat| {
        let (pick, team) = (room.roster[seat?.id].team_pick, teams.next()??);
        Some(TeamPlace { team: team as u8, is_picked: pick == Some(team) })
    });
    places.collect()
}

fn state(now: Time, room: &Common, format: &Format) -> ServerMessage {
    let (label, teams) = (|id: MemberId| room.roster[id].label(), team_places(room));
    let seats = room.seating.seats().iter().enumerate().map(|(at, seat)| {
        let (seated, member) = seat.map(|seated| (seated, &room.roster[seated.id]))?;
        let ready_by = if seated.ready { None } else { seated.ready_by.or(format.starts_at()) };
        Some(SeatState {
            id: member.player,
            name: member.name.clone(),
            bot: member.bot,
            connected: member.conn.is_some(),
            ready: seated.ready,
            ready_within: ready_by.map(|by| by.saturating_sub(now).into()),
            wins: member.wins,
            handicap: member.handicap.changes(),
            team: teams.get(at).copied().flatten(),
        })
    });
    let watchers = room.roster.named().filter(|&id| !room.seating.has_place(id));
    let state = RoomState {
        revision: room.settings.revision,
        options: room.settings.options.changes(),
        rules: room.settings.rules.changes(),
        locked: room.access.is_locked(),
        is_booked: format.booking().is_some(),
        owner: room.owner().map(|id| room.roster[id].player),
        playing: room.is_in_round(),
        starts_in: format.starts_at().map(|at| at.saturating_sub(now).into()),
        seats: seats.collect(),
        queue: room.seating.queue().map(label).collect(),
        watchers: watchers.take(WATCHERS_NAMED).map(label).collect(),
        spectators: room.spectators(),
    };
    ServerMessage::Room(Box::new(state))
}
