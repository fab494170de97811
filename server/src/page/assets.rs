//! The page's files, which are built into the binary.

use axum::{
    extract::Path,
    http::{HeaderMap, StatusCode, header},
    response::{AppendHeaders, IntoResponse, Response},
};
use fly_accept_encoding::Encoding;
use minoduel_web::{Asset, VERSION};

pub const NOT_FOUND: (StatusCode, &str) = (StatusCode::NOT_FOUND, "there is nothing here\n");

/// Chromium has known `wasm-unsafe-eval` since this version.
const FIRST_WITH_WASM_POLICY: u32 = 97;

/// An older Chromium, as in many TVs, runs WebAssembly
/// only under `unsafe-eval`. Trusted types still keep text from being run there.
fn policy(request: &HeaderMap) -> String {
    let agent = request.get(header::USER_AGENT).and_then(|value| value.to_str().ok());
    let version =
        agent.and_then(|it| it.split_once("Chrome/")?.1.split('.').next()?.parse::<u32>().ok());
    let eval = if version.is_some_and(|it| it < FIRST_WITH_WASM_POLICY) {
        "unsafe-eval"
    } else {
        "wasm-unsafe-eval"
    };
    format!("{}; frame-ancestors 'none'", minoduel_web::policy(eval))
}

/// A browser asks each time whether such a file has changed, since it names the version of all the rest.
pub async fn unversioned(asset: &Asset, request: HeaderMap) -> Response {
    let headers = [
        (header::ETAG, format!("W/\"{VERSION}\"")),
        (header::CACHE_CONTROL, "no-cache".to_owned()),
    ];
    if request
        .get(header::IF_NONE_MATCH)
        .and_then(|value| value.to_str().ok())
        .is_some_and(|tags| tags.contains(VERSION))
    {
        return (StatusCode::NOT_MODIFIED, headers).into_response();
    }
    (headers, respond(asset, &request)).into_response()
}

/// Its address has the version in it, so a browser keeps it for good.
pub async fn file(Path((version, path)): Path<(String, String)>, request: HeaderMap) -> Response {
    let cache = [(header::CACHE_CONTROL, "public, max-age=31536000, immutable")];
    match minoduel_web::asset(&path) {
        Some(asset) if version == VERSION => (cache, respond(asset, &request)).into_response(),
        _ => NOT_FOUND.into_response(),
    }
}

fn respond(asset: &Asset, request: &HeaderMap) -> Response {
    let headers = [
        (header::CONTENT_TYPE, asset.media_type),
        (header::CONTENT_SECURITY_POLICY, &policy(request)),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::VARY, "accept-encoding, user-agent"),
    ];
    let takes_gzip = takes_gzip(request);
    let encoding = AppendHeaders(takes_gzip.then_some((header::CONTENT_ENCODING, "gzip")));
    (headers, encoding, if takes_gzip { asset.gzipped } else { asset.bytes }).into_response()
}

/// What is said of gzip by name counts for more than what is said of `*`.
fn takes_gzip(request: &HeaderMap) -> bool {
    let listed: Vec<_> = fly_accept_encoding::encodings_iter(request).flatten().collect();
    let weight = |wanted| listed.iter().find(|(encoding, _)| *encoding == wanted).map(|it| it.1);
    weight(Some(Encoding::Gzip)).or(weight(None)).is_some_and(|weight| weight > 0.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with(name: header::HeaderName, value: &str) -> HeaderMap {
        HeaderMap::from_iter([(name, value.parse().unwrap())])
    }

    #[test]
    fn gzip_is_sent_only_to_those_who_take_it() {
        for (value, takes) in [
            ("gzip, deflate, br", true),
            ("br;q=1.0, gzip;q=0.5", true),
            ("*", true),
            ("gzip;q=0", false),
            ("gzip;q=0, *", false),
            ("identity", false),
            ("notgzip", false),
        ] {
            assert_eq!(takes_gzip(&with(header::ACCEPT_ENCODING, value)), takes, "{value}");
        }
    }

    #[test]
    fn only_an_old_chromium_gets_the_looser_policy() {
        for (agent, is_loose) in [
            ("Mozilla/5.0 (SMART-TV; Tizen 6.5) Chrome/85.0.4183.93 TV", true),
            ("Mozilla/5.0 Chrome/97.0.4692.71", false),
            ("Mozilla/5.0 Firefox/85.0", false),
        ] {
            assert_eq!(
                policy(&with(header::USER_AGENT, agent)).contains("'unsafe-eval'"),
                is_loose,
                "{agent}"
            );
        }
    }
}
