//! The words that open a clause.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keyword {
    If,
    Then,
    Else,
    When,
    Until,
    Unless,
}

impl Keyword {
    pub fn parse(word: impl AsRef<[u8]>) -> Option<Self> {
        match word.as_ref() {
            b"IF" => Some(Self::If),
            b"THEN" => Some(Self::Then),
            b"ELSE" => Some(Self::Else),
            b"WHEN" => Some(Self::When),
            b"UNTIL" => Some(Self::Until),
            b"UNLESS" => Some(Self::Unless),
            _ => None,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::If => "IF",
            Self::Then => "THEN",
            Self::Else => "ELSE",
            Self::When => "WHEN",
            Self::Until => "UNTIL",
            Self::Unless => "UNLESS",
        }
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Self::If => "sets a condition. What it governs applies only if the condition is true.",
            Self::Then => {
                "introduces what applies if the condition is true. Without an IF, it introduces the next step."
            }
            Self::Else => "introduces what applies if the IF's condition is false.",
            Self::When => "says at what point to act: as soon as this is true, and not before.",
            Self::Until => "says what ends a wait or an abstention.",
            Self::Unless => "names an exception. If it is true, the statement does not apply.",
        }
    }
}
