//! What can be done with a tournament, with one of its matches, and with an entrant.

use minoduel_session::{Session, TournamentInfo};
use minoduel_shared::protocol::{
    CallPhase, Decision, EntrantStatus, ExportSubject, JoinRequest, MatchFilter, Name,
    OrganiserAction as Action, Preview, Role, Stage,
};
use minoduel_words::say;

use super::TournamentPage;
use crate::{
    online::{
        command::{Command, Intent, Menu, MenuItem},
        prompt::Prompt,
        sharing::{export_item, profile_item},
    },
    tournament, wording,
};

fn organise(label: impl Into<String>, action: Action) -> MenuItem {
    MenuItem::new(label, Command::Organise(action, None))
}

fn withdrawal(info: &TournamentInfo, label: String, names: &[&Name]) -> MenuItem {
    let title = say!(withdraw_question, names = wording::list(names));
    let cost = match info.state.summary.state {
        Stage::SignUp => None,
        _ if info.options.format.is_elimination() => Some(say!(withdraw_cost)),
        _ => Some(say!(withdraw_cost_by_points)),
    };
    let command = Command::WithdrawOthers(names.iter().map(|&name| name.clone()).collect());
    MenuItem::new(label, Menu::question(title, cost, say!(withdraw_yes), command))
}

fn own_withdrawal(tournament: &Name, cost: Option<&'static str>) -> MenuItem {
    let (title, command) =
        (say!(withdraw_own_question, tournament), Command::Withdraw(tournament.clone()));
    MenuItem::new(say!(withdraw), Menu::question(title, cost, say!(withdraw_yes), command))
}

fn organisers_items(info: &TournamentInfo, own_name: Option<&Name>) -> Vec<MenuItem> {
    let missed = info.state.calls.iter().filter(|call| call.phase == CallPhase::Missed);
    let mut items: Vec<_> = missed
        .map(|call| {
            MenuItem::new(
                say!(decide_match, number = call.number),
                Command::ShowMatchMenu(call.number),
            )
        })
        .collect();
    for name in &info.state.applicants {
        items.push(organise(say!(accept_player, name), Action::Add(name.clone())));
        items.push(organise(say!(reject_player, name), Action::Withdraw(name.clone())));
    }
    items.extend(match info.state.summary.state {
        Stage::SignUp if info.state.standings.len() < 2 => None,
        Stage::SignUp => Some(organise(say!(start_tournament), Action::Start)),
        Stage::Paused => Some(organise(say!(resume_tournament), Action::Resume)),
        _ => Some(organise(say!(pause_tournament), Action::Pause)),
    });
    items.push(MenuItem::new(say!(add_player), Command::Ask(Prompt::Entrant)));
    if info.state.summary.state == Stage::SignUp {
        let is_on = info.options.check_in;
        items.extend([
            MenuItem::new(say!(paste_roster), Command::Ask(Prompt::Roster)),
            MenuItem::new(say!(load_roster), Command::ChooseRoster),
            organise(say!(set_check_in, is_on), Action::SetCheckIn(!is_on)),
        ]);
    }
    items.extend([
        MenuItem::new(
            say!(time_to_get_ready),
            Command::Ask(Prompt::NoShowTime(info.options.no_show)),
        ),
        roles_item(info, own_name),
    ]);
    items
}

fn roles_item(info: &TournamentInfo, own_name: Option<&Name>) -> MenuItem {
    let others = &info.state.co_organisers;
    let mut items =
        vec![MenuItem::new(say!(add_organiser), Command::Ask(Prompt::CoOrganiser(None)))];
    items.extend(others.iter().map(|name| {
        organise(
            say!(labelled, label = say!(remove_organiser), value = name),
            Action::RemoveOrganiser(name.clone()),
        )
    }));
    if own_name.is_none_or(|name| !others.contains(name)) {
        items.push(MenuItem::new(say!(hand_over_tournament), Command::Ask(Prompt::Organiser)));
    }
    MenuItem::submenu(say!(organisers), items)
}

pub fn preview_menu(action: Action, preview: &Preview) -> Menu {
    let items = vec![
        MenuItem::new(say!(cancel), Command::Resume),
        MenuItem::new(say!(confirm_change), Command::Organise(action, Some(preview.digest))),
    ];
    let lines = preview.changes.iter().map(|line| line.to_string()).collect();
    Menu { title: say!(preview_title).to_owned(), lines, items }
}

