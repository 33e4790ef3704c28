//! Messages that point at a place in a strategy's source.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use ruff_text_size::{Ranged, TextRange};

use crate::base::words::printable;

/// An error or a warning about one place in a strategy. `Display` draws it with its source line, without colour.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Diagnostic {
    /// Counted from 1.
    pub line: u32,
    /// In characters, counted from 1.
    pub column: u32,
    /// The bytes of [`Strategy::source`](super::Strategy::source) that it is about.
    pub span: Range<usize>,
    /// What is wrong.
    pub message: String,
    /// How to write it instead.
    pub hint: Option<String>,
    #[serde(skip)]
    drawing: String,
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.drawing)
    }
}

/// A [`Diagnostic`] as the front end finds it, before its line is looked up.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Problem {
    pub at: TextRange,
    pub message: String,
    /// Empty where the message says it all.
    pub hint: String,
    /// The call that led here, since a function is checked anew for each call.
    pub call: Option<TextRange>,
}

impl Problem {
    pub fn new(at: impl Ranged, message: impl Into<String>, hint: impl Into<String>) -> Box<Self> {
        Box::new(Self { at: at.range(), message: message.into(), hint: hint.into(), call: None })
    }

    /// Places the problem in `source`. Whoever prints it adds the word "error" or "warning".
    pub fn locate(&self, file: &str, source: &str) -> Diagnostic {
        // The renderer spells out C0 controls only. Both of these take two bytes, so places stay put.
        let source = source.replace(|c| ('\u{80}'..='\u{9f}').contains(&c), "¿");
        let first_line = |range: TextRange| {
            let start = usize::from(range.start()).min(source.trim_end_matches('\n').len());
            let end = usize::from(range.end()).min(source.len());
            start..source[start..end].find('\n').map_or(end, |length| start + length)
        };
        let call = self.call.map(|call| AnnotationKind::Context.span(first_line(call)).label("in this call"));
        let snippet = Snippet::source(&source)
            .path(printable(file))
            .annotation(AnnotationKind::Primary.span(first_line(self.at)))
            .annotations(call);
        let message = printable(&self.message);
        let hint = (!self.hint.is_empty()).then(|| printable(&self.hint));
        let help = hint.as_ref().map(|hint| Level::HELP.message(hint));
        let report = Level::ERROR.no_name().primary_title(&message).element(snippet).elements(help);
        let drawing = Renderer::plain().render(&[report]);
        let before = &source[..first_line(self.at).start];
        Diagnostic {
            line: before.split('\n').count() as u32,
            column: before.chars().rev().take_while(|&c| c != '\n').count() as u32 + 1,
            span: self.at.into(),
            message,
            hint,
            drawing,
        }
    }
}
