//! Runs the tournament tick by tick: who does what, when a disaster strikes, and when it is audited.

use std::{collections::BTreeSet, time::Duration};

use minoduel_session::{Login, Status};
use minoduel_shared::{
    Time,
    engine::TICK,
    protocol::{
        Change, MatchId, Notice, Reply, RequestId, RoomSetup, Stage, TournamentRequest, Who,
    },
};
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};

use super::{
    Log, Plan,
    audit::{Audit, banned},
    bracket::{Bracket, Decision},
    disaster::Disaster,
    event::Event,
    person::Person,
    promises::Promises,
    tournament_name,
};
use crate::sim::{Hall, ServerFault, Visitor};

/// With no faults, no tournament here comes near this. One that does is stuck.
const MAX_CALM_TIME: Duration = Duration::from_secs(300);
/// How often the organiser looks whether there is anything to do, once the faults have stopped.
const CALM_GAP: Duration = Duration::from_secs(1);
/// A disaster that is aimed at a change comes within this time of it, before or after its write.
const AIM: Duration = Duration::from_millis(200);

/// The one request that is on its way. With two, it would not be known which came first.
struct Asked {
    event: Event,
    id: RequestId,
    agreed: Vec<Change>,
    /// As they were before it.
    bracket: Bracket,
    promises: Promises,
}

pub(super) struct Night<'a> {
    plan: &'a Plan,
    audit: Audit,
    hall: Hall,
    random: StdRng,
    log: Log,
    asked: Option<Asked>,
    disaster_at: Time,
    /// Whether the database has been refusing writes since the last audit that checked everything.
    is_audit_owed: bool,
    /// The matches that were on when the server came back.
    cut_off: BTreeSet<MatchId>,
}

fn sign_up(hall: &mut Hall) -> Person {
    let person = Person(hall.visitors.len());
    hall.arrive(&person.first_name());
    hall.visitors[person.0].session.attend(Some(tournament_name()), true);
    person
}

impl<'a> Night<'a> {
    /// The tournament is made, and its entrants have signed up.
    pub fn new(plan: &'a Plan) -> Self {
        let mut random = StdRng::seed_from_u64(!plan.seed);
        let mut hall = Hall::seeded(random.random(), plan.max_lag, |_| {});
        let login = Login::new(Who::Person(Person::ORGANISER.first_name()));
        let organiser = hall.arrive_with(Login { host_key: Some(Hall::HOST_KEY), ..login });
        hall.connect(organiser).unwrap();
        let options = plan.options.iter().map(|&(name, value)| (name.into(), value.into()));
        let setup = RoomSetup { options: options.collect(), rules: None };
        let create = TournamentRequest::create(tournament_name(), setup);
        let id = hall.visitors[organiser].session.request(create).unwrap();
        hall.run_until(|hall| hall.visitors[organiser].answers.contains_key(&id));
        let entrants: Vec<_> = (0..plan.entrants).map(|_| sign_up(&mut hall)).collect();
        let is_entered =
            |it: &Visitor| it.session.tournament().is_some_and(|it| it.role.entrant.is_some());
        hall.run_until(|hall| entrants.iter().all(|it| is_entered(&hall.visitors[it.0])));
        hall.catch_up();
        let mut night = Self {
            plan,
            audit: Audit::new(&hall, &entrants),
            disaster_at: hall.now + random.random_range(Duration::ZERO..plan.disaster_gap),
            hall,
            random,
            log: Log::default(),
            asked: None,
            is_audit_owed: false,
            cut_off: BTreeSet::new(),
        };
        night.change_paces();
        night
    }

    pub fn storm(&mut self) {
        let mut event_at = Time::ZERO;
        for _ in 0..self.plan.stormy_ticks {
            self.step();
            if self.hall.now >= self.disaster_at && self.hall.is_running() {
                let disaster = Disaster::choose(&mut self.random, &self.hall);
                self.strike(disaster);
            } else if self.hall.now >= event_at && self.can_ask() {
                event_at = self.within(self.plan.event_gap);
                self.change_paces();
                self.do_anything();
            }
        }
    }

