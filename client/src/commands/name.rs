//! `minoduel name`.

use anyhow::{Context, ensure};
use minoduel_frontend::name_code::NameCode;
use minoduel_platform::folders::Folders;
use minoduel_shared::protocol::{Credentials, Name};

use super::print;
use crate::{
    config::Config,
    net::{self, Address, Query},
    storage::{name_token, set_name_token},
};

/// The server is asked first, so that a wrong code is never shown and never replaces a right one.
pub async fn run(
    address: Option<Address>,
    name: Option<Name>,
    given: Option<NameCode>,
    credentials: Credentials,
) -> anyhow::Result<()> {
    let folders = Folders::find()?;
    let own_name =
        name.map_or_else(|| Config::load(&Config::path(&folders)).map(|it| it.player_name()), Ok)?;
    let name = given.as_ref().map_or(&own_name, |code| &code.name).clone();
    let mut query =
        Query::start_as(net::find(address).await?, name.clone()).await?.with(credentials);
    let server =
        query.server_id().context("that server keeps no records, so no name is owned there")?;
    let token = given
        .as_ref()
        .map_or_else(|| name_token(&folders, server, &name), |code| Ok(code.token))?;
    let (code, guest) = (NameCode { name, token }, query.claim(token).await?);
    let (NameCode { name, .. }, place) = (&code, query.server_name());
    if given.is_some() {
        ensure!(guest.is_none(), code.refusal());
        set_name_token(&folders, server, name, token)?;
        let advice = if *name == own_name { "" } else { "; choose it in Settings, or with --name" };
        print(&format!("The name {name} on {place} is now yours on this machine{advice}\n"))?;
    } else {
        ensure!(guest.is_none(), guest.map(|why| why.to_string()).unwrap_or_default());
        let link = format!("{}#{}", query.address().page_url(), code.fragment());
        print(&format!(
            "Whoever has either of these can play as {name} on {place}.\nCode:  {code}\nLink:  {link}\n"
        ))?;
    }
    query.close().await;
    Ok(())
}
