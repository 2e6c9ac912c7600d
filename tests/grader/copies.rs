//! Shared code is shown to the instructor, and to nobody else.

use crate::support::scores::{DISGUISED, WITH_BUILT_INS, WITH_LOOPS, WITH_RECURSION, program};
use crate::support::{Place, Results, assert_has, assert_lacks, each, list, points};

const RUN: &str = "class --assignment scores";

fn pairs(results: &Results) -> Vec<String> {
    let similar = &results.0["similar"];
    let both = each(similar, "a").into_iter().zip(each(similar, "b"));
    both.map(|(a, b)| format!("{a} {b}")).collect()
}

#[test]
fn a_disguised_copy_is_found_and_the_handout_and_provided_code_are_not() {
    let place = Place::with_class([
        ("ada", program(WITH_LOOPS)),
        ("bob", program(WITH_BUILT_INS)),
        ("cy", program(WITH_RECURSION)),
        ("dee", program(DISGUISED)),
    ])
    .scores();
    let results = place.run(RUN);
    assert_eq!(pairs(&results), ["ada dee"]);
    let pair = &list(&results.0["similar"])[0];
    assert!(pair["share"].as_f64().unwrap() > 0.7, "{pair}");

    let page = place.read("grades/index.html");
    assert_has(
        &page,
        "<span class=\"shared\">  while i&#60;len(marks):</span>",
    );
    assert_has(
        &page,
        "<span>    print(&#39;Lowest:&#39;, lowest(numbers))</span>",
    );
    assert_lacks(&page, "<span class=\"shared\">    print(");
    assert_lacks(&page, "<b>passed");

    assert_eq!(points(results.of("dee")), 10.0);
    assert_eq!(results.of("dee")["needs_review"], false);
    for report in ["feedback/dee.txt", "feedback/dee.html"] {
        assert_lacks(place.read(&format!("grades/{report}")), "ada");
    }

    place.write("scores/provided/examples.py", WITH_LOOPS);
    assert_eq!(pairs(&place.run(RUN)), [""; 0]);
}
