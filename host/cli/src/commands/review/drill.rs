//! `foible drill`

use anyhow::{Result, anyhow, bail, ensure};
use foible::chess::pgn::{Census, Record};
use foible::chess::{History, move_number, parse_move};
use foible::lab::review::{GameReview, MoveReview, Reviewer, Tier};
use foible::library::bots::DEFAULT_BOT;
use foible::library::games::{is_against_a_bot, label, sides_of};
use foible::text::{excerpt, printable};
use foible::{GameSetup, Host, fresh_seed};
use shakmaty::{Color, Position};

use super::progress::review_with_bar;
use super::source::{GameSource, OpenedGames};
use crate::commands::play::play;
use crate::keyboard::Keyboard;
use crate::output::{BOLD, DIM, GOOD, Output, WARNING};
use crate::view::{board, counted};

const HELP: &str = "Type a better move, or one of these:
  show        show the answer
  play [BOT]  play on from here against a bot
  next        go to the next position
  quit        leave";

#[derive(clap::Args)]
pub(crate) struct DrillArgs {
    #[command(flatten)]
    source: GameSource,
    /// low, mid or high: depth 10, 14 or 18 [default: a report's own, or chosen for this machine]
    #[arg(long)]
    tier: Option<Tier>,
}

struct Practice<'a> {
    host: &'a Host,
    reviewer: Reviewer<'a>,
    keyboard: Keyboard,
    out: &'a mut Output,
    positions: usize,
    /// At the first try.
    solved: usize,
    has_quit: bool,
}

/// In a game against a bot, only the person's mistakes are worth practising.
fn practised_sides(source: &GameSource, game: &Record) -> Vec<Color> {
    match &source.player {
        Some(name) => sides_of(name, game),
        None if is_against_a_bot(game) => vec![Color::from_white(game.tag("WhiteBot").is_none())],
        None => Color::ALL.into(),
    }
}

impl Practice<'_> {
    async fn game(&mut self, game: &Record, review: &GameReview, sides: &[Color]) -> Result<()> {
        let is_theirs = |mv: &MoveReview| sides.contains(&Color::from_white(mv.white));
        for (ply, mv) in review.moves.iter().enumerate() {
            if mv.is_drill() && is_theirs(mv) && !self.has_quit {
                let [white, black] =
                    [&review.white, &review.black].map(|player| excerpt(&player.name, 60));
                self.out.line(format!(
                    "\n{BOLD}Game {}: {white} - {black}{BOLD:#}",
                    review.number
                ))?;
                self.position(game.history.prefix(ply), mv).await?;
            }
        }
        Ok(())
    }

    async fn position(&mut self, before: History, error: &MoveReview) -> Result<()> {
        let side = before.position().turn();
        self.positions += 1;
        self.out.line(format!(
            "\n{}\n\n{} played {}, and fell from {:.0}% to {:.0}%. Find a better move, or type \"help\".",
            board::draw(&before, side, self.out.has_color()),
            side.fold_wb("White", "Black"),
            printable(&error.numbered()),
            error.win_before,
            error.win_after,
        ))?;
        // Where a game would go on from: after the better move, once that is found.
        let (mut onward, mut is_first_try) = (before.clone(), true);
        loop {
            self.out
                .prompt(format!("{} > ", move_number(before.position())))?;
            let line = self
                .keyboard
                .line()
                .await
                .unwrap_or_else(|| "quit".to_owned());
            Keyboard::echo(&line, self.out)?;
            let (word, bot) = line.split_once(' ').unwrap_or((&line, DEFAULT_BOT));
            match word.to_lowercase().as_str() {
                "" => {}
                "help" | "?" => self.out.line(HELP)?,
                "next" | "n" => return Ok(()),
                "quit" | "exit" | "q" => {
                    self.has_quit = true;
                    return Ok(());
                }
                "show" => {
                    is_first_try = false;
                    self.out
                        .line(printable(&format!("Better was {}.", error.line.join(" "))))?;
                }
                "play" => match self.play_on(onward.clone(), side, bot.trim()).await {
                    Ok(()) => return Ok(()),
                    Err(refusal) => self.out.notices([refusal]),
                },
                _ => match parse_move(before.position(), &line) {
                    Ok(mv) => {
                        let tried = self.reviewer.attempt(&before, mv).await?;
                        let is_sound = tried.uci == error.best
                            || !tried.grade.is_error() && tried.uci != error.uci;
                        self.solved += usize::from(is_sound && is_first_try);
                        is_first_try = false;
                        if is_sound {
                            onward = before.clone();
                            onward.play(mv);
                        }
                        self.out.line(verdict(&tried, is_sound))?;
                    }
                    Err(refusal) => self.out.line(refusal)?,
                },
            }
        }
    }

    async fn play_on(&mut self, history: History, side: Color, bot: &str) -> Result<()> {
        if let Some(ending) = history.ending() {
            bail!("that game is over already, by {ending}");
        }
        let player = foible::player(self.host, bot, fresh_seed())?;
        let setup = GameSetup {
            history: Some(history),
            color: Some(side.fold_wb(
                foible::bot::file::Side::White,
                foible::bot::file::Side::Black,
            )),
            control: None,
            hurries: !Keyboard::is_a_person(),
            ..GameSetup::against(&player)
        };
        play(self.host, player, setup, &mut self.keyboard, self.out).await
    }
}

