//! Games between plain bots, in which every move that one side could have played has been judged.
//!
//! In the file a game is a paragraph, and a move is a line: its UCI, and then, if it was judged, the
//! centipawns of each legal move in the position before it. `tools/fit-people` writes it.

use std::sync::OnceLock;

use foible_chess::{History, Score, parse_uci};

pub(super) struct BankGame {
    pub history: History,
    pub judged: Vec<Judged>,
}

pub struct Judged {
    pub ply: usize,
    /// In the order of the legal moves.
    pub scores: Vec<Score>,
}

/// A static site has it as a file of this name, which a visitor who only plays never gets.
pub const BANK_FILE: (&str, &str) = ("bank.txt", include_str!("bank.txt"));

/// Only a browser, which has to download it, can fail.
pub(super) async fn bank() -> Result<&'static [BankGame], String> {
    static GAMES: OnceLock<Vec<BankGame>> = OnceLock::new();
    #[cfg(not(target_family = "wasm"))]
    let text = BANK_FILE.1;
    #[cfg(target_family = "wasm")]
    let text = &foible_chess::text::decode(&foible_platform::assets::fetch("bank.txt").await?);
    Ok(GAMES.get_or_init(|| games_in(text)))
}

fn games_in(text: &str) -> Vec<BankGame> {
    let games = text.split_terminator("\n\n").map(read);
    games
        .collect::<Option<_>>()
        .expect("the embedded games are tested")
}

fn read(paragraph: &str) -> Option<BankGame> {
    let (mut history, mut judged) = (History::default(), Vec::new());
    for (ply, line) in paragraph.lines().enumerate() {
        let mut words = line.split(' ');
        history.play(parse_uci(history.position(), words.next()?)?);
        let scores = words.map(|word| word.parse().ok().map(Score::Cp));
        let scores: Vec<Score> = scores.collect::<Option<_>>()?;
        if !scores.is_empty() {
            judged.push(Judged { ply, scores });
        }
    }
    Some(BankGame { history, judged })
}

impl Judged {
    /// The points of winning chance that each move gives up.
    pub fn drops(&self) -> Vec<f64> {
        let chances = self.scores.iter().map(|score| score.win_percent());
        let best = chances.clone().fold(0.0, f64::max);
        chances.map(|chance| best - chance).collect()
    }
}

#[cfg(test)]
mod tests {
    use shakmaty::Position;

    #[test]
    fn every_legal_move_of_a_judged_position_has_a_score() {
        let mut positions = 0;
        for game in super::games_in(super::BANK_FILE.1) {
            for judged in &game.judged {
                let moves = game.history.position_after(judged.ply).legal_moves();
                assert_eq!(moves.len(), judged.scores.len());
                positions += 1;
            }
        }
        assert!(positions >= 800);
    }
}
