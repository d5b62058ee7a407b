#include "core/export/foreign/self_contained.h"

#include "core/base/text.h"
#include "core/chart/label.h"
#include "core/export/foreign/chart_facts.h"
#include "core/export/foreign/portable_text.h"
#include "core/expr/mentions.h"

#include <algorithm>
#include <map>

namespace statewick::foreign {
namespace {

SharedCode restatedFromTheTop(const Definition& original, const Definition& renamed, const SharedCode& code) {
    if (!code) {
        return nullptr;
    }
    const StateTree& tree = original.tree;
    std::vector<StateIndex> asked;
    std::map<std::string, std::string> newNames;
    forEachNode(code->tree, [&](const Node& node) {
        if (node.op == Op::InState || node.op == Op::Elapsed) {
            asked.push_back(node.index);
        } else if (const std::string* name = declaredNameOf(original, node); name && isNameOfCopy(*name)) {
            newNames[name->substr(name->rfind('.') + 1)] = *declaredNameOf(renamed, node);
        }
    });
    // An included chart looks up its references inside the state that includes it.
    const auto fromTheTop = [&](const Mention& mention) {
        if (const auto found = newNames.find(mention.name);
            found != newNames.end() && mention.kind == Mention::Kind::Declaration) {
            return found->second;
        }
        if (mention.kind != Mention::Kind::State ||
            std::ranges::count(asked, tree.find(mention.name).unique()) > 0) {
            return mention.name;
        }
        const auto meant = std::ranges::find_if(
            asked, [&](StateIndex state) { return ('/' + tree.path(state)).ends_with('/' + mention.name); });
        return meant == asked.end() ? mention.name : tree.shortestReference(*meant);
    };
    const CodeKind kind =
        isExpression(code->tree.op) || code->tree.op == Op::Command ? CodeKind::Expression : CodeKind::Block;
    const std::string line = onOneLine(
        asked.empty() && newNames.empty() ? code->text : renameMentions(code->text, kind, fromTheTop), kind);
    const std::string_view text = trimmed(line);
    return text == code->text ? code : std::make_shared<const Code>(Code{std::string(text), code->tree});
}

} // namespace

Definition withCodeSelfContained(const Definition& original) {
    Definition definition = original;
    DistinctNames names = declaredNamesOf(original);
    const auto renameCopies = [&](auto& declarations) {
        for (auto& each : declarations) {
            each.name = isNameOfCopy(each.name) ? names.take(portableIdentifier(each.name)) : each.name;
        }
    };
    renameCopies(definition.variables);
    renameCopies(definition.constants);
    renameCopies(definition.guards);
    renameCopies(definition.actions);

    const auto restate = [&](std::initializer_list<SharedCode*> places) {
        for (SharedCode* code : places) {
            *code = restatedFromTheTop(original, definition, *code);
        }
    };
    for (Definition::State& state : definition.states) {
        restate({&state.entry, &state.exit, &state.tick, &state.leaveIf, &state.task});
    }
    for (Definition::Transition& transition : definition.transitions) {
        restate({&transition.after, &transition.guard, &transition.action, &transition.weight,
                 &transition.cooldown});
    }
    for (std::vector<Definition::NamedCode>* list : {&definition.guards, &definition.actions}) {
        for (Definition::NamedCode& named : *list) {
            restate({&named.code});
        }
    }
    return definition;
}

DistinctNames declaredNamesOf(const Definition& definition) {
    DistinctNames names;
    const auto reserve = [&](const auto& declarations) {
        for (const auto& each : declarations) {
            names.reserve(each.name);
        }
    };
    reserve(definition.enums);
    reserve(definition.variables);
    reserve(definition.constants);
    reserve(definition.host);
    reserve(definition.guards);
    reserve(definition.actions);
    return names;
}

} // namespace statewick::foreign
