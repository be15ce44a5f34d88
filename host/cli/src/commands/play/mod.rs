//! `foible play`

mod conversation;

use anyhow::{Result, bail};
use foible::bot::file;
use foible::chess::TimeControl;
use foible::library::bots::DEFAULT_BOT;
use foible::{Game, GameSetup, Host, Player};

use self::conversation::Conversation;
use super::situation::Situation;
use crate::keyboard::Keyboard;
use crate::output::{BOLD, DIM, Output};
use crate::view::mood_in_words;

#[derive(Clone, Copy, clap::ValueEnum)]
enum SideArg {
    White,
    Black,
    Random,
}

#[derive(clap::Args)]
pub(crate) struct PlayArgs {
    /// A bot's name or file
    #[arg(default_value = DEFAULT_BOT)]
    bot: String,
    /// Your side [default: what the bot's file leaves you, or the side to move]
    #[arg(long, alias = "colour")]
    color: Option<SideArg>,
    /// Minutes and seconds: 5+3 (increment), 5d3 (delay), 5b3 (Bronstein) or untimed [default: the bot's own, or untimed]
    #[arg(long, value_name = "CONTROL")]
    time: Option<String>,
    /// Move the bot's rating toward an even score against you, from game to game
    #[arg(long)]
    adaptive: bool,
    /// Skip the bot's pauses; its clock still pays for them
    #[arg(long)]
    no_pause: bool,
    /// Silence the bot's voice
    #[arg(long)]
    mute: bool,
    /// Your name in the saved game
    #[arg(long, default_value = "You")]
    name: String,
    #[command(flatten)]
    situation: Situation,
}

pub(crate) async fn run(args: PlayArgs, out: &mut Output) -> Result<()> {
    if out.json {
        bail!(
            "`play` is for people and has no JSON form; programs can use `foible uci` or `foible move --json`"
        );
    }
    let history = args.situation.given()?;
    let host = Host::discover()?;
    let player = args.situation.unprepared_player(&host, &args.bot)?;
    let control = args
        .time
        .as_deref()
        .map_or(Ok(player.bot().time_control), TimeControl::optional)?;
    let setup = GameSetup {
        history,
        name: args.name,
        color: args
            .color
            .map(|side| [file::Side::White, file::Side::Black, file::Side::Random][side as usize]),
        control,
        mood_lasts: args.situation.mood.is_none(),
        adapts: args.adaptive,
        is_muted: args.mute,
        // Nobody sits waiting at the other end of a pipe.
        hurries: args.no_pause || !Keyboard::is_a_person(),
    };
    play(&host, player, setup, &mut Keyboard::listen(), out).await
}

pub(crate) async fn play(
    host: &Host,
    player: Player,
    setup: GameSetup,
    keyboard: &mut Keyboard,
    out: &mut Output,
) -> Result<()> {
    let (notices, control) = (player.prepare().await?, setup.control);
    let (game, failures) = Game::start(host, player, setup);
    out.notices(failures);
    out.notices(notices);

    let Some((human, seat)) = game.session().person().zip(game.session().opponent()) else {
        return Ok(());
    };
    let (player, bot) = (seat.player(), seat.player().bot());
    out.line(
        format!(
            "{BOLD}{}{BOLD:#} ({:.0})  {}",
            bot.name(),
            player.rating(),
            bot.description()
        )
        .trim_end(),
    )?;
    if let Some(biography) = &bot.file.biography {
        out.line(format!("{DIM}{biography}{DIM:#}"))?;
    }
    if player.mood() != 0.0 {
        out.line(format!("Its mood is {}.", mood_in_words(player.mood())))?;
    }
    let (side, seed) = (human.fold_wb("White", "Black"), player.seed());
    let clock = control.map_or(String::new(), |control| format!(" at {control}"));
    out.line(format!("{DIM}You play {side}{clock}; seed {seed}. Type a move such as e4 or g1f3, or \"help\".{DIM:#}"))?;

    let bot_name = bot.name().to_owned();
    Conversation::new(game, human, bot_name, out)
        .run(keyboard)
        .await
}
