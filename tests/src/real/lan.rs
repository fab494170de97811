//! A network that is made of namespaces, from which no traffic gets out.

use std::{fs::File, process::Command};

use rustix::{
    fd::AsFd,
    thread::{LinkNameSpaceType, move_into_link_name_space},
};

use super::skip;

/// Three hosts, and a fourth namespace for the bridge, so that the machine's own is not touched.
pub struct Lan(String);

fn ip(arguments: &str) -> bool {
    Command::new("ip")
        .args(arguments.split_whitespace())
        .output()
        .is_ok_and(|output| output.status.success())
}

impl Lan {
    /// The hosts are `network`.1 to `network`.3. Says that the test is skipped if they cannot be made.
    pub fn build(network: &str) -> Option<Self> {
        let lan = Self(format!("minoduel{}-{network}", std::process::id()));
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
                format!("-n {host} address add {network}.{number}/24 dev eth0"),
                // Nothing is served at this one.
                format!("-n {host} address add fd77::{number}/64 dev eth0 nodad"),
                format!("-n {host} link set eth0 up"),
                format!("-n {host} link set lo up"),
            ]);
        }
        match steps.iter().all(|step| ip(step)) {
            true => Some(lan),
            false => skip("network namespaces need Linux, root and `ip`"),
        }
    }

    fn name(&self, number: u8) -> String {
        format!("{}-{number}", self.0)
    }

    /// Runs `work` on a thread that is on one host, as are the threads that it starts.
    pub fn inside<T: Send + 'static>(&self, number: u8, work: fn() -> T) -> T {
        let namespace = File::open(format!("/run/netns/{}", self.name(number))).unwrap();
        let start = move || {
            move_into_link_name_space(namespace.as_fd(), Some(LinkNameSpaceType::Network)).unwrap();
            work()
        };
        std::thread::spawn(start).join().unwrap()
    }

    /// A command line on one host, with the settings that a new user has.
    pub fn on(&self, number: u8, line: &str) -> String {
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
