//! The address and undefined-behaviour sanitizers of C and C++ compilers.

use std::path::Path;

/// Optimising more would remove the very reads that are to be checked. A static link has no sanitizers.
pub const FLAGS: &[&str] = &["-O0", "-g", "-w", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"];

/// No judge minds a leak, or memory that is freed by the wrong function.
pub const ENVIRONMENT: [(&str, &str); 2] = [
    ("ASAN_OPTIONS", "detect_leaks=0:alloc_dealloc_mismatch=0:new_delete_type_mismatch=0:allocator_may_return_null=1"),
    ("UBSAN_OPTIONS", "print_stacktrace=1"),
];

/// What a sanitizer stopped a program for.
#[derive(Clone, serde::Serialize)]
pub struct Finding {
    pub message: String,
    pub file: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    /// The text of that line.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
}

impl Finding {
    /// Reads a sanitizer's report. Its own troubles are no finding, and nor is a stack that its larger frames overflow.
    pub fn read(stderr: &str, file: &Path, text: &str) -> Option<Self> {
        let (start, message) = ["runtime error: ", "ERROR: AddressSanitizer: "].iter().find_map(|sign| {
            let (before, after) = stderr.split_once(sign)?;
            Some((before.rfind('\n').map_or(0, |end| end + 1), after.lines().next()?))
        })?;
        let message = message.split(" on address").next()?.split(" on unknown address").next()?.trim();
        let name = format!("{}:", file.file_name()?.display());
        let line = stderr[start..].split(&name).skip(1).find_map(|rest| {
            rest[..rest.find(|it: char| !it.is_ascii_digit()).unwrap_or(rest.len())].parse::<usize>().ok()
        });
        let is_plain_fault = message.ends_with("-buffer-overflow") || message.contains("use-after");
        let source = line.and_then(|line| text.lines().nth(line.checked_sub(1)?)).map(|it| it.trim().into());
        (message != "stack-overflow" && (line.is_some() || is_plain_fault)).then(|| Self {
            message: message.into(),
            file: file.display().to_string(),
            line,
            source,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_line_is_the_first_in_the_users_file() {
        let read =
            |stderr| Finding::read(stderr, Path::new("src/a.cpp"), "one\n  two\n").map(|it| (it.message, it.source));
        let in_header = "debug a.cpp:1\n==7==ERROR: AddressSanitizer: heap-buffer-overflow on address 0x6\n \
            #0 0x5 in top /usr/include/deque.h:9\n #1 0x5 in main /x/src/a.cpp:2\n";
        assert_eq!(read(in_header), Some(("heap-buffer-overflow".into(), Some("two".into()))));
        assert_eq!(
            read("/x/src/a.cpp:1:5: runtime error: division by zero\n"),
            Some(("division by zero".into(), Some("one".into())))
        );
        assert_eq!(
            read("==7==ERROR: AddressSanitizer: stack-overflow on address 0x7\n #0 0x5 in f /x/src/a.cpp:2"),
            None
        );
        assert_eq!(read("==7==ERROR: AddressSanitizer: SEGV on unknown address 0x7\n #0 0x5 in init"), None);
    }
}
