//! What a server asks of its store about ratings and matches. Times are in seconds since 1970.

use minoduel_shared::protocol::{
    MatchRow, Name, Page, PlayerProfile, PlayerRow, Refusal, WinsAndLosses,
};

use super::{Person, Search, Store, Viewer, leaderboard, person, profile, queries};
use crate::identity::Address;

impl Store {
    /// Who has won the most.
    pub async fn wins(
        &self,
        from: Address,
        since: u64,
        max: u32,
    ) -> Result<Vec<(Name, u32)>, Refusal> {
        self.query(from, move |database| queries::wins(database, since, max)).await
    }

    pub async fn leaderboard(
        &self,
        from: Address,
        date: u64,
        offset: u32,
        max: u32,
    ) -> Result<Page<PlayerRow>, Refusal> {
        self.query(from, move |database| leaderboard::page(database, date, offset, max)).await
    }

    /// With the first `max_players` of each match.
    pub async fn history(
        &self,
        from: Address,
        viewer: Viewer,
        search: Search,
        offset: u32,
        max: u32,
        max_players: u32,
    ) -> Result<Page<MatchRow>, Refusal> {
        self.query(from, move |database| {
            queries::history(database, viewer, &search, offset, max, max_players)
        })
        .await
    }

    /// Whom a name stands for, unless it has no owner and no match that the viewer may see.
    pub async fn person(
        &self,
        from: Address,
        viewer: Viewer,
        name: Name,
    ) -> Result<Option<Person>, Refusal> {
        self.query(from, move |database| {
            let person = Person::called(database, &name)?;
            Ok(person.is_known(database, viewer)?.then_some(person))
        })
        .await
    }

    pub async fn nearest_name(&self, from: Address, name: Name) -> Result<Option<Name>, Refusal> {
        self.query(from, move |database| person::nearest(database, &name)).await
    }

    /// It has no tournaments.
    pub async fn profile(
        &self,
        from: Address,
        viewer: Viewer,
        person: Person,
        date: u64,
    ) -> Result<PlayerProfile, Refusal> {
        self.query(from, move |database| profile::of(database, viewer, &person, date)).await
    }

    pub async fn head_to_heads(
        &self,
        from: Address,
        viewer: Viewer,
        pairs: Vec<[Name; 2]>,
    ) -> Result<Vec<WinsAndLosses>, Refusal> {
        self.query(from, move |database| {
            pairs.iter().map(|pair| profile::head_to_head(database, viewer, pair)).collect()
        })
        .await
    }
}
