//! A whole class, from a folder of submissions or a course system's download.
//!
//! The download is gone through twice. The first pass collects the names, which tell how it is
//! laid out. The second hands each entry to the submission that it belongs to.

use std::collections::BTreeMap;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::archive::{self, Content, Entry, Visitor, is_archive, is_junk};
use super::download::{self, Claim, Layout, Origin};
use super::gradescope;
use super::ids::{mark_shared_prefix, with_unique_ids};
use super::upload::Upload;
use crate::assignment::Assignment;
use crate::language::toolchain_for_file;
use crate::results::{FailureCause, Folder, SetAside, SetAsideReason, When};
use crate::text::{decode, list};

const MAX_METADATA_BYTES: u64 = 256 << 20;
const MAX_RECEIPT_BYTES: u64 = 1 << 16;

/// What the folders of one project are usually called.
const PROJECT_FOLDERS: &str = "src source sources main test tests lib libs include bin build out \
    target dist doc docs data res resources assets";

pub struct Class {
    /// In the order of their ids.
    pub uploads: Vec<Upload>,
    pub set_aside: Vec<SetAside>,
    pub origin: Origin,
}

/// Reads a folder of submissions, or a course system's download, except for the paths to skip.
/// Without an `origin`, the names tell which it is.
pub fn read_class(
    path: &Path,
    skip: &[PathBuf],
    origin: Option<Origin>,
    assignment: &Assignment,
) -> Result<Class> {
    let shown = path.display();
    if !path.exists() {
        bail!(
            "{shown} does not exist: give the folder of submissions, \
             or the zip from your course system"
        );
    }
    let cannot_read =
        || format!("cannot read {shown}; give a folder of submissions, or download it again");
    let listing = Listing::read(path, skip).with_context(cannot_read)?;
    if origin != Some(Origin::Folders)
        && let Some(class) = download_inside(path, &listing, origin, assignment)
    {
        return Ok(class);
    }

    let mut sorter = Sorter::new(&listing, path.is_file(), origin, assignment)?;
    visit_download(path, skip, &mut |entry| {
        sorter.sort(entry);
        Ok(())
    })
    .with_context(cannot_read)?;

    let origin = sorter.layout.origin;
    if origin != Origin::Folders
        && sorter
            .uploads
            .values()
            .all(|upload| upload.folder.is_some())
        && !sorter.uploads.is_empty()
    {
        bail!("nothing in {shown} is named as {origin} names its files: try it without --from");
    }
    let parts = sorter.parts_of_one_submission();
    if !parts.is_empty() {
        bail!(
            "{shown} looks like one submission ({}): \
             grade the folder above it, or use `grade check`",
            list(parts, 3)
        );
    }
    if sorter.uploads.is_empty() {
        bail!(
            "{shown} holds no submissions: \
             put each student's files in a folder or a zip of their own"
        );
    }
    let mut uploads = with_unique_ids(sorter.uploads);
    mark_shared_prefix(&mut uploads);
    for upload in &mut uploads {
        upload.use_text_box(assignment);
    }
    Ok(Class {
        uploads,
        set_aside: sorter.set_aside,
        origin,
    })
}

/// Visits what the instructor named. A failure here is nobody's grade, so it stops the command.
pub fn visit_download(path: &Path, skip: &[PathBuf], visit: &mut Visitor) -> Result<()> {
    match archive::visit_path(path, skip, visit) {
        Ok(()) => Ok(()),
        Err(FailureCause::Damaged(detail)) => bail!("it is damaged ({detail})"),
        Err(FailureCause::Other(detail)) => bail!(detail),
        Err(FailureCause::Encrypted) => bail!("it is encrypted with a password"),
        Err(_) => {
            bail!("it is damaged or of an unsupported kind (zip, 7z, tar and tar.gz can be opened)")
        }
    }
}

/// The class in a folder that holds nothing but a course system's download.
fn download_inside(
    folder: &Path,
    listing: &Listing,
    origin: Option<Origin>,
    assignment: &Assignment,
) -> Option<Class> {
    let [only] = listing.paths.as_slice() else {
        return None;
    };
    if !folder.is_dir() || !is_archive(only) {
        return None;
    }
    let class = read_class(&folder.join(only), &[], origin, assignment).ok()?;
    (class.origin != Origin::Folders).then_some(class)
}

/// What the first pass finds.
#[derive(Default)]
struct Listing {
    /// A folder's path ends with a slash.
    paths: Vec<String>,
    /// The text of each of Gradescope's lists of submitters, by its path.
    metadata: BTreeMap<String, String>,
}

impl Listing {
    fn read(path: &Path, skip: &[PathBuf]) -> Result<Self> {
        let mut listing = Self::default();
        visit_download(path, skip, &mut |entry| {
            listing.add(entry).map_err(super::failure::failed)
        })?;
        Ok(listing)
    }

