//! Who has a room's seats.

use minoduel_session::{RoomInfo, Session};
use minoduel_shared::{
    Time,
    lockstep::Game,
    protocol::{Name, PlayerId, SeatState},
    sorting::sort_by_key,
};
use minoduel_words::say;

use crate::{
    view::{Text, Tone, team_text},
    wording,
};

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "page",
    derive(serde::Serialize, tsify::Tsify),
    serde(rename_all = "camelCase")
)]
pub struct SeatView {
    #[cfg_attr(feature = "page", serde(skip))]
    pub id: PlayerId,
    pub name: Name,
    pub is_me: bool,
    /// Whether it is a bot that the person can change or remove.
    #[cfg_attr(feature = "page", serde(skip))]
    pub is_changeable: bool,
    pub team: Option<Text>,
    pub state: Text,
    /// Wins, ping, ownership and any handicap.
    pub details: Text,
}

/// A duel's two, with `None` for a free one. Of a battle's only those that are taken, team by team.
pub(super) fn seats(now: Time, session: &Session, info: &RoomInfo) -> Vec<Option<SeatView>> {
    let mut order: Vec<_> = (0..info.state.seats.len()).collect();
    if info.options.is_for_battles() {
        order.retain(|&at| info.state.seats[at].is_some());
        sort_by_key(&mut order, |&at| info.team(at));
    }
    order
        .into_iter()
        .map(|at| Some(seat(now, info, session.game(), at, info.state.seats[at].as_ref()?)))
        .collect()
}

/// Those of a duel that is not being played, for the room's owner.
pub fn changeable_bots(info: &RoomInfo) -> impl Iterator<Item = PlayerId> {
    let may_change = info.is_mine() && !info.state.playing && !info.options.is_for_battles();
    info.seated().filter(move |seat| may_change && seat.bot).map(|seat| seat.id)
}

/// For a battle: how many seats are taken, and how many of those are ready.
pub(super) fn occupancy(info: &RoomInfo) -> Option<String> {
    let (taken, seats) = (info.seated().count(), info.state.seats.len());
    let ready = info.seated().filter(|seat| seat.ready).count();
    let ready = (!info.state.playing).then(|| say!(ready_count, count = ready));
    info.options
        .is_for_battles()
        .then(|| wording::list([say!(seats_taken, taken, seats)].into_iter().chain(ready)))
}

fn seat(now: Time, info: &RoomInfo, game: Option<&Game>, at: usize, seat: &SeatState) -> SeatView {
    let is_for_battles = info.options.is_for_battles();
    let is_in = |game: &Game| Some(game.battle()?.series().is_playing(game.position_of(seat.id)?));
    let is_waiting = is_for_battles && game.and_then(is_in) != Some(true);
    let state = match info.time_to_ready(seat, now) {
        _ if !seat.connected => Text::new(say!(away), Tone::Bad),
        _ if info.state.playing && is_waiting => Text::new(say!(seat_waiting), Tone::Dim),
        _ if info.state.playing => Text::new(say!(playing), Tone::Accent),
        _ if seat.ready => Text::highlighted(say!(seat_ready), Tone::Good),
        Some(left) if !is_for_battles => {
            Text::new(say!(seconds_left, seconds = wording::seconds_left(left)), Tone::Warning)
        }
        _ => Text::new(say!(seat_not_ready), Tone::Dim),
    };
    let has_handicap = !seat.handicap.is_empty();
    let details = [
        (!info.is_booked()).then(|| say!(wins, count = seat.wins)),
        info.pings.get(at).copied().flatten().map(|ping| say!(ping, millis = ping.0)),
        (info.state.owner == Some(seat.id)).then(|| say!(owner).to_owned()),
        has_handicap.then(|| wording::fields(&seat.handicap)),
    ];
    let details = wording::list(details.into_iter().flatten());
    SeatView {
        id: seat.id,
        name: seat.name.clone(),
        is_me: seat.id == info.me.id,
        is_changeable: changeable_bots(info).any(|bot| bot == seat.id),
        team: info.team(at).map(team_text),
        state,
        details: Text::new(details, if has_handicap { Tone::Warning } else { Tone::Dim }),
    }
}
