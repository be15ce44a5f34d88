//! `foible setup`

use std::io::{self, BufRead, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use foible_bot::Host;
use foible_engines::find_onnx_runtime;
use foible_engines::maia::{Maia, Network, Runtime};
use foible_engines::uci::Pool;
use foible_setup::{MAIA_RELEASE, Progress};
use foible_store::{EngineEntry, Home, Settings};
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;

use crate::output::Output;

const MAX_TOKEN_BYTES: usize = 1 << 10;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Without a part, sets up Maia, ONNX Runtime and Stockfish
    #[command(subcommand)]
    part: Option<Part>,
}

#[derive(clap::Subcommand)]
enum Part {
    /// Download the nine Maia-1 networks (12 MB), or copy them from a folder
    #[command(after_help = "Example: foible setup maia --from ~/Downloads")]
    Maia {
        /// A folder or URL that holds maia-1100.pb.gz to maia-1900.pb.gz
        #[arg(long, value_name = "FOLDER|URL", default_value = MAIA_RELEASE)]
        from: String,
    },
    /// Install a Maia-3 model from an ONNX file
    #[command(name = "maia-3", alias = "maia3", after_help = "Example: foible setup maia-3 maia3_simplified.onnx")]
    Maia3 { file: PathBuf },
    /// Install ONNX Runtime with pip, or use the library at a path
    #[command(after_help = "Example: foible setup onnxruntime")]
    Onnxruntime { library: Option<PathBuf> },
    /// Say how to get Stockfish, or use the program at a path
    #[command(after_help = "Example: foible setup stockfish ~/Downloads/stockfish")]
    Stockfish { program: Option<PathBuf> },
    /// Register a UCI engine, so that bots can name it as their source
    Engine(Registration),
    /// Store a Lichess token for playing there, or for the opening explorer; it is read from standard input
    #[command(after_help = "Example: foible setup lichess-token < bot.token")]
    LichessToken,
}

#[derive(clap::Args)]
#[command(after_help = "Example: foible setup engine leela lc0 --option WeightsFile=/nets/t1.pb.gz")]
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
    text.split_once('=').map(|(name, value)| (name.trim().to_owned(), value.to_owned())).ok_or("expected NAME=VALUE")
}

pub(crate) async fn run(args: Args, out: &mut Output) -> Result<()> {
    let host = Host::discover()?;
    let whole = args.part.is_none();
    let everything = || {
        vec![
            Part::Maia { from: MAIA_RELEASE.into() },
            Part::Onnxruntime { library: None },
            Part::Stockfish { program: None },
        ]
    };
    let mut reports = Vec::new();
    for part in args.part.map_or_else(everything, |part| vec![part]) {
        let (name, result) = match part {
            Part::Maia { from } => ("maia", maia(&host.engines.maia, &from).await),
            Part::Maia3 { file } => ("maia-3", maia3(&host.engines.maia, &file)),
            Part::Onnxruntime { library } => ("onnxruntime", onnx_runtime(&host.home, library).await),
            Part::Stockfish { program } => ("stockfish", stockfish(&host, program).await),
            Part::LichessToken => ("lichess-token", lichess_token(&host.home)),
            Part::Engine(registration) => ("engine", engine(&host.home, registration).await),
        };
        let message = result.as_ref().map_or_else(|error| format!("{error:#}"), String::clone);
        match result {
            Ok(_) if out.json => {}
            Ok(_) => out.line(foible_text::printable(&message))?,
            // Maia runs without it, only slower.
            Err(_) if whole && name == "onnxruntime" => out.notices([&message]),
            Err(_) => out.error(&message),
        }
        reports.push(json!({ "part": name, "ok": result.is_ok(), "message": message }));
    }
    if out.json {
        out.value(&reports.into())?;
    }
    Ok(())
}

async fn maia(maia: &Maia, from: &str) -> Result<String> {
    let bar = ProgressBar::new(1000).with_style(ProgressStyle::with_template("{msg} {wide_bar} {percent}%")?);
    let report = |progress: Progress| {
        if bar.is_hidden() && bar.message() != progress.file {
            eprintln!("getting {}", progress.file);
        }
        bar.set_message(progress.file.to_owned());
        bar.set_position((1000.0 * progress.share) as u64);
    };
    let installed = foible_setup::install_maia(maia, &from.into(), report).await;
    bar.finish_and_clear();
    let by_hand = format!(
        "get maia-1100.pb.gz to maia-1900.pb.gz from {MAIA_RELEASE}, then run `foible setup maia --from FOLDER`"
    );
    let installed = installed.map_err(|error| match error {
        foible_setup::SetupError::Download { .. } => anyhow!("{error}\nto install by hand, {by_hand}"),
        other => other.into(),
    })?;
    Ok(format!("All nine Maia networks are in {} with the right checksums ({installed} new)", maia.folder().display()))
}

