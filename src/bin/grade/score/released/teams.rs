//! The sentences that format 1 hashes into the ids of decisions about teams and unread files.
//!
//! Nobody reads them, and they must never change: a stored decision would stop applying.

use crate::results::{Failure, FailureCause, NoMatch, Refusal, Refused, TeamNote, UploadLimit};
use crate::text::{clip, count, list};

/// Empty for a note that was part of no id: it asks for no review, or is newer than release 0.1.
pub fn team_note(note: &TeamNote) -> String {
    match note {
        TeamNote::ReadmeUnreadable { path } => {
            format!("README: {path} cannot be read; look in it for the partner")
        }
        TeamNote::UnknownPartner { student, reason } => {
            format!("Unknown partner: {student} {}", no_match(reason))
        }
        TeamNote::TeamTooLarge { limit, students } => format!(
            "A team has at most {}, and this one has {}",
            count(limit, "student"),
            list(students, 6)
        ),
        TeamNote::OwnerUnknown => {
            "Nothing in it or in its name says who on the roster handed it in".into()
        }
        TeamNote::UploaderNotOnRoster { name, account } => {
            format!("The uploader, {name} ({account}), is not on the roster")
        }
        TeamNote::UploaderLeftOut { name } => {
            format!("It was uploaded by {name}, whom the README does not name")
        }
        TeamNote::UploadOrderUnknown { other } => {
            format!("Its code differs from that of {other}, and nothing tells which is later")
        }
        TeamNote::InTwoTeams { student, others } => {
            format!(
                "{student} is claimed by two teams: also by {}",
                list(others, 3)
            )
        }
        _ => String::new(),
    }
}

fn no_match(reason: &NoMatch) -> String {
    match reason {
        NoMatch::NotOnRoster => "is not on the roster".into(),
        NoMatch::HasIdOf(owner) => format!("has the id of {owner}"),
        NoMatch::CouldBe(people) => format!("could be {}", people.join(" or ")),
    }
}

pub fn failure(failure: &Failure) -> String {
    let cause = match &failure.cause {
        FailureCause::Damaged(detail) => format!("it is damaged ({detail})"),
        FailureCause::UnknownArchive => {
            "it is damaged or of an unsupported kind (zip, tar and tar.gz can be opened)".into()
        }
        FailureCause::DamagedTar => "it is damaged, or holds no tar".into(),
        FailureCause::Encrypted => "it is encrypted".into(),
        FailureCause::NotText => "it is not text".into(),
        FailureCause::PastLimit(limit) => {
            format!("it is past the limit of {}", upload_limit(*limit))
        }
        FailureCause::Other(detail) => detail.clone(),
    };
    let path = &failure.path;
    if failure.is_inside_archive {
        clip(&format!("{path} cannot be opened: {cause}"), 400)
    } else {
        format!("{path} cannot be opened: {}", clip(&cause, 300))
    }
}

fn upload_limit(limit: UploadLimit) -> String {
    match limit {
        UploadLimit::Files(files) => format!("{files} files"),
        UploadLimit::UnpackedMib(size) => format!("{size} MiB, unpacked"),
        UploadLimit::TextMib(size) => format!("{size} MiB of text"),
        UploadLimit::NestedArchives(depth) => format!("{depth} archives inside one another"),
    }
}

pub fn refused(refused: &Refused) -> String {
    let path = &refused.path;
    let clipped = clip(path, 200);
    match refused.reason {
        Refusal::Link => format!("{clipped} is a link or a special file, which is never followed"),
        Refusal::OutsideFolder => format!("{clipped} would lie outside its folder"),
        Refusal::LargerThanMib(size) => {
            format!("{path} is larger than {size} MiB, and was not read")
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn notes_that_ask_for_review_keep_their_sentences() {
        let ada = || "Ada (1)".to_owned();
        let two = || vec!["a".to_owned(), "b".to_owned()];
        let unknown = |reason| TeamNote::UnknownPartner {
            student: ada(),
            reason,
        };
        let notes = [
            (
                TeamNote::ReadmeUnreadable {
                    path: "README.pdf".into(),
                },
                "README: README.pdf cannot be read; look in it for the partner",
            ),
            (
                unknown(NoMatch::NotOnRoster),
                "Unknown partner: Ada (1) is not on the roster",
            ),
            (
                unknown(NoMatch::HasIdOf("Bob".into())),
                "Unknown partner: Ada (1) has the id of Bob",
            ),
            (
                unknown(NoMatch::CouldBe(two())),
                "Unknown partner: Ada (1) could be a or b",
            ),
            (
                TeamNote::TeamTooLarge {
                    limit: 1,
                    students: two(),
                },
                "A team has at most 1 student, and this one has a, b",
            ),
            (
                TeamNote::OwnerUnknown,
                "Nothing in it or in its name says who on the roster handed it in",
            ),
            (
                TeamNote::UploaderNotOnRoster {
                    name: "Ada".into(),
                    account: "7".into(),
                },
                "The uploader, Ada (7), is not on the roster",
            ),
            (
                TeamNote::UploaderLeftOut { name: "Ada".into() },
                "It was uploaded by Ada, whom the README does not name",
            ),
            (
                TeamNote::UploadOrderUnknown { other: "b".into() },
                "Its code differs from that of b, and nothing tells which is later",
            ),
            (
                TeamNote::InTwoTeams {
                    student: ada(),
                    others: two(),
                },
                "Ada (1) is claimed by two teams: also by a, b",
            ),
        ];
        for (note, sentence) in notes {
            assert!(note.needs_review(), "{note:?}");
            assert_eq!(team_note(&note), sentence);
        }
    }

    #[test]
    fn failures_keep_their_sentences() {
        let past = FailureCause::PastLimit;
        let causes = [
            (FailureCause::Damaged("cut".into()), "it is damaged (cut)"),
            (
                FailureCause::UnknownArchive,
                "it is damaged or of an unsupported kind (zip, tar and tar.gz can be opened)",
            ),
            (FailureCause::DamagedTar, "it is damaged, or holds no tar"),
            (FailureCause::Encrypted, "it is encrypted"),
            (FailureCause::Other("denied".into()), "denied"),
            (
                past(UploadLimit::Files(10_000)),
                "it is past the limit of 10000 files",
            ),
            (
                past(UploadLimit::UnpackedMib(100)),
                "it is past the limit of 100 MiB, unpacked",
            ),
            (
                past(UploadLimit::TextMib(8)),
                "it is past the limit of 8 MiB of text",
            ),
            (
                past(UploadLimit::NestedArchives(4)),
                "it is past the limit of 4 archives inside one another",
            ),
        ];
        for (cause, words) in causes {
            let unread = Failure {
                path: "hw.zip".into(),
                is_inside_archive: false,
                cause,
            };
            assert_eq!(
                failure(&unread),
                format!("hw.zip cannot be opened: {words}")
            );
        }
    }

    #[test]
    fn refusals_keep_their_sentences() {
        let reasons = [
            (
                Refusal::Link,
                "a.py is a link or a special file, which is never followed",
            ),
            (Refusal::OutsideFolder, "a.py would lie outside its folder"),
            (
                Refusal::LargerThanMib(1),
                "a.py is larger than 1 MiB, and was not read",
            ),
        ];
        for (reason, sentence) in reasons {
            assert_eq!(
                refused(&Refused {
                    path: "a.py".into(),
                    reason
                }),
                sentence
            );
        }
    }
}
