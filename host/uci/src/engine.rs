//! The conversation with one GUI.

use std::collections::HashSet;
use std::io;
use std::sync::Arc;
use std::time::{Duration, Instant};

use foible::bot::{Exemption, Limit, NoticeKind, Notices};
use foible::chess::parse_uci;
use foible::engines::stopwatch;
use foible::library::bots::DEFAULT_BOT;
use foible::session::Go;
use foible::{Bot, Decision, Host, Seed, fresh_seed};
use shakmaty::Color;

use crate::command::{GoCommand, UciCommand};
use crate::game::{GuiGame, OwedResult};
use crate::inbox::Inbox;
use crate::options::{self, UciOptions};
use crate::position::GuiPosition;
use crate::report::{self, error_lines, send, send_error};
use crate::timing::{self, ClockWatch};
use crate::watch::Watch;

#[derive(Default)]
pub(crate) struct UciEngine {
    /// From the command line.
    first_bot: Option<String>,
    host: Option<Arc<Host>>,
    bot: Option<Arc<Bot>>,
    options: UciOptions,
    /// Dropped when the game or an option changes.
    game: Option<GuiGame>,
    game_seed: Option<Seed>,
    position: GuiPosition,
    clocks: ClockWatch,
    told: Told,
    /// Results that a full disk kept from the lasting mood. Each command tries them again.
    owed: Vec<OwedResult>,
}

/// What the GUI has heard already.
#[derive(Default)]
struct Told {
    notices: HashSet<String>,
    seed: Option<Seed>,
}

impl Told {
    fn notices(&mut self, notices: &Notices) -> Vec<String> {
        let new = notices.iter().filter(|notice| {
            notice.kind == NoticeKind::CutShort || self.notices.insert(notice.message.clone())
        });
        new.map(|notice| format!("info string {notice}")).collect()
    }

    /// The `info string` lines that go with a move.
    fn remarks(&mut self, decision: &Decision, has_fixed_seed: bool) -> Vec<String> {
        let mut lines = self.notices(&decision.notices);
        lines.extend(decision.faults().flat_map(error_lines));
        if !has_fixed_seed && self.seed.replace(decision.seed) != Some(decision.seed) {
            lines.push(format!("info string seed {}", decision.seed));
            let mood = decision.signals.get("mood").filter(|&&mood| mood != 0.0);
            lines.extend(mood.map(|mood| format!("info string mood {mood}")));
        }
        if decision.exemption == Some(Exemption::Premove) {
            lines.push("info string premove".to_owned());
        }
        lines
    }
}

struct Thought {
    lines: Vec<String>,
    /// None if there is no move to give.
    best: Option<String>,
    pause_until: Option<Instant>,
}

impl UciEngine {
    pub(crate) fn new(first_bot: Option<String>) -> Self {
        Self {
            first_bot,
            ..Self::default()
        }
    }

    pub(crate) async fn run(mut self, mut inbox: Inbox) -> io::Result<()> {
        while let Some(command) = inbox.next().await {
            self.owed
                .extend(self.game.as_mut().and_then(|game| game.owed.take()));
            self.owed.retain_mut(|owed| !owed.settles_now());
            match command {
                UciCommand::Uci => {
                    let name = format!("id name Foible {}", env!("CARGO_PKG_VERSION"));
                    let identity = [name, "id author The Foible contributors".to_owned()];
                    let options = options::declarations(self.first_bot.as_deref());
                    send(
                        identity
                            .into_iter()
                            .chain(options)
                            .chain(["uciok".to_owned()]),
                    )?;
                }
                UciCommand::IsReady => {
                    self.prepare().await.or_else(send_error)?;
                    send(["readyok"])?;
                }
                UciCommand::NewGame => {
                    (self.game, self.game_seed, self.position, self.clocks) = Default::default()
                }
                UciCommand::SetOption { name, value } => {
                    self.set_option(&name, &value).or_else(send_error)?
                }
                UciCommand::Position(arguments) => {
                    self.set_position(&arguments).await.or_else(send_error)?
                }
                UciCommand::Go(go) => self.go(&go, &mut inbox).await?,
                UciCommand::Pgn => {
                    let pgn = self
                        .game
                        .as_ref()
                        .map(|game| game.session.record().to_string())
                        .unwrap_or_default();
                    send(pgn.lines().map(|line| format!("info string {line}")))?;
                }
                UciCommand::Stop | UciCommand::PonderHit => {}
                UciCommand::Quit => break,
            }
        }
        Ok(())
    }

    async fn set_position(&mut self, arguments: &str) -> Result<(), String> {
        self.position.expect_chess960(self.options.is_chess960);
        self.position.set(arguments)?;
        let Some(game) = &mut self.game else {
            return Ok(());
        };
        game.show(self.position.history()?.clone()).await?;
        let speech = game.speech.drain(..).filter(|_| !self.options.is_muted);
        send(speech).map_err(|error| error.to_string())
    }

    fn host(&mut self) -> Result<Arc<Host>, String> {
        let host = self
            .host
            .take()
            .map_or_else(Host::discover, Ok)
            .map_err(|error| error.to_string())?;
        Ok(Arc::clone(self.host.insert(host)))
    }

    fn load_bot(&mut self, reference: Option<&str>) -> Result<Arc<Bot>, String> {
        let host = self.host()?;
        let reference = reference
            .or(self.first_bot.as_deref())
            .unwrap_or(DEFAULT_BOT);
        host.load_bot(reference).map_err(|error| error.to_string())
    }

