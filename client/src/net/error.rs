//! Why a server cannot be reached, with what to do about it.

use std::io::ErrorKind;

use minoduel_shared::protocol::{
    self, MAX_SERVER_BYTES, Sentence, VERSION, VERSIONS_HEADER, channel::ChannelError,
};
use minoduel_words::say;
use tokio_tungstenite::tungstenite::{
    Error,
    http::{Response, StatusCode},
};

use crate::address::Address;

#[derive(Clone, Debug, thiserror::Error)]
pub enum LinkError {
    #[error(
        "{}", say!(link_refused, address = .0))]
    Refused(Address),
    #[error(
        "{}", say!(link_silent, address = .0))]
    Silent(Address),
    #[error("{}", say!(link_unreachable, address = .0, why = .1))]
    Unreachable(Address, Sentence),
    #[error("{}", say!(link_stranger, address = .0, why = .1))]
    Stranger(Address, Sentence),
    #[error(
        "{}", say!(link_behind_proxy, address = .0, status = .1))]
    BehindProxy(Address, u16),
    #[cfg(feature = "tls")]
    #[error("{}", say!(link_certificate, address = .0, fault = .1))]
    Certificate(Address, &'static str),
    #[error("{}", say!(link_tls, address = .0, why = .1))]
    Tls(Address, Sentence),
    #[error("{}", say!(link_version, address, theirs, ours = VERSION, is_newer = *theirs > VERSION))]
    Version { address: Address, theirs: u32 },
    #[error("{}", say!(link_damaged, why = .0))]
    Damaged(ChannelError),
    /// In the words of the server.
    #[error("{0}")]
    Stated(Sentence),
    #[error("{}", say!(link_lost))]
    Lost,
    #[error("{}", say!(link_too_large, limit = MAX_SERVER_BYTES / 1024))]
    TooLarge,
}

impl LinkError {
    /// Whether connecting again would only give the same.
    pub fn is_final(&self) -> bool {
        matches!(self, Self::Version { .. } | Self::TooLarge)
    }

    pub(super) fn of_connecting(address: Address, error: Error) -> Self {
        let cause = |error: &dyn ToString| Sentence::lossy(&error.to_string());
        match error {
            #[cfg(feature = "tls")]
            Error::Io(error) if let Some(fault) = certificate_fault(&error) => {
                Self::Certificate(address, fault)
            }
            Error::Io(error) => match error.kind() {
                ErrorKind::ConnectionRefused => Self::Refused(address),
                ErrorKind::InvalidData => Self::Tls(address, cause(&error)),
                _ => Self::Unreachable(address, cause(&error)),
            },
            Error::Tls(_) | Error::Url(_) => Self::Tls(address, cause(&error)),
            Error::Http(response) => Self::of_response(address, &response),
            other => Self::Stranger(address, cause(&other)),
        }
    }

    fn of_response(address: Address, response: &Response<Option<Vec<u8>>>) -> Self {
        let header = |name| response.headers().get(name).and_then(|value| value.to_str().ok());
        let theirs = header(VERSIONS_HEADER).and_then(|list| protocol::versions_in(list).max());
        let body = if header("content-type") == Some("text/plain") {
            response.body().as_deref()
        } else {
            None
        };
        match (response.status(), theirs, body) {
            (StatusCode::UPGRADE_REQUIRED, Some(theirs), _) => Self::Version { address, theirs },
            (StatusCode::SERVICE_UNAVAILABLE, _, Some(body)) => {
                Self::Stated(Sentence::lossy(&String::from_utf8_lossy(body)))
            }
            (
                status @ (StatusCode::BAD_GATEWAY
                | StatusCode::SERVICE_UNAVAILABLE
                | StatusCode::GATEWAY_TIMEOUT),
                ..,
            ) => Self::BehindProxy(address, status.as_u16()),
            (status, ..) => Self::Stranger(address, Sentence::lossy(&format!("HTTP {status}"))),
        }
    }
}

/// What is wrong with the certificate, if that is the trouble, and what to do about it.
#[cfg(feature = "tls")]
fn certificate_fault(error: &std::io::Error) -> Option<&'static str> {
    use rustls::CertificateError::*;
    let rustls::Error::InvalidCertificate(fault) = error.get_ref()?.downcast_ref()? else {
        return None;
    };
    Some(match fault {
        Expired | ExpiredContext { .. } => say!(certificate_expired),
        NotValidYet | NotValidYetContext { .. } => say!(certificate_early),
        NotValidForName | NotValidForNameContext { .. } => {
            say!(certificate_name)
        }
        _ => {
            say!(certificate_untrusted)
        }
    })
}
