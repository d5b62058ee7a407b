#pragma once

#include "core/base/json_parser.h"
#include "core/base/text.h"
#include "core/chart/place.h"

#include <unordered_map>

namespace statewick::inline charts {

/// Says where in its file each part of a chart was written. Kept apart so that charts compare by content.
class SourceMap {
public:
    SourceMap(std::string text, ParsedJson json);
    SourceMap(const SourceMap&) = delete;
    SourceMap& operator=(const SourceMap&) = delete;

    const std::string& text() const { return m_text; }
    const Json& root() const { return m_json.root; }
    std::optional<Position> firstComment() const;

    /// Notes which part of root() an element was read from. `pair` is a transition's item of `pairs`, if any.
    void record(const Id& id, const Json& object, const Json* pair = nullptr);

    Position locate(const Place& place) const;
    /// As locate(), but points at the key and not at its value.
    Position locateKey(const Place& place) const;

private:
    struct Written {
        const Json* object;
        const Json* pair;
    };

    Written find(const Place& place) const;
    std::size_t offsetInCode(const Json& code, std::size_t offset) const;

    std::string m_text;
    ParsedJson m_json;
    LineIndex m_lines;
    std::unordered_map<Id, Written> m_written;
};

} // namespace statewick::inline charts
