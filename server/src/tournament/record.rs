//! One tournament, and what is stored of it.

use anyhow::ensure;
use minoduel_shared::{
    Time,
    engine::Rules,
    fields::HasFields,
    protocol::{Decision, Name, Notice, PlayerId, Refusal, RoomSetup, Stage, TournamentOptions},
};

use super::{
    bracket::{Bracket, EntrantId, Slot},
    calls::ActiveCall,
    export::Exports,
};
use crate::identity::{Address, NameKey, Profile, SecretHash};

#[derive(Clone, Debug)]
pub struct Entrant {
    /// The player's, or a variant if another entrant has that.
    pub name: Name,
    /// With none, the place is kept for whoever comes under the name.
    pub player: Option<PlayerId>,
    pub is_bot: bool,
    pub is_here: bool,
}

impl Entrant {
    pub fn awaited(name: Name) -> Self {
        Self { name, player: None, is_bot: false, is_here: false }
    }

    /// Someone who is connected, unless they have no name.
    pub fn of(who: &Profile) -> Option<Self> {
        Some(Self {
            name: who.name()?.clone(),
            player: Some(who.id),
            is_bot: who.is_bot,
            is_here: true,
        })
    }
}

#[derive(Clone, Debug)]
pub(super) struct Organiser {
    pub name: Name,
    /// There is none once they are banned, if nobody could take over, or while only `device` is known.
    pub player: Option<PlayerId>,
    /// Version 1 of the record gave the role to a device. That keeps it too, until it changes hands.
    pub device: Option<SecretHash>,
}

impl Organiser {
    pub fn new(name: Name, player: Option<PlayerId>) -> Self {
        Self { name, player, device: None }
    }

    pub fn is(&self, who: &Profile) -> bool {
        self.player == Some(who.id) || self.device == Some(who.device)
    }
}

/// Who chose a tournament's name.
#[derive(Clone, Copy, Debug)]
pub(super) struct Author {
    pub player: Option<PlayerId>,
    pub device: SecretHash,
}

/// All that outlasts a restart.
#[derive(Debug)]
pub(super) struct Record {
    pub name: Name,
    /// In seconds since 1970.
    pub created: u64,
    pub setup: RoomSetup,
    /// It is never `Finished`, which follows from the bracket and can be undone with a result.
    pub stage: Stage,
    pub organiser: Organiser,
    /// There is none once the host has taken it over, and so vouched for it.
    pub author: Option<Author>,
    /// From the start on, an [`EntrantId`] is an index here.
    pub entrants: Vec<Entrant>,
    pub applicants: Vec<Entrant>,
    pub bracket: Option<Bracket>,
    pub maker: Address,
}

pub(super) struct Tournament {
    pub id: u64,
    pub record: Record,
    pub options: TournamentOptions,
    pub calls: Vec<ActiveCall>,
    /// Whether a match may have become possible since they were last called.
    pub may_call: bool,
    /// When it was made, and when it ended, if that was in this run of the server.
    pub made_at: Option<Time>,
    pub ended_at: Option<Time>,
    /// Since when it has been running with no entrant connected.
    pub deserted_since: Option<Time>,
    pub is_saved: bool,
    pub is_posted: bool,
    /// Whether its author is muted or banned.
    pub is_silenced: bool,
    /// They wait until it is posted, since whoever gets one looks it up on the noticeboard.
    pub notices: Vec<(PlayerId, Notice)>,
    pub exports: Exports,
}

impl Tournament {
    pub fn new(id: u64, record: Record) -> Result<Self, Refusal> {
        record.setup.rules.as_ref().map(Rules::from_fields).transpose()?;
        Ok(Self {
            id,
            options: TournamentOptions::from_fields(&record.setup.options)?,
            record,
            calls: Vec::new(),
            may_call: true,
            made_at: None,
            ended_at: None,
            deserted_since: None,
            is_saved: false,
            is_posted: false,
            is_silenced: false,
            notices: Vec::new(),
            exports: Exports::default(),
        })
    }

    pub fn restore(id: u64, record: Record) -> anyhow::Result<Self> {
        if let Some(bracket) = &record.bracket {
            let mut seeded: Vec<_> = bracket.entrants().collect();
            seeded.sort();
            let is_known = |slot| !matches!(slot, Slot::Player(id) if id >= seeded.len());
            ensure!(
                seeded.iter().copied().eq(0..record.entrants.len())
                    && bracket.matches().iter().flat_map(|it| it.slots).all(is_known),
                "its bracket and its entrants differ"
            );
        }
        Ok(Self::new(id, record)?)
    }

    /// Its record has.
    pub fn changed(&mut self) {
        (self.is_saved, self.is_posted, self.may_call) = (false, false, true);
        self.exports = Exports::default();
    }

    pub fn stage(&self) -> Stage {
        match self.record.stage {
            Stage::Running | Stage::Paused
                if self.record.bracket.as_ref().is_some_and(Bracket::is_over) =>
            {
                Stage::Finished
            }
            stage => stage,
        }
    }

    /// Whether a match of it has really been played, which makes it worth keeping for good.
    pub fn has_history(&self) -> bool {
        let mut results = self.record.bracket.iter().flat_map(Bracket::results);
        results.any(|result| matches!(result.decision, Decision::Played(_)))
    }

    /// Whether its name is the words of someone who is muted or banned, and nothing has been played.
    pub fn is_unlisted(&self) -> bool {
        self.is_silenced && !self.has_history()
    }

    pub fn bracket(&self) -> Result<&Bracket, Refusal> {
        self.record.bracket.as_ref().ok_or(Refusal::NotStarted)
    }

    pub fn name_of(&self, entrant: EntrantId) -> &Name {
        &self.record.entrants[entrant].name
    }

    pub fn names_of(&self, entrants: [EntrantId; 2]) -> [Name; 2] {
        entrants.map(|id| self.name_of(id).clone())
    }

    pub fn entrant_called(&self, name: &Name) -> Result<EntrantId, Refusal> {
        position(&self.record.entrants, name).ok_or_else(|| Refusal::NoSuchEntrant(name.clone()))
    }
}

pub(super) fn position(entrants: &[Entrant], name: &Name) -> Option<usize> {
    let key = NameKey::of(name);
    entrants.iter().position(|it| NameKey::of(&it.name) == key)
}
