//! `foible setup`

use std::io;
use std::io::{BufRead, IsTerminal, Read};
use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};
use foible::Host;
use foible::engines::EngineEntry;
use foible::engines::maia::Maia;
use foible::library::setup::{
    MAIA_RELEASE, MAIA3_MODEL, MAIA3_RELEASE, STOCKFISH_RELEASE, SetupError, download_maia3,
    install_maia, install_maia3, install_stockfish, stockfish_archive,
};
use foible::library::store::{Home, env_path, is_lichess_token, store_lichess_token};
use foible::maia::Network;
use foible::setup::{forget_engine, register_engine, register_stockfish, set_up_onnx_runtime};
use foible::text::{decode, printable, too_large};
use serde::Serialize;

use crate::output::Output;
use crate::progress::DownloadBar;

const MAX_TOKEN_BYTES: usize = 1 << 10;

#[derive(clap::Args)]
pub(crate) struct SetupArgs {
    /// Also get Maia-3 (46 MB), and ONNX Runtime, which only it needs
    #[arg(long, alias = "maia-3")]
    maia3: bool,
    /// Without a part, sets up Maia and Stockfish
    #[command(subcommand)]
    part: Option<SetupPart>,
}

#[derive(clap::Subcommand)]
enum SetupPart {
    /// Download the nine Maia-1 networks (12 MB), or copy them from a folder
    #[command(after_help = "Example: foible setup maia --from ~/Downloads")]
    Maia {
        /// A folder or URL that holds maia-1100.pb.gz to maia-1900.pb.gz
        #[arg(long, value_name = "FOLDER|URL", default_value = MAIA_RELEASE)]
        from: String,
    },
    /// Download the published Maia-3 model, or install one from an ONNX file; with ONNX Runtime
    #[command(
        name = "maia-3",
        alias = "maia3",
        after_help = "Example: foible setup maia-3 maia3_simplified.onnx"
    )]
    Maia3 {
        file: Option<PathBuf>,
        /// A folder or URL that holds the published maia3_simplified.onnx
        #[arg(long, value_name = "FOLDER|URL", conflicts_with = "file")]
        from: Option<String>,
    },
    /// Install ONNX Runtime, which Maia-3 needs, with pip, or use the library at a path
    #[command(after_help = "Example: foible setup onnxruntime")]
    Onnxruntime { library: Option<PathBuf> },
    /// Download Stockfish (80 MB) unless one is installed and works, or use the program at a path
    #[command(after_help = "Example: foible setup stockfish ~/Downloads/stockfish")]
    Stockfish {
        program: Option<PathBuf>,
        /// Get it in any case, from a folder or URL that holds the archives of Stockfish 19
        #[arg(long, value_name = "FOLDER|URL", conflicts_with = "program")]
        from: Option<String>,
    },
    /// Register a UCI engine, so that bots can name it as their source
    Engine(Registration),
    /// Store a Lichess token for playing there, or for the opening explorer; it is read from standard input
    #[command(after_help = "Example: foible setup lichess-token < bot.token")]
    LichessToken,
}

#[derive(clap::Args)]
#[command(
    after_help = "Example: foible setup engine leela lc0 --option WeightsFile=/nets/t1.pb.gz"
)]
struct Registration {
    /// What bot files will call it: lowercase letters, digits and hyphens
    name: String,
    #[arg(required_unless_present = "remove")]
    program: Option<PathBuf>,
    /// An argument for the program; repeat for more
    #[arg(long = "arg", value_name = "ARGUMENT", allow_hyphen_values = true)]
    args: Vec<String>,
    /// A UCI option to set; repeat for more
    #[arg(long = "option", value_name = "NAME=VALUE", value_parser = option)]
    options: Vec<(String, String)>,
    /// Forget the engine
    #[arg(long, conflicts_with_all = ["program", "args", "options"])]
    remove: bool,
}

fn option(text: &str) -> Result<(String, String), &'static str> {
    text.split_once('=')
        .map(|(name, value)| (name.trim().to_owned(), value.to_owned()))
        .ok_or("expected NAME=VALUE")
}

#[derive(Serialize)]
struct PartResult {
    part: &'static str,
    ok: bool,
    message: String,
}

pub(crate) async fn run(args: SetupArgs, out: &mut Output) -> Result<()> {
    let host = Host::discover()?;
    let everything = || {
        vec![
            SetupPart::Maia {
                from: MAIA_RELEASE.into(),
            },
            SetupPart::Stockfish {
                program: None,
                from: None,
            },
        ]
    };
    let mut reports = Vec::new();
    let mut parts = args.part.map_or_else(everything, |part| vec![part]);
    parts.extend(args.maia3.then_some(SetupPart::Maia3 {
        file: None,
        from: None,
    }));
    for part in parts {
        let (name, result) = match part {
            SetupPart::Maia { from } => ("maia", maia(&host.engines.maia, &from).await),
            SetupPart::Maia3 { file, from } => ("maia-3", maia3(&host, file, from).await),
            SetupPart::Onnxruntime { library } => {
                ("onnxruntime", onnx_runtime(&host.home, library).await)
            }
            SetupPart::Stockfish { program, from } => {
                ("stockfish", stockfish(&host, program, from).await)
            }
            SetupPart::LichessToken => ("lichess-token", lichess_token(&host.home)),
            SetupPart::Engine(registration) => ("engine", engine(&host.home, registration).await),
        };
        let message = result
            .as_ref()
            .map_or_else(|error| format!("{error:#}"), String::clone);
        match result {
            Ok(_) if out.json => {}
            Ok(_) => out.line(printable(&message))?,
            Err(_) => out.error(&message),
        }
        reports.push(PartResult {
            part: name,
            ok: result.is_ok(),
            message,
        });
    }
    if out.json {
        out.value(&reports)?;
    }
    Ok(())
}

