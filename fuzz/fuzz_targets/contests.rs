//! The three contest inputs. A label sends one down the careful path, which must agree with the fast one.
#![no_main]

use waygrid::{Format, Source};
use waygrid_fuzz::{check, reader};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for format in [Format::Meteor, Format::Chess, Format::Springs] {
        let read = |bytes: &[u8]| reader().with_format(format).read(Source::bytes(bytes));
        if bytes.iter().all(|byte| matches!(byte, b'0'..=b'9' | b' ' | b'\t' | b'\r' | b'\n')) {
            let [bare, labelled] = [bytes, &[b"Input:\n", bytes].concat()].map(|bytes| Some(read(bytes).ok()?.level));
            assert_eq!(bare, labelled);
        }
        check(read(bytes));
        check(reader().with_format(format).with_statement_limits(true).read(Source::bytes(bytes)));
    }
});
