//! A battle's terms as they are saved. Its lineups are in its recording.

use anyhow::Context;
use minoduel_shared::{
    Time,
    battle::BattleSettings,
    fields::HasFields,
    lockstep::{BattleProgress, BattleReferee},
    protocol::{Fields, MatchId, RoundId},
    replay::{Replay, State},
};
use serde::{Deserialize, Serialize};

use crate::room::{ActiveMatch, Room, RoomContext, active_battle::ActiveBattle};

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct SavedBattle {
    rules: Fields,
    options: Fields,
    seeds: (u64, RoundId),
    is_decided: bool,
}

impl SavedBattle {
    pub fn of(battle: &ActiveBattle) -> Self {
        let settings = battle.referee.series().settings();
        let (seeds, is_decided) = (battle.seeds, battle.is_decided);
        Self { rules: settings.rules.changes(), options: settings.options(), seeds, is_decided }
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
            BattleReferee::restore(now, settings, self.seeds, progress, *lag_allowance, timing)?;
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
            BattleReferee::restore_ended(*series, self.seeds, verdict, &room.context.timing);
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
        let players =
            series.battle().all_seats().map(|it| room.roster.by_name(&series.entrant(it).name));
        let players = players.collect();
        Box::new(ActiveBattle::new(id, referee, self.seeds, players))
    }
}
