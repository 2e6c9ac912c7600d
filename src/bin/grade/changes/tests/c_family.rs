use super::*;

const FRAME: &str = "int size(int a[], int n) { return n; }\n\
    int main() {\n  int n, m, i, j, t = 0, a[9], g[9][9];\n  float x;\n  char c, s[9], w[9];\n  \
    scanf(\"%d %d\", &n, &m);\n  @\n  return 0;\n}\n";

#[test]
fn operators_and_numbers() {
    let rows = [
        (1, "for (i = 0; i «<=¦<» n; i++) t += i;"),
        (2, "for (i = «1¦0»; i < n; i++) t += i;"),
        (2, "for (i = 0; i < n«¦ - 1»; i++) t += i;"),
        (2, "for (j = i«¦ + 1»; j < n; j++) t++;"),
        (2, "t = a[n« + 1¦»];"),
        (1, "if (n «=¦==» 1) t = 1;"),
        (2, "if (n > 0 «&&¦||» m > 0 «&&¦||» t > 0) t = 1;"),
        (1, "if (n «<¦<=» m || m «<¦<=» t) t = 1;"),
        (2, "if (n «<=¦<» 1 || n «>=¦>» 9) t = 1;"),
        (1, "if (1 < n«¦ && n» < 9) t = 1;"),
        (2, "if (n == 1 || «¦n == »2) t = 1;"),
        (2, "if (n == «'0'¦0») t = 1;"),
        (3, "if («¦!»t) t = 1;"),
        (2, "x = n / «2¦2.0»;"),
        (2, "x = «¦(double) »n / m;"),
        (2, "x = «¦(»n + m«¦)» / 2;"),
        (3, "x = n / «¦(»2 * x«¦)»;"),
        (1, "t = «n ^ 2¦pow(n, 2)» + «m ^ 2¦pow(m, 2)»;"),
        (1, "x = «abs¦fabs»(x);"),
        (3, "x = «¦fabs(»x - n«¦)»;"),
        (2, "t «=+¦+=» n;"),
        (4, "t = s[i]«¦ - '0'»;"),
        (4, "if (n > 0« && m > 0¦») t = 1;"),
        (6, "for (i = «0¦n - 1»; i «< n¦>= 0»; i«++¦--») t = a[i];"),
    ];
    assert_mended("c", FRAME, "", &rows);
}

#[test]
fn things_in_the_wrong_order() {
    let rows = [
        (1, "int k; int b[«k¦1000»]; scanf(\"%d\", &k); t = b[0];"),
        (1, "int b[9]«¦ = {0}»; b[n]++;"),
        (
            6,
            "if («n < m¦n > m») t = 1; else if («n > m¦n < m») t = 2;",
        ),
        (
            5,
            "«if (!n) return 1;\n  ¦»if (!m) return 2;«¦\n  if (!n) return 1;»",
        ),
        (
            4,
            "«scanf(\"%d\", &t);\n  ¦»j = 0;\n  scanf(\"%d\", &i);«¦\n  scanf(\"%d\", &t);»",
        ),
    ];
    assert_mended("c", FRAME, "", &rows);
}

#[test]
fn a_slip_is_mended_in_each_copy_of_its_expression() {
    let row = "for (j = 0; j < «n¦m»; j++) t++; for (i = 0; i < n; i++) \
               for (j = 1; j < «n¦m»; j++) t--;";
    assert_mended("c", FRAME, "", &[(5, row)]);
}

#[test]
fn names_and_their_order() {
    let rows = [
        (
            3,
            "for (i = 0; i < n; i++) for (j = 0; j < m; j++) t += a[«i¦j»];",
        ),
        (4, "t = «n¦m» * «n¦m»;"),
        (4, "t = «n - m¦m - n»;"),
        (3, "«t = a[i]¦a[i] = t»;"),
        (3, "t = g«[i][j]¦[j][i]»;"),
        (3, "printf(\"%d %d\", «n, m¦m, n»);"),
        (1, "t = size(a«[n]¦», n);"),
        (2, "if («s == w¦strcmp(s, w) == 0») t = 1;"),
    ];
    assert_mended("c", FRAME, "", &rows);
    let rows = [
        (
            4,
            "struct p { int x; int y; }; int f(struct p q) { return q.«x¦y»; }",
        ),
        (2, "void f(int *p) { «*p++¦(*p)++»; }"),
        (2, "void f(int *p) { «¦*»p = 3; }"),
        (2, "void f(int *p) { } void g() { int n; f(«¦&»n); }"),
        (
            1,
            "int f(int n) { if (n < 1) return 1; «¦return »f(n - 1); }",
        ),
    ];
    assert_mended("c", "@", "", &rows);
}

#[test]
fn formats_and_declarations() {
    let rows = [
        (1, "scanf(\"%d %d\", «¦&»i, «¦&»j);"),
        (1, "scanf(\"%«d¦f»\", &x);"),
        (2, "scanf(\"«¦ »%c\", &c);"),
        (1, "printf(\"%d\", «&¦»n);"),
        (2, "printf(\"%.1f\"«¦, x»);"),
        (2, "printf(\"%«¦.3»f and %«¦.3»f\", x, x);"),
        (1, "int sum«¦ = 0»; sum += n;"),
        (2, "int y; «¦scanf(\"%d\", &y); »t = y;"),
        (3, "int b[«9¦10»]; b[n] = 1;"),
        (4, "«int¦long long» p = n * m; printf(\"%«d¦lld»\", p);"),
        (
            4,
            "int k«,¦; double» mean; mean = x / n; printf(\"%«d¦lf» %d\", mean, k);",
        ),
        (2, "if (n) { «int ¦»t = 1; }"),
    ];
    assert_mended("c", FRAME, "int main() { printf(\"%.3f\", 1.0); }", &rows);
    let rows = [(1, "«void¦int» main() { puts(\"a\");«¦ return 0;» }")];
    assert_mended("c", "@", "", &rows);
}

