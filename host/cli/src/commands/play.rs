//! `foible play`

use std::io::{self, BufRead, IsTerminal, Read};

use anyhow::{Result, bail};
use foible_bot::{DEFAULT_BOT, Decision, Request};
use foible_game::{Game, Outcome, TurnError};
use foible_rules::san;
use shakmaty::{Color, Position};

use super::situation::Situation;
use crate::output::{BOLD, DIM, Output};
use crate::view::{board, explain};

const HELP: &str = "Type a move such as e4, Nf3, O-O or g1f3, or one of these:
  undo    take back your last move
  why     explain the bot's last move
  moves   list the legal moves
  board   show the board again
  flip    turn the board round
  fen     print the position
  resign  give up the game
  quit    leave";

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
    /// Your side [default: the side to move]
    #[arg(long, alias = "colour")]
    color: Option<Side>,
    #[command(flatten)]
    situation: Situation,
}

struct Match<'a> {
    game: Game,
    out: &'a mut Output,
    bottom: Color,
    /// The bot's moves that are on the board, each with the ply that it was made at.
    decisions: Vec<(usize, Decision)>,
}

pub(crate) async fn run(args: Args, out: &mut Output) -> Result<()> {
    if out.json {
        bail!("`play` is for people and has no JSON form; programs can use `foible uci` or `foible move --json`");
    }
    let history = args.situation.history()?;
    let player = args.situation.player(&args.bot, out).await?;
    let human = match args.color {
        None => history.position().turn(),
        Some(Side::White) => Color::White,
        Some(Side::Black) => Color::Black,
        Some(Side::Random) => Color::from_white(player.seed().uniform("color") < 0.5),
    };
    let bot = player.bot();
    out.line(format!("{BOLD}{}{BOLD:#} ({:.0})  {}", bot.name(), player.rating(), bot.description()).trim_end())?;
    let side = human.fold_wb("White", "Black");
    out.line(format!(
        "{DIM}You play {side}; seed {}. Type a move such as e4 or g1f3, or \"help\".{DIM:#}",
        player.seed()
    ))?;

    let mut table = Match { game: Game::new(history, player, human), out, bottom: human, decisions: Vec::new() };
    let played = table.converse().await;
    // Even after an engine's failure, the game so far is not lost.
    table.out.line(format!("\n{}", table.game.movetext()))?;
    played
}

fn read_line() -> io::Result<Option<String>> {
    let mut line = Vec::new();
    let bytes = io::stdin().lock().take(4096).read_until(b'\n', &mut line)?;
    Ok((bytes > 0).then(|| foible_text::decode(&line).trim().to_owned()))
}

impl Match<'_> {
    async fn converse(&mut self) -> Result<()> {
        self.advance().await?;
        loop {
            let position = self.game.history().position();
            let number = format!("{}{}", position.fullmoves(), position.turn().fold_wb(".", "..."));
            let prompt = if self.game.outcome().is_some() { "undo or quit?" } else { &number };
            self.out.prompt(format!("{prompt} > "))?;
            let Some(line) = read_line()? else { return Ok(()) };
            if !io::stdin().is_terminal() {
                self.out.line(foible_text::printable(&line))?;
            }
            match line.to_lowercase().as_str() {
                "" if self.game.outcome().is_none() => {}
                "" | "quit" | "exit" | "q" => return Ok(()),
                "resign" => {
                    self.game.resign();
                    return Ok(self.announce_outcome()?);
                }
                command => self.obey(command, &line).await?,
            }
        }
    }

    async fn obey(&mut self, command: &str, as_typed: &str) -> Result<()> {
        let history = self.game.history();
        let reply = match command {
            "help" | "?" => HELP.to_owned(),
            "fen" => history.fen(),
            "moves" => {
                history.legal_moves().into_iter().map(|mv| san(history.position(), mv)).collect::<Vec<_>>().join(" ")
            }
            "why" => match self.decisions.last() {
                Some((_, decision)) => explain::explain(self.game.player().bot().name(), decision, false),
                None => "The bot has not moved yet.".to_owned(),
            },
            "board" | "flip" => {
                self.bottom ^= command == "flip";
                return Ok(self.show_board()?);
            }
            "undo" | "takeback" => return self.after(Game::undo).await,
            _ => return self.after(|game| game.play(as_typed).map(drop)).await,
        };
        Ok(self.out.line(reply)?)
    }

    /// Carries on after a change to the game, or says why it was refused.
    async fn after(&mut self, change: impl FnOnce(&mut Game) -> Result<(), TurnError>) -> Result<()> {
        match change(&mut self.game) {
            Ok(()) => self.advance().await,
            Err(refusal) => Ok(self.out.line(format!("{refusal} {DIM}(\"help\" lists what you can type){DIM:#}"))?),
        }
    }

    async fn advance(&mut self) -> Result<()> {
        let ply = self.game.history().plies();
        self.decisions.retain(|(made_at, _)| *made_at < ply);
        if self.game.is_bots_turn() {
            let decision = self.game.reply(&Request { evaluate: true, ..Request::default() }).await?;
            self.out.notices(&decision.notices);
            self.out.notices(decision.faults());
            let notes: Vec<&str> = decision.steps.iter().filter_map(|step| step.note.as_deref()).collect();
            let notes = if notes.is_empty() { String::new() } else { format!("  {DIM}({}){DIM:#}", notes.join("; ")) };
            let name = self.game.player().bot().name();
            self.out.line(format!("\n{name} plays {BOLD}{}{BOLD:#}{notes}", explain::numbered(&decision)))?;
            self.decisions.push((ply, decision));
        }
        self.show_board()?;
        Ok(self.announce_outcome()?)
    }

    fn show_board(&self) -> io::Result<()> {
        self.out.line(format!("\n{}\n", board::draw(self.game.history(), self.bottom, self.out.has_color())))
    }

    fn announce_outcome(&self) -> io::Result<()> {
        let Some(outcome) = self.game.outcome() else { return Ok(()) };
        let verdict = match outcome.winner() {
            Some(winner) if winner == self.game.human() => "You win".to_owned(),
            Some(_) => format!("{} wins", self.game.player().bot().name()),
            None => "Draw".to_owned(),
        };
        let reason = if let Outcome::Rules(ending) = outcome { ending.to_string() } else { "resignation".to_owned() };
        self.out.line(format!("{BOLD}{verdict} by {reason}.{BOLD:#} {}", outcome.result()))
    }
}
