//! Slips that keep a right program from compiling, in each language and with its real compiler.

use crate::support::{Place, files, list};

const SETTINGS: &str = "[rubric]\ncompile_fix = 2\n[[exercise]]\nname = 'sum'\npoints = 10\n";

const PYTHON: &str = "\
def total(n):
    result = 0
    for i in range(1, (n + 1)):
        result += i
    return result

n = int(input())
if n == 0:
    print(\"None\")
elif n > 0 and n < 1000:
    print(\"Sum:\", total(n))
";

const C: &str = "\
#include <limits.h>
#include <stdio.h>
int main(void) {
    int n, total = 0;
    scanf(\"%d\", &n);
    for (int i = 1; i <= n; i++) {
        total += (i + 1) * 1 - 1;
    }
    int is_none = n == 0 || n == INT_MAX;
    if (is_none) {
        printf(\"None\\n\");
    } else {
        printf(\"Sum: %d\\n\", total);
    }
    return 0;
}
";

const CPP: &str = "\
#include <iostream>
using namespace std;
int main() {
    int n, total = 0;
    cin >> n;
    for (int i = 1; i <= n; i++) total += i;
    if (n == 0) cout << \"None\" << endl;
    else cout << \"Sum: \" << total << endl;
}
";

const JAVA: &str = "\
import java.util.Scanner;

public class Sum {
    static int total(int n) {
        int result = 0;
        for (int i = 1; i <= n; i++) {
            result += i;
        }
        return result;
    }

    public static void main(String[] args) {
        int n = new Scanner(System.in).nextInt();
        if (n == 0) {
            System.out.println(\"None\");
        } else {
            System.out.println(\"Sum: \" + total(n));
        }
    }
}
";

const RUST: &str = "\
use std::io;
fn total(n: u32) -> u32 {
    let mut result = 0;
    for i in 1..=n {
        result += i;
    }
    result
}
fn main() {
    let mut line = String::new();
    io::stdin().read_line(&mut line).unwrap();
    match line.trim().parse().unwrap() {
        0 => println!(\"None\"),
        n => println!(\"Sum: {}\", total(n)),
    }
}
";

/// Each slip is what is right, what is written in its first place, and the line of the fix.
fn assert_all_are_fixed(name: &str, program: &str, slips: &[(&str, &str, u64)]) {
    let mut class = Vec::new();
    for (number, (right, wrong, _)) in slips.iter().enumerate() {
        assert!(program.contains(right), "{right}");
        class.push((number, files([(name, program.replacen(right, wrong, 1))])));
    }
    let place = Place::with_class(class);
    place.write("lab/assignment.toml", SETTINGS);
    place.write("lab/solution/sum.py", PYTHON);
    for input in ["0", "4", "10"] {
        place.write(&format!("lab/cases/to-{input}.in"), input);
    }
    let results = place.run("class --assignment lab");
    let mut missed = Vec::new();
    for (number, (_, wrong, line)) in slips.iter().enumerate() {
        let exercise = &list(&results.of(&number.to_string())["exercises"])[0];
        let fix = &exercise["compile_fix"]["fix"];
        if exercise["points"] != 8 || fix[0]["line"] != *line {
            let (points, detail) = (&exercise["points"], &exercise["detail"]);
            missed.push(format!("{wrong:?} gets {points} with {fix}: {detail}"));
        }
    }
    assert!(missed.is_empty(), "{}", missed.join("\n"));
}

#[test]
fn python() {
    let slips = [
        ("(n):", "(n)", 1),
        ("1)):", "1):", 3),
        ("input())", "input()", 7),
        ("input())", "input()))", 7),
        ("n == 0", "n = 0", 8),
        ("elif", "else if", 10),
        (" and ", " && ", 10),
        ("def", "Def", 1),
        ("return", "retrun", 5),
        ("\"None\"", "\"None", 9),
        ("\"None\"", "“None”", 9),
        ("print(\"None\")", "print \"None\"", 9),
        ("\"Sum:\",", "\"Sum:\"", 11),
        ("        result +=", "    result +=", 4),
        ("    return", "     return", 5),
        ("    return", "return", 5),
        ("    for", "\tfor", 3),
        ("elif", "    elif", 10),
    ];
    assert_all_are_fixed("sum.py", PYTHON, &slips);
}

#[test]
fn c() {
    let slips = [
        ("&n);", "&n)", 5),
        ("return 0;", "return 0:", 15),
        ("(i + 1)", "(i + 1", 7),
        ("n; i++", "n, i++", 6),
        ("i <= n", "i =< n", 6),
        ("1;\n    }\n", "1;\n", 7),
        ("0;\n}\n", "0;\n", 15),
        ("0;\n}\n", "0;\n}\n}\n", 17),
        ("(is_none) {", "(is_none); {", 10),
        ("None\\n\"", "None\\n", 11),
        ("\", total", "\" total", 13),
        ("total);", "totl);", 13),
        ("printf", "Printf", 11),
        ("main", "mian", 3),
        ("int i", "i", 6),
        ("#include <limits.h>\n", "", 1),
        ("#include <stdio.h>", "#inlcude <stdio.h>", 2),
    ];
    assert_all_are_fixed("sum.c", C, &slips);
}

#[test]
fn cpp() {
    let slips = [
        ("using namespace std;\n", "", 2),
        ("std;", "std", 2),
        ("#include <iostream>\n", "", 1),
        ("cin >>", "cin <<", 5),
        ("\" << total", "\" total", 8),
    ];
    assert_all_are_fixed("sum.cpp", CPP, &slips);
}

#[test]
fn java() {
    let slips = [
        ("result += i;", "result += i", 7),
        ("total(n));", "total(n);", 17),
        ("i;\n        }\n", "i;\n", 7),
        ("    }\n}\n", "    }\n", 19),
        ("args) {", "args)", 12),
        ("import java.util.Scanner;\n", "", 2),
        ("System.out", "system.out", 15),
        ("String[]", "string[]", 12),
        ("nextInt", "nextint", 13),
        ("int total", "int totl", 17),
        ("public static", "pubilc static", 12),
        ("int i", "i", 6),
        ("int result = 0", "int result", 5),
        ("        return result;\n", "", 9),
        ("static int", "int", 4),
        ("static int", "static", 4),
        ("n == 0", "n = 0", 14),
        ("\"Sum: \" +", "\"Sum: \"", 17),
        ("\"Sum: \"", "\"Sum: ", 17),
    ];
    assert_all_are_fixed("Sum.java", JAVA, &slips);
}

#[test]
fn rust() {
    let slips = [
        ("= 0;", "= 0", 3),
        ("mut result", "result", 3),
        ("    result\n", "    result;\n", 7),
        ("use std::io;\n", "", 1),
        ("println!(\"None", "println(\"None", 13),
        ("line.trim", "lien.trim", 12),
        ("i;\n    }\n", "i;\n", 5),
    ];
    assert_all_are_fixed("sum.rs", RUST, &slips);
}
