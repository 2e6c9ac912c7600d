//! A runaway program gets a plain verdict. Each program here is bounded in itself.

use crate::support::{Place, assert_has, briefs, files, points, team};

#[test]
fn a_hang_a_flood_and_a_crash_each_get_their_own_verdict() {
    let runaways = [
        ("sleeps", "import time\ntime.sleep(60)", "runs out of time"),
        (
            "floods",
            "for n in range(200_000): print('x' * 999)",
            "output limit",
        ),
        ("exits", "raise SystemExit(3)", "exit status 3"),
    ];
    let place = Place::with_class([("good", team("", false))]);
    place.write(
        "echo/assignment.toml",
        "[limits]\nseconds = 1\n[[exercise]]\nname = 'echo'\npoints = 10",
    );
    place.write_echo_case("one", "1\n");
    for (id, code, _) in runaways {
        place.write_all(&format!("class/{id}"), &files([("echo.py", code)]));
    }
    let results = place.run("class --assignment echo");
    assert_eq!(briefs(results.of("good")), ["perfect 10 []"]);
    for (id, _, verdict) in runaways {
        assert_has(&results.of(id)["exercises"], verdict);
        assert_eq!(points(results.of(id)), 0.0, "{id}");
    }
}
