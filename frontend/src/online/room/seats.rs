//! Who has a room's seats.

use minoduel_session::{RoomInfo, Session};
use minoduel_shared::{
    Time,
    lockstep::Game,
    protocol::{Name, PlayerId, SeatState},
};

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
        order.sort_by_key(|&at| info.team(at));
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
    let ready = if info.state.playing { String::new() } else { format!(", {ready} ready") };
    info.options.is_for_battles().then(|| format!("{taken} of {seats} seats{ready}"))
}

fn seat(now: Time, info: &RoomInfo, game: Option<&Game>, at: usize, seat: &SeatState) -> SeatView {
    let is_for_battles = info.options.is_for_battles();
    let is_in = |game: &Game| Some(game.battle()?.series().is_playing(game.position_of(seat.id)?));
    let is_waiting = is_for_battles && game.and_then(is_in) != Some(true);
    let state = match if !is_for_battles { info.time_to_ready(seat, now) } else { None } {
        _ if !seat.connected => Text::new("away", Tone::Bad),
        _ if info.state.playing && is_waiting => Text::new("waiting", Tone::Dim),
        _ if info.state.playing => Text::new("playing", Tone::Accent),
        _ if seat.ready => Text::highlighted("READY", Tone::Good),
        Some(left) => Text::new(format!("{} s left", wording::seconds_left(left)), Tone::Warning),
        None => Text::new("not ready", Tone::Dim),
    };
    let has_handicap = !seat.handicap.is_empty();
    let details = [
        (!info.is_booked()).then(|| wording::count(seat.wins, "win", "wins")),
        info.pings.get(at).copied().flatten().map(|ping| format!("{} ms", ping.0)),
        (info.state.owner == Some(seat.id)).then(|| "owner".to_owned()),
        has_handicap.then(|| wording::fields(&seat.handicap)),
    ];
    let details = details.into_iter().flatten().collect::<Vec<_>>().join(", ");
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
