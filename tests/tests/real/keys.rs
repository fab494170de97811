//! What terminals send, through a pty. The timing itself is tested beside `handling`.

use minoduel_tests::real::{Machine, Process, Pty, eventually};

use crate::{
    look::{self, LEFT, ghost_column, piece_gets_to},
    machine_with_rules,
};

// As the kitty protocol reports them.
const LEFT_DOWN: &str = "\x1b[1;1:1D";
const LEFT_UP: &str = "\x1b[1;1:3D";
const RIGHT_DOWN: &str = "\x1b[1;1:1C";
const RIGHT_UP: &str = "\x1b[1;1:3C";
const SOFT_DOWN: &str = "\x1b[1;1:1B";
const Z_TAP: &str = "\x1b[122u\x1b[122;1:3u";
const SPACE_DOWN: &str = "\x1b[32u";
const SPACE_REPEAT: &str = "\x1b[32;1:2u";
const ENTER_UP: &str = "\x1b[13;1:3u";

/// One player in a round where nothing falls, against someone who does nothing.
struct Seat {
    terminal: Pty,
    /// The column in which the first piece spawned.
    spawn: u16,
    _rest: (Machine, Process, Pty),
}

fn seat(config: &str, first_keys: &str) -> Seat {
    let machine = machine_with_rules();
    machine.configure(config);
    let (server, address) = machine.server("");
    let [terminal, opponent] =
        ["ann", "bo"].map(|name| machine.terminal(&crate::Duel::join_line(&address, name)));
    terminal.sees("Press Enter").sees("has sent no key").send(&format!("\r{first_keys}"));
    opponent.sees("Press Enter").send("\r");
    look::round_has_begun(&terminal);
    Seat {
        spawn: ghost_column(&terminal.screen()).unwrap(),
        terminal,
        _rest: (machine, server, opponent),
    }
}

impl Seat {
    /// Waits for a second of the round to pass, in which nothing should have happened.
    fn a_second_passes(&self) {
        for _ in 0..2 {
            let clock = self.terminal.screen().rows(32, 16).next();
            self.terminal.until("the clock moving", |screen| {
                (screen.rows(32, 16).next() != clock).then_some(())
            });
        }
    }

    fn blocks(&self) -> Vec<(u16, u16)> {
        look::cells(&self.terminal.screen(), LEFT, "█")
    }

    /// Sends keys that turn the piece, and waits until it has turned.
    fn turns_by(&self, keys: &str) {
        let before = self.blocks();
        self.terminal.send(keys);
        eventually(|| {
            (self.blocks() != before).then_some(()).ok_or(format!("{keys:?} did nothing"))
        });
    }
}

#[test]
fn without_releases_one_tap_is_one_cell_and_the_first_release_brings_real_das() {
    let seat = seat("[handling]\ndas = 1000", "");
    seat.terminal.send("\x1b[C");
    seat.a_second_passes();
    assert_eq!(ghost_column(&seat.terminal.screen()), Some(seat.spawn + 1));
    seat.terminal.send("d");
    piece_gets_to(&seat.terminal, 0);

    seat.terminal.send(&format!("{RIGHT_DOWN}{RIGHT_UP}"));
    seat.a_second_passes();
    assert_eq!(ghost_column(&seat.terminal.screen()), Some(1));
    seat.terminal.send(RIGHT_DOWN);
    seat.terminal.until("the piece at the wall", |screen| {
        look::cells(screen, LEFT, "░").iter().find(|cell| cell.0 == 9).copied()
    });
}

#[test]
fn a_held_direction_outlasts_a_turn_and_the_other_direction() {
    let seat = seat("", ENTER_UP);
    seat.terminal.send(&format!("{LEFT_DOWN}{Z_TAP}"));
    piece_gets_to(&seat.terminal, 0);
    seat.terminal.send(RIGHT_DOWN);
    seat.terminal
        .until("the later key winning", |screen| (ghost_column(screen)? >= 7).then_some(()));
    seat.terminal.send(RIGHT_UP);
    piece_gets_to(&seat.terminal, 0);
    seat.terminal.send(LEFT_UP);
}

#[test]
fn a_held_hard_drop_drops_one_piece_and_the_next_key_is_for_the_next() {
    // Without releases, any long gap between repeats, even a busy machine's, looks like a new press.
    for (first_keys, held, max_pieces) in
        [(ENTER_UP, format!("{SPACE_DOWN}{}", SPACE_REPEAT.repeat(30)), 1), ("", " ".repeat(30), 2)]
    {
        let seat = seat("", first_keys);
        seat.terminal.send(&format!("{held}d"));
        piece_gets_to(&seat.terminal, 0);
        let locked: Vec<_> = seat.blocks().into_iter().filter(|cell| cell.1 < 10).collect();
        assert!(locked.len() <= 4 * max_pieces, "{locked:?}");
        assert_eq!(locked.iter().map(|cell| cell.0).min(), Some(seat.spawn));
    }
}

#[test]
fn losing_focus_releases_every_key() {
    let seat = seat("[handling]\nsoft_drop = 2\ndas = 1000", ENTER_UP);
    seat.terminal.send(&format!("{SOFT_DOWN}{LEFT_DOWN}\x1b[O"));
    piece_gets_to(&seat.terminal, seat.spawn - 1);
    let before = seat.blocks();
    seat.a_second_passes();
    assert_eq!(seat.blocks(), before);
}

#[test]
fn capitals_and_other_layouts_work_by_the_keys_place_and_none_sticks() {
    let seat = seat("[keys]\nleft = 'j'\n[handling]\ndas = 1000", "");
    ["Z", "я", "Я", "ㅋ"].into_iter().for_each(|keys| seat.turns_by(keys));
    seat.terminal.send("ص");
    seat.terminal.sees("is not bound: switch to a Latin layout");

    // It goes down with Shift, and comes up without.
    seat.terminal.send(&format!("{ENTER_UP}\x1b[106;2u\x1b[106;1:3u"));
    seat.a_second_passes();
    assert_eq!(ghost_column(&seat.terminal.screen()), Some(seat.spawn - 1));
}

#[test]
fn a_key_rebound_in_the_settings_is_saved_beside_the_users_comments() {
    let machine = Machine::default();
    machine.configure("# mine\n[keys]\nleft = ['left'] # for now\n");
    let terminal = machine.terminal("minoduel");
    terminal.choose("Settings");
    terminal.sees("Tab to try it").choose("Move left");
    terminal.sees("Press the key to add").send("j");
    terminal.sees("← J");
    eventually(|| {
        let saved = std::fs::read_to_string(machine.home().join("config.toml")).unwrap();
        (saved == "# mine\n[keys]\nleft = [\"left\", \"j\"] # for now\n").then_some(()).ok_or(saved)
    });
}

#[test]
fn a_solo_best_is_kept_for_the_next_run() {
    let machine = Machine::default();
    let mut terminal = machine.terminal("minoduel solo ultra");
    look::solo_has_begun(&terminal).send(&"v ".repeat(40));
    terminal.sees("A new personal best!");
    let best = terminal.until("the best", |screen| {
        screen.rows(0, 80).find_map(|row| row.split_once("Best")?.1.trim().parse::<u32>().ok())
    });
    assert!(best > 50);
    terminal.send("\x03");
    assert_eq!(terminal.ends_cleanly(), 0);
    machine.terminal("minoduel solo").until("the best in the menu", |screen| {
        screen
            .rows(0, 80)
            .find(|row| row.contains("Ultra") && row.trim_end().ends_with(&format!(" {best}")))
    });
}
