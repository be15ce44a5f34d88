//! The chessboard.

use anstyle::{Ansi256Color, Style};
use foible::chess::{History, uci};
use shakmaty::{Color, File, Piece, Position, Rank, Square};

/// Light and dark squares: plain, touched by the last move, and under a checked king.
const SHADES: [[u8; 2]; 3] = [[180, 137], [143, 100], [167, 167]];
const WHITE_PIECES: u8 = 231;
const BLACK_PIECES: u8 = 16;

/// The board with `bottom`'s pieces at the bottom. Without colour, White's pieces are capital letters.
pub(crate) fn draw(history: &History, bottom: Color, color: bool) -> String {
    let (mut ranks, mut files) = (Rank::ALL, File::ALL);
    if bottom.is_white() {
        ranks.reverse()
    } else {
        files.reverse()
    }
    let square = |square: Square| match history.position().board().piece_at(square) {
        piece if color => painted(history, square, piece),
        piece => format!(" {} ", piece.map_or('.', Piece::char)),
    };
    let rows = ranks.map(|rank| {
        format!(
            " {rank} {}",
            files
                .map(|file| square(Square::from_coords(file, rank)))
                .concat()
        )
    });
    let letters = format!("   {}", files.map(|file| format!(" {file} ")).concat());
    rows.iter()
        .chain([&letters])
        .map(|row| row.trim_end())
        .collect::<Vec<_>>()
        .join("\n")
}

fn painted(history: &History, square: Square, piece: Option<Piece>) -> String {
    let position = history.position();
    let touched = history
        .moves()
        .last()
        .is_some_and(|&mv| [uci(mv).from(), uci(mv).to()].contains(&Some(square)));
    let checked = position.is_check() && piece == Some(position.turn().king());
    let shade =
        SHADES[if checked { 2 } else { usize::from(touched) }][usize::from(square.is_dark())];
    let ink = piece.map_or(BLACK_PIECES, |piece| {
        piece.color.fold_wb(WHITE_PIECES, BLACK_PIECES)
    });
    let style = Style::new()
        .bg_color(Some(Ansi256Color(shade).into()))
        .fg_color(Some(Ansi256Color(ink).into()));
    // Solid glyphs for both sides; the selector stops terminals from drawing the pawn as an emoji.
    let glyph = piece.map_or(" ", |piece| {
        ["♟\u{fe0e}", "♞", "♝", "♜", "♛", "♚"][piece.role as usize - 1]
    });
    format!("{style} {glyph} {style:#}")
}
