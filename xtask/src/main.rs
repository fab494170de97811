//! `cargo xtask`. The page's modules are committed, so that building the game needs no WebAssembly
//! target. This builds them, and tells whether they are what their sources give.

mod order;

use std::{
    env,
    fs::{self, File},
    num::NonZero,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, ensure};
use clap::Parser;
use data_encoding::HEXLOWER;
use sha2::{Digest, Sha256};
use walkdir::WalkDir;
use wasmparser::{Validator, WasmFeatures};
use zopfli::{Format, Options};

#[derive(Clone, Copy)]
struct Module {
    package: &'static str,
    profile: &'static str,
    /// That of its files.
    name: &'static str,
    /// Whether it uses vector instructions. It then stands in for the module of its name that does not.
    has_simd: bool,
}

const ANALYSIS: Module = Module::new("minoduel-web-analysis", "analysis", "analysis");
const MODULES: [Module; 4] = [
    Module::new("minoduel-web-module", "page", "module"),
    Module { profile: "analysis-simd", has_simd: true, ..ANALYSIS },
    ANALYSIS,
    Module::new("minoduel-web-tetrio", "page", "tetrio"),
];
const TARGET: &str = "wasm32-unknown-unknown";
const CRATES: [&str; 8] =
    ["words", "shared", "session", "frontend", "web/module", "web/analysis", "web/tetrio", "xtask"];
const GENERATED: &str = "web/page/generated";
const REBUILT: &str = "target/generated";
/// In the generated folder: the compiler that built the modules, and a hash of what went in and came out.
const COMPILER: &str = "compiler.txt";
const STAMP: &str = "sources.sha256";

const FLAGS: [&str; 2] = [
    // Chromium 85, which many TVs have, does not know them.
    "-Ctarget-feature=-reference-types",
    // Hashes with loops, in place of 80 rounds written out.
    r#"--cfg=sha2_backend_soft="compact""#,
];

/// What Chromium 85 can run.
const FEATURES: WasmFeatures = WasmFeatures::WASM1
    .union(WasmFeatures::SIGN_EXTENSION)
    .union(WasmFeatures::SATURATING_FLOAT_TO_INT)
    .union(WasmFeatures::BULK_MEMORY)
    .union(WasmFeatures::MULTI_VALUE);

impl Module {
    const fn new(package: &'static str, profile: &'static str, name: &'static str) -> Self {
        Self { package, profile, name, has_simd: false }
    }
}

#[derive(Parser)]
enum Task {
    /// Build the page's modules into web/page/generated
    Build,
    /// Fail if they are stale. With the compiler that built them, build them again and compare the bytes
    Check,
}

fn main() -> Result<()> {
    env::set_current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(".."))?;
    let generated = Path::new(GENERATED);
    match Task::parse() {
        Task::Build => {
            build_all(generated)?;
            fs::write(generated.join(COMPILER), compiler()?)?;
            Ok(fs::write(generated.join(STAMP), stamp()?)?)
        }
        Task::Check => {
            let is_fresh = fs::read_to_string(generated.join(STAMP))? == stamp()?;
            ensure!(is_fresh, "{GENERATED} is stale; run `cargo xtask build`, and commit it");
            if fs::read_to_string(generated.join(COMPILER))? != compiler()? {
                println!(
                    "Another compiler built the modules, so only the hash of their sources is compared."
                );
                return Ok(());
            }
            build_all(Path::new(REBUILT))?;
            for entry in fs::read_dir(REBUILT)? {
                let (rebuilt, committed) =
                    entry.map(|it| (it.path(), generated.join(it.file_name())))?;
                ensure!(
                    fs::read(rebuilt)? == fs::read(&committed)?,
                    "{} is not what its sources give; run `cargo xtask build`",
                    committed.display()
                );
            }
            println!("The modules are what their sources give, byte for byte.");
            Ok(())
        }
    }
}

fn rustc(argument: &str) -> Result<String> {
    let output = Command::new("rustc").arg(argument).output().context("cannot run rustc")?;
    Ok(String::from_utf8(output.stdout)?)
}

fn compiler() -> Result<String> {
    rustc("-vV")
}

/// Panic messages name source files, which must not depend on where this machine keeps them.
fn remaps() -> Result<Vec<String>> {
    let home = env::var("CARGO_HOME").context("run this through Cargo")?;
    let registries = fs::read_dir(Path::new(&home).join("registry/src"))?.flatten();
    let mut remaps: Vec<_> =
        registries.map(|it| format!("{}=crates", it.path().display())).collect();
    // With its sources installed, the standard library would be named by their place.
    let (sysroot, compiler) = (rustc("--print=sysroot")?, compiler()?);
    let commit =
        compiler.lines().find_map(|line| line.strip_prefix("commit-hash: ")).unwrap_or_default();
    remaps.push(format!("{}/lib/rustlib/src/rust=/rustc/{commit}", sysroot.trim()));
    Ok(remaps.into_iter().map(|remap| format!("--remap-path-prefix={remap}")).collect())
}

