#include "core/chart/edits/declaration_edits.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/chart/edits/param_edits.h"
#include "core/chart/enum_uses.h"
#include "core/chart/identities.h"
#include "core/chart/placeholders.h"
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

bool holdsAValue(DeclarationKind kind) {
    return kind == DeclarationKind::Variable || kind == DeclarationKind::Constant;
}

/// A value that was left there for a name that nothing had gives way.
void renameInVariants(Chart& chart, const std::string& from, const std::string& to) {
    for (Variant& variant : chart.variants.edit()) {
        if (std::ranges::count(variant.values, from, &Json::Member::key) > 0) {
            std::erase_if(variant.values, [&to](const Json::Member& each) { return each.key == to; });
            std::ranges::find(variant.values, from, &Json::Member::key)->key = to;
        }
    }
}

/// With no new name, it is removed.
void renameInChanges(Chart& chart, const std::string& from, const std::optional<std::string>& to) {
    for (std::size_t index = 0; index < chart.declared(DeclarationKind::Host).size(); ++index) {
        if (std::ranges::count(chart.declared(DeclarationKind::Host)[index].changes, from) == 0) {
            continue;
        }
        std::vector<std::string>& changes = chart.editDeclared(DeclarationKind::Host)[index].changes;
        if (to) {
            std::ranges::replace(changes, from, *to);
        } else {
            std::erase(changes, from);
        }
    }
}

} // namespace

bool hidesBuiltInOf(const Chart& chart, const std::string& name) {
    return (isBuiltInFunction(name) || name == "log") && mentionsDeclaration(chart, name);
}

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
    const bool hidesType = kind == DeclarationKind::Enum && fromWord<Type>(name);
    if (kind == DeclarationKind::Event ? isBuiltInEvent(name) : hidesType || hidesBuiltInOf(chart, name)) {
        return Error{phrase("{} already has a built-in meaning here; choose another name", quote(name))};
    }
    return std::nullopt;
}

Chart withUsesRenamed(const Chart& chart, DeclarationKind kind, const std::string& from,
                      const std::string& to, OtherCharts others) {
    const ElapsedTakes elapsed = whatElapsedTakes(chart, others);
    const Mention::Kind wanted =
        kind == DeclarationKind::Event ? Mention::Kind::Event : Mention::Kind::Declaration;
    Rewrite rewrite;
    rewrite.code = [&](const std::string& code, CodeKind codeKind) {
        const auto rename = [&](const Mention& mention) {
            return mention.kind == wanted && mention.name == from ? to : mention.name;
        };
        return renameMentions(code, codeKind, rename, elapsed);
    };
    if (kind == DeclarationKind::Event) {
        rewrite.event = [&](const std::string& event) { return event == from ? to : event; };
    }
    Chart result = rewritten(chart, rewrite);
    if (kind == DeclarationKind::Enum) {
        visitFieldsOfType(result, from, [&to](const Place&, Declaration& field) { field.enumName = to; });
    } else if (holdsAValue(kind)) {
        renameInVariants(result, from, to);
        result = withPlaceholdersRenamed(result, others, from, to);
    } else if (kind == DeclarationKind::Host) {
        renameInChanges(result, from, to);
    }
    return result;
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
    } else if (kind == DeclarationKind::Enum) {
        declaration.params = {{"value"}, {"value2"}};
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

Result<Chart> updateDeclaration(const Chart& chart, DeclarationKind kind, int index, Declaration changed,
                                OtherCharts others) {
    if (index < 0 || std::cmp_greater_equal(index, chart.declared(kind).size())) {
        return chart;
    }
    const Declaration& old = chart.declared(kind)[index];
    const std::string newName = changed.name;
    Result<Chart> result = chart;
    Declaration& replaced = result->editDeclared(kind)[index] = changed;
    if (kind == DeclarationKind::Event || kind == DeclarationKind::Enum) {
        // Its params are renamed while the code still knows it by its old name.
        replaced.name = old.name;
        replaced.params = old.params;
        result = withParamsReplaced(*result, kind, index, std::move(changed.params), others);
    }
    if (!result || newName == old.name) {
        return result;
    }
    if (const std::optional<Error> refusal = refuseAsDeclarationName(chart, kind, newName)) {
        return *refusal;
    }
    const bool isNew = kind == DeclarationKind::Event && isStandInName(old.name, standInEventName) &&
                       withUsesRenamed(*result, kind, old.name, newName, others) == *result;
    if (kind == DeclarationKind::Event && !isNew) {
        std::vector<Declaration>& events = result->editDeclared(kind);
        events[index].id = old.id;
        renameKeepingIdentity(events, index, newName);
    } else {
        result->editDeclared(kind)[index].name = newName;
    }
    // While a duplicate still has the old name, the uses stay with it.
    return declaresName(*result, kind, old.name) ? *result
                                                 : withUsesRenamed(*result, kind, old.name, newName, others);
}

Result<Chart> withChangeDeclared(const Chart& chart, const std::string& command, const std::string& query) {
    Chart result = chart;
    std::vector<Declaration>& host = result.editDeclared(DeclarationKind::Host);
    const auto changer = std::ranges::find(host, command, &Declaration::name);
    if (changer == host.end()) {
        return Error{phrase("this file does not declare the command {}; add 'changes' where it is declared",
                            quote(command))};
    }
    if (changer->type) {
        return Error{phrase("{} is not a host command; name one", quote(command))};
    }
    if (const Declaration* asked = findDeclared(chart, {}, DeclarationKind::Host, query);
        declaresName(chart, DeclarationKind::Host, query) && (!asked || !asked->type)) {
        return Error{phrase("{} is not a host query; name one", quote(query))};
    }
    if (std::ranges::count(changer->changes, query) == 0) {
        changer->changes.push_back(query);
    }
    return result;
}

Chart removeDeclaration(const Chart& chart, DeclarationKind kind, int index, OtherCharts others) {
    Chart result = chart;
    if (index < 0 || std::cmp_greater_equal(index, chart.declared(kind).size())) {
        return result;
    }
    std::vector<Declaration>& declared = result.editDeclared(kind);
    declared.erase(declared.begin() + index);
    const std::string& name = chart.declared(kind)[index].name;
    if (holdsAValue(kind) && !findDeclared(result, others, DeclarationKind::Variable, name) &&
        !findDeclared(result, others, DeclarationKind::Constant, name)) {
        for (Variant& variant : result.variants.edit()) {
            std::erase_if(variant.values, [&name](const Json::Member& member) { return member.key == name; });
        }
    } else if (kind == DeclarationKind::Host && !findDeclared(result, others, kind, name)) {
        renameInChanges(result, name, std::nullopt);
    }
    return result;
}

} // namespace statewick::inline charts
