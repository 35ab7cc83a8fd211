//! Users' own words, as parts of messages.

/// The end of a message about an unknown word: the most similar known one, if any is close.
pub(crate) fn suggestion<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    // Which mark parts two words is the likeliest thing to get wrong.
    let plain = |text: &str| text.to_lowercase().replace(['.', '-', ' '], "_");
    let word = plain(word);
    let likeness = |name: &str| {
        let last_part = name.rsplit('.').next().unwrap_or(name);
        strsim::jaro(&word, &plain(name)).max(0.99 * strsim::jaro(&word, &plain(last_part)))
    };
    let best = known.into_iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    let close = best.filter(|name| likeness(name) > 0.8);
    close.map(|name| format!(" (did you mean `{name}`?)")).unwrap_or_default()
}

/// Users' text as part of a message: short, and with no control characters.
pub(crate) fn quoted(text: &str) -> String {
    const LONGEST: usize = 40;
    let visible = |letter: char| if letter.is_control() { '?' } else { letter };
    let start: String = text.chars().take(LONGEST).map(visible).collect();
    format!("`{start}{}`", if text.chars().nth(LONGEST).is_some() { "..." } else { "" })
}
