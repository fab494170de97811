//! The links that lead others to a server, and whether they may have its password in them.

use minoduel_session::Session;
use minoduel_shared::protocol::{Role, Who};
use minoduel_words::say;

use super::{output::SharedLink, server_kind::ServerKind, tournament::TournamentPage};
use crate::route::Route;

/// For a link that stays on a screen, which has the password only if the host has chosen so.
pub(super) fn public_password(session: &Session) -> Option<&str> {
    if session.welcome()?.shows_password { Some(session.password()?) } else { None }
}

/// For a link that the person has asked for.
pub(super) fn shown_password<'a>(
    session: &'a Session,
    tournament: &TournamentPage,
) -> Option<&'a str> {
    if tournament.is_tv() || matches!(session.who(), Who::Tv) {
        return public_password(session);
    }
    Some(session.password()?)
}

/// To the tournament or the room that the person is at, or else to the lobby.
pub(super) fn invitation(
    server: &ServerKind,
    session: &Session,
    tournament: &TournamentPage,
) -> Option<SharedLink> {
    let password = shown_password(session, tournament);
    let (route, mut text) = match (session.tournament(), session.room()) {
        (Some(info), _) if tournament.is_open() => (
            Route::Tournament { name: info.name().clone(), signs_up: true },
            say!(invitation_tournament, name = info.name()),
        ),
        (_, Some(room)) => {
            let password =
                if room.state.locked { session.join_request()?.password.clone() } else { None };
            (
                Route::Room { name: Some(room.name.clone()), role: Role::Play, password },
                say!(invitation_room, name = room.name),
            )
        }
        _ => (Route::Lobby, say!(invitation_lobby).to_owned()),
    };
    let has_password = password.is_some() || matches!(route, Route::Room { password: Some(_), .. });

    if has_password {
        text = format!("{text} {}", say!(invitation_has_password));
    }
    if !matches!(server, ServerKind::Page { .. }) {
        // It has a line to itself, to be copied.
        text = format!("{text}\n{}\n{}", say!(invitation_command), server.join_command(&route));
    }
    Some(SharedLink {
        title: say!(invite_title).to_owned(),
        text,
        link: Some(server.link(&route, password)?),
        code: None,
    })
}
