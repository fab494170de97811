//! Discovery. This is the only test that sends multicast, and it does so on a network of its own.

use std::{collections::HashSet, process::Command};

use mdns_sd::{ServiceDaemon, ServiceEvent};
use minoduel_tests::real::skip;
use rustix::{
    fd::AsFd,
    thread::{LinkNameSpaceType, move_into_link_name_space},
};

use crate::machine_with_rules;

/// Three hosts, and a fourth namespace for the bridge, so that the machine's own is not touched.
struct Lan(String);

fn ip(arguments: &str) -> bool {
    Command::new("ip")
        .args(arguments.split_whitespace())
        .output()
        .is_ok_and(|output| output.status.success())
}

impl Lan {
    fn build() -> Option<Self> {
        let lan = Self(format!("minoduel{}", std::process::id()));
        let switch = lan.name(0);
        let mut steps = vec![
            format!("netns add {switch}"),
            format!("-n {switch} link add name lan up type bridge mcast_snooping 0"),
        ];
        for (number, host) in (1..=3).map(|number| (number, lan.name(number))) {
            steps.extend([
                format!("netns add {host}"),
                format!("-n {switch} link add port{number} type veth peer name eth0 netns {host}"),
                format!("-n {switch} link set port{number} master lan up"),
                format!("-n {host} address add 192.168.77.{number}/24 dev eth0"),
                // Nothing is served at this one.
                format!("-n {host} address add fd77::{number}/64 dev eth0 nodad"),
                format!("-n {host} link set eth0 up"),
                format!("-n {host} link set lo up"),
            ]);
        }
        steps.iter().all(|step| ip(step)).then_some(lan)
    }

    fn name(&self, number: u8) -> String {
        format!("{}-{number}", self.0)
    }

    /// Listens for servers from one host. The daemon's thread is in the namespace of the one that starts it.
    fn daemon_on(&self, number: u8) -> ServiceDaemon {
        let namespace = std::fs::File::open(format!("/run/netns/{}", self.name(number))).unwrap();
        let start = move || {
            move_into_link_name_space(namespace.as_fd(), Some(LinkNameSpaceType::Network)).unwrap();
            ServiceDaemon::new().unwrap()
        };
        std::thread::spawn(start).join().unwrap()
    }

    /// A command line on one host, with the settings that a new user has.
    fn on(&self, number: u8, line: &str) -> String {
        format!(
            "ip netns exec {} env -u MINODUEL_DISCOVERY -u MINODUEL_LISTEN {line}",
            self.name(number)
        )
    }
}

impl Drop for Lan {
    fn drop(&mut self) {
        (0..=3).for_each(|number| _ = ip(&format!("netns delete {}", self.name(number))));
    }
}

#[test]
fn a_server_is_found_and_a_duel_played_with_no_address_typed() {
    let skipped = || skip("discovery needs network namespaces, which need Linux, root and `ip`");
    let Some(lan) = Lan::build().or_else(skipped) else { return };
    let machine = machine_with_rules();
    let server = machine.run(&lan.on(1, "minoduel-server --name Attic"));
    assert_eq!(server.address(), "192.168.77.1");

    let daemon = lan.daemon_on(2);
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
