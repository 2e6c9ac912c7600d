//! One expression, loop header or simple statement of a solution's, with the student's names in it.

use super::ChangeKind;
use super::alignment::{in_common, item, likeness};
use super::code::{Base, Code, Node, Role, Type, leaves, lexemes, neighbour, power};
use super::mapping::Likenesses;
use super::naming::Naming;
use super::offers::Offers;
use crate::language::rules::Grammar;

/// Anything longer would be supplying the solution.
const MOST_TOKENS: usize = 40;

/// How many of a solution's pieces are tried in the place of one of the student's.
const MOST_PIECES: usize = 4;

/// In how many places a missing statement is tried.
const MOST_PLACES: usize = 4;

/// Of a very long file, only this many pieces are compared.
const MOST_COMPARED: usize = 400;

/// One piece can take the place of another of its sort.
#[derive(Clone, Copy, PartialEq)]
enum Sort {
    Test,
    Value,
    /// What a loop goes through.
    Sequence,
    /// The start, the test and the step of a `for` loop.
    Header,
    Statement,
    /// An `if` around a statement or two. It is only ever added.
    Guard,
}

struct Piece<'a> {
    sort: Sort,
    /// Only a header has more than one.
    nodes: Vec<Node<'a>>,
    outline: Vec<u8>,
}

pub fn offer(code: &Code, solutions: &[Code], offers: &mut Offers) {
    let own = pieces(code);
    let gaps = gaps(code);
    for solution in solutions {
        let likenesses = Likenesses::between(solution, code);
        let mut theirs = pieces(solution);
        theirs.retain(|it| it.outline.len() <= MOST_TOKENS);
        for site in own.iter().filter(|it| it.sort != Sort::Guard) {
            replace_piece(site, &theirs, &likenesses, offers);
            if site.sort == Sort::Test && site.nodes[0].is_condition() {
                extend_test(site.nodes[0], &theirs, &likenesses, offers);
            }
        }
        for piece in theirs
            .iter()
            .filter(|it| matches!(it.sort, Sort::Statement | Sort::Guard))
        {
            let count = |all: &[Piece]| all.iter().filter(|it| it.outline == piece.outline).count();
            add_statement(
                piece,
                count(&own) < count(&theirs),
                &gaps,
                &likenesses,
                offers,
            );
        }
    }
}

/// A node's tokens without its variables' names, its strings' words or its brackets.
fn outline(node: Node) -> Vec<u8> {
    let names: Vec<usize> = node
        .descendants()
        .filter(|it| it.variable().is_some())
        .map(Node::start)
        .collect();
    let mut outline = Vec::new();
    for token in node.tokens() {
        match token.text {
            "(" | ")" | "{" | "}" | ";" => {}
            _ if names.binary_search(&token.start).is_ok() => outline.push(b'_'),
            text if text.ends_with('"') => outline.push(b'"'),
            text => outline.push(item(text)),
        }
    }
    outline
}

fn pieces<'a>(code: &'a Code) -> Vec<Piece<'a>> {
    let mut pieces = Vec::new();
    for node in code.nodes().filter(|it| !it.is(Role::Mark)) {
        let Some(sort) = sort_of(node).filter(|_| pieces.len() < MOST_COMPARED) else {
            continue;
        };
        let nodes = match sort {
            Sort::Header => header_of(node),
            Sort::Guard => node
                .child("condition")
                .into_iter()
                .chain(node.body())
                .collect(),
            _ => vec![node],
        };
        let outline = nodes.iter().flat_map(|it| outline(*it)).collect();
        if !nodes.is_empty() {
            let nodes = if sort == Sort::Guard {
                vec![node]
            } else {
                nodes
            };
            pieces.push(Piece {
                sort,
                nodes,
                outline,
            });
        }
    }
    pieces
}

