//! `foible lichess` and `foible lichess-upgrade`

use std::io;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::sync_channel;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use foible::Host;
use foible::bot::Seed;
use foible::bot::blundermind::is_link;
use foible::chess::TimeControl;
use foible::library::store::{Home, lichess_token, read_limited};
use foible::library::time::Timekeeper;
use foible::session::format_utc;
use foible::text::decode;
use foible_lichess::{
    Account, AccountOptions, AccountProfile, Api, ChallengeControl, ChallengeTerms, Log,
    MOST_ENGINES, MOST_SLOW_ENGINES, Speed,
};
use serde::Serialize;
use tokio::sync::{mpsc, watch};
use tokio::task::JoinSet;

use super::measure::count;
use crate::output::Output;

const MAX_LIST_BYTES: usize = 1 << 20;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Mode {
    Rated,
    Casual,
    Both,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Opponents {
    Bots,
    People,
}

#[derive(clap::Args)]
pub(crate) struct LichessArgs {
    /// BOT plays with your stored token, and BOT=FILE with the token in that file. Each needs its own account
    #[arg(required = true, value_name = "BOT")]
    bots: Vec<String>,
    /// The speeds to accept, of bullet, blitz, rapid, classical and correspondence
    #[arg(
        long,
        value_delimiter = ',',
        default_value = "bullet,blitz,rapid,classical"
    )]
    speeds: Vec<Speed>,
    /// The fewest seconds of increment to accept
    #[arg(long, value_name = "SECONDS", default_value_t = 0)]
    min_increment: u32,
    /// The kind of games to play. Lichess forbids losing rating on purpose, which a bot's moods can look like
    #[arg(long, default_value = "casual")]
    mode: Mode,
    /// Accept only these opponents [default: all]
    #[arg(long)]
    opponents: Option<Opponents>,
    /// Decline Chess960, and games from a set-up position
    #[arg(long)]
    standard_only: bool,
    /// Play nobody who is rated lower
    #[arg(long, value_name = "RATING", default_value_t = 0)]
    min_rating: u16,
    /// Play nobody who is rated higher
    #[arg(long, value_name = "RATING", default_value_t = 4000)]
    max_rating: u16,
    /// Play none of these users
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    block: Vec<String>,
    /// Play none of the users in this file, which has one name on each line
    #[arg(long, value_name = "FILE")]
    block_list: Option<PathBuf>,
    /// After this many rematches, an opponent has to wait an hour [default: no limit]
    #[arg(long, value_name = "N")]
    max_rematches: Option<u32>,
    /// How many games each bot plays at once, besides as many by correspondence
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = count)]
    max_games: usize,
    /// Play at each opponent's rating in place of the bot's own
    #[arg(long)]
    match_rating: bool,
    /// When idle, challenge other bots at this time control, such as 3+2
    #[arg(long, value_name = "CONTROL")]
    challenge_bots: Option<TimeControl>,
    /// How many seconds without a game count as idle
    #[arg(long, value_name = "SECONDS", default_value_t = 120, requires = "challenge_bots", value_parser = clap::value_parser!(u32).range(1..))]
    idle: u32,
    /// What to say when a game starts; {opponent} and {bot} stand for the names
    #[arg(long, value_name = "TEXT")]
    greeting: Option<String>,
    /// Keep the bot's voice out of the chat
    #[arg(long)]
    mute: bool,
    /// The least that a move is assumed to take on its way; slower requests raise it
    #[arg(long, value_name = "MS", default_value_t = 150, value_parser = clap::value_parser!(u16).range(..=10_000))]
    lag: u16,
}

impl LichessArgs {
    fn blocked(&self) -> Result<Vec<String>> {
        let read = |path: &Path| {
            read_limited(path, MAX_LIST_BYTES)
                .with_context(|| format!("cannot read {}", path.display()))
        };
        let list = decode(
            &self
                .block_list
                .as_deref()
                .map(read)
                .transpose()?
                .unwrap_or_default(),
        );
        let listed = list
            .split(['\n', '\r'])
            .flat_map(|line| line.split('#').next().unwrap_or_default().split(','));
        let names = self.block.iter().map(String::as_str).chain(listed);
        Ok(names
            .map(|name| name.trim().trim_start_matches('@').to_owned())
            .collect())
    }

