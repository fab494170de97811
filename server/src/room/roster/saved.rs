//! A room's members as they are saved.

use std::collections::BTreeMap;

use minoduel_shared::{
    Time,
    battle::Team,
    bot::Level,
    engine::Handicap,
    fields::HasFields,
    protocol::{Fields, Name},
};
use serde::{Deserialize, Serialize};

use super::{Member, MemberId, MemberKind, Roster};
use crate::{origin::Distance, secret::SecretHash, store::PlayerId};

#[derive(Debug, Serialize, Deserialize)]
pub(in crate::room) struct SavedRoster {
    arrivals: u64,
    chosen_owner: Option<MemberId>,
    members: BTreeMap<MemberId, SavedMember>,
}

#[derive(Debug, Serialize, Deserialize)]
struct SavedMember {
    name: Name,
    token: SecretHash,
    bot: bool,
    bot_level: Option<u8>,
    distance: Distance,
    player: Option<PlayerId>,
    wins: u32,
    handicap: Fields,
    team_pick: Option<u8>,
    version: u32,
}

impl SavedRoster {
    /// Everyone's link has just fallen.
    pub fn restore(self, now: Time) -> anyhow::Result<Roster> {
        let mut roster = Roster {
            arrivals: self.arrivals,
            chosen_owner: self.chosen_owner,
            ..Roster::default()
        };
        for (id, saved) in self.members {
            let bot_level = saved.bot_level.map(Level::try_from).transpose()?;
            let member = Member {
                bot: saved.bot,
                player: saved.player,
                wins: saved.wins,
                handicap: Handicap::from_fields(&saved.handicap)?,
                team_pick: saved.team_pick.and_then(Team::numbered),
                version: saved.version,
                ..Member::new(now, saved.name, saved.token, saved.distance)
            };
            roster.insert(id, member, bot_level.map_or(MemberKind::Visitor, MemberKind::Bot));
            roster.disconnect(now, id);
        }
        Ok(roster)
    }
}

impl Roster {
    pub fn save(&self, ids: impl Iterator<Item = MemberId>) -> SavedRoster {
        let save = |id| {
            let member = self.get(id)?;
            let saved = SavedMember {
                name: member.name.clone(),
                token: member.token,
                bot: member.bot,
                bot_level: member.bot_level.map(Level::number),
                distance: member.distance,
                player: member.player,
                wins: member.wins,
                handicap: member.handicap.changes(),
                team_pick: member.team_pick.map(|team| team as u8),
                version: member.version,
            };
            Some((id, saved))
        };
        SavedRoster {
            arrivals: self.arrivals,
            chosen_owner: self.chosen_owner,
            members: ids.filter_map(save).collect(),
        }
    }
}
