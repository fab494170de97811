use super::*;
use crate::{
    engine::{
        Handicap, Input, Rules,
        tests::{Move, NO_CLEAR, PLAIN, action, stage},
    },
    text::Name,
    versus::{Duel, Reason},
};

const TRAVEL: u32 = 30;
const QUAD: Move = PLAIN[3];

/// One letter for each seat: `.` plays alone, and `r` and `b` for a team.
pub fn lineup(seats: &str) -> Vec<Entrant> {
    let entrant = |(seat, letter)| Entrant {
        name: Name::lossy(&format!("p{seat}")),
        team: "rb".find(letter).and_then(|team| Team::numbered(team as u8)),
        handicap: Handicap::default(),
    };
    seats.chars().enumerate().map(entrant).collect()
}

pub fn settings(seats: &str, first_to: u32) -> BattleSettings {
    let teams = if seats.contains('.') { Teams::None } else { Teams::Two };
    BattleSettings { rules: Rules::default(), first_to, teams, ranking: Ranking::Outcome }
}

fn battle(seats: &str) -> BattleSeries {
    BattleSeries::new(settings(seats, 2), 1, &lineup(seats))
}

fn idle(series: &mut BattleSeries, seat: usize, ticks: u32) {
    (0..ticks).for_each(|_| _ = series.step(seat, &Input::default()));
}

/// Takes one tick.
fn make(series: &mut BattleSeries, seat: usize, (picture, piece, script): Move) -> BattleStep {
    let (well, mut input) = (&mut series.battle.wells[seat], Input::default());
    stage(well, picture, piece);
    well.streak = Default::default();
    script.split(' ').for_each(|word| _ = input.push(action(word)));
    series.step(seat, &input)
}

fn aim(series: &mut BattleSeries, seat: usize, targeting: Targeting) {
    series.apply(seat, SeatEvent::Target(targeting));
}

fn attack(series: &mut BattleSeries, from: usize, to: usize) {
    aim(series, from, Targeting::Seat(to));
    make(series, from, QUAD);
}

fn in_flight(series: &BattleSeries) -> Vec<u32> {
    series.battle.all_seats().map(|seat| series.battle.in_flight(seat)).collect()
}

/// Each seat plays so many ticks, and those with `true` then leave.
fn ending(seats: &str, plays: &[(u32, bool)]) -> (Option<BattleOutcome>, Vec<u32>) {
    let mut series = battle(seats);
    finish(&mut series, plays);
    (series.battle.outcome(), series.round_places())
}

fn finish(series: &mut BattleSeries, plays: &[(u32, bool)]) {
    for (seat, &(ticks, leaves)) in plays.iter().enumerate() {
        idle(series, seat, ticks);
        if leaves {
            series.apply(seat, SeatEvent::Left);
        }
    }
    series.end_frame();
}

#[test]
fn an_attack_is_due_by_its_targets_ticks_and_not_its_senders() {
    let mut series = battle("...");
    idle(&mut series, 0, 500);
    idle(&mut series, 1, 7);
    attack(&mut series, 0, 1);
    idle(&mut series, 1, TRAVEL);
    assert_eq!((series.battle.in_flight(1), series.battle.wells[1].pending()), (4, 0));
    idle(&mut series, 1, 1);
    assert_eq!((series.battle.in_flight(1), series.battle.wells[1].pending()), (0, 4));
}

#[test]
fn an_attack_cancels_what_is_pending_and_then_what_is_in_flight_but_shields_no_teammate() {
    let mut series = battle("rrb");
    make(&mut series, 2, PLAIN[1]);
    let target = series.battle.last_target(2).unwrap();
    idle(&mut series, target, TRAVEL + 1);
    aim(&mut series, 2, Targeting::Seat(target));
    make(&mut series, 2, PLAIN[2]);
    attack(&mut series, 2, 1 - target);
    assert_eq!(make(&mut series, target, QUAD).cancelled, 2);
    let flights = in_flight(&series);
    assert_eq!([flights[target], flights[1 - target], flights[2]], [0, 4, 1]);
}

#[test]
fn flights_vanish_with_their_target_and_go_nowhere_without_an_enemy() {
    let mut series = battle("rrb");
    attack(&mut series, 0, 2);
    series.apply(2, SeatEvent::Left);
    assert_eq!(make(&mut series, 0, QUAD).vanished, 4);
    assert_eq!(in_flight(&series), [0, 0, 0]);
}

