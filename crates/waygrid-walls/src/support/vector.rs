//! Wider vector instructions where the processor has them, found out at run time.

/// Runs `work`, compiled a second time for AVX2 and chosen if that is there. It and what it calls must inline.
#[inline]
pub fn widest<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    {
        #[target_feature(enable = "avx2")]
        fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        if std::arch::is_x86_feature_detected!("avx2") {
            // SAFETY: the processor has just been seen to have the one feature that the function needs.
            return unsafe { with_avx2(work) };
        }
    }
    work()
}
