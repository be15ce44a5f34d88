//! A bot's own review of a game, which is only as good as its mood lets it be.

use foible_chess::History;
use foible_chess::pgn::Record;
use foible_core::{Bot, Limit, Line, PlayError, Player, Request, Search};
use shakmaty::{Color, Move, Position};

const DEPTH: u32 = 8;
const NODES: u64 = 400_000;
/// How many of the best moves it compares with its own.
const LINES: usize = 3;
/// The points of winning chance that make an error worth learning from: a mistake under policy v1.
const ERROR: f64 = 8.0;
/// At the height of stress: the share of moves that it skips, and the deviation of its judgement in points.
const SKIPPED: f64 = 0.35;
const NOISE: f64 = 8.0;
/// At the height of confidence, it looks at only this many of the other moves.
const NARROWEST: usize = 2;

pub struct Finding {
    pub ply: usize,
    pub correction: Move,
    /// The points that the bot believes the error lost.
    pub drop: f64,
}

/// The sides that a bot played in a game, by Foible's own tags or else by name.
pub fn own_sides(bot: &Bot, game: &Record) -> Vec<Color> {
    let played = |&side: &Color| match game.tag(side.fold_wb("WhiteBot", "BlackBot")) {
        Some(id) => id == bot.id,
        None => game.is_played_by(side, bot.name()),
    };
    Color::ALL.into_iter().filter(played).collect()
}

/// The other moves that come to a confident bot's mind: those that it likes anyway.
async fn favourites(
    player: &mut Player,
    history: &History,
    played: Move,
    confidence: f64,
) -> Result<Vec<Move>, PlayError> {
    let mut others = player
        .choose(history, &Request::default())
        .await?
        .candidates;
    others.retain(|candidate| candidate.mv != played);
    others.sort_by(|a, b| {
        b.probability
            .total_cmp(&a.probability)
            .then(b.prior.total_cmp(&a.prior))
    });
    let width = (others.len() as f64 * (1.0 - confidence).powi(2)).ceil() as usize;
    Ok(others
        .into_iter()
        .take(width.max(NARROWEST))
        .map(|candidate| candidate.mv)
        .collect())
}

async fn examine(
    player: &mut Player,
    history: &History,
    played: Move,
    psyche: f64,
) -> Result<Option<Finding>, PlayError> {
    let (stress, confidence) = ((-psyche / 100.0).max(0.0), (psyche / 100.0).max(0.0));
    let seed = player.seed().derive(history.fingerprint().to_le_bytes());
    if history.legal_moves().len() < 2 || seed.uniform("attention") < SKIPPED * stress {
        return Ok(None);
    }
    let considered = if confidence > 0.0 {
        favourites(player, history, played, confidence).await?
    } else {
        Vec::new()
    };
    let oracle = &player.backend().oracle;
    let search = async |moves: Vec<Move>| -> Result<Vec<Line>, PlayError> {
        let search = Search {
            moves,
            lines: LINES,
            depth: DEPTH,
            nodes: NODES,
            skill: None,
        };
        Ok(oracle
            .score(history, &search, &Limit::default())
            .await?
            .lines)
    };
    let mut lines = search(considered).await?;
    if lines.iter().all(|line| line.mv != played) {
        lines.extend(search(vec![played]).await?);
    }

    let worth =
        |line: &Line| line.score.win_percent() + NOISE * stress * seed.normal(&line.mv.to_string());
    let best = lines.iter().min_by(|a, b| worth(b).total_cmp(&worth(a)));
    let found = best.zip(lines.iter().find(|line| line.mv == played));
    let finding = found.map(|(best, own)| Finding {
        ply: history.plies(),
        correction: best.mv,
        drop: worth(best) - worth(own),
    });
    Ok(finding.filter(|finding| finding.drop >= ERROR))
}

/// The errors that a bot finds among the moves of `sides`.
pub(crate) async fn study(
    mut player: Player,
    game: &Record,
    sides: &[Color],
    psyche: f64,
) -> Result<Vec<Finding>, PlayError> {
    let mut findings = Vec::new();
    for (ply, &played) in game
        .history
        .moves()
        .iter()
        .enumerate()
        .skip(game.given_plies())
    {
        if sides.contains(&game.history.position_after(ply).turn()) {
            findings.extend(examine(&mut player, &game.history.prefix(ply), played, psyche).await?);
        }
    }
    Ok(findings)
}
