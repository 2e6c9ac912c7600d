//! The one place where bytes become text.
//!
//! `chardetng` chooses the encoding and `encoding_rs` reads it, which also honours a byte-order
//! mark. Neither knows UTF-16 without that mark. Such a file comes out full of NUL characters,
//! which [`is_readable`] reports, so that nobody is graded on it.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

/// The detector leans towards the encoding of a web site's country. A `°C` is too short to go by,
/// and without a Western country it is often taken for Central European or Chinese.
const WESTERN_COUNTRY: Option<&[u8]> = Some(b"us");

fn guess_encoding(bytes: &[u8], country: Option<&[u8]>) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(country, Utf8Detection::Allow)
}

fn crlf_to_lf(text: &str) -> String {
    text.replace("\r\n", "\n")
}

/// A file's text with LF line ends, and its encoding unless that is plain UTF-8.
pub fn decode(bytes: &[u8]) -> (String, Option<&'static str>) {
    let (text, encoding) = decode_for(bytes, WESTERN_COUNTRY);
    (crlf_to_lf(&text).replace('\r', "\n"), encoding)
}

/// Like [`decode`], for a list of people, whose names are as likely to be Czech as French. The line
/// ends stay as they are.
pub fn decode_names(bytes: &[u8]) -> (String, Option<&'static str>) {
    decode_for(bytes, None)
}

fn decode_for(bytes: &[u8], country: Option<&[u8]>) -> (String, Option<&'static str>) {
    let (text, encoding, _) = guess_encoding(bytes, country).decode(bytes);
    let name = if encoding != UTF_8 {
        Some(encoding.name())
    } else if text.len() < bytes.len() {
        Some("UTF-8 with a byte-order mark")
    } else {
        None
    };
    // A file that was saved twice may have a second mark, and DOS ends a file with Ctrl-Z.
    let text = text
        .trim_start_matches('\u{feff}')
        .trim_end_matches('\u{1a}');
    (text.to_owned(), name)
}

/// What a program printed, with LF in place of CRLF and nothing else taken out.
///
/// It need not be UTF-8: a C program that was saved in a Windows code page prints in that code page.
pub fn decode_output(bytes: &[u8]) -> String {
    let (text, _) = guess_encoding(bytes, WESTERN_COUNTRY).decode_without_bom_handling(bytes);
    crlf_to_lf(&text)
}

/// Whether an encoding that [`decode`] named may be the wrong one. A Western text whose only
/// accents stand in a row, such as `áéíóú`, is taken for a word in another script.
pub fn is_uncertain(encoding: &str) -> bool {
    !encoding.starts_with("UTF-") && encoding != WINDOWS_1252.name()
}

/// False for what a binary file gives, or UTF-16 without a byte-order mark. A stray NUL is allowed.
pub fn is_readable(text: &str) -> bool {
    4 * text.matches('\0').count() <= text.chars().count()
}

#[cfg(test)]
mod tests {
    use encoding_rs::{GBK, SHIFT_JIS, WINDOWS_1250, WINDOWS_1251};

    use super::*;

    /// Short Western texts, which are the hardest to tell from other encodings.
    const SHORT_TEXTS: &str = "José Muestra|Zoë Inventée|Jürgen Müller|Søren Østergård|\
        Åsa Påhitt|François Façade|Iñaki Muñoz|João Conceição|Þóra Guðrún|Niccolò Finto|\
        Loïc Noël|Anaïs Fictive|Seán Ó Bréige|Mary O’Made|Väinö Määttä|Jörg Weiß|Šime Žuti|\
        Hélène Cœur|Thaís Araújo|Íñigo Álvarez|Ægir Sæther|Éloïse|Raphaël|Chloé|°C ± 1|20°C|\
        25 °F|£5|5 €|x²|½ cup|3 × 4 ÷ 2|µs|© 2026|“quoted” – and…|¿Cuántos años?|Größe|é|à|ñ|\
        Número inválido|A média é 7|1º 2ª|naïve café|¡Hola!|Ada Example|a · b|It’s|résumé|«oui»|\
        Año:|Opção:|ÄÖÜ|AÇÃO|¥100 ¢5";