    fn options(&self) -> Result<AccountOptions> {
        ensure!(
            self.min_rating <= self.max_rating,
            "--min-rating is above --max-rating"
        );
        let control = self
            .challenge_bots
            .map(ChallengeControl::try_from)
            .transpose();
        let control = control.map_err(|cause| anyhow!("--challenge-bots: {cause}"))?;
        let terms = ChallengeTerms {
            speeds: self.speeds.clone(),
            least_increment: self.min_increment,
            rated: (!matches!(self.mode, Mode::Both)).then_some(matches!(self.mode, Mode::Rated)),
            bots: self
                .opponents
                .map(|opponents| matches!(opponents, Opponents::Bots)),
            from_position: !self.standard_only,
            ratings: self.min_rating.into()..=self.max_rating.into(),
            most_games: self.max_games,
            blocked: self.blocked()?,
            most_rematches: self.max_rematches,
        };
        let seeks = control.map(|control| (control, Duration::from_secs(self.idle.into())));
        Ok(AccountOptions {
            terms,
            matches_rating: self.match_rating,
            seeks,
            greeting: self.greeting.clone(),
            is_muted: self.mute,
            lag: Duration::from_millis(self.lag.into()),
        })
    }
}

fn api(home: &Home, file: Option<&Path>) -> Result<Api> {
    let token = match file {
        // What was given may be the token itself, so it is not repeated.
        Some(file) if !file.exists() && file.to_string_lossy().starts_with("lip_") => anyhow::bail!("give the file that holds the token, not the token"),
        Some(file) => decode(&read_limited(file, 4096).with_context(|| format!("cannot read {}", file.display()))?),
        None => lichess_token(home).context(
            "there is no Lichess token. Make one with the scope bot:play at https://lichess.org/account/oauth/token, and \
             store it with `foible setup lichess-token` or set FOIBLE_LICHESS_TOKEN",
        )?,
    };
    Ok(Api::new(token.trim())?)
}

/// One message for each Ctrl-C, and for each signal from a service manager.
fn interruptions() -> io::Result<mpsc::UnboundedReceiver<()>> {
    #[cfg(unix)]
    let listeners = {
        use tokio::signal::unix::{SignalKind, signal};
        [
            signal(SignalKind::interrupt())?,
            signal(SignalKind::terminate())?,
        ]
    };
    #[cfg(windows)]
    let listeners = [tokio::signal::windows::ctrl_c()?];
    let (sender, receiver) = mpsc::unbounded_channel();
    for (mut listener, sender) in listeners.into_iter().zip(std::iter::repeat(sender)) {
        tokio::spawn(
            async move { while listener.recv().await.is_some() && sender.send(()).is_ok() {} },
        );
    }
    Ok(receiver)
}

#[derive(Serialize)]
struct LogLine<'a> {
    time: &'a str,
    message: &'a str,
}

/// A thread writes the lines, so that a reader who is slow or gone costs lines and never a game.
/// The second part waits briefly for what is left.
fn logger(as_json: bool, mut output: impl Write + Send + 'static) -> (Log, impl FnOnce()) {
    let ((sender, lines), (running, ended)) = (
        sync_channel::<Option<String>>(10_000),
        sync_channel::<()>(0),
    );
    std::thread::spawn(move || {
        lines
            .iter()
            .map_while(|line| line)
            .for_each(|line| drop(writeln!(output, "{line}")));
        drop(running);
    });
    let closer = sender.clone();
    let log = move |line: &str| {
        let time = format_utc(Timekeeper::real().now(), "%Y-%m-%dT%H:%M:%SZ");
        let line = if as_json {
            serde_json::to_string(&LogLine {
                time: &time,
                message: line,
            })
            .unwrap_or_default()
        } else {
            format!("{time} {line}")
        };
        let _ = sender.try_send(Some(line));
    };
    (Arc::new(log), move || {
        drop((
            closer.try_send(None),
            ended.recv_timeout(Duration::from_secs(1)),
        ))
    })
}

