//! Announcing a server on the LAN by mDNS, and looking for one.

use std::net::SocketAddr;

use mdns_sd::{IfKind, ServiceDaemon, ServiceEvent, ServiceInfo};
use minoduel_shared::protocol::VERSION;

use crate::addresses::{best_first, is_dialable};

const SERVICE: &str = "_minoduel._tcp.local.";

/// The daemon joins multicast groups as soon as it starts, so none is made unless it is wanted.
struct Daemon(ServiceDaemon);

impl Drop for Daemon {
    fn drop(&mut self) {
        // The daemon may have stopped already.
        let _ = self.0.shutdown();
    }
}

/// Announces a server until it is dropped.
pub struct Announcement {
    daemon: Daemon,
    full_name: String,
}

impl Announcement {
    pub fn start(name: &str, listen: SocketAddr) -> Result<Self, mdns_sd::Error> {
        let id = format!("minoduel-{:08x}", rand::random::<u32>());
        let (host, version) = (format!("{id}.local."), VERSION.to_string());
        let text = [("name", name), ("protocol", &version)];
        let service = match listen.ip() {
            any if any.is_unspecified() => {
                ServiceInfo::new(SERVICE, &id, &host, (), listen.port(), &text[..])?
                    .enable_addr_auto()
            }
            one => ServiceInfo::new(SERVICE, &id, &host, one, listen.port(), &text[..])?,
        };
        let (daemon, full_name) =
            (Daemon(ServiceDaemon::new()?), service.get_fullname().to_owned());
        if listen.is_ipv4() {
            // Its IPv6 addresses would be announced too, and nothing listens there.
            daemon.0.disable_interface(IfKind::IPv6)?;
        }
        daemon.0.register(service)?;
        Ok(Self { daemon, full_name })
    }
}

impl Drop for Announcement {
    fn drop(&mut self) {
        // The daemon may have stopped already.
        let _ = self.daemon.0.unregister(&self.full_name);
    }
}

/// All that is known so far of where one server is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Announced {
    /// The same each time that this server is heard of.
    pub id: String,
    /// The likeliest first.
    pub addresses: Vec<SocketAddr>,
}

/// Looks for servers on the LAN until it is dropped.
pub struct LanSearch {
    _daemon: Daemon,
    events: mdns_sd::Receiver<ServiceEvent>,
}

impl LanSearch {
    /// Gives `None` if `MINODUEL_DISCOVERY` is set to anything but on.
    pub fn start() -> Option<Result<Self, mdns_sd::Error>> {
        let setting = std::env::var("MINODUEL_DISCOVERY").unwrap_or("on".to_owned());
        (minoduel_shared::fields::flag(&setting) == Ok(true)).then(|| {
            let daemon = Daemon(ServiceDaemon::new()?);
            Ok(Self { events: daemon.0.browse(SERVICE)?, _daemon: daemon })
        })
    }

    /// The next server that is heard of. It may have been heard of before, at fewer addresses.
    pub async fn next(&mut self) -> Option<Announced> {
        loop {
            if let ServiceEvent::ServiceResolved(service) = self.events.recv_async().await.ok()? {
                let ips = service.addresses.iter().map(mdns_sd::ScopedIp::to_ip_addr);
                let ips = best_first(ips.filter(|ip| is_dialable(*ip)).collect());
                let addresses =
                    ips.into_iter().map(|ip| SocketAddr::new(ip, service.port)).collect();
                return Some(Announced { id: service.fullname, addresses });
            }
        }
    }
}
