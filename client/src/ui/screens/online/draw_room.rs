//! A room between matches: who is there and what they will play by, beside a well to warm up in.

use minoduel_shared::{
    commentary,
    engine::Action,
    lockstep::{RoomView, smooth_round_trip},
    protocol::{Name, Role},
    versus::Seat,
};
use ratatui::style::Style;

use super::{Online, Venue, draw_notice::room_flag};
use crate::{
    config::Binding,
    ui::{
        canvas::{Canvas, wrap},
        screen::Context,
        widgets::{Size, half::PlayerPanel, page},
        words,
    },
};

const MIN_PANEL: i32 = 30;
const MAX_PANEL: i32 = 60;

fn names(names: &[Name], of: usize) -> String {
    let more =
        of.checked_sub(names.len()).filter(|&more| more > 0).map(|more| format!("{more} more"));
    names.iter().map(Name::to_string).chain(more).collect::<Vec<_>>().join(", ")
}

impl Online {
    pub(super) fn draw_room(&self, canvas: &mut Canvas, cx: &Context, room: &RoomView) {
        let size = Size::fitting(canvas, 1, MIN_PANEL);
        let (well_width, height) = size.map_or((0, 0), |size| size.needs(1));
        let width = (canvas.width - well_width).min(MAX_PANEL);
        let mut canvas = canvas.centre(well_width + width, height.max(canvas.height.min(24)));
        if let Some(size) = size {
            let mut well = canvas.part(0, 0, well_width, height);
            well.centred(0, "Warm up", cx.theme.dim);
            let half = PlayerPanel {
                keys: Some(&cx.config.keys),
                ..PlayerPanel::new(&self.warm_up.well, self.warm_up.is_running())
            };
            half.draw(&mut well.part(0, 1, well_width, height - 1), size);
        }
        self.room_panel(&mut canvas.part(well_width + 1, 0, width - 2, canvas.height), cx, room);
    }

    fn room_panel(&self, canvas: &mut Canvas, cx: &Context, room: &RoomView) {
        let (theme, gap) = (&cx.theme, i32::from(canvas.height >= 20));
        let (prompt, style) = self.prompt(cx, room);
        let foot = canvas.height - 2 - wrap(&prompt, canvas.width).len() as i32;
        canvas.paragraph(foot, &prompt, style);
        self.room_hints(&mut canvas.part(0, canvas.height - 2, canvas.width, 2), cx, room);

        let mut canvas = canvas.part(0, 0, canvas.width, foot - gap);
        let mut y = 1;
        if matches!(self.venue, Venue::Private { .. }) {
            canvas.text(0, 0, "Against a bot", theme.accent.bold());
        } else {
            let x = canvas.text(0, 0, &room.name, theme.accent.bold());
            canvas.text(x, 0, &format!(" on {}", self.server_name()), theme.dim);
            if matches!(self.venue, Venue::Hosted) || room.state.seats.contains(&None) {
                let fields = if room.state.locked {
                    room_flag(Some(&room.name)) + " --password …"
                } else {
                    String::new()
                };
                y = canvas.paragraph(
                    y,
                    &format!("Invite: minoduel join {}{fields}", self.invitation(cx)),
                    theme.text,
                );
            }
        }
        if let Some(url) = self.page_url(cx) {
            y = canvas.paragraph(y, &format!("or {url}"), theme.text);
        }
        y += gap;
        for seat in Seat::BOTH {
            y = self.seat_rows(&mut canvas, y, cx, room, seat);
        }
        y += gap;
        for (text, style) in self.room_facts(cx, room) {
            y = canvas.paragraph(y, &text, style);
        }
        // The terminal's shortcomings give way to the latest news.
        let news = if self.log.toast(cx.now).is_some() { 2 } else { 0 };
        if let Some(note) =
            no_releases_note(cx, room, canvas.width * (canvas.height - y - gap - news))
        {
            y = canvas.paragraph(y + gap, &note, theme.dim);
        }
        let top = y.min(canvas.height - news);
        let mut log = canvas.part(0, top, canvas.width, canvas.height - top);
        log.clear();
        self.log.draw(&mut log);
    }

