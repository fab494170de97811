//! A link between two loopback ports that is slow, and that a test can cut or damage.

use std::{
    io::{Read, Write},
    net::{Shutdown, TcpListener, TcpStream},
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering::SeqCst},
        mpsc,
    },
    thread,
    time::{Duration, Instant},
};

pub struct Proxy {
    pub address: String,
    /// Each connection's way toward the client, and its way toward the server.
    connections: Arc<Mutex<Vec<[Arc<Way>; 2]>>>,
    is_down: Arc<AtomicBool>,
}

/// One direction of one connection.
struct Way {
    to: TcpStream,
    passed: Mutex<Vec<u8>>,
    damages_next: AtomicBool,
}

impl Proxy {
    pub fn start(target: &str, round_trip: Duration) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let proxy = Self {
            address: listener.local_addr().unwrap().to_string(),
            connections: Arc::default(),
            is_down: Arc::default(),
        };
        let (target, connections, is_down) =
            (target.to_owned(), proxy.connections.clone(), proxy.is_down.clone());
        thread::spawn(move || {
            for near in listener.incoming().flatten() {
                let mut connections = connections.lock().unwrap();
                let (false, Ok(far)) = (is_down.load(SeqCst), TcpStream::connect(&target)) else {
                    continue;
                };
                connections.push([
                    relay(&far, &near, round_trip / 2, true),
                    relay(&near, &far, round_trip / 2, false),
                ]);
            }
        });
        proxy
    }

    /// While it is down it has no connections, and takes none.
    pub fn set_down(&self, is_down: bool) {
        self.is_down.store(is_down, SeqCst);
        if is_down {
            self.cut(true);
        }
    }

    /// Ends every connection toward the client. The server hears of it only if it is `told`.
    pub fn cut(&self, told: bool) {
        for ways in self.connections.lock().unwrap().iter() {
            ways.iter()
                .take(1 + usize::from(told))
                .for_each(|way| drop(way.to.shutdown(Shutdown::Both)));
        }
    }

    /// On every connection, changes the last bit of what is next sent in one direction.
    pub fn damage(&self, toward_server: bool) {
        for ways in self.connections.lock().unwrap().iter() {
            ways[usize::from(toward_server)].damages_next.store(true, SeqCst);
        }
    }

    pub(super) fn traffic(&self) -> Vec<Vec<u8>> {
        let connections = self.connections.lock().unwrap();
        connections.iter().flatten().map(|way| way.passed.lock().unwrap().clone()).collect()
    }
}

fn relay(from: &TcpStream, to: &TcpStream, delay: Duration, passes_on_the_end: bool) -> Arc<Way> {
    let (mut from, to) = (from.try_clone().unwrap(), to.try_clone().unwrap());
    to.set_nodelay(true).unwrap();
    let way = Arc::new(Way { to, passed: Mutex::default(), damages_next: AtomicBool::new(false) });
    let (sender, delayed) = mpsc::channel::<(Instant, Vec<u8>)>();
    thread::spawn(move || {
        let mut buffer = [0; 4096];
        while let Ok(count @ 1..) = from.read(&mut buffer) {
            // The other end may have gone.
            let _ = sender.send((Instant::now() + delay, buffer[..count].to_vec()));
        }
    });
    let own = way.clone();
    thread::spawn(move || {
        for (due, mut bytes) in delayed {
            thread::sleep(due.saturating_duration_since(Instant::now()));
            if own.damages_next.swap(false, SeqCst) {
                *bytes.last_mut().unwrap() ^= 1;
            }
            own.passed.lock().unwrap().extend(&bytes);
            // The link may be cut.
            let _ = (&own.to).write_all(&bytes);
        }
        if passes_on_the_end {
            // The link may be cut.
            let _ = own.to.shutdown(Shutdown::Both);
        }
    });
    way
}
