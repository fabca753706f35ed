//! The C interface of waygrid.
