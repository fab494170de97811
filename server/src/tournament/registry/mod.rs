//! All of a server's tournaments and seasons, as a state machine: requests, reports and the time in.

mod creating;
mod reading;
mod seasons;

use std::{
    panic::{AssertUnwindSafe, catch_unwind, resume_unwind},
    sync::Arc,
    time::Duration,
};

use minoduel_shared::{
    Time,
    protocol::{Done, Name, PlayerId, Refusal, Reply, Seeding, Stage, TournamentRequest},
};
use tracing::info;

use super::{
    archive::Archive,
    entrants::Entrant,
    export::Exports,
    feed::TournamentFeed,
    inbox::{Inbox, Message, Report},
    model::Tournament,
    organising::{Answer, Order, may_reopen, organise},
    retention,
    roles::Creator,
    season::Seasons,
    services::Services,
    stored::{self, Document, EndedMatch, Upgrade},
};
use crate::{
    identity::{NameKey, Profile},
    room::{Booking, Command},
    store::Record,
};

/// How often the timers are looked at while a tournament is open.
const TICK: Duration = Duration::from_millis(200);
/// A tick that is later than this shows that the server has stood still.
const STALL: Duration = Duration::from_secs(1);
const ROLL_CALL_INTERVAL: Duration = Duration::from_secs(1);

pub struct Registry {
    services: Services,
    feed: Arc<TournamentFeed>,
    inbox: Arc<Inbox>,
    /// The oldest first.
    all: Vec<Tournament>,
    /// By tournament, only while the server starts.
    upgrades: Vec<(u64, Upgrade)>,
    seasons: Seasons,
    archive: Archive,
    exports: Exports,
    due: Option<Time>,
    roll_call_at: Time,
}

impl Registry {
    pub(super) fn new(services: Services, feed: Arc<TournamentFeed>, inbox: Arc<Inbox>) -> Self {
        let (all, upgrades, seasons, archive, exports) = Default::default();
        Self {
            services,
            feed,
            inbox,
            all,
            upgrades,
            seasons,
            archive,
            exports,
            due: None,
            roll_call_at: Time::ZERO,
        }
    }

    /// Takes a document of the store's, unless it is neither a tournament nor a season.
    pub fn restore(&mut self, key: &str, json: &str) -> anyhow::Result<()> {
        if let Some((tournament, upgrade)) = stored::read(key, json)? {
            self.upgrades.extend(upgrade.map(|it| (tournament.id, it)));
            self.all.push(tournament);
        }
        self.seasons.restore(key, json)
    }

    /// A rename is stored before the tournaments hear of it, so a crash can leave them with the old name.
    /// `name_of` gives the name that a player owns.
    pub fn update_names(&mut self, name_of: impl Fn(PlayerId) -> Option<Name>) {
        self.all.iter_mut().for_each(|it| it.update_names(&name_of));
        self.seasons.update_names(&self.services.store, name_of);
    }

    /// Goes on from where the last run stopped, once all documents and rooms are restored. A document
    /// of version 1 may have missed some of the `ended` matches.
    pub fn resume(&mut self, now: Time, ended: &[EndedMatch]) {
        self.all.sort_by_key(|it| it.terms.created);
        for (id, upgrade) in std::mem::take(&mut self.upgrades) {
            if let Some(at) = self.position(id) {
                upgrade.finish(&mut self.all[at], ended);
            }
        }
        // Each has to be filed before any is seeded by its season.
        self.all.iter().for_each(|it| self.archive.file(it));
        self.adopt_calls(now);
        self.apply_sanctions(now, &[]);
    }

    /// Gives the restored rooms back to their tournaments, and closes the others. Those that were too
    /// old to come back have left their results in the inbox.
    fn adopt_calls(&mut self, now: Time) {
        let mut adopt = |booking: &Booking, room| {
            let tournament = self.all.iter_mut().find(|it| it.id == booking.tournament);
            let play = tournament.filter(|it| !it.is_closed).and_then(|it| it.play_mut(now));
            play.is_some_and(|(play, cx)| play.adopt(cx, booking, room))
        };
        for room in self.services.lobby.handles() {
            let booked = room.inspect(|room| {
                Some((room.name().clone(), room.booking()?.clone(), room.booking_status()))
            });
            let Some((name, booking, status)) = booked.flatten() else { continue };
            // The result of a match that is over is in its bracket already.
            if !status.is_over && adopt(&booking, Some((room.clone(), name))) {
                let Booking { tournament, call, .. } = booking;
                self.inbox.push(Message::Report(Report { tournament, call, status }));
            } else {
                room.tell(now, Command::Close(Refusal::MatchOver));
            }
        }
        for booking in self.inbox.bookings() {
            adopt(&booking, None);
        }
    }

