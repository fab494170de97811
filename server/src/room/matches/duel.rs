//! A duel in a room.

use std::time::Duration;

use minoduel_shared::{
    Time,
    engine::Rules,
    lockstep::{self, BeyondWindow, Report},
    protocol::{
        Figures, Halt, Inputs, MatchId, MatchResult, MatchState, Name, RoundId, ServerMessage,
        Unrated, wire,
    },
    replay::Bookmark,
    versus::{Reason, Seat},
};

use super::{
    referee::{Messages, Progress, Referee, Surroundings},
    spectator_frames::SpectatorFrames,
};
use crate::{
    identity::Distance,
    room::{
        finished::ReplayWriter,
        interface::Audience,
        rating::{self, RatingLock},
    },
};

#[derive(Debug)]
pub(in crate::room) struct Duel {
    pub referee: lockstep::Referee,
    /// As they were when it began.
    pub names: [Name; 2],
    /// Whether it has begun as a rated match.
    pub is_rated: bool,
    /// Whose ratings it is played for, until it is decided. Their next match need not wait for the store.
    pub ratings: Option<RatingLock>,
    /// Why it did not count for them after all.
    unrated: Option<Unrated>,
    spectator_frames: SpectatorFrames,
    /// How much of it has been saved, and what tells whether it has moved since.
    saved: (Bookmark, Option<(RoundId, u32, [Duration; 2])>),
}

impl Duel {
    pub fn new(referee: lockstep::Referee, names: [Name; 2], ratings: Option<RatingLock>) -> Self {
        let (unrated, spectator_frames, saved) = Default::default();
        Self {
            referee,
            names,
            is_rated: ratings.is_some(),
            ratings,
            unrated,
            spectator_frames,
            saved,
        }
    }
}

impl Referee for Duel {
    fn rules(&self) -> &Rules {
        &self.referee.series().settings().rules
    }

    fn title(&self) -> String {
        format!("{} against {}", self.names[0], self.names[1])
    }

    fn round(&self) -> RoundId {
        self.referee.round()
    }

    fn ticks(&self) -> u32 {
        self.referee.series().ticks()
    }

    fn is_playing(&self, _: usize) -> bool {
        self.referee.verdict().is_none()
    }

    fn is_paused(&self) -> bool {
        self.referee.is_paused()
    }

    fn receive(&mut self, now: Time, seat: usize, inputs: Inputs) -> Result<(), BeyondWindow> {
        self.referee.receive(now, Seat::BOTH[seat], inputs)
    }

    fn hear(&mut self, now: Time, seat: Option<usize>, is_witness: bool) {
        if is_witness {
            self.referee.hear(now, seat.map(|seat| Seat::BOTH[seat]));
        }
    }

    fn forfeit(&mut self, now: Time, seat: usize) {
        self.referee.forfeit(now, Seat::BOTH[seat]);
    }

    fn abort(&mut self, now: Time) {
        self.referee.abort(now);
    }

    fn forgive_outage(&mut self, now: Time) {
        self.referee.forgive_outage(now);
    }

    fn deadline(&self) -> Option<Time> {
        self.referee.deadline()
    }

    fn advance(&mut self, now: Time, around: &Surroundings, messages: &mut Messages) -> bool {
        self.referee.advance(now);
        let news = self.referee.take_messages();
        let has_news = !news.is_empty();
        for message in news {
            if let ServerMessage::Frames(frames) = &message {
                self.spectator_frames.add(now, around, frames);
                messages.push((Audience::Seats, message));
            } else {
                messages.extend(self.spectator_frames.take(&self.referee));
                messages.push((Audience::Everyone, message));
            }
        }
        messages.extend(self.spectator_frames.take_if_due(now, &self.referee, around));
        has_news
    }

    fn take_held_frames(&mut self) -> Messages {
        self.spectator_frames.take(&self.referee).into_iter().collect()
    }

    fn state(&self, _: Time) -> (MatchState, Option<Halt>) {
        let series = Box::new(self.referee.series().into());
        (MatchState::Duel(self.names.clone(), series), self.referee.halt())
    }

    fn unconfirmed(&self, seat: usize) -> Vec<wire::Input> {
        self.referee.held(Seat::BOTH[seat]).iter().map(Into::into).collect()
    }

    fn take_progress(&mut self, whole: bool) -> Option<Progress> {
        if whole {
            self.saved = Default::default();
        }
        let key = (self.round(), self.ticks(), self.referee.allowances());
        let (bookmark, saved_key) = &mut self.saved;
        if saved_key.replace(key) == Some(key) {
            return None;
        }
        self.referee.progress(bookmark).map(Progress::Duel)
    }

    fn verdict(&self) -> Option<(wire::Verdict, u64)> {
        Some((self.referee.verdict()?.into(), self.referee.series().duel().checksum()))
    }

    fn result(&self) -> Option<(MatchResult, Vec<usize>)> {
        let report = Report::of_duel(&self.names, self.referee.series(), self.referee.verdict()?);
        Some((report.result, vec![0, 1]))
    }

    fn winners(&self) -> Vec<usize> {
        let winner = self.referee.verdict().and_then(|verdict| verdict.winner);
        winner.map(|seat| seat as usize).into_iter().collect()
    }

    fn losers(&self) -> Vec<usize> {
        (0..2).filter(|&seat| self.referee.is_beaten(Seat::BOTH[seat])).collect()
    }

    fn rate(&mut self, distance: &dyn Fn(usize) -> Distance) -> bool {
        self.ratings = None;
        let is_called_off = self.referee.verdict().is_none_or(|it| it.reason == Reason::Aborted);
        if !self.is_rated || is_called_off {
            return false;
        }
        self.unrated = rating::objection(&self.referee, &self.names, |it| distance(it as usize));
        self.unrated.is_none()
    }

    fn replay(&self, id: MatchId) -> ReplayWriter {
        let (recording, series) = (self.referee.recording().clone(), self.referee.series().clone());
        let (names, verdict) = (self.names.clone(), self.referee.verdict());
        Box::new(move |ended| recording.into_duel(ended, id.0, names, &series, verdict?))
    }

    fn figures(&self) -> Option<[Figures; 2]> {
        Some(Figures::of_duel(self.referee.series()))
    }

    fn release(&mut self) -> Option<Unrated> {
        self.referee.discard_recording();
        self.unrated.take()
    }
}
