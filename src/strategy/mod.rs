//! The strategy language: Python source, its typed IR, and the plain interpreter.

mod bounds;
mod bundled;
mod coding;
mod diagnostic;
mod evaluate;
#[cfg(test)]
pub mod generate;
mod given;
mod interpreter;
pub mod ir;
mod lower;
mod optimise;
mod source;
mod starts;
mod syntax;
#[cfg(test)]
mod tests;

pub use bounds::Bounds;
pub use bundled::{BUNDLED, STUB};
pub use diagnostic::Diagnostic;
pub use evaluate::{BoardQueries, Fault};
pub use interpreter::{Explanation, Interpreter, Position, Reading};
pub use source::{Side, Strategy};
pub use starts::{Start, Starts};
