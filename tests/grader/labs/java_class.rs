//! A Java class with no `main`, graded from `.call` cases.

use crate::support::{Place, assert_has, assert_lacks, edit, files, points, starter_solution};

const UNTIDY: &str = r#"package hw3;
import java.util.*;
public class BankAccount {
    static long made = 0;
    String name;
    double money;
    LinkedList<Long> log = new LinkedList<>();
    BankAccount(String n, double m) { name = n; money = m; made++; }
    static long count() { return made; }
    double getBalance() { return money; }
    void deposit(long n) {
        if (n < 1) throw new NumberFormatException("no");
        money += n;
        log.add(n);
    }
    Boolean withdraw(long n) {
        if (n <= money) { money -= n; log.add(-n); return true; }
        return false;
    }
    LinkedList<Long> getHistory() { return log; }
    public String toString() { return name + ": $" + (int) money; }
}"#;

#[test]
fn a_small_class_is_graded_from_the_starter() {
    let changed = |from, to| edit(starter_solution("java-class"), "Bank", from, to);
    let untidy = files([
        ("src/hw3/BankAccount.java", UNTIDY),
        (
            "src/hw3/Main.java",
            "class Main { public static void main(String[] a) { new Bank( } }",
        ),
    ]);
    let place = Place::with_class([
        ("untidy", untidy),
        ("misspelt", changed("getHistory", "gethistory")),
        ("exits", changed("return false;", "System.exit(0);")),
        (
            "crashes",
            changed("new ArrayList<>(history)", "history.subList(0, 9)"),
        ),
    ])
    .starter("java-class");
    let results = place.run("class --assignment lab");
    assert_eq!(points(results.of("untidy")), 10.0);
    for (id, says) in [
        (
            "misspelt",
            "BankAccount has no method getHistory(); it has gethistory()",
        ),
        ("exits", "the program ends with status 0"),
        (
            "crashes",
            "IndexOutOfBoundsException at BankAccount.java:47",
        ),
    ] {
        assert_eq!(points(results.of(id)), 9.0, "{id}");
        let feedback = place.read(&format!("grades/feedback/{id}.txt"));
        assert_has(&feedback, says);
        assert_has(&feedback, "5 of 6 cases passed");
        assert_lacks(&feedback, "AnswerKey");
    }
}

#[test]
fn a_slip_that_keeps_most_cases_from_running_is_reviewed() {
    let solution = starter_solution("java-class");
    let swapped = edit(
        solution,
        "Bank",
        "String owner, int balance",
        "int balance, String owner",
    );
    let place = Place::with_class([("swapped", swapped)]).starter("java-class");
    let results = place.run("class --assignment lab");
    assert_eq!(results.of("swapped")["needs_review"], true);
}
