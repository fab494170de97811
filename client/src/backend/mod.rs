//! Carries out the app's effects with sockets, files and threads, and tells it what comes of them.

mod analyst;
mod files;
mod names;
mod search;
mod servers;

use std::task::{Context, Poll, ready};

use minoduel_frontend::{
    app::{App, Effect, Event, Purpose, Target, Worker},
    online::{Command, Intent, Naming},
    settings::Settings,
};
use minoduel_shared::{
    Time,
    protocol::{JoinRequest, Name, Role},
};
use minoduel_words::say;

use self::{
    analyst::Analyst,
    files::Files,
    names::{NameChange, Names},
    search::Searcher,
    servers::Servers,
};
use crate::{
    config,
    disk::Disk,
    keyring::News,
    net::{Destination, Link},
    storage::{Rename, remember_server, save_replay},
};

pub struct Backend {
    pub files: Files,
    pub names: Names,
    pub servers: Servers,
    pub searcher: Searcher,
    /// By [`Worker`].
    analysts: [Analyst; Worker::ALL.len()],
}

impl Backend {
    /// `saved` is what the settings file has. `name` is from the command line.
    pub fn new(disk: Disk, saved: &Settings, name: Option<Name>) -> Self {
        let (servers, searcher, analysts) = Default::default();
        Self {
            files: Files::new(disk, saved.clone()),
            names: Names::new(config::player_name(saved), name),
            servers,
            searcher,
            analysts,
        }
    }

    /// Gives any answer that there is at once.
    pub fn carry_out(&mut self, now: Time, effect: Effect) -> anyhow::Result<Option<Event>> {
        let (files, visit) = (&mut self.files, self.servers.visit.as_mut());
        match (effect, visit) {
            (Effect::Connect(target), _) => return self.connect(now, target).map(Some),
            (Effect::Disconnect { mut session, keeps_place }, Some(visit)) => {
                if !keeps_place {
                    visit.keyring.discard_seat(&files.disk);
                }
                self.servers.end_visit(now, &mut session);
            }
            (Effect::SearchServers(is_on), _) => self.searcher.set_searching(&files.disk, is_on),
            (Effect::RememberServer, Some(visit)) => {
                let address = visit.link.address().clone();
                files.write(move |folders| remember_server(folders, &address));
            }
            (Effect::OpenBrowser(route), _) => {
                return Ok(Some(Event::BrowserOpened(self.servers.open_browser(&route)?)));
            }
            (Effect::Identify(_, command), _) => return Ok(Some(Event::Approved(command))),
            (Effect::LoadSecrets(query), Some(visit)) => visit.keyring.load(&files.disk, query),
            (Effect::SaveSecrets(accepted), Some(visit)) => {
                visit.keyring.save(&files.disk, accepted)
            }
            (Effect::SaveName(name, naming), _) => return Ok(self.save_name(name, naming)),
            (Effect::SaveSettings(settings), _) => files.save_settings(*settings),
            (Effect::ListPlayers, _) => files.list_players(),
            (Effect::LoadBests, _) => files.load_bests(),
            (Effect::SaveBests(bests), _) => files.save_bests(bests),
            (Effect::Progress(request), _) => files.use_progress(request),
            (Effect::PeekReplay(name), _) => files.peek_replay(name),
            (Effect::SaveReplay { ended, stem, bytes }, _) => {
                files.write(move |folders| save_replay(folders, ended, &stem, &bytes).map(drop))
            }
            (Effect::ListReplays, _) => files.list_replays(),
            (Effect::LoadReplay(name), _) => files.load_replay(name),
            (Effect::ReadFile(kind, path), _) => files.read(kind, &path),
            (Effect::Download { name, bytes }, _) => files.download(name, bytes),
            (Effect::Analyse(worker, Some(task)), _) => self.analysts[worker as usize].start(task),
            (Effect::Analyse(worker, None), _) => {
                self.analysts[worker as usize] = Analyst::default()
            }
            // The rest are for a browser, or for a visit that has ended.
            _ => {}
        }
        Ok(None)
    }

    fn connect(&mut self, now: Time, target: Target) -> anyhow::Result<Event> {
        let (servers, player) = (&mut self.servers, self.names.in_use());
        match target {
            Target::Address(address, purpose) => {
                let destination = match purpose {
                    // A player chooses a room once they are there.
                    Purpose::Play => None,
                    Purpose::Watch => Some(Destination::Room(JoinRequest::new(None, Role::Watch))),
                    Purpose::Tv => Some(Destination::Tournament(None, Intent::Tv)),
                };
                Ok(servers.visit_remote(
                    now,
                    player,
                    Link::start(address.parse()?, None),
                    destination.as_ref(),
                    None,
                ))
            }
            Target::Hosted => servers.visit_hosted(now, player, JoinRequest::new(None, Role::Play)),
            Target::Private { level, setup } => servers.visit_private(now, player, level, setup),
        }
    }