#[test]
fn flights_merge_only_beyond_forty_and_only_if_due_together() {
    let mut series = battle("...");
    (0..45).for_each(|_| attack(&mut series, 0, 1));
    assert_eq!((series.battle.seats[1].flights.0.len(), series.battle.in_flight(1)), (40, 180));
    idle(&mut series, 1, 1);
    attack(&mut series, 0, 1);
    assert_eq!(series.battle.seats[1].flights.0.len(), 41);
}

#[test]
fn each_targeting_mode_finds_its_enemy() {
    let mut series = battle("rrbbb");
    (0..6).for_each(|_| _ = make(&mut series, 0, QUAD));
    assert_eq!(in_flight(&series), [0, 0, 8, 8, 8], "even");

    let likely =
        |series: &BattleSeries, targeting| series.battle.likely_targets(1, targeting).to_vec();
    attack(&mut series, 0, 2);
    assert_eq!(likely(&series, Targeting::Random), [2, 3, 4]);
    // With nobody to pay back, and for a teammate or a seat that there is not, it is even.
    for targeting in [Targeting::Payback, Targeting::Seat(0), Targeting::Seat(200)] {
        assert_eq!(likely(&series, targeting), [3, 4]);
    }
    (0..3).for_each(|_| attack(&mut series, 4, 1));
    assert_eq!(likely(&series, Targeting::Payback), [4]);
    make(&mut series, 3, ("#......... #......... #.........", NO_CLEAR.1, "drop"));
    assert_eq!(likely(&series, Targeting::Knockout), [3]);
    series.apply(4, SeatEvent::TimedOut);
    assert_eq!(likely(&series, Targeting::Payback), [3]);
}

#[test]
fn a_knockout_goes_to_the_last_whose_garbage_entered_not_to_the_last_who_attacked() {
    let mut series = battle("....");
    for from in [1, 2, 3] {
        attack(&mut series, from, 0);
    }
    idle(&mut series, 0, TRAVEL + 1);
    // Eight rows enter at a time, so those of the third stay out.
    make(&mut series, 0, NO_CLEAR);
    assert_eq!(series.battle.knocked_out_by(0), None);
    series.apply(0, SeatEvent::Left);
    assert_eq!([1, 2, 3].map(|seat| series.battle.knockouts(seat)), [0, 1, 0]);
}

#[test]
fn places_go_by_ticks_and_a_survivor_has_to_play_past_them_all() {
    let won = |seat| Some(BattleOutcome::Won(Side::Seat(seat)));
    assert_eq!(ending("....", &[(9, true), (5, true), (9, true), (9, false)]).0, None);
    assert_eq!(
        ending("....", &[(9, true), (5, true), (9, true), (10, false)]),
        (won(3), vec![2, 4, 2, 1])
    );
    // Holding back a top-out wins nothing.
    assert_eq!(ending("...", &[(9, true), (5, true), (7, true)]), (won(0), vec![1, 3, 2]));
    assert_eq!(
        ending("...", &[(9, true), (5, true), (9, true)]),
        (Some(BattleOutcome::Drawn), vec![1, 3, 1])
    );
}

#[test]
fn a_team_wins_together_and_waits_only_briefly_for_one_who_lags() {
    let red = Some(BattleOutcome::Won(Side::Team(Team::Red)));
    assert_eq!(ending("rrb", &[(12, false), (10, false), (9, true)]), (red, vec![1, 1, 3]));
    assert_eq!(ending("rrb", &[(12, false), (8, false), (9, true)]).0, None);
    assert_eq!(ending("rrb", &[(10 + TRAVEL, false), (8, false), (9, true)]), (red, vec![1, 1, 3]));
    assert_eq!(ending("rrb", &[(9, true), (9, true), (5, true)]), (red, vec![1, 1, 3]));
}

#[test]
fn thirty_minutes_draw_a_round_and_three_draws_the_match() {
    let mut series = battle("...");
    for _ in 0..3 {
        assert_eq!(series.verdict(), None);
        series.next_round(1, &lineup("..."));
        series.battle.wells[1].tick = Duel::MAX_TICKS;
        series.end_frame();
    }
    assert_eq!(series.verdict(), Some(BattleVerdict { winner: None, reason: Reason::Draw }));
}

