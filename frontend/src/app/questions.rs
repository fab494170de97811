//! What is asked before a command that would cost the person something.

use minoduel_session::Session;
use minoduel_words::say;

use super::{
    command::Command,
    dialog::{Dialog, Scope},
    view::Button,
};
use crate::{
    Hosting,
    local_duel::{self, LocalDuel},
    online::Command as Online,
};

/// What quitting would cost.
pub(super) fn cost_of_quitting(session: Option<&Session>, hosting: Hosting) -> Option<String> {
    let mut losses = Vec::new();
    if session.is_some_and(|it| it.own_match().is_some()) {
        losses.push(say!(quit_loses_match).to_owned());
    }
    if hosting.guests > 0 {
        losses.push(say!(quit_stops_server, count = hosting.guests));
    }
    if losses.is_empty() { None } else { Some(losses.join(" ")) }
}

pub(super) fn your_turn() -> Dialog {
    let buttons = vec![
        Button::new(say!(not_now), Command::CloseDialog),
        Button::primary(say!(ready), Online::Ready),
    ];
    Dialog::menu(say!(your_turn), vec![say!(your_turn_help).to_owned()], buttons)
        .within(Scope::Call)
}

/// Before a command that would end a duel with no server, while it is under way.
pub(super) fn duel_question(command: &Command, duel: &LocalDuel) -> Option<Dialog> {
    let (title, yes, scope) = match command {
        Command::Duel(local_duel::Command::End) if duel.setup().bot.is_some() => {
            let (title, answers) = (say!(resign_question), [say!(cancel), say!(resign_yes)]);
            let question = Dialog::question(title, say!(resign_cost), answers, command.clone());
            return Some(question.within(Scope::Aside));
        }
        Command::Duel(local_duel::Command::End) => {
            (say!(end_match_question), say!(end_match), Scope::Aside)
        }
        Command::Quit => (say!(quit_question), say!(quit), Scope::Quit),
        Command::Duel(local_duel::Command::Leave)
        | Command::Go(_)
        | Command::Online(Online::SwitchPlayer(_) | Online::EnterCode(_)) => {
            (say!(leave_match_question), say!(leave), Scope::Aside)
        }
        _ => return None,
    };
    let question =
        Dialog::question(title, say!(leave_duel_cost), [say!(stay), yes], command.clone());
    Some(question.within(scope))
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
                (say!(quit_question), say!(keep_playing))
            } else {
                (say!(you_are_host), say!(keep_hosting))
            };
            ask(title, &cost_of_quitting(session, hosting)?, [stay, say!(quit)], Scope::Quit)
        }
        Command::Online(Online::Resign) => {
            let loss = if own_match?.battle().is_some() {
                say!(resign_round_cost)
            } else {
                say!(resign_cost)
            };
            ask(say!(resign_question), loss, [say!(keep_playing), say!(resign_yes)], Scope::Match)
        }
        Command::Online(Online::Leave) | Command::Go(_) if own_match.is_some() => ask(
            say!(leave_match_question),
            say!(resign_cost),
            [say!(stay), say!(leave)],
            Scope::Match,
        ),
        // Another player has none of this one's places.
        Command::Go(_) | Command::Online(Online::SwitchPlayer(_) | Online::EnterCode(_)) => {
            let room = session.filter(|it| it.has_place() && !it.has_failed())?.room()?;
            let (title, loss) = match room.my_place() {
                Some(_) => (say!(leave_queue_question), say!(leave_queue_cost)),
                None => (say!(leave_room_question), say!(leave_room_cost)),
            };
            ask(title, loss, [say!(stay), say!(leave)], Scope::Room)
        }
        Command::TakeName(code) => {
            let text = say!(take_name_cost, name = code.name);
            ask(say!(take_name_question), &text, [say!(cancel), say!(take_name_yes)], Scope::Link)
        }
        _ => None,
    }
}
