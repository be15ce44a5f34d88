//! Compares plain bots with people in the same positions: their errors, and how well they foresee people's moves.

use std::path::PathBuf;
use std::sync::Arc;

use foible_core::{Decision, Limit, Player, Request, Search, SearchMemo};
use foible_library::games::read_games;
use foible_maia::people::Person;
use serde::Serialize;
use shakmaty::Move;

use crate::arena::{ArenaError, in_order};
use crate::measure::{Bench, GameMoment, PLAIN_MAIA, Sample, failed};

/// Two plies deeper than bots look at every move, so that it is not their own opinion.
const JUDGE_DEPTH: u32 = 7;
/// Points of winning chance.
const BLUNDER: f64 = 20.0;
/// A label is strength without time trouble.
const LOW_CLOCK_SECONDS: u64 = 30;
/// A move with less probability counts as having this much, and as unforeseen.
const UNFORESEEN: f64 = 1e-4;

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Errors {
    /// The mean winning chance lost, in points.
    pub loss: f64,
    /// The percentage of moves that lose 20 points or more.
    pub blunders: f64,
}

/// One number for each way to predict a person's move, set to that person's rating.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Forecasts {
    /// The nearest network, as it is.
    pub raw: f64,
    /// The model of people, with the clock and Stockfish's scores.
    pub model: f64,
    /// The model with neither, as it answers plugins.
    pub quick_model: f64,
    /// Two bots.
    pub maia: f64,
    pub standard: f64,
}

impl Forecasts {
    pub fn in_order(self) -> [f64; 5] {
        [
            self.raw,
            self.model,
            self.quick_model,
            self.maia,
            self.standard,
        ]
    }

    fn from_fn(each: impl FnMut(usize) -> f64) -> Self {
        let [raw, model, quick_model, maia, standard] = std::array::from_fn(each);
        Self {
            raw,
            model,
            quick_model,
            maia,
            standard,
        }
    }
}

type Part = fn(&Errors) -> f64;

#[derive(Debug, Serialize)]
pub struct Band {
    pub from: f64,
    pub to: f64,
    pub positions: usize,
    pub people: Errors,
    /// Half the width of the 95% interval of the gap between them and the first bot.
    pub margin: Errors,
    /// Plain Maia at each person's rating.
    pub bots: Vec<Errors>,
    /// The mean of −log₂ of the probability given to the person's move.
    pub bits: Forecasts,
    /// Half the width of the 95% interval of each one's gap to the raw network.
    pub bits_margin: Forecasts,
    /// The percentage of people's moves that got under one in 10,000.
    pub unforeseen: Forecasts,
}

/// At most `count` moves from each band, those of the games that the model holds out first.
/// Fails when a file cannot be read.
pub fn draw_moments(
    bench: &Bench<'_>,
    files: &[PathBuf],
    bands: &[[f64; 2]],
    count: usize,
) -> Result<Vec<Vec<GameMoment>>, ArenaError> {
    let (mut drawn, mut unread) = (vec![Vec::new(); bands.len()], Vec::new());
    // The lowest lots are an even sample, however long the files are.
    let trim = |moments: &mut Vec<GameMoment>| {
        moments.sort_by_cached_key(|moment| (!moment.is_held_out(), moment.seed(bench.seed).0));
        moments.truncate(count);
    };
    let is_calm = |moment: &GameMoment| {
        let clock = moment.clock(0);
        !moment.is_opening() && clock.is_none_or(|clock| clock.as_secs() >= LOW_CLOCK_SECONDS)
    };
    for file in files {
        let games = read_games(file).map_err(failed)?;
        let games = games.filter_map(|game| game.map_err(|error| unread.push(error)).ok());
        for moment in games
            .map(Arc::new)
            .flat_map(GameMoment::all)
            .filter(is_calm)
        {
            if let Some(band) = bands.iter().position(|&band| moment.is_in(band)) {
                drawn[band].push(moment);
                if drawn[band].len() > 8 * count {
                    trim(&mut drawn[band]);
                }
            }
        }
    }
    if let Some(last) = unread.last() {
        let count = unread.len();
        let remark = format!("games that cannot be read are left out, {count} in all; {last}");
        (bench.progress)(&[&remark]);
    }
    drawn.iter_mut().for_each(trim);
    Ok(drawn)
}

