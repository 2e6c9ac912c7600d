use super::*;

const FRAME: &str = "def f(items, n):\n    total = 0\n    @\n    return total\n";

#[test]
fn tokens() {
    let rows = [
        (1, "total = n «/¦//» 2"),
        (4, "total += n; print('Total:', «'total'¦total»)"),
        (1, "total = n «^¦**» 2"),
        (2, "for i in range(1, n«¦ + 1»): total += i"),
        (3, "for i in range(«n¦1, n + 1»): total += i"),
        (2, "for i in «items¦range(len(items))»: total += items[i]"),
        (3, "for x in items«¦[:]»: items.remove(x)"),
        (3, "if n «¦not »in items: total = 1"),
        (3, "if «items == []¦not items»: total = 1"),
        (1, "«items = ¦»items.sort()"),
        (2, "total = «items.sort()¦sorted(items)»"),
        (1, "«¦items = »sorted(items)"),
        (3, "items.sort(«¦reverse=True»)"),
        (1, "items.append«[n]¦(n)»"),
        (1, "total = n.lower«¦()»"),
        (2, "items.«apend¦append»(n)"),
        (2, "total = n.«startwith¦startswith»('a')"),
        (5, "print(f\"{n:.«2¦0»f}\")"),
        (2, "n = «¦int(»input()«¦)»"),
        (1, "print(\"Sum \" + «¦str(»total«¦)»)"),
        (1, "total = «totl¦total» + 1"),
        (3, "if «x¦n» not in items:\n        items.append(«x¦n»)"),
        (
            1,
            "«¦kept = items[0]\n    »items[0] = n\n    n = «items[0]¦kept»",
        ),
        (4, "print(n«¦, end=\"\"»)"),
        (2, "print(f\"{n:.«1¦3»f}\")"),
        (1, "print(f\"«mean¦Mean:» {n}\")"),
    ];
    assert_mended("python", FRAME, "x = 1\nprint(f'Mean: {x:.3f}')\n", &rows);
}

#[test]
fn statements_keep_valid_indentation() {
    let rows = [
        (2, "for x in a:\n        n += x\n    «    ¦»return n"),
        (3, "for x in a:\n        n += x\n    «¦    »print(n)"),
        (
            2,
            "if n > 9:\n        n = 1\n    «¦el»if n > 5:\n        n = 2",
        ),
        (4, "if n > 9:\n        n = 1\n    «¦else:\n        »n = 2"),
        (
            2,
            "for x in a:\n        if x:\n            return 1\n    «    else:\n            ¦»return 0",
        ),
        (2, "«print(n)¦return n»"),
        (3, "«¦return »Node(a, n)"),
        (1, "if n:\n        «¦return »f(a, n - 1)"),
        (2, "n += 1«¦\n    return n»"),
        (2, "if n:\n        «print(n)¦pass»\n    return n"),
        (4, "«¦if not a:\n        return 0\n    »return a[0]"),
        (4, "return «a[n // 2]¦a[len(a) // 2]»"),
    ];
    let solution = "def f(row, k):\n    return row[len(row) // 2]\n";
    assert_mended("python", "def f(a, n):\n    @\n", solution, &rows);
    for (_, row) in rows {
        let row = format!("def f(a, n):\n    {row}\n").replace('\n', "\r\n");
        assert!(mend("python", &row, solution).is_some(), "{row}");
    }
    let rows = ["for x in a:\n        n += x\n    «    ¦»break"];
    assert_not_offered("python", "def f(a, n):\n    @\n", "", &rows);
}

#[test]
fn classes() {
    let rows = [
        (1, "return «¦self.»size"),
        (1, "«¦self.»size = 0"),
        (4, "return self.«size¦most»"),
    ];
    let frame = "class A:\n    def __init__(self):\n        self.size = 0\n        self.most = 9\n    \
        def f(self):\n        @\n";
    assert_mended("python", frame, "", &rows);
}

#[test]
fn expressions_in_f_strings() {
    let solution = "def f(marks, k):\n    print(f'{sum(marks) / len(marks):.3f}')\n    \
        print(f'{marks[len(marks) // 2]:>6}', ', '.join(marks))\n";
    let rows = [
        (3, "{«max¦sum»(items) / len(items):.3f}"),
        (1, "{n «/¦//» 2}"),
        (4, "{total«¦ + 1»}"),
        (4, "{items[«n¦len(items)» // 2]}"),
        (6, "{«items[n]¦items[len(items) // 2]»} is the middle"),
        (2, "{n / 2«¦:.3f»}"),
        (2, "{n:.3«¦f»}"),
        (2, "{n:8.«1¦3»f}"),
        (5, "{n«¦:>6»}"),
    ];
    let frame = FRAME.replace('@', "print(f\"Got @\")");
    assert_mended("python", &frame, solution, &rows);
    let rows = [
        (1, "print(«¦f»\"Got {n}\")"),
        (2, "print(f\"{n:.«2¦4»f}\")"),
    ];
    assert_mended("python", FRAME, "print(round(1 / 3, 4))\n", &rows);
}

#[test]
fn what_goes_into_an_f_string_has_the_other_quotes() {
    let solution = "def f(s):\n    print(s.count(\"a\") + 1)\n";
    let rows = [(9, "«s.count('b') - 2¦s.count('a') + 1»")];
    assert_mended(
        "python",
        "def f(s):\n    print(f\"{@}\")\n",
        solution,
        &rows,
    );
}

