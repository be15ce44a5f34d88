//! `foible mood`

use anyhow::{Result, ensure};
use foible::Host;
use foible::library::games::{AdaptiveRating, LastingMood};
use foible::library::time::Timekeeper;
use serde::Serialize;

use super::situation::mood;
use crate::output::Output;
use crate::view::mood_in_words;
use crate::view::table::TextTable;

#[derive(clap::Args)]
pub(crate) struct MoodArgs {
    /// A bot's name or file [default: every bot that has a lasting mood or an adaptive rating]
    bot: Option<String>,
    /// Forget the mood and the adaptive rating
    #[arg(long)]
    reset: bool,
    /// Put the bot in this mood, from -100 to 100
    #[arg(long, value_name = "MOOD", value_parser = mood, allow_negative_numbers = true, requires = "bot", conflicts_with = "reset")]
    set: Option<f64>,
}

#[derive(Serialize)]
struct Carried {
    bot: String,
    mood: Option<f64>,
    adaptive_rating: Option<f64>,
}

pub(crate) fn run(args: MoodArgs, out: &mut Output) -> Result<()> {
    let (host, now) = (Host::discover()?, Timekeeper::real().now());
    let bots = match &args.bot {
        Some(reference) => vec![host.load_bot(reference)?],
        None => host
            .load_all()
            .filter_map(|(_, bot)| bot.ok().map(std::sync::Arc::new))
            .collect(),
    };
    let (mut table, mut entries) = (TextTable::default(), Vec::new());
    for bot in bots {
        let (lasting, adaptive) = (
            LastingMood::of(&bot, &host.home),
            AdaptiveRating::of(&bot, &host.home),
        );
        ensure!(
            lasting.is_some() || args.set.is_none(),
            "{} has no lasting mood; add \"mood\": {{}} to its file",
            bot.id
        );
        let mut mood = lasting
            .as_ref()
            .map(|lasting| out.or_notice(lasting.at(now)).unwrap_or(0.0));
        let mut rating = out.or_notice(adaptive.get()).flatten();
        if let Some((lasting, wanted)) = lasting
            .zip(args.set.or(args.reset.then_some(0.0)))
            .filter(|(_, wanted)| mood != Some(*wanted))
        {
            lasting.set(wanted, now)?;
            mood = Some(wanted);
        }
        if args.reset && rating.take().is_some() {
            adaptive.reset()?;
        }
        if mood.or(rating).is_some() || args.bot.is_some() {
            let adapted = rating.map(|rating| format!("adaptive rating {rating}"));
            table.row([
                bot.id.clone(),
                mood.map_or("no lasting mood".to_owned(), mood_in_words),
                adapted.unwrap_or_default(),
            ]);
            entries.push(Carried {
                bot: bot.id.clone(),
                mood,
                adaptive_rating: rating,
            });
        }
    }
    Ok(out.result(&entries, table)?)
}
