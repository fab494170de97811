//! This device's players on one server.
//!
//! Each is filed under their name on this device, which is the same for every server. A server may
//! know them by another, until it has granted a rename or because another device has asked for one.

use std::collections::BTreeMap;

use anyhow::anyhow;
use minoduel_session::name_code::NameCode;
use minoduel_shared::protocol::{Name, Token};
use minoduel_words::say;
use serde::{Deserialize, Serialize};

use crate::storage::file::Record;

#[derive(Clone, Debug)]
pub struct Rename {
    pub from: Name,
    pub to: Name,
    /// Whether each server is to be asked for the new name. A rename that a server has reported is
    /// not passed on, or one server could make a player give up their name on all others.
    pub is_for_servers: bool,
}

impl Rename {
    pub(super) fn conflict(&self) -> anyhow::Error {
        anyhow!(say!(name_is_other_player, name = self.to))
    }
}

/// Which side has yet to hear of a new name.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Renamed {
    /// The server is to be asked.
    Here,
    /// The name on this device is to follow.
    Elsewhere,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Player {
    pub token: Token,
    /// The name that the token owns on the server, as last heard. A guest has none.
    owns: Option<Name>,
    renamed: Option<Renamed>,
    #[serde(flatten)]
    other: Record,
}

impl Player {
    fn new(token: Token, owns: Option<Name>) -> Self {
        Self { token, owns, renamed: None, other: Record::new() }
    }

    /// The name that the server has yet to be asked to change.
    pub fn former_name(&self) -> Option<Name> {
        if self.renamed == Some(Renamed::Here) { self.owns.clone() } else { None }
    }

    fn owned_label(&self) -> Option<String> {
        self.owns.as_ref().map(label)
    }
}

pub fn label(name: &Name) -> String {
    name.to_lowercase()
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Players(BTreeMap<String, Player>);

impl Players {
    /// Where the player with this name is filed, or would be. A name that is being given up leads
    /// to nobody.
    fn place_of(&self, name: &Name) -> String {
        let wanted = label(name);
        if self.0.contains_key(&wanted) {
            return wanted;
        }
        let owns_it =
            |it: &Player| it.former_name().is_none() && it.owned_label().as_ref() == Some(&wanted);
        let owner = self.0.iter().find(|(_, player)| owns_it(player));
        owner.map_or(&wanted, |(place, _)| place).clone()
    }

    /// Those that are owned, and are not being given up.
    pub fn names(&self) -> impl Iterator<Item = &Name> {
        self.0.values().filter(|it| it.former_name().is_none()).filter_map(|it| it.owns.as_ref())
    }

    pub fn get_or_insert(&mut self, name: &Name, token: Token) -> &Player {
        self.0.entry(self.place_of(name)).or_insert(Player::new(token, None))
    }

    /// Takes in a token that an earlier release filed under this name.
    pub fn adopt(&mut self, name: Name, token: Token) {
        self.0.entry(label(&name)).or_insert(Player::new(token, Some(name)));
    }

    /// The server says that this token owns this name. Gives whether the name on this device is to
    /// follow it.
    pub fn confirm(&mut self, NameCode { name, token }: &NameCode) -> bool {
        let wanted = label(name);
        if let Some((place, player)) = self.0.iter_mut().find(|(_, it)| it.token == *token) {
            let before = player.owns.replace(name.clone());
            if *place == wanted {
                player.renamed = None;
            } else if before.is_some_and(|before| label(&before) != wanted) {
                player.renamed.get_or_insert(Renamed::Elsewhere);
            }
            return player.renamed == Some(Renamed::Elsewhere);
        }
        // It came in a code. A token that owned the name before has been replaced by it.
        let player = Player::new(*token, Some(name.clone()));
        if let Some(displaced) = self.0.insert(wanted, player)
            && let Some(place) = displaced.owned_label()
        {
            self.0.entry(place).or_insert(Player { renamed: None, ..displaced });
        }
        false
    }

    /// Fails if the new name leads to another player who owns a name here. A guest's token gives way.
    pub fn rename(&mut self, rename: &Rename) -> anyhow::Result<()> {
        let (from, to) = (self.place_of(&rename.from), self.place_of(&rename.to));
        if from != to && self.0.get(&to).is_some_and(|other| other.owns.is_some()) {
            return Err(rename.conflict());
        }
        if let Some(mut player) = self.0.remove(&from) {
            let differs = player.owns.as_ref().is_some_and(|owned| *owned != rename.to);
            if !differs {
                player.renamed = None;
            } else if rename.is_for_servers {
                player.renamed = Some(Renamed::Here);
            }
            self.0.insert(label(&rename.to), player);
        }
        Ok(())
    }
}
