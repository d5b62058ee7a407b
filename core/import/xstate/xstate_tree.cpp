#include "core/import/xstate/xstate_tree.h"

#include "core/base/bounds.h"
#include "core/base/phrase.h"
#include "core/base/text.h"

namespace statewick::importing {
namespace {

std::optional<StateKind> kindOfNode(const Json& node) {
    const std::string& type = textUnder(node, "type");
    const Json* history = node.find("history");
    if (type == "history" || (type.empty() && history && !history->isNull() && *history != Json(false))) {
        return textUnder(node, "history") == "deep" ? StateKind::DeepHistory : StateKind::History;
    }
    const Json* parallel = node.find("parallel");
    if (type == "parallel" || (parallel && parallel->isTrue())) {
        return StateKind::Parallel;
    }
    if (type == "final") {
        return StateKind::Final;
    }
    return type.empty() || type == "atomic" || type == "compound" ? std::optional(StateKind::Ordinary)
                                                                  : std::nullopt;
}

/// Removes the first key of a path. A backslash keeps a dot in the key.
std::string takeKey(std::string_view& path) {
    std::string key;
    while (!path.empty() && path[0] != '.') {
        path.remove_prefix(path[0] == '\\' && path.size() > 1 ? 1 : 0);
        key += path[0];
        path.remove_prefix(1);
    }
    path.remove_prefix(path.empty() ? 0 : 1);
    return key;
}

} // namespace

std::optional<Error> XstateTree::addStates(const Json& root, std::string_view text) {
    m_nodes.push_back(&root);
    if (kindOfNode(root) == StateKind::Parallel) {
        m_machine.states[topState].kind = StateKind::Parallel;
    }
    for (const std::string_view id :
         {std::string_view(textUnder(root, "id")), std::string_view(textUnder(root, "key")),
          std::string_view("(machine)")}) {
        m_ids.try_emplace(id, topState);
    }
    return addChildren(topState, 1, text);
}

std::optional<Error> XstateTree::addChildren(StateNumber parent, int depth, std::string_view text) {
    const Json* states = m_nodes[parent]->find("states");
    if (!states || states->isNull()) {
        return std::nullopt;
    }
    if (!states->isObject()) {
        return errorAt(
            text, states->offset(),
            phrase("'states' is {}; make it an object with a key for each state", states->kindName()));
    }
    for (const auto& [key, node, offset] : states->members()) {
        if (depth > bounds::nesting || m_machine.stateCount() > bounds::states) {
            return errorAt(text, offset, depth > bounds::nesting ? nestedTooDeeply() : tooManyStates());
        }
        const std::optional<StateKind> kind = kindOfNode(node);
        if (!node.isObject() || !kind) {
            return errorAt(text, offset,
                           kind ? phrase("the state {} is {}; make it an object", quote(key), node.kindName())
                                : phrase("{} is no type of state; use parallel, final or history",
                                         quote(textUnder(node, "type"))));
        }
        const StateNumber state = m_machine.addState(key, parent, offset, *kind);
        m_nodes.push_back(&node);
        m_children.try_emplace({parent, key}, state);
        if (const std::string& id = textUnder(node, "id"); !id.empty()) {
            m_ids[id] = state;
        }
        if (std::optional<Error> error = addChildren(state, depth + 1, text)) {
            return error;
        }
    }
    return std::nullopt;
}

StateNumber XstateTree::child(StateNumber parent, std::string_view key) const {
    const auto found = m_children.find({parent, key});
    return found == m_children.end() ? noSuchState : found->second;
}

StateNumber XstateTree::below(StateNumber state, std::string_view path) const {
    if (path.starts_with('#')) {
        path.remove_prefix(1);
        auto found = m_ids.find(path);
        if (found != m_ids.end()) {
            return found->second;
        }
        found = m_ids.find(takeKey(path));
        state = found == m_ids.end() ? noSuchState : found->second;
    } else if (const StateNumber whole = child(state, path); whole != noSuchState) {
        return whole;
    }
    while (!path.empty() && state != noSuchState) {
        state = child(state, takeKey(path));
    }
    return state;
}

StateNumber XstateTree::target(std::string_view reference, StateNumber source) const {
    if (reference.starts_with('.')) {
        return below(source, reference.substr(1));
    }
    return below(std::max(m_machine.states[source].parent, topState), reference);
}

} // namespace statewick::importing
