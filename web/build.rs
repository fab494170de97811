//! Compresses the files in `page/`, and lists them for `src/lib.rs`.

use std::{
    collections::BTreeMap,
    error::Error,
    fs::{self, File},
    io,
    path::Path,
};

use flate2::{
    Compression, Crc,
    read::{GzDecoder, GzEncoder},
};
use minoduel_words::{Language, say};
use walkdir::WalkDir;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// A later one overrides an earlier one.
const STYLE_SHEETS: [&str; 8] =
    ["base", "list", "game", "dialog", "tournament", "training", "phone", "tv"];

/// Other files are not served.
fn media_type(path: &str) -> Option<&'static str> {
    Some(match path.rsplit('.').next()? {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "json" => "application/manifest+json",
        "png" => "image/png",
        "svg" => "image/svg+xml",
        // The modules are committed compressed, since compressing them well takes a long time.
        "gz" => "application/wasm",
        _ => return None,
    })
}

/// Comments and indentation are a quarter of what scripts and style sheets weigh, even compressed.
fn read_minified(path: &Path) -> Result<Vec<u8>> {
    Ok(match path.extension().and_then(|ending| ending.to_str()) {
        Some("js") => minifier::js::minify(&fs::read_to_string(path)?)?.to_string().into(),
        Some("css") => minifier::css::minify(&fs::read_to_string(path)?)?.to_string().into(),
        _ => fs::read(path)?,
    })
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;")
}

/// With no script to choose a language, a browser shows them all.
fn words_without_scripts(language: Language) -> String {
    language.catalog().install();
    format!("<p lang=\"{}\">{}</p>", language.code(), escaped(say!(browser_needs_scripts)))
}

/// What is said in a browser that cannot run the module, which would otherwise have the words.
fn first_words(language: Language) -> String {
    language.catalog().install();
    let words = [
        ("old", say!(browser_too_old)),
        ("wasm", say!(browser_needs_wasm)),
        ("failed", say!(page_not_loaded)),
    ];

    let (code, instead) = (language.code(), escaped(say!(or_play_in_terminal)));
    let paragraph = |(cause, text)| {
        let instead = match cause {
            "failed" => String::new(),
            _ => format!("<span hidden> {instead}</span>"),
        };
        format!("<p lang=\"{code}\" data-cause=\"{cause}\" hidden>{}{instead}</p>", escaped(text))
    };
    words.map(paragraph).concat()
}

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed=page");
    let (mut files, mut hash) = (BTreeMap::new(), Crc::new());
    hash.update(env!("CARGO_PKG_VERSION").as_bytes());
    for entry in WalkDir::new("page").sort_by_file_name() {
        let entry = entry?;
        let path = entry.path().strip_prefix("page")?.to_string_lossy().replace('\\', "/");
        if let Some(media_type) = media_type(&path) {
            let bytes = read_minified(entry.path())?;
            hash.update(&bytes);
            files.insert(path, (media_type, bytes));
        }
    }
    // As one file they are a third smaller.
    let sheets = STYLE_SHEETS.map(|name| files.remove(&format!("style/{name}.css")).map(|it| it.1));
    let style = sheets.into_iter().collect::<Option<Vec<_>>>().ok_or("a style sheet is missing")?;
    files.insert("style.css".to_owned(), ("text/css; charset=utf-8", style.concat()));
    for language in Language::all() {
        let words = language.catalog().to_page_file().into_bytes();
        hash.update(&words);
        files
            .insert(format!("words/{}.txt", language.code()), ("text/plain; charset=utf-8", words));
    }
    let (version, out) = (format!("{:08x}", hash.sum()), &std::env::var("OUT_DIR")?);
    let mut take = |path| -> Result<_> {
        let (media_type, bytes) = files.remove(path).ok_or(format!("page/{path} is missing"))?;
        let text = String::from_utf8(bytes)?.replace("page/VERSION/", &format!("page/{version}/"));
        Ok(move |fill: &dyn Fn(&str) -> String| {
            embed(out, path, media_type, fill(&text).as_bytes())
        })
    };
    let (index, manifest, worker) =
        (take("index.html")?, take("manifest.json")?, take("service-worker.js")?);
    let in_all_languages = |words: fn(_) -> String| Language::all().map(words).collect::<String>();
    let index = index(&|text| {
        text.replace("<!-- FIRST WORDS -->", &in_all_languages(first_words))
            .replace("<!-- NO SCRIPTS -->", &in_all_languages(words_without_scripts))
    })?;
    let manifest = manifest(&str::to_owned)?;
    let paths: Vec<_> = files.keys().map(|path| path.trim_end_matches(".gz")).collect();
    let worker = worker(&|text| text.replace(r#"["FILES"]"#, &format!("{paths:?}")))?;
    let mut others = String::new();
    for (path, (media_type, bytes)) in &files {
        others += &format!(
            "({:?}, {}),",
            path.trim_end_matches(".gz"),
            embed(out, path, media_type, bytes)?
        );
    }
    let code = format!(
        "pub const VERSION: &str = {version:?};
        pub static INDEX: Asset = {index};
        pub static MANIFEST: Asset = {manifest};
        pub static SERVICE_WORKER: Asset = {worker};
        static OTHERS: &[(&str, Asset)] = &[{others}];"
    );
    Ok(fs::write(Path::new(out).join("assets.rs"), code)?)
}

/// Writes a file both ways, and gives the code for its `Asset`.
fn embed(out: &str, path: &str, media_type: &str, bytes: &[u8]) -> Result<String> {
    let plain = Path::new(out).join(path.trim_end_matches(".gz").replace('/', "-"));
    let gzipped = plain.with_added_extension("gz");
    if path.ends_with(".gz") {
        fs::write(&gzipped, bytes)?;
        io::copy(&mut GzDecoder::new(bytes), &mut File::create(&plain)?)?;
    } else {
        fs::write(&plain, bytes)?;
        io::copy(&mut GzEncoder::new(bytes, Compression::best()), &mut File::create(&gzipped)?)?;
    }
    Ok(format!(
        "Asset {{ media_type: {media_type:?}, bytes: include_bytes!({plain:?}), gzipped: include_bytes!({gzipped:?}) }}"
    ))
}
