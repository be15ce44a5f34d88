//! The conversation with one GUI.

use std::collections::HashSet;
use std::io;
use std::sync::Arc;
use std::time::Instant;

use foible_bot::{Bot, DEFAULT_BOT, Host, NoticeKind, Notices, Player, Request, Seed};
use foible_engines::Limit;
use foible_rules::{parse_uci, uci};

use crate::command::{Command, Go};
use crate::inbox::Inbox;
use crate::options::{self, Options};
use crate::position::Board;
use crate::report::{self, error_lines, send, send_error};
use crate::timing::{self, ClockWatch};
use crate::watch::Watch;

pub(crate) struct Session {
    /// From the command line.
    first_bot: Option<String>,
    host: Option<Arc<Host>>,
    bot: Option<Arc<Bot>>,
    options: Options,
    /// Dropped when the game or an option changes.
    player: Option<Player>,
    game_seed: Option<Seed>,
    announced_seed: Option<Seed>,
    board: Board,
    clocks: ClockWatch,
    /// Each notice is given once.
    told: HashSet<String>,
}

impl Session {
    pub(crate) fn new(first_bot: Option<String>) -> Self {
        let (options, board, clocks, told) = Default::default();
        Self {
            first_bot,
            host: None,
            bot: None,
            options,
            player: None,
            game_seed: None,
            announced_seed: None,
            board,
            clocks,
            told,
        }
    }

    pub(crate) async fn run(mut self, mut inbox: Inbox) -> io::Result<()> {
        while let Some(command) = inbox.next().await {
            match command {
                Command::Uci => {
                    let name = format!("id name Foible {}", env!("CARGO_PKG_VERSION"));
                    let identity = [name, "id author The Foible contributors".to_owned()];
                    let options = options::declarations(self.first_bot.as_deref());
                    send(identity.into_iter().chain(options).chain(["uciok".to_owned()]))?;
                }
                Command::IsReady => {
                    self.prepare().await.map_or_else(send_error, |_| Ok(()))?;
                    send(["readyok"])?;
                }
                Command::NewGame => (self.player, self.game_seed, self.board, self.clocks) = Default::default(),
                Command::SetOption { name, value } => self.set_option(&name, &value).or_else(send_error)?,
                Command::Position(arguments) => self.board.set(&arguments).or_else(send_error)?,
                Command::Go(go) => self.go(&go, &mut inbox).await?,
                Command::Stop | Command::PonderHit => {}
                Command::Quit => break,
            }
        }
        Ok(())
    }

    fn host(&mut self) -> Result<Arc<Host>, String> {
        let host = self.host.take().map_or_else(Host::discover, Ok).map_err(|error| error.to_string())?;
        Ok(Arc::clone(self.host.insert(host)))
    }

    fn load_bot(&mut self, reference: Option<&str>) -> Result<Arc<Bot>, String> {
        let host = self.host()?;
        let reference = reference.or(self.first_bot.as_deref()).unwrap_or(DEFAULT_BOT);
        host.load_bot(reference).map_err(|error| error.to_string())
    }

    fn set_option(&mut self, name: &str, value: &str) -> Result<(), String> {
        let value = if value == "<empty>" { "" } else { value };
        let before = self.options.clone();
        if name.eq_ignore_ascii_case("bot") {
            // Windows puts quotation marks around a copied path.
            let reference = Some(value.trim_matches('"')).filter(|value| !value.is_empty());
            let bot = self.load_bot(reference).map_err(|error| format!("{error}\nthe bot is unchanged"))?;
            (self.bot, self.player) = (Some(bot), None);
        }
        self.options.set(&name.to_lowercase(), value)?;
        if self.options != before {
            self.player = None;
        }
        Ok(())
    }

    /// Has a player ready, with its networks loaded and its engines running.
    async fn prepare(&mut self) -> Result<&mut Player, String> {
        if let Some(player) = self.player.take() {
            return Ok(self.player.insert(player));
        }
        let bot = self.bot.take().map_or_else(|| self.load_bot(None), Ok)?;
        let bot = Arc::clone(self.bot.insert(bot));
        let seed = self.options.seed.unwrap_or_else(|| *self.game_seed.get_or_insert_with(Seed::fresh));
        let player = Player::new(self.host()?, bot, seed).with_rating(self.options.rating);
        let player = player.with_opponent_rating(self.options.opponent_rating);
        // A missing engine may not stop every move, so it is reported and play is still tried.
        let lines = match player.prepare().await {
            Ok(notices) => self.untold(&notices),
            Err(error) => error_lines(error),
        };
        send(lines).map_err(|error| error.to_string())?;
        Ok(self.player.insert(player))
    }

    fn untold(&mut self, notices: &Notices) -> Vec<String> {
        let new = notices
            .iter()
            .filter(|notice| notice.kind == NoticeKind::CutShort || self.told.insert(notice.message.clone()));
        new.map(|notice| format!("info string {notice}")).collect()
    }

    /// Answers with exactly one `bestmove`, listening to the GUI all the while.
    async fn go(&mut self, go: &Go, inbox: &mut Inbox) -> io::Result<()> {
        let (limit, stopper) = Limit::stoppable();
        let mut watch = Watch::new(go, stopper, inbox);
        let (lines, best, pause_until) = match watch.during(self.think(go, limit)).await? {
            Ok(answer) => (answer.lines, answer.best, answer.pause_until),
            Err(error) => (error_lines(error), "0000".to_owned(), None),
        };
        let best = format!("bestmove {best}");
        if watch.may_answer(pause_until) {
            send(lines.into_iter().chain([best]))?;
        } else {
            send(lines)?;
            watch.hold(pause_until).await?;
            send([best])?;
        }
        watch.finish();
        Ok(())
    }

    async fn think(&mut self, go: &Go, limit: Limit) -> Result<Answer, String> {
        self.prepare().await?;
        // Loading does not count: cutting the first move short would only make it unrepeatable.
        let started = Instant::now();
        let history = self.board.history()?;
        let player = self.player.as_mut().ok_or("no bot is loaded")?;
        let clocks = self.clocks.read(go, history);
        let allowance = timing::allowance(go, clocks);
        let request = Request {
            clocks,
            limit: allowance.map_or(limit.clone(), |time| limit.within(time)),
            only: go.search_moves.iter().filter_map(|text| parse_uci(history.position(), text)).collect(),
            evaluate: false,
        };
        let decision = player.choose(history, &request).await.map_err(|error| error.to_string())?;
        let info = report::info(&decision, history, started.elapsed());

        let mut lines = self.untold(&decision.notices);
        lines.extend(decision.faults().flat_map(error_lines));
        if self.options.seed.is_none() && self.announced_seed.replace(decision.seed) != Some(decision.seed) {
            lines.push(format!("info string seed {}", decision.seed));
        }
        lines.push(info);
        let pause = decision.think_time.filter(|_| self.options.human_timing);
        let pause_until = pause.map(|pause| started + allowance.map_or(pause, |most| pause.min(most)));
        Ok(Answer { lines, best: uci(decision.mv()).to_string(), pause_until })
    }
}

struct Answer {
    lines: Vec<String>,
    best: String,
    pause_until: Option<Instant>,
}