fn sort_of(node: Node) -> Option<Sort> {
    let parent = node.parent();
    let is_simple = |it: &Node| {
        matches!(it.role(), Role::Simple | Role::Return | Role::Jump)
            && it.first().is_none_or(|it| !it.role().is_control())
            && !(it.is(Role::Simple) && it.first().is_none_or(|it| it.is(Role::Text)))
    };
    let is_argument = parent.is(Role::Arguments) && !node.is(Role::Text) && node.operator() != "&";
    if node.is(Role::Parentheses) && !node.is_stored() && !parent.is(Role::Return)
        || node.kind().contains("initializer")
    {
        None
    } else if node.is_condition() || node.user().is_logic() && node.power() != node.user().power() {
        Some(Sort::Test)
    } else if parent.is(Role::ForEach) && matches!(node.field(), "right" | "value") {
        Some(Sort::Sequence)
    } else if node.is_stored() || parent.is(Role::Return) || is_argument || node.is_subscript() {
        let is_step = parent.field() == "update" || node.kind() == "keyword_argument";
        (!is_step).then_some(Sort::Value)
    } else if node.is(Role::For) {
        Some(Sort::Header)
    } else if node.is(Role::If) {
        let inside = node.body()?.statements();
        let is_small = (1..=2).contains(&inside.len()) && inside.iter().all(is_simple);
        (is_small && node.is_statement()).then_some(Sort::Guard)
    } else {
        (node.is_statement() && is_simple(&node)).then_some(Sort::Statement)
    }
}

/// The test, the start and the step, or nothing if one is missing.
fn header_of(header: Node) -> Vec<Node> {
    let first = header.first().filter(|it| it.field().starts_with("init"));
    let start = first.and_then(|it| it.descendants().find(|it| it.is_stored()));
    let parts = [header.child("condition"), start, header.child("update")];
    parts.into_iter().collect::<Option<_>>().unwrap_or_default()
}

fn tokens_of(text: &str) -> Vec<u8> {
    let tokens = lexemes(text).into_iter().map(|range| &text[range]);
    tokens
        .filter(|it| !matches!(*it, "(" | ")" | ";"))
        .map(item)
        .collect()
}

fn can_replace(piece: &Piece, site: &Piece) -> bool {
    let (theirs, ours) = (piece.nodes[0], site.nodes[0]);
    piece.sort == site.sort
        && match site.sort {
            Sort::Value => {
                // A lone name or number has been offered already, and so has one in an index.
                let is_worked_out = piece.outline.len() > 1 || site.outline.len() > 2;
                let is_placed_alike = theirs.is_subscript() == ours.is_subscript()
                    && theirs.is_in_loop_header() == ours.is_in_loop_header();
                is_worked_out && is_placed_alike && can_stand_for(theirs, ours.value_type())
            }
            Sort::Test => {
                theirs.statement().is(Role::For) == ours.statement().is(Role::For)
                    && (ours.is_condition() || !theirs.is_logic() || ours.is_logic())
            }
            Sort::Statement => {
                theirs.role() == ours.role()
                    && theirs.only_prints() == ours.only_prints()
                    && returns_suit(theirs, ours)
            }
            _ => true,
        }
}

fn can_stand_for(value: Node, wanted: Type) -> bool {
    let found = value.value_type();
    let is_lossy = found.is(Base::Real) && !wanted.is(Base::Real);
    match value.code.grammar {
        Grammar::Python => found.fits(wanted) || found.is_number() && wanted.is_number(),
        Grammar::Java if is_lossy => false,
        _ => found == wanted || found.is_number() && wanted.is_number(),
    }
}

/// Whether whatever a statement returns can be returned from a place.
fn returns_suit(statement: Node, place: Node) -> bool {
    let name = place
        .enclosing(Role::Function)
        .and_then(Node::declared_name);
    let mut returns = statement.descendants().filter(|it| it.is(Role::Return));
    returns.all(|it| match (it.first(), name.map(Node::value_type)) {
        (_, None) => false,
        _ if place.code.is_python() => true,
        (Some(value), Some(result)) => {
            value.value_type() == Type::UNKNOWN || can_stand_for(value, result)
        }
        (None, Some(result)) => result.is(Base::Nothing),
    })
}

