#pragma once

#include "core/base/json.h"
#include "core/base/result.h"

namespace statewick {

struct ParsedJson {
    Json root;
    /// Where the first comment starts. The tree does not hold comments.
    std::optional<std::size_t> firstComment;
};

/// Parses text from normalizeUtf8(). Takes comments and trailing commas; refuses a repeated key.
Result<ParsedJson> parseJson(std::string_view text);

} // namespace statewick