/// Adds to a failed download what to do instead.
fn by_hand(part: &str, files: &str, place: &str) -> impl Fn(SetupError) -> anyhow::Error + use<> {
    let advice = format!("get {files} from {place}, then run `foible setup {part} --from FOLDER`");
    move |error| match error {
        SetupError::Download(_) => anyhow!("{error}\nto install by hand, {advice}"),
        other => other.into(),
    }
}

pub(super) async fn maia(maia: &Maia, from: &str) -> Result<String> {
    let bar = DownloadBar::new()?;
    let installed = install_maia(maia, &from.into(), |progress| bar.show(progress)).await;
    let installed = installed.map_err(by_hand(
        "maia",
        "maia-1100.pb.gz to maia-1900.pb.gz",
        MAIA_RELEASE,
    ))?;
    Ok(format!(
        "All nine Maia networks are in {} with the right checksums ({installed} new)",
        maia.folder().display()
    ))
}

/// Not an argument, which would stay in the shell's history.
fn lichess_token(home: &Home) -> Result<String> {
    if io::stdin().is_terminal() {
        eprint!(
            "Make a token at https://lichess.org/account/oauth/token (playing needs the scope bot:play), and paste it here: "
        );
    }
    let mut line = Vec::new();
    io::stdin()
        .lock()
        .take(MAX_TOKEN_BYTES as u64 + 1)
        .read_until(b'\n', &mut line)?;
    ensure!(
        line.len() <= MAX_TOKEN_BYTES,
        "that is not a Lichess token: {}",
        too_large(MAX_TOKEN_BYTES)
    );
    let token = decode(&line).trim().to_owned();
    ensure!(
        is_lichess_token(&token),
        "that is not a Lichess token, which is one word of letters, digits and underscores"
    );
    store_lichess_token(home, &token)?;
    Ok(format!(
        "The token is stored in {}",
        home.lichess_token().display()
    ))
}

async fn maia3(host: &Host, file: Option<PathBuf>, from: Option<String>) -> Result<String> {
    let runtime = set_up_onnx_runtime(&host.home, None).await?;
    let maia = &Maia::new(host.engines.maia.folder().to_owned(), Some(runtime));
    if let Some(file) = file {
        install_maia3(maia, &file)?;
    } else {
        let (source, bar) = (
            from.as_deref().unwrap_or(MAIA3_RELEASE).into(),
            DownloadBar::new()?,
        );
        let installed =
            download_maia3(maia, MAIA3_MODEL, &source, |progress| bar.show(progress)).await;
        installed.map_err(by_hand("maia-3", MAIA3_MODEL.name, MAIA3_RELEASE))?;
    }
    Ok(format!(
        "Maia-3 is installed as {}",
        maia.path(Network::Maia3).display()
    ))
}

async fn onnx_runtime(home: &Home, library: Option<PathBuf>) -> Result<String> {
    let library = set_up_onnx_runtime(home, library.as_deref()).await?;
    Ok(format!("ONNX Runtime is at {}", library.display()))
}

async fn found_stockfish(host: &Host) -> Result<(String, PathBuf)> {
    let pool = host.engines.stockfish.as_ref().map_err(Clone::clone)?;
    Ok((pool.name().await?.to_owned(), pool.program().to_owned()))
}

async fn downloaded_stockfish(home: &Home, from: &str) -> Result<(String, PathBuf)> {
    let none =
        "Stockfish has no release for this system; build it, and run `foible setup stockfish PATH`";
    let (archive, bar) = (
        stockfish_archive().ok_or(anyhow!(none))?,
        DownloadBar::new()?,
    );
    let program =
        install_stockfish(home, archive, &from.into(), |progress| bar.show(progress)).await;
    let program = program.map_err(by_hand("stockfish", archive.name, STOCKFISH_RELEASE))?;
    Ok(register_stockfish(home, &program).await?)
}

async fn stockfish(host: &Host, program: Option<PathBuf>, from: Option<String>) -> Result<String> {
    let (name, program) = match (program, from) {
        (Some(program), _) => register_stockfish(&host.home, &program).await?,
        (None, Some(from)) => downloaded_stockfish(&host.home, &from).await?,
        (None, None) => match found_stockfish(host).await {
            // That variable would overrule a download.
            Err(_) if env_path("FOIBLE_STOCKFISH").is_none() => {
                downloaded_stockfish(&host.home, STOCKFISH_RELEASE).await?
            }
            found => found?,
        },
    };
    Ok(format!("{name} is at {}", program.display()))
}

async fn engine(home: &Home, registration: Registration) -> Result<String> {
    let Registration {
        name,
        program,
        args,
        options,
        ..
    } = registration;
    let Some(program) = program else {
        forget_engine(home, &name)?;
        return Ok(format!("The engine \"{name}\" is forgotten"));
    };
    let entry = EngineEntry {
        program,
        args,
        options: options.into_iter().collect(),
    };
    let identity = register_engine(home, &name, entry).await?;
    Ok(format!(
        "{identity} is registered. A bot uses it with \"source\": {{\"use\": \"uci\", \"engine\": \"{name}\"}}"
    ))
}
