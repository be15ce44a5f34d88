//! `foible lessons`

use std::sync::Arc;

use anyhow::{Result, bail};
use foible_bot::{Host, Lessons};
use foible_learn::School;
use serde_json::json;

use crate::commands::measure::Effort;
use crate::output::Output;
use crate::view::counted;
use crate::view::lessons::{list, shifts};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A bot's name or file
    bot: String,
    /// Forget the lessons with these numbers, or "all"
    #[arg(long, value_name = "N", num_args = 1.., value_delimiter = ',')]
    forget: Vec<String>,
}

/// Forgets nothing unless every number is known.
fn forget(lessons: &mut Lessons, wanted: &[String]) -> Result<usize> {
    let (before, all) = (lessons.lessons.len(), wanted.iter().any(|word| word == "all"));
    let is_known = |word: &String| all || lessons.lessons.iter().any(|lesson| lesson.number.to_string() == *word);
    if let Some(unknown) = wanted.iter().find(|word| !is_known(word)) {
        bail!("there is no lesson \"{unknown}\"; give numbers from the list, or \"all\"");
    }
    lessons.lessons.retain(|lesson| !all && !wanted.contains(&lesson.number.to_string()));
    if lessons.lessons.is_empty() {
        lessons.shifts.clear();
    }
    Ok(before - lessons.lessons.len())
}

pub(crate) async fn run(args: Args, out: &mut Output) -> Result<()> {
    let host = Host::discover()?;
    let bot = host.load_bot(&args.bot)?;
    out.notices(&bot.lessons_problem);
    let bench = Effort::default().bench(&host, &|_| ());
    let school = School { bench: &bench, bot: Arc::clone(&bot), psyche: 0.0 };
    let forgotten =
        if args.forget.is_empty() { 0 } else { school.ledger().update(|lessons| forget(lessons, &args.forget))?? };
    let lessons = if forgotten > 0 { school.refit().await? } else { school.ledger().read()? };

    let (name, known) = (bot.name(), counted(lessons.lessons.len(), "lesson"));
    let text = if !args.forget.is_empty() {
        format!("{name} forgot {}, and has {known} left.{}", counted(forgotten, "lesson"), shifts(&lessons))
    } else if lessons.is_empty() {
        format!("{name} has no lessons; `foible study` and `foible learn` give it some.")
    } else {
        format!("{}\n\n{name} has {known}.{}", list(&lessons), shifts(&lessons))
    };
    let report = json!({ "bot": bot.id, "forgotten": forgotten, "shifts": lessons.shifts, "lessons": lessons.lessons });
    Ok(out.result(&report, text)?)
}