    fn save_name(&mut self, name: Name, naming: Naming) -> Option<Event> {
        let in_use = self.names.in_use();
        let change = match (naming, &mut self.servers.visit) {
            (Naming::Chosen, _) => NameChange::rename(in_use, name),
            // A name from `--name` goes on leading to this player, as the command may be run again.
            (Naming::Renamed, _) if self.names.for_this_run.is_some() => {
                return Some(Event::Named(name));
            }
            (Naming::Renamed, Some(visit)) if name != visit.player => {
                NameChange::rename(visit.player.clone(), name)
            }
            (Naming::Switched, visit) => {
                if let Some(visit) = visit {
                    visit.player = name.clone();
                }
                if name == in_use {
                    return None;
                }
                NameChange::Switch(name)
            }
            _ => return None,
        };
        self.names.change(&self.files.disk, change);
        None
    }

    /// Tells the app the next news that is not from the socket.
    pub fn poll(&mut self, task: &mut Context<'_>, app: &mut App) -> Poll<()> {
        if let Poll::Ready(outcome) = self.names.poll(task) {
            self.name_changed(outcome, app);
            return Poll::Ready(());
        }
        for (analyst, worker) in self.analysts.iter_mut().zip(Worker::ALL) {
            if let Poll::Ready(answer) = analyst.poll(task) {
                app.handle(Event::Analysed(worker, answer));
                return Poll::Ready(());
            }
        }
        let event = match self.files.poll(task) {
            Poll::Ready(event) => event,
            Poll::Pending if let Poll::Ready(event) = self.searcher.poll(task) => Some(event),
            Poll::Pending => ready!(self.poll_keyring(task, app)),
        };
        event.into_iter().for_each(|event| app.handle(event));
        Poll::Ready(())
    }

    fn poll_keyring(&mut self, task: &mut Context<'_>, app: &mut App) -> Poll<Option<Event>> {
        let (Some(visit), Some(session)) = (&mut self.servers.visit, app.session_mut()) else {
            return Poll::Pending;
        };
        match ready!(visit.keyring.poll(task, session)) {
            News::Trouble(error) => return Poll::Ready(Some(Event::Failed(format!("{error:#}")))),
            News::Renamed(to)
                if self.names.for_this_run.is_none() && visit.player == self.names.in_use() =>
            {
                let rename = Rename { from: visit.player.clone(), to, is_for_servers: false };
                self.names.change(&self.files.disk, NameChange::Rename(rename));
            }
            News::Renamed(_) | News::None => {}
        }
        Poll::Ready(None)
    }

    fn name_changed(&mut self, outcome: anyhow::Result<NameChange>, app: &mut App) {
        app.handle(Event::Named(self.names.in_use()));
        match (outcome, &mut self.servers.visit) {
            (Ok(NameChange::Rename(Rename { from, to, .. })), Some(visit))
                if from == visit.player =>
            {
                visit.player = to.clone();
                visit.keyring.rename_seat(&self.files.disk, to.clone());
                if app.session().is_some_and(|it| it.name() != Some(&to)) {
                    app.handle(Event::Approved(Command::Rename(to)));
                }
            }
            (Ok(_), _) => {}
            (Err(error), _) => {
                app.handle(Event::Failed(say!(name_not_saved, why = format!("{error:#}"))))
            }
        }
    }

    /// Tells the session the next thing that happens on the socket.
    pub fn poll_socket(&mut self, task: &mut Context<'_>, app: &mut App) -> Poll<()> {
        match (app.now(), &mut self.servers.visit, app.session_mut()) {
            (now, Some(visit), Some(session)) => visit.link.poll(task, now, session),
            _ => Poll::Pending,
        }
    }

    /// Sends what the session has to say.
    pub fn flush(&mut self, app: &mut App) {
        if let (now, Some(visit), Some(session)) =
            (app.now(), &mut self.servers.visit, app.session_mut())
        {
            visit.link.flush(now, session);
        }
    }

    pub async fn stop(self) {
        self.servers.stop().await;
        self.files.disk.finish().await;
    }
}
