//! The files in `page/`, ready to serve. It promises nothing to other programs.

#![doc(hidden)]

pub struct Asset {
    pub media_type: &'static str,
    pub bytes: &'static [u8],
    pub gzipped: &'static [u8],
}

// Defines `VERSION`, a hash of all the files; `INDEX`, the HTML; `MANIFEST` and `SERVICE_WORKER`, which
// are beside it; and `OTHERS`, by path.
include!(concat!(env!("OUT_DIR"), "/assets.rs"));

/// The file that [`INDEX`] knows as `page/VERSION/{path}`.
pub fn asset(path: &str) -> Option<&'static Asset> {
    OTHERS.iter().find(|(each, _)| *each == path).map(|(_, asset)| asset)
}

pub const MANIFEST_PATH: &str = "manifest.json";
pub const SERVICE_WORKER_PATH: &str = "service-worker.js";

/// The page's content security policy: nothing inline, and nothing from elsewhere. `eval` is the
/// keyword that lets WebAssembly run.
pub fn policy(eval: &str) -> String {
    format!(
        "default-src 'none'; script-src 'self' '{eval}'; style-src 'self'; img-src 'self' blob:; \
         connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'none'; \
         require-trusted-types-for 'script'"
    )
}

/// The page for a plain web host, by path. Each file comes after those that it names, since the
/// folder may be served while they are written.
pub fn exported_files() -> Vec<(String, Vec<u8>)> {
    // Such a host sends no policy of its own.
    let head = format!(
        r#"<head data-exported><meta http-equiv="Content-Security-Policy" content="{}" />"#,
        policy("wasm-unsafe-eval")
    );
    let index = String::from_utf8_lossy(INDEX.bytes).replacen("<head>", &head, 1);
    let worker =
        String::from_utf8_lossy(SERVICE_WORKER.bytes).replacen(r#""served""#, r#""exported""#, 1);
    let others =
        OTHERS.iter().map(|(path, it)| (format!("page/{VERSION}/{path}"), it.bytes.into()));
    let roots = [
        (MANIFEST_PATH, MANIFEST.bytes),
        ("index.html", index.as_bytes()),
        (SERVICE_WORKER_PATH, worker.as_bytes()),
    ];
    others.chain(roots.map(|(path, bytes)| (path.to_owned(), bytes.into()))).collect()
}

/// Whether this is one of the files at the top of an export, of any version.
pub fn is_exported(text: &str) -> bool {
    let names_version =
        |after: &str| after.split_once('/').is_some_and(|it| it.0.len() == VERSION.len());
    text.contains("minoduel") && text.split("\"page/").skip(1).any(names_version)
}
