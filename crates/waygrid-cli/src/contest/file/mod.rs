//! Problem files: rules, the layout of an input, and what to print.

mod generate;
mod layout;
mod mistakes;
mod pieces;
mod rules;
mod statement;
mod syntax;
mod text;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::OnceLock;

use toml::Table;
use waygrid::{Cell, ErrorKind, Field, Format, Goal, Level, Limits, Loaded, Query, Reader, Solver, Source};
use waygrid_draw::tr;
use waygrid_draw::words::place;

use self::layout::Layout;
use self::rules::{Frame, Rules};
use super::case::Case;
use super::problem::Answer;
use crate::exit::Failure;
use crate::input::STDIN;

pub struct ProblemFile {
    /// The file's name without its folder and ending.
    pub name: String,
    /// What messages call the file.
    path: String,
    layout: Layout,
    rules: Rules,
    frame: Frame,
    output: syntax::Output,
    /// The characters that are walls.
    walls: String,
    flaws: mistakes::Flaws,
    corner_cases: OnceLock<Vec<Case>>,
}

impl ProblemFile {
    pub fn open(path: &Path) -> Result<Self, Failure> {
        Self::parse(&read_text(path, &Limits::default())?, path)
    }

    pub fn parse(text: &str, path: &Path) -> Result<Self, Failure> {
        let shown = path.display().to_string();
        let at = |(message, span): layout::Mistake| {
            let line = text.bytes().take(span.start).filter(|&byte| byte == b'\n').count() + 1;
            Failure::new(format!("{shown}:{line}: {message}"))
        };
        let unreadable = |error: toml::de::Error| at((error.message().into(), error.span().unwrap_or_default()));
        let mut rules = Rules(text.parse::<Table>().map_err(unreadable)?);
        rules.0.remove("output");
        if rules.0.remove("input").is_none() {
            let help = "a problem file is a rules file with the tables `[input]` and `[output]`";
            return Err(Failure::with_help(format!("{shown} has no `[input]`"), help));
        }
        let syntax::Sections { input, output } = toml::from_str(text).map_err(unreadable)?;
        let layout = Layout::new(&input).map_err(at)?;
        let mut unknown = output.print.get_ref().replace("{cost}", "").replace("{field}", "");
        unknown.retain(|character| character == '{');
        if !unknown.is_empty()
            || output.print.get_ref().contains("{cost}") && output.print.get_ref().contains("{field}")
        {
            return Err(at((
                "`print` takes either `{cost}` or `{field}`, and no other name".into(),
                output.print.span(),
            )));
        }
        let tiles = || layout.characters.iter().chain(layout.lists.iter().flat_map(|list| &list.tiles)).copied();
        if let Some(unknown) = tiles().find(|&character| !rules.defines(character)) {
            return Err(at((format!("say what `{unknown}` is under `[tiles]`"), input.span())));
        }
        if let Some(message) = rules.misplaced_walkers(&layout) {
            return Err(at((message, input.span())));
        }
        let mut filled = rules.clone();
        for named in input.get_ref().cells.values() {
            let key = named.get_ref().sets.key();
            if key.len() > 2 && (!filled.0.contains_key(&key[0]) || filled.set(&key, rules::cell([0, 0])).is_none()) {
                return Err(at((format!("`[[{}]]` has no entry {}", key[0], key[1]), named.span())));
            }
        }
        for number in &layout.numbers {
            if number.sets.iter().any(|key| filled.set(key, (*number.range.end()).into()).is_none()) {
                let message = format!("`{}` sets a key inside something that is not a table", number.name);
                return Err(at((message, input.get_ref().numbers[&number.name].span())));
            }
        }
        check_rules(&filled, text, path)?;
        let frame =
            rules.0.get("frame").map(|frame| frame.clone().try_into().ok().filter(|_| frame.get("scale").is_none()));
        let uneven = || Failure::new(format!("{shown}: a problem's `frame` has a whole `origin` and no `scale`"));
        Ok(Self {
            name: path.file_stem().unwrap_or_default().to_string_lossy().into(),
            frame: frame.unwrap_or(Some(Frame::default())).ok_or_else(uneven)?,
            walls: tiles().filter(|&character| rules.is(character, "wall")).collect(),
            flaws: mistakes::Flaws::new(&layout, &rules, output.print.get_ref().contains("{field}")),
            corner_cases: OnceLock::new(),
            path: shown,
            layout,
            rules,
            output,
        })
    }