    fn add(&mut self, entry: Entry) -> io::Result<()> {
        if entry.path.is_empty() || is_junk(&entry.path) {
            return Ok(());
        }
        match entry.content {
            Content::Refused(_) => {}
            Content::Folder | Content::Installed => self.paths.push(entry.path + "/"),
            Content::File(reader) if entry.path.ends_with(gradescope::METADATA) => {
                let text = read_text(reader, MAX_METADATA_BYTES)?;
                self.metadata.insert(entry.path.clone(), text);
                self.paths.push(entry.path);
            }
            Content::File(_) | Content::Unreadable(_) => self.paths.push(entry.path),
        }
        Ok(())
    }
}

fn read_text(reader: &mut dyn Read, max_bytes: u64) -> io::Result<String> {
    let mut bytes = Vec::new();
    reader.take(max_bytes).read_to_end(&mut bytes)?;
    Ok(decode(&bytes).0)
}

/// Hands each entry of a download to its submission.
struct Sorter<'a> {
    layout: Layout,
    /// The download is as the course system packed it, with that system's times.
    is_archive: bool,
    assignment: &'a Assignment,
    /// By the key of their claims.
    uploads: BTreeMap<String, Upload>,
    set_aside: Vec<SetAside>,
}

impl<'a> Sorter<'a> {
    fn new(
        listing: &Listing,
        is_archive: bool,
        origin: Option<Origin>,
        assignment: &'a Assignment,
    ) -> Result<Self> {
        let layout = Layout::recognise(&listing.paths, is_archive, origin);
        let mut uploads = BTreeMap::new();
        let metadata_path = format!("{}{}", layout.wrapper, gradescope::METADATA);
        if layout.origin == Origin::Gradescope
            && let Some(metadata) = listing.metadata.get(&metadata_path)
        {
            for upload in gradescope::uploads(metadata)? {
                uploads.insert(upload.id.clone(), upload);
            }
        }
        Ok(Self {
            layout,
            is_archive,
            assignment,
            uploads,
            set_aside: Vec::new(),
        })
    }

    fn sort(&mut self, entry: Entry) {
        let wrapper = &self.layout.wrapper;
        let is_wrapper = entry.is_folder() && entry.path.len() < wrapper.len();
        let path = entry.path.strip_prefix(wrapper).unwrap_or(&entry.path);
        if is_wrapper || path == gradescope::METADATA {
            return;
        }
        match self.claim(path, &entry) {
            Ok(claim) if self.layout.is_outdated(&claim) => {
                if !entry.is_folder() {
                    self.put_aside(path, SetAsideReason::EarlierAttempt);
                    // An exercise that the latest attempt lacks may have been handed in before.
                    if !claim.is_receipt {
                        self.upload_for(&claim).others.push(path.to_owned());
                    }
                }
            }
            Ok(claim) => self.hand_over(entry, claim),
            Err(reason) => self.put_aside(path, reason),
        }
    }

    fn claim(&self, path: &str, entry: &Entry) -> Result<Claim, SetAsideReason> {
        let top = download::top(path);
        match entry.content {
            Content::Refused(reason) if top == ".." => Err(SetAsideReason::Refused(reason)),
            _ if is_junk(top) => Err(SetAsideReason::Junk),
            // A link alone makes no submission, unless a course system says whose it is.
            Content::Refused(reason) => match self.layout.claim(path, false, false) {
                Ok(claim) if claim.uploader.is_some() => Ok(claim),
                Ok(claim) if self.uploads.contains_key(&claim.key) => Ok(claim),
                _ => Err(SetAsideReason::Refused(reason)),
            },
            // A folder that cannot be opened is still some student's.
            Content::Unreadable(_) => self.layout.claim(path, false, true),
            _ => self
                .layout
                .claim(path, entry.is_folder(), self.is_whole_program(top)),
        }
    }

    /// Where there is one program to write, a file for each student is a class too.
    fn is_whole_program(&self, name: &str) -> bool {
        let [exercise] = self.assignment.exercises.as_slice() else {
            return false;
        };
        exercise.checks.iter().all(|check| check.members.is_empty())
            && toolchain_for_file(name, &self.assignment.toolchains).is_some()
    }

    fn upload_for(&mut self, claim: &Claim) -> &mut Upload {
        self.uploads.entry(claim.key.clone()).or_insert_with(|| {
            let mut upload = Upload::named(claim.id.clone());
            upload.uploader = claim.uploader.clone();
            if claim.uploader.is_none() {
                upload.folder = Some(Folder {
                    name: claim.id.clone(),
                    shared_prefix: String::new(),
                });
            }
            upload
        })
    }

