#include "core/compile/passes.h"
#include "core/compile/translated_text.h"

namespace statewick::inline analysis {

void inferInputs(Compilation& compilation, const Scope& scope) {
    Definition& definition = compilation.definition;
    std::vector<bool> isRead(definition.variables.size());
    std::vector<bool> isWritten(definition.variables.size());
    const auto note = [&](const Node& node) {
        if (node.op == Op::Variable || node.op == Op::Assign) {
            (node.op == Op::Assign ? isWritten : isRead)[node.index] = true;
        } else if (node.op == Op::Translate) {
            for (const Symbol& symbol : placeholdersOf(scope, node)) {
                const bool isVariable = symbol.kind == Symbol::Kind::Variable;
                compilation
                    .declared(isVariable ? DeclarationKind::Variable
                                         : DeclarationKind::Constant)[symbol.index]
                    .isUsed = true;
                if (isVariable) {
                    isRead[symbol.index] = true;
                }
            }
        }
    };
    definition.forEachCode([&](const Code& code) { forEachNode(code.tree, note); });
    for (std::size_t index = 0; index < definition.variables.size(); ++index) {
        if (isRead[index] && !isWritten[index] && definition.variables[index].input == InputKind::None) {
            definition.variables[index].input = InputKind::Always;
            definition.variables[index].isInferredInput = true;
        }
    }
}

} // namespace statewick::inline analysis