    fn seat_rows(
        &self,
        canvas: &mut Canvas,
        y: i32,
        cx: &Context,
        room: &RoomView,
        at: Seat,
    ) -> i32 {
        let theme = &cx.theme;
        let Some(seat) = &room.state.seats[at] else {
            canvas.text(0, y, "(free seat)", theme.dim);
            return y + 1;
        };
        let (state, style) = match room.time_to_ready(seat, cx.now).map(words::seconds_left) {
            _ if !seat.connected => ("away".to_owned(), theme.bad),
            _ if room.state.playing => ("playing".to_owned(), theme.accent),
            _ if seat.ready => (" READY ".to_owned(), theme.good.reversed()),
            Some(seconds) => (format!("{seconds} s left"), theme.warn),
            None => ("not ready".to_owned(), theme.dim),
        };
        let x = canvas.text(0, y, &seat.name, theme.strong);
        canvas.text(x, y, if seat.name == room.me { " (you)" } else { "" }, theme.dim);
        canvas.right(y, &state, style);
        let facts = [
            Some(words::count(seat.wins, "win", "wins")),
            self.session().pings()[at].map(|ping| format!("{} ms", ping.0)),
            (room.state.owner.as_ref() == Some(&seat.name)).then(|| "owner".to_owned()),
        ];
        let facts: Vec<_> = facts
            .into_iter()
            .flatten()
            .chain((!seat.handicap.is_empty()).then(|| commentary::fields(&seat.handicap)))
            .collect();
        let style = if seat.handicap.is_empty() { theme.dim } else { theme.warn };
        y + 1 + canvas.part(2, y + 1, canvas.width, 2).paragraph(0, &facts.join(", "), style)
    }

    fn room_facts(&self, cx: &Context, room: &RoomView) -> Vec<(String, Style)> {
        let (theme, state, (settings, changes)) = (&cx.theme, &room.state, room.terms_in_words());
        let limit = smooth_round_trip(&room.rules);
        let slow =
            self.session().round_trip().filter(|&ping| ping > limit && room.my_seat().is_some());
        let watching = (state.spectators as usize).saturating_sub(state.queue.len());
        let facts = [
            Some((settings, theme.text)),
            (!changes.is_empty()).then(|| (format!("with {changes}"), theme.warn)),
            slow.map(|ping| {
                let (ping, limit) = (ping.as_millis(), limit.as_millis());
                (
                    format!("Your ping of {ping} ms is above {limit} ms, so play will stutter."),
                    theme.bad,
                )
            }),
            (!state.queue.is_empty())
                .then(|| (format!("Queue: {}", names(&state.queue, 0)), theme.text)),
            (watching > 0)
                .then(|| (format!("Watching: {}", names(&state.watchers, watching)), theme.dim)),
            self.offer().map(|full| {
                (
                    format!("Q queues in {} instead: {}", full.name, words::pairing(full)),
                    theme.accent,
                )
            }),
        ];
        facts.into_iter().flatten().collect()
    }

    /// What the person can do next, or what they are waiting for.
    fn prompt(&self, cx: &Context, room: &RoomView) -> (String, Style) {
        let theme = &cx.theme;
        let hint = self.warm_up.keys.layout_hint(cx.now);
        match (room.my_seat().map(|(_, seat)| seat), room.my_place()) {
            _ if self.trouble.is_some() || hint.is_some() => self.status(cx).unwrap_or_default(),
            (Some(seat), _) if seat.ready => {
                ("Ready. Waiting for an opponent…".to_owned(), theme.good)
            }
            (Some(seat), _) => match room.time_to_ready(seat, cx.now).map(words::seconds_left) {
                Some(seconds) => {
                    (format!("Your turn! Press Enter within {seconds} s"), theme.warn.reversed())
                }
                None => ("Press Enter when you are ready".to_owned(), theme.strong),
            },
            (None, Some(place)) => (format!("You are number {place} in the queue"), theme.strong),
            (None, None) => ("You are watching".to_owned(), theme.strong),
        }
    }

    fn room_hints(&self, canvas: &mut Canvas, cx: &Context, room: &RoomView) {
        let chat = cx.config.keys.label(Binding::Chat);
        let hints = [
            Some(("Esc", "menu")),
            self.session().game().map(|_| ("Tab", "match")),
            (room.my_role() == Role::Watch).then_some(("Q", "queue")),
            (room.is_mine() && room.state.seats.contains(&None)).then_some(("B", "add a bot")),
            self.page_url(cx).map(|_| ("I", "QR code")),
            Some((&chat, "chat")),
            Some(("O", if room.is_mine() { "options" } else { "rules" })),
        ];
        let works = |hint: &page::Hint| {
            !["Q", "B", "I", "O"].contains(&hint.0)
                || hint.0.chars().all(|key| cx.config.keys.is_free(key))
        };
        page::hints(canvas, &hints.into_iter().flatten().filter(works).collect::<Vec<_>>());
    }
}

/// Tells a player what a terminal without key releases costs them, in about `space` characters.
fn no_releases_note(cx: &Context, room: &RoomView, space: i32) -> Option<String> {
    let [left, right, floor] = [Action::LeftWall, Action::RightWall, Action::Floor]
        .map(|action| cx.config.keys.label(Binding::Act(action)));
    let better = cx.capabilities.better_terminals();
    let notes = [
        format!(
            "This terminal has sent no key releases, so held keys are slow: {left} and {right} go to the walls, {floor} to the floor. For DAS use {better}."
        ),
        format!("No key releases here; for DAS use {better}."),
        "No key releases here, so no DAS.".to_owned(),
    ];
    let fitting = notes.into_iter().find(|note| note.len() as i32 * 9 / 8 <= space);
    fitting.filter(|_| !cx.releases && room.my_role() == Role::Play)
}