impl TournamentPage {
    /// The most pressing first.
    pub fn offers(&self, session: &Session) -> Vec<MenuItem> {
        let Some(info) = self.attended(session) else {
            return Vec::new();
        };
        let (stage, name) = (info.state.summary.state, info.name());
        let mut items = Vec::from_iter(
            session.way_to_match().map(|way| MenuItem::new(say!(go_to_match), Command::Enter(way))),
        );
        let deletion = session.is_host().then(|| organise(say!(delete_tournament), Action::Delete));
        // A finished one can still be corrected, by whoever has the role.
        let take_over = (session.is_host() && !info.role.is_organiser && stage != Stage::Closed)
            .then(|| organise(say!(take_over_tournament), Action::TakeOver));
        if stage.is_over() {
            if info.state.takes_withdrawals
                && info.role.entrant.is_some()
                && info.role.entrant == info.state.summary.champion
            {
                items.push(own_withdrawal(name, Some(say!(withdraw_title_cost))));
            }
            if info.role.is_organiser {
                items.push(MenuItem::new(say!(new_tournament), Command::NewTournament(None)));
            }
            items.extend(take_over.into_iter().chain(deletion));
            return items;
        }
        let has_withdrawn = info.my_standing().is_some_and(|it| {
            it.status == EntrantStatus::Withdrawn && !info.state.applicants.contains(&it.name)
        });
        if info.role.entrant.is_none() || has_withdrawn || info.role.must_check_in {
            let label = if info.role.must_check_in {
                say!(check_in)
            } else if stage == Stage::SignUp {
                say!(sign_up)
            } else {
                say!(ask_to_join)
            };
            items.push(MenuItem::new(
                label,
                Command::OpenTournament(Some(name.clone()), Intent::SignUp),
            ));
        }
        items.push(MenuItem::new(say!(invite), Command::ShowInvitation));
        if info.role.is_organiser {
            items.extend(organisers_items(info, session.name()));
        }
        items.extend(take_over);
        let label = if self.is_warming_up { say!(back_to_tournament) } else { say!(warm_up) };
        items.push(MenuItem::new(label, Command::SwitchView));
        if info.role.entrant.is_some()
            && info.my_standing().is_none_or(|it| it.status == EntrantStatus::In)
        {
            let cost = match stage {
                Stage::SignUp => None,
                _ if info.options.format.is_elimination() => Some(say!(withdraw_own_cost)),
                _ => Some(say!(withdraw_own_cost_by_points)),
            };
            items.push(own_withdrawal(name, cost));
        }
        if info.role.is_organiser || session.is_host() {
            items.push(organise(say!(cancel_tournament), Action::Close));
        }
        items.extend(deletion);
        items
    }

    /// Its season, its matches and its files.
    pub fn records(&self, session: &Session) -> Vec<MenuItem> {
        let Some(info) = self.attended(session) else { return Vec::new() };
        let (tournament, season) = (Some(info.name().clone()), info.state.summary.season.clone());
        let mut items = Vec::from_iter(
            season.map(|name| MenuItem::new(say!(season_named, name), Command::ShowSeason(name))),
        );
        if !info.state.rounds.is_empty() {
            let filter = MatchFilter { tournament: tournament.clone(), ..MatchFilter::default() };
            items.push(MenuItem::new(say!(match_history), Command::ShowHistory(filter)));
        }
        items.push(export_item(&ExportSubject::Tournament(tournament)));
        items
    }

    /// For an organiser who is in a room.
    pub fn organisers_menu(&self, session: &Session) -> Option<Command> {
        let info = session.tournament().filter(|it| {
            it.role.is_organiser && !it.state.summary.state.is_over() && !self.is_tv()
        })?;
        Some(Command::Show(Box::new(Menu::new(
            info.name().to_string(),
            organisers_items(info, session.name()),
        ))))
    }

