//! What brevity's loader gave an agent, as the marker at the start of each load says.

const MARKER: &str = "<!-- brevity arm:";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Arm {
    Off,
    Terse,
    Lite,
    Brevity,
}

impl Arm {
    /// The arm of the first marker in a hook's output. Any later one is part of what was loaded.
    pub(super) fn marked_in(output: &str) -> Option<Self> {
        let (name, _) = output.split_once(MARKER)?.1.split_once("-->")?;
        [Self::Off, Self::Terse, Self::Lite, Self::Brevity].into_iter().find(|arm| arm.name() == name.trim())
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Off => "off",
            Self::Terse => "terse",
            Self::Lite => "lite",
            Self::Brevity => "brevity",
        }
    }
}
