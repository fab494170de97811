//! `minoduel season`.

use anyhow::{Context, bail, ensure};
use minoduel_frontend::{tournament::Table, wording};
use minoduel_shared::protocol::{
    Done, ExportSubject, FileFormat, Name, Reply, Scoring, SeasonAction as Action, SeasonRequest,
    SeasonState, Who,
};
use minoduel_words::say;
use serde_json::{Value, json};

use super::{
    admin::{self, HostKeyUse},
    own_name, print, print_lines, table,
};
use crate::{
    cli::{SeasonCommand as Command, Target},
    date::local_date,
    net::{Access, Query},
    ui::padded,
};

pub async fn run(
    Target { server, json }: Target,
    name: Option<Name>,
    access: Access,
    command: Command,
    is_agreed: bool,
) -> anyhow::Result<()> {
    let (who, key_use) = match command {
        Command::List | Command::Show(_) | Command::Export { .. } => {
            (Who::Viewer, HostKeyUse::None)
        }
        Command::Delete { .. } => (Who::Person(own_name(name)?), HostKeyUse::Required),
        _ => (Who::Person(own_name(name)?), HostKeyUse::Optional),
    };
    let query = &mut admin::connect(server, who, access, key_use).await?;
    let (season, action) = match command {
        Command::List => return list(query, json).await,
        Command::Show(which) if !json => {
            return print_lines(lines(&*state(query, which.season).await?));
        }
        Command::Show(which) => {
            return print(
                &query.export(ExportSubject::Season(which.season), FileFormat::Json).await?,
            );
        }
        Command::Export { which, format } => {
            return print(
                &query.export(ExportSubject::Season(which.season), format.chosen()).await?,
            );
        }
        Command::Create { season, scoring } => {
            let request = SeasonRequest::Create(season.clone(), scoring.over(Scoring::default()));
            return change(query, season, request, json).await;
        }
        Command::Set { which, scoring } => {
            let old = state(query, which.season).await?;
            (Some(old.summary.name), Action::SetScoring(scoring.over(old.scoring)))
        }
        Command::Add(it) => (Some(it.season), Action::AddTournament(it.tournament)),
        Command::Remove(it) => (Some(it.season), Action::RemoveTournament(it.tournament)),
        Command::AddOrganiser(it) => (Some(it.season), Action::AddOrganiser(it.player)),
        Command::RemoveOrganiser(it) => (Some(it.season), Action::RemoveOrganiser(it.player)),
        Command::Close(which) => (which.season, Action::Close),
        Command::Reopen(which) => (which.season, Action::Reopen),
        Command::Delete { season } => (Some(season), Action::Delete),
    };
    // The change can put another season first in the list.
    let season = state(query, season).await?.summary.name;
    ensure!(
        is_agreed || action != Action::Delete,
        "{} {}",
        say!(delete_season_cost),
        wording::capitalised(say!(needs_yes))
    );
    change(query, season.clone(), SeasonRequest::Organise(Some(season), action), json).await
}

async fn state(query: &mut Query, name: Option<Name>) -> anyhow::Result<Box<SeasonState>> {
    let Reply::Season(season) = query.ask(SeasonRequest::Show(name)).await? else {
        bail!(say!(wrong_reply))
    };
    Ok(season)
}

async fn change(
    query: &mut Query,
    season: Name,
    request: SeasonRequest,
    json: bool,
) -> anyhow::Result<()> {
    let Reply::Done(done, unsaved) = query.ask(request).await? else { bail!(say!(wrong_reply)) };
    let message = wording::done(&done, unsaved.as_ref());
    let mut object = match done {
        _ if !json => return print_lines([message]),
        Done::SeasonDeleted(name) => serde_json::Map::from_iter([("name".to_owned(), json!(name))]),
        _ => {
            let file = query.export(ExportSubject::Season(Some(season)), FileFormat::Json).await;
            serde_json::from_str(&file.with_context(|| say!(json_not_fetched, message))?)?
        }
    };
    object.insert("message".to_owned(), json!(message));
    print_lines([Value::Object(object)])
}

async fn list(query: &mut Query, json: bool) -> anyhow::Result<()> {
    let page = |reply| if let Reply::Seasons(page) = reply { Some(page) } else { None };
    let all = query.rows(usize::MAX, |offset| SeasonRequest::List { offset }.into(), page).await?;
    match json {
        true => print_lines(all.iter().map(|it| json!(it))),
        false if all.is_empty() => print_lines([say!(no_seasons)]),
        false => {
            print_lines(all.iter().map(|it| format!("{}  {}", padded(&it.name, 16), it.progress())))
        }
    }
}

fn lines(season: &SeasonState) -> Vec<String> {
    let summary = &season.summary;
    let mut lines = vec![
        format!("{}: {}", summary.name, summary.progress()),
        say!(labelled, label = say!(organisers), value = wording::list(&summary.organisers)),
    ];
    let caption = season.scoring.explanation();
    lines.extend(table::lines(&Table {
        title: say!(standings).to_owned(),
        caption,
        ..Table::of_season(season)
    }));
    lines.extend((!season.tournaments.is_empty()).then(|| format!("\n{}", say!(tournaments))));
    for it in &season.tournaments {
        lines.push(format!(
            "  {}  {}  {}",
            local_date(it.date, "%F"),
            padded(&it.name, 16),
            it.details()
        ));
    }
    lines
}
