//! A precedence-climbing parser for expressions and statements.

use std::ops::Range;

use super::tokens::{self, Token, is_name};
use super::tree::{Assignment, BinaryOp, Node, UnaryOp};
use super::{LARGEST_VALUE, Mistake};
use crate::error::{Error, Limit};

const MOST_CHARACTERS: usize = 10_000;

/// Bounds the depth of a tree, so that code which walks one may recurse.
const MOST_DEPTH: usize = 200;

/// Python's levels of precedence, loosest first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Precedence {
    Conditional,
    Or,
    And,
    Not,
    Comparison,
    Sum,
    Product,
    Sign,
}

/// A tree and its depth.
type Parsed = Result<(Box<Node>, usize), Mistake>;

pub(super) fn expression(text: &str) -> Result<Node, Mistake> {
    let mut parser = Parser::new(text, false)?;
    let root = parser.value()?;
    if parser.peek().is_empty() { Ok(root) } else { Err(parser.unexpected("an operator or the end")) }
}

pub(super) fn statements(text: &str) -> Result<Vec<Assignment>, Mistake> {
    let mut parser = Parser::new(text, true)?;
    let mut statements = Vec::new();
    loop {
        while parser.take(";") || parser.take("\n") {}
        if parser.peek().is_empty() {
            return Ok(statements);
        }
        statements.push(parser.statement()?);
        if !matches!(parser.peek(), ";" | "\n" | "") {
            return Err(parser.unexpected("an operator, `;` or the end"));
        }
    }
}

/// A binary operator's meaning, its precedence, and the least precedence of its right side.
fn binary(symbol: &str) -> Option<(BinaryOp, Precedence, Precedence)> {
    use Precedence::{And, Comparison, Not, Or, Product, Sign, Sum};
    Some(match symbol {
        "or" => (BinaryOp::Or, Or, And),
        "and" => (BinaryOp::And, And, Not),
        "==" => (BinaryOp::Equal, Comparison, Sum),
        "!=" => (BinaryOp::NotEqual, Comparison, Sum),
        "<" => (BinaryOp::Less, Comparison, Sum),
        "<=" => (BinaryOp::LessOrEqual, Comparison, Sum),
        ">" => (BinaryOp::Greater, Comparison, Sum),
        ">=" => (BinaryOp::GreaterOrEqual, Comparison, Sum),
        "+" => (BinaryOp::Add, Sum, Product),
        "-" => (BinaryOp::Subtract, Sum, Product),
        "*" => (BinaryOp::Multiply, Product, Sign),
        "//" => (BinaryOp::Divide, Product, Sign),
        "%" => (BinaryOp::Modulo, Product, Sign),
        _ => return None,
    })
}

struct Parser<'a> {
    tokens: Vec<Token<'a>>,
    next: usize,
    /// How many calls of `operators` are under way.
    nesting: usize,
}

impl<'a> Parser<'a> {
    fn new(text: &'a str, lines_count: bool) -> Result<Self, Mistake> {
        if let Some((start, _)) = text.char_indices().nth(MOST_CHARACTERS) {
            let message = format!("the expression is past the limit of {MOST_CHARACTERS} characters");
            return Err((Error::limit(Limit::Syntax, message), start..text.len()));
        }
        Ok(Self { tokens: tokens::split(text, lines_count)?, next: 0, nesting: 0 })
    }

