//! One bot on one account: its challenges, and the tasks of its games.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use foible::Host;
use foible::bot::Bot;
use tokio::sync::watch;
use tokio::task::JoinSet;
use tokio::time::Instant;

use crate::api::PATIENCE;
use crate::events::{AccountEvent, Challenge, Id};
use crate::feed::{Feed, FeedSource, Patience};
use crate::game::Link;
use crate::opponents::RecentOpponents;
use crate::profile::{AccountProfile, AccountState};
use crate::{AccountOptions, Api, ApiError, LichessError, Log, Speed, game, matchmaking};

/// Lichess drops a challenge that has not been answered in 20 seconds.
const HELD_PLACE: Duration = Duration::from_secs(25);
const REMEMBERED_IDS: usize = 1000;
/// It does not challenge the same bot again until it has tried this many others.
const REMEMBERED_OPPONENTS: usize = 30;

enum Done {
    /// With whether it is over, and not just out of reach.
    Game(Id, bool),
    Answer(Id, Result<(), ApiError>),
    Search(Result<Option<matchmaking::SentChallenge>, ApiError>),
}

struct Expected {
    /// When its place is given up.
    until: Instant,
    is_correspondence: bool,
}

pub struct Account {
    shared: Arc<AccountState>,
    games: HashMap<Id, Arc<Link>>,
    /// Places held for the games that challenges will start.
    expected: HashMap<Id, Expected>,
    opponents: RecentOpponents,
    answered: VecDeque<Id>,
    finished: VecDeque<Id>,
    tried: VecDeque<Id>,
    tasks: JoinSet<Done>,
    /// None while it is looking for an opponent.
    idle_since: Option<Instant>,
    is_stopping: bool,
    has_lost_track: bool,
}

fn remember(ids: &mut VecDeque<Id>, id: Id, most: usize) {
    ids.truncate(most - 1);
    ids.push_front(id);
}

impl Account {
    /// Fails when the token is refused, or its account is not a bot's.
    pub async fn log_in(
        api: Api,
        host: Arc<Host>,
        bot: Arc<Bot>,
        options: AccountOptions,
        log: Log,
    ) -> Result<Self, LichessError> {
        let (profile, api) = (AccountProfile::fetch(&api).await?, Arc::new(api));
        if !profile.is_bot() {
            return Err(LichessError::NotABot(profile.name()));
        }
        let (name, tamer) = (profile.name(), Arc::clone(&api));
        let log: Log = Arc::new(move |line| log(&format!("{name}: {}", tamer.tamed(line))));
        let (games, expected, opponents, answered, finished, tried, tasks) = Default::default();
        let shared = Arc::new(AccountState {
            api,
            host,
            bot,
            profile,
            options,
            log,
        });
        Ok(Self {
            shared,
            games,
            expected,
            opponents,
            answered,
            finished,
            tried,
            tasks,
            idle_since: Some(Instant::now()),
            is_stopping: false,
            has_lost_track: false,
        })
    }

    pub fn name(&self) -> String {
        self.shared.profile.name()
    }

    /// A correspondence game lasts days and mostly waits, so it takes no place from the games on a clock.
    fn places_taken(&self, by_correspondence: bool) -> usize {
        let playing = self.games.values().map(|link| link.is_correspondence());
        let expected = self
            .expected
            .values()
            .map(|expected| expected.is_correspondence);
        playing
            .chain(expected)
            .filter(|&is_correspondence| is_correspondence == by_correspondence)
            .count()
    }

    fn load(&self) -> usize {
        self.places_taken(false)
    }

    fn heed(&mut self, error: &ApiError) {
        if let ApiError::DailyLimit(wait) = error {
            self.opponents.pause_bots(Instant::now() + *wait);
        }
    }

    fn answer(&mut self, challenge: &Challenge) {
        let (id, challenger) = (
            challenge.id.clone(),
            challenge.challenger.clone().unwrap_or_default(),
        );
        if challenger.id.as_ref() == Some(&self.shared.profile.id) || self.answered.contains(&id) {
            return;
        }
        let terms = &self.shared.options.terms;
        let is_correspondence = Speed::of(challenge.time_control) == Speed::Correspondence;
        let is_busy = self.is_stopping
            || self.places_taken(is_correspondence) >= terms.most_games
            || self
                .opponents
                .must_wait(&challenger, terms.most_rematches, Instant::now());
        let wanted = crate::start::wanted_instead(&self.shared.bot, challenge);
        let objection = wanted
            .as_ref()
            .map(|_| "variant")
            .or(terms.objection(challenge, is_busy));
        let wanted = wanted.map_or(String::new(), |game| format!("; it plays only {game}"));
        let verdict = objection.map_or("accepts".to_owned(), |reason| {
            format!("declines ({reason})")
        });
        (self.shared.log)(&format!(
            "{verdict} a challenge from {}{wanted}",
            challenger.name()
        ));
        remember(&mut self.answered, id.clone(), REMEMBERED_IDS);
        if objection.is_none() {
            let until = Instant::now() + self.shared.api.cooling_off() + HELD_PLACE;
            self.expected.insert(
                id.clone(),
                Expected {
                    until,
                    is_correspondence,
                },
            );
            challenger
                .id
                .iter()
                .for_each(|opponent| self.opponents.note_game(opponent, Instant::now()));
        }
        let api = Arc::clone(&self.shared.api);
        self.tasks.spawn(async move {
            let path = format!(
                "api/challenge/{id}/{}",
                if objection.is_some() {
                    "decline"
                } else {
                    "accept"
                }
            );
            let result = api
                .post_patiently(&path, objection.map(|reason| ("reason", reason)).as_slice())
                .await;
            Done::Answer(id, result)
        });
    }

