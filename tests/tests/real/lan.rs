//! Discovery. This is the only test that sends multicast, and it does so on a network of its own.

use std::collections::HashSet;

use mdns_sd::{ServiceDaemon, ServiceEvent};
use minoduel_tests::real::Lan;

use crate::machine_with_rules;

#[test]
fn a_server_is_found_and_a_duel_played_with_no_address_typed() {
    let Some(lan) = Lan::build("192.168.77") else { return };
    let machine = machine_with_rules();
    let server = machine.run(&lan.on(1, "minoduel-server --name Attic"));
    assert_eq!(server.address(), "192.168.77.1");

    let daemon = lan.inside(2, || ServiceDaemon::new().unwrap());
    let heard = daemon.browse("_minoduel._tcp.local.").unwrap();

    let bot = machine.run(&lan.on(2, "minoduel bot --first-to 1 --json --matches 1"));
    bot.line_with("in room");
    let person = machine.terminal(&lan.on(3, "minoduel --name ann"));
    person.choose("Join a game");
    person.sees("ping").choose("Attic (192.168.77.1)");
    person.sees("bot is waiting").choose("Play now");
    person.sees("Press Enter").send("\r");
    crate::look::round_has_begun(&person);
    person.send(&"v ".repeat(30));
    person.sees("bot wins");
    assert_eq!(bot.result()["winner"], "bot");

    let announced = heard.try_iter().flat_map(|event| match event {
        ServiceEvent::ServiceResolved(service) => service.addresses,
        _ => HashSet::new(),
    });
    let announced: HashSet<_> = announced.map(|address| address.to_string()).collect();
    daemon.shutdown().unwrap();
    assert_eq!(announced, ["192.168.77.1".to_owned()].into());
}
