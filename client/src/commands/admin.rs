//! `minoduel admin`, and the connection that it has in common with `minoduel tournament`.

use anyhow::{bail, ensure};
use minoduel_platform::{folders::Folders, host_key};
use minoduel_shared::protocol::{ClientMessage, Credentials, HostAction, Name, Person, Sanction};
use serde_json::json;

use super::print;
use crate::{
    cli::{AdminCommand as Command, Target},
    config::Config,
    host::server_folder,
    net::{self, Address, Answer, Query},
    storage::device_token,
    ui::padded,
};

/// If it `wants_host_key` and has been given none, it takes that of a server on this machine from
/// the data folder. That one is sent nowhere else.
pub async fn connect(
    address: Option<Address>,
    name: Option<Name>,
    mut credentials: Credentials,
    wants_host_key: bool,
) -> anyhow::Result<Query> {
    let folders = Folders::find()?;
    let name =
        name.map_or_else(|| Config::load(&Config::path(&folders)).map(|it| it.player_name()), Ok)?;
    let (is_named, socket) = (address.is_some(), net::find(address).await?);
    credentials.host_key.take_if(|_| !is_named && !socket.is_loopback());
    if wants_host_key && credentials.host_key.is_none() && socket.is_loopback() {
        // Without it, the server says what is missing.
        credentials.host_key =
            server_folder().and_then(|folder| host_key::read(&folder)).ok().map(|key| key.0);
    }
    let query = Query::start_as(socket, name).await?;
    ensure!(
        query.server_has_tournaments(),
        "that server is too old for this; have its host upgrade it"
    );
    credentials.device =
        query.server_id().map(|server| device_token(&folders, server)).transpose()?;
    Ok(query.with(credentials))
}

fn person_line(Person { name, is_here, sanctions }: &Person) -> String {
    let states =
        is_here.then_some("here").into_iter().chain(sanctions.iter().map(|it| it.participle()));
    format!("{}  {}", padded(name, 16), states.collect::<Vec<_>>().join(", "))
}

pub async fn run(
    Target { server, json }: Target,
    credentials: Credentials,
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
        Command::CloseRoom { room } => HostAction::CloseRoom(room),
        Command::Announce { text } => HostAction::Announce(text),
    };
    let mut query = connect(server, Some(Name::lossy("host")), credentials, true).await?;
    let lines = match query.ask(ClientMessage::Host(action)).await? {
        Answer::People(people) if json => people.iter().map(|it| json!(it).to_string()).collect(),
        Answer::People(people) if people.is_empty() => vec!["nobody else is here".to_owned()],
        Answer::People(people) => people.iter().map(person_line).collect(),
        Answer::Done(done) if json => vec![json!({ "message": done }).to_string()],
        Answer::Done(done) => vec![done.to_string()],
        Answer::Preview(_) => bail!("the server answered another question; tell its host"),
    };
    print(&lines.iter().map(|line| format!("{line}\n")).collect::<String>())
}
