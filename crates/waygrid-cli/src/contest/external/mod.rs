//! Any problem at all: the user's own programs make the inputs, answer them, and say which are valid.

mod edits;

use std::time::Duration;

use waygrid_draw::tr;

use super::question::Question;
use super::run::process::{Bounds, Ending, Run};
use super::run::program::{Conditions, Program};
use super::stress::report::excerpt;
use super::stress::shrink::Shrinker;
use crate::exit::Failure;

/// The most that a generator or a reference may print, in bytes.
const OUTPUT_LIMIT: u64 = 64 << 20;
/// So many seeds in a row without a smaller failing input end the search for one.
const PATIENCE: usize = 500;

pub struct External<'a> {
    pub generator: Program<'a>,
    pub reference: Program<'a>,
    pub validator: Option<Program<'a>>,
    pub first_seed: u64,
    /// For one run of any of the three.
    pub time_limit: Duration,
}

impl External<'_> {
    fn conditions(&self, worker: usize) -> Conditions<'_> {
        Conditions::plain(worker, Bounds { time: self.time_limit, output: OUTPUT_LIMIT })
    }

    /// The question for the seed with this index, if its input has fewer bytes than `below`.
    pub fn generated(&self, index: usize, worker: usize, below: usize) -> Result<Option<Question>, Failure> {
        let seed = self.first_seed.wrapping_add(index as u64);
        let run =
            self.generator.run("", Conditions { last_argument: Some(&seed.to_string()), ..self.conditions(worker) })?;
        let run = self.demand(run, || tr!("the generator failed on the seed {seed}", seed))?;
        let not_text = |_| Failure::new(tr!("the generator's output for the seed {seed} is not UTF-8 text", seed));
        let input = String::from_utf8(run.stdout).map_err(not_text)?;
        if input.trim().is_empty() {
            return Err(Failure::new(tr!("the generator printed nothing for the seed {seed}", seed)));
        } else if input.len() >= below {
            return Ok(None);
        } else if let Some(validator) = &self.validator {
            let run = validator.run(&input, self.conditions(worker))?;
            self.demand(run, || tr!("the validator refuses the generator's input for the seed {seed}", seed))?;
        }
        let run = self.reference.run(&input, self.conditions(worker))?;
        let run =
            self.demand(run, || tr!("the reference failed on the generator's input for the seed {seed}", seed))?;
        Ok(Some(Question { seed: Some(seed), ..question(input, &run) }))
    }

    /// Looks for a smaller failing input among the next seeds, and then, under a validator, among edits of it.
    pub fn shrink(&self, shrinker: &mut Shrinker<'_>) -> Result<(), Failure> {
        let mut next = shrinker.best().seed.map_or(0, |seed| seed.wrapping_sub(self.first_seed) as usize + 1);
        // Edits shrink far faster than chance does, so they get the time first.
        while self.validator.is_none() {
            let (below, mut indices) = (shrinker.best().input.len(), next..next + PATIENCE);
            if !shrinker.improve(&|index, worker| self.generated(index, worker, below), &mut indices)? {
                break;
            }
            next = indices.start;
        }
        let Some(validator) = &self.validator else { return Ok(()) };
        while self.edit(validator, shrinker)? {}
        Ok(())
    }

    /// Goes once through the edits, and says whether any helped.
    fn edit(&self, validator: &Program<'_>, shrinker: &mut Shrinker<'_>) -> Result<bool, Failure> {
        let (before, mut next) = (shrinker.best().input, 0);
        loop {
            let text = shrinker.best().input;
            let draft = edits::Draft::new(&text);
            let edits = draft.edits();
            let edited = |index: usize, worker| {
                let Some(input) = draft.apply(&edits[index]) else { return Ok(None) };
                if !validator.run(&input, self.conditions(worker))?.succeeded() {
                    return Ok(None);
                }
                let run = self.reference.run(&input, self.conditions(worker))?;
                Ok(run.succeeded().then(|| question(input, &run)))
            };
            let mut indices = next..edits.len();
            if !shrinker.improve(&edited, &mut indices)? {
                return Ok(text != before);
            }
            // What now stands near the place of the edit that helped is much like it.
            next = indices.start.saturating_sub(8);
        }
    }

    /// A helper's failure is no verdict on the program under test.
    fn demand(&self, run: Run, what: impl Fn() -> String) -> Result<Run, Failure> {
        let how = match run.ending {
            Ending::Exited(status) if status.success() => return Ok(run),
            Ending::Exited(status) => status.to_string(),
            Ending::TimedOut => tr!("No answer within {seconds} s", seconds = self.time_limit.as_secs_f64()),
            _ => tr!("More than {limit} of output", limit = format!("{} MiB", OUTPUT_LIMIT >> 20)),
        };
        let last_line = run.stderr.lines().rfind(|line| !line.trim().is_empty());
        let help = last_line.map(|line| tr!("it said: {line}", line = excerpt(line, 1, 0).trim()));
        Err(Failure::Other { message: format!("{} ({how})", what()), help })
    }
}

fn question(input: String, reference: &Run) -> Question {
    Question { input, expected: String::from_utf8_lossy(&reference.stdout).trim().into(), case: None, seed: None }
}
