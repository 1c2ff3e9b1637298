//! Small files that stand for vast workbooks.

use crate::support::{Folder, project};

#[test]
fn a_workbook_past_its_budget_is_refused_in_little_memory() {
    for (name, says) in [
        ("stray-cell.xlsx", "row 1,048,576 and column 78"),
        ("fill.ods", "and column 64"),
        ("many-sheets.ods", "more than 1,000,000 cells"),
        ("empty-runs.ods", "more than 1,000,000 cells"),
        ("long-text-filled-down.xlsx", "more than 4 MiB of text"),
        ("long-text-repeated.ods", "more than 4 MiB of text"),
        ("runs-of-spaces.ods", "more than 4 MiB of text"),
        ("padded.xlsx", "unzips to more than 16 MiB"),
    ] {
        let path = project("tests/data/large-workbooks").join(name);
        let line = format!("deal siete-y-media -s '{}'", path.display());
        // The limit is in KiB, and a thread's stack takes 96 MiB of it.
        #[cfg(target_os = "linux")]
        let ran = Folder::new().under_ulimit("-d 330000", &line, "");
        #[cfg(not(target_os = "linux"))]
        let ran = Folder::new().run(&line);
        ran.fails(1, &["is too large", says]);
    }
}