    fn hand_over(&mut self, mut entry: Entry, claim: Claim) {
        let assignment = self.assignment;
        let is_time_recorded =
            claim.uploader.is_some() && (self.is_archive || claim.time > Some(0));
        let upload = self.upload_for(&claim);
        upload.is_time_recorded |= is_time_recorded;
        // Canvas takes feedback only for a file of the latest attempt.
        if let (Some(known), Some(new)) = (&mut upload.uploader, &claim.uploader)
            && claim.time > Some(upload.time)
        {
            known.attachment.clone_from(&new.attachment);
        }
        let hand_in = &mut upload.hand_in;
        // Any late file makes the upload late, and any mark is more than none.
        hand_in.mark = hand_in.mark.max(claim.late);
        hand_in.recorded = hand_in.recorded.or(claim.recorded);
        // Where the download lists the team, it gives the time too.
        if !entry.is_folder() && upload.listed.is_empty() {
            let file_time = entry.modified.map_or(0, When::order);
            if claim.time.is_none() && file_time > upload.time {
                hand_in.file_time = entry.modified;
                hand_in.is_file_time_from_system = is_time_recorded;
            }
            upload.time = upload.time.max(claim.time.unwrap_or(file_time));
        }
        if claim.is_receipt
            && let Content::File(reader) = &mut entry.content
            && let Some(uploader) = &mut upload.uploader
        {
            let receipt = read_text(*reader, MAX_RECEIPT_BYTES).unwrap_or_default();
            download::read_receipt(&receipt, uploader);
            return;
        }
        entry.path = claim.path;
        upload.add(entry, assignment);
    }

    fn put_aside(&mut self, path: &str, reason: SetAsideReason) {
        // A folder of junk is named once, and not for each of its files.
        let top = download::top(path);
        let path = if is_junk(top) { top } else { path };
        if self.set_aside.last().is_none_or(|last| last.path != path) {
            self.set_aside.push(SetAside {
                path: path.to_owned(),
                reason,
            });
        }
    }

    /// What shows that this is one student's work and no class. It is empty for a class.
    fn parts_of_one_submission(&self) -> Vec<&str> {
        let mut folders = Vec::new();
        for upload in self.uploads.values() {
            let mut usual = PROJECT_FOLDERS.split(' ');
            if upload.uploader.is_none() && usual.any(|name| upload.id.eq_ignore_ascii_case(name)) {
                folders.push(upload.id.as_str());
            }
        }
        // A folder called `test` may be the instructor's trial submission, so it shows nothing
        // alone.
        let is_project = folders.len() > 1 || folders == ["src"];
        if is_project && 2 * folders.len() >= self.uploads.len() {
            return folders;
        }
        if self.uploads.values().all(|upload| upload.files.is_empty()) {
            return self.loose_programs();
        }
        Vec::new()
    }

    /// Source files that lie at the top, in no student's folder.
    fn loose_programs(&self) -> Vec<&str> {
        let mut names = Vec::new();
        for SetAside { path, .. } in &self.set_aside {
            let is_loose = !path.contains('/') && !path.contains("_attempt_");
            if is_loose && toolchain_for_file(path, &self.assignment.toolchains).is_some() {
                names.push(path.as_str());
            }
        }
        names
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    fn class_of(paths: &[&str]) -> Result<Class> {
        let folder = tempfile::tempdir().unwrap();
        for path in paths {
            let path = folder.path().join(path);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, "").unwrap();
        }
        read_class(
            folder.path(),
            &[],
            None,
            &Assignment::load(Path::new("design-practice"))?,
        )
    }

    #[test]
    fn each_folder_is_a_submission_without_its_virtual_environment() {
        let class = class_of(&[
            ".DS_Store",
            "ada/Main.java",
            "ada/env/bin/pip",
            "ada/env/pyvenv.cfg",
            "bob/Main.java",
            "notes.pdf",
        ])
        .unwrap();
        let ids: Vec<&str> = class.uploads.iter().map(|upload| &*upload.id).collect();
        assert_eq!(ids, ["ada", "bob"]);
        assert_eq!(class.uploads[0].files.len(), 1);
        assert_eq!(class.uploads[0].ignored, ["env/bin", "env/pyvenv.cfg"]);
        let reasons: Vec<_> = class.set_aside.iter().map(|entry| entry.reason).collect();
        assert_eq!(reasons, [SetAsideReason::Junk, SetAsideReason::LooseFile]);
    }

    #[test]
    fn one_students_folder_is_not_taken_for_a_class() {
        let error = class_of(&["Main.java"]).err().unwrap();
        assert!(
            error
                .to_string()
                .contains("looks like one submission (Main.java)")
        );
    }

    #[test]
    fn the_folders_of_one_project_are_not_taken_for_students() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("ada.zip");
        let files = [("ada/src/Main.java", ""), ("ada/test/MainTest.java", "")];
        fs::write(&path, archive::zip_of(&files)).unwrap();
        let assignment = Assignment::load(Path::new("design-practice")).unwrap();
        let zipped = read_class(&path, &[], None, &assignment);
        for class in [zipped, class_of(&["src/Main.java", "test/MainTest.java"])] {
            let error = class.err().unwrap().to_string();
            assert!(error.contains("looks like one submission (src"), "{error}");
        }
        let class = class_of(&["ada/Main.java", "test/Main.java"]).unwrap();
        assert_eq!(class.uploads.len(), 2);
    }
}
