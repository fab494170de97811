//! The loop that feeds the shell and draws it.

use std::{future::poll_fn, io, time::Duration};

use anyhow::Context;
use futures::future::poll_immediate;
use minoduel_platform::{
    clock,
    signals::{Signals, Stop},
};
use minoduel_shared::Time;
use minoduel_words::say;
use tokio::sync::mpsc;

use super::shell::{Frame, Shell};
use crate::terminal::{self, Focus, Input, JobSignal, JobSignals, Reader, Terminal, Tracker};

/// A shell sends no signal when it brings a job that is running to the foreground.
const BACKGROUND_POLL: Duration = Duration::from_millis(200);

enum Signal {
    Stop(Stop),
    Job(JobSignal),
}

/// They wait in a task of their own, so that the loop need not look at each on every turn.
fn forward(mut signals: Signals, mut jobs: JobSignals) -> mpsc::Receiver<Signal> {
    let (sender, receiver) = mpsc::channel(1);
    tokio::spawn(async move {
        while let Ok(permit) = sender.reserve().await {
            permit.send(tokio::select! {
                stop = signals.next() => Signal::Stop(stop),
                signal = jobs.next() => Signal::Job(signal),
            });
        }
    });
    receiver
}

/// Runs until the person quits, which counts as [`Stop::Interrupt`], or the system ends it.
pub async fn run(shell: &mut Shell, signals: Signals) -> anyhow::Result<Stop> {
    let mut signals =
        forward(signals, JobSignals::listen().context(say!(cannot_listen_for_signals))?);
    let mut reader = Reader::start().context(say!(terminal_no_keys))?;
    let (mut terminal, mut tracker) = (Terminal::take()?, Tracker::new(cfg!(windows)));
    if terminal.is_taken() && shell.capabilities.can_tell_background() {
        terminal.ask_for_background()?;
    }
    let (mut look_again_at, mut has_read_keys) = (Time::ZERO, false);
    while !shell.pending.quit {
        // A burst of keys is drawn once, after the last.
        if let Some(input) = tracker.pop(shell.listener()) {
            match input {
                Input::Resize => terminal.resize()?,
                Input::Suspend if shell.app.may_quit() => terminal.suspend()?,
                _ => {}
            }
            shell.input(clock::now(), input);
            continue;
        }
        let is_taken = terminal.is_taken();
        if is_taken {
            show(shell, &mut terminal).context(say!(cannot_draw))?;
        }
        if std::mem::take(&mut has_read_keys) {
            catch_up(shell).await;
            continue;
        }
        let deadline = shell.deadline();
        tokio::select! {
            biased;
            reports = reader.read(), if is_taken => match reports {
                Ok(reports) => {
                    tracker.push(clock::now(), reports);
                    has_read_keys = true;
                }
                Err(_) => return Ok(Stop::Terminate),
            },
            Some(signal) = signals.recv() => {
                match signal {
                    Signal::Stop(stop) => return Ok(stop),
                    Signal::Job(JobSignal::Stop) => terminal.suspend()?,
                    Signal::Job(JobSignal::Continue) => terminal.take_again()?,
                }
                tracker.lose_focus(clock::now());
                shell.input(clock::now(), Input::Resize);
            }
            () = clock::until((!is_taken).then_some(look_again_at)) => {
                look_again_at = clock::now() + BACKGROUND_POLL;
                terminal.take_again()?;
                shell.input(clock::now(), Input::Resize);
            }
            () = poll_fn(|task| shell.poll(task, clock::now())) => {}
            () = terminal::until(deadline) => shell.tick(clock::now()),
        }
    }
    Ok(Stop::Interrupt)
}

/// Keys come before all else. If they come faster than the screen is drawn, as a held key's do on a
/// slow terminal, this is the only turn that the socket and the clock get.
async fn catch_up(shell: &mut Shell) {
    tokio::task::yield_now().await;
    while poll_immediate(poll_fn(|task| shell.poll(task, clock::now()))).await.is_some() {}
    if shell.deadline().is_some_and(|due| due <= clock::now()) {
        shell.tick(clock::now());
    }
}

fn show(shell: &mut Shell, terminal: &mut Terminal) -> io::Result<()> {
    // The picture comes last, so that whoever sees a field can type in it, and whoever sees a link can paste it.
    terminal.set_for_text(shell.listener().focus == Focus::Text)?;
    if let Some(text) = shell.pending.clipboard.take() {
        terminal.copy(&text)?;
    }
    if std::mem::take(&mut shell.pending.bell) {
        terminal.ring()?;
    }
    while let Some(frame) = shell.take_frame(terminal.shown()) {
        match frame {
            Frame::Patch(patch) => terminal.patch(&patch)?,
            Frame::Whole => {
                terminal.draw(|grid| shell.draw(grid))?;
                shell.start_effects();
            }
        }
    }
    Ok(())
}
