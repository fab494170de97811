//! A call comes over everything, nothing moves under a finger, nothing is lost silently, and news fades.

use std::time::UNIX_EPOCH;

use minoduel_shared::{
    local_match::LocalMatch,
    protocol::Name,
    versus::{MatchSettings, Verdict},
};
use minoduel_tests::real::{Browser, Machine, Signal, WebPage, eventually};
use minoduel_web_module::Scope;
use serde_json::json;

use super::{ENTER, Venue, has_begun, visit_as_cy};
use crate::{api, hosting::host_key, look, tournaments::organise, training::drill};

page_test!(on_a_phone_a_match_that_starts_closes_the_chat: shell);
fn on_a_phone_a_match_that_starts_closes_the_chat(browser: &Browser) {
    let venue = Venue::start();
    let ann = venue.join("ann");
    visit_as_cy(browser, &venue.address, "#room=room-1&play").become_phone(390, 720);
    browser.press("Ready").sees("Ready. Waiting").press("Say something").tap("good");
    ann.sees("Press Enter").send("\r");
    has_begun(browser).until("scene.checkVisibility({visibilityProperty: true})");
    browser.until("!document.querySelector('aside').checkVisibility()");
    browser.touch(&["Hard drop"]).touch(&[]).sees("Cy, 2 rows high");
}

page_test!(a_turn_comes_over_the_settings: native);
fn a_turn_comes_over_the_settings(browser: &impl WebPage) {
    let venue = Venue::start();
    let [ann, bo] = ["ann", "bo"].map(|name| venue.join(name));
    visit_as_cy(browser, &venue.address, "#room=room-1&play").sees("number 1 in the queue");
    browser.more("Settings").sees("Handling");
    ann.sees("Press Enter").send("\r");
    bo.send("\x03");
    browser.stops_seeing("Handling").sees("Your turn!").press("Ready");
    look::round_has_begun(&ann);
    has_begun(browser);
}

page_test!(a_walkover_and_being_turned_away_are_told_of: native);
fn a_walkover_and_being_turned_away_are_told_of(browser: &impl WebPage) {
    let Venue { machine, address, server: _server } = Venue::start();
    let run = |line: &str| organise(&machine, &address, line);
    for line in ["create late", "add late a", "add late b", "add late c", "start late"] {
        run(line);
    }
    visit_as_cy(browser, &address, "#tournament=late&join").sees("Waiting for the organiser");
    run("withdraw late Cy");
    browser.sees("has not let you into late");

    run("create cup --no-show 2");
    browser.visit(&address, "#tournament=cup&join").sees("You have signed up as Cy");
    run("add cup ghost");
    run("start cup");
    browser.press("Ready").sees("Cy beat ghost by walkover");
}

page_test!(a_match_that_was_lost_while_the_tab_was_closed_is_told_of: native);
fn a_match_that_was_lost_while_the_tab_was_closed_is_told_of(browser: &impl WebPage) {
    let venue = Venue::start();
    let _ann = venue.start_match(browser, &venue.address);
    browser.replace_tab().visit(&venue.address, "healthz");
    // As if that had been long ago.
    let age = |(key, text): (String, String)| match serde_json::from_str::<serde_json::Value>(&text)
    {
        Ok(mut lease) if lease["at"].is_u64() => {
            lease["at"] = json!(lease["at"].as_u64().unwrap() - 1_200_000);
            (key, lease.to_string())
        }
        _ => (key, text),
    };
    browser.set_entries(
        Scope::Browser,
        browser.entries(Scope::Browser).into_iter().map(age).collect(),
    );
    browser.visit(&venue.address, "").sees("it ended without you");
}

/// Clicks a button once it has settled, and at once clicks whatever is then in its place.
fn double_click(browser: &Browser, label: &str) {
    eventually(|| {
        let was_pressed = browser.evaluate(&format!(
            "(async () => {{
                const button = [...document.querySelectorAll('button')].find((it) => it.firstChild?.textContent == '{label}' && it.checkVisibility());
                if (!button) return false;
                const {{x, y, width, height}} = button.getBoundingClientRect();
                const [clientX, clientY, timeStamp] = [x + width / 2, y + height / 2, performance.now()];
                const click = (detail) => document.elementFromPoint(clientX, clientY).dispatchEvent(Object.defineProperty(
                    new MouseEvent('click', {{bubbles: true, cancelable: true, detail, clientX, clientY}}), 'timeStamp', {{value: timeStamp + 150 * (detail - 1)}}));
                if (!click(1)) return false;
                while (button.isConnected && button.firstChild.textContent == '{label}') await new Promise(requestAnimationFrame);
                click(2);
                return true;
            }})()"
        ));
        (was_pressed == true).then_some(()).ok_or(browser.text())
    });
}

