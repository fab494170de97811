//! Asks a running server for `/healthz`, for containers that have no other program to ask with.

use std::{
    io::{Read, Write},
    net::{SocketAddr, TcpStream},
    time::Duration,
};

use anyhow::{Context, ensure};
use minoduel_platform::addresses::from_this_machine;

const TIMEOUT: Duration = Duration::from_secs(3);

pub fn check(listen: SocketAddr) -> anyhow::Result<()> {
    let address = from_this_machine(listen);
    let ask = || {
        let mut stream = TcpStream::connect_timeout(&address, TIMEOUT)?;
        stream.set_read_timeout(Some(TIMEOUT))?;
        stream.write_all(b"GET /healthz HTTP/1.0\r\n\r\n")?;
        let mut status = [0; "HTTP/1.0 200".len()];
        stream.read_exact(&mut status)?;
        ensure!(status.ends_with(b" 200"), "it answers {:?}", String::from_utf8_lossy(&status));
        Ok(())
    };
    ask().with_context(|| format!("no healthy server at {address}; see its log"))
}
