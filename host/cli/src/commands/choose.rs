//! `foible move`

use anyhow::{Result, bail};
use foible::bot::{Clocks, Request};

use super::batch::Batch;
use super::situation::Situation;
use crate::output::Output;
use crate::progress::Threads;
use crate::view::explain::explain;

#[derive(clap::Args)]
pub(crate) struct MoveArgs {
    /// A bot's name or file
    bot: String,
    #[command(flatten)]
    situation: Situation,
    /// Seconds on the bot's clock, for curves and gates that follow it
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    clock: Option<f64>,
    /// Seconds on the opponent's clock
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    opponent_clock: Option<f64>,
    /// Seconds that the bot's clock started with
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    clock_start: Option<f64>,
    /// Seconds added each move
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    increment: Option<f64>,
    /// Seconds that the opponent's last move took
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    opponent_think_time: Option<f64>,
    /// Show every legal move in the table
    #[arg(long)]
    all: bool,
    /// With --json or --batch, evaluate the moves even if the bot does not need to
    #[arg(long)]
    eval: bool,
    /// Read a FEN or a game from each line of standard input, and write a line of JSON for each
    #[arg(long, conflicts_with_all = ["fen", "moves", "all"])]
    pub batch: bool,
    #[command(flatten)]
    threads: Threads,
}

fn seconds(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|seconds| (0.0..1e9).contains(seconds))
        .ok_or("expected a number of seconds, from 0 to under 1e9")
}

pub(crate) async fn run(args: MoveArgs, out: &mut Output) -> Result<()> {
    let history = args.situation.history()?;
    if let Some(ending) = history
        .ending()
        .filter(|_| history.legal_moves().is_empty())
    {
        bail!("there is no move to make: the position is {ending}");
    }
    let mut player = args.situation.player(&args.bot, out).await?;
    let clocks = Clocks {
        own: args.clock,
        opponent: args.opponent_clock,
        start: args.clock_start,
        increment: args.increment.or(args.clock.map(|_| 0.0)),
        opponent_think_time: args.opponent_think_time,
    };
    if args.batch {
        let (evaluates, threads) = (args.eval, args.threads.count());
        return Batch {
            player,
            clocks,
            evaluates,
        }
        .run(threads, out)
        .await;
    }
    let decision = player
        .choose(
            &history,
            &Request {
                clocks,
                evaluate: args.eval || !out.json,
                ..Request::default()
            },
        )
        .await?;

    out.notices(&decision.notices);
    out.result(&decision, explain(player.bot().name(), &decision, args.all))?;
    decision.faults().for_each(|fault| out.error(fault));
    Ok(())
}
