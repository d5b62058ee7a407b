#pragma once

#include "core/runtime/definition/code_measure.h"

#include <unordered_set>

namespace statewick {

/// What `on` may say: each event, and each part of one up to a dot.
std::unordered_set<std::string_view> eventPatterns(const Definition& definition);

/// Checks, part by part, what the step function takes for granted of a definition that was loaded.
/// Each method returns what is wrong, if anything. State indices are already known to be in range.
class DefinitionAudit {
public:
    using Finding = std::optional<std::string>;

    explicit DefinitionAudit(const Definition& definition)
        : m_definition(definition), m_measure(definition), m_patterns(eventPatterns(definition)) {}

    /// Call this first, because the other checks follow code into named guards and actions.
    Finding namedCode();
    Finding declarations() const;
    Finding state(StateIndex index);
    Finding transition(const Definition::Transition& transition);
    Finding rule(const Definition::Rule& rule);

private:
    /// Checks an expression of this type, or a block if there is no type.
    Finding code(const SharedCode& code, std::optional<Type> type);
    Finding shape(StateIndex index) const;
    Finding task(StateIndex index);

    const Definition& m_definition;
    CodeMeasure m_measure;
    std::unordered_set<std::string_view> m_patterns;
};

} // namespace statewick
