//! Running a kernel with the best instructions that the processor has.
//!
//! A kernel is compiled once for each level, which lengthens every build.
//! So x86-64 has only AVX-512, AVX2 and its baseline.

/// Evaluates `$kernel` with `$simd` bound to the best level. All that it calls must be inlined.
#[cfg(target_arch = "x86_64")]
macro_rules! dispatch {
    // A kernel with no vectors wants only the instructions that count bits, which come with AVX2.
    (_ => $kernel:expr) => {
        $crate::simd::dispatch!(@[avx2] _ => $kernel)
    };
    ($simd:ident => $kernel:expr) => {
        $crate::simd::dispatch!(@[avx512 avx2] $simd => $kernel)
    };
    (@[$($level:ident)*] $simd:pat => $kernel:expr) => {
        $(if let Some(level) = $crate::simd::$level() {
            $crate::simd::dispatch!(@level, $simd => $kernel)
        } else)* {
            let level = $crate::simd::sse2();
            $crate::simd::dispatch!(@level, $simd => $kernel)
        }
    };
    (@$level:ident, $simd:pat => $kernel:expr) => {{
        let $simd = $level;
        fearless_simd::Simd::vectorize($level, #[inline(always)] || $kernel)
    }};
}

#[cfg(not(target_arch = "x86_64"))]
macro_rules! dispatch {
    ($simd:pat => $kernel:expr) => {
        fearless_simd::dispatch!(fearless_simd::Level::new(), $simd => $kernel)
    };
}
pub(crate) use dispatch;

/// Runs a `$part` of a kernel as a function of its own, which all of its callers share.
macro_rules! outlined {
    ($simd:expr, $part:block) => {
        $crate::simd::call(
            $simd,
            #[inline(always)]
            || $part,
        )
    };
}
pub(crate) use outlined;

#[inline(never)]
pub fn call<T>(simd: impl fearless_simd::Simd, part: impl FnOnce() -> T) -> T {
    simd.vectorize(part)
}

#[cfg(target_arch = "x86_64")]
pub use levels::*;

/// The `cfg` names are those by which `fearless_simd` turns a level off.
#[cfg(target_arch = "x86_64")]
mod levels {
    use fearless_simd::{Avx2, Avx512, Level, Sse2};

    #[inline(always)]
    pub fn avx512() -> Option<Avx512> {
        if cfg!(disable_dispatch_avx512) { None } else { Level::new().as_avx512() }
    }

    #[inline(always)]
    pub fn avx2() -> Option<Avx2> {
        if cfg!(disable_dispatch_avx2) { None } else { Level::new().as_avx2() }
    }

    #[inline(always)]
    pub fn sse2() -> Sse2 {
        Level::baseline().as_sse2().expect("x86-64 has SSE2")
    }
}
