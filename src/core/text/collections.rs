//! A digest, and hash tables whose fixed keys keep the launcher from asking the kernel for random numbers.

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasherDefault, DefaultHasher};

pub type Map<K, V> = HashMap<K, V, BuildHasherDefault<DefaultHasher>>;
pub type Set<T> = HashSet<T, BuildHasherDefault<DefaultHasher>>;

pub fn digest(content: &[u8]) -> u128 {
    xxhash_rust::xxh3::xxh3_128(content)
}
