//! `foible check`

use std::sync::Arc;

use anyhow::Result;
use foible::bot::{Notices, Problem};
use foible::text::printable;
use foible::{Host, bot};
use serde::Serialize;

use crate::output::{GOOD, Output};

#[derive(clap::Args)]
pub(crate) struct CheckArgs {
    /// Bots' names or files
    #[arg(required = true, value_name = "BOT")]
    bots: Vec<String>,
}

#[derive(Serialize)]
struct CheckedBot<'a> {
    bot: &'a str,
    ok: bool,
    problems: Vec<Problem>,
    notices: Notices,
}

pub(crate) async fn run(args: CheckArgs, out: &mut Output) -> Result<()> {
    let host = Host::discover()?;
    let mut reports = Vec::new();
    for reference in &args.bots {
        let (mut problems, mut notices, mut summary) =
            (Vec::<Problem>::new(), Notices::new(), String::new());
        match host.load_bot(reference) {
            Ok(bot) => {
                let steps = bot.steps.len();
                summary = format!(
                    "{}, rated {:.0}, {steps} step{}",
                    bot.name(),
                    bot.rating(),
                    if steps == 1 { "" } else { "s" }
                );
                (problems, notices) = bot::rehearse(Arc::clone(&host.backend), bot).await;
            }
            Err(error) => problems.extend(error.problems),
        }
        out.notices(&notices);
        problems.iter().for_each(|problem| out.error(problem));
        if problems.is_empty() && !out.json {
            out.line(format!(
                "{}: {GOOD}ok{GOOD:#} ({summary})",
                printable(reference)
            ))?;
        }
        reports.push(CheckedBot {
            bot: reference,
            ok: problems.is_empty(),
            problems,
            notices,
        });
    }
    if out.json {
        out.value(&reports)?;
    }
    Ok(())
}
