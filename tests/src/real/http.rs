//! Plain HTTP requests.

use std::{
    io::{Read, Write},
    net::TcpStream,
};

use super::TEST_TIMEOUT;

pub(super) fn connect(address: &str) -> TcpStream {
    let stream = TcpStream::connect(address).unwrap();
    stream.set_nodelay(true).unwrap();
    stream.set_read_timeout(Some(*TEST_TIMEOUT)).unwrap();
    stream
}

/// The whole response to a request with these further header lines.
pub fn http_get(address: &str, path: &str, headers: &[&str]) -> String {
    let headers: String = headers.iter().map(|line| format!("{line}\r\n")).collect();
    let (mut stream, mut response) = (connect(address), Vec::new());
    write!(stream, "GET {path} HTTP/1.1\r\nHost: {address}\r\n{headers}Connection: close\r\n\r\n")
        .unwrap();
    stream.read_to_end(&mut response).unwrap();
    String::from_utf8_lossy(&response).into_owned()
}

/// The value of a line of `/metrics`, such as `stalls_total`, or 0 if there is none.
pub fn metric(address: &str, name: &str) -> u64 {
    let (metrics, start) = (http_get(address, "/metrics", &[]), format!("minoduel_{name} "));
    metrics.lines().find_map(|line| line.strip_prefix(&start)?.parse().ok()).unwrap_or(0)
}
