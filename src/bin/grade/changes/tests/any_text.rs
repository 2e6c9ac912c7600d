use std::collections::HashSet;

use super::*;

const PROGRAMS: [(&str, &str); 5] = [
    (
        "c",
        "#define N 9\nint f(int *p) { return *p++; }\nint main() { int n, a[N]; float x;\n\
        scanf(\"%d %[^é]\", &n); for (int i = 0; i < n; i++) if (a[i] > x) x = a[i] / 2;\n\
        else printf(\"%.2f é%%\\n\", x); switch (n) { case 1: f(a); } }",
    ),
    (
        "cpp",
        "struct A { int n; A(int n) { n = n; } };\nint main() { vector<int> v; string s;\n\
        for (auto &e : v) cin >> e; while (s == \"é\") cout << v[0] << 'c' << endl; }",
    ),
    (
        "java",
        "class A { int n; A(int n) { n = n; }\n String f(int[] a, String s) { s.trim();\n\
        for (int k : a) { if (s == \"é\") return s; else if (k > n) break; }\n\
        System.out.printf(\"%d%n\", n > 0 ? n : -n); return s + n; } }",
    ),
    (
        "python",
        "class A:\n  def f(self, é, n):\n    self.k = [x for x in é if x]\n    \
        for i in range(n):\n      if é[i] == 'é':\n        return i\n      elif i: n += 1\n      \
        else:\n        print(f'{n:.2f}', '%d' % n)\n",
    ),
    (
        "rust",
        "fn f(v: &[i32]) -> i32 { let mut t = 0; for i in 0..v.len() { if v[i] > 0 { t += 1; }\n\
        else { println!(\"é {}\", t); } } t }",
    ),
];

fn assert_well_formed(language: &str, text: &str, solution: &str) {
    let toolchain = toolchain(language);
    let small = small_changes(&toolchain, text, &[solution]);
    assert!(small.is_sorted_by_key(|change| (change.cost, change.edits[0].range.start)));
    let mut results = HashSet::from([text.to_owned()]);
    for change in &small {
        assert!(
            results.insert(apply_edits(text, &change.edits)),
            "{change:?} in {text}"
        );
    }
    let whole = member_changes(&toolchain, text, &[solution], Some(solution));
    for change in small.iter().chain(&whole) {
        let is_in_order = change
            .edits
            .windows(2)
            .all(|pair| pair[0].range.end <= pair[1].range.start);
        let is_in_text = change
            .edits
            .iter()
            .all(|edit| text.get(edit.range.clone()).is_some());
        assert!(
            is_in_order && is_in_text && (1..=9).contains(&change.cost),
            "{change:?} in {text}"
        );
    }
    for change in small.iter().step_by(40) {
        assert!(!shape(&toolchain, text, change).is_empty());
    }
    assert!(literals(&toolchain, text).is_sorted());
}

#[test]
fn a_mangled_program_gets_distinct_changes_that_can_be_applied() {
    let mut random = fastrand::Rng::with_seed(11);
    for (language, program) in PROGRAMS {
        for _ in 0..8 {
            let mut characters: Vec<char> = program.chars().collect();
            for _ in 0..random.usize(1..4) {
                let start = random.usize(..characters.len());
                let end = characters.len().min(start + random.usize(..9));
                let new = random.choice("\"'(){}[];:,%\\\r\n\t é=*.".chars().collect::<Vec<_>>());
                characters.splice(start..end, new.filter(|_| random.bool()));
            }
            let mangled = String::from_iter(characters);
            assert_well_formed(language, &mangled, program);
            assert_well_formed(language, program, &mangled);
        }
        assert_well_formed(language, "", program);
        assert_well_formed(language, program, "");
    }
}

#[test]
fn a_program_nested_beyond_reason_gets_no_changes() {
    let text = format!(
        "int f() {{ return {}1{}; }}",
        "(".repeat(5_000),
        ")".repeat(5_000)
    );
    assert_eq!(small_changes(&toolchain("c"), &text, &[&text]), []);
}
