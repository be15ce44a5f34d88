//! `foible play`

mod conversation;

use std::io::{self, IsTerminal};

use anyhow::{Result, bail};
use foible_bot::{DEFAULT_BOT, file};
use foible_game::{AdaptiveRating, LastingMood, Sitting, Table};
use foible_rules::TimeControl;
use foible_time::Timekeeper;

use self::conversation::Conversation;
use super::situation::Situation;
use crate::output::{BOLD, DIM, Output};
use crate::view::mood_in_words;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Side {
    White,
    Black,
    Random,
}

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A bot's name or file
    #[arg(default_value = DEFAULT_BOT)]
    bot: String,
    /// Your side [default: what the bot's file leaves you, or the side to move]
    #[arg(long, alias = "colour")]
    color: Option<Side>,
    /// Minutes and seconds: 5+3 (increment), 5d3 (delay), 5b3 (Bronstein) or untimed [default: the bot's own, or untimed]
    #[arg(long, value_name = "CONTROL")]
    time: Option<String>,
    /// Move the bot's rating toward an even score against you, from game to game
    #[arg(long)]
    adaptive: bool,
    /// Skip the bot's pauses; its clock still pays for them
    #[arg(long)]
    no_pause: bool,
    /// Your name in the saved game
    #[arg(long, default_value = "You")]
    name: String,
    #[command(flatten)]
    situation: Situation,
}

pub(crate) async fn run(args: Args, out: &mut Output) -> Result<()> {
    if out.json {
        bail!("`play` is for people and has no JSON form; programs can use `foible uci` or `foible move --json`");
    }
    let (history, mut player) = (args.situation.history()?, args.situation.unprepared_player(&args.bot)?);
    let control = args.time.as_deref().map_or(Ok(player.bot().time_control), TimeControl::optional)?;
    // Nobody sits waiting at the other end of a pipe.
    let time = if args.no_pause || !io::stdin().is_terminal() { Timekeeper::hurried() } else { Timekeeper::real() };

    let (bot, home) = (player.bot(), &player.host().home);
    let mood = LastingMood::of(bot, home).filter(|_| args.situation.mood.is_none());
    let adaptive = args.adaptive.then(|| AdaptiveRating::of(bot, home));
    if let Some(mood) = mood.as_ref().and_then(|mood| out.or_notice(mood.at(time.now()))) {
        player = player.with_mood(mood);
    }
    if let Some(adaptive) = adaptive.as_ref().filter(|_| args.situation.rating.is_none()) {
        player = player.with_rating(out.or_notice(adaptive.get()).flatten());
    }
    out.notices(player.prepare().await?);

    let chosen = args.color.map(|side| [file::Side::White, file::Side::Black, file::Side::Random][side as usize]);
    let (bot, human) = (player.bot(), Sitting::side_for(chosen, &player, &history));
    out.line(format!("{BOLD}{}{BOLD:#} ({:.0})  {}", bot.name(), player.rating(), bot.description()).trim_end())?;
    if player.mood() != 0.0 {
        out.line(format!("Its mood is {}.", mood_in_words(player.mood())))?;
    }
    let (side, seed) = (human.fold_wb("White", "Black"), player.seed());
    let clock = control.map_or(String::new(), |control| format!(" at {control}"));
    out.line(format!("{DIM}You play {side}{clock}; seed {seed}. Type a move such as e4 or g1f3, or \"help\".{DIM:#}"))?;

    let table = Table { explains: true, ..Table::new(control, time) };
    Conversation::new(Sitting::new(history, player, (args.name, human), table, (mood, adaptive)), out).run().await
}
