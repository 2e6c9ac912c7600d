//! A missing import or `#include`, for the names that a first course uses.

use super::rejected::{Rejected, Repair};
use crate::syntax::{Grammar, insert, is_listed, replace};
use crate::text::regex;

/// A package or a header, and some of its names.
type Library = [(&'static str, &'static str)];

const JAVA: &Library = &[
    (
        "java.util",
        "Scanner ArrayList List LinkedList Map HashMap TreeMap Set HashSet TreeSet Arrays \
         Collections Random Locale Objects Stack Queue Deque ArrayDeque Iterator Comparator \
         InputMismatchException NoSuchElementException",
    ),
    (
        "java.io",
        "File FileReader FileWriter BufferedReader BufferedWriter InputStreamReader PrintWriter \
         PrintStream IOException FileNotFoundException",
    ),
    (
        "java.math",
        "BigInteger BigDecimal RoundingMode MathContext",
    ),
    ("java.text", "DecimalFormat NumberFormat"),
];

const C: &Library = &[
    (
        "stdio.h",
        "printf scanf puts getchar fgets FILE EOF stdin stdout stderr NULL",
    ),
    (
        "stdlib.h",
        "malloc calloc free exit atoi abs rand size_t EXIT_SUCCESS EXIT_FAILURE",
    ),
    ("string.h", "strlen strcmp strcpy strcat memset memcpy"),
    ("math.h", "sqrt pow fabs floor ceil round sin cos M_PI"),
    ("ctype.h", "isdigit isalpha isspace toupper tolower"),
    ("stdbool.h", "bool true false"),
    ("limits.h", "INT_MAX INT_MIN LONG_MAX LLONG_MAX"),
    ("stdint.h", "int32_t int64_t uint8_t uint32_t uint64_t"),
];

const CPP: &Library = &[
    ("iostream", "cout cin cerr endl"),
    ("string", "string getline to_string stoi"),
    ("vector", "vector"),
    ("map", "map"),
    ("set", "set"),
    (
        "algorithm",
        "sort reverse min max swap find count min_element max_element",
    ),
    ("numeric", "accumulate gcd"),
    ("iomanip", "setw setprecision setfill"),
    ("limits", "numeric_limits"),
];

const RUST: &Library = &[
    ("std", "io fmt fs env process"),
    ("std::io", "BufRead Read Write stdin stdout"),
    (
        "std::collections",
        "HashMap HashSet BTreeMap BTreeSet VecDeque",
    ),
    ("std::cmp", "Ordering min max"),
];

/// Rust's methods that are there only with a trait.
const RUST_TRAITS: &Library = &[
    ("BufRead", "lines read_line"),
    ("Read", "read_to_string"),
    ("Write", "flush write_all"),
];

/// Headers that a program may name with a slip in them.
const HEADERS: [&str; 6] = [
    "stdio.h", "stdlib.h", "string.h", "math.h", "iostream", "vector",
];
const MOST_SLIPS: usize = 2;

pub fn repairs(rejected: &Rejected) -> Vec<Repair> {
    let mut repairs = misspelt_header(rejected);
    // An editor may have added an import that nothing uses, of a class that only it can see.
    if rejected.file.text[rejected.named_line()].starts_with("import ")
        && rejected.file.grammar == Grammar::Java
    {
        repairs.push(vec![replace(rejected.named_line(), "")]);
    }
    let Some(name) = rejected.unknown_name() else {
        return repairs;
    };
    let mut lines = Vec::new();
    match rejected.file.grammar {
        Grammar::Java => {
            if let Some(package) = home(JAVA, name) {
                lines.push(format!("import {package}.{name};"));
                lines.push(format!("import {package}.*;"));
            }
        }
        Grammar::C | Grammar::Cpp => {
            let mut header = home(C, name);
            if rejected.file.grammar == Grammar::Cpp && home(CPP, name).is_some() {
                repairs.push(line_after_includes(rejected, "using namespace std;"));
                header = home(CPP, name);
            }
            lines.extend(header.map(|header| format!("#include <{header}>")));
        }
        Grammar::Rust => {
            let name = home(RUST_TRAITS, name).unwrap_or(name);
            lines.extend(home(RUST, name).map(|module| format!("use {module}::{name};")));
        }
        Grammar::Python => {}
    }
    let first_code = rejected.file.tokens.first().map_or(0, |token| token.start);
    let start = rejected.file.line_start(first_code);
    for line in lines {
        repairs.push(vec![insert(start, format!("{line}\n"))]);
    }
    repairs
}

fn home(library: &Library, name: &str) -> Option<&'static str> {
    let found = library.iter().find(|(_, names)| is_listed(names, name));
    found.map(|(home, _)| *home)
}

fn line_after_includes(rejected: &Rejected, line: &str) -> Repair {
    let includes = regex!(r"(?m)^\s*#\s*include.*\n").find_iter(rejected.file.text);
    let end = includes.last().map_or(0, |include| include.end());
    vec![insert(end, format!("{line}\n"))]
}

/// `<studio.h>` → `<stdio.h>`
fn misspelt_header(rejected: &Rejected) -> Vec<Repair> {
    let Some(written) = rejected.named_by(regex!(r"error: (\S+): No such file")) else {
        return Vec::new();
    };
    let bytes = rejected.named_line();
    let Some(offset) = rejected.file.text[bytes.clone()].find(written) else {
        return Vec::new();
    };
    let start = bytes.start + offset;
    let mut repairs = Vec::new();
    for header in HEADERS {
        if strsim::osa_distance(&written.to_lowercase(), header) <= MOST_SLIPS {
            repairs.push(vec![replace(start..start + written.len(), header)]);
        }
    }
    repairs
}
