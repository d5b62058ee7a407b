#pragma once

#include "core/base/result.h"

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

// The one place that decides whether a file may be replaced. Whatever Statewick writes among a user's files
// goes through writeOutput(), or for a chart or a world that is saved, through saveOver(). An edit to a whole
// project goes through changeTogether().
namespace statewick::inline charts {

/// Whether a file that starts with these bytes is an earlier output in the same format.
using FormatMark = std::function<bool(std::string_view head)>;

/// Recognises the files that start as `output` does, up to and including `notice`, however they are spaced.
/// If the output has no such notice, it recognises none.
FormatMark markOpening(std::string_view output, std::string_view notice);

/// What the user has said about replacing a file that is not an earlier output.
enum class Consent : std::uint8_t {
    None,
    /// Yes, in a dialog. A copy is kept, and a chart, a world or an input is still not replaced.
    WithACopy,
    /// `--force`
    Forced,
};

/// A file that a command is about to write, and what is known about the one that may be there.
struct OutputFile {
    std::string path;
    std::string bytes;
    FormatMark mark = {};
    Consent consent = Consent::None;
    /// The files that the command has read.
    std::vector<std::string> inputs = {};
    /// False where the user did not name the path, since a link could lead anywhere.
    bool followsLinks = true;
    /// The fingerprint of the last output, if known. A file that was edited since is copied first.
    std::string lastFingerprint = {};
    /// Whether even an earlier output is copied before it is replaced.
    bool needsCopy = false;
    /// If the file is the output of another chart: a phrase that names both.
    std::string otherOwner = {};
    /// What the name of a copy starts with; by default `path`.
    std::string copyPath = {};
};

/// Why an output may not be written.
struct Refusal {
    Error error;
    /// The consent that would allow it, if any would.
    std::optional<Consent> wants = {};

    /// The error, with a mention of `--force` if that would help.
    Error withForceAdvice() const;
};

/// Why writeOutput() would refuse, if it would. It writes nothing.
std::optional<Refusal> refuseToWrite(const OutputFile& output);

/// Writes it atomically, unless it is refused or the file is the same already. Returns the path of the copy
/// that it kept of the old file, or an empty one.
Result<std::string, Refusal> writeOutput(const OutputFile& output);

/// Where a copy of these bytes belongs: `path` with `.orig`, and a number if that holds something else.
std::string pathForCopy(const std::string& path, std::string_view bytes);

/// Whether writeOutput() would leave the file as it is.
bool isUpToDate(const std::string& path, std::string_view bytes);

/// Removes a file, and returns the path of the copy that it has kept, whose name starts with `copyPath`.
Result<std::string> moveAside(const std::string& path, const std::string& copyPath);

/// The file of a chart or a world, as it was when it was last read or written.
struct KnownVersion {
    /// Empty if the file has never been read or written.
    std::string fingerprint;
    bool hasComments = false;
    /// Whether the file holds another program's change, which the user reloaded and then undid.
    bool isSetAside = false;
};

/// Whether the file is there, and holds something other than the known version.
bool hasChangedOnDisk(const std::string& path, const KnownVersion& known);

/// Writes a chart or a world atomically. A file that has changed since it was known, is set aside, or has
/// comments, which the saved form has no place for, is first copied. Returns the path of that copy, or an
/// empty one.
Result<std::string> saveOver(const std::string& path, std::string_view text, const KnownVersion& known);

} // namespace statewick::inline charts
