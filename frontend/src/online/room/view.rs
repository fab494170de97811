//! What a room shows: who is there, what they will play by, and what the person can do next.

use minoduel_session::{RoomInfo, Session};
use minoduel_shared::{
    lockstep::smooth_round_trip,
    protocol::{CallPhase, Member, Role, Unrated},
};
use minoduel_words::say;

use super::{
    Room, is_against_bots,
    seats::{SeatView, occupancy, seats},
    teams::team_items,
};
use crate::{
    Context,
    input::{Binding, Pointer},
    online::server_kind::ServerKind,
    route::Route,
    tournament,
    view::{BoardView, Hint, Text, Tone},
    wording,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RoomView {
    pub title: String,
    /// Whether it is worth saying which server it is on.
    pub names_server: bool,
    /// How others can come.
    pub invitation: Vec<String>,
    /// For a battle, which has no row for a free seat.
    pub occupancy: Option<String>,
    /// `None` is a free seat.
    pub seats: Vec<Option<SeatView>>,

    /// Who is next to play, with the person's own name in a strong tone.
    pub queue: Vec<Text>,
    /// The rules, the spectators and any warning.
    pub facts: Vec<Text>,
    /// For someone with a seat, why their next match will not be rated.
    pub unrated: Option<Text>,
    /// What the person can do next, or what they are waiting for.
    pub prompt: Text,
    pub hints: Vec<Hint>,
    /// Whether the person has a seat, or a place in the queue.
    pub means_to_play: bool,
    pub warm_up: BoardView,
}

impl Room {
    pub fn view(
        &self,
        cx: Context,
        server: &ServerKind,
        session: &Session,
        info: &RoomInfo,
    ) -> RoomView {
        let is_private = matches!(server, ServerKind::Private { .. });
        let booked_title = session.tournament().filter(|_| info.is_booked()).map(|it| {
            // The call has gone by the time that the result is shown.
            tournament::title_of(it, &info.name).unwrap_or(it.name().to_string())
        });
        RoomView {
            title: match (is_against_bots(server, session), info.options.is_for_battles()) {
                (true, true) => say!(against_bots),
                (true, false) => say!(against_bot),
                (false, _) => booked_title.as_deref().unwrap_or(&info.name),
            }
            .to_owned(),
            names_server: !is_private,
            invitation: invitation(server, info),
            occupancy: occupancy(info),
            seats: seats(cx.now, session, info),
            queue: queue(info),
            facts: self.facts(cx, server, session, info),
            unrated: if !is_against_bots(server, session) { self.unrated(info) } else { None },
            prompt: prompt(cx, session, info),
            hints: hints(cx, server, session, info),
            means_to_play: info.my_role() == Role::Play,
            warm_up: self.warm_up.view().with_hints(cx.input.keymap),
        }
    }

    fn unrated(&self, info: &RoomInfo) -> Option<Text> {
        info.my_seat()?;
        let Ok(handicaps) = info.handicaps[..].try_into() else {
            return Some(Text::new(say!(battles_unrated), Tone::Dim));
        };
        let has_bot = info.seated().any(|seat| seat.bot);
        let own = Unrated::find(&info.rules, &info.options, handicaps, has_bot);
        let why =
            own.map(|why| say!(unrated, why)).or_else(|| Some(self.unrated.as_ref()?.1.clone()))?;
        Some(Text::new(wording::capitalised(&why), if has_bot { Tone::Dim } else { Tone::Warning }))
    }

    fn facts(
        &self,
        cx: Context,
        server: &ServerKind,
        session: &Session,
        info: &RoomInfo,
    ) -> Vec<Text> {
        let (state, (settings, changes)) =
            (&info.state, wording::room_settings(&info.rules, &info.options));
        let limit = smooth_round_trip(&info.rules);
        let slow = session.round_trip().filter(|&ping| ping > limit && info.my_seat().is_some());
        let slow = slow
            .map(|ping| say!(ping_too_high, ping = ping.as_millis(), limit = limit.as_millis()));
        let watching = (state.spectators as usize).saturating_sub(state.queue.len());
        let offer = if cx.input.pointer == Pointer::None { self.open_offer(info) } else { None };
        let is_unpicked =
            info.seat_of(info.me.id).is_some_and(|seat| info.picked_team(seat).is_none());
        let may_be_moved = is_unpicked && !team_items(session).is_empty();
        let facts = [
            (tournament_fact(session, info), Tone::Accent),
            (Some(settings), Tone::Plain),
            ((!changes.is_empty()).then(|| say!(with_changes, changes)), Tone::Warning),
            (may_be_moved.then(|| say!(pick_team_advice).to_owned()), Tone::Dim),
            (slow, Tone::Bad),
            (
                (state.locked && !is_against_bots(server, session))
                    .then(|| say!(room_is_locked).to_owned()),
                Tone::Dim,
            ),
            (
                (watching > 0).then(|| say!(spectators, names = names(&state.watchers, watching))),
                Tone::Dim,
            ),
            (
                offer.map(|full| {
                    say!(queue_elsewhere_key, room = full.name, who = wording::pairing(full))
                }),
                Tone::Accent,
            ),
        ];
        facts.into_iter().filter_map(|(text, tone)| Some(Text::new(text?, tone))).collect()
    }
}

/// What happens if the players of a tournament's room do not get ready.
fn tournament_fact(session: &Session, room: &RoomInfo) -> Option<String> {
    let info = session.tournament()?;
    let call = info.state.calls.iter().find(|call| call.room == room.name)?;
    match call.phase {
        CallPhase::Called(_) => Some(say!(walkover_warning).to_owned()),
        CallPhase::Missed => Some(say!(organiser_asked).to_owned()),
        CallPhase::Playing => None,
    }
}

pub(in crate::online) fn queue(info: &RoomInfo) -> Vec<Text> {
    let tone = |member: &Member| if member.id == info.me.id { Tone::Strong } else { Tone::Plain };
    info.state.queue.iter().map(|member| Text::new(&*member.name, tone(member))).collect()
}

/// Those who are named, out of `total` if that is more.
fn names(named: &[Member], total: usize) -> String {
    if named.is_empty() {
        return say!(people, count = total);
    }
    let more =
        total.checked_sub(named.len()).filter(|&more| more > 0).map(|more| say!(more_people, more));
    wording::list(named.iter().map(|member| member.name.to_string()).chain(more))
}

fn invitation(server: &ServerKind, info: &RoomInfo) -> Vec<String> {
    let is_wanted = match server {
        _ if info.is_booked() => return Vec::new(),
        ServerKind::Remote { .. } => info.has_free_seat(),
        ServerKind::Hosted { .. } => true,
        ServerKind::Private { .. } | ServerKind::Page { .. } => false,
    };
    let route = Route::Room { name: Some(info.name.clone()), role: Role::Play, password: None };
    let password = if info.state.locked { " --password …" } else { "" };
    let mut lines = Vec::from_iter(
        is_wanted.then(|| say!(invite_command, command = server.join_command(&route) + password)),
    );
    if server.is_hosted() {
        lines.extend(server.link(&route, None).map(|link| say!(invite_link, link)));
    }
    lines
}

/// What keeps a battle from starting, however many are ready.
pub(in crate::online) fn team_warning(info: &RoomInfo) -> Option<Text> {
    let teams: Vec<_> = (0..info.state.seats.len()).filter_map(|seat| info.team(seat)).collect();
    (teams.len() > 1 && teams.iter().all(|&team| team == teams[0]))
        .then(|| Text::new(say!(all_in_one_team), Tone::Warning))
}

fn awaited_for_battle(cx: Context, info: &RoomInfo) -> Text {
    let text = match info.time_to_start(cx.now) {
        Some(left) => &say!(ready_starts, seconds = wording::seconds_left(left)),
        None if info.seated().count() < 2 => say!(ready_needs_players),
        None => say!(ready_needs_most),
    };
    team_warning(info).unwrap_or(Text::new(text, Tone::Good))
}

fn prompt(cx: Context, session: &Session, info: &RoomInfo) -> Text {
    let is_battle = info.options.is_for_battles();
    let (now, is_touch) = (cx.now, cx.input.pointer == Pointer::Touch);
    let opponent = info.seated().find(|it| it.id != info.me.id).map(|it| &it.name);
    match (info.my_seat(), info.my_place()) {
        (Some(_), _) if info.state.playing && is_battle && session.own_match().is_none() => {
            Text::new(say!(round_is_on), Tone::Strong)
        }
        (Some(_), _) if info.state.playing => Text::new(say!(you_are_playing), Tone::Strong),
        (Some(seat), _) if seat.ready && is_battle => awaited_for_battle(cx, info),
        (Some(seat), _) if seat.ready => match opponent {
            Some(name) => Text::new(say!(ready_for, name), Tone::Good),
            None => Text::new(say!(ready_needs_opponent), Tone::Good),
        },
        (Some(seat), _) => match info.time_to_ready(seat, now).map(wording::seconds_left) {
            Some(seconds)
                if info.is_booked()
                    && let Some(name) = opponent =>
            {
                Text::highlighted(say!(prompt_call, is_touch, seconds, name), Tone::Warning)
            }
            Some(seconds) => {
                Text::highlighted(say!(prompt_your_turn, is_touch, seconds), Tone::Warning)
            }
            None => Text::new(say!(prompt_ready, is_touch), Tone::Strong),
        },
        (None, Some(place)) => Text::new(say!(you_are_queued, place), Tone::Strong),
        (None, None) => Text::new(say!(you_are_watching), Tone::Strong),
    }
}

/// Players chat only between their matches.
pub(in crate::online) fn chat_hint(cx: Context, session: &Session) -> Option<Hint> {
    if session.own_match().is_some() {
        return None;
    }
    Some(Hint::new(cx.input.keymap.main_key(Binding::Chat)?.label(), say!(hint_chat)))
}

fn hints(cx: Context, server: &ServerKind, session: &Session, info: &RoomInfo) -> Vec<Hint> {
    let keymap = cx.input.keymap;
    let letter = |applies: bool, letter: char, action| {
        (applies && keymap.is_free(letter)).then(|| Hint::new(letter.to_ascii_uppercase(), action))
    };
    let hints = [
        Some(Hint::new(
            "Esc",
            if team_items(session).is_empty() { say!(hint_menu) } else { say!(hint_menu_teams) },
        )),
        session.game().map(|game| {
            Hint::new("Tab", if game.is_at_rest() { say!(hint_result) } else { say!(hint_match) })
        }),
        letter(info.my_role() == Role::Watch && !info.is_booked(), 'q', say!(hint_queue)),
        letter(info.is_mine() && info.has_free_seat(), 'b', say!(hint_add_bot)),
        letter(
            !server.is_private()
                && !info.is_booked()
                && (server.is_hosted() || info.has_free_seat()),
            'i',
            say!(hint_invite),
        ),
        chat_hint(cx, session),
        letter(true, 'o', if info.is_mine() { say!(hint_options) } else { say!(hint_rules) }),
    ];
    hints.into_iter().flatten().collect()
}
