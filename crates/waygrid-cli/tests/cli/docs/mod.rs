//! Runs what the README and the manual show.
//!
//! - A `console` block holds `$ waygrid ...` lines, each followed by all that it prints. A line of `...` stands for
//!   any lines. The commands of a page run in order, in a scratch copy of the repository. `WAYGRID_BLESS=1` rewrites
//!   the outputs that have no `...`.
//! - A `toml` block is a whole level. A first line such as `# cost: 8` or `# cost: none` is checked.
//! - A `rust` block is a doc test, so its page must be listed in the library's `manual.rs`.

mod console;
mod page;

use std::fs;

use waygrid::{Effort, Format, Reader, Source};

use page::{Block, Page, root};

/// Fails with every mistake that `check` finds in the blocks of one kind, of which there must be some.
fn check_blocks(kind: &str, mut check: impl FnMut(&Page, &Block) -> Result<(), String>) {
    let pages = Page::all();
    let blocks: Vec<_> = pages.iter().flat_map(|page| page.blocks(kind).map(move |block| (page, block))).collect();
    assert!(!blocks.is_empty(), "no page has a {kind} block");
    let mistakes: Vec<String> = (blocks.iter())
        .filter_map(|(page, block)| Some(format!("{}:{}: {}", page.name, block.first, check(page, block).err()?)))
        .collect();
    assert!(mistakes.is_empty(), "\n{}", mistakes.join("\n\n"));
}

#[test]
fn levels_have_the_costs_that_they_claim() {
    check_blocks("toml", |_, block| {
        let loaded = Reader::new().with_format(Format::Level).read(Source::bytes(&block.lines.join("\n")));
        let level = loaded.map_err(|error| error.to_string())?.level;
        let Some(claimed) = block.lines.first().and_then(|line| line.strip_prefix("# cost: ")) else { return Ok(()) };
        let cost = match level.crowd() {
            Some(_) => level.plan(&Effort::default()).map(|plan| plan.cost()),
            None => level.solve().map(|route| route.map(|route| route.cost())),
        };
        let cost = cost.map_err(|error| error.to_string())?.map_or("none".into(), |cost| cost.to_string());
        if cost == claimed.trim() { Ok(()) } else { Err(format!("the cost is {cost}, not {claimed}")) }
    });
}

#[test]
fn commands_print_what_is_shown() {
    let bless = std::env::var_os("WAYGRID_BLESS").is_some_and(|value| value == "1");
    let mistakes: Vec<String> = Page::all().iter().flat_map(|page| console::run(page, bless)).collect();
    assert!(mistakes.is_empty(), "\n{}\nWAYGRID_BLESS=1 rewrites outputs that have no `...`", mistakes.join("\n"));
}

#[test]
fn rust_blocks_are_doc_tests() {
    let manual = fs::read_to_string(root().join("crates/waygrid/src/manual.rs")).unwrap();
    check_blocks("rust", |page, _| {
        let listed = manual.contains(&format!("\"{}\"", page.name));
        if listed { Ok(()) } else { Err("list this page in crates/waygrid/src/manual.rs".into()) }
    });
}

#[test]
fn links_lead_to_files_that_exist() {
    let broken: Vec<String> = Page::all().iter().flat_map(Page::broken_links).collect();
    assert!(broken.is_empty(), "\n{}", broken.join("\n"));
}
