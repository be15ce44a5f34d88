//! Who plays whom, and on what terms.

use std::collections::BTreeSet;
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use foible_chess::openings::DEFAULT_BOOK;
use foible_chess::pgn::Starts;
use foible_chess::{History, TimeControl};
use foible_core::{NoticeKind, Notices, PlayError, Player, Seed, own_start};
use foible_library::Host;
use shakmaty::ByColor;

use crate::arena::{Adjudication, ArenaError};

const BOOK_PLIES: usize = 6;

#[derive(Clone)]
pub struct Entrant {
    /// Unique in its event.
    pub name: String,
    pub player: Player,
    /// The rating that it claims. An outside engine claims none.
    pub label: Option<f64>,
}

impl Entrant {
    pub fn new(name: impl Into<String>, player: Player) -> Self {
        Self {
            name: name.into(),
            label: Some(player.rating().round()),
            player,
        }
    }
}

#[derive(Clone, Default)]
pub enum StartingPoints {
    /// Three moves of the default book.
    #[default]
    Book,
    /// The bots open for themselves.
    None,
    /// Another position for each two games.
    Chess960,
    /// Used in turn.
    Lines(Starts),
}

pub struct Tournament {
    pub host: Arc<Host>,
    pub entrants: Vec<Entrant>,
    /// Places in `entrants`. The games go round these, two at a time with the colours swapped.
    pub pairs: Vec<[usize; 2]>,
    pub games_per_pair: usize,
    pub seed: Seed,
    pub openings: StartingPoints,
    pub control: Option<TimeControl>,
    /// What each move costs on the clock at the least.
    pub lag: Duration,
    pub adjudication: Option<Adjudication>,
}

/// One of several equal parts of an event, numbered from 1.
#[derive(Clone, Copy, Debug)]
pub struct Shard {
    part: usize,
    of: usize,
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers = text
            .split_once('/')
            .and_then(|(part, of)| part.parse().ok().zip(of.parse().ok()));
        let shard = numbers
            .map(|(part, of)| Self { part, of })
            .filter(|shard| (1..=shard.of).contains(&shard.part));
        shard.ok_or("expected a part and a total, from 1/N to N/N")
    }
}

impl Shard {
    pub fn holds(self, game: usize) -> bool {
        game / 2 % self.of == self.part - 1
    }
}

impl Tournament {
    /// An untimed event with no adjudication, which is how every rating is measured.
    pub fn new(
        host: &Arc<Host>,
        entrants: Vec<Entrant>,
        pairs: Vec<[usize; 2]>,
        games_per_pair: usize,
        seed: Seed,
    ) -> Self {
        let (openings, control, lag, adjudication) = Default::default();
        Self {
            host: Arc::clone(host),
            entrants,
            pairs,
            games_per_pair,
            seed,
            openings,
            control,
            lag,
            adjudication,
        }
    }

    /// Each of `count` entrants against the next `reach` in the list.
    pub fn neighbours(count: usize, reach: usize) -> Vec<[usize; 2]> {
        (0..count)
            .flat_map(|first| {
                (first + 1..count)
                    .take(reach)
                    .map(move |second| [first, second])
            })
            .collect()
    }

    /// The games' numbers, from 0. More games for each pair only add to them.
    pub fn games(&self) -> impl Iterator<Item = usize> + use<> {
        let (pairs, each) = (self.pairs.len(), self.games_per_pair);
        (0..2 * pairs * each.div_ceil(2))
            .filter(move |game| 2 * (game / 2 / pairs) + game % 2 < each)
    }

    /// White's and Black's places in `entrants`.
    pub fn sides(&self, game: usize) -> [usize; 2] {
        let [first, second] = self.pairs[game / 2 % self.pairs.len()];
        if game.is_multiple_of(2) {
            [first, second]
        } else {
            [second, first]
        }
    }

    fn luck(&self, game: usize) -> u64 {
        self.seed.derive(format!("start {}", game / 2)).0
    }

