//! `include/jli.h` is what cbindgen makes of the source.

use crate::ROOT;

#[test]
fn is_current() {
    let config = cbindgen::Config::from_file(format!("{ROOT}/.cbindgen.toml")).unwrap();
    let builder =
        cbindgen::Builder::new().with_config(config).with_src(format!("{ROOT}/src/abi/mod.rs"));
    let mut generated = Vec::new();
    builder.generate().unwrap().write(&mut generated);
    let path = format!("{ROOT}/include/jli.h");
    if std::env::var_os("UPDATE_HEADER").is_some() {
        std::fs::write(&path, &generated).unwrap();
    }
    assert!(std::fs::read(path).unwrap() == generated, "include/jli.h is stale: run make header");
}
