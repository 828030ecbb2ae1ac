//! The calls through which the executables of JDK 11 and later expand their arguments.

use std::ffi::{c_char, c_int};

use jli_core::command::preprocess::Preprocessor;
use jli_core::command::typed::Typed;
use jli_core::launch;
use jli_core::os;
use jli_core::os::exec_message::ExecMessage;
use jli_core::release::{self, Release};
use jli_core::report::errors::ErrorDisplay;
use jli_core::report::failure::Failure;
use jli_core::runtime::home::Origin;
use jli_core::runtime::identify;
use jli_core::text::Bytes;
#[cfg(windows)]
use jli_core::text::command_line::Word;
use parking_lot::Mutex;

use super::memory::{JLI_List, JLI_List_new, append};
use super::{bytes_of, jboolean};

/// The release is not known yet, so this reads the newest syntax.
static PREPROCESSOR: Mutex<Preprocessor> = Mutex::new(Preprocessor::new(&release::NEWEST.syntax));

/// Starts the expansion of a command line. `hasJavaArgs` marks a tool. After a second call,
/// nothing is expanded any more.
#[unsafe(no_mangle)]
pub extern "C" fn JLI_InitArgProcessing(hasJavaArgs: jboolean, disableArgFile: jboolean) {
    PREPROCESSOR.lock().restart(
        hasJavaArgs != 0,
        disableArgFile != 0,
        ExecMessage::peek().is_re_exec,
    );
}

/// Appends the arguments in the environment variable `var_name` to `args`, after a note on
/// stderr. False for a tool or an unset variable. Exits with status 1 if they are not allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn JLI_AddArgsFromEnvVar(
    args: JLI_List,
    var_name: *const c_char,
) -> jboolean {
    // SAFETY: the caller passes a C string.
    let name = unsafe { bytes_of(var_name) }.unwrap_or_default();
    let Some(found) = str::from_utf8(name).ok().and_then(options_in) else { return 0 };
    // SAFETY: the caller passes a list.
    unsafe { append(args, found) };
    1
}

fn options_in(variable: &str) -> Option<Vec<Bytes>> {
    let name = variable.as_bytes();
    let value = os::env::get_options(variable, &release_on_disk)?;
    let note = PREPROCESSOR.lock().note_for(name, &value)?;
    if launch::may_choose_another_jdk() {
        PREPROCESSOR.lock().typed.note = Some(note);
    } else {
        os::stdio::error_line(&note);
    }
    let found = PREPROCESSOR.lock().variable(name, &value, &release_on_disk);
    Some(or_exit(found))
}

pub(super) fn typed() -> Typed {
    std::mem::take(&mut PREPROCESSOR.lock().typed)
}

/// JDK 8's executables do not start the expansion, and keep their words.
#[cfg(windows)]
pub(super) fn expanded(words: Vec<Word>) -> Vec<Word> {
    if !PREPROCESSOR.lock().is_started() {
        return words;
    }
    let from_variable = options_in(jli_core::command::preprocess::OPTIONS_VARIABLE);
    // On Linux the executable prints this.
    let name = "_JAVA_OPTIONS";
    if from_variable.is_some()
        && os::env::is_set(jli_core::report::trace::VARIABLE)
        && let Some(note) = os::env::get(name)
            .and_then(|value| PREPROCESSOR.lock().note_for(name.as_bytes(), &value))
    {
        os::stdio::error_line(&note);
    }
    let found = PREPROCESSOR.lock().command_line(
        words,
        from_variable.unwrap_or_default(),
        &release_on_disk,
    );
    or_exit(found)
}

/// Examines the next argument. Returns NULL if it stays, or else a new list, possibly empty, that
/// replaces it; its strings last as long as the process. `expandSourceOpt` allows a shebang
/// line's options to be split. Exits with status 1 if an argument file cannot be read.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn JLI_PreprocessArg(
    arg: *const c_char,
    expandSourceOpt: jboolean,
) -> JLI_List {
    // SAFETY: the caller passes a C string.
    let arg = unsafe { bytes_of(arg) }.unwrap_or_default();
    let found = PREPROCESSOR.lock().argument(arg, expandSourceOpt != 0, &release_on_disk);
    let Some(replacement) = or_exit(found) else { return std::ptr::null_mut() };
    let list = JLI_List_new(replacement.len().max(1));
    // SAFETY: the list was just made.
    unsafe { append(list, replacement) };
    list
}

/// The index in the expanded `argv` just past the main class, jar or module: -1 until one has
/// been seen, and 0 for a tool.
#[unsafe(no_mangle)]
pub extern "C" fn JLI_GetAppArgIndex() -> c_int {
    app_arg_index()
}

pub(super) fn app_arg_index() -> c_int {
    PREPROCESSOR.lock().app_arg_index()
}

fn release_on_disk() -> &'static Release {
    identify::version_on_disk(&Origin::of_this_process(b""))
        .and_then(Release::of)
        .unwrap_or(release::NEWEST)
}

fn or_exit<T>(result: Result<T, Failure>) -> T {
    result.unwrap_or_else(|failure| {
        typed().note.iter().for_each(|note| os::stdio::error_line(note));
        launch::exit_early(&failure, ErrorDisplay::Stderr)
    })
}
