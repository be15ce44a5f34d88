//! A game in the terminal, line by line.

use std::io::{self, BufRead, IsTerminal, Read};
use std::time::Duration;

use anyhow::Result;
use foible_bot::{Decision, Exemption};
use foible_game::{Action, Game, Reply, SAVE_AGAIN, Sitting, TurnError};
use foible_rules::san;
use shakmaty::Color;
use tokio::sync::mpsc::{Receiver, channel};

use crate::output::{BOLD, DIM, Output};
use crate::view::{board, explain, mood_in_words};

const HELP: &str = "Type a move such as e4, Nf3, O-O or g1f3, or one of these:
  undo    take back your last move
  why     explain the bot's last move
  moves   list the legal moves
  board   show the board and the clocks again
  flip    turn the board round
  fen     print the position
  draw    offer a draw, or accept one
  resign  give up the game
  quit    leave";

pub(super) struct Conversation<'a> {
    sitting: Sitting,
    out: &'a mut Output,
    bottom: Color,
    /// The bot's moves that are on the board, each with the ply that it was made at.
    decisions: Vec<(usize, Decision)>,
}

/// On a thread of its own, so that a flag can fall while nobody types.
fn typed_lines() -> Receiver<String> {
    let (sender, lines) = channel(1);
    std::thread::spawn(move || {
        let mut line = Vec::new();
        while io::stdin().lock().take(4096).read_until(b'\n', &mut line).is_ok_and(|bytes| bytes > 0)
            && sender.blocking_send(foible_text::decode(&line).trim().to_owned()).is_ok()
        {
            line.clear();
        }
    });
    lines
}

fn clock_face(clock: Duration) -> String {
    match clock.as_secs() {
        ..20 => format!("0:{:04.1}", clock.as_secs_f64()),
        seconds => format!("{}:{:02}", seconds / 60, seconds % 60),
    }
}

impl<'a> Conversation<'a> {
    pub(super) fn new(sitting: Sitting, out: &'a mut Output) -> Self {
        Self { bottom: sitting.human, sitting, out, decisions: Vec::new() }
    }

    fn game(&self) -> &Game {
        &self.sitting.game
    }

    fn bot_name(&self) -> &str {
        self.sitting.opponent().player().bot().name()
    }

    pub(super) async fn run(mut self) -> Result<()> {
        let played = self.converse().await;
        if !self.sitting.is_saved() {
            self.save_at_last().await?;
        }
        // Even after an engine's failure, the game so far is not lost.
        let mut record = self.game().record();
        record.notes.clear();
        if self.sitting.is_saved() && self.sitting.saved.path.exists() {
            self.out.line(format!("\n{DIM}Saved as {}{DIM:#}", self.sitting.saved.path.display()))?;
        }
        self.out.line(format!("\n{}", record.movetext().replace('\n', " ")))?;
        played
    }

    /// Shows a game that still cannot be saved, and gives a person the chance to make room for it.
    async fn save_at_last(&mut self) -> io::Result<()> {
        self.sitting.keep();
        if !self.sitting.is_saved() {
            self.out.line(format!("\n{}", self.game().record()))?;
        }
        while !self.sitting.is_saved() && io::stdin().is_terminal() {
            self.out.notices(["this game is not saved yet; it will be once there is room, and Ctrl-C gives it up"]);
            tokio::time::sleep(SAVE_AGAIN).await;
            self.sitting.keep();
        }
        Ok(())
    }

    /// Meanwhile it keeps trying to save what it could not.
    async fn next_line(&mut self, lines: &mut Receiver<String>) -> Option<String> {
        while !self.sitting.is_saved() {
            match tokio::time::timeout(SAVE_AGAIN, lines.recv()).await {
                Ok(line) => return line,
                Err(_) => drop(self.sitting.keep()),
            }
        }
        lines.recv().await
    }

    async fn converse(&mut self) -> Result<()> {
        let mut lines = typed_lines();
        self.advance().await?;
        loop {
            let (position, was_over) = (self.game().history().position(), self.game().outcome().is_some());
            let number = foible_rules::move_number(position);
            self.out.prompt(format!("{} > ", if was_over { "undo or quit?" } else { &number }))?;
            let patience = self.game().time_to_flag().filter(|_| !was_over).unwrap_or(Duration::MAX);
            let line = match tokio::time::timeout(patience, self.next_line(&mut lines)).await {
                Ok(Some(line)) => line,
                Ok(None) => return Ok(()),
                Err(_) => {
                    self.advance().await?;
                    continue;
                }
            };
            if !io::stdin().is_terminal() {
                self.out.line(foible_text::printable(&line))?;
            }
            match line.to_lowercase().as_str() {
                "" if !was_over => {}
                "" | "quit" | "exit" | "q" => return Ok(()),
                "resign" => {
                    self.sitting.game.resign(self.sitting.human);
                    return Ok(self.settle()?);
                }
                command => self.obey(command, &line).await?,
            }
        }
    }

