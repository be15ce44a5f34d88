//! `foible pack`

mod make;
mod manage;

use std::path::PathBuf;

use anyhow::{Context, Result};
use foible_bot::PackContents;
use foible_packs::{Pack, Version};
use serde_json::{Value, json};

use crate::output::{BOLD, Output};
use crate::view::table::Table;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Make a folder, new or not, into a pack
    #[command(after_help = "Example: foible pack new edgy")]
    New(make::New),
    /// Check a pack's folder and write its archive
    #[command(after_help = "Example: foible pack build edgy --sign")]
    Build(make::Build),
    /// Write index.json for the archives in a folder, which any web host can then serve
    #[command(after_help = "Example: foible pack index site")]
    Index {
        #[arg(default_value = ".")]
        folder: PathBuf,
    },
    /// Check a pack and show what it holds, without installing it
    #[command(after_help = "Example: foible pack inspect cavalry-1.0.0.foible")]
    Inspect {
        /// A file, a folder, an https or git URL, or an installed pack's NAME[@VERSION]
        pack: String,
    },
    /// Install a pack beside any other versions of it
    #[command(after_help = "Example: foible pack install cavalry-1.0.0.foible")]
    Install {
        /// A file, a folder, an https or git URL, or NAME[@VERSION] from an index
        pack: String,
        /// Accept it even though the installed version was signed by another key
        #[arg(long)]
        trust_new_key: bool,
    },
    /// List the installed packs
    #[command(after_help = "Example: foible pack list")]
    List,
    /// Install newer versions from where each pack came; the old ones stay
    #[command(after_help = "Example: foible pack update cavalry")]
    Update {
        /// One pack, rather than all
        name: Option<String>,
        /// Accept it even though the installed version was signed by another key
        #[arg(long, requires = "name")]
        trust_new_key: bool,
    },
    /// Remove one version of a pack, or all
    #[command(after_help = "Example: foible pack remove cavalry@1.0.0")]
    Remove {
        #[arg(value_name = "NAME[@VERSION]")]
        pack: String,
        /// Remove it even though your bots require it
        #[arg(long)]
        force: bool,
    },
    /// Search the indexes that you have added
    #[command(after_help = "Example: foible pack search knight")]
    Search { words: Vec<String> },
    /// Add an index to search and install from
    #[command(after_help = "Example: foible pack add-index https://example.org/packs/")]
    AddIndex {
        #[arg(value_name = "URL")]
        address: String,
    },
    /// Forget an index
    #[command(after_help = "Example: foible pack remove-index https://example.org/packs/")]
    RemoveIndex {
        #[arg(value_name = "URL")]
        address: String,
    },
}

pub(crate) async fn run(command: Command, out: &mut Output) -> Result<()> {
    match command {
        Command::New(args) => make::new(args, out),
        Command::Build(args) => make::build(args, out),
        Command::Index { folder } => make::index(&folder, out),
        Command::Inspect { pack } => manage::inspect(&pack, out).await,
        Command::Install { pack, trust_new_key } => manage::install(&pack, trust_new_key, out).await,
        Command::List => manage::list(out),
        Command::Update { name, trust_new_key } => manage::update(name, trust_new_key, out).await,
        Command::Remove { pack, force } => manage::remove(&pack, force, out),
        Command::Search { words } => manage::search(&words, out).await,
        Command::AddIndex { address } => manage::add_index(&address, out).await,
        Command::RemoveIndex { address } => manage::remove_index(&address, out),
    }
}

fn split_version(text: &str) -> Result<(&str, Option<Version>)> {
    let Some((name, version)) = text.split_once('@') else { return Ok((text, None)) };
    Ok((name, Some(version.parse().with_context(|| format!("\"{version}\" is not a version such as 1.2.0"))?)))
}

/// A pack as JSON and as text.
fn summary(pack: &Pack, contents: &PackContents) -> (Value, String) {
    let manifest = &pack.manifest;
    let plugins =
        contents.plugins.iter().map(|plugin| (format!("{}/{}", manifest.name, plugin.name()), plugin.descriptor()));
    let mut table = Table::default();
    contents.bots.iter().for_each(|bot| table.row(["  bot", &bot.id, bot.description()]));
    plugins
        .clone()
        .for_each(|(name, plugin)| table.row([&format!("  {}", plugin.kind.name()), &name, &plugin.summary]));
    pack.paths_in("books").chain(pack.paths_in("portraits")).for_each(|path| table.row(["  file", path]));
    let authors =
        if manifest.authors.is_empty() { String::new() } else { format!(" by {}", manifest.authors.join(", ")) };
    let signer = pack.signer.as_ref().map_or("not signed".to_owned(), |key| format!("signed by {key}"));
    let heading =
        format!("{BOLD}{}{BOLD:#}{authors} ({}), {signer}\n{}", pack.label(), manifest.license, manifest.description);

    let mut json = json!(manifest);
    json["key"] = json!(pack.signer);
    json["bots"] = contents.bots.iter().map(|bot| bot.id.clone()).collect();
    json["plugins"] = plugins.map(|(name, _)| name).collect();
    (json, format!("{}\n{table}", heading.trim_end()))
}
