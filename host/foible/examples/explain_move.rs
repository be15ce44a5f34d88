//! Asks a bot for one move, and prints the moves that it weighed.
//!
//! `cargo run -p foible --example explain_move -- firebrand@1200 "e4 e5 Nf3"`

#![allow(clippy::print_stdout)]

use foible::chess::san;
use foible::{History, Host, Request, Seed};

#[tokio::main]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    foible::start();
    let mut args = std::env::args().skip(1);
    let bot = args.next().unwrap_or("firebrand".to_owned());
    let game = History::default().with_moves(&args.next().unwrap_or_default())?;

    let host = Host::discover()?;
    let mut player = foible::player(&host, &bot, Seed(7))?;
    let decision = player.choose(&game, &Request::default()).await?;

    for candidate in decision
        .candidates
        .iter()
        .filter(|candidate| candidate.probability >= 0.01)
    {
        let [prior, last] = [candidate.prior, candidate.probability].map(|share| 100.0 * share);
        println!(
            "{:>7}  {prior:4.1}% -> {last:4.1}%",
            san(game.position(), candidate.mv)
        );
    }
    println!(
        "{} plays {}",
        player.bot().name(),
        san(game.position(), decision.mv())
    );
    Ok(())
}
