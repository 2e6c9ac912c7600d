use super::*;

const FRAME: &str = "def f(items, n):\n    total = 0\n    @\n    return total\n";

#[test]
fn tokens() {
    let rows = [
        (1, "total = n «/¦//» 2"),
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
        (2, "n = «¦int(»input()«¦)»"),
        (1, "print(\"Sum \" + «¦str(»total«¦)»)"),
        (1, "total = «totl¦total» + 1"),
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