    fn set_option(&mut self, name: &str, value: &str) -> Result<(), String> {
        let value = if value == "<empty>" { "" } else { value };
        let before = self.options.clone();
        if name.eq_ignore_ascii_case("bot") {
            // Windows puts quotation marks around a copied path.
            let reference = Some(value.trim_matches('"')).filter(|value| !value.is_empty());
            let bot = self
                .load_bot(reference)
                .map_err(|error| format!("{error}\nthe bot is unchanged"))?;
            self.bot = Some(bot);
            self.game = None;
        }
        self.options.set(&name.to_lowercase(), value)?;
        if !self.options.plays_like(&before) {
            self.game = None;
        }
        Ok(())
    }

    /// Has a player ready, with its networks loaded and its engines running.
    async fn prepare(&mut self) -> Result<(), String> {
        if self.game.is_some() {
            return Ok(());
        }
        let bot = self.bot.take().map_or_else(|| self.load_bot(None), Ok)?;
        let bot = Arc::clone(self.bot.insert(bot));
        let seed = self
            .options
            .seed
            .unwrap_or_else(|| *self.game_seed.get_or_insert_with(fresh_seed));
        let host = self.host()?;
        let player = host.player(bot, seed).with_rating(self.options.rating());
        let player = player.with_opponent_rating(self.options.opponent_rating);
        // A fixed seed promises the same moves, which a mood from earlier games would change.
        let mood_lasts = self.options.seed.is_none() && !self.options.opponent_is_computer;
        let (game, failures) = GuiGame::new(host, player, mood_lasts);

        let mut lines: Vec<String> = failures
            .iter()
            .map(|failure| format!("info string {failure}"))
            .collect();
        let starts =
            Color::ALL.map(|side| Some((side, game.player().bot().own_start(side, seed.0)?.fen())));
        let advice =
            |(side, fen)| format!("info string for this bot's own start as {side}, set up {fen}");
        lines.extend(starts.into_iter().flatten().map(advice));
        // A missing engine may not stop every move, so it is reported and play is still tried.
        match game.player().prepare().await {
            Ok(notices) => lines.extend(self.told.notices(&notices)),
            Err(error) => lines.extend(error_lines(error)),
        }
        self.game = Some(game);
        send(lines).map_err(|error| error.to_string())
    }

    /// Answers with exactly one `bestmove`, listening to the GUI all the while.
    async fn go(&mut self, go: &GoCommand, inbox: &mut Inbox) -> io::Result<()> {
        let (limit, stopper) = Limit::stoppable();
        let mut watch = Watch::new(go, stopper, inbox);
        let failure = |error| Thought {
            lines: error_lines(error),
            best: None,
            pause_until: None,
        };
        let Thought {
            mut lines,
            best,
            pause_until,
        } = watch
            .during(self.think(go, limit))
            .await?
            .unwrap_or_else(failure);
        if !watch.may_answer(pause_until) {
            send(lines.drain(..))?;
            watch.hold(pause_until).await?;
        }
        watch.finish();

        // Analysis makes no move in the game.
        let mut game = self
            .game
            .as_mut()
            .filter(|_| best.is_some() && !go.infinite && !go.ponder);
        if let Some(game) = &mut game {
            lines.extend(game.play().await.err().into_iter().flat_map(error_lines));
            lines.append(&mut game.speech);
        }
        lines.push(format!("bestmove {}", best.as_deref().unwrap_or("0000")));
        send(lines)?;
        match game {
            Some(game) => game.consider_premove().await.or_else(send_error),
            None => Ok(()),
        }
    }

    async fn think(&mut self, go: &GoCommand, limit: Limit) -> Result<Thought, String> {
        self.prepare().await?;
        // Loading does not count: cutting the first move short would only make it unrepeatable.
        let started = Instant::now();
        let history = self.position.history()?;
        let game = self.game.as_mut().ok_or("no bot is loaded")?;

        let report = self.clocks.read(go, history);
        let ceiling = timing::ceiling(go);
        // Several lines and no clock is analysis, where nobody wants to wait.
        let is_analysis = self.options.lines > 1 && (report.control.is_none() || go.infinite);
        let terms = Go {
            only: go
                .search_moves
                .iter()
                .filter_map(|text| parse_uci(history.position(), text))
                .collect(),
            limit: ceiling.map_or(limit.clone(), |time| limit.within(time, stopwatch)),
            time_left: None,
            moves_to_go: go.moves_to_go,
            lag: self.options.lag,
            longest_pause: if self.options.human_timing && !is_analysis {
                ceiling
            } else {
                Some(Duration::ZERO)
            },
            is_open_ended: go.infinite,
            evaluates: self.options.lines > 1,
        };
        let pause_until = game
            .think(report, terms, self.options.is_muted || is_analysis)
            .await
            .map_err(|error| error.to_string())?;

        let mut lines = std::mem::take(&mut game.speech);
        let decision = game.session.planned().ok_or("the bot has no move")?;
        lines.extend(self.told.remarks(decision, self.options.seed.is_some()));
        lines.extend(report::info(
            decision,
            history,
            started.elapsed(),
            &self.options,
        ));
        Ok(Thought {
            lines,
            best: Some(history.spell(decision.mv()).to_string()),
            pause_until: Some(pause_until),
        })
    }
}
