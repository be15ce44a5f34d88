//! How players did over many reviewed games.

use std::fmt;

use foible::lab::review::{Aspect, GameReview, Leak, Leaks};
use foible::text::excerpt;
use indexmap::IndexMap;
use shakmaty::Color;

use super::table::TextTable;
use crate::output::{BOLD, DIM};

const MOST_PLAYERS: usize = 10_000;
const MOST_SHOWN: usize = 10;

#[derive(Default)]
struct PlayerSums {
    games: u32,
    accuracy: f64,
    loss: f64,
    leaks: Leaks,
}

/// By name.
#[derive(Default)]
pub(crate) struct Totals(IndexMap<String, PlayerSums>);

impl Totals {
    pub(crate) fn add(&mut self, review: &GameReview, side: Color) {
        let player = side.fold_wb(&review.white, &review.black);
        let has_room = self.0.len() < MOST_PLAYERS || self.0.contains_key(&player.name);
        if let Some((accuracy, loss)) = player
            .accuracy
            .zip(player.average_loss)
            .filter(|_| has_room)
        {
            let sums = self.0.entry(player.name.clone()).or_default();
            sums.games += 1;
            sums.accuracy += accuracy;
            sums.loss += loss;
            let own = review.moves.iter().filter(|mv| mv.white == side.is_white());
            own.for_each(|mv| sums.leaks.add(mv));
        }
    }
}

fn where_points_go(leaks: &[Leak], games: u32) -> TextTable {
    let mut table = TextTable::default().right_align(1..5);
    for group in leaks.chunk_by(|a, b| a.by == b.by) {
        let (by, total) = (
            group[0].by,
            group.iter().map(|leak| leak.points).sum::<f64>(),
        );
        let heading = ["by phase", "by clock", "by motif"][by as usize];
        let per_move = if by == Aspect::Motif {
            ""
        } else {
            "per 10 moves"
        };
        table.styled_row(DIM, [heading, "errors", "points a game", "share", per_move]);
        for leak in group {
            let rate = format!("{:.1}", 10.0 * leak.points / leak.moves as f64);
            table.row([
                format!("  {}", excerpt(&leak.name, 40)),
                leak.errors.to_string(),
                format!("{:.1}", leak.points / f64::from(games)),
                format!("{:.0}%", 100.0 * leak.points / total.max(f64::EPSILON)),
                if by == Aspect::Motif {
                    String::new()
                } else {
                    rate
                },
            ]);
        }
    }
    table
}

/// Nothing unless somebody played more than once.
impl fmt::Display for Totals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut regulars: Vec<_> = self.0.iter().filter(|(_, sums)| sums.games > 1).collect();
        regulars.sort_by_key(|(_, sums)| std::cmp::Reverse(sums.games));
        let Some(&(busiest, their)) = regulars.first() else {
            return Ok(());
        };
        let mut table = TextTable::default().right_align(1..4);
        table.styled_row(DIM, ["", "games", "accuracy", "average loss"]);
        for &(name, sums) in regulars.iter().take(MOST_SHOWN) {
            let count = f64::from(sums.games);
            table.row([
                excerpt(name, 30),
                sums.games.to_string(),
                format!("{:.1}%", sums.accuracy / count),
                format!("{:.0} cp", sums.loss / count),
            ]);
        }
        write!(f, "{table}\n\n")?;
        let leaks = their.leaks.sorted();
        if leaks.iter().any(|leak| leak.errors > 0) {
            let (name, table) = (excerpt(busiest, 30), where_points_go(&leaks, their.games));
            write!(f, "{BOLD}Where the points go: {name}{BOLD:#}\n{table}\n\n")?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn totals_take_no_new_player_past_their_limit() {
        let saved = foible::lab::review::SavedReport::parse(include_bytes!(
            "../../../../tests/fixtures/released/review.json"
        ));
        let mut game = saved.unwrap().unwrap().games.remove(0);
        let mut totals = Totals::default();
        for name in 0..=MOST_PLAYERS {
            game.white.name = name.to_string();
            Color::ALL
                .into_iter()
                .for_each(|side| totals.add(&game, side));
        }
        assert_eq!(
            (totals.0.len(), totals.0[&game.black.name].games),
            (MOST_PLAYERS, MOST_PLAYERS as u32 + 1)
        );
    }
}
