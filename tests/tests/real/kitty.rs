//! One person's evening in a real kitty, which has quirks that no simulated terminal has.

use minoduel_tests::real::Kitty;

use crate::{
    Duel,
    look::{self, BLOCK, GHOST, LEFT, RIGHT},
    machine_with_rules,
};

fn ghost(kitty: &Kitty) -> Vec<(u16, u16)> {
    kitty.until("a ghost", |screen| {
        Some(look::cells(screen, LEFT, GHOST)).filter(|cells| cells.len() == 4)
    })
}

/// Waits for two turns of the clock, which is longer than a key takes to start repeating.
fn a_second_passes(kitty: &Kitty) {
    for _ in 0..2 {
        let before = kitty.until("the clock", look::clock);
        kitty.until("the clock moving", |screen| look::clock(screen).filter(|now| *now != before));
    }
}

#[test]
fn a_name_chat_das_a_held_hard_drop_ctrl_and_quitting_work_in_kitty() {
    let machine = machine_with_rules();
    machine.configure("[handling]\ndas = '6F'\narr = 0\n");
    let (_server, address) = machine.server("");
    let bo = machine.terminal(&Duel::join_line(&address, "bo"));
    bo.sees("Press Enter");
    let script = format!("minoduel\nminoduel join {address}");
    std::fs::write(machine.home().join("evening"), script).unwrap();
    let Some(kitty) = Kitty::start(&machine, "sh evening") else { return };

    kitty.sees("Play a bot").keys("key s").sees("Tab to try it");
    kitty
        .keys("key Return")
        .sees("New value:")
        .keys("key shift+a n n x BackSpace")
        .sees("New value: Ann");
    kitty.keys(&format!("key Return{} Return", " Down".repeat(10))).sees("Move left");
    kitty.keys(&format!("key{} Return", " Down".repeat(6))).sees("Press a key");
    kitty.keys("key Control_L").sees("Z, Left Ctrl").keys("key Escape").sees("Play a bot");
    kitty.keys("key ctrl+c").sees("Ann (you)");

    kitty.keys("key t").sees("Say:").keys("key shift+g l space h f f BackSpace shift+1 Return");
    bo.sees("Ann: Gl hf!").send("\r");
    kitty.sees("Ann: Gl hf!").sees("not ready").keys("key Return");
    look::round_has_begun(&bo);
    // xdotool's taps are quicker than a finger's, and their releases may not have been trusted.
    a_second_passes(kitty.keys("keydown Alt_L"));
    kitty.keys("keyup Alt_L");

    // Another key ends the system's own repeat, so only DAS can take the piece to the wall.
    kitty.keys("keydown Right key Shift_L");
    kitty.until("the piece at the wall", |screen| {
        look::cells(screen, LEFT, GHOST).into_iter().find(|cell| cell.0 == 9)
    });
    kitty.keys("keyup Right keydown space");
    a_second_passes(&kitty);
    kitty.keys("keyup space");
    kitty.until("one piece dropped", |screen| {
        (look::cells(screen, LEFT, BLOCK).len() == 8).then_some(())
    });
    look::board_holds(&bo, RIGHT, 8);

    let shape = |cells: Vec<(u16, u16)>| cells.iter().map(|cell| cell.1).max();
    let flat = shape(ghost(&kitty));
    kitty.keys("keydown Control_L");
    kitty.until("a rotation", |screen| {
        shape(look::cells(screen, LEFT, GHOST)).filter(|&top| Some(top) > flat)
    });
    kitty.keys("keydown Left");
    kitty.until("a move with Ctrl down", |screen| look::ghost_column(screen).filter(|&x| x == 0));
    kitty.keys("keyup Left key c keyup Control_L");
    kitty.until("a held piece", |screen| {
        screen.rows(0, 8).any(|row| row.contains(BLOCK)).then_some(())
    });

    kitty
        .keys("key Escape")
        .sees("Resign")
        .keys("key ctrl+c")
        .sees("you lose the match")
        .keys("key Down Return");
    bo.sees("Ann resigned");
    kitty.closes();
}
