//! Making a room, what its owner can do there, and the lobby's lists.

use minoduel_tests::real::{Browser, WebPage};
use rustix::process::Signal;

use super::{ENTER, ESCAPE, Lobby, Venue, has_begun, lose_to_cy, visit_as_cy};
use crate::{api, look};

page_test!(a_locked_room_is_made_with_its_own_rules_shared_and_given_bots_and_handicaps: native, in CI: shell firefox webkit);
fn a_locked_room_is_made_with_its_own_rules_shared_and_given_bots_and_handicaps(
    browser: &impl WebPage,
) {
    let venue = Venue::start();
    browser
        .visit(&venue.address, "")
        .sees("Play now")
        .press("Play with a friend")
        .sees("Your name")
        .tap(&format!(" {ENTER}"));
    browser.sees("Type a name first").tap(&format!("Cy{ENTER}")).sees("Create the room");
    assert_eq!(browser.value("Room name"), "Cy");
    browser
        .fill("Room name", "a & b")
        .fill("Password", "pw")
        .choose("Rules", "league2")
        .fill("Rounds to win", "99")
        .sees("the nearest is 25");
    browser
        .press("Create the room")
        .fill("Rounds to win", "3")
        .unfold("All the rules")
        .fill("Next pieces shown", "2")
        .press("Create the room");
    browser
        .sees("TETR.IO League rules, first to 3")
        .sees("Next pieces shown: 2")
        .sees("Unrated: the rules have been changed");
    let room = &api(&venue.address, "/api/rooms")["rooms"][0];
    assert_eq!(
        (&room["name"], &room["rules"], &room["locked"]),
        (&"a & b".into(), &"league2*".into(), &true.into())
    );

    browser.press("Add a bot").choose("Bot level", "2").press("Add").sees("bot level 2");
    browser
        .press("Change: bot level 2")
        .choose("Bot level", "9")
        .press("Change")
        .sees("bot level 9")
        .stops_seeing("bot level 2");
    browser
        .more("Rules and options")
        .unfold("Handicaps")
        .fill("bot level 9: Attack", "50")
        .press("Apply")
        .sees("Attack: 50%");
    browser.press("Remove: bot level 9").sees("Add a bot");

    let link = browser.press("Invite").value("The link");
    assert_eq!(link, browser.url(&venue.address) + "#room=a+%26+b&play&password=pw");
    browser.press("Close").more("Spectate").sees("You are watching").go(&link).sees("Cy (you)");
}

page_test!(a_link_asks_for_what_it_lacks_and_a_wrong_one_says_why: native);
fn a_link_asks_for_what_it_lacks_and_a_wrong_one_says_why(browser: &impl WebPage) {
    let venue = Venue::start();
    let ann = venue
        .machine
        .terminal(&format!("minoduel join {} --name ann --room den --password pw", venue.address));
    ann.sees("Press Enter");
    browser.visit(&venue.address, "#play").sees("Your name").press("Cancel").sees("ann is waiting");
    assert!(!browser.sees("has a password").text().contains("Take a seat"));
    browser.press("Watch: den").sees("This room has a password").tap(&format!("wp{ENTER}"));
    browser
        .sees("That password is wrong")
        .fill("Password", "pw")
        .press("Enter")
        .more("Rules and options")
        .sees("owner can change these");
    browser
        .tap(ESCAPE)
        .press("Take a seat")
        .sees("Your name")
        .tap(&format!("Cy{ENTER}"))
        .sees("Cy (you)")
        .press("Leave");

    browser
        .visit(&venue.address, "#room=den&play&password=pw")
        .sees("Cy (you)")
        .is_at("#room=den")
        .press("Leave");
    browser
        .sees("ann is waiting")
        .press("Play with a friend")
        .fill("Room name", "den")
        .press("Create the room")
        .sees("There is a room called den");
    browser
        .visit(&venue.address, "#room=attic")
        .sees("Waiting for players in room attic")
        .press("Play here")
        .sees("Cy (you)");
    browser
        .visit(&venue.address, &format!("#room={}", "x".repeat(17)))
        .sees("up to 16 characters")
        .sees("Cy (you)");
    browser.is_at("#room=attic");
}

