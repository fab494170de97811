//! Who is in which team.

use std::cmp::Reverse;

use minoduel_shared::battle::{Team, Teams};

use crate::room::{common::Common, member_id::MemberId, roster::Member};

/// Only for balancing: a bot of level 5 counts as a newcomer.
const BOT_RATING_PER_LEVEL: u32 = 100;

/// Gives each their pick. The rest, the strongest first, join the smallest team, or of those the weakest.
fn balance(teams: Teams, people: &[(Option<Team>, u32)]) -> Vec<Option<Team>> {
    let pick = |index: usize| people[index].0.filter(|team| teams.all().contains(team));
    let mut order: Vec<_> = (0..people.len()).collect();
    order.sort_by_key(|&index| (pick(index).is_none(), Reverse(people[index].1)));
    let (mut sizes_and_ratings, mut places) = ([(0, 0); 4], vec![None; people.len()]);
    for index in order {
        let neediest =
            teams.all().iter().copied().min_by_key(|&team| sizes_and_ratings[team as usize]);
        places[index] = pick(index).or(neediest);
        if let Some(team) = places[index] {
            let (size, rating) = &mut sizes_and_ratings[team as usize];
            (*size, *rating) = (*size + 1, *rating + people[index].1);
        }
    }
    places
}

/// The team of each, if these were to play. Within a match people stay in theirs.
pub(in crate::room) fn teams_of(room: &Common, members: &[MemberId]) -> Vec<Option<Team>> {
    let team_so_far = |member: &Member| {
        let active = room.in_play()?;
        let player = active.players.iter().position(|&it| it == member.player)?;
        active.battle()?.referee.series().entrant(player).team
    };
    let person = |&id: &MemberId| {
        let member = &room.roster[id];
        (team_so_far(member).or(member.team_pick), rating(room, member))
    };
    balance(room.settings.options.teams, &members.iter().map(person).collect::<Vec<_>>())
}

fn rating(room: &Common, member: &Member) -> u32 {
    let ratings = &room.context.ratings;
    match member.bot_level {
        Some(level) => {
            ratings.of(None) + BOT_RATING_PER_LEVEL * u32::from(level.number())
                - 5 * BOT_RATING_PER_LEVEL
        }
        None => ratings.of(Some(member.player)),
    }
}

#[cfg(test)]
mod tests {
    use super::{Team::*, *};

    fn check(teams: Teams, people: &[(Option<Team>, u32)], expected: &[Team]) {
        assert_eq!(balance(teams, people).into_iter().flatten().collect::<Vec<_>>(), expected);
    }

    #[test]
    fn the_best_and_the_worst_play_together() {
        let people = [1400, 2000, 1000, 1700].map(|rating| (None, rating));
        check(Teams::Two, &people, &[Blue, Red, Red, Blue]);
    }

    #[test]
    fn picks_hold_and_the_rest_even_out_the_sizes() {
        let people = [(Some(Red), 900), (None, 2000), (Some(Red), 900), (None, 2000), (None, 100)];
        check(Teams::Two, &people, &[Red, Blue, Red, Blue, Red]);
    }

    #[test]
    fn a_pick_of_a_team_that_the_room_lacks_is_none() {
        check(Teams::Two, &[(Some(Yellow), 1), (Some(Red), 1)], &[Blue, Red]);
        check(Teams::None, &[(Some(Red), 1), (None, 1)], &[]);
    }
}
