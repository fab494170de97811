//! The answers that take both the store and the tournaments, for clients and `/api` alike.

use minoduel_platform::clock;
use minoduel_shared::{
    Time,
    protocol::{
        ExportRequest, ExportSubject, FileFormat, MatchFilter, MatchRow, Name, Page, PlayerProfile,
        Refusal,
    },
};

use crate::{
    identity::{Address, NameKey, Profile},
    state::ServerState,
    store::{Person, Search, Viewer},
    tournament::{File, Registry},
};

/// A server's records, as someone may see them.
#[derive(Clone, Copy)]
pub struct Records<'a> {
    pub server: &'a ServerState,
    pub from: Address,
    pub viewer: Viewer,
}

impl<'a> Records<'a> {
    /// Everyone in the room can see a TV, even the host's.
    pub fn of_client(server: &'a ServerState, who: &Profile) -> Self {
        let viewer = match who {
            Profile { is_tv: true, .. } => Viewer::Anyone,
            Profile { is_host: true, .. } => Viewer::Host,
            _ => Viewer::Player(who.id),
        };
        Self { server, from: who.origin.address, viewer }
    }

    async fn read<T: Send + 'static>(
        self,
        work: impl FnOnce(&mut Registry) -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        self.server.tournaments.in_turn(|all| work(&mut all.registry.lock())).await
    }

    /// Any name that can be seen on the server is someone's, even before their first match.
    async fn person(self, name: Name) -> Result<Person, Refusal> {
        let Self { server, from, viewer } = self;
        if let Some(person) = server.store.person(from, viewer, name.clone()).await? {
            return Ok(person);
        }
        let (is_here, entered) =
            (!server.people.called(&NameKey::of(&name)).is_empty(), name.clone());
        if is_here || self.read(move |all| all.has_entrant(&entered)).await? {
            return Ok(Person { name, owner: None });
        }
        Err(Refusal::NoSuchPlayer(name.clone(), server.store.nearest_name(from, name).await?))
    }

    pub async fn profile(self, name: Name) -> Result<PlayerProfile, Refusal> {
        let person @ Person { owner, .. } = self.person(name).await?;
        let profile = self
            .server
            .store
            .profile(self.from, self.viewer, person, clock::unix_seconds())
            .await?;
        self.read(move |all| PlayerProfile {
            tournaments: all.places_of(&profile.name, owner),
            ..profile
        })
        .await
    }

    /// With the first `max_players` of each match.
    pub async fn history(
        self,
        now: Time,
        MatchFilter { player, against, tournament }: MatchFilter,
        offset: u32,
        max: u32,
        max_players: u32,
    ) -> Result<Page<MatchRow>, Refusal> {
        let mut search = Search::default();
        let mut names = player.into_iter().chain(against);
        for (slot, name) in [&mut search.player, &mut search.against].into_iter().zip(&mut names) {
            *slot = Some(self.person(name).await?);
        }
        if tournament.is_some() {
            let subject = ExportSubject::Tournament(tournament);
            search.among = Some(self.read(move |all| all.played_matches(now, &subject)).await??);
        }
        self.server.store.history(self.from, self.viewer, search, offset, max, max_players).await
    }

    pub async fn export(self, now: Time, request: ExportRequest) -> Result<File, Refusal> {
        let (store, subject, mut ids) = (&self.server.store, request.subject.clone(), Vec::new());
        if matches!(request.format, FileFormat::Csv | FileFormat::Html) {
            ids = self.read(move |all| all.played_matches(now, &subject)).await??;
            // The last result may be on its way to the database. If that takes nothing, it has no figures yet.
            let _ = store.written().await;
        }
        let figures = store.figures(self.from, ids).await?.into_iter().collect();
        self.read(move |all| all.export(now, &request, &figures)).await?
    }
}
