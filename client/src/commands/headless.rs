//! `minoduel bot`, and `minoduel watch --json`: a client with no screen. Standard output has only
//! results, and all else goes to standard error.

use std::{future::poll_fn, path::PathBuf, task::Poll, time::Duration};

use anyhow::{Context, anyhow};
use futures::future::{OptionFuture, join};
use minoduel_frontend::{
    headless::{Headless, Output},
    online::Intent,
    replay::file_stem,
};
use minoduel_platform::{
    bot::BotPlayer,
    clock,
    folders::Folders,
    signals::{Signals, Stop},
};
use minoduel_session::Session;
use minoduel_shared::{
    protocol::{Name, Request, Who},
    replay::Replay,
};
use minoduel_words::say;

use super::{print, result_line};
use crate::{
    address::Address,
    cli::OutputArgs,
    disk::{Disk, Jobs},
    keyring::{ClientToken, Keyring, News},
    net::{self, Access, Destination, Link},
    storage::save_replay,
    terminal::report,
};

/// How long the goodbye to the server, and the bot's last move, may hold up the exit.
const EXIT_TIMEOUT: Duration = Duration::from_secs(2);

struct Client {
    headless: Headless,
    link: Link,
    keyring: Keyring,
    bot: Option<BotPlayer>,
    disk: Disk,
    saving: Jobs<PathBuf>,
    json: bool,
}

pub async fn run(
    address: Option<Address>,
    name: Name,
    access: Access,
    destination: Destination,
    bot: Option<BotPlayer>,
    OutputArgs { json, matches }: OutputArgs,
) -> anyhow::Result<()> {
    let mut signals = Signals::listen().context(say!(cannot_listen_for_signals))?;
    let socket = tokio::select! {
        socket = net::find(address) => socket?,
        _ = signals.next() => return Ok(()),
    };
    let (disk, address, is_bot) =
        (Disk::start(Folders::find())?, socket.address().clone(), bot.is_some());
    let place = match &destination {
        Destination::Room(request) => request.room.clone(),
        Destination::Tournament(name, _) => name.clone(),
    };
    let (who, client_token) = if is_bot {
        (Who::Bot(name.clone()), ClientToken::Seat { name, room: place })
    } else {
        (Who::Guest(name), ClientToken::Random)
    };
    let keyring = Keyring::new(address.clone(), client_token);
    let mut session = Session::new(clock::now(), access.login(who), destination.request());
    if let Destination::Tournament(name, intent) = destination {
        session.attend(name, intent == Intent::SignUp);
    }
    let (headless, link) =
        (Headless::new(session, is_bot, matches), Link::start(address, Some(socket)));

    let mut client = Client { headless, link, keyring, bot, disk, saving: Jobs::default(), json };
    let (outcome, stop) = tokio::select! {
        outcome = client.run() => (outcome, Stop::Interrupt),
        stop = signals.next() => (Ok(()), stop),
    };
    if stop == Stop::Interrupt {
        client.headless.session.request(Request::Leave);
        client.link.flush(clock::now(), &mut client.headless.session);
        // With its token, the same command takes up a place in a tournament again.
        let is_entered = client
            .headless
            .session
            .tournament()
            .is_some_and(|it| !it.state.summary.state.is_over());
        if !is_entered {
            client.keyring.discard_seat(&client.disk);
        }
    }
    client.end().await;
    outcome
}

impl Client {
    async fn run(&mut self) -> anyhow::Result<()> {
        loop {
            while let Some(output) = self.headless.poll_output(clock::now()) {
                match output {
                    Output::Status(text) => report(&text),
                    Output::Result(result) if self.json => print(&result_line::json(&result))?,
                    Output::Result(result) => print(&result_line::text(&result))?,
                    Output::Decided(each, players) => {
                        print(&result_line::decided(&each, &players))?
                    }
                    Output::TournamentOver(summary) => print(&result_line::tournament(&summary))?,
                    Output::SaveReplay(bytes) => self.saving.push(self.disk.run(move |folders| {
                        let replay = Replay::from_bytes(&bytes).context(say!(replay_not_saved))?;
                        save_replay(folders, replay.ended(), &file_stem(&bytes, &replay), &bytes)
                    })),
                    Output::LoadSecrets(query) => self.keyring.load(&self.disk, query),
                    Output::SaveSecrets(accepted) => self.keyring.save(&self.disk, accepted),
                    Output::Exit(outcome) => return outcome.map_err(|why| anyhow!(why)),
                }
            }
            let mut bot = if !self.headless.is_done() { self.bot.as_mut() } else { None };
            let session = &mut self.headless.session;
            if let Some(bot) = &mut bot {
                bot.poll(clock::now(), session);
            }
            self.link.flush(clock::now(), session);

            let deadline = session.deadline();
            let timer = async {
                match bot {
                    Some(bot) => bot.wait(deadline).await?,
                    None => clock::until(deadline).await,
                }
                anyhow::Ok(())
            };
            let news = poll_fn(|task| match self.keyring.poll(task, session) {
                Poll::Pending => self.link.poll(task, clock::now(), session).map(|()| News::None),
                ready => ready,
            });
            tokio::select! {
                biased;
                news = news => if let News::Trouble(error) = news {
                    report(&format!("{error:#}"));
                },
                saved = poll_fn(|task| self.saving.poll(task)) => report_saved(saved),
                woken = timer => woken?,
            }
        }
    }

    async fn end(mut self) {
        let (goodbye, bot) = (self.link.close(), self.bot.map(BotPlayer::end));
        let both = join(OptionFuture::from(goodbye), OptionFuture::from(bot));
        // Whatever is not done by then is cut short.
        let _ = tokio::time::timeout(EXIT_TIMEOUT, both).await;
        while !self.saving.is_empty() {
            report_saved(poll_fn(|task| self.saving.poll(task)).await);
        }
        self.disk.finish().await;
    }
}

fn report_saved(saved: anyhow::Result<PathBuf>) {
    report(
        &saved.map_or_else(|error| format!("{error:#}"), |path| say!(saved, file = path.display())),
    );
}
