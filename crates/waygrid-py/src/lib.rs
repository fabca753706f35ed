//! The compiled part of the Python package. `python/waygrid` is its public face, and `_native.pyi` its types.

mod answers;
mod batch;
mod cells;
mod errors;
mod interrupt;
mod keywords;
mod level;
mod query;
mod route;
mod shared;
mod solver;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        answers::Field, answers::Flow, answers::Search, answers::Ties, level::Level, level::Reader, route::Route,
        solver::Solver,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