fn build_all(folder: &Path) -> Result<()> {
    MODULES.into_iter().try_for_each(|module| build(module, folder))
}

fn cargo(command: &str, package: &str) -> Command {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args([command, "--package", package, "--target", TARGET]);
    cargo
}

fn build(Module { package, profile, name, has_simd }: Module, folder: &Path) -> Result<()> {
    let (mut flags, mut features) = (remaps()?, FEATURES);
    flags.extend(FLAGS.map(str::to_owned));
    let mut file = format!("{name}_bg.wasm.gz");
    if has_simd {
        flags.push("-Ctarget-feature=+simd128".to_owned());
        features |= WasmFeatures::SIMD;
        file = format!("{name}_simd.wasm.gz");
    }
    let flags = flags.join("\x1f");
    let mut build = cargo("rustc", package);
    // Tests link these crates too, and with a second type in its manifest a crate gets no link-time optimisation.
    build.args(["--crate-type", "cdylib"]);
    build.args(["--locked", "--profile", profile, "--target-dir", "target"]);
    // The functions' names are needed for their order.
    build.args(["--", "-Clink-arg=--keep-section=name"]).env("CARGO_ENCODED_RUSTFLAGS", flags);
    ensure!(build.status()?.success(), "the build failed; it needs `rustup target add {TARGET}`");

    wasm_bindgen_cli_support::Bindgen::new()
        .input_path(format!("target/{TARGET}/{profile}/{}.wasm", package.replace('-', "_")))
        .out_name(name)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(false)
        .generate(folder)?;
    let wasm = folder.join(format!("{name}_bg.wasm"));
    let bytes = order::by_name(&fs::read(&wasm)?)?;
    Validator::new_with_features(features)
        .validate_all(&bytes)
        .context("the oldest browser that loads the module could not run it")?;
    // This is a twentieth smaller than gzip at its best. More passes or blocks gain almost nothing.
    let options = Options {
        iteration_count: NonZero::new(20).unwrap(),
        maximum_block_splits: 60,
        ..Options::default()
    };
    zopfli::compress(options, Format::Gzip, &bytes[..], File::create(folder.join(file))?)?;
    fs::remove_file(wasm.with_added_extension("d.ts"))?;
    fs::remove_file(wasm)?;
    for file in ["js", "d.ts"].map(|ending| folder.join(format!("{name}.{ending}"))) {
        let code = fs::read_to_string(&file)?;
        fs::write(file, format!("// @generated by `cargo xtask build`. Do not edit.\n{code}"))?;
    }
    Ok(())
}

/// A hash of the sources, the crates that they use, the profiles, and what was made of them.
fn stamp() -> Result<String> {
    let mut hash = Sha256::new();
    for Module { package, .. } in MODULES {
        let tree = cargo("tree", package)
            .args(["--edges=no-dev", "--prefix=none", "--format={p} {f}"])
            .output()?;
        ensure!(tree.status.success(), "{}", String::from_utf8_lossy(&tree.stderr));
        // What is in parentheses is a path on this machine.
        for word in String::from_utf8(tree.stdout)?.split(['(', ')']).step_by(2) {
            hash.update(word);
        }
    }
    let manifest = fs::read_to_string("Cargo.toml")?;
    hash.update(manifest.split_once("[profile.page]").context("there is no page profile")?.1);
    // The modules know messages by their places. They hold no text but the languages' names.
    for language in minoduel_words::Language::all() {
        hash.update([language.code(), language.name()].concat());
    }
    hash.update(minoduel_words::messages::IDS);
    for file in files()? {
        hash.update(fs::read(file)?);
    }
    Ok(HEXLOWER.encode(&hash.finalize()) + "\n")
}

fn files() -> Result<Vec<PathBuf>> {
    let skipped = ["tests", "tests.rs", "fixtures", STAMP];
    let mut files = Vec::new();
    for folder in CRATES.map(|name| format!("{name}/src")).into_iter().chain([GENERATED.to_owned()])
    {
        let entries = WalkDir::new(folder).sort_by_file_name().into_iter();
        for entry in entries.filter_entry(|it| !skipped.iter().any(|&name| it.file_name() == name))
        {
            let entry = entry?;
            if entry.file_type().is_file() {
                files.push(entry.into_path());
            }
        }
    }
    Ok(files)
}
