//! All of a server's tournaments, as a state machine: requests, reports and the time in.

use std::{sync::Arc, time::Duration};

use bytes::Bytes;
use minoduel_shared::{
    Time,
    fields::HasFields,
    protocol::{
        Change, Done, ExportChunk, Name, OrganiserAction, PlayerId, Refusal, Reply, RoomSetup,
        Stage, TournamentRequest,
    },
};
use tracing::info;

use super::{
    News, Noticeboard, Report, Services,
    organiser::preview,
    record::{Author, Entrant, Organiser, Record, Tournament},
    stored,
};
use crate::{
    identity::{NameKey, Profile},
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
            let (record, is_saved) = stored::read(json)?;
            let tournament = Tournament { is_saved, ..Tournament::restore(id.parse()?, record)? };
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
        self.apply_sanctions(now, &[]);
    }

    /// Takes these players out, who have just been banned, and notes whose tournaments are not to be shown.
    pub fn apply_sanctions(&mut self, now: Time, banned: &[PlayerId]) {
        for at in 0..self.all.len() {
            let (tournament, sanctions) = (&mut self.all[at], &self.services.sanctions);
            banned.iter().for_each(|&player| tournament.expel(player));
            let is_silenced = tournament
                .record
                .author
                .is_some_and(|it| sanctions.silences(now, it.player, it.device));
            tournament.is_posted &=
                std::mem::replace(&mut tournament.is_silenced, is_silenced) == is_silenced;
            self.settle(now, at);
        }
    }

    /// The player's devices may be in other hands.
    pub fn forget_devices_of(&mut self, player: PlayerId) {
        for tournament in
            self.all.iter_mut().filter(|it| it.record.organiser.player == Some(player))
        {
            if tournament.record.organiser.device.take().is_some() {
                tournament.changed();
            }
        }
    }

    pub fn rename(&mut self, now: Time, player: PlayerId, name: &Name) {
        for at in 0..self.all.len() {
            self.all[at].rename(player, name);
            self.settle(now, at);
        }
        self.roll_call_at = now;
    }

    /// `named` is the player who has the name that an organiser has typed, if there is one.
    pub fn request(
        &mut self,
        now: Time,
        unix_seconds: u64,
        who: &Profile,
        request: TournamentRequest,
        named: Option<Entrant>,
    ) -> Result<Reply, Refusal> {
        let (at, done) = match request {
            TournamentRequest::List { .. } | TournamentRequest::Follow(_) => {
                unreachable!("these need only the noticeboard")
            }
            TournamentRequest::Export { name, is_csv, offset } => {
                let (file, digest) = self.export(now, name.as_ref(), is_csv)?;
                let bytes = file.iter().skip(offset as usize).take(CHUNK_BYTES).copied().collect();
                return Ok(Reply::Export(ExportChunk { digest, total: file.len() as u32, bytes }));
            }
            TournamentRequest::Organise { name, action: OrganiserAction::Delete, agreed } => {
                return self.delete(now, who, name.as_ref(), agreed);
            }
            TournamentRequest::Organise { name, action, agreed } => {
                let mut at = self.find(now, name.as_ref())?;
                // One that has just ended is still shown, but is hardly meant.
                if name.is_none() && self.all[at].stage().is_over() {
                    at = self.all.iter().rposition(|it| !it.stage().is_over()).unwrap_or(at);
                }
                let answer =
                    self.all[at].organise(now, &self.services, who, action, named, agreed)?;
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
                let entrant =
                    tournament.entrant_of(who.id).ok_or(Refusal::NotEntered)?.name.clone();
                tournament.withdraw(&entrant)?;
                tournament.changed();
                (at, Done::YouWithdrew(name))
            }
        };
        self.settle(now, at);
        Ok(Reply::Done(done, None))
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
            None => found
                .or(self.all.iter().rposition(|it| !it.is_unlisted()))
                .ok_or(Refusal::NoTournament),
        }
    }

    fn create(
        &mut self,
        now: Time,
        created: u64,
        who: &Profile,
        name: Name,
        setup: RoomSetup,
    ) -> Result<(usize, Done), Refusal> {
        let open = || self.all.iter().filter(|it| !it.stage().is_over());
        if open().any(|it| NameKey::of(&it.record.name) == NameKey::of(&name)) {
            return Err(Refusal::TournamentExists(name));
        }
        if open().count() >= MAX_OPEN {
            return Err(Refusal::TooManyTournaments(MAX_OPEN as u32));
        }
        if !who.is_host
            && open().filter(|it| it.record.maker == who.origin.address).count()
                >= MAX_OPEN_PER_ADDRESS
        {
            return Err(Refusal::TooManyOwnTournaments(MAX_OPEN_PER_ADDRESS as u32));
        }
        let record = Record {
            name: name.clone(),
            created,
            setup,
            stage: Stage::SignUp,
            organiser: Organiser::new(who.name().ok_or(Refusal::Anonymous)?.clone(), Some(who.id)),
            author: Some(Author { player: Some(who.id), device: who.device }),
            entrants: Vec::new(),
            applicants: Vec::new(),
            bracket: None,
            maker: who.origin.address,
        };
        let mut tournament = Tournament::new(rand::random(), record)?;
        (tournament.record.setup.options, tournament.made_at) =
            (tournament.options.changes(), Some(now));
        self.forget_unplayed();
        info!("tournament {name}: created by {}", tournament.record.organiser.name);
        let earlier = self.insert(tournament).map(|at| {
            self.settle(now, at);
            self.all[at].record.name.clone()
        });
        Ok((self.all.len() - 1, Done::Created { name, earlier }))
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
            self.remove(oldest);
        }
    }

    fn remove(&mut self, at: usize) -> Tournament {
        let removed = self.all.remove(at);
        self.noticeboard.take_down(&removed.record.name);
        self.services.store.keep(format!("{KEY_PREFIX}{}", removed.id), None::<&()>);
        removed
    }

    fn delete(
        &mut self,
        now: Time,
        who: &Profile,
        name: Option<&Name>,
        agreed: Option<u64>,
    ) -> Result<Reply, Refusal> {
        if !who.is_host {
            return Err(Refusal::NotHost);
        }
        let at = self.find(now, name)?;
        let name = self.all[at].record.name.clone();
        if let Some(preview) = preview(vec![Change::Deleted(name.clone())], agreed) {
            return Ok(preview);
        }
        for call in self.remove(at).calls {
            call.room.tell(now, Command::Close(Refusal::MatchOver));
        }
        info!("tournament {name}: deleted");
        Ok(Reply::Done(Done::Deleted(name), None))
    }

    pub(super) fn advance(&mut self, now: Time, reports: Vec<News>) -> Option<Time> {
        let stall = self.due.map(|due| now.saturating_sub(due)).filter(|&late| late > STALL);
        reports.into_iter().for_each(|news| self.take_news(now, news));
        let is_active = |it: &Tournament| !it.stage().is_over() || !it.calls.is_empty();
        let people = (now >= self.roll_call_at && self.all.iter().any(is_active)).then(|| {
            self.roll_call_at = now + ROLL_CALL_INTERVAL;
            self.services.people.connected()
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

    fn take_news(&mut self, now: Time, news: News) {
        let Services { store, timing, .. } = &self.services;
        match news {
            News::Status(Report { tournament, call, status }) => {
                if let Some(tournament) = self.all.iter_mut().find(|it| it.id == tournament) {
                    tournament.take_report(now, call, status, timing.follow_delay);
                }
            }
            News::Result(booking, record) => {
                let Some(tournament) = self.all.iter_mut().find(|it| it.id == booking.tournament)
                else {
                    store.record(*record);
                    return;
                };
                tournament.take_result(now, &booking, &record, timing.follow_delay);
                let document = stored::Document::from(&tournament.record);
                store.record_with(*record, format!("{KEY_PREFIX}{}", tournament.id), &document);
            }
        }
    }

    /// Does all that follows from a change. It is saved before any room closes, so that a crash
    /// leaves a result in one of the two.
    fn settle(&mut self, now: Time, at: usize) {
        let tournament = &mut self.all[at];
        if !std::mem::replace(&mut tournament.is_saved, true) {
            tournament.sort_by_rating(&self.services.store.ratings);
            tournament.ended_at =
                tournament.stage().is_over().then(|| tournament.ended_at.unwrap_or(now));
            self.services.store.keep(
                format!("{KEY_PREFIX}{}", tournament.id),
                Some(&stored::Document::from(&tournament.record)),
            );
        }
        tournament.close_rooms(now);
        tournament.call_matches(now, &self.services);
        tournament.tell_rooms(now);
        if !std::mem::replace(&mut tournament.is_posted, true) {
            self.editions += 1;
            self.noticeboard.post(now, self.editions, tournament);
        }
        let notices = std::mem::take(&mut tournament.notices);
        if !notices.is_empty() {
            for (who, outbox) in self.services.people.connected() {
                let own = notices.iter().filter(|(player, _)| *player == who.id);
                own.for_each(|(_, notice)| outbox.notify(notice.clone()));
            }
        }
    }
}
