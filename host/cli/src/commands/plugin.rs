//! `foible plugin`

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use foible::Host;
use foible::bot::{Decision, Plugin, Request};
use foible::library::author::{Example, Language, Project, TestReport};
use foible::library::{author, is_script};
use serde::Serialize;

use super::situation::Situation;
use crate::output::{BAD, BOLD, DIM, GOOD, Output};
use crate::view::explain;
use crate::view::table::TextTable;

const POLL: Duration = Duration::from_millis(200);

#[derive(Clone, Copy, clap::ValueEnum)]
pub(crate) enum KindArg {
    /// Scores each move
    Attractor,
    /// Measures the position
    Metric,
    /// Rewrites the weights
    Stage,
    /// Publishes numbers for curves and gates
    Signal,
    /// Gives the moves their priors, or takes a move over
    Source,
    /// Says a line when something happens
    Voice,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub(crate) enum LanguageArg {
    /// Needs no compiler
    #[value(alias = "rhai")]
    Script,
    Rust,
    Python,
}

#[derive(clap::Subcommand)]
pub(crate) enum PluginCommand {
    /// Make a working plugin, and a bot that uses it
    #[command(after_help = "Example: foible plugin new edgy --kind attractor")]
    New {
        /// Lowercase letters, digits and hyphens
        name: String,
        #[arg(long, default_value = "attractor")]
        kind: KindArg,
        #[arg(long, default_value = "script")]
        lang: LanguageArg,
    },
    /// Compile a Rust or Python plugin into plugins/NAME.wasm
    #[command(after_help = "Example: foible plugin build edgy")]
    Build {
        #[arg(default_value = ".")]
        folder: PathBuf,
    },
    /// Build it, and try it in the sandbox on 300 positions
    #[command(after_help = "Example: foible plugin test edgy")]
    Test {
        /// A project's folder, a script, a .wasm file, or a plugin's name
        #[arg(default_value = ".")]
        plugin: String,
    },
    /// Rebuild on every save, and show how the bot's choice changes
    #[command(after_help = "Example: foible plugin dev edgy --moves \"e4 e5\"")]
    Dev {
        /// A project's folder, or a script
        #[arg(default_value = ".")]
        folder: PathBuf,
        /// The bot to watch [default: the one named after the plugin]
        #[arg(long)]
        bot: Option<String>,
        #[command(flatten)]
        situation: Situation,
    },
}

#[derive(Serialize)]
struct BuiltComponent {
    path: String,
    plugins: Vec<String>,
}

#[derive(Serialize)]
struct NewProject<'a> {
    folder: &'a str,
    /// The file to edit.
    source: String,
    bot: String,
}

pub(crate) async fn run(command: PluginCommand, out: &mut Output) -> Result<()> {
    match command {
        PluginCommand::New { name, kind, lang } => new(&name, kind, lang, out),
        PluginCommand::Build { folder } => build(&folder, out),
        PluginCommand::Test { plugin } => test(&plugin, out).await,
        PluginCommand::Dev {
            folder,
            bot,
            situation,
        } => dev(&folder, bot, situation.with_default_seed(1), out).await,
    }
}

/// A path from the current folder, if it lies below that.
fn nearby(path: &Path) -> String {
    std::env::current_dir()
        .ok()
        .and_then(|here| path.strip_prefix(here).ok())
        .unwrap_or(path)
        .display()
        .to_string()
}

fn plugins_in(host: &Host, files: &[PathBuf]) -> Result<Vec<Plugin>> {
    let plugins: Result<Vec<_>, _> = files
        .iter()
        .map(|file| host.plugins.in_file(nearby(file).as_ref()))
        .collect();
    Ok(plugins?.concat())
}

fn build(folder: &Path, out: &mut Output) -> Result<()> {
    let files = Project::open(folder)?.build()?;
    let plugins = plugins_in(&*Host::discover()?, &files)?;
    let plugins: Vec<String> = plugins
        .iter()
        .map(|plugin| plugin.name().to_owned())
        .collect();
    let (path, names) = (&files[0], plugins.join(", "));
    let text = match is_script(path) {
        true => format!("A script needs no build. These load: {names}"),
        false => format!(
            "Built {} ({} kB), with {names}",
            nearby(path),
            path.metadata()?.len().div_ceil(1000)
        ),
    };
    Ok(out.result(
        &BuiltComponent {
            path: path.display().to_string(),
            plugins,
        },
        text,
    )?)
}

fn new(name: &str, kind: KindArg, language: LanguageArg, out: &mut Output) -> Result<()> {
    let kind = &author::script_templates()[kind as usize];
    let (language, licence) = match language {
        LanguageArg::Script => (Language::Script, ""),
        LanguageArg::Rust => (
            Language::Rust,
            "\nIt uses foible-sdk, which is GPL; the bare WIT contract is not.",
        ),
        LanguageArg::Python => (
            Language::Python,
            "\nIt uses only the WIT contract, which unlike the SDK is not GPL.",
        ),
    };
    let [source, bot] =
        author::scaffold(Path::new(""), name, kind, language)?.map(|path| nearby(&path));
    let folder = if Path::new(name).is_dir() { name } else { "." };
    let next = match kind.name {
        "voice" => format!("foible play {bot}"),
        _ if folder == name => format!("cd {name} && foible plugin dev"),
        _ => format!("foible plugin dev {source}"),
    };
    let text = format!(
        "Made the {} {source} and the bot {bot}.{licence}\n\nNext: {next}",
        kind.name
    );
    Ok(out.result(
        &NewProject {
            folder,
            source,
            bot,
        },
        text,
    )?)
}

