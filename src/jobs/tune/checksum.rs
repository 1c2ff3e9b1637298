//! The last line of an exported script, which shows whether the script has been edited since.

fn checksum_line(script: &str) -> String {
    let checksum = crc32fast::hash(script.as_bytes());
    format!("// Checksum {checksum:08x}. If you edit this script, `vingtun tune` will not write over it.\n")
}

pub fn with_checksum(script: &str) -> String {
    let script = format!("{script}\n");
    let line = checksum_line(&script);
    script + &line[..]
}

/// Whether the text is just as [`with_checksum`] gave it.
pub fn is_unedited_export(text: &str) -> bool {
    let last_line = text.trim_end().rfind('\n').map_or(0, |end| end + 1);
    let (script, line) = text.split_at(last_line);
    line.trim_end() == checksum_line(script).trim_end()
}