page_test!(a_restart_is_told_and_the_match_goes_on_or_the_room_comes_back_with_its_rules: native, in CI: shell firefox webkit);
fn a_restart_is_told_and_the_match_goes_on_or_the_room_comes_back_with_its_rules(
    browser: &impl WebPage,
) {
    let mut venue = Venue::start();
    let ann = venue.start_match(browser, &venue.address);
    venue.server.signal(Signal::KILL);
    venue.server.status();
    browser.sees("Reconnecting");
    let (mut again, _) = venue.machine.server(&format!("--listen {}", venue.address));
    has_begun(browser.sees("The server was restarted"));
    lose_to_cy(&ann);
    browser.sees("Cy wins");
    drop(ann);

    // A server that says goodbye is waited for too, also by a page that is reloaded as it comes back.
    // The last result comes back with the room, and does not clear the notice as a new match would.
    again.signal(Signal::TERM);
    again.status();
    browser.sees("Reconnecting").go("about:blank");
    let _third = venue.machine.server(&format!("--listen {}", venue.address));
    browser
        .visit(&venue.address, "#room=room-1")
        .sees("Cy wins")
        .sees("The server was restarted")
        .sees("Gravity: 0")
        .sees("Cy (you)");
}

page_test!(lists_keep_their_rows_their_focus_and_their_scroll_as_news_comes: shell);
fn lists_keep_their_rows_their_focus_and_their_scroll_as_news_comes(browser: &Browser) {
    let venue = Venue::start();
    std::fs::write(venue.machine.home().join("brief.toml"), "gravity = 20\nlock_delay = 1")
        .unwrap();
    let play = |room: &str, matches: u32| {
        let line = format!(
            "minoduel bot {} --room {room} --rules brief.toml --first-to 1 --pps 0.1 --matches {matches}",
            venue.address
        );
        [1, 2]
            .map(|level| venue.machine.run(&format!("{line} --level {level} --name {room}{level}")))
    };
    let mut bots = ["a", "b", "c"].map(|room| play(room, 3));
    bots.iter_mut().flatten().for_each(|bot| assert_eq!(bot.status(), Some(0)));
    let rows = "document.querySelectorAll('#list li')";
    visit_as_cy(browser, &venue.address, "")
        .become_phone(390, 400)
        .press("Club")
        .press("Match history")
        .until(&format!("{rows}.length == 9"));
    browser
        .evaluate(&format!("void (window.held = {rows}[8].querySelector('button'), held.focus(), window.scrolled = list.scrollTop)"));

    let _late = play("d", 1);
    browser.until(&format!("{rows}.length == 10"));
    browser.until("document.activeElement == held && scrolled > 0 && list.scrollTop >= scrolled");
}

page_test!(a_guest_who_renames_is_no_longer_said_to_be_one: native);
fn a_guest_who_renames_is_no_longer_said_to_be_one(browser: &impl WebPage) {
    let venue = Venue::start();
    let owner = venue.machine.terminal(&format!("minoduel join {} --name cy", venue.address));
    owner.sees("cy (you)");
    visit_as_cy(browser, &venue.address, "#play").sees("is a guest").sees("is taken");
    browser.more("Settings").fill("Name", "Di").sees("You are now Di").press("Done");
    browser.sees("Di (you)").stops_seeing("is a guest").stops_seeing("is taken");
}

page_test!(a_seat_is_told_of_a_guest_opponent_and_a_plain_match_is_rated: native);
fn a_seat_is_told_of_a_guest_opponent_and_a_plain_match_is_rated(browser: &impl WebPage) {
    let venue = Venue::start();
    visit_as_cy(browser, &venue.address, "#play").sees("Cy (you)");
    let elsewhere = minoduel_tests::real::Machine::default();
    let guest = elsewhere.terminal(&format!("minoduel join {} --name cy", venue.address));
    guest.sees("Unrated: cy-2 is a guest");
    browser
        .sees("Unrated: cy-2 is a guest")
        .more("Kick someone")
        .press("cy-2")
        .stops_seeing("Unrated");

    let ann = venue.machine.terminal(&format!("minoduel join {} --name ann", venue.address));
    ann.sees("Press Enter").send("\r");
    assert!(!browser.sees("READY").text().contains("Unrated"));
    browser.tap(ENTER);
    look::round_has_begun(&ann);
    lose_to_cy(&ann);
    browser.sees("Cy wins").sees("rating").press("Leave").leads("Cy");
}
