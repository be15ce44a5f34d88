//! Plays a game against a bot by always making the first legal move, and then reviews it.
//! The game is saved in a scratch folder, so it leaves the user's games and moods alone.
//!
//! `cargo run -p foible --example play_and_review`

#![allow(clippy::print_stdout)]

use foible::chess::uci;
use foible::library::store::Home;
use foible::{Event, Game, GameSetup, Host, Reviewer, Seed};

#[tokio::main]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    foible::start();
    let host = Host::discover()?;
    let player = foible::player(&host, "norm@1800", Seed(7))?;
    let setup = GameSetup {
        hurries: true,
        mood_lasts: false,
        ..GameSetup::against(&player)
    };
    let scratch = tempfile::tempdir()?;
    let (mut game, _) = Game::start(&*Host::at(Home::at(scratch.path()))?, player, setup);

    while game.session().outcome().is_none() {
        let first = game.session().history().legal_moves()[0];
        game.send(Event::Move(uci(first).to_string())).await?;
        game.let_bot_move().await?;
    }
    let record = game.session().record();
    println!("{}", record.movetext());

    let review = Reviewer::new(&host.engines)?
        .review(&record, &|| ())
        .await?;
    for player in [review.white, review.black] {
        println!(
            "{}: accuracy {:.0}%",
            player.name,
            player.accuracy.unwrap_or_default()
        );
    }
    Ok(())
}
