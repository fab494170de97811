use super::*;
use minoduel_shared::{
    engine::{Piece, Position, Rules},
    fields::HasFields,
};

fn action(word: &str) -> Action {
    match word {
        "left" => Action::Left,
        "right" => Action::Right,
        "<<" => Action::LeftWall,
        "down" => Action::Down,
        "floor" => Action::Floor,
        "ccw" => Action::Anticlockwise,
        "cw" => Action::Clockwise,
        "hold" => Action::Hold,
        "drop" => Action::HardDrop,
        _ => panic!("no action is called {word}"),
    }
}

fn well_with_a_t() -> Well {
    let mut wells = (0..).map(|seed| Well::new(Rules::default(), seed));
    wells.find(|well| well.falling().unwrap().piece == Piece::T).unwrap()
}

/// A well with a keyboard, where time passes a millisecond at a time.
struct TestPlayer {
    well: Well,
    handler: Handler<String>,
    settings: Handling,
    now: Time,
}

fn player(settings: &[(&str, &str)]) -> TestPlayer {
    let fields =
        settings.iter().map(|&(name, value)| (name.to_owned(), value.to_owned())).collect();
    let settings = Handling::from_fields(&fields).unwrap();
    TestPlayer { well: well_with_a_t(), handler: Handler::default(), settings, now: Time::ZERO }
}

impl TestPlayer {
    /// `+key` presses, `-key` releases, a bare key is one with no release, and a number waits.
    /// Returns the piece's column and row, and the pieces locked.
    fn run(&mut self, script: &str) -> (i8, i8, u32) {
        let Self { well, handler, settings, now } = self;
        for word in script.split_whitespace() {
            match (word.split_at(1), word.parse()) {
                (_, Ok(wait)) => (0..wait).for_each(|_: u32| {
                    *now += millis(1);
                    let ticks = TICK * (well.tick() + 1) <= *now;
                    if ticks {
                        well.end_tick();
                    }
                    if ticks || handler.deadline().is_some_and(|due| due <= *now) {
                        handler.poll(*now, settings, well);
                    }
                }),
                (("+", key), _) => handler.press(*now, settings, well, key.to_owned(), action(key)),
                (("-", key), _) => handler.release(*now, settings, well, &key.to_owned()),
                _ => handler.tap(*now, settings, well, action(word)),
            }
        }
        let at = well.falling().unwrap();
        (at.x, at.y, well.totals().pieces)
    }

    fn columns<const N: usize>(mut self, scripts: [&str; N]) -> [i8; N] {
        scripts.map(|script| self.run(script).0)
    }
}

#[test]
fn a_held_direction_repeats_after_das_at_arr() {
    assert_eq!(player(&[]).columns(["+right", "132", "1", "9", "1", "100"]), [4, 4, 5, 5, 6, 7]);
    assert_eq!(player(&[("arr", "0"), ("das", "50")]).columns(["+right 49", "1"]), [4, 7]);
    assert_eq!(player(&[]).columns(["+right 100 -right 500"]), [4]);
}

#[test]
fn the_terminals_own_repeats_add_nothing() {
    assert_eq!(player(&[]).columns(["+right 30 +right 30 +right"]), [4]);
}

#[test]
fn the_piece_keeps_sliding_through_a_turn() {
    assert_eq!(player(&[("arr", "50")]).columns(["+left 140", "+ccw -ccw", "50"]), [1, 1, 0]);
}

#[test]
fn the_later_direction_wins_and_then_the_earlier_goes_on() {
    let player = player(&[("arr", "50")]);
    assert_eq!(player.columns(["+right 140", "+left 100", "-left", "49", "1"]), [5, 4, 5, 5, 6]);
}

#[test]
fn soft_drop_is_20_times_gravity_or_instant() {
    assert_eq!(player(&[]).run("+down 420").1, 19 - 11);
    assert_eq!(player(&[("soft_drop", "10x")]).run("+down 420").1, 19 - 6);
    assert_eq!(player(&[("soft_drop", "instant")]).run("+down").1, 0);
}

#[test]
fn hard_drop_then_left_in_one_tick_are_for_two_pieces() {
    let mut player = player(&[]);
    let spawn = Position::spawn(player.well.previews()[0]).x;
    assert_eq!(player.run("+drop +left"), (spawn - 1, 19, 1));
    assert_eq!(*player.well.board(), "....#..... ...###....".parse().unwrap());
}

