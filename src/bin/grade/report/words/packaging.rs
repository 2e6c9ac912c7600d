//! Notes about packaging, as a student reads them.

use crate::model::{PackagingNote, Repair};
use crate::text::list;

/// How many names a note shows before it only counts the rest.
const MOST_NAMES: usize = 6;

pub fn sentence(note: &PackagingNote) -> String {
    match note {
        PackagingNote::Repaired { path, repairs } => {
            let clauses: Vec<String> = repairs.iter().map(repair_clause).collect();
            format!("{path} {}.", clauses.join(", and "))
        }
        PackagingNote::MainInOtherClass { path, class } => {
            format!("In {path}, the main method is in the class {class}, so that class was run.")
        }
        PackagingNote::OtherFileWasRun { helper, program } => {
            format!("The program starts in {program}, so that file was run. It uses {helper}.")
        }
        PackagingNote::ReplacedByProvided { path } => format!(
            "Your {path} differs from the file that the assignment provides. The provided file \
             was used, so your changes to it had no effect."
        ),
        PackagingNote::Unpacked { archives } => {
            format!("Unpacked: {}", list(archives, MOST_NAMES))
        }
        PackagingNote::FoundInFolders { folders } => {
            format!("Files were found in: {}", list(folders, MOST_NAMES))
        }
        PackagingNote::Ignored { paths } => format!("Ignored: {}", list(paths, MOST_NAMES)),
        PackagingNote::NotUsed { paths } => format!("Not used: {}", list(paths, MOST_NAMES)),
    }
}

/// It follows the name of a file.
fn repair_clause(repair: &Repair) -> String {
    match repair {
        Repair::Decoded { encoding } => format!("was read as {encoding}"),
        Repair::Renamed { name } => format!("was graded under the name {name}"),
        Repair::LeftPackage { package } => format!("was taken out of package {package}"),
        Repair::ImportCorrected { written, corrected } => {
            format!("asks for the file {written}, which was taken to mean {corrected}")
        }
        Repair::CommentEnded { line } => format!(
            "was graded without the last character of the comment on line {line}, which would \
             hide the next line (saving the file as UTF-8 avoids this)"
        ),
    }
}
