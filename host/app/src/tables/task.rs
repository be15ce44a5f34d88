//! What the task of one game holds, and how that is stored and taken up again.

use foible::library::bots::KeptBot;
use foible::library::games::Archive;
use foible::library::store::{GuestId, StoreError, lock};
use foible::library::time::Timekeeper;
use foible::platform::tasks::block_in_place;
use foible::session::format_utc;
use foible::{Action, Event, Game, Host, fresh_seed};
use shakmaty::{ByColor, Color};

use super::claim::{Claim, Stamp};
use super::order::Order;
use super::stored::{self, TableFile, no_such_game};
use super::thoughts::Thoughts;
use super::turn_time;
use crate::error::Refusal;
use crate::portrait::portrait_route;
use crate::visitor::home_of;

const MOST_NOTICES: usize = 20;

pub(super) struct GameTask {
    pub id: String,
    pub order: Order,
    pub guest: Option<GuestId>,
    bots: Vec<KeptBot>,
    pub game: Game,
    pub claim: Claim,
    /// That of the table's file, as this task last read or wrote it.
    stamp: Stamp,
    pub thoughts: Thoughts,
    /// The route of each bot's picture, if it has one.
    pub portraits: ByColor<Option<String>>,
    pub notices: Vec<String>,
    /// Until it is, saving is tried again and again. `failures` say why it is not.
    pub is_saved: bool,
    pub failures: Vec<String>,
    pub pace: Option<f64>,
    /// Why the bot cannot move.
    pub stuck: Option<String>,
    /// Whether the bot has just turned down a draw.
    pub declined: bool,
    /// Starts from the time, so that no state after a restart passes for one before it.
    pub version: u64,
}

/// Another server has played on in this game, so what this task holds is out of date.
pub(super) struct Overtaken;

impl GameTask {
    fn new(host: &Host, id: String, order: Order, game: Game, file: TableFile) -> Self {
        let path = stored::path(&host.home, &id);
        let portrait = |side| {
            portrait_route(
                &host
                    .find_bot(&game.session().bot(side)?.player().bot().id)
                    .ok()?,
            )
        };
        let seats = [Color::White, Color::Black].map(|side| game.session().bot(side));
        let bots = seats
            .into_iter()
            .flatten()
            .map(|seat| host.keep_bot(seat.player().bot()));
        Self {
            id,
            order,
            guest: file.guest,
            bots: bots.collect(),
            stamp: file.stamp,
            portraits: ByColor::new_with(portrait),
            game: game.saved_by_hand(),
            thoughts: Thoughts::read(path.with_extension("thoughts"), file.thoughts),
            claim: Claim::new(path, file.stamp),
            notices: file.notices,
            is_saved: !file.is_owed,
            failures: Vec::new(),
            pace: file.pace,
            stuck: None,
            declined: false,
            version: Timekeeper::real().now().as_micros() as u64,
        }
    }

    pub(super) fn start(
        order: Order,
        guest: Option<GuestId>,
        host: &Host,
    ) -> Result<Self, Refusal> {
        let (game, notices) = order.start(host, guest.as_ref())?;
        let id = format!(
            "{}-{:08x}",
            format_utc(game.time().now(), "%Y%m%d-%H%M%S"),
            fresh_seed().0
        );
        Ok(Self::new(
            host,
            id,
            order,
            game,
            TableFile {
                guest,
                notices,
                pace: Some(1.0),
                ..TableFile::default()
            },
        ))
    }

