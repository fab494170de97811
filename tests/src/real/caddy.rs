//! A real Caddy with the project's Caddyfile. Its certificates are from its internal authority.

use std::{fs, net::TcpListener};

use super::{Machine, Process, eventually, needs};

const CADDYFILE: &str = include_str!("../../../docker/Caddyfile");

pub struct Caddy {
    _process: Process,
    machine: Machine,
}

impl Caddy {
    /// Says that the test is skipped if Caddy is missing.
    pub fn is_installed() -> bool {
        needs("a test behind a proxy", &["caddy"]).is_some()
    }

    /// An address on loopback that is free for now.
    pub fn free_address() -> String {
        TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().to_string()
    }

    /// Serves `site`, an IPv4 address and a port, with `proxy` in place of the file's `reverse_proxy`
    /// line. Its command line begins with `prefix`. `None` if something else has taken the port.
    pub fn start(prefix: &str, site: &str, proxy: Option<&str>) -> Option<Self> {
        let (machine, (ip, _)) = (Machine::default(), site.split_once(':').unwrap());
        let options = format!(
            "admin off\nlocal_certs\ndefault_bind {ip}\nauto_https disable_redirects\nocsp_stapling off"
        );
        let mut file = replaced(CADDYFILE, "admin off", &options);
        if let Some(proxy) = proxy {
            file = replaced(&file, "reverse_proxy 127.0.0.1:7770", proxy);
        }
        fs::write(machine.home().join("Caddyfile"), file).unwrap();
        let home = machine.home().display();
        let mut process = machine.run(&format!(
            "{prefix} XDG_DATA_HOME={home} XDG_CONFIG_HOME={home} MINODUEL_DOMAIN={site} caddy run"
        ));
        let is_serving = eventually(|| match (process.has_ended(), process.stderr()) {
            (true, log) if log.contains("address already in use") => Ok(false),
            (false, log) if log.contains("certificate obtained successfully") => Ok(true),
            (_, log) => Err(log),
        });
        is_serving.then_some(Self { _process: process, machine })
    }

    /// The variable with which a client trusts it.
    pub fn trust(&self) -> String {
        format!("SSL_CERT_FILE={}", self.authority())
    }

    /// The file of its authority's certificate.
    pub fn authority(&self) -> String {
        format!("{}/caddy/pki/authorities/local/root.crt", self.machine.home().display())
    }
}

#[track_caller]
fn replaced(file: &str, old: &str, new: &str) -> String {
    assert!(file.contains(old), "the Caddyfile has no {old:?}");
    file.replace(old, new)
}
