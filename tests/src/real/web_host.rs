//! A plain web host, which serves a folder's files and knows nothing of the game.

use std::{
    fs,
    io::{BufRead, BufReader, Write},
    net::{TcpListener, TcpStream},
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::SeqCst},
    },
    thread::{self, JoinHandle},
};

/// It has stopped once it is dropped.
pub struct WebHost {
    pub address: String,
    is_stopping: Arc<AtomicBool>,
    listener: Option<JoinHandle<()>>,
}

impl WebHost {
    pub fn start(root: &Path) -> Self {
        let socket = TcpListener::bind("127.0.0.1:0").unwrap();
        let (address, is_stopping) = (socket.local_addr().unwrap(), Arc::<AtomicBool>::default());
        let (root, stops) = (root.to_owned(), is_stopping.clone());
        let listener = thread::spawn(move || {
            for stream in socket.incoming().flatten().take_while(|_| !stops.load(SeqCst)) {
                let (root, stops) = (root.clone(), stops.clone());
                thread::spawn(move || answer(stream, root, &stops));
            }
        });
        Self { address: address.to_string(), is_stopping, listener: Some(listener) }
    }
}

impl Drop for WebHost {
    fn drop(&mut self) {
        self.is_stopping.store(true, SeqCst);
        let _wakes_it = TcpStream::connect(&self.address);
        self.listener.take().unwrap().join().unwrap();
    }
}

/// Nothing is left to the browser's own cache. Like many hosts, it has a page for any file that it lacks.
fn answer(mut stream: TcpStream, root: PathBuf, is_stopping: &AtomicBool) -> Option<()> {
    let lines = BufReader::new(&stream).lines().map_while(Result::ok);
    let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
    let path = root.join(head.first()?.split([' ', '?']).nth(1)?.trim_start_matches('/'));
    let path = if path.is_dir() { path.join("index.html") } else { path };
    let body = fs::read(&path).ok();
    let media_type = match body.as_ref().and(path.extension()).and_then(|it| it.to_str()) {
        Some("html") | None => "text/html",
        Some("js") => "text/javascript",
        Some("css") => "text/css",
        Some("svg") => "image/svg+xml",
        Some("png") => "image/png",
        Some(_) => "application/octet-stream",
    };
    let body = body.unwrap_or(b"<p>Not here".into());
    let head = format!(
        "HTTP/1.1 200 OK\r\nContent-Type: {media_type}\r\nContent-Length: {}\r\n\
         Cache-Control: no-store\r\nConnection: close\r\n\r\n",
        body.len()
    );
    if is_stopping.load(SeqCst) {
        return None;
    }
    stream.write_all(&[head.as_bytes(), &body].concat()).ok()
}