    async fn obey(&mut self, command: &str, as_typed: &str) -> Result<()> {
        let (history, human) = (self.game().history(), self.sitting.human);
        let reply = match command {
            "help" | "?" => HELP.to_owned(),
            "fen" => history.fen(),
            "moves" => {
                history.legal_moves().into_iter().map(|mv| san(history.position(), mv)).collect::<Vec<_>>().join(" ")
            }
            "why" => match self.decisions.last() {
                Some((_, decision)) => explain::explain(self.bot_name(), decision, false),
                None => "The bot has not moved yet.".to_owned(),
            },
            "board" | "flip" => {
                self.bottom ^= command == "flip";
                return Ok(self.show_board()?);
            }
            "draw" => match self.sitting.game.offer_draw(human).await {
                Ok(true) => return Ok(self.settle()?),
                Ok(false) => format!("{} declines.", self.bot_name()),
                Err(refusal) => refusal.to_string(),
            },
            "undo" | "takeback" => return self.after(|game| game.undo(human)).await,
            _ => return self.after(|game| game.play(as_typed).map(drop)).await,
        };
        Ok(self.out.line(reply)?)
    }

    /// Carries on after a change to the game, or says why it was refused.
    async fn after(&mut self, change: impl FnOnce(&mut Game) -> Result<(), TurnError>) -> Result<()> {
        match change(&mut self.sitting.game) {
            Ok(()) => self.advance().await,
            Err(refusal) => Ok(self.out.line(format!("{refusal} {DIM}(\"help\" lists what you can type){DIM:#}"))?),
        }
    }

    async fn advance(&mut self) -> Result<()> {
        let ply = self.game().history().plies();
        self.decisions.retain(|(made_at, _)| *made_at < ply);
        if self.game().is_bots_turn() {
            let failures = self.sitting.keep();
            self.out.notices(failures);
            let action = self.sitting.game.think().await?;
            if let Action::Move(reply) = &action
                && reply.pause > Duration::from_secs(1)
                && self.game().table().time.sleeps()
            {
                self.out.line(format!("{DIM}{} is thinking…{DIM:#}", self.bot_name()))?;
            }
            self.sitting.game.act(&action).await;
            if let Action::Move(reply) = action
                && self.game().history().plies() > ply
            {
                self.announce_move(&reply)?;
                self.decisions.push((ply, reply.decision));
            }
        }
        self.show_board()?;
        if self.game().draw_offer() == Some(!self.sitting.human) {
            self.out.line(format!("{} offers a draw. Type \"draw\" to accept, or play on.", self.bot_name()))?;
        }
        Ok(self.settle()?)
    }

    fn announce_move(&mut self, Reply { decision, busted, .. }: &Reply) -> io::Result<()> {
        self.out.notices(&decision.notices);
        self.out.notices(decision.faults());
        // A swindle is not announced: that would spoil it.
        let manner = match decision.exemption {
            Some(Exemption::Book) => Some("book"),
            Some(Exemption::Premove) => Some("premove"),
            _ => busted.then_some("you busted its premove"),
        };
        let notes: Vec<&str> =
            manner.into_iter().chain(decision.steps.iter().filter_map(|step| step.note.as_deref())).collect();
        let notes = if notes.is_empty() { String::new() } else { format!("  {DIM}({}){DIM:#}", notes.join("; ")) };
        self.out.line(format!(
            "\n{} plays {BOLD}{}{BOLD:#}{notes}",
            self.bot_name(),
            crate::view::numbered(&decision.position, decision.mv())
        ))
    }

    fn show_board(&self) -> io::Result<()> {
        self.out.line(format!("\n{}\n", board::draw(self.game().history(), self.bottom, self.out.has_color())))?;
        let [own, bots] = [self.sitting.human, !self.sitting.human].map(|side| self.game().clock(side).map(clock_face));
        let Some((own, bots)) = own.zip(bots) else { return Ok(()) };
        self.out.line(format!("You {BOLD}{own}{BOLD:#}   {} {BOLD}{bots}{BOLD:#}", self.bot_name()))
    }

    /// Saves the game, and announces its end if it has come.
    fn settle(&mut self) -> io::Result<()> {
        let failures = self.sitting.keep();
        self.out.notices(failures);
        let Some(outcome) = self.game().outcome() else { return Ok(()) };
        let verdict = match outcome.winner() {
            Some(winner) if winner == self.sitting.human => "You win".to_owned(),
            Some(_) => format!("{} wins", self.bot_name()),
            None => "Draw".to_owned(),
        };
        self.out.line(format!("{BOLD}{verdict} by {outcome}.{BOLD:#} {}", outcome.result()))?;
        let counts = self.sitting.opponent().premove_counts();
        let remarks = [
            (counts.armed > 0).then(|| format!("Its premoves: {counts}.")),
            self.sitting.next_mood.take().map(|mood| format!("Its mood is now {}.", mood_in_words(mood))),
            self.sitting.next_rating.take().map(|rating| format!("Next time it will play at {rating}.")),
        ];
        remarks.into_iter().flatten().try_for_each(|remark| self.out.line(remark))
    }
}
