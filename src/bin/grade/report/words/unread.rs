//! Why something was not read, in words.

use crate::results::{Failure, FailureCause, Refusal, Refused, SetAsideReason, UploadLimit};
use crate::text::clip;

pub fn failure(failure: &Failure) -> String {
    let cause = match &failure.cause {
        FailureCause::Damaged(detail) => format!("it is damaged ({})", clip(detail, 200)),
        FailureCause::UnknownArchive => "it is damaged, or it is an unsupported kind of archive. \
             Only zip, 7z, tar and tar.gz can be opened"
            .into(),
        FailureCause::DamagedTar => "it is damaged, or it is not a tar archive".into(),
        FailureCause::Encrypted => "it is encrypted with a password".into(),
        FailureCause::NotText => "it is not plain text. Save it again as UTF-8".into(),
        FailureCause::PastLimit(limit) => {
            format!(
                "the submission is over the limit of {}",
                upload_limit(*limit)
            )
        }
        FailureCause::Other(detail) => clip(detail, 200),
    };
    format!("{} cannot be opened: {cause}.", clip(&failure.path, 200))
}

fn upload_limit(limit: UploadLimit) -> String {
    match limit {
        UploadLimit::Files(files) => format!("{files} files"),
        UploadLimit::UnpackedMib(size) => format!("{size} MiB when unpacked"),
        UploadLimit::TextMib(size) => format!("{size} MiB of text"),
        UploadLimit::NestedArchives(depth) => format!("{depth} archives inside one another"),
    }
}

pub fn refused(refused: &Refused) -> String {
    format!(
        "{} {}, so it was not read.",
        clip(&refused.path, 200),
        refusal(refused.reason)
    )
}

fn refusal(reason: Refusal) -> String {
    match reason {
        Refusal::Link => "is a link or a special file".into(),
        Refusal::OutsideFolder => "would lie outside its folder".into(),
        Refusal::LargerThanMib(size) => format!("is larger than {size} MiB"),
    }
}

/// A phrase to stand in brackets after the path.
pub fn set_aside(reason: SetAsideReason) -> String {
    match reason {
        SetAsideReason::Junk => "hidden, or left by an operating system".into(),
        SetAsideReason::LooseFile => "a loose file, in no student's folder or archive".into(),
        SetAsideReason::EarlierAttempt => "an earlier attempt; the latest one counts".into(),
        SetAsideReason::Refused(reason) => format!("it {}", refusal(reason)),
    }
}
