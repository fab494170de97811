//! What the server tells a person unasked. The client puts it into words.

use minoduel_words::say;
use serde::{Deserialize, Serialize};

use super::{Fields, Line, Name, Refusal, Sentence, StoreFault, Unrated};

#[derive(
    Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error, strum::EnumCount,
)]
pub enum Notice {
    /// With the room's options that differ from those asked for, and its rules if they do.
    #[error("{}", say!(notice_overridden, terms = terms(.options, .rules.as_ref())))]
    Overridden { options: Fields, rules: Option<Name> },
    #[error("{}", say!(notice_not_locked))]
    NotLocked,
    /// The client asked to play, and has been let in only to watch.
    #[error("{0}")]
    OnlyWatching(Refusal),
    #[error("{}", say!(notice_unseated))]
    Unseated,
    #[error("{}", say!(notice_round_missed))]
    RoundMissed,
    /// The next match of the two who have the seats, for a reason that the room's state leaves out.
    #[error("{}", say!(unrated, why = .0))]
    WillBeUnrated(Unrated),
    /// The match that has just begun or ended.
    #[error("{}", say!(unrated, why = .0))]
    NotRated(Unrated),
    #[error("{}", say!(notice_storing))]
    Storing,
    #[error("{}", say!(notice_not_recorded, why = .0))]
    NotRecorded(StoreFault),
    #[error("{}", say!(notice_recorded))]
    Recorded,
    #[error("{}", say!(notice_restored))]
    Restored,
    /// A bot that the client asked for could not be given a seat after all.
    #[error("{0}")]
    NoBot(Refusal),
    #[error("{}", say!(notice_bot_recalled, name = .0))]
    BotRecalled(Name),
    #[error("{}", say!(notice_cut_short))]
    CutShort,
    /// A batch of inputs was dropped whole.
    #[error("{}", say!(notice_beyond_window, tick = .0))]
    BeyondWindow(u32),
    #[error("{}", say!(notice_new_owner, name = .0))]
    NewOwner(Name),
    #[error("{}", say!(notice_stopping, seconds))]
    Stopping { seconds: u64 },
    #[error("{}", say!(notice_announcement, text = .0))]
    Announcement(Line),
    #[error("{}", say!(you_are_muted))]
    Muted,
    /// For the host.
    #[error("{}", say!(notice_kept_out, banned, name))]
    KeptOut { name: Name, banned: Name },
    /// From here to `Dropped`, they have the tournament's name.
    #[error("{}", say!(notice_called, tournament = .0))]
    Called(Name),
    #[error("{}", say!(notice_entered, tournament = .0))]
    Entered(Name),
    #[error("{}", say!(notice_made_organiser, tournament = .0))]
    MadeOrganiser(Name),
    #[error("{}", say!(turned_away, tournament = .0))]
    TurnedAway(Name),
    #[error("{}", say!(notice_new_tournament, tournament = .0))]
    NewTournament(Name),
    #[error("{}", say!(notice_check_in, tournament = .0))]
    CheckIn(Name),
    #[error("{}", say!(notice_dropped, tournament = .0))]
    Dropped(Name),
    /// For the host: the server has no password, and has been reached from a public address.
    #[error("{}", say!(notice_open_to_internet))]
    OpenToInternet,
}

fn terms(options: &Fields, rules: Option<&Name>) -> String {
    let options =
        options.iter().map(|(name, value)| say!(labelled, label = say!(field_label, name), value));
    let terms: Vec<_> =
        options
            .chain(rules.map(|rules| {
                say!(labelled, label = say!(field_label, name = "rules"), value = rules)
            }))
            .collect();
    Sentence::lossy(&terms.join(say!(comma))).to_string()
}