/// In a pack, a script goes by its bare name, as a crate goes by its folder's.
fn script_or(reference: &Path) -> PathBuf {
    let script = Path::new("plugins").join(reference).with_extension("rhai");
    if script.is_file() && !reference.is_dir() {
        script
    } else {
        reference.to_owned()
    }
}

async fn test(reference: &str, out: &mut Output) -> Result<()> {
    let (host, path) = (Host::discover()?, script_or(reference.as_ref()));
    let plugins = match path.is_dir() {
        true => plugins_in(&host, &Project::open(&path)?.build()?)?,
        false => super::plugins::find(&host, &path.to_string_lossy())?,
    };
    let mut reports = Vec::new();
    for plugin in &plugins {
        reports.push(author::test(plugin, host.plugins.built_in()?).await);
    }
    if reports
        .iter()
        .flat_map(|report| &report.checks)
        .any(|check| !check.passed)
    {
        out.fail();
    }
    Ok(out.result(
        &reports,
        reports
            .iter()
            .map(describe)
            .collect::<Vec<_>>()
            .join("\n\n"),
    )?)
}

fn describe(report: &TestReport) -> String {
    let mut checks = TextTable::default();
    for check in &report.checks {
        checks.styled_row(
            if check.passed { GOOD } else { BAD },
            [
                if check.passed { "  ok" } else { "  FAILED" },
                check.name,
                &check.detail,
            ],
        );
    }
    report
        .logs
        .iter()
        .for_each(|line| checks.styled_row(DIM, ["", "log", line]));
    let examples = |heading: &str, examples: &[Example]| {
        let mut table = TextTable::default().right_align([1]);
        examples.iter().for_each(|example| {
            table.row([
                &format!("  {}", example.san),
                &format!("{:+.2}", example.value),
                &example.fen,
            ])
        });
        if table.is_empty() {
            String::new()
        } else {
            format!("\n\n{heading}\n{table}")
        }
    };
    let heading = format!(
        "{BOLD}{}{BOLD:#} ({}), on {} positions with each colour",
        report.plugin, report.kind, report.positions
    );
    format!(
        "{heading}\n{checks}{}{}",
        examples("Likes most", &report.most),
        examples("Likes least", &report.least)
    )
}

/// The project that a path is or lies in, and the bot to watch by default: the one named after the
/// plugin, or else the script alone.
fn watched(path: &Path) -> Result<(Project, PathBuf)> {
    let named =
        |project: &Project, name: &str| project.pack_folder().join(format!("bots/{name}.json"));
    if !is_script(path) {
        let project = Project::open(path)?;
        let bot = named(&project, &project.name());
        if bot.exists() || project.language != Language::Script {
            return Ok((project, bot));
        }
        return watched(&project.build()?[0]);
    }
    let script = std::path::absolute(path)?;
    let folder = script.parent().unwrap_or(&script);
    let folder = folder
        .parent()
        .filter(|_| folder.ends_with("plugins"))
        .unwrap_or(folder);
    let project = Project {
        folder: folder.to_owned(),
        language: Language::Script,
    };
    let bot = named(
        &project,
        &script.file_stem().unwrap_or_default().to_string_lossy(),
    );
    Ok((project, if bot.exists() { bot } else { script }))
}

async fn dev(
    path: &Path,
    bot: Option<String>,
    situation: Situation,
    out: &mut Output,
) -> Result<()> {
    let (project, own_bot) = watched(&script_or(path))?;
    let (history, bot) = (
        situation.history()?,
        bot.unwrap_or_else(|| nearby(&own_bot)),
    );
    let mut previous: Option<Decision> = None;
    loop {
        let seen = project.fingerprint();
        let attempt = async {
            project.build()?;
            let mut player = situation
                .player(&bot, out)
                .await
                .context("the bot does not load")?;
            let decision = player
                .choose(
                    &history,
                    &Request {
                        evaluate: true,
                        ..Request::default()
                    },
                )
                .await?;
            anyhow::Ok((
                explain::explain(player.bot().name(), &decision, false),
                decision,
            ))
        };
        match attempt.await {
            Ok((table, decision)) => {
                let changes = previous.map_or(String::new(), |previous| {
                    format!("\n\n{}", explain::changes(&previous, &decision))
                });
                out.result(&decision, format!("\n{table}{changes}"))?;
                previous = Some(decision);
            }
            Err(error) => out.error(format!("{error:#}")),
        }
        eprintln!("\nWatching for changes; Ctrl-C ends.");
        while project.fingerprint() == seen {
            tokio::time::sleep(POLL).await;
        }
        // An editor may save in several steps.
        tokio::time::sleep(POLL).await;
    }
}
