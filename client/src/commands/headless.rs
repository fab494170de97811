//! `minoduel bot`, and `minoduel watch --json`: a client with no screen. Standard output has only
//! results, and all else goes to standard error.

use std::{future::poll_fn, time::Duration};

use anyhow::{Context, bail};
use futures::future::{OptionFuture, join};
use minoduel_platform::{
    bot::BotPlayer,
    clock,
    folders::Folders,
    signals::{Signals, Stop},
};
use minoduel_shared::{
    Time,
    lockstep::Session,
    protocol::{ClientMessage, Hello, Identity, JoinRequest, Name, ServerMessage, Token},
};

use super::{print, report};
use crate::{
    cli::OutputArgs,
    net::{self, Address, Link, LinkEvent},
    saved::{SeatToken, save_replay},
    terminal::tell,
};

/// By then the usual lag allowance has gone, and the seat with it.
const GIVE_UP_AFTER: Duration = Duration::from_secs(90);

/// How long to stay after the last match, for its replay.
const REPLAY_TIMEOUT: Duration = Duration::from_secs(10);

struct Client {
    link: Link,
    bot: Option<BotPlayer>,
    output: OutputArgs,
    down_since: Option<Time>,
}

pub async fn run(
    address: Option<Address>,
    name: Name,
    entry: JoinRequest,
    bot: Option<BotPlayer>,
    output: OutputArgs,
) -> anyhow::Result<()> {
    let mut signals = Signals::listen().context("cannot listen for signals")?;
    let connection = tokio::select! {
        connection = net::find(address) => connection?,
        _ = signals.next() => return Ok(()),
    };
    let address = connection.address().clone();
    let claim = || SeatToken::claim(&Folders::find()?, &address, &name, entry.room.as_ref());
    let seat = bot.as_ref().and_then(|_| {
        claim().inspect_err(|error| tell(&format!("a restart would lose the seat: {error:#}"))).ok()
    });
    let token = seat.as_ref().map_or_else(|| Token(rand::random()), |seat| seat.token);
    let session = Session::new(Hello { name, token, bot: bot.is_some() }, Some(entry));
    let (link, task) = Link::start(session, address, Some(connection));

    let mut client = Client { link, bot, output, down_since: None };
    let (outcome, stop) = tokio::select! {
        outcome = client.run() => (outcome, Stop::Interrupt),
        stop = signals.next() => (Ok(()), stop),
    };
    if stop == Stop::Interrupt {
        client.link.session.request(ClientMessage::Leave);
        client.link.flush(clock::now());
        seat.into_iter().for_each(SeatToken::discard);
    }
    let bot = OptionFuture::from(client.bot.take().map(BotPlayer::end));
    drop(client);
    // A slow goodbye is cut short.
    let _ = tokio::time::timeout(Duration::from_secs(2), join(task, bot)).await;
    outcome
}

impl Client {
    async fn run(&mut self) -> anyhow::Result<()> {
        let (mut matches, mut done_at) = (0, None);
        loop {
            if let Some(result) = self.link.session.take_report()
                && (self.bot.is_none() || self.link.session.player().is_some())
            {
                print(&if self.output.json { report::json_line } else { report::text_line }(
                    &result,
                ))?;
                matches += 1;
                done_at = done_at.or((Some(matches) == self.output.matches).then(clock::now));
            }
            if let Some((_, Some(replay))) = self.link.session.take_replay() {
                match Folders::find().and_then(|home| save_replay(&home, &replay)) {
                    Ok(path) => tell(&format!("saved {}", path.display())),
                    Err(error) => tell(&format!("the replay is not saved: {error:#}")),
                }
            }
            match done_at {
                Some(at)
                    if !self.link.session.is_fetching() || clock::now() > at + REPLAY_TIMEOUT =>
                {
                    return Ok(());
                }
                _ => {}
            }
            let mut bot = self.bot.as_mut().filter(|_| done_at.is_none());
            bot.iter_mut().for_each(|bot| bot.poll(clock::now(), &mut self.link.session));
            self.link.flush(clock::now());

            let deadline = self.link.session.deadline();
            let alarm = async {
                match bot {
                    Some(bot) => bot.wait(deadline).await?,
                    None => clock::until(deadline).await,
                }
                anyhow::Ok(())
            };
            tokio::select! {
                biased;
                event = poll_fn(|task| self.link.poll_event(task)) => match self.take(clock::now(), event) {
                    // The matches that were asked for have been played.
                    Err(error) if done_at.is_some() => {
                        tell(&format!("the replay is not saved: {error:#}"));
                        return Ok(());
                    }
                    taken => taken?,
                },
                woken = alarm => woken?,
            }
        }
    }

    fn take(&mut self, now: Time, event: LinkEvent) -> anyhow::Result<()> {
        let (was_in_a_match, was_alone) = (self.is_in_a_match(), self.is_seated_alone());
        self.link.apply(now, &event)?;
        match event {
            LinkEvent::Down(error) if error.is_final() => return Err(error.into()),
            LinkEvent::Down(error) => match self.down_since {
                Some(since) if now > since + GIVE_UP_AFTER => return Err(error.into()),
                Some(_) => {}
                None => {
                    self.down_since = Some(now);
                    tell("the connection was lost; reconnecting");
                }
            },
            LinkEvent::Up(_) => {}
            LinkEvent::Message(message) => self.hear(message)?,
        }
        if was_in_a_match && self.link.session.game().is_none() {
            tell("the match is gone from the server");
        }
        if self.is_seated_alone() && !was_alone {
            tell("waiting for an opponent");
        }
        Ok(())
    }

    fn hear(&mut self, message: ServerMessage) -> anyhow::Result<()> {
        match message {
            ServerMessage::Welcome(_) if self.down_since.take().is_some() => tell("reconnected"),
            ServerMessage::Entered { room, name } => tell(&format!("in room {room} as {name}")),
            ServerMessage::Identity(Identity { guest: Some(why), .. }) => tell(&why.text),
            ServerMessage::Waiting => tell("waiting for players"),
            ServerMessage::Left(why) => bail!("{}", why.text),
            ServerMessage::Refused(why)
                if self.link.session.refused_entry(&why).is_some()
                    || &*why.code == "queue_full" =>
            {
                bail!("{}", why.text)
            }
            ServerMessage::Notice(notice) | ServerMessage::Refused(notice) => tell(&notice.text),
            _ => {}
        }
        Ok(())
    }

    fn is_seated_alone(&self) -> bool {
        let room = self.link.session.room();
        room.is_some_and(|room| room.my_seat().is_some() && room.state.seats.contains(&None))
    }

    fn is_in_a_match(&self) -> bool {
        self.link.session.game().is_some_and(|game| game.confirmed.result().is_none())
    }
}
