//! Copies the README and the manual for rustdoc, which cannot follow a link to a file.

use std::path::Path;
use std::{env, fs};

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=README.md\ncargo::rerun-if-changed=docs");
    let out = env::var_os("OUT_DIR").expect("cargo sets this");
    for page in
        fs::read_dir("docs")?.flatten().map(|entry| entry.path()).chain(["README.md".into()])
    {
        if let (Some(name), Some(folder)) = (page.file_name(), page.parent())
            && page.extension().is_some_and(|extension| extension == "md")
        {
            fs::write(Path::new(&out).join(name), relinked(&fs::read_to_string(&page)?, folder)?)?;
        }
    }
    Ok(())
}

/// Turns each link to a page into one to its module, and each picture into a data URL.
fn relinked(text: &str, folder: &Path) -> std::io::Result<String> {
    let mut parts = Vec::from_iter(text.split("](").map(String::from));
    for part in &mut parts[1..] {
        let Some((target, rest)) = part.split_once(')') else { continue };
        if let Some((page, anchor)) = target.trim_start_matches("docs/").split_once(".md") {
            *part = format!("crate::manual::{}{anchor}){rest}", page.replace('-', "_"));
        } else if target.ends_with(".svg") {
            let escaped: String =
                fs::read(folder.join(target))?.iter().map(|byte| format!("%{byte:02x}")).collect();
            *part = format!("data:image/svg+xml,{escaped}){rest}");
        }
    }
    Ok(parts.join("]("))
}
