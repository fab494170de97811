//! Brings a tournament of version 1 up to date. Its release stored a result apart from its bracket, so
//! a stop or a crash could leave the one without the other.

use minoduel_shared::{
    Time,
    engine::Rules,
    fields::HasFields,
    protocol::{Decision, MatchId, Name},
    replay::{Replay, State},
};
use tracing::info;

use crate::{
    room::Booking,
    tournament::{
        bracket::{Bracket, Outcome},
        model::Tournament,
        play::Context,
    },
};

/// A match whose result the last run left waiting for the database, or whose room it left behind.
pub struct EndedMatch {
    pub id: MatchId,
    pub replay: Vec<u8>,
    /// It is known only if the room was saved.
    pub booking: Option<Booking>,
}

pub(in crate::tournament) struct Upgrade {
    /// The ids of the latest matches whose results it has taken.
    pub(super) counted: Vec<u64>,
}

impl Upgrade {
    /// Counts what is missing, and leaves the old ranking only to a tournament that is over.
    pub fn finish(self, tournament: &mut Tournament, ended: &[EndedMatch]) {
        tournament.changed();
        if tournament.is_over() {
            return;
        }
        let Some((play, cx)) = tournament.play_mut(Time::ZERO) else { return };
        let uncounted = ended.iter().filter(|it| !self.counted.contains(&it.id.0));
        let mut replays: Vec<_> =
            uncounted.filter_map(|it| Some((it, Replay::from_bytes(&it.replay).ok()?))).collect();
        replays.sort_by_key(|(it, replay)| (replay.ended(), it.id.0, it.booking.is_none()));
        replays.dedup_by_key(|(it, _)| it.id);
        play.edit(cx, |bracket| {
            for (ended, replay) in replays {
                if let Some(outcome) = outcome_in(cx, bracket, ended, &replay) {
                    info!("tournament {}: match {} is counted now", cx.terms.name, ended.id);
                    bracket.report(outcome);
                }
            }
            *bracket = bracket.clone().upgraded_if_open();
        });
    }
}

/// With no booking, a duel is taken for the tournament's if its two have an open match there, and it
/// was played on that match's terms.
fn outcome_in(
    cx: Context,
    bracket: &Bracket,
    ended: &EndedMatch,
    replay: &Replay,
) -> Option<Outcome> {
    let players = match (&ended.booking, &replay.players()[..]) {
        (Some(booking), _) if booking.tournament == cx.id => booking.entrants,
        (None, &[one, two]) if replay.ended() >= cx.terms.created => {
            let [one, two] = [one, two].map(|name| cx.entrants.called(&Name::lossy(name)).ok());
            [one?, two?]
        }
        _ => return None,
    };
    let (open, winner) = (bracket.open_match(players)?, replay.verdict()?.winner?);
    let State::Duel(series) = replay.final_state().ok()? else { return None };
    let rules = cx.terms.rules.as_ref().map_or(Ok(Rules::default()), Rules::from_fields).ok()?;
    let settings = series.settings();
    if settings.rules != rules || settings.first_to != cx.terms.first_to(open.part) {
        return None;
    }
    let seats = [winner, winner.other()];
    let (players, score) = (seats.map(|it| players[it]), seats.map(|it| series.score()[it]));
    Some(Outcome::win(players, score, Decision::Played(ended.id)))
}
