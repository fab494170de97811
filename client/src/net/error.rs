//! Why a server cannot be reached, with what to do about it.

use std::io::ErrorKind;

use minoduel_shared::protocol::{
    self, MAX_SERVER_BYTES, Sentence, VERSION, VERSIONS_HEADER, channel::ChannelError,
};
use tokio_tungstenite::tungstenite::{
    Error,
    http::{Response, StatusCode},
};

use crate::address::Address;

#[derive(Clone, Debug, thiserror::Error)]
pub enum LinkError {
    #[error(
        "nothing is listening at {0}; check the address, or start a server there with `minoduel host`"
    )]
    Refused(Address),
    #[error(
        "{0} does not answer; check the address, and that the host's firewall lets the port through"
    )]
    Silent(Address),
    #[error("cannot reach {0} ({1}); check the address and your network")]
    Unreachable(Address, Sentence),
    #[error("what answers at {0} is not a minoduel server ({1}); check the address and the port")]
    Stranger(Address, Sentence),
    #[error(
        "a proxy at {0} answers, but cannot reach the server behind it (HTTP {1}); ask its host to start the server"
    )]
    BehindProxy(Address, u16),
    #[cfg(feature = "tls")]
    #[error("the certificate of {0} {1}")]
    Certificate(Address, &'static str),
    #[error("no secure connection to {0} ({1}); check its certificate, or use ws://")]
    Tls(Address, Sentence),
    #[error("{address} speaks protocol v{theirs} and this client v{VERSION}, so {}",
        if *theirs > VERSION { "this client is too old; upgrade minoduel here" } else { "the server is too old; ask its host to upgrade the server" })]
    Version { address: Address, theirs: u32 },
    #[error("{0}; check your network, and any proxy between you and the server")]
    Damaged(ChannelError),
    /// In the words of the server.
    #[error("{0}")]
    Stated(Sentence),
    #[error("the connection was lost; check your network, and that the server is running")]
    Lost,
    #[error("the server sent a message larger than the limit of {} KiB; tell its host", MAX_SERVER_BYTES / 1024)]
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
        Expired | ExpiredContext { .. } => "has expired; ask its host to renew it",
        NotValidYet | NotValidYetContext { .. } => "is not valid yet; check this machine's clock",
        NotValidForName | NotValidForNameContext { .. } => {
            "is for another name; give the name that it was made for"
        }
        _ => {
            "is self-signed, or from an authority that this machine does not trust; set SSL_CERT_FILE \
             to the authority's certificate, which cannot be the server's own, or use ws://"
        }
    })
}
