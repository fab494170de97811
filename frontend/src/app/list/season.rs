//! A season's standings and its tournaments.

use minoduel_shared::protocol::{Name, Reply, SeasonRequest, SeasonStanding};
use minoduel_words::say;

use super::records::{player_link, refused, tabs, tournament_row};
use crate::{
    app::{
        command::{ListId, SeasonTab},
        view::{Button, ListRow, ListView},
    },
    input::Key,
    online::{self, Online, season_menu},
    view::{Text, Tone},
    wording,
};

pub(super) fn view(online: &Online, name: &Name, tab: SeasonTab) -> ListView {
    let season = match online.detail(&SeasonRequest::Show(Some(name.clone())).into()) {
        Some(Ok(Reply::Season(season))) => season,
        answer => {
            let why = answer.and_then(|it| it.as_ref().err());
            let list = why.map(|why| refused(why, |name| ListId::Season(name, tab)));
            return ListView { title: say!(season_named, name), ..list.unwrap_or_default() };
        }
    };
    let standing = |it: &SeasonStanding| ListRow {
        details: vec![say!(
            season_record,
            count = it.played,
            place = say!(ordinal, place = it.best_place)
        )],
        figure: Some(say!(points_count, count = it.points)),
        ..player_link(online, Some(it.place), &it.name)
    };
    let (rows, note): (Vec<_>, _) = match tab {
        SeasonTab::Standings => {
            (season.standings.iter().map(standing).collect(), season.scoring.explanation())
        }
        SeasonTab::Tournaments => (
            season.tournaments.iter().rev().map(tournament_row).collect(),
            say!(
                labelled,
                label = say!(organisers),
                value = wording::list(&season.summary.organisers)
            ),
        ),
    };
    let menu = season_menu(season, online.session().is_host());
    let mut buttons = vec![
        Button::new(say!(more), online::Command::Show(Box::new(menu))).with_key(Key::Char('m')),
    ];
    if season.is_organiser && !season.summary.is_closed {
        let new = online::Command::NewTournament(Some(season.summary.name.clone()));
        buttons.insert(0, Button::primary(say!(new_tournament), new).with_key(Key::Char('n')));
    }
    let id = |tab| ListId::Season(name.clone(), tab);
    let all = vec![
        (say!(standings), id(SeasonTab::Standings)),
        (say!(tournaments), id(SeasonTab::Tournaments)),
    ];
    ListView {
        title: say!(season_named, name = season.summary.name),
        aside: wording::capitalised(&season.summary.progress()),
        tabs: tabs(all, &id(tab)),
        empty: rows.is_empty().then(|| say!(season_empty).to_owned()),
        rows,
        notes: vec![Text::new(note, Tone::Dim)],
        buttons,
        ..ListView::default()
    }
}
