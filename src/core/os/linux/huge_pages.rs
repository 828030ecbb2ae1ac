//! Whether a short command starts sooner with a heap of transparent huge pages.

use std::fs;

use bstr::ByteSlice;

const MODE: &str = "/sys/kernel/mm/transparent_hugepage/enabled";
const BALLOONS: &str = "/sys/bus/virtio/drivers/virtio_balloon";
/// `VIRTIO_BALLOON_F_PAGE_REPORTING`. A device's `features` has one digit per bit, lowest first.
const REPORTING_BIT: usize = 5;

/// They save page faults, unless each must first be fetched back from a hypervisor.
pub fn are_worth_requesting() -> bool {
    are_given_on_request() && !free_pages_go_to_host()
}

/// With the kernel in another mode the VM would warn, or has them anyway.
fn are_given_on_request() -> bool {
    fs::read(MODE).is_ok_and(|mode| mode.contains_str("[madvise]"))
}

/// Such a guest hands over its large free blocks within seconds, and keeps the small ones.
fn free_pages_go_to_host() -> bool {
    let devices = fs::read_dir(BALLOONS).into_iter().flatten().flatten();
    devices
        .filter_map(|device| fs::read(device.path().join("features")).ok())
        .any(|features| features.get(REPORTING_BIT) == Some(&b'1'))
}
