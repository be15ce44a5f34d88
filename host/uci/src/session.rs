//! The conversation with one GUI.

use std::collections::HashSet;
use std::io;
use std::sync::Arc;
use std::time::{Duration, Instant};

use foible_bot::{Bot, Clocks, DEFAULT_BOT, Exemption, Host, NoticeKind, Notices, Player, Request, Seed};
use foible_engines::Limit;
use foible_game::{LastingMood, Opponent, Pace};
use foible_rules::{History, parse_uci, uci};

use crate::command::{Command, Go};
use crate::inbox::Inbox;
use crate::mood::MoodTrail;
use crate::options::{self, Options};
use crate::position::Board;
use crate::report::{self, error_lines, send, send_error};
use crate::timing::{self, ClockWatch};
use crate::watch::Watch;

/// The longest that choosing a premove may take.
const ARMING: Duration = Duration::from_millis(250);

pub(crate) struct Session {
    /// From the command line.
    first_bot: Option<String>,
    host: Option<Arc<Host>>,
    bot: Option<Arc<Bot>>,
    options: Options,
    /// Dropped when the game or an option changes.
    opponent: Option<Opponent>,
    mood: Option<MoodTrail>,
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
            opponent: None,
            mood: None,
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
                    self.prepare().await.or_else(send_error)?;
                    send(["readyok"])?;
                }
                Command::NewGame => {
                    (self.opponent, self.mood, self.game_seed, self.board, self.clocks) = Default::default();
                }
                Command::SetOption { name, value } => self.set_option(&name, &value).or_else(send_error)?,
                Command::Position(arguments) => self.set_position(&arguments)?,
                Command::Go(go) => self.go(&go, &mut inbox).await?,
                Command::Stop | Command::PonderHit => {}
                Command::Quit => break,
            }
        }
        Ok(())
    }

    fn set_position(&mut self, arguments: &str) -> io::Result<()> {
        self.board.set(arguments).or_else(send_error)?;
        match (&mut self.mood, self.board.history()) {
            (Some(mood), Ok(game)) => mood.follow_position(game).or_else(send_error),
            _ => Ok(()),
        }
    }

    /// The mood to start in. It lasts only against a person, and never under a fixed seed.
    fn recall_mood(&mut self, bot: &Bot, host: &Host) -> io::Result<f64> {
        let lasts = self.options.seed.is_none() && !self.options.opponent_is_computer;
        self.mood = LastingMood::of(bot, &host.home).filter(|_| lasts).map(MoodTrail::new);
        let mood = self.mood.as_ref().map_or(Ok(0.0), MoodTrail::mood);
        mood.or_else(|error| send([format!("info string {error}")]).map(|()| 0.0))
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
            (self.bot, self.opponent) = (Some(bot), None);
        }
        self.options.set(&name.to_lowercase(), value)?;
        if !self.options.plays_like(&before) {
            self.opponent = None;
        }
        Ok(())
    }

    /// Has a player ready, with its networks loaded and its engines running.
    async fn prepare(&mut self) -> Result<(), String> {
        if self.opponent.is_some() {
            return Ok(());
        }
        let bot = self.bot.take().map_or_else(|| self.load_bot(None), Ok)?;
        let bot = Arc::clone(self.bot.insert(bot));
        let seed = self.options.seed.unwrap_or_else(|| *self.game_seed.get_or_insert_with(Seed::fresh));
        let host = self.host()?;
        let mood = self.recall_mood(&bot, &host).map_err(|error| error.to_string())?;
        let player = Player::new(host, bot, seed).with_mood(mood).with_rating(self.options.rating());
        let player = player.with_opponent_rating(self.options.opponent_rating);
        // A missing engine may not stop every move, so it is reported and play is still tried.
        let lines = match player.prepare().await {
            Ok(notices) => self.untold(&notices),
            Err(error) => error_lines(error),
        };
        send(lines).map_err(|error| error.to_string())?;
        self.opponent = Some(Opponent::new(player));
        Ok(())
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
        let failure =
            |error| Answer { lines: error_lines(error), best: "0000".to_owned(), pause_until: None, next: None };
        let Answer { lines, best, pause_until, next } =
            watch.during(self.think(go, limit)).await?.unwrap_or_else(failure);
        let best = format!("bestmove {best}");
        if watch.may_answer(pause_until) {
            send(lines.into_iter().chain([best]))?;
        } else {
            send(lines)?;
            watch.hold(pause_until).await?;
            send([best])?;
        }
        watch.finish();
        if let Some((opponent, (after, clocks))) = self.opponent.as_mut().zip(next) {
            // The next `go` may be waiting already, with the bot's clock running.
            let pace = timing::pace(go, clocks, self.options.lag);
            let limit = Limit::default().within(pace.map_or(ARMING, |pace| ARMING.min(pace.search_time())));
            opponent.arm(&after, &Request { clocks, limit, ..Request::default() }).await;
        }
        Ok(())
    }

    async fn think(&mut self, go: &Go, limit: Limit) -> Result<Answer, String> {
        self.prepare().await?;
        // Loading does not count: cutting the first move short would only make it unrepeatable.
        let started = Instant::now();
        let history = self.board.history()?;
        let opponent = self.opponent.as_mut().ok_or("no bot is loaded")?;
        let clocks = self.clocks.read(go, history);
        let (pace, ceiling) = (timing::pace(go, clocks, self.options.lag), timing::ceiling(go));
        let allowance = [pace.map(Pace::search_time), ceiling].into_iter().flatten().min();
        let request = Request {
            clocks,
            limit: allowance.map_or(limit.clone(), |time| limit.within(time)),
            only: go.search_moves.iter().filter_map(|text| parse_uci(history.position(), text)).collect(),
            evaluate: self.options.lines > 1,
            ..Request::default()
        };
        let reply = opponent.respond(history, request, pace).await.map_err(|error| error.to_string())?;
        let (decision, mut after) = (&reply.decision, history.clone());
        let info = report::info(decision, history, started.elapsed(), &self.options);
        after.play(decision.mv());
        let mood = self.mood.as_mut().filter(|_| !go.infinite && !go.ponder);
        let unsaved = mood.and_then(|mood| mood.follow_move(&after, opponent.feeling()).err());

        let mut lines = self.untold(&decision.notices);
        lines.extend(unsaved.into_iter().flat_map(error_lines));
        lines.extend(decision.faults().flat_map(error_lines));
        if self.options.seed.is_none() && self.announced_seed.replace(decision.seed) != Some(decision.seed) {
            lines.push(format!("info string seed {}", decision.seed));
            let mood = decision.signals.get("mood").filter(|&&mood| mood != 0.0);
            lines.extend(mood.map(|mood| format!("info string mood {mood}")));
        }
        lines.extend(
            decision.exemption.filter(|&why| why == Exemption::Premove).map(|_| "info string premove".to_owned()),
        );
        // Several lines and no clock is analysis, where nobody wants to wait.
        let pauses = self.options.human_timing && (self.options.lines == 1 || pace.is_some());
        let pause = Some(reply.pause.min(ceiling.unwrap_or(Duration::MAX))).filter(|_| pauses);
        lines.extend(info);
        let left =
            |clock: f64| (clock - pause.unwrap_or_default().as_secs_f64()).max(0.0) + clocks.increment.unwrap_or(0.0);
        let next = Some((after, Clocks { own: clocks.own.map(left), opponent_think_time: None, ..clocks }));
        Ok(Answer {
            lines,
            best: uci(decision.mv()).to_string(),
            pause_until: pause.map(|pause| started + pause),
            next,
        })
    }
}

struct Answer {
    lines: Vec<String>,
    best: String,
    pause_until: Option<Instant>,
    /// The game and the clocks once the move is made.
    next: Option<(History, Clocks)>,
}
