//! What goes wrong before a game starts gets one line, with the cause and the remedy.

use std::{
    io::{Read, Write},
    net::TcpListener,
    sync::Arc,
};

use minoduel_tests::real::{Machine, http_get};
use rcgen::{BasicConstraints, Certificate, CertificateParams, DnType, IsCa, Issuer, KeyPair};
use rustls::pki_types::PrivatePkcs8KeyDer;

const NOT_FOUND: &str = "HTTP/1.1 404 Not Found\r\ncontent-length: 0\r\n\r\n";

/// An address at which something gives this answer to whatever it is asked.
fn answering(answer: &'static str) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            assert!(stream.read(&mut [0; 4096]).unwrap() > 0);
            stream.write_all(answer.as_bytes()).unwrap();
        }
    });
    address
}

#[track_caller]
fn says(line: &str, parts: &[&str]) {
    assert!(parts.iter().all(|part| line.contains(part)), "{line}");
}

/// The one line that a command leaves in a terminal that it never took over.
fn in_a_terminal(machine: &Machine, line: &str) -> String {
    let mut terminal = machine.terminal(line);
    assert_eq!(
        (terminal.ends_cleanly(), terminal.raw().lines().count()),
        (1, 1),
        "{}",
        terminal.raw()
    );
    terminal.raw()
}

#[test]
fn a_wrong_address() {
    let machine = Machine::default();
    says(
        &in_a_terminal(&machine, "minoduel join 127.0.0.1:1"),
        &["nothing is listening at 127.0.0.1:1", "Check the address"],
    );
    says(
        &machine.run("MINODUEL_LISTEN=127.0.0.1:1 minoduel bot").failure(),
        &["no server at", "minoduel host"],
    );
    let stranger = answering(NOT_FOUND);
    says(
        &machine.run(&format!("minoduel rooms {stranger}")).failure(),
        &["not a minoduel server", "404", "Check the"],
    );
    assert_eq!(machine.run("minoduel rooms den:port").status(), Some(2));
}

#[test]
fn a_proxy_whose_server_is_down() {
    let proxy = answering("HTTP/1.1 502 Bad Gateway\r\ncontent-length: 0\r\n\r\n");
    let line = Machine::default().run(&format!("minoduel rooms {proxy}")).failure();
    says(&line, &["cannot reach the server behind it", "502", "start the server"]);
}

/// An address at which something greets with this certificate, and then says that it has nothing.
fn serving(certificate: &Certificate, key: &KeyPair) -> String {
    let key = PrivatePkcs8KeyDer::from(key.serialize_der()).into();
    #[expect(deprecated, reason = "the client has only this provider")]
    let config = rustls::ServerConfig::builder().with_no_client_auth();
    let config = Arc::new(config.with_single_cert(vec![certificate.der().clone()], key).unwrap());
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    std::thread::spawn(move || {
        let connection = rustls::ServerConnection::new(config).unwrap();
        let mut stream = rustls::StreamOwned::new(connection, listener.accept()?.0);
        stream.read(&mut [0; 4096]).and_then(|_| stream.write_all(NOT_FOUND.as_bytes()))
    });
    format!("wss://{address}")
}

#[test]
fn a_certificate_that_cannot_be_trusted() {
    let (machine, key) = (Machine::default(), KeyPair::generate().unwrap());
    let named = |name: &str| CertificateParams::new([name.to_owned()]).unwrap();
    let mut authority = named("127.0.0.1");
    authority.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
    authority.distinguished_name.push(DnType::CommonName, "club");
    let own = authority.self_signed(&key).unwrap();
    std::fs::write(machine.home().join("club.pem"), own.pem()).unwrap();
    let signed = |params: CertificateParams| {
        params.signed_by(&key, &Issuer::from_params(&authority, &key)).unwrap()
    };
    let mut old = named("127.0.0.1");
    old.not_after = rcgen::date_time_ymd(2001, 1, 1);

    for (certificate, parts) in [
        (own, ["is self-signed", "SSL_CERT_FILE"]),
        (named("127.0.0.1").self_signed(&key).unwrap(), ["is self-signed", "SSL_CERT_FILE"]),
        (signed(old), ["has expired", "renew"]),
        (signed(named("attic.example")), ["is for another name", "Give the name"]),
        (signed(named("127.0.0.1")), ["not a minoduel server", "404"]),
    ] {
        let line = format!("SSL_CERT_FILE=club.pem minoduel rooms {}", serving(&certificate, &key));
        says(&machine.run(&line).failure(), &parts);
    }
}

