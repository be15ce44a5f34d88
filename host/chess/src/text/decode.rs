//! The one place where bytes become text.

use std::io::Read;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

fn read(bytes: &[u8]) -> (std::borrow::Cow<'_, str>, &'static Encoding, bool) {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Allow).decode(bytes)
}

/// The text, by its byte order mark or else by the encoding that a web browser would detect.
pub fn decode(bytes: &[u8]) -> String {
    read(bytes).0.into_owned()
}

/// A stream in which a line break is one byte, so that it can be cut up and then [`decode`]d.
/// UTF-16 becomes UTF-8, and all else passes as it is.
pub fn narrow<R: Read>(input: R) -> impl Read {
    DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(input)
}

/// Edited text in the encoding of the bytes that it came from, or in UTF-8 if that one lacks a character.
pub fn encode_like(text: &str, original: &[u8]) -> Vec<u8> {
    let (_, encoding, _) = read(original);
    let mark = Encoding::for_bom(original).map_or(&[][..], |(_, length)| &original[..length]);
    let body = match encoding.encode(text) {
        // The library only reads UTF-16.
        _ if encoding == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ if encoding == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        (bytes, _, false) => bytes.into_owned(),
        (_, _, true) => text.as_bytes().to_vec(),
    };
    [mark, &body].concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "{\"name\": \"Café\"}";

    fn as_editors_save_it() -> [Vec<u8>; 5] {
        let marked = format!("\u{feff}{TEXT}");
        [
            TEXT.into(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            marked.into(),
            b"{\"name\": \"Caf\xe9\"}".into(),
        ]
    }

    #[test]
    fn every_encoding_reads_the_same_and_is_written_back_as_it_was() {
        for bytes in as_editors_save_it() {
            assert_eq!(decode(&bytes), TEXT);
            assert_eq!(encode_like(TEXT, &bytes), bytes);
        }
    }

    #[test]
    fn a_character_that_the_old_encoding_lacks_is_not_lost() {
        assert_eq!(encode_like("Café ♞", b"Caf\xe9"), "Café ♞".as_bytes());
    }

    #[test]
    fn names_read_as_written_in_the_code_page_of_their_language() {
        for (label, white, black) in [
            ("windows-1251", "Таль, Михаил", "Ботвинник, Михаил"),
            ("windows-1251", "Иванов", "Петров"),
            ("windows-1252", "Hübner, Robert", "Sämisch, Friedrich"),
            ("windows-1252", "Capablanca, José Raúl", "Réti, Richard"),
        ] {
            let tags = format!("[White \"{white}\"]\n[Black \"{black}\"]\n");
            let encoding = Encoding::for_label(label.as_bytes()).unwrap();
            assert_eq!(decode(&encoding.encode(&tags).0), tags);
        }
    }
}
