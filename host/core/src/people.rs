//! Gathers what the model of people needs to say what a person would play.

use foible_chess::{History, Score};
use foible_maia::people::{NETWORKS, STUDY_NETWORKS, Sight, Study, Tempo};
use foible_maia::{Network, Prediction, Ratings};
use futures_util::future::try_join3;
use shakmaty::Move;

use crate::appraisal::{cautious, closer_look, glance, merge};
use crate::{Analysis, Clocks, Limit, Oracle, OwnNetwork, PlayError};

/// The networks behind the model.
#[derive(Clone, Copy)]
pub struct People<'a> {
    pub(crate) oracle: &'a dyn Oracle,
    /// It takes the place of them all.
    pub(crate) own: Option<&'a OwnNetwork>,
}

impl<'a> People<'a> {
    pub fn new(oracle: &'a dyn Oracle) -> Self {
        Self { oracle, own: None }
    }

    async fn ask(
        self,
        rating: u16,
        game: &History,
        moves: &[Move],
    ) -> Result<Prediction, PlayError> {
        if let Some(own) = self.own {
            return own.predict(game, moves);
        }
        let (network, ratings) = (Network::Maia1(rating), Ratings::both(rating.into()));
        self.oracle.predict(network, game, moves, ratings).await
    }

    /// The game must have a legal move.
    /// Fails when a network is missing or damaged.
    pub async fn sight(self, game: &History) -> Result<Sight, PlayError> {
        let moves = game.legal_moves();
        let predictions = self.predictions(game, &moves).await?;
        Ok(Sight::new(game, moves, &predictions))
    }

    /// What a sight is made from.
    pub(crate) async fn predictions(
        self,
        game: &History,
        moves: &[Move],
    ) -> Result<[Prediction; 3], PlayError> {
        let [weak, middle, strong] = NETWORKS;
        let ask = |rating| self.ask(rating, game, moves);
        Ok(match self.own {
            Some(_) => ask(weak).await.map(|own| [own.clone(), own.clone(), own])?,
            // Together, so that a browser downloads them together.
            None => try_join3(ask(weak), ask(middle), ask(strong)).await?.into(),
        })
    }

    /// A sight with a study, which predicts better at four times the cost.
    /// Fails when a network or Stockfish does.
    pub async fn studied(self, game: &History) -> Result<Sight, PlayError> {
        self.closer(game, self.sight(game).await?).await
    }

    /// The same, from the game's sight.
    pub async fn closer(self, game: &History, sight: Sight) -> Result<Sight, PlayError> {
        let limit = Limit::default();
        let searches = [
            glance(Vec::new()),
            closer_look(sight.moves(), sight.networks_mean()),
        ];
        let shallow = self.oracle.score(game, &searches[0], &limit).await?;
        let deep = self.oracle.score(game, &searches[1], &limit).await?;
        self.study(game, sight, [&shallow, &deep]).await
    }

    /// With the answers to [`glance`] and [`closer_look`]. The sight stays as it is if they lack a move.
    pub(crate) async fn study(
        self,
        game: &History,
        sight: Sight,
        [shallow, deep]: [&Analysis; 2],
    ) -> Result<Sight, PlayError> {
        let scores = |analysis: &Analysis| -> Option<Vec<Score>> {
            let moves = sight.moves().iter();
            moves.map(|&mv| Some(analysis.line(mv)?.score)).collect()
        };
        let cautious = cautious(game.position(), Some(&sight), shallow);
        let merged = merge(&cautious, shallow, Some(deep));
        let Some(scores) = scores(shallow).zip(scores(&merged)) else {
            return Ok(sight);
        };
        let [weak, strong] = STUDY_NETWORKS;
        let study = Study {
            predictions: [
                self.ask(weak, game, sight.moves()).await?,
                self.ask(strong, game, sight.moves()).await?,
            ],
            earlier: self.earlier(game).await?,
            followed: self.followed(game, &sight).await?,
            scores: scores.into(),
        };
        Ok(sight.with_study(game, &study))
    }

    async fn earlier(self, game: &History) -> Result<Vec<(Move, f64)>, PlayError> {
        let Some(ply) = game.plies().checked_sub(2) else {
            return Ok(Vec::new());
        };
        let then = game.prefix(ply);
        let moves = then.legal_moves();
        let prediction = self.ask(NETWORKS[1], &then, &moves).await?;
        Ok(moves.into_iter().zip(prediction.policy).collect())
    }

    async fn followed(
        self,
        game: &History,
        sight: &Sight,
    ) -> Result<Vec<(usize, Vec<Move>, Prediction)>, PlayError> {
        let (mut next, mut followed) = (game.clone(), Vec::new());
        for index in sight.worth_following() {
            next.truncate(game.plies());
            next.play(sight.moves()[index]);
            let replies = next.legal_moves();
            if !replies.is_empty() {
                let prediction = self.ask(NETWORKS[2], &next, &replies).await?;
                followed.push((index, replies, prediction));
            }
        }
        Ok(followed)
    }
}

impl Clocks {
    /// None in an untimed game.
    pub fn pace(self) -> Option<Tempo> {
        Some(Tempo {
            start: self.start?,
            increment: self.increment.unwrap_or(0.0),
            clocks: self.own.zip(self.opponent).map(Into::into),
        })
    }
}
