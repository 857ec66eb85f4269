//! Writes the user's home folder as `~`. Pages and Markdown end up in public bug reports, and the
//! folder's path usually holds the user's name.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::{env, fs};

use clscope_spec::text::printable;
use maud::Render;

/// Every path of the home folder, the longest first.
static HOMES: LazyLock<Vec<String>> = LazyLock::new(|| {
    // Under `sudo` the paths of interest are those of the user who called it.
    let named = env::home_dir().into_iter().chain(env::var_os("SUDO_HOME").map(PathBuf::from));
    let named = named.filter(|home| home.is_absolute());
    // The system names a program or a library by its real path.
    let paths = named.flat_map(|home| [fs::canonicalize(&home).ok(), Some(home)]).flatten();
    let paths = paths.filter(|home| home.parent().is_some());
    let mut homes: Vec<_> =
        paths.map(|home| PathBuf::from_iter(&home).to_string_lossy().into_owned()).collect();
    homes.sort_by_key(|home| Reverse(home.len()));
    homes.dedup();
    homes
});

/// Every path of the home folder.
pub(crate) fn folders() -> impl Iterator<Item = &'static Path> {
    HOMES.iter().map(Path::new)
}

/// Plain text, with `~` for the home folder.
pub(crate) fn shorten(text: &str) -> String {
    HOMES.iter().fold(text.to_owned(), |text, home| replace_folder(&text, home, "~"))
}

/// The same for a script, in which `~` works only outside quotes.
pub(crate) fn shorten_in_script(script: &str) -> String {
    let unquote = |script: String, home: &String| {
        script.replace(&format!(" '{home}/"), " ~/'").replace(&format!("='{home}/"), "=~/'")
    };
    shorten(&HOMES.iter().fold(script.to_owned(), unquote))
}

/// The same for HTML, in its text, its attributes and any JSON in those.
pub(crate) fn shorten_in_html(html: &str) -> String {
    let spellings = HOMES.iter().flat_map(|home| {
        let plain = printable(home).into_owned();
        let in_json = plain.replace('\\', r"\\").replace('"', r#"\""#);
        [plain, in_json].map(|text| text.render().into_string())
    });
    spellings.fold(html.to_owned(), |html, home| {
        // With a home of `/code`, an end tag would look like a path.
        let pieces: Vec<_> =
            html.split("</").map(|piece| replace_folder(piece, &home, "~")).collect();
        pieces.join("</")
    })
}

/// Puts `short` for `folder` wherever a path starts with it.
pub(crate) fn replace_folder(text: &str, folder: &str, short: &str) -> String {
    let is_in_name = |c: char| c.is_alphanumeric() || matches!(c, '.' | '-' | '_');
    let (mut shortened, mut done) = (String::new(), 0);
    for (start, _) in text.match_indices(folder) {
        let (before, end) = (&text[..start], start + folder.len());
        let (earlier, word) = before.split_at(before.trim_end_matches(is_in_name).len());
        // The word may be a flag, as in `-I/home/al`, or the rest of an escape such as `\n`.
        let starts_a_path = word.is_empty()
            || word.starts_with('-') && !earlier.ends_with('/')
            || earlier.ends_with('\\');
        let ends_a_name = !text[end..].trim_start_matches('.').starts_with(is_in_name);
        if starts_a_path && ends_a_name {
            shortened += &text[done..start];
            shortened += short;
            done = end;
        }
    }
    shortened + &text[done..]
}

#[cfg(test)]
mod tests {
    use super::replace_folder;

    #[test]
    fn the_folder_is_replaced_wherever_a_path_starts_with_it() {
        let cases = [
            ("/home/al/k.cl:3 in /home/al.", "~/k.cl:3 in ~."),
            ("-I/home/al/inc -DP=/home/al", "-I~/inc -DP=~"),
            (r#"/lib:/home/al/lib "/home/al"\n/home/al/"#, r#"/lib:~/lib "~"\n~/"#),
        ];
        for (text, expected) in cases {
            assert_eq!(replace_folder(text, "/home/al", "~"), expected);
        }
    }

    #[test]
    fn other_folders_stay() {
        for text in ["/rootfs/lib", "/root.old", "/root-2", "/opt/root/lib", "./root", "build/root"]
        {
            assert_eq!(replace_folder(text, "/root", "~"), text);
        }
    }
}
