//! The compiled part of the Python package. `python/waygrid` is its public face, and `_native.pyi` its types.

mod answers;
mod batch;
mod cells;
mod costs;
mod crowd;
mod errors;
mod interrupt;
mod keywords;
mod layer;
mod level;
mod overlay;
mod plan;
mod query;
mod route;
mod shared;
mod solver;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        answers::Search, answers::Ties, costs::Costs, crowd::Crowd, level::Level, level::Reader, route::Route,
        solver::Solver,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