    pub(super) fn resume(host: &Host, id: String) -> Result<Self, Refusal> {
        let mut file = TableFile::read(&host.home, &id)?;
        let (record, order) = file
            .record()
            .zip(file.order.take())
            .ok_or_else(no_such_game)?;
        let home = home_of(file.guest.as_ref(), &host.home);

        // A full disk may have let the end of the game into the archive, and not into this file.
        let archived = file.archived.as_ref().filter(|_| record.result() == "*");
        let ended = archived
            .and_then(|(id, _)| Archive::in_home(&home).place_named(id.clone()).read().ok());
        let ended = ended.filter(|ended| ended.result() != "*");
        file.is_owed |= ended.is_some();

        let noted = turn_time::noted(&stored::path(&host.home, &id), file.stamp);
        file.unrecorded.turn_taken = noted.unwrap_or(file.unrecorded.turn_taken);
        let archived = file
            .archived
            .take()
            .map(|(id, has_counted)| (&home, id, has_counted));
        let record = ended.unwrap_or(record);
        let mut game =
            order.resume(host, &file.bots, &record, file.unrecorded.clone(), archived)?;
        if file.is_owed {
            game.save_anew();
        }
        Ok(Self::new(host, id, order, game, file))
    }

    pub(super) fn notify(&mut self, notices: impl IntoIterator<Item = impl ToString>) {
        for notice in notices.into_iter().map(|notice| notice.to_string()) {
            if !self.notices.contains(&notice) {
                self.notices.push(notice);
            }
        }
        self.notices
            .drain(..self.notices.len().saturating_sub(MOST_NOTICES));
    }

    pub(super) async fn prepare(&mut self) -> Result<(), Refusal> {
        for side in Color::ALL {
            if let Some(seat) = self.game.session().bot(side) {
                let notices = seat.player().prepare().await?;
                let bot = seat.player().bot();
                let slow = format!(
                    "{} searches very deeply, so a move can take minutes, or wait for other such bots",
                    bot.name()
                );
                let slow = bot.searches_deeply().then_some(slow);
                self.notify(notices.iter().map(ToString::to_string).chain(slow));
            }
        }
        for action in self.game.send(Event::Greet).await.unwrap_or_default() {
            if let Action::Notify(fault) = action {
                self.notify([fault]);
            }
        }
        Ok(())
    }

    /// Stores the game as it stands. Play goes on whatever fails, with a notice.
    pub(super) fn keep(&mut self) -> Result<(), Overtaken> {
        let failures = block_in_place(|| self.write())?;
        let (passing, lasting): (Vec<_>, Vec<_>) =
            failures.into_iter().partition(StoreError::may_pass);
        self.is_saved = passing.is_empty();
        self.failures = passing
            .iter()
            .map(|failure| format!("{failure}; saving is tried again until it works"))
            .collect();
        self.notify(lasting);
        Ok(())
    }

    pub(super) fn note_turn_time(&self) -> Result<(), Overtaken> {
        let taken = self.game.session().turn_taken(self.game.time().now());
        let note = || turn_time::note(self.claim.path(), self.stamp, taken);
        block_in_place(|| self.claim.holds().then(note)).ok_or(Overtaken)
    }

    fn write(&mut self) -> Result<Vec<StoreError>, Overtaken> {
        // Where no lock can be made, the writes fail too, and say why.
        let _turn = lock(self.claim.path());
        if !self.claim.holds() {
            return Err(Overtaken);
        }
        let mut failures = self.game.save();
        self.stamp = self.claim.stamp(self.version);
        let mut unrecorded = self.game.session().unrecorded();
        unrecorded.turn_taken = self.game.session().turn_taken(self.game.time().now());
        let file = TableFile {
            order: Some(self.order.clone()),
            guest: self.guest.clone(),
            bots: self.bots.clone(),
            pgn: self.game.session().record().to_string(),
            unrecorded,
            archived: self
                .game
                .saver()
                .map(|saver| (saver.saved.id.clone(), saver.stakes.are_settled())),
            is_owed: !self.game.is_saved(),
            stamp: self.stamp,
            thoughts: Vec::new(),
            notices: self.notices.clone(),
            pace: self.pace,
        };
        failures.extend(
            self.thoughts
                .save()
                .and(file.write(self.claim.path().to_owned()))
                .err(),
        );
        Ok(failures)
    }
}
