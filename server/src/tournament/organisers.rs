//! Several players who share a role.

use minoduel_shared::protocol::{Name, PlayerId, Refusal};

use super::entrants::Entrant;
use crate::identity::NameKey;

const MAX_ORGANISERS: usize = 8;

/// The earliest first.
#[derive(Clone, Debug, Default)]
pub(super) struct Organisers(Vec<(PlayerId, Name)>);

impl Organisers {
    pub fn from_stored(stored: Vec<(u64, Name)>) -> Self {
        Self(stored.into_iter().map(|(id, name)| (PlayerId(id), name)).collect())
    }

    pub fn to_stored(&self) -> Vec<(u64, Name)> {
        self.0.iter().map(|(id, name)| (id.0, name.clone())).collect()
    }

    pub fn iter(&self) -> impl Iterator<Item = &(PlayerId, Name)> {
        self.0.iter()
    }

    pub fn names(&self) -> Vec<Name> {
        self.iter().map(|(_, name)| name.clone()).collect()
    }

    pub fn has(&self, player: PlayerId) -> bool {
        self.iter().any(|&(id, _)| id == player)
    }

    /// Adding someone twice changes nothing.
    pub fn add(&mut self, who: &Entrant) -> Result<(), Refusal> {
        match who.player {
            Some(player) if self.has(player) => Ok(()),
            _ if self.0.len() >= MAX_ORGANISERS => {
                Err(Refusal::TooManyOrganisers(MAX_ORGANISERS as u32))
            }
            Some(player) if !who.is_bot => {
                self.0.push((player, who.name.clone()));
                Ok(())
            }
            _ => Err(Refusal::CannotOrganise(who.name.clone())),
        }
    }

    pub fn remove_called(&mut self, name: &Name) -> Result<(), Refusal> {
        let at = self.iter().position(|(_, it)| NameKey::of(it) == NameKey::of(name));
        self.0.remove(at.ok_or_else(|| Refusal::NotCoOrganiser(name.clone()))?);
        Ok(())
    }

    pub fn remove(&mut self, player: PlayerId) {
        self.0.retain(|&(id, _)| id != player);
    }

    /// Returns whether they are one of them.
    pub fn rename(&mut self, player: PlayerId, name: &Name) -> bool {
        let own = self.0.iter_mut().find(|(id, _)| *id == player);
        own.map(|(_, old)| old.clone_from(name)).is_some()
    }
}
