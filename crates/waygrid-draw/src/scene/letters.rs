//! Gives each name a letter of its own, from the name where it can.

use crate::look::palette::chinese_color;

#[derive(Default)]
pub struct Letters(Vec<char>);

impl Letters {
    /// A letter or a digit.
    pub fn take(&mut self, name: &str) -> char {
        self.take_where(name, char::is_ascii_alphanumeric)
    }

    pub fn take_letter(&mut self, name: &str) -> char {
        self.take_where(name, char::is_ascii_alphabetic)
    }

    fn take_where(&mut self, name: &str, is_fit: fn(&char) -> bool) -> char {
        // Of `parcel a` and `parcel b`, the last letters are the ones that tell.
        let suffix = name.rsplit([' ', '_', '-']).next().filter(|word| word.len() == 1).unwrap_or("");
        let own = [suffix, name, chinese_color(name).unwrap_or_default()].into_iter().flat_map(str::chars);
        let all = own.map(|letter| letter.to_ascii_lowercase()).chain('a'..='z').chain('0'..='9');
        let free = all.filter(is_fit).find(|letter| !self.0.contains(letter));
        self.0.extend(free);
        free.unwrap_or('?')
    }
}
