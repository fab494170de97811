//! One player: their rating and figures, their places, their opponents and their matches.

use minoduel_shared::protocol::{
    Figures, MatchFilter, Name, PlayerProfile, Reply, Request, TournamentPlace, WinsAndLosses,
};
use minoduel_words::say;

use super::{
    history,
    records::{player_link, refused, tabs, tournament_link},
};
use crate::{
    app::{
        command::{Command, ListId, ProfileTab},
        view::{Button, Graph, ListRow, ListView},
    },
    input::Key,
    online::Online,
    view::{Stat, Text, Tone},
    wording,
};

/// Each with its decimals, in the order of `Figures::rates`.
const RATES: [(&str, usize); 3] = [("APM", 1), ("PPS", 2), ("VS", 1)];

pub(super) fn view(online: &Online, name: &Name, tab: ProfileTab) -> ListView {
    use ProfileTab::*;
    let profile = match online.detail(&Request::Profile(name.clone())) {
        Some(Ok(Reply::Profile(profile))) => profile,
        answer => {
            let why = answer.and_then(|it| it.as_ref().err());
            let list = why.map(|why| refused(why, |name| ListId::Profile(name, tab)));
            return ListView { title: name.to_string(), ..list.unwrap_or_default() };
        }
    };
    let listed = |rows: Vec<_>, none: &str| ListView {
        empty: rows.is_empty().then(|| none.to_owned()),
        rows,
        ..ListView::default()
    };
    let list = match tab {
        Overview => overview(online, profile),
        Tournaments => listed(profile.tournaments.iter().map(place_row).collect(), say!(no_places)),
        Opponents => {
            let rows = profile.opponents.iter().map(|it| opponent_row(online, &profile.name, it));
            listed(rows.collect(), say!(no_matches))
        }
        Matches => history::matches(online, Some(&profile.name)),
    };
    let all = [
        (say!(overview), Overview),
        (say!(placings), Tournaments),
        (say!(opponents), Opponents),
        (say!(matches), Matches),
    ];
    let id = |tab| ListId::Profile(name.clone(), tab);
    let rating = profile.rated.as_ref().map(|it| wording::rating(it.rating));
    ListView {
        title: profile.name.to_string(),
        aside: wording::capitalised(rating.as_deref().unwrap_or(say!(no_rating))),
        tabs: tabs(all.map(|(label, tab)| (label, id(tab))).into(), &id(tab)),
        ..list
    }
}

fn overview(online: &Online, profile: &PlayerProfile) -> ListView {
    let score = |it: WinsAndLosses| format!("{}-{}", it.wins, it.losses);
    let titles = profile.tournaments.iter().filter(|it| it.place == 1).count();
    let mut stats = vec![
        Stat::new(say!(stat_duels), score(profile.duels)),
        Stat::new(say!(tournaments), profile.tournaments.len()),
        Stat::new(say!(stat_titles), titles),
    ];
    let own = profile.opponents.iter().find(|(name, _)| online.session().name() == Some(name));
    stats.extend(own.map(|&(_, it)| Stat::new(say!(stat_against_you), score(it))));
    let ratings: Vec<_> = profile.ratings.iter().map(|&(time, it)| (time, it.into())).collect();
    let mut graphs = Vec::from_iter(Graph::new(say!(column_rating), &ratings, 0));
    let mut notes = Vec::new();
    if let Some(recent) = profile.recent.rates() {
        for (index, (label, decimals)) in RATES.into_iter().enumerate() {
            let point = |&(time, it): &(u64, Figures)| Some((time, it.rates()?[index]));
            stats.push(Stat::new(label, format!("{:.decimals$}", recent[index])));
            graphs.extend(Graph::new(
                label,
                &Vec::from_iter(profile.figures.iter().filter_map(point)),
                decimals,
            ));
        }
        notes.push(Text::new(say!(figures_note, count = PlayerProfile::RECENT_DUELS), Tone::Dim));
    }
    ListView {
        empty: graphs.is_empty().then(|| say!(no_graphs).to_owned()),
        stats,
        graphs,
        notes,
        buttons: vec![Button::new(say!(terms_short), Command::ShowTerms).with_key(Key::Char('t'))],
        ..ListView::default()
    }
}

fn place_row(it: &TournamentPlace) -> ListRow {
    ListRow {
        details: Vec::from_iter(it.season.as_ref().map(|name| say!(season_named, name))),
        figure: Some(wording::placing(it)),
        ..tournament_link(&it.name, it.date)
    }
}

fn opponent_row(online: &Online, player: &Name, (name, record): &(Name, WinsAndLosses)) -> ListRow {
    let filter = MatchFilter { against: Some(name.clone()), ..history::of(player) };
    let matches = Button::new(say!(matches), Command::Show(ListId::History(filter)));
    let mut row = player_link(online, None, name);
    row.figure = Some(wording::record(*record));
    let pair = say!(versus, one = player, two = name);
    row.buttons.push(
        matches
            .described(say!(labelled, label = say!(matches), value = pair))
            .with_key(Key::Char('m')),
    );
    row
}
