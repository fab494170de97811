//! What an organiser can do, and what they are shown before it undoes anything.

use std::hash::{DefaultHasher, Hash, Hasher};

use minoduel_shared::{
    Time,
    protocol::{Name, OrganiserAction, Preview, Sentence, ServerMessage, Stage},
};
use tracing::info;

use super::{Services, record::Tournament};
use crate::{
    name_key::NameKey,
    profile::Profile,
    refusal::{Refusal, notice},
};

/// A preview has to fit a screen.
const MAX_CHANGES_LISTED: usize = 12;

pub(super) fn digest(value: &impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// The preview of these changes, unless there are none or they are what was `agreed`.
fn preview(mut changes: Vec<String>, agreed: Option<u64>) -> Option<ServerMessage> {
    let digest = digest(&changes);
    if changes.len() > MAX_CHANGES_LISTED {
        let more = changes.split_off(MAX_CHANGES_LISTED - 1).len();
        changes.push(format!("and {more} more changes"));
    }
    let changes: Vec<_> = changes.iter().map(|line| Sentence::lossy(line)).collect();
    (!changes.is_empty() && agreed != Some(digest))
        .then_some(ServerMessage::Preview(Preview { changes, digest }))
}

impl Tournament {
    pub fn organise(
        &mut self,
        now: Time,
        services: &Services,
        who: &Profile,
        action: OrganiserAction,
        agreed: Option<u64>,
    ) -> Result<ServerMessage, Refusal> {
        let is_organiser = who.device == Some(self.record.organisers_device);
        match action {
            OrganiserAction::TakeOver if !who.is_host => return Err(Refusal::NotHost),
            OrganiserAction::TakeOver | OrganiserAction::Close if who.is_host => {}
            _ if !is_organiser => return Err(Refusal::NotOrganiser(self.record.organiser.clone())),
            _ => {}
        }
        let revision = self.revise(&action)?;
        let changes = match (&revision, &action) {
            (Some(revision), _) => revision.changes.clone(),
            (None, OrganiserAction::Close) => {
                self.require_open()?;
                vec![format!(
                    "{} ends now, with no champion, and cannot be reopened",
                    self.record.name
                )]
            }
            (None, OrganiserAction::Withdraw(name)) => self.cost_of_withdrawing(name),
            (None, _) => Vec::new(),
        };
        if let Some(preview) = preview(changes, agreed) {
            return Ok(preview);
        }
        let done = match revision {
            Some(revision) => self.adopt_revision(now, revision),
            None => self.act(now, services, who, action)?,
        };
        info!("tournament {}: {done}", self.record.name);
        self.changed();
        Ok(ServerMessage::Done(Sentence::lossy(&done)))
    }

    fn act(
        &mut self,
        now: Time,
        services: &Services,
        who: &Profile,
        action: OrganiserAction,
    ) -> Result<String, Refusal> {
        match action {
            OrganiserAction::Start => self.start(&services.store.ratings),
            OrganiserAction::Pause => {
                self.set_stage(Stage::Paused, "is paused; matches that are on are played out")
            }
            OrganiserAction::Resume => self.set_stage(Stage::Running, "goes on"),
            OrganiserAction::Add(name) => self.add(name),
            OrganiserAction::Withdraw(name) => self.withdraw(&name),
            OrganiserAction::Seed(first) => self.seed(&first),
            OrganiserAction::Extend(number) => {
                let (_, players) = self.numbered(number)?;
                let left = self.extend(now, players).ok_or(Refusal::NotCalled(number))?;
                Ok(format!(
                    "the players of match {number} now have {} s to say ready",
                    left.as_secs()
                ))
            }
            OrganiserAction::HandOver(name) => self.hand_over(services, name),
            OrganiserAction::TakeOver => {
                self.record.organisers_device = who.device.ok_or(Refusal::NoDevice)?;
                self.record.organiser = who.name.clone().unwrap_or(Name::lossy("the host"));
                Ok(format!("you are the organiser of {}", self.record.name))
            }
            OrganiserAction::Close => {
                self.record.stage = Stage::Closed;
                Ok(format!("{} is closed", self.record.name))
            }
            OrganiserAction::SetResult { .. } | OrganiserAction::Replay(_) => {
                unreachable!("these are revisions")
            }
        }
    }

    fn set_stage(&mut self, stage: Stage, news: &str) -> Result<String, Refusal> {
        self.require_open().and(self.bracket())?;
        self.record.stage = stage;
        Ok(format!("{} {news}", self.record.name))
    }

    fn cost_of_withdrawing(&self, name: &Name) -> Vec<String> {
        let is_playing =
            self.entrant_called(name).is_ok_and(|id| self.in_play().concat().contains(&id));
        Vec::from_iter(
            is_playing.then(|| {
                format!("{name} is playing now; that match is stopped, and lost by walkover")
            }),
        )
    }

    /// To someone who is connected, or to an entrant.
    fn hand_over(&mut self, services: &Services, name: Name) -> Result<String, Refusal> {
        let (key, people) = (NameKey::of(&name), services.people.admitted());
        let entrant =
            self.entrant_called(&name).ok().and_then(|id| self.record.entrants[id].device);
        // Anyone can say hello under any name.
        let visitor = || {
            people
                .iter()
                .filter(|(it, _)| it.is_name_settled && it.is_called(&key))
                .find_map(|(it, _)| it.device)
        };
        let device =
            entrant.or_else(visitor).ok_or_else(|| Refusal::CannotOrganise(name.clone()))?;
        let text = format!("you are now the organiser of {}", self.record.name);
        for (_, outbox) in people.iter().filter(|(it, _)| it.device == Some(device)) {
            self.notices.push((outbox.clone(), notice("tournament_role", &text)));
        }
        (self.record.organisers_device, self.record.organiser) = (device, name.clone());
        Ok(format!("{name} is now the organiser"))
    }
}
