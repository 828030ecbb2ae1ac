//! Hash tables, which add far less code to the library than B-trees. Their fixed keys keep the
//! launcher from asking the kernel for random numbers.

use std::collections::{BinaryHeap, HashMap, HashSet};
use std::hash::{BuildHasherDefault, DefaultHasher};

pub type Map<K, V> = HashMap<K, V, BuildHasherDefault<DefaultHasher>>;
pub type Set<T> = HashSet<T, BuildHasherDefault<DefaultHasher>>;

/// A heap sort, which adds a tenth of the code that a slice's sort does for each type.
pub fn sorted<T: Ord>(items: Vec<T>) -> Vec<T> {
    BinaryHeap::from(items).into_sorted_vec()
}

pub fn digest(content: &[u8]) -> u128 {
    xxhash_rust::xxh3::xxh3_128(content)
}
