//! One game's review, behind a progress bar.

use anyhow::Result;
use foible::chess::pgn::Record;
use foible::lab::review::{GameReview, Reviewer};
use indicatif::{ProgressBar, ProgressStyle};

pub(super) async fn review_with_bar(reviewer: &Reviewer<'_>, game: &Record) -> Result<GameReview> {
    let style = ProgressStyle::with_template("game {msg} {wide_bar} {pos}/{len} positions")?;
    let bar = ProgressBar::new(game.history.plies() as u64 + 1).with_style(style);
    bar.set_message(game.number.to_string());
    let review = reviewer.review(game, &|| bar.inc(1)).await;
    bar.finish_and_clear();
    Ok(review?)
}
