//! All of a server's tournaments, as a state machine: requests, reports and the time in.

use std::{sync::Arc, time::Duration};

use bytes::Bytes;
use minoduel_shared::{
    Time,
    fields::HasFields,
    protocol::{ExportChunk, Name, RoomSetup, Sentence, ServerMessage, Stage, TournamentRequest},
};
use tracing::info;

use super::{
    Noticeboard, Report, Services,
    record::{Record, Tournament},
};
use crate::{
    name_key::NameKey,
    profile::Profile,
    refusal::{Refusal, notice},
    room::Command,
};

const MAX_OPEN: usize = 64;
const MAX_OPEN_PER_ADDRESS: usize = 8;
/// Of those that ended with no match played, which cost nothing to make, only the latest are kept.
const MAX_UNPLAYED: usize = 32;
/// How often the timers are looked at while a tournament is open.
const TICK: Duration = Duration::from_millis(200);
/// A tick that is later than this shows that the server has stood still.
const STALL: Duration = Duration::from_secs(1);
const ROLL_CALL_INTERVAL: Duration = Duration::from_secs(1);
/// Half of what an outbox holds.
const CHUNK_BYTES: usize = 32 * 1024;
const KEY_PREFIX: &str = "tournament/";

pub struct Registry {
    services: Services,
    noticeboard: Arc<Noticeboard>,
    /// The oldest first.
    all: Vec<Tournament>,
    editions: u64,
    due: Option<Time>,
    roll_call_at: Time,
}

impl Registry {
    pub(super) fn new(services: Services, noticeboard: Arc<Noticeboard>) -> Self {
        Self {
            services,
            noticeboard,
            all: Vec::new(),
            editions: 0,
            due: None,
            roll_call_at: Time::ZERO,
        }
    }

    /// Takes a document of the store's, unless it is no tournament.
    pub fn restore(&mut self, key: &str, json: &str) -> anyhow::Result<()> {
        if let Some(id) = key.strip_prefix(KEY_PREFIX) {
            let tournament = Tournament::restore(id.parse()?, json)?;
            if self.all.iter().all(|known| known.id != tournament.id) {
                self.insert(tournament);
            }
        }
        Ok(())
    }

    /// Gives the rooms that have been restored back to their tournaments, and closes the others.
    pub fn adopt_rooms(&mut self, now: Time) {
        self.all.sort_by_key(|it| it.record.created);
        let rest = self.services.timing.follow_delay;
        for room in self.services.lobby.handles() {
            let booked = room.inspect(|room| Some((room.name().clone(), room.booking()?.clone())));
            let Some((name, booking)) = booked.flatten() else { continue };
            let tournament = self.all.iter_mut().find(|it| it.id == booking.tournament);
            let is_kept = tournament.is_some_and(|it| {
                it.calls.iter().any(|call| call.id == booking.call)
                    || it.adopt(now, room.clone(), name, &booking, rest)
            });
            if !is_kept {
                room.tell(now, Command::Close(Refusal::MatchOver));
            }
        }
        (0..self.all.len()).for_each(|at| self.settle(now, at));
    }

