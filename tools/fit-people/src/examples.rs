//! People's moves, as the model sees them.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, ensure};
use foible::bot::People;
use foible::engines::cores;
use foible::lab::arena::in_order;
use foible::lab::measure::{BANDS, GameMoment};
use foible::maia::people::net::Inputs;
use foible::{Host, Seed, read_games};
use shakmaty::Position;

/// The same few positions begin every game, so only this share of them is used.
const OF_OPENINGS: f64 = 0.3;

pub(crate) struct Example {
    pub inputs: Inputs,
    /// The place of the move that was played.
    pub played: usize,
}

/// The moves that may be fitted on, in a random order that is always the same.
fn moments(files: &[PathBuf]) -> Result<Vec<GameMoment>> {
    let mut drawn = Vec::new();
    for file in files {
        for game in read_games(file)? {
            for moment in GameMoment::all(Arc::new(game?)) {
                let seed = moment.seed(Seed(0));
                let is_wanted = !moment.is_opening() || seed.uniform("opening") < OF_OPENINGS;
                let has_choice = moment.position().legal_moves().len() > 1;
                if is_wanted && has_choice && !moment.is_held_out() {
                    drawn.push((seed.0, moment));
                }
            }
        }
    }
    drawn.sort_by_key(|&(lot, _)| lot);
    Ok(drawn.into_iter().map(|(_, moment)| moment).collect())
}

async fn example(host: Arc<Host>, moment: GameMoment, is_studied: bool) -> Result<Example> {
    let (people, history) = (People::new(&*host.backend.oracle), moment.history());
    let sight = match is_studied {
        true => people.studied(&history).await?,
        false => people.sight(&history).await?,
    };
    let played = sight.moves().iter().position(|&mv| mv == moment.played());
    Ok(Example {
        inputs: sight.inputs(moment.person().expect("it is in a band")),
        played: played.expect("a game's moves are legal"),
    })
}

/// Each band gets the same number, so that the few weak players count as much as the many others.
pub(crate) async fn gather(
    host: &Arc<Host>,
    files: &[PathBuf],
    positions: usize,
    studied: usize,
) -> Result<Vec<Example>> {
    let (moments, mut examples) = (moments(files)?, Vec::new());
    for band in BANDS {
        let own = moments.iter().filter(|moment| moment.is_in(band));
        let job = |(index, moment): (usize, &GameMoment)| {
            example(Arc::clone(host), moment.clone(), index < studied)
        };
        let jobs = own.take(positions).enumerate().map(job);
        in_order(jobs, cores(), |example| {
            example.map(|one| examples.push(one))
        })
        .await?;
        println!("{} positions up to a rating of {}", examples.len(), band[1]);
    }
    ensure!(!examples.is_empty(), "no game has a WhiteElo or BlackElo");
    Ok(examples)
}
