//! Everything that the server says no to. The client puts it into words.

use std::time::Duration;

use minoduel_words::say;
use serde::{Deserialize, Serialize};

use super::{MAX_CLIENT_BYTES, Name, RoomOptions, Sanction, Sentence, StoreFault};
use crate::{bot::Level, engine::FieldError};

/// How long someone who is kicked stays out.
pub const KICK_TIME: Duration = Duration::from_secs(300);

/// A variant's name is its code in the server's metrics.
#[derive(
    Clone,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    thiserror::Error,
    strum::IntoStaticStr,
    strum::EnumCount,
)]
#[strum(serialize_all = "snake_case")]
pub enum Refusal {
    /// Stands for a refusal from a later release.
    #[error("{}", say!(refusal_unknown))]
    Unknown,
    #[error("{}", say!(refusal_server_full, limit = .0))]
    ServerFull(u32),
    #[error("{}", say!(refusal_address_full, limit = .0))]
    AddressFull(u32),
    #[error("{}", say!(refusal_handshakes, limit = .0))]
    TooManyHandshakes(u32),
    #[error("{}", say!(refusal_no_hello, seconds = .0))]
    NoHello(u64),
    #[error("{}", say!(refusal_silence, seconds = .0))]
    Silence(u64),
    #[error("{}", say!(refusal_too_large, limit = MAX_CLIENT_BYTES / 1024))]
    TooLarge,
    #[error("{}", say!(refusal_too_fast, limit = .0))]
    TooFast(u32),
    #[error("{}", say!(refusal_too_many_bytes, limit = .0))]
    #[strum(serialize = "too_fast")]
    TooManyBytes(u32),
    #[error("{}", say!(refusal_too_many_requests, limit = .0))]
    TooManyRequests(u32),
    #[error("{}", say!(refusal_malformed, why = .0))]
    Malformed(Sentence),
    #[error("{}", say!(refusal_damaged))]
    Damaged,
    #[error("{}", say!(refusal_unread))]
    Unread,
    #[error("{}", say!(refusal_replaced))]
    Replaced,
    #[error("{}", say!(refusal_stopping))]
    Stopping,
    #[error("{}", say!(refusal_stopped))]
    Stopped,

