#pragma once

#include "core/scenario/machine_view.h"

namespace statewick::inline analysis {

/// An expression that the designer wants to see. It is compiled again for each new version of the chart.
class Watch {
public:
    explicit Watch(std::string text, std::optional<Type> type = {}) : m_text(std::move(text)), m_type(type) {}

    const std::string& text() const { return m_text; }
    /// Why the expression does not compile for that chart, if it does not.
    std::optional<Error> mistakeIn(const std::shared_ptr<const Program>& program);
    /// Changes nothing, and uses up no random number.
    Result<Value> valueIn(const MachineView& view);
    /// The value as code spells it.
    Result<std::string> textIn(const MachineView& view);

private:
    std::string m_text;
    std::optional<Type> m_type;
    std::shared_ptr<const Program> m_compiledFor;
    Result<Node> m_compiled = Error();
};

} // namespace statewick::inline analysis
