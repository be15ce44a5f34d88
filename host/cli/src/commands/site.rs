//! `foible site`

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, anyhow};
use foible::Host;
use foible::bot::pack::{MANIFEST, Pack};
use foible::library::packs::open_pack;
use foible::library::setup::{MAIA_RELEASE, SetupError, WEB_STOCKFISH_RELEASE, web_stockfish};
use foible::packs::{check, inspect};
use foible_web::site::{check_destination, write};
use serde::Serialize;

use super::setup;
use crate::output::Output;
use crate::progress::DownloadBar;

#[derive(clap::Args)]
pub(crate) struct SiteArgs {
    /// A pack's folder or file, its URL, or its name. Its bots come before the built-in ones
    #[arg(value_name = "PACK")]
    packs: Vec<String>,
    /// The folder to write. It must be new, empty, or a site already
    #[arg(long, value_name = "FOLDER")]
    out: PathBuf,
    /// A folder or URL that holds stockfish-19-lite-single.js and .wasm, if they are not cached
    #[arg(long, value_name = "FOLDER|URL", default_value = WEB_STOCKFISH_RELEASE)]
    stockfish_from: String,
}

#[derive(Serialize)]
struct WrittenSite {
    path: String,
    bytes: usize,
    packs: Vec<String>,
}

/// An author who names their pack's folder means what is in it now, and not what was installed from it.
async fn pack(host: &Host, reference: &str, out: &mut Output) -> Result<Arc<Pack>> {
    let checked = match Path::new(reference).join(MANIFEST).exists() {
        true => check(open_pack(reference.as_ref())?)?,
        false => inspect(&host.home, reference).await?,
    };
    out.notices(checked.notice);
    Ok(checked.pack)
}

async fn stockfish(host: &Host, from: &str) -> Result<[Vec<u8>; 2]> {
    let bar = DownloadBar::new()?;
    let files = web_stockfish(&host.home, &from.into(), |progress| bar.show(progress)).await;
    files.map_err(|error| match error {
        SetupError::Download(_) => anyhow!(
            "{error}\nto do without, get the files yourself (npm's stockfish@19.0.0 has them in bin/), and add --stockfish-from FOLDER"
        ),
        other => other.into(),
    })
}

pub(crate) async fn run(args: SiteArgs, out: &mut Output) -> Result<()> {
    let (host, mut packs) = (Host::discover()?, Vec::new());
    check_destination(&args.out)?;
    for reference in &args.packs {
        packs.push(pack(&host, reference, out).await?);
    }
    setup::maia(&host.engines.maia, MAIA_RELEASE).await?;
    let stockfish = stockfish(&host, &args.stockfish_from).await?;
    let site = WrittenSite {
        bytes: write(&host, &packs, stockfish, &args.out)?,
        path: args.out.display().to_string(),
        packs: packs.iter().map(|pack| pack.label()).collect(),
    };
    let text = format!(
        "Wrote {} ({} MB). Put it on any web host, or try it: in that folder, run `python3 -m http.server --bind 127.0.0.1`.",
        site.path,
        site.bytes.div_ceil(1_000_000),
    );
    Ok(out.result(&site, text)?)
}