/// Not an argument, which would stay in the shell's history.
fn lichess_token(home: &Home) -> Result<String> {
    if io::stdin().is_terminal() {
        eprint!(
            "Make a token at https://lichess.org/account/oauth/token (playing needs the scope bot:play), and paste it here: "
        );
    }
    let mut line = Vec::new();
    io::stdin().lock().take(MAX_TOKEN_BYTES as u64 + 1).read_until(b'\n', &mut line)?;
    ensure!(line.len() <= MAX_TOKEN_BYTES, "that is not a Lichess token: {}", foible_text::too_large(MAX_TOKEN_BYTES));
    let token = foible_text::decode(&line).trim().to_owned();
    ensure!(
        foible_store::is_lichess_token(&token),
        "that is not a Lichess token, which is one word of letters, digits and underscores"
    );
    foible_store::store_lichess_token(home, &token)?;
    Ok(format!("The token is stored in {}", home.lichess_token().display()))
}

fn maia3(maia: &Maia, file: &Path) -> Result<String> {
    foible_setup::install_maia3(maia, file)?;
    Ok(format!("Maia-3 is installed as {}", maia.path(Network::Maia3).display()))
}

async fn onnx_runtime(home: &Home, library: Option<PathBuf>) -> Result<String> {
    let named = library.map(std::path::absolute).transpose()?;
    let find = || Settings::load(home).map(|settings| named.clone().or_else(|| find_onnx_runtime(home, &settings)));
    if find()?.is_none() {
        eprintln!("getting ONNX Runtime with pip");
        foible_setup::install_onnx_runtime(home).await?;
    }
    let library =
        find()?.with_context(|| format!("pip's package holds no library. {}", foible_setup::onnx_runtime_hint()))?;
    Runtime::Onnx(library.clone())
        .check()
        .map_err(|cause| anyhow!("{cause}. {}", foible_setup::onnx_runtime_hint()))?;
    if named.is_some() {
        Settings::update(home, |settings| settings.onnxruntime = named)?;
    }
    Ok(format!("ONNX Runtime is at {}", library.display()))
}

/// The absolute path of a program, so that it is found from any folder and any PATH.
fn locate(program: &Path) -> Result<PathBuf> {
    let found = which::which(program).map_err(|_| anyhow!("{} is not a program", program.display()))?;
    Ok(std::path::absolute(found)?)
}

async fn stockfish(host: &Host, program: Option<PathBuf>) -> Result<String> {
    let named = program.as_deref().map(locate).transpose()?.map(Pool::stockfish);
    let pool = named.as_ref().map_or_else(|| host.engines.stockfish.as_ref().map_err(Clone::clone), Ok)?;
    let name = pool.name().await?;
    if named.is_some() {
        Settings::update(&host.home, |settings| settings.stockfish = Some(pool.program().to_owned()))?;
    }
    Ok(format!("{name} is at {}", pool.program().display()))
}

async fn engine(home: &Home, registration: Registration) -> Result<String> {
    let Registration { name, program, args, options, .. } = registration;
    let Some(program) = program else {
        let removed = Settings::update(home, |settings| settings.engines.remove(&name))?;
        return removed
            .map(|_| format!("The engine \"{name}\" is forgotten"))
            .context(format!("no engine \"{name}\" is registered"));
    };
    ensure!(foible_sandbox::is_name(&name), "the name \"{name}\" must be {}", foible_sandbox::NAME_RULE);
    let entry = EngineEntry { program: locate(&program)?, args, options: options.into_iter().collect() };
    let identity = Pool::new(entry.clone()).name().await?.to_owned();
    Settings::update(home, |settings| settings.engines.insert(name.clone(), entry))?;
    Ok(format!("{identity} is registered. A bot uses it with \"source\": {{\"use\": \"uci\", \"engine\": \"{name}\"}}"))
}
