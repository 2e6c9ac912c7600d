//! Entry points for `scripts/fuzz.sh`: one for each parser that was written here. None may panic or
//! hang.

mod code;

use crate::assignment::{Assignment, SETTINGS, Template};
use crate::{execute, intake, judge};

type Target = (&'static str, fn(&[u8]));

const TARGETS: [Target; 17] = [
    ("filters", filters),
    ("settings", settings),
    ("template", template),
    ("changes", code::changes),
    ("code", code::code),
    ("messages", code::messages),
    ("suite", code::suite),
    ("class-file", execute::fuzz_class_file),
    ("archive", |data| {
        intake::fuzz::archive(data, bundled(false))
    }),
    ("source", |data| intake::fuzz::source(data, bundled(false))),
    ("readme", |data| intake::fuzz::readme(data, bundled(false))),
    ("download", intake::fuzz::download),
    ("roster", intake::fuzz::roster),
    ("notebook", intake::fuzz::notebook),
    ("prompts", judge::fuzz::prompts),
    ("output", |data| judge::fuzz::output(data, bundled(true))),
    ("reports", judge::fuzz::reports),
];

#[cfg(all(feature = "fuzz", not(test)))]
libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let wanted = std::env::var("FUZZ_TARGET").unwrap_or_default();
    TARGETS
        .iter()
        .find(|(name, _)| *name == wanted)
        .expect("FUZZ_TARGET names a target")
        .1(data);
});

/// A bundled assignment, loaded once.
pub fn bundled(practice: bool) -> &'static Assignment {
    static BOTH: std::sync::LazyLock<[Assignment; 2]> = std::sync::LazyLock::new(|| {
        ["cs112-hw2", "design-practice"]
            .map(|name| Assignment::load(name.as_ref()).expect("it is valid"))
    });
    &BOTH[usize::from(practice)]
}

/// A target that needs two texts finds them on either side of the first zero byte.
pub fn two_texts(text: &str) -> (&str, &str) {
    text.split_once('\0').unwrap_or((text, ""))
}

fn filters(data: &[u8]) {
    // A long hold value is slow, and no more interesting than a short one.
    let is_slow = crate::text::regex!(r"\d{4}").is_match(
        &crate::text::decode(data)
            .0
            .replace(['\u{1a}', '\u{feff}', '\u{200b}'], ""),
    );
    for filter in answer_key::filters::ALL
        .iter()
        .filter(|filter| !(is_slow && filter.name == "pig-turn-math"))
    {
        let mut errors = Vec::new();
        let all_good = filter
            .run(data, &mut std::io::sink(), &mut errors)
            .expect("memory can be written");
        assert_eq!(all_good, errors.is_empty());
    }
}

fn settings(data: &[u8]) {
    let mut files = bundled(true).files.clone();
    files.by_path.insert(SETTINGS.into(), data.into());
    let _ = Assignment::parse(files, "fuzz", None);
}

fn template(data: &[u8]) {
    let text = crate::text::decode(data).0;
    let (template, input) = two_texts(&text);
    if let Ok(template) = Template::try_from(template.to_owned()) {
        assert!(
            template
                .read(input)
                .is_none_or(|(_, rest)| rest.len() < input.len())
        );
    }
}

#[test]
fn no_input_that_the_fuzzer_kept_breaks_a_parser() {
    use std::io::Read;

    let seeds =
        std::fs::File::open(concat!(env!("CARGO_MANIFEST_DIR"), "/fuzz/seeds.tar.gz")).unwrap();
    let mut replayed = std::collections::BTreeSet::new();
    for entry in tar::Archive::new(flate2::read::GzDecoder::new(seeds))
        .entries()
        .unwrap()
    {
        let (mut entry, mut data) = (entry.unwrap(), Vec::new());
        entry.read_to_end(&mut data).unwrap();
        let (name, target) = TARGETS
            .iter()
            .find(|(name, _)| entry.path().unwrap().starts_with(name))
            .unwrap();
        target(&data);
        replayed.insert(name);
    }
    assert_eq!(replayed.len(), TARGETS.len());
}
