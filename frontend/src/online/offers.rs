//! Which of a room's or a tournament's commands have a button in view. The rest are under More.

use minoduel_shared::{
    protocol::{OrganiserAction, Role},
    sorting::sort_by_key,
};
use minoduel_words::say;

use super::command::{Command, MenuItem};

/// With More, the way out and the help, that makes five beside the main one.
const MAX_OTHERS: usize = 2;

#[derive(Debug, Default)]
pub struct Offers {
    /// What the person most likely wants to do next.
    pub main: Option<MenuItem>,
    pub others: Vec<MenuItem>,
    pub way_out: Option<MenuItem>,
    pub more: Option<MenuItem>,
}

/// In the order in which they get a button.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Main,
    Timely,
    Usual,
    Spare,
}

fn rank(command: &Command) -> Option<Rank> {
    use {
        Command::*,
        OrganiserAction::{Add, Resume, Start},
    };
    Some(match command {
        Enter(_)
        | Ready
        | TakeRole(Role::Play)
        | OpenTournament(..)
        | NewTournament(_)
        | ShowMatchMenu(_)
        | Organise(Start | Resume | Add(_), _) => Rank::Main,
        SignUp(_) | EndRound | AcceptQueueOffer | PickTeam(Some(_)) | ShowReview | ShowReplay => {
            Rank::Timely
        }
        SwitchView | ShowInvitation | AskForBot(_) => Rank::Usual,
        ShowRules => Rank::Spare,
        _ => return None,
    })
}

impl Offers {
    /// Of those with the same rank, the earlier ones come first.
    pub(super) fn of(mut all: Vec<MenuItem>) -> Self {
        let is_way_out = |it: &&MenuItem| {
            matches!(it.command, Command::Resign | Command::Leave | Command::CloseTournament)
        };
        let way_out = all.iter().find(is_way_out).cloned();
        let is_playing = way_out.as_ref().is_some_and(|it| it.command == Command::Resign);
        all.retain(|it| rank(&it.command).is_some());
        sort_by_key(&mut all, |it| rank(&it.command));
        let mut ranked = all.into_iter().peekable();
        Self {
            main: ranked.next_if(|it| rank(&it.command) == Some(Rank::Main)),
            others: ranked.take(MAX_OTHERS).collect(),
            way_out,
            more: (!is_playing).then(|| MenuItem::new(say!(more), Command::ShowMenu)),
        }
    }
}
