//! What a person can ask for on a server.

use minoduel_session::name_code::NameCode;
use minoduel_shared::{
    battle::Team,
    bot::Level,
    engine::Handicap,
    protocol::{
        ExportSubject, FileFormat, HostAction, JoinRequest, Line, MatchFilter, MatchId, Name,
        OrganiserAction, PlayerId, Role, RoomSetup, Scoring, SeasonRequest, Token,
        TournamentRequest,
    },
};
use minoduel_words::say;

use super::prompt::Prompt;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(
    feature = "page",
    derive(serde::Serialize, tsify::Tsify),
    serde(rename_all = "camelCase")
)]
pub enum TournamentTab {
    #[default]
    Now,
    Pools,
    /// Those of the pools.
    Rounds,
    Bracket,
    Losers,
    Standings,
}

/// Why someone opens a tournament.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intent {
    Look,
    SignUp,
    /// Only to show it, with no call answered. With no tournament it shows tonight's wins.
    Tv,
}

/// What the person does with a battle's seats: aims at them while they are in, and else watches them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SeatChoice {
    /// The next targeting mode, or the grid of all.
    Cycle,
    Step {
        forward: bool,
    },
    Seat(usize),
    /// The small board that has this number.
    Numbered(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BotPlace {
    OneSeat,
    FreeSeats,
    InsteadOf(PlayerId),
}

/// It comes from a key, a menu, a list or a form.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    /// Only closes the menu.
    Resume,
    /// Goes back a step, and from the lobby leaves the server.
    Back,
    Enter(JoinRequest),
    NewRoom,
    /// Starts a battle at once, in a room that nobody else can enter.
    BattleBots(Level),
    WatchFromHistory(MatchId),
    /// Gets a replay's file.
    FetchReplay(MatchId),
    Export(ExportSubject, FileFormat),
    ShowProfile(Name),
    ShowSeason(Name),
    ShowHistory(MatchFilter),
    /// Opens the form for a search, with this one in it.
    SearchHistory(MatchFilter),
    NewSeason,
    EditScoring(Name, Scoring),
    Season(SeasonRequest),
    /// Asks for a file of players to add to the tournament.
    ChooseRoster,

    /// The player keeps everything.
    Rename(Name),
    /// Becomes another of this device's players, or a new one.
    SwitchPlayer(Name),
    /// Offers those to switch to.
    ListPlayers,
    EnterCode(NameCode),
    ShowNameCode,
    ShowPlayerMenu,
    GivePassword(Line),
    GiveHostKey(Token),
    /// Trusts the server, though its key has changed.
    AcceptKey,

    /// Says ready or takes it back. On a result that offers no rematch, turns to the room.
    Ready,
    /// Turns between the match and its room, or a tournament and its warm-up.
    SwitchView,
    ChooseSeat(SeatChoice),
    Resign,
    /// Cuts short a battle's round in which only bots are left.
    EndRound,
    Leave,
    TakeRole(Role),
    AcceptQueueOffer,
    Chat(Line),
    /// `None` leaves it to the server.
    PickTeam(Option<Team>),
    /// Asks for a level, and then places bots of it.
    AskForBot(BotPlace),
    PlaceBot(BotPlace, Level),
    Kick(PlayerId),
    Configure {
        setup: RoomSetup,
        /// Only those that have changed, by whose they are.
        handicaps: Vec<(PlayerId, Handicap)>,
        teams: Vec<(PlayerId, Option<Team>)>,
    },

    HandOver(PlayerId),
    NextOpponent,
    Host(HostAction),
    /// With the season that it is for.
    NewTournament(Option<Name>),
    /// For this tournament, while staying in the room.
    SignUp(Name),
    CreateTournament(TournamentRequest),
    /// With no name, the present one.
    OpenTournament(Option<Name>, Intent),
    CloseTournament,
    ShowTab(TournamentTab),
    /// Shows a bracket from this round on.
    ShowRound(usize),
    Withdraw(Name),
    /// With the digest of the preview that has been agreed to.
    Organise(OrganiserAction, Option<u64>),
    /// As the organiser.
    WithdrawOthers(Vec<Name>),
    ShowMatchMenu(u32),
    /// Opens the form for this match's score.
    CorrectResult(u32),
    ShowEntrantMenu(String),
    ShowHostMenu,
    ShowHostLink,
    Show(Box<Menu>),
    Ask(Prompt),
    ShowMenu,
    ShowChat,
    ShowRules,
    ShowInvitation,
    ShowReplay,
    ShowReview,
    ShowCharts,

    ShowSettings,
    ShowHelp,
}

impl Command {
    /// Whether it is a request that only makes sense now, and so is not kept for a later connection.
    pub fn is_lost_offline(&self) -> bool {
        use Command::*;
        matches!(self, Ready | TakeRole(_) | PickTeam(_) | Kick(_) | Configure { .. } | EndRound)
            || matches!(
                self,
                HandOver(_)
                    | Host(_)
                    | CreateTournament(..)
                    | Withdraw(_)
                    | WithdrawOthers(_)
                    | Organise(..)
            )
            || matches!(self, PlaceBot(..) | Season(_))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Menu {
    pub title: String,
    /// To be read before choosing.
    pub lines: Vec<String>,
    pub items: Vec<MenuItem>,
}

impl Menu {
    /// Its first row only closes it, so that Enter is harmless.
    pub(crate) fn new(title: String, mut items: Vec<MenuItem>) -> Self {
        items.insert(0, MenuItem::new(say!(back), Command::Resume));
        Self { title, lines: Vec::new(), items }
    }

    /// The command that asks before it gives `command`.
    pub(super) fn question(
        title: String,
        cost: Option<&str>,
        yes: &str,
        command: Command,
    ) -> Command {
        let lines = Vec::from_iter(cost.map(str::to_owned));
        Command::Show(Box::new(Self {
            lines,
            ..Self::new(title, vec![MenuItem::new(yes, command)])
        }))
    }
}

/// A row of a menu.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MenuItem {
    pub label: String,
    pub command: Command,
}

impl MenuItem {
    pub(super) fn new(label: impl Into<String>, command: Command) -> Self {
        Self { label: label.into(), command }
    }

    pub(super) fn submenu(title: &str, items: Vec<Self>) -> Self {
        Self::new(title, Command::Show(Box::new(Menu::new(title.to_owned(), items))))
    }
}
