//! Watching a recorded game.

mod timeline;
mod view;

use minoduel_shared::{
    Time,
    engine::TICKS_PER_SECOND,
    replay::{Playback, Replay, ReplayError},
};

pub use timeline::{PlayerTimeline, Timeline};
pub use view::{GameView, ReplayView};

use crate::{input::Key, ticker::Ticker};

const JUMP_TICKS: u32 = 5 * TICKS_PER_SECOND;
/// In quarters of the speed at which it was played.
const SPEEDS: [u32; 7] = [1, 2, 4, 8, 16, 32, 64];
const NORMAL_SPEED: usize = 2;

/// Reads a file's bytes and plays them through, so that what is returned is whole.
pub fn read_verified(bytes: &[u8]) -> Result<Replay, ReplayError> {
    let replay = Replay::from_bytes(bytes)?;
    replay.verify().map(|()| replay)
}

pub struct ReplayPlayer {
    playback: Playback,
    timeline: Timeline,
    /// Stopped while paused.
    ticker: Ticker,
    speed: usize,
    /// Quarters of a tick that are still to be played.
    owed: u32,
}

impl ReplayPlayer {
    /// Starts to play.
    pub fn new(now: Time, replay: Replay) -> Self {
        let (timeline, ticker) = (Timeline::of(&replay), Ticker::starting(now));
        Self { playback: Playback::new(replay), timeline, ticker, speed: NORMAL_SPEED, owed: 0 }
    }

    /// Plays on until `now`.
    pub fn advance(&mut self, now: Time) {
        while self.ticker.take(now) {
            self.owed += SPEEDS[self.speed];
        }
        self.playback.seek(self.playback.position().saturating_add(self.owed / 4));
        self.owed %= 4;
        if self.is_at_end() {
            self.pause();
        }
    }

    pub fn pause(&mut self) {
        self.ticker = Ticker::default();
    }

    /// Does what a key says, after [`ReplayPlayer::advance`].
    pub fn press(&mut self, now: Time, key: Key) {
        let (at, locks) = (self.playback.position(), &self.timeline.locks);
        match key.us_char().map_or(key, Key::Char) {
            Key::Char(' ') if self.is_playing() => self.pause(),
            Key::Char(' ') => {
                self.playback.seek(if self.is_at_end() { 0 } else { at });
                self.ticker = Ticker::starting(now);
            }
            Key::Up => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            Key::Down => self.speed = self.speed.saturating_sub(1),
            Key::Left => self.playback.seek(at.saturating_sub(JUMP_TICKS)),
            Key::Right => self.playback.seek(at.saturating_add(JUMP_TICKS)),
            Key::Home => self.playback.seek(0),
            Key::End => self.playback.seek(u32::MAX),
            Key::Char(digit @ '0'..='9') => {
                self.playback.seek(self.timeline.ticks / 10 * (digit as u32 - '0' as u32));
            }
            Key::Char(',') => self.pause_at(at.saturating_sub(1)),
            Key::Char('.') => self.pause_at(at.saturating_add(1)),
            Key::Char('[') => {
                self.pause_at(locks.iter().copied().rfind(|&lock| lock < at).unwrap_or(0))
            }
            Key::Char(']') => {
                self.pause_at(locks.iter().copied().find(|&lock| lock > at).unwrap_or(u32::MAX))
            }
            _ => {}
        }
    }

    pub fn seek(&mut self, position: u32) {
        self.playback.seek(position);
    }

    pub fn deadline(&self) -> Option<Time> {
        self.ticker.deadline()
    }

    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    pub fn is_playing(&self) -> bool {
        self.deadline().is_some()
    }

    fn is_at_end(&self) -> bool {
        self.playback.position() == self.timeline.ticks
    }

    fn pause_at(&mut self, position: u32) {
        self.pause();
        self.playback.seek(position);
    }
}
