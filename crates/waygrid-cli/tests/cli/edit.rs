//! The editor's server: whom it answers, and what it does to the file.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use serde_json::{Value, json};

use crate::scratch::Scratch;

struct Editor {
    process: Child,
    host: String,
    token: String,
}

impl Editor {
    fn start(desk: &Scratch, words: &str) -> Self {
        let mut command = desk.command(&format!("edit --no-open {words}"));
        command.env("WAYGRID_DRAFTS", desk.path("drafts"));
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let address = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let (host, token) = address.strip_prefix("http://").unwrap().split_once("/?token=").unwrap();
        Self { process, host: host.into(), token: token.into() }
    }

    /// The status and the body.
    fn send(&self, head: &str, body: &str) -> (u16, String) {
        let (mut stream, mut answer) = (TcpStream::connect(&self.host).unwrap(), String::new());
        let head = head.replace("HOST", &self.host).replace("TOKEN", &self.token).replace('\n', "\r\n");
        stream.write_all(format!("{head}\r\nConnection: close\r\n\r\n{body}").as_bytes()).unwrap();
        stream.read_to_string(&mut answer).unwrap();
        (answer[9..12].parse().unwrap(), answer.split_once("\r\n\r\n").unwrap().1.into())
    }

    fn post(&self, path: &str, body: Value) -> Value {
        let (head, body) =
            (format!("POST /{path} HTTP/1.1\nHost: HOST\nAuthorization: Bearer TOKEN"), body.to_string());
        serde_json::from_str(&self.send(&format!("{head}\nContent-Length: {}", body.len()), &body).1).unwrap()
    }

    fn file(&self) -> Value {
        self.post("file", Value::Null)
    }

