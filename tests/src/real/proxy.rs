//! A link between two loopback ports that is slow, and that a test can cut.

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
    /// Each connection's end toward the client, and its end toward the server.
    open: Arc<Mutex<Vec<[TcpStream; 2]>>>,
    is_down: Arc<AtomicBool>,
}

impl Proxy {
    pub fn start(target: &str, round_trip: Duration) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let proxy = Self {
            address: listener.local_addr().unwrap().to_string(),
            open: Arc::default(),
            is_down: Arc::default(),
        };
        let (target, open, is_down) =
            (target.to_owned(), proxy.open.clone(), proxy.is_down.clone());
        thread::spawn(move || {
            for near in listener.incoming().flatten() {
                let mut open = open.lock().unwrap();
                let (false, Ok(far)) = (is_down.load(SeqCst), TcpStream::connect(&target)) else {
                    continue;
                };
                relay(&near, &far, round_trip / 2, false);
                relay(&far, &near, round_trip / 2, true);
                open.push([near, far]);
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
        for ends in self.open.lock().unwrap().iter() {
            ends.iter()
                .take(1 + usize::from(told))
                .for_each(|end| drop(end.shutdown(Shutdown::Both)));
        }
    }
}

fn relay(from: &TcpStream, to: &TcpStream, delay: Duration, passes_on_the_end: bool) {
    let (mut from, mut to) = (from.try_clone().unwrap(), to.try_clone().unwrap());
    to.set_nodelay(true).unwrap();
    let (sender, delayed) = mpsc::channel::<(Instant, Vec<u8>)>();
    thread::spawn(move || {
        let mut buffer = [0; 4096];
        while let Ok(count @ 1..) = from.read(&mut buffer) {
            // The other end may have gone.
            let _ = sender.send((Instant::now() + delay, buffer[..count].to_vec()));
        }
    });
    thread::spawn(move || {
        for (due, bytes) in delayed {
            thread::sleep(due.saturating_duration_since(Instant::now()));
            // The link may be cut.
            let _ = to.write_all(&bytes);
        }
        // The link may be cut.
        let _ = passes_on_the_end.then(|| to.shutdown(Shutdown::Both));
    });
}
