//! One tournament: what all have, and the stage that it is at.

use minoduel_shared::{
    Time,
    protocol::{
        self, Decision, Done, MatchId, Name, Notice, PlayerId, Refusal, Seeding, TournamentSummary,
    },
};
use rand::seq::SliceRandom;

use super::{
    bracket::{Bracket, Draw, EntrantId, Pair, System},
    entrants::{Entrant, Entrants},
    play::{Context, Play},
    roles::{Organiser, Roles},
    season_places::SeasonPlaces,
    services::Services,
    terms::Terms,
};
use crate::{
    identity::{NameKey, Profile},
    store::Ratings,
};

pub(super) enum Stage {
    SignUp,
    Drawn(Box<Play>),
}

/// What has yet to follow from a tournament's changes.
#[derive(Default)]
pub(super) struct Pending {
    pub needs_saving: bool,
    pub needs_posting: bool,
    /// They wait until it is posted, since whoever gets one looks it up in the feed.
    pub notices: Vec<(PlayerId, Notice)>,
}

pub(super) struct Tournament {
    pub id: u64,
    pub terms: Terms,
    pub roles: Roles,
    pub entrants: Entrants,
    pub stage: Stage,
    /// Whether it was ended early, at either stage.
    pub is_closed: bool,
    /// If it was made in this run of the server.
    pub made_at: Option<Time>,
    /// Its season's name, and while it is to be seeded by them the places in that. The registry keeps them up to date.
    pub season_name: Option<Name>,
    pub season_places: SeasonPlaces,
    pub pending: Pending,
}

impl Tournament {
    pub fn new(id: u64, terms: Terms, roles: Roles) -> Self {
        Self {
            id,
            terms,
            roles,
            entrants: Entrants::default(),
            stage: Stage::SignUp,
            is_closed: false,
            made_at: None,
            season_name: None,
            season_places: SeasonPlaces::default(),
            pending: Pending { needs_posting: true, ..Pending::default() },
        }
    }

    pub fn play(&self) -> Option<&Play> {
        if let Stage::Drawn(play) = &self.stage { Some(play) } else { None }
    }

    /// With what its methods take.
    pub fn play_mut(&mut self, now: Time) -> Option<(&mut Play, Context<'_>)> {
        let Self { id, terms, entrants, stage: Stage::Drawn(play), .. } = self else { return None };
        Some((play, Context { now, id: *id, terms, entrants }))
    }

    pub fn bracket(&self) -> Option<&Bracket> {
        self.play().map(Play::bracket)
    }

    /// Being finished follows from the bracket, and a correction can undo it.
    pub fn state(&self) -> protocol::Stage {
        match &self.stage {
            _ if self.is_closed => protocol::Stage::Closed,
            Stage::SignUp => protocol::Stage::SignUp,
            Stage::Drawn(play) if play.bracket().is_over() => protocol::Stage::Finished,
            Stage::Drawn(play) if play.is_paused => protocol::Stage::Paused,
            Stage::Drawn(_) => protocol::Stage::Running,
        }
    }

    pub fn summary(&self, champion: Option<EntrantId>) -> TournamentSummary {
        TournamentSummary {
            name: self.terms.name.clone(),
            format: self.terms.options.format,
            state: self.state(),
            entrants: self.entrants.list.len() as u32,
            organiser: self.roles.organiser.name.clone(),
            champion: champion.map(|id| self.entrants.name(id).clone()),
            created: self.terms.created,
            date: self.terms.date(),
            season: self.season_name.clone(),
        }
    }

    pub fn is_over(&self) -> bool {
        self.state().is_over()
    }

    /// Whether it has timers to look at.
    pub fn is_active(&self) -> bool {
        !self.is_over() || self.play().is_some_and(|it| !it.calls.is_empty())
    }

    /// Whether a match of it has been played on this server.
    pub fn has_been_played(&self) -> bool {
        let mut results = self.bracket().into_iter().flat_map(Bracket::results);
        results.any(|it| matches!(it.decision, Decision::Played(_)))
    }

    /// Each with its winner and its loser, whatever has been corrected since.
    pub fn played_matches(&self) -> &[(MatchId, Pair)] {
        self.play().map_or(&[], Play::played)
    }

    /// How many of its matches nobody has reported a result of.
    pub fn unplayed_matches(&self) -> usize {
        self.bracket().map_or(0, |it| it.matches().len().saturating_sub(it.results().count()))
    }

    /// Whether its name is the words of someone who is muted or banned, and nothing has been played.
    pub fn is_unlisted(&self) -> bool {
        self.roles.is_silenced && !self.has_been_played()
    }

