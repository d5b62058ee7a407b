#include "core/compile/passes.h"

#include "core/base/phrase.h"
#include "core/expr/suggest.h"

#include <algorithm>

namespace statewick::inline analysis {
namespace {

void reportAsNoQuery(Compilation& compilation, const DeclarationOrigin& origin, int item) {
    const std::string& name = origin.written->changes[item];
    Suggestion suggestion(name);
    for (const Definition::HostFunction& function : compilation.definition.host) {
        if (function.result) {
            suggestion.consider(function.name);
        }
    }
    compilation.report(ProblemCode::UnknownName, origin, atKey("changes", item),
                       phrase("there is no query called {}; {}", quote(name),
                              suggestion.advice(phrase("name a game call that gives an answer"))),
                       {.other = suggestion.nearest()});
}

} // namespace

void compileChanges(Compilation& compilation, const Scope& scope) {
    std::vector<Definition::HostFunction>& host = compilation.definition.host;
    for (std::size_t index = 0; index < host.size(); ++index) {
        const DeclarationOrigin& origin = compilation.declared(DeclarationKind::Host)[index];
        const std::vector<std::string>& names = origin.written->changes;
        if (host[index].result && !names.empty()) {
            compilation.report(
                ProblemCode::BadStructure, origin, atKey("changes"),
                phrase(
                    "a query only answers, and changes nothing; move 'changes' to a command, or remove it"));
            continue;
        }
        for (int item = 0; std::cmp_less(item, names.size()); ++item) {
            const std::optional<Symbol> symbol = scope.find(names[item]);
            if (!symbol || symbol->kind != Symbol::Kind::Host || !host[symbol->index].result) {
                reportAsNoQuery(compilation, origin, item);
            } else if (std::ranges::count(host[index].changes, symbol->index) == 0) {
                host[index].changes.push_back(symbol->index);
            }
        }
    }
}

} // namespace statewick::inline analysis
