//! All of a server's tournaments, as a state machine: requests, reports and the time in.

use std::{
    panic::{AssertUnwindSafe, catch_unwind, resume_unwind},
    sync::Arc,
    time::Duration,
};

use minoduel_shared::{
    Time,
    protocol::{Done, Name, Notice, PlayerId, Refusal, Reply, RoomSetup, TournamentRequest},
};
use rand::RngExt;
use tracing::info;

use super::{
    entrants::Entrant,
    export::{Exports, File},
    feed::TournamentFeed,
    inbox::{Inbox, Message, Report},
    model::Tournament,
    organising::{Answer, Order, may_reopen, organise},
    retention,
    roles::Roles,
    services::Services,
    stored::{self, Document, EndedMatch, Upgrade},
    terms::Terms,
};
use crate::{
    identity::Profile,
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
    exports: Exports,
    due: Option<Time>,
    roll_call_at: Time,
}

impl Registry {
    pub(super) fn new(services: Services, feed: Arc<TournamentFeed>, inbox: Arc<Inbox>) -> Self {
        let (all, upgrades, exports) = Default::default();
        Self { services, feed, inbox, all, upgrades, exports, due: None, roll_call_at: Time::ZERO }
    }

    /// Takes a document of the store's, unless it is no tournament.
    pub fn restore(&mut self, key: &str, json: &str) -> anyhow::Result<()> {
        if let Some((tournament, upgrade)) = stored::read(key, json)? {
            self.upgrades.extend(upgrade.map(|it| (tournament.id, it)));
            self.all.push(tournament);
        }
        Ok(())
    }

    /// A rename is stored before the tournaments hear of it, so a crash can leave them with the old name.
    /// `name_of` gives the name that a player owns.
    pub fn update_names(&mut self, name_of: impl Fn(PlayerId) -> Option<Name>) {
        self.all.iter_mut().for_each(|it| it.update_names(&name_of));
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
        for tournament in &mut self.all {
            banned.iter().for_each(|&player| tournament.expel(now, player));
            let is_silenced = tournament
                .roles
                .creator
                .is_some_and(|it| self.services.sanctions.silences(now, it.player, it.device));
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

    pub fn rename(&mut self, now: Time, player: PlayerId, name: &Name) {
        self.all.iter_mut().for_each(|it| it.rename(player, name));
        self.settle_all(now);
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
        // A match that has just ended comes before whatever is asked about it.
        self.read_inbox(now);
        let (at, done, wants_export) = match request {
            // A connection answers these from the feed.
            TournamentRequest::List { .. } | TournamentRequest::Follow(_) => {
                return Err(Refusal::UnknownRequest);
            }
            TournamentRequest::Export { name, is_csv, offset } => {
                return Ok(Reply::Export(self.export(now, name.as_ref(), is_csv)?.chunk(offset)));
            }
            TournamentRequest::ExportRest { digest, offset } => {
                let file = self.exports.with_digest(digest).ok_or(Refusal::ExportGone)?;
                return Ok(Reply::Export(file.chunk(offset)));
            }
            TournamentRequest::Create { name, setup, wants_export } => {
                let done = self.create(now, unix_seconds, who, name, setup)?;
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
                let order = Order { now, who, action, named, agreed };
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
            let first = self.exports.of(&self.all[at], false).chunk(0);
            return Ok(Reply::DoneWithExport(done, None, first));
        }
        Ok(Reply::Done(done, None))
    }

    pub fn export(
        &mut self,
        now: Time,
        name: Option<&Name>,
        is_csv: bool,
    ) -> Result<File, Refusal> {
        let at = self.find(now, name)?;
        Ok(self.exports.of(&self.all[at], is_csv))
    }

    /// With no name, the present one, or else the latest.
    fn find(&self, now: Time, name: Option<&Name>) -> Result<usize, Refusal> {
        let found = self.feed.find(now, name).and_then(|posted| self.position(posted.id));
        match name {
            Some(name) => found.ok_or_else(|| Refusal::NoSuchTournament(name.clone())),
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

    fn called(&self, name: &Name) -> Option<usize> {
        self.position(self.feed.find(Time::ZERO, Some(name))?.id)
    }

    fn create(
        &mut self,
        now: Time,
        unix_seconds: u64,
        who: &Profile,
        name: Name,
        setup: RoomSetup,
    ) -> Result<Done, Refusal> {
        if self.called(&name).is_some_and(|at| !self.all[at].is_over()) {
            return Err(Refusal::TournamentExists(name));
        }
        let roles = Roles::of_creator(who, who.name().ok_or(Refusal::Anonymous)?.clone());
        let terms = Terms::new(name.clone(), unix_seconds, setup)?;
        for id in retention::expired(&self.all, who, unix_seconds) {
            if let Some(at) = self.position(id) {
                self.delete(now, at);
            }
        }
        retention::admit(&self.all, who, unix_seconds)?;
        // A club uses one name every week, so an earlier tournament gives it up.
        let earlier = self.called(&name).map(|at| self.give_up_name(now, at));
        info!("tournament {name}: created by {}", roles.organiser.name);
        let id = self.services.random.lock().random();
        let tournament = self.all.push_mut(Tournament::new(id, terms, roles));
        tournament.made_at = Some(now);
        tournament.changed();
        Ok(Done::Created { name, earlier })
    }

    /// Those who are in rooms would not see it in the lobby.
    fn announce(&mut self, now: Time, creator: &Profile, at: usize) {
        // It has to be in the list by the time that anyone asks.
        self.settle(now, at);
        let notice = Notice::NewTournament(self.all[at].terms.name.clone());
        for (who, outbox) in self.services.people.connected() {
            if who.id != creator.id && !who.is_bot {
                outbox.notify(notice.clone());
            }
        }
    }

    /// Gives its new one.
    fn give_up_name(&mut self, now: Time, at: usize) -> Name {
        let mut variants = (1..).map(|number| self.all[at].terms.name.numbered(number));
        let free = variants.find(|it| self.called(it).is_none()).expect("numbers do not run out");
        self.feed.take_down(&self.all[at].terms.name);
        self.all[at].terms.name = free.clone();
        self.all[at].changed();
        self.settle(now, at);
        free
    }

    fn delete(&mut self, now: Time, at: usize) -> Done {
        let mut deleted = self.all.remove(at);
        self.feed.take_down(&deleted.terms.name);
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

    /// Does all that follows from a change.
    fn settle(&mut self, now: Time, at: usize) {
        let (tournament, Services { store, people, .. }) = (&mut self.all[at], &self.services);
        if tournament.take_change(&store.ratings) {
            self.exports.outdate(tournament.id);
            store.keep(stored::key(tournament.id), Some(&Document::of(tournament)));
        }
        tournament.call_matches(now, &self.services);
        if std::mem::take(&mut tournament.pending.needs_posting) {
            self.feed.post(now, tournament);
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