    /// Takes these players out, who have just been banned, and notes whose tournaments are not to be shown.
    pub fn apply_sanctions(&mut self, now: Time, banned: &[PlayerId]) {
        self.read_inbox(now);
        let silences = |creator: Option<Creator>| {
            creator.is_some_and(|it| self.services.sanctions.silences(now, it.player, it.device))
        };
        self.seasons.iter_mut().for_each(|it| it.is_silenced = silences(it.creator));
        for tournament in &mut self.all {
            banned.iter().for_each(|&player| tournament.expel(now, player));
            let is_silenced = silences(tournament.roles.creator);
            tournament.pending.needs_posting |= tournament.roles.is_silenced != is_silenced;
            tournament.roles.is_silenced = is_silenced;
        }
        self.settle_all(now);
    }

    /// The player's devices may be in other hands.
    pub fn forget_devices_of(&mut self, player: PlayerId) {
        for tournament in &mut self.all {
            let organiser = &mut tournament.roles.organiser;
            if organiser.player == Some(player) && organiser.device.take().is_some() {
                tournament.changed();
            }
        }
    }

    /// `owned` is the name that they have owned until now.
    pub fn rename(&mut self, now: Time, player: PlayerId, owned: Option<&NameKey>, name: &Name) {
        for tournament in &mut self.all {
            owned.into_iter().for_each(|old| tournament.entrants.bind(player, old));
            tournament.rename(player, name);
        }
        self.seasons.update_names(&self.services.store, |id| (id == player).then(|| name.clone()));
        self.settle_all(now);
        self.roll_call_at = now;
    }

    /// `named` has for each name that an organiser has typed the player who has it, if there is one.
    pub fn request(
        &mut self,
        now: Time,
        unix_seconds: u64,
        who: &Profile,
        request: TournamentRequest,
        named: Vec<Option<Entrant>>,
    ) -> Result<Reply, Refusal> {
        // A match that has just ended comes before whatever is asked about it.
        self.read_inbox(now);
        let (at, done, wants_export) = match request {
            // A connection answers these from the feed.
            TournamentRequest::List { .. } | TournamentRequest::Follow(_) => {
                return Err(Refusal::UnknownRequest);
            }
            TournamentRequest::Create { name, setup, season, like, wants_export } => {
                let new = creating::NewTournament { name, setup, season, like };
                let done = self.create(now, unix_seconds, who, new)?;
                self.announce(now, who, self.all.len() - 1);
                (self.all.len() - 1, done, wants_export)
            }
            TournamentRequest::SignUp(name) => {
                let at = self.find(now, Some(&name))?;
                (at, self.all[at].sign_up(who)?, false)
            }
            TournamentRequest::Withdraw(name) => {
                let at = self.find(now, Some(&name))?;
                (at, self.all[at].leave(now, who.id)?, false)
            }
            TournamentRequest::Organise { name, action, agreed, wants_export } => {
                let at = self.find_to_organise(now, name.as_ref())?;
                if may_reopen(&self.all[at], &action) {
                    retention::admit_open(&self.all, who, self.all[at].roles.address)?;
                }
                self.update_season(at);
                let order = Order { now, who, unix_seconds, action, named, agreed };
                let done = match organise(&mut self.all[at], &self.services, order)? {
                    Answer::Done(done) => done,
                    Answer::Preview(preview) => return Ok(Reply::Preview(preview)),
                    Answer::Delete => return Ok(Reply::Done(self.delete(now, at), None)),
                };
                info!("tournament {}: {done}", self.all[at].terms.name);
                self.all[at].changed();
                self.roll_call_at = now;
                (at, done, wants_export)
            }
        };
        self.settle(now, at);
        if wants_export {
            let first = self.exports.json_of(&self.all[at]).chunk(0);
            return Ok(Reply::DoneWithExport(done, None, first));
        }
        Ok(Reply::Done(done, None))
    }

    /// With no name, the present one, or else the latest.
    fn find(&self, now: Time, name: Option<&Name>) -> Result<usize, Refusal> {
        let found = self.feed.find(now, name).and_then(|posted| self.position(posted.id));
        match name {
            Some(name) => found.ok_or_else(|| {
                let listed = self.all.iter().filter(|it| !it.is_unlisted());
                Refusal::NoSuchTournament(
                    name.clone(),
                    name.nearest(listed.map(|it| &it.terms.name)),
                )
            }),
            None => found
                .or(self.all.iter().rposition(|it| !it.is_unlisted()))
                .ok_or(Refusal::NoTournament),
        }
    }

    /// One that has just ended is still shown, but is hardly meant while another is open.
    fn find_to_organise(&self, now: Time, name: Option<&Name>) -> Result<usize, Refusal> {
        let at = self.find(now, name)?;
        if name.is_none() && self.all[at].is_over() {
            return Ok(self.all.iter().rposition(|it| !it.is_over()).unwrap_or(at));
        }
        Ok(at)
    }

