//! The loop that feeds the screens and draws them.

use std::{future::poll_fn, io, time::Duration};

use anyhow::Context;
use minoduel_platform::{
    clock,
    signals::{Signals, Stop},
};
use minoduel_shared::Time;
use tokio::sync::mpsc;

use super::app::App;
use crate::terminal::{Focus, Input, JobSignal, JobSignals, Reader, Terminal, Tracker};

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
pub async fn run(app: &mut App, signals: Signals) -> anyhow::Result<Stop> {
    let mut signals = forward(signals, JobSignals::listen().context("cannot listen for signals")?);
    let mut reader = Reader::start().context("cannot read keys from this terminal")?;
    let (mut terminal, mut tracker) = (Terminal::take()?, Tracker::new(cfg!(windows)));
    if terminal.is_taken() && app.cx.capabilities.can_tell_background() {
        terminal.ask_for_background()?;
    }
    let mut look_again_at = Time::ZERO;
    while !app.is_done() {
        // A burst of keys is drawn once, after the last.
        if let Some(input) = tracker.pop(app.listener()) {
            match input {
                Input::Resize => terminal.resize()?,
                Input::Suspend if app.may_suspend() => terminal.suspend()?,
                _ => {}
            }
            app.input(clock::now(), input);
            continue;
        }
        let is_taken = terminal.is_taken();
        if is_taken {
            show(app, &mut terminal).context("cannot draw")?;
        }
        let deadline = app.deadline();
        tokio::select! {
            biased;
            reports = reader.read(), if is_taken => match reports {
                Ok(reports) => tracker.push(clock::now(), reports),
                Err(_) => return Ok(Stop::Terminate),
            },
            Some(signal) = signals.recv() => {
                match signal {
                    Signal::Stop(stop) => return Ok(stop),
                    Signal::Job(JobSignal::Stop) => terminal.suspend()?,
                    Signal::Job(JobSignal::Continue) => terminal.take_again()?,
                }
                tracker.lose_focus(clock::now());
                app.input(clock::now(), Input::Resize);
            }
            () = clock::until((!is_taken).then_some(look_again_at)) => {
                look_again_at = clock::now() + BACKGROUND_POLL;
                terminal.take_again()?;
                app.input(clock::now(), Input::Resize);
            }
            () = poll_fn(|task| app.poll(task, clock::now())) => {}
            () = clock::until(deadline) => app.tick(clock::now()),
        }
    }
    Ok(Stop::Interrupt)
}

fn show(app: &mut App, terminal: &mut Terminal) -> io::Result<()> {
    // The keys are switched first, so that whoever sees a field can type in it.
    terminal.set_for_text(app.listener().focus == Focus::Text)?;
    while app.take_changed() {
        terminal.draw(|grid| app.draw(grid))?;
        app.start_effects();
    }
    if let Some(text) = app.cx.clipboard.take() {
        terminal.copy(&text)?;
    }
    if app.take_bell() { terminal.ring() } else { Ok(()) }
}
