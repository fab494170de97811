//! A match's result, between the two final wells.

use minoduel_shared::{
    commentary,
    lockstep::{ClientMatch, RoomView},
    protocol::MatchResult,
};
use ratatui::style::Style;

use super::{Online, draw_duel::order};
use crate::ui::{
    canvas::{Canvas, wrap},
    screen::Context,
    words,
};

impl Online {
    pub(super) fn draw_result(
        &self,
        middle: &mut Canvas,
        cx: &Context,
        room: &RoomView,
        game: &ClientMatch,
        result: &MatchResult,
    ) {
        let (theme, names, series) = (&cx.theme, game.confirmed.names(), game.confirmed.series());
        let ([left, right], gap) = (order(game), i32::from(middle.height >= 20));
        let mut panel = middle.part(0, 0, middle.width, middle.height);
        panel.clear();
        let mut panel = panel.centre(16, 23);

        let lost = game
            .player
            .as_ref()
            .is_some_and(|player| Some(player.seat().other().into()) == result.verdict.winner);
        let style = match result.verdict.winner {
            Some(_) if lost => theme.bad,
            Some(_) => theme.good,
            None => theme.warn,
        };
        let headline = commentary::headline(names, result.verdict.into());
        let mut y = panel.centred_paragraph(gap, &headline, style);
        y = panel.centred_paragraph(
            y,
            &format!("{} - {}", result.score[left], result.score[right]),
            theme.strong,
        );
        if let Some(reason) = words::reason(names, result.verdict.into()) {
            y = panel.centred_paragraph(y, &reason, theme.dim);
        }

        let is_online = self.failure.is_none();
        let mut next = if is_online { self.what_next(cx, room) } else { Vec::new() };
        let has_keys = self.last_replay().is_some()
            && ['r', 's'].iter().all(|&letter| cx.config.keys.is_free(letter));
        next.extend((has_keys && gap > 0).then(|| ("R replay S chart".to_owned(), theme.dim)));
        next.push((if is_online { "Esc: menu" } else { "Esc: back" }.to_owned(), theme.dim));
        let next: Vec<_> = next
            .iter()
            .flat_map(|(text, style)| wrap(text, 16).into_iter().map(|line| (line, *style)))
            .collect();
        let foot = panel.height - gap - next.len() as i32;
        (foot..).zip(&next).for_each(|(y, (line, style))| panel.centred(y, line, *style));

        let wins = |seat| {
            room.state
                .seats
                .iter()
                .flatten()
                .find(|now| now.name == names[seat])
                .map(|now| now.wins)
        };
        let columns = [left, right].map(|seat| {
            let totals = series.totals(seat);
            let counts = [
                ("sent", totals.sent),
                ("spins", totals.spins),
                ("combo", totals.best_combo),
                ("B2B", totals.best_back_to_back),
            ];
            let tally = wins(seat).map_or("-".to_owned(), |wins| wins.to_string());
            let rates = words::rates(&totals, series.ticks());
            let rated = self.ratings.filter(|&(id, _)| id == result.id).into_iter().flat_map(
                move |(_, ratings)| {
                    let [before, after] = ratings[seat].map(|rating| i64::from(rating.value));
                    [("rating", after.to_string()), ("", format!("{:+}", after - before))]
                },
            );
            let per_piece = ("APP", words::attack_per_piece(&totals));
            [("tally", tally)]
                .into_iter()
                .chain(rated)
                .chain(rates)
                .chain([per_piece])
                .chain(counts.map(|(label, count)| (label, count.to_string())))
        });
        let [lefts, rights] = columns;
        for (y, ((label, left), (_, right))) in (y + gap..foot - gap).zip(lefts.zip(rights)) {
            panel.centred(y, label, theme.dim);
            panel.text(0, y, &left, theme.text);
            panel.right(y, &right, theme.text);
        }
    }

    fn what_next(&self, cx: &Context, room: &RoomView) -> Vec<(String, Style)> {
        let theme = &cx.theme;
        // While keys are ignored, nothing invites one.
        let key = if self.is_deaf(cx) { theme.wall } else { theme.accent };
        let ready = room.state.seats.iter().flatten().filter(|seat| seat.ready);
        let mut lines: Vec<_> =
            ready.map(|seat| (format!("{} is ready", seat.name), theme.good)).collect();
        let seat = room.my_seat().map(|(_, seat)| seat);
        lines.extend(room.my_place().map(|place| (format!("No. {place} in queue"), theme.text)));
        lines.extend(
            seat.and_then(|seat| room.time_to_ready(seat, cx.now).map(words::seconds_left))
                .map(|left| (format!("Your turn! {left} s"), theme.warn)),
        );
        let same_pair = self.session().game().is_some_and(|game| {
            room.state
                .seats
                .iter()
                .flatten()
                .all(|seat| game.confirmed.names().contains(&seat.name))
        });
        let enter = match seat {
            Some(seat) if self.offers_rematch() && seat.ready => "Enter: not yet",
            Some(_) if self.offers_rematch() && same_pair => "Enter: rematch",
            Some(_) if self.offers_rematch() => "Enter: play on",
            _ => "Enter: the room",
        };
        lines.push((enter.to_owned(), key));
        lines
    }
}
