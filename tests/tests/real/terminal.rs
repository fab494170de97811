//! What a terminal sends that nobody pressed, and a terminal that goes or is given to the shell.

use minoduel_tests::real::{Machine, Pty, Signal, eventually};
use vt100::Color;

use crate::{Duel, api, look, machine_with_rules};

/// Says a line, which shows that all that was sent before it has been read.
fn says_done(terminal: &Pty) {
    terminal.send("t");
    terminal.sees("Say:").send("done\r");
    terminal.sees("ann: done");
}

#[test]
fn a_late_answer_sets_the_theme_and_a_paste_goes_into_a_field_or_nowhere() {
    let machine = machine_with_rules();
    let (_server, address) = machine.server("");
    let terminal =
        machine.terminal(&format!("COLORTERM=truecolor {}", Duel::join_line(&address, "ann")));
    let raw = terminal.sees("not ready").raw();
    assert!(raw.contains("\x1b[?1007l"), "the wheel would be sent as arrows");
    assert!(raw.contains("\x1b]11;?") && raw.contains("\x1b[?2004h"));

    terminal.send("\x1b]11;rgb:fbfb/fbfb/fbfb\x07\x1b[?62;22c");
    terminal.until("a light page", |screen| {
        matches!(screen.cell(0, 0)?.bgcolor(), Color::Rgb(200.., ..)).then_some(())
    });
    let paste = "\x1b[200~hi all\rback in 5\r\x1b[201~";
    terminal.send(&format!("{paste}t{paste}"));
    terminal.sees("Say: hi all back in 5").send("\r");
    says_done(terminal.sees("ann: hi all back in 5"));
    assert_eq!(api(&address, "/api/rooms")["rooms"][0]["players"], serde_json::json!(["ann"]));
    assert!(terminal.text().contains("not ready"));
}

#[test]
fn a_closed_terminal_ends_the_client_even_with_no_hangup_signal() {
    let machine = Machine::default();
    // In a session of its own it has no controlling terminal, and so is sent no signal.
    let script = "setsid -w sh -c 'minoduel; echo $? >status'";
    std::fs::write(machine.home().join("script"), script).unwrap();
    Pty::hang_up_after(&machine.command("sh script"), "settings");
    eventually(|| {
        let status = std::fs::read_to_string(machine.home().join("status"));
        status.ok().filter(|status| status.ends_with('\n')).ok_or("it runs on".to_owned())
    });
}

#[test]
fn a_stopped_game_gives_the_terminal_to_the_shell_and_takes_it_again() {
    let machine = Machine::default();
    let mut shell = machine.terminal("PS1=SHELL HISTFILE= bash --norc -i");
    shell.sees("SHELL").send("minoduel solo sprint --seed 1\r");
    look::solo_has_begun(&shell);
    let stops: [&dyn Fn(); 2] = [&|| shell.signal_foreground(Signal::TSTP), &|| shell.send("\x1a")];
    for (count, stop) in (1..).zip(stops) {
        stop();
        shell.until("the shell", |screen| {
            let is_back = !screen.alternate_screen() && !screen.hide_cursor();
            (is_back && screen.contents().matches("Stopped").count() == count).then_some(())
        });
        shell.send(["fg\r", "bg; sleep 0.1; fg\r"][count - 1]);
        shell.sees("Paused");
    }
    shell.send("?");
    shell.sees("Soft drop to the floor");
    shell.send("\x1a");
    shell.until("the shell", |screen| (!screen.alternate_screen()).then_some(()));
    shell.send("kill %1; until [ -z \"$(jobs)\" ]; do sleep 0.1; done; exit 0\r");
    assert_eq!(shell.ends_cleanly(), 0);
}

#[test]
fn with_no_shell_to_continue_it_the_game_does_not_stop() {
    let terminal = Machine::default().terminal("minoduel");
    terminal.sees("Play a bot").send("\x1a?");
    terminal.sees("Soft drop to the floor");
}
