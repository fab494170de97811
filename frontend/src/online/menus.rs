//! Which commands are offered: in a menu, or as buttons that are always in view.

use minoduel_session::{RoomInfo, Session};
use minoduel_shared::{
    bot::Level,
    fields::Choice,
    protocol::{Name, PlayerId, Role},
};

use super::{Command, Menu, MenuItem, Online, Page, ServerKind};
use crate::wording;

/// The teams that the person can pick, until they have played a round.
pub(super) fn team_items(session: &Session) -> Vec<MenuItem> {
    let Some(room) = session.room() else { return Vec::new() };
    let has_played = session
        .game()
        .is_some_and(|game| !game.is_over() && game.position_of(room.me.id).is_some());
    let Some(seat) = room.seat_of(room.me.id).filter(|_| !has_played) else {
        return Vec::new();
    };
    let picked = room.picked_team(seat);
    let others = room.options.teams.all().iter().filter(|&&team| Some(team) != picked);
    let others = others.map(|&team| {
        let verb = if room.team(seat) == Some(team) { "Stay in" } else { "Join" };
        MenuItem::new(format!("{verb} {}", team.name()), Command::PickTeam(Some(team)))
    });
    others.chain(picked.map(|_| MenuItem::new("Any team", Command::PickTeam(None)))).collect()
}

/// Everyone else who is named in the room, or only the people among them.
fn others(room: &RoomInfo, only_people: bool) -> impl Iterator<Item = (PlayerId, &Name)> {
    let seated = room
        .seated()
        .filter(move |seat| !(only_people && seat.bot))
        .map(|seat| (seat.id, &seat.name));
    let unseated = room.state.queue.iter().chain(&room.state.watchers);
    seated.chain(unseated.map(|it| (it.id, &it.name))).filter(|&(id, _)| id != room.me.id)
}

fn choice<'a>(
    verb: &str,
    people: impl Iterator<Item = (PlayerId, &'a Name)>,
    command: fn(PlayerId) -> Command,
) -> Command {
    let items = people.map(|(id, name)| MenuItem::new(format!("{verb} {name}"), command(id)));
    Command::Show(Box::new(Menu::new("Menu".to_owned(), items.collect())))
}

impl Online {
    pub(super) fn menu_items(&self) -> Vec<MenuItem> {
        if self.session.room().is_none() {
            let invite = MenuItem::new("Invite", Command::ShowInvitation);
            let player = if self.is_tv() {
                None
            } else {
                Some(MenuItem::new("Player", Command::ShowPlayerMenu))
            };
            let leave = MenuItem::new("Lobby", Command::CloseTournament);
            return self
                .tournament_offers()
                .into_iter()
                .chain([invite])
                .chain(self.host_item())
                .chain(player)
                .chain([leave])
                .collect();
        }
        let mut items = Vec::new();
        if self.session.own_match().is_some() {
            items.extend([("Resign", Command::Resign), ("Leave", Command::Leave)]);
        } else if let Some(room) = self.session.room() {
            items.extend(
                (room.is_mine() && self.are_only_bots_left(room))
                    .then_some(("End it: lowest wins", Command::EndRound)),
            );
            items.extend(
                self.session
                    .way_to_match()
                    .filter(|_| !self.is_tv())
                    .map(|way| ("Go to your match", Command::Enter(way))),
            );
            let role = match room.my_role() {
                Role::Play => ("Only watch", Command::TakeRole(Role::Watch)),
                Role::Watch if room.has_free_seat() => {
                    ("Take a seat", Command::TakeRole(Role::Play))
                }
                Role::Watch => ("Queue to play", Command::TakeRole(Role::Play)),
            };
            items.extend((!room.is_booked()).then_some(role));
            let is_casual = !room.is_booked()
                && !room.state.locked
                && !matches!(self.server, ServerKind::Private { .. });
            let finds_one = is_casual && !room.options.is_for_battles();
            items.extend(finds_one.then_some(("Next opponent", Command::NextOpponent)));
            items.push(("Rules and options", Command::ShowRules));
            if self.current_match.last_replay().is_some() {
                items.extend([
                    ("Watch the replay", Command::ShowReplay),
                    ("Review the match", Command::ShowReview),
                    ("See the charts", Command::ShowCharts),
                ]);
            }
            if room.is_mine() {
                let has_space = room.has_free_seat() || !room.options.is_for_battles();
                let can_fill = room.has_free_seat() && room.options.is_for_battles();
                items.extend(has_space.then_some(("Add a bot", Command::AddBot(Level::EASY))));
                items.extend(
                    can_fill.then_some(("Fill with bots", Command::FillWithBots(Level::EASY))),
                );
                items.push(("Kick someone", choice("Kick", others(room, false), Command::Kick)));
                let can_hand_over = others(room, true).next().is_some();
                items.extend(can_hand_over.then(|| {
                    (
                        "Hand over the room",
                        choice("Give it to", others(room, true), Command::HandOver),
                    )
                }));
            }
            items.extend(self.host_item().map(|item| ("Host", item.command)));
            items.extend(self.organisers_menu().map(|menu| ("Organise", menu)));
            let leave =
                if room.is_booked() && self.is_at_tournament() { "Tournament" } else { "Leave" };
            if !matches!(self.server, ServerKind::Private { .. }) && !self.is_tv() {
                items.push(("Player", Command::ShowPlayerMenu));
            }
            items.extend([("Settings", Command::ShowSettings), (leave, Command::Leave)]);
        }
        let mut items: Vec<_> =
            items.into_iter().map(|(label, command)| MenuItem::new(label, command)).collect();
        items.splice(0..0, team_items(&self.session));
        items
    }

    fn are_only_bots_left(&self, room: &RoomInfo) -> bool {
        let Some(game) = self.session.game().filter(|it| !it.is_at_rest()) else { return false };
        let is_bot = |seat: usize| room.seated().any(|it| it.bot && it.id == game.players()[seat]);
        game.battle().is_some_and(|it| it.series().battle().survivors().all(is_bot))
    }

    /// For a front end with buttons: the menu, and what has only a key elsewhere.
    pub fn offers(&self) -> Vec<MenuItem> {
        let mut items = Vec::new();
        if let Some(room) = self.session.room().filter(|_| self.session.own_match().is_none()) {
            let in_match = self.page() == Page::Match;
            let is_called = self.current_match.is_over() && room.my_seat().is_some();
            let ready = match in_match {
                true => {
                    self.current_match.rematch_label(&self.session).or(is_called
                        .then_some(if room.is_booked() { "go on" } else { "to your seat" }))
                }
                false => room
                    .my_seat()
                    .filter(|_| {
                        !(room.state.playing || room.is_booked() && self.current_match.is_over())
                    })
                    .map(|seat| if seat.ready { "not yet" } else { "ready" }),
            };
            items.extend(
                ready.map(|label| MenuItem::new(wording::capitalised(label), Command::Ready)),
            );
            items.extend(self.room.open_offer(room).map(|full| {
                MenuItem::new(
                    format!("Queue in {}: {}", full.name, wording::pairing(full)),
                    Command::AcceptQueueOffer,
                )
            }));
            let other_view = match (in_match, self.current_match.is_over()) {
                (true, _) => "Warm up",
                (false, true) => "Show the result",
                (false, false) => "Watch the match",
            };
            items.extend(
                self.session.game().map(|_| MenuItem::new(other_view, Command::SwitchView)),
            );
        }
        items.extend(self.menu_items());
        items
    }
}