    /// Refuses to make inputs that its statement may not allow.
    pub fn check_generable(&self) -> Result<(), Failure> {
        let Some(character) = self.rules.body_character(&self.layout) else { return Ok(()) };
        let message = format!("inputs cannot be made for a walker of several cells, as `{character}` may be");
        let help =
            "if it is one cell, list it in `once` or `separate`; otherwise give `stress` a generator with `--gen`";
        Err(Failure::with_help(message, help))
    }

    pub fn no_route(&self) -> &str {
        &self.output.no_route
    }

    /// Whether the answer is the cost of every cell.
    fn prints_field(&self) -> bool {
        self.output.print.get_ref().contains("{field}")
    }

    /// Reads the input in a file, or on stdin for `-`.
    pub fn read_file(&self, path: &Path, strict: bool, limits: &Limits) -> Result<Case, Failure> {
        let source = if path == "-" { STDIN.into() } else { path.to_string_lossy() };
        self.read(&read_text(path, limits)?, &source, strict, limits)
    }

    /// The level that `reader` makes of a case.
    fn level(&self, case: &Case, reader: Reader) -> Result<Level, Failure> {
        Ok(self.level_under(self.rules.clone(), case, reader)?.level)
    }

    /// The input in a file as a level. A problem that asks for every cell's cost gets the dearest cell as its goal.
    pub fn load(&self, path: &Path, reader: &Reader, limits: &Limits) -> Result<Loaded, Failure> {
        let mut loaded = self.level_under(self.rules.clone(), &self.read_file(path, false, limits)?, reader.clone())?;
        // They point into a text that the user never sees.
        loaded.warnings.clear();
        if let Some(cell) = self.telling_cell(&loaded.level, "")? {
            let cell_name = place(&loaded.level, cell);
            loaded
                .notes
                .push(tr!("the problem asks for every cell; the goal here is the farthest, {cell}", cell = cell_name));
            loaded.level = loaded.level.into_builder().goal(Goal::at([cell])).build()?;
        }
        loaded.files.extend([path.into(), self.path.clone().into()]);
        Ok(loaded)
    }

    fn level_under(&self, rules: Rules, case: &Case, reader: Reader) -> Result<Loaded, Failure> {
        let loaded = reader.with_format(Format::Level).read(Source::bytes(&rules.level(&self.layout, case)));
        loaded.map_err(|error| self.refusal(error))
    }

    /// A place in the level's text would mean nothing to the user, who never sees it.
    fn refusal(&self, error: waygrid::Error) -> Failure {
        if error.kind() != ErrorKind::Invalid {
            return error.into();
        }
        let message =
            format!("the rules of {} cannot be applied to this input: {}", self.path, error.diagnostic().message());
        Failure::Other { message, help: error.diagnostic().help().map(Into::into) }
    }

    /// What the judge expects.
    pub fn answer(&self, case: &Case, limits: &Limits) -> Result<String, Failure> {
        self.answer_on(self.level(case, Reader::new().with_limits(limits.clone()))?)
    }

    fn answer_on(&self, level: Level) -> Result<String, Failure> {
        let solver = Solver::new(level);
        if !self.prints_field() {
            return self.printed(solver.cost(&Query::default()).map_err(|error| self.refusal(error))?.map(f64::from));
        }
        let field = self.field(&solver)?;
        let costs = solver.level().cells().map(|(cell, _)| self.number(field.cost(cell).map(f64::from)));
        let costs = costs.collect::<Result<Vec<_>, _>>()?;
        let rows: Vec<String> = costs.chunks(solver.level().width() as usize).map(|row| row.join(" ")).collect();
        Ok(self.output.print.get_ref().replace("{field}", &rows.join("\n")))
    }

    fn field(&self, solver: &Solver) -> Result<Field, Failure> {
        solver.field(&Query::default()).map_err(|error| self.refusal(error))
    }

    fn printed(&self, cost: Option<f64>) -> Result<String, Failure> {
        let template = self.output.print.get_ref();
        match cost {
            Some(_) if !template.contains("{cost}") => Ok(template.clone()),
            Some(_) => Ok(template.replace("{cost}", &self.number(cost)?)),
            None => Ok(self.no_route().into()),
        }
    }

