//! `foible pack`

mod make;
mod manage;

use std::path::PathBuf;

use anyhow::Result;

use crate::output::Output;

#[derive(clap::Subcommand)]
pub(crate) enum PackCommand {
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

pub(crate) async fn run(command: PackCommand, out: &mut Output) -> Result<()> {
    match command {
        PackCommand::New(args) => make::new(args, out),
        PackCommand::Build(args) => make::build(args, out),
        PackCommand::Index { folder } => make::index(&folder, out),
        PackCommand::Inspect { pack } => manage::inspect(&pack, out).await,
        PackCommand::Install {
            pack,
            trust_new_key,
        } => manage::install(&pack, trust_new_key, out).await,
        PackCommand::List => manage::list(out),
        PackCommand::Update {
            name,
            trust_new_key,
        } => manage::update(name, trust_new_key, out).await,
        PackCommand::Remove { pack, force } => manage::remove(&pack, force, out),
        PackCommand::Search { words } => manage::search(&words, out).await,
        PackCommand::AddIndex { address } => manage::add_index(&address, out).await,
        PackCommand::RemoveIndex { address } => manage::remove_index(&address, out),
    }
}
