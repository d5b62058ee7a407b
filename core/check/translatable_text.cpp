#include "core/check/translatable_text.h"

#include "core/expr/expression_typer.h"
#include "core/expr/lexer.h"
#include "core/expr/suggest.h"

namespace statewick::inline analysis {
namespace {

void addAnswersOf(const Syntax& argument, std::vector<const Syntax*>& found) {
    if (argument.kind == Syntax::Kind::Conditional) {
        addAnswersOf(argument.children[1], found);
        addAnswersOf(argument.children[2], found);
    } else {
        found.push_back(&argument);
    }
}

void collectTranslatedArguments(const Syntax& code, const Scope& scope, std::vector<const Syntax*>& found) {
    const std::optional<Symbol> symbol =
        code.kind == Syntax::Kind::Call ? scope.find(code.name) : std::nullopt;
    if (symbol && symbol->kind == Symbol::Kind::Host) {
        const std::vector<Definition::Field>& params = scope.definition().host[symbol->index].params;
        for (std::size_t position = 0; position < std::min(params.size(), code.children.size()); ++position) {
            if (params[position].isTranslated) {
                addAnswersOf(code.children[position], found);
            }
        }
    }
    for (const Syntax& child : code.children) {
        collectTranslatedArguments(child, scope, found);
    }
}

} // namespace

std::vector<const Syntax*> translatedArgumentsIn(const Syntax& code, const Scope& scope) {
    std::vector<const Syntax*> found;
    collectTranslatedArguments(code, scope, found);
    return found;
}

bool fillsPlaceholder(const Definition& definition, const Symbol& symbol) {
    const bool isVariable = symbol.kind == Symbol::Kind::Variable;
    if (!isVariable && (symbol.kind != Symbol::Kind::Constant || definition.constants[symbol.index].isList)) {
        return false;
    }
    const Type type =
        isVariable ? definition.variables[symbol.index].type : definition.constants[symbol.index].type;
    return type == Type::String || convertsToString(type);
}

std::string likelyPlaceholder(const Scope& scope, std::string_view name) {
    Suggestion suggestion(name);
    const auto considerAll = [&](const auto& declared, Symbol::Kind kind) {
        for (int index = 0; std::cmp_less(index, declared.size()); ++index) {
            if (isIdentifier(declared[index].name) && fillsPlaceholder(scope.definition(), {kind, index})) {
                suggestion.consider(declared[index].name);
            }
        }
    };
    considerAll(scope.definition().variables, Symbol::Kind::Variable);
    considerAll(scope.definition().constants, Symbol::Kind::Constant);
    return suggestion.nearest();
}

} // namespace statewick::inline analysis
