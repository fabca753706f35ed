//! Tests a program. [`session`] has the whole course: a hunt for failures, shrinking, and a search for their causes.

mod advice;
pub mod class;
mod diagnosis;
mod evidence;
mod hunt;
pub mod report;
pub mod session;
pub mod shrink;
mod survey;
pub mod tester;
mod trial;