    /// Each short text alone, and in a roster, a README, a program and the name of a zip's entry.
    fn corpus() -> Vec<String> {
        let mut corpus = Vec::new();
        for text in SHORT_TEXTS.split('|') {
            corpus.push(text.to_owned());
            corpus.push(format!("Name,ID\nAda Example,4021\n{text},4022\n"));
            corpus.push(format!("We pledge our honor.\n{text} 4021\n"));
            corpus.push(format!("int main() {{ printf(\"{text}\\n\"); }}\n"));
            corpus.push(format!("{text}_123_assignsubmission_file/Main.java"));
        }
        corpus
    }

    fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
        text.encode_utf16().flat_map(to_bytes).collect()
    }

    #[test]
    fn short_texts_are_read_however_they_were_saved() {
        for text in corpus() {
            let marked = format!("\u{feff}{text}");
            let western = WINDOWS_1252.encode(&text).0;
            assert_eq!(decode(text.as_bytes()), (text.clone(), None));
            assert_eq!(decode(marked.as_bytes()).0, text);
            assert_eq!(decode(&utf16(&marked, u16::to_le_bytes)).0, text);
            assert_eq!(decode(&utf16(&marked, u16::to_be_bytes)).0, text);
            assert_eq!(decode(&western).0, text);
            assert_eq!(decode_output(text.as_bytes()), text);
            assert_eq!(decode_output(&western), text);
        }
    }

    #[test]
    fn a_list_of_people_may_be_western_or_central_european() {
        let lists = [
            (
                WINDOWS_1250,
                "Antonín Dvořák|Łukasz Wałęsa|Erdős Győző|Ivana Kovačić",
            ),
            (
                WINDOWS_1252,
                "José Muestra|Zoë Inventée|Søren Østergård|Iñaki Muñoz",
            ),
        ];
        for (encoding, names) in lists {
            for name in names.split('|') {
                let text = format!("Name,ID\nAda Example,4021\n{name},4022\n");
                assert_eq!(decode_names(&encoding.encode(&text).0).0, text);
            }
        }
    }

    #[test]
    fn other_scripts_are_read_and_their_encodings_named() {
        let texts = [
            (SHIFT_JIS, "// 合計を計算する\nint main() {}"),
            (GBK, "// 计算两个数的和\n"),
            (WINDOWS_1251, "Иван Примеров,4021\n"),
        ];
        for (encoding, text) in texts {
            let read = decode(&encoding.encode(text).0);
            assert_eq!(read, (text.to_owned(), Some(encoding.name())));
        }
        assert_eq!(
            decode(b"\xef\xbb\xbfa").1,
            Some("UTF-8 with a byte-order mark")
        );
    }

    #[test]
    fn a_western_text_is_either_read_or_known_to_be_uncertain() {
        for text in ["áéíóú", "ÁÉÍÓÚ", "°°°°", "————", "€£¥", "äöüß", "José"]
        {
            let (read, encoding) = decode(&WINDOWS_1252.encode(text).0);
            assert_eq!(is_uncertain(encoding.unwrap()), read != text, "{text}");
        }
    }

    #[test]
    fn utf16_without_a_mark_is_known_to_be_unreadable() {
        for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
            assert!(!is_readable(
                &decode(&utf16("José Muestra,4021\n", to_bytes)).0
            ));
        }
        assert!(is_readable("int main() {}\n\0"));
        assert!(is_readable(""));
    }

    #[test]
    fn a_file_may_have_any_line_ends_and_output_only_crlf() {
        let bytes = "\u{feff}a\r\nb\rc\n\u{1a}".as_bytes();
        assert_eq!(decode(bytes).0, "a\nb\nc\n");
        assert_eq!(decode_names(bytes).0, "a\r\nb\rc\n");
        assert_eq!(decode_output(bytes), "\u{feff}a\nb\rc\n\u{1a}");
    }

    #[test]
    fn all_of_an_output_is_read_in_one_encoding() {
        // By itself, the second line would be taken for a word in another script.
        let text = "¿Cuántos años tiene? Número inválido.\náéíóú\n";
        assert_eq!(decode_output(&WINDOWS_1252.encode(text).0), text);
    }
}
