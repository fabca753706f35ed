//! `waygrid gen`.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use waygrid::Format;
use waygrid_draw::tr;
use waygrid_draw::words::count;

use crate::contest::choice::{Contest, NameOrFile};
use crate::contest::inputs::{Inputs, Shape};
use crate::contest::question::Question;
use crate::contest::save;
use crate::exit::{Exit, Failure, Finished};
use crate::interrupt::Hold;
use crate::{diagnostics, output};

/// Print a valid input for a contest problem, or write a whole test set
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  waygrid gen chess --seed 7
  waygrid gen meteor --seed 1 --size max --shape worst > big.in
  waygrid gen springs --tests tests        writes tests/01.in, tests/01.out, ...")]
pub struct Args {
    /// A problem's name, or a problem file
    #[arg(value_parser = NameOrFile)]
    problem: OsString,
    /// The same seed gives the same input
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The board's longer side (for meteor, the largest coordinate allowed), or `max` [default: 10]
    #[arg(long, value_name = "N", value_parser = size, conflicts_with = "tests")]
    size: Option<Size>,
    /// What kind of input to make
    #[arg(long, default_value = "random", conflicts_with = "tests")]
    shape: Shape,
    /// Write a test set, as NN.in and NN.out, into this folder
    #[arg(long, value_name = "FOLDER")]
    tests: Option<PathBuf>,
    /// How many tests the set has
    #[arg(long, value_name = "N", default_value_t = 40, requires = "tests", value_parser = clap::value_parser!(u16).range(1..1000))]
    count: u16,
}

#[derive(Clone, Copy)]
enum Size {
    Given(u32),
    Max,
}

fn size(text: &str) -> Result<Size, &'static str> {
    if text == "max" {
        Ok(Size::Max)
    } else {
        text.parse().map(Size::Given).map_err(|_| "give a whole number, or `max`")
    }
}

pub fn run(args: &Args) -> Finished {
    let contest = Contest::open(&args.problem)?;
    let inputs = contest.inputs(args.seed)?;
    match &args.tests {
        Some(folder) => write_tests(&contest, inputs, usize::from(args.count), folder)?,
        None => output::print(one_input(&contest, inputs, args)?)?,
    }
    Ok(Exit::Done)
}

fn one_input(contest: &Contest, inputs: Inputs<'_>, args: &Args) -> Result<String, Failure> {
    let name = contest.name();
    // Meteor counts from 0, so its largest coordinate is one less than its side.
    let offset = u32::from(matches!(contest, Contest::BuiltIn(Format::Meteor)));
    let (least, most) = inputs.problem.sides().into_inner();
    let (least, most) = (least - offset, most - offset);
    let size = match args.size {
        Some(Size::Given(size)) => size,
        Some(Size::Max) => most,
        None => 10.clamp(least, most),
    };
    if !(least..=most).contains(&size) {
        return Err(Failure::new(tr!(
            "the statement of {name} allows sizes from {least} to {most}, not {size}",
            name,
            least,
            most,
            size
        )));
    }
    let too_small = || {
        Failure::with_help(
            tr!("no {name} input of size {size} with that shape was found", name, size),
            tr!("give a larger --size, or another --seed or --shape"),
        )
    };
    Ok(Question::new(contest, inputs.shaped(args.shape, size + offset, 0).ok_or_else(too_small)?)?.input)
}

fn write_tests(contest: &Contest, inputs: Inputs<'_>, tests: usize, folder: &Path) -> Result<(), Failure> {
    let digits = tests.to_string().len().max(2);
    let mut files = Vec::new();
    for (number, case) in (1..).zip(inputs.test_set(tests)) {
        let question = Question::new(contest, case)?;
        files.push((folder.join(format!("{number:0digits$}.out")), question.expected + "\n"));
        files.push((folder.join(format!("{number:0digits$}.in")), question.input));
    }
    if let Some((path, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
        return Err(Failure::with_help(
            tr!("{file} already exists", file = path.display()),
            tr!("give a new or empty folder"),
        ));
    }
    fs::create_dir_all(folder).map_err(|error| Failure::io(format_args!("make {}", folder.display()), &error))?;
    // The set is written whole or not at all.
    let _hold = Hold::new();
    for (written, (path, text)) in files.iter().enumerate() {
        if let Err(error) = save::create(path, text) {
            files[..written].iter().for_each(|(path, _)| drop(fs::remove_file(path)));
            return Err(Failure::io(format_args!("write {}", path.display()), &error));
        }
    }
    diagnostics::note(&tr!(
        "wrote {tests} to {folder}",
        tests = count(files.len() as u64 / 2, "test"),
        folder = folder.display()
    ));
    Ok(())
}
