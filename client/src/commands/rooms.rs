//! `minoduel rooms`.

use super::print;
use crate::{
    net::{self, Address},
    ui::words,
};

pub async fn run(address: Option<Address>, json: bool) -> anyhow::Result<()> {
    let mut connection = net::find(address).await?;
    let server = connection.greet().await?.name;
    let mut listed = 0;
    loop {
        let page = connection.rooms(listed).await?;
        for room in &page.rooms {
            let line = if json { serde_json::to_string(room)? } else { words::room_line(room) };
            print(&format!("{}\n", line.trim_end()))?;
        }
        listed = listed.saturating_add(page.rooms.len() as u32);
        if page.rooms.is_empty() || listed >= page.total {
            break;
        }
        // The server limits how fast it is asked.
        tokio::time::sleep(std::time::Duration::from_millis(100)).await;
    }
    if listed == 0 && !json {
        print(&format!(
            "{server} has no rooms yet; `minoduel join {}` makes one\n",
            connection.address()
        ))?;
    }
    connection.close().await;
    Ok(())
}
