//! Each way in which one client might spoil a server, beside a duel between real bots.

use std::time::{Duration, Instant};

use minoduel_shared::{
    codec,
    protocol::{
        ClientMessage, Inputs, JoinRequest, Line, MatchId, Name, Request, Role, RoomRequest,
        RoundId, ServerMessage, Token,
    },
};
use minoduel_tests::real::{Machine, Signal, Socket, guest, http_get};
use tokio_tungstenite::tungstenite::Message;

use super::{client::request, cpu_time};

/// Shorter than the silence for which a connection is closed.
const LENGTH: Duration = Duration::from_secs(8);

/// Goes on until the time is up, and gives how many requests it made.
type Abuse = fn(&Target) -> usize;

const ABUSES: [(&str, Abuse); 15] = [
    ("None", |target| target.repeat(1, |_| std::thread::sleep(LENGTH)) - 1),
    ("400 spectators ask for snapshots", |target| {
        target.crowd_sends(&[request(Request::Resync)], 18)
    }),
    ("400 spectators chat", |target| {
        target.crowd_sends(&[request(RoomRequest::Chat(Line::lossy(&"x".repeat(150))))], 18)
    }),
    ("400 spectators send the longest inputs", |target| target.crowd_sends(&[inputs(3000)], 1)),
    ("400 spectators send inputs", |target| target.crowd_sends(&[inputs(0)], 18)),
    ("400 spectators join and leave the queue", |target| {
        target.crowd_sends(&[Role::Play, Role::Watch].map(RoomRequest::TakeRole).map(request), 18)
    }),
    ("Handshakes from 250 addresses", |target| {
        target.repeat(8, |number| drop(Socket::open_for(&target.address, &forwarded(number))))
    }),
    ("Spectators come and go", |target| {
        let _crowd = target.crowd();
        target.repeat(8, |_| drop(Socket::enter(&target.address, "pest", "den", Role::Watch)))
    }),
    ("64 poll a list of 4,000 rooms", |target| {
        let owner = |number| Socket::open_for(&target.address, &forwarded(number)).unwrap();
        let _rooms: Vec<_> = (1..4000).map(|number| make_room(owner(number), number)).collect();
        target.repeat(64, |_| drop(http_get(&target.address, "/api/rooms", &[])))
    }),
    ("Making rooms and hanging up", |target| {
        target.repeat(8, |number| drop(make_room(Socket::open(&target.address), number)))
    }),
    ("Claiming names", |target| {
        let claim =
            |number| Socket::claim(&target.address, &format!("hog{number}"), Token(rand::random()));
        target.repeat(8, |number| drop(claim(number)))
    }),
    ("Guessing a password", |target| {
        let enter = |password: &str| {
            let request = JoinRequest::new(Some(Name::lossy("safe")), Role::Play);
            Request::Enter(JoinRequest { password: Some(Line::lossy(password)), ..request })
        };
        let _owner = target.burst(&enter("sesame"), 1);
        50 * target.repeat(8, |_| drop(target.burst(&enter("wrong"), 50)))
    }),
    ("Paging a ladder of 10,000", |target| {
        target.machine.fill_ladder(10_000);
        50 * target.repeat(8, |_| drop(target.burst(&Request::ListPlayers { offset: 9950 }, 50)))
    }),
    ("Asking for replays", |target| {
        let fetch = |number| Request::FetchReplay { id: MatchId(number as u64), offset: 0 };
        50 * target.repeat(8, |number| drop(target.burst(&fetch(number), 50)))
    }),
    ("All 16 bots play at level 10", |target| {
        let mut owners: Vec<_> =
            (0..8).map(|number| make_room(Socket::open(&target.address), number)).collect();
        for owner in &mut owners {
            owner.request(RoomRequest::TakeRole(Role::Watch));
            (0..2).for_each(|_| _ = owner.request(RoomRequest::AddBot { level: 10 }));
        }
        std::thread::sleep(LENGTH);
        2 * owners.len()
    }),
];

fn inputs(ticks: usize) -> Vec<u8> {
    let ticks = vec![Default::default(); ticks];
    codec::encode(&ClientMessage::Inputs(Inputs { round: RoundId(1), first_tick: 0, ticks }))
}

