#include "core/export/foreign/conversion.h"

#include "core/base/bounds.h"
#include "core/base/phrase.h"

#include <algorithm>

namespace statewick::foreign {
namespace {

bool addNewNote(Conversion::Notes& notes, const std::string& note) {
    // Repeats come close together, and the chart's own list can be long.
    constexpr std::size_t mostCompared = 32;
    const auto recent = std::span(notes).last(std::min(notes.size(), mostCompared));
    const bool isNew = std::ranges::find(recent, note) == recent.end();
    if (isNew) {
        notes.push_back(note);
    }
    return isNew;
}

} // namespace

Conversion::Conversion(const Definition& original)
    : m_original(original), m_stateNotes(original.states.size()) {}

void Conversion::lose(StateIndex state, std::string message) {
    if (!addNewNote(m_stateNotes[state], message)) {
        return;
    }
    if (state == rootState) {
        m_losses.push_back(
            {{}, m_original.name.empty() ? phrase("the chart") : m_original.name, std::move(message)});
    } else {
        m_losses.push_back(
            {Element::state(m_original.states[state].id), m_original.tree.path(state), std::move(message)});
    }
}

void Conversion::lose(const Definition::Transition& transition, std::string message) {
    if (addNewNote(m_transitionNotes[transition.id], message)) {
        m_losses.push_back(
            {Element::transition(transition.id), m_original.describe(transition), std::move(message)});
    }
}

void Conversion::leaveOut(const Definition::Transition& transition, const std::string& message) {
    lose(transition, message);
    addNewNote(m_stateNotes[transition.source], phrase("{}: {}", m_original.describe(transition), message));
}

void Conversion::addCaveat(std::string message) {
    m_caveats.push_back({{}, m_original.name, std::move(message)});
}

void Conversion::addCaveat(StateIndex state, std::string message) {
    m_caveats.push_back(
        {Element::state(m_original.states[state].id), m_original.tree.path(state), std::move(message)});
}

void Conversion::addCaveat(const Definition::Transition& transition, std::string message) {
    m_caveats.push_back(
        {Element::transition(transition.id), m_original.describe(transition), std::move(message)});
}

Conversion::Notes Conversion::notesOn(const Definition::Transition& transition) const {
    const auto found = m_transitionNotes.find(transition.id);
    return found == m_transitionNotes.end() ? Notes() : found->second;
}

Conversion::Operations Conversion::operationsIn(const Node& code) const {
    Operations found;
    if (code.op == Op::Guard || code.op == Op::Action) {
        const Code* named =
            (code.op == Op::Guard ? m_original.guards : m_original.actions)[code.index].code.get();
        if (named && !m_namedOperations.contains(named)) {
            m_namedOperations.emplace(named, operationsIn(named->tree));
        }
        found = m_namedOperations[named];
    }
    for (const Node& operand : code.args) {
        found |= operationsIn(operand);
    }
    return found.set(static_cast<std::size_t>(code.op));
}

bool Conversion::spend(std::size_t bytes) {
    m_spent += bytes;
    return !isTooLarge();
}

bool Conversion::isTooLarge() const {
    // What is spent takes several times as much memory before it is text.
    return m_spent > bounds::fileBytes;
}

} // namespace statewick::foreign
