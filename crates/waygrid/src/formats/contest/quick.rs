//! The quick way through clean records: digits and blanks only, and no number over seven digits.
//!
//! It explains nothing. At the first thing amiss it gives up with `None`, and the records are read again one by one.

/// Input above this size is worth a thread of its own.
const BYTES_PER_THREAD: usize = 1 << 20;
const MOST_THREADS: usize = 4;
const BLOCK: usize = 64;

/// Reads `count` records of three numbers, a large input in several parts at once. Each part gets a state from `begin`,
/// which is told its length in bytes, and `take` is given its records a batch at a time. Returns the states in order.
pub(super) fn records<S: Send>(
    body: &[u8],
    count: u64,
    begin: impl Fn(usize) -> S + Sync,
    take: impl Fn(&mut S, &[[u32; 3]]) -> Option<()> + Sync,
) -> Option<Vec<S>> {
    let read = |part: &[u8]| {
        let (mut state, mut seen) = (begin(part.len()), 0);
        scan(part, |batch| {
            seen += batch.len();
            take(&mut state, batch)
        })?;
        Some((state, seen))
    };
    let parts = split_at_lines(body);
    let read: Vec<(S, usize)> = std::thread::scope(|scope| {
        let spawn = |&part| std::thread::Builder::new().spawn_scoped(scope, move || read(part)).ok();
        let others: Vec<_> = parts[1..].iter().map(spawn).collect();
        let first = read(parts[0]);
        std::iter::once(first).chain(others.into_iter().map(|thread| thread?.join().ok()?)).collect::<Option<_>>()
    })?;
    let (states, counts): (Vec<S>, Vec<usize>) = read.into_iter().unzip();
    (counts.iter().sum::<usize>() as u64 == count).then_some(states)
}

fn split_at_lines(mut body: &[u8]) -> Vec<&[u8]> {
    let wanted = (body.len() / BYTES_PER_THREAD).min(MOST_THREADS);
    let threads =
        if wanted > 1 { std::thread::available_parallelism().map_or(1, |cores| wanted.min(cores.get())) } else { 1 };
    let mut parts = Vec::new();
    for left in (2..=threads).rev() {
        let share = body.len() / left;
        let end = body[share..].iter().position(|&byte| byte == b'\n').map_or(body.len(), |newline| share + newline);
        parts.extend(body.split_off(..end));
    }
    parts.push(body);
    parts
}

/// Finds the ends of numbers a block at a time, as bits, and converts each number in one word.
fn scan(text: &[u8], mut take: impl FnMut(&[[u32; 3]]) -> Option<()>) -> Option<()> {
    const BATCH: usize = 1536;
    let mut numbers = [0u32; BATCH + BLOCK];
    let (mut filled, mut after_digit) = (0, 0);
    // One block past the end, all blank, ends the last number.
    for start in (0..=text.len()).step_by(BLOCK) {
        // A block, with the eight bytes before it in which its first number may begin.
        let padded;
        let window = match start.checked_sub(8).and_then(|from| text[from..].first_chunk()) {
            Some(window) => window,
            None => {
                let byte = |place: usize| (start + place).checked_sub(8).and_then(|index| text.get(index));
                padded = std::array::from_fn::<u8, { 8 + BLOCK }, _>(|place| byte(place).copied().unwrap_or(b' '));
                &padded
            }
        };
        let digits = digit_bits(window.last_chunk()?)?;
        let mut ends = !digits & (digits << 1 | after_digit);
        after_digit = digits >> 63;
        let mut too_long = false;
        while ends != 0 {
            let word = u64::from_le_bytes(*window[ends.trailing_zeros() as usize..].first_chunk()?);
            // Among digits and blanks, only digits have bit 4.
            let blanks = !word & 0x1010_1010_1010_1010;
            too_long |= blanks == 0;
            numbers[filled] = decimal(word & (0x0F0F_0F0F_0F0F_0F0F << (((blanks | 1).ilog2() + 4) & 56)));
            filled += 1;
            ends &= ends - 1;
        }
        if too_long {
            return None;
        }
        if filled >= BATCH {
            take(numbers[..BATCH].as_chunks().0)?;
            numbers.copy_within(BATCH..filled, 0);
            filled -= BATCH;
        }
    }
    let (batch, left_over) = numbers[..filled].as_chunks();
    take(batch).filter(|()| left_over.is_empty())
}

/// A bit for each digit of a block; `None` if it has anything but digits and blanks.
#[inline]
fn digit_bits(block: &[u8; BLOCK]) -> Option<u64> {
    let is_clean = |byte: u8| byte.is_ascii_digit() | (byte == b' ') | (byte == b'\n') | (byte == b'\r');
    // Without early exit, so that it compiles to vector instructions.
    let clean = block.iter().fold(true, |clean, &byte| clean & is_clean(byte));
    let words = block.as_chunks().0.iter().map(|&eight| u64::from_le_bytes(eight));
    clean.then(|| words.rev().fold(0, |bits, word| bits << 8 | crate::swar::low_bits(word >> 4)))
}

/// The number whose eight decimal digits are a word's bytes, most significant first.
#[inline]
fn decimal(digits: u64) -> u32 {
    let pairs = digits.wrapping_mul(10 << 8 | 1) >> 8 & 0x00FF_00FF_00FF_00FF;
    let fours = pairs.wrapping_mul(100 << 16 | 1) >> 16 & 0x0000_FFFF_0000_FFFF;
    (fours.wrapping_mul(10_000 << 32 | 1) >> 32) as u32
}