    pub fn require_open(&self) -> Result<(), Refusal> {
        if self.is_over() { Err(Refusal::TournamentOver) } else { Ok(()) }
    }

    pub fn require_sign_up(&self) -> Result<(), Refusal> {
        self.require_open()?;
        if self.play().is_some() { Err(Refusal::AlreadyStarted) } else { Ok(()) }
    }

    /// Something that is stored has.
    pub fn changed(&mut self) {
        (self.pending.needs_saving, self.pending.needs_posting) = (true, true);
    }

    /// Whether it has to be stored since this was last asked.
    pub fn take_change(&mut self, ratings: &Ratings) -> bool {
        if let Stage::Drawn(play) = &mut self.stage
            && play.take_change()
        {
            self.changed();
        }
        let needs_saving = std::mem::take(&mut self.pending.needs_saving);
        if needs_saving && self.state() == protocol::Stage::SignUp {
            self.sort_seeds(ratings);
        }
        needs_saving
    }

    /// Brings the rooms into line with the bracket.
    pub fn call_matches(&mut self, now: Time, services: &Services) {
        let is_closed = self.is_closed;
        let stem =
            if self.roles.is_silenced { Name::lossy("match") } else { self.terms.name.clone() };
        let Some((play, cx)) = self.play_mut(now) else { return };
        let called = if is_closed {
            play.close_rooms(now);
            Vec::new()
        } else {
            play.call_matches(cx, services, &stem)
        };
        self.pending.needs_posting |= play.calls.take_change();
        // They may be following something else.
        called.into_iter().for_each(|player| self.notify(Some(player), Notice::Called));
    }

    pub fn notify(&mut self, player: Option<PlayerId>, notice: fn(Name) -> Notice) {
        self.pending.notices.extend(player.map(|it| (it, notice(self.terms.name.clone()))));
    }

    fn sort_seeds(&mut self, ratings: &Ratings) {
        if matches!(self.terms.options.seeding, Seeding::Rating | Seeding::Season) {
            self.entrants.sort_by_rating(ratings);
        }
        if self.terms.options.seeding == Seeding::Season {
            self.entrants
                .list
                .sort_by_cached_key(|it| self.season_places.of(it).unwrap_or(u32::MAX));
        }
    }

    pub fn seed(&mut self, first: &[Name]) -> Result<Done, Refusal> {
        self.require_sign_up()?;
        self.entrants.put_first(first)?;
        self.terms.options.seeding = Seeding::Hand;
        Ok(Done::Seeded)
    }

    pub fn start(&mut self, services: &Services, unix_seconds: u64) -> Result<Done, Refusal> {
        self.require_players()?;
        self.drop_not_checked_in();
        let count = self.entrants.list.len();
        self.terms.started = Some(unix_seconds);
        self.sort_seeds(&services.store.ratings);
        if self.terms.options.seeding == Seeding::Random {
            self.entrants.list.shuffle(&mut *services.random.lock());
        }
        let draw = Draw::new(&self.terms.options, count);
        if let System::Swiss(swiss) = draw.system {
            self.terms.options.rounds = swiss.rounds;
        }
        self.stage = Stage::Drawn(Box::new(Play::new(Bracket::new(draw), false, false)));
        Ok(Done::Started { tournament: self.terms.name.clone(), entrants: count as u32 })
    }

    /// After the start it only asks the organiser. Doing it twice changes nothing.
    pub fn sign_up(&mut self, who: &Profile) -> Result<Done, Refusal> {
        let was_in = self.entrants.of_player(who.id).is_some();
        if !was_in {
            self.require_open()?;
            match self.stage {
                _ if self.entrants.claim_place(who) => {}
                Stage::SignUp => self.entrants.enter(who)?,
                Stage::Drawn(_) => self.entrants.apply(who)?,
            }
            self.changed();
        } else if let Some(id) = self.entrants.id_of(who.id)
            && self.has_withdrawn(id)
            && !self.is_over()
            && !self.entrants.is_applicant(self.entrants.name(id))
        {
            self.entrants.applicants.push(self.entrants.list[id].clone());
            self.changed();
        }
        let name = self.entrants.of_player(who.id).ok_or(Refusal::NotEntered)?.name.clone();
        if self.asks_to_check_in() {
            let done = self.check_in(std::slice::from_ref(&name))?;
            if was_in {
                return Ok(done);
            }
        }
        let tournament = self.terms.name.clone();
        if self.entrants.is_applicant(&name) {
            Ok(Done::Applied(tournament))
        } else {
            Ok(Done::SignedUp { tournament, name })
        }
    }

    fn has_withdrawn(&self, id: EntrantId) -> bool {
        self.bracket().is_some_and(|it| it.has_withdrawn(id))
    }

