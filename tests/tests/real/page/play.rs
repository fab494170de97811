//! Playing: against a terminal, against a bot, and alone.

use std::time::Duration;

use minoduel_shared::{
    engine::{Action, Rules, Well},
    lockstep::round_seed,
    protocol::RoundId,
};
use minoduel_tests::{
    best_move,
    real::{Browser, Proxy, WebPage, driver_key, eventually, within},
};

use super::{Venue, has_begun, lose_to_cy, visit_as_cy};
use crate::look::{self, LEFT, RIGHT};

/// Plays a copy of a well until it has attacked, and gives the actions.
fn until_it_attacks(well: &mut Well) -> Vec<Action> {
    let (mut actions, before) = (Vec::new(), well.totals().sent - well.totals().cancelled);
    while well.totals().sent - well.totals().cancelled == before {
        actions.extend(best_move(well, 2000).into_iter().inspect(|&action| _ = well.act(action)));
    }
    actions
}

page_test!(a_whole_match_over_a_slow_link_has_garbage_both_ways_a_reload_and_one_checksum: shell, in CI: firefox webkit);
fn a_whole_match_over_a_slow_link_has_garbage_both_ways_a_reload_and_one_checksum(
    browser: &Browser,
) {
    let venue = Venue::start();
    let proxy = Proxy::start(&venue.address, Duration::from_millis(200));
    let ann = venue.start_match(browser, &proxy.address);
    let watcher = venue.machine.run(&format!("minoduel watch {} --json", venue.address));
    assert_eq!(browser.evaluate("isSecureContext"), browser.host == "127.0.0.1");

    let mut wells = [(); 2].map(|()| Well::new(Rules::default(), round_seed(1, RoundId(1))));
    has_begun(browser)
        .tap(&until_it_attacks(&mut wells[1]).into_iter().map(driver_key).collect::<String>());
    ann.until("garbage in the meter", |screen| {
        (screen.cell(22, LEFT - 2)?.contents() == "█").then_some(())
    });
    wells[0].receive(wells[1].totals().sent);
    ann.send(&until_it_attacks(&mut wells[0]).into_iter().map(look::key).collect::<String>());
    ann.until("garbage coming back", |screen| {
        (screen.cell(22, RIGHT - 2)?.contents() == "█").then_some(())
    });

    browser.reload().sees(&format!("Cy, {} rows high, 0 of garbage", wells[1].board().height()));
    browser.watch_log();
    // A pause that the reload has caused may still be on its way, and take the key.
    eventually(|| {
        has_begun(browser).tap(" ");
        within(Duration::from_secs(10), || {
            let has_risen = browser.evaluate(r"/^Cy, \d+ rows high, [1-9]/.test(scene.ariaLabel)");
            (has_risen == true).then_some(()).ok_or_else(|| browser.text())
        })
    });
    lose_to_cy(&ann);
    let checksum = watcher.result()["checksum"].as_str().unwrap().to_owned();
    browser.sees("Cy wins").logs(&format!("checksum {checksum}, desyncs 0,"));

    browser.more("Charts").sees("Stack height").sees("Lines sent");
    assert_eq!(browser.evaluate("document.querySelectorAll('.charts svg').length"), 4);
    browser.press("Close").press("Watch the replay").sees("Review").press("Close").press("Rematch");
    ann.sees("Cy wants a");
    browser.sees("Waiting for your opponent");
    ann.send("\x03");
    browser.sees("Your opponent has left");
}

page_test!(one_tap_starts_a_duel_with_a_bot_and_asks_for_no_name: native, in CI: shell firefox webkit);
fn one_tap_starts_a_duel_with_a_bot_and_asks_for_no_name(browser: &impl WebPage) {
    let venue = Venue::start();
    browser
        .visit(&venue.address, "")
        .choose("Bot level", "1")
        .press("Play a bot")
        .sees("bot level 1, 0 rows high");
    // Nobody who asks for any seat is sent into it.
    venue
        .machine
        .terminal(&format!("minoduel join {} --name ann", venue.address))
        .sees("Free seat");
    has_begun(browser).tap(" ").stops_seeing("guest, 0 rows high").press("Pause").reload();
    let text = browser.sees("Paused").text();
    assert!(text.contains("bot level 1,") && !text.contains("guest, 0 rows high"), "{text}");
    browser.press("Resign").press("Yes, resign").sees("bot level 1 wins");
}

// The headless shell hides no tab.
page_test!(a_hidden_tab_pauses_its_match_and_keeps_its_connection: chromium);
fn a_hidden_tab_pauses_its_match_and_keeps_its_connection(browser: &Browser) {
    let venue = Venue::start();
    let ann = venue.start_match(browser, &venue.address);
    // As after five minutes out of sight, when a page's timers come once a minute.
    browser.evaluate("void (window.timeout = setTimeout, window.setTimeout = (work, wait) => timeout(work, document.hidden ? 60_000 : wait))");
    browser.evaluate("void (WebSocket.prototype.close = () => window.wasClosed = true)");
    let game = browser.new_tab();
    // The server drops a connection after ten seconds of silence.
    ann.sees("PAUSED").until("twelve seconds of pause", |screen| {
        let text = screen.contents();
        assert!(!text.contains("disconnected"), "{text}");
        (1..48).any(|left| text.contains(&format!(" {left} s left"))).then_some(())
    });
    has_begun(browser.turn_to(&game)).tap(" ").sees("Cy, 2 rows high");
    look::board_holds(&ann, RIGHT, 8);
    assert!(browser.evaluate("window.wasClosed").is_null());
}

page_test!(every_solo_mode_starts_and_a_best_is_kept: shell, in CI: firefox webkit);
fn every_solo_mode_starts_and_a_best_is_kept(browser: &Browser) {
    let venue = Venue::start();
    visit_as_cy(browser, &venue.address, "").press("Train").press("Solo games");
    for mode in ["Sprint", "Ultra", "Dig", "Classic", "Quota"] {
        browser
            .press(mode)
            .sees(&format!("{}, ", mode.to_uppercase()))
            .tap("p")
            .sees("Paused")
            .press("Leave");
    }
    has_begun(browser.press("Marathon"));
    eventually(|| {
        Some(browser.tap("     ").text())
            .filter(|text| text.contains("A new personal best!"))
            .ok_or(browser.text())
    });
    let best = browser.stored("personal_bests")["marathon"]["score"].as_u64().unwrap();
    browser
        .more("Charts")
        .sees("Stack height")
        .press("Close")
        .press("Watch the replay")
        .sees("Marathon by Cy");
    browser
        .back()
        .press("Leave")
        .reload()
        .press("Train")
        .press("Solo games")
        .sees(&format!("Best {best}"));
    browser
        .press("Back")
        .press("Replays")
        .is_at("#replays")
        .press("Watch: Marathon by Cy")
        .sees("Marathon by Cy");
}
