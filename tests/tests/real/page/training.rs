//! The lesson, practice, drills and the review.

use std::ops::ControlFlow;

use minoduel_frontend::analysis::Task;
use minoduel_shared::codec;
use minoduel_tests::real::{Browser, WebPage};
use serde_json::json;

use super::{ENTER, Venue, has_begun, visit_as_cy};
use crate::training::{DUEL, drill, last_line};

/// With `<` and `>` for the arrows.
fn play<'a, Page: WebPage>(browser: &'a Page, keys: &str) -> &'a Page {
    browser.tap(&keys.replace('<', "\u{e012}").replace('>', "\u{e014}"))
}

page_test!(the_lobby_offers_the_lesson_which_leads_to_a_bot_and_a_link_does_not: native, in CI: shell);
fn the_lobby_offers_the_lesson_which_leads_to_a_bot_and_a_link_does_not(browser: &impl WebPage) {
    let venue = Venue::start();
    assert!(
        !visit_as_cy(browser, &venue.address, "#solo=sprint")
            .sees("Pause")
            .text()
            .contains("lesson")
    );
    browser.visit(&venue.address, "#").sees("9 lines sent a minute: below TETR.IO rank C");
    browser.press("Learn to play");
    for (step, keys) in (1..).zip([">>> ", "x<<< ", "c>> ", "<<v<< ", "xf ", "z>>>> ", "x<vx "]) {
        play(browser.sees(&format!("{step} of 7")), keys);
    }
    has_begun(browser.sees("Well done").tap(ENTER)).sees("bot level 1, ");
}

page_test!(a_drill_from_a_link_is_played_and_then_the_bot_is_asked: native, in CI: shell firefox webkit);
fn a_drill_from_a_link_is_played_and_then_the_bot_is_asked(browser: &impl WebPage) {
    let venue = Venue::start();
    visit_as_cy(browser, &venue.address, &format!("#fumen={}", drill()));
    play(browser.sees("step 1 of 3").sees("<b>Left</b> [2J first"), " ")
        .sees("Not there")
        .sees("Place the O");
    play(play(browser, "d ").sees("step 2 of 3"), ">>> ").sees("Finished, with 1 miss");
    browser
        .more("Play freely")
        .tap("h")
        .sees("as marked")
        .more("New board")
        .more("Choose the next pieces");
    browser
        .fill("Pieces", "OOOOO")
        .press("Done")
        .more("Find a perfect clear")
        .sees("Perfect clear with OOOOO");
    browser
        .more("Open a board link")
        .fill("Link", "v115@vh")
        .press("Done")
        .sees("cut short on page 1");
    browser.press("Cancel").visit(&venue.address, "#fumen=v115@*").sees("'*' in it");
}

page_test!(a_board_is_drawn_with_the_mouse_and_shared: shell);
fn a_board_is_drawn_with_the_mouse_and_shared(browser: &Browser) {
    let venue = Venue::start();
    browser
        .visit(&venue.address, "")
        .press("Train")
        .press("Practice")
        .press("Edit the board")
        .press("T");
    let canvas = browser.evaluate("scene.getBoundingClientRect().toJSON()");
    let middle = |start: &str, size: &str| {
        (canvas[start].as_f64().unwrap() + canvas[size].as_f64().unwrap() / 2.0) as i64
    };
    let to = |dx| json!({"type": "pointerMove", "x": middle("x", "width") + dx, "y": middle("y", "height")});
    let stroke = [
        to(0),
        json!({"type": "pointerDown", "button": 0}),
        to(70),
        json!({"type": "pointerUp", "button": 0}),
    ];
    browser.command(
        "actions",
        json!({"actions": [{"type": "pointer", "id": "mouse", "actions": stroke}]}),
    );
    let link = browser.press("Done").more("Share the board").value("The link");
    let board =
        last_line(&venue.machine, &format!("minoduel practice --json --fumen {link}"))["board"]
            .clone();
    assert!(board[0].as_str().unwrap().contains(".TTT") && board[1] == "..........", "{board}");
}

