#include "core/export/game_folder.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/chart/relocation.h"
#include "core/export/bindings.h"
#include "core/files/read_file.h"
#include "core/runtime/definition/engine_json.h"

#include <fmt/format.h>

#include <algorithm>

namespace statewick::inline exports {
namespace {

/// Where an export leaves the licence, which also shows that it may replace the runtime's files.
std::string_view licencePathOf(GameRuntime runtime) {
    if (runtime == GameRuntime::Godot) {
        return "addons/statewick/licence.txt";
    }
    if (runtime == GameRuntime::Unity) {
        return "Packages/com.statewick.runtime/licence.txt";
    }
    return runtime == GameRuntime::Csharp ? "Statewick/licence.txt" : "statewick/licence.txt";
}

std::string stemOf(const std::string& chartPath, const Definition& definition) {
    const std::string stem = stemOfChart(chartPath);
    return stem.empty() ? identifierFor(definition.name, NameCase::Snake) : stem;
}

/// Each with the ending of its name.
std::vector<std::pair<std::string_view, std::string>> bindingsFor(const Definition& definition,
                                                                  GameRuntime runtime) {
    switch (runtime) {
    case GameRuntime::Godot:
        return {{".gd", writeGdscriptBindings(definition)}};
    case GameRuntime::Lua:
        return {{".lua", writeLuaBindings(definition)}};
    case GameRuntime::Js:
        return {{".mjs", writeScriptBindings(definition, ScriptFile::Module)},
                {".d.mts", writeScriptBindings(definition, ScriptFile::Declarations)}};
    case GameRuntime::Csharp:
    case GameRuntime::Unity:
        return {{".cs", writeCsharpBindings(definition)}};
    case GameRuntime::Cpp:
        break;
    }
    return {{".h", writeCppBindings(definition)}};
}

/// Relative to `folder`, sorted, and without the sample.
std::vector<std::filesystem::path> runtimeFilesIn(const std::filesystem::path& folder) {
    std::vector<std::filesystem::path> found;
    std::error_code error;
    for (std::filesystem::recursive_directory_iterator entry(folder, error), end; !error && entry != end;
         entry.increment(error)) {
        std::filesystem::path relative = entry->path().lexically_relative(folder);
        if (entry->is_regular_file(error) && *relative.begin() != "sample") {
            found.push_back(std::move(relative));
        }
    }
    std::ranges::sort(found);
    return error ? std::vector<std::filesystem::path>() : found;
}

/// A C++ game compiles every source in the folder, so one that was left behind would break it.
void addRetiredFiles(std::vector<ExportedFile>& files, GameRuntime runtime, const std::string& folder,
                     const std::string& runtimesFolder) {
    constexpr std::size_t longestList = 1 << 16;
    const std::string list = peekFile(fromPath(toPath(runtimesFolder) / "retired.txt"), longestList);
    const std::string prefix = std::string(wordFor(runtime)) + '/';
    std::error_code ignored;
    for (const std::string& line : split(list, '\n')) {
        if (line.starts_with(prefix) &&
            is_regular_file(toPath(folder) / line.substr(prefix.size()), ignored)) {
            files.push_back({.name = line.substr(prefix.size()), .bytes = {}, .mark = {}, .isRetired = true});
        }
    }
}

ExportedFile markedFile(std::string name, std::string bytes, std::string_view notice) {
    FormatMark mark = markOpening(bytes, notice);
    return {std::move(name), std::move(bytes), std::move(mark)};
}

} // namespace

std::vector<ExportedFile> chartFilesForGame(const Definition& definition, const std::string& chartPath,
                                            GameRuntime runtime) {
    const std::string stem = stemOf(chartPath, definition);
    // Unity sees no file at the top of a project.
    const std::string folder = runtime == GameRuntime::Unity ? "Assets/Charts/" : "";
    std::vector<ExportedFile> files{
        markedFile(folder + stem + ".json", writeEngineJson(definition), engineFormatKey)};
    for (auto& [ending, text] : bindingsFor(definition, runtime)) {
        files.push_back(
            markedFile(fmt::format("{}{}_bindings{}", folder, identifierFor(stem, NameCase::Snake), ending),
                       std::move(text), generatedNotice));
    }
    return files;
}

Result<std::vector<ExportedFile>> runtimeFilesForGame(GameRuntime runtime, const std::string& folder,
                                                      const std::string& runtimesFolder) {
    const std::filesystem::path original = toPath(runtimesFolder) / wordFor(runtime);
    const std::vector<std::filesystem::path> runtimeFiles = runtimeFilesIn(original);
    const Result<std::string> licence = readFile(fromPath(toPath(runtimesFolder) / "LICENSE"));
    if (runtimeFiles.empty() || !licence) {
        return Error{phrase("the files of this runtime are missing; install Statewick again")}.in(
            fromPath(original));
    }

    std::vector<ExportedFile> files{markedFile(std::string(licencePathOf(runtime)),
                                               fmt::format("{}\n\n{}", generatedNotice, *licence),
                                               generatedNotice)};
    files.back().runtime = wordFor(runtime);
    const bool wasExported =
        files.back().mark(peekFile(fromPath(toPath(folder) / licencePathOf(runtime)), 256));
    for (const std::filesystem::path& relative : runtimeFiles) {
        Result<std::string> bytes = readFile(fromPath(original / relative));
        if (!bytes) {
            return bytes.error();
        }
        files.push_back({fromPath(relative), std::move(*bytes),
                         [wasExported](std::string_view) { return wasExported; },
                         std::string(wordFor(runtime))});
    }
    if (wasExported) {
        addRetiredFiles(files, runtime, folder, runtimesFolder);
    }
    return files;
}

} // namespace statewick::inline exports
