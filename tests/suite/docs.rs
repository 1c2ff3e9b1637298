//! The README and the docs say what the product does.

use std::path::{Path, PathBuf};

use crate::support::{BINARY, Folder, at_home, feed, files_in, number, project, vingtun};
use crate::terminal;

fn pages() -> Vec<PathBuf> {
    let is_page = |path: &PathBuf| path.extension().is_some_and(|ending| ending == "md");
    std::iter::once(project("README.md")).chain(files_in("docs")).filter(is_page).collect()
}

fn read(page: &str) -> String {
    std::fs::read_to_string(project(page)).unwrap()
}

/// The cells of one row of a table, without their backticks.
fn cells(row: &str) -> Vec<String> {
    let cells = row.trim_matches(['|', ' ']).split(" | ");
    cells.map(|cell| cell.trim_matches([' ', '|', '`']).to_owned()).collect()
}

/// The rows of the tables whose header ends with these cells.
fn table_rows(page: &str, header_end: &str) -> Vec<Vec<String>> {
    let text = read(page);
    let tables = text.split("\n\n").filter(|block| block.lines().next().unwrap().ends_with(header_end));
    let rows: Vec<_> = tables.flat_map(|table| table.lines().skip(2).map(cells)).collect();
    assert!(!rows.is_empty(), "{page} has no table that ends with {header_end}");
    rows
}

/// Each fenced block of a page: the words after its opening fence, and its body.
fn fenced_blocks(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let within_fences = text.split("\n```").skip(1).step_by(2);
    within_fences.map(|block| block.split_once('\n').unwrap())
}

fn run_in_shell(folder: &Folder, line: &str) -> String {
    let path =
        format!("{}:{}", Path::new(BINARY).parent().unwrap().display(), std::env::var("PATH").unwrap());
    let mut shell = at_home(folder.path(), "sh");
    shell.args(["-c", &format!("exec 2>&1; {line}")]).env("PATH", path);
    feed(shell, "").out
}

/// What a command prints. The lines that the page shows after `> ` are typed at its prompt.
fn printed_by(folder: &Folder, line: &str, shown: &str) -> String {
    let typed: Vec<&str> = shown.lines().filter_map(|line| line.strip_prefix("> ")).collect();
    match line.strip_prefix("vingtun ") {
        Some(arguments) if !typed.is_empty() => terminal::transcript(folder, arguments, &typed),
        _ => run_in_shell(folder, line),
    }
}

#[test]
#[ignore = "slow"]
fn every_command_prints_what_the_page_shows() {
    let mut commands = 0;
    let mut faults = String::new();
    for page in pages() {
        let text = std::fs::read_to_string(&page).unwrap();
        let folder = Folder::new();
        for (info, body) in fenced_blocks(&text) {
            if let Some(name) = info.strip_prefix("rhai ") {
                folder.write(name, body);
            }
            if info != "console" {
                continue;
            }
            for example in format!("\n{body}").split("\n$ ").skip(1) {
                let (line, shown) = example.split_once('\n').unwrap_or((example, ""));
                let printed = printed_by(&folder, line, shown);
                let [printed, shown] =
                    [printed.trim_end(), shown.trim_end()].map(snapbox::IntoData::into_data);
                if let Err(difference) = snapbox::Assert::new().try_eq(None, printed, shown) {
                    faults += &format!("{}: {line}\n{difference}\n", page.display());
                }
                commands += 1;
            }
        }
    }
    assert!(faults.is_empty(), "{faults}");
    assert!(commands > 25);
}

#[test]
fn every_example_in_the_reference_gives_what_it_says() {
    let prints = |rows: &[Vec<String>]| {
        rows.iter().map(|row| format!("print([{{ {} }}]);\n", row[2])).collect::<String>()
    };
    let gives = |rows: &[Vec<String>]| rows.iter().map(|row| format!("[{}]\n", row[3])).collect::<String>();

    let rows = table_rows("docs/reference.md", "| Example | Gives |");
    let folder = Folder::new().with("examples.rhai", prints(&rows));
    snapbox::assert_data_eq!(folder.run("run examples.rhai --seed 1").ok(), gives(&rows));

    let rows = table_rows("docs/reference.md", "| Example in `decide` | Gives |");
    let decide =
        format!("fn decide(hand, table) {{ if hand.total == 11 {{ {} }} [SPLIT, STAND] }}", prints(&rows));
    folder.write("examples.rhai", format!("const TAGS = #{{ \"3\": 4, \"6\": 4 }}; {decide}"));
    let ran = folder.run("deal blackjack -s examples.rhai --cards '8S 6H 8C 10D 3S 9S 9H'");
    snapbox::assert_data_eq!(ran.err, gives(&rows));

    for row in table_rows("docs/reference.md", "| Meaning | Example |") {
        folder.write("setting.rhai", row.last().unwrap());
        let ran = folder.run("check setting.rhai");
        assert_eq!((ran.code, ran.err.as_str()), (Some(0), ""), "{row:?}");
    }
}

#[test]
fn every_setting_is_listed_with_its_default() {
    let in_reference = table_rows("docs/reference.md", "| Default | Meaning | Example |");
    let in_games = table_rows("docs/games.md", "| Default | Meaning |");
    let scripts = ["twenty-one", "vingt-un", "blackjack"]
        .map(|game| read(&format!("scripts/games/{game}.rhai")))
        .concat();
    for row in in_reference.iter().chain(&in_games) {
        assert!(scripts.contains(&format!("const {} = {};", row[0], row[1])), "{row:?}");
    }
    let pages = read("docs/reference.md") + read("docs/games.md").as_str();
    for game in crate::support::built_in_games() {
        let result = vingtun(&format!("sim {game} -n 1 -s random --json")).result();
        for name in result["settings"].as_object().unwrap().keys() {
            assert!(pages.contains(&format!("`{name}`")), "{game}'s {name} is not in the docs");
        }
    }
}

#[test]
#[ignore = "slow"]
fn the_edges_of_the_games_are_the_solvers() {
    for row in table_rows("docs/games.md", "| House edge | Published |") {
        let ev = number(&vingtun(&format!("solve {} --json", row[0])).result()["ev"]);
        assert_eq!(format!("{:.4}%", -100.0 * ev), row[1]);
    }
}

/// The anchor by which a link names a heading.
fn anchor_of(heading: &str) -> String {
    let words = heading.trim_start_matches(['#', ' ']).to_lowercase();
    words.replace(['.', ',', '\''], "").replace(' ', "-")
}

#[test]
fn every_page_is_in_the_readme_and_every_link_leads_somewhere() {
    for page in pages() {
        let name = page.strip_prefix(project("")).unwrap().display().to_string();
        assert!(name == "README.md" || read("README.md").contains(&format!("]({name}) |")), "{name}");
        let text = read(&name);
        let targets = text.split("](").skip(1).map(|rest| rest.split_once(')').unwrap().0);
        for target in targets.filter(|target| !target.starts_with("https:")) {
            let (file, anchor) = target.split_once('#').unwrap_or((target, ""));
            let path = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let linked = std::fs::read(path).expect(target);
            let linked = String::from_utf8_lossy(&linked);
            let mut anchors = linked.lines().filter(|line| line.starts_with('#')).map(anchor_of);
            assert!(anchor.is_empty() || anchors.any(|each| each == anchor), "{name}: {target}");
        }
    }
}
