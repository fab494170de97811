//! Writes a game down as it is played.

use super::{
    Bookmark, Content, Excerpt, Replay, State,
    track::TrackCursor,
    v1::{Body, Game, Round, Track},
};
use crate::{
    engine::{Controls, Input},
    fields::{Choice, HasFields},
    solo::Solo,
    text::Name,
    versus::{Series, Verdict},
};

/// A game that outgrows a file is given up, with room to spare for the rest of the file.
const MAX_ACTIONS: usize = Replay::MAX_BYTES / 8 * 7;

#[derive(Clone, Debug, Default)]
#[doc(hidden)]
pub struct Recording {
    earlier: Vec<Round>,
    round: Round,
    cursors: [TrackCursor; 2],
    actions: usize,
}

impl Recording {
    pub fn new(seed: u64) -> Self {
        Self { round: Round { seed, ..Round::default() }, ..Self::default() }
    }

    /// A duel as its replay leaves it, and the recording that goes on from there.
    pub(crate) fn resume(replay: &Replay) -> Option<(Series, Self)> {
        let (Content::Tracks(body), State::Duel(series)) =
            (&replay.content, replay.final_state().ok()?)
        else {
            return None;
        };
        let mut earlier = body.rounds.clone();
        let actions = earlier.iter().flat_map(|it| &it.tracks).map(|track| track.0.len()).sum();
        let mut round = earlier.pop()?;
        // The last one is of the round's end.
        round.checksums.pop();
        let cursors = round.tracks.each_ref().map(Track::end);
        Some((*series, Self { earlier, round, cursors, actions }))
    }

    /// Adds a tick, with one input for each player. `checksum` gives the state after it.
    pub fn tick(&mut self, inputs: &[Input], checksum: impl FnOnce() -> u64) {
        self.actions += inputs.iter().map(|input| input.len()).sum::<usize>();
        if self.actions > MAX_ACTIONS {
            return *self = Self { actions: MAX_ACTIONS + 1, ..Self::default() };
        }
        for ((track, cursor), input) in
            self.round.tracks.iter_mut().zip(&mut self.cursors).zip(inputs)
        {
            track.write(cursor, self.round.ticks, input);
        }
        self.round.ticks += 1;
        self.round
            .checksums
            .extend(self.round.ticks.is_multiple_of(Round::CHECK_INTERVAL).then(checksum));
    }

    pub fn next_round(&mut self, final_checksum: u64, seed: u64) {
        self.round.checksums.push(final_checksum);
        self.earlier.push(std::mem::replace(&mut self.round, Round { seed, ..Round::default() }));
        self.cursors = Default::default();
    }

    /// What has been added since `bookmark`, which it moves on. `None` if all of it has more than
    /// `max_actions`.
    pub fn excerpt(&self, bookmark: &mut Bookmark, max_actions: usize) -> Option<Excerpt> {
        let rounds = self.earlier.iter().chain([&self.round]);
        (self.actions <= max_actions.min(MAX_ACTIONS)).then(|| Excerpt::take(rounds, bookmark))
    }

    /// The file of a match that has ended, unless it would be too large.
    pub fn into_duel(
        self,
        ended: u64,
        id: u64,
        names: [Name; 2],
        series: &Series,
        verdict: Verdict,
    ) -> Option<Vec<u8>> {
        let (settings, score) = (series.settings(), series.score());
        let handicaps = settings.handicaps.map(|handicap| handicap.fields());
        let verdict = verdict.into();
        let game = Game::Duel { id, names, handicaps, first_to: settings.first_to, verdict, score };
        let rounds = self.finish(series.duel().checksum())?;
        Some(Body { ended, rules: settings.rules.recorded_fields(), game, rounds }.to_bytes())
    }

    pub fn into_solo(self, ended: u64, name: Name, solo: &Solo) -> Option<Vec<u8>> {
        let game = Game::Solo { name, mode: Name::lossy(solo.mode().name()), score: solo.score() };
        let rounds = self.finish(solo.well().checksum())?;
        Some(Body { ended, rules: solo.rules().recorded_fields(), game, rounds }.to_bytes())
    }

    fn finish(mut self, final_checksum: u64) -> Option<Vec<Round>> {
        self.next_round(final_checksum, 0);
        (self.actions <= MAX_ACTIONS).then_some(self.earlier)
    }
}
