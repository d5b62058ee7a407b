#include "core/chart/edits/declaration_edits.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/chart/edits/param_edits.h"
#include "core/chart/rewrite.h"
#include "core/expr/expression_typer.h"
#include "core/expr/lexer.h"
#include "core/expr/mentions.h"

#include <algorithm>

namespace statewick::inline charts {
namespace {

bool mentionsDeclaration(const Chart& chart, const std::string& name) {
    bool isMentioned = false;
    const auto search = [&](const std::string& code, CodeKind kind) {
        for (const Mention& mention : findMentions(code, kind)) {
            isMentioned = isMentioned || (mention.kind == Mention::Kind::Declaration && mention.name == name);
        }
        return code;
    };
    rewritten(chart, {.code = search});
    return isMentioned;
}

} // namespace

std::optional<Error> refuseAsDeclarationName(const Chart& chart, DeclarationKind kind,
                                             const std::string& name) {
    if (trimmed(name).empty()) {
        return Error{phrase("it needs a name; type one")};
    }
    if (kind != DeclarationKind::Event && !isIdentifier(name)) {
        return Error{phrase("{} cannot be written in an expression; use letters, digits and _, and start "
                            "with a letter",
                            quote(name))};
    }
    if (declaresName(chart, kind, name)) {
        return Error{phrase("{} is already declared; choose another name", quote(name))};
    }
    const bool hidesBuiltIn = (isBuiltInFunction(name) || name == "log") && mentionsDeclaration(chart, name);
    if (kind == DeclarationKind::Event ? isBuiltInEvent(name) : hidesBuiltIn) {
        return Error{phrase("{} already has a built-in meaning here; choose another name", quote(name))};
    }
    return std::nullopt;
}

Chart withUsesRenamed(const Chart& chart, DeclarationKind kind, const std::string& from,
                      const std::string& to) {
    const Mention::Kind wanted =
        kind == DeclarationKind::Event ? Mention::Kind::Event : Mention::Kind::Declaration;
    Rewrite rewrite;
    rewrite.code = [&](const std::string& code, CodeKind codeKind) {
        return renameMentions(code, codeKind, [&](const Mention& mention) {
            return mention.kind == wanted && mention.name == from ? to : mention.name;
        });
    };
    if (kind == DeclarationKind::Event) {
        rewrite.event = [&](const std::string& event) { return event == from ? to : event; };
    }
    return rewritten(chart, rewrite);
}

bool declaresName(const Chart& chart, DeclarationKind kind, std::string_view name) {
    return std::ranges::any_of(declarationKinds, [&](DeclarationKind other) {
        const bool sharesNamespace = (other == DeclarationKind::Event) == (kind == DeclarationKind::Event);
        const std::vector<Declaration>& declared = chart.declared(other);
        return sharesNamespace && std::ranges::find(declared, name, &Declaration::name) != declared.end();
    });
}

Declaration newDeclaration(const Chart& chart, DeclarationKind kind, const std::string& name) {
    Declaration declaration{name};
    for (int number = 2; declaresName(chart, kind, declaration.name); ++number) {
        declaration.name = name + std::to_string(number);
    }
    if (kind == DeclarationKind::Variable) {
        declaration.id = randomId();
        declaration.type = Type::Int;
    } else if (kind == DeclarationKind::Constant) {
        declaration.type = Type::Int;
        declaration.value = Json(0);
    } else if (kind == DeclarationKind::Guard) {
        declaration.code = "true";
    }
    return declaration;
}

Chart addDeclaration(const Chart& chart, DeclarationKind kind, Declaration declaration) {
    Chart result = chart;
    result.editDeclared(kind).push_back(std::move(declaration));
    return result;
}

Chart withDeclared(const Chart& chart, const MissingDeclaration& missing) {
    Declaration declaration = missing.declaration;
    if (!declaresName(chart, missing.kind, declaration.name)) {
        declaration.id = missing.kind == DeclarationKind::Variable ? randomId() : Id();
        return addDeclaration(chart, missing.kind, std::move(declaration));
    }
    Chart result = chart;
    std::vector<Declaration>& declared = result.editDeclared(missing.kind);
    const auto owner = std::ranges::find(declared, declaration.name, &Declaration::name);
    for (const Declaration& param : declaration.params) {
        if (owner != declared.end() && !hasParam(*owner, param.name)) {
            owner->params.push_back(param);
        }
    }
    return result;
}

Result<Chart> updateDeclaration(const Chart& chart, DeclarationKind kind, int index, Declaration changed) {
    if (index < 0 || std::cmp_greater_equal(index, chart.declared(kind).size())) {
        return chart;
    }
    const std::string oldName = chart.declared(kind)[index].name;
    const std::string newName = changed.name;
    const Result<Chart> carried =
        kind == DeclarationKind::Event ? withParamUsesRenamed(chart, index, changed.params) : chart;
    if (!carried) {
        return carried.error();
    }
    Chart result = *carried;
    result.editDeclared(kind)[index] = std::move(changed);
    if (newName == oldName) {
        return result;
    }
    if (const std::optional<Error> refusal = refuseAsDeclarationName(chart, kind, newName)) {
        return *refusal;
    }
    // While a duplicate still has the old name, the uses stay with it.
    return declaresName(result, kind, oldName) ? result : withUsesRenamed(result, kind, oldName, newName);
}

Chart removeDeclaration(const Chart& chart, DeclarationKind kind, int index) {
    Chart result = chart;
    if (index >= 0 && std::cmp_less(index, chart.declared(kind).size())) {
        std::vector<Declaration>& declared = result.editDeclared(kind);
        declared.erase(declared.begin() + index);
    }
    return result;
}

} // namespace statewick::inline charts