    /// Everyone who may come does, and the organiser does only what it takes.
    pub fn finish(&mut self) {
        self.log.note(self.hall.now, "the faults stop");
        self.hall.visitors.iter_mut().for_each(|it| it.shows_up = true);
        let limit = self.hall.now + MAX_CALM_TIME;
        loop {
            self.run_until_quiet();
            let (bracket, banned) = (Bracket::fetch(&mut self.hall), banned(&mut self.hall));
            if bracket.state == Stage::Finished {
                self.audit();
                return;
            }
            assert!(self.hall.now < limit, "it does not finish: {bracket:#?}");
            self.change_paces();
            self.reconnect();
            if let Some(event) = Event::needed(&bracket, &banned) {
                self.ask(event, bracket, None);
            }
            (0..CALM_GAP.div_duration_f64(TICK) as u32).for_each(|_| self.step());
        }
    }

    /// A finished tournament keeps its standings, whatever then happens to its players or the server.
    pub fn disturb_the_result(&mut self) {
        let someone = *self.players().choose(&mut self.random).unwrap();
        for event in [Event::Rename(someone, someone.new_name(1000)), Event::Ban(someone)] {
            let bracket = Bracket::fetch(&mut self.hall);
            self.ask(event, bracket, None);
            self.run_until_quiet();
        }
        let faults = [ServerFault::Crash(Duration::ZERO), ServerFault::Stop(Duration::ZERO)];
        self.hall.suffer(*faults.choose(&mut self.random).unwrap());
        self.step();
    }

    pub fn into_log(mut self) -> Log {
        let bracket = Bracket::fetch(&mut self.hall);
        for each in &bracket.matches {
            if each.decision == Some(Decision::Walkover) {
                self.log.count(if each.withdrawal { "walkover" } else { "no-show" });
            }
            if each.play_off {
                self.log.count("play-off");
            }
            if each.id().is_some_and(|id| self.cut_off.contains(&id)) {
                self.log.count("match that outlasted a restart");
            }
        }
        for played in &self.audit.history {
            self.log.count(if played.is_rated { "rated match" } else { "unrated match" });
            self.log.note(self.hall.now, played);
        }
        self.log.count(self.plan.format);
        self.log.note(self.hall.now, bracket);
        self.log
    }

    fn step(&mut self) {
        let was_up = self.hall.is_up();
        self.hall.step();
        self.is_audit_owed |= self.hall.disk().is_failing();
        let has_recovered = self.is_audit_owed && !self.hall.disk().is_failing();
        self.listen();
        if self.hall.is_up() && !was_up {
            self.log.count("audit after a restart");
            let bracket = self.audit();
            self.cut_off.extend(self.in_play(&bracket));
        } else if has_recovered && self.hall.is_running() {
            self.audit();
        }
        self.take_answer();
    }

    fn run_until_quiet(&mut self) {
        let limit = self.hall.now + MAX_CALM_TIME;
        while !self.can_ask() || self.is_audit_owed {
            assert!(self.hall.now < limit, "a request is never answered");
            self.step();
        }
    }

    fn audit(&mut self) -> Bracket {
        self.log.note(self.hall.now, "audit");
        self.is_audit_owed = self.hall.disk().is_failing();
        self.audit.check(&mut self.hall)
    }

    fn within(&mut self, gap: Duration) -> Time {
        self.hall.now + self.random.random_range(Duration::ZERO..gap)
    }

    fn strike(&mut self, disaster: Disaster) {
        self.log.note(self.hall.now, disaster);
        self.log.count(disaster.kind(&self.hall));
        disaster.strike(&mut self.hall);
        let haste = if self.hall.disk().is_failing() { 3 } else { 1 };
        self.disaster_at = self.within(self.plan.disaster_gap / haste);
    }

    /// Something has just changed, so now is the worst time for a disaster.
    fn tempt_fate(&mut self) {
        if self.random.random_ratio(1, 12) {
            self.disaster_at = self.disaster_at.min(self.within(AIM));
        }
    }

    /// Takes what the clients have been told of their matches.
    fn listen(&mut self) {
        for who in self.players() {
            for event in std::mem::take(&mut self.hall.visitors[who.0].events) {
                match event {
                    minoduel_session::Event::Rated { id, .. } => {
                        _ = self.audit.told_rated.insert(id)
                    }
                    minoduel_session::Event::MatchEnded { id, .. } => {
                        self.log
                            .note(self.hall.now, format_args!("{who:?} hears the end of {id:?}"));
                        self.tempt_fate();
                    }
                    minoduel_session::Event::Entered { .. }
                    | minoduel_session::Event::Notice(Notice::NotRated(_)) => {
                        self.log.note(self.hall.now, (who, event));
                    }
                    _ => {}
                }
            }
        }
    }

    fn players(&self) -> Vec<Person> {
        (1..self.hall.visitors.len()).map(Person).collect()
    }