    fn save(&self, text: &str, seen: &Value) -> Value {
        self.post("save", json!({ "text": text, "revision": seen["revision"] }))
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

#[test]
fn only_its_own_page_with_the_token_is_answered() {
    let desk = Scratch::with(&[("a.toml", "map = 'S.G' # secret")]);
    let (editor, other) = (Editor::start(&desk, "a.toml"), Editor::start(&desk, ""));
    assert!(editor.host.starts_with("127.0.0.1:") && editor.token.len() == 32 && editor.token != other.token);
    let good = "POST /file HTTP/1.1\nHost: HOST\nOrigin: http://HOST\nAuthorization: Bearer TOKEN";
    assert!(editor.send(good, "").1.contains("secret"));
    for (head, status) in [
        (good.replace("Host: HOST", "Host: example.test"), 403),
        (good.replace("Host: HOST\n", ""), 403),
        (good.replace("http://HOST", "http://example.test"), 403),
        (good.replace("http://HOST", "null"), 403),
        (good.replace("TOKEN", &other.token), 403),
        (good.replace("Authorization", "Other").replace("/file", "/save"), 403),
        (good.replace("Authorization", "Other").replace("/file", "/answer"), 403),
        (good.replace("POST", "GET"), 404),
        (format!("{good}\nContent-Length: 1000000000000"), 413),
        ("GET / HTTP/1.1\nHost: example.test".into(), 403),
        ("GET / HTTP/1.1\nHost: HOST".into(), 200),
        ("GET /a.toml HTTP/1.1\nHost: HOST".into(), 404),
        ("GET /waygrid-editor/page/../../a.toml HTTP/1.1\nHost: HOST".into(), 404),
    ] {
        let (got, body) = editor.send(&head, "");
        assert!(got == status && !body.contains("secret") && !body.contains(&editor.token), "{got} for {head}");
    }
    desk.run(&format!("edit --no-open --port {}", &editor.host[10..])).fails(2, "cannot listen on port");
}

#[test]
fn a_save_waits_for_a_yes_if_the_file_has_changed() {
    let desk = Scratch::with(&[("a.toml", "map = 'S?G'\r\n")]);
    let editor = Editor::start(&desk, "a.toml");
    let opened = editor.file();
    assert_eq!(opened["text"], "map = 'S?G'\n");
    let saved = editor.save("map = 'S.G'\n", &opened);
    assert_eq!((&saved["saved"], &desk.read("a.toml")[..]), (&json!(true), "map = 'S.G'\r\n"));

    fs::write(desk.path("a.toml"), "map = 'SG'").unwrap();
    let refused = editor.save("map = 'S..G'", &saved);
    assert_eq!((&refused["saved"], &desk.read("a.toml")[..]), (&json!(false), "map = 'SG'"));
    assert_eq!(editor.save("map = 'S..G'", &refused)["saved"], true);
    assert_eq!(fs::read_dir(desk.path("")).unwrap().count(), 1);
}

#[test]
fn a_new_file_is_made_by_the_first_save() {
    let desk = Scratch::with(&[]);
    let editor = Editor::start(&desk, "new.toml");
    assert!(editor.file()["text"].is_null() && !desk.path("new.toml").exists());
    editor.save("map = 'SG'", &editor.file());
    assert_eq!(desk.read("new.toml"), "map = 'SG'");
    desk.run("edit --no-open new.png").fails(2, "end its name in .toml");
    desk.run("edit --no-open nowhere/new.toml").fails(2, "no folder");
}

#[test]
fn another_format_is_never_written() {
    let desk = Scratch::with(&[("maze.txt", "S.G\n"), ("a.toml", "map = 'S.G'\n")]);
    for (words, part) in [("maze.txt", "S.G"), ("a.toml --wrap x", "wrap = \"x\"")] {
        let editor = Editor::start(&desk, words);
        let file = editor.file();
        assert!(file["writable"] == false && file["text"].as_str().unwrap().contains(part), "{file}");
        assert!(editor.save("map = 'SG'", &file)["message"].as_str().unwrap().contains("never written"));
    }
    let editor = Editor::start(&desk, "a.toml --wrap x");
    let over_it = editor.post("save", json!({ "name": "a.toml", "text": "", "revision": null }));
    assert!(over_it["message"].as_str().unwrap().contains("never written"));
    assert_eq!(["maze.txt", "a.toml"].map(|name| desk.read(name)), ["S.G\n", "map = 'S.G'\n"]);
}

#[test]
fn a_copy_follows_its_file_and_brings_its_notes() {
    let desk = Scratch::with(&[("maze.txt", "S.G\n")]);
    let editor = Editor::start(&desk, "maze.txt");
    let before = editor.file();
    fs::write(desk.path("maze.txt"), "Input:\nS..G\n").unwrap();
    let after = editor.file();
    assert!(after["text"].as_str().unwrap().contains("S..G") && after["revision"] != before["revision"]);
    assert!(after["notes"][0].as_str().unwrap().contains("skipped as a heading"), "{after}");
}

#[test]
fn a_file_that_can_no_longer_be_read_is_overwritten_only_after_a_yes() {
    let desk = Scratch::with(&[("a.toml", "map = 'S.G'\n")]);
    let editor = Editor::start(&desk, "a.toml");
    let opened = editor.file();
    fs::write(desk.path("a.toml"), b"# caf\xE9\nmap = 'SG'").unwrap();
    assert!(editor.file()["trouble"].as_str().unwrap().contains("UTF-8"));
    let refused = editor.save("map = 'S..G'", &opened);
    assert_eq!((&refused["saved"], fs::read(desk.path("a.toml")).unwrap()[5]), (&json!(false), 0xE9));
    assert_eq!(editor.save("map = 'S..G'", &refused)["saved"], true);
}

#[test]
fn a_name_gives_a_level_file_in_the_folder_and_nothing_else() {
    let desk = Scratch::with(&[("b.toml", "mine")]);
    fs::create_dir(desk.path("inner")).unwrap();
    let save =
        |editor: &Editor, name: &str| editor.post("save", json!({ "name": name, "text": "new", "revision": null }));
    let (outer, inner) = (Editor::start(&desk, ""), Editor::start(&desk, "inner/a.toml"));
    assert_eq!([&save(&outer, "b.toml")["saved"], &save(&inner, "b.toml")["saved"]], [false, true]);
    assert_eq!(["b.toml", "inner/b.toml"].map(|name| desk.read(name)), ["mine", "new"]);
    #[cfg(unix)]
    assert_eq!(Editor::start(&desk, "inner/../inner/a.toml").file()["path"], inner.file()["path"]);
    for name in ["../c.toml", desk.path("c.toml").to_str().unwrap(), "c.sh", "", ".."] {
        assert!(save(&inner, name)["message"].as_str().unwrap().contains("with no folder"), "{name}");
    }
}

#[test]
fn every_run_has_the_same_drafts() {
    let desk = Scratch::with(&[]);
    let (key, list) = ("0123456789abcdef".repeat(2), json!({ "do": "list" }));
    let draft = json!({ "key": key, "name": "a.toml" });
    let first = Editor::start(&desk, "");
    assert_eq!(first.post("drafts", list.clone()), json!([]));
    first.post("drafts", json!({ "do": "put", "draft": draft, "text": "map = 'SG'" }));
    drop(first);
    let second = Editor::start(&desk, "");
    let ask = |what: &str, key: &str| second.post("drafts", json!({ "do": what, "key": key }));
    assert_eq!([second.post("drafts", list.clone()), ask("read", &key)], [json!([draft]), json!("map = 'SG'")]);
    assert_eq!(ask("read", "../a")["status"], "error");
    ask("remove", &key);
    assert_eq!([second.post("drafts", list), ask("read", &key)], [json!([]), Value::Null]);
}
