//! The verdicts on a strategy.

/// What becomes of a strategy of the ghosts.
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

/// What becomes of a strategy of Pac-Man's.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum EvasionVerdict {
    /// The ghosts never catch him, wherever they start and however they move.
    Survives,
    /// The ghosts can catch him, or make him step onto one of them.
    Caught,
    /// Some play reaches a move of his that breaks the rules or fails to run. This outranks a capture.
    Illegal,
}

impl EvasionVerdict {
    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Survives => "survives",
            Self::Caught => "caught",
            Self::Illegal => "illegal",
        }
    }
}
