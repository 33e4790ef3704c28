//! Messages that point at a place in a strategy's source.

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use ruff_text_size::{Ranged, TextRange};

use crate::base::words::printable;

/// What is wrong at one place, and how to write it instead.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Diagnostic {
    pub at: TextRange,
    pub message: String,
    /// Empty where the message says it all.
    pub advice: String,
    /// The call that led here, since a function is checked anew for each call.
    pub call: Option<TextRange>,
}

impl Diagnostic {
    pub fn new(at: impl Ranged, message: impl Into<String>, advice: impl Into<String>) -> Box<Self> {
        Box::new(Self { at: at.range(), message: message.into(), advice: advice.into(), call: None })
    }

    /// The message, the place, its source line and the advice. The caller adds the word "error" or "warning".
    pub fn render(&self, level: Level<'static>, file: &str, source: &str) -> String {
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
        let advice = (!self.advice.is_empty()).then(|| Level::HELP.message(printable(&self.advice)));
        let report =
            level.no_name().primary_title(printable(&self.message)).element(snippet).elements(advice);
        Renderer::plain().render(&[report])
    }
}
