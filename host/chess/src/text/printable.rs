//! Keeps a stranger's text from acting on a terminal or a line-based protocol.

/// The text on one line, with nothing that moves the cursor or reorders what surrounds it.
pub fn printable(text: &str) -> String {
    let tame = |c: char| match c {
        '\t' | '\n' | '\r' | '\u{2028}' | '\u{2029}' => ' ',
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ if c.is_control() => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    text.chars().map(tame).collect()
}

/// The same JSON, with escapes for the control codes that it may leave as they are.
pub fn printable_json(json: &str) -> String {
    let mut escaped = String::with_capacity(json.len());
    for c in json.chars() {
        if c.is_ascii() && c != '\x7f' || printable(c.encode_utf8(&mut [0; 4])).starts_with(c) {
            escaped.push(c);
        } else {
            escaped += &format!("\\u{:04x}", u32::from(c));
        }
    }
    escaped
}

/// The [`printable`] text, cut after `limit` bytes.
pub fn excerpt(text: &str, limit: usize) -> String {
    if text.len() <= limit {
        printable(text)
    } else {
        printable(&text[..text.floor_char_boundary(limit)]) + "…"
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_codes_and_line_breaks_are_removed() {
        assert_eq!(
            printable("a\nbestmove\x1b[2J\u{9b}é\u{202e}"),
            "a bestmove�[2J�é�"
        );
    }

    #[test]
    fn an_excerpt_ends_on_a_whole_character() {
        assert_eq!(excerpt("ééé", 3), "é…");
        assert_eq!(excerpt("abc", 3), "abc");
    }
}
