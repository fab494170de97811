//! What a tournament needs of the server around it.

use std::sync::Arc;

use minoduel_shared::timing::Timing;
use parking_lot::Mutex;
use rand::rngs::StdRng;

use crate::{lobby::Lobby, people::People, sanctions::Sanctions, store::Store};

pub struct Services {
    pub lobby: Arc<Lobby>,
    pub store: Arc<Store>,
    pub people: Arc<People>,
    pub sanctions: Arc<Sanctions>,
    pub timing: Timing,
    /// For ids, and for seeding at random.
    pub random: Mutex<StdRng>,
}
