//! The results of an event.

use std::collections::BTreeMap;

use foible::bot::Seed;
use foible::lab::arena::{Estimate, Placing, Standings, Tally};
use foible::text::printable;
use serde::Serialize;

use super::table::TextTable;
use crate::output::{BOLD, DIM};

#[derive(Serialize)]
pub(crate) struct StandingsJson<'a> {
    seed: Option<Seed>,
    games: usize,
    faulted: usize,
    players: Vec<Placing>,
    pairs: Vec<PairJson<'a>>,
    endings: &'a BTreeMap<String, u32>,
}

#[derive(Serialize)]
struct PairJson<'a> {
    players: [&'a str; 2],
    wins: u32,
    draws: u32,
    losses: u32,
    elo: Estimate,
}

pub(crate) fn json<'a>(standings: &'a Standings, seed: Option<Seed>) -> StandingsJson<'a> {
    let pair = |(players, tally): ([&'a str; 2], &Tally)| {
        let [losses, draws, wins] = tally.results;
        PairJson {
            players,
            wins,
            draws,
            losses,
            elo: tally.lead(),
        }
    };
    StandingsJson {
        seed,
        games: standings.games,
        faulted: standings.faulted,
        players: standings.rows(),
        pairs: standings.pairings().map(pair).collect(),
        endings: &standings.endings,
    }
}

pub(crate) fn text(standings: &Standings, seed: Option<Seed>) -> String {
    let mut rows = standings.rows();
    rows.retain(|row| row.games > 0);
    rows.sort_by(|a, b| b.rating.value.total_cmp(&a.rating.value));
    let is_match = rows.len() == 2;
    let mut table = TextTable::default().right_align(1..8);
    table.styled_row(
        DIM,
        [
            "",
            "label",
            "games",
            "won",
            "drawn",
            "lost",
            "score",
            if is_match { "" } else { "rating" },
        ],
    );
    for row in &rows {
        let score =
            100.0 * (f64::from(row.wins) + f64::from(row.draws) / 2.0) / f64::from(row.games);
        let counts = [row.games, row.wins, row.draws, row.losses].map(|count| count.to_string());
        let label = row.label.map_or("-".to_owned(), |label| label.to_string());
        let rating = if is_match {
            String::new()
        } else {
            row.rating.to_string()
        };
        table.row(
            [row.name.clone(), label]
                .into_iter()
                .chain(counts)
                .chain([format!("{score:.1}%"), rating]),
        );
    }
    let verdict = match standings.pairings().next().filter(|_| is_match) {
        Some(([first, second], tally)) => {
            let [first, second] = [first, second].map(printable);
            format!(
                "{first} against {second}: {BOLD}{:+} Elo{BOLD:#} (95%)",
                tally.lead()
            )
        }
        None => {
            "Ratings have 95% intervals, on the scale at which the labels are right on average."
                .to_owned()
        }
    };
    let endings: Vec<String> = standings
        .endings
        .iter()
        .map(|(ending, count)| format!("{count} by {ending}"))
        .collect();
    let seed = seed.map_or(String::new(), |seed| format!(", seed {seed}"));
    let footer = printable(&format!(
        "{} games{seed}: {}",
        standings.games,
        endings.join(", ")
    ));
    format!("{table}\n\n{verdict}\n{DIM}{footer}{DIM:#}")
}