    /// Lets in an applicant, someone who has withdrawn, or else the player who is `named`.
    pub fn add(&mut self, now: Time, name: Name, named: Option<Entrant>) -> Result<Done, Refusal> {
        // They may be here under a variant of it.
        let known = named.as_ref().and_then(|it| self.entrants.of_player(it.player?));
        let name = known.map_or(name, |it| it.name.clone());
        // A withdrawal may have been what ended it.
        if let (Ok(id), false) = (self.entrants.called(&name), self.is_closed) {
            return self.readmit(now, id, name);
        }
        self.require_open()?;
        self.entrants.require_space()?;
        let with_latecomer = |play: &Play| {
            let grown = play.bracket().with_latecomer(&play.calls.in_play(), &play.calls.waiting());
            grown.ok_or_else(|| Refusal::TooLate(name.clone()))
        };
        let (grown, id) = (self.play().map(with_latecomer).transpose()?, self.entrants.list.len());
        let is_among_losers =
            grown.iter().flat_map(Bracket::results).any(|it| it.players.contains(&id));
        let entrant =
            self.entrants.take_applicant(&name).or(named).unwrap_or(Entrant::awaited(name));
        self.notify(entrant.player, Notice::Entered);
        let name = self.entrants.list.push_mut(entrant).name.clone();
        if let Some((grown, (play, cx))) = grown.zip(self.play_mut(now)) {
            play.edit(cx, |bracket| *bracket = grown);
        }
        Ok(Done::Added { name, is_among_losers })
    }

    pub fn add_all(&mut self, roster: Vec<Entrant>) -> Result<Done, Refusal> {
        self.require_open()?;
        self.require_sign_up().or(Err(Refusal::RosterTooLate))?;
        let listed = roster.len() as u32;
        let new: Vec<_> = self.entrants.enter_all(roster)?.iter().map(|it| it.player).collect();
        new.iter().for_each(|&player| self.notify(player, Notice::Entered));
        Ok(Done::AddedAll { added: new.len() as u32, already: listed - new.len() as u32 })
    }

    fn readmit(&mut self, now: Time, id: EntrantId, name: Name) -> Result<Done, Refusal> {
        let has_withdrawn = self.has_withdrawn(id);
        let (Some((play, cx)), true) = (self.play_mut(now), has_withdrawn) else {
            return Err(Refusal::AlreadyIn(name));
        };
        let returned = play.bracket().with_return(id, &play.calls.in_play());
        let returned = returned.ok_or_else(|| Refusal::TooLate(name.clone()))?;
        play.edit(cx, |bracket| *bracket = returned);
        self.entrants.take_applicant(&name);
        Ok(Done::Readmitted(name))
    }

    /// If a withdrawal has ended it, others can still follow, or else whoever withdrew last would win.
    pub fn takes_withdrawals(&self) -> bool {
        !self.is_over() || self.bracket().is_some_and(Bracket::was_ended_by_withdrawal)
    }

    pub fn withdraw(&mut self, now: Time, name: &Name) -> Result<Done, Refusal> {
        if !self.takes_withdrawals() {
            return Err(Refusal::TournamentOver);
        }
        if let Some(applicant) = self.entrants.take_applicant(name) {
            self.notify(applicant.player, Notice::TurnedAway);
            return Ok(Done::TurnedAway(name.clone()));
        }
        self.remove_entrant(now, self.entrants.called(name)?);
        Ok(Done::Withdrawn(name.clone()))
    }

    /// A player withdraws themselves. Once it is over, that is only to give up a title won by walkover.
    pub fn leave(&mut self, now: Time, player: PlayerId) -> Result<Done, Refusal> {
        let name = self.entrants.of_player(player).ok_or(Refusal::NotEntered)?.name.clone();
        let champion = self.bracket().and_then(|it| it.standings().champion);
        if champion.is_none_or(|id| *self.entrants.name(id) != name) {
            self.require_open()?;
        }
        if self.entrants.take_applicant(&name).is_none() {
            self.withdraw(now, &name)?;
        }
        self.changed();
        Ok(Done::YouWithdrew(self.terms.name.clone()))
    }

    fn remove_entrant(&mut self, now: Time, id: EntrantId) {
        match self.play_mut(now) {
            Some((play, cx)) => {
                let answered = play.calls.answered();
                play.edit(cx, |bracket| bracket.withdraw(id, &answered));
            }
            None => _ = self.entrants.list.remove(id),
        }
    }

