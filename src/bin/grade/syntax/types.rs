//! Rough types: enough to keep an array or a string from being offered in place of a number.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::{Code, Grammar, Node, Role, Tag, is_listed, words};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Base {
    Unknown,
    Nothing,
    Whole,
    Real,
    Character,
    Truth,
    Text,
    /// Any other type, by a hash of its name.
    Named(u64),
}

impl Base {
    pub(super) fn named(name: &str) -> Self {
        let mut hasher = DefaultHasher::new();
        name.hash(&mut hasher);
        Self::Named(hasher.finish())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Type {
    pub base: Base,
    /// How many arrays, lists or pointers are around it.
    pub depth: u8,
}

impl Type {
    pub const UNKNOWN: Self = Self::plain(Base::Unknown);

    pub const fn plain(base: Base) -> Self {
        Self { base, depth: 0 }
    }

    pub fn is(self, base: Base) -> bool {
        self.depth == 0 && self.base == base
    }

    pub fn is_number(self) -> bool {
        self.depth == 0 && matches!(self.base, Base::Whole | Base::Real | Base::Character)
    }

    pub fn may_be_number(self) -> bool {
        self.is_number() || self.is(Base::Unknown)
    }

    /// Whether they are the same, as far as both are known. A string may be an unknown sequence.
    pub fn fits(self, other: Self) -> bool {
        let covers = |vague: Self, known: Self| {
            let depth = known
                .depth
                .saturating_add(u8::from(known.base == Base::Text));
            vague.base == Base::Unknown && vague.depth <= depth
        };
        self == other || covers(self, other) || covers(other, self)
    }

    fn around(self) -> Self {
        let depth = self.depth.saturating_add(1);
        Self { depth, ..self }
    }

    pub fn element(self, grammar: Grammar) -> Self {
        match (self.depth.checked_sub(1), self.base) {
            (Some(depth), _) => Self { depth, ..self },
            (None, Base::Text) if grammar == Grammar::Python => self,
            (None, Base::Text) => Self::plain(Base::Character),
            (None, _) => Self::UNKNOWN,
        }
    }

    /// Of a name that is declared, with the stars and brackets around it.
    pub(super) fn declared(name: Node, written: Option<Node>) -> Self {
        let Some(written) = written else {
            return Self::UNKNOWN;
        };
        let mut found = Self::written(written);
        for node in name.ancestors().take_while(|node| !node.contains(written)) {
            if node.has(Tag::Indirection) {
                found = found.around();
            }
        }
        if let Some(dimensions) = name.parent().child("dimensions") {
            for _ in dimensions.text().matches('[') {
                found = found.around();
            }
        }
        found
    }

    /// By the first word that says anything: `const std::vector<int>` is a list of whole numbers.
    fn written(node: Node) -> Self {
        let text = node.child("name").unwrap_or(node).text();
        let text = if text.starts_with("struct") {
            text
        } else {
            node.text()
        };
        let text = text.split('{').next().unwrap_or_default();
        let mut found = Self::UNKNOWN;
        for word in words(text) {
            found.base = match word {
                "std" | "const" | "struct" | "mut" | "auto" | "var" | "java" | "util" | "math" => {
                    continue;
                }
                "vector" | "Vec" | "List" | "ArrayList" | "LinkedList" | "list" => {
                    found = found.around();
                    continue;
                }
                "int" | "long" | "short" | "unsigned" | "signed" | "byte" | "size_t"
                | "Integer" | "Long" | "i32" | "i64" | "u32" | "u64" | "usize" | "int64_t" => {
                    if text.contains("double") {
                        Base::Real
                    } else {
                        Base::Whole
                    }
                }
                "float" | "double" | "Double" | "Float" | "f32" | "f64" => Base::Real,
                "char" | "Character" => Base::Character,
                "bool" | "boolean" | "Boolean" => Base::Truth,
                "String" | "string" | "str" => Base::Text,
                "void" => Base::Nothing,
                _ => Base::named(word),
            };
            break;
        }
        if !node.code.is_python() {
            for _ in text.matches(['[', '*']) {
                found = found.around();
            }
        }
        found
    }
}

impl<'a> Node<'a> {
    /// The name of the type that an expression shows by itself, or nothing.
    pub fn shown_type(self) -> &'a str {
        if self.has(Tag::Typed) {
            return self.child("type").map_or("", Self::text);
        }
        if let Some(function) = self.child("function") {
            // By convention, only a class has a capital, as in `Node(3)` and `Vec::new()`.
            let called = function.text();
            let is_class = called.starts_with(char::is_uppercase) && !called.starts_with("Some");
            let is_built_in = is_listed("list dict set str deque", called);
            return if is_class || is_built_in { called } else { "" };
        }
        let mut rows = self.code.table().shown_types.iter();
        let row = rows.find(|(_, kinds)| is_listed(kinds, self.kind()));
        row.map_or("", |(name, _)| name)
    }
}

/// Gives each node a type, and each variable that was declared without one.
pub fn infer(code: &mut Code) {
    // Children come before their parents, and earlier statements before later ones.
    let mut order: Vec<usize> = Vec::new();
    let mut open: Vec<usize> = Vec::new();
    let items = &code.tree.items;
    code.types = vec![Type::UNKNOWN; items.len()];
    for (id, item) in items.iter().enumerate() {
        while let Some(closed) = open.pop_if(|above| items[*above].end <= id) {
            order.push(closed);
        }
        if item.role != Role::Mark {
            open.push(id);
        }
    }
    order.extend(open.iter().rev());
    // The second round spreads what the first has learnt from later uses.
    for _ in 0..2 {
        let mut has_learnt = false;
        for &id in &order {
            let node = code.node(id);
            code.types[id] = match type_of(node) {
                Type::UNKNOWN => object_expected(node).unwrap_or(Type::UNKNOWN),
                found => found,
            };
            if let Some((name, shown)) = evidence(code.node(id))
                && let Some(index) = code.named[name]
                && code.variables[index].value_type == Type::UNKNOWN
                && shown != Type::UNKNOWN
            {
                code.variables[index].value_type = shown;
                has_learnt = true;
            }
        }
        if !has_learnt {
            break;
        }
    }
}

/// The type that Java demands of a value which is stored or returned, unless that is a number's.
fn object_expected(value: Node) -> Option<Type> {
    let parent = value.parent();
    let wanted = if value.code.grammar != Grammar::Java {
        return None;
    } else if value.is_stored() && parent.operator() == "=" {
        let name = parent.child("left").or(parent.declared_name())?;
        name.member_name()?.variable()?.value_type
    } else if parent.is(Role::Return) {
        value.enclosing(Role::Function)?.result_type()
    } else {
        return None;
    };
    (!wanted.is_number()).then_some(wanted)
}

/// What a method or a constant of `BigInteger` or `BigDecimal` gives.
fn of_big_number(member: Node) -> Option<Type> {
    let owner = member.child("object")?;
    let class = ["BigInteger", "BigDecimal"]
        .into_iter()
        .find(|&class| owner.text() == class || owner.value_type().is(Base::named(class)))?;
    Some(Type::plain(match member.member_name()?.text() {
        "intValue" | "longValue" | "signum" | "compareTo" | "bitLength" | "hashCode" | "scale" => {
            Base::Whole
        }
        "doubleValue" | "floatValue" => Base::Real,
        "equals" | "isProbablePrime" | "testBit" => Base::Truth,
        "toString" | "toPlainString" => Base::Text,
        "toBigInteger" => Base::named("BigInteger"),
        _ => Base::named(class),
    }))
}

/// A name, and the type that this use of it suggests.
fn evidence(node: Node) -> Option<(usize, Type)> {
    let (parent, found) = (node.parent(), node.value_type());
    let sequence = Type::UNKNOWN.around();
    if node.is_stored() {
        let name = parent.child("left").or(parent.declared_name())?;
        return Some((name.member_name()?.id, found));
    }
    if parent.is(Role::ForEach) || parent.has(Tag::ForClause) {
        if !node.is_gone_through() {
            return None;
        } else if found == Type::UNKNOWN && node.is(Role::Name) {
            return Some((node.id, sequence));
        }
        if node.called() == "enumerate" {
            return Some((parent.first()?.first()?.id, Type::plain(Base::Whole)));
        }
        return Some((parent.first()?.id, found.element(node.code.grammar)));
    }
    if node.has(Tag::MacroBody) {
        let is_number = node.text().trim().parse::<f64>().is_ok();
        return is_number.then_some((parent.first()?.id, number_type(node.text())));
    }
    if !node.is(Role::Name) || found != Type::UNKNOWN {
        return None;
    }
    let called = node.passed_to().map_or("", Node::called);
    let is_walked = match called {
        "len" => true,
        "enumerate" | "sorted" | "reversed" | "list" | "tuple" | "set" => {
            node.code.is_python() && parent.first() == Some(node)
        }
        "min" | "max" | "sum" => node.code.is_python() && parent.parts().len() == 1,
        _ => false,
    };
    if is_walked || (parent.is(Role::Index) && parent.first() == Some(node)) {
        Some((node.id, sequence))
    } else {
        (called == "range").then_some((node.id, Type::plain(Base::Whole)))
    }
}

fn number_type(text: &str) -> Type {
    let is_real = !text.starts_with("0x") && text.contains(['.', 'e', 'E', 'f', 'd']);
    Type::plain(if is_real { Base::Real } else { Base::Whole })
}

fn type_of(node: Node) -> Type {
    let grammar = node.code.grammar;
    let of = |part: Option<Node>| part.map_or(Type::UNKNOWN, Node::value_type);
    if let Some(found) = of_big_number(node) {
        return found;
    }
    match node.role() {
        Role::Name => node
            .variable()
            .map_or(Type::UNKNOWN, |variable| variable.value_type),
        Role::Number => number_type(node.text()),
        Role::Character => Type::plain(Base::Character),
        Role::Text if grammar == Grammar::C => Type::plain(Base::Character).around(),
        Role::Text => Type::plain(Base::Text),
        Role::Truth => Type::plain(Base::Truth),
        Role::Assignment | Role::Step => of(node.first()),
        Role::Access if node.text().ends_with(".length") => Type::plain(Base::Whole),
        Role::Parentheses | Role::Access | Role::Choice => of(node.last()),
        Role::Cast => node.child("type").map_or(Type::UNKNOWN, Type::written),
        Role::Index if node.last().is_some_and(|index| index.has(Tag::Slice)) => of(node.first()),
        Role::Index => of(node.first()).element(grammar),
        Role::Unary => match node.operator() {
            "!" | "not" => Type::plain(Base::Truth),
            "*" if grammar != Grammar::Rust => of(node.last()).element(grammar),
            "&" => of(node.last()).around(),
            _ => of(node.last()),
        },
        Role::Binary if node.is_comparison() || node.is_logic() => Type::plain(Base::Truth),
        Role::Binary => combined(node, of(node.first()), of(node.last())),
        Role::Call => result_of(node),
        _ if node.has(Tag::Collection) => Type::UNKNOWN.around(),
        _ if node.has(Tag::NewArray) => node
            .child("type")
            .map_or(Type::UNKNOWN, Type::written)
            .around(),
        _ if node.has(Tag::SizeOf) => Type::plain(Base::Whole),
        // C++'s is a pointer.
        _ if node.has(Tag::This) && grammar == Grammar::Java => match node.enclosing(Role::Class) {
            Some(class) => Type::plain(Base::named(class.name())),
            None => Type::UNKNOWN,
        },
        _ => Type::UNKNOWN,
    }
}

/// The type of an operator's result.
fn combined(node: Node, left: Type, right: Type) -> Type {
    let either = |base| left.is(base) || right.is(base);
    match node.operator() {
        ".." | "..=" => left.around(),
        "<<" | ">>" => left,
        "/" if node.code.is_python() => Type::plain(Base::Real),
        _ if either(Base::Text) => Type::plain(Base::Text),
        _ if left.depth > 0 => left,
        _ if right.depth > 0 => right,
        _ if either(Base::Real) => Type::plain(Base::Real),
        _ if left.is_number() && right.is_number() => Type::plain(Base::Whole),
        _ => Type::UNKNOWN,
    }
}

fn result_of(call: Node) -> Type {
    if let Some(written) = call.child("type") {
        return Type::written(written);
    } else if let Some(function) = call.member_name().and_then(Node::variable) {
        return function.value_type;
    }
    let of = |part: Option<Node>| part.map_or(Type::UNKNOWN, Node::value_type);
    Type::plain(match call.called() {
        "len" | "strlen" | "size" | "length" | "int" | "ord" | "nextInt" | "nextLong"
        | "parseInt" | "indexOf" | "index" | "count" | "strcmp" | "compareTo" | "getchar" => {
            Base::Whole
        }
        "float" | "sqrt" | "pow" | "fabs" | "nextDouble" | "nextFloat" | "parseDouble" | "sin"
        | "cos" | "exp" | "log" => Base::Real,
        "str" | "input" | "chr" | "next" | "nextLine" | "substring" | "substr" | "trim"
        | "strip" | "lower" | "upper" | "toLowerCase" | "toUpperCase" | "toString" | "join"
        | "format" | "replace" => Base::Text,
        "charAt" => Base::Character,
        "equals" | "equalsIgnoreCase" | "contains" | "isEmpty" | "empty" | "startsWith"
        | "endsWith" | "isdigit" | "isalpha" | "hasNext" | "hasNextInt" => Base::Truth,
        "range" => return Type::plain(Base::Whole).around(),
        "split" => return Type::plain(Base::Text).around(),
        "list" | "tuple" | "sorted" | "set" | "dict" => return Type::UNKNOWN.around(),
        "get" | "at" => return of(call.receiver()).element(call.code.grammar),
        "abs" if call.code.grammar == Grammar::C => Base::Whole,
        "abs" | "min" | "max" => {
            let first = of(call.arguments().first().copied());
            return if first.is_number() {
                first
            } else {
                Type::UNKNOWN
            };
        }
        _ => Base::Unknown,
    })
}
