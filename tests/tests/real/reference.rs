//! Completions and manual pages.

use std::fs;

use minoduel_tests::real::Machine;

use crate::printed;

#[test]
fn both_programs_complete_their_flags_and_write_a_page_for_each_command() {
    let machine = Machine::default();
    for (program, page, flag) in [
        ("minoduel", "minoduel-tournament-create.1", "format"),
        ("minoduel-server", "minoduel-server.1", "welcome"),
    ] {
        let script = printed(&machine, &format!("{program} completions fish"));
        assert!(script.contains(&format!("complete -c {program} ")) && script.contains(flag));
        printed(&machine, &format!("MINODUEL_PASSWORD=sesame {program} manual man/man1"));
        let page = fs::read_to_string(machine.home().join("man/man1").join(page)).unwrap();
        assert!(page.contains(&format!(r"\-\-{flag}")) && !page.contains("sesame"), "{page}");
    }
    let complaint = machine.run("minoduel manual man/man1/minoduel.1").failure();
    assert!(complaint.contains("cannot write the manual pages in man/man1/minoduel.1"));
}
