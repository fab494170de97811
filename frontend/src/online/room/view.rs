//! What a room shows: who is there, what they will play by, and what the person can do next.

use minoduel_shared::{
    Time,
    lockstep::smooth_round_trip,
    protocol::{Name, Role},
    versus::Seat,
};

use super::Room;
use crate::{
    Context,
    input::Binding,
    online::server_kind::ServerKind,
    session::{RoomInfo, Session},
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
    /// `None` is a free seat.
    pub seats: Vec<Option<SeatView>>,
    /// The rules, the queue, the spectators and any warning.
    pub facts: Vec<Text>,
    /// What the person can do next, or what they are waiting for.
    pub prompt: Text,
    pub hints: Vec<Hint>,
    /// Whether the person has a seat, or a place in the queue.
    pub means_to_play: bool,
    pub warm_up: BoardView,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SeatView {
    pub name: Name,
    pub is_me: bool,
    pub state: Text,
    /// Wins, ping, ownership and any handicap.
    pub details: Text,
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
        RoomView {
            title: if is_private { "Against a bot" } else { &info.name }.to_owned(),
            names_server: !is_private,
            invitation: invitation(server, info),
            seats: Seat::BOTH.map(|seat| seat_view(cx.now, info, seat)).into(),
            facts: self.facts(session, info),
            prompt: prompt(cx.now, info),
            hints: hints(cx, server, session, info),
            means_to_play: info.my_role() == Role::Play,
            warm_up: self.warm_up.view().with_hints(cx.input.keymap),
        }
    }

    fn facts(&self, session: &Session, info: &RoomInfo) -> Vec<Text> {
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
        let offer = self.open_offer(info);
        let facts = [
            (Some(settings), Tone::Plain),
            ((!changes.is_empty()).then(|| format!("with {changes}")), Tone::Warning),
            (slow, Tone::Bad),
            (
                (!state.queue.is_empty()).then(|| format!("Queue: {}", names(&state.queue, 0))),
                Tone::Plain,
            ),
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

/// Those who are named, out of `total` if that is more.
fn names(named: &[Name], total: usize) -> String {
    let more =
        total.checked_sub(named.len()).filter(|&more| more > 0).map(|more| format!("{more} more"));
    named.iter().map(Name::to_string).chain(more).collect::<Vec<_>>().join(", ")
}

fn invitation(server: &ServerKind, info: &RoomInfo) -> Vec<String> {
    let is_wanted = match server {
        ServerKind::Remote { .. } => info.has_free_seat(),
        ServerKind::Hosted { .. } => true,
        ServerKind::Private { .. } => false,
    };
    let command = is_wanted.then(|| match info.state.locked {
        true => format!("Invite: {} --password …", server.join_command(Some(&info.name))),
        false => format!("Invite: {}", server.join_command(None)),
    });
    command.into_iter().chain(server.page_url().map(|url| format!("or {url}"))).collect()
}

fn seat_view(now: Time, info: &RoomInfo, at: Seat) -> Option<SeatView> {
    let seat = info.state.seats[at].as_ref()?;
    let state = match info.time_to_ready(seat, now).map(wording::seconds_left) {
        _ if !seat.connected => Text::new("away", Tone::Bad),
        _ if info.state.playing => Text::new("playing", Tone::Accent),
        _ if seat.ready => Text::highlighted("READY", Tone::Good),
        Some(seconds) => Text::new(format!("{seconds} s left"), Tone::Warning),
        None => Text::new("not ready", Tone::Dim),
    };
    let has_handicap = !seat.handicap.is_empty();
    let details = [
        Some(wording::count(seat.wins, "win", "wins")),
        info.pings[at].map(|ping| format!("{} ms", ping.0)),
        (info.state.owner.as_ref() == Some(&seat.name)).then(|| "owner".to_owned()),
        has_handicap.then(|| wording::fields(&seat.handicap)),
    ];
    let details = details.into_iter().flatten().collect::<Vec<_>>().join(", ");
    let details = Text::new(details, if has_handicap { Tone::Warning } else { Tone::Dim });
    Some(SeatView { name: seat.name.clone(), is_me: seat.name == info.me, state, details })
}

fn prompt(now: Time, info: &RoomInfo) -> Text {
    match (info.my_seat(), info.my_place()) {
        (Some(seat), _) if seat.ready => Text::new("Ready. Waiting for an opponent…", Tone::Good),
        (Some(seat), _) => match info.time_to_ready(seat, now).map(wording::seconds_left) {
            Some(seconds) => Text::highlighted(
                format!("Your turn! Press Enter within {seconds} s"),
                Tone::Warning,
            ),
            None => Text::new("Press Enter when you are ready", Tone::Strong),
        },
        (None, Some(place)) => {
            Text::new(format!("You are number {place} in the queue"), Tone::Strong)
        }
        (None, None) => Text::new("You are watching", Tone::Strong),
    }
}

fn hints(cx: Context, server: &ServerKind, session: &Session, info: &RoomInfo) -> Vec<Hint> {
    let keymap = cx.input.keymap;
    let letter = |applies: bool, letter: char, action| {
        (applies && keymap.is_free(letter)).then(|| Hint::new(letter.to_ascii_uppercase(), action))
    };
    let hints = [
        Some(Hint::new("Esc", "menu")),
        session.game().map(|_| Hint::new("Tab", "match")),
        letter(info.my_role() == Role::Watch, 'q', "queue"),
        letter(info.is_mine() && info.has_free_seat(), 'b', "add a bot"),
        letter(server.page_url().is_some(), 'i', "QR code"),
        Some(Hint::new(keymap.label(Binding::Chat), "chat")),
        letter(true, 'o', if info.is_mine() { "options" } else { "rules" }),
    ];
    hints.into_iter().flatten().collect()
}
