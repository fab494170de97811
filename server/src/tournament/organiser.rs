//! What an organiser can do, and what they are shown before it undoes anything.

use std::hash::{DefaultHasher, Hash, Hasher};

use minoduel_shared::{
    Time,
    protocol::{Change, Done, Name, OrganiserAction, Preview, Refusal, Reply, Stage},
};
use tracing::info;

use super::{
    Services,
    record::{Entrant, Organiser, Tournament},
};
use crate::identity::{NameKey, Profile};

/// A preview has to fit a screen.
const MAX_CHANGES_LISTED: usize = 12;

pub(super) fn digest(value: &impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// The preview of these changes, unless there are none or they are what was `agreed`.
pub(super) fn preview(mut changes: Vec<Change>, agreed: Option<u64>) -> Option<Reply> {
    let digest = digest(&changes);
    if changes.len() > MAX_CHANGES_LISTED {
        let more = changes.split_off(MAX_CHANGES_LISTED - 1).len();
        changes.push(Change::More(more as u32));
    }

    (!changes.is_empty() && agreed != Some(digest))
        .then_some(Reply::Preview(Preview { changes, digest }))
}

impl Tournament {
    /// `named` is the player who has the name in the action, if there is one.
    pub fn organise(
        &mut self,
        now: Time,
        services: &Services,
        who: &Profile,
        action: OrganiserAction,
        named: Option<Entrant>,
        agreed: Option<u64>,
    ) -> Result<Reply, Refusal> {
        self.recognise_organiser(who);
        let is_organiser = self.record.organiser.is(who);
        match action {
            OrganiserAction::TakeOver if !who.is_host => return Err(Refusal::NotHost),
            OrganiserAction::TakeOver | OrganiserAction::Close if who.is_host => {}
            _ if !is_organiser => {
                return Err(Refusal::NotOrganiser(self.record.organiser.name.clone()));
            }
            _ => {}
        }
        let revision = self.revise(&action)?;
        let changes = match (&revision, &action) {
            (Some(revision), _) => revision.changes.clone(),
            (None, OrganiserAction::Close) => {
                self.require_open()?;
                vec![Change::Closed(self.record.name.clone())]
            }
            (None, OrganiserAction::Withdraw(name)) => {
                Vec::from_iter(self.match_of(name).map(|_| Change::Walkover(name.clone())))
            }
            (None, OrganiserAction::GivePlace { from, .. }) => {
                Vec::from_iter(self.match_of(from).map(Change::Stopped))
            }
            (None, _) => Vec::new(),
        };
        if let Some(preview) = preview(changes, agreed) {
            return Ok(preview);
        }
        let done = match revision {
            Some(revision) => self.adopt_revision(now, revision),
            None => self.act(now, services, who, action, named)?,
        };
        info!("tournament {}: {done}", self.record.name);
        self.changed();
        Ok(Reply::Done(done, None))
    }

    fn act(
        &mut self,
        now: Time,
        services: &Services,
        who: &Profile,
        action: OrganiserAction,
        named: Option<Entrant>,
    ) -> Result<Done, Refusal> {
        if self.is_speech(&action) && services.sanctions.is_muted(now, who) {
            return Err(Refusal::Muted);
        }
        match action {
            OrganiserAction::Start => self.start(&services.store.ratings),
            OrganiserAction::Pause => self.set_stage(Stage::Paused).map(Done::Paused),
            OrganiserAction::Resume => self.set_stage(Stage::Running).map(Done::Resumed),
            OrganiserAction::Add(name) => self.add(name, named),
            OrganiserAction::Withdraw(name) => self.withdraw(&name),
            OrganiserAction::GivePlace { from, to } => {
                self.give_place(now, &from, named.unwrap_or(Entrant::awaited(to)))
            }
            OrganiserAction::Seed(first) => self.seed(&first),
            OrganiserAction::Extend(number) => {
                let (_, players) = self.numbered(number)?;
                let left = self.extend(now, players).ok_or(Refusal::NotCalled(number))?;
                Ok(Done::Extended { number, seconds: left.as_secs() })
            }
            OrganiserAction::HandOver(name) => self.hand_over(name, named),
            OrganiserAction::TakeOver => {
                let name = who.name().cloned().unwrap_or(Name::lossy("the host"));
                self.record.organiser = Organiser::new(name, Some(who.id));
                (self.record.author, self.is_silenced) = (None, false);
                Ok(Done::TakenOver(self.record.name.clone()))
            }
            OrganiserAction::Close => {
                self.record.stage = Stage::Closed;
                Ok(Done::Closed(self.record.name.clone()))
            }
            OrganiserAction::SetResult { .. } | OrganiserAction::Replay(_) => {
                unreachable!("these are revisions")
            }
            OrganiserAction::Delete => unreachable!("the registry does that"),
        }
    }

    /// Whether it would show others a name that the organiser has typed, or the tournament's to someone
    /// who has not asked for it.
    fn is_speech(&self, action: &OrganiserAction) -> bool {
        use OrganiserAction::{Add, GivePlace, HandOver, Start};
        match action {
            Add(name) | HandOver(name) | GivePlace { to: name, .. } => {
                !self.everyone().any(|it| NameKey::of(&it.name) == NameKey::of(name))
            }
            Start => self.is_unlisted(),
            _ => false,
        }
    }

    fn set_stage(&mut self, stage: Stage) -> Result<Name, Refusal> {
        self.require_open().and(self.bracket())?;
        self.record.stage = stage;
        Ok(self.record.name.clone())
    }

    /// The two of the match that this entrant is playing now.
    fn match_of(&self, name: &Name) -> Option<[Name; 2]> {
        let id = self.entrant_called(name).ok()?;
        let players = self.in_play().into_iter().find(|players| players.contains(&id))?;
        Some(self.names_of(players))
    }
}