fn replace_piece(site: &Piece, theirs: &[Piece], likenesses: &Likenesses, offers: &mut Offers) {
    let place = site.nodes[0];
    let mut ranked: Vec<(usize, &Piece)> = Vec::new();
    for piece in theirs.iter().filter(|it| can_replace(it, site)) {
        let is_used_alike = piece.nodes[0].statement().role() == place.statement().role();
        ranked.push((
            likeness(&piece.outline, &site.outline) + 15 * usize::from(is_used_alike),
            piece,
        ));
    }
    ranked.sort_by_key(|(score, _)| std::cmp::Reverse(*score));
    let old: Vec<u8> = site
        .nodes
        .iter()
        .flat_map(|it| tokens_of(it.text()))
        .collect();
    let mut found = Vec::new();
    for (_, piece) in ranked.into_iter().take(2 * MOST_PIECES) {
        for (rank, naming) in likenesses
            .namings(&piece.nodes, place, Some(place))
            .iter()
            .enumerate()
        {
            let texts: Vec<String> = piece.nodes.iter().map(|it| naming.write(*it)).collect();
            let new: Vec<u8> = texts.iter().flat_map(|it| tokens_of(it)).collect();
            if new == old
                && rank == 0
                && naming.score >= 90
                && (site.sort != Sort::Value || old.len() > 2)
            {
                // The solution has the same, so this piece is probably right.
                found.push((0, piece, Vec::new()));
            } else if new != old {
                found.push((cost_of(&old, &new, naming) + rank as u8, piece, texts));
            }
        }
    }
    found.sort_by_key(|(cost, ..)| *cost);
    found.dedup_by(|a, b| a.2 == b.2);
    let doubt = if found.first().is_some_and(|it| it.0 == 0) {
        2
    } else {
        0
    };
    for (cost, piece, texts) in found
        .into_iter()
        .filter(|it| it.0 + doubt <= 9)
        .take(MOST_PIECES)
    {
        let mut edits = Vec::new();
        for ((own, text), borrowed) in site.nodes.iter().zip(texts).zip(&piece.nodes) {
            let is_loose = own.needs_parentheses(borrowed.power());
            edits.push(own.becomes(if is_loose {
                format!("({text})")
            } else {
                own.indented(&text)
            }));
        }
        offers.repeatable(ChangeKind::Borrowed, place, cost + doubt, edits);
    }
}

/// The more of the student's tokens stay, the likelier it is what they meant.
fn cost_of(old: &[u8], new: &[u8], naming: &Naming) -> u8 {
    let kept = in_common(old, new);
    let changed = old.len().max(new.len()) - kept;
    let by_share = match likeness(old, new) {
        80.. => 3,
        60.. => 4,
        45.. => 6,
        25.. => 7,
        _ => 8,
    };
    by_share + u8::from(changed > 4) + u8::from(naming.score < 70)
}

/// A part of a condition that the student left out.
fn extend_test(test: Node, theirs: &[Piece], likenesses: &Likenesses, offers: &mut Offers) {
    let (and, or) = if test.code.is_python() {
        ("and", "or")
    } else {
        ("&&", "||")
    };
    let own = tokens_of(test.text());
    let mut found = Vec::new();
    for piece in theirs
        .iter()
        .filter(|it| it.sort == Sort::Test && it.outline.len() <= MOST_TOKENS / 2)
    {
        let (part, user) = (piece.nodes[0], piece.nodes[0].user());
        let is_joined = user.is_logic();
        if !is_joined
            && (test.statement().is(Role::For) || part.statement().is(Role::For) || part.is_logic())
        {
            continue;
        }
        let Some(naming) = likenesses
            .namings(&piece.nodes, test, Some(test))
            .into_iter()
            .next()
        else {
            continue;
        };
        let text = naming.write(part);
        let new = tokens_of(&text);
        if new.is_empty() || own.windows(new.len()).any(|it| it == new) {
            continue;
        }
        if is_joined {
            let cost = if likeness(&outline(user), &outline(test)) >= 50 {
                4
            } else {
                6
            };
            let is_loose = part.power() < user.power();
            let text = if is_loose { format!("({text})") } else { text };
            found.push((
                cost,
                user.operator(),
                text,
                user.first() == Some(part.wrapped()),
            ));
        } else {
            // The solution may deal with the case in an `if` of its own.
            if part.operator() == "==" {
                found.push((6, and, text.replacen("==", "!=", 1), false));
            }
            found.push((7, and, text.clone(), false));
            found.push((7, or, text, false));
        }
    }
    found.sort_by_key(|(cost, ..)| *cost);
    for (cost, operator, text, is_first) in found.into_iter().take(MOST_PIECES + 1) {
        let is_loose = operator == and && test.power() < power::AND;
        let edits = if is_first && !is_loose {
            test.surrounded(&(text + &test.code.spaced(operator)), "")
        } else {
            test.followed_by(operator, &text)
        };
        offers.add(ChangeKind::Borrowed, cost, edits);
    }
}

/// A place where a statement stands, or could.
struct Gap<'a> {
    /// The statement after it, or at the end of a block the one before.
    beside: Node<'a>,
    is_at_end: bool,
    before: Vec<u8>,
    after: Vec<u8>,
    loops: usize,
}

