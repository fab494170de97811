//! `minoduel player`, `minoduel leaderboard` and `minoduel matches`.

use anyhow::bail;
use minoduel_frontend::wording::{self, record};
use minoduel_shared::protocol::{
    MatchFilter, MatchRow, Name, PlayerProfile, PlayerRow, Reply, Request, TournamentPlace, Who,
    WinsAndLosses,
};
use minoduel_words::say;
use serde_json::json;

use super::print_lines;
use crate::{
    address::Address,
    cli::Target,
    date::local_date,
    net::{self, Access, Query},
    ui::padded,
};

/// Of each part of a profile in words. Its JSON has more.
const LISTED: usize = 10;
const MATCHES_IN_JSON: usize = 50;

async fn connect(server: Option<Address>, access: Access) -> anyhow::Result<Query> {
    Query::start(net::find(server).await?, access.login(Who::Viewer)).await
}

async fn history(
    query: &mut Query,
    filter: MatchFilter,
    limit: usize,
) -> anyhow::Result<Vec<MatchRow>> {
    let request = |offset| Request::ListMatches { offset, filter: filter.clone() };
    let page = |reply| if let Reply::Matches(page) = reply { Some(page) } else { None };
    query.rows(limit, request, page).await
}

fn match_line(row: &MatchRow) -> String {
    format!("{}  {}  {}", local_date(row.ended, "%F %H:%M"), row.id, wording::result(&row.result))
}

pub async fn matches(
    Target { server, json }: Target,
    access: Access,
    filter: MatchFilter,
    limit: usize,
) -> anyhow::Result<()> {
    let rows = history(&mut connect(server, access).await?, filter, limit).await?;
    match json {
        true => print_lines(rows.iter().map(MatchRow::to_json)),
        false if rows.is_empty() => print_lines([say!(no_matches)]),
        false => print_lines(rows.iter().map(match_line)),
    }
}

pub async fn leaderboard(Target { server, json }: Target, access: Access) -> anyhow::Result<()> {
    let page = |reply| if let Reply::Players(page) = reply { Some(page) } else { None };
    let mut query = connect(server, access).await?;
    let rows = query.rows(usize::MAX, |offset| Request::ListPlayers { offset }, page).await?;
    let line = |(rank, &PlayerRow { ref name, rating, wins, losses, .. }): (u64, &PlayerRow)| {
        let record = record(WinsAndLosses { wins, losses });
        format!(
            "{rank:>4} {}  {}  {}",
            padded(name, 16),
            padded(&record, 22),
            wording::rating(rating)
        )
    };
    match json {
        true => print_lines((1..).zip(&rows).map(|(rank, row)| row.to_json(rank))),
        false if rows.is_empty() => print_lines([say!(no_rated_matches)]),
        false => print_lines((1..).zip(&rows).map(line)),
    }
}

pub async fn player(
    Target { server, json }: Target,
    access: Access,
    name: Name,
    against: Option<Name>,
) -> anyhow::Result<()> {
    let mut query = connect(server, access).await?;
    let Reply::Profile(profile) = query.ask(Request::Profile(name.clone())).await? else {
        bail!(say!(wrong_reply))
    };
    let filter = MatchFilter { player: Some(name), against: against.clone(), tournament: None };
    let matches = history(&mut query, filter, MATCHES_IN_JSON).await?;
    let mut head_to_head = None;
    if let Some(other) = against {
        let request = Request::HeadToHeads(vec![[profile.name.clone(), other.clone()]]);
        let Reply::HeadToHeads(records) = query.ask(request).await? else {
            bail!(say!(wrong_reply))
        };
        head_to_head = records.first().map(|&record| (other, record));
    }
    if json {
        let mut object = profile.to_json();
        object["matches"] = matches.iter().map(MatchRow::to_json).collect();
        if let Some((name, WinsAndLosses { wins, losses })) = head_to_head {
            object["against"] = json!({ "name": name, "wins": wins, "losses": losses });
        }
        return print_lines([object]);
    }
    let mut lines = match head_to_head {
        Some((other, record)) => vec![wording::head_to_head([&profile.name, &other], record)],
        None => profile_lines(&profile),
    };
    lines.extend(section(say!(matches), &matches, match_line));
    print_lines(lines)
}

fn section<Row>(title: &str, rows: &[Row], line: impl Fn(&Row) -> String) -> Vec<String> {
    let heading = (!rows.is_empty()).then(|| format!("\n{title}"));
    let more = (rows.len() > LISTED).then(|| "  …".to_owned());
    heading
        .into_iter()
        .chain(rows.iter().take(LISTED).map(|it| format!("  {}", line(it))))
        .chain(more)
        .collect()
}

fn profile_lines(profile: &PlayerProfile) -> Vec<String> {
    let rating = profile.rated.as_ref().map(|it| wording::rating(it.rating));
    let mut lines = vec![
        say!(labelled, label = profile.name, value = rating.as_deref().unwrap_or(say!(no_rating))),
        record(profile.duels),
    ];
    lines.extend(
        profile
            .recent
            .rates()
            .map(|[apm, pps, vs]| format!("{apm:.1} APM, {pps:.2} PPS, {vs:.1} VS")),
    );
    let place = |it: &TournamentPlace| {
        format!("{}  {}  {}", local_date(it.date, "%F"), padded(&it.name, 16), wording::placing(it))
    };
    lines.extend(section(say!(placings), &profile.tournaments, place));
    lines.extend(section(say!(opponents), &profile.opponents, |(name, it)| {
        format!("{}  {}", padded(name, 16), record(*it))
    }));
    lines
}