#[test]
fn lists() {
    let rows = [
        (3, "for x in a:\n        b = b + «x¦[x]»"),
        (3, "c = «a[0]¦[a[0]]»\n    c.append(1)"),
        (3, "for x in a:\n        b.«pop¦remove»(x)"),
        (1, "for i in «len(range¦range(len»(a)): b.append(a[i])"),
        (4, "for i in range(len(a)): b.append(«i¦a[i]»)"),
        (5, "for x in a:\n        if x: return «x¦a.index(x)»"),
        (2, "for x in a:\n        print(«¦a.»index(x))"),
        (3, "for i in «¦reversed(»range(len(a))«¦)»: a.pop(i)"),
        (4, "for key in «a¦list(a)»: del a[key]"),
        (1, "if n in a« == True¦»: b.append(n)"),
        (1, "if «¦not »n in a« == False¦»: b.append(n)"),
        (3, "«b += ¦»b.append(n)"),
        (3, "«return b.remove(n)¦b.remove(n)\n    return b»"),
        (4, "return list(«set¦dict.fromkeys»(a))"),
        (3, "return sorted(a)«¦[:n]»"),
        (4, "return a[«n:¦:n»]"),
        (5, "return a[«¦:»n]"),
        (3, "return a[:n«¦ + 1»]"),
        (6, "return b«¦[::-1]»"),
        (3, "c = ()\n    return «c¦list(c)»"),
    ];
    assert_mended("python", "def f(a, n):\n    b = []\n    @\n", "", &rows);
}

#[test]
fn omissions() {
    let rows = [
        (
            4,
            "def f(a):\n  for i, x in enumerate(a):\n    if x: return i«¦\n  return len(a)»",
        ),
        (
            4,
            "def f(a):\n  «¦if not a:\n    return 0\n  »return max(a)",
        ),
        (
            5,
            "def f(a, n):\n  «¦if n == 0:\n    return []\n  »while a:\n    a.pop()\n    if len(a) == n: return a",
        ),
        (1, "«¦import math\n»print(math.pi)"),
        (1, "def f(): return 1\nprint(f«¦()»)"),
        (
            1,
            "class A:\n  def f(self): return 1\n  def g(self): return self.f«¦()»",
        ),
        (1, "s = input«¦()»"),
    ];
    assert_mended("python", "@\n", "", &rows);
    let rows = [
        "import math\n«¦import math\n»print(math.pi)",
        "«¦import math\n»import math\nprint(math.pi)",
        "a.sort(key=str.lower«¦()»)",
    ];
    assert_not_offered("python", "@\n", "", &rows);
}

#[test]
fn depths() {
    let rows = [
        (4, "for x in a:\n  n += x\n«  ¦»n *= 2\n«  ¦»print(n)"),
        (5, "for x in a:\n  if x:\n    n += x\n«    ¦»print(n)"),
        (6, "for x in a:\n  n += x\n«¦  »n *= 2\n«¦  »print(n)"),
        (3, "if a:\n  if n:\n    f()\n«  else:\n    ¦else:\n  »g()"),
        (3, "if a:\n  if n:\n    f()\n«else:\n  ¦  else:\n    »g()"),
        (
            3,
            "for x in a:\n  if x:\n    break\n«  else:\n    ¦else:\n  »n = 0",
        ),
        (
            4,
            "for x in a:\n«  n += x\n  if n > 9: break¦  if n > 9: break\n  n += x»",
        ),
    ];
    assert_mended("python", "a, n = [1], 0\n@\n", "", &rows);
    let rows = ["for x in a:\n  n += x\n«  ¦»n *= 2\n«  ¦»if n: break"];
    assert_not_offered("python", "a, n = [1], 0\n@\n", "", &rows);
}

#[test]
fn slips_with_totals_and_lists() {
    let rows = [
        (6, "for x in items: total += «x¦1»"),
        (1, "a = 'X'\n    b = «'X'¦'O'»\n    items.append('O')"),
        (5, "«items.sort()¦items = sorted(items)»"),
        (4, "«¦big = []\n    »for x in items: big.append(x)"),
        (4, "«¦count = 0\n    »for x in items: count += x"),
    ];
    assert_mended("python", FRAME, "", &rows);
}

#[test]
fn a_solutions_statement_takes_the_place_of_a_pass() {
    let solution = "def f(xs, k):\n    for x in xs:\n        if x > k:\n            return x\n";
    let frame = "def f(a, n):\n    for b in a:\n        if n < b:\n            @\n";
    assert_mended("python", frame, solution, &[(4, "«pass¦return b»")]);
}

#[test]
fn prints_that_were_left_in_go_together() {
    let row = "n = int(input())\n«print('got', n)\n¦»n *= 2\n«print(n)\n¦»print('Twice:', n)\n";
    assert_mended("python", "@", "print('Twice:', 2)", &[(3, row)]);
}

#[test]
fn a_slip_of_one_operator_is_not_borrowed_because_the_solution_has_the_right_one() {
    let solution = "def size(n):\n    return n * 3\n";
    let change = mend("python", "def size(n):\n    return n «+¦*» 3\n", solution);
    assert_eq!(change.unwrap().kind, ChangeKind::Token);
}
