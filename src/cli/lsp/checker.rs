//! Runs `check` on the open documents, and starts again whenever one of them changes.

use std::collections::BTreeMap;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use serde_json::{Value, json};

use super::document::{self, Document, range};
use crate::cli::recipes::at_a_shell;
use crate::host::{Host, Listener, files};
use crate::jobs::{CheckTerms, TRIAL_ROUNDS};
use crate::text::Error;

/// The protocol's numbers for how grave a diagnostic is.
const ERROR: u8 = 1;
const WARNING: u8 = 2;

#[derive(Default)]
pub struct DocumentChecker {
    work: Mutex<Work>,
    has_news: Condvar,
}

#[derive(Default)]
struct Work {
    /// The documents to check next. The one that has changed comes first, and the others may extend it.
    documents: Option<Vec<Document>>,
    /// The documents that have been closed, whose diagnostics are to be taken away.
    closed: Vec<String>,
    is_over: bool,
    /// The warnings of the check under way.
    warnings: Vec<Error>,
}

impl Listener for DocumentChecker {
    fn warn(&self, warning: &Error) {
        self.work().warnings.push(warning.clone());
    }

    fn is_interrupted(&self) -> bool {
        let work = self.work();
        work.documents.is_some() || work.is_over
    }
}

impl DocumentChecker {
    fn work(&self) -> MutexGuard<'_, Work> {
        self.work.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn start_again(&self, changed: &str, open: &BTreeMap<String, Document>) {
        let mut documents = Vec::from_iter(open.values().cloned());
        documents.sort_by_key(|document| document.uri != changed);
        let mut work = self.work();
        work.documents = Some(documents);
        if !open.contains_key(changed) {
            work.closed.push(changed.to_owned());
        }
        self.has_news.notify_one();
    }

    pub fn stop(&self) {
        self.work().is_over = true;
        self.has_news.notify_one();
    }

    /// Checks documents until it is stopped. What shows on loading is published at once, and what shows only in play
    /// follows.
    pub fn run(self: &Arc<DocumentChecker>, publish: impl Fn(Value)) {
        let host = Host::new(self.clone());
        loop {
            let waited =
                self.has_news.wait_while(self.work(), |work| work.documents.is_none() && !work.is_over);
            let mut work = waited.unwrap_or_else(PoisonError::into_inner);
            if work.is_over {
                return;
            }
            let documents = work.documents.take().unwrap_or_default();
            for uri in work.closed.drain(..) {
                publish(json!({ "uri": uri, "diagnostics": [] }));
            }
            drop(work);

            files::read_unsaved(document::texts(documents.iter()));
            'checks: for rounds in [0, TRIAL_ROUNDS] {
                for document in &documents {
                    let diagnostics = self.diagnostics(document, rounds, &host);
                    if host.is_interrupted() {
                        break 'checks;
                    }
                    let Document { uri, version, .. } = document;
                    publish(json!({ "uri": uri, "version": version, "diagnostics": diagnostics }));
                }
            }
        }
    }

    fn diagnostics(&self, document: &Document, rounds: u64, host: &Host) -> Vec<Value> {
        if document.source.text().trim().is_empty() {
            return Vec::new();
        }
        let faults =
            CheckTerms { game: None, overrides: &[], rounds }.check(document.source.name(), host).faults;
        let warnings = std::mem::take(&mut self.work().warnings);
        let faults = faults.iter().map(|fault| diagnostic(fault, ERROR, document));
        let warnings = warnings.iter().map(|warning| diagnostic(warning, WARNING, document));
        let mut found = Vec::new();
        for diagnostic in faults.chain(warnings) {
            if !found.contains(&diagnostic) {
                found.push(diagnostic);
            }
        }
        found
    }
}

/// A fault in a parent, or in no file, is shown on the script's first line.
fn diagnostic(error: &Error, severity: u8, Document { source, .. }: &Document) -> Value {
    let message = error.worded(at_a_shell).in_one_line();
    let first_line = source.text().lines().next().unwrap_or_default();
    let (range, message) = match error.place() {
        Some(place) if place.source.name() == source.name() => (range(place), message),
        Some(place) => (
            range(&source.place_of(first_line)),
            format!("{}:{}: {message}", place.source.name(), place.line()),
        ),
        None => (range(&source.place_of(first_line)), message),
    };
    json!({ "range": range, "severity": severity, "source": "vingtun", "message": message })
}