page_test!(a_review_gives_what_the_terminal_gives_and_leads_into_practice: shell, in CI: firefox webkit);
fn a_review_gives_what_the_terminal_gives_and_leads_into_practice(browser: &Browser) {
    let venue = Venue::start();
    std::fs::write(venue.machine.home().join("duel.mdr"), DUEL).unwrap();
    let review = last_line(&venue.machine, "minoduel replay duel.mdr --review --json");
    browser.visit(&venue.address, "").sees("Play now").drop_file("duel.mdr", DUEL).press("Review");
    for player in review["players"].as_array().unwrap() {
        let mistakes = player["mistakes"].as_array().unwrap();
        browser.sees(&format!(
            "{:.1}% accuracy, {} mistakes",
            player["accuracy"].as_f64().unwrap(),
            mistakes.len()
        ));
        let first = mistakes.iter().find(|it| it["kind"] != "top_out").unwrap();
        browser.press(player["name"].as_str().unwrap()).sees(first["name"].as_str().unwrap());
        // Every mistake is listed.
        browser.until(&format!(
            "document.querySelectorAll('.mistakes button').length == {}",
            mistakes.len()
        ));
    }
    let boards =
        browser.until("/Played.*Better/.test(scene.ariaLabel)").evaluate("scene.ariaLabel");
    browser
        .press("Later")
        .until(&format!("scene.ariaLabel != {boards}"))
        .press("Play from here")
        .sees("Practice as");
    browser.press("Leave").sees("Ahead or behind").press("Close").sees("Review");
}

page_test!(a_sprint_restarts_on_a_fault_and_a_result_has_its_chart_and_its_review: native, in CI: shell);
fn a_sprint_restarts_on_a_fault_and_a_result_has_its_chart_and_its_review(browser: &impl WebPage) {
    let venue = Venue::start();
    has_begun(visit_as_cy(browser, &venue.address, "#solo=sprint20&restart_on_fault"));
    has_begun(play(browser, "<> ").sees("2 keys, but none is needed")).sees("Finesse faults 0");
    play(browser, &" ".repeat(16))
        .sees("Keys/piece")
        .sees("Pieces a second, up to")
        .press("Review the game")
        .sees("How near the top");
}

page_test!(on_a_phone_every_tool_can_be_pressed: shell);
fn on_a_phone_every_tool_can_be_pressed(browser: &Browser) {
    let venue = Venue::start();
    for (width, height) in [(390, 720), (720, 390)] {
        browser
            .visit(&venue.address, "#lesson")
            .become_phone(width, height)
            .press("Next step")
            .sees("2 of 7");
        browser.until("document.querySelector('.pointed').ariaLabel.startsWith('Rotate')");
        browser
            .press("Leave")
            .press("Train")
            .press("Practice")
            .press("Edit the board")
            .more("Fill the row")
            .press("Done");
        browser
            .more("Choose the next pieces")
            .tap("[s]tio")
            .press("Done")
            .until("/T in column/.test(scene.ariaLabel)");
        browser.drop_file("duel.mdr", DUEL).press("Review").press("Later").press("Play from here");
        browser.sees("The better move is marked");
    }
}

page_test!(the_analysis_answers_alike_with_and_without_vector_instructions: shell, in CI: firefox webkit);
fn the_analysis_answers_alike_with_and_without_vector_instructions(browser: &Browser) {
    let (venue, task) = (Venue::start(), Task::Review(DUEL.to_vec(), None));
    let (bytes, mut native) = (json!(codec::encode(&task)), Vec::new());
    task.run(|answer| {
        native.push(codec::encode(&answer));
        ControlFlow::Continue(())
    });
    browser.visit(&venue.address, "").sees("Play now");
    for file in ["analysis_simd.wasm", "analysis_bg.wasm"] {
        let answers = browser.evaluate(&format!(
            "(async () => {{
                const folder = new URL('generated/', document.querySelector('[type=module]').src), answers = [];
                const glue = await import(folder + 'analysis.js?{file}');
                await glue.default({{module_or_path: folder + '{file}'}});
                window.postMessage = (answer) => answers.push([...answer]);
                glue.run(new Uint8Array({bytes}));
                return answers;
            }})()"
        ));
        assert!(answers == json!(native), "{file}");
    }
}

page_test!(a_review_lists_more_than_thirty_mistakes: shell);
fn a_review_lists_more_than_thirty_mistakes(browser: &Browser) {
    let venue = Venue::start();
    let long = include_bytes!("../../../../shared/src/replay/fixtures/league.mdr");
    browser.visit(&venue.address, "").sees("Play now").drop_file("duel.mdr", long).press("Review");
    browser.until("document.querySelectorAll('.mistakes button').length > 30");
}
