//! How many classes the VM has loaded so far, read without JNI from its performance counters.

use crate::text::BytesExt;
use crate::vm::counters::CounterMemory;

const NAMES: [&str; 2] = ["java.cls.loadedClasses", "java.cls.sharedLoadedClasses"];

pub struct ClassCounter {
    memory: CounterMemory,
    offsets: Vec<usize>,
}

impl ClassCounter {
    pub fn of_vm() -> Option<Self> {
        let memory = CounterMemory::of_vm()?;
        let offsets = offsets_in(&memory.copy())?;
        Some(Self { memory, offsets })
    }

    pub fn read(&self) -> i64 {
        self.offsets.iter().filter_map(|&offset| self.memory.number_at(offset)).sum()
    }
}

/// The header gives the offset of the first entry at 24. An entry gives its length at 0, the offset
/// of its name at 4, and that of its value at 16.
fn offsets_in(memory: &[u8]) -> Option<Vec<usize>> {
    let number = |at: usize| Some(u32::from_ne_bytes(*memory.get(at..)?.first_chunk()?) as usize);
    let (mut entry, mut offsets) = (number(24)?, Vec::new());
    while offsets.len() < NAMES.len() {
        if memory.get(entry + number(entry + 4)?..)?.before("\0").is_any(&NAMES) {
            offsets.push(entry + number(entry + 16)?);
        }
        entry += number(entry).filter(|&length| length > 0)?;
    }
    Some(offsets)
}
