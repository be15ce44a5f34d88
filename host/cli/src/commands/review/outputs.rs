//! Where a review goes. Each game is passed on as soon as it is done.

use std::io;
use std::io::{Stdout, Write};
use std::path::Path;

use anyhow::{Result, ensure};
use foible::chess::pgn::Record;
use foible::lab::review::{GameReview, Method, ReportWriter, annotate};
use foible::library::games::sides_of;
use foible::library::store::Draft;
use shakmaty::Color;

use crate::output::Output;
use crate::view::review::{footnote, summary};
use crate::view::totals::Totals;

enum Screen {
    Summary(Totals),
    /// Begun with the first game, so that a run which fails before it prints nothing.
    Json(Option<ReportWriter<Stdout>>),
    Pgn,
    Closed,
}

pub(super) struct Outputs {
    method: Method,
    screen: Screen,
    saved: Option<ReportWriter<Draft>>,
    pgn: Option<Draft>,
    pub games: usize,
    pub errors: Vec<String>,
    /// What comes through a pipe may have been read from one of them.
    pub keeps_old_files: bool,
    pub shows_charts: bool,
    /// The only one whose totals are shown.
    pub player: Option<String>,
}

impl Outputs {
    pub(super) fn open(
        method: Method,
        save: Option<&Path>,
        pgn: Option<&Path>,
        out: &Output,
    ) -> Result<Self> {
        let prints_pgn = pgn.is_some_and(|path| path == "-");
        ensure!(
            !(prints_pgn && out.json),
            "--pgn - and --json both need standard output; give --pgn a file"
        );
        ensure!(
            save.is_none_or(|path| path != "-"),
            "--save needs a file; --json prints the report"
        );
        let whole = |path: Option<&Path>| std::path::absolute(path?).ok();
        ensure!(
            save.is_none() || whole(save) != whole(pgn),
            "--save and --pgn need different files"
        );
        let screen = match (out.json, prints_pgn) {
            (true, _) => Screen::Json(None),
            (_, true) => Screen::Pgn,
            _ => Screen::Summary(Totals::default()),
        };
        let saved = save
            .map(Draft::of)
            .transpose()?
            .map(|draft| ReportWriter::begin(draft, &method))
            .transpose()?;
        let pgn = pgn.filter(|_| !prints_pgn).map(Draft::of).transpose()?;
        Ok(Self {
            method,
            screen,
            saved,
            pgn,
            games: 0,
            errors: Vec::new(),
            keeps_old_files: false,
            shows_charts: false,
            player: None,
        })
    }

    fn printer(&self, begun: Option<ReportWriter<Stdout>>) -> io::Result<ReportWriter<Stdout>> {
        begun.map_or_else(|| ReportWriter::begin(io::stdout(), &self.method), Ok)
    }

    pub(super) fn add(&mut self, game: Record, review: &GameReview, out: &Output) -> Result<()> {
        self.games += 1;
        let annotated = annotate(game, review, &self.method);
        self.saved
            .iter_mut()
            .try_for_each(|saved| saved.add(review))?;
        self.pgn
            .iter_mut()
            .try_for_each(|pgn| pgn.write_all(annotated.to_string().as_bytes()))?;
        match self.show(&annotated, review, out) {
            // A reader that has seen enough, such as `head`, should not cost the files.
            Err(error)
                if error.kind() == io::ErrorKind::BrokenPipe
                    && (self.saved.is_some() || self.pgn.is_some()) =>
            {
                self.screen = Screen::Closed;
                Ok(())
            }
            shown => Ok(shown?),
        }
    }

    fn show(&mut self, annotated: &Record, review: &GameReview, out: &Output) -> io::Result<()> {
        match &mut self.screen {
            Screen::Closed => {}
            Screen::Summary(totals) => {
                let sides = (self.player.as_ref())
                    .map_or(Color::ALL.into(), |name| sides_of(name, annotated));
                sides.into_iter().for_each(|side| totals.add(review, side));
                out.line(format!("{}\n", summary(review, self.shows_charts)))?;
            }
            Screen::Json(begun) => {
                let begun = begun.take();
                let mut printer = self.printer(begun)?;
                printer.add(review)?;
                self.screen = Screen::Json(Some(printer));
            }
            Screen::Pgn => write!(io::stdout(), "{annotated}")?,
        }
        Ok(())
    }

    pub(super) fn add_error(&mut self, error: String, out: &mut Output) {
        out.error(&error);
        self.errors.push(error);
    }

    /// Files appear only now, whole, and only if they hold a game.
    pub(super) fn finish(mut self, out: &mut Output) -> Result<()> {
        if self.games > 0 {
            let saved = self
                .saved
                .take()
                .map(|saved| saved.finish(&self.errors))
                .transpose()?;
            for draft in saved.into_iter().chain(self.pgn.take()) {
                if self.keeps_old_files {
                    out.backed_up(draft.commit_with_backup()?);
                } else {
                    draft.commit()?;
                }
            }
        }
        match std::mem::replace(&mut self.screen, Screen::Closed) {
            Screen::Summary(totals) if self.games > 0 => {
                out.line(format!("{totals}{}", footnote(&self.method)))?
            }
            Screen::Json(begun) => self.printer(begun)?.finish(&self.errors)?.flush()?,
            _ => {}
        }
        Ok(())
    }
}
