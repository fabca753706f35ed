//! The level editor of the waygrid command; an internal part with no stable interface.
