#pragma once

#include "code_measure.h"

namespace statewick {

/// Checks, part by part, what the step function takes for granted of a definition that was loaded.
/// Each method returns what is wrong, if anything. State indices are already known to be in range.
class DefinitionAudit {
public:
    using Finding = std::optional<std::string>;

    explicit DefinitionAudit(const Definition& definition)
        : m_definition(definition), m_measure(definition) {}

    /// Comes first: the other checks follow code into named guards and actions.
    Finding namedCode();
    Finding declarations() const;
    Finding state(StateIndex index);
    Finding transition(const Definition::Transition& transition);
    Finding rule(const Definition::Rule& rule);

private:
    /// With no type, a block.
    Finding code(const SharedCode& code, std::optional<Type> type);
    Finding shape(StateIndex index) const;

    const Definition& m_definition;
    CodeMeasure m_measure;
};

} // namespace statewick
