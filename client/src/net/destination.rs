//! Where on a server a client goes first.

use minoduel_frontend::online::Intent;
use minoduel_shared::protocol::{JoinRequest, Name, Role};

#[derive(Clone, Debug)]
pub enum Destination {
    Room(JoinRequest),
    /// With no name, the present one.
    Tournament(Option<Name>, Intent),
}

impl Destination {
    pub fn is_for_watching(&self) -> bool {
        matches!(
            self,
            Self::Room(JoinRequest { role: Role::Watch, .. }) | Self::Tournament(_, Intent::Tv)
        )
    }

    pub fn request(&self) -> Option<JoinRequest> {
        if let Self::Room(request) = self { Some(request.clone()) } else { None }
    }
}
