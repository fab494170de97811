//! Where on a server a client goes first.

use minoduel_frontend::online::Intent;
use minoduel_shared::protocol::{JoinRequest, Name};

#[derive(Clone, Debug)]
pub enum Destination {
    Room(JoinRequest),
    /// With no name, the present one.
    Tournament(Option<Name>, Intent),
}

impl Destination {
    pub fn request(&self) -> Option<JoinRequest> {
        if let Self::Room(request) = self { Some(request.clone()) } else { None }
    }
}