fn verdict(tried: &MoveReview, is_sound: bool) -> String {
    let (name, chance) = (tried.numbered(), tried.win_after);
    if is_sound {
        format!(
            "{GOOD}Yes: {name} keeps {chance:.0}%.{GOOD:#} {DIM}Type \"next\", or \"play\" to play it out.{DIM:#}"
        )
    } else {
        format!("{WARNING}No: {name} leaves {chance:.0}%.{WARNING:#} Try again.")
    }
}

pub(crate) async fn run(mut args: DrillArgs, out: &mut Output) -> Result<()> {
    ensure!(
        !out.json,
        "`drill` is for people and has no JSON form; programs can use `foible review --json`"
    );
    ensure!(
        args.source.file != *"-",
        "`drill` reads your moves from standard input, so its games need a file"
    );
    let host = Host::discover()?;
    let (path, opened) = args.source.open(&host).await?;
    let mut reviewer = Reviewer::new(&host.engines)?;
    let games: Box<dyn Iterator<Item = Result<(Record, Option<GameReview>)>>> = match opened {
        OpenedGames::Pgn(games) => Box::new(games.map(|game| Ok((game?, None)))),
        OpenedGames::Report(report) => {
            reviewer.tier = report.method.tier;
            let with_record = |review: GameReview| {
                Ok((
                    review.record().map_err(|cause| anyhow!(cause))?,
                    Some(review),
                ))
            };
            Box::new(report.games.into_iter().map(with_record))
        }
    };
    reviewer.tier = args.tier.unwrap_or(reviewer.tier);
    let mut practice = Practice {
        host: &host,
        reviewer,
        keyboard: Keyboard::listen(),
        out,
        positions: 0,
        solved: 0,
        has_quit: false,
    };
    let (mut census, mut count) = (Census::default(), 0);
    for game in games {
        let Some((game, known)) = practice.out.or_notice(game) else {
            continue;
        };
        census.count(&game);
        if args.source.wants(&game) {
            count += 1;
            let review = match known {
                Some(review) => review,
                None => review_with_bar(&practice.reviewer, &game).await?,
            };
            practice
                .game(&game, &review, &practised_sides(&args.source, &game))
                .await?;
        }
        if practice.has_quit {
            break;
        }
    }
    let Practice {
        positions,
        solved,
        out,
        ..
    } = practice;
    match (&args.source.player, count, positions) {
        (Some(name), 0, _) => bail!(census.no_games_by(name)),
        (None, 0, _) => bail!("{} holds no game", label(&path)),
        (_, _, 0) => out.line(format!(
            "There is no mistake to practise in {}.",
            counted(count, "game")
        ))?,
        _ => out.line(format!(
            "\nYou solved {solved} of {} at the first try.",
            counted(positions, "position")
        ))?,
    }
    Ok(())
}