    /// Withdraws someone who has been banned, and passes their role on to another organiser, or else
    /// to someone who is taking part.
    pub fn expel(&mut self, now: Time, player: PlayerId) {
        if self.is_over() {
            return;
        }
        self.entrants.applicants.retain(|it| it.player != Some(player));
        self.roles.co_organisers.remove(player);
        if self.roles.organiser.player == Some(player) {
            let people = self.entrants.list.iter().enumerate().filter(|&(id, it)| {
                !self.has_withdrawn(id) && !it.is_bot && it.player.is_some_and(|it| it != player)
            });
            let deputy = self.roles.co_organisers.iter().next().cloned();
            let deputy =
                deputy.map(|(id, name)| Entrant { player: Some(id), ..Entrant::awaited(name) });
            let heir = deputy.or(people.map(|(_, it)| it).min_by_key(|it| !it.is_here).cloned());
            self.make_organiser(
                heir.unwrap_or(Entrant::awaited(self.roles.organiser.name.clone())),
            );
        }
        if let Some(id) = self.entrants.id_of(player) {
            self.remove_entrant(now, id);
        }
        self.changed();
    }

    /// An entrant, or else the player who has that name.
    fn candidate(&self, name: Name, named: Option<Entrant>) -> Result<Entrant, Refusal> {
        let entrant = self.entrants.called(&name).ok().map(|id| self.entrants.list[id].clone());
        let found = entrant.filter(|it| it.player.is_some()).or(named).filter(|it| !it.is_bot);
        found.ok_or(Refusal::CannotOrganise(name))
    }

    pub fn add_organiser(&mut self, name: Name, named: Option<Entrant>) -> Result<Done, Refusal> {
        let new = self.candidate(name, named)?;
        if new.player != self.roles.organiser.player {
            self.roles.co_organisers.add(&new)?;
            self.notify(new.player, Notice::MadeOrganiser);
        }
        Ok(Done::OrganiserAdded(new.name))
    }

    pub fn hand_over(&mut self, name: Name, named: Option<Entrant>) -> Result<Done, Refusal> {
        let heir = self.candidate(name, named)?;
        let done = Done::HandedOver(heir.name.clone());
        self.make_organiser(heir);
        Ok(done)
    }

    fn make_organiser(&mut self, Entrant { name, player, .. }: Entrant) {
        self.notify(player, Notice::MadeOrganiser);
        player.into_iter().for_each(|player| self.roles.co_organisers.remove(player));
        self.roles.organiser = Organiser::new(name, player);
    }

    /// The results so far stay with the place. Any match of its that is called is called afresh.
    pub fn give_place(&mut self, now: Time, from: &Name, to: Entrant) -> Result<Done, Refusal> {
        // After the end it puts a mistyped name right, for the season and the profile.
        if self.is_closed {
            return Err(Refusal::TournamentOver);
        }
        let (id, player, name) = (self.entrants.called(from)?, to.player, to.name.clone());
        let from = self.entrants.give_place(id, to)?;
        if let Some((play, _)) = self.play_mut(now) {
            play.calls.call_off(now, |players| players.contains(&id));
        }
        if !self.is_over() {
            self.notify(player, Notice::Entered);
        }
        Ok(Done::PlaceGiven { from, to: name })
    }

    pub fn rename(&mut self, player: PlayerId, wanted: &Name) {
        if self.roles.organiser.player == Some(player) {
            self.roles.organiser.name = wanted.clone();
            self.changed();
        }
        if self.entrants.rename(player, wanted) | self.roles.co_organisers.rename(player, wanted) {
            self.changed();
        }
    }

    /// Renames those who own another name than they have here. A name that the organiser has typed
    /// keeps its spelling.
    pub fn update_names(&mut self, name_of: impl Fn(PlayerId) -> Option<Name>) {
        let organiser = (self.roles.organiser.player, &self.roles.organiser.name);
        let others = self.roles.co_organisers.iter().map(|(id, name)| (Some(*id), name));
        let everyone = self
            .entrants
            .everyone()
            .map(|it| (it.player, &it.name))
            .chain([organiser])
            .chain(others);
        let outdated = everyone.filter_map(|(player, name)| {
            let owned = name_of(player?)?;
            if NameKey::of(&owned) == NameKey::of(name) { None } else { Some((player?, owned)) }
        });
        for (player, name) in outdated.collect::<Vec<_>>() {
            self.rename(player, &name);
        }
    }

    /// Notes who is connected, and gives them what is kept for them.
    pub fn take_roll(&mut self, connected: &[&Profile]) {
        if connected.iter().any(|who| self.roles.recognise(who)) {
            self.changed();
        }
        for player in self.entrants.give_out_kept_places(connected) {
            self.notify(Some(player), Notice::Entered);
            self.changed();
        }
        self.pending.needs_posting |= self.entrants.note_who_is_here(connected);
    }
}
