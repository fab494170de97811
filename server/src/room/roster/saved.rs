//! A room's members as they are saved.

use std::collections::BTreeMap;

use minoduel_shared::{
    Time,
    battle::Team,
    bot::Level,
    engine::Handicap,
    fields::{Fields, HasFields},
    protocol::PlayerId,
    text::Name,
};
use serde::{Deserialize, Serialize};

use super::{Member, MemberId, MemberKind, Roster};
use crate::identity::{Distance, SecretHash};

#[derive(Debug, Serialize, Deserialize)]
pub(in crate::room) struct SavedRoster {
    pub arrivals: u64,
    pub owner: Option<MemberId>,
    pub members: BTreeMap<MemberId, SavedMember>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(in crate::room) struct SavedMember {
    pub player: u64,
    pub name: Name,
    pub owns_name: bool,
    pub client: SecretHash,
    pub bot: bool,
    pub bot_level: Option<u8>,
    pub distance: Distance,
    pub wins: u32,
    pub handicap: Fields,
    pub team_pick: Option<u8>,
}

impl SavedRoster {
    /// Everyone's link has just fallen.
    pub fn restore(self, now: Time) -> anyhow::Result<Roster> {
        let mut roster = Roster { arrivals: self.arrivals, owner: self.owner, ..Roster::default() };
        for (id, saved) in self.members {
            let bot_level = saved.bot_level.map(Level::try_from).transpose()?;
            let member = Member {
                bot: saved.bot,
                owns_name: saved.owns_name,
                wins: saved.wins,
                handicap: Handicap::from_fields(&saved.handicap)?,
                team_pick: saved.team_pick.and_then(Team::numbered),

                ..Member::new(now, PlayerId(saved.player), saved.name, saved.client, saved.distance)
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
                owns_name: member.owns_name,
                client: member.client,
                bot: member.bot,
                bot_level: member.bot_level.map(Level::number),
                distance: member.distance,
                player: member.player.0,
                wins: member.wins,
                handicap: member.handicap.changes(),
                team_pick: member.team_pick.map(|team| team as u8),
            };
            Some((id, saved))
        };
        SavedRoster {
            arrivals: self.arrivals,
            owner: self.owner,
            members: ids.filter_map(save).collect(),
        }
    }
}
