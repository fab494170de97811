//! What a person can ask of the app. A button holds one of these, so nothing is known by its label.

use minoduel_session::name_code::NameCode;
use minoduel_shared::{
    bot::Level,
    protocol::{DrillName, MatchFilter, Name, RoomSetup},
};

use crate::{
    form::FieldId,
    input::{Binding, Source},
    local_duel::{self, Setup},
    online::{self, RecordsTab},
    practice,
    progress::Activity,
    replay,
    route::Route,
    solo::{self, SoloOptions},
};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Command {
    /// Opens it over the present screen.
    Open(Route),
    /// Leaves wherever the person is, and then opens it.
    Go(Route),
    Show(ListId),
    /// Shows it in the place of the list that is in view.
    TurnTo(ListId),
    ShowPlace(Place),
    Back,
    Quit,
    /// The person has been asked about it, and has said yes.
    Confirmed(Box<Command>),

    Connect(Target),
    Reconnect,
    OpenBrowser(Route),
    Online(online::Command),
    /// Sends a line of chat, as it was typed.
    Say(String),
    /// Loads the records as far as this row.
    MoreRecords(RecordsTab, usize),
    /// The person's first name, and the command that has needed one.
    ChooseName(Name, Box<online::Command>),
    /// Becomes the player whose code was in a link.
    TakeName(NameCode),
    /// Takes over the place that another tab has.
    MovePlaceHere,

    Solo(solo::Command),
    Duel(local_duel::Command),
    SetUpDuel(Box<Setup>),
    Practice(practice::Command),
    AnswerPractice(practice::Prompt, String),
    /// A pointer has gone down on a cell of the first board, or is dragged over it.
    Paint {
        x: usize,
        y: usize,
        is_drag: bool,
    },
    /// A battle's small board has been clicked, or with `None` anywhere else.
    PickSeat(Option<usize>),
    Replay(replay::Command),
    ShowReplayMenu,
    ShowCharts,
    ShareReplay,
    SaveReplay,
    /// One that this device has kept, by its name.
    PlayReplay(String),
    /// Lists so many of them.
    MoreReplays(usize),
    StartPuzzles,
    /// One that the server's host has put up.
    PlayClubDrill(DrillName),
    ExportProgress,
    ChooseFile(FileKind),
    ReadFile(FileKind, String),

    ShowSettings,
    ShowHelp,
    ShowTerms,
    ToggleFinesse,
    /// Gives the link that opens this fumen in the usual editor.
    ShareFumen(String),
    /// Waits for a key to add to this binding.
    Listen(Source, Binding),
    ClearKeys(Source, Binding),
    ResetKeys(Source),
    /// Gives one of two players the person's own handling.
    CopyHandling,
    ResetSettings,

    /// A field has this text now.
    Edit(FieldId, String),
    /// Gives a field its next value, or the one before.
    Step {
        field: FieldId,
        up: bool,
    },
    /// Forgets what was typed into a field that could not take it.
    Revert(FieldId),
    Submit,
    #[default]
    CloseDialog,
    DismissNotice,
}

impl From<online::Command> for Command {
    fn from(command: online::Command) -> Self {
        Self::Online(command)
    }
}

impl From<Box<Setup>> for Command {
    fn from(setup: Box<Setup>) -> Self {
        Self::SetUpDuel(setup)
    }
}

/// The screens that are lists.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum ListId {
    /// The first screen of a program that is on no server.
    #[default]
    Home,
    Servers(Purpose),
    Lobby,
    /// The further ways to play.
    More,
    Leaderboard,
    History(MatchFilter),
    Tournaments,
    Seasons,
    Season(Name, SeasonTab),
    Profile(Name, ProfileTab),
    SoloModes(SoloOptions),
    Replays,
    Course,
    Puzzles,
    Progress(ProgressTab),
    /// The runs of one kind. With `true` the latest are listed, in place of the graphs.
    Record(Activity, bool),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ProgressTab {
    #[default]
    Results,
    Mistakes,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SeasonTab {
    #[default]
    Standings,
    Tournaments,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ProfileTab {
    #[default]
    Overview,
    Tournaments,
    Opponents,
    Matches,
}

/// The parts of the lobby and of the first screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::VariantArray)]
pub enum Place {
    #[default]
    Play,
    Train,
    Club,
    Watch,
}

/// A server to connect to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    /// Someone else's, as it was typed or found.
    Address(String, Purpose),
    /// The one that this program runs for the network.
    Hosted,
    /// A new one that nobody else is told of, to battle bots on.
    Private { level: Level, setup: RoomSetup },
}

/// What a server is joined for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Play,
    Watch,
    Tv,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Replay,
    /// TETR.IO's.
    Settings,
    Roster,
    Progress,
}
