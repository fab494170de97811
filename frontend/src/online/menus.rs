//! Which commands are offered: in a menu, or as buttons that are always in view.

use minoduel_session::{RoomInfo, Session};
use minoduel_shared::protocol::{Name, PlayerId, Role};

use super::{
    command::{BotPlace, Command, Menu, MenuItem},
    current_match::CurrentMatch,
    host_menus::host_item,
    page::Page,
    room::{Room, changeable_bots, team_items},
    server_kind::ServerKind,
    tournament::TournamentPage,
};
use crate::wording;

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

/// All that decides what is offered.
pub(super) struct Menus<'a> {
    pub session: &'a Session,
    pub server: &'a ServerKind,
    pub page: Page,
    pub room: &'a Room,
    pub current_match: &'a CurrentMatch,
    pub tournament: &'a TournamentPage,
}

impl Menus<'_> {
    pub fn items(&self) -> Vec<MenuItem> {
        let Some(room) = self.session.room() else { return self.tournament_items() };
        let mut items = team_items(self.session);
        let mut offer = |label: &str, command| items.push(MenuItem::new(label, command));
        if self.session.own_match().is_some() {
            offer("Resign", Command::Resign);
            offer("Leave", Command::Leave);
            return items;
        }
        let (is_tv, is_private) = (self.tournament.is_tv(), self.server.is_private());
        if room.is_mine() && self.are_only_bots_left(room) {
            offer("End it: lowest wins", Command::EndRound);
        }
        if !is_tv && let Some(way) = self.session.way_to_match() {
            offer("Go to your match", Command::Enter(way));
        }
        match room.my_role() {
            _ if room.is_booked() => {}
            Role::Play => offer("Only watch", Command::TakeRole(Role::Watch)),
            Role::Watch if room.has_free_seat() => {
                offer("Take a seat", Command::TakeRole(Role::Play))
            }
            Role::Watch => offer("Queue to play", Command::TakeRole(Role::Play)),
        }
        let is_casual = !room.is_booked() && !room.state.locked && !is_private;
        if is_casual && !room.options.is_for_battles() {
            offer("Next opponent", Command::NextOpponent);
        }
        offer("Rules and options", Command::ShowRules);
        if self.current_match.last_replay().is_some() {
            offer("Watch the replay", Command::ShowReplay);
            offer("Review the match", Command::ShowReview);
            offer("See the charts", Command::ShowCharts);
        }
        if room.is_mine() {
            owners_items(room, &mut offer);
        }
        if let Some(item) = host_item(self.session) {
            offer(&item.label, item.command);
        }
        if let Some(menu) = self.tournament.organisers_menu(self.session) {
            offer("Organise", menu);
        }
        if !is_private && !is_tv {
            offer("Invite", Command::ShowInvitation);
            offer("Player", Command::ShowPlayerMenu);
        }
        offer("Settings", Command::ShowSettings);
        offer(
            if room.is_booked() && self.tournament.is_open() { "Tournament" } else { "Leave" },
            Command::Leave,
        );
        items
    }

    fn tournament_items(&self) -> Vec<MenuItem> {
        let mut items = self.tournament.offers(self.session);
        items.push(MenuItem::new("Invite", Command::ShowInvitation));
        items.extend(self.tournament.exports(self.session));
        items.extend(host_item(self.session));
        if !self.tournament.is_tv() {
            items.push(MenuItem::new("Player", Command::ShowPlayerMenu));
        }
        items.push(MenuItem::new("Lobby", Command::CloseTournament));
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
        if self.session.own_match().is_none()
            && let Some(room) = self.session.room()
        {
            if let Some(label) = self.ready_label(room) {
                items.push(MenuItem::new(wording::capitalised(label), Command::Ready));
            }
            if let Some(full) = self.room.open_offer(room) {
                let label = format!("Queue in {}: {}", full.name, wording::pairing(full));
                items.push(MenuItem::new(label, Command::AcceptQueueOffer));
            }
            let other_view = match (self.page, self.current_match.is_over()) {
                (Page::Match, _) => "Warm up",
                (_, true) => "Show the result",
                (_, false) => "Watch the match",
            };
            if self.session.game().is_some() {
                items.push(MenuItem::new(other_view, Command::SwitchView));
            }
        }
        items.extend(self.items());
        items
    }

    fn ready_label(&self, room: &RoomInfo) -> Option<&'static str> {
        let (seat, is_over) = (room.my_seat()?, self.current_match.is_over());
        match self.page {
            Page::Match if let Some(label) = self.current_match.rematch_label(self.session) => {
                Some(label)
            }
            Page::Match if is_over => Some(if room.is_booked() { "go on" } else { "to your seat" }),
            Page::Match => None,
            _ if room.state.playing || room.is_booked() && is_over => None,
            _ => Some(if seat.ready { "not yet" } else { "ready" }),
        }
    }
}

fn owners_items(room: &RoomInfo, offer: &mut impl FnMut(&str, Command)) {
    let is_for_battles = room.options.is_for_battles();
    if room.has_free_seat() || !is_for_battles {
        offer("Add a bot", Command::AskForBot(BotPlace::OneSeat));
    }
    if room.has_free_seat() && is_for_battles {
        offer("Fill with bots", Command::AskForBot(BotPlace::FreeSeats));
    }
    if let Some(bot) = changeable_bots(room).next() {
        offer("Change the bot", Command::AskForBot(BotPlace::InsteadOf(bot)));
    }
    offer("Kick someone", choice("Kick", others(room, false), Command::Kick));
    if others(room, true).next().is_some() {
        offer("Hand over the room", choice("Give it to", others(room, true), Command::HandOver));
    }
}
