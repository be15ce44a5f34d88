//! The author's side of packs.

use std::path::{Path, PathBuf};

use anyhow::Result;
use foible::bot::pack::{AuthorKey, MANIFEST};
use foible::library::author::unbuilt_source;
use foible::library::packs::{INDEX_FILE, Index, build_pack, create_folder, create_key, load_key};
use foible::library::store::{Home, write_over_link};
use serde::Serialize;

use crate::output::Output;
use crate::view;

#[derive(clap::Args)]
pub(crate) struct New {
    /// The pack's folder
    #[arg(default_value = ".")]
    folder: PathBuf,
    /// The pack's name [default: the folder's]
    #[arg(long)]
    name: Option<String>,
    /// Repeat for several
    #[arg(long = "author", value_name = "AUTHOR")]
    authors: Vec<String>,
    /// A plugin built with foible-sdk has to be under the GPL
    #[arg(long, alias = "licence", default_value = "GPL-3.0-or-later")]
    license: String,
}

#[derive(clap::Args)]
pub(crate) struct Build {
    /// The pack's folder
    #[arg(default_value = ".")]
    folder: PathBuf,
    /// The folder to write NAME-VERSION.foible in [default: the pack's]
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
    /// Sign it with your key, which is made on first use
    #[arg(long)]
    sign: bool,
    /// Sign it with the key in this file
    #[arg(long, value_name = "FILE")]
    key: Option<PathBuf>,
}

#[derive(Serialize)]
struct NewPack {
    name: String,
    manifest: String,
}

pub(super) fn new(args: New, out: &mut Output) -> Result<()> {
    let absolute: PathBuf = std::path::absolute(&args.folder)?.components().collect();
    let name = args.name.unwrap_or_else(|| {
        absolute
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned()
    });
    create_folder(&args.folder, &name, args.authors, &args.license)?;
    let manifest = args.folder.join(MANIFEST).display().to_string();
    let text = format!(
        "Made {manifest} for the pack \"{name}\". Fill in its description and authors, then run `foible pack build`."
    );
    Ok(out.result(&NewPack { name, manifest }, text)?)
}

fn own_key(out: &mut Output) -> Result<AuthorKey> {
    let path = Home::discover()?.signing_key();
    if path.exists() {
        return Ok(load_key(&path)?);
    }
    let key = create_key(&path)?;
    out.notices([format!(
        "made your signing key, {}; keep it secret and back it up, since updates need it",
        path.display()
    )]);
    Ok(key)
}

pub(super) fn build(args: Build, out: &mut Output) -> Result<()> {
    let key = match &args.key {
        Some(path) => Some(load_key(path)?),
        None => args.sign.then(|| own_key(out)).transpose()?,
    };
    let stale = unbuilt_source(&args.folder);
    out.notices(stale.map(|path| {
        format!(
            "{} is newer than the components; `foible plugin build` rebuilds them",
            path.display()
        )
    }));
    let checked = foible::packs::check(build_pack(&args.folder, key.as_ref())?)?;
    let (pack, mut json, text) = (
        &checked.pack,
        view::pack::json(&checked),
        view::pack::text(&checked),
    );
    let path = args.out.unwrap_or(args.folder).join(pack.file_name());
    write_over_link(&path, &pack.bytes)?;
    json.path = Some(path.display().to_string());
    Ok(out.result(
        &json,
        format!(
            "{text}\n\nWrote {} ({} kB)",
            path.display(),
            pack.bytes.len().div_ceil(1000)
        ),
    )?)
}

pub(super) fn index(folder: &Path, out: &mut Output) -> Result<()> {
    let index = Index::write_for(folder)?;
    let text = format!(
        "Wrote {} with {} listed. Put the folder on any web host; others then run `foible pack add-index URL`.",
        folder.join(INDEX_FILE).display(),
        index.packs.len()
    );
    Ok(out.result(&index, text)?)
}
