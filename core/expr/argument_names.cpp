#include "core/expr/argument_names.h"

#include "core/expr/distinct_names.h"
#include "core/expr/expression_typer.h"
#include "core/expr/lexer.h"

namespace statewick::inline charts {

std::string nameSuggestedBy(const Syntax& argument) {
    switch (argument.kind) {
    case Syntax::Kind::EventField:
        return argument.name;
    case Syntax::Kind::Name:
    case Syntax::Kind::Call:
        if (isIdentifier(argument.name) && !isBuiltInFunction(argument.name)) {
            return argument.name;
        }
        // `round(speed)` is still a speed, but the length of a text is no text.
        return argument.children.size() == 1 && !argument.name.ends_with("len")
                   ? nameSuggestedBy(argument.children[0])
                   : "";
    case Syntax::Kind::Index:
        return nameSuggestedBy(argument.children[0]);
    case Syntax::Kind::Unary:
        // `not alive` is the opposite of its name.
        return argument.name == "-" ? nameSuggestedBy(argument.children[0]) : "";
    case Syntax::Kind::Binary:
        // `damage * 2` is still damage.
        return argument.name.find_first_of("+-*/") == 0 && argument.children[1].kind == Syntax::Kind::Literal
                   ? nameSuggestedBy(argument.children[0])
                   : "";
    default:
        return {};
    }
}

std::vector<std::string> distinctParamNames(std::vector<std::string> suggested) {
    DistinctNames names;
    std::vector<std::string*> unsettled;
    for (std::string& name : suggested) {
        if (name.empty() || !names.reserve(name)) {
            unsettled.push_back(&name);
        }
    }
    for (std::string* name : unsettled) {
        *name = names.take(name->empty() ? "value" : *name, "");
    }
    return suggested;
}

} // namespace statewick::inline charts
