//! `minoduel name`.

use anyhow::{Context, ensure};
use minoduel_session::{Login, name_code::NameCode};
use minoduel_shared::protocol::{Name, Who};

use super::{own_name, print};
use crate::{
    address::Address,
    net::{self, Access, Query},
};

/// The server is asked first, so that a wrong code is never shown and never replaces a right one.
pub async fn run(
    address: Option<Address>,
    name: Option<Name>,
    given: Option<NameCode>,
    access: Access,
) -> anyhow::Result<()> {
    let (own_name, socket) = (own_name(name)?, net::find(address).await?);
    ensure!(socket.info.id.is_some(), "that server keeps no records, so no name is owned there");
    let who = Who::Person(given.as_ref().map_or(&own_name, |code| &code.name).clone());
    let login = Login { code: given.as_ref().map(|code| code.token), ..access.login(who) };
    let query = Query::start(socket, login).await?;
    let code = query.session().name_code().with_context(|| {
        let guest = query.session().identity().and_then(|identity| identity.guest.as_ref());
        guest.map_or("the server has given you no name of your own".to_owned(), ToString::to_string)
    })?;
    let (name, place) = (&code.name, query.server_name());
    if given.is_some() {
        let advice = if *name == own_name {
            ""
        } else {
            "; use it with --name, or Switch player in Settings"
        };
        print(&format!("The name {name} on {place} is now yours on this machine{advice}\n"))?;
    } else {
        let link = link(&query.address().page_url(), &code);
        print(&format!(
            "Whoever has either of these can play as {name} on {place}.\nCode:  {code}\nLink:  {link}\n"
        ))?;
    }
    query.close().await;
    Ok(())
}

/// The address that gives a code to a browser.
pub fn link(page_url: &str, code: &NameCode) -> String {
    format!("{page_url}#{}", code.fragment())
}
