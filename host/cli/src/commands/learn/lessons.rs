//! `foible lessons`

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::Result;
use foible::Host;
use foible::bot::Lesson;
use foible::lab::learn::School;
use serde::Serialize;

use crate::commands::measure::Effort;
use crate::output::Output;
use crate::view::counted;
use crate::view::lessons::{list, shifts};

#[derive(clap::Args)]
pub(crate) struct LessonsArgs {
    /// A bot's name or file
    bot: String,
    /// Forget the lessons with these numbers, or "all"
    #[arg(long, value_name = "N", num_args = 1.., value_delimiter = ',')]
    forget: Vec<String>,
}

#[derive(Serialize)]
struct LessonList<'a> {
    bot: &'a str,
    forgotten: usize,
    shifts: &'a BTreeMap<String, f64>,
    lessons: &'a [Lesson],
}

pub(crate) async fn run(args: LessonsArgs, out: &mut Output) -> Result<()> {
    let host = Host::discover()?;
    let bot = host.load_bot(&args.bot)?;
    out.notices(&bot.lessons_problem);
    let bench = Effort::default().bench(&host, &|_| ());
    let school = School {
        bench: &bench,
        bot: Arc::clone(&bot),
        psyche: 0.0,
    };
    let forgotten = if args.forget.is_empty() {
        0
    } else {
        school
            .ledger()
            .update(|lessons| lessons.forget(&args.forget))?
            .map_err(anyhow::Error::msg)?
    };
    let lessons = if forgotten > 0 {
        school.refit().await?
    } else {
        school.ledger().read()?
    };

    let (name, known) = (bot.name(), counted(lessons.lessons.len(), "lesson"));
    let text = if !args.forget.is_empty() {
        format!(
            "{name} forgot {}, and has {known} left.{}",
            counted(forgotten, "lesson"),
            shifts(&lessons)
        )
    } else if lessons.is_empty() {
        format!("{name} has no lessons; `foible study` and `foible learn` give it some.")
    } else {
        format!(
            "{}\n\n{name} has {known}.{}",
            list(&lessons),
            shifts(&lessons)
        )
    };
    let report = LessonList {
        bot: &bot.id,
        forgotten,
        shifts: &lessons.shifts,
        lessons: &lessons.lessons,
    };
    Ok(out.result(&report, text)?)
}
