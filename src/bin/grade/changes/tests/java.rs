use super::*;

const FRAME: &str = "class A {\n  static void f(int n, int m, int[] a, String s, Scanner in) {\n    \
    int t = 0;\n    @\n  }\n}\n";

#[test]
fn tokens() {
    let rows = [
        (1, "for (int i = 0; i «<=¦<» a.length; i++) t += a[i];"),
        (1, "if (s« == ¦.equals(»\"y\"«¦)») t = 1;"),
        (1, "if («s != \"y\"¦!s.equals(\"y\")») t = 1;"),
        (1, "«¦s = »s.trim();"),
        (2, "int[] old = a«¦.clone()»;"),
        (2, "s = s.substring(n«¦ + 1»);"),
        (2, "double mean = «¦(double) »t / n;"),
        (3, "t = Math.«min¦max»(n, m);"),
        (3, "boolean b = «true¦false»;"),
        (4, "t = «n¦m» + 2;"),
        (4, "int k; k = n; System.out.println(\"Got \" + «\"k\"¦k»);"),
        (4, "int k = n; System.out.println(«in¦k»);"),
        (3, "int[] b = new int[n«¦ + 1»];"),
        (2, "s = \"Sum \" + «¦(»n + m«¦)»;"),
        (
            4,
            "«int¦double» k = in.«nextInt¦nextDouble»(); System.out.printf(\"%«d¦f»\", k);",
        ),
        (4, "int low = «0¦Integer.MAX_VALUE»; if (n < low) low = n;"),
        (3, "System.out.«print¦println»(n);"),
    ];
    assert_mended("java", FRAME, "", &rows);
}

#[test]
fn statements() {
    let rows = [
        (1, "if (n > 0)«;¦» { t = 1; }"),
        (2, "for (int i = 0; i < n; «¦i++») t += a[i];"),
        (3, "for (int i = n; i > 0;«¦i--») { t += i; }"),
        (
            2,
            "if (n > 9) { t = 1; }\n    «¦else »if (n > 5) { t = 2; }",
        ),
        (3, "if (n > 9) t = 1; «else ¦»if (m > 5) t = 2;"),
        (
            5,
            "if (n > «5) t = 2¦9) t = 1»; else if (n > «9) t = 1¦5) t = 2»;",
        ),
        (2, "switch (n) { case 1: t = 1;«¦ break;» default: t = 2; }"),
        (
            2,
            "for (int k : a) {\n«      System.out.println(k);\n¦»      t += k;\n    }",
        ),
    ];
    assert_mended("java", FRAME, "", &rows);
}

#[test]
fn classes() {
    let rows = [
        (1, "A(int n) { «¦this.»n = n; }"),
        (2, "A() { «int ¦»n = 1; }"),
        (4, "int get() { return this.«n¦m»; }"),
        (
            2,
            "boolean f(int[] a) { for (int k : a) { if (k == n) return true;« else return false;¦» } return false; }",
        ),
        (
            6,
            "int mean(int[] a) { «¦if (a.length == 0) return 0; »return n / a.length; }",
        ),
    ];
    let solution = "class A { int sum; int mean(int[] all) { if (all.length == 0) return 0; \
        return sum / all.length; } }";
    assert_mended("java", "class A { int n; int m; @ }", solution, &rows);
    let rows = [
        "static int f(int k) { return «k¦n»; }",
        "int f(String s) { return «n¦s»; }",
        "void f(int[] a) { «¦if (a.length == 0) return 0; »n = a.length; }",
    ];
    assert_not_offered("java", "class A { int n; @ }", solution, &rows);
}

#[test]
fn punctuation_is_spaced_as_people_write_it() {
    let text = "class A { void f(String s, int n) { if (s == \"i\") g(n, n + 2); } }";
    let solution = "class A { void f(String s, int n) { if (s.equals(\"j\")) g(h(n + 2)); \
        if (s.equals(\"i\")) g(n + 2); } }";
    let changes = small_changes(&toolchain("java"), text, &[solution]);
    let texts: Vec<String> = changes
        .iter()
        .map(|change| apply_edits(text, &change.edits))
        .collect();
    assert!(
        texts
            .iter()
            .any(|text| text.contains("if (s.equals(\"j\"))"))
    );
    for text in texts {
        assert!(
            ![" .", "( ", " )", " ,"]
                .iter()
                .any(|gap| text.contains(gap)),
            "{text}"
        );
    }
}

#[test]
fn nothing_is_offered_that_the_declared_types_forbid() {
    let frame = "class A { BigInteger top; int n; List<String> words; String[] names; \
        void put(int k) {} void say(String s) {} @ }";
    let solution = "class A { Object f(Map m) { return m.get(1); } }";
    let rows = [
        "void f(BigInteger b) { top = top.add(b)«¦ + 1»; }",
        "void f(BigInteger b) { g(top.gcd(b).abs()«¦ - 1»); }",
        "void f(long k) { g(BigInteger.valueOf(k)«¦ + 1»); }",
        "void f(BigInteger b) { top «=¦+=» b; }",
        "A f(Stack<A> all) { return all.peek()«¦ + 1»; }",
        "A(BigInteger b) { «¦return »b.negate(); }",
        "A(Map m) { m.clear();«¦ return m.get(1);» }",
        "void f(Map m) { m.clear();«¦ return m.get(1);» }",
        "void f(Map m) { «System.out.println(m.get(1))¦return m.get(1)»; }",
        "void f(BigInteger b) { «¦b = »b.intValue(); }",
        "int f() { return «words¦names».size(); }",
        "void f() { «put¦say»(n); }",
        "void f() { while («true¦false») put(n); }",
        "A(int k) { «put¦A»(k); }",
    ];
    assert_not_offered("java", frame, solution, &rows);
    let rows = [
        (1, "void f(BigInteger b) { «¦top = »top.add(b); }"),
        (4, "int f() { return top.intValue()«¦ + 1»; }"),
    ];
    assert_mended("java", frame, solution, &rows);
}
