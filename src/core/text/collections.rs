//! Hash tables, which add far less code to the library than B-trees. Their fixed keys keep the
//! launcher from asking the kernel for random numbers.

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasherDefault, DefaultHasher};

pub type Map<K, V> = HashMap<K, V, BuildHasherDefault<DefaultHasher>>;
pub type Set<T> = HashSet<T, BuildHasherDefault<DefaultHasher>>;
