//! Gives each name a letter of its own, from the name where it can.

use crate::look::palette::chinese_color;

#[derive(Default)]
pub struct Letters(Vec<char>);

impl Letters {
    pub fn take(&mut self, name: &str) -> char {
        let own = [telling_end(name), name, chinese_color(name).unwrap_or_default()].into_iter().flat_map(str::chars);
        let own = own.filter(char::is_ascii_alphanumeric).map(|letter| letter.to_ascii_lowercase());
        let free = own.chain('a'..='z').chain('0'..='9').find(|letter| !self.0.contains(letter));
        self.0.extend(free);
        free.unwrap_or('?')
    }
}

/// Of `parcel a` and `parcel b`, the last letters are the ones that tell.
pub fn telling_end(name: &str) -> &str {
    name.rsplit([' ', '_', '-']).next().filter(|word| word.len() == 1).unwrap_or("")
}
