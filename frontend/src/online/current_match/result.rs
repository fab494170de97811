//! What a match's result shows.

use minoduel_session::{RoomInfo, Session, Status};
use minoduel_shared::{
    lockstep::{ClientDuel, Format, Game},
    versus::Seat,
};
use minoduel_words::say;

use super::{CurrentMatch, seats_in_order, standings};
use crate::{
    Context,
    online::room::team_warning,
    view::{Hint, ResultView, Stat, Text, Tone, duel_table},
    wording,
};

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
                (
                    duel_tone(game, duel),
                    say!(rounds_score, one = score[0], two = score[1]),
                    duel_table(duel.series(), duel.names(), seats_in_order(game), |seat| {
                        self.standing(room, game, seat)
                    }),
                )
            }
            Format::Battle(battle) => {
                let own = game.seat().or_else(|| game.position_of(room.me.id));
                let score = standings::team_score(battle.series());
                (standings::tone(battle, own), score, standings::table(battle, own))
            }
        };
        let is_online = !matches!(session.status(), Status::Failed(_));
        let keys = [('m', say!(hint_review)), ('r', say!(hint_replay)), ('s', say!(hint_charts))];
        let works = |&(letter, _): &(char, _)| {
            self.last_replay().is_some() && cx.input.keymap.is_free(letter)
        };
        let keys = keys
            .into_iter()
            .filter(works)
            .map(|(key, action)| Hint::new(key.to_ascii_uppercase(), action));
        ResultView {
            headline: Text::new(headline, tone),
            score,
            reason,
            columns,
            rows,
            next: if is_online { what_next(cx, room, game) } else { Vec::new() },
            enter_hint: is_online.then(|| {
                let otherwise =
                    if room.is_booked() { say!(continue_on) } else { say!(back_to_room) };
                Text::new(
                    say!(enter_does, action = self.rematch_label(session).unwrap_or(otherwise)),
                    if self.ignores_keys(cx.now) { Tone::Disabled } else { Tone::Accent },
                )
            }),
            hints: keys
                .chain([Hint::new(
                    "Esc",
                    if is_online { say!(hint_menu) } else { say!(hint_back) },
                )])
                .collect(),
        }
    }

    /// A seat's wins in this room, and its rating.
    fn standing(&self, room: &RoomInfo, game: &Game, seat: Seat) -> Vec<Stat> {
        let player = game.players()[seat as usize];
        let wins = room.seated().find(|now| now.id == player).map(|now| now.wins.to_string());
        let mut stats = vec![Stat::new(say!(stat_matches_won), wins.as_deref().unwrap_or("-"))];
        if let Some((_, ratings)) = self.ratings.filter(|&(id, _)| id == game.id()) {
            let [before, after] = ratings[seat].map(|rating| i64::from(rating.value));
            stats.extend([
                Stat::new(say!(stat_rating), after),
                Stat::new(say!(stat_rating_change), format!("{:+}", after - before)),
            ]);
        }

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
            _ if seat.ready => say!(cancel),
            Some(_) if room.seated().all(|it| game.players().contains(&it.id)) => say!(rematch),
            None if !game.is_over() => say!(next_round),
            None => say!(play_again),
            Some(_) => say!(next_match),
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

fn what_next(cx: Context, room: &RoomInfo, game: &Game) -> Vec<Text> {
    let ready: Vec<_> = room.seated().filter(|seat| seat.ready).collect();
    let has_played = |id| game.players().contains(&id);
    let is_alone = room.my_seat().is_some() && room.seated().count() == 1 && !room.is_booked();
    let has_lost_opponent = is_alone && has_played(room.me.id) && !room.options.is_for_battles();
    let said = |id, name| match id {
        _ if id == room.me.id => say!(you_are_ready).to_owned(),
        _ if has_played(id) && room.seated().all(|it| has_played(it.id)) => {
            say!(wants_rematch, name)
        }
        _ => say!(is_ready, name),
    };
    let ready = match room.options.is_for_battles() {
        true if ready.is_empty() => Vec::new(),
        true => vec![say!(ready_of, count = ready.len(), total = room.seated().count())],
        false if has_lost_opponent => vec![say!(opponent_left).to_owned()],
        false => ready.into_iter().map(|seat| said(seat.id, &seat.name)).collect(),
    };
    let start = room
        .time_to_start(cx.now)
        .map(|left| say!(starts_in, seconds = wording::seconds_left(left)));
    let place = room.my_place().map(|place| Text::new(say!(queue_place, place), Tone::Plain));
    let left = room.my_seat().and_then(|seat| room.time_to_ready(seat, cx.now));
    let urgent =
        start.or(left.map(|left| say!(your_turn_short, seconds = wording::seconds_left(left))));
    let tone = if has_lost_opponent { Tone::Plain } else { Tone::Good };
    let ready = ready.into_iter().map(|text| Text::new(text, tone));
    let urgent = urgent.map(|text| Text::new(text, Tone::Warning));
    ready.chain(place).chain(team_warning(room).or(urgent)).collect()
}
