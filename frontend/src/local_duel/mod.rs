//! A duel that needs no server: against a bot, or between two people on one device.

mod bot;
mod keys;
mod setup;
mod view;

use std::collections::VecDeque;

use minoduel_shared::{
    Time,
    bot::Level,
    engine::Controls,
    local_match::LocalMatch,
    protocol::Name,
    replay::Replay,
    versus::{Seat, Verdict},
};
use minoduel_words::say;

use self::{bot::Bot, keys::Gamepads};
use crate::{
    Context,
    analysis::{Answer, Task},
    input::{Frozen, KeyEvent, Keyboard},
    solo::{MIN_PIECES_KEPT, Showing},
    ticker::Ticker,
    warm_up::WarmUp,
};

pub use self::{
    setup::{Setup, SetupForm},
    view::{DuelView, Panel},
};

const BOT_SEAT: Seat = Seat::Two;

enum Phase {
    /// Each person can try their keys.
    Ready(Box<[WarmUp; 2]>),
    /// The countdown waits for the bot, which a browser may still be fetching.
    Loading,
    Countdown {
        until: Time,
    },
    Playing(Ticker),
    RoundOver {
        until: Time,
    },
    Paused,
    Over {
        at: Time,
        verdict: Verdict,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    /// Starts a match or a rematch, or resumes one.
    Play,
    Pause,
    /// Against a bot it resigns. Two people end the match with no winner.
    End,
    Show(Showing),
    ShowMenu,
    ShowSetup,
    /// Opens one player's keys and handling.
    ShowControls(Seat),
    Leave,
}

/// What the app is to do.
#[derive(Debug)]
pub enum Output {
    /// Give its answer to [`LocalDuel::hear`].
    Think(Task),
    /// The match has ended, and its [file](LocalDuel::to_file) is to be kept.
    SaveReplay,
}

pub struct LocalDuel {
    setup: Setup,
    game: LocalMatch,
    phase: Phase,
    keyboards: [Keyboard; 2],
    gamepads: Gamepads,
    bot: Option<Bot>,
    /// Matches that each seat has won since the setup last changed.
    wins: [u32; 2],
    warning: Option<String>,
    outputs: VecDeque<Output>,
}

impl LocalDuel {
    pub fn new(cx: Context, setup: Setup) -> Self {
        let warm_up = WarmUp::new(cx, setup.settings.rules);
        let (keyboards, gamepads, wins, warning, outputs) = Default::default();
        Self {
            game: LocalMatch::new(setup.settings, (cx.new_seed)()),
            phase: Phase::Ready(Box::new([warm_up.clone(), warm_up])),
            bot: setup.bot.map(Bot::new),
            setup,
            keyboards,
            gamepads,
            wins,
            warning,
            outputs,
        }
    }

    /// Takes up a match, paused, from the [file](Self::to_file) that it had while it was under way.
    pub fn resume(cx: Context, bot: Option<Level>, replay: &Replay) -> Option<Self> {
        let (game, names) = (LocalMatch::resume(replay)?, replay.players());
        let names = <[&str; 2]>::try_from(names).ok()?.map(Name::lossy);
        let setup = Setup { names, bot, settings: *game.series().settings() };
        Some(Self { game, phase: Phase::Paused, ..Self::new(cx, setup) })
    }

    /// Starts afresh with another `setup`. Each gamepad keeps its seat.
    pub fn set_up(&mut self, cx: Context, setup: Setup) {
        *self = Self { gamepads: std::mem::take(&mut self.gamepads), ..Self::new(cx, setup) };
    }