    fn position(&self, id: u64) -> Option<usize> {
        self.all.iter().position(|it| it.id == id)
    }

    fn delete(&mut self, now: Time, at: usize) -> Done {
        let mut deleted = self.all.remove(at);
        self.feed.take_down(&deleted.terms.name);
        self.archive.remove(deleted.id);
        self.services.store.keep(stored::key(deleted.id), None::<&()>);
        if let Some((play, _)) = deleted.play_mut(now) {
            play.close_rooms(now);
        }
        info!("tournament {}: deleted", deleted.terms.name);
        Done::Deleted(deleted.terms.name)
    }

    pub(super) fn advance(&mut self, now: Time) -> Option<Time> {
        self.read_inbox(now);
        let stall = self.due.map(|due| now.saturating_sub(due)).filter(|&late| late > STALL);
        if now >= self.roll_call_at && self.all.iter().any(Tournament::is_active) {
            self.roll_call_at = now + ROLL_CALL_INTERVAL;
            let connected = self.services.people.connected();
            let connected: Vec<_> = connected.iter().map(|(who, _)| &**who).collect();
            self.all.iter_mut().filter(|it| it.is_active()).for_each(|it| it.take_roll(&connected));
        }
        // Nobody can say ready on a server that is stopping.
        if !self.services.lobby.is_stopping() {
            let open = self.all.iter_mut().filter(|it| !it.is_over());
            for (play, cx) in open.filter_map(|it| it.play_mut(now)) {
                if let Some(stall) = stall {
                    play.calls.forgive(stall);
                }
                play.run_timers(cx);
            }
        }
        self.settle_all(now);
        self.due = self.all.iter().any(Tournament::is_active).then_some(now + TICK);
        self.due
    }

    fn read_inbox(&mut self, now: Time) {
        while let Some(message) = self.inbox.pop() {
            match message {
                Message::Result(booking, record) => self.store_result(now, &booking, *record),
                Message::Report(Report { tournament, call, status }) => {
                    let Some(at) = self.position(tournament) else { continue };
                    if let Some((play, cx)) = self.all[at].play_mut(now) {
                        play.take_status(cx, call, status, self.services.timing.follow_delay);
                    }
                }
            }
        }
    }

    /// The result and what it changes in its tournament are stored together or not at all.
    fn store_result(&mut self, now: Time, booking: &Booking, record: Record) {
        let Services { store, timing, .. } = &self.services;
        let tournament = self.all.iter_mut().find(|it| it.id == booking.tournament);
        let counting = AssertUnwindSafe(|| {
            let tournament = tournament?;
            let (play, cx) = tournament.play_mut(now)?;
            play.take_result(cx, booking.call, &record, timing.follow_delay);
            tournament.take_change(&store.ratings).then(|| Document::of(tournament))
        });
        match catch_unwind(counting) {
            Ok(Some(document)) => {
                self.exports.outdate(booking.tournament);
                store.record_with(record, stored::key(booking.tournament), &document);
            }
            Ok(None) => store.record(record),
            // A fault in a tournament must not cost the history a match.
            Err(panic) => {
                store.record(record);
                resume_unwind(panic);
            }
        }
    }

    fn settle_all(&mut self, now: Time) {
        (0..self.all.len()).for_each(|at| self.settle(now, at));
    }

    /// Tells a tournament what it needs to know of its season.
    fn update_season(&mut self, at: usize) {
        let tournament = &mut self.all[at];
        let season = tournament.terms.season.and_then(|id| self.seasons.get(id));
        let is_seeded_by_it = tournament.terms.options.seeding == Seeding::Season
            && tournament.state() == Stage::SignUp;
        let table = if is_seeded_by_it { season.map(|it| it.table(&self.archive)) } else { None };
        tournament.season_places = table.map(|it| it.places()).unwrap_or_default();
        tournament.season_name = season.map(|it| it.name.clone());
    }

    /// Does all that follows from a change.
    fn settle(&mut self, now: Time, at: usize) {
        if self.all[at].pending.needs_posting {
            self.update_season(at);
        }
        let (tournament, Services { store, people, .. }) = (&mut self.all[at], &self.services);
        if tournament.take_change(&store.ratings) {
            self.exports.outdate(tournament.id);
            store.keep(stored::key(tournament.id), Some(&Document::of(tournament)));
        }
        tournament.call_matches(now, &self.services);
        if std::mem::take(&mut tournament.pending.needs_posting) {
            self.feed.post(now, tournament);
            self.archive.file(tournament);
        }
        let notices = std::mem::take(&mut tournament.pending.notices);
        if !notices.is_empty() {
            for (who, outbox) in people.connected() {
                let own = notices.iter().filter(|(player, _)| *player == who.id);
                own.for_each(|(_, notice)| outbox.notify(notice.clone()));
            }
        }
    }
}
