//! Makes doc tests of the Rust blocks in the README and the manual.

macro_rules! pages {
    ($($name:ident: $path:literal,)*) => {$(
        #[doc = include_str!(concat!("../../../", $path))]
        mod $name {}
    )*};
}

pages! {
    library: "docs/library.md",
    game: "docs/game.md",
    readme: "README.md",
    analysis: "docs/analysis.md",
    crowds: "docs/crowds.md",
    formats: "docs/formats.md",
    pieces: "docs/pieces.md",
    rules: "docs/rules.md",
    shapes: "docs/shapes.md",
    variables: "docs/variables.md",
}