    pub fn match_menu(&self, session: &Session, number: u32) -> Option<Menu> {
        let info = session.tournament()?;
        let (round, each) = info.numbered(number)?;
        let (call, mut items) = (info.call(number), Vec::new());
        if let Some(call) = call {
            let is_own = info.my_call() == Some(call) && !self.is_tv();
            items.push(match session.way_to_match() {
                Some(way) if is_own => MenuItem::new(say!(go_to_match), Command::Enter(way)),
                _ => MenuItem::new(
                    say!(watch_the_match),
                    Command::Enter(JoinRequest::existing(call.room.clone(), Role::Watch)),
                ),
            });
        }
        if let Some(Decision::Played(id)) = each.result.map(|result| result.decision) {
            items.push(MenuItem::new(say!(watch_replay), Command::WatchFromHistory(id)));
        }
        // Only letting them back in undoes a withdrawal.
        let is_by_withdrawal = each.result.is_some_and(|it| it.decision == Decision::Withdrawal);
        if info.role.is_organiser
            && info.state.summary.state != Stage::Closed
            && !is_by_withdrawal
            && let Some(names) = info.players(each)
        {
            let is_on = call.is_some_and(|call| call.phase == CallPhase::Playing);
            if call.is_some() && !is_on {
                items.push(organise(say!(extend_call), Action::Extend(number)));
            }
            match each.result {
                Some(_) => {
                    items.push(MenuItem::new(say!(correct_result), Command::CorrectResult(number)))
                }
                None => items.extend(names.map(|winner| {
                    organise(
                        say!(award_match, winner),
                        Action::SetResult { number, winner: winner.clone(), score: None },
                    )
                })),
            }
            if each.result.is_some() || is_on {
                items.push(organise(say!(replay_match), Action::Replay(number)));
            }
            if !is_on && each.result.is_none_or(|it| it.winner.is_some()) {
                items.push(organise(say!(both_lose), Action::DoubleForfeit(number)));
            }
            if call.is_some_and(|call| call.phase == CallPhase::Missed) {
                items.extend(
                    names.map(|name| withdrawal(info, say!(withdraw_named, name), &[name])),
                );
                items.push(withdrawal(info, say!(withdraw_both).to_owned(), &names));
            }
        }
        items.extend(info.players(each).into_iter().flatten().map(profile_item));
        Some(Menu {
            lines: vec![tournament::match_line(info, each)],
            ..Menu::new(say!(match_numbered, number, what = info.state.round_title(round)), items)
        })
    }

    pub fn entrant_menu(&self, session: &Session, name: &str) -> Option<Menu> {
        const MAX_MATCHES_LISTED: usize = 24;
        let info = session.tournament()?;
        let (standings, stage) = (&info.state.standings, info.state.summary.state);
        let row = standings.iter().position(|it| &*it.name == name)?;
        let (name, mut items) = (&standings[row].name, Vec::new());
        let has_withdrawn = standings[row].status == EntrantStatus::Withdrawn;
        if info.role.is_organiser && has_withdrawn && stage != Stage::Closed {
            items.push(organise(say!(readmit), Action::Add(name.clone())));
        } else if info.role.is_organiser && !stage.is_over() {
            let seed_at = |label, at: usize| {
                let others = standings.iter().map(|it| it.name.clone()).filter(|it| it != name);
                organise(label, Action::Seed(others.take(at).chain([name.clone()]).collect()))
            };
            if standings[row].must_check_in {
                items.push(organise(say!(check_in_them), Action::CheckIn(vec![name.clone()])));
            }
            if stage == Stage::SignUp {
                items.extend(row.checked_sub(1).into_iter().flat_map(|above| {
                    [seed_at(say!(move_up), above), seed_at(say!(move_to_top), 0)]
                }));
                if row + 1 < standings.len() {
                    items.push(seed_at(say!(move_down), row + 1));
                }
            }
            items.push(withdrawal(info, say!(withdraw_them).to_owned(), &[name]));

            items.push(organise(say!(make_co_organiser), Action::AddOrganiser(name.clone())));
        } else if info.role.is_organiser && info.state.takes_withdrawals {
            items.push(withdrawal(info, say!(withdraw_them).to_owned(), &[name]));
        }
        if info.role.is_organiser && !has_withdrawn && stage != Stage::Closed {
            items.push(MenuItem::new(
                say!(give_place),
                Command::Ask(Prompt::GivePlace(name.clone())),
            ));
        }
        let own = info
            .matches()
            .filter(|(_, it)| info.players(it).is_some_and(|both| both.contains(&name)));
        let own = own.map(|(_, it)| {
            MenuItem::new(tournament::match_line(info, it), Command::ShowMatchMenu(it.number))
        });
        items.push(MenuItem::new(say!(profile), Command::ShowProfile(name.clone())));
        items.extend(own.take(MAX_MATCHES_LISTED));
        Some(Menu::new(name.to_string(), items))
    }
}
