//! The user's Lichess token.

use foible_chess::text::decode;
use foible_platform::files::replace_privately;

use crate::store::{Home, StoreError, read_limited};

const VARIABLE: &str = "FOIBLE_LICHESS_TOKEN";

/// From `FOIBLE_LICHESS_TOKEN`, or else from the data folder.
pub fn lichess_token(home: &Home) -> Option<String> {
    let stored = std::iter::once_with(|| read_limited(&home.lichess_token(), 4096).ok());
    let sources = std::env::var(VARIABLE)
        .into_iter()
        .chain(stored.flatten().map(|bytes| decode(&bytes)));
    sources
        .map(|token| token.trim().to_owned())
        .find(|token| !token.is_empty())
}

/// Stores it where only the user can read it.
pub fn store_lichess_token(home: &Home, token: &str) -> Result<(), StoreError> {
    let path = home.lichess_token();
    replace_privately(&path, format!("{token}\n").as_bytes()).map_err(StoreError::writing(&path))
}

/// Whether it is one word of letters, digits and underscores, as Lichess's are.
pub fn is_lichess_token(text: &str) -> bool {
    !text.is_empty()
        && text
            .bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
}
