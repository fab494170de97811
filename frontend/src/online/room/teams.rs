//! The choice of a team.

use minoduel_session::Session;
use minoduel_words::say;

use crate::{
    online::command::{Command, MenuItem},
    view::team_text,
};

/// The teams that the person can pick, until they have played a round.
pub fn team_items(session: &Session) -> Vec<MenuItem> {
    let Some(room) = session.room() else { return Vec::new() };
    let has_played = session
        .game()
        .is_some_and(|game| !game.is_over() && game.position_of(room.me.id).is_some());
    if has_played {
        return Vec::new();
    }
    let Some(seat) = room.seat_of(room.me.id) else {
        return Vec::new();
    };
    let picked = room.picked_team(seat);
    let others = room.options.teams.all().iter().filter(|&&team| Some(team) != picked);
    let others = others.map(|&team| {
        let label =
            say!(pick_team, team = team_text(team).text, is_in = room.team(seat) == Some(team));
        MenuItem::new(label, Command::PickTeam(Some(team)))
    });
    others.chain(picked.map(|_| MenuItem::new(say!(any_team), Command::PickTeam(None)))).collect()
}
