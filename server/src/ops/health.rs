//! Asks a running server for `/healthz`, for containers that have no other program to ask with.

use std::{
    io::{Read, Write},
    net::{SocketAddr, TcpStream},
    time::Duration,
};

use anyhow::{Context, anyhow, ensure};
use minoduel_platform::addresses::from_this_machine;
use minoduel_words::say;

const TIMEOUT: Duration = Duration::from_secs(3);
const MAX_RESPONSE_BYTES: u64 = 4096;

pub fn check(listen: SocketAddr) -> anyhow::Result<()> {
    let address = from_this_machine(listen);
    let ask = || {
        let mut stream = TcpStream::connect_timeout(&address, TIMEOUT)?;
        stream.set_read_timeout(Some(TIMEOUT))?;
        stream.write_all(b"GET /healthz HTTP/1.0\r\n\r\n")?;
        let mut response = String::new();
        stream
            .take(MAX_RESPONSE_BYTES)
            .read_to_string(&mut response)
            .or(Err(anyhow!(say!(health_silent))))?;
        let (head, body) = response.split_once("\r\n\r\n").unwrap_or_default();
        ensure!(
            head.split(' ').nth(1) == Some("200"),
            say!(health_answer, answer = format!("{:?}", body.trim()))
        );
        Ok(())
    };
    ask().with_context(|| say!(health_failed, address))
}
