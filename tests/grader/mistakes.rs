//! One mistake costs one point. These are a few of the mistakes that the slow tests sweep.

use crate::support::planted::plant;
use crate::support::{Place, briefs, model, only};

#[test]
fn mistakes_add_up_and_what_follows_from_one_is_not_charged() {
    let place = Place::with_class([
        ("two", plant(model(), &["in-is-out", "text-brackets"])),
        // Pig's sums go wrong too, but only because the fraction's do.
        ("follows", plant(model(), &["add-straight-across"])),
        ("no-fraction", only(model(), "Pig")),
    ]);
    let results = place.run("class");
    assert_eq!(
        briefs(results.of("two")),
        [
            "errors 4 [inShuffle, toString]",
            "perfect 8 []",
            "perfect 6 []"
        ]
    );
    assert_eq!(
        briefs(results.of("follows")),
        ["perfect 6 []", "errors 7 [add]", "perfect 6 []"]
    );
    assert_eq!(
        briefs(results.of("no-fraction")),
        ["missing 0 []", "missing 0 []", "perfect 6 []"]
    );
}
