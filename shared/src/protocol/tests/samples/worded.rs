//! What the server leaves to a client to put into words.

use super::{ann, bo, fields};
use crate::protocol::*;

fn cause() -> Sentence {
    Sentence::lossy("why")
}

pub fn guest_reasons() -> Vec<GuestReason> {
    vec![
        GuestReason::NameTaken(ann()),
        GuestReason::Muted,
        GuestReason::Store(StoreFault::System(cause())),
        GuestReason::NameInUse(ann()),
    ]
}

pub fn store_faults() -> Vec<StoreFault> {
    use StoreFault::*;
    vec![System(cause()), SlowDisk, Busy, Stopping, NoRecords, UnknownPlayer]
}

pub fn unrated() -> Vec<Unrated> {
    use Unrated::*;
    vec![
        Bot,
        OwnRules,
        FixedSeed,
        Handicap,
        Guest(ann()),
        PlayingElsewhere(ann()),
        GaveUpEarly(ann()),
        TooFast(ann()),
        HostOutlasted(ann()),
    ]
}

pub fn notices() -> Vec<Notice> {
    use Notice::*;
    vec![
        Overridden { options: fields(), rules: Some(bo()) },
        NotLocked,
        OnlyWatching(Refusal::QueueFull(3)),
        Unseated,
        RoundMissed,
        WillBeUnrated(Unrated::Guest(ann())),
        NotRated(Unrated::Bot),
        Storing,
        NotRecorded(StoreFault::System(cause())),
        Recorded,
        Restored,
        NoBot(Refusal::NoFreeSeat),
        BotRecalled(bo()),
        CutShort,
        BeyondWindow(300),
        NewOwner(ann()),
        Stopping { seconds: 30 },
        Announcement(Line::lossy("hi")),
        Muted,
        KeptOut { name: ann(), banned: bo() },
        Called(bo()),
        Entered(bo()),
        MadeOrganiser(bo()),
        TurnedAway(bo()),
        NewTournament(bo()),
    ]
}

pub fn dones() -> Vec<Done> {
    use Done::*;
    vec![
        Created { name: ann(), earlier: Some(bo()) },
        SignedUp { tournament: bo(), name: ann() },
        Applied(bo()),
        YouWithdrew(bo()),
        Started { tournament: bo(), entrants: 8 },
        Paused(bo()),
        Resumed(bo()),
        Added { name: ann(), is_among_losers: true },
        Readmitted(ann()),
        Withdrawn(ann()),
        TurnedAway(ann()),
        PlaceGiven { from: ann(), to: bo() },
        Seeded,
        Extended { number: 3, seconds: 300 },
        Decided(3, MatchOutcome::Win([ann(), bo()], [2, 1])),
        Replayed(3),
        HandedOver(ann()),
        TakenOver(bo()),
        Closed(bo()),
        Deleted(bo()),
        Imposed { sanction: Sanction::Ban, name: ann(), covers_address: true },
        ImposedOnName(Sanction::Mute, ann()),
        Lifted(Sanction::Kick, ann()),
        LetIn(ann()),
        RoomTaken,
        RoomClosed(bo()),
        Announced(Line::lossy("hi")),
        ShowsPassword(true),
        NoShowTimeSet { tournament: bo(), seconds: 300 },
        TvSet(TvChoice::Bracket),
    ]
}

pub fn changes() -> Vec<Change> {
    use Change::*;
    vec![
        Corrected {
            number: 3,
            new: MatchOutcome::Win([ann(), bo()], [2, 1]),
            old: MatchOutcome::Walkover([ann(), bo()]),
        },
        Replayed(3, MatchOutcome::DoubleForfeit([ann(), bo()])),
        Stopped([ann(), bo()]),
        Walkover(ann()),
        Champion(ann()),
        NoChampion,
        Undone(3, MatchOutcome::Walkover([ann(), bo()]), Some([bo(), ann()])),
        Paired(3, [ann(), bo()]),
        Closed(bo()),
        Deleted(bo()),
        More(3),
        TitleVacant,
    ]
}

pub fn refusals() -> Vec<Refusal> {
    use Refusal::*;
    vec![
        Unknown,
        ServerFull(3),
        AddressFull(3),
        TooManyHandshakes(3),
        NoHello(300),
        Silence(300),
        TooLarge,
        TooFast(3),
        TooManyBytes(3),
        TooManyRequests(3),
        Malformed(cause()),
        Damaged,
        Unread,
        Replaced,
        Stopping,
        Stopped,
        TooManyRooms(3),
        TooManySpectators(3),
        QueueFull(3),
        Password,
        TooManyGuesses(3),
        Barred(300),
        UnknownSetting(cause()),
        BadSetting(cause()),
        Fault,
        RoomClosed,
        RoomFailed,
        TermsChanged,
        NotOwner,
        MatchOn,
        EmptySeat,
        NoSuchPerson(ann()),
        NoSuchMember,
        Removed,
        ChatTooFast,
        RoomChatTooFast,
        NoSuchLevel,
        TooManyBots(3),
        Store(StoreFault::System(cause())),
        UnknownRequest,
        RoomFullOfBots(3),
        Anonymous,
        NameTaken(ann()),
        WrongCode,
        NoOwnerOfName(ann()),
        TeamFixed,
        NoSuchTeam,
        NoFreeSeat,
        PeopleStillIn,
        ServerPassword,
        WrongServerPassword,
        NotHost,
        Kicked(300),
        Banned,
        KeptOut,
        Muted,
        NotSanctioned(ann(), Sanction::Mute),
        TooManySanctions(3),
        NoSuchRoom(ann()),
        NotInRoom,
        ClosedByHost,
        NoOwner,
        CannotOwn,
        SeatsKept,
        MatchOver,
        NoSuchTournament(ann()),
        NoTournament,
        TournamentExists(ann()),
        TooManyTournaments(3),
        TooManyOwnTournaments(3),
        TournamentFull(3),
        TournamentOver,
        TournamentFault,
        NotOrganiser(ann()),
        CannotOrganise(ann()),
        TooFewEntrants,
        NotStarted,
        AlreadyStarted,
        NotEntered,
        NoSuchEntrant(ann()),
        AlreadyIn(ann()),
        TooLate(ann()),
        NoSuchMatch(3),
        NoPlayers(3),
        Forfeited(3),
        NotInMatch(ann(), 3),
        NotPlayed(3),
        NotCalled(3),
        BadScore,
        SeveralCalled(ann()),
        NamesakeIn(ann()),
        TooManyTournamentsToday(3),
        TooManyUnplayedTournaments(3),
        ExportGone,
        TooManyUnplayedMatches(3),
    ]
}