    /// The start that a game's bots ask for, unless the tournament has its own.
    fn bots_start(&self, game: usize) -> Result<Option<History>, String> {
        if !matches!(self.openings, StartingPoints::Book | StartingPoints::None) {
            return Ok(None);
        }
        let [white, black] = self
            .sides(game)
            .map(|place| Some(&**self.entrants[place].player.bot()));
        own_start(ByColor { white, black }, self.luck(game))
    }

    pub(crate) fn opening(&self, game: usize) -> History {
        if let Ok(Some(start)) = self.bots_start(game) {
            return start;
        }
        let mut history = History::default();
        match &self.openings {
            StartingPoints::Chess960 => history = History::chess960(self.luck(game)),
            StartingPoints::None => {}
            StartingPoints::Lines(lines) => history = lines.nth(game / 2 / self.pairs.len()),
            StartingPoints::Book => {
                for ply in 0..BOOK_PLIES {
                    let (moves, weights): (Vec<_>, Vec<_>) =
                        DEFAULT_BOOK.moves(&history).into_iter().unzip();
                    history.play(
                        moves[self
                            .seed
                            .draw(&format!("opening {} {ply}", game / 2), &weights)],
                    );
                }
            }
        }
        history
    }

    /// Differs whenever the games could, so that two runs are never mixed. It leaves out the number
    /// of games, so that a run can be made longer.
    pub(crate) fn fingerprint(&self) -> String {
        let describe =
            |entrant: &Entrant| format!("{} {}", entrant.name, entrant.player.fingerprint());
        let openings = match &self.openings {
            StartingPoints::Lines(lines) => Seed(0).derive(lines.as_text()).0,
            _ => self.opening(0).fingerprint(),
        };
        let entrants: Vec<String> = self.entrants.iter().map(describe).collect();
        let terms = (
            self.control.map(TimeControl::to_tag),
            self.lag.as_millis(),
            self.adjudication,
        );
        let everything = serde_json::json!([entrants, self.pairs, openings, terms]);
        format!("{:016x}", self.seed.derive(everything.to_string()).0)
    }

    /// The release of Foible, and the builds of the engines and networks, that would play the games.
    /// Fails when an engine fails.
    pub async fn software(&self) -> Result<String, ArenaError> {
        let mut builds = BTreeSet::new();
        for Entrant { name, player, .. } in &self.entrants {
            let unplayable = |cause: PlayError| ArenaError::Unplayable {
                name: name.clone(),
                cause: cause.to_string(),
            };
            builds.extend(self.host.builds(player).await.map_err(unplayable)?);
        }
        Ok(format!(
            "Foible {}, {}",
            env!("CARGO_PKG_VERSION"),
            Vec::from_iter(builds).join(", ")
        ))
    }

    /// Starts every engine and loads every network.
    /// Fails when an entrant cannot play, or only with a stand-in for its source.
    pub async fn prepare(&self) -> Result<Notices, ArenaError> {
        for game in 0..2 * self.pairs.len() {
            self.bots_start(game)
                .map_err(|cause| ArenaError::Unplayable {
                    name: self.entrants[self.sides(game)[0]].name.clone(),
                    cause,
                })?;
        }
        let mut all = Notices::new();
        for Entrant { name, player, .. } in &self.entrants {
            let notices = player.prepare().await;
            let notices = notices.map_err(|cause| ArenaError::Unplayable {
                name: name.clone(),
                cause: cause.to_string(),
            })?;
            refuse_stand_ins(name, &notices)?;
            // Before a game, this can only mean that Stockfish is missing.
            if let Some(notice) = notices
                .iter()
                .find(|one| one.kind == NoticeKind::NoEvaluation)
            {
                let (name, cause) = (name.clone(), notice.to_string());
                return Err(ArenaError::NotItself { name, cause });
            }
            all.extend(notices);
        }
        Ok(all)
    }
}

pub(crate) fn refuse_stand_ins(name: &str, notices: &Notices) -> Result<(), ArenaError> {
    let stand_in = notices
        .iter()
        .find(|notice| notice.kind == NoticeKind::Fallback);
    stand_in.map_or(Ok(()), |notice| {
        Err(ArenaError::NotItself {
            name: name.to_owned(),
            cause: notice.to_string(),
        })
    })
}
