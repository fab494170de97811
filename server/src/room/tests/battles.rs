//! Rooms for battles: when rounds start, who is in them, and who is kept out.

use minoduel_shared::{
    battle::{Side, Team},
    lockstep::{Game, Report},
    protocol::wire::Reason::Forfeit,
    replay::{Replay, State},
};

use super::*;

fn setup(options: &[(&str, u32)]) -> RoomSetup {
    let options = options.iter().map(|(name, value)| (name.to_string(), value.to_string()));
    RoomSetup { options: options.collect(), rules: None }
}

impl TestRoom {
    fn for_battles(options: &[(&str, u32)], names: &[&'static str]) -> Self {
        let mut den =
            Self::new(&JoinRequest { setup: setup(options), ..Self::request(Role::Play) });
        names.iter().for_each(|name| den.arrive_as(name, |arrival| arrival).unwrap());
        den
    }

    fn add_bot(&mut self, name: &'static str) -> Result<(), Refusal> {
        self.arrive(name, BOT, Self::request(Role::Play))
    }

    fn all_ready(&mut self, names: &str) {
        names.split(' ').for_each(|name| self.ready(name));
    }

    fn battle(&self, name: &str) -> &Game {
        self.person(name).session.game().unwrap()
    }

    /// The lineup of the round that is on, if one is.
    fn playing(&self) -> Option<String> {
        let series = self.room.battle_referee().filter(|it| it.is_in_round())?.series();
        Some(
            series
                .battle()
                .all_seats()
                .map(|it| &*series.entrant(it).name)
                .collect::<Vec<_>>()
                .join(" "),
        )
    }

    /// Everyone's session plays on for so long, with no keys.
    fn play_on(&mut self, time: Duration) {
        for _ in 0..time.div_duration_f64(TICK * 3) as u32 {
            for conn in (0..self.people.len()).map(|index| ConnId(index as u64)) {
                self.room.handle(self.now, Command::Ping(conn, None));
                let game = self.people[conn.0 as usize].session.game_mut();
                let messages = game.into_iter().flat_map(|game| {
                    game.end_due_ticks(self.now);
                    game.take_messages()
                });
                for message in messages {
                    let command = match message {
                        ClientMessage::Inputs(inputs) => Command::Inputs(conn, inputs),
                        ClientMessage::Target(targeting) => Command::Target(conn, targeting),
                        other => panic!("a match has said {other:?}"),
                    };
                    self.room.handle(self.now, command);
                }
            }
            self.wait(TICK * 3);
        }
    }

    /// Plays the round that has begun. These give up, one after another.
    fn lose_in_turn(&mut self, names: &str) {
        self.play_on(4 * SECOND);
        for name in names.split(' ') {
            self.resign(name);
            self.play_on(SECOND / 2);
        }
    }

    fn teams(&self) -> String {
        let initial = |seat| self.view("ann").team(seat).map(|team| format!("{team:?}").remove(0));
        (0..self.view("ann").state.seats.len()).filter_map(initial).collect()
    }
}

#[test]
fn a_round_starts_when_all_are_ready_or_fifteen_seconds_after_most_are() {
    let mut den = TestRoom::for_battles(&[("seats", 8)], &["ann", "bo", "cy", "di"]);
    den.all_ready("ann bo");
    den.wait(60 * SECOND);
    assert_eq!((den.playing(), den.view("di").state.starts_in), (None, None));
    den.ready("cy");
    assert!(
        den.view("di").is_my_turn() && den.view("ann").time_to_start(den.now) > Some(14 * SECOND)
    );
    den.wait(14 * SECOND);
    assert_eq!(den.playing(), None);
    den.wait(SECOND);
    assert_eq!((den.playing().as_deref(), den.last_told("di")), (Some("ann bo cy"), "RoundMissed"));
    assert!(den.view("di").my_seat().is_some() && den.battle("di").seat().is_none());

    den.lose_in_turn("bo cy");
    den.all_ready("ann bo cy di");
    assert_eq!(den.playing().as_deref(), Some("ann bo cy di"));
}

#[test]
fn people_come_and_go_between_rounds_and_the_match_is_one_record() {
    let mut den = TestRoom::for_battles(&[("seats", 4)], &["ann", "bo", "cy"]);
    den.all_ready("ann bo cy");
    den.arrive_as("di", |arrival| arrival).unwrap();
    den.lose_in_turn("bo cy");
    assert!(den.room.is_playing() && !den.view("ann").state.playing);
    den.leave("bo");
    den.all_ready("ann cy di");
    den.lose_in_turn("di cy");
    let [Record { row, players, replay: Some(_), figures: None }] = &den.records[..] else {
        panic!()
    };
    assert_eq!((row.result.is_battle, row.rated), (true, false));
    assert_eq!(players[..], ["ann", "cy", "di", "bo"].map(|name| Some(id_of(name))));
    let standings: Vec<_> = row
        .result
        .players
        .iter()
        .map(|it| format!("{} {} {}", it.place, it.name, it.score))
        .collect();
    assert_eq!(standings, ["1 ann 2", "2 cy 0", "3 di 0", "4 bo 0"]);
    assert_eq!(den.view("di").state.seats[0].as_ref().unwrap().wins, 1);
}

#[test]
fn a_resignation_that_comes_late_does_not_reach_the_next_round() {
    let mut den = TestRoom::for_battles(&[("seats", 3)], &["ann", "bo", "cy"]);
    den.all_ready("ann bo cy");
    let stale = den.person("bo").session.game().unwrap().resignation();
    den.lose_in_turn("bo cy");
    den.all_ready("ann bo cy");
    den.say("bo", stale);
    assert!(den.room.battle_referee().unwrap().is_playing(1));
}

#[test]
fn the_one_who_stays_wins_and_new_settings_between_rounds_call_the_battle_off() {
    let after_a_round = |next: &dyn Fn(&mut TestRoom)| {
        let mut den = TestRoom::for_battles(&[("seats", 3)], &["ann", "bo", "cy"]);
        den.all_ready("ann bo cy");
        den.lose_in_turn("ann cy");
        next(&mut den);
        den.battle("ann")
            .battle()
            .unwrap()
            .verdict()
            .map(|verdict| (verdict.winner, verdict.reason))
    };
    let leave = |den: &mut TestRoom| ["bo", "cy"].into_iter().for_each(|it| den.leave(it));
    assert_eq!(after_a_round(&leave), Some((Some(Side::Seat(0)), Reason::Forfeit)));
    let configure = |seats| {
        move |den: &mut TestRoom| den.say("ann", RoomRequest::Configure(setup(&[("seats", seats)])))
    };
    assert_eq!(after_a_round(&configure(3)), None);
    assert_eq!(after_a_round(&configure(2)), Some((None, Reason::Aborted)));
}

#[test]
fn nobody_escapes_a_defeat_by_changing_teams_or_by_never_saying_ready() {
    let mut den = TestRoom::for_battles(&[("seats", 3), ("teams", 2)], &["ann", "bo", "cy"]);
    den.all_ready("ann bo cy");
    den.lose_in_turn("bo");
    den.say("bo", RoomRequest::PickTeam(id_of("bo"), Some(0)));
    assert_eq!((den.last_told("bo"), den.teams().as_str()), ("team_fixed", "RBR"));
    den.all_ready("ann cy");
    den.wait(59 * SECOND);
    assert!(den.view("bo").is_my_turn() && den.room.is_playing());
    den.wait(SECOND);
    let verdict = den.battle("bo").battle().unwrap().verdict().unwrap();
    assert_eq!((verdict.winner, verdict.reason), (Some(Side::Team(Team::Red)), Reason::Forfeit));
}

#[test]
fn an_owner_wins_nothing_by_kicking_the_others() {
    let mut den = TestRoom::for_battles(&[("seats", 3)], &["ann", "bo", "cy"]);
    den.all_ready("ann bo cy");
    den.lose_in_turn("ann cy");
    for name in ["bo", "cy"] {
        den.say("ann", RoomRequest::Kick(id_of(name)));
    }
    assert_eq!(den.battle("ann").battle().unwrap().verdict().unwrap().reason, Reason::Aborted);
}

#[test]
fn idle_seats_go_to_those_who_wait() {
    let mut den = TestRoom::for_battles(&[("seats", 3)], &["ann", "bo", "cy", "di"]);
    den.ready("ann");
    den.wait(61 * SECOND);
    assert_eq!((den.line_up("ann").as_str(), den.last_told("bo")), ("ann di cy | ", "Unseated"));
}

#[test]
fn a_round_among_bots_goes_on_for_a_host_who_watches_once_the_last_guest_has_left() {
    let mut den = TestRoom::for_battles(&[("seats", 3)], &[]);
    den.arrive("host", MemberKind::Visitor, TestRoom::request(Role::Watch)).unwrap();
    den.arrive_as("ann", from_host(1)).unwrap();
    ["x", "y"].into_iter().for_each(|name| den.add_bot(name).unwrap());
    den.all_ready("ann x y");
    den.play_on(4 * SECOND);
    den.leave("ann");
    den.play_on(5 * SECOND);
    assert!(den.room.battle_referee().unwrap().series().ticks() > 300);
}

#[test]
fn the_last_gives_way_to_the_queue_and_fewer_seats_lengthen_it() {
    let mut den =
        TestRoom::for_battles(&[("seats", 3), ("first_to", 1)], &["ann", "bo", "cy", "di"]);
    den.all_ready("ann bo cy");
    den.lose_in_turn("bo cy");
    assert_eq!(den.line_up("ann"), "ann di cy | bo");
    den.say("ann", RoomRequest::Configure(setup(&[("seats", 2)])));
    assert_eq!(den.line_up("ann"), "ann di | cy bo");
    den.beat("ann", "di");
    assert_eq!(den.reason(), Some(Reason::Forfeit));
}

#[test]
fn bots_never_start_without_the_people_and_give_their_seats_up_to_them() {
    let mut den = TestRoom::for_battles(&[("seats", 4)], &["ann"]);
    den.say("ann", RoomRequest::FillWithBots { level: 3 });
    assert_eq!(den.bots_asked_for, 3);
    ["x", "y", "z"].into_iter().for_each(|name| den.add_bot(name).unwrap());
    assert_eq!(den.add_bot("w"), Err(Refusal::NoFreeSeat));
    den.all_ready("x y z");
    den.wait(60 * SECOND);
    assert_eq!((den.playing(), den.room.listing().free_seats), (None, 3));
    den.arrive_as("bo", |arrival| arrival).unwrap();
    assert_eq!(den.line_up("ann"), "ann Axle Lv5 Bolt Lv5 bo | ");

    den.all_ready("ann bo");
    den.lose_in_turn("ann");
    let round = den.battle("ann").round();
    den.say("ann", RoomRequest::EndRound(round));
    assert_eq!(den.last_told("ann"), "people_still_in");
    den.resign("bo");
    den.say("ann", RoomRequest::EndRound(round));
    den.play_on(SECOND);
    assert!(den.battle("ann").is_at_rest());
}

#[test]
fn a_round_waits_for_all_the_bots_that_were_asked_for_but_not_for_those_that_never_come() {
    for (bots, expected) in [(3, "ann Axle Lv5 Bolt Lv5 Cog Lv5"), (2, "ann Axle Lv5 Bolt Lv5")] {
        let mut den = TestRoom::for_battles(&[("seats", 4)], &["ann"]);
        den.ready("ann");
        den.say("ann", RoomRequest::FillWithBots { level: 5 });
        for name in ["x", "y", "z"].into_iter().take(bots) {
            assert_eq!(den.playing(), None);
            den.add_bot(name).unwrap();
            den.ready(name);
        }
        assert_eq!(den.playing().is_some(), bots == 3);
        den.wait(2 * SECOND);
        assert_eq!(den.playing().as_deref(), Some(expected));
    }
}

#[test]
fn a_battle_that_the_others_leave_is_a_forfeit_in_its_record_its_replay_and_every_client() {
    let mut den = TestRoom::for_battles(&[("seats", 3), ("first_to", 1)], &["ann", "bo", "cy"]);
    den.all_ready("ann bo cy");
    den.play_on(4 * SECOND);
    for name in ["bo", "cy"] {
        den.leave(name);
        den.play_on(SECOND / 2);
    }
    let [Record { row, replay: Some(replay), .. }] = &den.records[..] else { panic!() };
    assert_eq!((row.result.winner.as_deref(), row.result.reason), (Some("ann"), Forfeit));
    assert_eq!(den.battle("ann").result(), Some(&row.result));
    let replay = Replay::from_bytes(replay).unwrap();
    let Ok(State::Battle(series)) = replay.final_state() else { panic!() };
    let verdict = replay.battle_verdict(&series).unwrap();
    assert_eq!(Report::of_battle(&series, verdict).result, row.result);
}

#[test]
fn a_battle_that_was_saved_between_its_award_and_its_record_comes_back_won() {
    let mut den = TestRoom::for_battles(&[("seats", 3)], &["ann", "bo", "cy"]);
    den.all_ready("ann bo cy");
    den.lose_in_turn("ann cy");
    den.leave("bo");
    den.room.handle(den.now, Command::Leave(den.conn("cy")));
    let mut again = TestRoom::restored(&den.room.take_changes(true).unwrap(), None);
    again.arrive_as("ann", |arrival| arrival).unwrap();
    let [Record { row, .. }] = &again.records[..] else { panic!() };
    assert_eq!((row.result.winner.as_deref(), row.result.reason), (Some("ann"), Forfeit));
    assert_eq!(again.view("ann").my_seat().unwrap().wins, 1);
}

#[test]
fn a_member_of_the_winning_team_who_sat_the_last_round_out_counts_a_win() {
    let mut den = TestRoom::for_battles(&[("seats", 3), ("teams", 2)], &["ann", "bo", "cy"]);
    assert_eq!(den.teams(), "RBR");
    den.all_ready("ann bo cy");
    den.lose_in_turn("bo");
    den.all_ready("ann bo");
    den.wait(15 * SECOND);
    den.lose_in_turn("bo");
    assert_eq!(den.view("ann").seated().map(|it| it.wins).collect::<Vec<_>>(), [1, 0, 1]);
}

#[test]
fn a_server_that_is_stopping_lets_a_battle_play_its_next_round_and_starts_no_other() {
    let mut den = TestRoom::for_battles(&[("seats", 3)], &["ann", "bo", "cy"]);
    den.all_ready("ann bo cy");
    den.lose_in_turn("bo cy");
    den.command(Command::Drain);
    den.all_ready("ann bo cy");
    den.lose_in_turn("bo cy");
    assert_eq!(den.records[0].row.result.winner.as_deref(), Some("ann"));
    den.all_ready("ann bo cy");
    assert_eq!((den.playing(), den.last_told("cy")), (None, "stopping"));
}

#[test]
fn a_room_of_bots_waits_until_it_is_full() {
    let mut den = TestRoom::for_battles(&[("seats", 3)], &[]);
    for (name, starts) in [("x", false), ("y", false), ("z", true)] {
        den.arrive_as(name, with_profile(|profile| profile.is_bot = true)).unwrap();
        den.ready(name);
        den.wait(if starts { TICK } else { 60 * SECOND });
        assert_eq!(den.playing().is_some(), starts);
    }
}

#[test]
fn teams_are_balanced_by_rating_unless_picked_and_handicaps_hold() {
    let mut den = TestRoom::for_battles(&[("seats", 4), ("teams", 2)], &[]);
    for (name, rating) in [("ann", 2000), ("bo", 1900), ("cy", 1800), ("di", 1000)] {
        den.room.common.context.ratings.set(id_of(name), rating);
        den.arrive_as(name, |arrival| arrival).unwrap();
    }
    assert_eq!(den.teams(), "RBBR");
    let pick = |name, team| RoomRequest::PickTeam(id_of(name), team);
    for (asker, request, told) in
        [("bo", pick("cy", Some(0)), "not_owner"), ("bo", pick("bo", Some(2)), "no_such_team")]
    {
        den.say(asker, request);
        assert_eq!(den.last_told(asker), told);
    }
    ["ann", "bo", "cy", "di"].into_iter().for_each(|name| den.say("ann", pick(name, Some(1))));
    den.say("ann", RoomRequest::SetHandicap(id_of("di"), fields("garbage_rows", "3")));
    den.all_ready("ann bo cy di");
    assert_eq!((den.teams().as_str(), den.playing()), ("BBBB", None));
    den.say("di", pick("di", None));
    let battle = den.battle("di").battle().unwrap().series().battle();
    assert_eq!((battle.side(3), battle.wells()[3].board().height()), (Side::Team(Team::Red), 3));
}

#[test]
fn teams_need_seats() {
    let mut den = TestRoom::of(&["ann"]);
    den.say("ann", RoomRequest::Configure(setup(&[("teams", 4), ("seats", 3)])));
    assert_eq!(den.last_told("ann"), "bad_setting");
}

/// The place, the name and the rounds of each player in the one record, with their id.
fn standings(den: &TestRoom) -> Vec<(String, PlayerId)> {
    let [Record { row, players, .. }] = &den.records[..] else { panic!() };
    let lines =
        row.result.players.iter().map(|it| format!("{} {} {}", it.place, it.name, it.score));
    lines.zip(players.iter().map(|id| id.unwrap())).collect()
}

#[test]
fn a_newcomer_under_the_name_of_one_who_has_left_inherits_no_round() {
    for crashes in [false, true] {
        let mut den = TestRoom::for_battles(&[("seats", 3)], &["ann", "bo", "cy"]);
        den.all_ready("ann bo cy");
        den.lose_in_turn("bo cy");
        den.leave("ann");
        if crashes {
            den = TestRoom::restored(&den.room.take_changes(true).unwrap(), None);
            ["bo", "cy"].into_iter().for_each(|name| den.arrive_as(name, |it| it).unwrap());
        }
        den.arrive_as("ann#new", |arrival| arrival).unwrap();
        for _ in 0..2 {
            assert!(den.records.is_empty());
            den.all_ready("ann#new bo cy");
            den.lose_in_turn("bo cy");
        }
        let expected =
            [("1 ann-2 2".to_owned(), id_of("ann#new")), ("2 ann 1".to_owned(), id_of("ann"))];
        assert_eq!(standings(&den)[..2], expected);
    }
}

#[test]
fn a_player_keeps_their_rounds_through_a_new_name_and_through_leaving() {
    let mut den = TestRoom::for_battles(&[("seats", 3)], &["ann", "bo", "cy"]);
    den.all_ready("ann bo cy");
    den.lose_in_turn("bo cy");
    den.leave("ann");
    den.arrive_as("ann", |arrival| arrival).unwrap();
    den.command(Command::Rename(id_of("ann"), Name::lossy("Anna")));
    den.command(Command::Rename(id_of("bo"), Name::lossy("ann")));
    den.all_ready("ann bo cy");
    den.lose_in_turn("bo cy");
    assert_eq!(
        (standings(&den).len(), &standings(&den)[0]),
        (3, &("1 ann 2".to_owned(), id_of("ann")))
    );
}
