//! An account as Lichess describes it, and what its games share.

use std::sync::Arc;

use foible::{Bot, Host};
use serde::Deserialize;

use crate::api::PATIENCE;
use crate::events::Id;
use crate::feed::backoff;
use crate::{AccountOptions, Api, ApiError, LichessError, Log};

const LOGIN_TRIES: u32 = 5;

#[derive(Debug, Deserialize)]
pub struct AccountProfile {
    pub(crate) id: Id,
    title: Option<String>,
}

impl AccountProfile {
    /// Fails when the token is refused, or Lichess stays out of reach.
    pub async fn fetch(api: &Api) -> Result<Self, LichessError> {
        let mut tries = 0;
        loop {
            tries += 1;
            let unreadable = || ApiError::Unsure("the account could not be read".to_owned());
            match api
                .get("api/account")
                .await
                .and_then(|mut found| found.pop().ok_or_else(unreadable))
            {
                Err(ApiError::Limited(_) | ApiError::Unsure(_)) if tries < LOGIN_TRIES => {
                    tokio::time::sleep(api.cooling_off().max(backoff(tries))).await;
                }
                result => return Ok(result?),
            }
        }
    }

    pub fn name(&self) -> String {
        self.id.to_string()
    }

    pub fn is_bot(&self) -> bool {
        self.title.as_deref() == Some("BOT")
    }

    /// This cannot be undone.
    /// Fails when Lichess refuses, as it does for an account that has played.
    pub async fn upgrade(&self, api: &Api) -> Result<(), LichessError> {
        Ok(api
            .post("api/bot/account/upgrade", &[], 3 * PATIENCE)
            .await
            .map(drop)?)
    }
}

/// What the games of one account have in common.
pub(crate) struct AccountState {
    pub api: Arc<Api>,
    pub host: Arc<Host>,
    pub bot: Arc<Bot>,
    pub profile: AccountProfile,
    pub options: AccountOptions,
    pub log: Log,
}
