#pragma once

#include "core/base/json_fields.h"
#include "core/base/json_parser.h"
#include "core/files/replacing.h"

namespace statewick::inline charts {

/// A file that is edited as JSON, so that it keeps what this version does not know.
struct JsonFile {
    std::string path;
    std::string text;
    Json json;
    bool hasComments = false;
    /// Keys that this version does not know, at any level.
    Json::Object unknown;

    /// What its file held when it was read.
    KnownVersion knownVersion() const;
};

/// Tells a kind of file from a chart by its name, or else by the format's key near its start.
bool isJsonFileOfKind(const std::string& path, std::string_view ending, std::string_view formatKey);

/// Has a `Reader` fill in a kind of JsonFile, and fails with its first complaint.
template <class File, class Reader>
Result<File> readJsonFile(std::string&& text, const std::string& path) {
    Result<ParsedJson> json = parseJson(text);
    if (!json) {
        return json.error().in(path);
    }
    File file;
    FirstError complaint;
    Reader(file, complaint).read(json->root);
    if (complaint) {
        return complaint.toError(text).in(path);
    }
    file.path = path;
    file.json = std::move(json->root);
    file.hasComments = json->firstComment.has_value();
    file.text = std::move(text);
    return file;
}

} // namespace statewick::inline charts
