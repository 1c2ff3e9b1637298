//! `vingtun lsp`: a language server on standard input and output.
//!
//! One thread answers the editor's requests from the words of the text, and runs no script. Another thread checks the
//! scripts, so a script that runs away holds up nothing but its own diagnostics.

mod checker;
mod document;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use lsp_server::{Connection, ErrorCode, Message, Notification, Request, RequestId, Response};
use serde_json::{Value, json};

use checker::DocumentChecker;
use document::{Document, range, uri_of};

use crate::host::files;
use crate::script::{Assistant, Symbol, SymbolKind, built_in_of};
use crate::text::{Error, Place, Result};

/// The protocol's number for sending a document's whole text at each change.
const FULL_TEXT: u8 = 1;

pub fn serve() -> Result<()> {
    let broken = |fault: &dyn std::fmt::Display| {
        Error::new(format!("the editor does not follow the Language Server Protocol: {fault}"))
            .note("`vingtun lsp` is for an editor to start; the manual's page on editors says how")
    };
    let (connection, threads) = Connection::stdio();
    let capabilities = json!({
        "textDocumentSync": { "openClose": true, "change": FULL_TEXT, "save": true },
        "completionProvider": { "triggerCharacters": [".", ":", "\""] },
        "hoverProvider": true,
        "definitionProvider": true,
    });
    connection.initialize(capabilities).map_err(|fault| broken(&fault))?;

    // Scripts need the deep stack of this thread, so the requests get the new one.
    let checker = Arc::new(DocumentChecker::default());
    let farewell = std::thread::scope(|scope| {
        let requests = scope.spawn(|| {
            let farewell = answer_requests(&connection, &checker);
            checker.stop();
            farewell
        });
        checker.run(|diagnostics| {
            let notification = Notification::new("textDocument/publishDiagnostics".to_owned(), diagnostics);
            // An editor that has gone also ends the requests.
            connection.sender.send(notification.into()).ok();
        });
        requests.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    });
    // The checker has stopped by now, so no diagnostics follow the answer to `shutdown`.
    if let Farewell::Shutdown(request) = &farewell {
        shut_down(request, &connection);
    }
    drop(connection);
    threads.join().map_err(|fault| broken(&fault))?;
    match farewell {
        Farewell::Exit => Err(broken(&"it sent `exit` before `shutdown`")),
        Farewell::Shutdown(_) | Farewell::Disconnected => Ok(()),
    }
}

/// How the editor ends its work with the server.
enum Farewell {
    Shutdown(RequestId),
    Exit,
    Disconnected,
}

/// Answers `shutdown`, and then refuses every request until `exit` closes the connection.
fn shut_down(shutdown: &RequestId, connection: &Connection) {
    connection.sender.send(Response::new_ok(shutdown.clone(), ()).into()).ok();
    for message in &connection.receiver {
        if let Message::Request(Request { id, .. }) = message {
            let refusal =
                Response::new_err(id, ErrorCode::InvalidRequest as i32, "vingtun has shut down".to_owned());
            connection.sender.send(refusal.into()).ok();
        }
    }
}

fn answer_requests(connection: &Connection, checker: &DocumentChecker) -> Farewell {
    let mut open: BTreeMap<String, Document> = BTreeMap::new();
    for message in &connection.receiver {
        match message {
            Message::Request(request) if request.method == "shutdown" => {
                return Farewell::Shutdown(request.id);
            }
            Message::Notification(notification) if notification.method == "exit" => return Farewell::Exit,
            Message::Request(request) => {
                connection.sender.send(respond(request, &open).into()).ok();
            }
            Message::Notification(Notification { method, params }) => {
                let about = &params["textDocument"];
                let changes = params["contentChanges"].as_array();
                let Some(uri) = about["uri"].as_str() else { continue };
                let text = about["text"].as_str().or_else(|| changes?.last()?["text"].as_str());
                if method == "textDocument/didClose" {
                    open.remove(uri);
                } else if let Some(text) = text {
                    open.insert(uri.to_owned(), Document::new(uri, text, about["version"].clone()));
                }
                files::read_unsaved(document::texts(open.values()));
                checker.start_again(uri, &open);
            }
            Message::Response(_) => {}
        }
    }
    Farewell::Disconnected
}

fn respond(Request { id, method, params }: Request, open: &BTreeMap<String, Document>) -> Response {
    let answer: fn(&Document, &Assistant, usize) -> Option<Value> = match method.as_str() {
        "textDocument/completion" => complete,
        "textDocument/hover" => hover,
        "textDocument/definition" => definition,
        _ => {
            return Response::new_err(
                id,
                ErrorCode::MethodNotFound as i32,
                format!("vingtun has no `{method}`"),
            );
        }
    };
    let document = params["textDocument"]["uri"].as_str().and_then(|uri| open.get(uri));
    let result = document.and_then(|document| {
        let assistant = Assistant::new(&document.source, document.path.parent(), None);
        answer(document, &assistant, document.offset(&params["position"])?)
    });
    Response::new_ok(id, result)
}

fn complete(document: &Document, assistant: &Assistant, offset: usize) -> Option<Value> {
    let (start, symbols) = assistant.completions(offset);
    let typed = range(&document.source.place(start..offset));
    let before = &document.source.text()[..start];
    let item = |symbol: Symbol| {
        // These are the protocol's numbers for a function, a variable, a property, a file and a constant.
        let kind = match symbol.kind {
            SymbolKind::Function | SymbolKind::Hook => 3,
            SymbolKind::Variable => 6,
            SymbolKind::Property => 10,
            SymbolKind::Script => 17,
            SymbolKind::Setting | SymbolKind::Constant => 21,
        };
        let text = if before.trim_end().ends_with("fn") { &symbol.usage } else { &symbol.name };
        json!({
            "label": symbol.name,
            "kind": kind,
            "detail": symbol.usage,
            "documentation": { "kind": "markdown", "value": symbol.help },
            "textEdit": { "range": typed, "newText": text },
        })
    };
    Some(symbols.into_iter().map(item).collect())
}

fn hover(document: &Document, assistant: &Assistant, offset: usize) -> Option<Value> {
    let (word, Symbol { usage, help, .. }) = assistant.meaning(offset)?;
    let contents = json!({ "kind": "markdown", "value": format!("```rhai\n{usage}\n```\n{help}") });
    Some(json!({ "contents": contents, "range": range(&document.source.place(word)) }))
}

fn definition(document: &Document, assistant: &Assistant, offset: usize) -> Option<Value> {
    let place = assistant.meaning(offset)?.1.place?;
    let uri = if place.source == document.source { document.uri.clone() } else { uri_of(&file_of(&place)?) };
    Some(json!({ "uri": uri, "range": range(&place) }))
}

/// An editor can open only a file, so a built-in script is copied to the user's cache folder.
fn file_of(place: &Place) -> Option<PathBuf> {
    let Some(script) = built_in_of(&place.source) else {
        return std::path::absolute(place.source.name()).ok();
    };
    let folder = directories::ProjectDirs::from("", "", "vingtun")?
        .cache_dir()
        .join(format!("built-in-{}", env!("CARGO_PKG_VERSION")));
    let path = folder.join(place.source.name());
    if !path.exists() {
        std::fs::create_dir_all(&folder).and_then(|()| std::fs::write(&path, script.text)).ok()?;
        let mut permissions = path.metadata().ok()?.permissions();
        permissions.set_readonly(true);
        std::fs::set_permissions(&path, permissions).ok()?;
    }
    Some(path)
}
