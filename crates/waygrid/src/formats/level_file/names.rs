//! The `[names]` table.
