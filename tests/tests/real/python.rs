//! `docs/protocol.md` is enough to write a client: one in Python, on another Noise library, chats.

use minoduel_shared::protocol::{
    Change, ClientMessage, Done, HostAction, Notice, OrganiserAction, Refusal, Reply, Request,
    RoomRequest, ServerMessage, TournamentRequest, Unrated, Who,
};
use minoduel_tests::real::{Machine, Process, needs, skip};
use serde::de::DeserializeOwned;

const CLIENT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/python/chat.py");
const PAGE: &str = include_str!("../../../docs/protocol.md");

fn python(machine: &Machine, arguments: &[&str]) -> Process {
    let mut command = machine.command("python3");
    command.args(arguments);
    Process::start(command)
}

fn needs_packages(machine: &Machine) -> Option<()> {
    needs("it", &["python3"])?;
    match python(machine, &["-c", "import noise.connection, websockets.sync.client"]).status() {
        Some(0) => Some(()),
        _ => skip("it needs `pip install -r tests/python/requirements.txt`"),
    }
}

#[test]
fn a_python_client_joins_a_room_and_chats_with_a_terminal() {
    let machine = Machine::default();
    let Some(()) = needs_packages(&machine) else { return };
    let (_server, address) = machine.server("--name Attic");
    let ann = machine.terminal(&format!("minoduel join {address} --room den --name ann"));
    ann.sees("Press Enter");

    let url = format!("ws://{address}/ws");
    let monty = python(&machine, &[CLIENT, &url, "den", "monty", "good evening"]);
    ann.sees("monty").sees("good evening").send("t");
    ann.send("and to you, señor\r");
    for line in [
        "connected to Attic",
        "welcome, monty",
        "in den as monty",
        "seats: ann, monty",
        "request 0 is done",
        "monty: good evening",
        "request 1 is done",
        "ann: and to you, señor",
    ] {
        assert_eq!(monty.line_with(line), line);
    }
}

#[test]
fn a_python_client_is_refused_as_the_page_says() {
    let machine = Machine::default();
    let Some(()) = needs_packages(&machine) else { return };
    let (_server, address) = machine.server("");
    let ann = machine.terminal(&format!("minoduel join {address} --room den --password sesame"));
    ann.sees("Press Enter");

    let failure = python(&machine, &[CLIENT, &format!("ws://{address}/ws"), "den", "bo"]).failure();
    let refusal = failure.trim().strip_prefix("request 0 got refusal ").expect(&failure);
    assert_eq!(documented("Refusal")[refusal.parse::<usize>().unwrap()], "Password");
}

/// The variants that the page gives an enum. It checks the numbers that start its lines.
fn documented(name: &str) -> Vec<String> {
    let mut lines = PAGE.lines().skip_while(|line| !line.starts_with(&format!("{name}  ")));
    let first = &lines.next().expect(name)[name.len()..];
    let mut variants = Vec::new();
    for line in [first].into_iter().chain(lines.take_while(|line| line.starts_with(' '))) {
        let mut depth = 0;
        let without_fields = line.replace(
            |sign| {
                depth += i32::from(sign == '(') - i32::from(sign == ')');
                depth > 0 || sign == ')'
            },
            "",
        );
        for word in without_fields.split(['|', ' ']).filter(|word| !word.is_empty()) {
            match word.parse::<usize>() {
                Ok(number) => assert_eq!(number, variants.len(), "{line}"),
                Err(_) => variants.push(word.to_owned()),
            }
        }
    }
    variants
}

#[test]
fn the_page_lists_every_variant_in_its_order() {
    fn check<T: DeserializeOwned>() {
        let name = std::any::type_name::<T>().rsplit("::").next().unwrap();
        // serde's complaint quotes the unknown variant, and then all that there are.
        let complaint = serde_json::from_str::<T>(r#""?""#).err().unwrap().to_string();
        let variants: Vec<_> = complaint.split('`').skip(3).step_by(2).collect();
        assert_eq!(documented(name), variants, "{name}");
    }
    check::<ClientMessage>();
    check::<ServerMessage>();
    check::<Request>();
    check::<Reply>();
    check::<Who>();
    check::<RoomRequest>();
    check::<TournamentRequest>();
    check::<OrganiserAction>();
    check::<HostAction>();
    check::<Refusal>();
    check::<Notice>();
    check::<Unrated>();
    check::<Done>();
    check::<Change>();
}
