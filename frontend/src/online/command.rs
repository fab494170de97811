//! What a person can ask for on a server.

use minoduel_session::name_code::{NameCode, NameCodeError};
use minoduel_shared::{
    battle::Team,
    bot::Level,
    engine::Handicap,
    protocol::{
        HostAction, JoinRequest, Line, MatchId, Name, OrganiserAction, PlayerId, Role, RoomSetup,
        TextError, Token, TournamentOptions,
    },
};

use super::Prompt;
use crate::bot_level;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RecordsTab {
    Leaderboard,
    History,
    Tournaments,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(
    feature = "page",
    derive(serde::Serialize, tsify::Tsify),
    serde(rename_all = "camelCase")
)]
pub enum TournamentTab {
    #[default]
    Now,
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

/// It comes from a key, a menu, a list or a form.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    /// Only closes the menu.
    Resume,
    /// Goes back a step, and from the lobby leaves the server.
    Back,
    Enter(JoinRequest),
    NewRoom,
    /// Starts a duel or a battle at once, in a room that nobody else can enter.
    PlayBots {
        level: Level,
        is_battle: bool,
    },
    ShowRecords(RecordsTab),
    /// The person has come to this row of the records, so more may be needed.
    ScrollRecords(RecordsTab, usize),
    WatchFromHistory(MatchId),
    /// Gets a replay's file for the front end.
    FetchReplay(MatchId),
    /// Gets a tournament as a file for the front end.
    Export {
        name: Name,
        is_csv: bool,
    },

    /// The player keeps everything.
    Rename(Name),
    /// Becomes another of this device's players, or a new one.
    SwitchPlayer(Name),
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
    AddBot(Level),
    FillWithBots(Level),
    /// Puts a new bot in the place of this one.
    ChangeBot(PlayerId, Level),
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
    NewTournament,
    CreateTournament(Name, RoomSetup),
    /// With no name, the present one.
    OpenTournament(Option<Name>, Intent),
    CloseTournament,
    ShowTab(TournamentTab),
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
    ShowLesson,
    ShowSettings,
    ShowHelp,
}

impl Command {
    /// The command that this answer gives, or why it gives none.
    pub fn from_answer(prompt: &Prompt, text: &str) -> Result<Self, String> {
        let name = || text.parse().map_err(|why: TextError| why.to_string());
        let line = || text.parse().map_err(|why: TextError| why.to_string());
        Ok(match prompt {
            Prompt::RoomPassword(request) => {
                Self::Enter(JoinRequest { password: text.parse().ok(), ..(**request).clone() })
            }
            Prompt::ServerPassword { .. } => Self::GivePassword(line()?),
            Prompt::Announcement => Self::Host(HostAction::Announce(line()?)),
            Prompt::Entrant => Self::Organise(OrganiserAction::Add(name()?), None),
            Prompt::Organiser => Self::Organise(OrganiserAction::HandOver(name()?), None),
            Prompt::GivePlace(from) => {
                Self::Organise(OrganiserAction::GivePlace { from: from.clone(), to: name()? }, None)
            }
            Prompt::NoShowTime(_) => {
                let seconds = TournamentOptions::parse_no_show(text)?;
                Self::Organise(OrganiserAction::SetNoShowTime(seconds), None)
            }
            Prompt::Rename => Self::Rename(name()?),
            Prompt::SwitchPlayer => Self::SwitchPlayer(name()?),
            Prompt::Code(_) => {
                Self::EnterCode(text.parse().map_err(|why: NameCodeError| why.to_string())?)
            }
            Prompt::Recover => Self::Host(HostAction::Recover(name()?)),
        })
    }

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
            || matches!(self, AddBot(_) | FillWithBots(_) | ChangeBot(..))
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
    pub(super) fn new(title: String, mut items: Vec<MenuItem>) -> Self {
        items.insert(0, MenuItem::new("Back", Command::Resume));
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

    /// For a front end that shows a few of a tournament's offers outside its menu.
    pub fn is_prominent(&self) -> bool {
        use Command::*;
        use OrganiserAction::{Add, Resume, Start};
        matches!(
            self.command,
            Enter(_)
                | OpenTournament(..)
                | ShowMatchMenu(_)
                | SwitchView
                | Organise(Start | Resume | Add(_), _)
        )
    }

    /// What can be adjusted about it before it is chosen.
    pub fn value(&self) -> Option<String> {
        self.level().map(|level| format!("level {level}"))
    }

    /// More about that value.
    pub fn note(&self) -> Option<String> {
        self.level().map(bot_level::describe)
    }

    fn level(&self) -> Option<Level> {
        if let Command::AddBot(level) | Command::FillWithBots(level) = self.command {
            Some(level)
        } else {
            None
        }
    }

    pub fn adjust(&mut self, up: bool) {
        if let Command::AddBot(level) | Command::FillWithBots(level) = &mut self.command {
            *level = level.step(up);
        }
    }
}
