//! What a room shows: who is there, what they will play by, and what the person can do next.

use minoduel_session::{RoomInfo, Session};
use minoduel_shared::{
    lockstep::smooth_round_trip,
    protocol::{CallPhase, Member, Role, Unrated},
};

use super::{
    Room,
    seats::{SeatView, occupancy, seats},
    teams::team_items,
};
use crate::{
    Context,
    input::{Binding, Pointer},
    online::server_kind::ServerKind,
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
        let booked_title = session.tournament().and_then(|it| tournament::title_of(it, &info.name));
        RoomView {
            title: match (is_private, info.options.is_for_battles()) {
                (true, true) => "Against bots",
                (true, false) => "Against a bot",
                (false, _) => booked_title.as_deref().unwrap_or(&info.name),
            }
            .to_owned(),
            names_server: !is_private,
            invitation: invitation(server, info),
            occupancy: occupancy(info),
            seats: seats(cx.now, session, info),
            queue: queue(info),
            facts: self.facts(cx, session, info),
            unrated: if !is_private { self.unrated(info) } else { None },
            prompt: prompt(cx, session, info),
            hints: hints(cx, server, session, info),
            means_to_play: info.my_role() == Role::Play,
            warm_up: self.warm_up.view().with_hints(cx.input.keymap),
        }
    }

    fn unrated(&self, info: &RoomInfo) -> Option<Text> {
        info.my_seat()?;
        let Ok(handicaps) = info.handicaps[..].try_into() else {
            return Some(Text::new("Battles are unrated", Tone::Dim));
        };
        let has_bot = info.seated().any(|seat| seat.bot);
        let own = Unrated::find(&info.rules, &info.options, handicaps, has_bot);
        let why = own
            .map(|why| format!("unrated: {why}"))
            .or_else(|| Some(self.unrated.as_ref()?.1.clone()))?;
        Some(Text::new(wording::capitalised(&why), if has_bot { Tone::Dim } else { Tone::Warning }))
    }

    fn facts(&self, cx: Context, session: &Session, info: &RoomInfo) -> Vec<Text> {
        let (state, (settings, changes)) =
            (&info.state, wording::room_settings(&info.rules, &info.options));
        let limit = smooth_round_trip(&info.rules);
        let slow = session.round_trip().filter(|&ping| ping > limit && info.my_seat().is_some());
        let slow = slow.map(|ping| {
            format!(
                "Your ping of {} ms is above {} ms, so play will stutter.",
                ping.as_millis(),
                limit.as_millis()
            )
        });
        let watching = (state.spectators as usize).saturating_sub(state.queue.len());
        let offer = if cx.input.pointer == Pointer::None { self.open_offer(info) } else { None };
        let is_unpicked =
            info.seat_of(info.me.id).is_some_and(|seat| info.picked_team(seat).is_none());
        let may_be_moved = is_unpicked && !team_items(session).is_empty();
        let facts = [
            (tournament_fact(cx, session, info), Tone::Accent),
            (Some(settings), Tone::Plain),
            ((!changes.is_empty()).then(|| format!("with {changes}")), Tone::Warning),
            (may_be_moved.then(|| "Pick a team, or yours may change".to_owned()), Tone::Dim),
            (slow, Tone::Bad),
            (state.locked.then(|| "Locked, so its matches are unlisted".to_owned()), Tone::Dim),
            (
                (watching > 0).then(|| format!("Watching: {}", names(&state.watchers, watching))),
                Tone::Dim,
            ),
            (
                offer.map(|full| {
                    format!("Q queues in {} instead: {}", full.name, wording::pairing(full))
                }),
                Tone::Accent,
            ),
        ];
        facts.into_iter().filter_map(|(text, tone)| Some(Text::new(text?, tone))).collect()
    }
}

/// How long a room of the tournament that is followed waits for its players.
fn tournament_fact(cx: Context, session: &Session, room: &RoomInfo) -> Option<String> {
    let info = session.tournament()?;
    let call = info.state.calls.iter().find(|call| call.room == room.name)?;
    match call.phase {
        CallPhase::Called(_) => {
            Some(format!("Walkover in {}", tournament::countdown(info, call, cx.now)))
        }
        CallPhase::Missed => Some("The organiser has been asked".to_owned()),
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
        return wording::count(total as u64, "person", "people");
    }
    let more =
        total.checked_sub(named.len()).filter(|&more| more > 0).map(|more| format!("{more} more"));
    named.iter().map(|member| member.name.to_string()).chain(more).collect::<Vec<_>>().join(", ")
}

