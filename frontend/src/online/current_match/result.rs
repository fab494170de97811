//! What a match's result shows.

use minoduel_session::{RoomInfo, Session, Status};
use minoduel_shared::{
    lockstep::{ClientDuel, Format, Game},
    versus::Seat,
};

use super::{CurrentMatch, seats_in_order, standings};
use crate::{
    Context,
    online::room::team_warning,
    view::{ResultRow, Stat, Text, Tone, stats},
    wording,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ResultView {
    pub headline: Text,
    pub score: String,
    /// How it ended, where the score does not say it.
    pub reason: Option<String>,
    /// A duel has one for each player, and a battle a row for each.
    pub columns: Vec<String>,
    /// The most telling first.
    pub rows: Vec<ResultRow>,
    /// Who is ready, and how soon the person has to be.
    pub next: Vec<Text>,
    /// What Enter does.
    pub enter_hint: Option<Text>,
    /// The keys for the replay, the charts and the review, once they work.
    pub replay_hint: Option<String>,
    pub back_hint: &'static str,
}

impl CurrentMatch {
    /// For a match that is over, or a battle that is between rounds.
    pub(super) fn result(
        &self,
        cx: Context,
        session: &Session,
        room: &RoomInfo,
        game: &Game,
    ) -> ResultView {
        let (headline, reason) = match (game.result(), game.battle()) {
            (Some(result), _) => (wording::headline(result), wording::reason(result)),
            (None, battle) => battle.map(standings::round_result).unwrap_or_default(),
        };
        let (tone, score, (columns, rows)) = match game.format() {
            Format::Duel(duel) => {
                let score = seats_in_order(game).map(|it| duel.series().score()[it].to_string());
                (duel_tone(game, duel), score.join(" - "), self.duel_table(room, game, duel))
            }
            Format::Battle(battle) => {
                let own = game.seat().or_else(|| game.position_of(room.me.id));
                let score = standings::team_score(battle.series());
                (standings::tone(battle, own), score, standings::table(battle, own))
            }
        };
        let is_online = !matches!(session.status(), Status::Failed(_));
        let keys = [('r', "R replay"), ('s', "S chart"), ('m', "M review")];
        let works = |&(letter, _): &(char, _)| {
            self.last_replay().is_some() && cx.input.keymap.is_free(letter)
        };
        let keys: Vec<_> = keys.into_iter().filter(works).map(|(_, hint)| hint).collect();
        ResultView {
            headline: Text::new(headline, tone),
            score,
            reason,
            columns,
            rows,
            next: if is_online { what_next(cx, room) } else { Vec::new() },
            enter_hint: is_online.then(|| {
                let otherwise = if room.is_booked() { "go on" } else { "the room" };
                Text::new(
                    format!("Enter: {}", self.rematch_label(session).unwrap_or(otherwise)),
                    if self.ignores_keys(cx.now) { Tone::Disabled } else { Tone::Accent },
                )
            }),
            replay_hint: (!keys.is_empty()).then(|| keys.join(" ")),
            back_hint: if is_online { "Esc: menu" } else { "Esc: back" },
        }
    }

    /// Its columns and rows.
    fn duel_table(
        &self,
        room: &RoomInfo,
        game: &Game,
        duel: &ClientDuel,
    ) -> (Vec<String>, Vec<ResultRow>) {
        let seats = seats_in_order(game);
        let columns = seats.map(|seat| self.stats(room, game, duel, seat));
        let row = |(index, stat): (usize, &Stat)| ResultRow {
            label: Text::new(stat.label, Tone::Dim),
            values: columns.iter().map(|column| column[index].value.clone()).collect(),
        };
        let names = seats.map(|seat| duel.names()[seat].to_string());
        (names.into(), columns[0].iter().enumerate().map(row).collect())
    }

    fn stats(&self, room: &RoomInfo, game: &Game, duel: &ClientDuel, seat: Seat) -> Vec<Stat> {
        let (series, player) = (duel.series(), game.players()[seat as usize]);
        let wins = room.seated().find(|now| now.id == player).map(|now| now.wins.to_string());
        let mut stats = vec![Stat::new("wins", wins.as_deref().unwrap_or("-"))];
        if let Some((_, ratings)) = self.ratings.filter(|&(id, _)| id == game.id()) {
            let [before, after] = ratings[seat].map(|rating| i64::from(rating.value));
            stats.extend([
                Stat::new("rating", after),
                Stat::new("", format!("{:+}", after - before)),
            ]);
        }
        let totals = series.totals(seat);
        stats.extend(stats::rates(&totals, series.ticks()));
        stats.extend([
            stats::attack_per_piece(&totals),
            Stat::new("sent", totals.sent),
            Stat::new("spins", totals.spins),
            Stat::new("combo", totals.best_combo),
            Stat::new("B2B", totals.best_back_to_back),
        ]);
        stats
    }

    /// What saying ready is called, if the result offers it.
    pub fn rematch_label(&self, session: &Session) -> Option<&'static str> {
        let (room, game) = (session.room()?, session.game()?);
        if !self.offers_rematch(session) {
            return None;
        }
        let seat = room.my_seat()?;
        Some(match game.duel() {
            _ if seat.ready => "not yet",
            Some(_) if room.seated().all(|it| game.players().contains(&it.id)) => "rematch",
            None if !game.is_over() => "next round",
            None => "play again",
            Some(_) => "play on",
        })
    }
}

fn duel_tone(game: &Game, duel: &ClientDuel) -> Tone {
    match duel.verdict().and_then(|verdict| verdict.winner) {
        Some(winner) if game.seat() == Some(winner.other() as usize) => Tone::Bad,
        Some(_) => Tone::Good,
        None => Tone::Warning,
    }
}

fn what_next(cx: Context, room: &RoomInfo) -> Vec<Text> {
    let ready: Vec<_> = room.seated().filter(|seat| seat.ready).map(|seat| &seat.name).collect();
    let ready = match room.options.is_for_battles() {
        true if ready.is_empty() => Vec::new(),
        true => vec![format!("{} of {} ready", ready.len(), room.seated().count())],
        false => ready.into_iter().map(|name| format!("{name} is ready")).collect(),
    };
    let start = room
        .time_to_start(cx.now)
        .map(|left| format!("Starts in {} s", wording::seconds_left(left)));
    let place =
        room.my_place().map(|place| Text::new(format!("No. {place} in queue"), Tone::Plain));
    let left = room.my_seat().and_then(|seat| room.time_to_ready(seat, cx.now));
    let urgent = start.or(left.map(|left| format!("Your turn! {} s", wording::seconds_left(left))));
    let ready = ready.into_iter().map(|text| Text::new(text, Tone::Good));
    let urgent = urgent.map(|text| Text::new(text, Tone::Warning));
    ready.chain(place).chain(team_warning(room).or(urgent)).collect()
}
