//! A duel's terms as they are saved.

use anyhow::bail;
use minoduel_shared::{
    Time,
    engine::{Handicap, Rules},
    fields::{Fields, HasFields},
    lockstep::Referee,
    protocol::{Name, PlayerId},
    replay::State,
    versus::{MatchSettings, Reason, Seat},
};
use serde::{Deserialize, Serialize};

use super::{Source, ending::Ending};
use crate::room::{
    common::Common,
    interface::RoomContext,
    matches::{Duel, Kind, Match, Progress, Terms},
    member_id::MemberId,
};

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct SavedDuel {
    pub players: [MemberId; 2],
    pub ids: [u64; 2],
    pub names: [Name; 2],
    pub is_rated: bool,
    pub rules: Fields,
    pub handicaps: [Fields; 2],
    pub first_to: u32,
    pub seed: u64,
    pub first_round: u32,
    pub ending: Option<Ending>,
}

impl SavedDuel {
    pub fn of(active: &Match, duel: &Duel) -> Self {
        let settings = duel.referee.series().settings();
        Self {
            players: [0, 1].map(|seat| active.seats[seat].expect("a duel knows both its members")),
            names: duel.names.clone(),
            ids: [0, 1].map(|seat| active.players[seat].0),
            is_rated: duel.is_rated,
            rules: settings.rules.changes(),
            handicaps: settings.handicaps.map(|handicap| handicap.changes()),
            first_to: settings.first_to,
            seed: active.terms.seed,
            first_round: active.terms.first_round.0,
            ending: Ending::of(active),
        }
    }

    pub fn restore(
        self,
        now: Time,
        room: &Common,
        terms: Terms,
        source: Source,
    ) -> anyhow::Result<Match> {
        let [one, two] = self.handicaps.each_ref().map(Handicap::from_fields);
        let rules = Rules::from_fields(&self.rules)?;
        let settings = MatchSettings { rules, handicaps: [one?, two?], first_to: self.first_to };
        let RoomContext { lag_allowance, timing, rated_players, .. } = &*room.context;
        let referee =
            Referee::new(now, settings, terms.seed, terms.first_round, *lag_allowance, timing);
        let players = self.ids.map(PlayerId);
        let (referee, ratings) = match source {
            Source::Progress(Progress::Duel(progress)) => {
                let ratings = if self.is_rated { rated_players.lock(players).ok() } else { None };
                let mut referee = referee.restore(now, &progress)?;
                let loser = |winner: u8| Seat::BOTH.map(|seat| seat as u8 != winner);
                match self.ending {
                    Some(Ending::CalledOff) => referee.abort(now),
                    Some(Ending::Forfeit(seat)) => referee.end_early(loser(seat), Reason::Forfeit),
                    Some(Ending::Timeout(seat)) => referee.end_early(loser(seat), Reason::Timeout),
                    Some(Ending::PlayedOut) | None => {}
                }
                (referee, ratings)
            }
            Source::Progress(_) => bail!("its progress is of no duel"),
            Source::Replay(replay) => match (replay.final_state()?, replay.verdict()) {
                (State::Duel(series), Some(verdict)) => {
                    (referee.restore_ended(*series, verdict), None)
                }
                _ => bail!("its replay is of no duel"),
            },
        };
        let mut duel = Box::new(Duel::new(referee, self.names, ratings));
        // A match of theirs that had just been stopped may have come back too, and have the lock.
        duel.is_rated = self.is_rated;
        let duel = Kind::Duel(duel);
        Ok(Match::new(terms, duel, self.players.map(Some).into(), players.into()))
    }
}
