//! The caller's pointers as Rust values. Each `name` is the argument's name in the header, for messages.

use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;
use std::slice;

use crate::status::{Failure, Result, WaygridStatus};

pub fn required<T>(pointer: Option<T>, name: &str) -> Result<T> {
    pointer.ok_or_else(|| Failure::invalid(format!("`{name}` is null")))
}

/// Stores a result.
pub fn put<T>(out: Option<&mut MaybeUninit<T>>, name: &str, value: T) -> Result {
    required(out, name)?.write(value);
    Ok(WaygridStatus::Ok)
}

/// The place for a new handle, set to null. Ask for it first, so that it is null after any failure.
pub fn cleared<'a, T>(out: Option<&'a mut MaybeUninit<Option<Box<T>>>>, name: &str) -> Result<&'a mut Option<Box<T>>> {
    Ok(required(out, name)?.write(None))
}

/// Refuses what cannot be an array of `length` items.
fn check_array<T>(items: *const T, length: usize, name: &str) -> Result<()> {
    if items.is_null() {
        Err(Failure::invalid(format!("`{name}` is null, but its length is {length}")))
    } else if length > isize::MAX as usize / size_of::<T>() {
        Err(Failure::invalid(format!("the length of `{name}`, {length}, is more than memory can hold")))
    } else {
        Ok(())
    }
}

/// # Safety
///
/// `items` is null, or points to `length` aligned items that nothing changes during `'a`.
pub unsafe fn array<'a, T>(items: *const T, length: usize, name: &str) -> Result<&'a [T]> {
    if length == 0 {
        return Ok(&[]);
    }
    check_array(items, length, name)?;
    // SAFETY: it is not null and its size fits an `isize`, and the caller promises the rest.
    Ok(unsafe { slice::from_raw_parts(items, length) })
}

/// # Safety
///
/// `text` is null, or points to bytes that end with a NUL and that nothing changes during `'a`.
pub unsafe fn text<'a>(text: *const c_char, name: &str) -> Result<&'a str> {
    let text = required(Some(text).filter(|text| !text.is_null()), name)?;
    // SAFETY: it is not null, and the caller promises the rest.
    let text = unsafe { CStr::from_ptr(text) }.to_str();
    text.map_err(|error| Failure::invalid(format!("`{name}` is not UTF-8 at byte {}", error.valid_up_to())))
}

/// A caller's buffer, with the place for the number of items that the result has.
pub struct Buffer<'a, T> {
    pub slots: &'a mut [MaybeUninit<T>],
    needed: &'a mut usize,
}

impl<'a, T> Buffer<'a, T> {
    /// # Safety
    ///
    /// `items` is null, or points to aligned room for `capacity` items that nothing else uses during `'a`.
    pub unsafe fn new(
        items: *mut T,
        capacity: usize,
        name: &str,
        needed: Option<&'a mut MaybeUninit<usize>>,
    ) -> Result<Self> {
        let needed = required(needed, "needed")?.write(0);
        if capacity == 0 {
            return Ok(Self { slots: &mut [], needed });
        }
        check_array(items, capacity, name)?;
        // SAFETY: it is not null and its size fits an `isize`, slots need no value, and the caller promises the rest.
        Ok(Self { slots: unsafe { slice::from_raw_parts_mut(items.cast(), capacity) }, needed })
    }

    /// Writes the items that fit, and counts them all.
    pub fn fill(self, mut items: impl Iterator<Item = T>) -> Result {
        let written = self.slots.iter_mut().zip(&mut items).map(|(slot, item)| slot.write(item)).count();
        let capacity = self.slots.len();
        self.report(written + items.count(), capacity)
    }

    pub fn report(self, needed: usize, capacity: usize) -> Result {
        *self.needed = needed;
        if needed > capacity {
            let message = format!("the buffer has room for {capacity}, but the result needs {needed}");
            return Err(Failure { status: WaygridStatus::ShortBuffer, message });
        }
        Ok(WaygridStatus::Ok)
    }
}

impl Buffer<'_, c_char> {
    /// Writes the whole characters that fit, and a NUL.
    pub fn fill_text(self, text: &str) -> Result {
        let capacity = self.slots.len();
        let fitting = &text[..text.floor_char_boundary(capacity.saturating_sub(1))];
        for (slot, byte) in self.slots.iter_mut().zip(fitting.bytes().chain([0])) {
            slot.write(byte as c_char);
        }
        self.report(text.len() + 1, capacity)
    }
}
