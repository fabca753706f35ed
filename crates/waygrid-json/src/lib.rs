//! The JSON that waygrid's command, editor and bindings share; an internal part with no stable interface.
