//! Finds the classes of a Java program.

use std::fs;
use std::path::Path;

/// The first public class that begins a line and is not inside another.
pub fn public_class(source: &str) -> Option<String> {
    let mut depth = 0isize;
    source.split_inclusive(['\n', ';']).find_map(|line| {
        let is_outermost = depth <= 0;
        depth += line.matches('{').count() as isize - line.matches('}').count() as isize;
        let declaration = line.trim_start().strip_prefix("public").filter(|_| is_outermost)?;
        let mut words =
            declaration.split(|c: char| !(c.is_alphanumeric() || c == '_' || c == '$')).filter(|word| !word.is_empty());
        words.find(|&word| word == "class")?;
        words.next().map(str::to_owned)
    })
}

/// The full names of the compiled classes that have a method called `main`.
pub fn main_classes(folder: &Path, package: &str) -> Vec<String> {
    const NAME_CONSTANT: &[u8] = b"\x01\x00\x04main";
    let mut found = Vec::new();
    for path in fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()) {
        let name = format!("{package}{}", path.file_stem().unwrap_or_default().display());
        if path.is_dir() {
            found.extend(main_classes(&path, &format!("{name}.")));
        } else if fs::read(&path)
            .is_ok_and(|class| class.windows(NAME_CONSTANT.len()).any(|part| part == NAME_CONSTANT))
        {
            found.push(name);
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::public_class;

    #[test]
    fn finds_the_public_class_of_a_java_file() {
        assert_eq!(public_class("import java.util.*; public final class Main{}").as_deref(), Some("Main"));
        assert_eq!(public_class("// public class Old\npublic class P3956 {\n}").as_deref(), Some("P3956"));
        assert_eq!(public_class("class Main {\n  public static class Node {}\n}"), None);
    }
}
