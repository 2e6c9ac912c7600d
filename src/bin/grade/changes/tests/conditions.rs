use super::*;

const FRAME: &str = "int f(int age, int day) { @ return 0; }";

#[test]
fn a_solutions_test_or_its_opposite_joins_any_part_of_a_condition() {
    let solution = "int f(int years, int when) { if (years < 12) return 1; \
        if (when == 7) return 0; if (years > 65) return 1; return 0; }";
    let rows = [
        (6, "if (age < 12 || age > 65«¦ && day != 7») return 1;"),
        (7, "if (day != 7 && «¦(»age < 12«¦ || age > 65)») return 1;"),
        (6, "if (day == 7«¦ && age >= 12») return 1;"),
        (7, "int free = day != 7 && «¦(»age > 65«¦ || age < 12)»;"),
    ];
    assert_mended("c", FRAME, solution, &rows);
    let rows = [
        "if (age < 12«¦ && age >= 12») return 1;",
        "if (age < 12«¦ && day != 7» && age > 1) return 1;",
    ];
    assert_not_offered("c", FRAME, solution, &rows);
}

#[test]
fn a_returned_truth_is_a_condition_too() {
    let solution = "def f(y):\n    return y % 4 == 0 and (y % 100 != 0 or y % 400 == 0)\n";
    let rows = [(5, "y % 4 == 0 and «¦(»y % 100 != 0«¦ or y % 400 == 0)»")];
    assert_mended("python", "def f(y):\n    return @\n", solution, &rows);
}
