//! The first screen: ways to play, the rooms, and the records.

use minoduel_frontend::{
    online::{Command, Intent, LobbyRow, LobbyView, RecordsRow, RecordsTab},
    practice::{LESSON_SUMMARY, PRACTICE_SUMMARY},
    solo::{goal, personal_best},
    wording,
};
use minoduel_shared::{
    protocol::{Name, Role},
    solo::Mode,
};
use strum::VariantArray;

use super::Shown;
use crate::{
    address::Address,
    app::{
        App,
        dialogs::fields,
        offers::{Action, Offers},
    },
    view::{Button, List, ListRow, LobbyScreen, Screen, SoloTile},
};

fn anywhere(role: Role) -> Action {
    Action::Go(Address::Room { name: None, role, password: None })
}

fn room_row(row: &LobbyRow, offers: &mut Offers) -> Option<ListRow> {
    let (name, verb) = (row.room.clone()?, wording::capitalised(row.verb));
    let go = |role| Action::Go(Address::Room { name: Some(name.clone()), role, password: None });
    let buttons = if row.is_locked {
        vec![offers.described(&verb, format!("{verb} for {name}"), go(Role::Watch))]
    } else {
        vec![
            offers.described("Watch", format!("Watch {name}"), go(Role::Watch)),
            offers.described(&verb, format!("{verb} in {name}"), go(Role::Play)),
        ]
    };
    Some(ListRow {
        key: name.to_string(),
        label: format!("{name}: {}", row.label),
        details: vec![row.details.clone()],
        buttons,
        ..ListRow::default()
    })
}

fn open_tournament(name: &Name, label: &str, signs_up: bool, offers: &mut Offers) -> Button {
    let go = Action::Go(Address::Tournament { name: name.clone(), signs_up });
    Button { is_primary: signs_up, ..offers.described(label, format!("{label}: {name}"), go) }
}

fn tournament_row(row: &LobbyRow, offers: &mut Offers) -> Option<ListRow> {
    let name = row.tournament.as_ref()?;
    let signs_up = matches!(row.command, Command::OpenTournament(_, Intent::SignUp));
    let sign_up = signs_up.then(|| open_tournament(name, "Sign up", true, offers));
    Some(ListRow {
        key: name.to_string(),
        label: row.label.clone(),
        details: vec![row.details.clone()],
        buttons: [open_tournament(name, "Open", false, offers)]
            .into_iter()
            .chain(sign_up)
            .collect(),
        ..ListRow::default()
    })
}

fn records_row(row: &RecordsRow, offers: &mut Offers) -> ListRow {
    let replay = row.id.filter(|_| row.has_replay).map(|id| {
        let mut button = offers.button(
            &id.to_string(),
            "Replay",
            Action::Go(Address::Replay { id, tick: None }),
        );
        button.description = Some(format!("Replay: {}", row.label));
        button
    });
    ListRow {
        key: row.id.map_or(row.label.clone(), |id| id.to_string()),
        label: row.rank.map_or(row.label.clone(), |rank| format!("{rank}. {}", row.label)),
        details: row.details.clone(),
        time: row.ended,
        figure: row.rating.map(|rating| format!("{} ±{}", rating.value, rating.deviation)),
        buttons: replay
            .into_iter()
            .chain(row.tournament.as_ref().map(|name| open_tournament(name, "Open", false, offers)))
            .collect(),
    }
}

impl App {
    /// There is no `lobby` until the server has answered, and solo play does not wait for that.
    pub(super) fn lobby_screen(
        &self,
        server: &str,
        lobby: Option<&LobbyView>,
        offers: &mut Offers,
    ) -> Shown {
        let tile = |&mode: &Mode| SoloTile {
            button: offers.button(
                "solo",
                &wording::mode(mode),
                Action::Go(Address::Solo { mode, seed: None, restarts_on_fault: false }),
            ),
            goal: goal(mode),
            best: self.settings.best(mode).map(|best| personal_best(mode, Some(&best))),
        };
        let mut solo: Vec<_> = Mode::VARIANTS.iter().map(tile).collect();
        let practice =
            offers.button("solo", "Practice", Action::Go(Address::Practice(Default::default())));
        solo.insert(0, SoloTile { button: practice, goal: PRACTICE_SUMMARY, best: None });
        let rows: Vec<_> = lobby
            .iter()
            .flat_map(|lobby| &lobby.rows)
            .filter_map(|row| room_row(row, offers))
            .collect();
        let tournaments = lobby
            .iter()
            .flat_map(|lobby| &lobby.rows)
            .filter_map(|row| tournament_row(row, offers))
            .collect();
        let host =
            self.connection.online.host_item().map(|item| ("Host", Action::Online(item.command)));
        let others = [
            ("Next opponent", Action::Online(Command::NextOpponent)),
            ("New room", Action::Online(Command::NewRoom)),
            ("New tournament", Action::Online(Command::NewTournament)),
            ("Watch a match", anywhere(Role::Watch)),
            ("TV mode", Action::Go(Address::Tv(None))),
            ("Open a replay", Action::ChooseFile),
        ];
        let welcome = || {
            format!(
                "Welcome to {server}{}",
                self.settings.name.as_ref().map(|name| format!(", {name}")).unwrap_or_default()
            )
        };
        let screen = LobbyScreen {
            greeting: lobby.map_or("Connecting…".to_owned(), |lobby| {
                lobby.greeting.clone().unwrap_or_else(welcome)
            }),
            population: lobby.map(|lobby| lobby.population.clone()).unwrap_or_default(),
            play: offers.primary("lobby", "Play now", anywhere(Role::Play)),
            bot: offers.button(
                "lobby",
                "Play a bot",
                Action::Go(Address::Bots { is_battle: false }),
            ),
            battle: offers.button(
                "lobby",
                "Battle against bots",
                Action::Go(Address::Bots { is_battle: true }),
            ),
            bot_level: fields::bot_level(self.settings.bot_level),
            lesson: offers.button("lobby", LESSON_SUMMARY, Action::Go(Address::Lesson)),
            others: others
                .into_iter()
                .chain(host)
                .map(|(label, action)| offers.button("lobby", label, action))
                .collect(),
            solo,
            tournaments: List { title: "Tournaments", rows: tournaments, empty: None, more: None },
            rooms: List {
                title: "Rooms",
                empty: rows.is_empty().then_some("No rooms yet. Play now makes one."),
                rows,
                more: None,
            },
            records: [RecordsTab::Leaderboard, RecordsTab::History, RecordsTab::Tournaments]
                .into_iter()
                .map(|tab| (tab, self.records_list(tab, offers)))
                .filter(|(tab, list)| *tab != RecordsTab::Tournaments || !list.rows.is_empty())
                .map(|(_, list)| list)
                .collect(),
        };
        let place = lobby.map_or("Lobby", |_| server).to_owned();
        Shown { place, header: Vec::new(), screen: Screen::Lobby(Box::new(screen)), warning: None }
    }

    fn records_list(&self, tab: RecordsTab, offers: &mut Offers) -> List {
        let (view, shown) =
            (self.connection.online.records_view(tab), self.records_shown[tab as usize]);
        List {
            title: view.title,
            rows: view.rows.iter().take(shown).map(|row| records_row(row, offers)).collect(),
            empty: view.empty,
            more: (view.rows.len() > shown).then(|| {
                offers.described(
                    "More",
                    format!("More of the {}", view.title.to_lowercase()),
                    Action::MoreRecords(tab),
                )
            }),
        }
    }
}
