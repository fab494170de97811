//! Keeps a client up to date with the tournament that it follows.

use std::time::Duration;

use minoduel_shared::{
    Time,
    protocol::{Following, ServerMessage},
};

use super::Connection;
use crate::tournament::PICTURE_INTERVAL;

/// However fast a tournament changes, a client is sent it no oftener.
const NEWS_INTERVAL: Duration = Duration::from_millis(300);

pub(super) struct Follower {
    following: Following,
    pub due: Time,
    news_due: Time,
    /// The edition that it has, or within that `None` if it has been told that there is none.
    told: Option<Option<u64>>,
    had_pictures: bool,
}

impl Follower {
    /// It has missed messages.
    pub fn forget(&mut self) {
        (self.told, self.had_pictures) = (None, true);
    }
}

impl Connection {
    pub(super) fn follow(&mut self, now: Time, following: Option<Following>) {
        self.follower = following.map(|following| {
            Box::new(Follower {
                following,
                due: now,
                news_due: now,
                told: None,
                had_pictures: true,
            })
        });
        self.send_news(now);
    }

    /// Sends what is new, if it is time to look.
    pub(super) fn send_news(&mut self, now: Time) {
        let Some(mut follower) = self.follower.take_if(|follower| follower.due <= now) else {
            return;
        };
        let (feed, client) = (&self.server.tournaments.feed, &self.finder.client);
        let outbox = &client.outbox;
        let posted = feed.find(now, follower.following.name.as_ref());
        let edition = posted.as_ref().map(|posted| posted.edition);
        if now >= follower.news_due && follower.told.replace(edition) != Some(edition) {
            follower.news_due = now + NEWS_INTERVAL;
            let role = posted.as_ref().map(|it| it.role_of(&client.profile)).unwrap_or_default();
            let age = now.saturating_sub(posted.as_ref().map_or(now, |it| it.at)).into();
            outbox.send(&ServerMessage::TournamentRole {
                followed: follower.following.name.clone(),
                role,
                age,
            });
            match &posted {
                Some(posted) => outbox.push(posted.message.clone()),
                None => outbox.send(&ServerMessage::Tournament(None)),
            }
        }
        follower.due = now + NEWS_INTERVAL;
        if follower.following.wants_boards {
            let open = posted.as_deref().filter(|it| !it.summary.state.is_over());
            let pictures = feed.pictures(now, open, &self.server.lobby);
            if std::mem::replace(&mut follower.had_pictures, pictures.has_any) || pictures.has_any {
                outbox.push(pictures.message);
            }
            follower.due = now + PICTURE_INTERVAL;
        }
        self.follower = Some(follower);
    }
}