    /// Tells it what the person is called now. Two people have chosen their names themselves.
    pub fn follow_name(&mut self, name: Name) {
        if self.bot.is_some() && self.verdict().is_none() {
            self.setup.names[BOT_SEAT.other()] = name;
        }
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// Does the commands that need no other screen.
    pub fn command(&mut self, cx: Context, command: Command) {
        match command {
            Command::Play if !self.is_running() => {
                if !self.is_under_way() {
                    self.game = LocalMatch::new(self.setup.settings, (cx.new_seed)());
                }
                self.warning = None;
                self.count_down(cx);
            }
            Command::Pause => self.update(cx, Some(KeyEvent::FocusLost), None),
            Command::End if self.is_under_way() => {
                let resigned = self.bot.as_ref().map(|_| Verdict::resigned(BOT_SEAT.other()));
                self.finish(cx, resigned.unwrap_or(Verdict::ABORTED));
            }
            _ => {}
        }
    }

    /// Keeps the replay of a match that is left before its end. Call it once, before dropping it.
    pub fn give_up(&mut self, cx: Context) {
        let pieces = Seat::BOTH.map(|seat| self.game.series().totals(seat).pieces);
        if self.is_under_way() && pieces[0].min(pieces[1]) >= MIN_PIECES_KEPT {
            self.finish(cx, Verdict::ABORTED);
        }
    }

    /// The replay of the match so far. `ended` is in seconds since 1970.
    pub fn to_file(&self, ended: u64) -> Option<Vec<u8>> {
        let verdict = self.verdict().unwrap_or(Verdict::ABORTED);
        self.game.to_file(ended, self.setup.names.clone(), verdict)
    }

    /// Brings it up to now, and plays `event`, which is from the keyboard or from this `gamepad`.
    pub fn update(&mut self, cx: Context, event: Option<KeyEvent>, gamepad: Option<usize>) {
        self.advance(cx);
        for seat in self.setup.people() {
            let own = cx.with_controls(self.setup.controls(seat));
            let event = event.filter(|&event| self.is_meant_for(cx, seat, event, gamepad));
            let (keyboard, open) = (&mut self.keyboards[seat], self.game.seat_mut(seat));
            match &mut self.phase {
                Phase::Playing(_) => keyboard.update(cx.now, own.input, event, open),
                Phase::Ready(warm_ups) => warm_ups[seat].update(own, event),
                _ => keyboard.update(cx.now, own.input, event, &mut Frozen(open.well())),
            }
        }
        if event == Some(KeyEvent::FocusLost) {
            self.pause(cx);
        }
        if let (Phase::Playing(_), Some(bot)) = (&self.phase, &mut self.bot) {
            self.outputs.extend(bot.play(cx, self.game.seat_mut(BOT_SEAT)).map(Output::Think));
        }
    }

    /// Takes the bot's answer.
    pub fn hear(&mut self, cx: Context, answer: Answer) {
        let Some(bot) = &mut self.bot else { return };
        match (bot.hear(cx.now, answer), &self.phase) {
            (Ok(()), Phase::Loading) => self.count_down(cx),
            (Ok(()), _) => {}
            (Err(why), _) => {
                self.command(cx, Command::Pause);
                self.warn(say!(labelled, label = say!(bot_has_stopped), value = why));
            }
        }
    }

    pub fn warn(&mut self, warning: String) {
        self.warning = Some(warning);
    }

    /// Whether a match has begun, and has not ended.
    pub fn is_under_way(&self) -> bool {
        !matches!(self.phase, Phase::Ready(_) | Phase::Over { .. })
    }

    /// Whether nothing has been played in it yet.
    pub fn is_new(&self) -> bool {
        self.game.series().ticks() == 0 && self.wins == [0; 2]
    }

    pub fn is_running(&self) -> bool {
        self.is_under_way() && !matches!(self.phase, Phase::Paused)
    }

    pub fn poll_output(&mut self) -> Option<Output> {
        self.outputs.pop_front()
    }

    pub fn deadline(&self, now: Time) -> Option<Time> {
        let own = match &self.phase {
            Phase::Ready(warm_ups) => warm_ups.iter().filter_map(WarmUp::deadline).min(),
            // The number on the boards changes each second.
            Phase::Countdown { until } => {
                let seconds = until.saturating_sub(now).saturating_sub(Time::from_nanos(1));
                Some(*until - Time::from_secs(seconds.as_secs()))
            }
            Phase::Playing(ticker) => ticker.deadline(),
            Phase::RoundOver { until } => Some(*until),
            Phase::Over { .. } => self.guard_end().filter(|&end| end > now),
            Phase::Loading | Phase::Paused => None,
        };
        self.keyboards.iter().filter_map(Keyboard::deadline).chain(own).min()
    }

    fn verdict(&self) -> Option<Verdict> {
        if let Phase::Over { verdict, .. } = self.phase { Some(verdict) } else { None }
    }

    fn count_down(&mut self, cx: Context) {
        if self.game.is_round_over() {
            self.game.next_round((cx.new_seed)());
        }
        let first_task = self.bot.as_mut().and_then(|bot| bot.prepare(cx));
        self.phase = match first_task {
            Some(_) => Phase::Loading,
            None => Phase::Countdown { until: cx.now + cx.timing.countdown },
        };
        self.outputs.extend(first_task.map(Output::Think));
    }

    fn advance(&mut self, cx: Context) {
        match self.phase {
            Phase::RoundOver { until } if cx.now >= until => self.count_down(cx),
            Phase::Countdown { until } if cx.now >= until => {
                self.phase = Phase::Playing(Ticker::starting(until))
            }
            _ => {}
        }
        while let Phase::Playing(ticker) = &mut self.phase
            && ticker.take(cx.now)
        {
            self.end_tick(cx);
        }
    }

    fn end_tick(&mut self, cx: Context) {
        self.game.end_tick();
        if let Some(verdict) = self.game.series().verdict() {
            self.finish(cx, verdict);
        } else if self.game.is_round_over() {
            self.phase = Phase::RoundOver { until: cx.now + cx.timing.intermission };
        }
    }

    /// The open tick ends first, so that the match's file has the last keys.
    fn pause(&mut self, cx: Context) {
        if let Phase::Playing(_) = self.phase {
            self.end_tick(cx);
        }
        if self.is_running() {
            self.phase = Phase::Paused;
        }
    }

    fn finish(&mut self, cx: Context, otherwise: Verdict) {
        // The last keys are in the open tick, and may even have decided the match.
        self.game.end_tick();
        let verdict = self.game.series().verdict().unwrap_or(otherwise);
        verdict.winner.into_iter().for_each(|seat| self.wins[seat] += 1);
        self.phase = Phase::Over { at: cx.now, verdict };
        self.outputs.push_back(Output::SaveReplay);
    }
}
