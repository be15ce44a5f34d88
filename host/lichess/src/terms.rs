//! Which challenges a bot takes.

use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::events::{Challenge, ChallengeClock, Id};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Speed {
    /// Lichess lets no bot play it.
    UltraBullet,
    Bullet,
    Blitz,
    Rapid,
    Classical,
    Correspondence,
}

impl Speed {
    const NAMES: [&str; 6] = [
        "ultraBullet",
        "bullet",
        "blitz",
        "rapid",
        "classical",
        "correspondence",
    ];

    /// By Lichess's estimate of a game: the clock, and forty increments.
    pub(crate) fn of(clock: ChallengeClock) -> Self {
        match clock
            .limit
            .map(|limit| u64::from(limit) + 40 * u64::from(clock.increment.unwrap_or(0)))
        {
            Some(..30) => Self::UltraBullet,
            Some(..180) => Self::Bullet,
            Some(..480) => Self::Blitz,
            Some(..1500) => Self::Rapid,
            Some(_) => Self::Classical,
            None => Self::Correspondence,
        }
    }

    pub(crate) fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

impl FromStr for Speed {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let all = [
            Self::Bullet,
            Self::Blitz,
            Self::Rapid,
            Self::Classical,
            Self::Correspondence,
        ];
        let named = all
            .into_iter()
            .find(|speed| text.trim().eq_ignore_ascii_case(speed.name()));
        named.ok_or("expected bullet, blitz, rapid, classical or correspondence")
    }
}

#[derive(Clone, Debug)]
pub struct ChallengeTerms {
    pub speeds: Vec<Speed>,
    /// In seconds.
    pub least_increment: u32,
    /// Only rated games, or only casual ones.
    pub rated: Option<bool>,
    /// Only bots, or only people.
    pub bots: Option<bool>,
    /// Whether it takes set-up positions and Chess960.
    pub from_position: bool,
    pub ratings: RangeInclusive<f64>,
    /// Of games on a clock, and as many again by correspondence.
    pub most_games: usize,
    /// Usernames.
    pub blocked: Vec<String>,
    pub most_rematches: Option<u32>,
}

impl ChallengeTerms {
    pub(crate) fn blocks(&self, user: &Id) -> bool {
        self.blocked
            .iter()
            .any(|name| name.eq_ignore_ascii_case(&user.to_string()))
    }

    /// Lichess's key for why it declines. Being busy comes last, since "later" invites another try.
    pub(crate) fn objection(&self, challenge: &Challenge, is_busy: bool) -> Option<&'static str> {
        let (clock, challenger) = (
            challenge.time_control,
            challenge.challenger.clone().unwrap_or_default(),
        );
        let (speed, is_standard) = (Speed::of(clock), challenge.variant.key == "standard");
        let is_legal = is_standard
            || challenge
                .variant
                .start(challenge.initial_fen.as_deref())
                .is_ok();
        let objections = [
            (
                challenger.id.as_ref().is_some_and(|id| self.blocks(id)),
                "generic",
            ),
            (!is_standard && !self.from_position, "standard"),
            (!challenge.variant.is_chess() || !is_legal, "variant"),
            (self.bots == Some(false) && challenger.is_bot(), "noBot"),
            (self.bots == Some(true) && !challenger.is_bot(), "onlyBot"),
            (
                self.speeds.iter().all(|&allowed| speed < allowed),
                "tooFast",
            ),
            (
                self.speeds.iter().all(|&allowed| speed > allowed),
                "tooSlow",
            ),
            (
                !self.speeds.contains(&speed)
                    || clock
                        .increment
                        .is_some_and(|seconds| seconds < self.least_increment),
                "timeControl",
            ),
            // These two name what the bot wants instead.
            (self.rated == Some(true) && !challenge.rated, "rated"),
            (self.rated == Some(false) && challenge.rated, "casual"),
            (
                challenger
                    .rating
                    .is_some_and(|rating| !self.ratings.contains(&rating)),
                "generic",
            ),
            (is_busy, "later"),
        ];
        objections
            .into_iter()
            .find_map(|(holds, reason)| holds.then_some(reason))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    #[test]
    fn each_objection_has_its_reason() {
        let usual = ChallengeTerms {
            speeds: vec![Speed::Blitz, Speed::Classical],
            least_increment: 1,
            rated: None,
            bots: None,
            from_position: true,
            ratings: 1000.0..=2000.0,
            most_games: 1,
            blocked: vec!["Pest".to_owned()],
            most_rematches: None,
        };
        let clock = |limit: u32, increment: u32| {
            (
                "timeControl",
                json!({ "limit": limit, "increment": increment }),
            )
        };
        let (bot, position) = (
            ("challenger", json!({ "title": "BOT" })),
            ("variant", json!({ "key": "fromPosition" })),
        );
        let cases: [(ChallengeTerms, (&str, Value), Option<&str>); 14] = [
            (
                usual.clone(),
                ("challenger", json!({ "id": "pest" })),
                Some("generic"),
            ),
            (usual.clone(), bot.clone(), None),
            (usual.clone(), position.clone(), None),
            (usual.clone(), clock(120, 1), Some("tooFast")),
            (
                usual.clone(),
                ("timeControl", json!({ "type": "unlimited" })),
                Some("tooSlow"),
            ),
            (usual.clone(), clock(600, 5), Some("timeControl")),
            (usual.clone(), clock(300, 0), Some("timeControl")),
            (
                usual.clone(),
                ("variant", json!({ "key": "atomic" })),
                Some("variant"),
            ),
            (
                usual.clone(),
                ("challenger", json!({ "rating": 2001 })),
                Some("generic"),
            ),
            (
                ChallengeTerms {
                    from_position: false,
                    ..usual.clone()
                },
                position,
                Some("standard"),
            ),
            (
                ChallengeTerms {
                    rated: Some(true),
                    ..usual.clone()
                },
                ("rated", false.into()),
                Some("rated"),
            ),
            (
                ChallengeTerms {
                    rated: Some(false),
                    ..usual.clone()
                },
                ("rated", true.into()),
                Some("casual"),
            ),
            (
                ChallengeTerms {
                    bots: Some(false),
                    ..usual.clone()
                },
                bot,
                Some("noBot"),
            ),
            (
                ChallengeTerms {
                    bots: Some(true),
                    ..usual
                },
                ("rated", true.into()),
                Some("onlyBot"),
            ),
        ];
        for (terms, (key, value), reason) in cases {
            let mut challenge = json!({ "id": "a", "variant": { "key": "standard" }, "rated": true, "timeControl": clock(180, 2).1 });
            challenge[key] = value;
            let challenge = serde_json::from_value(challenge).unwrap();
            assert_eq!(
                [false, true].map(|is_busy| terms.objection(&challenge, is_busy)),
                [reason, reason.or(Some("later"))]
            );
        }
    }
}
