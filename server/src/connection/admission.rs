//! Whether a client may be on the server, and with what powers.

use minoduel_platform::addresses;
use minoduel_shared::{
    Time,
    protocol::{ClientMessage, Credentials, HostAction, Line, ServerMessage},
};

use super::{Connection, Query};
use crate::{origin::Distance, profile::Profile, refusal::Refusal, room::Command};

impl Connection {
    pub(super) fn profile(&self) -> Profile {
        let client = &self.finder.client;
        Profile {
            name: client.anonymous.is_none().then(|| client.hello.name.clone()),
            is_name_settled: self.is_name_settled,
            token: client.token,
            secret: client.secret,
            device: self.device,
            player: client.player,
            address: client.origin.address,
            is_host: client.is_host,
        }
    }

    /// Call it when anything about the client has changed. An error ends the connection.
    pub(super) fn check_profile(&self, now: Time) -> Result<(), Refusal> {
        let profile = self.profile();
        self.server.moderator.sanctions.check_entry(now, &profile)?;
        self.server.people.describe(self.id(), profile);
        Ok(())
    }

    fn admit(&mut self, now: Time, password: Option<&Line>) -> Result<(), Refusal> {
        let client = &self.finder.client;
        if !(self.is_admitted || client.is_host || client.origin.distance == Distance::SameProgram)
        {
            self.server.access.check_password(now, client.origin.address, password)?;
        }
        self.is_admitted = true;
        self.check_profile(now)
    }

    pub(super) fn present(&mut self, now: Time, credentials: Credentials) -> Result<(), Refusal> {
        let Credentials { password, host_key, device } = credentials;
        let client = &mut self.finder.client;
        client.is_host = host_key.is_some_and(|key| self.server.access.is_host_key(key));
        (self.device, self.has_credentials) = (device.map(Into::into), true);
        self.admit(now, password.as_ref())?;
        let client = &self.finder.client;
        let password = self.server.settings.password.clone().filter(|_| client.is_host);
        let address = client
            .origin
            .address
            .is_loopback()
            .then(|| addresses::for_others(self.server.settings.listen));
        let address = address
            .flatten()
            .map(|it| [&it, &addresses::page_url(&it)].map(|text| Line::lossy(text)));
        client.outbox.send(&ServerMessage::Admitted { is_host: client.is_host, address, password });
        Ok(())
    }

    /// Holds a message to the server's password. Protocol 1 has a place for only a room's, so the
    /// server's is taken there too, and such a client's claim waits until it has been given.
    pub(super) fn screen(&mut self, now: Time, message: &mut ClientMessage) -> Result<(), Refusal> {
        match message {
            ClientMessage::Enter(request) if self.server.access.has_password() => {
                // On its way back to a locked room, such a client gives only that room's.
                self.is_admitted |= self.finder.is_return(request);
                self.admit(now, request.password.as_ref())?;
                if !self.has_credentials {
                    request.password.take_if(|it| self.server.access.is_password(it));
                }
                Ok(())
            }
            ClientMessage::Claim(_) if self.server.access.has_password() => Ok(()),
            ClientMessage::Ping { .. } | ClientMessage::Credentials(_) => Ok(()),
            _ if self.is_admitted => Ok(()),
            _ => self.admit(now, None),
        }
    }

    pub(super) fn act_as_host(&self, now: Time, action: HostAction) -> Result<Query, Refusal> {
        if !self.finder.client.is_host {
            return Err(Refusal::NotHost);
        }
        let take_room = || {
            let room = self.finder.room().ok_or(Refusal::NotInRoom)?;
            if room.inspect(|room| room.booking().is_some()).ok_or(Refusal::RoomClosed)? {
                return Err(Refusal::NoOwner);
            }
            room.tell(now, Command::TakeOver(self.id()));
            Ok(())
        };
        self.server
            .moderator
            .act(now, action, take_room)
            .map(|answer| Query::Stored(Box::new(answer)))
    }
}
