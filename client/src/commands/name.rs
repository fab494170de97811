//! `minoduel name`.

use anyhow::{Context, ensure};
use minoduel_session::{Login, name_code::NameCode};
use minoduel_shared::protocol::{Name, Who};
use minoduel_words::say;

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
    ensure!(socket.info.id.is_some(), say!(server_keeps_no_names));
    let who = Who::Person(given.as_ref().map_or(&own_name, |code| &code.name).clone());
    let login = Login { code: given.as_ref().map(|code| code.token), ..access.login(who) };
    let query = Query::start(socket, login).await?;
    let code = query.session().name_code().with_context(|| {
        let guest = query.session().identity().and_then(|identity| identity.guest.as_ref());
        guest.map_or(say!(no_own_name).to_owned(), ToString::to_string)
    })?;
    let (name, place) = (&code.name, query.server_name());
    if given.is_some() {
        print(&(say!(name_taken_here, name, place, is_in_use = *name == own_name) + "\n"))?;
    } else {
        let link = link(&query.page_url(), &code);
        print(
            &[
                say!(name_code_warning, name, place),
                say!(code_line, code),
                say!(link_line, link),
                String::new(),
            ]
            .join("\n"),
        )?;
    }
    query.close().await;
    Ok(())
}

/// The address that gives a code to a browser.
pub fn link(page_url: &str, code: &NameCode) -> String {
    format!("{page_url}#{}", code.fragment())
}
