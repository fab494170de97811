//! Who runs a tournament, and who made it.

use minoduel_shared::protocol::{Name, PlayerId};

use super::organisers::Organisers;
use crate::identity::{Address, NameKey, Profile, SecretHash};

#[derive(Clone, Debug)]
pub(super) struct Organiser {
    pub name: Name,
    /// There is none once they are banned, if nobody could take over, or while only `device` is known.
    pub player: Option<PlayerId>,
    /// Version 1 of the document gave the role to a device. That keeps it too, until it changes hands.
    pub device: Option<SecretHash>,
}

impl Organiser {
    pub fn new(name: Name, player: Option<PlayerId>) -> Self {
        Self { name, player, device: None }
    }

    pub fn is(&self, who: &Profile) -> bool {
        self.player == Some(who.id) || self.device == Some(who.device)
    }
}

/// Who made a tournament, and so chose its name.
#[derive(Clone, Copy, Debug)]
pub(super) struct Creator {
    pub player: Option<PlayerId>,
    pub device: SecretHash,
}

#[derive(Debug)]
pub(super) struct Roles {
    pub organiser: Organiser,
    /// They can do all that the organiser can, but give that role away.
    pub co_organisers: Organisers,
    /// There is none once the host has taken it over, and so vouched for it.
    pub creator: Option<Creator>,
    /// Where it was made from.
    pub address: Address,
    /// Whether its creator is muted or banned.
    pub is_silenced: bool,
}

impl Roles {
    pub fn of_creator(who: &Profile, name: Name) -> Self {
        Self {
            organiser: Organiser::new(name, Some(who.id)),
            creator: Some(Creator { player: Some(who.id), device: who.device }),
            co_organisers: Organisers::default(),
            address: who.origin.address,
            is_silenced: false,
        }
    }

    pub fn may_organise(&self, who: &Profile) -> bool {
        self.organiser.is(who) || self.co_organisers.has(who.id)
    }

    /// Whether they made it, and have not given it to anyone else.
    pub fn are_all_held_by(&self, player: PlayerId) -> bool {
        let holders = [self.organiser.player, self.creator.and_then(|it| it.player)];
        holders == [Some(player); 2]
    }

    /// Version 1 of the document gave the role to a device, under a name that nobody had checked. It
    /// becomes a player's when that name's owner comes from that device. Returns whether this is them.
    pub fn recognise(&mut self, who: &Profile) -> bool {
        let is_them = self.organiser.player.is_none()
            && self.organiser.device == Some(who.device)
            && who.owns_name()
            && who.is_called(&NameKey::of(&self.organiser.name));
        if is_them {
            self.organiser.player = Some(who.id);
            if let Some(creator) = &mut self.creator {
                creator.player = Some(who.id);
            }
        }
        is_them
    }

    pub fn give_to_host(&mut self, host: &Profile) {
        let name = host.name().cloned().unwrap_or(Name::lossy("the host"));
        self.organiser = Organiser::new(name, Some(host.id));
        (self.creator, self.is_silenced, self.co_organisers) = Default::default();
    }
}