/// The person's errors in one position, then those that each decision comes to on average.
async fn errors(
    judge: &Player,
    moment: &GameMoment,
    decisions: &[Decision],
) -> Result<Vec<Errors>, ArenaError> {
    let (history, search) = (moment.history(), Search::all_moves(JUDGE_DEPTH, 2_000_000));
    let (oracle, limit) = (&judge.backend().oracle, Limit::default());
    let analysis = oracle
        .score(&history, &search, &limit)
        .await
        .map_err(failed)?;
    let best = analysis
        .lines
        .first()
        .map_or(0.0, |line| line.score.win_percent());
    let expected = |chances: &mut dyn Iterator<Item = (Move, f64)>| {
        let mut sum = Errors::default();
        for (mv, chance) in chances {
            let loss = analysis
                .line(mv)
                .map_or(0.0, |line| best - line.score.win_percent());
            sum.loss += chance * loss;
            sum.blunders += 100.0 * chance * f64::from(loss >= BLUNDER);
        }
        sum
    };
    let of_bot = |decision: &Decision| {
        expected(
            &mut decision
                .candidates
                .iter()
                .map(|one| (one.mv, one.probability)),
        )
    };
    let own = expected(&mut [(moment.played(), 1.0)].into_iter());
    Ok([own]
        .into_iter()
        .chain(decisions.iter().map(of_bot))
        .collect())
}

async fn decisions(moment: &GameMoment, players: Vec<Player>) -> Result<Vec<Decision>, ArenaError> {
    let request = Request {
        memo: Some(Arc::new(SearchMemo::default())),
        ..Request::default()
    };
    let (history, mut decisions) = (moment.history(), Vec::new());
    for mut player in players {
        decisions.push(player.choose(&history, &request).await.map_err(failed)?);
    }
    Ok(decisions)
}

async fn prepared(bench: &Bench<'_>, bots: &[(&str, f64)]) -> Result<Vec<Player>, ArenaError> {
    let entrants = bots.iter().map(|&(id, rating)| bench.plain(id, rating));
    let entrants = entrants.collect::<Result<Vec<_>, _>>()?;
    let players = entrants.iter().map(|one| one.player.clone()).collect();
    bench.prepare(entrants).await?;
    Ok(players)
}

async fn for_each<
    T: Send + 'static,
    Job: Future<Output = Result<T, ArenaError>> + Send + 'static,
>(
    bench: &Bench<'_>,
    moments: Vec<GameMoment>,
    job: impl FnMut(GameMoment) -> Job,
) -> Result<Vec<T>, ArenaError> {
    let mut rows = Vec::new();
    in_order(moments.into_iter().map(job), bench.threads, |row| {
        rows.push(row?);
        (bench.progress)(&[]);
        Ok::<_, ArenaError>(())
    })
    .await?;
    Ok(rows)
}

/// The mean errors of people in these positions, and then of plain Maia at each of `ratings`.
/// Fails when an engine or a network is missing.
pub(super) async fn mean_errors(
    bench: &Bench<'_>,
    moments: Vec<GameMoment>,
    ratings: &[f64],
) -> Result<Band, ArenaError> {
    let bots: Vec<_> = ratings.iter().map(|&rating| (PLAIN_MAIA, rating)).collect();
    let players = prepared(bench, &bots).await?;
    let job = |moment: GameMoment| {
        let (judge, players) = (players[0].clone(), players.clone());
        async move { errors(&judge, &moment, &decisions(&moment, players).await?).await }
    };
    Ok(Band::of_errors(&for_each(bench, moments, job).await?))
}

impl Band {
    fn of_errors(rows: &[Vec<Errors>]) -> Self {
        let summarise = |value: &dyn Fn(&[Errors], Part) -> f64,
                         summary: fn(&Sample) -> Option<f64>| {
            let of = |part| summary(&Sample(rows.iter().map(|row| value(row, part)).collect()));
            Errors {
                loss: of(|errors| errors.loss).unwrap_or(0.0),
                blunders: of(|errors| errors.blunders).unwrap_or(0.0),
            }
        };
        let mean = |column: usize| summarise(&|row, part| part(&row[column]), Sample::mean);
        let (from, to, bits, bits_margin, unforeseen) = Default::default();
        Self {
            positions: rows.len(),
            people: mean(0),
            margin: summarise(&|row, part| part(&row[0]) - part(&row[1]), Sample::margin),
            bots: (1..rows.first().map_or(0, Vec::len)).map(mean).collect(),
            from,
            to,
            bits,
            bits_margin,
            unforeseen,
        }
    }
}

