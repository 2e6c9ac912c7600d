//! One lab, from Moodle's download to its filled gradebook.

use std::thread;

use crate::support::moodle::{grade_column, upload};
use crate::support::review::item;
use crate::support::scores::{
    DISGUISED, LATE, WITH_BUILT_INS, WITH_LOOPS, WITH_RECURSION, program,
};
use crate::support::{Place, assert_has, assert_lacks, each, merged, zip};

const WORKSHEET: &str = "\
Identifier,Full name,ID number,Status,Grade,Maximum Grade,Last modified (submission),Last modified (grade)
Participant 1,Ada Example,4021,Submitted for grading,,10.00,\"Monday, 5 October 2026, 11:58 PM\",-
Participant 2,Bob Sample,4022,Submitted for grading - 1 day 9 hours late,,10.00,\"Wednesday, 7 October 2026, 9:15 AM\",-
Participant 3,Cy Pretend,4023,Submitted for grading - 2 days 20 hours late,,10.00,\"Thursday, 8 October 2026, 8:00 PM\",-
Participant 4,Dee Madeup,4024,Submitted for grading - 3 mins late,,10.00,-,-
Participant 5,Eve Fictive,4025,No submission,,10.00,-,-
";

#[test]
fn a_lab_reaches_the_gradebook_with_late_work_a_copied_pair_and_two_reviewers() {
    let place = Place::new().scores();
    place.append("scores/assignment.toml", LATE);
    let download = merged([
        upload("Ada Example", 1, program(WITH_LOOPS)),
        upload("Bob Sample", 2, program(&WITH_BUILT_INS.replace(">=", ">"))),
        upload("Cy Pretend", 3, program(WITH_RECURSION)),
        upload("Dee Madeup", 4, program(DISGUISED)),
    ]);
    place.write("download.zip", zip(&download));
    place.write("worksheet.csv", WORKSHEET);
    place.write("extensions.csv", "Student ID,Due\n4023,2026-10-08\n");

    let results = place
        .run("download.zip --assignment scores --roster worksheet.csv --extensions extensions.csv");
    assert_eq!(each(&results.0["similar"], "a"), ["Ada Example_1"]);
    assert_eq!(each(&results.0["similar"], "b"), ["Dee Madeup_4"]);

    // Bob has a slip and is two days late, Cy has an extension, and Dee has only a late mark.
    let said = place.says("export moodle worksheet.csv");
    assert_eq!(grade_column(&place), ["10", "7", "10", "", ""]);
    assert_has(
        said,
        "with the penalty taken off: Bob Sample (4022) lost 2 points",
    );

    let by_kim = [
        format!("--set {} --points 1", item(&place, "gives no time")),
        "--student 4022 --adjust +0.5 --reason 'Clear names'".to_owned(),
    ];
    let by_lee = [
        format!("--waive {}", item(&place, "mistake")),
        "--student 4023 --line 2 --comment 'Sorting does more than is needed.'".to_owned(),
    ];
    thread::scope(|scope| {
        for (reviewer, decisions) in [("Kim", by_kim), ("Lee", by_lee)] {
            let place = &place;
            scope.spawn(move || {
                for decision in decisions {
                    place.says(&format!("review --by {reviewer} {decision}"));
                }
            });
        }
    });

    place.says("export moodle worksheet.csv --zero-missing");
    assert_eq!(grade_column(&place), ["10", "8.5", "10", "9", "0"]);
    let list = place.says("review --list");
    assert_has(&list, "set to 1 by Kim");
    assert_has(&list, "waived by Lee");
    let feedback = |id: &str| place.read(&format!("grades/feedback/{id}.txt"));
    assert_has(
        feedback("Bob Sample_2"),
        "Score: 8.5/10 (automatic score: 7)\nLate penalty: 2 points off",
    );
    assert_has(feedback("Cy Pretend_3"), "return sorted(scores)[0]");
    assert_lacks(feedback("Dee Madeup_4"), "Ada");
}