    fn hear(&mut self, event: AccountEvent) {
        match event {
            AccountEvent::Challenge { challenge } => self.answer(&challenge),
            AccountEvent::ChallengeCanceled { challenge }
            | AccountEvent::ChallengeDeclined { challenge } => {
                self.expected.remove(&challenge.id);
                remember(&mut self.answered, challenge.id, REMEMBERED_IDS);
            }
            AccountEvent::GameStart { game } => {
                let id = game.game_id;
                self.expected.remove(&id);
                if !self.games.contains_key(&id) && !self.finished.contains(&id) {
                    let (shared, link) = (
                        Arc::clone(&self.shared),
                        Arc::clone(self.games.entry(id.clone()).or_default()),
                    );
                    // A task of its own, so that even a panic gives the place back.
                    let playing = tokio::spawn(game::play(shared, id.clone(), link));
                    self.tasks
                        .spawn(async move { Done::Game(id, playing.await.unwrap_or(false)) });
                }
            }
            AccountEvent::GameFinish { game } => self
                .games
                .get(&game.game_id)
                .into_iter()
                .for_each(|link| link.bell.notify_one()),
        }
    }

    fn conclude(&mut self, done: Done) {
        let log = Arc::clone(&self.shared.log);
        match done {
            Done::Game(id, is_over) => {
                self.games.remove(&id);
                self.idle_since = self.idle_since.map(|_| Instant::now());
                // If it is still going on, a new event stream says so, and it is taken up again.
                self.has_lost_track |= !is_over;
                is_over.then(|| remember(&mut self.finished, id, REMEMBERED_IDS));
            }
            Done::Answer(_, Ok(())) => {}
            Done::Answer(id, Err(error)) => {
                log(&format!("could not answer the challenge {id}: {error}"));
                self.heed(&error);
                self.expected.remove(&id);
                self.answered.retain(|answered| *answered != id);
            }
            Done::Search(found) => {
                self.idle_since = Some(Instant::now());
                match found {
                    Ok(Some((opponent, sent))) => {
                        log(&sent.as_ref().map_or_else(
                            |error| format!("could not challenge {opponent}: {error}"),
                            |_| format!("challenges {opponent}"),
                        ));
                        match &sent {
                            Ok(_) => self.opponents.note_game(&opponent, Instant::now()),
                            Err(error) => self.heed(error),
                        }
                        let is_open = |id: &Id| {
                            !self.games.contains_key(id)
                                && !self.answered.contains(id)
                                && !self.finished.contains(id)
                        };
                        let expected = Expected {
                            until: Instant::now() + HELD_PLACE,
                            is_correspondence: false,
                        };
                        self.expected
                            .extend(sent.ok().filter(is_open).map(|id| (id, expected)));
                        remember(&mut self.tried, opponent, REMEMBERED_OPPONENTS);
                    }
                    Ok(None) => self.tried.clear(),
                    Err(error) => log(&format!("could not look for an opponent: {error}")),
                }
            }
        }
    }

    fn seek(&mut self, stop: &watch::Receiver<bool>) {
        let Some((control, wait)) = self
            .shared
            .options
            .seeks
            .filter(|_| {
                self.load() == 0 && !self.is_stopping && self.shared.api.cooling_off().is_zero()
            })
            .filter(|_| self.opponents.may_play_bots(Instant::now()))
        else {
            return;
        };
        if self
            .idle_since
            .take_if(|since| since.elapsed() >= wait)
            .is_some()
        {
            let sated = self
                .opponents
                .sated(self.shared.options.terms.most_rematches, Instant::now());
            let tried: Vec<Id> = self.tried.iter().chain(sated).cloned().collect();
            let (shared, stop) = (Arc::clone(&self.shared), stop.clone());
            self.tasks.spawn(async move {
                Done::Search(matchmaking::challenge(&shared, control, &tried, &stop).await)
            });
        }
    }

    /// Plays until `stop` turns true and the last game on a clock is over.
    /// Fails when Lichess stops accepting the token.
    pub async fn run(mut self, mut stop: watch::Receiver<bool>) -> Result<(), LichessError> {
        let (api, log) = (Arc::clone(&self.shared.api), Arc::clone(&self.shared.log));
        let source = FeedSource {
            api,
            path: "api/stream/event".to_owned(),
            patience: watch::channel(Patience::UNHURRIED).1,
            log,
        };
        let (mut feed, mut tick) = (
            Feed::open(source.clone(), Duration::ZERO),
            tokio::time::interval(Duration::from_millis(500)),
        );
        while !self.is_stopping || self.load() > 0 || self.idle_since.is_none() {
            tokio::select! {
                event = feed.next() => self.hear(event?.0),
                Some(Ok(done)) = self.tasks.join_next() => self.conclude(done),
                _ = stop.changed(), if !self.is_stopping => self.is_stopping = true,
                now = tick.tick() => {
                    self.expected.retain(|_, expected| expected.until > now);
                    self.seek(&stop);
                    if std::mem::take(&mut self.has_lost_track) {
                        feed = Feed::open(source.clone(), PATIENCE);
                    }
                }
            }
        }
        Ok(())
    }
}
