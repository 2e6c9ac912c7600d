//! Every starter, through every command that an instructor uses on it.

use crate::gradescope::{autograde, install, results};
use crate::support::{Place, assert_has, briefs, list, points, project, read_tree};

#[test]
fn each_starter_is_short_and_its_solution_gets_full_marks_everywhere() {
    let mut count = 0;
    for entry in std::fs::read_dir(project("fixtures/starters")).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        let place = Place::new();
        assert_has(place.says("new --help"), &name);
        place.says(&format!("new lab --assignment {name}"));
        let settings = place.read("lab/assignment.toml");
        let is_setting = |line: &&str| !line.is_empty() && !line.starts_with('#');
        assert!(settings.lines().filter(is_setting).count() <= 10, "{name}");

        assert_has(place.says("verify lab"), "The assignment is ready.");
        let solution = read_tree(&place.path("lab/solution"));
        place.write_all("class/ada", &solution);
        place.says("check class/ada --assignment lab");
        let graded = place.run("class --assignment lab");
        let most = graded.0["max_points"].as_f64().unwrap();
        assert_eq!(points(graded.of("ada")), most, "{name}");
        assert!(
            !briefs(graded.of("ada")).concat().contains("review"),
            "{name}"
        );

        install(&place, "lab", &solution);
        // The export has to stand alone.
        std::fs::remove_dir_all(place.path("lab")).unwrap();
        autograde(&place).success();
        let on_gradescope = results(&place);
        assert_eq!(on_gradescope["score"].as_f64(), Some(most), "{name}");
        assert!(!list(&on_gradescope["tests"]).is_empty(), "{name}");
        count += 1;
    }
    assert!(count >= 8, "only {count} starters were found");
}

#[test]
fn calls_and_suites_run_under_an_instructors_own_isolated_python() {
    for name in ["python-functions", "pytest-suite", "unittest-suite"] {
        let place = Place::new().starter(name);
        let toolchain = "\n[toolchain.python]\nextensions = ['py']\n\
                         run = ['python3', '-I', '{build}/{file}']\n";
        place.append("lab/assignment.toml", toolchain);
        assert_has(place.says("verify lab"), "The assignment is ready.");
    }
}
