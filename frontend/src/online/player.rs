//! Who the person is: renaming, switching player, and taking a name to another device.

use minoduel_session::{Session, name_code::NameCode};
use minoduel_shared::{
    Time,
    protocol::{Identity, Name, Refusal, Role},
};
use minoduel_words::say;

use super::{
    command::{Command, Menu, MenuItem},
    feedback::Feedback,
    log::Log,
    output::{Naming, Output, SharedLink},
    prompt::Prompt,
};
use crate::wording;

/// What is asked before a secret goes to a server whose key has changed.
pub(super) fn key_question() -> Menu {
    Menu {
        title: say!(key_question).to_owned(),
        lines: vec![say!(key_changed).to_owned(), say!(key_changed_help).to_owned()],
        items: vec![
            MenuItem::new(say!(key_refuse), Command::Resume),
            MenuItem::new(say!(key_accept), Command::AcceptKey),
        ],
    }
}

#[derive(Default)]
pub(super) struct Player {
    /// The last that was entered, unless the server has taken it.
    last_code: Option<NameCode>,
    /// The line of the log that says why the person is a guest.
    guest_notice: Option<String>,
}

impl Player {
    pub fn items(&self, session: &Session) -> Vec<MenuItem> {
        let mut items = Vec::new();
        if session.name().is_some() {
            items.push(MenuItem::new(say!(rename), Command::Ask(Prompt::Rename)));
        }
        items.push(MenuItem::new(say!(switch_player), Command::ListPlayers));
        if session.name_code().is_some() {
            items.push(MenuItem::new(say!(carry_name), Command::ShowNameCode));
        }
        items.push(MenuItem::new(
            say!(enter_code),
            Command::Ask(Prompt::Code(self.last_code.clone())),
        ));
        items
    }

    pub fn menu(&self, session: &Session) -> Menu {
        let own = session
            .name()
            .map(|name| MenuItem::new(say!(my_profile), Command::ShowProfile(name.clone())));
        let items = self.items(session).into_iter().chain(own).collect();
        Menu::new(session.name().map_or(say!(your_name), |name| name).to_owned(), items)
    }

    pub fn enter_code(&mut self, now: Time, session: &mut Session, code: NameCode) {
        self.last_code = Some(code.clone());
        session.enter_code(now, code);
    }

    pub fn code_accepted(&mut self, now: Time, session: &Session, feedback: &mut Feedback) {
        self.last_code = None;
        feedback.log.retract(&wording::capitalised(&Refusal::WrongCode.to_string()));
        if let Some(name) = session.name() {
            tell_name(now, feedback, name.clone(), Naming::Switched);
        }
    }

    /// The server has said who the person is.
    pub fn identified(&mut self, now: Time, session: &Session, log: &mut Log) {
        if let Some(notice) = self.guest_notice.take() {
            log.retract(&notice);
        }
        if let Some(Identity { guest: Some(why), .. }) = session.identity() {
            tell_guest(
                now,
                session,
                log,
                self.guest_notice.insert(wording::capitalised(&why.to_string())),
            );
        }
    }
}

/// A choice among this device's other players, or with none the question for a new one's name.
pub fn choice_of_players(others: Vec<Name>) -> Command {
    if others.is_empty() {
        return Command::Ask(Prompt::SwitchPlayer);
    }
    let known =
        others.into_iter().map(|name| MenuItem::new(name.to_string(), Command::SwitchPlayer(name)));
    let new = MenuItem::new(say!(new_player), Command::Ask(Prompt::SwitchPlayer));
    Command::Show(Box::new(Menu::new(say!(switch_player).to_owned(), known.chain([new]).collect())))
}

pub(super) fn tell_name(now: Time, feedback: &mut Feedback, name: Name, naming: Naming) {
    match naming {
        Naming::Kept => feedback.log.note(&say!(name_kept, name)),
        _ => feedback.log.confirm(now, &say!(name_changed, name)),
    }
    feedback.push(Output::Named(name, naming));
}

/// Being a guest matters little to someone who only watches.
pub(super) fn tell_guest(now: Time, session: &Session, log: &mut Log, why: &str) {
    match session.join_request().map(|request| request.role) {
        Some(Role::Watch) => log.note(why),
        _ => log.warn(now, why),
    }
}

/// `link` gives the code to a browser.
pub(super) fn name_code(code: NameCode, link: Option<String>) -> SharedLink {
    let text = say!(carry_name_help, name = code.name);
    SharedLink { title: say!(carry_name).to_owned(), text, link, code: Some(code) }
}

pub(super) fn recovery_code(code: NameCode, link: Option<String>) -> SharedLink {
    let text = say!(recovery_code_help, name = code.name);
    SharedLink { title: say!(recovery_code).to_owned(), text, link, code: Some(code) }
}
