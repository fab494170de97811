//! A battle's terms as they are saved. Its lineups are in its recording.

use anyhow::{Context, bail, ensure};
use minoduel_shared::{
    Time,
    battle::BattleSettings,
    fields::{Fields, HasFields},
    lockstep::BattleReferee,
    protocol::{Name, PlayerId},
    replay::State,
};
use serde::{Deserialize, Serialize};

use super::{Source, ending::Ending};
use crate::{
    identity::SecretHash,
    room::{
        common::Common,
        interface::RoomContext,
        matches::{Battle, Kind, Match, Progress, Terms},
    },
};

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct SavedBattle {
    pub rules: Fields,
    pub options: Fields,
    pub seed: u64,
    pub first_round: u32,
    /// The id behind each name in its lineups.
    pub players: Vec<(Name, u64)>,
    pub ending: Option<Ending>,
}

impl SavedBattle {
    pub fn of(active: &Match, battle: &Battle) -> Self {
        let series = battle.referee.series();
        let player = |at| (series.entrant(at).name.clone(), active.players[at].0);
        Self {
            rules: series.settings().rules.changes(),
            options: series.settings().options(),
            seed: active.terms.seed,
            first_round: active.terms.first_round.0,
            players: series.players().map(player).collect(),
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
        let RoomContext { lag_allowance, timing, .. } = &*room.context;
        let seeds = (terms.seed, terms.first_round);
        let mut referee = match source {
            Source::Progress(Progress::Battle(progress)) => {
                let settings = BattleSettings::from_fields(&self.rules, &self.options)?;
                BattleReferee::restore(now, settings, seeds, progress, *lag_allowance, timing)?
            }
            Source::Progress(_) => bail!("its progress is of no battle"),
            Source::Replay(replay) => {
                let State::Battle(series) = replay.final_state()? else {
                    bail!("its replay is of no battle")
                };
                let verdict =
                    replay.battle_verdict(&series).context("its replay has no verdict")?;
                BattleReferee::restore_ended(*series, seeds, verdict, timing)
            }
        };
        match self.ending {
            Some(Ending::CalledOff) => referee.abort(),
            Some(Ending::Forfeit(seat)) => {
                let series = referee.series();
                ensure!(
                    series.battle().all_seats().contains(&seat.into()),
                    "it has no such winner"
                );
                referee.award(series.side(seat.into()));
            }
            _ => {}
        }
        let series = referee.series();
        let id_of = |name: &Name| match self.players.iter().find(|(it, _)| it == name) {
            Some(&(_, player)) => PlayerId(player),
            // They joined after the last save, or had left when version 1 saved it.
            None => SecretHash::of(&[&terms.id.0.to_le_bytes(), name.as_bytes()]).player_id(),
        };
        let players: Vec<_> = series.players().map(|at| id_of(&series.entrant(at).name)).collect();
        let seats: Vec<_> =
            series.battle().all_seats().map(|seat| room.roster.by_player(players[seat])).collect();
        // Their going out may not have been saved.
        for (seat, member) in seats.iter().enumerate() {
            if !member.is_some_and(|id| room.seating.is_seated(id)) {
                referee.depart(now, seat);
            }
        }
        Ok(Match::new(terms, Kind::Battle(Box::new(Battle::new(referee))), seats, players))
    }
}
