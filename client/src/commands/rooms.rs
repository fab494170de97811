//! `minoduel rooms`.

use minoduel_frontend::wording;
use minoduel_shared::protocol::{RoomSummary, Who};
use minoduel_words::say;

use super::print;
use crate::{
    address::Address,
    net::{self, Access, Query},
    ui::padded,
};

fn text_line(room: &RoomSummary) -> String {
    let (name, pairing) = (padded(&room.name, 16), padded(&wording::pairing(room), 20));
    format!("{name}  {pairing}  {}", wording::room_details(room))
}

pub async fn run(address: Option<Address>, access: Access, json: bool) -> anyhow::Result<()> {
    let mut query = Query::start(net::find(address).await?, access.login(Who::Viewer)).await?;
    let mut listed = 0;
    loop {
        let page = query.rooms(listed).await?;
        for room in &page.rooms {
            let line = if json { serde_json::to_string(room)? } else { text_line(room) };
            print(&format!("{}\n", line.trim_end()))?;
        }
        listed = listed.saturating_add(page.rooms.len() as u32);
        if page.rooms.is_empty() || listed >= page.total {
            break;
        }
    }
    if listed == 0 && !json {
        print(
            &(say!(server_has_no_rooms, server = query.server_name(), address = query.address())
                + "\n"),
        )?;
    }
    query.close().await;
    Ok(())
}
