//! The one error type: where, what, and how to mend it.

use std::fmt;

use super::{Place, Recipe, excerpt};

/// The result of anything that reads a user's input or runs a script.
pub type Result<T> = std::result::Result<T, Error>;

/// Whose fault an [`Error`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A bad file or script.
    Input,
    /// A request that makes no sense, such as a setting that does not exist.
    Usage,
    /// The work was stopped from outside.
    Interrupted,
    /// Nothing is at fault, but the solver has no exact answer to the question.
    Refused,
}

/// A fault in a user's input. It displays as a full report, with the source line and advice.
#[derive(Clone)]
pub struct Error(Box<Details>);

#[derive(Clone)]
struct Details {
    kind: ErrorKind,
    message: String,
    place: Option<Place>,
    /// The fault is in no file, so no place is to be added.
    pinned: bool,
    /// The name of the hook that failed, if one did.
    hook: Option<&'static str>,
    /// The index of the matchup that brought the fault, where several are compared.
    matchup: Option<usize>,
    /// The fault took long to show, so it is not worth bringing about again.
    slow: bool,
    notes: Vec<Note>,
}

#[derive(Clone)]
enum Note {
    Plain(String),
    /// It names a command or an option, so the page leaves it out.
    ForTerminal(String),
    Advice(String, Recipe),
    Suggestion(String, Recipe),
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Note::Plain(text) | Note::ForTerminal(text) | Note::Suggestion(text, _) => f.write_str(text),
            Note::Advice(text, recipe) => write!(f, "{text}: {recipe}"),
        }
    }
}

impl Error {
    pub(crate) fn new(message: impl Into<String>) -> Error {
        let message = message.into();
        Error(Box::new(Details {
            kind: ErrorKind::Input,
            message,
            place: None,
            pinned: false,
            slow: false,
            hook: None,
            matchup: None,
            notes: Vec::new(),
        }))
    }

    pub(crate) fn usage(message: impl Into<String>) -> Error {
        Error::new(message).of_kind(ErrorKind::Usage).pinned()
    }

    pub(crate) fn refused(message: impl Into<String>) -> Error {
        Error::new(message).of_kind(ErrorKind::Refused)
    }

    pub(crate) fn interrupted() -> Error {
        Error::new("interrupted").of_kind(ErrorKind::Interrupted).pinned()
    }

    pub(crate) fn of_kind(mut self, kind: ErrorKind) -> Error {
        self.0.kind = kind;
        self
    }

    /// Points at a place, unless the error already points at a closer one.
    pub(crate) fn at(mut self, place: impl Into<Option<Place>>) -> Error {
        if self.0.place.is_none() && !self.0.pinned {
            self.0.place = place.into();
        }
        self
    }

    pub(crate) fn note(self, note: impl Into<String>) -> Error {
        self.notes(Some(note.into()))
    }

    pub(crate) fn notes(mut self, notes: impl IntoIterator<Item = String>) -> Error {
        self.0.notes.extend(notes.into_iter().map(Note::Plain));
        self
    }

    /// A note that makes sense only to someone who types commands and options.
    pub(crate) fn note_for_terminal(mut self, note: impl Into<String>) -> Error {
        self.0.notes.push(Note::ForTerminal(note.into()));
        self
    }

    /// A note that ends in what to ask for: in plain words, unless a front end has its own.
    pub(crate) fn advise(mut self, note: impl Into<String>, recipe: Recipe) -> Error {
        self.0.notes.push(Note::Advice(note.into(), recipe));
        self
    }

    /// A note that is whole as it is. Only a front end that has words for the recipe adds them.
    pub(crate) fn suggest(mut self, note: impl Into<String>, recipe: Recipe) -> Error {
        self.0.notes.push(Note::Suggestion(note.into(), recipe));
        self
    }