/// The rating at which plain Maia loses as much in these positions as the moves that were played, to
/// the nearest 50.
/// Fails when an engine or a network is missing.
pub async fn rating_by_errors(
    bench: &Bench<'_>,
    moments: Vec<GameMoment>,
) -> Result<f64, ArenaError> {
    const RATINGS: [f64; 6] = [600.0, 1100.0, 1500.0, 1750.0, 2000.0, 2400.0];
    let Band { people, bots, .. } = mean_errors(bench, moments, &RATINGS).await?;
    let rating = match bots.iter().position(|bot| bot.loss <= people.loss) {
        None => RATINGS[RATINGS.len() - 1],
        Some(0) => RATINGS[0],
        Some(rung) => {
            let (weaker, stronger) = (bots[rung - 1].loss, bots[rung].loss);
            let share = (weaker - people.loss) / (weaker - stronger);
            RATINGS[rung - 1] + share * (RATINGS[rung] - RATINGS[rung - 1])
        }
    };
    Ok((rating / 50.0).round() * 50.0)
}

/// The probability that each of [`Forecasts`] gave to the move, and the errors of the person and of plain Maia.
async fn foresee(
    moment: GameMoment,
    players: Vec<Player>,
) -> Result<([f64; 5], Vec<Errors>), ArenaError> {
    let (person, judge) = (
        moment.person().expect("it is in a band"),
        players[0].clone(),
    );
    let at_rating = |player: Player| player.with_rating(Some(person.rating));
    let decisions = decisions(&moment, players.into_iter().map(at_rating).collect()).await?;
    let (people, history) = (
        foible_core::People::new(&*judge.backend().oracle),
        moment.history(),
    );
    let sight = people.sight(&history).await.map_err(failed)?;
    let played = sight.moves().iter().position(|&mv| mv == moment.played());
    let played = played.expect("a game's moves are legal");
    let quickly = sight.predict(Person::untimed(person.rating)).policy[played];
    let studied = people.closer(&history, sight).await.map_err(failed)?;
    let [raw, maia, standard] = [0, 1, 2].map(|bot| decisions[bot].candidates[played].probability);
    let chances = [
        raw,
        studied.predict(person).policy[played],
        quickly,
        maia,
        standard,
    ];
    Ok((chances, errors(&judge, &moment, &decisions[1..2]).await?))
}

/// Sets each bot to the rating of the person who moved. The moments must be within `[from, to]`.
/// Fails when an engine or a network is missing.
pub async fn compare_with_people(
    bench: &Bench<'_>,
    moments: Vec<GameMoment>,
    [from, to]: [f64; 2],
) -> Result<Band, ArenaError> {
    let bots = ["maia-raw", PLAIN_MAIA, "standard"].map(|id| (id, 1500.0));
    let players = prepared(bench, &bots).await?;
    let rows = for_each(bench, moments, |moment| foresee(moment, players.clone())).await?;
    let (chances, errors): (Vec<_>, Vec<_>) = rows.into_iter().unzip();
    let bits = |chance: f64| -chance.max(UNFORESEEN).log2();
    let sample = |value: &dyn Fn(&[f64; 5]) -> f64| Sample(chances.iter().map(value).collect());
    let mean = |value: &dyn Fn(&[f64; 5]) -> f64| sample(value).mean().unwrap_or(0.0);
    let gap = |column: usize| sample(&|row| bits(row[column]) - bits(row[0])).margin();
    Ok(Band {
        from,
        to,
        bits: Forecasts::from_fn(|column| mean(&|row| bits(row[column]))),
        bits_margin: Forecasts::from_fn(|column| gap(column).unwrap_or(0.0)),
        unforeseen: Forecasts::from_fn(|column| {
            100.0 * mean(&|row| f64::from(row[column] < UNFORESEEN))
        }),
        ..Band::of_errors(&errors)
    })
}
