//! `foible plugin`

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use foible::Host;
use foible::bot::contract::wit::Kind;
use foible::bot::{Decision, Plugin, Request};
use foible::library::author;
use foible::library::author::{Example, Language, Project, TestReport};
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
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub(crate) enum LanguageArg {
    Rust,
    Python,
}

#[derive(clap::Subcommand)]
pub(crate) enum PluginCommand {
    /// Make a folder with a working plugin, a test and a bot that uses it
    #[command(after_help = "Example: foible plugin new edgy --kind attractor")]
    New {
        /// Lowercase letters, digits and hyphens
        name: String,
        #[arg(long, default_value = "attractor")]
        kind: KindArg,
        #[arg(long, default_value = "rust")]
        lang: LanguageArg,
    },
    /// Compile the plugin into plugins/NAME.wasm
    #[command(after_help = "Example: foible plugin build edgy")]
    Build {
        #[arg(default_value = ".")]
        folder: PathBuf,
    },
    /// Build it, and try it in the sandbox on 300 positions
    #[command(after_help = "Example: foible plugin test edgy")]
    Test {
        /// A project's folder, a .wasm file, or a plugin's name
        #[arg(default_value = ".")]
        plugin: String,
    },
    /// Rebuild on every save, and show how the bot's choice changes
    #[command(after_help = "Example: foible plugin dev edgy --moves \"e4 e5\"")]
    Dev {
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
    bot: String,
}

pub(crate) async fn run(command: PluginCommand, out: &mut Output) -> Result<()> {
    match command {
        PluginCommand::New { name, kind, lang } => new(&name, kind, lang, out),
        PluginCommand::Build { folder } => {
            let path = Project::open(&folder)?.build()?;
            let names: Vec<String> = Host::discover()?
                .plugins
                .in_file(&path)?
                .iter()
                .map(|plugin| plugin.name().to_owned())
                .collect();
            let text = format!(
                "Built {} ({} kB), with {}",
                nearby(&path),
                path.metadata()?.len().div_ceil(1000),
                names.join(", ")
            );
            Ok(out.result(
                &BuiltComponent {
                    path: path.display().to_string(),
                    plugins: names,
                },
                text,
            )?)
        }
        PluginCommand::Test { plugin } => test(&plugin, out).await,
        PluginCommand::Dev {
            folder,
            bot,
            situation,
        } => {
            dev(
                &Project::open(&folder)?,
                bot,
                situation.with_default_seed(1),
                out,
            )
            .await
        }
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

fn new(name: &str, kind: KindArg, language: LanguageArg, out: &mut Output) -> Result<()> {
    let kind = [Kind::Attractor, Kind::Metric, Kind::Stage, Kind::Signal][kind as usize];
    let (language, source, licence) = match language {
        LanguageArg::Rust => (
            Language::Rust,
            "src/lib.rs",
            "It uses foible-sdk, which is GPL; the bare WIT contract is not.",
        ),
        LanguageArg::Python => (
            Language::Python,
            "taste.py",
            "It uses only the WIT contract, which unlike the SDK is not GPL.",
        ),
    };
    let project = author::scaffold(Path::new(""), name, kind, language)?;
    let bot = nearby(&project.pack_folder().join(format!("bots/{name}.json")));
    let text = format!(
        "Made the {} {name}/{source} and the bot {bot}.\n{licence}\n\nNext: cd {name} && foible plugin dev",
        kind.name()
    );
    Ok(out.result(&NewProject { folder: name, bot }, text)?)
}

async fn test(reference: &str, out: &mut Output) -> Result<()> {
    let host = Host::discover()?;
    let plugins: Vec<Plugin> = match Path::new(reference).is_dir() {
        true => host
            .plugins
            .in_file(&Project::open(reference.as_ref())?.build()?)?,
        false => super::plugins::find(&host, reference)?,
    };
    let mut reports = Vec::new();
    for plugin in &plugins {
        reports.push(author::test(plugin).await);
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

async fn dev(
    project: &Project,
    bot: Option<String>,
    situation: Situation,
    out: &mut Output,
) -> Result<()> {
    let history = situation.history()?;
    let bot = bot.unwrap_or_else(|| {
        project
            .pack_folder()
            .join(format!("bots/{}.json", project.name()))
            .display()
            .to_string()
    });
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
