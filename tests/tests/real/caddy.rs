//! The server behind a real Caddy.

use minoduel_tests::real::{Caddy, Machine, Process, eventually};

use crate::{
    look, machine_with_rules,
    public_url::{public_server, sees_invitation},
};

/// A server whose public address is Caddy's, on loopback.
pub struct Site {
    pub machine: Machine,
    pub caddy: Caddy,
    pub server: Process,
    /// With no slash at its end.
    pub url: String,
}

impl Site {
    /// `path` is empty, or starts with a slash.
    pub fn start(path: &str) -> Option<Self> {
        if !Caddy::is_installed() {
            return None;
        }
        Some(eventually(|| {
            let (machine, site) = (machine_with_rules(), Caddy::free_address());
            let url = format!("https://{site}{path}");
            let flags = format!("--public-url {url} --trusted-proxies 127.0.0.1");
            let (server, address) = public_server(&machine, &flags);
            let proxy = match path {
                "" => format!("reverse_proxy {address}"),
                _ => format!("handle_path {path}/* {{\nreverse_proxy {address}\n}}"),
            };
            let caddy = Caddy::start("", &site, Some(&proxy)).ok_or("its port is taken")?;
            Ok(Self { machine, caddy, server, url })
        }))
    }
}

#[test]
fn the_commands_that_are_shown_play_a_match_through_it() {
    for path in ["", "/club/blocks"] {
        let Some(Site { machine, caddy, server, url }) = Site::start(path) else { return };
        let trust = caddy.trust();
        assert_eq!(server.address(), url);
        let ann = machine.terminal(&format!(
            "{trust} minoduel join {url} --name ann --room den --rules still.toml --first-to 1"
        ));
        let invitation = format!("minoduel join {url} --room den");
        sees_invitation(&ann, &invitation);
        let bo = machine.terminal(&format!("{trust} {invitation} --name bo"));
        let socket_url = url.replace("https", "wss");
        let watcher =
            machine.run(&format!("{trust} minoduel watch {socket_url} --room den --json"));
        watcher.line_with("in room");
        for player in [&ann, &bo] {
            player.sees("Press Enter").send("\r");
        }
        look::round_has_begun(&ann);
        ann.send(&"v ".repeat(30));
        bo.sees("bo wins");
        let result = watcher.result();
        assert_eq!((&result["winner"], &result["desyncs"]), (&"bo".into(), &0.into()));

        let complaint = machine.run(&format!("minoduel rooms {url}")).failure();
        assert!(complaint.contains("SSL_CERT_FILE"), "{complaint}");
    }
}

/// As `docker/compose.caddy.yaml` runs them, on their own ports, but with no password.
#[cfg(target_os = "linux")]
#[test]
fn the_server_learns_a_visitors_own_address_and_its_metrics_stay_private() {
    let Some(lan) = minoduel_tests::real::Lan::build("203.0.113") else { return };
    if !Caddy::is_installed() {
        return;
    }
    let machine = Machine::default();
    let server =
        machine.run(&lan.on(1, "minoduel-server --listen 127.0.0.1 --trusted-proxies 127.0.0.1"));
    server.address();
    let caddy = Caddy::start(&lan.on(1, ""), "203.0.113.1:443", None).unwrap();
    let status = |path| {
        let flags = "-sS -o /dev/null -w %{http_code} -H X-Forwarded-For:10.0.0.2";
        let line = format!("curl {flags} --cacert {} https://203.0.113.1{path}", caddy.authority());
        crate::printed(&machine, &lan.on(2, &line))
    };
    assert_eq!(["/", "/metrics"].map(status), ["200", "404"]);
    server.line_with("no password, and 203.0.113.2 has reached it");
}