impl<'a> Gap<'a> {
    fn new(beside: Node<'a>, previous: Option<Node>, next: Option<Node>) -> Self {
        let head = |node: Node| {
            let mut head = outline(node.child("condition").unwrap_or(node));
            head.truncate(12);
            head.insert(0, node.role() as u8);
            head
        };
        let owner = beside.parent().parent();
        Self {
            beside,
            is_at_end: next.is_none(),
            before: previous.map_or_else(|| vec![owner.role() as u8; 3], head),
            after: next.map(head).unwrap_or_default(),
            loops: beside.ancestors().filter(|it| it.role().is_loop()).count(),
        }
    }

    fn likeness(&self, other: &Gap) -> usize {
        let function = |gap: &Gap| {
            gap.beside
                .enclosing(Role::Function)
                .map(|it| it.name().to_owned())
        };
        likeness(&self.before, &other.before)
            + likeness(&self.after, &other.after)
            + 60 * usize::from(self.loops == other.loops)
            + 30 * usize::from(function(self) == function(other))
    }
}

fn gaps<'a>(code: &'a Code) -> Vec<Gap<'a>> {
    let mut gaps = Vec::new();
    for block in code
        .all(Role::Block)
        .into_iter()
        .filter(|it| !it.parent().is(Role::Class))
    {
        let mut previous = None;
        for statement in block.statements() {
            if !statement.is(Role::Function) {
                gaps.push(Gap::new(statement, previous, Some(statement)));
            }
            previous = Some(statement);
        }
        if let Some(last) = previous.filter(|it| !leaves(*it)) {
            gaps.push(Gap::new(last, previous, None));
        }
    }
    gaps.truncate(MOST_COMPARED);
    gaps
}

fn add_statement(
    piece: &Piece,
    is_lacking: bool,
    gaps: &[Gap],
    likenesses: &Likenesses,
    offers: &mut Offers,
) {
    let statement = piece.nodes[0];
    let siblings = statement.parent().statements();
    let index = siblings
        .iter()
        .position(|it| *it == statement)
        .unwrap_or_default();
    let previous = index.checked_sub(1).map(|it| siblings[it]);
    let home = Gap::new(statement, previous, siblings.get(index + 1).copied());
    let must_be_last = piece.sort == Sort::Statement && leaves(statement);
    let needs_loop = statement.descendants().any(|it| it.is(Role::Jump));
    let mut ranked: Vec<(usize, &Gap)> = Vec::new();
    for gap in gaps
        .iter()
        .filter(|it| (it.is_at_end || !must_be_last) && (it.loops > 0 || !needs_loop))
    {
        let is_in_function = gap.beside.enclosing(Role::Function).is_some();
        let is_placed_alike = is_in_function == statement.enclosing(Role::Function).is_some()
            || gap.beside.code.is_python();
        if is_placed_alike && returns_suit(statement, gap.beside) {
            ranked.push((gap.likeness(&home), gap));
        }
    }
    ranked.sort_by_key(|(score, _)| std::cmp::Reverse(*score));
    let end = statement
        .body()
        .filter(|_| piece.sort == Sort::Guard)
        .unwrap_or(statement)
        .end();
    let places = if is_lacking { MOST_PLACES } else { 1 };
    let named = ranked.into_iter().take(3 * places).filter_map(|(_, gap)| {
        let place = if gap.is_at_end {
            gap.beside.descendants().last()?
        } else {
            gap.beside
        };
        let parts: Vec<Node> = statement
            .parts()
            .into_iter()
            .filter(|it| it.end() <= end)
            .collect();
        let mut namings = likenesses.namings(&parts, place, None);
        namings.retain(|it| it.is_known_in(gap.beside.parent()));
        (!namings.is_empty()).then_some((gap, namings))
    });
    for (place_rank, (gap, namings)) in named.take(places).enumerate() {
        for (rank, naming) in namings
            .iter()
            .enumerate()
            .take(if is_lacking { 3 } else { 1 })
        {
            let text = naming.write_up_to(statement, end);
            let neighbours = [Some(gap.beside), neighbour(gap.beside, -1)];
            if neighbours
                .iter()
                .flatten()
                .any(|it| tokens_of(it.text()) == tokens_of(&text))
            {
                continue;
            }
            let edits = match gap.is_at_end {
                true => gap.beside.followed_by_statement(&text),
                false => gap.beside.preceded_by_statement(&text),
            };
            let cost = if is_lacking { 5 } else { 8 } + place_rank.div_ceil(2) + rank;
            offers.add(ChangeKind::Borrowed, cost as u8, edits);
        }
    }
}