/// One of 250 addresses for a proxy's header, since each has its own limit on handshakes.
fn forwarded(number: usize) -> String {
    format!("192.0.2.{}", 1 + number % 250)
}

fn make_room(socket: Socket, number: usize) -> Socket {
    let (mut owner, name) = (socket.hello(guest("hog")), Name::lossy(&format!("r{number}")));
    owner.ask(Request::Enter(JoinRequest::new(Some(name), Role::Play))).unwrap();
    owner
}

pub struct Target {
    pub machine: Machine,
    pub address: String,
}

impl Target {
    /// Runs `once` again and again on so many threads, with a new number each time.
    pub fn repeat(&self, threads: usize, once: impl Fn(usize) + Sync) -> usize {
        let began = Instant::now();
        let lane = |lane| {
            (lane..).step_by(threads).take_while(|_| began.elapsed() < LENGTH).map(&once).count()
        };
        std::thread::scope(|scope| {
            let lanes: Vec<_> =
                (0..threads).map(|number| scope.spawn(move || lane(number))).collect();
            lanes.into_iter().map(|lane| lane.join().unwrap()).sum()
        })
    }

    fn crowd(&self) -> Vec<Socket> {
        (0..400).map(|_| Socket::enter(&self.address, "pest", "den", Role::Watch)).collect()
    }

    /// Ten times a second each sends so many, which is just within the limits, and reads all it gets.
    fn crowd_sends(&self, messages: &[Vec<u8>], count: usize) -> usize {
        let (mut crowd, began, mut sent) = (self.crowd(), Instant::now(), 0);
        crowd.iter().for_each(|socket| socket.websocket.get_ref().set_nonblocking(true).unwrap());
        let mut messages = messages.iter().cycle();
        while began.elapsed() < LENGTH {
            let next = Instant::now() + Duration::from_millis(100);
            for socket in &mut crowd {
                for message in messages.by_ref().take(count) {
                    drop(socket.websocket.write(Message::binary(socket.channel.seal(message))));
                }
                // What does not fit now goes with the next round.
                let _ = socket.websocket.flush();
                while socket.websocket.read().is_ok() {}
                sent += count;
            }
            std::thread::sleep(next.saturating_duration_since(Instant::now()));
        }
        sent
    }

    /// A new connection, once the server has read so many of `request` on it.
    fn burst(&self, request: &Request, count: usize) -> Socket {
        let mut socket = Socket::greet(&self.address, "hog");
        (0..count).for_each(|_| _ = socket.request(request.clone()));
        socket.send(&ClientMessage::Ping { stamp: 1, round_trip: None });
        socket.until(|answer| matches!(answer, ServerMessage::Pong { .. }).then_some(()));
        socket
    }
}

pub const HEADING: &str =
    "\n| Abuse | Requests a second | Server CPU, % of a core | The duel waited, ms |";

pub fn beside_a_duel() {
    println!("{HEADING}");
    ABUSES.into_iter().for_each(|(name, abuse)| measure(name, Machine::with_real_waits(), abuse));
}

/// Starts a server on the machine, and prints a row.
pub fn measure(name: &str, machine: Machine, abuse: Abuse) {
    let (server, address) = machine.server("--log warn --trusted-proxies 127.0.0.1");
    let line = format!(
        "minoduel bot {address} --room den --first-to 25 --level 4 --pps 1 --json --matches 1"
    );
    let bots = [&line; 2].map(|line| machine.run(line));
    Socket::ask_to_enter(&address, "tv", "den", Role::Watch).watch_until(30);

    let (target, began, cpu_before) =
        (Target { machine, address }, Instant::now(), cpu_time(server.id()));
    let requests = abuse(&target) as f64 / LENGTH.as_secs_f64();
    let cpu = 100.0 * (cpu_time(server.id()) - cpu_before).div_duration_f64(began.elapsed());
    bots[0].signal(Signal::INT);
    let result = bots[1].result();
    assert!(result["ticks"].as_u64() > Some(60 * LENGTH.as_secs()), "{result}");
    println!("| {name} | {requests:.0} | {cpu:.0} | {} |", result["waited_ms"]);
}
