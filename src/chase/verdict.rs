//! The verdicts on a strategy.

/// What becomes of a strategy.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// Every play from every start ends in capture.
    Captures,
    /// Pac-Man can last for ever.
    Escapes,
    /// Some play reaches a turn that breaks the rules or fails to run. This outranks an escape.
    Illegal,
}

impl Verdict {
    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Captures => "captures",
            Self::Escapes => "escapes",
            Self::Illegal => "illegal",
        }
    }
}
