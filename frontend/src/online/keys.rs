//! Which command each key gives. The rest play a board.

use minoduel_shared::{bot::Level, engine::Action, protocol::Role};

use super::{Command, Online, Page, SeatChoice};
use crate::{
    Context,
    input::{Binding, Key, KeyEvent},
};

impl Online {
    /// Whether a press is to do nothing at all, not even in a dialog.
    pub fn ignores(&self, cx: Context, key: Key, repeat: bool) -> bool {
        self.page() == Page::Match && self.current_match.ignores_keys(cx.now)
            || repeat && matches!(key, Key::Enter | Key::Esc)
    }

    /// Whether the person's own board is in view. Keys may be meant for it even after its game.
    pub fn has_board(&self) -> bool {
        matches!(self.page(), Page::Room | Page::WarmUp)
            || self.page() == Page::Match && self.session.game().is_some_and(|game| game.has_seat())
    }

    /// Takes a key that no dialog wants. Gives back a press that is for a list.
    pub fn key(&mut self, cx: Context, event: KeyEvent) -> Option<Key> {
        self.session.end_due_ticks(cx.now);
        if let KeyEvent::Press { key, repeat } = event {
            if let Some(command) = self.command_for(cx, key, repeat) {
                self.command(cx, command);
                return None;
            }
            if matches!(self.page(), Page::Lobby | Page::Records | Page::Tournament) {
                return Some(key);
            }
        }
        self.play(cx, Some(event));
        None
    }

    fn command_for(&self, cx: Context, key: Key, repeat: bool) -> Option<Command> {
        let binding = cx.input.keymap.lookup(key);
        let letter = key.us_char().filter(|&letter| {
            cx.input.keymap.is_free(letter) && !repeat && self.session.own_match().is_none()
        });
        Some(match (self.page(), key) {
            (_, Key::Esc | Key::Enter) if self.has_failed() => Command::Back,
            (Page::Waiting | Page::Lobby | Page::Records, Key::Esc) => Command::Back,
            (Page::Failure | Page::Waiting, _) => return None,
            _ if self.has_failed() && !matches!(letter, Some('r' | 's' | 'm')) => return None,
            _ if binding == Some(Binding::Help) => Command::ShowHelp,
            (Page::Lobby | Page::Records, _) => return None,
            (_, Key::Esc) => Command::ShowMenu,
            (Page::Tournament, Key::Tab) => Command::ShowTab(self.next_tab()),
            (Page::Tournament, _) => match key.us_char().filter(|_| !repeat)? {
                'i' => Command::ShowInvitation,
                'w' if !self.is_tv() => Command::SwitchView,
                _ => return None,
            },
            (Page::WarmUp, Key::Tab) => Command::SwitchView,
            (Page::WarmUp, _) => return None,
            (_, Key::Enter) => Command::Ready,
            (_, Key::Tab) => Command::SwitchView,
            _ if binding == Some(Binding::Chat) => Command::ShowChat,
            (Page::Match, _) if let Some(choice) = self.seat_choice(binding, key, repeat) => {
                Command::ChooseSeat(choice)
            }
            _ => return self.command_for_letter(letter?),
        })
    }

    fn seat_choice(&self, binding: Option<Binding>, key: Key, repeat: bool) -> Option<SeatChoice> {
        let is_watching =
            self.session.game().filter(|it| it.battle().is_some())?.player().is_none();
        Some(match binding {
            Some(Binding::Targeting) if !repeat => SeatChoice::Cycle,
            Some(Binding::NextSeat) => SeatChoice::Step { forward: true },
            Some(Binding::Act(action @ (Action::Left | Action::Right)))
                if is_watching && !repeat =>
            {
                SeatChoice::Step { forward: action == Action::Right }
            }
            Some(_) => return None,
            None => SeatChoice::Numbered(key.us_char()?.to_digit(10)? as usize),
        })
    }

    fn command_for_letter(&self, letter: char) -> Option<Command> {
        let room = self.session.room()?;
        Some(match letter {
            'i' => Command::ShowInvitation,
            'r' => Command::ShowReplay,
            'm' => Command::ShowReview,
            's' => Command::ShowCharts,
            'o' => Command::ShowRules,
            'q' if room.is_booked() => return None,
            'q' if room.my_role() == Role::Watch => Command::TakeRole(Role::Play),
            'q' => Command::AcceptQueueOffer,
            'b' if room.is_mine() => Command::AddBot(Level::EASY),
            _ => return None,
        })
    }
}
