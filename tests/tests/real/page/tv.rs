//! The TV.

use minoduel_tests::real::{Browser, Signal, WebPage};

use super::{Venue, visit_as_cy};
use crate::{api, look};

page_test!(it_prefers_people_to_bots_and_play_to_a_pause_and_always_shows_the_way_in: shell);
fn it_prefers_people_to_bots_and_play_to_a_pause_and_always_shows_the_way_in(browser: &Browser) {
    let venue = Venue::start();
    let bot = |name| {
        venue.machine.run(&format!(
            "minoduel bot {} --room pit --name {name} --level 3 --first-to 25",
            venue.address
        ))
    };
    let _bots = ["hal", "kitt"].map(bot);
    visit_as_cy(browser, &venue.address, "#tv").sees("hal, ").sees("kitt, ");

    let players = ["ann", "bo"].map(|name| venue.join(name));
    players.iter().for_each(|player| player.sees("Press Enter").send("\r"));
    players.iter().for_each(look::round_has_begun);
    browser.sees("ann, 0 rows high");
    assert_eq!(api(&venue.address, "/api/rooms")["people"], 4);

    let _queue: Vec<_> = (0..30)
        .map(|number| {
            venue.machine.run(&format!(
                "minoduel bot {} --room room-1 --name a-long-name-{number}",
                venue.address
            ))
        })
        .collect();
    browser
        .sees("NEXT TO PLAY: 30")
        .sees(&format!("{}#room=room-1&play", browser.url(&venue.address)));
    browser.until("invitation.getBoundingClientRect().bottom <= innerHeight && document.querySelector('.qr').clientHeight > 100");

    players[1].signal(Signal::STOP);
    browser.sees("hal, ");
    players[1].signal(Signal::CONT);
    browser.sees("ann, 0 rows high");
}
