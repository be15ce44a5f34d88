//! The `foible` command line.

mod commands;
mod keyboard;
mod output;
mod progress;
mod view;

use std::io;
use std::io::IsTerminal;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use tokio::runtime::Builder;

use crate::commands::learn::{fit, lessons, study};
use crate::commands::measure::{arena, calibrate, profile, rate};
use crate::commands::review::drill;
use crate::commands::{
    bench, bots, check, choose, completions, doctor, games, import, lichess, manual, mood,
    openings, pack, play, plugin, plugins, review, schema, serve, setup, site,
};
use crate::output::Output;

/// Chess opponents with character.
///
/// Wherever a BOT is expected, give a name from `foible bots` or the path of a bot file.
/// With no command and no terminal, foible speaks UCI, so a chess GUI can start it as it is.
#[derive(Parser)]
#[command(name = "foible", version, after_help = "Start with: foible serve")]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// Print the result as JSON
    #[arg(long, global = true, display_order = 100)]
    json: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Open the web app, to play bots, build them and review games
    #[command(after_help = "Example: foible serve --port 8000")]
    Serve(serve::ServeArgs),
    /// Play against a bot in the terminal
    #[command(after_help = "Example: foible play weathervane --color black --rating 1200")]
    Play(play::PlayArgs),
    /// Choose one move and explain it, step by step; or one in each of many positions
    #[command(after_help = "Example: foible move firebrand --moves \"e4 e5 Nf3\" --seed 7")]
    Move(choose::MoveArgs),
    /// Be a UCI engine, for a chess GUI or a match runner
    #[command(after_help = "Example: foible uci my-bot.json")]
    Uci {
        /// The bot to start with; the option Bot changes it
        bot: Option<String>,
    },
    /// List the bots, or print one bot's file
    #[command(after_help = "Example: foible bots firebrand > my-bot.json")]
    Bots(bots::BotsArgs),
    /// List the plugins, or describe one
    #[command(after_help = "Example: foible plugins psyche")]
    Plugins(plugins::PluginsArgs),
    /// Check bot files, and try their plugins on sample positions
    #[command(after_help = "Example: foible check my-bot.json")]
    Check(check::CheckArgs),
    /// Print the JSON Schema of bot files, for an editor
    #[command(after_help = "Example: foible schema > bot.schema.json")]
    Schema,
    /// List your saved games, print one, or replay it
    #[command(after_help = "Example: foible games last > game.pgn")]
    Games(games::GamesArgs),
    /// Show or reset what bots carry from game to game: mood and adaptive rating
    #[command(after_help = "Example: foible mood firebrand --reset")]
    Mood(mood::MoodArgs),
    /// Turn a bot saved by Blundermind into a Foible bot, and print it
    #[command(after_help = "Example: foible import My_Bot.json > my-bot.json")]
    Import(import::ImportArgs),
    /// Look up openings by name or ECO code, for a repertoire
    #[command(after_help = "Example: foible openings najdorf")]
    Openings(openings::OpeningsArgs),
    /// Make a Polyglot opening book from PGN
    #[command(after_help = "Example: foible book games.pgn --min-games 3 -o mine.bin")]
    Book(openings::BookArgs),
    /// Play matches, round robins and gauntlets between bots and engines
    #[command(after_help = "Example: foible arena firebrand maia@1400 --games 100 --pgn games.pgn")]
    Arena(arena::ArenaArgs),
    /// Measure a bot's rating by games, and make its label true
    #[command(after_help = "Example: foible rate my-bot.json --fix")]
    Rate(rate::RateArgs),
    /// Measure a bot's style over whole games, as a table and a page of charts
    #[command(after_help = "Example: foible profile attacky-mctackerson")]
    Profile(profile::ProfileArgs),
    /// Fit the table of ratings again, for another Stockfish
    #[command(after_help = "Example: foible calibrate --people lichess-games.pgn.gz")]
    Calibrate(calibrate::CalibrateArgs),
    /// Grade every move of games from a file, Lichess or Chess.com
    #[command(after_help = "Example: foible review games.pgn --pgn annotated.pgn")]
    Review(review::ReviewArgs),
    /// Try your mistakes again, and play on from them against a bot
    #[command(after_help = "Example: foible drill last")]
    Drill(drill::DrillArgs),
    /// Let a bot review its games, and learn from the errors that it finds
    #[command(after_help = "Example: foible study firebrand games.pgn")]
    Study(study::StudyArgs),
    /// Let a bot play, study and refit, round after round
    #[command(after_help = "Example: foible learn firebrand --rounds 5")]
    Learn(study::LoopArgs),
    /// List what a bot has learnt, or make it forget
    #[command(after_help = "Example: foible lessons firebrand --forget all")]
    Lessons(lessons::LessonsArgs),
    /// Write a bot that plays like one player of a PGN file
    #[command(after_help = "Example: foible fit games.pgn --player \"Your Name\"")]
    Fit(fit::FitArgs),
    /// Play as a bot on Lichess
    #[command(
        after_help = "Example: foible lichess firebrand --speeds blitz,rapid --greeting \"Good luck!\""
    )]
    Lichess(lichess::LichessArgs),
    /// Turn a new Lichess account into a bot account, for ever
    #[command(after_help = "Example: foible lichess-upgrade --token-file bot.token")]
    LichessUpgrade(lichess::UpgradeArgs),
    /// Write a plugin: new, dev, build, test
    #[command(
        subcommand,
        after_help = "Example: foible plugin new edgy --kind attractor"
    )]
    Plugin(plugin::PluginCommand),
    /// Share and install packs of bots and plugins
    #[command(
        subcommand,
        after_help = "Example: foible pack install cavalry-1.0.0.foible"
    )]
    Pack(pack::PackCommand),
    /// Write the web app as static files, which any web host can serve
    #[command(after_help = "Example: foible site my-pack --out public")]
    Site(site::SiteArgs),
    /// Get the Maia networks and Stockfish, and register engines
    #[command(after_help = "Example: foible setup maia --from ~/Downloads")]
    Setup(setup::SetupArgs),
    /// Show what is installed and working, and how to mend the rest
    #[command(after_help = "Example: foible doctor")]
    Doctor(doctor::DoctorArgs),
    /// Measure what a move costs on this machine
    #[command(after_help = "Example: foible bench --no-web --peer stockfish")]
    Bench(bench::BenchArgs),
    /// Print a script that completes commands and flags in a shell
    #[command(
        after_help = "Example: foible completions fish > ~/.config/fish/completions/foible.fish"
    )]
    Completions { shell: clap_complete::Shell },
    /// Print a generated page of the manual
    #[command(hide = true, after_help = "Example: foible manual commands")]
    Manual { page: manual::ManualPage },
}