fn invitation(server: &ServerKind, info: &RoomInfo) -> Vec<String> {
    let is_wanted = match server {
        _ if info.is_booked() => return Vec::new(),
        ServerKind::Remote { .. } => info.has_free_seat(),
        ServerKind::Hosted { .. } => true,
        ServerKind::Private { .. } | ServerKind::Page { .. } => false,
    };
    let command = is_wanted.then(|| match info.state.locked {
        true => format!("Invite: {} --password …", server.join_command(Some(("room", &info.name)))),
        false => format!("Invite: {}", server.join_command(None)),
    });
    let mut lines = Vec::from_iter(command);
    if let ServerKind::Hosted { page_url, .. } = server {
        lines.push(format!("or {page_url}"));
    }
    lines
}

/// What keeps a battle from starting, however many are ready.
pub(in crate::online) fn team_warning(info: &RoomInfo) -> Option<Text> {
    let teams: Vec<_> = (0..info.state.seats.len()).filter_map(|seat| info.team(seat)).collect();
    (teams.len() > 1 && teams.iter().all(|&team| team == teams[0]))
        .then(|| Text::new("All are in one team; someone must change", Tone::Warning))
}

fn awaited_for_battle(cx: Context, info: &RoomInfo) -> Text {
    let text = match info.time_to_start(cx.now) {
        Some(left) => &format!("Ready. It starts within {} s", wording::seconds_left(left)),
        None if info.seated().count() < 2 => "Ready. Waiting for more players…",
        None => "Ready. Waiting until most are…",
    };
    team_warning(info).unwrap_or(Text::new(text, Tone::Good))
}

fn prompt(cx: Context, session: &Session, info: &RoomInfo) -> Text {
    let is_battle = info.options.is_for_battles();
    let (now, verb) =
        (cx.now, if cx.input.pointer == Pointer::Touch { "Tap Ready" } else { "Press Enter" });
    match (info.my_seat(), info.my_place()) {
        (Some(_), _) if info.state.playing && is_battle && session.own_match().is_none() => {
            Text::new("A round is on. You can play the next", Tone::Strong)
        }
        (Some(_), _) if info.state.playing => Text::new("You are playing", Tone::Strong),
        (Some(seat), _) if seat.ready && is_battle => awaited_for_battle(cx, info),
        (Some(seat), _) if seat.ready => Text::new("Ready. Waiting for an opponent…", Tone::Good),
        (Some(seat), _) => match info.time_to_ready(seat, now).map(wording::seconds_left) {
            Some(seconds) => {
                let call = if is_battle { "Join in!" } else { "Your turn!" };
                Text::highlighted(format!("{call} {verb} within {seconds} s"), Tone::Warning)
            }
            None => Text::new(format!("{verb} when you are ready"), Tone::Strong),
        },
        (None, Some(place)) => {
            Text::new(format!("You are number {place} in the queue"), Tone::Strong)
        }
        (None, None) => Text::new("You are watching", Tone::Strong),
    }
}

/// Players chat only between their matches.
pub(in crate::online) fn chat_hint(cx: Context, session: &Session) -> Option<Hint> {
    if session.own_match().is_some() {
        return None;
    }
    Some(Hint::new(cx.input.keymap.main_key(Binding::Chat)?.label(), "chat"))
}

fn hints(cx: Context, server: &ServerKind, session: &Session, info: &RoomInfo) -> Vec<Hint> {
    let keymap = cx.input.keymap;
    let letter = |applies: bool, letter: char, action| {
        (applies && keymap.is_free(letter)).then(|| Hint::new(letter.to_ascii_uppercase(), action))
    };
    let hints = [
        Some(Hint::new("Esc", if team_items(session).is_empty() { "menu" } else { "menu, teams" })),
        session.game().map(|_| Hint::new("Tab", "match")),
        letter(info.my_role() == Role::Watch && !info.is_booked(), 'q', "queue"),
        letter(info.is_mine() && info.has_free_seat(), 'b', "add a bot"),
        letter(server.is_hosted() && !info.is_booked(), 'i', "QR code"),
        chat_hint(cx, session),
        letter(true, 'o', if info.is_mine() { "options" } else { "rules" }),
    ];
    hints.into_iter().flatten().collect()
}
