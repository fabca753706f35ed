//! The system's allocator, with two changes: large tables get huge pages, and running out of memory is exit 3.

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::Write;

struct Allocator;

#[global_allocator]
static ALLOCATOR: Allocator = Allocator;

// SAFETY: every request goes to `System` unchanged, and its result comes back unchanged or not at all.
unsafe impl GlobalAlloc for Allocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises about `layout` are those that `System` asks for.
        granted(unsafe { System.alloc(layout) }, layout.size())
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as for `alloc`.
        granted(unsafe { System.alloc_zeroed(layout) }, layout.size())
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: `block` came from `System` with this layout.
        granted(unsafe { System.realloc(block, layout, size) }, size)
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: as for `realloc`.
        unsafe { System.dealloc(block, layout) }
    }
}

#[inline]
fn granted(block: *mut u8, size: usize) -> *mut u8 {
    if block.is_null() {
        out_of_memory(size);
    }
    // A search touches its tables all over, so with small pages it spends most of its time on faults and TLB misses.
    #[cfg(target_os = "linux")]
    if size >= 4 << 20 {
        let offset = block.addr() % 4096;
        // SAFETY: the range covers the pages of a live block, and the advice changes no contents. Failure is harmless.
        unsafe { libc::madvise(block.wrapping_sub(offset).cast(), size + offset, libc::MADV_HUGEPAGE) };
    }
    block
}

#[cold]
fn out_of_memory(size: usize) -> ! {
    // Neither stderr nor formatting a number allocates.
    let _ = writeln!(std::io::stderr(), "error: the system's memory limit was reached: it refused {size} more bytes");
    std::process::exit(3)
}
