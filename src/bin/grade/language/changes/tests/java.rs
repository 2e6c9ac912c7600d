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
        (2, "s = s.substring(n«¦ + 1»);"),
        (2, "double mean = «¦(double) »t / n;"),
        (3, "t = Math.«min¦max»(n, m);"),
        (3, "boolean b = «true¦false»;"),
        (4, "t = «n¦m» + 2;"),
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
