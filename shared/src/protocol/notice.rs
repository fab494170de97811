//! What the server tells a person unasked. The client puts it into words.

use serde::{Deserialize, Serialize};

use super::{Fields, Line, Name, Refusal, Sentence, Unrated};

#[derive(
    Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error, strum::EnumCount,
)]
pub enum Notice {
    /// With the room's options that differ from those asked for, and its rules if they do.
    #[error("the room was here first, so its options hold: {}", terms(.options, .rules.as_ref()))]
    Overridden { options: Fields, rules: Option<Name> },
    #[error("the room was here first, and has no password: anyone can enter")]
    NotLocked,
    /// The client asked to play, and has been let in only to watch.
    #[error("{0}")]
    OnlyWatching(Refusal),
    #[error("you did not say ready in time, and lost your seat")]
    Unseated,
    #[error("the round has started without you; say ready for the next")]
    RoundMissed,
    /// The next match of the two who have the seats, for a reason that the room's state leaves out.
    #[error("unrated: {0}")]
    WillBeUnrated(Unrated),
    /// The match that has just begun or ended.
    #[error("unrated: {0}")]
    NotRated(Unrated),
    #[error("the match is over, and the server is storing the result")]
    Storing,
    #[error("not recorded yet ({0}); the server keeps trying")]
    NotRecorded(Sentence),
    #[error("the result that was waiting is now recorded")]
    Recorded,
    #[error("the server was restarted; the match goes on from its last save")]
    Restored,
    /// A bot that the client asked for could not be given a seat after all.
    #[error("{0}")]
    NoBot(Refusal),
    #[error("{0} has left, because the server is short of bots")]
    BotRecalled(Name),
    #[error("the round was cut short, so the lowest stack has won it")]
    CutShort,
    /// A batch of inputs was dropped whole.
    #[error("inputs reach beyond the window, which ends before tick {0}")]
    BeyondWindow(u32),
    #[error("the room's owner is now {0}")]
    NewOwner(Name),
    #[error("the server is stopping; matches have {seconds} s to finish, or go on when it is back")]
    Stopping { seconds: u64 },
    #[error("the host says: {0}")]
    Announcement(Line),
    #[error("the host has muted you")]
    Muted,
    /// For the host.
    #[error("{name} cannot come in, because of the ban on {banned}; to let them in, unban {name}")]
    KeptOut { name: Name, banned: Name },
    /// These three have the tournament's name.
    #[error("you are called to a match of {0}")]
    Called(Name),
    #[error("you have been entered in the tournament {0}")]
    Entered(Name),
    #[error("you are now the organiser of {0}")]
    MadeOrganiser(Name),
}

fn terms(options: &Fields, rules: Option<&Name>) -> String {
    let options = options.iter().map(|(name, value)| format!("{} {value}", name.replace('_', " ")));
    let terms: Vec<_> = options.chain(rules.map(|rules| format!("{rules} rules"))).collect();
    Sentence::lossy(&terms.join(", ")).to_string()
}
