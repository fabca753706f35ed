//! The syntax trees of expressions and statements.

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Node {
    /// From 0 to 2^31. `true` is 1 and `false` 0.
    Number(i64),
    /// A variable, plate, button or walker, a walker's coordinate such as `red.x`, or `x`, `y`, `z`, `dx` or `dy`.
    Name(String),
    Unary(UnaryOp, Box<Node>),
    Binary(BinaryOp, Box<Node>, Box<Node>),
    /// `then if condition else otherwise`.
    Conditional {
        condition: Box<Node>,
        then: Box<Node>,
        otherwise: Box<Node>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum UnaryOp {
    Negate,
    Not,
    Abs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum BinaryOp {
    Add,
    Subtract,
    Multiply,
    /// Rounds down. The right side is always a `Number` above 0.
    Divide,
    /// Never below 0. The right side is always a `Number` above 0.
    Modulo,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    And,
    Or,
    Min,
    Max,
}

/// One statement: all the values are read, and then each is written to its variable. `a += e` is `a = a + e`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Assignment {
    /// No variable is named twice.
    pub pairs: Vec<(String, Node)>,
}

impl Node {
    /// The names in it, in the order of the text.
    pub fn names(&self) -> Vec<&str> {
        let (mut names, mut pending) = (Vec::new(), vec![self]);
        while let Some(node) = pending.pop() {
            match node {
                Self::Number(_) => {}
                Self::Name(name) => names.push(name.as_str()),
                Self::Unary(_, operand) => pending.push(operand),
                Self::Binary(_, left, right) => pending.extend([&**right, left]),
                Self::Conditional { condition, then, otherwise } => pending.extend([&**otherwise, condition, then]),
            }
        }
        names
    }
}
