//! A session on this machine's clock and disk.

use std::time::Duration;

use foible_chess::{History, TimeControl};
use foible_core::Player;
use foible_core::file::Side;
use foible_library::Host;
use foible_library::games::{Archive, GameSaver, Stakes};
use foible_library::store::{Home, StoreError};
use foible_library::time::Timekeeper;
use foible_session::{Action, Conditions, Event, Next, Session, TurnError, seating};
use shakmaty::Color;

/// The terms of a person's game against a bot.
pub struct GameSetup {
    /// The position and the moves that are given. The default is the bot's own start, or the usual one.
    pub history: Option<History>,
    /// The person's name in the saved game.
    pub name: String,
    /// The person's. The default is what the bot's file leaves them, or the side to move.
    pub color: Option<Side>,
    /// None is an untimed game.
    pub control: Option<TimeControl>,
    /// Whether the bot starts in its lasting mood, which the result then moves.
    pub mood_lasts: bool,
    /// Whether its rating moves toward an even score, from game to game.
    pub adapts: bool,
    /// Skips the bot's pauses; its clock still pays for them.
    pub hurries: bool,
    /// Silences the bot's voice.
    pub is_muted: bool,
}

impl GameSetup {
    /// On the bot's own terms.
    pub fn against(player: &Player) -> Self {
        Self {
            history: None,
            is_muted: false,
            name: "You".to_owned(),
            color: None,
            control: player.bot().time_control,
            mood_lasts: true,
            adapts: false,
            hurries: false,
        }
    }
}

/// One game. [`send`](Self::send) it what the person does, and [`let_bot_move`](Self::let_bot_move) in between.
pub struct Game {
    session: Session,
    time: Timekeeper,
    saver: Option<GameSaver>,
    saves_itself: bool,
}

impl Game {
    /// Starts a game that is saved among the user's after every move. A mood or a rating that cannot
    /// be read starts afresh, and comes back as an error beside the game.
    pub fn start(host: &Host, player: Player, setup: GameSetup) -> (Self, Vec<StoreError>) {
        Self::start_in(&host.home, player, setup)
    }

    /// The same, with the games, moods and ratings of another home, such as a guest's.
    pub fn start_in(home: &Home, player: Player, setup: GameSetup) -> (Self, Vec<StoreError>) {
        let time = if setup.hurries {
            Timekeeper::hurried()
        } else {
            Timekeeper::real()
        };
        let now = time.now();
        let stakes = Stakes::new(player.bot(), home, setup.mood_lasts, setup.adapts);
        let (player, failures) = stakes.recall(player, now);

        let (person, history) = seating(setup.color, &player, setup.history);
        let conditions = Conditions {
            control: setup.control,
            explains: true,
            is_muted: setup.is_muted,
            ..Conditions::default()
        };
        let session = Session::against(history, (player, !person), &setup.name, conditions, now);
        let saver = GameSaver::new(Archive::in_home(home).new_place(now), stakes, &session);
        (Self::of(session, time, Some(saver)), failures)
    }

    /// Any session, such as one between bots or one that is taken up again.
    pub fn of(session: Session, time: Timekeeper, saver: Option<GameSaver>) -> Self {
        Self {
            session,
            time,
            saver,
            saves_itself: true,
        }
    }

    /// Nothing is written until [`save`](Self::save) is called, for a caller who must hold a lock first.
    pub fn saved_by_hand(self) -> Self {
        Self {
            saves_itself: false,
            ..self
        }
    }

    /// The board, the players, the outcome and the record.
    pub fn session(&self) -> &Session {
        &self.session
    }

    /// The time that the game runs on.
    pub fn time(&self) -> &Timekeeper {
        &self.time
    }

    /// Where the game is saved, and what its result has moved.
    pub fn saver(&self) -> Option<&GameSaver> {
        self.saver.as_ref()
    }

    /// What a side's clock shows now.
    pub fn clock(&self, side: Color) -> Option<Duration> {
        self.session.clock(side, self.time.now())
    }

    /// How long from now until a moment that [`Session::next`] gives.
    pub fn until(&self, moment: Duration) -> Duration {
        moment.saturating_sub(self.time.now())
    }

    /// Gives what followed from the event. What cannot be saved is said, and play goes on.
    pub async fn send(&mut self, event: Event) -> Result<Vec<Action>, TurnError> {
        let mut actions = self.session.handle(event, self.time.now()).await?;
        while self.session.next() == Next::Prepare {
            actions.extend(self.session.handle(Event::Tick, self.time.now()).await?);
        }
        if let Some(saver) = &mut self.saver {
            saver.heed(&self.session, &actions, self.time.now());
        }
        if self.saves_itself {
            actions.extend(
                self.save()
                    .iter()
                    .map(|failure| Action::Notify(failure.to_string())),
            );
        }
        Ok(actions)
    }

    /// Sends one tick, after any pause of the bot's.
    pub async fn tick(&mut self) -> Result<Vec<Action>, TurnError> {
        if let Next::Act(due) = self.session.next() {
            self.time.wait_until(due).await;
        }
        self.send(Event::Tick).await
    }

    /// Lets the bot whose turn it is think, pause and act. On a person's turn it does nothing.
    pub async fn let_bot_move(&mut self) -> Result<Vec<Action>, TurnError> {
        let mut actions = Vec::new();
        if self.session.next() == Next::Think {
            actions = self.tick().await?;
        }
        while matches!(self.session.next(), Next::Act(_)) {
            actions.extend(self.tick().await?);
        }
        Ok(actions)
    }

    /// Writes what has yet to reach the disk, and gives what failed.
    pub fn save(&mut self) -> Vec<StoreError> {
        let now = self.time.now();
        self.saver
            .as_mut()
            .map(|saver| saver.save(now))
            .unwrap_or_default()
    }

    /// For a game that is taken up again: has the next save write it, and count any result, even if nothing changes.
    pub fn save_anew(&mut self) {
        if let Some(saver) = &mut self.saver {
            let count = self.session.result().map(Action::Count);
            let actions: Vec<Action> = [Action::Save].into_iter().chain(count).collect();
            saver.heed(&self.session, &actions, self.time.now());
        }
    }

    /// Whether [`save`](Self::save) has nothing left to try.
    pub fn is_saved(&self) -> bool {
        self.saver.as_ref().is_none_or(GameSaver::is_saved)
    }
}
