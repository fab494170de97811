//! `minoduel versus`.

use std::fs;

use minoduel_tests::real::eventually;

use crate::{
    look::{self, LEFT, RIGHT},
    machine_with_rules, printed,
};

const LINE: &str = "minoduel versus --name ann --rules still.toml --first-to 1";

#[test]
fn without_releases_two_are_told_what_that_means_and_can_play_here_or_in_a_browser() {
    let machine = machine_with_rules();
    let mut terminal = machine.terminal(&format!("BROWSER=true {LINE}"));
    terminal
        .sees("This terminal cannot tell")
        .choose("Play in a browser")
        .sees("/#versus")
        .send(" ");
    terminal.sees("Enter: Start").send("\r");
    look::round_has_begun(&terminal);
    terminal.send("qw\x1b[F\x1b[A");
    look::board_holds(&terminal, LEFT, 8);
    look::board_holds(&terminal, RIGHT, 8);
    eventually(|| {
        terminal.send("\x1b[B\x1b[A");
        terminal.text().contains("ann wins").then_some(()).ok_or(terminal.text())
    });
    look::result_takes_keys(&terminal).send("m");
    terminal.sees("accuracy").send("\x03");
    assert_eq!(terminal.ends_cleanly(), 0);

    let file = fs::read_dir(machine.home().join("replays")).unwrap().next().unwrap().unwrap();
    let result = printed(&machine, &format!("minoduel replay {} --json", file.path().display()));
    assert!(result.contains(r#""score":{"ann":1,"Player 2":0}"#), "{result}");
}

#[test]
fn with_releases_both_hold_a_key_at_once_and_each_has_their_own_keys() {
    let machine = machine_with_rules();
    machine.configure("[player1_keys]\nmove_right = \"j\"\n\n[player2_handling]\narr = 0\n");
    let terminal = machine.terminal(LINE);
    // As the kitty protocol reports them: Enter comes up, and goes down.
    terminal.sees("This terminal cannot tell").send("\x1b[13;1:3u");
    terminal.until("no warning", |it| (!it.contents().contains("cannot tell")).then_some(()));
    terminal.send("\x1b[13u");
    look::round_has_begun(&terminal);
    terminal.send("\x1b[106u\x1b[1;1:1D");
    terminal.until("both pieces at their walls", |screen| {
        let columns = |board| look::cells(screen, board, look::BLOCK).into_iter().map(|it| it.0);
        (columns(LEFT).max() == Some(9) && columns(RIGHT).min() == Some(0)).then_some(())
    });
}
