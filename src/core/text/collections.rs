//! Sorting, and hash tables whose fixed keys keep the launcher from asking the kernel for random numbers.

use std::cmp::Ordering;
use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasherDefault, DefaultHasher};

pub type Map<K, V> = HashMap<K, V, BuildHasherDefault<DefaultHasher>>;
pub type Set<T> = HashSet<T, BuildHasherDefault<DefaultHasher>>;

pub fn digest(content: &[u8]) -> u128 {
    xxhash_rust::xxh3::xxh3_128(content)
}

/// The standard library's stable sort, compiled once. Each further copy would add 5 KiB to the library.
pub fn sort_by_key<T, K: Ord>(items: &mut Vec<T>, key: impl Fn(&T) -> K) {
    fn sorted_indices(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
        let mut indices = Vec::from_iter(0..count);
        indices.sort_by(|&one, &other| compare(one, other));
        indices
    }
    let keys = Vec::from_iter(items.iter().map(key));
    let order = sorted_indices(keys.len(), &|one, other| keys.get(one).cmp(&keys.get(other)));
    let mut unplaced = Vec::from_iter(items.drain(..).map(Some));
    items.extend(order.into_iter().filter_map(|index| unplaced.get_mut(index)?.take()));
}

#[cfg(test)]
mod tests {
    #[test]
    fn sorting_keeps_the_order_of_equals() {
        let mut words = vec!["ccc", "b", "dd", "a"];
        super::sort_by_key(&mut words, |word| word.len());
        assert_eq!(words, ["b", "a", "dd", "ccc"]);
    }
}
