//! A battle's terms as they are saved. Its lineups are in its recording.

use anyhow::Context;
use minoduel_shared::{
    Time,
    battle::BattleSettings,
    fields::{Fields, HasFields},
    lockstep::{BattleProgress, BattleReferee},
    protocol::{MatchId, Name, PlayerId, RoundId},
    replay::{Replay, State},
};
use serde::{Deserialize, Serialize};

use crate::{
    identity::SecretHash,
    room::{ActiveMatch, Room, RoomContext, active_battle::ActiveBattle},
};

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct SavedBattle {
    pub rules: Fields,
    pub options: Fields,
    pub seed: u64,
    pub first_round: u32,
    /// The id behind each name in its lineups.
    pub players: Vec<(Name, u64)>,
    pub is_decided: bool,
}

impl SavedBattle {
    pub fn of(battle: &ActiveBattle) -> Self {
        let (series, (seed, first_round)) = (battle.referee.series(), battle.seeds);
        let player = |at| (series.entrant(at).name.clone(), battle.ids[at].0);
        Self {
            rules: series.settings().rules.changes(),
            options: series.settings().options(),
            seed,
            first_round: first_round.0,
            players: series.players().map(player).collect(),
            is_decided: battle.is_decided,
        }
    }

    fn seeds(&self) -> (u64, RoundId) {
        (self.seed, RoundId(self.first_round))
    }

    pub fn restore(
        self,
        room: &mut Room,
        now: Time,
        id: MatchId,
        progress: BattleProgress,
    ) -> anyhow::Result<()> {
        let settings = BattleSettings::from_fields(&self.rules, &self.options)?;
        let RoomContext { lag_allowance, timing, .. } = &*room.context;
        let referee =
            BattleReferee::restore(now, settings, self.seeds(), progress, *lag_allowance, timing)?;
        let mut battle = self.around(referee, id, room);
        // What ended it early is in no frame.
        if self.is_decided {
            battle.referee.abort();
        }
        // Their going out may not have been saved.
        for (seat, player) in battle.players.iter().enumerate() {
            if !player.is_some_and(|id| room.seating.is_seated(id)) {
                battle.referee.depart(now, seat);
            }
        }
        room.active = Some(ActiveMatch::Battle(battle));
        Ok(())
    }

    pub fn restore_ended(
        self,
        room: &mut Room,
        id: MatchId,
        replay: &Replay,
        is_recorded: bool,
    ) -> anyhow::Result<()> {
        let State::Battle(series) = replay.final_state()? else {
            anyhow::bail!("its replay is of no battle")
        };
        let verdict = replay.battle_verdict(&series).context("its replay has no verdict")?;
        let referee =
            BattleReferee::restore_ended(*series, self.seeds(), verdict, &room.context.timing);
        let mut battle = self.around(referee, id, room);
        battle.is_decided = true;
        battle.conclude(is_recorded);
        room.active = Some(ActiveMatch::Battle(battle));
        if !self.is_decided {
            room.reward_the_winners();
        }
        Ok(())
    }

    fn around(&self, referee: BattleReferee, id: MatchId, room: &Room) -> Box<ActiveBattle> {
        let series = referee.series();
        let id_of = |name: &Name| match self.players.iter().find(|(it, _)| it == name) {
            Some(&(_, player)) => PlayerId(player),
            // They joined after the last save, or had left when version 1 saved it.
            None => SecretHash::of(&[&id.0.to_le_bytes(), name.as_bytes()]).player_id(),
        };
        let ids: Vec<_> = series.players().map(|at| id_of(&series.entrant(at).name)).collect();
        let players =
            series.battle().all_seats().map(|seat| room.roster.by_player(ids[seat])).collect();
        Box::new(ActiveBattle::new(id, referee, self.seeds(), players, ids))
    }
}
