//! A loop that goes on reading when the input has ended: `while (1) { scanf("%d", &n); … }` →
//! `while (1) { if (scanf("%d", &n) != 1) break; … }`

use crate::changes::cost::{CLASSIC, COMMON, DOUBT, POSSIBLE};
use crate::changes::offers::Offers;
use crate::changes::specifiers::Format;
use crate::syntax::{Edit, Grammar, Node, Role, insert, replace};

/// How many of a loop's reads are tried as the one that meets the end.
const MOST_READS: u8 = 2;

pub fn offer(repeat: Node, offers: &mut Offers) {
    let test = repeat.child("condition").map(Node::bare);
    let is_endless = test.is_none_or(Node::is_always_true);
    if !(repeat.is(Role::While) || repeat.is(Role::For) && is_endless) {
        return;
    }
    // At the end of the input `scanf` gives -1, which is true.
    if let Some(test) = test
        && let Some(count) = values_read(test)
    {
        offers.slip(test, CLASSIC, test.followed_by("==", &count.to_string()));
    }
    // A `break` that stood any deeper might belong to something else.
    let statements = repeat.inner_statements();
    let reads = statements.into_iter().filter_map(|statement| {
        let is_own = |node: &Node| node.is_input() && node.statement() == statement;
        Some((statement, statement.descendants().find(is_own)?))
    });
    for (rank, (statement, read)) in (0..MOST_READS).zip(reads) {
        let cost = if is_endless { COMMON } else { POSSIBLE } + 2 * rank * DOUBT;
        match (test, has_next(read)) {
            (Some(test), Some(more)) if is_endless && rank == 0 => {
                offers.token(cost, vec![test.becomes(more)]);
            }
            (_, Some(more)) => {
                let guard = format!("if (!{more}) break;");
                offers.statement(cost, statement.preceded_by_statement(&guard));
            }
            _ => offers.statement(cost, stop_at_end(statement, read).unwrap_or_default()),
        }
    }
}

/// What `scanf` gives when it has read everything that it was asked for.
fn values_read(call: Node) -> Option<usize> {
    let format = call.arguments().into_iter().find_map(Format::of)?;
    format.is_input.then_some(format.values.len())
}

/// The test of whether one of a `Scanner`'s methods has anything to read.
fn has_next(read: Node) -> Option<String> {
    let scanner = read.receiver()?;
    let method = match read.called() {
        _ if read.code.grammar != Grammar::Java => return None,
        "nextLine" => "hasNextLine",
        "next" | "nextInt" | "nextLong" | "nextDouble" | "nextFloat" => "hasNext",
        _ => return None,
    };
    Some(format!("{}.{method}()", scanner.text()))
}

/// Leaves the loop when a read has found nothing, in the way that its function tells of that.
fn stop_at_end(statement: Node, read: Node) -> Option<Vec<Edit>> {
    let code = read.code;
    let test_stored = |guard: &dyn Fn(&str) -> String| {
        let name = read.parent().first().filter(|_| read.is_stored())?;
        Some(statement.followed_by_statement(&guard(name.text())))
    };
    let equals = code.spaced("==");
    match read.called() {
        "input" => Some(catch_end(statement)),
        "readline" => {
            test_stored(&|name| format!("if not {name}:\n{}break", statement.parent().step()))
        }
        "readLine" => test_stored(&|name| format!("if ({name}{equals}null) break;")),
        "getchar" => test_stored(&|name| format!("if ({name}{equals}EOF) break;")),
        _ if read.parent() != statement || !statement.is(Role::Simple) => None,
        "scanf" => {
            let end = format!("{}{}) break", code.spaced("!="), values_read(read)?);
            Some(read.surrounded("if (", &end))
        }
        // `cin >> n`
        "" => Some(read.surrounded("if (!(", ")) break")),
        // C's `getline` gives a count, and C++'s gives the stream.
        "getline" if code.grammar == Grammar::C => None,
        _ => Some(read.surrounded("if (!", ") break")),
    }
}

/// Puts a statement of Python's in a `try` that leaves the loop.
fn catch_end(statement: Node) -> Vec<Edit> {
    let (code, body) = (statement.code, statement.parent());
    let step = body.step();
    let handler = format!("except EOFError:\n{step}break");
    if body.starts_line() {
        let margin = statement.indentation();
        let closing = statement.followed_by_statement(&handler);
        if closing.is_empty() {
            return closing;
        }
        let opening = format!("{margin}try:{}", code.newline);
        let opening = vec![insert(statement.start() - margin.len(), opening)];
        return [
            opening,
            statement.reindented(&[margin, step].concat()),
            closing,
        ]
        .concat();
    }
    // The body is on the line of the `while`.
    let colon = code.text[..body.start()].trim_end().len();
    let deeper = |lines: String| body.indented(&lines.replace('\n', &format!("\n{step}")));
    vec![
        replace(colon..body.start(), deeper(format!("\ntry:\n{step}"))),
        insert(body.end(), deeper(format!("\n{handler}"))),
    ]
}
