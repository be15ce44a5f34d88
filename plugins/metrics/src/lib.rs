//! Board measurements, after Blundermind's custom controls.
//!
//! Each is a line or two, so a file holds a group of them. A scale is about the change that one
//! purposeful move makes.

mod king;
mod material;
mod pawns;
mod pieces;
mod squares;
mod threats;

use foible_sdk::prelude::*;

/// A name, a summary, a scale and the measurement.
#[derive(Clone, Copy)]
struct Measure(&'static str, &'static str, f64, fn(&Position) -> f64);

impl Metric for Measure {
    fn about(&self) -> About {
        About::new(self.0, self.1)
    }

    fn scale(&self) -> f64 {
        self.2
    }

    fn measure(&self, position: &Position) -> f64 {
        self.3(position)
    }
}

fn count(squares: Bitboard) -> f64 {
    squares.count() as f64
}

pub const PLUGINS: PluginList = plugins![
    metric(pawns::PASSED),
    metric(pawns::ADVANCEMENT),
    metric(pawns::DOUBLED),
    metric(pawns::ISOLATED),
    metric(pawns::ISLANDS),
    metric(pawns::CONNECTED),
    metric(pawns::STRUCTURE),
    metric(pieces::CENTRALIZATION),
    metric(pieces::OUTPOSTS),
    metric(pieces::MOBILITY),
    metric(pieces::BISHOP_PAIR),
    metric(pieces::ROOKS_ON_OPEN_FILES),
    metric(pieces::ROOKS_ON_SEVENTH),
    metric(pieces::DEVELOPMENT),
    metric(material::BALANCE),
    metric(material::PIECE_COUNT),
    metric(material::QUEENS),
    metric(king::PRESSURE),
    metric(king::DANGER),
    metric(king::SHIELD),
    metric(king::GIVES_CHECK),
    metric(threats::ATTACKED),
    metric(threats::LOOSE_ENEMIES),
    metric(threats::HANGING),
    metric(threats::DEFENSE),
    metric(threats::DEFENDED),
    metric(squares::WEAK),
    metric(squares::ENEMY_HOLES),
    metric(squares::CENTER),
    metric(squares::SPACE),
];

/// Asserts, for both colours, each metric's measurement in a position and its change after a move.
#[cfg(test)]
#[track_caller]
fn assert_measures(fen: &str, cases: &[(Measure, f64, &str, f64)]) {
    for scene in foible_sdk::testing::Scene::fen(fen).both_colours() {
        for &(measure, before, mv, change) in cases {
            let outcome = scene.run(metric(measure));
            let found = (
                outcome.signal(measure.0).unwrap(),
                (outcome.value(mv).atanh() * measure.2).round(),
            );
            assert_eq!(found, (before, change), "{} after {mv}", measure.0);
        }
    }
}