    pub fn request(
        &mut self,
        now: Time,
        unix_seconds: u64,
        who: &Profile,
        request: TournamentRequest,
    ) -> Result<ServerMessage, Refusal> {
        let (at, done) = match request {
            TournamentRequest::List { offset } => return Ok(self.noticeboard.page(who, offset)),
            TournamentRequest::Follow(_) => unreachable!("its connection does that"),
            TournamentRequest::Export { name, is_csv, offset } => {
                let (file, digest) = self.export(now, name.as_ref(), is_csv)?;
                let bytes = file.iter().skip(offset as usize).take(CHUNK_BYTES).copied().collect();
                return Ok(ServerMessage::Export(ExportChunk {
                    digest,
                    total: file.len() as u32,
                    bytes,
                }));
            }
            TournamentRequest::Organise { name, action, agreed } => {
                let mut at = self.find(now, name.as_ref())?;
                // One that has just ended is still shown, but is hardly meant.
                if name.is_none() && self.all[at].stage().is_over() {
                    at = self.all.iter().rposition(|it| !it.stage().is_over()).unwrap_or(at);
                }
                let answer = self.all[at].organise(now, &self.services, who, action, agreed)?;
                self.roll_call_at = now;
                self.settle(now, at);
                return Ok(answer);
            }
            TournamentRequest::Create { name, setup } => {
                self.create(now, unix_seconds, who, name, setup)?
            }
            TournamentRequest::SignUp(name) => {
                let at = self.find(now, Some(&name))?;
                (at, self.all[at].sign_up(who)?)
            }
            TournamentRequest::Withdraw(name) => {
                let at = self.find(now, Some(&name))?;
                let tournament = &mut self.all[at];
                let entrant = tournament.entrant_of(who).ok_or(Refusal::NotEntered)?.name.clone();
                tournament.withdraw(&entrant)?;
                tournament.changed();
                (at, format!("you have withdrawn from {name}"))
            }
        };
        self.settle(now, at);
        Ok(ServerMessage::Done(Sentence::lossy(&done)))
    }

    pub fn export(
        &mut self,
        now: Time,
        name: Option<&Name>,
        is_csv: bool,
    ) -> Result<(Bytes, u64), Refusal> {
        let at = self.find(now, name)?;
        Ok(self.all[at].export(is_csv))
    }

    /// With no name, the present one, or else the latest.
    fn find(&self, now: Time, name: Option<&Name>) -> Result<usize, Refusal> {
        let posted = self.noticeboard.find(now, name);
        let found = posted.and_then(|posted| self.all.iter().position(|it| it.id == posted.id));
        match name {
            Some(name) => found.ok_or_else(|| Refusal::NoSuchTournament(name.clone())),
            None => found.or(self.all.len().checked_sub(1)).ok_or(Refusal::NoTournament),
        }
    }

    fn create(
        &mut self,
        now: Time,
        created: u64,
        who: &Profile,
        name: Name,
        setup: RoomSetup,
    ) -> Result<(usize, String), Refusal> {
        let open = || self.all.iter().filter(|it| !it.stage().is_over());
        if open().any(|it| NameKey::of(&it.record.name) == NameKey::of(&name)) {
            return Err(Refusal::TournamentExists(name));
        }
        if open().count() >= MAX_OPEN {
            return Err(Refusal::TooManyTournaments("the server", MAX_OPEN));
        }
        if !who.is_host
            && open().filter(|it| it.record.maker == who.address).count() >= MAX_OPEN_PER_ADDRESS
        {
            return Err(Refusal::TooManyTournaments("your address", MAX_OPEN_PER_ADDRESS));
        }
        let record = Record {
            name: name.clone(),
            created,
            setup,
            stage: Stage::SignUp,
            organiser: who.name.clone().ok_or(Refusal::Anonymous)?,
            organisers_device: who.device.ok_or(Refusal::NoDevice)?,
            entrants: Vec::new(),
            applicants: Vec::new(),
            bracket: None,
            counted: Default::default(),
            maker: who.address,
        };
        let mut tournament = Tournament::new(rand::random(), record)?;
        (tournament.record.setup.options, tournament.made_at) =
            (tournament.options.changes(), Some(now));
        self.forget_unplayed();
        info!("tournament {name}: created by {}", tournament.record.organiser);
        let mut done = format!("{name} is open for sign-up, and you are its organiser");
        if let Some(earlier) = self.insert(tournament) {
            done += &format!("; the earlier one is now called {}", self.all[earlier].record.name);
            self.settle(now, earlier);
        }
        Ok((self.all.len() - 1, done))
    }

