//! Plays a replay, forward and back.

use super::{
    Replay, ReplayError, Setting,
    file::{Game, Round},
    track::Needle,
};
use crate::{
    engine::{Controls, Well},
    solo::Solo,
    versus::{Reason, Series},
};

/// A seek plays at most this many ticks, a minute's worth, which takes under a millisecond.
const MARK_EVERY: u32 = 3600;

#[derive(Clone, Debug)]
#[doc(hidden)]
pub enum State {
    Duel(Box<Series>),
    Solo(Box<Solo>),
}

impl State {
    fn checksum(&self) -> u64 {
        match self {
            Self::Duel(series) => series.duel().checksum(),
            Self::Solo(solo) => solo.well().checksum(),
        }
    }

    fn wells(&self) -> &[Well] {
        match self {
            Self::Duel(series) => &series.duel().wells,
            Self::Solo(solo) => std::slice::from_ref(solo.well()),
        }
    }
}

/// The game at one moment, and where that is in the file.
#[derive(Clone, Debug)]
struct Head {
    state: State,
    round: usize,
    needles: [Needle; 2],
    position: u32,
}

impl Head {
    fn new(replay: &Replay) -> Self {
        let seed = replay.body.rounds[0].seed;
        let state = match replay.setting {
            Setting::Duel(terms) => State::Duel(Box::new(Series::new(terms, seed))),
            Setting::Solo(mode, rules) => {
                State::Solo(Box::new(Solo::with_rules(mode, rules, seed)))
            }
        };
        Self { state, round: 0, needles: Default::default(), position: 0 }
    }

    fn tick(&self) -> u32 {
        self.state.wells()[0].tick()
    }

    fn require(&self, holds: bool, what: &str) -> Result<(), ReplayError> {
        let place = || format!("{what} in round {} at tick {}", self.round + 1, self.tick());
        holds.then_some(()).ok_or_else(|| ReplayError::Mismatch(place()))
    }

    /// Plays the next tick, which may be the first of the next round.
    fn step(&mut self, rounds: &[Round]) -> Result<(), ReplayError> {
        if self.tick() == rounds[self.round].ticks {
            self.next_round(rounds)?;
        }
        let (round, tick) = (&rounds[self.round], self.tick());
        let [Some(one), Some(two)] =
            [0, 1].map(|seat| round.tracks[seat].read(&mut self.needles[seat], tick))
        else {
            return self.require(false, "an impossible input");
        };
        match &mut self.state {
            State::Duel(series) => _ = series.step(&[one, two]),
            State::Solo(solo) => {
                one.iter().for_each(|&action| _ = solo.act(action));
                solo.end_tick();
            }
        }
        self.require(self.tick() > tick && tick < round.ticks, "play has ended")?;
        self.position += 1;
        if !self.tick().is_multiple_of(Round::CHECK_EVERY) {
            return Ok(());
        }
        let recorded = round.checksums.get((self.tick() / Round::CHECK_EVERY - 1) as usize);
        self.require(recorded == Some(&self.state.checksum()), "the checksum differs")
    }

    fn end_round(&self, round: &Round) -> Result<(), ReplayError> {
        let last = round.checksums.get((round.ticks / Round::CHECK_EVERY) as usize..);
        self.require(last == Some(&[self.state.checksum()]), "the final checksum differs")?;
        let used_up =
            round.tracks.iter().zip(self.needles).all(|(track, needle)| track.is_used_up(needle));
        self.require(used_up && self.tick() == round.ticks, "inputs are left over")
    }

    fn next_round(&mut self, rounds: &[Round]) -> Result<(), ReplayError> {
        self.end_round(&rounds[self.round])?;
        match (&mut self.state, rounds.get(self.round + 1)) {
            (State::Duel(series), Some(next))
                if series.duel().outcome().is_some() && series.verdict().is_none() =>
            {
                series.next_round(next.seed);
            }
            _ => return self.require(false, "no round can follow"),
        }
        (self.round, self.needles) = (self.round + 1, Default::default());
        Ok(())
    }
}

impl Replay {
    /// Verifies the game, and gives its end.
    #[doc(hidden)]
    pub fn final_state(&self) -> Result<State, ReplayError> {
        let (rounds, mut head) = (&self.body.rounds, Head::new(self));
        (0..self.ticks()).try_for_each(|_| head.step(rounds))?;
        // A match can be given up before its last round has had a tick.
        while head.round + 1 < rounds.len() {
            head.next_round(rounds)?;
        }
        head.end_round(&rounds[head.round])?;
        let agrees = match (&head.state, &self.body.game) {
            (State::Duel(series), Game::Duel { verdict, score, .. }) => {
                let is_played_out = matches!(verdict.reason, Reason::TopOut | Reason::Draw);
                series.score() == *score && series.verdict() == is_played_out.then_some(*verdict)
            }
            (State::Solo(solo), Game::Solo { score, .. }) => solo.score() == *score,
            _ => false,
        };
        head.require(agrees, "the result differs")?;
        Ok(head.state)
    }
}

/// A replay at one moment.
#[derive(Clone, Debug)]
pub struct Playback {
    replay: Replay,
    head: Head,
    /// The head at each multiple of [`MARK_EVERY`] that it has passed.
    marks: Vec<Head>,
}

impl Playback {
    /// Starts before the first tick.
    pub fn new(replay: Replay) -> Self {
        let head = Head::new(&replay);
        Self { replay, marks: vec![head.clone()], head }
    }

    /// Goes to where `position` ticks have been played, counted over all rounds. It stops short at
    /// the end of the replay, or where one that does not verify goes wrong.
    pub fn seek(&mut self, position: u32) {
        let position = position.min(self.replay.ticks());
        let mark = &self.marks[((position / MARK_EVERY) as usize).min(self.marks.len() - 1)];
        if !(mark.position..=position).contains(&self.head.position) {
            self.head = mark.clone();
        }
        while self.head.position < position && self.head.step(&self.replay.body.rounds).is_ok() {
            if self.head.position == self.marks.len() as u32 * MARK_EVERY {
                self.marks.push(self.head.clone());
            }
        }
    }

    /// How many ticks have been played, over all rounds.
    pub fn position(&self) -> u32 {
        self.head.position
    }

    /// The two wells by seat, or the one of a solo game.
    pub fn wells(&self) -> &[Well] {
        self.head.state.wells()
    }

    /// The replay that it plays.
    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    #[doc(hidden)]
    pub fn state(&self) -> &State {
        &self.head.state
    }
}
