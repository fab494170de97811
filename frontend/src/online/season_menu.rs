//! What can be done with a season.

use minoduel_shared::protocol::{
    ExportSubject, Name, SeasonAction as Action, SeasonRequest, SeasonState,
};
use minoduel_words::say;

use super::{
    command::{Command, Menu, MenuItem},
    prompt::Prompt,
    sharing::export_item,
};

pub fn season_menu(season: &SeasonState, is_host: bool) -> Menu {
    let name = &season.summary.name;
    let organise = |action| Command::Season(SeasonRequest::Organise(Some(name.clone()), action));
    let choice = |title, names: Vec<&Name>, action: fn(Name) -> Action| {
        let item = |it: &Name| MenuItem::new(&**it, organise(action(it.clone())));
        (!names.is_empty()).then(|| MenuItem::submenu(title, names.into_iter().map(item).collect()))
    };
    let asked = |title: &str, cost, action| {
        MenuItem::new(
            title,
            Menu::question(title.to_owned(), Some(cost), say!(confirm_change), organise(action)),
        )
    };
    let mut items = vec![export_item(&ExportSubject::Season(Some(name.clone())))];
    if season.is_organiser && season.summary.is_closed {
        items.push(MenuItem::new(say!(reopen_season), organise(Action::Reopen)));
    } else if season.is_organiser {
        items.extend([
            MenuItem::new(
                say!(change_points),
                Command::EditScoring(name.clone(), season.scoring.clone()),
            ),
            MenuItem::new(
                say!(add_to_season),
                Command::Ask(Prompt::SeasonTournament(name.clone())),
            ),
        ]);
        let tournaments = season.tournaments.iter().rev().map(|it| &it.name).collect();
        items.extend(choice(say!(remove_from_season), tournaments, Action::RemoveTournament));
        items.push(MenuItem::new(
            say!(add_organiser),
            Command::Ask(Prompt::CoOrganiser(Some(name.clone()))),
        ));
        items.extend(choice(
            say!(remove_organiser),
            season.summary.organisers.iter().collect(),
            Action::RemoveOrganiser,
        ));
        items.push(asked(say!(close_season), say!(close_season_cost), Action::Close));
    }
    items.extend(
        is_host.then(|| asked(say!(delete_season), say!(delete_season_cost), Action::Delete)),
    );
    Menu::new(say!(season_named, name), items)
}
