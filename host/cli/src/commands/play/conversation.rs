//! A game in the terminal, line by line.

use std::io;
use std::time::Duration;

use anyhow::Result;
use foible::bot::{Decision, Exemption};
use foible::chess::{move_number, san};
use foible::library::games::SAVE_AGAIN;
use foible::session::{Action, BotMove, Next};
use foible::{Event, Game, Outcome};
use shakmaty::Color;

use crate::keyboard::Keyboard;
use crate::output::{BOLD, DIM, Output};
use crate::view::{board, explain, mood_in_words};

const HELP: &str = "Type a move such as e4, Nf3, O-O or g1f3, or one of these:
  undo    take back your last move
  why     explain the bot's last move
  moves   list the legal moves
  board   show the board and the clocks again
  flip    turn the board round
  fen     print the position
  mute    silence the bot, or let it speak again
  draw    offer a draw, or accept one
  resign  give up the game
  quit    leave";

pub(super) struct Conversation<'a> {
    game: Game,
    human: Color,
    bot_name: String,
    out: &'a mut Output,
    bottom: Color,
    /// The bot's moves that are on the board, each with the ply that it was made at.
    decisions: Vec<(usize, Decision)>,
}

fn clock_face(clock: Duration) -> String {
    match clock.as_secs() {
        ..20 => format!("0:{:04.1}", clock.as_secs_f64()),
        seconds => format!("{}:{:02}", seconds / 60, seconds % 60),
    }
}

impl<'a> Conversation<'a> {
    pub(super) fn new(game: Game, human: Color, bot_name: String, out: &'a mut Output) -> Self {
        Self {
            game,
            human,
            bot_name,
            bottom: human,
            out,
            decisions: Vec::new(),
        }
    }

    pub(super) async fn run(mut self, keyboard: &mut Keyboard) -> Result<()> {
        let played = self.converse(keyboard).await;
        if !self.game.is_saved() {
            self.save_at_last().await?;
        }
        // Even after an engine's failure, the game so far is not lost.
        let mut record = self.game.session().record();
        (record.notes, record.preface) = Default::default();
        let path = self.game.saver().map(|saver| &saver.saved.path);
        if let Some(path) = path.filter(|path| self.game.is_saved() && path.exists()) {
            self.out
                .line(format!("\n{DIM}Saved as {}{DIM:#}", path.display()))?;
        }
        self.out
            .line(format!("\n{}", record.movetext().replace('\n', " ")))?;
        played
    }

    /// Shows a game that still cannot be saved, and gives a person the chance to make room for it.
    async fn save_at_last(&mut self) -> io::Result<()> {
        self.game.save();
        if !self.game.is_saved() {
            self.out
                .line(format!("\n{}", self.game.session().record()))?;
        }
        while !self.game.is_saved() && Keyboard::is_a_person() {
            self.out.notices([
                "this game is not saved yet; it will be once there is room, and Ctrl-C gives it up",
            ]);
            tokio::time::sleep(SAVE_AGAIN).await;
            self.game.save();
        }
        Ok(())
    }

    /// Meanwhile it keeps trying to save what it could not.
    async fn next_line(&mut self, keyboard: &mut Keyboard) -> Option<String> {
        while !self.game.is_saved() {
            match tokio::time::timeout(SAVE_AGAIN, keyboard.line()).await {
                Ok(line) => return line,
                Err(_) => drop(self.game.save()),
            }
        }
        keyboard.line().await
    }