    fn number(&self, cost: Option<f64>) -> Result<String, Failure> {
        let Some(cost) = cost.map(|cost| cost + f64::from(self.output.add)) else { return Ok(self.no_route().into()) };
        match self.output.decimals {
            Some(decimals) => Ok(format!("{cost:.*}", decimals.into())),
            None if cost.fract() == 0.0 => Ok(cost.to_string()),
            None => {
                let message = format!("the cost {cost} is not whole, and {} does not say how to print it", self.path);
                Err(Failure::with_help(message, "set `decimals` under `[output]`"))
            }
        }
    }

    /// The cost of the route. For a field, the greatest cost, or none if some open cell is out of reach.
    fn cost(&self, case: &Case) -> Answer {
        let solver = Solver::new(self.level(case, Reader::new()).ok()?);
        if !self.prints_field() {
            return Some(solver.cost(&Query::default()).ok()??.as_f64() as u32);
        }
        let field = self.field(&solver).ok()?;
        let mut open = solver.level().cells().filter(|(_, tile)| !tile.is_wall());
        open.try_fold(0, |most, (cell, _)| Some(most.max(field.cost(cell)?.as_f64() as u32)))
    }

    /// Where the answer is a field, the cell whose route is worth drawing: the first that `got` has wrong, or else
    /// the dearest.
    fn telling_cell(&self, level: &Level, got: &str) -> Result<Option<Cell>, Failure> {
        if !self.prints_field() {
            return Ok(None);
        }
        let solver = Solver::new(level.clone());
        let field = self.field(&solver)?;
        let costs = || level.cells().map(|(cell, _)| (cell, field.cost(cell)));
        let before = self.output.print.get_ref().split("{field}").next().unwrap_or_default().split_whitespace().count();
        let is_wrong = |cost: Option<waygrid::Cost>, word| self.number(cost.map(f64::from)).is_ok_and(|it| it != word);
        let wrong = costs().zip(got.split_whitespace().skip(before)).find(|&((_, cost), word)| is_wrong(cost, word));
        Ok(wrong.map(|(first, _)| first).or_else(|| costs().max_by_key(|&(_, cost)| cost)).map(|(cell, _)| cell))
    }

    pub(super) fn illustration(&self, case: &Case, got: &str) -> Result<(Level, Query), Failure> {
        let level = self.level(case, Reader::new())?;
        let query = self.telling_cell(&level, got)?.into_iter().fold(Query::default(), Query::with_target);
        Ok((level, query))
    }
}

/// Has the library check the rules. To point at a mistake, it reads the file again with the layout's lines left blank.
fn check_rules(filled: &Rules, text: &str, path: &Path) -> Result<(), Failure> {
    let Err(error) = Reader::new().with_rules(Source::bytes(&filled.0.to_string())) else { return Ok(()) };
    let mut is_layout = false;
    let rules_only = text.split_inclusive('\n').map(|line| {
        if let Some(header) = line.trim_start().strip_prefix('[') {
            is_layout = header.starts_with("input") || header.starts_with("output");
        }
        if is_layout { "\n" } else { line }
    });
    let diagnostic = error.diagnostic();
    match Reader::new().with_rules(Source::bytes(&rules_only.collect::<String>()).with_name(path)) {
        Err(located) if located.diagnostic().message() == diagnostic.message() => Err(located.into()),
        _ => {
            let message = format!("{}: {}", path.display(), diagnostic.message());
            Err(Failure::Other { message, help: diagnostic.help().map(Into::into) })
        }
    }
}

/// The text of a file, or of stdin for `-`. Windows' tools may save it with a byte order mark, or as UTF-16.
fn read_text(path: &Path, limits: &Limits) -> Result<String, Failure> {
    let mut bytes = Vec::new();
    let stream = if path == "-" {
        Ok(Box::new(io::stdin()) as Box<dyn Read>)
    } else {
        File::open(path).map(|it| Box::new(it) as _)
    };
    let read = stream.and_then(|stream| stream.take(limits.file_size.saturating_add(1)).read_to_end(&mut bytes));
    read.map_err(|error| Failure::io(format_args!("read {}", path.display()), &error))?;
    if bytes.len() as u64 > limits.file_size {
        // The library words the refusal.
        Reader::new().with_limits(limits.clone()).read(Source::bytes(&bytes).with_name(path))?;
    }
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}
