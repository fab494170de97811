//! Which command each key gives on a server. The rest play a board.

use minoduel_session::Session;
use minoduel_shared::{engine::Action, protocol::Role};

use super::{
    command::{BotPlace, Command, SeatChoice},
    page::Page,
    tournament::TournamentPage,
};
use crate::{
    Context,
    input::{Binding, Key},
};

pub(super) fn command_for(
    cx: Context,
    session: &Session,
    page: Page,
    tournament: &TournamentPage,
    key: Key,
    repeat: bool,
) -> Option<Command> {
    let binding = cx.input.keymap.lookup(key);
    let letter = key.us_char().filter(|&letter| {
        cx.input.keymap.is_free(letter) && !repeat && session.own_match().is_none()
    });
    Some(match (page, key) {
        (_, Key::Esc | Key::Enter) if session.has_failed() => Command::Back,
        (Page::Waiting | Page::Lobby, Key::Esc) => Command::Back,
        (Page::Failure | Page::Waiting, _) => return None,
        _ if session.has_failed() && !matches!(letter, Some('r' | 's' | 'm')) => return None,
        _ if binding == Some(Binding::Help) => Command::ShowHelp,
        (Page::Lobby, _) => return None,
        (_, Key::Esc) => Command::ShowMenu,
        (Page::Tournament, Key::Tab) => Command::ShowTab(tournament.next_tab(session)),
        (Page::Tournament | Page::Tv, _) if repeat => return None,
        (Page::Tournament | Page::Tv, _) => match key.us_char()? {
            'i' => Command::ShowInvitation,
            'w' if !tournament.is_tv() => Command::SwitchView,
            _ => return None,
        },
        (Page::WarmUp, Key::Tab) => Command::SwitchView,
        (Page::WarmUp, _) => return None,
        (_, Key::Enter) => Command::Ready,
        (_, Key::Tab) => Command::SwitchView,
        _ if binding == Some(Binding::Chat) => Command::ShowChat,
        (Page::Match, _) if let Some(choice) = seat_choice(session, binding, key, repeat) => {
            Command::ChooseSeat(choice)
        }
        _ => return command_for_letter(cx, session, letter?),
    })
}

fn seat_choice(
    session: &Session,
    binding: Option<Binding>,
    key: Key,
    repeat: bool,
) -> Option<SeatChoice> {
    let is_watching = session.game().filter(|it| it.battle().is_some())?.player().is_none();
    Some(match binding {
        Some(Binding::Targeting) if !repeat => SeatChoice::Cycle,
        Some(Binding::NextSeat) => SeatChoice::Step { forward: true },
        Some(Binding::Act(action @ (Action::Left | Action::Right))) if is_watching && !repeat => {
            SeatChoice::Step { forward: action == Action::Right }
        }
        Some(_) => return None,
        None => SeatChoice::Numbered(key.us_char()?.to_digit(10)? as usize),
    })
}

fn command_for_letter(cx: Context, session: &Session, letter: char) -> Option<Command> {
    let room = session.room()?;
    Some(match letter {
        'i' => Command::ShowInvitation,
        'r' => Command::ShowReplay,
        'm' => Command::ShowReview,
        's' => Command::ShowCharts,
        'o' => Command::ShowRules,
        'q' if room.is_booked() => return None,
        'q' if room.my_role() == Role::Watch => Command::TakeRole(Role::Play),
        'q' => Command::AcceptQueueOffer,
        'b' if room.is_mine() => Command::PlaceBot(BotPlace::OneSeat, cx.bot.level()),
        _ => return None,
    })
}
