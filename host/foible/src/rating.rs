//! Rates a bot, and writes the result into its file.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use foible_core::file::{Setting, with_settings};
use foible_core::{BotError, MAX_FILE_BYTES, Player, RATINGS, Seed};
use foible_lab::arena::{Entrant, Estimate};
use foible_lab::measure::{self, Bench, Rated};
use foible_library::Host;
use foible_library::store::{StoreError, read_limited, write_atomically};
use serde::Serialize;

use crate::error::{Error, refused};
use crate::players::{ENGINE_PREFIX, split_rating};

/// What to do with a bot's rating. Both that write take the name or the path of its own file.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RatingGoal<'a> {
    /// Only measure it.
    Measure,
    /// Find the offset with which it plays at its rating, or at one given as `@RATING`, and write that.
    Fix(&'a str),
    /// Leave its play as it is, and write the result as its label.
    Label(&'a str),
}

/// What `foible rate --json` prints.
#[derive(Debug, Serialize)]
#[allow(missing_docs, reason = "the manual describes the keys")]
pub struct Rating {
    pub name: String,
    pub label: Option<f64>,
    /// One of these two is there, by the goal.
    pub rating: Option<Estimate>,
    pub offset: Option<Estimate>,
    /// Whether the bot is past an end of the ladder, so that the estimate is only a bound.
    pub out_of_reach: bool,
    /// It is 0 for an estimate from positions.
    pub games: usize,
    /// Why a quick estimate gave way to games.
    pub handed_over: Option<String>,
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
    pub seed: Seed,
    pub written: Option<String>,
}

fn changed(path: &Path, changes: &[(&str, Option<Setting>)]) -> Result<Vec<u8>, Error> {
    let bytes = read_limited(path, MAX_FILE_BYTES).map_err(|cause| StoreError::Read {
        path: path.to_owned(),
        cause,
    })?;
    Ok(with_settings(&path.display().to_string(), &bytes, changes).map_err(BotError::from)?)
}

/// Found out before any game is played.
fn writable_file(host: &Host, reference: &str) -> Result<PathBuf, Error> {
    if split_rating(reference).is_some() || reference.starts_with(ENGINE_PREFIX) {
        return Err(refused(
            "--fix and --label change a bot's file, so give the bot alone",
        ));
    }
    let path = host
        .find_bot(reference)
        .ok()
        .and_then(|listing| listing.path)
        .filter(|path| path.is_file());
    let copy = format!("make one with `foible bots {reference} > mine.json`");
    let path =
        path.ok_or_else(|| refused(format!("only a bot's own file can be changed; {copy}")))?;
    changed(&path, &[])?;
    Ok(path)
}

/// How a rating is found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RatingMethod {
    /// By this many untimed games against plain Maia. Four times the games halve the interval.
    Games(usize),
    /// From positions, or by this many games if positions cannot judge the bot.
    Quick(usize),
}

/// With the number of games, and why a quick estimate gave way to them.
async fn measured(
    bench: &Bench<'_>,
    player: &Player,
    method: RatingMethod,
    fixes: bool,
) -> Result<(Rated, usize, Option<String>), Error> {
    let (games, handed_over) = match method {
        RatingMethod::Games(games) => (games, None),
        RatingMethod::Quick(games) => {
            let found = match fixes {
                true => measure::find_offset_quickly(bench, player).await?,
                false => measure::rate_quickly(bench, player).await?,
            };
            match found {
                Ok(estimate) => return Ok((Rated::without_games(estimate), 0, None)),
                Err(cause) => (games, Some(cause.to_string())),
            }
        }
    };
    if let Some(cause) = &handed_over {
        (bench.progress)(&[&format!(
            "positions cannot rate it, since {cause}; {games} games follow"
        )]);
    }
    let rated = match fixes {
        true => measure::find_offset(bench, player, games).await?,
        false => measure::rate(bench, player, games).await?,
    };
    Ok((rated, games, handed_over))
}

/// Measures a bot against plain Maia, and writes the result if the goal says so.
pub async fn rate(
    bench: &Bench<'_>,
    entrant: &Entrant,
    method: RatingMethod,
    goal: RatingGoal<'_>,
) -> Result<Rating, Error> {
    let path = match goal {
        RatingGoal::Measure => None,
        RatingGoal::Fix(reference) if entrant.player.has_chosen_rating() => {
            if entrant.player.bot().file.measured.is_some() {
                return Err(refused(
                    "its label is measured, and follows no rating; first run --fix on the bot alone",
                ));
            }
            let bot = split_rating(reference).map_or(reference, |(bot, _)| bot);
            Some(writable_file(&bench.host, bot)?)
        }
        RatingGoal::Fix(reference) | RatingGoal::Label(reference) => {
            Some(writable_file(&bench.host, reference)?)
        }
    };
    let mut player = entrant.player.clone();
    if path.is_some() {
        // A label goes wherever the file does, and lessons stay here.
        player = player.with_lessons(Arc::default());
    }
    let fixes = matches!(goal, RatingGoal::Fix(_));
    let (rated, games, handed_over) = measured(bench, &player, method, fixes).await?;

    let wanted = player.nominal_rating();
    if fixes && rated.is_out_of_reach {
        let advice = "its strength does not follow its rating that far, so its file is unchanged; --label records what it is";
        return Err(refused(format!(
            "no offset makes {} play at {wanted:.0}: {advice}",
            entrant.name
        )));
    }
    if let Some(path) = &path {
        let rounded = (rated.estimate.value / 10.0).round() * 10.0;
        let label = rounded.clamp(*RATINGS.start(), *RATINGS.end());
        let changes: &[_] = match fixes {
            true => &[
                ("offset", Some(player.bot().offset_with(wanted, rounded))),
                ("measured", None),
            ],
            false => &[("measured", Some(Setting::Number(label)))],
        };
        write_atomically(path, &changed(path, changes)?)?;
    }

    let [losses, draws, wins] = rated.results;
    Ok(Rating {
        name: entrant.name.clone(),
        label: entrant.label,
        rating: (!fixes).then_some(rated.estimate),
        offset: fixes.then_some(rated.estimate),
        out_of_reach: rated.is_out_of_reach,
        games,
        handed_over,
        wins,
        draws,
        losses,
        seed: bench.seed,
        written: path.map(|path| path.display().to_string()),
    })
}