pub(crate) async fn run(args: LichessArgs, out: &mut Output) -> Result<()> {
    let (log, flush) = logger(out.json, io::stdout());
    let result = play(args, log, out).await;
    flush();
    result
}

async fn play(args: LichessArgs, log: Log, out: &mut Output) -> Result<()> {
    let (host, options) = (Host::discover()?, args.options()?);
    if let Ok(pool) = &host.engines.stockfish {
        pool.limit_to(MOST_ENGINES);
        pool.open_slow_lane(MOST_SLOW_ENGINES);
    }
    let mut accounts: Vec<(Account, String)> = Vec::new();
    for given in &args.bots {
        let split = given
            .rsplit_once('=')
            .filter(|_| !Path::new(given).is_file() && !is_link(given));
        let (reference, file) = split.map_or((given.as_str(), None), |(bot, file)| {
            (bot, Some(Path::new(file)))
        });
        let (bot, api) = (host.load_bot(reference)?, api(&host.home, file)?);
        out.notices(host.player(Arc::clone(&bot), Seed(0)).prepare().await?);
        let name = bot.name().to_owned();
        let account = Account::log_in(
            api,
            Arc::clone(&host),
            bot,
            options.clone(),
            Arc::clone(&log),
        )
        .await?;
        let is_taken = accounts
            .iter()
            .any(|(earlier, _)| earlier.name() == account.name());
        ensure!(
            !is_taken,
            "two bots cannot share the account {}; give each its own token with BOT=FILE",
            account.name()
        );
        accounts.push((account, name));
    }

    let ((stop, stopping), mut running) = (watch::channel(false), JoinSet::new());
    let mut interruptions = interruptions()?;
    for (account, bot) in accounts {
        let name = account.name();
        log(&format!("{name}: online as {bot}"));
        let playing = account.run(stopping.clone());
        running.spawn(async move { playing.await.with_context(|| name) });
    }
    loop {
        tokio::select! {
            ended = running.join_next() => match ended {
                Some(ended) => ended?.unwrap_or_else(|error| out.error(format!("{error:#}"))),
                None => return Ok(()),
            },
            _ = interruptions.recv() => {
                if stop.send_replace(true) {
                    log("leaving now; a restart takes the games up again");
                    return Ok(());
                }
                log("finishing the running games; press Ctrl-C again to leave at once");
            }
        }
    }
}

#[derive(clap::Args)]
pub(crate) struct UpgradeArgs {
    /// The file that holds the account's token [default: your stored token]
    #[arg(long, value_name = "FILE")]
    token_file: Option<PathBuf>,
}

#[derive(Serialize)]
struct Upgrade {
    account: String,
    upgraded: bool,
}

pub(crate) async fn upgrade(args: UpgradeArgs, out: &mut Output) -> Result<()> {
    let api = api(&Home::discover()?, args.token_file.as_deref())?;
    let profile = AccountProfile::fetch(&api).await?;
    let (name, was_one) = (profile.name(), profile.is_bot());
    if !was_one {
        write!(
            io::stderr(),
            "This makes {name} a bot account for ever: no person can play on it again.\nType its name to go on: "
        )?;
        let mut answer = String::new();
        io::stdin().read_line(&mut answer)?;
        ensure!(
            answer.trim().eq_ignore_ascii_case(&name),
            "that is not its name, so nothing was changed"
        );
        profile.upgrade(&api).await?;
    }
    let text = format!(
        "{name} is {}. `foible lichess BOT` puts it online.",
        if was_one {
            "a bot account already"
        } else {
            "now a bot account"
        }
    );
    Ok(out.result(
        &Upgrade {
            account: name,
            upgraded: !was_one,
        },
        text,
    )?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_are_dropped_once_ten_thousand_wait_for_their_reader() {
        let (reader, writer) = io::pipe().unwrap();
        let (log, flush) = logger(false, writer);
        (0..20_000).for_each(|_| log(&"x".repeat(200)));
        drop((log, flush));
        let kept = io::read_to_string(reader).unwrap().lines().count();
        assert!((10_000..20_000).contains(&kept), "{kept}");
    }
}
