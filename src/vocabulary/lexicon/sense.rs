//! What the headings of `lexicon.txt` mean.

/// An enum whose variants are named by headings.
macro_rules! headings {
    ($(#[$about:meta])* $name:ident { $($(#[$doc:meta])* $variant:ident,)* }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum $name { $($(#[$doc])* $variant,)* }

        impl $name {
            pub(super) fn named(heading: &str) -> Option<Self> {
                match heading {
                    $(stringify!($variant) => Some(Self::$variant),)*
                    _ => None,
                }
            }
        }
    };
}

headings! {
    /// The part that a small word plays in a sentence. Nouns and full verbs have none.
    WordClass {
        Determiner,
        Pronoun,
        Preposition,
        Conjunction,
        /// Opens a clause inside a sentence: `if`, `which`, `because`.
        Subordinator,
        Auxiliary,
        Adverb,
        /// A state that `is` can introduce: `green`, `ready`, `missing`.
        State,
    }
}

headings! {
    /// How surely a word that opens a phrase is a verb.
    Usage {
        /// `cache`, `lock`, `retry`.
        OftenNoun,
        /// `merge`, `push`, `fix`.
        MostlyVerb,
        /// `add`, `remove`, `verify`.
        OnlyVerb,
    }
}

headings! {
    /// What a word, or a phrase that starts with it, does in its clause. A word may have several.
    Sense {
        /// Punctuation or an arrow. The reader gives this sense.
        Mark,
        /// The reader gives it to what starts with a digit.
        Number,
        /// Two unrelated sentences are likely to share it.
        Empty,
        /// It makes a statement of the words after it.
        Subject,
        Sender,
        Recipient,
        Owner,
        Coordinator,
        Session,
        /// It points back at a thing that was named before.
        Its,

        /// It denies its clause.
        Negation,
        /// It denies only the thing after it.
        Without,
        /// It holds a negation, and denies no clause.
        FalseNegation,
        Hedge,
        Need,
        /// What it speaks of is still to come, or is unfinished.
        Pending,
        /// A status after it held once.
        Former,
        Now,
        Failure,
        Unchanged,

        Only,
        About,
        AtLeast,
        AtMost,
        NotYet,
        /// A hedge, an approximation or a limit that is never idle, so that a draft must keep it.
        Doubt,
        Estimate,
        Bound,
        Restriction,
        /// It may keep a hedge, and is too often something else to be one.
        Appearance,
        /// It leaves something out of a prohibition.
        Exception,
        /// After an `ACK`, it shows that not everything is accepted.
        Deviation,
        /// After a prohibition, it says what to do in its place.
        Instead,

        /// It may say what a negation does, as "lacks" says "has no".
        Lack,
        Caution,
        /// A day after it is a deadline.
        Deadline,
        /// After a role, it makes that role an author.
        Deciding,
        Having,
        /// Between two pull requests, it makes the first the earlier one, or the later.
        Earlier,
        Later,
        /// Its clause is only good manners.
        Pleasantry,
        /// A name beside it is the sender's or the recipient's.
        Introduction,
        /// A draft may drop it and lose nothing.
        Vague,
        Month,

        /// It may stand before a clause without changing its force.
        Filler,
        /// A new clause may start with it.
        Joint,
        And,
        But,
        Condition,
        Timing,
        /// A timing that has not come yet.
        Future,
        /// After it, `if` or `when` opens a question or a wish.
        Indirect,
        /// It has the form of a condition, and sets none.
        IdleCondition,
        /// The full stop after it ends no sentence.
        Abbreviation,

        Please,
        Requesting,
        Permitting,
        Promising,
        Forbidding,
        /// It starts like a request or a prohibition, and is neither.
        Reassuring,
        /// After a subject, it commits that subject.
        Will,
        /// After a subject, it says that the subject abstains.
        WillNot,
        MustNot,
        /// It asks to hear back.
        Replying,
        /// An imperative that asks for nothing.
        Courtesy,
        /// With [`Sense::AsItIs`], it forbids a change.
        Leaving,
        AsItIs,
        /// A question with it wants no answer.
        Rhetoric,
        Interrogative,
        /// It asks a question without a question mark.
        Wondering,

        /// It opens an answer.
        Verdict,
        Withdrawal,
        Correction,
        /// It says that the words before it are wrong.
        Mistaken,
        HandOver,
        /// The hand-over of an agent's work, and not only of a file.
        Reassignment,
        /// A file with it is nobody's any more.
        Released,
        /// Files under it are named to be read.
        Reference,
        /// As a deed, it ends a session.
        SignOff,
        /// It says that the sender's work is at an end.
        Farewell,
        /// It says that some of the work is left.
        Remainder,
        Answer,
        Asking,
        /// It leaves a matter to the owner.
        UpToOwner,
        Rerun,
        /// An answer that starts with it gives none.
        Evasion,

        PullRequest,
        /// After "your" or a name, it may stand for that agent's pull request.
        Work,
        /// It stands for an agent's pull request by itself.
        Possession,
        /// After a comma, it opens a remark on a request, and no more of the request.
        Remark,
        /// It leaves a reply to the reader's choice.
        IfAnything,
        To,
        IntoBase,
        /// Any form of `merge` or `land`.
        Merge,
        /// The forms that report a merge.
        Merged,
        /// The forms by which a condition awaits one.
        Merges,
        Green,
        Colour,
        Ready,
        Checks,
        Pass,
        /// It may stand between a pull request and what is said of it.
        Link,
        /// After `merged`, it shows that one branch went into another.
        Into,
        /// After `merged`, it says when or how, and is no branch.
        Time,
        Local,
        Base,
        Close,
        Push,
        Undraft,
        /// The number of a pull request that is yet to be opened.
        NewNumber,
        Head,
        /// What a branch changes.
        Files,
        Status,
        /// Whatever comes of a request.
        Outcome,
        /// A pull request after it only says which thing is meant.
        Aside,
        FollowUp,
        Entry,
        Order,
        Ownership,
        Edit,

        /// This and those after it are the kinds of [`Deed`].
        Inspect,
        Remove,
        Ship,
        Rebase,
        Tell,
        Post,
        Keep,
        /// A verb that asks for restraint or for word back, which nobody would forbid.
        Restraint,
        /// A verb that turns one thing into another.
        Change,
        /// After `ASK I`, it may say what is so, and not what the asker wants to do.
        Stative,
        /// A command after it is run.
        Run,

        /// A participle that is passive at the end of a clause, as in "fix merged". "Test failed" is not.
        Passive,
        Unit,
        Rule,
        /// A noun that makes a compound of the word before it, as in "release notes".
        CompoundHead,
        /// A verb before it is a noun: "deploy of #5".
        Of,
        /// Leads to where something is or was done, such as a commit.
        At,
        /// Before an actor, it makes a noun of the verb before it: "deploy by anyone".
        By,
        /// A noun that looks like a verb, with its preposition.
        CompoundStart,
        /// After `NO`, it names what was not found, and nothing that could be forbidden.
        Finding,
        /// It points back at something that was said before.
        Anaphor,
        /// After it and a colon, the words are someone else's.
        Quoting,
        /// It opens a line of code that is no command.
        Keyword,
        /// A long verb whose last letter doubles before an ending.
        Doubling,
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Senses([u64; Self::WORDS]);

const _: () = assert!((Sense::Doubling as usize) < Senses::WORDS * 64, "each sense needs a bit");

impl Senses {
    const WORDS: usize = 3;

    pub const fn of(senses: &[Sense]) -> Self {
        let (mut all, mut index) = (Self([0; Self::WORDS]), 0);
        while index < senses.len() {
            all.add(senses[index]);
            index += 1;
        }
        all
    }

    /// The word that holds a sense, and its bit there.
    const fn place(sense: Sense) -> (usize, u64) {
        (sense as usize / 64, 1 << (sense as usize % 64))
    }

    pub fn has(self, sense: Sense) -> bool {
        let (word, bit) = Self::place(sense);
        self.0[word] & bit != 0
    }

    pub fn has_any(self, others: Self) -> bool {
        self.0.iter().zip(others.0).any(|(own, other)| own & other != 0)
    }

    pub const fn add(&mut self, sense: Sense) {
        let (word, bit) = Self::place(sense);
        self.0[word] |= bit;
    }

    pub fn remove(&mut self, sense: Sense) {
        let (word, bit) = Self::place(sense);
        self.0[word] &= !bit;
    }

    pub fn union(self, others: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | others.0[word]))
    }
}

/// The kind of act that a verb names. A report of one kind does not settle a request for another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deed {
    /// Writing or changing something, and any verb that is not listed.
    Make,
    Inspect,
    Remove,
    /// Merging, releasing or deploying.
    Ship,
    Rebase,
    /// Passing something on to a person.
    Tell,
    /// Putting something where people will see it, and not into the code.
    Post,
    /// Leaving something as it is.
    Keep,
}

