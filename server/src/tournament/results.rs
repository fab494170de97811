//! Awarding, correcting and replaying a match, and what each of those would change.

use minoduel_shared::{
    Time,
    protocol::{
        Change, Decision, Done, MatchOutcome, Name, OrganiserAction, Part, Refusal, RoomOptions,
        Stage,
    },
};

use super::{
    bracket::{Bracket, EntrantId, Outcome, sorted},
    record::Tournament,
};

/// A bracket as an action would leave it.
pub(super) struct Revision {
    bracket: Bracket,
    /// Those whose match, if it is called or on, is to stop.
    stopped: Vec<[EntrantId; 2]>,
    /// What would be undone. There is nothing to ask about if it is empty.
    pub changes: Vec<Change>,
    done: Done,
}

impl Tournament {
    /// The index and the players of a match that has both.
    pub fn numbered(&self, number: u32) -> Result<(usize, [EntrantId; 2]), Refusal> {
        let index = (number as usize).wrapping_sub(1);
        let found = self.bracket()?.matches().get(index).ok_or(Refusal::NoSuchMatch(number))?;
        match found.players() {
            Some(players)
                if found.is_pending() || (found.outcome().is_some() && !found.is_forfeited()) =>
            {
                Ok((index, players))
            }
            Some(_) => Err(Refusal::Forfeited(number)),
            None => Err(Refusal::NoPlayers(number)),
        }
    }

    /// `None` for an action that is not about a result.
    pub fn revise(&self, action: &OrganiserAction) -> Result<Option<Revision>, Refusal> {
        let (OrganiserAction::SetResult { number, .. } | OrganiserAction::Replay(number)) = *action
        else {
            return Ok(None);
        };
        if self.stage() == Stage::Closed {
            return Err(Refusal::TournamentOver);
        }
        let (before, (index, players)) = (self.bracket()?, self.numbered(number)?);
        let outcome = match action {
            OrganiserAction::SetResult { winner, score, .. } => {
                Some(self.awarded(number, winner, *score)?)
            }
            _ => None,
        };
        let (old, in_play) = (before.matches()[index].outcome(), self.in_play());
        let bracket = match (old, outcome) {
            (Some(_), _) => before.corrected(index, outcome),
            (None, Some(outcome)) => {
                let mut bracket = before.clone();
                bracket.report(outcome);
                bracket
            }
            (None, None) if in_play.contains(&sorted(players)) => before.clone(),
            (None, None) => return Err(Refusal::NotPlayed(number)),
        };
        let done = match outcome {
            Some(outcome) => Done::Decided(number, self.describe(outcome)),
            None => Done::Replayed(number),
        };
        let has_moved =
            |&pair: &[EntrantId; 2]| bracket.open_match(pair) != before.open_match(pair);
        let called = self
            .calls
            .iter()
            .filter(|it| before.open_match(it.players).is_some())
            .map(|it| sorted(it.players));
        let stopped: Vec<_> = called
            .filter(|pair| has_moved(pair) || (old.is_none() && *pair == sorted(players)))
            .collect();

        let mut changes = Vec::from_iter(old.map(|old| match outcome {
            Some(new) => {
                Change::Corrected { number, new: self.describe(new), old: self.describe(old) }
            }
            None => Change::Replayed(number, self.describe(old)),
        }));
        let playing = stopped.iter().filter(|pair| in_play.contains(pair));
        changes.extend(playing.map(|&pair| Change::Stopped(self.names_of(pair))));
        if old.is_some() {
            changes.extend(self.consequences(before, &bracket, index));
        }
        Ok(Some(Revision { bracket, stopped, changes, done }))
    }

    pub fn adopt_revision(&mut self, now: Time, revision: Revision) -> Done {
        revision.stopped.into_iter().for_each(|players| self.call_off(now, players));
        self.record.bracket = Some(revision.bracket);
        revision.done
    }

    fn awarded(
        &self,
        number: u32,
        winner: &Name,
        score: Option<[u32; 2]>,
    ) -> Result<Outcome, Refusal> {
        let ((index, players), id) = (self.numbered(number)?, self.entrant_called(winner)?);
        let won = players
            .iter()
            .position(|&it| it == id)
            .ok_or_else(|| Refusal::NotInMatch(winner.clone(), number))?;
        let is_final = self.bracket()?.matches()[index].part >= Part::Final;
        let score = score.unwrap_or([self.options.first_to(is_final), 0]);
        if score[0] <= score[1] || score[0] > RoomOptions::MAX_FIRST_TO {
            return Err(Refusal::BadScore);
        }
        Ok(Outcome { winner: id, loser: players[1 - won], score, decision: Decision::Awarded })
    }

    fn describe(&self, Outcome { winner, loser, score, decision }: Outcome) -> MatchOutcome {
        let [winner, loser] = self.names_of([winner, loser]);
        MatchOutcome { winner, loser, score: (decision != Decision::Walkover).then_some(score) }
    }

    /// What becomes of the champion, and of every match but the one at `corrected`.
    fn consequences(&self, before: &Bracket, after: &Bracket, corrected: usize) -> Vec<Change> {
        let mut changes = Vec::new();
        if before.champion() != after.champion() {
            let champion = after.champion().map(|id| self.name_of(id).clone());
            changes.push(champion.map_or(Change::NoChampion, Change::Champion));
        }
        let pairs = before.matches().iter().zip(after.matches()).enumerate();
        for (at, (old, new)) in pairs.filter(|&(at, _)| at != corrected) {
            let (number, players) = (at as u32 + 1, new.players().map(|it| self.names_of(it)));
            match (old.outcome(), players) {
                (Some(lost), players) if new.outcome() != Some(lost) => {
                    changes.push(Change::Undone(number, self.describe(lost), players))
                }
                (_, Some(players)) if old.players() != new.players() => {
                    changes.push(Change::Paired(number, players))
                }
                _ => {}
            }
        }
        changes
    }
}
