//! What moves besides the pieces: which effects are running, and when they are next drawn.

mod brush;
mod effect;

use std::time::Duration;

use minoduel_frontend::view::{BoardView, FallingView, cues};
use minoduel_shared::Time;

pub use self::brush::Field;
use self::{brush::Brush, effect::Effect};
use super::canvas::Canvas;

/// While a game runs, every second tick draws a frame, and effects need no timer of their own.
const MIN_FRAME: Duration = Duration::from_millis(30);
const MAX_FRAME: Duration = Duration::from_millis(40);
/// A fast replay would start more than can be seen.
const MAX_RUNNING: usize = 24;

struct Running {
    /// Of its board, from the left.
    place: usize,
    start: Time,
    effect: Effect,
}

#[derive(Default)]
pub struct Effects {
    /// As they were last drawn.
    boards: Vec<BoardView>,
    running: Vec<Running>,
    /// The moment that they show.
    shown_at: Time,
}

impl Effects {
    /// Starts the effects of what has happened on these boards. Returns whether any started or stopped.
    pub fn follow(&mut self, now: Time, boards: Vec<BoardView>) -> bool {
        let (before, count) = (std::mem::replace(&mut self.boards, boards), self.running.len());
        if before.len() != self.boards.len() {
            self.running.clear();
            return count > 0;
        }
        for (place, (before, after)) in before.iter().zip(&self.boards).enumerate() {
            // An opponent's every piece would only draw the eye.
            let is_followed = place == 0 || after.is_played_here();
            let started = cues::between(before, after)
                .into_iter()
                .flat_map(|cue| Effect::of(cue, is_followed));
            self.running.extend(started.map(|effect| Running { place, start: now, effect }));
        }
        let has_started = self.running.len() > count;
        if has_started {
            self.running.drain(..self.running.len().saturating_sub(MAX_RUNNING));
            self.show(now);
        }
        has_started
    }

    /// The same for boards on which only the falling pieces have moved, which starts nothing.
    pub fn follow_pieces(&mut self, pieces: impl Iterator<Item = Option<FallingView>>) {
        self.boards.iter_mut().zip(pieces).for_each(|(board, falling)| board.falling = falling);
    }

    pub fn deadline(&self) -> Option<Time> {
        (!self.running.is_empty()).then(|| self.shown_at + MAX_FRAME)
    }

    /// Returns whether a new frame is due.
    pub fn advance(&mut self, now: Time) -> bool {
        let is_due = !self.running.is_empty() && self.shown_at + MIN_FRAME <= now;
        if is_due {
            self.show(now);
        }
        is_due
    }

    fn show(&mut self, now: Time) {
        self.shown_at = now;
        self.running.retain(|each| now < each.start + each.effect.duration());
    }

    /// Draws them over the boards in `fields`.
    pub fn draw(&self, canvas: &mut Canvas, fields: &[Field]) {
        for Running { place, start, effect } in &self.running {
            let Some(&field) = fields.get(*place) else { continue };
            let age = self.shown_at.saturating_sub(*start).div_duration_f32(effect.duration());
            let target =
                fields.iter().find(|&&other| other != field).map(|other| field.meter_of(other));
            effect.draw(&mut Brush::new(canvas, field), age, target);
        }
    }
}
