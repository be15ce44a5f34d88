//! Packs Foible's own source, which every static site carries as the GPL asks.

use std::fs::File;
use std::io;
use std::path::Path;

use flate2::Compression;
use flate2::write::GzEncoder;

/// All that it takes to build the program and the site.
const SOURCE: &str = "Cargo.toml Cargo.lock LICENSE build.rs x bots examples/rewritten host plugins scripts sdk src tools wit \
    tests/misbehaving tests/parsers web/index.html web/package.json web/package-lock.json web/public web/src \
    web/tsconfig.json web/vite.config.ts";
/// What is built from the rest.
const LEFT_OUT: [&str; 4] = ["prebuilt", "target", "node_modules", "__pycache__"];

fn add(archive: &mut tar::Builder<GzEncoder<File>>, root: &Path, path: &Path) -> io::Result<()> {
    let (name, file) = (
        path.file_name().unwrap_or_default().to_string_lossy(),
        root.join(path),
    );
    if name.starts_with('.') || LEFT_OUT.contains(&&*name) || file.is_symlink() {
        return Ok(());
    } else if file.is_file() {
        return archive.append_path_with_name(file, Path::new("foible").join(path));
    }
    let names = file.read_dir()?.map(|entry| Ok(entry?.file_name()));
    let mut names = names.collect::<io::Result<Vec<_>>>()?;
    names.sort();
    names
        .iter()
        .try_for_each(|name| add(archive, root, &path.join(name)))
}

fn main() -> io::Result<()> {
    // The folder is embedded, and cargo would not notice a new file in it.
    println!("cargo::rerun-if-changed=../../web/prebuilt");
    let out = Path::new(&std::env::var_os("OUT_DIR").unwrap_or_default()).join("source.tar.gz");
    let mut archive = tar::Builder::new(GzEncoder::new(File::create(out)?, Compression::default()));
    archive.mode(tar::HeaderMode::Deterministic);
    for part in SOURCE.split_whitespace() {
        // A change to the tools changes nothing in the program, so it is no reason to build that again.
        if part != "tools" {
            println!("cargo::rerun-if-changed=../../{part}");
        }
        add(&mut archive, Path::new("../.."), Path::new(part))?;
    }
    archive.into_inner()?.finish().map(drop)
}
