//! Who the person is: renaming, switching player, and taking a name to another device.

use minoduel_session::{Session, name_code::NameCode};
use minoduel_shared::{
    Time,
    protocol::{Identity, Name, Refusal, Role},
};

use super::{
    command::{Command, Menu, MenuItem},
    feedback::Feedback,
    log::Log,
    output::{Naming, Output, SharedLink},
    prompt::Prompt,
};
use crate::wording;

pub const SWITCH_PLAYER: &str = "Switch player";
const CARRY_NAME: &str = "Use this name on another device";

/// What is asked before a secret goes to a server whose key has changed.
pub(super) fn key_question() -> Menu {
    Menu {
        title: "Is this the same server?".to_owned(),
        lines: vec![
            KEY_CHANGED.to_owned(),
            "Its host may have set it up anew, or someone may be imitating it. No password or code has been sent to it. Ask the host before you trust it.".to_owned(),
        ],
        items: vec![
            MenuItem::new("Send nothing", Command::Resume),
            MenuItem::new("Trust it and connect", Command::AcceptKey),
        ],
    }
}

pub(super) const KEY_CHANGED: &str = "This server's key is not the one that it had before.";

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
            items.push(MenuItem::new("Rename", Command::Ask(Prompt::Rename)));
        }
        items.push(MenuItem::new(SWITCH_PLAYER, Command::Ask(Prompt::SwitchPlayer)));
        if session.name_code().is_some() {
            items.push(MenuItem::new(CARRY_NAME, Command::ShowNameCode));
        }
        items.push(MenuItem::new(
            "Enter a code",
            Command::Ask(Prompt::Code(self.last_code.clone())),
        ));
        items
    }

    pub fn menu(&self, session: &Session) -> Menu {
        Menu::new(session.name().map_or("Player", |name| name).to_owned(), self.items(session))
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

pub(super) fn tell_name(now: Time, feedback: &mut Feedback, name: Name, naming: Naming) {
    match naming {
        Naming::Kept => feedback.log.note(&format!("Your name here is {name}")),
        _ => feedback.log.confirm(now, &format!("You are now {name}")),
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
    let text = format!(
        "On the other device, open the link or choose \"Enter a code\". Whoever has the code can play as {}.",
        code.name
    );
    SharedLink { title: CARRY_NAME.to_owned(), text, link, code: Some(code) }
}

pub(super) fn recovery_code(code: NameCode, link: Option<String>) -> SharedLink {
    let text = format!(
        "Give this only to {}, who opens the link or chooses \"Enter a code\". It works once, within a day, and signs their other devices out.",
        code.name
    );
    SharedLink { title: "Recovery code".to_owned(), text, link, code: Some(code) }
}
