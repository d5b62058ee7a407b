#include "core/runtime/link/link_protocol.h"

#include "core/base/json_parser.h"
#include "core/base/text.h"

#include <utility>

namespace statewick::link_protocol {

std::optional<Json> parseMessage(std::string_view line) {
    const Result<std::string> text = line.size() > longestMessage ? Error() : normalizeUtf8(line);
    Result<ParsedJson> parsed = text ? parseJson(*text) : text.error();
    if (!parsed || !member(parsed->root, "type").isString()) {
        return std::nullopt;
    }
    return std::move(parsed->root);
}

const Json& member(const Json& message, std::string_view key) {
    static const Json absent;
    const Json* found = message.find(key);
    return found ? *found : absent;
}

std::optional<std::string> LineBuffer::takeLine() {
    const std::size_t end = m_bytes.find('\n', m_searched);
    if (end == std::string::npos) {
        m_bytes.erase(0, std::exchange(m_taken, 0));
        m_searched = m_bytes.size();
        return std::nullopt;
    }
    m_searched = end + 1;
    const std::size_t begin = std::exchange(m_taken, m_searched);
    return m_bytes.substr(begin, end - begin);
}

} // namespace statewick::link_protocol