    /// The matches that a client is in, and that have no result in the bracket.
    fn in_play(&self, bracket: &Bracket) -> Vec<MatchId> {
        let games = self.hall.visitors.iter().filter_map(|it| it.session.game());
        games.map(|it| it.id()).filter(|&id| !bracket.has_counted(id)).collect()
    }

    /// Whoever drops pieces the faster loses, so anyone can win.
    fn change_paces(&mut self) {
        for visitor in &mut self.hall.visitors {
            visitor.drops_every = Some(self.random.random_range(2..12));
        }
    }

    /// Those who have been turned away try again, in case their ban is over.
    fn reconnect(&mut self) {
        for visitor in &mut self.hall.visitors {
            if matches!(visitor.session.status(), Status::Failed(_)) {
                visitor.session.retry(self.hall.now);
            }
        }
    }

    fn do_anything(&mut self) {
        let (now, players) = (self.hall.now, self.players());
        let someone = *players.choose(&mut self.random).unwrap();
        let (bracket, has_room) = (Bracket::fetch(&mut self.hall), players.len() + 1 < Person::MAX);
        let visitor = &mut self.hall.visitors[someone.0];
        let is_on = bracket.state != Stage::SignUp;
        match self.random.random_range(0..20) {
            0 | 1 if is_on => {
                visitor.shows_up ^= true;
                let does = if visitor.shows_up { "comes back" } else { "stays away" };
                self.log.note(now, format_args!("{someone:?} {does}"));
            }
            2 if is_on && has_room => {
                let latecomer = sign_up(&mut self.hall);
                self.log.note(now, format_args!("{latecomer:?} arrives"));
            }
            3 if let Some(game) = visitor.session.own_match() => {
                visitor.session.request(game.resignation());
                self.log.note(now, format_args!("{someone:?} resigns"));
                self.log.count("resignation");
            }
            _ => {
                self.reconnect();
                let banned = banned(&mut self.hall);
                let event = Event::choose(&mut self.random, &bracket, &players, &banned);
                self.ask(event, bracket, None);
            }
        }
    }

    fn can_ask(&self) -> bool {
        let organiser = &self.hall.visitors[Person::ORGANISER.0];
        self.asked.is_none() && self.hall.is_running() && organiser.session.is_ready()
    }

    /// `preview` is the digest and the changes that are agreed to.
    fn ask(&mut self, event: Event, bracket: Bracket, preview: Option<(u64, Vec<Change>)>) {
        let name_of = |who: Person| match bracket.standing(who) {
            Some(standing) => standing.name.clone(),
            // Their session has an old name if the answer to a rename was lost.
            None => {
                let owned =
                    self.audit.owned_names().into_iter().find(|it| Person::called(it) == who);
                owned.unwrap_or_else(|| {
                    self.hall.visitors[who.0].session.who().name().unwrap().clone()
                })
            }
        };
        let (digest, agreed) = preview.unzip();
        let (request, agreed) = (event.request(name_of, digest), agreed.unwrap_or_default());
        let Some(id) = self.hall.visitors[event.asker().0].session.request(request) else { return };
        self.log.note(self.hall.now, &event);
        let (promises, in_play) = (self.audit.promises.clone(), self.in_play(&bracket));
        self.audit.promises.asked(&event, &agreed, &bracket, &in_play);
        self.asked = Some(Asked { event, id, agreed, bracket, promises });
        self.tempt_fate();
    }

    fn take_answer(&mut self) {
        let Some(asked) = &self.asked else { return };
        let visitor = &mut self.hall.visitors[asked.event.asker().0];
        let answer = visitor.answers.remove(&asked.id);
        if answer.is_none() && visitor.session.is_ready() {
            return;
        }
        let Asked { event, agreed, bracket, promises, .. } = self.asked.take().unwrap();
        self.log.note(self.hall.now, &answer);
        match answer {
            None => self.log.count("request with no answer"),
            Some(Err(_)) => self.audit.promises = promises,
            Some(Ok(Reply::Preview(preview))) => {
                self.audit.promises = promises;
                let bracket = Bracket::fetch(&mut self.hall);
                self.ask(event, bracket, Some((preview.digest, preview.changes)));
            }
            Some(Ok(Reply::Done(_, Some(_why_not_stored)))) => {}
            Some(Ok(reply)) => {
                self.log.count(event.kind(&bracket));
                self.audit.promises.confirmed(&event, &agreed, &bracket, &reply);
            }
        }
    }
}
