//! The terminal in each language, from the lesson to a tournament. The client's own tests have the other screens.

use minoduel_tests::real::{Machine, Pty};
use minoduel_words::{Language, say};

use crate::{
    machine_with_rules, printed,
    tournaments::{has_entrants, organise},
};

/// Sixteen characters, each two columns wide.
const NAME: &str = "가나다라마바사아자차카타파하가나";

/// Fails if a frame has had two English words in a row. Commands and links are no sentences.
fn has_shown_no_english(terminal: &Pty) {
    terminal.replay(|_, _, screen| {
        for row in screen.rows(0, u16::MAX) {
            let prose = row.split("minoduel").next().unwrap();
            let is_word =
                |it: &str| it.len() > 2 && it.bytes().skip(1).all(|it| it.is_ascii_lowercase());
            let words: Vec<_> = prose.split(' ').collect();
            let is_english = |pair: &[&str]| {
                pair.iter().all(|it| is_word(it) && !it.starts_with('-'))
                    && pair[1].starts_with(|it: char| it.is_ascii_lowercase())
            };
            assert!(!words.windows(2).any(is_english), "{}", screen.contents());
        }
    });
}

/// With names as short as these, nothing has to be shortened.
#[track_caller]
fn is_whole(terminal: &Pty) -> &Pty {
    let text = terminal.text();
    assert!(!text.contains('…'), "{text}");
    terminal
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
    has_shown_no_english(player.sees(say!(runners_up)));
    assert!(organise(&machine, &address, "export cup").contains(NAME));
}

#[test]
fn a_tournament_and_the_tv_fit_80_by_24_in_every_language() {
    let machine = machine_with_rules();
    let (_server, address) = machine.server("");
    let run = |line: &str| organise(&machine, &address, line);
    run("create cup --format swiss --no-show 600");
    let bot = |name| {
        machine.run(&format!("minoduel bot {address} --name {name} --tournament cup --pps 0.1"))
    };
    let _bots = ["a", "b"].map(bot);
    has_entrants(&address, 2);
    for line in ["add cup c", "add cup d", "seed cup a c b d", "start"] {
        run(line);
    }
    for language in Language::all() {
        language.catalog().install();
        let start = |line: &str| {
            machine.terminal(&format!("minoduel --language {} {line}", language.code()))
        };
        let visitor = start("");
        visitor.choose(say!(join_game)).sees(say!(address)).send(&format!("{address}\r"));
        visitor.choose(&say!(tournament_named, name = "cup", is_in = false));
        is_whole(visitor.sees(say!(called))).send("\t");
        is_whole(visitor.sees(&say!(round_numbered, number = 1))).send("\t");
        is_whole(visitor.sees(say!(column_opponents)));

        let tv = start(&format!("watch {address} --tournament"));
        let slides = [
            ("standings", say!(column_opponents)),
            ("way-in", say!(come_and_play)),
            ("auto", say!(called)),
        ];
        for (choice, sign) in slides {
            printed(&machine, &format!("minoduel admin tv {choice} --server {address}"));
            is_whole(tv.sees(sign));
        }
    }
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
