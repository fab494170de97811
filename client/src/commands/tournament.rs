//! `minoduel tournament`.

use anyhow::{Context, bail, ensure};
use minoduel_frontend::{roster, tournament, wording};
use minoduel_platform::clock;
use minoduel_session::TournamentInfo;
use minoduel_shared::{
    fields::HasFields,
    protocol::{
        CallPhase, Done, ExportSubject, FileFormat, Format, Name, OrganiserAction as Action, Reply,
        RoomSetup, TournamentOptions, TournamentRequest, Who,
    },
};
use minoduel_words::say;
use serde_json::{Map, Value, json};

use super::{
    admin::{self, HostKeyUse},
    own_name, print, print_lines, table,
};
use crate::{
    cli::{
        NewResult, NewTournament, Target, TournamentCommand as Command, WhichMatch, WhichPlayer,
    },
    config::{load_rules, read_text},
    net::{Access, Query},
    ui::padded,
};

/// What a command asks of the server.
enum Task {
    List,
    Show(Option<Name>),
    Export(Option<Name>, FileFormat),
    Create(Box<NewTournament>, RoomSetup),
    Organise(Option<Name>, Action),
}

fn setup(new: &NewTournament) -> anyhow::Result<RoomSetup> {
    let given = [
        ("format", new.format.clone()),
        ("first_to", new.first_to.clone()),
        ("final_first_to", new.final_first_to.clone()),
        ("third_place", new.third_place.then(|| true.to_string())),
        ("rounds", new.rounds.clone()),
        ("seeding", new.seeding.clone()),
        ("no_show", new.no_show.clone()),
        ("pools", new.pools.clone()),
        ("advance", new.advance.clone()),
        ("check_in", new.check_in.then(|| true.to_string())),
    ];
    let given: Vec<_> =
        given.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?))).collect();
    let options = TournamentOptions::from_fields(&given)?;
    // A script may give a final's length to every format. The one that it is like has a format of its own.
    let is_unused = |name: &str| name != "final_first_to" && options.unused().contains(&name);
    let flag = given.iter().map(|(name, _)| name).find(|name| {
        is_unused(name) && (new.like.is_none() || new.format.is_some() && *name != "advance")
    });
    match flag {
        Some(flag) if flag == "advance" && options.format.is_elimination() => {
            bail!(say!(advance_needs_pools))
        }
        Some(flag) => {
            let format: &str = Format::into(options.format);
            bail!(say!(flag_not_for_format, flag = flag.replace('_', "-"), format))
        }
        None => {}
    }
    let rules = new.rules.as_deref().map(load_rules).transpose()?;
    Ok(RoomSetup { options: given, rules: rules.map(|rules| rules.changes()) })
}

fn task(command: Command) -> anyhow::Result<Task> {
    let player = |WhichPlayer { tournament, player }, action: fn(_) -> _| {
        Task::Organise(Some(tournament), action(player))
    };
    let numbered = |WhichMatch { tournament, number }, action: fn(_) -> _| {
        Task::Organise(Some(tournament), action(number))
    };
    Ok(match command {
        Command::Create(new) => {
            let setup = setup(&new)?;
            Task::Create(new, setup)
        }
        Command::List => Task::List,
        Command::Show(which) => Task::Show(which.tournament),
        Command::Export { which, format } => Task::Export(which.tournament, format.chosen()),
        Command::Seed { tournament, players } => {
            Task::Organise(Some(tournament), Action::Seed(players))
        }
        Command::Start(which) => Task::Organise(which.tournament, Action::Start),
        Command::Pause(which) => Task::Organise(which.tournament, Action::Pause),
        Command::Resume(which) => Task::Organise(which.tournament, Action::Resume),
        Command::TakeOver(which) => Task::Organise(which.tournament, Action::TakeOver),
        Command::Close(which) => Task::Organise(which.tournament, Action::Close),
        Command::Delete { tournament } => Task::Organise(Some(tournament), Action::Delete),
        Command::Give { tournament, entrant, player } => {
            Task::Organise(Some(tournament), Action::GivePlace { from: entrant, to: player })
        }
        Command::Add { tournament, mut players, file } => {
            if let Some(file) = &file {
                let roster = roster::parse(&read_text(file)?).map_err(anyhow::Error::msg);
                players.extend(roster.with_context(|| say!(cannot_read, file = file.display()))?);
            }
            let action = match (&players[..], file) {
                ([only], None) => Action::Add(only.clone()),
                _ => Action::AddAll(players),
            };
            Task::Organise(Some(tournament), action)
        }
        Command::CheckIn { tournament, players } => {
            Task::Organise(Some(tournament), Action::CheckIn(players))
        }
        Command::AddOrganiser(which) => player(which, Action::AddOrganiser),
        Command::RemoveOrganiser(which) => player(which, Action::RemoveOrganiser),
        Command::Withdraw(which) => player(which, Action::Withdraw),
        Command::HandOver(which) => player(which, Action::HandOver),
        Command::Extend(which) => numbered(which, Action::Extend),
        Command::Set { which, no_show, check_in } => {
            let action =
                no_show.map_or(Action::SetCheckIn(check_in == Some(true)), Action::SetNoShowTime);
            Task::Organise(which.tournament, action)
        }
        Command::Forfeit(which) => numbered(which, Action::DoubleForfeit),
        Command::Replay(which) => numbered(which, Action::Replay),
        Command::Award(NewResult { which, winner, score })
        | Command::Correct(NewResult { which, winner, score }) => Task::Organise(
            Some(which.tournament),
            Action::SetResult { number: which.number, winner, score },
        ),
    })
}

