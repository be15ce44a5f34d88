use std::time::Duration;

use foible::library::time::Timekeeper;
use foible::session::{BotMove, Conditions, Session};
use foible::{Action, Event, Game, History, Player, TimeControl};
use shakmaty::Color;

pub(crate) fn simulated(control: &str) -> Conditions {
    Conditions::simulated(TimeControl::optional(control).unwrap())
}

pub(crate) fn unsaved(session: Session) -> Game {
    Game::of(session, Timekeeper::simulated(Duration::ZERO), None)
}

/// A game in simulated time between a person and a bot that plays `side`.
pub(crate) fn against(player: Player, side: Color, history: History, control: &str) -> Game {
    unsaved(Session::against(
        history,
        (player, side),
        "Tester",
        Conditions {
            is_muted: false,
            ..simulated(control)
        },
        Duration::ZERO,
    ))
}

/// The bot's move, and how long it took.
pub(crate) async fn bots_move(game: &mut Game) -> (BotMove, Duration) {
    let began = game.time().now();
    let played = game
        .let_bot_move()
        .await
        .unwrap()
        .into_iter()
        .find_map(|action| match action {
            Action::Play(played) => Some(*played),
            _ => None,
        });
    (
        played.expect("it ended the game"),
        game.time().now() - began,
    )
}

/// A person's move that takes so many seconds.
pub(crate) async fn ponder_and_play(game: &mut Game, seconds: f64, mv: &str) {
    game.time().advance(Duration::from_secs_f64(seconds));
    game.send(Event::Move(mv.to_owned())).await.unwrap();
}
