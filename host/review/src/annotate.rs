//! A review as PGN.

use foible_pgn::Record;
use foible_rules::parse_move;
use shakmaty::{Chess, Move, Position};

use crate::{GameReview, Method, MoveReview};

/// Starts our part of a comment, so that a second review can replace it and keep the rest.
const MARK: &str = "Foible:";

fn remark(review: &MoveReview) -> Option<String> {
    let human = review.human.as_ref().map_or(String::new(), |human| format!(" {human}"));
    Some(format!("{MARK} {}; {} was best.{human}", review.grade.name(), review.line.first()?))
}

fn moves_of(line: &[String], mut position: Chess) -> Vec<Move> {
    let play = |text: &String| {
        let mv = parse_move(&position, text).ok()?;
        position.play_unchecked(mv);
        Some(mv)
    };
    line.iter().map_while(play).collect()
}

/// The game with evaluations, glyphs and better lines beside its own comments and clocks.
pub fn annotate(mut game: Record, review: &GameReview, method: &Method) -> Record {
    game.set("Annotator", "Foible");
    game.set("ReviewPolicy", &method.policy);
    game.set("ReviewTier", method.tier);
    game.set("ReviewEngine", &method.engine);
    for (side, player) in [("White", &review.white), ("Black", &review.black)] {
        player.accuracy.inspect(|accuracy| game.set(&format!("{side}Accuracy"), format!("{accuracy:.1}")));
    }
    for (ply, (note, mv)) in game.notes.iter_mut().zip(&review.moves).enumerate() {
        let own = note.comment.split(MARK).next().unwrap_or_default();
        note.comment = format!("{own} {}", remark(mv).unwrap_or_default());
        note.eval = mv.eval;
        note.glyph = mv.grade.glyph().map(|(number, _)| number);
        note.alternative = moves_of(&mv.line, game.history.position_after(ply).clone());
    }
    game
}
