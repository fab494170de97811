//! Lets an engine that speaks the Tetris Bot Protocol think for a bot.

mod choice;
mod leash;
mod message;
mod process;

use std::{
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, anyhow, bail};
use minoduel_server::brain::Brain;
use minoduel_shared::{
    bot::{Plan, Question},
    engine::{Board, Piece},
    protocol::Name,
};

use self::{
    choice::{Choice, choose},
    message::{FromBot, Move, ToBot},
    process::{Process, Silence},
};

/// For `info` and for `ready`: a bot may have a model to load.
const TO_GET_READY: Duration = Duration::from_secs(30);
const TO_SUGGEST: Duration = Duration::from_secs(5);
/// A bot that has only just started may have no move yet. It is asked again this often, and this
/// many times, before it is taken to have given up.
const ASK_AGAIN: (Duration, u32) = (Duration::from_millis(5), 20);

/// What a bot does from its answer until the next question.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Between {
    Ponders,
    /// It gets no processor time, so that it thinks for as long as it is given and no longer.
    Freezes,
}

pub struct Engine {
    process: Process,
    command: String,
    name: String,
    between: Between,
    /// Whether the rules that it last accepted have a bag.
    has_bag: bool,
    /// The game as the bot has it, if it has been started.
    belief: Option<Belief>,
}

struct Belief {
    board: Board,
    held: Option<Piece>,
    queue: Vec<Piece>,
    since: Instant,
}

impl Engine {
    /// Starts `command`, and waits until it is ready to play.
    pub fn start(command: &str, between: Between) -> anyhow::Result<Self> {
        let failed = || format!("the bot `{command}` did not start");
        let process = Process::start(command).with_context(failed)?;
        let mut engine = Self {
            process,
            command: command.to_owned(),
            name: String::new(),
            between,
            has_bag: true,
            belief: None,
        };
        let greet = |engine: &mut Self| {
            engine.name = engine.expect("info", TO_GET_READY, |message| match message {
                FromBot::Info { name } => Some(name),
                _ => None,
            })?;
            engine.agree_on_rules(true)
        };
        greet(&mut engine).with_context(failed)?;
        engine.freeze(true);
        Ok(engine)
    }

    /// What it calls itself.
    pub fn name(&self) -> Name {
        Name::lossy(if self.name.trim().is_empty() { "bot" } else { &self.name })
    }

    fn agree_on_rules(&mut self, has_bag: bool) -> anyhow::Result<()> {
        self.has_bag = has_bag;
        self.send(&ToBot::rules(has_bag));
        self.expect("ready", TO_GET_READY, |message| {
            matches!(message, FromBot::Ready).then_some(())
        })
    }

    fn plan(&mut self, question: &Question, time: Duration) -> anyhow::Result<Plan> {
        let asked = Instant::now();
        let pondering_since = self.catch_up(question)?.filter(|_| self.between == Between::Ponders);
        thread::sleep(time.saturating_sub(pondering_since.unwrap_or(asked).elapsed()));
        let Choice { plan, played } = choose(question, &self.suggestions()?)?;
        match played {
            Some(r#move) => {
                self.send(&ToBot::Play { r#move });
                self.belief = Some(Belief::after(question, plan));
            }
            None => self.send(&ToBot::Stop),
        }
        Ok(plan)
    }

    /// Tells the bot what is new. If the game has gone as it expected, returns since when it has
    /// been able to think about this piece. Garbage can only be told by starting afresh.
    fn catch_up(&mut self, question: &Question) -> anyhow::Result<Option<Instant>> {
        if let Some(belief) = self.belief.take() {
            let is_right = (&belief.board, belief.held) == (question.board(), question.held);
            if let Some(new) = question.pieces.strip_prefix(&belief.queue[..]).filter(|_| is_right)
            {
                new.iter().for_each(|&piece| self.send(&ToBot::NewPiece { piece }));
                return Ok((!belief.queue.is_empty()).then_some(belief.since));
            }
            self.send(&ToBot::Stop);
        }
        if self.has_bag != question.bag.is_some() {
            self.agree_on_rules(question.bag.is_some())?;
        }
        self.send(&ToBot::start(question));
        Ok(None)
    }

    fn suggestions(&mut self) -> anyhow::Result<Vec<Move>> {
        for _ in 0..ASK_AGAIN.1 {
            self.send(&ToBot::Suggest);
            let moves = self.expect("suggestion", TO_SUGGEST, |message| match message {
                FromBot::Suggestion { moves } => Some(moves),
                _ => None,
            })?;
            if !moves.is_empty() {
                return Ok(moves);
            }
            thread::sleep(ASK_AGAIN.0);
        }
        Ok(Vec::new())
    }

    /// Reads until `wanted` takes a message, which is the one of this `kind`.
    fn expect<T>(
        &mut self,
        kind: &str,
        within: Duration,
        wanted: impl Fn(FromBot) -> Option<T>,
    ) -> anyhow::Result<T> {
        let (deadline, mut hint) = (Instant::now() + within, "does it flush each line?".to_owned());
        loop {
            let line = self.process.receive(deadline).map_err(|silence| match silence {
                Silence::Late => {
                    anyhow!("it sent no `{kind}` within {} s; {hint}", within.as_secs())
                }
                other => anyhow!("it sent no `{kind}`: {other}"),
            })?;
            let line = String::from_utf8_lossy(&line);
            let line = line.trim_start_matches('\u{feff}').trim();
            if line.is_empty() {
                continue;
            }
            let wrong = || format!("it wrote {}, which is no TBP message", quoted(line));
            match FromBot::read(line).with_context(wrong)? {
                FromBot::Error { reason } => bail!("it refused the rules: {reason:.200}"),
                message => match wanted(message) {
                    Some(value) => return Ok(value),
                    None => hint = format!("its last line was {}", quoted(line)),
                },
            }
        }
    }

    fn send(&self, message: &ToBot) {
        self.process.send(serde_json::json!(message).to_string());
    }

    fn failed(&self) -> String {
        format!("the bot `{}` failed", self.command)
    }

    fn freeze(&self, frozen: bool) {
        if self.between == Between::Freezes {
            self.process.leash.freeze(frozen);
        }
    }
}

fn quoted(line: &str) -> String {
    const MOST: usize = 80;
    format!("`{line:.MOST$}{}`", if line.chars().nth(MOST).is_some() { "…" } else { "" })
}

impl Brain for Engine {
    fn think(&mut self, question: &Question, time: Duration) -> anyhow::Result<Plan> {
        self.freeze(false);
        let plan = self.plan(question, time);
        self.freeze(true);
        plan.with_context(|| self.failed())
    }

    fn check(&mut self) -> anyhow::Result<()> {
        self.process.check().with_context(|| self.failed())
    }

    fn rest(&mut self) {
        if self.belief.take().is_some() {
            self.send(&ToBot::Stop);
        }
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        self.freeze(false);
        self.send(&ToBot::Quit);
    }
}

impl Belief {
    fn after(question: &Question, plan: Plan) -> Self {
        let mut board = *question.board();
        board.place(plan.placement.position);
        let held = if plan.hold { question.pieces.first().copied() } else { question.held };
        let taken = 1 + usize::from(plan.hold && question.held.is_none());
        let queue = question.pieces.iter().skip(taken).copied().collect();
        Self { board, held, queue, since: Instant::now() }
    }
}
