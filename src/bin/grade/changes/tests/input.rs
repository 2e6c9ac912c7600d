use super::*;

#[test]
fn python_stops_at_the_end_of_the_input() {
    let rows = [
        (
            2,
            "while True:\n  «¦try:\n    »n = int(input())«¦\n  except EOFError:\n    break»\n  print(n)",
        ),
        (
            2,
            "while True:« ¦\n    try:\n        »print(input())«¦\n    except EOFError:\n        break»",
        ),
        (
            2,
            "while True:\n  s = sys.stdin.readline()«¦\n  if not s:\n    break»\n  print(s)",
        ),
    ];
    assert_mended("python", "import sys\n@\n", "", &rows);
}

#[test]
fn c_and_cpp_test_what_a_read_gives() {
    let rows = [
        (
            2,
            "while (1) { «¦if (»scanf(\"%d %d\", &a, &b)«¦ != 2) break»; f(a); }",
        ),
        (
            2,
            "for (;;) { «¦if (!»fgets(s, 9, stdin)«¦) break»; f(s); }",
        ),
        (
            2,
            "while (1) { a = getchar();«¦ if (a == EOF) break;» f(a); }",
        ),
        (1, "while (scanf(\"%d\", &a)«¦ == 1») f(a);"),
        (
            5,
            "while (!feof(stdin)) { «¦if (»scanf(\"%d\", &a)«¦ != 1) break»; f(a); }",
        ),
    ];
    let frame = "int main() { int a, b; char s[9]; @ }";
    assert_mended("c", frame, "", &rows);
    let rows = ["for (b = 0; b < 3; b++) { «¦if (»scanf(\"%d\", &a)«¦ != 1) break»; }"];
    assert_not_offered("c", frame, "", &rows);
    let rows = [
        (
            2,
            "while (true) { «¦if (!(»cin >> a >> b«¦)) break»; f(a); }",
        ),
        (
            2,
            "while (true) { «¦if (!»std::getline(std::cin, s)«¦) break»; f(s); }",
        ),
    ];
    assert_mended("cpp", "int main() { int a, b; string s; @ }", "", &rows);
}

#[test]
fn java_asks_whether_there_is_more() {
    let frame = "class A { void f(Scanner in, BufferedReader lines, int n) { @ } }";
    let solution = "class A { void f(Scanner in) { while (in.hasNext()) g(in.next()); } }";
    let rows = [
        (2, "while («true¦in.hasNext()») { n += in.nextInt(); }"),
        (2, "while («true¦in.hasNextLine()») { g(in.nextLine()); }"),
        (
            5,
            "while (n > 0) { «¦if (!in.hasNext()) break; »n = in.nextInt(); }",
        ),
        (
            2,
            "while (true) { String s = lines.readLine();«¦ if (s == null) break;» g(s); }",
        ),
    ];
    assert_mended("java", frame, solution, &rows);
    let rows = ["while (true«¦ && in.hasNext()») { n += in.nextInt(); }"];
    assert_not_offered("java", frame, solution, &rows);
}