#[test]
fn wins_follow_a_name_from_seat_to_seat_and_those_who_leave_stay_in_the_standings() {
    let (mut series, people) = (battle("..."), lineup("...."));
    finish(&mut series, &[(5, true), (3, true), (6, false)]);
    series.next_round(2, &[people[3].clone(), people[2].clone()]);
    finish(&mut series, &[(9, false), (8, true)]);
    series.next_round(3, &[people[2].clone(), people[0].clone(), people[3].clone()]);
    assert_eq!(series.verdict(), None);
    finish(&mut series, &[(4, false), (3, true), (2, true)]);
    let winner = series.verdict().unwrap().winner;
    let standing =
        |player| format!("{} {}", series.entrant(player).name, series.standing(player).ticks);
    assert_eq!(
        series.players().map(standing).collect::<Vec<_>>(),
        ["p2 18", "p0 8", "p3 11", "p1 3"]
    );
    assert_eq!(
        (winner, series.places(winner), series.ticks()),
        (Some(Side::Seat(0)), vec![1, 3, 2, 4], 19)
    );
}

#[test]
fn a_winning_team_is_above_the_rest_and_whoever_is_in_above_whoever_is_out() {
    let red = Some(BattleOutcome::Won(Side::Team(Team::Red)));
    let plays = [(2, true), (8, false), (10 + TRAVEL, false), (9, true), (4, true)];
    assert_eq!(ending("rrrbb", &plays), (red, vec![3, 1, 1, 4, 5]));
    assert_eq!(ending("...", &[(2, false), (9, true), (5, false)]), (None, vec![1, 3, 1]));
}

#[test]
fn a_team_s_rounds_count_for_its_places_in_the_battle() {
    let mut series = battle("rbb");
    finish(&mut series, &[(9, false), (5, true), (4, true)]);
    series.next_round(2, &lineup("rbb"));
    finish(&mut series, &[(3, true), (9, false), (9, false)]);
    series.next_round(3, &lineup("rbb"));
    finish(&mut series, &[(3, true), (2, false), (1, true)]);
    let red = Some(Side::Team(Team::Red));
    assert_eq!((series.round_places(), series.places(red)), (vec![2, 1, 3], vec![1, 2, 3]));

    series = battle("rbb");
    finish(&mut series, &[(9, false), (5, true), (4, true)]);
    series.next_round(2, &lineup("rbb"));
    finish(&mut series, &[(3, true), (2, false), (1, true)]);
    assert_eq!(series.places(None), [1, 2, 3], "it is called off while Red leads");
}

/// The verdict of a battle of one round, in which the first two go out in turn.
fn verdict_after(ranking: Ranking, causes: [Cause; 2]) -> BattleVerdict {
    let settings = BattleSettings { ranking, ..settings("...", 1) };
    let mut series = BattleSeries::new(settings, 1, &lineup("..."));
    for (seat, cause) in causes.into_iter().enumerate() {
        match cause {
            Cause::Left => series.apply(seat, SeatEvent::Left),
            Cause::TimedOut => series.apply(seat, SeatEvent::TimedOut),
            Cause::ToppedOut => {
                let mut drop = Input::default();
                drop.push(crate::engine::Action::HardDrop);
                while series.is_playing(seat) {
                    series.step(seat, &drop);
                }
            }
        }
        series.end_frame();
    }
    idle(&mut series, 2, 60);
    series.end_frame();
    series.verdict().unwrap()
}

#[test]
fn a_battle_ends_for_the_reason_that_its_last_rival_went_out() {
    for (causes, reason) in [
        ([Cause::Left, Cause::ToppedOut], Reason::TopOut),
        ([Cause::Left, Cause::Left], Reason::Forfeit),
        ([Cause::ToppedOut, Cause::Left], Reason::Forfeit),
        ([Cause::ToppedOut, Cause::TimedOut], Reason::Timeout),
    ] {
        let winner = Some(Side::Seat(2));
        assert_eq!(verdict_after(Ranking::Outcome, causes), BattleVerdict { winner, reason });
    }
}

#[test]
fn a_battle_that_names_no_ranking_keeps_the_places_and_the_reason_that_it_had() {
    let (rules, options) = (Vec::new(), vec![("teams".to_owned(), "2".to_owned())]);
    let settings = BattleSettings::from_fields(&rules, &options).unwrap();
    assert_eq!(settings.options(), options);
    let mut series = BattleSeries::new(settings, 1, &lineup("rrb"));
    finish(&mut series, &[(10 + TRAVEL, false), (8, false), (9, true)]);
    assert_eq!(series.places(Some(Side::Team(Team::Red))), [1, 3, 2]);
    assert_eq!(verdict_after(settings.ranking, [Cause::Left; 2]).reason, Reason::TopOut);
}