    #[error("{}", say!(refusal_too_many_rooms, limit = .0))]
    TooManyRooms(u32),
    #[error("{}", say!(refusal_too_many_spectators, limit = .0))]
    TooManySpectators(u32),
    #[error("{}", say!(refusal_queue_full, limit = .0))]
    QueueFull(u32),
    #[error("{}", say!(refusal_password))]
    Password,
    #[error(
        "{}", say!(refusal_guesses, limit = .0))]
    TooManyGuesses(u32),
    #[error("{}", say!(refusal_barred, seconds = .0))]
    Barred(u64),
    #[error("{}", say!(refusal_unknown_setting, name = .0))]
    UnknownSetting(Sentence),
    #[error("{0}")]
    BadSetting(Sentence),
    #[error("{}", say!(refusal_fault))]
    Fault,
    #[error("{}", say!(refusal_room_closed))]
    RoomClosed,
    #[error("{}", say!(refusal_room_failed))]
    RoomFailed,

    #[error("{}", say!(refusal_terms_changed))]
    TermsChanged,
    #[error("{}", say!(refusal_not_owner))]
    NotOwner,
    #[error("{}", say!(refusal_match_on))]
    MatchOn,
    #[error("{}", say!(refusal_empty_seat))]
    EmptySeat,
    #[error("{}", say!(refusal_no_such_person, name = .0))]
    NoSuchPerson(Name),
    #[error("{}", say!(refusal_no_such_member))]
    NoSuchMember,
    #[error("{}", say!(refusal_removed, minutes = KICK_TIME.as_secs() / 60))]
    Removed,
    #[error("{}", say!(refusal_chat_too_fast))]
    ChatTooFast,
    #[error("{}", say!(refusal_room_chat_too_fast))]
    #[strum(serialize = "chat_too_fast")]
    RoomChatTooFast,
    #[error("{}", say!(refusal_no_such_level, best = Level::all().count()))]
    NoSuchLevel,
    #[error("{}", say!(refusal_too_many_bots, limit = .0))]
    TooManyBots(u32),
    #[error("{}", say!(refusal_store, why = .0))]
    Store(StoreFault),
    #[error("{}", say!(refusal_unknown_request))]
    UnknownRequest,
    #[error("{}", say!(refusal_room_full_of_bots, limit = .0))]
    RoomFullOfBots(u32),
    #[error("{}", say!(refusal_anonymous))]
    Anonymous,
    #[error("{}", say!(refusal_name_taken, name = .0))]
    NameTaken(Name),
    #[error("{}", say!(refusal_wrong_code))]
    WrongCode,
    #[error("{}", say!(refusal_no_owner_of_name, name = .0))]
    NoOwnerOfName(Name),
    #[error("{}", say!(refusal_team_fixed))]
    TeamFixed,
    #[error("{}", say!(refusal_no_such_team))]
    NoSuchTeam,
    #[error("{}", say!(refusal_no_free_seat))]
    NoFreeSeat,
    #[error("{}", say!(refusal_people_still_in))]
    PeopleStillIn,
    #[error("{}", say!(refusal_server_password))]
    ServerPassword,
    #[error("{}", say!(refusal_wrong_server_password))]
    #[strum(serialize = "server_password")]
    WrongServerPassword,
    #[error(
        "{}", say!(refusal_not_host))]
    NotHost,
    #[error("{}", say!(refusal_kicked, seconds = .0))]
    Kicked(u64),
    #[error("{}", say!(refusal_banned))]
    Banned,
    #[error(
        "{}", say!(refusal_kept_out))]
    KeptOut,
    #[error("{}", say!(you_are_muted))]
    Muted,
    #[error("{}", say!(refusal_not_sanctioned, name = .0, state = .1.participle()))]
    NotSanctioned(Name, Sanction),
    #[error("{}", say!(refusal_too_many_sanctions, limit = .0))]
    TooManySanctions(u32),
    #[error("{}", say!(refusal_no_such_room, name = .0))]
    NoSuchRoom(Name),
    #[error("{}", say!(refusal_not_in_room))]
    NotInRoom,
    #[error("{}", say!(refusal_closed_by_host))]
    ClosedByHost,
    #[error("{}", say!(refusal_no_owner))]
    NoOwner,
    #[error("{}", say!(refusal_cannot_own))]
    CannotOwn,
    #[error("{}", say!(refusal_seats_kept))]
    SeatsKept,
    #[error("{}", say!(refusal_match_over))]
    MatchOver,
    /// Where a name is unknown, the second is the nearest, if any is near.
    #[error("{}", or_nearest(say!(refusal_no_such_tournament, name = .0), .1))]
    NoSuchTournament(Name, Option<Name>),
    #[error("{}", say!(refusal_no_tournament))]
    NoTournament,
    #[error("{}", say!(refusal_tournament_exists, name = .0))]
    TournamentExists(Name),
    #[error("{}", say!(refusal_too_many_tournaments, limit = .0))]
    TooManyTournaments(u32),
    #[error("{}", say!(refusal_too_many_own_tournaments, limit = .0))]
    #[strum(serialize = "too_many_tournaments")]
    TooManyOwnTournaments(u32),
    #[error("{}", say!(refusal_tournament_full, limit = .0))]
    TournamentFull(u32),
    #[error("{}", say!(refusal_tournament_over))]
    TournamentOver,
    #[error("{}", say!(refusal_tournament_fault))]
    TournamentFault,
    #[error("{}", say!(refusal_not_organiser, name = .0))]
    NotOrganiser(Name),

    #[error("{}", say!(refusal_cannot_organise, name = .0))]
    CannotOrganise(Name),
    #[error("{}", say!(refusal_too_few_entrants))]
    TooFewEntrants,
    #[error("{}", say!(refusal_not_started))]
    NotStarted,
    #[error("{}", say!(refusal_already_started))]
    AlreadyStarted,
    #[error("{}", say!(refusal_not_entered))]
    NotEntered,
    #[error("{}", or_nearest(say!(refusal_no_such_entrant, name = .0), .1))]
    NoSuchEntrant(Name, Option<Name>),
    #[error("{}", say!(refusal_already_in, name = .0))]
    AlreadyIn(Name),
    #[error("{}", say!(refusal_too_late, name = .0))]
    TooLate(Name),
    #[error("{}", say!(refusal_no_such_match, number = .0))]
    NoSuchMatch(u32),
    #[error("{}", say!(refusal_no_players, number = .0))]
    NoPlayers(u32),
    #[error("{}", say!(refusal_forfeited, number = .0))]
    Forfeited(u32),
    #[error("{}", say!(refusal_not_in_match, name = .0, number = .1))]
    NotInMatch(Name, u32),
    #[error("{}", say!(refusal_not_played, number = .0))]
    NotPlayed(u32),
    #[error("{}", say!(refusal_not_called, number = .0))]
    NotCalled(u32),
    #[error(
        "{}", say!(refusal_bad_score, limit = RoomOptions::MAX_FIRST_TO))]
    BadScore,
    #[error(
        "{}", say!(refusal_several_called, name = .0))]
    SeveralCalled(Name),
    #[error("{}", say!(refusal_namesake_in, name = .0))]
    NamesakeIn(Name),
    #[error(
        "{}", say!(refusal_too_many_today, limit = .0))]
    #[strum(serialize = "too_many_tournaments")]
    TooManyTournamentsToday(u32),
    #[error(
        "{}", say!(refusal_too_many_unplayed, limit = .0))]
    #[strum(serialize = "too_many_tournaments")]
    TooManyUnplayedTournaments(u32),
    #[error("{}", say!(refusal_export_gone))]
    ExportGone,
    #[error(
        "{}", say!(refusal_too_many_unplayed_matches, limit = .0))]
    #[strum(serialize = "too_many_tournaments")]
    TooManyUnplayedMatches(u32),
    #[error("{}", or_nearest(say!(refusal_no_such_player, name = .0), .1))]
    NoSuchPlayer(Name, Option<Name>),
    #[error("{}", or_nearest(say!(refusal_no_such_season, name = .0), .1))]
    NoSuchSeason(Name, Option<Name>),
    #[error("{}", say!(refusal_no_season))]
    NoSeason,
    #[error("{}", say!(refusal_season_exists, season = .0))]
    SeasonExists(Name),
    #[error("{}", say!(refusal_season_closed, season = .0))]
    SeasonClosed(Name),
    /// With the tournament that is still open.
    #[error("{}", say!(refusal_season_unfinished, tournament = .0))]
    SeasonUnfinished(Name),
    #[error("{}", say!(refusal_season_full, limit = .0))]
    SeasonFull(u32),
    #[error("{}", say!(refusal_too_many_seasons))]
    TooManySeasons,
    #[error("{}", say!(refusal_not_season_organiser, season = .0))]
    NotSeasonOrganiser(Name),
    #[error("{}", say!(refusal_in_other_season, tournament, season))]
    InOtherSeason { tournament: Name, season: Name },
    #[error("{}", say!(refusal_not_in_season, tournament, season))]
    NotInSeason { tournament: Name, season: Name },
    #[error("{}", say!(refusal_seeding_needs_season))]
    SeedingNeedsSeason,
    #[error("{}", say!(refusal_too_many_organisers, limit = .0))]
    TooManyOrganisers(u32),
    #[error("{}", say!(refusal_not_co_organiser, name = .0))]
    NotCoOrganiser(Name),
    #[error("{}", say!(refusal_roster_too_late))]
    RosterTooLate,
    #[error("{}", say!(refusal_no_check_in))]
    NoCheckIn,
    #[error("{}", say!(refusal_too_few_checked_in))]
    TooFewCheckedIn,
    #[error("{}", say!(refusal_last_organiser))]
    LastOrganiser,
}

fn or_nearest(cause: String, nearest: &Option<Name>) -> String {
    nearest.as_ref().map(|nearest| say!(did_you_mean, cause, nearest)).unwrap_or(cause)
}

impl Refusal {
    pub fn code(&self) -> &'static str {
        self.into()
    }

    /// Whether a connection that this ends may well do better the next time.
    pub fn is_passing(&self) -> bool {
        matches!(
            self,
            Self::Silence(_)
                | Self::NoHello(_)
                | Self::Damaged
                | Self::Unread
                | Self::Fault
                | Self::TooManyGuesses(_)
                | Self::Store(_)
        )
    }

    pub fn malformed(cause: impl ToString) -> Self {
        Self::Malformed(Sentence::lossy(&cause.to_string()))
    }
}

impl From<FieldError> for Refusal {
    fn from(error: FieldError) -> Self {
        match error {
            FieldError::Unknown { name, .. } => Self::UnknownSetting(Sentence::lossy(&name)),
            other => Self::BadSetting(Sentence::lossy(&other.to_string())),
        }
    }
}
