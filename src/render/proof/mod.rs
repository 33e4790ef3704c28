//! What `prove` found: as text, as a LaTeX document, and as obligations in SMT-LIB.

mod argument;
mod latex;
mod smtlib;
mod terms;
mod text;

pub use latex::latex;
pub use smtlib::smtlib;
pub use text::text;
