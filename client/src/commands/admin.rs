//! `minoduel admin`, and the connection that it has in common with `minoduel tournament`.

use anyhow::bail;
use minoduel_frontend::wording;
use minoduel_session::name_code::NameCode;
use minoduel_shared::protocol::{HostAction, Person, Reply, Request, Sanction, Who};
use minoduel_words::say;
use serde_json::json;

use super::{name::link, print};
use crate::{
    address::Address,
    cli::{AdminCommand as Command, Target},
    host::{host_key, server_folder, server_key},
    net::{self, Access, Query},
    ui::padded,
};

/// What the host's key is to a command.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum HostKeyUse {
    None,
    Optional,
    Required,
}

/// A command that has a use for the host's key, and has been given none, takes the one in this
/// machine's data folder. That goes only to the server of that folder.
pub async fn connect(
    address: Option<Address>,
    who: Who,
    mut access: Access,
    key_use: HostKeyUse,
) -> anyhow::Result<Query> {
    let (is_named, socket) = (address.is_some(), net::find(address).await?);
    access.host_key.take_if(|_| !is_named && !socket.is_loopback());
    // Without a key, the server says what is missing.
    if key_use != HostKeyUse::None
        && access.host_key.is_none()
        && socket.is_loopback()
        && let Ok(folder) = server_folder()
        && let Ok(own) = host_key::read(&folder)
    {
        if server_key(&folder).is_ok_and(|key| key == socket.key) {
            access.host_key = Some(own.0);
        } else if key_use == HostKeyUse::Required {
            bail!(say!(not_own_server, address = socket.address(), folder = folder.display()));
        }
    }
    Query::start(socket, access.login(who)).await
}

fn person_line(Person { name, is_here, sanctions, kept_out_by }: &Person) -> String {
    let mut states = Vec::new();
    if *is_here {
        states.push(say!(person_here).to_owned());
    }
    states.extend(sanctions.iter().map(|it| it.participle().to_owned()));
    if let Some(banned) = kept_out_by {
        states.push(say!(person_kept_out, banned));
    }
    format!("{}  {}", padded(name, 16), states.join(", "))
}

fn recovery_lines(query: &Query, code: &NameCode, json: bool) -> Vec<String> {
    let link = link(&query.page_url(), code);
    let name = &code.name;
    let message = say!(recovery_advice, name);
    if json {
        let code = code.to_string();
        vec![json!({ "name": name, "code": code, "link": link, "message": message }).to_string()]
    } else {
        vec![message, say!(code_line, code), say!(link_line, link)]
    }
}

pub async fn run(
    Target { server, json }: Target,
    access: Access,
    command: Command,
) -> anyhow::Result<()> {
    let action = match command {
        Command::People => HostAction::ListPeople,
        Command::Kick(who) => HostAction::Impose(Sanction::Kick, who.person),
        Command::Mute(who) => HostAction::Impose(Sanction::Mute, who.person),
        Command::Ban(who) => HostAction::Impose(Sanction::Ban, who.person),
        Command::Unkick(who) => HostAction::Lift(Sanction::Kick, who.person),
        Command::Unmute(who) => HostAction::Lift(Sanction::Mute, who.person),
        Command::Unban(who) => HostAction::Lift(Sanction::Ban, who.person),
        Command::Recover(who) => HostAction::Recover(who.person),
        Command::ShowPassword => HostAction::ShowPassword(true),
        Command::HidePassword => HostAction::ShowPassword(false),
        Command::Tv { show } => HostAction::SetTv(show),
        Command::CloseRoom { room } => HostAction::CloseRoom(room),
        Command::Announce { text } => HostAction::Announce(text),
    };
    let mut query = connect(server, Who::Viewer, access, HostKeyUse::Required).await?;
    let lines = match query.ask(Request::Host(action)).await? {
        Reply::People(people) if json => people.iter().map(|it| json!(it).to_string()).collect(),
        Reply::People(people) if people.is_empty() => vec![say!(nobody_else).to_owned()],
        Reply::People(people) => people.iter().map(person_line).collect(),
        Reply::RecoveryCode(name, token) => recovery_lines(&query, &NameCode { name, token }, json),
        Reply::Done(done, unsaved) => {
            let message = wording::done(&done, unsaved.as_ref());
            vec![if json { json!({ "message": message }).to_string() } else { message }]
        }
        _ => bail!(say!(wrong_reply)),
    };
    print(&lines.iter().map(|line| format!("{line}\n")).collect::<String>())
}