    async fn converse(&mut self, keyboard: &mut Keyboard) -> Result<()> {
        let greeting = self.game.send(Event::Greet).await?;
        self.show(greeting, false)?;
        self.advance(Vec::new()).await?;
        loop {
            let (position, was_over) = (
                self.game.session().history().position(),
                self.game.session().outcome().is_some(),
            );
            let number = move_number(position);
            self.out.prompt(format!(
                "{} > ",
                if was_over { "undo or quit?" } else { &number }
            ))?;
            let patience = self
                .game
                .session()
                .flag_falls_at()
                .map_or(Duration::MAX, |flag| self.game.until(flag));
            let line = match tokio::time::timeout(patience, self.next_line(keyboard)).await {
                Ok(Some(line)) => line,
                Ok(None) => return Ok(()),
                Err(_) => {
                    self.send(Event::Tick).await?;
                    continue;
                }
            };
            Keyboard::echo(&line, self.out)?;
            match line.to_lowercase().as_str() {
                "" if !was_over => {}
                "" | "quit" | "exit" | "q" => return Ok(()),
                "resign" => {
                    let actions = self
                        .game
                        .send(Event::Resign(self.human))
                        .await
                        .unwrap_or_default();
                    return Ok(self.show(actions, false)?);
                }
                command => self.obey(command, &line).await?,
            }
        }
    }

    async fn obey(&mut self, command: &str, as_typed: &str) -> Result<()> {
        let (history, human) = (self.game.session().history(), self.human);
        let reply = match command {
            "help" | "?" => HELP.to_owned(),
            "fen" => history.fen(),
            "moves" => history
                .legal_moves()
                .into_iter()
                .map(|mv| san(history.position(), mv))
                .collect::<Vec<_>>()
                .join(" "),
            "why" => self.why(),
            "mute" | "unmute" => {
                let is_muted = command == "mute" && !self.game.session().is_muted();
                self.game.send(Event::Mute(is_muted)).await?;
                format!(
                    "{} {}.",
                    self.bot_name,
                    if is_muted { "is muted" } else { "may speak" }
                )
            }
            "board" | "flip" => {
                self.bottom ^= command == "flip";
                return Ok(self.show_board()?);
            }
            "draw" => match self.game.send(Event::OfferDraw(human)).await {
                Ok(actions) => return Ok(self.show(actions, false)?),
                Err(refusal) => refusal.to_string(),
            },
            "undo" | "takeback" => return self.send(Event::Takeback(human)).await,
            _ => return self.send(Event::Move(as_typed.to_owned())).await,
        };
        Ok(self.out.line(reply)?)
    }

    fn why(&self) -> String {
        let is_hidden = self.game.session().hides_last_move();
        let shown = self.decisions.iter().rev().nth(is_hidden.into());
        let explained =
            shown.map(|(_, decision)| explain::explain(&self.bot_name, decision, false));
        let hidden = is_hidden
            .then(|| "This bot explains each move only once you have answered it.".to_owned());
        let parts: Vec<String> = [hidden, explained].into_iter().flatten().collect();
        if parts.is_empty() {
            "The bot has not moved yet.".to_owned()
        } else {
            parts.join("\n\n")
        }
    }

    /// Carries on after a change to the game, or says why it was refused.
    async fn send(&mut self, event: Event) -> Result<()> {
        match self.game.send(event).await {
            Ok(actions) => self.advance(actions).await,
            Err(refusal) => Ok(self.out.line(format!(
                "{refusal} {DIM}(\"help\" lists what you can type){DIM:#}"
            ))?),
        }
    }

    /// Lets the bot move if it is its turn, and shows all that has happened.
    async fn advance(&mut self, mut actions: Vec<Action>) -> Result<()> {
        let plies = self.game.session().history().plies();
        self.decisions.retain(|(made_at, _)| *made_at < plies);
        if self.game.session().next() == Next::Think {
            actions.extend(self.game.tick().await?);
            // What it says of the person's move does not wait for its pause.
            let is_speech = |action: &mut Action| matches!(action, Action::Speak { .. });
            self.show(actions.extract_if(.., is_speech).collect(), false)?;
        }
        if let Next::Act(due) = self.game.session().next()
            && self.game.until(due) > Duration::from_secs(1)
            && self.game.time().sleeps()
        {
            self.out
                .line(format!("{DIM}{} is thinking…{DIM:#}", self.bot_name))?;
        }
        actions.extend(self.game.let_bot_move().await?);
        Ok(self.show(actions, true)?)
    }

