//! The page's files, which are built into the binary.

use axum::{
    extract::Path,
    http::{HeaderMap, HeaderName, StatusCode, header},
    response::{AppendHeaders, IntoResponse, Response},
};
use minoduel_web::{Asset, VERSION};

pub const NOT_FOUND: (StatusCode, &str) = (StatusCode::NOT_FOUND, "there is nothing here\n");

/// Nothing inline, and nothing from elsewhere.
const POLICY: &str = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; \
                      img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; \
                      frame-ancestors 'none'; require-trusted-types-for 'script'";

/// A browser asks each time whether this has changed, since it names the version of all the rest.
pub async fn index(request: HeaderMap) -> Response {
    let headers = [
        (header::ETAG, format!("W/\"{VERSION}\"")),
        (header::CACHE_CONTROL, "no-cache".to_owned()),
    ];
    if mentions(&request, header::IF_NONE_MATCH, VERSION) {
        return (StatusCode::NOT_MODIFIED, headers).into_response();
    }
    (headers, respond(&minoduel_web::INDEX, &request)).into_response()
}

/// Its address has the version in it, so a browser keeps it for good.
pub async fn file(Path((version, path)): Path<(String, String)>, request: HeaderMap) -> Response {
    let cache = [(header::CACHE_CONTROL, "public, max-age=31536000, immutable")];
    match minoduel_web::asset(&path).filter(|_| version == VERSION) {
        Some(asset) => (cache, respond(asset, &request)).into_response(),
        None => NOT_FOUND.into_response(),
    }
}

fn respond(asset: &Asset, request: &HeaderMap) -> Response {
    let headers = [
        (header::CONTENT_TYPE, asset.media_type),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::VARY, "accept-encoding"),
    ];
    let takes_gzip = mentions(request, header::ACCEPT_ENCODING, "gzip");
    let encoding = AppendHeaders(takes_gzip.then_some((header::CONTENT_ENCODING, "gzip")));
    (headers, encoding, if takes_gzip { asset.gzipped } else { asset.bytes }).into_response()
}

fn mentions(request: &HeaderMap, name: HeaderName, word: &str) -> bool {
    request
        .get(name)
        .and_then(|value| value.to_str().ok())
        .is_some_and(|value| value.contains(word))
}
