//! The options that every interface sets by name.

#[cfg(feature = "json")]
use serde::Deserialize;
#[cfg(feature = "json")]
use serde_json::Value;

use crate::Request;

/// A value from a user. Those that JSON lacks, such as NaN, are numbers here.
#[derive(Clone, Copy, Debug)]
pub enum Given<'a> {
    /// True or false.
    Truth(bool),
    /// A number.
    Number(f64),
    /// Numbers from an array.
    Numbers(&'a [f64]),
    /// Anything.
    #[cfg(feature = "json")]
    Json(&'a Value),
}

/// One entry of [`OPTIONS`].
pub struct RequestOption {
    /// Its key in JSON and its keyword in Python. JavaScript writes it in camel case.
    pub name: &'static str,
    /// What its value must be, for a message.
    pub expected: &'static str,
    set: fn(&mut Request, Given<'_>) -> Option<()>,
}

impl RequestOption {
    /// The option of this name.
    pub fn named(name: &str) -> Option<&'static Self> {
        OPTIONS.iter().find(|option| option.name == name)
    }

    /// Says whether the value is as [expected](Self::expected). If not, the request is left as it was.
    #[must_use]
    pub fn set(&self, request: &mut Request, value: Given<'_>) -> bool {
        (self.set)(request, value).is_some()
    }
}

macro_rules! option {
    ($name:literal, $expected:expr, $($field:ident).+ = $read:expr) => {
        RequestOption {
            name: $name,
            expected: $expected,
            set: |request, given| {
                let read: fn(Given<'_>) -> Option<_> = $read;
                read(given).map(|value| request.$($field).+ = value)
            },
        }
    };
}

const WHOLE: &str = "a whole number from 0";
const AMOUNT: &str = "a finite number from 0";
const TRUTH: &str = "true or false";
#[cfg(feature = "json")]
const NAME: &str = "a name";
#[cfg(feature = "json")]
const BY_NAME: &str = "whole numbers by name";

/// All but the starts, the goals and the overlay, which each interface reads from its own kind of array.
pub static OPTIONS: &[RequestOption] = &[
    option!("tick", WHOLE, query.tick = whole),
    option!("safe", TRUTH, safe = truth),
    option!("slack", AMOUNT, query.slack = amount),
    option!("budget", WHOLE, query.budget = |it| whole(it).map(Some)),
    #[cfg(feature = "json")]
    option!("seconds", AMOUNT, seconds = |it| amount(it).map(Some)),
    #[cfg(feature = "json")]
    option!(
        "threads",
        "a whole number from 0 to 1024",
        threads = |it| whole(it).filter(|&it| it <= 1024).map(|it| Some(it as usize))
    ),
    #[cfg(feature = "json")]
    option!("nearest", TRUTH, nearest = truth),
    #[cfg(feature = "json")]
    option!("profile", NAME, profile = parsed),
    #[cfg(feature = "json")]
    option!("source_costs", "a list of finite numbers", query.source_costs = finite_numbers),
    #[cfg(feature = "json")]
    option!("keys", "a list of names", query.walker.keys = parsed),
    #[cfg(feature = "json")]
    option!("vars", BY_NAME, query.walker.vars = parsed),
    #[cfg(feature = "json")]
    option!("color", NAME, query.walker.color = parsed),
    #[cfg(feature = "json")]
    option!(
        "heading",
        "two whole numbers",
        query.walker.heading = |it| parsed::<Option<[i32; 2]>>(it).map(|it| it.map(Into::into))
    ),
    #[cfg(feature = "json")]
    option!("run", WHOLE, query.walker.run = |it| whole(it)?.try_into().ok()),
    #[cfg(feature = "json")]
    option!("charges", BY_NAME, query.walker.charges = parsed),
    #[cfg(feature = "json")]
    option!("cooldowns", BY_NAME, query.walker.cooldowns = parsed),
];

fn truth(given: Given<'_>) -> Option<bool> {
    match given {
        Given::Truth(truth) => Some(truth),
        #[cfg(feature = "json")]
        Given::Json(value) => value.as_bool(),
        _ => None,
    }
}

fn number(given: Given<'_>) -> Option<f64> {
    match given {
        Given::Number(number) => Some(number),
        #[cfg(feature = "json")]
        Given::Json(value) => value.as_f64(),
        _ => None,
    }
}

fn amount(given: Given<'_>) -> Option<f64> {
    number(given).filter(|it| (0.0..=f64::MAX).contains(it))
}

fn whole(given: Given<'_>) -> Option<u64> {
    #[cfg(feature = "json")]
    if let Given::Json(value) = given {
        return value.as_u64();
    }
    // A greater number may have been rounded.
    number(given).filter(|&it| it as u64 as f64 == it && it < (1u64 << 53) as f64).map(|it| it as u64)
}

#[cfg(feature = "json")]
fn finite_numbers(given: Given<'_>) -> Option<Vec<f64>> {
    let Given::Numbers(numbers) = given else { return parsed(given) };
    numbers.iter().all(|number| number.is_finite()).then(|| numbers.to_vec())
}

#[cfg(feature = "json")]
fn parsed<T: for<'a> Deserialize<'a>>(given: Given<'_>) -> Option<T> {
    if let Given::Json(value) = given { T::deserialize(value).ok() } else { None }
}
