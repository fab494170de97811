//! What is asked before a command that would cost the person something.

use minoduel_session::Session;

use super::{
    command::Command,
    dialog::{Dialog, Scope},
};
use crate::{Hosting, online::Command as Online, wording};

/// What quitting would cost.
pub(super) fn cost_of_quitting(session: Option<&Session>, hosting: Hosting) -> Option<String> {
    let mut losses = Vec::new();
    if session.is_some_and(|it| it.own_match().is_some()) {
        losses.push("you lose the match".to_owned());
    }
    if hosting.guests > 0 {
        let others = wording::count(hosting.guests as u64, "other person", "other people");
        losses.push(format!("the server stops and {others} will be dropped"));
    }
    if losses.is_empty() { None } else { Some(format!("If you quit, {}.", losses.join(", "))) }
}

pub(super) fn question(
    command: &Command,
    session: Option<&Session>,
    hosting: Hosting,
) -> Option<Dialog> {
    let ask = |title, text: &str, answers, scope| {
        Some(Dialog::question(title, text, answers, command.clone()).within(scope))
    };
    let own_match = session.and_then(Session::own_match);
    match command {
        Command::Quit => {
            let (title, stay) = if own_match.is_some() {
                ("Quit?", "Play on")
            } else {
                ("You are the host", "Keep hosting")
            };
            ask(title, &cost_of_quitting(session, hosting)?, [stay, "Quit"], Scope::Quit)
        }
        Command::Online(Online::Resign) => {
            let loss = if own_match?.battle().is_some() {
                "You would be out of this round."
            } else {
                "You would lose the match."
            };
            ask("Resign?", loss, ["Play on", "Yes, resign"], Scope::Match)
        }
        Command::Online(Online::Leave) | Command::Go(_) if own_match.is_some() => {
            ask("Leave the match?", "You would lose it.", ["Stay", "Leave"], Scope::Match)
        }
        // Another player has none of this one's places.
        Command::Go(_) | Command::Online(Online::SwitchPlayer(_) | Online::EnterCode(_)) => {
            let room = session.filter(|it| it.has_place() && !it.has_failed())?.room()?;
            let (title, loss) = match room.my_place() {
                Some(_) => ("Leave the queue?", "You would lose your place in it."),
                None => ("Leave the room?", "You would lose your seat."),
            };
            ask(title, loss, ["Stay", "Leave"], Scope::Room)
        }
        Command::TakeName(code) => {
            let text =
                format!("This browser would play as {} here, with that name's rating.", code.name);
            ask("Take this name?", &text, ["Cancel", "Take it"], Scope::Link)
        }
        _ => None,
    }
}
