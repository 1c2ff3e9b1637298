//! Small pieces of wording that messages share.

/// The candidate that `word` is most likely a slip for, ignoring case.
pub fn close_to<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_lowercase();
    let allowed = (word.chars().count() / 3).clamp(1, 3);
    candidates
        .into_iter()
        .filter(|candidate| candidate.len().abs_diff(word.len()) <= allowed)
        .map(|candidate| (strsim::osa_distance(&word, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= allowed && distance < word.len())
        .min()
        .map(|(_, candidate)| candidate)
}

/// A note that suggests a close candidate, or else one that holds the word or is held by it.
pub fn did_you_mean<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let candidates: Vec<&str> = candidates.into_iter().collect();
    let lower = word.to_lowercase();
    let overlaps = |candidate: &&str| {
        let candidate = candidate.to_lowercase();
        lower.len().min(candidate.len()) >= 4 && (candidate.contains(&lower) || lower.contains(&candidate))
    };
    close_to(word, candidates.iter().copied())
        .or_else(|| candidates.iter().copied().find(overlaps))
        .map(|candidate| format!("did you mean `{candidate}`?"))
}

/// `a, b or c`, with `last` as the joining word.
pub fn listed<T: ToString>(items: impl IntoIterator<Item = T>, last: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((end, [])) => end.clone(),
        Some((end, rest)) => format!("{} {last} {end}", rest.join(", ")),
        None => "nothing".to_owned(),
    }
}

/// `1,000,000`.
pub fn grouped(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// `1 card`, `2 cards`.
pub fn plural(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count as u64), if count == 1 { "" } else { "s" })
}

/// A word as a shell must be given it, for a command that a message suggests.
pub fn quoted(word: &str) -> String {
    let is_plain =
        !word.is_empty() && word.chars().all(|c| c.is_ascii_alphanumeric() || "-_./=,:+@".contains(c));
    if is_plain { word.to_owned() } else { shlex::try_quote(word).unwrap_or_default().into_owned() }
}

/// A file's name as a shell must be given it. The name must not pass for an option.
pub fn quoted_name(name: &str) -> String {
    quoted(&format!("{}{name}", if name.starts_with('-') { "./" } else { "" }))
}

/// Spells out control characters, so that a stranger's text cannot steer a terminal.
pub fn printable(text: &str) -> String {
    let steers = |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        if c != '\t' && steers(c) { safe.extend(c.escape_default()) } else { safe.push(c) }
    }
    safe
}

/// The name of a character that word processors and web pages put in, and what to type instead.
pub fn name_of_odd_character(c: char) -> Option<(&'static str, &'static str)> {
    match c {
        '\u{a0}' | '\u{202f}' | '\u{2007}' => Some(("a non-breaking space", "type a plain space instead")),
        '\u{2000}'..='\u{200a}' | '\u{3000}' => Some(("a typographic space", "type a plain space instead")),
        '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => Some(("an invisible character", "delete it")),
        '“' | '”' | '„' | '‘' | '’' | '«' | '»' => {
            Some(("a curly quote", "type a straight \" instead"))
        }
        '–' | '—' | '−' => Some(("a long dash", "type a plain - instead")),
        _ => None,
    }
}