page_test!(the_second_half_of_a_double_click_presses_nothing_else: shell);
fn the_second_half_of_a_double_click_presses_nothing_else(browser: &Browser) {
    let venue = Venue::start();
    let _players = ["ann", "bo"].map(|name| venue.join(name));
    visit_as_cy(browser, &venue.address, "#practice").press("Edit the board").more("Fill the row");
    double_click(browser, "Done");
    assert!(!browser.sees("Hint").text().contains("0 rows high"));

    double_click(browser.visit(&venue.address, "#room=room-1"), "Join the queue");
    browser
        .sees("number 1 in the queue")
        .tap(&format!("tstill here{ENTER}"))
        .sees("Cy: still here");
    assert_eq!(api(&venue.address, "/api/rooms")["rooms"][0]["queue"], 1);
}

page_test!(a_last_tap_on_drop_does_not_ask_for_a_rematch: shell);
fn a_last_tap_on_drop_does_not_ask_for_a_rematch(browser: &Browser) {
    let venue = Venue::start();
    let _ann = venue.start_match(browser, &venue.address);
    // Whether a tap on Rematch gets through: as it appears, and later but just after a tap on Drop.
    browser.become_phone(390, 720).evaluate(
        "void new MutationObserver((_, watch) => {
            const button = card.querySelector('.primary');
            if (!button) return;
            watch.disconnect();
            const later = (event, millis) => Object.defineProperty(event, 'timeStamp', {value: performance.now() + millis});
            const tap = (millis) => button.dispatchEvent(later(new MouseEvent('click', {bubbles: true, cancelable: true, detail: 1}), millis));
            window.taps = [tap(100)];
            pads.dispatchEvent(later(new PointerEvent('pointerdown', {bubbles: true}), 2000));
            taps.push(tap(2700));
        }).observe(card, {childList: true, subtree: true})",
    );
    browser.press("Resign").press("Yes, resign").sees("Rematch");
    assert_eq!(browser.evaluate("taps"), json!([false, false]));
}

page_test!(a_link_outlasts_the_password_prompt_and_one_that_is_pasted_is_followed: native);
fn a_link_outlasts_the_password_prompt_and_one_that_is_pasted_is_followed(browser: &impl WebPage) {
    let machine = Machine::default();
    let (_server, address) = machine.server("--password sesame");
    for (hash, sign) in [("#replay=1", "does not have it"), ("#room=den&play", "(you)")] {
        visit_as_cy(browser.replace_tab(), &address, hash).sees("This server has a password");
        browser.fill("Password", "sesame").press("Enter").sees(sign);
        browser.visit(&address, "healthz").set_entries(Scope::Browser, Default::default());
    }
    visit_as_cy(browser.replace_tab(), &address, "").sees("This server has a password");
    browser.visit(&address, "#room=attic&play&server=sesame").sees("(you)").is_at("#room=attic");
}

page_test!(a_board_a_drill_and_the_lesson_outlast_leaving_and_a_reload: native);
fn a_board_a_drill_and_the_lesson_outlast_leaving_and_a_reload(browser: &impl WebPage) {
    let venue = Venue::start();
    visit_as_cy(browser, &venue.address, "").press("Learn to play").press("Next step");
    browser.sees("step 2 of 7").reload().sees("step 2 of 7").press("Leave");
    browser.press("Learn to play").sees("step 2 of 7").press("Leave");

    browser.press("Train").press("Practice").press("Edit the board").more("Fill the row");
    browser.sees("1 rows high").press("Leave").press("Practice").sees("1 rows high");
    browser.reload().sees("1 rows high");
    let link = browser.more("Share the board").value("The link");
    assert!(link.starts_with(&browser.url(&venue.address)), "{link}");

    browser.visit(&venue.address, &format!("#fumen={}", drill())).press("Next step");
    browser.sees("step 2 of 3").reload().sees("step 2 of 3");
}

page_test!(back_from_a_new_tournament_is_the_lobby: native);
fn back_from_a_new_tournament_is_the_lobby(browser: &impl WebPage) {
    let venue = Venue::start();
    visit_as_cy(browser, &venue.address, "")
        .sees("person is here")
        .press("Club")
        .press("New tournament");
    browser.press("Create the tournament").sees("Nobody has signed up").is_at("#tournament=cup");
    browser.back().sees("Leaderboard");
}

page_test!(a_link_to_a_bot_goes_back_to_its_match_and_its_rules_are_remembered: native);
fn a_link_to_a_bot_goes_back_to_its_match_and_its_rules_are_remembered(browser: &impl WebPage) {
    let venue = Venue::start();
    // In a new match the bot's board would be empty.
    let empty = "bot level 3, 0 rows high";
    has_begun(visit_as_cy(browser, &venue.address, "#bot")).stops_seeing(empty);
    let text = browser.replace_tab().visit(&venue.address, "#bot").sees("rows high").text();
    assert!(text.contains("bot level 3,") && !text.contains(empty), "{text}");
    has_begun(browser.press("Resume"))
        .press("Pause")
        .press("Resign")
        .press("Yes, resign")
        .sees("Rematch");
    browser
        .more("Rules and options")
        .choose("Rules", "classic")
        .press("Apply")
        .sees("Classic rules");
    has_begun(browser.press("Leave").press("Play a bot"))
        .press("Pause")
        .press("Resign")
        .press("Yes, resign");
    assert_eq!(browser.sees("Rematch").more("Rules and options").value("Rules"), "classic");
}

