//! The compiled part of the waygrid JavaScript package.
