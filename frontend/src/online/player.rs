//! Who the person is: renaming, switching player, and taking a name to another device.

use minoduel_session::name_code::NameCode;
use minoduel_shared::{
    Time,
    protocol::{Name, Role, Token},
};

use super::{CodeView, Command, Menu, MenuItem, Naming, Online, Output, Panel, Prompt};
use crate::Context;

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

impl Online {
    pub fn player_items(&self) -> Vec<MenuItem> {
        let mut items = Vec::new();
        if self.name().is_some() {
            items.push(MenuItem::new("Rename", Command::Ask(Prompt::Rename)));
        }
        items.push(MenuItem::new("Switch player", Command::Ask(Prompt::SwitchPlayer)));
        if self.session.name_code().is_some() {
            items.push(MenuItem::new("Use this name on another device", Command::ShowNameCode));
        }
        items.push(MenuItem::new(
            "Enter a code",
            Command::Ask(Prompt::Code(self.last_code.clone())),
        ));
        items
    }

    pub(super) fn player_menu(&self) -> Menu {
        Menu::new(self.name().map_or("Player", |name| name).to_owned(), self.player_items())
    }

    pub(super) fn rename(&mut self, now: Time, name: Name) {
        if self.name().is_none() {
            return self.switch_player(now, name);
        }
        if !self.session.is_ready() {
            self.log.warn(now, "the server will be told when the connection is back");
        }
        self.session.rename(name);
    }

    pub(super) fn switch_player(&mut self, now: Time, name: Name) {
        if self.can_become_another(now) {
            self.session.switch_player(now, name.clone());
            self.tell_name(now, name, Naming::Switched);
        }
    }

    pub(super) fn enter_code(&mut self, now: Time, code: NameCode) {
        if self.can_become_another(now) {
            self.last_code = Some(code.clone());
            self.session.enter_code(now, code);
        }
    }

    /// Says why not, if that would lose a match.
    fn can_become_another(&mut self, now: Time) -> bool {
        let is_playing = self.session.own_match().is_some();
        if is_playing {
            self.log.warn(now, "finish your match first");
        }
        !is_playing
    }

    pub(super) fn tell_name(&mut self, now: Time, name: Name, naming: Naming) {
        match naming {
            Naming::Kept => self.log.note(&format!("Your name here is {name}")),
            _ => self.log.confirm(now, &format!("You are now {name}")),
        }
        self.outputs.push_back(Output::Named(name, naming));
    }

    /// Being a guest matters little to someone who only watches.
    pub(super) fn tell_guest(&mut self, now: Time, why: &str) {
        match self.session.join_request().map(|request| request.role) {
            Some(Role::Watch) => self.log.note(why),
            _ => self.log.warn(now, why),
        }
    }

    pub(super) fn show_name_code(&mut self, cx: Context) {
        match self.session.name_code() {
            Some(code) if self.session.is_ready() => {
                let text = format!(
                    "On the other device, open the link or choose \"Enter a code\". Whoever has the code can play as {}.",
                    code.name
                );
                self.show_code(cx, "Use this name on another device", text, code);
            }
            _ => self.log.warn(cx.now, "there is a code only for a name that you own here"),
        }
    }

    pub(super) fn show_recovery_code(&mut self, cx: Context, name: Name, token: Token) {
        let text = format!(
            "Give this only to {name}, who opens the link or chooses \"Enter a code\". It works once, within a day, and signs their other devices out."
        );
        self.show_code(cx, "Recovery code", text, NameCode { name, token });
    }

    fn show_code(&mut self, cx: Context, title: &str, text: String, code: NameCode) {
        let link = self.server.page_url().map(|url| format!("{url}#{}", code.fragment()));
        self.open(cx, Panel::Code(CodeView { title: title.to_owned(), text, code, link }));
    }
}
