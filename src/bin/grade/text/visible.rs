//! Students' text, made safe to show on a terminal or a page.

/// One line in which nothing is invisible, and nothing can steer a terminal.
pub fn visible(line: &str) -> String {
    let mut shown = String::new();
    for character in line.chars() {
        match character {
            '\t' => shown.push_str("<TAB>"),
            '\r' => shown.push_str("<CR>"),
            '\n' => shown.push_str("<LF>"),
            _ if is_invisible(character) => shown += &format!("<U+{:04X}>", u32::from(character)),
            _ => shown.push(character),
        }
    }
    shown
}

fn is_invisible(character: char) -> bool {
    // These are the soft hyphen, the characters of no width, and those that turn text around.
    let is_formatting = matches!(character, '\u{ad}' | '\u{61c}' | '\u{feff}')
        || matches!(character, '\u{200b}'..='\u{200f}' | '\u{2060}'..='\u{2069}')
        || matches!(character, '\u{202a}'..='\u{202e}');
    is_formatting || character.is_control() || (character.is_whitespace() && character != ' ')
}

/// Like [`visible`], for text whose line ends and tabs are only layout.
pub fn printable(text: &str) -> String {
    let lines: Vec<String> = text
        .replace('\t', "    ")
        .split('\n')
        .map(visible)
        .collect();
    lines.join("\n")
}

/// At most this many bytes of a text, and a sign that there was more.
pub fn clip(text: &str, bytes: usize) -> String {
    if text.len() <= bytes {
        return text.to_owned();
    }
    let mut end = bytes;
    while !text.is_char_boundary(end) {
        end -= 1;
    }
    format!("{}…", &text[..end])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_stays_invisible() {
        assert_eq!(
            visible("é \t\r\n\u{1b}\u{a0}"),
            "é <TAB><CR><LF><U+001B><U+00A0>"
        );
        assert_eq!(printable("a\tb\n\u{202e}"), "a    b\n<U+202E>");
    }

    #[test]
    fn a_text_is_clipped_between_letters() {
        assert_eq!(clip("José", 5), "José");
        assert_eq!(clip("José", 4), "Jos…");
        assert_eq!(clip("é", 0), "…");
    }
}