page_test!(an_unfinished_duel_waits_an_hour_for_whoever_chooses_the_same_bot: native);
fn an_unfinished_duel_waits_an_hour_for_whoever_chooses_the_same_bot(browser: &impl WebPage) {
    let venue = Venue::start();
    has_begun(visit_as_cy(browser, &venue.address, "#bot"))
        .tap(" ")
        .stops_seeing("bot level 3, 0 rows high");
    browser.replace_tab().visit(&venue.address, "").choose("Bot level", "1").press("Play a bot");
    has_begun(browser).press("Pause").press("Leave").sees("no winner").press("Leave");
    browser.choose("Bot level", "3").press("Play a bot").sees("Paused");
    assert!(!browser.text().contains("Cy, 0 rows high"));

    let (rules, handicaps) = Default::default();
    let game = LocalMatch::new(MatchSettings { rules, handicaps, first_to: 1 }, 1);
    for (minutes, name) in [(50, "Di"), (61, "Cy")] {
        let ended = UNIX_EPOCH.elapsed().unwrap().as_secs() - 60 * minutes;
        let replay = game.to_file(ended, ["Di", "Ed"].map(Name::lossy), Verdict::ABORTED);
        let stored = json!({"unfinished_bot": {"version": 1, "bot": 3, "replay": replay}});
        browser.replace_tab().remember(&venue.address, stored).visit(&venue.address, "#bot");
        assert!(browser.sees(&format!("{name}, 0 rows high")).stored("unfinished_bot").is_null());
    }
}

page_test!(a_ban_is_asked_about_and_those_in_the_lobby_are_counted: native);
fn a_ban_is_asked_about_and_those_in_the_lobby_are_counted(browser: &impl WebPage) {
    let venue = Venue::start();
    let ann = venue.join("ann");
    visit_as_cy(browser, &venue.address, &host_key(&venue.machine).link(""))
        .sees("2 people are here");
    browser.press("Club").press("Host tools").press("People").press("ann").press("Ban");
    assert!(!ann.text().contains("banned"));
    browser.sees("Ban ann?").press("Yes, ban");
    ann.sees("The host has banned you");
}

page_test!(a_locked_room_says_so_and_the_form_says_what_seats_are_for: native);
fn a_locked_room_says_so_and_the_form_says_what_seats_are_for(browser: &impl WebPage) {
    let venue = Venue::start();
    visit_as_cy(browser, &venue.address, "").press("Play with a friend");
    browser.sees("Three or more play a battle").fill("Password", "pw").press("Create the room");
    browser.sees("This room has a password");
}

page_test!(a_notice_resizes_no_board_and_goes_by_itself: shell);
fn a_notice_resizes_no_board_and_goes_by_itself(browser: &Browser) {
    let Venue { machine, mut server, address } = Venue::start();
    let size = || browser.evaluate("[scene.clientWidth, scene.clientHeight]");
    visit_as_cy(browser, &address, "#room=den&play").sees("Cy (you)");
    let before = size();
    server.signal(Signal::TERM);
    server.status();
    let _server = machine.server(&format!("--listen {address}"));
    browser.until("notice.innerText.includes('The server was restarted')").sees("Cy (you)");
    assert_eq!(size(), before);
    browser.stops_seeing("The server was restarted");
}

page_test!(the_setting_overrides_the_browser_s_language_and_only_its_words_are_fetched: shell);
fn the_setting_overrides_the_browser_s_language_and_only_its_words_are_fetched(browser: &Browser) {
    let venue = Venue::start();
    let fetched =
        "performance.getEntries().flatMap((it) => it.name.match(/words\\/(\\w+)/)?.[1] ?? [])";
    visit_as_cy(browser, &venue.address, "").press("Settings").choose("Language", "ko");
    browser.sees("설정").reload().sees("설정");
    assert_eq!(browser.evaluate(fetched), json!(["ko"]));
}

page_test!(an_opponent_who_has_not_arrived_is_waited_for_by_name: native);
fn an_opponent_who_has_not_arrived_is_waited_for_by_name(browser: &impl WebPage) {
    let Venue { machine, address, server: _server } = Venue::start();
    let run = |line: &str| organise(&machine, &address, line);
    run("create cup");
    visit_as_cy(browser, &address, "#tournament=cup&join").sees("You have signed up as Cy");
    run("add cup ghost");
    run("start cup");
    browser.press("Ready").sees("Waiting for ghost").stops_seeing("guest");
}
