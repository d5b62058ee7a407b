#include "core/files/replacing.h"

#include "core/base/phrase.h"
#include "core/files/fingerprint.h"
#include "core/files/read_file.h"
#include "core/files/write_file.h"

#include <fmt/format.h>

#include <algorithm>

namespace statewick::inline charts {
namespace {

constexpr std::size_t markBytes = 8192;

enum class Replacement : std::uint8_t { Needless, Plain, AfterACopy };

/// Also without a byte order mark.
std::string withoutSpacing(std::string_view text) {
    std::string dense(text.starts_with("\xEF\xBB\xBF") ? text.substr(3) : text);
    std::erase_if(dense, [](unsigned char byte) { return byte <= ' '; });
    return dense;
}

bool holdsSomething(const std::string& path) {
    std::error_code ignored;
    return std::filesystem::is_regular_file(toPath(path), ignored) &&
           !std::filesystem::is_empty(toPath(path), ignored);
}

bool holdsExactly(const std::string& path, std::string_view bytes) {
    return !bytes.empty() && peekFile(path, bytes.size() + 1) == bytes;
}

/// Git gives a file the line ends of the system that checks it out.
bool holdsWithAnyLineEnds(const std::string& path, std::string bytes) {
    std::string held = peekFile(path, 2 * bytes.size() + 1);
    std::erase(held, '\r');
    std::erase(bytes, '\r');
    return held == bytes;
}

/// Returns the path of the copy.
Result<std::string> keepCopy(const std::string& path, const std::string& copyPath) {
    const Result<std::string> bytes = readFile(path, bounds::exportBytes);
    if (!bytes) {
        return bytes.error();
    }
    std::error_code ignored;
    std::filesystem::create_directories(toPath(copyPath).parent_path(), ignored);
    std::string copy = pathForCopy(copyPath, *bytes);
    const std::optional<Error> failure = holdsExactly(copy, *bytes) ? std::nullopt : writeFile(copy, *bytes);
    return failure ? Result<std::string>(*failure) : copy;
}

Result<std::string> replaceAs(Replacement replacement, const std::string& path, std::string_view bytes,
                              const std::string& copyPath) {
    // A game that watches its files is not disturbed by one that has not changed.
    if (replacement == Replacement::Needless) {
        return std::string();
    }
    Result<std::string> copy =
        replacement == Replacement::AfterACopy ? keepCopy(path, copyPath) : std::string();
    const std::optional<Error> failure = copy ? writeFile(path, bytes) : std::nullopt;
    return failure ? *failure : std::move(copy);
}

Refusal refusalOfUnmarked(const std::string& path, std::string_view head) {
    const auto refusal = [&path](std::string message, Consent wants) {
        return Refusal{Error{std::move(message)}.in(path), wants};
    };
    const auto hasKey = [dense = withoutSpacing(head)](std::string_view key) {
        return dense.find(fmt::format("\"{}\":1", key)) != std::string::npos;
    };
    if (path.ends_with(".world.json") || hasKey("statewickWorld")) {
        return refusal(phrase("this would replace a world; choose another name"), Consent::Forced);
    }
    if (path.ends_with(".balance.json") || hasKey("statewickBalance")) {
        return refusal(phrase("this would replace a balance; choose another name"), Consent::Forced);
    }
    if (path.ends_with(".fsm.json") || hasKey("statewick")) {
        return refusal(phrase("this would replace a chart; choose another name"), Consent::Forced);
    }
    if (path.ends_with(".scenario")) {
        return refusal(phrase("this would replace a scenario; choose another name"), Consent::WithACopy);
    }
    return refusal(phrase("this would replace a file that Statewick did not write in this format; move it "
                          "away, or choose another name"),
                   Consent::WithACopy);
}

/// Of a regular file that holds something, as if the user had said nothing.
Result<Replacement, Refusal> judgeContent(const OutputFile& output) {
    const auto isThisFile = [canonical = canonicalPath(output.path)](const std::string& input) {
        return canonicalPath(input) == canonical;
    };
    if (std::ranges::any_of(output.inputs, isThisFile)) {
        return Refusal{
            Error{phrase("this would replace a file that it is made from; choose another name")}.in(
                output.path),
            Consent::Forced};
    }
    if (holdsWithAnyLineEnds(output.path, output.bytes)) {
        return Replacement::Needless;
    }
    const bool isOnRecord = !output.lastFingerprint.empty();
    const bool isAsWritten = isOnRecord && fingerprintOfFile(output.path) == output.lastFingerprint;
    const std::string head = peekFile(output.path, markBytes);
    if (!isAsWritten && !(output.mark && output.mark(head))) {
        return refusalOfUnmarked(output.path, head);
    }
    if (!output.otherOwner.empty()) {
        return Refusal{Error{phrase("{}; rename one of the two charts and its file, or choose another place",
                                    output.otherOwner)}
                           .in(output.path),
                       Consent::WithACopy};
    }
    return output.needsCopy || (isOnRecord && !isAsWritten) ? Replacement::AfterACopy : Replacement::Plain;
}

Result<Replacement, Refusal> judgeOutput(const OutputFile& output) {
    std::error_code ignored;
    Result<Replacement, Refusal> verdict = Replacement::Plain;
    if (!output.followsLinks && std::filesystem::is_symlink(toPath(output.path), ignored) &&
        !holdsExactly(output.path, output.bytes)) {
        verdict = Refusal{
            Error{phrase("this is a link, which could lead anywhere; move it away, or choose another name")}
                .in(output.path),
            Consent::Forced};
    } else if (holdsSomething(output.path)) {
        verdict = judgeContent(output);
    }
    if (!verdict && output.consent >= verdict.error().wants) {
        verdict = output.consent == Consent::Forced ? Replacement::Plain : Replacement::AfterACopy;
    }
    if (verdict && *verdict != Replacement::Needless) {
        if (const std::optional<Error> obstacle = refuseAsDestination(output.path)) {
            return Refusal{*obstacle};
        }
    }
    return verdict;
}

} // namespace

FormatMark markOpening(std::string_view output, std::string_view notice) {
    const std::size_t start = output.substr(0, markBytes / 2).find(notice);
    if (start == std::string_view::npos) {
        return {};
    }
    return [opening = withoutSpacing(output.substr(0, start + notice.size()))](std::string_view head) {
        return withoutSpacing(head).starts_with(opening);
    };
}

Error Refusal::withForceAdvice() const {
    return {wants ? phrase("{}. --force replaces it", error.message) : error.message, error.position,
            error.file};
}

std::optional<Refusal> refuseToWrite(const OutputFile& output) {
    const Result<Replacement, Refusal> verdict = judgeOutput(output);
    return verdict ? std::nullopt : std::optional(verdict.error());
}

Result<std::string, Refusal> writeOutput(const OutputFile& output) {
    const Result<Replacement, Refusal> verdict = judgeOutput(output);
    if (!verdict) {
        return verdict.error();
    }
    Result<std::string> copy = replaceAs(*verdict, output.path, output.bytes,
                                         output.copyPath.empty() ? output.path : output.copyPath);
    return copy ? Result<std::string, Refusal>(std::move(*copy)) : Refusal{copy.error()};
}

std::string pathForCopy(const std::string& path, std::string_view bytes) {
    std::error_code ignored;
    std::string copy = path + ".orig";
    for (int number = 2;
         exists(std::filesystem::symlink_status(toPath(copy), ignored)) && !holdsExactly(copy, bytes);
         ++number) {
        copy = fmt::format("{}.orig{}", path, number);
    }
    return copy;
}

bool isUpToDate(const std::string& path, std::string_view bytes) {
    return holdsWithAnyLineEnds(path, std::string(bytes));
}

Result<std::string> moveAside(const std::string& path, const std::string& copyPath) {
    Result<std::string> copy = keepCopy(path, copyPath);
    std::error_code failure;
    if (copy && !std::filesystem::remove(toPath(path), failure)) {
        return Error{phrase("this is no longer needed, and cannot be removed; delete it")}.in(path);
    }
    return copy;
}

bool hasChangedOnDisk(const std::string& path, const KnownVersion& known) {
    std::error_code ignored;
    return std::filesystem::is_regular_file(toPath(path), ignored) &&
           (known.fingerprint.empty() || fingerprintOfFile(path) != known.fingerprint);
}

Result<std::string> saveOver(const std::string& path, std::string_view text, const KnownVersion& known) {
    if (text.size() > bounds::fileBytes) {
        return Error{phrase("saved, this would be larger than the limit of 64 MiB; split it up")}.in(path);
    }
    // A file that will not be replaced needs no copy.
    if (const std::optional<Error> obstacle = refuseAsDestination(path)) {
        return *obstacle;
    }
    const bool wouldLose = holdsSomething(path) &&
                           (known.hasComments || known.isSetAside || hasChangedOnDisk(path, known)) &&
                           !holdsExactly(path, text);
    return replaceAs(wouldLose ? Replacement::AfterACopy : Replacement::Plain, path, text, path);
}

} // namespace statewick::inline charts
