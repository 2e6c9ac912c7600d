//! A statement that stands in the wrong place. In Python, some of these only change its
//! indentation.

use crate::changes::cost::{DOUBT, LIKELY, PLAUSIBLE, POSSIBLE, UNLIKELY, doubt_if};
use crate::changes::offers::Offers;
use crate::syntax::{Edit, Node, Origin, Role, first_branch, jumps_out, leaves, neighbour};

/// A longer statement is where its author meant it to be.
const MOST_TOKENS: usize = 60;
/// How many statements ahead a loop may be, for this one to belong in it.
const MOST_AHEAD: u8 = 3;

pub fn offer(statement: Node, offers: &mut Offers) {
    let only_declares = statement.is(Role::Declaration) && !statement.text().contains('=');
    if only_declares || statement.tokens().len() > MOST_TOKENS || statement.is(Role::Other) {
        return;
    }
    let owner = first_branch(statement.parent().parent());
    let mut mover = Mover {
        statement,
        text: statement.unindented(),
        previous: neighbour(statement, -1),
        next: neighbour(statement, 1),
        owner: (owner.role().is_control() && owner.is_statement()).then_some(owner),
        offers,
    };
    mover.leave_owner();
    mover.join_previous();
    mover.join_later_loop();
    mover.pass_next();
    mover.read_later();
    mover.end_the_round();
    mover.start_the_round();
    if statement.code.is_python() {
        mover.indent();
        mover.dedent();
    }
}

struct Mover<'a, 'offers, 'code> {
    statement: Node<'a>,
    text: String,
    previous: Option<Node<'a>>,
    next: Option<Node<'a>>,
    /// The loop or the `if` that it is directly in.
    owner: Option<Node<'a>>,
    offers: &'offers mut Offers<'code>,
}

/// People misplace the edge of a loop more often than that of an `if`.
fn cost_of_crossing(control: Node) -> u8 {
    if control.role().is_loop() {
        LIKELY
    } else {
        POSSIBLE
    }
}

impl<'a> Mover<'a, '_, '_> {
    fn put_before(&mut self, place: Node, cost: u8) {
        if !leaves(self.statement) {
            self.put(place, cost, place.preceded_by_statement(&self.text));
        }
    }

    fn put_after(&mut self, place: Node, cost: u8) {
        if !leaves(place) {
            self.put(place, cost, place.followed_by_statement(&self.text));
        }
    }

    fn put(&mut self, place: Node, cost: u8, mut edits: Vec<Edit>) {
        if !edits.is_empty() && can_go_beside(self.statement, place) {
            edits.push(self.statement.deleted());
            self.offers
                .statement(cost + doubt_if(self.statement.role().is_control()), edits);
        }
    }

