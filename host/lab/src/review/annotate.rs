//! A review as PGN.

use foible_chess::parse_move;
use foible_chess::pgn::{Note, Record, Variation};
use shakmaty::{Chess, Move, Position};

use crate::review::{GameReview, Grade, Human, Method, MoveReview};

/// Starts our part of a comment, so that a second review can replace it and keep the rest.
const MARK: &str = "Foible:";

fn remark(review: &MoveReview) -> Option<String> {
    let human = review
        .human
        .as_ref()
        .map_or(String::new(), |human| format!(" {human}"));
    Some(format!(
        "{MARK} {}; {} was best.{human}",
        review.grade.name(),
        review.line.first()?
    ))
}

fn moves_of(line: &[String], mut position: Chess) -> Vec<Move> {
    let play = |text: &String| {
        let mv = parse_move(&position, text).ok()?;
        position.play_unchecked(mv);
        Some(mv)
    };
    line.iter().map_while(play).collect()
}

/// Removes what an earlier review added: its remark, and the last glyph and variation, which go with that.
fn remove_earlier_review(note: &mut Note, position: &Chess) {
    let Some(start) = note.comment.find(MARK) else {
        return;
    };
    let remark = note.comment.split_off(start);
    let mut words = remark
        .split([' ', ';'])
        .filter(|word| !word.is_empty())
        .skip(1);
    let grade = words.next().and_then(Grade::named);
    let best = words
        .next()
        .and_then(|best| parse_move(position, best).ok());

    note.glyphs.pop_if(|last| {
        grade
            .and_then(Grade::glyph)
            .is_some_and(|(glyph, _)| glyph == *last)
    });
    note.variations.pop_if(|last| {
        let moves: Vec<Move> = last.moves.iter().filter_map(|(mv, _)| *mv).collect();
        best.is_some() && moves.first().copied() == best && *last == Variation::of(moves)
    });
}

/// The game with evaluations, glyphs and better lines beside its own comments, clocks, glyphs and variations.
pub fn annotate(mut game: Record, review: &GameReview, method: &Method) -> Record {
    match game.tag("Annotator") {
        Some(earlier) if earlier.ends_with("Foible") => {}
        Some(earlier) => game.set("Annotator", format!("{earlier}, Foible")),
        None => game.set("Annotator", "Foible"),
    }
    game.set("ReviewPolicy", &method.policy);
    game.set("ReviewTier", method.tier);
    game.set("ReviewEngine", &method.engine);
    for (side, player) in [("White", &review.white), ("Black", &review.black)] {
        player
            .accuracy
            .inspect(|accuracy| game.set(&format!("{side}Accuracy"), format!("{accuracy:.1}")));
    }
    for (ply, (note, mv)) in game.notes.iter_mut().zip(&review.moves).enumerate() {
        let position = game.history.position_after(ply);
        remove_earlier_review(note, position);
        note.eval = mv.eval;
        if let Some(share) = mv.rare.map(Human::percent) {
            note.comment = format!(
                "{} {MARK} rare; {share} of such players find it.",
                note.comment
            );
        }
        let Some(remark) = remark(mv) else { continue };
        note.comment = format!("{} {remark}", note.comment);
        let glyph = mv.grade.glyph().map(|(number, _)| number);
        note.glyphs
            .extend(glyph.filter(|glyph| !note.glyphs.contains(glyph)));
        note.variations
            .push(Variation::of(moves_of(&mv.line, position.clone())));
    }
    game
}
