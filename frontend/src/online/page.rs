//! Which part of a server is in view.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Page {
    Failure,
    Waiting,
    Lobby,
    Room,
    Match,
    Tournament,
    Tv,
    /// At a tournament.
    WarmUp,
}
