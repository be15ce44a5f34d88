//! A whole bot in the fragment of an address, which a browser sends to no server.
//!
//! After `#/bot/` come the format's number, a dot, and the bot's JSON, packed by zlib, in base64url.

use std::io::{ErrorKind, Read};

use base64::Engine;
use base64::alphabet::URL_SAFE;
use base64::engine::general_purpose::{GeneralPurpose, NO_PAD, URL_SAFE_NO_PAD};
use flate2::Compression;
use flate2::read::{ZlibDecoder, ZlibEncoder};
use foible_chess::text::read_at_most;
use serde_json::Value;

use crate::MAX_FILE_BYTES;

const MARK: &str = "#/bot/";
const FORMAT: u32 = 1;
/// Every browser's address bar takes this many.
pub const MOST_CHARACTERS: usize = 32_000;

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum LinkError {
    #[error("this is not a link to a bot, which has \"{MARK}\" in it")]
    Foreign,
    #[error("this link is damaged or cut short; ask for it again, or for the bot's file")]
    Damaged,
    #[error("this link needs a newer Foible")]
    Newer,
    #[error(
        "this bot is too large for a link, which holds {MOST_CHARACTERS} characters; share it as a file"
    )]
    TooLong,
    #[error("the bot in this link is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20)]
    TooLarge,
}

/// Whether a text is an address with a bot in it, and not a bot file that mentions one.
pub fn holds_a_bot(text: &str) -> bool {
    !text.trim_start().starts_with(['{', '/']) && text.contains(MARK)
}

/// What follows a site's address.
pub fn fragment(bot: &Value) -> Result<String, LinkError> {
    let (json, mut packed) = (bot.to_string(), Vec::new());
    let mut packer = ZlibEncoder::new(json.as_bytes(), Compression::best());
    packer
        .read_to_end(&mut packed)
        .expect("it is all in memory");
    let code = format!("{FORMAT}.{}", URL_SAFE_NO_PAD.encode(packed));
    match code.len() > MOST_CHARACTERS || json.len() > MAX_FILE_BYTES {
        true => Err(LinkError::TooLong),
        false => Ok(format!("{MARK}{code}")),
    }
}

/// The JSON in a link. Nothing is fetched.
pub fn read(link: &str) -> Result<Vec<u8>, LinkError> {
    let (_, code) = link.split_once(MARK).ok_or(LinkError::Foreign)?;
    // Mail wraps long lines, and a sentence may go on after a link.
    let code = code.replace("%20", "").replace(char::is_whitespace, "");
    let (format, code) = code.split_once('.').ok_or(LinkError::Damaged)?;
    let is_code = |c: char| c.is_ascii_alphanumeric() || "-_".contains(c);
    let code = code.split(|c| !is_code(c)).next().unwrap_or_default();
    match format.parse() {
        Ok(FORMAT) if code.len() > MOST_CHARACTERS => return Err(LinkError::TooLong),
        Ok(FORMAT) => {}
        Ok(later) if later > FORMAT => return Err(LinkError::Newer),
        _ => return Err(LinkError::Damaged),
    }
    // Words that follow may have joined it. zlib knows where its own data ends, and has a checksum.
    let lenient = GeneralPurpose::new(&URL_SAFE, NO_PAD.with_decode_allow_trailing_bits(true));
    let whole = &code[..code.len() - usize::from(code.len() % 4 == 1)];
    let packed = lenient.decode(whole).or(Err(LinkError::Damaged))?;
    let json = read_at_most(ZlibDecoder::new(packed.as_slice()), MAX_FILE_BYTES);
    json.map_err(|cause| match cause.kind() {
        ErrorKind::FileTooLarge => LinkError::TooLarge,
        _ => LinkError::Damaged,
    })
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::Seed;

    fn link() -> (Vec<u8>, String) {
        let bot = json!({ "format": 1, "name": "Zoë <b>", "scripts": { "a.rhai": "fn score(move) { 1 }" } });
        let link = format!("https://chess.example/bots/{}", fragment(&bot).unwrap());
        (bot.to_string().into_bytes(), link)
    }

    #[test]
    fn a_link_survives_wrapping_and_punctuation() {
        let (json, link) = link();
        let (head, tail) = link.split_at(60);
        for typed in [
            link.clone(),
            format!("<{head}\r\n {tail}>."),
            format!("{head}%20{tail}"),
        ] {
            assert_eq!(read(&typed).unwrap(), json);
        }
        for words in ["a", "go", "fun", "have", "have fun!"] {
            assert_eq!(read(&format!("Try {link} {words}")).unwrap(), json);
        }
    }

    #[test]
    fn a_link_that_is_cut_or_changed_never_gives_another_bot() {
        let (json, link) = link();
        for place in link.find(MARK).unwrap() + MARK.len()..link.len() {
            assert_eq!(read(&link[..place]), Err(LinkError::Damaged), "{place}");
            let changed = format!("{}Q{}", &link[..place], &link[place + 1..]);
            assert!(read(&changed).ok().is_none_or(|read| read == json));
        }
        assert_eq!(read(&link.replace("/1.", "/2.")), Err(LinkError::Newer));
    }

    #[test]
    fn what_is_too_large_is_refused_both_ways() {
        let noise: Vec<u64> = (0..4000u32)
            .map(|n| Seed(0).derive(n.to_le_bytes()).0)
            .collect();
        assert_eq!(fragment(&json!(noise)), Err(LinkError::TooLong));
        let long = format!("{MARK}1.{}", "A".repeat(MOST_CHARACTERS + 1));
        assert_eq!(read(&long), Err(LinkError::TooLong));

        let (blanks, mut bomb) = (vec![b' '; MAX_FILE_BYTES + 1], Vec::new());
        let mut packer = ZlibEncoder::new(blanks.as_slice(), Compression::best());
        packer.read_to_end(&mut bomb).unwrap();
        let link = format!("{MARK}1.{}", URL_SAFE_NO_PAD.encode(bomb));
        assert_eq!(read(&link), Err(LinkError::TooLarge));
    }
}
