use std::time::Duration;

use foible_bot::Player;
use foible_game::{Action, Game, Opponent, Reply, Seat, Table};
use foible_rules::{History, TimeControl};
use foible_time::Timekeeper;
use shakmaty::{ByColor, Color};

pub(crate) fn seat(player: Player) -> Seat {
    Seat::Bot(Box::new(Opponent::new(player)))
}

pub(crate) fn simulated(control: &str) -> Table {
    Table::new(TimeControl::optional(control).unwrap(), Timekeeper::simulated(Duration::ZERO))
}

/// A game in simulated time between a person and a bot that plays `side`.
pub(crate) fn against(player: Player, side: Color, history: History, control: &str) -> Game {
    let mut seats = ByColor { white: seat(player), black: Seat::Person { name: "Tester".to_owned(), rating: None } };
    if side.is_black() {
        seats.swap();
    }
    Game::new(history, seats, simulated(control))
}

pub(crate) async fn bots_move(game: &mut Game) -> Reply {
    let Action::Move(reply) = game.take_turn().await.unwrap() else { panic!("it ended the game") };
    *reply
}

/// A person's move that takes so many seconds.
pub(crate) fn ponder_and_play(game: &mut Game, seconds: f64, mv: &str) {
    game.table().time.advance(Duration::from_secs_f64(seconds));
    game.play(mv).unwrap();
}
