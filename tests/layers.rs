//! The crate's structure.

use std::path::{Path, PathBuf};

/// A folder may import only from those before it.
const LAYERS: [&str; 14] = [
    "base",
    "board",
    "chase",
    "strategy",
    "certificate",
    "compile",
    "search",
    "automaton",
    "solve",
    "prove",
    "games",
    "render",
    "audit",
    "cli",
];

fn sources(folder: &Path) -> Vec<(PathBuf, String)> {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let read = |path: PathBuf| match path.extension() {
        None if path.is_dir() => sources(&path),
        Some(extension) if extension == "rs" => vec![(path.clone(), std::fs::read_to_string(path).unwrap())],
        _ => Vec::new(),
    };
    paths.flat_map(read).collect()
}

fn src() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

/// The first name of each path that starts at the crate's root, in a file that is `depth` modules below it.
fn imported(source: &str, depth: usize) -> Vec<String> {
    let code: String = source.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    let code = code.replace(&"super::".repeat(depth.max(2)), "crate::");
    code.split("crate::")
        .skip(1)
        .map(|rest| rest.chars().take_while(|c| c.is_alphanumeric()).collect())
        .collect()
}

#[test]
fn no_folder_imports_from_one_below_it() {
    for entry in
        std::fs::read_dir(src()).unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_dir())
    {
        let layer = LAYERS
            .iter()
            .position(|layer| entry.ends_with(layer))
            .unwrap_or_else(|| panic!("{entry:?} has no layer"));
        for (path, source) in sources(&entry) {
            let depth = path.strip_prefix(src()).unwrap().components().count()
                - usize::from(path.ends_with("mod.rs"));
            for name in imported(&source, depth) {
                assert!(LAYERS[..=layer].contains(&name.as_str()), "{path:?} imports crate::{name}");
            }
        }
    }
}

#[test]
fn the_scan_sees_imports_by_either_path() {
    assert_eq!(
        imported("use crate::solve::Ranks;\n// crate::cli\nuse super::super::render::dot;", 2),
        ["solve", "render"]
    );
}

#[test]
fn one_module_names_the_unmaintained_hasher() {
    let naming: Vec<PathBuf> = sources(&src())
        .into_iter()
        .filter(|(_, source)| source.contains("fxhash"))
        .map(|(path, _)| path)
        .collect();
    assert_eq!(naming, [src().join("search/hashing.rs")]);
}
