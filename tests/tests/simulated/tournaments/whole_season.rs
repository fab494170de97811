//! Four weeks of a club of 30. The points are worked out here, from the rules in the docs and from how
//! strong each player is. Only the seeds and who has met whom are taken from the server.

use std::{cmp::Reverse, collections::HashMap};

use minoduel_shared::protocol::{
    Scoring, SeasonAction, SeasonRequest, SeasonStanding, WinsAndLosses,
};

use super::{
    seasons::{create_in, season},
    *,
};

const PLAYERS: std::ops::RangeInclusive<usize> = 1..=30;
const POINTS: [u32; 20] = [50, 40, 32, 30, 24, 22, 20, 18, 12, 11, 10, 9, 6, 5, 5, 4, 2, 2, 1, 1];
const BEST: usize = 3;
const POOLS: usize = 4;
const NO_SHOW: usize = 5;
const RENAMED: usize = 9;
const UNCHECKED: usize = 17;

/// Players are known by their visitors' numbers.
struct Club {
    hall: Hall,
    names: Vec<Name>,
    /// Each played match's winner and loser.
    results: Vec<[usize; 2]>,
    /// For each week, the place of everyone who came.
    weeks: Vec<HashMap<usize, usize>>,
}

/// Whoever drops pieces more slowly outlasts the other.
fn strength(player: usize, week: usize) -> u32 {
    (3 + player * [1, 7, 12, 30][week] % 31) as u32
}

impl Club {
    fn number(&self, name: &str) -> usize {
        self.names.iter().position(|it| &**it == name).unwrap()
    }

    fn sign_up(&mut self, week: usize) {
        for player in PLAYERS {
            let visitor = &mut self.hall.visitors[player];
            (visitor.drops_every, visitor.shows_up) = (Some(strength(player, week)), true);
            visitor.session.attend(Some(name("cup")), true);
        }
        self.hall.run_until(|hall| {
            let state = hall.visitors[ORGANISER].session.tournament().map(|it| &it.state);
            state.is_some_and(|it| it.standings.len() == 30 && it.summary.state == Stage::SignUp)
        });
    }

    /// Plays it to its end. Gives the results that are new.
    fn finish(&mut self, week: usize) -> (Value, Vec<[usize; 2]>) {
        let (export, mut new) = (finish(&mut self.hall), Vec::new());
        self.hall.run_for(Duration::from_secs(2));
        let matches = export["matches"].as_array().unwrap();
        for each in matches.iter().filter(|it| it["decision"] == "played") {
            let mut pair = [0, 1].map(|at| self.number(each["players"][at].as_str().unwrap()));
            pair.sort_by_key(|&player| Reverse(strength(player, week)));
            new.push(pair);
        }
        self.results.extend(&new);
        (export, new)
    }

    /// The seeds are held against the season so far.
    fn note_places(&mut self, export: &Value, results: &[[usize; 2]]) {
        let mut rows = export["standings"].as_array().unwrap().clone();
        rows.sort_by_key(|it| it["seed"].as_u64());
        let seeds: Vec<_> =
            rows.iter().map(|it| self.number(it["name"].as_str().unwrap())).collect();
        let table = self.table();
        assert!(seeds.is_sorted_by_key(|&player| table.get(&player).map_or(usize::MAX, |it| it.0)));

        let pool_of = |player: usize| {
            let seed = seeds.iter().position(|&it| it == player).unwrap();
            if (seed / POOLS).is_multiple_of(2) { seed % POOLS } else { POOLS - 1 - seed % POOLS }
        };
        let came: Vec<_> =
            seeds.iter().copied().filter(|it| results.concat().contains(it)).collect();
        let mates =
            |player| came.iter().filter(move |&&it| it != player && pool_of(it) == pool_of(player));
        let has_lost = |player, to| results.contains(&[to, player]);
        let in_pool = |player| 1 + mates(player).filter(|&&it| has_lost(player, it)).count();
        let place = |player: usize| {
            let wins = results.iter().filter(|it| it[0] == player).count();
            match in_pool(player) {
                place @ (1 | 2) => [5, 3, 2, 1][wins - (mates(player).count() + 1 - place)],
                place => 1 + came.iter().filter(|&&it| in_pool(it) < place).count(),
            }
        };
        for (row, &player) in rows.iter().zip(&seeds).filter(|(_, it)| came.contains(it)) {
            assert_eq!(row["place"], place(player), "{row}");
        }
        self.weeks.push(came.iter().map(|&player| (player, place(player))).collect());
    }

    /// Each player's place and points.
    fn table(&self) -> HashMap<usize, (usize, u32)> {
        let merit = |player: usize| {
            let by_week = self.weeks.iter().map(|it| it.get(&player).copied().unwrap_or(99));
            let mut places: Vec<_> = by_week.clone().collect();
            places.sort();
            let points: u32 = places.iter().take(BEST).filter_map(|it| POINTS.get(it - 1)).sum();
            (Reverse(points), places, Vec::from_iter(by_week.rev()))
        };
        let came = || PLAYERS.filter(|player| self.weeks.iter().any(|it| it.contains_key(player)));
        let place = |player| 1 + came().filter(|&it| merit(it) < merit(player)).count();
        came().map(|player| (player, (place(player), merit(player).0.0))).collect()
    }

