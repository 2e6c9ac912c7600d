//! The results do not depend on how the work was shared out.

use crate::support::{Files, Place, project, read_tree};

fn sample_class_graded_with(jobs: usize) -> Files {
    let place = Place::new();
    place
        .grade(&format!("run --no-cache --jobs {jobs} --out {jobs}"))
        .arg(project("fixtures/sample-class"))
        .assert()
        .success();
    read_tree(&place.path(&jobs.to_string()))
}

#[test]
fn the_same_class_gives_the_same_files_for_any_number_of_jobs() {
    let with_one = sample_class_graded_with(1);
    assert!(with_one.len() > 20);
    assert!(with_one == sample_class_graded_with(7), "the files differ");
}
