//! Types that stand for preconditions.

/// Proof that the launcher has started no thread, and that no other one uses the environment.
pub struct SingleThreaded(());

/// Needed to start a thread, and to be had only in exchange for [`SingleThreaded`].
#[derive(Clone, Copy)]
pub struct ThreadsAllowed(());

impl SingleThreaded {
    /// # Safety
    /// No other thread may use the environment while the value exists.
    pub unsafe fn assume() -> Self {
        Self(())
    }

    pub fn allow_threads(self) -> ThreadsAllowed {
        ThreadsAllowed(())
    }
}
