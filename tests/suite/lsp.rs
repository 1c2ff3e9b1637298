//! `vingtun lsp`, as an editor talks to it.

use std::io::BufReader;
use std::process::{Child, ChildStdout, Stdio};

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

use crate::support::{Folder, command};

struct Editor {
    folder: Folder,
    server: Child,
    answers: BufReader<ChildStdout>,
    /// The last number given to a request or to a version of a text.
    number: i32,
    /// The diagnostics that have come while an answer was awaited.
    published: Vec<Value>,
}

impl Editor {
    fn start(folder: Folder) -> Editor {
        let mut server =
            command(folder.path(), "lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let answers = BufReader::new(server.stdout.take().unwrap());
        let mut editor = Editor { folder, server, answers, number: 0, published: Vec::new() };
        assert_eq!(
            editor.ask("initialize", json!({ "capabilities": {} }))["capabilities"]["hoverProvider"],
            true
        );
        editor.tell("initialized", json!({}));
        editor
    }

    fn uri(&self, name: &str) -> String {
        if name.starts_with("untitled:") {
            return name.to_owned();
        }
        let folder = self.folder.path().display().to_string().replace('\\', "/");
        format!("file:///{}/{}", folder.trim_start_matches('/'), name.replace(' ', "%20"))
    }

    fn tell(&mut self, method: &str, params: Value) {
        Message::from(Notification::new(method.to_owned(), params))
            .write(self.server.stdin.as_mut().unwrap())
            .unwrap();
    }

    /// Gives the next message's result or its error's code, unless it is a notification.
    fn receive(&mut self) -> Option<Value> {
        match Message::read(&mut self.answers).unwrap().unwrap() {
            Message::Response(response) => {
                return Some(
                    response
                        .error
                        .map_or(response.result.unwrap_or_default(), |error| json!({ "error": error.code })),
                );
            }
            Message::Notification(notification) => self.published.push(notification.params),
            Message::Request(request) => panic!("{request:?}"),
        }
        None
    }

    fn ask(&mut self, method: &str, params: Value) -> Value {
        self.number += 1;
        Message::from(Request::new(self.number.into(), method.to_owned(), params))
            .write(self.server.stdin.as_mut().unwrap())
            .unwrap();
        std::iter::repeat_with(|| self.receive()).flatten().next().unwrap()
    }

    fn open(&mut self, name: &str, text: &str) {
        self.number += 1;
        self.tell(
            "textDocument/didOpen",
            json!({ "textDocument": { "uri": self.uri(name), "version": self.number, "text": text } }),
        );
    }

    /// Asks about the place of the `|` in an unsaved text.
    fn at_cursor(&mut self, method: &str, text: &str) -> Value {
        let before = text.split_once('|').unwrap().0;
        let line = before.matches('\n').count();
        let character = before.rsplit('\n').next().unwrap().encode_utf16().count();
        let position = json!({ "line": line, "character": character });
        self.open("my game.rhai", &text.replacen('|', "", 1));
        self.ask(
            &format!("textDocument/{method}"),
            json!({ "textDocument": { "uri": self.uri("my game.rhai") }, "position": position }),
        )
    }

    fn completions(&mut self, text: &str) -> Vec<String> {
        let items = self.at_cursor("completion", text);
        items
            .as_array()
            .unwrap()
            .iter()
            .map(|item| item["textEdit"]["newText"].as_str().unwrap().to_owned())
            .collect()
    }

    /// The diagnostics of a new text, once the text has been played too.
    fn diagnostics(&mut self, text: &str) -> Value {
        self.number += 1;
        let document = json!({ "uri": self.uri("my game.rhai"), "version": self.number });
        self.tell(
            "textDocument/didChange",
            json!({ "textDocument": document, "contentChanges": [{ "text": text }] }),
        );
        self.diagnostics_after_play()
    }

    /// Opens a document, and gives its diagnostics once it has been played too.
    fn diagnostics_on_opening(&mut self, name: &str, text: &str) -> Value {
        self.open(name, text);
        self.diagnostics_after_play()
    }

    /// Waits for the second diagnostics of the latest text. The first come on loading, and the second after play.
    fn diagnostics_after_play(&mut self) -> Value {
        while self.published.iter().filter(|each| each["version"] == self.number).count() < 2 {
            self.receive();
        }
        self.published.pop().unwrap()["diagnostics"].take()
    }

    fn quit(mut self) {
        self.ask("shutdown", Value::Null);
        self.tell("exit", Value::Null);
        assert!(self.server.wait().unwrap().success());
    }
}

#[test]
fn the_faults_of_unsaved_text_are_those_of_check_at_utf16_positions() {
    let mut editor = Editor::start(Folder::new());
    let found = editor
        .diagnostics("// Mine.\r\nfn opening(hand, dealer) { let s = \"🂡\"; if hand.totl > 1 { win(s) } }");
    assert_eq!(
        found[0]["range"],
        json!({ "start": { "line": 1, "character": 49 }, "end": { "line": 1, "character": 53 } })
    );
    assert!(found[0]["message"].as_str().unwrap().contains("did you mean `total`?"), "{found}");

    assert_eq!(editor.diagnostics("const EXTENDS = \"vingt-un\";\nconst STAND_ATT = 3;")[0]["severity"], 2);
    let in_play =
        editor.diagnostics("const EXTENDS = \"vingt-un\";\nfn bank_passes(hand, dealer) { hand.total }");
    assert!(in_play[0]["message"].as_str().unwrap().starts_with("`bank_passes` returned"), "{in_play}");
    assert_eq!(editor.diagnostics("const EXTENDS = \"vingt-un\";"), json!([]));
    editor.quit();
}

#[test]
fn text_that_does_not_parse_is_completed() {
    let mut editor = Editor::start(Folder::new().with("parent.rhai", "const BONUS = 1;"));
    for (text, wanted, unwanted) in [
        ("fn showdown(hand, dealer) { if dealer.|", "busted", "upcard"),
        ("fn decide(hand, table) { table.up|", "upcard", "busted"),
        ("fn moves(hand, dealer) { hand.cards[0].|", "rank", "total"),
        ("const EXTENDS = \"blackjack\";\nfn |", "may_split(hand)", "settle(hand, dealer)"),
        ("const EXTENDS = \"basic\";\nfn |", "bet(table)", "showdown(hand, dealer)"),
        ("const EXTENDS = \"parent.rhai\";\nconst |", "BONUS", "H17"),
        ("const EXTENDS = \"|", "parent.rhai", "HIT"),
        ("const EXTENDS = \"bl|", "blackjack", "HIT"),
        ("fn opening(hand, dealer) { if TAR|", "TARGET", "total"),
    ] {
        let found = editor.completions(text);
        assert!(
            found.contains(&wanted.to_owned()) && !found.contains(&unwanted.to_owned()),
            "{text}: {found:?}"
        );
    }
    assert_eq!(editor.completions("// The hand.|"), [""; 0]);
    editor.quit();
}

#[test]
fn a_name_has_help_and_leads_to_its_definition_in_a_parent() {
    let mut editor = Editor::start(Folder::new());
    let help = editor.at_cursor("hover", "const EXTENDS = \"blackjack\";\nconst H1|7 = true;");
    assert!(help["contents"]["value"].as_str().unwrap().contains("soft 17"), "{help}");

    let found = editor
        .at_cursor("definition", "const EXTENDS = \"vingt-un\";\nfn moves(hand, dealer) { base::mo|ves(");
    let scheme = if cfg!(windows) { "file:///" } else { "file://" };
    let path = found["uri"].as_str().unwrap().strip_prefix(scheme).unwrap();
    let text = std::fs::read_to_string(path).unwrap();
    assert!(text.starts_with("//! One punter"));
    let line = found["range"]["start"]["line"].as_u64().unwrap() as usize;
    assert!(text.lines().nth(line).unwrap().starts_with("fn moves("));

    editor.open("unsaved.rhai", "\nfn bonus() { 1 }");
    let found = editor.at_cursor("definition", "const EXTENDS = \"unsaved.rhai\";\nconst A = bo|nus();");
    assert_eq!(
        (&found["uri"], &found["range"]["start"]["line"]),
        (&json!(editor.uri("unsaved.rhai")), &json!(1))
    );
    editor.quit();
}

#[test]
fn a_request_is_answered_while_a_constant_runs_away() {
    let mut editor = Editor::start(Folder::new());
    let runaway = "const DECKS = { let text = \"\"; loop { text.pad(900, 'x'); text.clear(); } };\n";
    assert!(
        editor
            .completions(&format!("{runaway}fn opening(hand, dealer) {{ hand.|total; }}"))
            .contains(&"total".to_owned())
    );
    assert!(editor.published.is_empty());
    assert!(editor.diagnostics(runaway)[0]["message"].as_str().unwrap().contains("ran past its"));
    editor.quit();
}

#[test]
fn an_unsaved_parent_is_found_by_any_path() {
    let mut editor = Editor::start(Folder::new().with("p.rhai", "fn saved(").with("sub/child.rhai", ""));
    editor.open("p.rhai", "const EXTENDS = \"vingt-un\";\nfn limit() { 17 }");
    let child = "const EXTENDS = \"../p.rhai\";\nfn dealer_hits(hand, dealer) { dealer.total < limit() }";
    assert_eq!(editor.diagnostics_on_opening("sub/child.rhai", child), json!([]));
    let document = json!({ "uri": editor.uri("sub/child.rhai") });
    let position = json!({ "line": 1, "character": 48 });
    let found =
        editor.ask("textDocument/definition", json!({ "textDocument": document, "position": position }));
    assert_eq!(found["uri"], editor.uri("p.rhai"));
    editor.quit();
}

#[test]
fn each_document_is_checked_by_its_own_text() {
    for (sound, broken) in [("untitled:Untitled-1", "untitled:Untitled-2"), ("game.one", "game.two")] {
        let mut editor = Editor::start(Folder::new());
        assert_ne!(editor.diagnostics_on_opening(broken, "fn opening("), json!([]));
        assert_eq!(editor.diagnostics_on_opening(sound, "const EXTENDS = \"vingt-un\";"), json!([]));
        editor.quit();
    }
}

#[test]
fn after_shutdown_requests_are_refused_until_exit() {
    const INVALID_REQUEST: i32 = -32600;
    let mut editor = Editor::start(Folder::new());
    assert_eq!(editor.ask("shutdown", Value::Null), Value::Null);
    editor.open("late.rhai", "fn opening(");
    for method in ["textDocument/hover", "shutdown"] {
        assert_eq!(editor.ask(method, Value::Null), json!({ "error": INVALID_REQUEST }));
    }
    assert!(editor.published.is_empty());
    editor.tell("exit", Value::Null);
    assert_eq!(editor.server.wait().unwrap().code(), Some(0));
}

#[test]
fn exit_without_shutdown_is_a_failure() {
    let mut editor = Editor::start(Folder::new());
    editor.tell("exit", Value::Null);
    assert_eq!(editor.server.wait().unwrap().code(), Some(1));
}
