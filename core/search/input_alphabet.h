#pragma once

#include "core/search/cone_of_influence.h"

namespace statewick::search {

/// The values that are tried for one input: one for each class of values that the chart treats alike.
struct Sample {
    std::vector<Value> values;
    /// Whether to add the strings or agents that the machine holds, and one that it does not. Names only
    /// differ in what they equal, so those stand for all.
    bool addsNames = false;
    /// Empty if every other value behaves as one of these; else what the designer should bound.
    std::string incompleteBecause = {};
};

/// An event that the game may send.
struct InputEvent {
    std::string name;
    /// -1 if it is not declared.
    int event = -1;
    std::vector<Sample> params = {};
    std::string incompleteBecause = {};
};

/// A variable that the game may set, and that matters.
struct InputVariable {
    int variable = 0;
    Sample values;
};

/// The finite set of inputs that the search tries: events with their params, variables, answers, draws and
/// tick lengths.
class InputAlphabet {
public:
    InputAlphabet(const Program& program, const ConeOfInfluence& cone, const Value& self);

    const std::vector<InputEvent>& events() const { return m_events; }
    const std::vector<InputVariable>& variables() const { return m_variables; }
    /// It has no values if the answer does not matter.
    const Sample& answersTo(int query) const { return m_answers[query]; }
    /// The results to try for a `random`. The reference is good until the next call.
    const Sample& drawsBetween(std::int32_t low, std::int32_t high);
    /// The values to try for `event.dt`, in a chart without `tickEvery`.
    const Sample& tickLengths() const { return m_tickLengths; }

private:
    Sample sampleOf(const Definition::Field& field, const Relevance& relevance,
                    const std::string& subject) const;
    void addUndeclaredEvents(const Program& program);

    const Definition& m_definition;
    const ConeOfInfluence& m_cone;
    Value m_self;
    std::vector<InputEvent> m_events;
    std::vector<InputVariable> m_variables;
    std::vector<Sample> m_answers;
    std::map<std::pair<std::int32_t, std::int32_t>, Sample> m_draws;
    Sample m_tickLengths;
};

} // namespace statewick::search
