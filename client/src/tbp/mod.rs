//! Lets an engine that speaks the Tetris Bot Protocol think for a bot.

mod choice;
mod message;
mod process;
mod process_group;

use std::{
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, anyhow, bail};
use minoduel_platform::bot::BotBackend;
use minoduel_shared::{
    bot::{BotInput, Plan},
    engine::{Board, Piece},
    protocol::Name,
    timing::Timing,
};
use minoduel_words::say;

use self::{
    choice::{Choice, choose},
    message::{FromBot, GARBAGE_FEATURE, Move, ToBot},
    process::{Process, ReadError},
};

/// For `info` and for `ready`: a bot may have a model to load.
const START_TIMEOUT: Duration = Duration::from_secs(30);
/// A bot that has only just started may have no move yet. It is asked again this often, and this
/// many times, before it is taken to have given up.
const RETRY: (Duration, u32) = (Duration::from_millis(5), 20);

/// What a bot does from its answer until it is asked again.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum WhileIdle {
    Thinks,
    /// It gets no processor time, so that it thinks for as long as it is given and no longer.
    Freezes,
}

pub struct Engine {
    process: Process,
    command: String,
    name: String,
    wants_garbage: bool,
    while_idle: WhileIdle,
    suggest_timeout: Duration,
    /// Whether the rules that it last accepted have a bag.
    has_bag: bool,
    /// The game as the bot has it, if it has been started.
    expected: Option<ExpectedGame>,
}

struct ExpectedGame {
    board: Board,
    held: Option<Piece>,
    queue: Vec<Piece>,
    since: Instant,
}

impl Engine {
    /// Starts `command`, and waits until it is ready to play.
    pub fn start(command: &str, while_idle: WhileIdle, timing: &Timing) -> anyhow::Result<Self> {
        let failed = || say!(tbp_not_started, command);
        let process = Process::start(command).with_context(failed)?;
        let mut engine = Self {
            process,
            command: command.to_owned(),
            name: String::new(),
            wants_garbage: false,
            while_idle,
            suggest_timeout: timing.suggest_timeout,
            has_bag: true,
            expected: None,
        };
        let greet = |engine: &mut Self| {
            let (name, features) =
                engine.expect("info", START_TIMEOUT, |message| match message {
                    FromBot::Info { name, features } => Some((name, features)),
                    _ => None,
                })?;
            engine.name = name;
            engine.wants_garbage =
                features.as_array().is_some_and(|it| it.contains(&GARBAGE_FEATURE.into()));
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
        self.expect("ready", START_TIMEOUT, |message| {
            matches!(message, FromBot::Ready).then_some(())
        })
    }

    fn plan(&mut self, input: &BotInput, time: Duration) -> anyhow::Result<Plan> {
        let asked = Instant::now();
        let known_since = self.catch_up(input)?;
        if self.wants_garbage {
            self.send(&ToBot::IncomingGarbage {
                pending: input.pending,
                in_flight: input.in_flight,
            });
        }
        let thinking_since = match self.while_idle {
            WhileIdle::Thinks => known_since.unwrap_or(asked),
            WhileIdle::Freezes => asked,
        };
        thread::sleep(time.saturating_sub(thinking_since.elapsed()));
        let Choice { plan, played } = choose(input, &self.suggestions()?)?;
        match played {
            Some(r#move) => {
                self.send(&ToBot::Play { r#move });
                self.expected = Some(ExpectedGame::after(input, plan));
            }
            None => self.send(&ToBot::Stop),
        }
        Ok(plan)
    }

    /// Tells the bot what is new. If the game has gone as it expected, returns since when it has
    /// been able to think about this piece. Garbage that has entered can only be told by starting afresh.
    fn catch_up(&mut self, input: &BotInput) -> anyhow::Result<Option<Instant>> {
        if let Some(expected) = self.expected.take() {
            let is_right = (&expected.board, expected.held) == (input.board(), input.held);
            if is_right && let Some(new) = input.pieces.strip_prefix(&expected.queue[..]) {
                new.iter().for_each(|&piece| self.send(&ToBot::NewPiece { piece }));
                return Ok((!expected.queue.is_empty()).then_some(expected.since));
            }
            self.send(&ToBot::Stop);
        }
        if self.has_bag != input.bag.is_some() {
            self.agree_on_rules(input.bag.is_some())?;
        }
        self.send(&ToBot::start(input));
        Ok(None)
    }

    fn suggestions(&mut self) -> anyhow::Result<Vec<Move>> {
        for _ in 0..RETRY.1 {
            self.send(&ToBot::Suggest);
            let moves =
                self.expect("suggestion", self.suggest_timeout, |message| match message {
                    FromBot::Suggestion { moves } => Some(moves),
                    _ => None,
                })?;
            if !moves.is_empty() {
                return Ok(moves);
            }
            thread::sleep(RETRY.0);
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
        let (deadline, mut hint) = (Instant::now() + within, say!(tbp_flush).to_owned());
        loop {
            let line = self.process.receive(deadline).map_err(|error| match error {
                ReadError::Late => {
                    anyhow!(say!(tbp_late, kind, seconds = within.as_secs(), hint))
                }
                other => anyhow!(say!(tbp_not_sent, kind, why = other)),
            })?;
            let line = String::from_utf8_lossy(&line);
            let line = line.trim_start_matches('\u{feff}').trim();
            if line.is_empty() {
                continue;
            }
            let wrong = || say!(tbp_no_message, line = quoted(line));
            match FromBot::read(line).with_context(wrong)? {
                FromBot::Error { reason } => {
                    bail!(say!(tbp_refused, reason = format!("{reason:.200}")))
                }
                message => match wanted(message) {
                    Some(value) => return Ok(value),
                    None => hint = say!(tbp_last_line, line = quoted(line)),
                },
            }
        }
    }

    fn send(&self, message: &ToBot) {
        self.process.send(serde_json::json!(message).to_string());
    }

    fn failed(&self) -> String {
        say!(tbp_failed, command = self.command)
    }

    fn freeze(&self, frozen: bool) {
        if self.while_idle == WhileIdle::Freezes {
            self.process.process_group.freeze(frozen);
        }
    }
}

fn quoted(line: &str) -> String {
    const MAX: usize = 80;
    format!("`{line:.MAX$}{}`", if line.chars().nth(MAX).is_some() { "…" } else { "" })
}

impl BotBackend for Engine {
    fn think(&mut self, input: &BotInput, time: Duration) -> anyhow::Result<Plan> {
        self.freeze(false);
        let plan = self.plan(input, time);
        self.freeze(true);
        plan.with_context(|| self.failed())
    }

    fn check(&mut self) -> anyhow::Result<()> {
        self.process.check().with_context(|| self.failed())
    }

    fn rest(&mut self) {
        if self.expected.take().is_some() {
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

impl ExpectedGame {
    fn after(input: &BotInput, plan: Plan) -> Self {
        let mut board = *input.board();
        board.place(plan.placement.position);
        let held = if plan.hold { input.pieces.first().copied() } else { input.held };
        let taken = 1 + usize::from(plan.hold && input.held.is_none());
        let queue = input.pieces.iter().skip(taken).copied().collect();
        Self { board, held, queue, since: Instant::now() }
    }
}
