//! Java. The grammar is that of Java 21, with methods outside classes. It reads later additions,
//! such as `import module`, as small errors.

use std::sync::OnceLock;

use super::{Library, Names, Table, Words};
use crate::syntax::{Binding, Import, Node, Role, Sort, Tag};

#[rustfmt::skip]
pub static JAVA: Table = Table {
    language: || tree_sitter_java::LANGUAGE.into(),
    roles: &[
        (
            Role::Class,
            "class_declaration enum_declaration record_declaration interface_declaration \
             annotation_type_declaration",
        ),
        (
            Role::Function,
            "method_declaration constructor_declaration compact_constructor_declaration",
        ),
        (Role::Parameters, "formal_parameters"),
        (Role::Declaration, "local_variable_declaration field_declaration"),
        (Role::Block, "block constructor_body switch_block_statement_group"),
        (Role::If, "if_statement"),
        (Role::While, "while_statement do_statement"),
        (Role::For, "for_statement"),
        (Role::ForEach, "enhanced_for_statement"),
        (Role::Return, "return_statement"),
        (Role::Jump, "break_statement continue_statement"),
        (Role::Simple, "expression_statement"),
        (Role::Assignment, "assignment_expression"),
        (Role::Step, "update_expression"),
        (Role::Binary, "binary_expression"),
        (Role::Unary, "unary_expression"),
        (Role::Cast, "cast_expression"),
        (Role::Choice, "ternary_expression"),
        (Role::Parentheses, "parenthesized_expression"),
        (Role::Call, "method_invocation object_creation_expression"),
        (Role::Arguments, "argument_list"),
        (Role::Index, "array_access"),
        (Role::Access, "field_access"),
        (Role::Name, "identifier"),
        (
            Role::Number,
            "decimal_integer_literal decimal_floating_point_literal octal_integer_literal \
             hex_integer_literal",
        ),
        (Role::Character, "character_literal"),
        (Role::Text, "string_literal"),
        (Role::Truth, "true false"),
    ],
    tags: &[
        (
            Tag::Literal,
            "character_literal string_literal string_fragment multiline_string_fragment \
             escape_sequence",
        ),
        (Tag::Identifier, "identifier type_identifier"),
        (Tag::TypeName, "type_identifier"),
        (Tag::Owner, "this super"),
        (Tag::This, "this"),
        (Tag::Labelling, "labeled_statement break_statement continue_statement"),
        (Tag::NamedValue, "element_value_pair"),
        (Tag::MethodReference, "method_reference"),
        (Tag::TypeArguments, "type_arguments"),
        (Tag::Closure, "lambda_expression"),
        (
            Tag::Scope,
            "block constructor_body switch_block for_statement enhanced_for_statement \
             catch_clause try_with_resources_statement",
        ),
        (Tag::Members, "class_body"),
        (Tag::MoreMembers, "enum_body_declarations"),
        (Tag::Supertypes, "superclass super_interfaces extends_interfaces"),
        (Tag::Import, "import_declaration"),
        (Tag::Heading, "package_declaration"),
        (Tag::Field, "field_declaration"),
        (Tag::Declarator, "variable_declarator"),
        (Tag::Statement, "*_statement switch_expression !labeled_statement"),
        (Tag::Passage, "*statement *declaration *_clause *block"),
        (Tag::PlainBlock, "block"),
        (Tag::Aside, "switch_label"),
        (Tag::Switch, "switch_expression"),
        (Tag::Case, "switch_block_statement_group"),
        (Tag::CaseLabel, "switch_label"),
        (Tag::Throw, "throw_statement"),
        (Tag::Assertion, "assert_statement"),
        (Tag::Operation, "*_expression"),
        (Tag::Initializer, "*_initializer"),
        (Tag::NewArray, "array_creation_expression"),
        (Tag::Dimension, "dimensions_expr"),
        (Tag::Typed, "object_creation_expression cast_expression"),
    ],
    declarations: &[
        (
            Sort::Variable,
            "variable_declarator.name formal_parameter.name catch_formal_parameter.name \
             resource.name enhanced_for_statement.name lambda_expression.parameters \
             enum_constant.name instanceof_expression.name type_pattern.identifier \
             record_pattern_component.identifier",
        ),
        (Sort::Type, "type_parameter.type_identifier"),
    ],
    shown_types: &[
        ("String", "string_literal"),
        ("int", "decimal_integer_literal"),
        ("double", "decimal_floating_point_literal"),
    ],
    read_import,
    names: Names {
        separators: ". ::",
        are_declared_in_order: true,
        has_overloads: true,
        has_implicit_this: true,
        has_only_methods: true,
        has_file_modules: false,
        are_linked: false,
        own_modules: "",
        constructor: None,
    },
    library: Library {
        prelude: &["java", "lang"],
        methods: "add addAll append charAt clear compareTo contains containsKey count \
            equals filter forEach get hashCode indexOf insert isEmpty length map \
            max min next peek poll pop print println push put remove replace \
            reverse set size sort sorted split substring sum toString",
        input: "readLine next nextLine nextInt nextLong nextDouble nextFloat",
        reflection: "forName getMethod getMethods getDeclaredMethod getDeclaredMethods",
        assertions: "",
        common_names: "String System Math Scanner Integer Double ArrayList Arrays BigInteger \
            out in print println printf nextInt nextLine nextDouble next hasNext \
            hasNextInt hasNextLine length size equals charAt substring toString \
            parseInt valueOf sqrt",
    },
    words: Words {
        and: "&&",
        or: "||",
        not: "!",
        else_if: "else if",
        terminator: ";",
        own_field: "this.",
        end_of_line: "System.out.println();",
        absolute: Some("Math.abs"),
        power: Some("(int) Math.pow"),
        widest: Some("long"),
        extremes: ["Integer.MAX_VALUE", "Integer.MIN_VALUE"],
        declaring: &["int ", "double ", "String ", "var "],
        keywords: "public private static final class void int long double float boolean \
            char if else for while do switch case default break continue return \
            new import true false null this try catch throw throws extends \
            implements",
    },
    kinds: OnceLock::new(),
};

/// `import java.util.List;` or `import static java.lang.Math.*;`
fn read_import(declaration: Node<'_>) -> Vec<Import<'_>> {
    let mut path = declaration.words();
    path.retain(|word| !matches!(*word, "import" | "static"));
    if declaration
        .last()
        .is_some_and(|last| last.kind() == "asterisk")
    {
        return vec![Import::new(declaration, path, Binding::Wildcard)];
    }
    vec![Import::by_last_name(declaration, path)]
}
