//! `minoduel tournament`.

use anyhow::{Context, bail, ensure};
use minoduel_frontend::{
    tournament::{self, details},
    wording,
};
use minoduel_platform::clock;
use minoduel_session::TournamentInfo;
use minoduel_shared::{
    fields::HasFields,
    protocol::{
        CallPhase, Done, Name, OrganiserAction as Action, Reply, RoomSetup, TournamentOptions,
        TournamentRequest, Who,
    },
};
use minoduel_words::say;
use serde_json::{Map, Value, json};

use super::{
    admin::{self, HostKeyUse},
    own_name, print,
};
use crate::{
    cli::{
        NewResult, NewTournament, Target, TournamentCommand as Command, WhichMatch, WhichPlayer,
    },
    config::load_rules,
    net::{Access, Query},
    ui::{padded, width_of},
};

/// What a command asks of the server.
enum Task {
    List,
    Show(Option<Name>),
    Export(Option<Name>, bool),
    Create(Name, RoomSetup),
    Organise(Option<Name>, Action),
}

fn setup(new: &NewTournament) -> anyhow::Result<RoomSetup> {
    let given = [
        ("format", Some(new.format.clone())),
        ("first_to", new.first_to.clone()),
        ("final_first_to", new.final_first_to.clone()),
        ("third_place", new.third_place.then(|| true.to_string())),
        ("rounds", new.rounds.clone()),
        ("seeding", new.seeding.clone()),
        ("no_show", new.no_show.clone()),
    ];
    let given =
        given.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?))).collect();
    let options = TournamentOptions::from_fields(&given)?;
    // A script may give a final's length to every format.
    if let Some((name, _)) = given
        .iter()
        .find(|(name, _)| name != "final_first_to" && options.unused().contains(&&**name))
    {
        bail!(say!(flag_not_for_format, flag = name.replace('_', "-"), format = new.format));
    }
    let rules = new.rules.as_deref().map(load_rules).transpose()?;
    Ok(RoomSetup { options: options.changes(), rules: rules.map(|rules| rules.changes()) })
}

fn task(command: Command) -> anyhow::Result<Task> {
    let player = |WhichPlayer { tournament, player }, action: fn(_) -> _| {
        Task::Organise(Some(tournament), action(player))
    };
    let numbered = |WhichMatch { tournament, number }, action: fn(_) -> _| {
        Task::Organise(Some(tournament), action(number))
    };
    Ok(match command {
        Command::Create(new) => Task::Create(new.tournament.clone(), setup(&new)?),
        Command::List => Task::List,
        Command::Show(which) => Task::Show(which.tournament),
        Command::Export { which, csv } => Task::Export(which.tournament, csv),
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
        Command::Add(which) => player(which, Action::Add),
        Command::Withdraw(which) => player(which, Action::Withdraw),
        Command::HandOver(which) => player(which, Action::HandOver),
        Command::Extend(which) => numbered(which, Action::Extend),
        Command::Set { which, no_show } => {
            Task::Organise(which.tournament, Action::SetNoShowTime(no_show))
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
        _ => HostKeyUse::None,
    };
    let who = match task {
        Task::List | Task::Show(_) | Task::Export(..) => Who::Viewer,
        Task::Create(..) | Task::Organise(..) => Who::Person(own_name(name)?),
    };
    let mut query = admin::connect(server, who, access, key_use).await?;
    let reply = match task {
        Task::List => return list(query, json).await,
        Task::Show(name) if !json => return print(&text(query.tournament(name).await?)),
        Task::Show(name) => return print(&query.export(name, false).await?),
        Task::Export(name, is_csv) => return print(&query.export(name, is_csv).await?),
        Task::Create(name, setup) => {
            query.ask(TournamentRequest::Create { name, setup, wants_export: json }).await?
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
            format!("{}  {}", padded(&each.name, 16), details(each))
        };
        print(&format!("{line}\n"))?;
    }
    if all.is_empty() && !json {
        print(&(say!(server_has_no_tournaments, server = query.server_name()) + "\n"))?;
    }
    Ok(())
}

fn text(info: &TournamentInfo) -> String {
    let (summary, table) = (&info.state.summary, tournament::standings(info));
    let mut lines = vec![
        format!("{}: {}", summary.name, details(summary)),
        say!(terms_and_organiser, terms = tournament::terms(info,), organiser = summary.organiser),
    ];
    lines.extend(tournament::progress(info));
    let column = |text: &str| padded("", 6 - width_of(text)) + text;
    let row = |start: String, values: String| format!("{}{values}", padded(&start, 43));
    lines.extend([
        String::new(),
        row(table.title.to_owned(), table.columns.iter().map(|it| column(it)).collect()),
    ]);
    lines.extend(table.rows.iter().map(|it| {
        row(
            format!("{:>4} {} {}", it.place, it.name.text, it.note),
            it.values.iter().map(|it| column(it)).collect(),
        )
    }));
    lines.push(table.caption);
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
    lines.iter().map(|line| format!("{}\n", line.trim_end())).collect()
}
