//! C with a given header: calls, flags and the memory check. `tests/slow/native.rs` has C++.

use crate::support::*;

/// The starter's solution, with one change.
fn changed(from: &str, to: &str) -> Files {
    let solution = files([("list.c", &starter_solution("c-header")["list.c"])]);
    edit(solution, "list.c", from, to)
}

#[test]
fn a_class_is_graded_against_the_header() {
    let own_main = "#include \"list.h\"\n#include <stdio.h>\n\
                    int main(void) { printf(\"%d\\n\", list_length(list_push(NULL, 1))); }";
    let place = Place::with_class([
        ("own-main", changed("#include \"list.h\"", own_main)),
        ("leaks", changed("free(list);\n        return", "return")),
        ("misnamed", changed("double list_mean", "double list_avg")),
        ("warned", changed("length = 0;", "length = 0, spare;")),
    ])
    .starter("c-header");

    let results = place.run("class --assignment lab");

    assert_eq!(briefs(results.of("own-main")), ["perfect 10 []"]);
    let leak = first_error(results.of("leaks"));
    assert_has(text(&leak["summary"]), "leaks memory");
    assert_has(text(&leak["summary"]), "allocated at list.c:6");
    assert_eq!(results.of("leaks")["exercises"][0]["cases_passed"], 3);
    let missing = first_error(results.of("misnamed"));
    assert_has(text(&missing["summary"]), "does not define `list_mean`");
    assert_eq!(results.of("misnamed")["exercises"][0]["cases_passed"], 3);
    assert_eq!(points(results.of("warned")), 0.0);
    assert_has(results.of("warned"), "unused variable");
}
