//! Watching without a name.

use serde::Deserialize;

/// What a connection says that it is, as `/ws?anonymous=tv`. The name in its hello goes unused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Anonymous {
    /// A person, who counts among the spectators.
    Viewer,
    /// A screen, which nobody is told of.
    Tv,
}
