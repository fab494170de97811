//! A duel's terms as they are saved.

use minoduel_shared::{
    Time,
    engine::{Handicap, Rules},
    fields::{Fields, HasFields},
    lockstep::{Progress, Referee},
    protocol::{MatchId, Name, PlayerId, RoundId},
    replay::{Replay, State},
    versus::MatchSettings,
};
use serde::{Deserialize, Serialize};

use crate::room::{ActiveMatch, MemberId, Room, RoomContext, active_duel::ActiveDuel};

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
    pub is_decided: bool,
}

impl SavedDuel {
    pub fn of(duel: &ActiveDuel) -> Self {
        let settings = duel.referee.series().settings();
        Self {
            players: duel.players,
            names: duel.names.clone(),
            ids: duel.ids.map(|id| id.0),
            is_rated: duel.stake.is_some(),
            rules: settings.rules.changes(),
            handicaps: settings.handicaps.map(|handicap| handicap.changes()),
            first_to: settings.first_to,
            seed: duel.seed,
            first_round: duel.first_round.0,
            is_decided: duel.is_decided,
        }
    }

    pub fn restore(
        self,
        room: &mut Room,
        now: Time,
        id: MatchId,
        progress: &Progress,
    ) -> anyhow::Result<()> {
        let rated = self.is_rated.then(|| self.ids.map(PlayerId));
        let stake = rated.and_then(|players| room.context.rated_players.stake(players).ok());
        let duel = self.begin_again(now, id, &room.context)?;
        let referee = duel.referee.restore(now, progress)?;
        room.active = Some(ActiveMatch::Duel(Box::new(ActiveDuel { referee, stake, ..duel })));
        Ok(())
    }

    pub fn restore_ended(
        self,
        room: &mut Room,
        now: Time,
        id: MatchId,
        replay: &Replay,
        is_recorded: bool,
    ) -> anyhow::Result<()> {
        let (was_counted, duel) = (self.is_decided, self.begin_again(now, id, &room.context)?);
        let (State::Duel(series), Some(verdict)) = (replay.final_state()?, replay.verdict()) else {
            anyhow::bail!("its replay is of no duel")
        };
        let referee = duel.referee.restore_ended(*series, verdict);
        let mut duel = ActiveDuel { referee, is_decided: true, ..duel };
        duel.conclude(is_recorded);
        if let Some(winner) = verdict.winner.filter(|_| !was_counted) {
            room.count_win(duel.players[winner]);
        }
        room.active = Some(ActiveMatch::Duel(Box::new(duel)));
        Ok(())
    }

    fn begin_again(
        self,
        now: Time,
        id: MatchId,
        context: &RoomContext,
    ) -> anyhow::Result<ActiveDuel> {
        let [one, two] = self.handicaps.each_ref().map(Handicap::from_fields);
        let rules = Rules::from_fields(&self.rules)?;
        let settings = MatchSettings { rules, handicaps: [one?, two?], first_to: self.first_to };
        let RoomContext { lag_allowance, timing, .. } = context;
        let referee = Referee::new(
            now,
            settings,
            self.seed,
            RoundId(self.first_round),
            *lag_allowance,
            timing,
        );
        Ok(ActiveDuel::new(
            id,
            referee,
            self.seed,
            self.players,
            self.ids.map(PlayerId),
            self.names,
        ))
    }
}
