//! What is asked of a tournament, and the answers.

use serde::{Deserialize, Serialize};

use super::{Change, Name, RoomSetup};

/// Where a tournament's name may be left out, that means the present one. The replies are
/// `Tournaments` to `List`, `Ok` to `Follow`, and otherwise `Done` or `Preview`. With `wants_export`,
/// `DoneWithExport` takes the place of `Done` unless it is deleted.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TournamentRequest {
    /// Asks for a page of them, those that are open first and then the latest.
    List {
        offset: u32,
    },
    /// Its options are a tournament's.
    Create {
        name: Name,
        setup: RoomSetup,
        season: Option<Name>,
        /// An earlier tournament, which gives all that the rest leaves out.
        like: Option<Name>,
        wants_export: bool,
    },
    /// Asks for its state now and whenever it changes, or with `None` for no more.
    Follow(Option<Following>),
    /// During check-in, it also checks in.
    SignUp(Name),
    Withdraw(Name),
    /// What would undo a result is answered with a [`Preview`] unless `agreed` is that one's digest.
    Organise {
        name: Option<Name>,
        action: OrganiserAction,
        agreed: Option<u64>,
        wants_export: bool,
    },
}

impl TournamentRequest {
    pub fn create(name: Name, setup: RoomSetup) -> Self {
        Self::Create { name, setup, season: None, like: None, wants_export: false }
    }

    pub fn organise(name: Option<Name>, action: OrganiserAction, agreed: Option<u64>) -> Self {
        Self::Organise { name, action, agreed, wants_export: false }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Following {
    pub name: Option<Name>,
    /// Whether to send pictures of its live matches, or with no open tournament of the server's.
    pub wants_boards: bool,
}

/// A `u32` is a match's number, unless it says otherwise.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum OrganiserAction {
    Start,
    Pause,
    Resume,
    Add(Name),
    Withdraw(Name),
    /// These come first, in this order, and the seeding is by hand from now on.
    Seed(Vec<Name>),
    /// Decides a match, or corrects its result. The winner's rounds come first.
    SetResult {
        number: u32,
        winner: Name,
        score: Option<[u32; 2]>,
    },
    Replay(u32),
    Extend(u32),
    HandOver(Name),
    Close,
    /// Only for the host.
    TakeOver,
    /// Gives an entrant's place, with its results so far, to the player with the other name.
    GivePlace {
        from: Name,
        to: Name,
    },
    /// Only for the host.
    Delete,
    /// Both players lose the match.
    DoubleForfeit(u32),
    /// In seconds.
    SetNoShowTime(u32),
    /// A roster, before the start. Those who are in already are passed over.
    AddAll(Vec<Name>),
    /// While it is on, the start drops those who have not checked in.
    SetCheckIn(bool),
    CheckIn(Vec<Name>),
    AddOrganiser(Name),
    RemoveOrganiser(Name),
}

/// What an action would change.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Preview {
    pub changes: Vec<Change>,
    pub digest: u64,
}
