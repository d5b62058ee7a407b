#include "core/debug/watch.h"

#include "core/base/phrase.h"
#include "core/expr/typing.h"

namespace statewick::inline analysis {

std::optional<Error> Watch::mistakeIn(const std::shared_ptr<const Program>& program) {
    if (m_compiledFor != program) {
        m_compiledFor = program;
        const std::string_view role = phraseForLater("a condition");
        Result<Node, CodeErrors> node = compileCode(m_text, Expectation::of(m_type, role),
                                                    Scope(program->definition()), {.isScenario = true});
        m_compiled = node ? Result<Node>(std::move(*node)) : Error{node.error().front().message};
    }
    return m_compiled ? std::nullopt : std::optional(m_compiled.error());
}

Result<Value> Watch::valueIn(const MachineView& view) {
    if (std::optional<Error> mistake = mistakeIn(view.machine().sharedProgram())) {
        return std::move(*mistake);
    }
    return view.evaluate(*m_compiled);
}

Result<std::string> Watch::textIn(const MachineView& view) {
    const Result<Value> value = valueIn(view);
    if (!value) {
        return value.error();
    }
    return spellValue(view.definition(), typeOf(view.definition(), *m_compiled), *value);
}

} // namespace statewick::inline analysis
