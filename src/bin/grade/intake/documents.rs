//! The words of a README, whichever program saved it.
//!
//! Whatever the format, a paragraph becomes a line, since the lines tell which id goes with which
//! name.

use std::io::{Cursor, Read};
use std::panic::catch_unwind;

use html2text::render::TrivialDecorator;
use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::Event;
use rtf_parser_tt::RtfDocument;
use unicode_normalization::UnicodeNormalization;

use super::convert::{Format, convert};
use crate::text::{decode, decode_names, regex};

const MAX_XML_BYTES: u64 = 4 << 20;
/// Wide enough that no paragraph of a README is broken, which could part a name from its id.
const LINE_WIDTH: usize = 10_000;
/// The time to lay out a page can grow with the square of its tags.
const MAX_HTML_TAGS: usize = 10_000;

/// `None` when the format is not one that can be read, or the file is damaged.
pub fn plain_text(path: &str, bytes: &[u8]) -> Option<String> {
    // A parser that panics on one student's file must not stop the class from being graded.
    let text = catch_unwind(|| read_words(path, bytes)).ok()??;
    // A document without words may well hold a picture of them.
    let is_document = regex!(r"(?i)\.(pdf|doc|docx|odt|pages)$").is_match(path);
    if is_document && text.trim().is_empty() {
        return None;
    }
    Some(text)
}

fn read_words(path: &str, bytes: &[u8]) -> Option<String> {
    if bytes.starts_with(b"%PDF") {
        let text = std::io::read_to_string(convert(Format::Pdf, &mut &*bytes).ok()?).ok()?;
        // A typeset `fi` is one character.
        return Some(text.nfkc().collect());
    }
    if bytes.starts_with(b"PK\x03\x04") {
        return office_text(&office_xml(bytes)?);
    }
    let text = decode_names(bytes)
        .0
        .replace("\r\n", "\n")
        .replace('\r', "\n");
    // WordPad ends its files with a NUL. Anywhere else, one is the sign of a binary file.
    let text = text.trim_end_matches('\0');
    if text.starts_with(r"{\rtf") {
        Some(RtfDocument::try_from(text).ok()?.get_text())
    } else if text.contains('\0') {
        None
    } else if regex!(r"(?i)\.html?$").is_match(path) {
        html_text(text)
    } else {
        Some(text.to_owned())
    }
}

fn html_text(html: &str) -> Option<String> {
    if html.matches('<').count() > MAX_HTML_TAGS {
        return None;
    }
    // Raw mode gives each cell of a table a line, in place of drawing the table.
    html2text::config::with_decorator(TrivialDecorator::new())
        .raw_mode(true)
        .string_from_read(html.as_bytes(), LINE_WIDTH)
        .ok()
}

/// The body of a `.docx` or an `.odt`, each of which is a zip.
fn office_xml(bytes: &[u8]) -> Option<String> {
    let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).ok()?;
    let index = zip
        .index_for_name("word/document.xml")
        .or(zip.index_for_name("content.xml"))?;
    let mut xml = Vec::new();
    zip.by_index(index)
        .ok()?
        .take(MAX_XML_BYTES)
        .read_to_end(&mut xml)
        .ok()?;
    Some(decode(&xml).0)
}

/// Word's elements and OpenDocument's have different names, so one reader serves for both.
fn office_text(xml: &str) -> Option<String> {
    let mut reader = quick_xml::Reader::from_str(xml);
    let mut text = String::new();
    loop {
        match reader.read_event().ok()? {
            Event::Start(element) if is_not_shown(element.local_name().as_ref()) => {
                reader.read_to_end(element.name()).ok()?;
            }
            Event::Start(element) | Event::Empty(element) => match element.local_name().as_ref() {
                "br" | "cr" | "line-break" => text.push('\n'),
                "tab" | "s" => text.push(' '),
                "noBreakHyphen" => text.push('-'),
                _ => {}
            },
            Event::End(element) if matches!(element.local_name().as_ref(), "p" | "h") => {
                text.push('\n');
            }
            Event::Text(words) => text += &words.xml10_content(),
            Event::GeneralRef(reference) => match reference.resolve_char_ref().ok()? {
                Some(character) => text.push(character),
                None => text += resolve_predefined_entity(&reference.xml10_content())?,
            },
            Event::Eof => return Some(text),
            _ => {}
        }
    }
}

