//! Which commands are offered in a room or at a tournament.

use minoduel_session::{RoomInfo, Session};
use minoduel_shared::protocol::{Name, PlayerId, Role};
use minoduel_words::say;

use super::{
    command::{BotPlace, Command, Menu, MenuItem},
    current_match::CurrentMatch,
    host_menus::host_item,
    lobby::Lobby,
    page::Page,
    room::{Room, changeable_bots, team_items},
    server_kind::ServerKind,
    sharing::profiles_item,
    tournament::TournamentPage,
};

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
    title: &str,
    people: impl Iterator<Item = (PlayerId, &'a Name)>,
    command: fn(PlayerId) -> Command,
) -> Option<MenuItem> {
    let items: Vec<_> = people.map(|(id, name)| MenuItem::new(&**name, command(id))).collect();
    (!items.is_empty()).then(|| MenuItem::submenu(title, items))
}

/// All that decides what is offered.
pub(super) struct Menus<'a> {
    pub session: &'a Session,
    pub server: &'a ServerKind,
    pub page: Page,
    pub lobby: &'a Lobby,
    pub room: &'a Room,
    pub current_match: &'a CurrentMatch,
    pub tournament: &'a TournamentPage,
}

impl Menus<'_> {
    /// The menu, with saying ready in front, which has a key of its own.
    pub fn all(&self) -> Vec<MenuItem> {
        let room = if self.session.own_match().is_none() { self.session.room() } else { None };
        let ready = room
            .and_then(|room| self.ready_label(room))
            .map(|it| MenuItem::new(it, Command::Ready));
        ready.into_iter().chain(self.items()).collect()
    }

    pub fn items(&self) -> Vec<MenuItem> {
        let Some(room) = self.session.room() else { return self.tournament_items() };
        let mut items = team_items(self.session);
        if self.session.own_match().is_some() {
            items.extend([
                MenuItem::new(say!(resign), Command::Resign),
                MenuItem::new(say!(leave), Command::Leave),
            ]);
            return items;
        }
        items.extend(self.ways_to_play(room));
        let is_public = !self.server.is_private() && !self.tournament.is_tv();
        let invitation = is_public.then(|| MenuItem::new(say!(invite), Command::ShowInvitation));
        let (early, late) =
            if room.has_free_seat() { (invitation, None) } else { (None, invitation) };
        items.extend(early);
        if self.current_match.last_replay().is_some() {
            items.extend([
                MenuItem::new(say!(review_game), Command::ShowReview),
                MenuItem::new(say!(watch_replay), Command::ShowReplay),
                MenuItem::new(say!(charts), Command::ShowCharts),
            ]);
        }
        items.extend(self.other_view());
        if room.is_mine() {
            items.extend(owners_items(room));
        }
        items.push(MenuItem::new(say!(rules_and_options), Command::ShowRules));
        items.extend(late);
        if is_public {
            let everyone = others(room, false).map(|(_, name)| name).chain([&room.me.name]);
            items.extend(profiles_item(everyone.cloned()));
        }
        // Hosting from a terminal starts in a room, so its host may never have seen the lobby.
        if is_public && self.session.is_host() && !room.is_booked() {
            let (title, cost) = (say!(new_tournament), Some(say!(new_tournament_leaves_room)));
            let question = Menu::question(
                title.to_owned(),
                cost,
                say!(continue_on),
                Command::NewTournament(None),
            );
            items.push(MenuItem::new(title, question));
        }
        items.extend(host_item(self.session));
        items.extend(
            self.tournament
                .organisers_menu(self.session)
                .map(|it| MenuItem::new(say!(organise), it)),
        );
        items.extend(is_public.then(|| MenuItem::new(say!(your_name), Command::ShowPlayerMenu)));
        items.push(MenuItem::new(say!(settings), Command::ShowSettings));
        let is_for_tournament = room.is_booked() && self.tournament.is_open();
        items.push(MenuItem::new(
            if is_for_tournament { say!(tournament) } else { say!(leave) },
            Command::Leave,
        ));
        items
    }

    fn ways_to_play(&self, room: &RoomInfo) -> Vec<MenuItem> {
        let mut items = Vec::new();
        let mut offer = |label: &str, command| items.push(MenuItem::new(label, command));
        if room.is_mine() && self.are_only_bots_left(room) {
            offer(say!(end_round), Command::EndRound);
        }
        if !self.tournament.is_tv()
            && let Some(way) = self.session.way_to_match()
        {
            offer(say!(go_to_match), Command::Enter(way));
        }
        if !room.is_booked()
            && !self.tournament.is_tv()
            && let Some((name, is_check_in)) = self.lobby.sign_up()
        {
            offer(&say!(sign_up_for, name, is_check_in), Command::SignUp(name.clone()));
        }
        match room.my_role() {
            _ if room.is_booked() => {}
            Role::Play => offer(say!(spectate), Command::TakeRole(Role::Watch)),
            Role::Watch if room.has_free_seat() => {
                offer(say!(take_seat), Command::TakeRole(Role::Play))
            }
            Role::Watch => offer(say!(join_queue), Command::TakeRole(Role::Play)),
        }
        if let Some(full) = self.room.open_offer(room) {
            offer(&say!(queue_elsewhere, room = full.name), Command::AcceptQueueOffer);
        }
        let is_casual = !room.is_booked() && !room.state.locked && !self.server.is_private();
        if is_casual && !room.options.is_for_battles() {
            offer(say!(next_opponent), Command::NextOpponent);
        }
        items
    }

    fn other_view(&self) -> Option<MenuItem> {
        self.session.game()?;
        let label = match (self.page, self.current_match.is_over()) {
            (Page::Match, _) => say!(warm_up),
            (_, true) => say!(show_result),
            (_, false) => say!(watch_the_match),
        };
        Some(MenuItem::new(label, Command::SwitchView))
    }

    fn tournament_items(&self) -> Vec<MenuItem> {
        let mut items = self.tournament.offers(self.session);
        if self.tournament.is_tv() {
            items.push(MenuItem::new(say!(invite), Command::ShowInvitation));
        }
        items.extend(self.tournament.records(self.session));
        items.extend(host_item(self.session));
        if !self.tournament.is_tv() {
            items.push(MenuItem::new(say!(your_name), Command::ShowPlayerMenu));
        }
        items.push(MenuItem::new(say!(settings), Command::ShowSettings));
        items.push(MenuItem::new(say!(lobby), Command::CloseTournament));
        items
    }

    fn are_only_bots_left(&self, room: &RoomInfo) -> bool {
        let Some(game) = self.session.game().filter(|it| !it.is_at_rest()) else { return false };
        let is_bot = |seat: usize| room.seated().any(|it| it.bot && it.id == game.players()[seat]);
        game.battle().is_some_and(|it| it.series().battle().survivors().all(is_bot))
    }

    fn ready_label(&self, room: &RoomInfo) -> Option<&'static str> {
        let (seat, is_over) = (room.my_seat()?, self.current_match.is_over());
        match self.page {
            Page::Match if let Some(label) = self.current_match.rematch_label(self.session) => {
                Some(label)
            }
            Page::Match if is_over => {
                Some(if room.is_booked() { say!(continue_on) } else { say!(back_to_room) })
            }
            Page::Match => None,
            _ if room.state.playing || room.is_booked() && is_over => None,
            _ => Some(if seat.ready { say!(not_ready) } else { say!(ready) }),
        }
    }
}

fn owners_items(room: &RoomInfo) -> Vec<MenuItem> {
    let mut items = Vec::new();
    let mut offer =
        |label: &str, place| items.push(MenuItem::new(label, Command::AskForBot(place)));
    if room.has_free_seat() && room.options.is_for_battles() {
        offer(say!(fill_with_bots), BotPlace::FreeSeats);
    }
    if room.has_free_seat() {
        offer(say!(add_bot), BotPlace::OneSeat);
    }
    if let Some(bot) = changeable_bots(room).next() {
        offer(say!(change_bot), BotPlace::InsteadOf(bot));
    }
    items.extend(choice(say!(kick_someone), others(room, false), Command::Kick));
    items.extend(choice(say!(hand_over_room), others(room, true), Command::HandOver));
    items
}
