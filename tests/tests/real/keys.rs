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
const SPACE_UP: &str = "\x1b[32;1:3u";
/// Of a key that does nothing.
const A_RELEASE: &str = "\x1b[24;1:3~";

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
    terminal.sees("Press Enter").sees("This terminal cannot tell").send(&format!("\r{first_keys}"));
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
            let before = self.terminal.until("the clock", look::clock);
            self.terminal.until("the clock moving", |screen| {
                look::clock(screen).filter(|now| *now != before)
            });
        }
    }

    fn blocks(&self) -> Vec<(u16, u16)> {
        look::cells(&self.terminal.screen(), LEFT, look::BLOCK)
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

    seat.terminal.send(RIGHT_DOWN);
    seat.a_second_passes();
    seat.terminal.send(RIGHT_UP);
    assert_eq!(ghost_column(&seat.terminal.screen()), Some(1));
    seat.terminal.send(RIGHT_DOWN);
    seat.terminal.until("the piece at the wall", |screen| {
        look::cells(screen, LEFT, look::GHOST).iter().find(|cell| cell.0 == 9).copied()
    });
}

#[test]
fn a_held_direction_outlasts_a_turn_and_the_other_direction() {
    let seat = seat("", A_RELEASE);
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
    for (first_keys, held, max_pieces) in [
        (A_RELEASE, format!("{SPACE_DOWN}{}", SPACE_REPEAT.repeat(30)), 1),
        // Windows and WezTerm do not mark repeats, and ConPTY makes up a release for each.
        (A_RELEASE, SPACE_DOWN.repeat(30), 1),
        ("", format!("{SPACE_DOWN}{SPACE_UP}").repeat(30), 2),
        ("", " ".repeat(30), 2),
    ] {
        let seat = seat("", first_keys);
        seat.terminal.send(&format!("{held}d"));
        piece_gets_to(&seat.terminal, 0);
        let locked: Vec<_> = seat.blocks().into_iter().filter(|cell| cell.1 < 10).collect();
        assert!(locked.len() <= 4 * max_pieces, "{locked:?}");
        assert_eq!(locked.iter().map(|cell| cell.0).min(), Some(seat.spawn));
    }
}

#[test]
fn a_move_is_a_move_with_any_modifier_down() {
    let seat = seat("", "");
    seat.terminal.send("\x1b\x1b[D\x1b[1;5D\x1b[1;3D\x1b[1;2C");
    piece_gets_to(&seat.terminal, seat.spawn - 2);
    ["\x1a", "\x1b[120;5u", "\x1bz"].into_iter().for_each(|keys| seat.turns_by(keys));
}

#[test]
fn losing_focus_releases_every_key() {
    let seat = seat("[handling]\nsoft_drop = 2\ndas = 1000", A_RELEASE);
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
    seat.terminal.sees("does nothing. Switch to a Latin layout");

    // It goes down with Shift, and comes up without.
    seat.terminal.send(&format!("{A_RELEASE}\x1b[106;2u\x1b[106;1:3u"));
    seat.a_second_passes();
    assert_eq!(ghost_column(&seat.terminal.screen()), Some(seat.spawn - 1));
}

#[test]
fn a_key_rebound_in_the_settings_is_saved_beside_the_users_comments() {
    let machine = Machine::default();
    machine.configure("# mine\n[keys]\nleft = ['left'] # for now\n");
    let terminal = machine.terminal("minoduel");
    terminal.sees("Play a bot").send("s");
    terminal.sees("Tab to try it").choose("+ Keys").choose("Move left");
    terminal.sees("Press a key").send("j");
    terminal.sees("←, J");
    eventually(|| {
        let saved = std::fs::read_to_string(machine.home().join("config.toml")).unwrap();
        (saved == "# mine\n[keys]\nleft = [\"left\", \"j\"] # for now\n").then_some(()).ok_or(saved)
    });
}

#[test]
fn a_tetrio_file_is_imported_beside_the_users_comments_and_a_wrong_one_changes_nothing() {
    let machine = Machine::default();
    let (config, ttc) = (machine.home().join("config.toml"), machine.home().join("mine.ttc"));
    let mine = "# mine\n[handling]\ndas = 90 # for now\n";
    machine.configure(mine);
    std::fs::write(&ttc, r#"{"handling":{"das":6,"arr":"fast"}}"#).unwrap();
    let failure = machine.run("minoduel config --import mine.ttc").failure();
    assert!(failure.contains("cannot import mine.ttc: `handling.arr` cannot be"), "{failure}");
    assert_eq!(std::fs::read_to_string(&config).unwrap(), mine);

    std::fs::write(&ttc, format!("\u{feff}{}", crate::TETRIO_SETTINGS)).unwrap();
    let import = machine.run("minoduel config --import mine.ttc");
    assert_eq!(import.line_with("other settings"), "Not imported, other settings: volume");
    let expected = "# mine\n[handling]\ndas = 100 # for now\narr = 27\nsoft_drop = \"instant\"\nfeel = \"tetrio\"\n\n\
                    [keys]\nleft = [\"left\", \"j\"]\nturn_left = [\"left_ctrl\", \"z\"]\n";
    assert_eq!(std::fs::read_to_string(&config).unwrap(), expected);
}

#[test]
fn a_solo_best_is_kept_for_the_next_run() {
    let machine = Machine::default();
    let mut terminal = machine.terminal("minoduel solo ultra");
    look::solo_has_begun(&terminal).send(&"v ".repeat(40));
    terminal.sees("A new personal best!");
    let best = terminal.until("the best", |screen| {
        screen.rows(0, 80).find_map(|row| row.split_once("Score ")?.1.trim().parse::<u32>().ok())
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