#[test]
fn statements() {
    let rows = [
        (1, "for (i = 0; i < n; i++)«;¦» { t += i; }"),
        (2, "if (n)\n    «¦{ »t = 1;\n    m = 2;«¦ }»"),
        (2, "t = 1;\n«  printf(\"%d\", t);\n¦»  m = 1;"),
        (2, "if (n > 9) t = 1;\n  «¦else »if (n > 5) t = 2;"),
        (
            1,
            "«¦int kept = a[i];\n  »a[i] = a[j];\n  a[j] = «a[i]¦kept»;",
        ),
        (3, "if (n > 9) t = 1;\n  «¦else »t = 2;"),
        (3, "«if¦while» (n > 9) n /= 10;"),
        (
            4,
            "while (n--) {\n    if (a[n]) {\n      t = n;«¦\n      break;»\n    }\n  }",
        ),
        (
            3,
            "switch (n) { case 1: t = 1;«¦ break;» case 2: t = 2;«¦ break;» }",
        ),
        (3, "while (n--) {\n    «¦t = 0;\n    »while (m--) t++;\n  }"),
        (
            3,
            "while (n--) {\n    t++;\n«    m = t;\n¦»  }«¦\n  m = t;»",
        ),
        (4, "«t = n;\n  n++;¦n++;\n  t = n;»"),
        (4, "while (i < n) { t += i;«¦ i += 1;» }"),
        (3, "while (n--) { if (a[n] > t) { j = n;«¦ t = a[n];» } }"),
        (4, "while (n--) putchar(c);«¦\n  printf(\"\\n\");»"),
    ];
    assert_mended("c", FRAME, "", &rows);
}

#[test]
fn pieces_of_a_solution_take_the_students_names() {
    let solution = "int main() {\n  int year, day;\n  scanf(\"%d %d\", &year, &day);\n  \
        if (day < 1) {\n    puts(\"None\");\n    return 0;\n  }\n  \
        if (year % 4 == 0 && year % 100 != 0) printf(\"Leap year %d\", year);\n  \
        day = (day + 6) % 7;\n  return 0;\n}";
    let rows = [
        (4, "if (n % 4 == 0«¦ && n % 100 != 0») t = 1;"),
        (2, "if (n % «40¦4» == 0) t = 1;"),
        (5, "m = «m + 6¦(m + 6) % 7»;"),
        (5, "«¦m %= 7;\n  »t = m + 1;"),
        (1, "printf(\"«leap¦Leap year» %i\\n\", n);"),
        (
            6,
            "«¦if (m < 1) {\n    puts(\"None\");\n    return 0;\n  }\n  »m = (m + 6) % 7;",
        ),
    ];
    assert_mended("c", FRAME, solution, &rows);
}

#[test]
fn messages_take_a_solutions_words() {
    let solution = r#"int main() { printf("Size? "); printf("Go on. ");
        puts("Size is 1"); puts("Size is 2"); puts("Size is 3"); puts("Size is 4"); puts("Too big"); }"#;
    let rows = [
        (
            4,
            r#"puts("Size is 1"); puts("Size is 2"); puts("Size is 3"); puts("Size is 4");
            puts("Size? Go on. "); puts("«Size is 9¦Too big»");"#,
        ),
        (1, r#"puts("Size?«  ¦ »Go on. ");"#),
        // A string that does the work of two is left as it is.
        (
            2,
            r#"puts("Size? Go on. "); puts("«Sise¦Size» is 1"); puts("Too «bog¦big»");"#,
        ),
        (
            5,
            "if (n < 1) printf(\"%d\", n);\n  «¦else »if (n == 1) printf(\"%d\", m);\
            «¦\n  else { printf(\"Size? \"); }»",
        ),
    ];
    assert_mended("c", FRAME, solution, &rows);
}

#[test]
fn what_cannot_compile_is_not_offered() {
    let rows = [
        "t = «n¦a»;",
        "t = «n¦later»; int later = 1;",
        "{ int inner = 1; } t = «n¦inner»;",
        "x = x «/¦%» 2;",
        "printf(\"%«d¦f»\", n);",
        "«int¦double» k = n + 1; t = a[k];",
    ];
    assert_not_offered("c", FRAME, "", &rows);
}

#[test]
fn cpp() {
    let rows = [
        (2, "void f(vector<int> «¦&»v) { v[0] = 1; }"),
        (3, "int f(vector<int> v, int i) { return v[i«¦ - 1»]; }"),
        (
            2,
            "void f(vector<int> v) { for (int i = 0; i < v.size()«¦ - 1»; i++) g(i); }",
        ),
        (3, "void f(int n) { cout << n«¦ << \"\\n\"»; }"),
        (4, "void f(int n) { std::cout << n« << std::endl¦»; }"),
        (1, "void f(int n) { cout << \"«total ¦Total: »\" << n; }"),
        (1, "class A { int n; void set(int n) { «¦this->»n = n; } };"),
        (2, "int f() { int n; «¦std::cin >> n; »return n; }"),
    ];
    assert_mended("cpp", "@", "void f() { cout << \"Total: \"; }", &rows);
}