pub async fn run(
    Target { server, json }: Target,
    name: Option<Name>,
    access: Access,
    command: Command,
    is_agreed: bool,
) -> anyhow::Result<()> {
    let task = task(command)?;
    let key_use = match task {
        Task::Organise(_, Action::TakeOver | Action::Delete) => HostKeyUse::Required,
        Task::Organise(_, Action::Close) => HostKeyUse::Optional,
        // The host can put one in any season.
        Task::Create(ref new, _) if new.season.is_some() || new.like.is_some() => {
            HostKeyUse::Optional
        }
        _ => HostKeyUse::None,
    };
    let who = match task {
        Task::List | Task::Show(_) | Task::Export(..) => Who::Viewer,
        Task::Create(..) | Task::Organise(..) => Who::Person(own_name(name)?),
    };
    let mut query = admin::connect(server, who, access, key_use).await?;
    let reply = match task {
        Task::List => return list(query, json).await,
        Task::Show(name) if !json => return print_lines(lines(query.tournament(name).await?)),
        Task::Show(name) => {
            return print(&query.export(ExportSubject::Tournament(name), FileFormat::Json).await?);
        }
        Task::Export(name, format) => {
            return print(&query.export(ExportSubject::Tournament(name), format).await?);
        }
        Task::Create(new, setup) => {
            let NewTournament { tournament: name, season, like, .. } = *new;
            query
                .ask(TournamentRequest::Create { name, setup, season, like, wants_export: json })
                .await?
        }
        Task::Organise(name, action) => organise(&mut query, name, action, is_agreed, json).await?,
    };
    let (done, unsaved, export) = match reply {
        Reply::Done(done, unsaved) => (done, unsaved, None),
        Reply::DoneWithExport(done, unsaved, first) => (done, unsaved, Some(first)),
        _ => bail!(say!(preview_outdated)),
    };
    let message = wording::done(&done, unsaved.as_ref());
    let mut members = match (export, done) {
        (Some(first), _) => {
            let file = query.rest_of_export(first).await;
            serde_json::from_slice(&file.with_context(|| say!(json_not_fetched, message))?)?
        }
        (None, Done::Deleted(name)) if json => Map::from_iter([("name".to_owned(), json!(name))]),
        (None, _) => return print(&format!("{message}\n")),
    };
    members.insert("message".to_owned(), json!(message));
    print(&format!("{}\n", Value::Object(members)))
}

async fn organise(
    query: &mut Query,
    name: Option<Name>,
    action: Action,
    is_agreed: bool,
    json: bool,
) -> anyhow::Result<Reply> {
    let request = |agreed| TournamentRequest::Organise {
        name: name.clone(),
        action: action.clone(),
        agreed,
        wants_export: json,
    };
    let preview = match query.ask(request(None)).await? {
        Reply::Preview(preview) => preview,
        reply => return Ok(reply),
    };
    let changes: Vec<_> = preview.changes.iter().map(ToString::to_string).collect();
    match json {
        true if is_agreed => {}
        true => print(&format!("{}\n", json!({ "changes": changes })))?,
        false => print(&changes.iter().map(|line| format!("- {line}\n")).collect::<String>())?,
    }
    ensure!(is_agreed, say!(needs_yes));
    query.ask(request(Some(preview.digest))).await
}

async fn list(mut query: Query, json: bool) -> anyhow::Result<()> {
    let all = query.tournaments().await?;
    for each in &all {
        let line = if json {
            serde_json::to_string(each)?
        } else {
            format!("{}  {}", padded(&each.name, 16), each.details())
        };
        print(&format!("{line}\n"))?;
    }
    if all.is_empty() && !json {
        print(&(say!(server_has_no_tournaments, server = query.server_name()) + "\n"))?;
    }
    Ok(())
}

fn lines(info: &TournamentInfo) -> Vec<String> {
    let summary = &info.state.summary;
    let mut lines = vec![
        format!("{}: {}", summary.name, summary.details()),
        tournament::terms_and_organisers(info),
    ];
    lines.extend(tournament::progress(info));
    let standings = (!info.state.is_in_pools()).then(|| tournament::standings(info));
    lines.extend(standings.iter().chain(&tournament::pools(info)).flat_map(table::lines));
    if !info.state.pools.is_empty() {
        lines.push(say!(order_pools).to_owned());
    }
    lines.extend(info.state.applicants.iter().map(|name| say!(asks_to_join, name)));
    for round in &info.state.rounds {
        let held = round.matches.iter().filter(|it| it.is_held());
        let held = held.map(|each| {
            let note = info.call(each.number).map(|call| match call.phase {
                CallPhase::Called(_) => {
                    say!(call_running, time = tournament::countdown(info, call, clock::now()))
                }
                CallPhase::Missed => say!(call_missed).to_owned(),
                CallPhase::Playing => say!(playing).to_owned(),
            });
            (
                each.number,
                tournament::match_line(info, each)
                    + &note.map(|it| format!(" ({it})")).unwrap_or_default(),
            )
        });
        let byes = info.state.byes(round).map(|(number, name)| (number, say!(has_bye, name)));
        let mut rows: Vec<_> = held.chain(byes).collect();
        rows.sort();
        if !rows.is_empty() {
            lines.push(format!("\n{}", info.state.round_title(round)));
        }
        lines.extend(rows.into_iter().map(|(number, line)| format!("{number:>4} {line}")));
    }
    lines
}
