//! The user's Lichess token.

use crate::{Home, StoreError, atomic};

const VARIABLE: &str = "FOIBLE_LICHESS_TOKEN";

/// From `FOIBLE_LICHESS_TOKEN`, or else from the data folder.
pub fn lichess_token(home: &Home) -> Option<String> {
    let stored = std::iter::once_with(|| foible_text::read_limited(&home.lichess_token(), 4096).ok());
    let sources = std::env::var(VARIABLE).into_iter().chain(stored.flatten().map(|bytes| foible_text::decode(&bytes)));
    sources.map(|token| token.trim().to_owned()).find(|token| !token.is_empty())
}

/// Stores it where only the user can read it.
///
/// # Errors
///
/// When the file cannot be written.
pub fn store_lichess_token(home: &Home, token: &str) -> Result<(), StoreError> {
    atomic::write_with_mode(&home.lichess_token(), format!("{token}\n").as_bytes(), 0o600)
}
