//! Finding the pages, and the fenced blocks in them.

use std::fs;
use std::path::{Path, PathBuf};

pub struct Page {
    /// Its path from the root of the repository, with forward slashes.
    pub name: String,
    pub text: String,
}

pub struct Block<'a> {
    /// How many lines of the page come before the block's own, its opening fence being the last.
    pub first: usize,
    /// What each of its lines begins with, in a list item.
    pub indent: &'a str,
    pub lines: Vec<&'a str>,
    kind: &'a str,
}

pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// The repository's files, as paths from its root, without what is hidden or built.
pub fn files() -> Vec<String> {
    let (mut files, mut folders) = (Vec::new(), vec![String::new()]);
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(root().join(&folder)).unwrap().map(Result::unwrap) {
            let name = entry.file_name().to_string_lossy().into_owned();
            let skipped = name.starts_with('.') || ["target", "node_modules"].contains(&name.as_str());
            match entry.file_type().unwrap() {
                kind if kind.is_dir() && !skipped => folders.push(format!("{folder}{name}/")),
                kind if kind.is_file() && !skipped => files.push(format!("{folder}{name}")),
                _ => {}
            }
        }
    }
    files.sort();
    files
}

impl Page {
    pub fn all() -> Vec<Page> {
        let is_page =
            |name: &String| name.ends_with(".md") && (name.starts_with("README") || name.starts_with("docs/"));
        let read = |name: String| Page { text: fs::read_to_string(root().join(&name)).unwrap(), name };
        files().into_iter().filter(is_page).map(read).collect()
    }

    pub fn blocks(&self, kind: &str) -> impl Iterator<Item = Block<'_>> {
        self.all_blocks().into_iter().filter(move |block| block.kind == kind)
    }

    /// The relative links outside code whose files are missing.
    pub fn broken_links(&self) -> Vec<String> {
        let (blocks, folder) = (self.all_blocks(), root().join(&self.name).with_file_name(""));
        let in_code =
            |index| blocks.iter().any(|block| (block.first..block.first + block.lines.len()).contains(&index));
        let mut broken = Vec::new();
        for (index, line) in self.text.lines().enumerate().filter(|&(index, _)| !in_code(index)) {
            let prose: String = line.split('`').step_by(2).collect();
            for link in prose.split("](").skip(1).filter_map(|rest| rest.split([')', '#', ' ']).next()) {
                if !link.contains(':') && !folder.join(link).exists() {
                    broken.push(format!("{}:{}: there is no {link}", self.name, index + 1));
                }
            }
        }
        broken
    }

    fn all_blocks(&self) -> Vec<Block<'_>> {
        let (mut blocks, mut lines) = (Vec::new(), self.text.lines().zip(1..));
        while let Some((line, first)) = lines.next() {
            let Some(kind) = line.trim_start().strip_prefix("```") else { continue };
            let indent = &line[..line.len() - line.trim_start().len()];
            let inside = lines.by_ref().map(|(line, _)| line).take_while(|line| line.trim() != "```");
            let lines = inside.map(|line| line.strip_prefix(indent).unwrap_or(line)).collect();
            blocks.push(Block { first, indent, lines, kind: kind.trim() });
        }
        blocks
    }
}