    fn peek(&self) -> &'a str {
        self.tokens[self.next].text
    }

    fn take(&mut self, text: &str) -> bool {
        let found = self.peek() == text;
        self.next += usize::from(found);
        found
    }

    fn expect(&mut self, text: &str) -> Result<(), Mistake> {
        if self.take(text) { Ok(()) } else { Err(self.unexpected(&format!("`{text}`"))) }
    }

    /// The bytes from the token `first` to the last one taken.
    fn since(&self, first: usize) -> Range<usize> {
        self.tokens[first].bytes.start..self.tokens[self.next - 1].bytes.end
    }

    fn here(&self, error: Error) -> Mistake {
        (error, self.tokens[self.next].bytes.clone())
    }

    fn unexpected(&self, expected: &str) -> Mistake {
        let error = Error::invalid(match self.peek() {
            "" => format!("expected {expected}, but the expression ends"),
            "\n" => format!("expected {expected}, but the line ends"),
            found => format!("expected {expected}, but found `{found}`"),
        });
        self.here(match self.peek() {
            "=" => error.with_help("`==` compares; only a statement of a `do` assigns"),
            "+=" | "-=" => error.with_help("only a statement of a `do` assigns"),
            "AND" | "OR" | "And" | "Or" => error.with_help(format!("write `{}`", self.peek().to_lowercase())),
            "if" => error.with_help("write `a if condition else b`"),
            _ => error,
        })
    }

    fn statement(&mut self) -> Result<Assignment, Mistake> {
        let (first, mut targets) = (self.next, Vec::new());
        while targets.is_empty() || self.take(",") {
            let target = self.peek();
            if !is_name(target) {
                return Err(self.unexpected("a variable to assign to"));
            }
            if targets.contains(&target) {
                return Err(self.here(Error::invalid(format!("the statement assigns to `{target}` twice"))));
            }
            targets.push(target);
            self.next += 1;
        }
        if let ([target], "+=" | "-=") = (&targets[..], self.peek()) {
            let op = if self.peek() == "+=" { BinaryOp::Add } else { BinaryOp::Subtract };
            self.next += 1;
            let value = Node::Binary(op, Box::new(Node::Name((*target).into())), Box::new(self.value()?));
            return Ok(Assignment { pairs: vec![((*target).into(), value)] });
        }
        if !self.take("=") {
            let (error, bytes) = self.unexpected(if targets.len() == 1 { "`=`, `+=` or `-=`" } else { "`=`" });
            return Err((error.with_help("a `do` assigns to variables, as in `keys += 1` or `a, b = b, a`"), bytes));
        }
        let mut values = vec![self.value()?];
        while self.take(",") {
            values.push(self.value()?);
        }
        if values.len() != targets.len() {
            let error = Error::invalid("the statement needs one value for each variable");
            return Err((error.with_help("statements are parted by `;`"), self.since(first)));
        }
        Ok(Assignment { pairs: targets.into_iter().map(String::from).zip(values).collect() })
    }

    fn value(&mut self) -> Result<Node, Mistake> {
        self.operators(Precedence::Conditional).map(|(node, _)| *node)
    }

    fn check_depth(&self, depth: usize) -> Result<(), Mistake> {
        let message = || format!("the expression is past its nesting limit of {MOST_DEPTH} brackets and operators");
        if depth <= MOST_DEPTH { Ok(()) } else { Err(self.here(Error::limit(Limit::Syntax, message()))) }
    }

    fn branch(&self, node: Node, depth_below: usize) -> Parsed {
        self.check_depth(depth_below + 1).map(|()| (Box::new(node), depth_below + 1))
    }

    /// An expression whose operators are no looser than `least`.
    fn operators(&mut self, least: Precedence) -> Parsed {
        self.check_depth(self.nesting)?;
        self.nesting += 1;
        let (mut left, mut depth) = self.operand(least)?;
        let mut has_compared = false;
        while let Some((op, precedence, of_right)) = binary(self.peek()).filter(|found| found.1 >= least) {
            if precedence == Precedence::Comparison && std::mem::replace(&mut has_compared, true) {
                let error = Error::invalid("comparisons cannot be chained").with_help("write `a < b and b < c`");
                return Err(self.here(error));
            }
            self.next += 1;
            let first = self.next;
            let (right, right_depth) = self.operators(of_right)?;
            if matches!(op, BinaryOp::Divide | BinaryOp::Modulo) && !matches!(*right, Node::Number(1..)) {
                return Err((Error::invalid("`//` and `%` divide only by a plain number above 0"), self.since(first)));
            }
            (left, depth) = self.branch(Node::Binary(op, left, right), depth.max(right_depth))?;
        }
        if least == Precedence::Conditional && self.take("if") {
            let (condition, condition_depth) = self.operators(Precedence::Or)?;
            self.expect("else")?;
            let (otherwise, otherwise_depth) = self.operators(Precedence::Conditional)?;
            let below = depth.max(condition_depth).max(otherwise_depth);
            (left, depth) = self.branch(Node::Conditional { condition, then: left, otherwise }, below)?;
        }
        self.nesting -= 1;
        Ok((left, depth))
    }

    fn operand(&mut self, least: Precedence) -> Parsed {
        let (op, (operand, depth)) = if least <= Precedence::Not && self.take("not") {
            (UnaryOp::Not, self.operators(Precedence::Not)?)
        } else if self.take("-") {
            (UnaryOp::Negate, self.operators(Precedence::Sign)?)
        } else if self.take("abs") {
            (UnaryOp::Abs, self.between("(", ")")?)
        } else if let name @ ("min" | "max") = self.peek() {
            self.next += 1;
            let (left, left_depth) = self.between("(", ",")?;
            let (right, right_depth) = self.operators(Precedence::Conditional)?;
            self.expect(")")?;
            let op = if name == "min" { BinaryOp::Min } else { BinaryOp::Max };
            return self.branch(Node::Binary(op, left, right), left_depth.max(right_depth));
        } else if self.peek() == "(" {
            return self.between("(", ")");
        } else {
            let leaf = self.leaf()?;
            self.next += 1;
            return Ok((Box::new(leaf), 0));
        };
        self.branch(Node::Unary(op, operand), depth)
    }

    fn between(&mut self, opening: &str, closing: &str) -> Parsed {
        self.expect(opening)?;
        let inner = self.operators(Precedence::Conditional)?;
        self.expect(closing).map(|()| inner)
    }

    fn leaf(&self) -> Result<Node, Mistake> {
        match self.peek() {
            "true" => Ok(Node::Number(1)),
            "false" => Ok(Node::Number(0)),
            name if is_name(name) && self.tokens[self.next + 1].text == "(" => {
                let error = Error::invalid(format!("there is no function `{name}`"));
                Err(self.here(error.with_help("the functions are `min`, `max` and `abs`")))
            }
            name if name.splitn(2, '.').all(is_name) => Ok(Node::Name(name.into())),
            word if !word.starts_with(char::is_numeric) => Err(self.unexpected("a value")),
            word if !word.bytes().all(|byte| byte.is_ascii_digit()) => {
                Err(self.here(Error::invalid(format!("`{word}` is not a whole number"))))
            }
            digits => (digits.parse().ok().filter(|&number| number <= LARGEST_VALUE).map(Node::Number))
                .ok_or_else(|| self.here(Error::limit(Limit::Range, "the number is past the limit of 2^31"))),
        }
    }
}