    fn check_table(&mut self) {
        let standings = season(&mut self.hall).standings;
        let row = |it: &SeasonStanding| (self.number(&it.name), (it.place as usize, it.points));
        assert_eq!(standings.iter().map(row).collect::<HashMap<_, _>>(), self.table());
        assert_eq!(standings.len(), self.table().len());
    }

    fn check_profile(&mut self, player: usize) {
        let own = self.names[player].clone();
        let Ok(Reply::Profile(profile)) = self.hall.ask(ORGANISER, Request::Profile(own.clone()))
        else {
            panic!("{own} has no profile")
        };
        let count = |pair| self.results.iter().filter(|&&it| it == pair).count() as u32;
        let record =
            |other| WinsAndLosses { wins: count([player, other]), losses: count([other, player]) };
        let due: Vec<_> = PLAYERS.map(|other| (self.names[other].clone(), record(other))).collect();
        let met: HashMap<_, _> =
            due.iter().filter(|it| it.1 != WinsAndLosses::default()).cloned().collect();
        assert_eq!(HashMap::from_iter(profile.opponents), met, "{own}");
        let places = self.weeks.iter().rev().filter_map(|it| it.get(&player).copied());
        assert!(profile.tournaments.iter().map(|it| it.place as usize).eq(places), "{own}");
        assert_eq!(profile.figures.len() as u32, profile.duels.wins + profile.duels.losses);
        for some in due.chunks(Request::MAX_PAIRS) {
            let pairs = some.iter().map(|(other, _)| [own.clone(), other.clone()]).collect();
            let records = Reply::HeadToHeads(some.iter().map(|it| it.1).collect());
            assert_eq!(self.hall.ask(ORGANISER, Request::HeadToHeads(pairs)), Ok(records));
        }
    }
}

#[test]
fn its_points_and_records_are_right_through_a_no_show_a_rename_a_correction_and_a_crash() {
    let names: Vec<_> = (0..=30).map(|number| name(&format!("p{number}"))).collect();
    let mut hall = Hall::new(|_| {});
    names.iter().for_each(|it| _ = hall.arrive(it));
    let scoring = Scoring { points: POINTS.into(), best: Some(BEST as u32) };
    hall.ask(ORGANISER, SeasonRequest::Create(name("spring"), scoring)).unwrap();
    let mut club = Club { hall, names, results: Vec::new(), weeks: Vec::new() };

    for week in 0..4 {
        println!("week {}", week + 1);
        let options = [("pools", "4"), ("seeding", "season"), ("first_to", "1"), ("no_show", "5")];
        match week {
            0 => create_in(&mut club.hall, ORGANISER, Some("spring"), None, &options),
            _ => create_in(&mut club.hall, ORGANISER, None, Some("cup"), &[]),
        }
        .unwrap();
        club.hall.visitors[ORGANISER].session.attend(Some(name("cup")), false);
        club.sign_up(week);
        match week {
            1 => club.hall.visitors[NO_SHOW].shows_up = false,
            2 => {
                club.names[RENAMED] = name("renamed");
                club.hall.visitors[RENAMED].session.rename(name("renamed"));
                club.hall.run_for(Duration::from_secs(1));
            }
            3 => {
                organise(&mut club.hall, Action::SetCheckIn(true));
                for player in PLAYERS.filter(|&it| it != UNCHECKED) {
                    club.hall.ask(player, TournamentRequest::SignUp(name("cup"))).unwrap();
                }
            }
            _ => {}
        }
        organise(&mut club.hall, Action::Start);
        if week == 1 {
            club.hall.run_until(|hall| {
                info(hall).matches().filter(|(_, it)| it.result.is_some()).count() > 40
            });
            club.hall.crash();
        }
        let (export, results) = club.finish(week);
        club.note_places(&export, &results);
        assert_eq!(club.weeks[week].len(), [30, 29, 30, 29][week]);
        club.check_table();

        if week == 2 {
            let placed = |place| *club.weeks[2].iter().find(|(_, it)| **it == place).unwrap().0;
            let (first, second) = (placed(1), placed(2));
            let number = info(&club.hall).matches().last().unwrap().1.number;
            let winner = club.names[second].clone();
            organise(&mut club.hall, Action::SetResult { number, winner, score: None });
            club.weeks[2].extend([(first, 2), (second, 1)]);
            club.check_table();
        }
        club.hall.skip(Duration::from_secs(7 * 24 * 60 * 60));
    }

    let first = club.table().into_iter().find(|(_, (place, _))| *place == 1).unwrap().0;
    let closed =
        Done::SeasonClosed { season: name("spring"), champion: Some(club.names[first].clone()) };
    let close = SeasonRequest::Organise(None, SeasonAction::Close);
    assert_eq!(club.hall.ask(ORGANISER, close), Ok(Reply::Done(closed, None)));
    club.hall.crash();
    club.check_table();
    assert_eq!(season(&mut club.hall).summary.champion(), Some(&club.names[first]));
    assert!(club.results.len() > 380, "{}", club.results.len());
    PLAYERS.for_each(|player| club.check_profile(player));
}
