//! The terminal in each language, from the lesson to a tournament.  The client's own tests check that each screen fits.

use minoduel_tests::real::{Machine, Pty};
use minoduel_words::{Language, say};

use crate::{
    machine_with_rules, printed,
    tournaments::{has_entrants, organise},
};

/// Sixteen characters, each two columns wide.
const NAME: &str = "가나다라마바사아자차카타파하가나";

/// Whether it has two English words in a row. Commands and links are no sentences.
fn is_english(line: &str) -> bool {
    let is_word = |it: &str| {
        it.len() > 2 && !it.starts_with('-') && it.bytes().skip(1).all(|it| it.is_ascii_lowercase())
    };
    let words: Vec<_> = line.split("minoduel").next().unwrap().split(' ').collect();
    words.windows(2).any(|pair| {
        is_word(pair[0])
            && is_word(pair[1])
            && pair[1].starts_with(|it: char| it.is_ascii_lowercase())
    })
}

fn has_shown_no_english(terminal: &Pty) {
    terminal.replay(|_, _, screen| {
        assert!(!screen.rows(0, u16::MAX).any(|row| is_english(&row)), "{}", screen.contents());
    });
}

#[track_caller]
fn is_korean(text: &str) {
    let labels = ["Usage:", "[default", "[env", "[possible", "error:"];
    let has_english = text.lines().any(is_english) || labels.iter().any(|it| text.contains(it));
    assert!(!has_english && text.contains(|it| ('가'..='힣').contains(&it)), "{text}");
}

#[test]
fn with_korean_as_the_system_s_language_an_evening_has_no_english() {
    "ko".parse::<Language>().unwrap().catalog().install();
    let machine = machine_with_rules();
    let (_server, address) = machine.server("");
    let start = |line: &str| machine.terminal(&format!("LANG=ko_KR.UTF-8 minoduel {line}"));

    let learner = start("");
    learner.choose(say!(learn_to_play));
    for (step, keys) in (1..).zip([">>> ", "x<<< ", "c>> ", "<<v<< ", "xf ", "z>>>> ", "x<vx "]) {
        learner.sees(&say!(lesson_title, step, steps = 7));
        learner.send(&keys.replace('<', "\x1b[D").replace('>', "\x1b[C"));
    }
    has_shown_no_english(learner.sees(say!(lesson_done)));

    let player = start(&format!("join {address} --name {NAME}"));
    player.sees(&say!(prompt_ready, is_touch = false)).send("\x1b");
    player.choose(say!(leave));
    organise(&machine, &address, "create cup --first-to 1 --final-first-to 1");
    player.choose(&say!(tournament_named, name = "cup", is_in = false));
    let _bot = machine.run(&format!("minoduel bot {address} --name 하늘 --tournament cup"));
    has_entrants(&address, 2);
    organise(&machine, &address, "start cup");
    player.sees(say!(seat_ready)).send("\r");
    player.sees("0:01").send(&"v ".repeat(30));
    player.sees(&say!(result_wins, winner = "하늘"));
    has_shown_no_english(player.sees(say!(runner_up)));
    assert!(organise(&machine, &address, "export cup").contains(NAME));
}

/// Follows each command that a help lists, and gives how many there are.
fn check_help(machine: &Machine, command: &str) -> usize {
    let help = printed(machine, &format!("LANG=ko_KR.UTF-8 {command} --help"));
    is_korean(&help);
    let rows = help.lines().filter_map(|line| line.strip_prefix("  ")?.split_once(' '));
    let (mut count, is_command) = (1, |word: &str| word.starts_with(char::is_alphabetic));
    for (word, _) in rows.filter(|&(word, _)| is_command(word) && word != "help") {
        count += check_help(machine, &format!("{command} {word}"));
    }
    count
}

#[test]
fn the_help_of_every_command_is_in_the_person_s_language() {
    let machine = Machine::default();
    assert!(check_help(&machine, "minoduel") > 50);
    assert_eq!(check_help(&machine, "minoduel-server"), 9);
}

#[test]
fn each_mistake_in_a_command_is_named_in_the_person_s_language() {
    let machine = Machine::default();
    let complaint = |line: &str| {
        let mut program = machine.run(line);
        assert_ne!(program.status(), Some(0));
        program.stderr()
    };
    for (line, cause) in [
        ("minoduel jion", "there is no command 'jion'\n\nDid you mean join?"),
        (
            "minoduel join --rom a",
            "'--rom' is not an argument of this command\n\nDid you mean --room?",
        ),
        ("minoduel join --seats 101", "--seats <N>: give a whole number from 2 to 100"),
        ("minoduel join --seed x", "--seed <N>: give a whole number from 0 to"),
        ("minoduel join --room", "--room <NAME> needs a value"),
        ("minoduel join --room a --room b", "--room <NAME> can be given only once"),
        ("minoduel join --teams 2", "this also needs --seats <N>"),
        ("minoduel bot --level 1 --tbp x", "--level <LEVEL> cannot be used with --tbp <COMMAND>"),
        ("minoduel solo sprnt", "give one of marathon, endless, "),
        ("minoduel config --check=1", "--check takes no value. Leave out '1'"),
        ("minoduel tournament --yes", "needs one of these commands: create, "),
        ("minoduel tournament award cup x y", "<MATCH>: give a whole number"),
        ("minoduel engine arena 1 nowhere", "the bot `nowhere` did not start"),
        ("minoduel-server --max-bots x", "--max-bots <N>: give a whole number"),
        ("minoduel-server --log loud", "give off, error, warn, info or debug"),
        ("minoduel-server backup copy", "Give the server's folder with --data"),
        ("minoduel-server restore .", "it is a folder or a device"),
    ] {
        let english = complaint(line);
        assert!(english.contains(cause), "{english}");
        let korean = complaint(&format!("{line} --language ko"));
        // The shell has its own words for a command that it does not find.
        is_korean(korean.split("not found").last().unwrap());
    }
}

#[test]
fn a_server_speaks_to_its_host_in_their_language_and_logs_in_english() {
    let machine = Machine::default();
    let server = machine.terminal("LANG=ko_KR.UTF-8 minoduel-server");
    server.sees("is listening on").sees("관전:");
    is_korean(&machine.run("LANG=ko_KR.UTF-8 minoduel-server").failure());
    is_korean(&printed(&machine, "MINODUEL_LANGUAGE=ko minoduel-server host-link"));
}

#[test]
fn the_flag_overrides_the_setting_which_overrides_the_system_and_json_stays_english() {
    let machine = Machine::default();
    let failure = |line: &str| machine.run(&format!("LANG=ko_KR.UTF-8 minoduel {line}")).failure();
    let refused = |code: &str| {
        code.parse::<Language>().unwrap().catalog().install();
        say!(link_refused, address = "127.0.0.1:1")
    };
    assert!(failure("rooms 127.0.0.1:1").contains(&refused("ko")));
    assert!(printed(&machine, "LANG=ko_KR.UTF-8 minoduel --help").contains("도움말"));
    machine.configure("[look]\nlanguage = \"ja\"\n");
    assert!(failure("rooms 127.0.0.1:1").contains(&refused("ja")));
    assert!(failure("rooms 127.0.0.1:1 --language en").contains(&refused("en")));
    assert!(failure("rooms 127.0.0.1:1 --json").contains(&refused("en")));

    machine.configure("language = \"ja\"\n");
    let misplaced = machine.run("minoduel config --check").failure();
    assert!(misplaced.contains("belongs under [look]"), "{misplaced}");
}
