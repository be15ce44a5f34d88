//! A bot whose file has its own start or odds plays only such games.

use foible::Bot;
use foible::bot::file::Side;
use foible::chess::CHESS960;
use shakmaty::Color;

use crate::events::Challenge;

/// Lichess draws the position of a game of Chess960 itself, and has no odds in it.
fn plays_any_chess960(bot: &Bot) -> bool {
    let terms = bot.file.game.iter().filter(|terms| terms.odds.is_empty());
    terms
        .filter_map(|terms| terms.start.as_ref())
        .any(|start| start.trim().eq_ignore_ascii_case(CHESS960))
}

/// What the challenger must ask for instead, if this is not the bot's own game.
pub(crate) fn wanted_instead(bot: &Bot, challenge: &Challenge) -> Option<String> {
    if plays_any_chess960(bot) {
        return (challenge.variant.key != CHESS960).then(|| "Chess960".to_owned());
    }
    let side = Color::from_white(challenge.final_color.as_deref() == Some("black"));
    let own = bot.own_start(side, 0)?;
    let given = challenge.variant.start(challenge.initial_fen.as_deref());
    let is_own = given.is_ok_and(|given| {
        foible::chess::key(given.position()) == foible::chess::key(own.position())
    });
    (!is_own).then(|| format!("{side} from {}", own.fen()))
}

/// The fields of a challenge that the bot sends, beyond the clock. A set-up position is never rated.
pub(crate) fn challenge_fields(
    bot: &Bot,
    is_rated: bool,
    luck: u64,
) -> Vec<(&'static str, String)> {
    let side = match bot.file.game.as_ref().and_then(|terms| terms.color) {
        Some(Side::White) => Color::White,
        Some(Side::Black) => Color::Black,
        _ => Color::from_white(luck.is_multiple_of(2)),
    };
    match bot.own_start(side, luck) {
        None => vec![("rated", is_rated.to_string())],
        Some(_) if plays_any_chess960(bot) => vec![
            ("rated", is_rated.to_string()),
            ("variant", CHESS960.to_owned()),
        ],
        Some(start) => {
            let variant = if start.is_chess960() {
                CHESS960
            } else {
                "fromPosition"
            };
            vec![
                ("rated", false.to_string()),
                ("variant", variant.to_owned()),
                ("fen", start.fen()),
                ("color", side.to_string()),
            ]
        }
    }
}
