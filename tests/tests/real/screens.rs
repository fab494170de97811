//! The screen in a real terminal. Each screen's layout is a snapshot test in the client.

use minoduel_tests::real::{Machine, Pty, Signal};
use vt100::Color;

use crate::{
    Duel,
    look::{self, LEFT, RIGHT},
};

#[track_caller]
fn both_boards_are_whole(terminal: &Pty) {
    terminal.until("both boards whole", |screen| {
        let is = |row, column, glyph: &str| {
            screen.cell(row, column).is_some_and(|cell| cell.contents() == glyph)
        };
        let whole = |board: u16| {
            (3..23).all(|row| is(row, board - 1, "▐") && is(row, board + 20, "▌"))
                && is(23, board, "▀")
        };
        (whole(LEFT) && whole(RIGHT)).then_some(())
    });
}

#[test]
fn wide_names_shift_nothing_and_a_resize_redraws_while_the_game_goes_on() {
    let duel = Duel::start("", ["김하늘", "Zoë_🎮"]);
    let [one, two] = &duel.players;
    one.sees("김하늘").sees("Zoë_🎮");
    both_boards_are_whole(one);
    let clock = |terminal: &Pty| {
        (0..80).find(|&column| terminal.screen().cell(0, column).unwrap().contents() == ":")
    };
    assert_eq!((clock(one), clock(two)), (Some(39), Some(39)));

    for (columns, rows, sign) in
        [(160, 50, "room-1"), (60, 16, "NEXT"), (50, 10, "at least 60x13"), (1, 1, "M")]
    {
        // What was drawn before stays on a resized screen until the program clears it.
        let clears = || one.raw().matches("\x1b[2J").count();
        let before = clears();
        one.resize(columns, rows);
        one.until("a redraw", |_| (clears() > before).then_some(()));
        one.sees(sign);
    }
    // While it is stopped both pile up, so that it finds them together.
    one.signal(Signal::STOP);
    one.resize(2, 2);
    one.send(" ");
    one.signal(Signal::CONT);
    look::board_holds(two, RIGHT, 8);
    one.resize(80, 24);
    both_boards_are_whole(one);
    look::board_holds(one, LEFT, 8);
}

#[test]
fn colours_and_glyphs_follow_what_the_terminal_can_show() {
    let machine = Machine::default();
    let shown = |variables: &str| {
        let terminal = machine.terminal(&format!("{variables} minoduel solo dig"));
        let screen = look::solo_has_begun(&terminal).screen();
        let cells = (0..24).flat_map(|row| (0..80).map(move |column| (row, column)));
        let cells: Vec<_> =
            cells.map(|(row, column)| screen.cell(row, column).unwrap().clone()).collect();
        // Text that leaves either colour to the terminal must leave it both.
        for cell in cells.iter().filter(|cell| !cell.contents().trim().is_empty()) {
            let (ink, paper) = (cell.fgcolor(), cell.bgcolor());
            assert!(
                (ink == Color::Default) == (paper == Color::Default)
                    && (ink != paper || ink == Color::Default),
                "{variables}: {cell:?}"
            );
        }
        (
            cells.iter().flat_map(|cell| [cell.fgcolor(), cell.bgcolor()]).collect::<Vec<_>>(),
            terminal.raw(),
        )
    };
    assert!(shown("TERM=xterm").0.iter().all(|colour| matches!(colour, Color::Idx(0..16))));
    assert!(shown("").0.iter().all(|colour| matches!(colour, Color::Idx(16..))));
    assert!(matches!(
        shown("COLORTERM=truecolor COLORFGBG=0;15").0[1],
        Color::Rgb(200.., 200.., 200..)
    ));
    let (colours, raw) = shown("NO_COLOR=1");
    assert!(
        colours.iter().all(|&colour| colour == Color::Default)
            && ["█", "[]", "##"].iter().all(|glyph| raw.contains(glyph))
    );
    let (_, raw) = shown("LC_ALL=C");
    assert!(raw.is_ascii() && ["@@", "::", "##"].iter().all(|glyph| raw.contains(glyph)));
}

#[test]
fn the_terminal_is_given_back_after_quit_ctrl_c_and_signals() {
    let machine = Machine::default();
    let endings: [&dyn Fn(&Pty); 5] = [
        &|terminal| terminal.send("q"),
        &|terminal| terminal.send("\x03"),
        &|terminal| terminal.choose("Join a game").sees("Address").send("\x1b[99;5u"),
        &|terminal| terminal.signal(Signal::TERM),
        &|terminal| terminal.signal(Signal::HUP),
    ];
    for end in endings {
        let mut terminal = machine.terminal("minoduel");
        assert!(terminal.sees("Play a bot").raw().contains("\x1b[>15u"));
        end(&terminal);
        assert_eq!(terminal.ends_cleanly(), 0);
    }
}

#[test]
#[cfg(debug_assertions)]
fn the_terminal_is_given_back_before_a_panic_is_told() {
    let mut terminal = Machine::default().terminal("minoduel test-panic");
    assert_eq!(terminal.ends_cleanly(), 101);
    let (raw, text) = (terminal.raw(), terminal.text());
    assert!(raw.contains("\x1b[>15u") && raw.find("\x1b[?1049l") < raw.find("panicked"), "{raw:?}");
    assert!(text.contains("on another thread") && text.contains("as the test asked"), "{text}");
}