    /// Its owner, unless that would be left empty, or a `break` would be left with no loop.
    fn owner_to_leave(&self) -> Option<Node<'a>> {
        let is_alone = self.previous.is_none() && self.next.is_none();
        let needs_it = |owner: &Node| owner.role().is_loop() && jumps_out(self.statement);
        self.owner.filter(|owner| !is_alone && !needs_it(owner))
    }

    fn is_in_loop(&self) -> bool {
        self.owner.is_some_and(|owner| owner.role().is_loop())
    }

    fn ends_owner(&self) -> bool {
        self.owner
            .is_some_and(|owner| owner.end() == self.statement.end())
    }

    /// `for (…) { add(); show(); }` → `for (…) { add(); } show();`, or to before the loop.
    fn leave_owner(&mut self) {
        let Some(owner) = self.owner_to_leave() else {
            return;
        };
        let cost = cost_of_crossing(owner);
        if !(self.statement.code.is_python() && self.ends_owner()) {
            self.put_after(owner, cost + 2 * doubt_if(self.next.is_some()));
        }
        self.put_before(owner, cost + 3 * doubt_if(self.previous.is_some()));
    }

    /// The loop or the `if` just before it, with the last statement of that.
    fn previous_control(&self) -> Option<(Node<'a>, Node<'a>)> {
        let control = self
            .previous
            .filter(|previous| previous.role().is_control())?;
        Some((control, last_body(control).statements().pop()?))
    }

    /// `while (…) { f(); } i++;` → `while (…) { f(); i++; }`
    fn join_previous(&mut self) {
        if let Some((control, last)) = self.previous_control()
            && !self.statement.code.is_python()
            && !self.statement.is(Role::Return)
        {
            self.put_after(last, cost_of_crossing(control) + DOUBT);
        }
    }

    /// `sum = 0; for (…) { … }` → `for (…) { sum = 0; … }`
    fn join_later_loop(&mut self) {
        for passed in 0..MOST_AHEAD {
            let later = neighbour(self.statement, isize::from(passed) + 1);
            if let Some(repeat) = later.filter(|later| later.role().is_loop())
                && let Some(&first) = repeat.inner_statements().first()
            {
                self.put_before(first, PLAUSIBLE + passed * DOUBT);
            }
        }
    }

    /// `a = b; t = a;` → `t = a; a = b;`
    fn pass_next(&mut self) {
        let statement = self.statement;
        if let Some(next) = self.next
            && can_order_matter(statement, next)
            && !next.is(Role::Function)
            && !statement.declares_what_is_used()
            && !leaves(statement)
        {
            self.put_after(next, PLAUSIBLE);
        }
    }

    /// Input that is read in the wrong order: `read(k); read(n); for (…) read(a[i]);` →
    /// `read(n); for (…) read(a[i]); read(k);`
    fn read_later(&mut self) {
        let statement = self.statement;
        if !reads_input(statement) || statement.role().is_control() {
            return;
        }
        let needs_it = |later: &Node| statement.variables().iter().any(|it| later.mentions(it));
        let later = (1..).map_while(|distance| neighbour(statement, distance));
        for place in Vec::from_iter(later.take_while(|later| !needs_it(later))) {
            if reads_input(place) {
                self.put_after(place, PLAUSIBLE);
            }
        }
    }

    /// `while (…) { i++; f(i); g(i); }` → `while (…) { f(i); g(i); i++; }`
    fn end_the_round(&mut self) {
        let statement = self.statement;
        if self.is_in_loop()
            && let Some(last) = statement.parent().statements().pop()
            && self.next.is_some_and(|next| next != last)
            && !statement.role().is_control()
            && !statement.declares_what_is_used()
        {
            self.put_after(last, UNLIKELY);
        }
    }

    /// A loop that asks whether to stop only at the end of a round always goes round once:
    /// `for (…) { f(); if (done) break; }` → `for (…) { if (done) break; f(); }`
    fn start_the_round(&mut self) {
        let statement = self.statement;
        let asks_to_stop = statement.role().is_control() && jumps_out(statement);
        if self.is_in_loop()
            && self.ends_owner()
            && asks_to_stop
            && let Some(&first) = statement.parent().statements().first()
            && first != statement
        {
            self.put_before(first, LIKELY);
        }
    }

    /// Python's `join_previous`.
    fn indent(&mut self) {
        if let Some((control, last)) = self.previous_control().filter(|(_, last)| !leaves(*last)) {
            self.offers.statement(
                cost_of_crossing(control),
                self.statement.reindented(last.indentation()),
            );
        }
    }

    /// Python's `leave_owner`, for a last statement. That is only one key too many, so it is
    /// likelier.
    fn dedent(&mut self) {
        if let Some(owner) = self.owner_to_leave().filter(|_| self.ends_owner()) {
            self.offers.statement(
                cost_of_crossing(owner) - DOUBT,
                self.statement.reindented(owner.indentation()),
            );
        }
    }
}

/// Whether all that a statement names is still known beside another one, and all that it declares
/// is still known where that is used.
fn can_go_beside(statement: Node, place: Node) -> bool {
    let code = statement.code;
    let has_block_scopes = code.table().names.are_declared_in_order;
    statement.variables().iter().all(|variable| {
        let declared = code.node(variable.declared);
        if statement.contains(declared) {
            return !has_block_scopes
                || variable
                    .uses_in(code)
                    .all(|name| place.parent().contains(name));
        }
        let is_declared_by_then = declared.id < place.id || !has_block_scopes;
        variable.origin != Origin::Local
            || (variable.scope.contains(&place.start()) && is_declared_by_then)
    })
}

/// The body of a loop, or of the last branch of an `if`.
fn last_body(control: Node) -> Node {
    let mut node = control;
    while node.role().is_control()
        && let Some(inner) = node
            .last()
            .filter(|last| last.field() == "alternative")
            .or(node.body())
    {
        if !matches!(inner.role(), Role::If | Role::Else) || inner.field() == "body" {
            return inner;
        }
        node = inner;
    }
    node
}

fn reads_input(statement: Node) -> bool {
    statement.descendants().any(Node::is_input)
}

fn can_order_matter(first: Node, second: Node) -> bool {
    let has_effect = |statement: Node| {
        statement
            .descendants()
            .any(|node| matches!(node.role(), Role::Assignment | Role::Step | Role::Call))
    };
    let prints = |statement: Node| statement.descendants().any(Node::is_print);
    let may_leave = |statement: Node| statement.descendants().any(|node| node.is(Role::Return));
    let share_a_variable = first
        .variables()
        .iter()
        .any(|variable| second.mentions(variable));
    (share_a_variable && (has_effect(first) || has_effect(second)))
        || (prints(first) && prints(second))
        || (may_leave(first) && may_leave(second))
}