#[test]
fn a_held_hard_drop_drops_one_piece_or_two_without_releases() {
    assert_eq!(player(&[]).run(&format!("+drop 250 {}", "+drop 33 ".repeat(30))).2, 1);
    assert_eq!(player(&[]).run(&format!("drop 250 {}", "drop 33 ".repeat(30))).2, 2);
    assert_eq!(player(&[]).run("drop 150 drop left drop").2, 3);
}

#[test]
fn hard_drop_is_ignored_just_after_a_piece_locks_by_itself() {
    assert_eq!(player(&[]).run("floor 550 +drop").2, 1);
    assert_eq!(player(&[]).run("floor 650 +drop").2, 2);
    assert_eq!(player(&[("drop_guard", "0")]).run("floor 550 +drop").2, 2);
    assert_eq!(player(&[("drop_guard", "300")]).run("floor 650 drop").2, 1);
}

#[test]
fn a_new_piece_waits_for_the_das_cut() {
    let mut player = player(&[("arr", "0"), ("das_cut", "60")]);
    let spawn = Position::spawn(player.well.previews()[0]).x;
    player.run("+left 200");
    assert_eq!(player.columns(["+drop", "59", "1"]), [spawn, spawn, 0]);
}

#[test]
fn releasing_every_key_stops_a_soft_drop() {
    let mut player = player(&[]);
    let before = player.run("+down +left 100");
    player.handler.release_all();
    assert_eq!(player.run("500"), before);
}

#[test]
fn without_releases_one_tap_is_one_cell() {
    assert_eq!(player(&[]).columns(["right 400", "right 33 right 33", "<<"]), [4, 6, 0]);
}

#[test]
fn a_key_held_against_a_wall_needs_no_timer() {
    let mut player = player(&[]);
    player.run("+left 300");
    assert_eq!(player.handler.deadline(), None);
}

#[test]
fn a_held_rotation_or_hold_acts_on_the_next_piece_only_if_that_is_asked_for() {
    let state = |settings: &[(&str, &str)], script: &str| {
        let mut player = player(settings);
        player.run(script);
        (player.well.falling(), player.well.held())
    };
    let both = [("irs", "hold"), ("ihs", "hold")];
    for (settings, script, the_same_by_hand) in [
        (&both[..0], "+ccw +hold +drop", "ccw hold drop"),
        (&both[..1], "+ccw +drop", "ccw drop ccw"),
        (&both[..1], "+ccw -ccw +drop", "ccw drop"),
        (&both[..1], "+ccw +cw +drop", "ccw cw drop cw"),
        (&both[..1], "+ccw +hold", "hold ccw"),
        (&both[1..], "+hold +drop", "hold drop hold"),
        (&both[..], "+hold +ccw +drop", "hold ccw drop hold ccw"),
        (&[("irs", "tap")], "+ccw +drop", "ccw drop"),
    ] {
        assert_eq!(state(settings, script), state(&[], the_same_by_hand), "{script}");
    }
}

#[test]
fn with_tetrios_feel_a_factor_of_six_drops_18_rows_a_second_and_our_own_keeps_its_speed() {
    let rows_in_half_a_second = |feel| {
        let mut player = player(&[("soft_drop", "6"), ("feel", feel)]);
        player.run("+down").1 - player.run("505").1
    };
    assert_eq!(["standard", "tetrio"].map(rows_in_half_a_second), [3, 9]);
}

#[test]
fn with_tetrios_feel_the_das_cut_acts_only_after_a_wall_and_after_a_rotation_too() {
    let has_moved = |feel, arr, script| {
        let mut player = player(&[("das", "50"), ("arr", arr), ("das_cut", "100"), ("feel", feel)]);
        let before = player.run(script).0;
        player.run("60").0 != before
    };
    // The first piece is still on its way to the wall when it is dropped.
    assert_eq!(
        ["standard", "tetrio"].map(|feel| has_moved(feel, "40", "+left 60 drop")),
        [false, true]
    );
    assert!(!has_moved("tetrio", "10", "+left 200 drop"));
    // A T that is rotated at the left wall has a column to spare.
    assert_eq!(
        ["standard", "tetrio"].map(|feel| has_moved(feel, "10", "+left 200 cw")),
        [true, false]
    );
}
