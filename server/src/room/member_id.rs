//! How a room's parts refer to one of its members.

use serde::{Deserialize, Serialize};

/// Rises in the order of arrival.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct MemberId(pub u64);
