//! What a room shows: who is there, what they will play by, and what the person can do next.

use minoduel_shared::{
    Time,
    lockstep::smooth_round_trip,
    protocol::{Name, Role, Unrated},
    versus::Seat,
};

use super::Room;
use crate::{
    Context,
    input::{Binding, Pointer},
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

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "page",
    derive(serde::Serialize, tsify::Tsify),
    serde(rename_all = "camelCase")
)]
pub struct SeatView {
    pub name: Name,
    pub is_me: bool,
    pub is_bot: bool,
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
            queue: queue(info),
            facts: self.facts(cx, session, info),
            unrated: self.unrated(info).filter(|_| !is_private),
            prompt: prompt(cx, info),
            hints: hints(cx, server, session, info),
            means_to_play: info.my_role() == Role::Play,
            warm_up: self.warm_up.view().with_hints(cx.input.keymap),
        }
    }

    fn unrated(&self, info: &RoomInfo) -> Option<Text> {
        info.my_seat()?;
        let has_bot = info.seated().any(|seat| seat.bot);
        let own = Unrated::find(&info.rules, &info.options, info.handicaps, has_bot);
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
        let offer = self.open_offer(info).filter(|_| cx.input.pointer == Pointer::None);
        let facts = [
            (Some(settings), Tone::Plain),
            ((!changes.is_empty()).then(|| format!("with {changes}")), Tone::Warning),
            (slow, Tone::Bad),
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

pub(in crate::online) fn queue(info: &RoomInfo) -> Vec<Text> {
    let tone = |name: &Name| if *name == info.me { Tone::Strong } else { Tone::Plain };
    info.state.queue.iter().map(|name| Text::new(&**name, tone(name))).collect()
}

/// Those who are named, out of `total` if that is more.
fn names(named: &[Name], total: usize) -> String {
    if named.is_empty() {
        return wording::count(total as u64, "person", "people");
    }
    let more =
        total.checked_sub(named.len()).filter(|&more| more > 0).map(|more| format!("{more} more"));
    named.iter().map(Name::to_string).chain(more).collect::<Vec<_>>().join(", ")
}

fn invitation(server: &ServerKind, info: &RoomInfo) -> Vec<String> {
    let is_wanted = match server {
        ServerKind::Remote { .. } => info.has_free_seat(),
        ServerKind::Hosted { .. } => true,
        ServerKind::Private { .. } | ServerKind::Page => false,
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
    Some(SeatView {
        name: seat.name.clone(),
        is_me: seat.name == info.me,
        is_bot: seat.bot,
        state,
        details,
    })
}

fn prompt(cx: Context, info: &RoomInfo) -> Text {
    let (now, verb) =
        (cx.now, if cx.input.pointer == Pointer::Touch { "Tap Ready" } else { "Press Enter" });
    match (info.my_seat(), info.my_place()) {
        (Some(_), _) if info.state.playing => Text::new("You are playing", Tone::Strong),
        (Some(seat), _) if seat.ready => Text::new("Ready. Waiting for an opponent…", Tone::Good),
        (Some(seat), _) => match info.time_to_ready(seat, now).map(wording::seconds_left) {
            Some(seconds) => {
                Text::highlighted(format!("Your turn! {verb} within {seconds} s"), Tone::Warning)
            }
            None => Text::new(format!("{verb} when you are ready"), Tone::Strong),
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