/// Elements whose text is not on the page: deletions, comments, field codes, where a picture
/// stands, and the second copy of a text box. They are full of what looks like names and ids.
fn is_not_shown(element: &str) -> bool {
    matches!(
        element,
        "del"
            | "tracked-changes"
            | "annotation"
            | "instrText"
            | "positionH"
            | "positionV"
            | "sizeRelH"
            | "sizeRelV"
            | "Fallback"
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::intake::archive::zip_of;
    use crate::intake::readme;

    fn assert_names_the_team(path: &str, bytes: &[u8]) {
        let text = plain_text(path, bytes).unwrap();
        let readme = readme::parse(&text, &[]);
        let team: Vec<String> = readme
            .students
            .iter()
            .map(|student| student.label())
            .collect();
        assert_eq!(
            team,
            ["José Muestra (4021)", "Mary-Jo O'Made (4022)"],
            "{text}"
        );
        assert!(readme.has_pledge, "{text}");
    }

    #[test]
    fn word_splits_words_into_runs_and_keeps_deleted_ones() {
        let xml = concat!(
            "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\r\n",
            r#"<w:document xmlns:w="urn:w"><w:body><w:p w:rsidR="00A77B3E"><w:pPr><w:tabs>"#,
            r#"<w:tab w:val="left" w:pos="2880"/></w:tabs></w:pPr><w:r><w:drawing><wp:anchor>"#,
            r#"<wp:positionH><wp:posOffset>914400</wp:posOffset></wp:positionH></wp:anchor>"#,
            r#"</w:drawing></w:r></w:p><w:p><w:r><w:t>We pledge &amp; sign.</w:t></w:r></w:p>"#,
            r#"<w:p><w:r><w:t xml:space="preserve">José </w:t></w:r>"#,
            r#"<w:proofErr w:type="spellStart"/><w:r><w:rPr><w:b/></w:rPr><w:t>Mues</w:t></w:r>"#,
            r#"<w:r><w:t>tra</w:t><w:tab/><w:t>4021</w:t></w:r><w:del w:author="Cy Other">"#,
            r#"<w:r><w:br/><w:delText>Cy Other 4023</w:delText></w:r></w:del></w:p>"#,
            r#"<w:tbl><w:tr><w:tc><w:p><w:r><w:t>Mary</w:t><w:noBreakHyphen/>"#,
            r#"<w:t>Jo O'Made</w:t></w:r></w:p></w:tc><w:tc><w:p><w:r><w:t>4022</w:t></w:r>"#,
            r#"</w:p></w:tc></w:tr></w:tbl><w:sectPr/></w:body></w:document>"#,
        );
        assert_names_the_team("README.docx", &zip_of(&[("word/document.xml", xml)]));
    }

    #[test]
    fn libreoffice_writes_spaces_as_elements_and_comments_in_the_text() {
        let xml = concat!(
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n",
            r#"<office:document-content office:version="1.3"><office:body><office:text>"#,
            r#"<text:h text:outline-level="1">We pledge our honor</text:h><text:p/>"#,
            r#"<text:p text:style-name="P1">Jos&#xE9; <text:span>Muestra</text:span>"#,
            r#"<text:s text:c="3"/>4021<office:annotation><dc:creator>Cy Other</dc:creator>"#,
            r#"<text:p>4023</text:p></office:annotation><text:line-break/>"#,
            r#"Mary-Jo O&apos;Made<text:tab/>4022</text:p>"#,
            r#"</office:text></office:body></office:document-content>"#,
        );
        assert_names_the_team("README.odt", &zip_of(&[("content.xml", xml)]));
    }

    #[test]
    fn html_has_styles_entities_and_tables() {
        let pages = [
            "<html><head><title>Cy Other 4023</title><style>p { color: #123456 }</style></head>\
             <body><p class=MsoNormal>We pledge.<o:p></o:p></p><p>Jos&eacute;\n<b>Muestra</b>\
             &nbsp;4021<br>Mary-Jo O&#39;Made 4022</p></body></html>",
            "<h1>We pledge it</h1><table><tr><th>Name</th><th>ID</th></tr><tr><td>José Muestra\
             </td><td>4021</td></tr><tr><td>Mary-Jo O'Made</td><td>4022</td></tr></table>",
            "We pledge.<ol><li>José Muestra, 4021<li>Mary-Jo O'Made, 4022</ol>",
        ];
        for page in pages {
            assert_names_the_team("onlinetext.html", page.as_bytes());
        }
    }

    #[test]
    fn rtf_as_textedit_and_wordpad_save_it() {
        let textedit = r"{\rtf1\ansi\ansicpg1252\cocoartf2761
\cocoatextscaling0\cocoaplatform0{\fonttbl\f0\fswiss\fcharset0 Helvetica;}
{\colortbl;\red255\green255\blue255;}
{\*\expandedcolortbl;;}
\pard\tx720\pardirnatural\partightenfactor0

\f0\fs24 \cf0 We pledge it.\
Jos\'e9 Muestra 4021\
Mary-Jo O'Made 4022}";
        let wordpad = concat!(
            r"{\rtf1\ansi\ansicpg1252\deff0\nouicompat{\fonttbl{\f0\fnil\fcharset0 Calibri;}}",
            r"{\*\generator Riched20 10.0.19041}\viewkind4\uc1 \pard\f0\fs22 We pledge it.\par",
            "\r\n",
            r"Jos\u233? \b Muestra\b0\tab 4021\par Mary-Jo O'Made\tab 4022\par}",
            "\r\n\0",
        );
        assert_names_the_team("README.rtf", textedit.as_bytes());
        assert_names_the_team("README.rtf", wordpad.as_bytes());
    }

    #[test]
    fn what_cannot_be_read_is_not_taken_for_empty() {
        let files = [
            ("README.pdf", b"%PDF-1.4".to_vec()),
            ("README.doc", b"\xd0\xcf\x11\xe0\0\0Ada Example".to_vec()),
            ("README.txt", b"A\0d\0a\0".to_vec()),
            (
                "README.docx",
                zip_of(&[("word/document.xml", "<w:p></w:p>")]),
            ),
            ("README.html", b"<div>".repeat(MAX_HTML_TAGS + 1)),
            ("README.odt", zip_of(&[("content.xml", "<p>Ada</h>")])),
        ];
        for (path, bytes) in files {
            assert_eq!(plain_text(path, &bytes), None, "{path}");
        }
        assert_eq!(plain_text("README.txt", b""), Some(String::new()));
    }
}
