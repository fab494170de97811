//! What a person can ask for on a server.

use minoduel_shared::{
    battle::Team,
    bot::Level,
    engine::Handicap,
    protocol::{JoinRequest, Line, MatchId, Name, Role, RoomSetup},
};

use super::current_match::SeatChoice;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RecordsTab {
    Leaderboard,
    History,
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

    /// Says ready or takes it back. On a result that offers no rematch, turns to the room.
    Ready,
    /// Turns between the match and its room.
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
    /// Puts a new bot in the place of the one with this name.
    ChangeBot(Name, Level),
    Kick(Name),
    Configure {
        setup: RoomSetup,
        /// Only those that have changed, by whose they are.
        handicaps: Vec<(Name, Handicap)>,
        teams: Vec<(Name, Option<Team>)>,
    },

    ShowMenu,
    ShowChat,
    ShowRules,
    ShowKickMenu,
    ShowInvitation,
    ShowReplay,
    ShowCharts,
    ShowSettings,
    ShowHelp,
}

impl Command {
    /// Whether it is a request that only makes sense now, and so is not kept for a later connection.
    pub fn is_lost_offline(&self) -> bool {
        use Command::*;
        matches!(self, Ready | TakeRole(_) | PickTeam(_) | Kick(_) | Configure { .. } | EndRound)
            || matches!(self, AddBot(_) | FillWithBots(_) | ChangeBot(..))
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

    /// What can be adjusted about it before it is chosen.
    pub fn value(&self) -> Option<String> {
        if let Command::AddBot(level) | Command::FillWithBots(level) = self.command {
            Some(format!("level {level}"))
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