impl Deed {
    pub fn of(verb: Senses) -> Self {
        let kinds = [
            (Sense::Inspect, Self::Inspect),
            (Sense::Remove, Self::Remove),
            (Sense::Ship, Self::Ship),
            (Sense::Rebase, Self::Rebase),
            (Sense::Tell, Self::Tell),
            (Sense::Post, Self::Post),
            (Sense::Keep, Self::Keep),
        ];
        kinds.into_iter().find(|&(sense, _)| verb.has(sense)).map_or(Self::Make, |(_, deed)| deed)
    }
}

headings! {
    /// A question to which a clause gives one of several answers.
    Axis {
        Outcome,
        Conflict,
        Stage,
        Day,
        /// Two answers that deny each other. Many questions have this heading.
        Opposites,
    }
}

/// One answer to a question.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Side {
    pub axis: Axis,
    /// Which pair of opposites it belongs to; 0 on any other axis.
    pub(super) pair: u8,
    /// Its line under the heading.
    pub(super) answer: u8,
}

impl Side {
    pub const PASSED: Self = Self::on(Axis::Outcome, 0);
    pub const FAILED: Self = Self::on(Axis::Outcome, 1);
    pub const RUNNING: Self = Self::on(Axis::Outcome, 2);
    pub const MERGED: Self = Self::on(Axis::Stage, 0);
    pub const DRAFT: Self = Self::on(Axis::Stage, 1);
    pub const MERGEABLE: Self = Self::on(Axis::Conflict, 0);
    pub const CONFLICTING: Self = Self::on(Axis::Conflict, 1);

    const fn on(axis: Axis, answer: u8) -> Self {
        Self { axis, pair: 0, answer }
    }

    /// Whether the two are different answers to one question.
    pub fn excludes(self, other: Self) -> bool {
        (self.axis, self.pair) == (other.axis, other.pair) && self.answer != other.answer
    }

    /// What is so if this is not. None where that does not follow.
    pub fn denied(self) -> Option<Self> {
        match self.axis {
            Axis::Outcome | Axis::Conflict | Axis::Opposites if self.answer < 2 => {
                Some(Self { answer: 1 - self.answer, ..self })
            }
            // "Not on Monday" still speaks of Monday.
            Axis::Day => Some(self),
            Axis::Outcome | Axis::Conflict | Axis::Opposites | Axis::Stage => None,
        }
    }
}
