//! Moves from the repertoire and the books.

use std::time::Duration;

use foible_chess::openings::{Book, DEFAULT_BOOK};
use shakmaty::{Move, Position};

use super::state::{Prior, Turn};
use crate::file::{Pick, SourceKind};
use crate::openings::{BookKind, Openings};
use crate::signals::HostSignal;
use crate::{Bait, BaitKind, Database, NoticeKind, PlayError, Query, SourceTrace};

/// The longest wait for the explorer, in seconds.
const PATIENCE: f64 = 2.0;
/// Beyond the pause that it would make anyway, a bot waits for this share of its clock.
const CLOCK_SHARE: f64 = 0.002;
/// The explorer holds nothing deeper.
const EXPLORER_PLIES: usize = 50;

impl<'a> Turn<'a> {
    fn openings(&self) -> &'a Openings {
        &self.bot.openings[self.history.position().turn()]
    }

    /// Reads the books on file now rather than on the clock, and names any that are damaged.
    pub(super) fn open_books(&mut self) {
        let books = self
            .bot
            .openings
            .iter()
            .flat_map(|openings| &openings.books);
        books
            .filter_map(|book| book.kind.open().1)
            .for_each(|problem| self.notify(NoticeKind::Book, problem));
    }

    /// The book's shares, if it has a move here, and how to pick among them.
    pub(super) async fn consult_books(&mut self) -> Option<(Prior, Pick)> {
        let (openings, traps) = (self.openings(), self.bot.traps.as_ref());
        let from_traps = |name: &str, book: &Book| self.book_prior(name, &book.moves(self.history));
        if let Some(prior) =
            traps.and_then(|traps| from_traps("a trap that has sprung", &traps.punishing))
        {
            return Some((prior, Pick::Varied));
        } else if self.history.position().fullmoves().get() > openings.depth {
            return None;
        }
        let toward_a_trap = || from_traps("its traps", &traps?.steering);
        if let Some(prior) = self.follow_repertoire().or_else(toward_a_trap) {
            return Some((prior, Pick::Varied));
        }
        let mut unanswered = None;
        for book in openings
            .books
            .iter()
            .filter(|book| self.player.nominal_rating() > book.above_rating)
        {
            let mut moves = match self.book_moves(&book.kind).await {
                Ok(moves) => moves,
                Err(error) => {
                    self.notify(
                        NoticeKind::Book,
                        format!("{error}; the offline book takes over"),
                    );
                    unanswered.get_or_insert(book.pick);
                    continue;
                }
            };
            moves.retain(|&(_, games)| games >= book.min_games);
            if let Some(prior) = self.book_prior(&book.name, &moves) {
                return Some((prior, book.pick));
            }
        }
        let pick = unanswered?;
        Some((
            self.book_prior("the default book", &DEFAULT_BOOK.moves(self.history))?,
            pick,
        ))
    }

    /// What a candidate hopes for: by the last step that said so, or else by the bot's traps.
    pub(super) fn bait_of(&self, candidate: usize) -> Option<Bait> {
        if let Some((_, bait)) = self.baits.iter().rfind(|(index, _)| *index == candidate) {
            return Some(bait.clone());
        }
        let (traps, mut after) = (self.bot.traps.as_ref()?, self.history.clone());
        after.play(self.moves[candidate]);
        let replies: Vec<Move> = traps
            .errors
            .moves(&after)
            .into_iter()
            .map(|(mv, _)| mv)
            .collect();
        (!replies.is_empty()).then_some(Bait {
            kind: BaitKind::Trap,
            replies,
        })
    }

    fn book_prior(&self, name: &str, moves: &[(Move, f64)]) -> Option<Prior> {
        let weight = |mv: &Move| {
            moves
                .iter()
                .filter(|(known, _)| known == mv)
                .map(|(_, weight)| weight)
                .sum()
        };
        let weights: Vec<f64> = self.moves.iter().map(weight).map(f64::abs).collect();
        let trace = SourceTrace {
            kind: SourceKind::Book,
            name: name.to_owned(),
            rating: self.settings.rating,
        };
        weights
            .iter()
            .any(|&weight| weight > 0.0)
            .then(|| Prior::new(&weights, trace))
    }

    /// The game's seed puts the lines in a weighted order, and the first that fits is followed. So
    /// Black's answers to 1. e4 and to 1. d4 do not compete, and nothing need be remembered.
    fn follow_repertoire(&self) -> Option<Prior> {
        let lines = self
            .openings()
            .repertoire
            .iter()
            .enumerate()
            .filter(|(_, choice)| choice.weight > 0.0);
        let arrival = |index: usize, weight: f64| {
            -self.player.seed.uniform(&format!("line {index}")).ln() / weight
        };
        let mut drawn: Vec<_> = lines
            .map(|(index, choice)| (arrival(index, choice.weight), choice))
            .collect();
        drawn.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut wanted = drawn
            .into_iter()
            .map_while(|(_, choice)| Some((&choice.name, choice.line.as_ref()?)));
        wanted.find_map(|(name, line)| self.book_prior(name, &line.moves(self.history)))
    }

    async fn book_moves(&mut self, kind: &BookKind) -> Result<Vec<(Move, f64)>, PlayError> {
        let query = match *kind {
            BookKind::Masters { modern } => Query {
                database: Database::Masters,
                modern,
            },
            BookKind::Community { modern, rating } => Query {
                database: Database::Community {
                    rating: rating.unwrap_or(self.player.nominal_rating()),
                },
                modern,
            },
            _ => {
                let (book, problem) = kind.open();
                problem.inspect(|problem| self.notify(NoticeKind::Book, problem));
                return Ok(book
                    .map(|book| book.moves(self.history))
                    .unwrap_or_default());
            }
        };
        let source = &self.player.backend.source;
        let plies = self.history.plies();
        let cached = |ply: usize| source.explored(&query, self.history.position_after(ply));
        // The first miss hands over for good.
        let has_missed = || {
            (plies % 2..plies)
                .step_by(2)
                .any(|ply| cached(ply).is_some_and(|moves| moves.is_empty()))
        };
        if self.history.position().fullmoves().get() as usize * 2 > EXPLORER_PLIES || has_missed() {
            return Ok(Vec::new());
        } else if self.is_replay || self.player.is_rehearsing {
            return Ok(cached(plies).unwrap_or_default());
        }
        let pause = self
            .published
            .get(HostSignal::ThinkTime.name())
            .copied()
            .unwrap_or(0.0);
        let patience = self.request.clocks.own.map_or(PATIENCE, |clock| {
            pause.max(CLOCK_SHARE * clock).min(PATIENCE)
        });
        // The source still needs time if no answer comes.
        let limit = self.limit.halved();
        let patience = Duration::from_secs_f64(patience.max(0.0));
        source
            .explore(&query, self.history.position(), patience, &limit)
            .await
    }
}
