#pragma once

#include "core/runtime/definition/definition.h"

#include <unordered_map>

namespace statewick {

/// Checks that code, with its named guards and actions written out, is not circular, too deep or too long.
class CodeMeasure {
public:
    explicit CodeMeasure(const Definition& definition) : m_definition(definition) {}

    /// Why this code cannot be run, if it cannot. A fault in a named piece is reported once.
    std::optional<std::string> audit(const Code& code);

private:
    struct Size {
        int height = 1;
        std::int64_t operations = 1;
    };

    Size measure(const Node& node, int depth);
    Size measureNamed(const Definition::NamedCode& named, int depth);

    const Definition& m_definition;
    /// The size of each named guard or action. It is empty while being measured, which reveals a cycle.
    std::unordered_map<const Code*, std::optional<Size>> m_sizes;
    std::optional<std::string> m_complaint;
};

} // namespace statewick