    /// The error with a front end's own words for its recipes. Where the front end has none, the plain words stand.
    pub(crate) fn worded(&self, words: impl Fn(&Recipe) -> Option<String>) -> Error {
        let mut error = self.clone();
        for note in &mut error.0.notes {
            if let Note::Advice(text, recipe) | Note::Suggestion(text, recipe) = &*note {
                let worded = match words(recipe) {
                    Some(words) => format!("{text}: {words}"),
                    None => note.to_string(),
                };
                *note = Note::Plain(worded);
            }
        }
        error
    }

    /// For a front end that has no commands and no options, and where only a setting can be changed.
    pub(crate) fn without_commands(mut self) -> Error {
        let kept = |note: Note| match note {
            Note::ForTerminal(_) => None,
            Note::Advice(text, recipe) => {
                Some(Note::Plain(format!("{text}: {}", recipe.as_change_of_setting()?)))
            }
            Note::Plain(_) | Note::Suggestion(..) => Some(note),
        };
        self.0.notes = self.0.notes.into_iter().filter_map(kept).collect();
        self
    }

    /// As the cause of a wider failure, which is at another place. A place in a script becomes a note.
    pub(crate) fn within(mut self, failure: &str, place: Option<Place>) -> Error {
        let origin = match self.place() {
            Some(cause) if self.hook().is_some() => {
                Some(format!("the fault is on line {} of `{}`", cause.line(), cause.source.name()))
            }
            _ => None,
        };
        self.0.message = format!("{failure}: {}", self.0.message);
        self.unpinned().unplaced().at(place).notes(origin)
    }

    /// Keeps the error from being pointed at a script that is not at fault.
    pub(crate) fn pinned(mut self) -> Error {
        self.0.pinned = true;
        self
    }

    /// The same message and advice, to be pointed elsewhere.
    pub(crate) fn unplaced(mut self) -> Error {
        self.0.place = None;
        self
    }

    pub(crate) fn unpinned(mut self) -> Error {
        self.0.pinned = false;
        self
    }

    pub(crate) fn slow(mut self) -> Error {
        self.0.slow = true;
        self
    }

    pub(crate) fn in_hook(mut self, name: &'static str) -> Error {
        self.0.hook = Some(name);
        self
    }

    pub(crate) fn hook(&self) -> Option<&'static str> {
        self.0.hook
    }

    pub(crate) fn in_matchup(mut self, index: usize) -> Error {
        self.0.matchup = Some(index);
        self
    }

    pub(crate) fn matchup(&self) -> Option<usize> {
        self.0.matchup
    }

    pub(crate) fn is_slow(&self) -> bool {
        self.0.slow
    }

    /// Whose fault it is.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// What is wrong, in one line.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The message and the advice, without the source.
    pub(crate) fn in_one_line(&self) -> String {
        self.0.notes.iter().fold(self.0.message.clone(), |line, note| format!("{line}; {note}"))
    }

    /// The notes that advise no job.
    pub(crate) fn plain_notes(&self) -> impl Iterator<Item = &str> {
        self.0
            .notes
            .iter()
            .filter_map(|note| if let Note::Plain(text) = note { Some(&text[..]) } else { None })
    }

    pub(crate) fn place(&self) -> Option<&Place> {
        self.0.place.as_ref()
    }

    pub(crate) fn has_place(&self) -> bool {
        self.0.place.is_some()
    }

    /// Whether both errors come from the same place in the same hook, whichever hand brought it about.
    pub(crate) fn is_same_fault(&self, other: &Error) -> bool {
        match (&self.0.place, &other.0.place) {
            (Some(a), Some(b)) => {
                a.source.name() == b.source.name() && a.range == b.range && self.hook() == other.hook()
            }
            _ => self.message() == other.message(),
        }
    }

    /// The report, headed `warning` instead of `error`.
    pub(crate) fn as_warning(&self) -> String {
        self.report(excerpt::Severity::Warning)
    }

    fn report(&self, severity: excerpt::Severity) -> String {
        let notes: Vec<String> = self.0.notes.iter().map(Note::to_string).collect();
        excerpt::render(severity, &self.0.message, self.0.place.as_ref(), &notes)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.report(excerpt::Severity::Error))
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}