    fn show(&mut self, actions: Vec<Action>, with_board: bool) -> io::Result<()> {
        let (mut ending, mut has_counted) = (None, false);
        for action in actions {
            match action {
                Action::Play(played) => {
                    self.announce_move(&played)?;
                    self.decisions.push((played.ply, played.decision));
                }
                Action::Notify(remark) => self.out.notices([remark]),
                Action::Speak { line, .. } => self
                    .out
                    .line(format!("{BOLD}{}{BOLD:#}: \"{line}\"", self.bot_name))?,
                Action::DeclineDraw => self.out.line(format!("{} declines.", self.bot_name))?,
                Action::End(outcome) => ending = Some(outcome),
                Action::Count(_) => has_counted = true,
                Action::Resign | Action::AcceptDraw | Action::Save => {}
            }
        }
        if with_board {
            self.show_board()?;
            if self.game.session().draw_offer() == Some(!self.human) {
                self.out.line(format!(
                    "{} offers a draw. Type \"draw\" to accept, or play on.",
                    self.bot_name
                ))?;
            }
        }
        ending.map_or(Ok(()), |outcome| self.announce_end(outcome, has_counted))
    }

    fn announce_move(
        &self,
        BotMove {
            decision, busted, ..
        }: &BotMove,
    ) -> io::Result<()> {
        // An override such as a swindle is not announced: that would spoil it.
        let manner = match decision.exemption {
            Some(Exemption::Book) => Some("book"),
            Some(Exemption::Premove) => Some("premove"),
            _ => busted.then_some("you busted its premove"),
        };
        let notes: Vec<&str> = manner
            .into_iter()
            .chain(
                decision
                    .steps
                    .iter()
                    .filter_map(|step| step.note.as_deref()),
            )
            .collect();
        let notes = if notes.is_empty() || self.game.session().hides_last_move() {
            String::new()
        } else {
            format!("  {DIM}({}){DIM:#}", notes.join("; "))
        };
        self.out.line(format!(
            "\n{} plays {BOLD}{}{BOLD:#}{notes}",
            self.bot_name,
            crate::view::numbered(&decision.position, decision.mv())
        ))
    }

    fn show_board(&self) -> io::Result<()> {
        self.out.line(format!(
            "\n{}\n",
            board::draw(
                self.game.session().history(),
                self.bottom,
                self.out.has_color()
            )
        ))?;
        let [own, bots] =
            [self.human, !self.human].map(|side| self.game.clock(side).map(clock_face));
        let Some((own, bots)) = own.zip(bots) else {
            return Ok(());
        };
        self.out.line(format!(
            "You {BOLD}{own}{BOLD:#}   {} {BOLD}{bots}{BOLD:#}",
            self.bot_name
        ))
    }

    fn announce_end(&self, outcome: Outcome, has_counted: bool) -> io::Result<()> {
        let verdict = match outcome.winner() {
            Some(winner) if winner == self.human => "You win".to_owned(),
            Some(_) => format!("{} wins", self.bot_name),
            None => "Draw".to_owned(),
        };
        self.out.line(format!(
            "{BOLD}{verdict} by {outcome}.{BOLD:#} {}",
            outcome.result()
        ))?;
        let counts = self
            .game
            .session()
            .opponent()
            .map(|seat| seat.premove_counts())
            .unwrap_or_default();
        let stakes = self
            .game
            .saver()
            .map(|saver| &saver.stakes)
            .filter(|_| has_counted);
        let remarks = [
            (counts.armed > 0).then(|| format!("Its premoves: {counts}.")),
            stakes
                .and_then(|stakes| stakes.next_mood)
                .map(|mood| format!("Its mood is now {}.", mood_in_words(mood))),
            stakes
                .and_then(|stakes| stakes.next_rating)
                .map(|rating| format!("Next time it will play at {rating}.")),
        ];
        remarks
            .into_iter()
            .flatten()
            .try_for_each(|remark| self.out.line(remark))
    }
}