    /// A club uses one name every week, so an earlier one gives it up. Gives that one's index.
    fn insert(&mut self, tournament: Tournament) -> Option<usize> {
        let position = |all: &[Tournament], name: &Name| {
            let key = NameKey::of(name);
            all.iter().position(|it| NameKey::of(&it.record.name) == key)
        };
        let (name, earlier) =
            (&tournament.record.name, position(&self.all, &tournament.record.name));
        if let Some(at) = earlier {
            let free = (1..)
                .map(|number| name.numbered(number))
                .find(|it| position(&self.all, it).is_none());
            self.all[at].record.name = free.expect("numbers do not run out");
            self.all[at].changed();
        }
        self.all.push(tournament);
        earlier
    }

    fn forget_unplayed(&mut self) {
        let is_unplayed =
            |it: &Tournament| it.stage().is_over() && it.calls.is_empty() && !it.has_history();
        if self.all.iter().filter(|it| is_unplayed(it)).count() >= MAX_UNPLAYED
            && let Some(oldest) = self.all.iter().position(is_unplayed)
        {
            let forgotten = self.all.remove(oldest);
            self.noticeboard.take_down(&forgotten.record.name);
            self.services.store.keep(format!("{KEY_PREFIX}{}", forgotten.id), None::<&Record>);
        }
    }

    pub(super) fn advance(&mut self, now: Time, reports: Vec<Report>) -> Option<Time> {
        let stall = self.due.map(|due| now.saturating_sub(due)).filter(|&late| late > STALL);
        for Report { tournament, call, status } in reports {
            if let Some(tournament) = self.all.iter_mut().find(|it| it.id == tournament) {
                tournament.take_report(now, call, status, self.services.timing.follow_delay);
            }
        }
        let is_active = |it: &Tournament| !it.stage().is_over() || !it.calls.is_empty();
        let people = (now >= self.roll_call_at && self.all.iter().any(is_active)).then(|| {
            self.roll_call_at = now + ROLL_CALL_INTERVAL;
            self.services.people.admitted()
        });
        for at in 0..self.all.len() {
            let tournament = &mut self.all[at];
            if is_active(tournament) {
                stall.inspect(|&stall| tournament.forgive(stall));
                people.as_ref().inspect(|people| tournament.take_roll(people));
                tournament.pause_if_deserted(now);
                // Nobody can say ready on a server that is stopping.
                if !self.services.lobby.is_stopping() {
                    tournament.run_timers(now);
                }
            }
            self.settle(now, at);
        }
        self.due = self.all.iter().any(is_active).then_some(now + TICK);
        self.due
    }

    /// Does all that follows from a change. It is saved before any room closes, so that a crash
    /// leaves a result in one of the two.
    fn settle(&mut self, now: Time, at: usize) {
        let tournament = &mut self.all[at];
        if !std::mem::replace(&mut tournament.is_saved, true) {
            tournament.sort_by_rating(&self.services.store.ratings);
            tournament.ended_at =
                tournament.stage().is_over().then(|| tournament.ended_at.unwrap_or(now));
            self.services
                .store
                .keep(format!("{KEY_PREFIX}{}", tournament.id), Some(&tournament.record));
        }
        tournament.close_rooms(now);
        let called = tournament.call_matches(now, &self.services);
        tournament.tell_rooms(now);
        if !std::mem::replace(&mut tournament.is_posted, true) {
            self.editions += 1;
            self.noticeboard.post(now, self.editions, tournament);
        }
        // They may be following something else.
        if !called.is_empty() {
            let text = format!("you are called to a match of {}", tournament.record.name);
            for (_, outbox) in self
                .services
                .people
                .admitted()
                .iter()
                .filter(|(who, _)| called.contains(&who.secret))
            {
                tournament.notices.push((outbox.clone(), notice("called", &text)));
            }
        }
        for (outbox, notice) in tournament.notices.drain(..) {
            outbox.send(&ServerMessage::Notice(notice));
        }
    }
}