async fn run(command: Command, out: &mut Output) -> anyhow::Result<()> {
    match command {
        Command::Serve(args) => serve::run(args, out).await,
        Command::Play(args) => play::run(args, out).await,
        Command::Move(args) => choose::run(args, out).await,
        Command::Uci { bot } => Ok(foible_uci::serve(bot).await?),
        Command::Bots(args) => bots::run(args, out),
        Command::Plugins(args) => plugins::run(args, out),
        Command::Check(args) => check::run(args, out).await,
        Command::Schema => schema::run(out),
        Command::Games(args) => games::run(args, out).await,
        Command::Mood(args) => mood::run(args, out),
        Command::Import(args) => import::run(args, out),
        Command::Openings(args) => openings::list(args, out),
        Command::Book(args) => openings::make_book(args, out),
        Command::Arena(args) => arena::run(args, out).await,
        Command::Rate(args) => rate::run(args, out).await,
        Command::Profile(args) => profile::run(args, out).await,
        Command::Calibrate(args) => calibrate::run(args, out).await,
        Command::Review(args) => review::run(args, out).await,
        Command::Drill(args) => drill::run(args, out).await,
        Command::Study(args) => study::run(args, out).await,
        Command::Learn(args) => study::run_loop(args, out).await,
        Command::Lessons(args) => lessons::run(args, out).await,
        Command::Fit(args) => fit::run(args, out).await,
        Command::Lichess(args) => lichess::run(args, out).await,
        Command::LichessUpgrade(args) => lichess::upgrade(args, out).await,
        Command::Plugin(command) => plugin::run(command, out).await,
        Command::Pack(command) => pack::run(command, out).await,
        Command::Site(args) => site::run(args, out).await,
        Command::Setup(args) => setup::run(args, out).await,
        Command::Doctor(args) => doctor::run(args, out).await,
        Command::Bench(args) => bench::run(args, out).await,
        Command::Completions { shell } => completions::run(shell, Cli::command(), out),
        Command::Manual { page } => manual::run(page, &Cli::command(), out),
    }
}

/// Exits with 0 on success, 1 on any failure, and 2 on wrong usage.
pub fn main() -> ExitCode {
    foible::start();
    let cli = Cli::parse();
    let command = match cli.command {
        Some(command) => command,
        None if io::stdin().is_terminal() => {
            return ExitCode::from(u8::from(Cli::command().print_long_help().is_err()));
        }
        None => Command::Uci { bot: None },
    };
    let mut out = Output::new(cli.json);
    // One move at a time is quickest without a handover between threads.
    let mut runtime = match command {
        Command::Arena(_) | Command::Rate(_) | Command::Profile(_) | Command::Calibrate(_) => {
            Builder::new_multi_thread()
        }
        Command::Serve(_) | Command::Lichess(_) => Builder::new_multi_thread(),
        Command::Move(ref args) if args.batch => Builder::new_multi_thread(),
        Command::Study(_) | Command::Learn(_) | Command::Lessons(_) | Command::Fit(_) => {
            Builder::new_multi_thread()
        }
        _ => Builder::new_current_thread(),
    };
    let runtime = runtime.enable_all().build();
    if let Err(error) = runtime
        .map_err(anyhow::Error::from)
        .and_then(|runtime| runtime.block_on(run(command, &mut out)))
    {
        // A reader that has seen enough, such as `head`, is no failure.
        if error
            .downcast_ref::<io::Error>()
            .is_none_or(|error| error.kind() != io::ErrorKind::BrokenPipe)
        {
            out.error(format!("{error:#}"));
        }
    }
    ExitCode::from(u8::from(out.has_failed()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check_examples(command: &clap::Command, path: &str) {
        for subcommand in command.get_subcommands() {
            let path = format!("{path} {}", subcommand.get_name());
            let help = subcommand
                .get_after_help()
                .unwrap_or_else(|| panic!("{path} has no example"))
                .to_string();
            let example = help
                .strip_prefix("Example: ")
                .unwrap()
                .split(['<', '>'])
                .next()
                .unwrap();
            assert!(example.starts_with(&path), "{path}: {example}");
            let parts = example.split('"').enumerate();
            let words = parts.flat_map(|(at, part)| {
                if at % 2 == 1 {
                    vec![part]
                } else {
                    part.split_whitespace().collect()
                }
            });
            Cli::try_parse_from(words).unwrap_or_else(|error| panic!("{example}: {error}"));
            check_examples(subcommand, &path);
        }
    }

    #[test]
    fn every_command_has_an_example_that_parses() {
        check_examples(&Cli::command(), "foible");
    }
}