#[test]
fn a_port_in_use() {
    let machine = Machine::default();
    let (_server, address) = machine.server("");
    let parts = [address.as_str(), "is in use", "--listen"];
    says(&machine.run(&format!("minoduel-server --listen {address}")).failure(), &parts);
    says(&in_a_terminal(&machine, &format!("minoduel host --listen {address}")), &parts);
}

#[test]
fn another_protocol_version_is_told_which_side_to_upgrade() {
    let machine = Machine::default();
    for (answer, remedy) in [
        ("HTTP/1.1 426 No\r\nsec-websocket-protocol: minoduel.v4\r\n\r\n", "Upgrade minoduel here"),
        (
            "HTTP/1.1 426 No\r\nsec-websocket-protocol: minoduel.v2, minoduel.v1\r\n\r\n",
            "upgrade the server",
        ),
    ] {
        says(
            &machine.run(&format!("minoduel bot {}", answering(answer))).failure(),
            &["speaks protocol", remedy],
        );
    }
    let (_server, address) = machine.server("");
    let handshake = |more: &str| {
        let key = "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==";
        http_get(
            &address,
            "/ws",
            &["Connection: Upgrade", "Upgrade: websocket", "Sec-WebSocket-Version: 13", key, more],
        )
    };
    for (versions, remedy) in
        [("minoduel.v4", "upgrade the server"), ("minoduel.v2, minoduel.v1", "upgrade the client")]
    {
        let answer = handshake(&format!("Sec-WebSocket-Protocol: {versions}"));
        says(&answer, &["426", "protocol: minoduel.v3\r\n", remedy]);
    }
    says(&handshake("Origin: http://example.org"), &["403", "other sites"]);
}

#[test]
fn a_missing_terminal() {
    let machine = Machine::default();
    for command in ["", "host", "join", "watch", "solo"] {
        says(
            &machine.run(&format!("minoduel {command}")).failure(),
            &["needs a terminal", "watch --json"],
        );
    }
}

#[test]
fn a_mistake_in_the_settings_or_the_rules() {
    let machine = Machine::default();
    machine.configure("[handling]\ndas = 5000\n");
    says(&in_a_terminal(&machine, "minoduel"), &["config.toml, line 2", "the nearest is 1000"]);
    says(&machine.run("minoduel config --check").failure(), &["config.toml, line 2"]);
    says(&machine.run("minoduel bot --rules leage").failure(), &["the nearest is `league`"]);
}

#[test]
fn a_question_that_the_engine_cannot_answer() {
    let machine = Machine::default();
    let ask = |question: &str| {
        std::fs::write(machine.home().join("question"), question).unwrap();
        let question = std::fs::File::open(machine.home().join("question")).unwrap();
        let output = machine.command("minoduel engine rotate").stdin(question).output().unwrap();
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    };
    let right =
        r#"{"board":[],"piece":"T","from":"N","cells":[[3,0],[4,0],[5,0],[4,1]],"turn":"cw"}"#;
    assert_eq!(ask(right), "{\"result\":[[3,0],[3,1],[3,2],[4,1]],\"spin\":\"none\"}\n");
    says(&ask(&right.replace("[4,1]", "[127,-128]")), &["line 1", "not those of T"]);
    says(&ask(&right.replace("[],", r#"["...#......"],"#)), &["line 1", "filled"]);
    says(&ask(&format!("{right}\n{}", right.replace("[],", r#"[""],"#))), &["line 2", "row 1"]);
}
