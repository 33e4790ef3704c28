//! The meaning of the numbers that a certificate stores for a strategy's memory.

use serde::{Deserialize, Serialize};

use crate::strategy::ir::{MemoryKind, Program};

/// What the memory's numbers stand for, so that a checker need not number things as the front end does.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Legend {
    pub memory: Vec<String>,
    /// Empty unless some memory holds a string.
    pub strings: Vec<String>,
}

impl From<&Program> for Legend {
    fn from(program: &Program) -> Self {
        let holds_text = program.memory.iter().any(|memory| memory.kind == MemoryKind::Text);
        let strings = if holds_text { program.texts.clone() } else { Vec::new() };
        Self { memory: program.memory.iter().map(|memory| memory.name.clone()).collect(), strings }
    }
}
