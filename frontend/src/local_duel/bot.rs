//! The bot's seat. Its keys are pressed here, and its thinking is a task for another thread.

use std::time::Duration;

use minoduel_shared::{
    Time,
    bot::{Level, MoveExecutor, SearchSpeed, think_time},
    engine::{Controls, Rules, Well},
    sandbox::Situation,
    versus::OpenTick,
};

use crate::{
    Context,
    analysis::{Answer, Task},
};

pub(super) struct Bot {
    level: Level,
    executor: MoveExecutor,
    speed: SearchSpeed,
    /// Whether it has been heard to answer.
    is_loaded: bool,
    asked_at: Time,
}

fn piece_time(level: Level) -> Duration {
    Duration::from_secs_f64(level.pieces_per_second().recip())
}

impl Bot {
    pub fn new(level: Level) -> Self {
        let (executor, speed) = (MoveExecutor::new(piece_time(level)), SearchSpeed::default());
        Self { level, executor, speed, is_loaded: false, asked_at: Time::ZERO }
    }

    /// Call it before each countdown. A bot that has yet to answer gives a task to try it with.
    pub fn prepare(&mut self, cx: Context) -> Option<Task> {
        self.executor.rest();
        (!self.is_loaded).then(|| self.task(cx, &Well::new(Rules::default(), 0), 0))
    }

    /// Makes the moves that are due, and gives a task if it needs a plan.
    pub fn play(&mut self, cx: Context, open: &mut OpenTick) -> Option<Task> {
        let in_flight = open.in_flight();
        self.executor.poll(cx.now, open, in_flight)?;
        Some(self.task(cx, open.well(), in_flight))
    }

    /// Says why, if it could not think.
    pub fn hear(&mut self, now: Time, answer: Answer) -> Result<(), String> {
        match answer {
            Answer::Move(found) if self.is_loaded => {
                self.speed.note(found.nodes, now.saturating_sub(self.asked_at));
                self.executor.follow(now, found.plan);
            }
            Answer::Failed(why) => {
                self.is_loaded = false;
                return Err(why);
            }
            _ => {
                self.is_loaded = true;
                self.executor.rest();
            }
        }
        Ok(())
    }

    fn task(&mut self, cx: Context, well: &Well, in_flight: u32) -> Task {
        self.asked_at = cx.now;
        Task::Move {
            situation: Box::new(Situation::of(well)),
            in_flight,
            level: self.level.number(),
            seed: (cx.new_seed)(),
            max_nodes: self.speed.nodes_in(think_time(piece_time(self.level))),
        }
    }
}
