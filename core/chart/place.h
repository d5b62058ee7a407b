#pragma once

#include "core/chart/chart.h"

namespace statewick::inline charts {

/// One thing in a chart that can be selected, inspected, or have a problem.
struct Element {
    enum class Kind : std::uint8_t { Chart, State, Transition, Declaration, Rule, Note, Variant };

    Kind kind = Kind::Chart;
    /// Set for a state, a transition or a sticky note.
    Id id = {};
    DeclarationKind declarationKind = DeclarationKind::Variable;
    /// The place of a declaration, a rule or a variant in its list.
    int index = 0;

    /// The root state, whose id is empty, is the chart.
    static Element state(const Id& id) { return {id.empty() ? Kind::Chart : Kind::State, id}; }
    static Element transition(const Id& id) { return {Kind::Transition, id}; }
    static Element note(const Id& id) { return {Kind::Note, id}; }
    static Element declaration(DeclarationKind kind, int index) {
        return {Kind::Declaration, {}, kind, index};
    }
    static Element rule(int index) { return {.kind = Kind::Rule, .index = index}; }

    static Element variant(int index) { return {.kind = Kind::Variant, .index = index}; }

    bool operator==(const Element&) const = default;
};

/// A spot inside an element, named by its key in the chart's file.
struct Place {
    Element element;
    std::string key = {};
    /// Which item, if the key holds a list; or which member, for `with` and a variant's `values`.
    int item = 0;
    /// A byte offset, if the key holds code.
    std::optional<std::size_t> offset = {};
    /// Which of a declaration's params the key belongs to, if any.
    std::optional<int> param = {};

    bool operator==(const Place&) const = default;
};

} // namespace statewick::inline charts
